"""The words for what the training drivers find. Each dict is an expected value; its first fault is reported.

A fault hides those after it, so whatever an answer can show without doing the work comes before any slip.
"""

from dataclasses import replace

from lstmkit.core.key import Bounds, Mistake
from lstmkit.core.text import Lesson, Text

from .. import lessons


def never(seen: Text, mistake: Mistake | None = None) -> Bounds:
    """Expects a fault to be absent."""
    return Bounds(seen, high=0, mistake=mistake)


def without_part_marks(kinds: tuple[str, ...], mistakes: tuple[Mistake, ...]) -> tuple[Mistake, ...]:
    """Of one mistake's variants, these `kinds` are no slip: they miss the point."""
    return tuple(replace(found, cost="everything") if found.variant in kinds else found for found in mistakes)


def sound_model(count: int, lesson: Lesson, hidden: bool) -> dict[str, Bounds]:
    """Expects of `model_faults` a model with `count` parameters."""
    unrepeatable = Text("In eval mode, the same input gives another output the second time.")
    counted = Text(
        "Your model has {value:.0f} parameters that learn, but with these sizes it should have {low}."
    )
    miscounted = Text("With other sizes, your model has the wrong number of parameters.")
    random_forward = Mistake(
        "random-forward",
        lesson,
        Text("`forward` draws random numbers"),
        Text(
            "A layer that is made in `forward` gets new weights at every call, and never learns. "
            "A random initial state, or dropout that ignores eval mode, also does this."
        ),
    )
    state_kept = Mistake(
        "state-not-reset",
        lesson,
        Text("the state is kept from one call to the next"),
        Text("The sequences of one batch do not continue those of the last. Each starts from zero states."),
    )
    cut_off = Mistake(
        "layer-cut-off",
        lesson,
        Text("a layer is cut off from the output"),
        Text("Either `forward` does not use it, or its result is detached or leaves torch on the way."),
    )
    other_layers = Mistake(
        "other-layers",
        lesson,
        Text("the layers are not those of the question"),
        Text("Compare their kind, number and biases with it, and take their sizes from the arguments."),
    )
    not_recurrent = Mistake(
        "no-recurrent-layer",
        lesson,
        Text("no recurrent layer does the work"),
        Text("Make the layer in `__init__`, and compute the output from what it returns."),
        cost="everything",
    )
    return {
        "not recurrent": never(
            Text("The output does not depend on any recurrent layer that the model holds."),
            not_recurrent,
        ),
        "random": never(unrepeatable, random_forward),
        "state kept": never(unrepeatable, state_kept),
        "cut off": never(
            Text("Some of the model's parameters get no gradient, so they could never learn."), cut_off
        ),
        "parameters": Bounds(miscounted if hidden else counted, count, count, other_layers),
    }


# Expected of `loop_faults`.
DOES_WORK = {
    "no backward": never(
        Text("No gradient ever reaches the model that `train` was given."),
        Mistake(
            "no-backward",
            lessons.TRAINING,
            Text("the loss is not backpropagated into this model"),
            Text(
                "Check that the third step is really called, on a loss computed from this very model's output."
            ),
            cost="everything",
        ),
    ),
    "no update": never(
        Text("Gradients are computed, but the weights never change."),
        Mistake(
            "no-update",
            lessons.TRAINING,
            Text("the gradients are never used"),
            Text(
                "The update is missing, or the gradients are cleared just before it, or the optimiser holds "
                "another model's parameters."
            ),
            cost="everything",
        ),
    ),
    "token effort": never(
        Text("The whole training has only a handful of updates, or of examples."),
        Mistake(
            "hardly-trained",
            lessons.TRAINING,
            Text("the four steps are not repeated"),
            Text("They belong inside both loops: over the epochs, and over the batches."),
            cost="everything",
        ),
    ),
}
SOUND_LOOP = {
    "stale": never(
        Text("When a batch is backpropagated, the gradients of the last update are still there."),
        Mistake(
            "gradients-not-cleared",
            lessons.TRAINING,
            Text("the gradients are not cleared for each batch"),
            Text("Torch adds to the old gradients, so every update repeats the earlier ones."),
        ),
    ),
    "restarted": never(
        Text("The updates come from many different optimisers."),
        Mistake(
            "optimiser-restarted",
            lessons.TRAINING,
            Text("the optimiser is made inside a loop"),
            Text("It keeps running averages of the gradients, and each new one starts without them."),
        ),
    ),
    "skipped": never(
        Text("The model learns from far fewer examples than `epochs` passes over the data would give it."),
        Mistake(
            "examples-skipped",
            lessons.TRAINING,
            Text("not every batch of every epoch is learnt from"),
            Text("Check the range of each loop, what is indented under it, and where the function returns."),
        ),
    ),
    "batch size": never(
        Text("The number of examples between two updates is not `batch_size`."),
        Mistake(
            "batch-size-ignored",
            lessons.TRAINING,
            Text("there is not one update for each batch"),
            Text("Cut the batches with the argument, and keep the update inside the loop over them."),
        ),
    ),
}
ALL_EPOCHS = {
    "stopped": never(
        Text("The loop ends after fewer than `epochs` epochs."),
        Mistake(
            "stopped-early",
            lessons.TRAINING,
            Text("the training stops early"),
            Text(
                "Early stopping is not allowed here, because the experiments compare runs of equal "
                "length. If you have none, check the range of the outer loop."
            ),
        ),
    ),
}
LEARNS_TOO_LITTLE = Mistake(
    "learns-too-little",
    lessons.TRAINING,
    Text("the updates teach the model too little"),
    Text("Check the learning rate, and that nothing changes the weights after the loop."),
    cost="everything",
)
MEASURED_LOSSES = {
    "invented": never(
        Text("`train` returns the same losses for a model with quite different weights."),
        Mistake(
            "losses-not-measured",
            lessons.TRAINING,
            Text("the losses are not measured"),
            Text("Each entry must come from the losses that the model had in that epoch."),
            cost="everything",
        ),
    ),
}
ONE_FOR_EACH_EPOCH = Text(
    "The model learns, but `train` does not return a list with one loss for each epoch."
)
MISREPORTED = Mistake(
    "losses-misreported",
    lessons.TRAINING,
    Text("the losses are collected wrongly"),
    Text("Each epoch adds one entry to the list: the mean over its own batches."),
)
LOSSES = {
    "no losses": never(
        ONE_FOR_EACH_EPOCH,
        Mistake(
            "losses-missing",
            lessons.TRAINING,
            Text("no list of losses is returned"),
            Text("Fill the list as you train, and return it alone, after the last epoch."),
            cost="everything",
        ),
    ),
    "count": never(ONE_FOR_EACH_EPOCH, MISREPORTED),
    "last batch": never(
        Text(
            "The model learns, but each loss in the list is that of a single batch. Average over the epoch's batches."
        ),
        MISREPORTED,
    ),
    "not reset": never(
        Text("The model learns, but each loss in the list is the mean of all the epochs so far."),
        MISREPORTED,
    ),
    "mean": never(
        Text(
            "The model learns, but the list does not hold each epoch's mean loss. Check what you add up, "
            "where that starts again from zero, and what you divide by."
        ),
        MISREPORTED,
    ),
}


def good_loop(
    sound_loss: dict[str, Bounds], score: dict[str, Bounds], habits: dict[str, Bounds]
) -> dict[str, dict[str, Bounds]]:
    """The losses count only when the model learns. `habits` are the rules that a loop can break and still learn."""
    sound = sound_loss | SOUND_LOOP
    return {
        "learning": DOES_WORK | sound | ALL_EPOCHS | score | habits,
        "losses": DOES_WORK | MEASURED_LOSSES | sound | score | LOSSES,
    }
