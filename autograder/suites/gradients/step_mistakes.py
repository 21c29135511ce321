"""What to tell a student about each mistake inside one step. A cause points the way, and holds no code."""

from dataclasses import replace

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text, joined

from .. import lessons
from ..cell.mistakes import GATE_ORDER as FORWARD_GATE_ORDER

PARAMETERS = {"": Text("the weights and biases"), "weight": Text("the weights"), "bias": Text("the biases")}


def listed(*kinds: str, c: str = "c") -> dict[str, Text]:
    """Words for each variant: "i+f+o" reads "i, f and o". `c` is how to write c."""
    words = {}
    for kind in kinds:
        *first, last = (c if part == "c" else part for part in kind.split("+"))
        start = ", ".join(first)
        words[kind] = Text("{start} and {last}").fill(start=start, last=last) if first else Text(last)
    return words


def slopes(id: str, title: Text, cause: Text, *sites: str) -> tuple[Mistake, ...]:
    """The sites are the LSTM's i, f, g, o and c, and the RNN's h."""
    return variants(id, lessons.DERIVATIVES, title, cause, listed(*sites, c="tanh(c)"))


SLOPES = (
    *slopes(
        "activation-twice",
        Text("the activation is applied again inside the slope of {which}"),
        Text(
            "That value has been through its sigmoid or tanh already, so a derivative that expects z squashes it "
            "a second time. Write the slope in terms of the activation's output."
        ),
        *("h", "i", "f", "g", "o", "c", "i+o", "g+c", "i+f+o", "i+g+o", "i+f+g+o", "i+g+o+c", "i+f+g+o+c"),
    ),
    *slopes(
        "tanh-derivative",
        Text("the slope of {which} is taken as 1 − c²"),
        Text(
            "Unlike the gates, c is saved before its activation. The slope of tanh is made from its output, "
            "and is never negative."
        ),
        "c",
    ),
    *slopes(
        "activation-for-slope",
        Text("the activation itself stands where the slope of {which} belongs"),
        Text(
            "The chain rule multiplies by the derivative. If one helper gives both, look at how it is called."
        ),
        *("h", "i", "f", "g", "o", "i+f+o"),
    ),
    *slopes(
        "slope-omitted",
        Text("the slope of {which} is left out"),
        Text("A gradient that goes back through a sigmoid or a tanh is multiplied by its slope."),
        *("h", "i", "f", "g", "o", "c", "i+f+g+o"),
    ),
    *slopes(
        "slopes-exchanged",
        Text("{which} gets the other activation's slope"),
        Text(
            "The gates i, f and o come out of a sigmoid. The candidate g, and the RNN's h, come out of a tanh."
        ),
        *("h", "g", "o"),
    ),
    *slopes(
        "square-forgotten",
        Text("the slope of {which} lacks its square"),
        Text("The slope of tanh is the same for an output and for its negative."),
        *("h", "g", "c", "g+c"),
    ),
    *slopes(
        "square-misplaced",
        Text("the whole slope of {which} is squared"),
        Text("Only the output of tanh is squared: look at the brackets."),
        *("h", "g", "c", "g+c"),
    ),
)
SLOPE_OF_OLD_STATE = Mistake(
    "slope-of-old-state",
    lessons.DERIVATIVES,
    Text("the slope is taken at `h_prev`"),
    Text("The slope comes from the output of this step's tanh. The old state was one of its inputs."),
)
CELL_GRADIENT_DROPPED = Mistake(
    "cell-gradient-dropped",
    lessons.STEP_BACKWARD,
    Text("the incoming dc is ignored"),
    Text(
        "c is used twice, by h and by the next step, so its gradient is a sum of two parts. "
        "The part from the next step is the LSTM's long memory."
    ),
)
NO_CELL_PATH = replace(
    CELL_GRADIENT_DROPPED,
    variant="no-path",
    title=Text("the incoming dc is ignored, and `c_prev` gets zeros"),
)
OUTPUT_PATH_DROPPED = Mistake(
    "output-path-dropped",
    lessons.STEP_BACKWARD,
    Text("nothing of dh reaches c"),
    Text("h is made from c, so the gradient of c has a part that comes through h, besides the incoming dc."),
)
PARTIAL_CELL_GRADIENT = Mistake(
    "partial-cell-gradient",
    lessons.STEP_BACKWARD,
    Text("only the incoming dc goes on to `c_prev`"),
    Text("The old cell state gets its share of the whole gradient of c, with the part that came through h."),
)
GATE_SKIPPED = variants(
    "gate-skipped",
    lessons.STEP_BACKWARD,
    Text("the gradient passes {which} unscaled"),
    Text("A gate that scales a value on the way forward scales its gradient on the way back."),
    {"f": Text("the forget gate"), "o": Text("the output gate")},
)
FACTORS_EXCHANGED = Mistake(
    "factors-exchanged",
    lessons.STEP_BACKWARD,
    Text("i and g are each multiplied by themselves"),
    Text("In a product, each factor's gradient is scaled by the other factor."),
)
STALE_CELL = Mistake(
    "stale-cell",
    lessons.STEP_BACKWARD,
    Text("tanh is taken of the old cell state"),
    Text("h was made from this step's c, so the way back from h leads through that one."),
)
NO_OUTPUT_TANH = Mistake(
    "no-output-tanh",
    lessons.STEP_BACKWARD,
    Text("the gradient of o uses c without its tanh"),
    Text("Look at what o multiplies in the forward pass."),
)
NEW_H_FOR_OLD, NEW_C_FOR_OLD = variants(
    "new-state-for-old",
    lessons.STEP_BACKWARD,
    Text("`{which}` stands where `{which}_prev` belongs"),
    Text(
        "The gradient of a weight or a gate uses what it multiplied on the way forward: the state before this step."
    ),
    listed("h", "c"),
)
GATE_ORDER = tuple(
    replace(mistake, title=Text("you join the blocks as {order}").fill(order=joined(mistake.variant)))
    for mistake in FORWARD_GATE_ORDER
)
MATRIX_TRANSPOSED, GRADIENT_TRANSPOSED = variants(
    "transposed",
    lessons.STEP_BACKWARD,
    Text("{which} is transposed once too often"),
    Text(
        "The RNN's recurrent matrix is square, so no shape warns you. Follow the pattern of x and its weights, "
        "where only one way fits."
    ),
    {
        "h_prev": Text("the matrix that takes the gradient to `h_prev`"),
        "weight_hh": Text("the gradient of `weight_hh`"),
    },
)
BATCH_AVERAGED = variants(
    "batch-averaged",
    lessons.STEP_BACKWARD,
    Text("the gradients of {which} are averaged over the batch"),
    Text(
        "The samples' shares are added. If the loss is a mean, the incoming gradient holds the 1/N already."
    ),
    PARAMETERS,
)
WHOLE_GRADIENT = Text("Each of the two biases is added to z in full, so each gets the whole gradient.")
ONE_BIAS = Mistake("one-bias", lessons.STEP_BACKWARD, Text("`bias_hh` gets no gradient"), WHOLE_GRADIENT)
BIAS_HALVED = Mistake(
    "bias-halved", lessons.STEP_BACKWARD, Text("the two biases share one gradient"), WHOLE_GRADIENT, "bias"
)
CLIPPED_INSIDE = Mistake(
    "clipped-inside",
    lessons.CLIPPING,
    Text("the gradient is clipped inside the backward pass"),
    Text(
        "What is clipped is no longer the gradient. Clipping is a step of its own, after the whole backward pass."
    ),
)
FINITE_DIFFERENCES = Mistake(
    "finite-differences",
    lessons.STEP_BACKWARD,
    Text("the gradient is estimated by nudging the weights"),
    Text("Finite differences are for checking a backward pass. The question asks for the chain rule."),
    cost="everything",
)

OF_BOTH = (NEW_H_FOR_OLD, *BATCH_AVERAGED, ONE_BIAS, BIAS_HALVED)
OF_RNN_STEP = (
    *(slope for slope in SLOPES if slope.variant == "h"),
    SLOPE_OF_OLD_STATE,
    MATRIX_TRANSPOSED,
    GRADIENT_TRANSPOSED.costing("form"),
    *OF_BOTH,
)
OF_LSTM_STEP = (
    *(slope for slope in SLOPES if slope.variant != "h"),
    *(CELL_GRADIENT_DROPPED, NO_CELL_PATH),
    *(OUTPUT_PATH_DROPPED, PARTIAL_CELL_GRADIENT, *GATE_SKIPPED, FACTORS_EXCHANGED),
    *(STALE_CELL, NO_OUTPUT_TANH, NEW_C_FOR_OLD, *GATE_ORDER, *OF_BOTH),
)
