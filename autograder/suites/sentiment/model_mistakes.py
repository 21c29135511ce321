"""The mistakes in the models and their scores that give known values."""

from dataclasses import replace

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text

from ..lessons import CLASSIFIER, MACRO_F1, NEXT_CHARACTER, PADDING
from ..training.faults import without_part_marks

PLAIN_MEAN = Text("Find each class's own F1 first, and then take their plain mean.")
OF_F1 = (
    Mistake(
        "counts-pooled", MACRO_F1, Text("this is the accuracy, or micro F1"), PLAIN_MEAN, cost="everything"
    ),
    Mistake(
        "in-percent",
        MACRO_F1,
        Text("the result is 100 times too large"),
        Text("Return a number from 0 to 1, and not a percentage."),
        cost="form",
    ),
    Mistake("weighted-by-size", MACRO_F1, Text("larger classes count for more"), PLAIN_MEAN),
    Mistake("averaged-first", MACRO_F1, Text("precision and recall are averaged before F1"), PLAIN_MEAN),
    *variants(
        "classes-not-averaged",
        MACRO_F1,
        Text("you return {which}"),
        PLAIN_MEAN,
        {
            "sum": Text("the sum of the scores"),
            "second": Text("the score of class 1 alone"),
            "last": Text("the score of the last class alone"),
        },
    ),
    *variants(
        "first-class-skipped",
        MACRO_F1,
        Text("class 0 is left out"),
        Text("The classes are numbered from 0."),
        ("mean", "sum"),
    ),
    *without_part_marks(
        ("precision", "recall"),
        variants(
            "not-f1",
            MACRO_F1,
            Text("each class is scored by {which}"),
            Text(
                "Compare with the formula: TP counts twice, above and below the line, and FP and FN once each."
            ),
            {
                "half": Text("half its F1"),
                "jaccard": Text("a ratio without the twos"),
                "mean": Text("the ordinary mean of precision and recall"),
                "precision": Text("its precision"),
                "recall": Text("its recall"),
            },
        ),
    ),
    *variants(
        "empty-class",
        MACRO_F1,
        Text("a class with no true positive {which}"),
        Text("It scores 0, and counts in the mean. The formula in TP, FP and FN needs no special case."),
        {"nan": Text("gives 0 / 0"), "skipped": Text("is left out")},
    ),
)

PADDING_READ = Mistake(
    "last-step-padding",
    PADDING,
    Text("the last step is read from padding"),
    Text(
        "The layer reads on through the padding, so its final state is not the text's. "
        "Each text ends at its own step L - 1."
    ),
)
OF_SUMMARY = (
    replace(PADDING_READ, variant="end"),
    replace(PADDING_READ, variant="longest"),
    replace(
        PADDING_READ,
        variant="late",
        cause=Text("Steps count from 0, so step L is already the first padding."),
    ),
    *variants(
        "wrong-step",
        CLASSIFIER,
        Text("the head reads {which}"),
        Text("It needs one state for each text: pair each row with its own last real step."),
        {
            "first": Text("the first step"),
            "mean": Text("the mean of all steps"),
            "all": Text("every text at every text's length"),
        },
    ),
    Mistake(
        "cell-for-hidden",
        CLASSIFIER,
        Text("the head reads c, not h"),
        Text("Wherever the two come as a pair, h is the first."),
    ),
)
NOT_LOGITS = variants(
    "not-logits",
    CLASSIFIER,
    Text("the logits go through {which}"),
    Text("Return the head's raw scores. The loss applies the softmax itself."),
    {name: Text("a {function}").fill(function=name) for name in ("softmax", "log_softmax", "sigmoid")},
)
BATCH_AS_TIME = Mistake(
    "batch-as-time",
    CLASSIFIER,
    Text("the layer runs across the texts, not along them"),
    Text(
        "Torch's recurrent layers take time as the first axis, unless they are told that the batch is first."
    ),
)
OF_CLASSIFIER = (
    *OF_SUMMARY,
    *NOT_LOGITS,
    BATCH_AS_TIME,
    Mistake(
        "gru-state-as-pair",
        CLASSIFIER,
        Text("the GRU's final state is indexed like the LSTM's"),
        Text(
            "An LSTM returns the pair (h, c), and a GRU h alone. One index too many then picks a single text."
        ),
    ),
)
OF_NUMPY = (
    *OF_SUMMARY,
    *NOT_LOGITS,
    Mistake(
        "no-head-bias",
        CLASSIFIER,
        Text("the head's bias is left out"),
        Text("A linear layer has a weight and a bias."),
    ),
)
OF_CHARACTER_MODEL = (
    *NOT_LOGITS,
    BATCH_AS_TIME,
    Mistake(
        "one-prediction",
        NEXT_CHARACTER,
        Text("the head reads only the last step"),
        Text(
            "Every step has a next character. A linear layer works on the last axis, however many come before it."
        ),
    ),
    Mistake(
        "initial-state-ignored",
        NEXT_CHARACTER,
        Text("the given state is not used"),
        Text("The model would forget everything between two characters. Hand the state to the LSTM."),
    ),
    Mistake(
        "state-not-carried",
        NEXT_CHARACTER,
        Text("you return the state that you were given"),
        Text("Return the new one, from the LSTM."),
    ),
)
OF_PROBABILITIES = variants(
    "temperature",
    NEXT_CHARACTER,
    Text("the temperature {which}"),
    Text("It divides the logits, inside the exponential. Outside, it would cancel."),
    {"multiplied": Text("multiplies the logits"), "cancelled": Text("has no effect")},
)
