"""The words for what the drivers find. Each dict is an expected value; its first fault is reported."""

from lstmkit.core.key import Bounds, Mistake
from lstmkit.core.text import Text, joined

from ..lessons import LEAKAGE, TRAINING, WINDOWS
from ..training.faults import LOSSES, SOUND_LOOP, never

ROWS_SHUFFLED = never(
    Text("The days in a window do not follow one another."),
    Mistake(
        "rows-shuffled",
        WINDOWS,
        Text("the days are shuffled before the windows are cut"),
        Text("Their order is what the model reads. Only whole training windows may be shuffled."),
    ),
)
SHUFFLED_THEN_SPLIT = Mistake(
    "shuffled-then-split",
    LEAKAGE,
    Text("the windows are shuffled before the split"),
    Text(
        "That mixes the future into training. Split in time first; after that, the training windows may be shuffled."
    ),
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
ONE_SCALER = {
    "future": never(
        Text("This leaks: when only the test days were changed, the values of your training data changed."),
        Mistake(
            "scaler-sees-future",
            LEAKAGE,
            Text("the scaler is fitted on days that include the test"),
            Text("Its mean then tells the model what is coming. Set the test days aside before you fit it."),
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
        ),
    ),
    "pairs": never(MISLED, PAIRS_BROKEN),
}

TOO_LARGE = Text('On new windows, the MAE is too large beside that of "same as today" or a constant.')
MEASURED = Text(
    'On new windows, the MAE is {value:.2f} times that of "same as today" or a constant, whichever is better. '
    "It must be under {high} times."
)
TUNE = Text("Look at the learning rate: too small learns too slowly, and too large does not settle.")
TRACE = Text(
    "Check what the model is trained on, which windows it predicts, and how you go back to real units."
)
FORM = {
    "form": never(Text("Return two things: first the predictions, then the model.")),
    "shape": never(
        Text("The predictions must have one number for each window of `x_test`, and no other axis.")
    ),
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
SETTINGS_USED = {
    "untrained": never(
        Text("No optimiser takes a step, and the predictions do not change with `epochs`."),
        Mistake(
            "never-trained",
            TRAINING,
            Text("no model is trained"),
            Text("A new model has random weights. Train it before it predicts."),
        ),
    ),
    "settings": never(
        Text(
            "`hidden_size`, `epochs` and `batch_size` do not each have their effect. The experiments vary them: "
            "pass each one on, to the right place, and predict with the model that you trained."
        )
    ),
}


def good_training(limit: float, hidden: bool) -> dict[str, dict[str, Bounds]]:
    """The losses count only when the model learns: by themselves they could be made up."""
    learning = {**SOUND_LOOP, **SOUND_LOSS, "error": _error_under(limit, TUNE, hidden)}
    return {"learning": learning, "losses": learning | LOSSES}


def good_forecast(limit: float, hidden: bool) -> dict[str, Bounds]:
    return {**FORM, **UNITS, "error": _error_under(limit, TRACE, hidden)}


def _error_under(limit: float, hint: Text, hidden: bool) -> Bounds:
    return Bounds(joined([TOO_LARGE if hidden else MEASURED, hint], "\n"), high=limit)
