"""Mistakes in counting parameters, and in measuring the marker's effect."""

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text

from .. import lessons

ONE_BIAS = Mistake(
    "one-bias",
    lessons.COUNTING,
    Text("you count one bias vector"),
    Text("That is the textbook's count. Torch keeps one beside each of its two weight matrices."),
)
TWO_BIASES = Mistake(
    "two-biases",
    lessons.COUNTING,
    Text("you count two biases for each gate"),
    Text("That is torch's count. The textbook has one."),
)
NO_BIAS = Mistake(
    "no-bias",
    lessons.COUNTING,
    Text("the recurrent layer's biases are not counted"),
    Text("They are learned too."),
)
THREE_BLOCKS = Mistake(
    "three-blocks",
    lessons.COUNTING,
    Text("you count three gates, and forget the candidate"),
    Text("The candidate is no gate, but it has weights and biases like one."),
)
ONE_BLOCK = Mistake(
    "one-block",
    lessons.COUNTING,
    Text("you count one block only"),
    Text("That is a plain RNN. Each gate, and the candidate, has a block of its own."),
)
RECURRENT_UNCOUNTED = Mistake(
    "recurrent-uncounted",
    lessons.COUNTING,
    Text("the recurrent weights are not counted"),
    Text("Each unit reads the previous h as well as the input."),
)
SIZES_EXCHANGED = Mistake(
    "sizes-exchanged",
    lessons.COUNTING,
    Text("the input size and the hidden size are exchanged"),
    Text("The first argument is the number of inputs, and the second the number of units."),
)
DENSE_UNCOUNTED = variants(
    "dense-uncounted",
    lessons.COUNTING,
    Text("{which} is not counted"),
    Text("Each of the k outputs reads every unit, and has a bias."),
    {"layer": Text("the dense layer"), "bias": Text("the dense layer's bias")},
)
OF_RNN_COUNT = (ONE_BIAS, NO_BIAS, RECURRENT_UNCOUNTED, SIZES_EXCHANGED)
OF_LSTM_COUNT = (THREE_BLOCKS, *OF_RNN_COUNT, ONE_BLOCK.costing("everything"))
OF_TEXTBOOK_COUNT = (THREE_BLOCKS, TWO_BIASES, NO_BIAS, RECURRENT_UNCOUNTED, ONE_BLOCK, *DENSE_UNCOUNTED)

COPY_MISSING = Mistake(
    "copy-missing",
    lessons.MARKER,
    Text("both runs read the same array"),
    Text(
        "The marker is erased from `xs` itself. A second name for an array, or a slice of it, is not a copy."
    ),
    cost="everything",  # its result is a constant, which shows nothing of the rest of the answer
)
OF_MARKER = (
    Mistake(
        "no-counterfactual",
        lessons.MARKER,
        Text("you measure c itself"),
        Text("The biases move c even without a marker. Its effect is what differs from a run without it."),
        cost="everything",
    ),
    Mistake(
        "effect-on-hidden",
        lessons.MARKER,
        Text("you measure the effect on h"),
        Text("The memory is c, the second of the two traces."),
    ),
    *variants(
        "wrong-blank",
        lessons.MARKER,
        Text("the second run blanks {which}"),
        Text("The two runs may differ at one time step only, in every sample."),
        {"all": Text("the whole input"), "sample": Text("one sample")},
    ),
    *variants(
        "wrong-norm",
        lessons.MARKER,
        Text.in_context("a norm", "you take {which}"),
        Text("The effect is the Euclidean length of the difference between the two cell states."),
        {
            "difference": Text("the difference of two lengths"),
            "absolute": Text("a sum of absolute values"),
            "squared": Text("the squared length"),
        },
    ),
)
