"""The mistakes that give known values. Those that only behaviour shows are in faults.py."""

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text

from ..lessons import BASELINE, LEAKAGE, MANY_TO_ONE, WINDOWS
from ..training.faults import without_part_marks

EXTRA_AXIS = Mistake(
    "extra-axis",
    MANY_TO_ONE,
    Text("the result is (N, 1) where (N,) is meant"),
    Text("The values are the same, but (N, 1) minus (N,) broadcasts to (N, N), and no error warns you."),
    cost="form",
)
WRONG_COLUMN = variants(
    "wrong-column",
    WINDOWS,
    Text("you take {which}"),
    Text("The feature to forecast is column 0 alone."),
    {"last": Text("the last column"), "all": Text("every column")},
)
OFF_BY_ONE = (
    Mistake(
        "last-window-dropped",
        WINDOWS,
        Text("the last window is dropped"),
        Text("The last day of the series is a target too. A range already stops before its end."),
    ),
    *variants(
        "target-in-window",
        WINDOWS,
        Text("the target is inside its own window"),
        Text("The model would only learn to copy it. The target is the day after the window's last."),
        ("last", "all", "long"),
        cost="everything",
    ),
    Mistake(
        "target-too-late",
        WINDOWS,
        Text("a day is skipped between window and target"),
        Text("A slice leaves out its end, so the index at which it ends is already tomorrow."),
    ),
)
OF_WINDOWS = (
    *OFF_BY_ONE,
    Mistake(
        "first-window-dropped",
        WINDOWS,
        Text("the first window is dropped"),
        Text("The first window starts on day 0."),
    ),
    Mistake(
        "window-too-short",
        WINDOWS,
        Text("each window lacks its last day"),
        Text("A slice leaves out its end. Count the days between its two limits."),
    ),
    Mistake(
        "window-too-short",
        WINDOWS,
        Text("each window gives up its last day as the target"),
        Text("A window has `length` days, and its target is one more day."),
        "with-target",
    ),
    Mistake(
        "windows-not-overlapping",
        WINDOWS,
        Text("the window jumps by its whole length"),
        Text("It should slide by one day, so that windows overlap."),
    ),
    Mistake(
        "time-axis-last",
        WINDOWS,
        Text("the windows are (N, D, T)"),
        Text(
            "Sliding-window functions put the new axis last, but an LSTM wants the days before the features."
        ),
        cost="form",
    ),
    *WRONG_COLUMN,
    EXTRA_AXIS,
)
OF_SPLIT = (
    Mistake(
        "test-first",
        LEAKAGE,
        Text("the oldest examples are the test"),
        Text("The model would learn from the future and be tested on the past."),
        cost="everything",
    ),
    Mistake(
        "split-sizes-exchanged",
        LEAKAGE,
        Text("`n_test` is used as the size of the training part"),
        Text("It counts from the end."),
    ),
    *variants(
        "test-in-training",
        LEAKAGE,
        Text("{which} in the training data too"),
        Text("The training part must end just where the test begins."),
        {"all": Text("the test examples are"), "one": Text("one test example is")},
        cost="everything",
    ),
)
OF_SCALER = (
    *variants(
        "scaler-axis",
        LEAKAGE,
        Text("you compute one scaler for {which}"),
        Text("Each feature needs its own. The axis that you average over is the one that disappears."),
        {"none": Text("all features together"), "days": Text("each day")},
    ),
    Mistake(
        "variance-for-std",
        LEAKAGE,
        Text("you take the variance"),
        Text("The standard deviation is its square root."),
    ),
    Mistake(
        "min-max-scaler",
        LEAKAGE,
        Text("you take the minimum and the range"),
        Text("That is another way to scale. This question standardises."),
        cost="everything",
    ),
    Mistake(
        "scaler-swapped",
        LEAKAGE,
        Text("the mean and the standard deviation are exchanged"),
        Text("The mean comes first."),
        cost="form",
    ),
)
OF_PREPARE = (
    *without_part_marks(
        ("all",),
        variants(
            "not-standardised",
            LEAKAGE,
            Text("{which} left in real units"),
            Text("One scaler is applied to everything: training and test, windows and targets."),
            {
                "all": Text("all the data is"),
                "targets": Text("the targets are"),
                "test": Text("the test data is"),
            },
        ),
    ),
    Mistake(
        "scaler-on-first-days",
        LEAKAGE,
        Text("the scaler is fitted on the first `n_test` days"),
        Text("The training days are all but the last `n_test`."),
    ),
    Mistake(
        "scaling-brackets",
        LEAKAGE,
        Text("only the mean is divided by the standard deviation"),
        Text("Division is done before subtraction."),
    ),
    Mistake(
        "test-windows-lost",
        LEAKAGE,
        Text("the test windows are cut from the test days alone"),
        Text(
            "That leaves the first test days without a forecast. Their windows may reach back into the training days."
        ),
    ),
    *OFF_BY_ONE,
    *OF_SPLIT,
)
OF_BASELINE = (
    *without_part_marks(
        ("mean",),
        variants(
            "wrong-day",
            BASELINE,
            Text("you take {which}"),
            Text(
                "Today is the last day of each window. The first axis counts windows, and the second counts days."
            ),
            {
                "first": Text("the window's first day"),
                "mean": Text("the window's mean"),
                "window": Text("the last window"),
            },
        ),
    ),
    *WRONG_COLUMN,
    EXTRA_AXIS,
)
OF_MAE = (
    *variants(
        "errors-cancel",
        BASELINE,
        Text("errors of opposite sign cancel"),
        Text("Take each error's size before you average."),
        ("signed", "late"),
    ),
    *variants(
        "squared-error",
        BASELINE,
        Text("you compute the {which}"),
        Text("The MAE squares nothing."),
        {"mean": Text("mean squared error"), "root": Text("root mean squared error")},
        cost="everything",
    ),
    Mistake(
        "error-summed",
        BASELINE,
        Text("the errors are summed"),
        Text("A sum grows with the number of days, and a mean does not."),
    ),
)
OF_MODEL = (
    *variants(
        "batch-as-time",
        MANY_TO_ONE,
        Text("the LSTM runs over the batch axis"),
        Text("Unless it is told that the batch comes first, it takes the N windows for N time steps."),
        ("outputs", "state"),
    ),
    *variants(
        "wrong-step",
        MANY_TO_ONE,
        Text("the head reads {which}"),
        Text("It should read the last step of each window. Check which axis is time."),
        {
            "first": Text("the first step"),
            "mean": Text("the mean of all steps"),
            "all": Text("every step"),
            "window": Text("the last window of the batch"),
        },
    ),
    Mistake(
        "cell-for-hidden",
        MANY_TO_ONE,
        Text("the head reads c"),
        Text("The LSTM's final state is a pair, and h is the first of the two."),
    ),
    *variants(
        "head-activation",
        MANY_TO_ONE,
        Text("there is a {which}"),
        Text("The head is linear: h has been through a tanh already, and a forecast may be any number."),
        {
            f"{name}-{place}": words.fill(name=name)
            for name in ("relu", "sigmoid", "tanh")
            for place, words in (
                ("before", Text("{name} before the head")),
                ("after", Text("{name} after the head")),
            )
        },
    ),
    EXTRA_AXIS,
)
