"""The mistakes that only a loop over time can make. The GRU's and the ReGU's loops share them."""

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text

from .. import lessons

STATES = {name: Text(name) for name in "hc"} | {"h+c": Text("h and c")}

NOT_CARRIED = variants(
    "state-not-carried",
    lessons.TIME_LOOP,
    Text("the next step does not get the new {which}"),
    Text(
        "Every step starts from the initial value again. What one step computes is the next step's previous state."
    ),
    STATES | {f"{name}+nor-stored": STATES[name] for name in "hc"},
)
INITIAL_IGNORED = variants(
    "initial-state-ignored",
    lessons.TIME_LOOP,
    Text("you ignore the given initial {which}"),
    Text("Zeros are only for a call that gives no initial state."),
    STATES,
)
NOT_RESET = variants(
    "state-not-reset",
    lessons.TIME_LOOP,
    Text("the state is kept from one {which} to the next"),
    Text("Each sequence starts afresh. Check where you set the initial state."),
    {"samples": Text("sample"), "all-samples": Text("sample"), "calls": Text("call")},
)
TIME_MAJOR = Mistake(
    "time-major",
    lessons.TIME_LOOP,
    Text("time is your first axis"),
    Text("You return (T, N, H). Like the input, the result is batch first."),
    cost="form",
)
BATCH_RECURRENCE = Mistake(
    "batch-recurrence",
    lessons.TIME_LOOP,
    Text("the recurrence runs over the samples"),
    Text("The first axis of `xs` is the batch, and time is the second."),
)
STEPS_ALIASED = variants(
    "steps-aliased",
    lessons.TIME_LOOP,
    Text("every step shows the last {which}"),
    Text(
        "A list that is given one array again and again holds no history if that array is then changed in place."
    ),
    STATES,
)
STORED_TOO_EARLY = Mistake(
    "stored-too-early",
    lessons.TIME_LOOP,
    Text("each state is stored before its step"),
    Text(
        "Your trace starts with the initial state and is one step late. Position t holds the state after reading x at t."
    ),
)
INTEGER_BUFFER = variants(
    "integer-buffer",
    lessons.TIME_LOOP,
    Text("the states are stored in an array of integers"),
    Text("NumPy cuts off the fractions without a word. Check how you create the arrays."),
    ("stored", "carried"),
)
