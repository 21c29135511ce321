"""What to tell a student about the gradient checker, clipping and the gradient by distance."""

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text

from ..lessons import CLIPPING, GRADIENT_CHECK, VANISHING

ROW_NUDGED, ALL_NUDGED = variants(
    "several-nudged",
    GRADIENT_CHECK,
    Text("{which} is nudged at once"),
    Text(
        "That gives the sum of their slopes. Each entry needs two calls of f of its own, whatever the shape of x."
    ),
    {"row": Text("a whole row"), "all": Text("the whole array")},
)
OF_CHECKER = (
    *variants(
        "one-sided",
        GRADIENT_CHECK,
        Text("the entry is only nudged {which}"),
        Text(
            "A central difference compares two points, one on each side of x. "
            "Taking eps off a nudged value only leads back to x."
        ),
        {"up": Text("up"), "down": Text("down")},
    ),
    *variants(
        "wrong-width",
        GRADIENT_CHECK,
        Text("the difference is {which}"),
        Text("A slope is the rise divided by the whole distance between the two points."),
        {
            "eps": Text("divided by a single eps"),
            "brackets": Text("halved and then multiplied by eps"),
            "double": Text("divided by twice the distance"),
        },
    ),
    ROW_NUDGED,
    ALL_NUDGED.costing("everything"),
    Mistake(
        "not-restored",
        GRADIENT_CHECK,
        Text("a nudged entry is not put back"),
        Text("The first slope is right, but each later one is measured at a point that has moved."),
    ),
    Mistake(
        "eps-ignored",
        GRADIENT_CHECK,
        Text("the size of the nudge does not come from `eps`"),
        Text("Your result is the slope at x itself. The caller chooses how far apart the two points are."),
    ),
)

DIRECTION = Text(
    "That changes the gradient's direction. One norm, of all the arrays together, gives one factor for all."
)
NORMS = {
    "squared": Text("lacks its square root"),
    "absolute": Text("adds absolute values"),
    "summed": Text("adds the arrays' own norms"),
}
WRONG_NORM = (
    Text("your norm {which}"),
    Text("The length of a vector is one square root, of the sum of all its squared entries."),
)

OF_CLIPPING = (
    Mistake(
        "clipped-by-value",
        CLIPPING,
        Text("each entry is cut off at `max_norm`"),
        DIRECTION,
        cost="everything",
    ),
    Mistake("clipped-separately", CLIPPING, Text("each array is clipped by its own norm"), DIRECTION),
    Mistake(
        "always-rescaled",
        CLIPPING,
        Text("a short gradient is rescaled too"),
        Text("`max_norm` is a limit. A gradient within it is left as it is."),
    ),
    *variants("wrong-norm", CLIPPING, *WRONG_NORM, NORMS),
    *variants(
        "wrong-factor",
        CLIPPING,
        Text("the factor {which}"),
        Text("After clipping, the norm should be exactly `max_norm`. Work out what yours is."),
        {"inverted": Text("is upside down"), "unit": Text("leaves `max_norm` out")},
    ),
)

OF_DISTANCE = (
    Mistake(
        "ordered-by-step",
        VANISHING,
        Text("the result is ordered by step"),
        Text("Distance counts back from the loss, so entry 0 belongs to the last step."),
        cost="form",
    ),
    *variants(
        "loss-misplaced",
        VANISHING,
        Text("the loss reads h at {which}"),
        Text("To see how far a gradient travels, let it enter at the last step and nowhere else."),
        {"every": Text.in_context("where a gradient enters", "every step"), "first": Text("the first step")},
    ),
    *variants("wrong-norm", VANISHING, *WRONG_NORM, {kind: NORMS[kind] for kind in ("squared", "absolute")}),
    *variants(
        "batch-not-averaged",
        VANISHING,
        Text("the samples are {which}"),
        Text("Take each sample's own norm first, and then the mean of those."),
        {
            "sum": Text("added up"),
            "norm": Text("joined in one norm"),
            "early": Text("averaged before the norm"),
        },
    ),
)
