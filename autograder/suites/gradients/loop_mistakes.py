"""What to tell a student about each mistake in the loop over time. A step written inline may add its own."""

from dataclasses import replace
from itertools import product

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text

from ..lessons import THROUGH_TIME
from .step_mistakes import (
    CELL_GRADIENT_DROPPED,
    NEW_H_FOR_OLD,
    NO_CELL_PATH,
    OF_LSTM_STEP,
    OF_RNN_STEP,
    PARAMETERS,
    PARTIAL_CELL_GRADIENT,
    listed,
)

HIDDEN_GRADIENT_DROPPED = Mistake(
    "hidden-gradient-dropped",
    THROUGH_TIME,
    Text("dh is not passed to the step before"),
    Text(
        "Each h is used by the loss and by the next step. Check that what one turn of the loop finds for "
        "`h_prev` lands in the variable that the next turn reads."
    ),
)
CELL_GRADIENT_NOT_PASSED = replace(
    CELL_GRADIENT_DROPPED, lesson=THROUGH_TIME, title=Text("dc does not reach the step before")
)
LOSS_GRADIENT_DROPPED = Mistake(
    "loss-gradient-dropped",
    THROUGH_TIME,
    Text("only the last step of `dhs` is used"),
    Text("The loss may read h at every step, so every step has a gradient of its own to add."),
)
LAST_STEP_TWICE = Mistake(
    "last-step-twice",
    THROUGH_TIME,
    Text("the last step's gradient is counted twice"),
    Text("No step comes after the last one, so what is handed back to it at the start of the loop?"),
)
NOT_ACCUMULATED = variants(
    "not-accumulated",
    THROUGH_TIME,
    Text("each step overwrites the gradients of {which}"),
    Text("Every step uses the same parameters, so their gradient is the sum of all the steps' shares."),
    PARAMETERS | {name: Text("`{name}`").fill(name=name) for name in ("weight_ih", "weight_hh")},
)
TOTALS_NOT_ZERO = Mistake(
    "totals-not-zero",
    THROUGH_TIME,
    Text("the totals do not start at zero"),
    Text(
        "With `dhs` all zeros, your parameters still get a gradient. Look at how you create the sums before the loop."
    ),
)
TIME_AVERAGED = Mistake(
    "time-averaged",
    THROUGH_TIME,
    Text("the parameters' gradients are divided by T"),
    Text("The steps' shares are added. Any averaging is part of the loss, and is in `dhs` already."),
)
BIAS_DOUBLED = Mistake(
    "bias-doubled",
    THROUGH_TIME,
    Text("each bias gets its gradient twice"),
    Text("If both sums are one array, adding to either in place changes both."),
    "bias",
)
TIME_FORWARD = Mistake(
    "time-forward",
    THROUGH_TIME,
    Text("the loop starts at the first step"),
    Text("A step needs the gradients of the steps after it, so those must be done first."),
)
FIRST_STEP_SKIPPED = Mistake(
    "first-step-skipped",
    THROUGH_TIME,
    Text("the loop never reaches step 0"),
    Text("A range stops before its end, also when it counts down."),
)
STEPS_REVERSED = Mistake(
    "steps-reversed",
    THROUGH_TIME,
    Text("the gradients in `xs` run from the last step to the first"),
    Text("They are computed backward, but each belongs at the place of its own step."),
    cost="form",
)
TIME_MAJOR = Mistake(
    "time-major",
    THROUGH_TIME,
    Text("time is the first axis of `xs`"),
    Text("A gradient has the shape of its value, and the batch comes first."),
    cost="form",
)


def of_loop(states: dict[str, Text], dropped: tuple[Mistake, ...]) -> tuple[Mistake, ...]:
    """The mistakes of a loop that carries these `states`. Each of `dropped` loses one state's gradient."""
    # "h" is shifted in a list that starts with the initial state, and "h-of-steps" in the list of steps.
    of_steps = {
        "+".join(f"{name}-of-steps" for name in kind.split("+")): words for kind, words in states.items()
    }
    return (
        *dropped,
        # The gradient of the initial state then stays as it began, or is that of step 0.
        *(replace(mistake, variant="zeros") for mistake in dropped),
        *variants(
            "states-shifted",
            THROUGH_TIME,
            Text("{which} is read one step early"),
            Text(
                "Everything that step t needs, old states and new, is in its own dict. An index that is one too "
                "low raises no error: at t = 0 it wraps round to the last step."
            ),
            states | of_steps | {"step": Text("the whole saved step")},
        ),
        *variants(
            "index-wraps",
            THROUGH_TIME,
            Text("step 0 takes its old {which} from the last step"),
            Text(
                "Index −1 is the end of a list. The state before step 0 is the initial state, which that step has saved."
            ),
            states,
        ),
        *variants(
            "initial-state-ignored",
            THROUGH_TIME,
            Text("step 0 takes zeros for its old {which}"),
            Text("The initial state need not be zero. Step 0 has saved it."),
            states,
        ),
        *variants(
            "carry-accumulated",
            THROUGH_TIME,
            Text("the gradient handed back for {which} piles up over the steps"),
            Text(
                "Only the parameters' gradients are summed. What a step hands back replaces what it was handed."
            ),
            states,
        ),
        replace(NEW_H_FOR_OLD, variant="but-last"),  # where the last step adds nothing to `weight_hh`
        *(LOSS_GRADIENT_DROPPED, LAST_STEP_TWICE, *NOT_ACCUMULATED, TIME_AVERAGED, BIAS_DOUBLED),
        *(TIME_FORWARD, FIRST_STEP_SKIPPED, STEPS_REVERSED, TIME_MAJOR),
    )


OF_RNN_LOOP = (*OF_RNN_STEP, *of_loop(listed("h"), (HIDDEN_GRADIENT_DROPPED,)))
OF_LSTM_LOOP = (
    # In a loop that starts from a zero dc, all of these come to dc never being passed back.
    *(
        mistake
        for mistake in OF_LSTM_STEP
        if mistake not in (CELL_GRADIENT_DROPPED, NO_CELL_PATH, PARTIAL_CELL_GRADIENT)
    ),
    *of_loop(listed("h", "c", "h+c"), (HIDDEN_GRADIENT_DROPPED, CELL_GRADIENT_NOT_PASSED)),
)

# A bundle takes one switch from each list of TUTORIAL, or of COMMONEST. A much-copied tutorial has the first
# set of mistakes, and its readers mend them in any order.
_IN_BOTH = (
    ["activation-for-slope:f"],
    ["hidden-gradient-dropped", "hidden-gradient-dropped:zeros"],
    ["cell-gradient-dropped", "cell-gradient-dropped:zeros"],
)
_SHIFTS = ("h", "c", "h+c", "c-of-steps", "h-of-steps+c-of-steps", "step")
TUTORIAL = (
    [f"activation-twice:{sites}" for sites in ("h", "i+g+o", "i+g+o+c", "i+f+g+o", "i+f+g+o+c")],
    *_IN_BOTH,
    [
        *(f"states-shifted:{kind}" for kind in _SHIFTS),
        *(f"index-wraps:{kind}" for kind in ("h", "c", "h+c")),
        "stale-cell",
    ],
)
COMMONEST = (
    [f"activation-twice:{sites}" for sites in ("h", "g", "i+o", "i+f+o", "i+g+o", "i+f+g+o")],
    ["tanh-derivative:c"],
    *_IN_BOTH,
    ["not-accumulated"],
    ["last-step-twice"],
)
BUNDLES = tuple(frozenset(choice) for parts in (TUTORIAL, COMMONEST) for choice in product(*parts))
