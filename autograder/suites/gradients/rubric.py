"""How a TA marks the written answer of `gradients`. For staff only."""

from lstmkit.core.key import RubricItem, Written
from lstmkit.core.text import Text

REFLECTION = Written(
    "reflection",
    Text("How does the plot of gradient against distance explain the recall experiment?"),
    rubric=(
        RubricItem(
            "factor",
            Text(
                "Reads a factor for one step from the plot: about 0.5 to 0.65, in the RNN and in the LSTM with no forget bias."
            ),
            0.25,
        ),
        RubricItem(
            "recall",
            Text(
                "Links it to the recall task: the gradient reaches the letter over 5 steps, but over 100 "
                "only with an open forget gate."
            ),
            0.3,
        ),
        RubricItem(
            "no-bias",
            Text("Reports that the LSTM with bias 0 does no better than guessing, about 25%."),
            0.2,
        ),
        RubricItem(
            "claim",
            Text("Concludes that an LSTM can keep its gradient, but only while f is near 1."),
            0.25,
        ),
    ),
    model_answer=Text(
        "After 100 steps the gradient is about 1e-26 in the RNN and 1e-20 in the LSTM with no forget "
        "bias, so one step multiplies it by about 0.55 and 0.63. Over a gap of 5 enough is left, and the "
        "RNN reaches 100%, but over 100 next to nothing reaches the letter, and it stays near 25%. With 5 "
        "added to the forget bias the gradient is still about 0.5 after 100 steps, and that LSTM reaches "
        "100%. With bias 0 the LSTM also stays near 25%, which is guessing. So the gates alone do not "
        "solve the vanishing gradient: the cell state offers a path that keeps it, but only while f is "
        "near 1."
    ),
)
