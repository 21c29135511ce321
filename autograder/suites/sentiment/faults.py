"""The words for what the drivers find. Each dict is an expected value; its first fault is reported."""

from dataclasses import replace

from lstmkit.core.key import Bounds, Mistake
from lstmkit.core.text import Text

from ..lessons import CLASSIFIER, TRAINING, VOCABULARY
from ..training.faults import LEARNS_TOO_LITTLE, good_loop, never
from .model_mistakes import PADDING_READ

IS_VOCABULARY = {
    "form": never(
        Text("The result must be a dict whose keys are the tokens, and whose values are their integer ids.")
    )
}
WELL_NUMBERED = {
    "reserved": never(
        Text('The ids 0 and 1 do not belong to `"<pad>"` and `"<unk>"` alone.'),
        Mistake(
            "reserved-ids",
            VOCABULARY,
            Text("the reserved entries are lost or shared"),
            Text("Keep both in the dict, and number the real tokens from 2."),
        ),
    ),
    "gaps": never(
        Text("The tokens' ids are not 2, 3, 4 and so on, each used once."),
        Mistake(
            "ids-not-consecutive",
            VOCABULARY,
            Text("some ids are skipped or repeated"),
            Text(
                "An id is a row of a table with V rows. Number each kept token once, after the rare ones are gone."
            ),
        ),
    ),
}
UNKNOWN_HANDLED = {
    "no id": never(
        Text("A token that is not in the vocabulary gives a KeyError, or something that is not a number."),
        Mistake(
            "unknown-has-no-id",
            VOCABULARY,
            Text("unknown tokens have no id to fall back on"),
            Text('They get the id of `"<unk>"`.'),
        ),
    ),
    "grows": never(
        Text("The vocabulary has another size after the call."),
        Mistake(
            "vocabulary-grows",
            VOCABULARY,
            Text("new tokens are added to the vocabulary"),
            Text("The model has no trained row for them. Only read the vocabulary here."),
        ),
    ),
}
ONE_VOCABULARY = {
    "vocabulary": never(
        Text("This leaks: when only the test texts were changed, your vocabulary changed."),
        Mistake(
            "vocabulary-sees-test",
            VOCABULARY,
            Text("the vocabulary is built on test text"),
            Text("A word that occurs only in the test must stay unknown. Count the training texts alone."),
            cost="everything",
        ),
    ),
    "encoding": never(
        Text("When the other test texts were changed, the first one got other ids."),
        Mistake(
            "test-encoded-apart",
            VOCABULARY,
            Text("the test is not encoded as training is"),
            Text(
                "An id must mean the same word in both. Use one vocabulary and one `max_length`, and keep the order."
            ),
            cost="everything",
        ),
    ),
}
PADDING_MATTERS = Text("With more padding after the same texts, your logits change.")
PADDING_IGNORED = {"padding": never(PADDING_MATTERS, PADDING_READ)}
# Any sum over the ids shows this, and in NumPy nothing but known values shows that an LSTM ran.
PADDING_IGNORED_IN_NUMPY = {"padding": never(PADDING_MATTERS, replace(PADDING_READ, cost="everything"))}

NOT_CROSS_ENTROPY = Text("The gradient that reaches the logits is not that of the cross-entropy.")
PAIRS_BROKEN = Mistake(
    "pairs-broken",
    TRAINING,
    Text("a text is parted from its length or its label"),
    Text("Pick `ids`, `lengths` and `labels` with the same indices, above all when you shuffle."),
)
SOUND_LOSS = {
    "softmax twice": never(
        NOT_CROSS_ENTROPY,
        Mistake(
            "softmax-twice",
            CLASSIFIER,
            Text("the softmax is applied twice"),
            Text(
                "`cross_entropy` has one inside. A second one flattens the gradient just where the model is most wrong."
            ),
        ),
    ),
    "sigmoid": never(
        NOT_CROSS_ENTROPY,
        Mistake(
            "sigmoid-before-loss",
            CLASSIFIER,
            Text("the logits go through a sigmoid before the loss"),
            Text("`cross_entropy` takes raw logits. With scores from 0 to 1, the model can never be sure."),
        ),
    ),
    "no softmax": never(
        NOT_CROSS_ENTROPY,
        Mistake(
            "softmax-missing",
            CLASSIFIER,
            Text("the loss takes raw logits for log-probabilities"),
            Text("`nll_loss` applies no softmax, so it falls without limit as the logits grow."),
        ),
    ),
    "ascent": never(
        NOT_CROSS_ENTROPY,
        Mistake(
            "loss-sign",
            CLASSIFIER,
            Text("the loss has the wrong sign"),
            Text("The optimiser lowers it, so it must be small when the true class is likely."),
        ),
    ),
    "diverged": never(
        Text(
            "During training the logits become NaN or infinite. Try a smaller learning rate, and check the loss."
        )
    ),
    # A loss that never looks at the labels shows the same.
    "pairs": never(
        Text("The gradient does not pull each text towards its own label."),
        replace(PAIRS_BROKEN, cost="everything"),
    ),
    "lengths": never(
        Text("The model is given lengths that are not those of the texts in the batch."), PAIRS_BROKEN
    ),
    "class ignored": never(
        Text("The texts of one class never give a gradient."),
        Mistake(
            "class-ignored",
            CLASSIFIER,
            Text("the loss leaves out one class"),
            Text("`ignore_index` is about labels, not tokens. Label 0 is a real class, and not padding."),
        ),
    ),
}
HABITS = {
    "short batch": never(
        Text("When the texts do not fill the last batch, the model does not learn from it."),
        Mistake(
            "short-batch-dropped",
            TRAINING,
            Text("the last, short batch is dropped"),
            Text("Its texts belong to the epoch too. Check where the loop over the batches ends."),
        ),
    ),
}
TOO_FEW = Text("The trained model classifies too few new texts rightly.")
MEASURED = Text(
    "The trained model classifies {value:.0%} of new texts rightly, but needs {low:.0%}; a guess gets a third."
)


def good_training(limit: float, hidden: bool) -> dict[str, dict[str, Bounds]]:
    accuracy = Bounds(TOO_FEW if hidden else MEASURED, low=limit, mistake=LEARNS_TOO_LITTLE)
    return good_loop(SOUND_LOSS, {"accuracy": accuracy}, HABITS)
