"""Mistakes with Keras's weights and shapes, and in counting parameters."""

from dataclasses import replace

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text, joined

from .. import lessons
from ..cell import mistakes as cell
from ..cell import other_mistakes as counting

_NEITHER_TRANSPOSED, *_ONE_NOT_TRANSPOSED = variants(
    "not-transposed",
    lessons.KERAS_LAYOUT,
    Text("{which} is not transposed"),
    Text("Keras has a column for each output, where torch has a row."),
    {
        "weight_ih+weight_hh": Text("each matrix"),
        "weight_ih": Text("the kernel"),
        "weight_hh": Text("the recurrent kernel"),
    },
)
# A conversion is all about form. Without a transpose, it earns only the share of its biases.
NOT_TRANSPOSED = (_NEITHER_TRANSPOSED.costing("everything"), *_ONE_NOT_TRANSPOSED)
RESHAPED = variants(
    "reshape-for-transpose",
    lessons.KERAS_LAYOUT,
    cell.RESHAPE_TITLE,
    cell.RESHAPE_CAUSE,
    {"": Text("each matrix")},
)
BIAS_DOUBLED = Mistake(
    "bias-doubled",
    lessons.KERAS_LAYOUT,
    Text("Keras's bias is copied into both of torch's"),
    Text("Torch adds its two biases, so it now counts twice."),
)
BIAS_MISSING = variants(
    "bias-missing",
    lessons.KERAS_LAYOUT,
    Text("there is no {which}"),
    Text(
        "Torch will not load a layer without both. What must the other one hold, if it is to change nothing?"
    ),
    cell.BIASES,
)
GATE_ORDER = variants(
    "gate-order",
    lessons.KERAS_LAYOUT,
    Text("{which}"),
    Text("The shapes fit in any order, but torch reads r, z, n from the weights and from both biases."),
    {
        "zrn": Text("the blocks are still in Keras's order z, r, h"),
        "zrn-bias": Text("the biases are still in Keras's order z, r, h"),
        "zrn-weight": Text("the weights are still in Keras's order z, r, h"),
        **{
            order: Text("your blocks come in the order {order}").fill(order=joined(order))
            for order in ("rnz", "znr", "nrz", "nzr")
        },
    },
)
BIASES_MERGED = Mistake(
    "biases-merged",
    lessons.KERAS_LAYOUT,
    Text("the two rows of the bias are added together"),
    Text(
        "That would do for an LSTM. In a GRU the reset gate scales a part of the second row, and none of the first."
    ),
)
BIASES_EXCHANGED = Mistake(
    "biases-exchanged",
    lessons.KERAS_LAYOUT,
    Text("the two rows of the bias are exchanged"),
    Text("The first goes with the input, and the second with the state."),
)
INPUT_SHAPE_REVERSED = Mistake(
    "input-shape-reversed",
    lessons.KERAS_LAYOUT,
    Text("you take the steps of `input_shape` for its features"),
    Text("It is the shape of one sample, with time first. Only the features affect the weights."),
)
KERNEL_TRANSPOSED = Mistake(
    "kernel-transposed",
    lessons.KERAS_LAYOUT,
    Text("you give the kernel the shape of torch's matrix"),
    NOT_TRANSPOSED[0].cause,
)
SEQUENCES_IGNORED = variants(
    "return-sequences-ignored",
    lessons.KERAS_LAYOUT,
    Text("your output always holds {which}"),
    Text("`return_sequences` decides whether it has a time axis."),
    {"every": Text("every step"), "last": Text("the last step alone")},
)

GRU_BLOCKS = variants(
    "gru-blocks",
    lessons.COUNTING_VARIANTS,
    Text("you count {which} for the GRU"),
    Text("Each of its gates has a block, and so has its candidate."),
    {"2": Text("two blocks"), "4": Text("four blocks")},
)
CANDIDATE_RECURRENT = Mistake(
    "candidate-recurrent",
    lessons.COUNTING_VARIANTS,
    Text("you count recurrent weights for the candidate"),
    Text("A ReGU's candidate reads the input alone."),
)
PROJECTION_COUNT = variants(
    "projection-count",
    lessons.COUNTING_VARIANTS,
    Text("the shortcut's projection {which}"),
    Text("It is a bare matrix, which is there only when the input has the wrong width."),
    {
        "always": Text("is counted even when D = H"),
        "never": Text("is never counted"),
        "bias": Text("is counted with a bias"),
    },
)
REGU_TWO_BIASES = replace(
    counting.TWO_BIASES,
    lesson=lessons.COUNTING_VARIANTS,
    cause=Text("That is torch's way. A ReGU has one in each block."),
)
ONE_DIRECTION = Mistake(
    "one-direction",
    lessons.COUNTING_VARIANTS,
    Text("you count one direction"),
    Text("The two share no weights."),
)
UPPER_LAYER_WIDTH = variants(
    "upper-layer-width",
    lessons.COUNTING_VARIANTS,
    Text("you give the upper layers {which} inputs"),
    Text("Each of them reads the whole output of the layer below, from both directions."),
    {"inputs": Text("D"), "half": Text("H")},
)
KERAS_ONE_BIAS = Mistake(
    "one-bias",
    lessons.COUNTING_VARIANTS,
    Text("you count one bias vector for the GRU"),
    Text(
        "That is the textbook's count, and Keras's with `reset_after=False`. Look at the shape of its default bias."
    ),
)
KERAS_TWO_BIASES = Mistake(
    "two-biases",
    lessons.COUNTING_VARIANTS,
    Text("you count two bias vectors for the LSTM"),
    Text("That is torch's count. Look at the shape of Keras's bias."),
)
STEPS_COUNTED = Mistake(
    "steps-counted",
    lessons.COUNTING,
    Text("you count input weights for every step"),
    Text("All the steps share one set of weights."),
)

OF_LSTM_WEIGHTS = (BIAS_DOUBLED, *BIAS_MISSING, *NOT_TRANSPOSED, *RESHAPED)
OF_GRU_WEIGHTS = (*GATE_ORDER, BIASES_MERGED, BIASES_EXCHANGED, *NOT_TRANSPOSED, *RESHAPED)
OF_SHAPES = (INPUT_SHAPE_REVERSED, KERNEL_TRANSPOSED, counting.ONE_BLOCK, *SEQUENCES_IGNORED)
OF_GRU_COUNT = (*counting.OF_RNN_COUNT, *GRU_BLOCKS)
OF_REGU_COUNT = (CANDIDATE_RECURRENT, *PROJECTION_COUNT, REGU_TWO_BIASES, counting.NO_BIAS)
OF_STACK_COUNT = (ONE_DIRECTION, *UPPER_LAYER_WIDTH, counting.ONE_BIAS, counting.THREE_BLOCKS)
OF_KERAS_COUNT = (
    KERAS_ONE_BIAS,
    KERAS_TWO_BIASES,
    INPUT_SHAPE_REVERSED,
    STEPS_COUNTED,
    *GRU_BLOCKS,
    counting.NO_BIAS,
)
