"""Every kind of item. Its key is checked against torch, and its wrong values come from the suites' models."""

from .backward import BACKWARD_STEP
from .concepts import CONCEPTS
from .counting import PARAM_COUNTS, SHAPES
from .forward import GRU_STEP, LSTM_STEPS, RNN_STEPS
from .reading import HOLD_OR_FORGET, WRONG_TRACE
from .scores import MACRO_F1, WINDOWS

KINDS = {
    kind.id: kind
    for kind in (
        *(LSTM_STEPS, RNN_STEPS, GRU_STEP, BACKWARD_STEP, PARAM_COUNTS, SHAPES),
        *(WINDOWS, MACRO_F1, WRONG_TRACE, HOLD_OR_FORGET, CONCEPTS),
    )
}
DEFAULT = (LSTM_STEPS, BACKWARD_STEP, PARAM_COUNTS, SHAPES, WRONG_TRACE, CONCEPTS)
