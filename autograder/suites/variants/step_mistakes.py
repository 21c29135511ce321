"""Mistakes in the GRU and the ReGU. Those that an LSTM can have too keep their words from `cell`."""

from dataclasses import replace
from itertools import permutations

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text, joined

from .. import lessons
from ..cell import loop_mistakes as loop
from ..cell import mistakes as cell

UPDATE_FLIPPED = Mistake(
    "update-flipped",
    lessons.GRU_CONVENTIONS,
    Text("z and 1 − z are exchanged"),
    Text(
        "That is the convention of many textbooks, and a good GRU to train. But these weights follow torch's "
        "convention, in which z is the share of the old state that is kept."
    ),
)
RESET_BEFORE = variants(
    "reset-before",
    lessons.GRU_CONVENTIONS,
    Text("r is applied to h before the matrix product"),
    Text(
        "That is the convention of the original paper and of many textbooks. But these weights follow torch's "
        "convention, in which r scales the result of the product, bias included."
    ),
    ("", "bias"),
)
RESET_UNUSED = Mistake(
    "reset-unused",
    lessons.GRU,
    Text("the reset gate is never applied"),
    Text("Your candidate uses all of the past, as if r were always 1. Where does r go after you compute it?"),
)
BIAS_OUTSIDE_RESET = Mistake(
    "bias-outside-reset",
    lessons.GRU,
    Text("r does not scale the candidate's second bias"),
    Text(
        "In an LSTM the two biases can be added up first. In the GRU's candidate one of them is inside the bracket."
    ),
)
RESET_ON_INPUT = Mistake(
    "reset-on-input",
    lessons.GRU,
    Text("r scales the input's part of the candidate too"),
    Text("The reset gate shuts out the past alone. With r = 0, the candidate must still see the input."),
)
RESET_BIAS_DROPPED = variants(
    "reset-bias-dropped",
    lessons.GRU,
    Text("the candidate's reset term is left out {which}"),
    Text(
        "A state of zeros removes the matrix product, but the bias beside it remains, and r still scales it. "
        "No step needs a rule of its own."
    ),
    {"zero-state": Text("when the state is zero"), "first-step": Text("at the first step")},
)
GATE_ORDER = variants(
    "gate-order",
    lessons.GRU,
    Text("you read the blocks as {which}"),
    Text(
        "All three have one shape, so a wrong order raises no error. Keras starts with the update gate, and torch does not."
    ),
    {"".join(order): joined(order) for order in list(permutations("rzn"))[1:]},
)
CANDIDATE_SIGMOID = replace(cell.CANDIDATE_SIGMOID[0], title=Text("the candidate goes through a sigmoid"))
CANDIDATE_NOT_SQUASHED = replace(cell.CANDIDATE_NOT_SQUASHED, title=Text("the candidate has no activation"))

OVERWRITE_FLIPPED = Mistake(
    "overwrite-flipped",
    lessons.REGU,
    Text("f and 1 − f are exchanged"),
    Text("In an LSTM, f = 1 keeps the memory. In a ReGU it overwrites it."),
)
SHORTCUT_FLIPPED = Mistake(
    "shortcut-flipped",
    lessons.REGU,
    Text("o and 1 − o are exchanged"),
    Text("In an LSTM, o = 1 shows the memory. In a ReGU it lets the shortcut through."),
)
MEMORY_SQUASHED = Mistake(
    "memory-squashed",
    lessons.REGU,
    Text("c goes through tanh on its way into h"),
    Text(
        "That is the LSTM's way. The ReGU's memory is a weighted average, which cannot grow, so it is used as it is."
    ),
)
SHORTCUT_ACTIVATION = variants(
    "shortcut-activation",
    lessons.REGU,
    Text("the shortcut {which}"),
    Text(
        "There are two cases. An input of the right width passes untouched, and only a projected one is squashed."
    ),
    {
        "input": Text("goes through tanh when D = H"),
        "projection": Text("has no activation when D and H differ"),
    },
)
GATE_READS_NEW_MEMORY = Mistake(
    "gate-reads-new-memory",
    lessons.REGU,
    Text("the gate o reads the new c"),
    Text("Both gates read the memory as it was before this step. Check the order of your lines."),
)
NOT_TRANSPOSED = replace(
    cell.NOT_TRANSPOSED,
    lesson=lessons.REGU,
    cause=Text(
        "Each U is square, so it multiplies either way round without an error. Its rows are outputs, as in each W."
    ),
)
OUTPUT_CARRIED = Mistake(
    "output-carried",
    lessons.REGU,
    Text("the next step gets h in place of c"),
    Text("A ReGU's h only goes up to the next layer. Its one state is the memory."),
)
MEMORY_RETURNED = Mistake(
    "memory-returned",
    lessons.REGU,
    Text("you collect c in place of h"),
    Text("The layer's output is the first of a step's two results."),
)

_OF_CANDIDATE = (CANDIDATE_SIGMOID, CANDIDATE_NOT_SQUASHED, cell.NO_BIAS)
OF_GRU_STEP = (
    UPDATE_FLIPPED,
    *RESET_BEFORE,
    *GATE_ORDER,
    *cell.ONE_BIAS,
    RESET_UNUSED,
    BIAS_OUTSIDE_RESET,
    RESET_ON_INPUT,
    RESET_BIAS_DROPPED[0],
    cell.SIGMOID_SIGN,
    cell.NOT_TRANSPOSED,
    *cell.BIAS_REPEATED,
    *_OF_CANDIDATE,
)
OF_GRU_FORWARD = (
    *OF_GRU_STEP,
    RESET_BIAS_DROPPED[1],
    loop.NOT_CARRIED[0],
    loop.INITIAL_IGNORED[0],
    loop.TIME_MAJOR,
    *cell.RESHAPED_RESULT,
    loop.STORED_TOO_EARLY,
    loop.STEPS_ALIASED[0],
)
# A GRU copied from a textbook.
TEXTBOOK_GRU = frozenset({"update-flipped", "reset-before", "gate-order:zrn", "one-bias:bias_hh", "no-bias"})

_OF_REGU = (
    OVERWRITE_FLIPPED,
    SHORTCUT_FLIPPED,
    MEMORY_SQUASHED,
    *SHORTCUT_ACTIVATION,
    GATE_READS_NEW_MEMORY,
    replace(cell.STALE_CELL, lesson=lessons.REGU),
    NOT_TRANSPOSED,
    *_OF_CANDIDATE,
)
OF_REGU_STEP = (*_OF_REGU, replace(cell.OUTPUTS_SWAPPED, lesson=lessons.REGU))
OF_REGU_FORWARD = (
    *_OF_REGU,
    OUTPUT_CARRIED,
    MEMORY_RETURNED,
    loop.NOT_CARRIED[1],
    loop.INITIAL_IGNORED[1],
    *cell.RESHAPED_RESULT,
    loop.TIME_MAJOR,
)
# A ReGU written from the habits of the LSTM.
LSTM_HABITS = frozenset({"overwrite-flipped", "shortcut-flipped", "memory-squashed"})
