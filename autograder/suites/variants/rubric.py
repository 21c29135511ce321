"""How a TA marks the written answer of `variants`. For staff only."""

from lstmkit.core.key import RubricItem, Written
from lstmkit.core.text import Text

REFLECTION = Written(
    "reflection",
    Text("What did the experiment show about the gradient in a deep stack of GRUs, and of ReGUs?"),
    rubric=(
        RubricItem(
            "gain",
            Text(
                "Reads the gain of one layer from the plot: about 0.4 for the GRU and 0.5 for the ReGU, with no added bias."
            ),
            0.25,
        ),
        RubricItem(
            "shortcut",
            Text("Explains that o near 1 opens a path from input to output with no matrix on it."),
            0.3,
        ),
        RubricItem(
            "no-path",
            Text("Explains that a GRU's input passes a matrix and an activation, whatever its gates do."),
            0.2,
        ),
        RubricItem(
            "trade-off",
            Text(
                "Says that a layer with a wide-open shortcut mostly copies its input, and shows little of its memory."
            ),
            0.25,
        ),
    ),
    model_answer=Text(
        "After 20 layers the gain is about 3e-8 for the GRU and 4e-6 for the ReGU, so one layer lets "
        "through about 0.42 and 0.54 of the gradient. Adding 4 to the bias of o raises the ReGU to 0.98 a "
        "layer, or 0.66 in all, since o near 1 passes the input to the output with no matrix on the way. "
        "Taking 4 off the bias of z raises the GRU only to 0.55 a layer: whatever its gates do, its "
        "input must pass a matrix and a tanh. In return, a ReGU layer with o near 1 mostly copies its "
        "input, and shows little of its memory."
    ),
)
