"""Mistakes with two directions, many layers and padding."""

from lstmkit.authoring.exercise import variants
from lstmkit.core.key import Mistake
from lstmkit.core.text import Text

from .. import lessons

STARTS_IN_PADDING = variants(
    "reverse-starts-in-padding",
    lessons.PADDING,
    Text("the whole row is reversed, padding and all"),
    Text(
        "The reverse pass then starts in the padding, and reaches the real steps with a state that is no longer zero. "
        "Each sequence turns round within its own length."
    ),
    ("", "masked-once"),
)
FEATURES_REVERSED = Mistake(
    "features-reversed",
    lessons.DIRECTIONS,
    Text("the features are reversed, and not the steps"),
    Text("Once you have picked out one sequence, time is its first axis."),
)
_LONG, _SHORT = Text("too many"), Text("too few")
_ONE_OFF = {"long": _LONG, "long+kept": _LONG, "short": _SHORT, "short+kept": _SHORT}
_STEPS_OF_A_SEQUENCE = Text("A sequence of length L has the steps 0 to L − 1, and its padding starts at L.")
REVERSAL_OFF_BY_ONE = variants(
    "reversal-off-by-one",
    lessons.PADDING,
    Text("you reverse one step {which}"),
    _STEPS_OF_A_SEQUENCE,
    _ONE_OFF,
)
MASK_OFF_BY_ONE = variants(
    "mask-off-by-one",
    lessons.PADDING,
    Text("your mask keeps one step {which}"),
    _STEPS_OF_A_SEQUENCE,
    _ONE_OFF,
)
REVERSED_IN_PLACE = Mistake(
    "reversed-in-place",
    lessons.DIRECTIONS,
    Text("the forward LSTM reads the reversed input"),
    Text("If your reversal changes the array that it is given, the original order is gone afterwards."),
)
INPUT_CHANGED = Mistake(
    "input-changed",
    lessons.PADDING,
    Text("you reverse `xs` in place"),
    Text(
        "The question asks for a new array, as the forward LSTM still needs the original. A second name is not a copy."
    ),
)
DIRECTIONS_ADDED = Mistake(
    "directions-added",
    lessons.DIRECTIONS,
    Text("the two directions are added together"),
    Text("Torch keeps both, side by side."),
)
LAST_STEP_IN_PADDING = variants(
    "last-step-in-padding",
    lessons.PADDING,
    Text("the last step is read from the padding"),
    Text(
        "Only a sequence that fills its row ends at T − 1. Each of the others ends where its own length says."
    ),
    ("", "raw"),
)
SUMMARY_AT_END = Mistake(
    "reverse-summary-at-end",
    lessons.DIRECTIONS,
    Text("the reverse state is taken at the last position"),
    Text(
        "That is where the reverse direction starts, so it has read one step at most. Where does it finish?"
    ),
)
RESHAPED = Mistake(
    "final-states-reshaped",
    lessons.DIRECTIONS,
    Text("a reshape goes between (2, N, H) and (N, 2H)"),
    Text(
        "That gives the right shape, but mixes up the states of different sequences. "
        "The two directions of one sequence are not next to each other in (2, N, H)."
    ),
)
STATES_EXCHANGED, OUTPUTS_EXCHANGED = variants(
    "directions-exchanged",
    lessons.DIRECTIONS,
    Text("the two directions are exchanged {which}"),
    Text("The forward one always comes first."),
    {"states": Text("in the final states"), "outputs": Text("in the output")},
)
NOT_FLIPPED_BACK = variants(
    "not-flipped-back",
    lessons.DIRECTIONS,
    Text("the reverse outputs are not flipped back"),
    Text(
        "They come out in the order in which they were read. But both halves of an output must belong to one position."
    ),
    ("", "outputs"),
)
NEVER_REVERSED = Mistake(
    "reverse-never-reversed",
    lessons.DIRECTIONS,
    Text("the reverse LSTM reads forwards"),
    Text("It is an ordinary LSTM, which reads from left to right whatever it is given."),
    cost="everything",
)
SHARE_WEIGHTS = Mistake(
    "directions-share-weights",
    lessons.DIRECTIONS,
    Text("both directions use the forward LSTM"),
    Text("Each direction has its own weights, which is why a layer is a pair."),
)
NOT_ZEROED = variants(
    "padding-not-zeroed",
    lessons.PADDING,
    Text("the outputs in the padding are not set to zero"),
    Text("An LSTM goes on computing there, even on zeros. Those values belong to no sequence."),
    ("", "kept"),
)
TOP_LAYER_ONLY, STATES_BY_DIRECTION = variants(
    "states-by-layer",
    lessons.STACKING,
    Text("`h_n` {which}"),
    Text("It goes layer by layer from the bottom, with both directions of each."),
    {"top": Text("holds the top layer only"), "direction": Text("has all the forward states first")},
)
SUMMARY_LAYER = variants(
    "summary-layer",
    lessons.STACKING,
    Text("{which}"),
    Text("`h_n` goes layer by layer from the bottom, with both directions of each."),
    {
        "bottom": Text("the summary is of the bottom layer"),
        "halves": Text("you take each half of `h_n` for one direction"),
    },
)

_OF_ARRANGEMENT = (RESHAPED.costing("form"), STATES_EXCHANGED.costing("form"))
OF_REVERSAL = (STARTS_IN_PADDING[0].costing("everything"), FEATURES_REVERSED, *REVERSAL_OFF_BY_ONE)
OF_FINAL_STATES = (LAST_STEP_IN_PADDING[0], SUMMARY_AT_END, *_OF_ARRANGEMENT)
OF_STACK = (
    *STARTS_IN_PADDING,
    *NOT_FLIPPED_BACK,
    SHARE_WEIGHTS,
    NEVER_REVERSED,
    REVERSED_IN_PLACE,
    *MASK_OFF_BY_ONE,
    *NOT_ZEROED,
    *LAST_STEP_IN_PADDING,
    SUMMARY_AT_END,
    *_OF_ARRANGEMENT,
    OUTPUTS_EXCHANGED,
    TOP_LAYER_ONLY,
    STATES_BY_DIRECTION.costing("form"),
)
# An answer that never looks at the lengths, and whose final states are its last outputs.
LENGTHS_IGNORED = frozenset(
    {
        "reverse-starts-in-padding",
        "padding-not-zeroed",
        "last-step-in-padding",
        "reverse-summary-at-end",
        "not-flipped-back",
    }
)
# Arranging the states is all that this question asks, so here that is no mere matter of form.
OF_SUMMARY = (RESHAPED, STATES_EXCHANGED, DIRECTIONS_ADDED, *SUMMARY_LAYER)
