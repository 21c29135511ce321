"""The mistakes within one step, and those that each equation can name. A cause points the way, and holds no code."""

from itertools import permutations

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text, joined

from .. import lessons
from .loop_mistakes import (
    BATCH_RECURRENCE,
    INITIAL_IGNORED,
    INTEGER_BUFFER,
    NOT_CARRIED,
    NOT_RESET,
    STEPS_ALIASED,
    STORED_TOO_EARLY,
    TIME_MAJOR,
)

BIASES = {name: Text("`{name}`").fill(name=name) for name in ("bias_hh", "bias_ih")}

SIGMOID_SIGN = Mistake(
    "sigmoid-sign",
    lessons.SIGMOID,
    Text("your sigmoid is mirrored"),
    Text(
        "It gives σ(−z), which falls from 1 to 0. A large input must open a gate: check the sign in the exponent."
    ),
)
SIGMOID_BRACKETS = Mistake(
    "sigmoid-brackets",
    lessons.SIGMOID,
    Text("only part of the denominator divides"),
    Text("Division binds tighter than addition, so your values are all above 1."),
)
GATE_ORDER = variants(
    "gate-order",
    lessons.TORCH_LAYOUT,
    Text("you read the blocks as {which}"),
    Text(
        "All four blocks have one shape, so a wrong order raises no error. Look up the order in which torch stacks them."
    ),
    {"".join(order): joined(order) for order in list(permutations("ifgo"))[1:]},
)
BLOCKS_INTERLEAVED = Mistake(
    "blocks-interleaved",
    lessons.TORCH_LAYOUT,
    Text("each gate gets every fourth row"),
    Text("A gate's rows lie next to one another, in one block of H."),
)
ONE_BIAS = variants(
    "one-bias",
    lessons.TORCH_LAYOUT,
    Text("{which} is left out"),
    Text("Torch keeps two bias vectors, and both enter every gate."),
    BIASES,
)
BIAS_REPEATED = variants(
    "bias-repeated",
    lessons.TORCH_LAYOUT,
    Text("{which} is added twice"),
    Text("The two bias vectors hold different numbers, and each enters once."),
    BIASES,
)
NO_BIAS = Mistake(
    "no-bias",
    lessons.GATES,
    Text("the biases are left out"),
    Text(
        "Besides its weights, each unit of each block has a bias, which sets where it rests when the inputs are zero."
    ),
)
FORGET_BIAS_ADDED = Mistake(
    "forget-bias-added",
    lessons.FORGET_GATE,
    Text("1 is added to the forget gate's bias"),
    Text("That is a way to initialise a new model. Weights that you are given are to be used as they are."),
)
CANDIDATE_SIGMOID = variants(
    "candidate-sigmoid",
    lessons.CANDIDATE,
    Text("{which}"),
    Text(
        "The candidate is a value to be written, so it must be able to be negative. Only the gates lie between 0 and 1."
    ),
    {
        "": Text("the candidate g goes through a sigmoid"),
        "exchanged": Text("i and g have each other's activation"),
    },
)
CANDIDATE_NOT_SQUASHED = Mistake(
    "candidate-not-squashed",
    lessons.CANDIDATE,
    Text("the candidate g has no activation"),
    Text("It must stay between −1 and 1."),
)
GATES_NOT_SQUASHED = Mistake(
    "gates-not-squashed",
    lessons.GATES,
    Text("the gates have no activation"),
    Text("A gate is a fraction between 0 and 1, and yours are the raw sums."),
)
NOT_TRANSPOSED = Mistake(
    "recurrent-not-transposed",
    lessons.TORCH_LAYOUT,
    Text("the recurrent weights are not transposed"),
    Text(
        "A block of `weight_hh` is square, so it multiplies either way round without an error. "
        "Its rows are outputs, as in `weight_ih`."
    ),
)
SHARED_WEIGHTS = variants(
    "shared-weights",
    lessons.GATES,
    Text("every gate uses the weights of {which}"),
    Text("The four equations look alike, but each has its own block. Check the lines that you copied."),
    {gate + what: Text(gate) for what in ("", "-weights") for gate in "ifgo"},
)
RESHAPE_TITLE = Text("{which} is reshaped where a transpose is meant")
RESHAPE_CAUSE = Text("A reshape gives the right shape, but leaves the numbers in their old order.")
RESHAPED_WEIGHTS = variants(
    "reshape-for-transpose",
    lessons.TORCH_LAYOUT,
    RESHAPE_TITLE,
    RESHAPE_CAUSE,
    {
        "+".join(name + how for name in names): which
        for how in ("", "-whole")
        for names, which in (
            (["weight_ih"], Text("`weight_ih`")),
            (["weight_hh"], Text("`weight_hh`")),
            (["weight_ih", "weight_hh"], Text("each weight matrix")),
        )
    },
)
RESHAPED_RESULT = variants(
    "reshape-for-transpose",
    lessons.TIME_LOOP,
    RESHAPE_TITLE,
    RESHAPE_CAUSE,
    {"result": Text("the result")},
    cost="form",
)
CONCAT_ORDER = variants(
    "concat-order",
    lessons.CONCAT_FORM,
    Text("{which} are joined in the order x, h"),
    Text(
        "The columns of the weights must come in the order of the vector that they multiply, which is [h, x]."
    ),
    {"weights": Text.in_context("of the concatenated form", "the weights"), "inputs": Text("the inputs")},
)
CONCAT_TRANSPOSED = Mistake(
    "concat-transposed",
    lessons.CONCAT_FORM,
    Text("each W is transposed"),
    Text("W multiplies a column vector from the left, so it has a row for each unit."),
    cost="form",
)
SQUASHED_TWICE = variants(
    "output-squashed-twice",
    lessons.OUTPUT_GATE,
    Text("the output gate goes through {which} after its sigmoid"),
    Text("Once activated, o already lies between 0 and 1, and is used as it is."),
    {"sigmoid": Text("a second sigmoid"), "tanh": Text("tanh")},
)

NO_OUTPUT_TANH = Mistake(
    "no-output-tanh",
    lessons.HIDDEN_STATE,
    Text("c goes into h without being squashed"),
    Text("c can grow without bound, but h must stay between −1 and 1."),
)
STALE_CELL = Mistake(
    "stale-cell",
    lessons.HIDDEN_STATE,
    Text("h is made from the previous c"),
    Text(
        "h shows the cell as it is after this step's update. Check which c you use, and the order of your lines."
    ),
)
INPUT_ADDED = Mistake(
    "input-added",
    lessons.INPUT_GATE,
    Text("the input gate is added to the candidate"),
    Text("A gate scales what passes through it: when i is 0, nothing may be written."),
)
GATES_EXCHANGED = Mistake(
    "gates-exchanged",
    lessons.CELL_UPDATE,
    Text("i and f do each other's job"),
    Text("One gate decides what is kept of the old memory, and the other what is written of the candidate."),
)
FORGET_FLIPPED = Mistake(
    "forget-flipped",
    lessons.FORGET_GATE,
    Text("the old cell state is scaled by 1 − f"),
    Text("The gate's name misleads. Look at the equation: what does it do to the old c when f is 1?"),
)
TANH_STORED = variants(
    "tanh-stored",
    lessons.CELL_UPDATE,
    Text("tanh(c) is stored back into c"),
    Text("Only the copy that goes into h is squashed. The memory itself passes on untouched."),
    ("once", "before"),
)
_SWAPPED_IN_RESULT, SWAPPED_IN_LOOP = variants(
    "outputs-swapped",
    lessons.HIDDEN_STATE,
    Text("h and c are exchanged {which}"),
    Text("They have one shape, so nothing complains. The pair is always h first, as in torch."),
    {"result": Text("in the result"), "loop": Text("at every step")},
)
OUTPUTS_SWAPPED = _SWAPPED_IN_RESULT.costing("form")
CELL_OVERWRITTEN = variants(
    "cell-overwritten",
    lessons.CELL_UPDATE,
    Text("c is overwritten by h"),
    Text(
        "They are two separate states, and each goes on to the next step. Look for one name or array that serves both."
    ),
    ("stored", "carried"),
)
FORGET_ON_HIDDEN = Mistake(
    "forget-on-hidden",
    lessons.FORGET_GATE,
    Text("the forget gate is applied to h"),
    Text("It decides how much of the old cell state is kept. The old h only helps to compute the gates."),
)

OF_SIGMOID = (SIGMOID_SIGN, SIGMOID_BRACKETS)
OF_SPLIT = (*GATE_ORDER, BLOCKS_INTERLEAVED)
OF_GATES = (
    *GATE_ORDER,
    SIGMOID_SIGN,
    *ONE_BIAS,
    *CANDIDATE_SIGMOID,
    NOT_TRANSPOSED,
    *CONCAT_ORDER,
    NO_BIAS,
    *BIAS_REPEATED,
    FORGET_BIAS_ADDED,
    CANDIDATE_NOT_SQUASHED,
    GATES_NOT_SQUASHED,
    *SHARED_WEIGHTS,
    *RESHAPED_WEIGHTS,
    *SQUASHED_TWICE,
    BLOCKS_INTERLEAVED,
)
_OF_UPDATE = (NO_OUTPUT_TANH, STALE_CELL, INPUT_ADDED, FORGET_FLIPPED, *TANH_STORED)
OF_STATE = (*_OF_UPDATE, OUTPUTS_SWAPPED, CELL_OVERWRITTEN[0], *SQUASHED_TWICE, GATES_EXCHANGED)
OF_FORWARD = (
    *OF_GATES,
    *_OF_UPDATE,
    OUTPUTS_SWAPPED,
    SWAPPED_IN_LOOP,
    *NOT_CARRIED,
    *INITIAL_IGNORED,
    TIME_MAJOR,
    *CELL_OVERWRITTEN,
    FORGET_ON_HIDDEN,
    *NOT_RESET,
    BATCH_RECURRENCE,
    *RESHAPED_RESULT,
    *STEPS_ALIASED,
    STORED_TOO_EARLY,
    *INTEGER_BUFFER,
)
OF_CONCAT = (CONCAT_ORDER[0], *GATE_ORDER, *ONE_BIAS, *BIAS_REPEATED, CONCAT_TRANSPOSED)
