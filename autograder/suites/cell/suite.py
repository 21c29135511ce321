"""The questions of `cell`."""

from dataclasses import replace
from functools import partial

from lstmkit.authoring.exercise import Exercise, Suite, concept
from lstmkit.core.key import Mistake, Quantity, Question, Written
from lstmkit.core.text import Text

from .. import lessons
from . import cases, mistakes, oracle, other_mistakes
from .model import GATES, Cell

STYLES = (
    frozenset({"float32"}),
    frozenset({"clipped"}),
    frozenset({"float32", "clipped", "tanh-from-sigmoid"}),
)
BLOCKS = (
    Text("the input gate"),
    Text("the forget gate"),
    Text("the candidate"),
    Text("the output gate"),
)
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


def equation(question: Question, named_on: int | None = None) -> Exercise:
    """The cases, the oracle and the model of a question all go by its name."""
    return Exercise(
        question,
        getattr(cases, question.id),
        getattr(oracle, question.id, None),
        lambda switches: getattr(Cell(switches), question.id),
        STYLES,
        named_on=named_on,
        blocks=PARAM_BLOCKS,
    )


def count(name: str, points: float, known: tuple[Mistake, ...], arguments: int = 2) -> Exercise:
    return Exercise(
        Question(name, points, lessons.COUNTING, mistakes=known),
        partial(cases.counts, arguments=arguments),
        getattr(oracle, name),
        lambda switches: getattr(Cell(switches), name),
        together=3,
    )


SUITE = Suite(
    Text("The LSTM cell"),
    (
        equation(
            Question(
                "sigmoid", 5, lessons.SIGMOID, mistakes=(mistakes.SIGMOID_SIGN, mistakes.SIGMOID_BRACKETS)
            ),
            1,
        ),
        equation(
            Question(
                "split_gates",
                8,
                lessons.TORCH_LAYOUT,
                mistakes=(*mistakes.GATE_ORDER, mistakes.BLOCKS_INTERLEAVED),
            )
        ),
        equation(
            Question("lstm_gates", 20, lessons.GATES, quantities=GATE_VALUES, mistakes=mistakes.OF_GATES), 2
        ),
        equation(
            Question("lstm_state", 12, lessons.CELL_UPDATE, quantities=STATES, mistakes=mistakes.OF_STATE)
        ),
        equation(
            Question("lstm_forward", 16, lessons.TIME_LOOP, quantities=TRACES, mistakes=mistakes.OF_FORWARD),
            2,
        ),
        equation(
            Question(
                "concat_form", 8, lessons.CONCAT_FORM, quantities=CONCATENATED, mistakes=mistakes.OF_CONCAT
            )
        ),
        count("rnn_param_count", 3, other_mistakes.OF_RNN_COUNT),
        count("lstm_param_count", 4, other_mistakes.OF_LSTM_COUNT),
        count("textbook_param_count", 3, other_mistakes.OF_TEXTBOOK_COUNT, arguments=3),
        equation(
            Question(
                "marker_effect",
                6,
                lessons.MARKER,
                quantities=(Quantity("effect", time_axis=1),),
                mistakes=other_mistakes.OF_MARKER,
            )
        ),
        Exercise(
            Question("hold_marker", 5, lessons.MARKER, whole=True, from_scratch=False), cases.hold_marker
        ),
        concept("why_cell_state", 2, lessons.CELL_UPDATE),
        concept("forget_gate_role", 2, lessons.FORGET_GATE),
        concept("input_gate_role", 2, lessons.INPUT_GATE),
        concept("output_gate_role", 2, lessons.OUTPUT_GATE),
        concept("rnn_versus_lstm", 2, lessons.COUNTING),
    ),
    (
        Written(
            "reflection",
            Text("What did the marker experiment show about the cell's memory?"),
        ),
    ),
    equivalent={
        "lstm_forward: * = np.zeros((N, H)) if * is None else *": (
            "Torch takes h0 and c0 together or not at all, and then these agree. With only one, they get advice."
        ),
        "hold_marker: *": "Many biases hold the marker, and each of these was measured to do so.",
    },
)


def pasted(name: str) -> Exercise:
    """One of these answers, as a later assignment needs it: checked, but neither earning nor costing a mark."""
    (original,) = (exercise for exercise in SUITE.exercises if exercise.question.id == name)
    question = replace(original.question, points=0, dropped=True, mistakes=())
    return replace(
        original, question=question, cases=lambda rng, hidden: original.cases(rng, hidden)[:2], blocks={}
    )
