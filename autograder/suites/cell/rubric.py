"""How a TA marks the written answer of `cell`. For staff only."""

from lstmkit.core.key import RubricItem, Written
from lstmkit.core.text import Text

REFLECTION = Written(
    "reflection",
    Text("What did the marker experiment show about the cell's memory?"),
    rubric=(
        RubricItem(
            "control",
            Text(
                "Says that the biases move c even without the marker, so only a comparison with a run without it shows memory."
            ),
            0.25,
        ),
        RubricItem(
            "numbers",
            Text("Quotes numbers from the plots for how much of the marker's effect is left."),
            0.15,
        ),
        RubricItem(
            "forget-gate",
            Text("Explains that a larger forget bias brings f near 1, so that c survives each step."),
            0.25,
        ),
        RubricItem(
            "feedback",
            Text(
                "Explains how their biases stop the effect from swelling as it returns to the gates through h."
            ),
            0.15,
        ),
        RubricItem(
            "trade-off",
            Text(
                "Names what fixed gates give up: they cannot choose, by the input, when to keep, forget or show."
            ),
            0.2,
        ),
    ),
    model_answer=Text(
        "The five-step trace has no control: the biases move c even when the input is zero, and without "
        "the marker the first unit still reaches −0.17. Measured against that run, 29% of the marker's "
        "effect is left at t = 4 and 2% at t = 11, as the forget gates are near 0.5. I added 10 to the "
        "forget bias, so that f is almost 1 and c survives each step. That alone lets the effect swell to "
        "164%, because it returns to the gates through h, so I also took 10 off the output bias, and the "
        "effect stays at 100% for 50 steps. In return my cell can never forget, and h shows almost "
        "nothing of what it holds. A trained cell opens and shuts its gates according to the input."
    ),
)
