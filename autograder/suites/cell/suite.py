"""The questions of `cell`."""

from dataclasses import replace
from functools import partial
from typing import Any

from lstmkit.authoring.exercise import Exercise, Suite, by_name, concept
from lstmkit.core.key import Quantity
from lstmkit.core.text import Text

from .. import lessons
from . import cases, oracle
from .mistakes import OF_CONCAT, OF_FORWARD, OF_GATES, OF_SIGMOID, OF_SPLIT, OF_STATE
from .model import GATES, Cell
from .other_mistakes import OF_LSTM_COUNT, OF_MARKER, OF_RNN_COUNT, OF_TEXTBOOK_COUNT
from .rubric import REFLECTION

STYLES = (
    frozenset({"float32"}),
    frozenset({"clipped"}),
    frozenset({"float32", "clipped", "tanh-from-sigmoid"}),
)
BLOCKS = (Text("the input gate"), Text("the forget gate"), Text("the candidate"), Text("the output gate"))
PARAM_BLOCKS = dict.fromkeys(("weight_ih", "weight_hh", "bias_ih", "bias_hh"), BLOCKS)
GATE_VALUES = (
    Quantity("i", ("i",), limits=(0, 1), lesson=lessons.INPUT_GATE),
    Quantity("f", ("f",), limits=(0, 1), lesson=lessons.FORGET_GATE),
    Quantity("g", ("g",), limits=(-1, 1), lesson=lessons.CANDIDATE),
    Quantity("o", ("o",), limits=(0, 1), lesson=lessons.OUTPUT_GATE),
)
STATES = (
    Quantity("c", (1,), lesson=lessons.CELL_UPDATE),
    Quantity("h", (0,), limits=(-1, 1), lesson=lessons.HIDDEN_STATE),
)
TRACES = tuple(replace(state, time_axis=1, lesson=None) for state in STATES)
CONCATENATED = tuple(Quantity(f"{name}[{gate}]", (n, gate)) for n, name in enumerate("Wb") for gate in GATES)
EFFECT = (Quantity("effect", time_axis=1),)

equation = partial(by_name, cases=cases, oracle=oracle, model=Cell, styles=STYLES, blocks=PARAM_BLOCKS)
count = partial(by_name, cases=cases.counts, oracle=oracle, model=Cell, lesson=lessons.COUNTING, together=3)

SUITE = Suite(
    Text("The LSTM cell"),
    (
        equation("sigmoid", points=5, lesson=lessons.SIGMOID, mistakes=OF_SIGMOID, fingerprint_cases=1),
        equation("split_gates", points=8, lesson=lessons.TORCH_LAYOUT, mistakes=OF_SPLIT),
        equation(
            "lstm_gates",
            points=20,
            lesson=lessons.GATES,
            quantities=GATE_VALUES,
            mistakes=OF_GATES,
            fingerprint_cases=2,
        ),
        equation("lstm_state", points=12, lesson=lessons.CELL_UPDATE, quantities=STATES, mistakes=OF_STATE),
        equation(
            "lstm_forward",
            points=16,
            lesson=lessons.TIME_LOOP,
            quantities=TRACES,
            mistakes=OF_FORWARD,
            fingerprint_cases=2,
        ),
        equation(
            "concat_form", points=8, lesson=lessons.CONCAT_FORM, quantities=CONCATENATED, mistakes=OF_CONCAT
        ),
        count("rnn_param_count", points=3, mistakes=OF_RNN_COUNT),
        count("lstm_param_count", points=4, mistakes=OF_LSTM_COUNT),
        count(
            "textbook_param_count",
            points=3,
            mistakes=OF_TEXTBOOK_COUNT,
            cases=partial(cases.counts, arguments=3),
        ),
        equation("marker_effect", points=6, lesson=lessons.MARKER, quantities=EFFECT, mistakes=OF_MARKER),
        by_name("hold_marker", points=5, lesson=lessons.MARKER, cases=cases, whole=True, from_scratch=False),
        concept("why_cell_state", 2, lessons.CELL_UPDATE),
        concept("forget_gate_role", 2, lessons.FORGET_GATE),
        concept("input_gate_role", 2, lessons.INPUT_GATE),
        concept("output_gate_role", 2, lessons.OUTPUT_GATE),
        concept("rnn_versus_lstm", 2, lessons.COUNTING),
    ),
    (REFLECTION,),
    equivalent={
        "lstm_forward: * = np.zeros((N, H)) if * is None else *": (
            "Torch takes h0 and c0 together or not at all, and then these agree. With only one, they get advice."
        ),
        "hold_marker: *": "Many biases hold the marker, and each of these was measured to do so.",
    },
)
FORWARD_PASS = ("sigmoid", "split_gates", "lstm_gates", "lstm_state", "lstm_forward")


def pasted(name: str, **changes: Any) -> Exercise:
    """One of these answers, as a later assignment needs it: checked, but neither earning nor costing a mark."""
    (original,) = (exercise for exercise in SUITE.exercises if exercise.question.id == name)
    question = replace(original.question, points=0, dropped=True, mistakes=(), **changes)
    return replace(
        original, question=question, cases=lambda rng, hidden: original.cases(rng, hidden)[:2], blocks={}
    )
