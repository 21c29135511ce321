"""The words for what the drivers find. Each dict is an expected value; its first fault is reported."""

from dataclasses import replace

from lstmkit.core.key import Bounds, Mistake
from lstmkit.core.text import Text

from ..lessons import LEAKAGE, TRAINING, WINDOWS
from ..training.faults import LEARNS_TOO_LITTLE, good_loop, never
from .mistakes import EXTRA_AXIS

ROWS_SHUFFLED = never(
    Text("The days in a window do not follow one another."),
    Mistake(
        "rows-shuffled",
        WINDOWS,
        Text("the days are shuffled before the windows are cut"),
        Text("Their order is what the model reads. Only whole training windows may be shuffled."),
        cost="everything",
    ),
)
SHUFFLED_THEN_SPLIT = Mistake(
    "shuffled-then-split",
    LEAKAGE,
    Text("the windows are shuffled before the split"),
    Text(
        "That mixes the future into training. Split in time first; after that, the training windows may be shuffled."
    ),
    cost="everything",
)
PAIRS_BROKEN = Mistake(
    "pairs-broken",
    TRAINING,
    Text("windows are paired with the wrong targets"),
    Text("Pick the windows and their targets with the same indices, above all when you shuffle."),
)
WINDOWS_IN_ORDER = {
    "days": ROWS_SHUFFLED,
    "windows": never(Text("The windows do not come oldest first."), SHUFFLED_THEN_SPLIT),
}
SPLIT_IN_TIME = {
    "days": ROWS_SHUFFLED,
    "windows": never(
        Text("This leaks: when only the test period was changed, some of your training examples changed."),
        SHUFFLED_THEN_SPLIT,
    ),
    "pairs": never(
        Text("The training targets are all there, but not beside their own windows."), PAIRS_BROKEN
    ),
}
TEST_SIZE_USED = {
    "fixed": never(
        Text("With another `n_test`, your test has just as many examples."),
        Mistake(
            "test-size-ignored",
            LEAKAGE,
            Text("`n_test` is ignored"),
            Text("The test is the last `n_test` examples, and not a fixed number or share."),
        ),
    ),
}
ONE_SCALER = {
    "future": never(
        Text("This leaks: when only the test days were changed, the values of your training data changed."),
        Mistake(
            "scaler-sees-future",
            LEAKAGE,
            Text("the scaler is fitted on days that include the test"),
            Text("Its mean then tells the model what is coming. Set the test days aside before you fit it."),
            cost="everything",
        ),
    ),
    "refitted": never(
        Text(
            "This leaks: when only the last few days were changed, the test examples before them changed too."
        ),
        Mistake(
            "scaler-refitted",
            LEAKAGE,
            Text("the scaler is fitted again on the test data"),
            Text(
                "A hot year would then look ordinary. The test data must use the scaler that the model was trained with."
            ),
            cost="everything",
        ),
    ),
}

MISLED = Text("The gradient does not pull each prediction towards its own target.")
SOUND_LOSS = {
    "diverged": never(
        Text(
            "During training the predictions become NaN or infinite. Try a smaller learning rate, and check the loss."
        )
    ),
    "broadcast": never(
        MISLED,
        Mistake(
            "loss-broadcast",
            TRAINING,
            Text("the loss compares every prediction with every target"),
            Text(
                "(N, 1) against (N,) broadcasts to (N, N), and the model learns the mean. Print both shapes."
            ),
        ),
    ),
    "no error": never(
        MISLED,
        Mistake(
            "loss-not-an-error",
            TRAINING,
            Text("the loss does not grow with the error"),
            Text(
                "It must be smallest for a perfect prediction, and larger on both sides. Check its sign and its square."
            ),
            cost="everything",
        ),
    ),
    # A loss that never looks at the targets shows the same.
    "pairs": never(MISLED, replace(PAIRS_BROKEN, cost="everything")),
}
HABITS = {
    "same order": never(
        Text("The second epoch takes the examples in the same order as the first."),
        Mistake(
            "not-shuffled",
            TRAINING,
            Text("the examples are not shuffled for each epoch"),
            Text("Draw a new order inside the loop over the epochs, and pick the batches with it."),
        ),
    ),
    "rate": never(
        Text("With another `lr`, the trained weights are exactly the same."),
        Mistake(
            "rate-ignored",
            TRAINING,
            Text("the argument `lr` is not used"),
            Text("Hand it to the optimiser."),
        ),
    ),
}

TOO_LARGE = Text('On new windows, the MAE is too large beside that of "same as today" or a constant.')
MEASURED = Text(
    'On new windows, the MAE is {value:.2f} times that of "same as today" or a constant, whichever is better. '
    "It must be under {high} times."
)
POOR_FORECAST = Mistake(
    "poor-forecast",
    TRAINING,
    Text("these are not a trained model's predictions for the test"),
    Text("Check what the model is trained on, which windows it predicts, and how you go back to real units."),
    cost="everything",
)
TWO_THINGS = Text("Return two things: first the predictions, then the model.")
ONE_FOR_EACH_WINDOW = Text(
    "The predictions must have one number for each window of `x_test`, and no other axis."
)
USABLE = {"form": never(TWO_THINGS), "shape": never(ONE_FOR_EACH_WINDOW)}
WELL_FORMED = {
    "no model": never(
        TWO_THINGS,
        Mistake(
            "model-not-returned",
            TRAINING,
            Text("only the predictions are returned"),
            Text("The experiments look inside the trained model too."),
            cost="form",
        ),
    ),
    "extra axis": never(ONE_FOR_EACH_WINDOW, EXTRA_AXIS),
}
IN_OTHER_UNITS = Text("The model has learnt well, but the predictions are not in real units.")
UNITS = {
    "standardised": never(
        IN_OTHER_UNITS,
        Mistake(
            "left-standardised",
            LEAKAGE,
            Text("the predictions are still standardised"),
            Text("The model gives what it was trained on. Undo the scaling of the targets."),
        ),
    ),
    "formula": never(
        IN_OTHER_UNITS,
        Mistake(
            "unscaled-wrongly",
            LEAKAGE,
            Text("the scaling is not undone exactly"),
            Text("Standardising subtracts and then divides. Undo both, the last one first."),
        ),
    ),
    "column": never(
        IN_OTHER_UNITS,
        Mistake(
            "wrong-scaler-column",
            LEAKAGE,
            Text("you use another feature's scaler"),
            Text("The targets are column 0."),
        ),
    ),
}
TRAINED = {
    "untrained": never(
        Text("No optimiser takes a step, and the predictions do not change with `epochs`."),
        Mistake(
            "never-trained",
            TRAINING,
            Text("no model is trained"),
            Text("A new model has random weights. Train it before it predicts."),
            cost="everything",
        ),
    ),
}
FIT_FOR_EXPERIMENTS = {
    "settings": never(
        Text(
            "`hidden_size`, `epochs` and `batch_size` do not each have their effect. The experiments vary them: "
            "pass each one on, to the right place, and predict with the model that you trained."
        ),
        Mistake(
            "setting-ignored",
            TRAINING,
            Text("a setting is fixed in the code, or passed in another's place"),
            Text("Compare your calls with the arguments of `Forecaster` and `train`."),
        ),
    ),
    "seed": never(
        Text("With another seed set before the call, the predictions are exactly the same."),
        Mistake(
            "seed-fixed",
            TRAINING,
            Text("your code sets its own seed"),
            Text("Five runs would then be one run five times, and show no spread."),
        ),
    ),
    "dropout": never(
        Text("The predictions are not those that the returned model gives in eval mode."),
        Mistake(
            "dropout-left-on",
            TRAINING,
            Text("dropout is still on when the model predicts"),
            Text("`torch.no_grad` does not switch it off. Put the model in eval mode first."),
        ),
    ),
}


def good_training(limit: float, hidden: bool) -> dict[str, dict[str, Bounds]]:
    return good_loop(SOUND_LOSS, _error_under(limit, LEARNS_TOO_LITTLE, hidden), HABITS)


def good_forecast(limit: float, hidden: bool) -> dict[str, Bounds]:
    """A slip earns part marks, so it is looked for only once a small error shows that a model was trained.

    Wrong units come before the error, which they spoil. They are named only for a model that has learnt.
    """
    return (
        TRAINED
        | USABLE
        | UNITS
        | _error_under(limit, POOR_FORECAST, hidden)
        | FIT_FOR_EXPERIMENTS
        | WELL_FORMED
    )


def _error_under(limit: float, mistake: Mistake, hidden: bool) -> dict[str, Bounds]:
    return {"error": Bounds(TOO_LARGE if hidden else MEASURED, high=limit, mistake=mistake)}
