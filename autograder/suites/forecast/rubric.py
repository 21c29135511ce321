"""The written question of `forecast`. Its figures are those of the staff's results page."""

from lstmkit.core.key import RubricItem, Written
from lstmkit.core.text import Text

REFLECTION = Written(
    "reflection",
    Text("What did the weather and share price experiments show, against the baseline?"),
    rubric=(
        RubricItem(
            "gain",
            Text(
                "Gives the LSTM's MAE on the weather beside the baseline's, and sees that the gain is small."
            ),
            0.25,
        ),
        RubricItem(
            "spread",
            Text("Judges the window, the hidden size and the batch size against the spread between seeds."),
            0.3,
        ),
        RubricItem(
            "late-copy",
            Text(
                "Explains that the share price forecast is a late copy, which looks close and loses to the baseline."
            ),
            0.3,
        ),
        RubricItem(
            "question",
            Text("Asks for evidence that a plot cannot give, such as the baseline's error on the same days."),
            0.15,
        ),
    ),
    model_answer=Text(
        'On the weather, "same as today" has an MAE of 2.24 °C and the LSTM 2.10 to 2.24, so it usually '
        "gains about a tenth of a degree. The five seeds of one setting differ by about as much. Seven "
        "days (2.17) against three (2.20) is within that spread, and so are most of the hidden sizes. The "
        "smaller batch seems to help only the models with 10 or 25 units, and even there the ranges "
        "touch. On the share price the LSTM is off by 0.40 dollars and the baseline by 0.25, and no seed "
        "beats it. The plot looks good because the model repeats the last few days, and a line that is a "
        'day late hides in a whole year. It calls the direction on 56% of days, where "always down" gets '
        '55%. I would ask for the error of "same as today" on the same days, and for several seeds.'
    ),
)
