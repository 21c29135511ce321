"""The words for what the training drivers find. Each dict is an expected value; its first fault is reported."""

from lstmkit.core.key import Bounds, Mistake
from lstmkit.core.text import Lesson, Text

from .. import lessons


def never(seen: Text, mistake: Mistake | None = None) -> Bounds:
    """Expects a fault to be absent."""
    return Bounds(seen, high=0, mistake=mistake)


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
    return {
        "random": never(unrepeatable, random_forward),
        "state kept": never(unrepeatable, state_kept),
        "cut off": never(
            Text("Some of the model's parameters get no gradient, so they could never learn."), cut_off
        ),
        "parameters": Bounds(miscounted if hidden else counted, count, count, other_layers),
    }


# Expected of `loop_faults`.
SOUND_LOOP = {
    "no backward": never(
        Text("No gradient ever reaches the model that `train` was given."),
        Mistake(
            "no-backward",
            lessons.TRAINING,
            Text("the loss is not backpropagated into this model"),
            Text(
                "Check that the third step is really called, on a loss computed from this very model's output."
            ),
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
        ),
    ),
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
LOSSES = {
    "count": never(
        Text("The model learns, but `train` does not return a list with one loss for each epoch.")
    ),
    "last batch": never(
        Text(
            "The model learns, but each loss in the list is that of a single batch. Average over the epoch's batches."
        )
    ),
    "mean": never(
        Text(
            "The model learns, but the list does not hold each epoch's mean loss. Check what you add up, "
            "where that starts again from zero, and what you divide by."
        )
    ),
}
