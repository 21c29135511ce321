"""The questions of `variants`."""

from collections.abc import Callable
from typing import Any

from lstmkit.authoring.exercise import Exercise, Suite, Switched, Switches, concept
from lstmkit.core.key import Mistake, Quantity, Question, Written
from lstmkit.core.text import Text

from .. import lessons
from ..cell import suite as cell
from . import cases, keras_mistakes, oracle, stack_mistakes, step_mistakes
from .model import Relatives
from .stack_model import Stack

GRU_BLOCKS = (
    Text("the reset gate"),
    Text("the update gate"),
    Text("the candidate"),
)
STATE = (Quantity("h"),)
TRACE = (Quantity("h", time_axis=1),)
REGU_STATES = (Quantity("c", (1,)), Quantity("h", (0,)))
STACK_OUTPUTS = (Quantity("ys", (0,), time_axis=1), Quantity("h_n", (1,)))
FINAL_STATES = (Quantity("forward", (0,)), Quantity("reverse", (1,)))
LSTM_WEIGHTS = (
    Quantity("weight_ih", ("weight_ih",)),
    Quantity("weight_hh", ("weight_hh",)),
    Quantity("bias_ih + bias_hh", ("bias_ih",)),
    Quantity("bias_hh", ("bias_hh",)),
)
SHAPES = tuple(Quantity(name, (name,)) for name in ("input", "kernel", "output"))
GRU_WEIGHTS = tuple(Quantity(name, (name,), blocks=tuple("rzn")) for name in cell.PARAM_BLOCKS)


def exercise(
    question: Question, model: Callable[[Switches], Switched] = Relatives, **options: Any
) -> Exercise:
    """The cases, the oracle and the model of a question all go by its name."""
    return Exercise(
        question,
        getattr(cases, question.id),
        getattr(oracle, question.id, None),
        lambda switches: getattr(model(switches), question.id),
        **options,
    )


def gru(name: str, points: float, quantities: tuple[Quantity, ...], known: tuple[Mistake, ...]) -> Exercise:
    return exercise(
        Question(name, points, lessons.GRU, quantities=quantities, mistakes=known),
        styles=cell.STYLES,
        bundles=(step_mistakes.TEXTBOOK_GRU,),
        named_on=2,
        blocks=dict.fromkeys(cell.PARAM_BLOCKS, GRU_BLOCKS),
    )


def regu(name: str, points: float, quantities: tuple[Quantity, ...], known: tuple[Mistake, ...]) -> Exercise:
    return exercise(
        Question(name, points, lessons.REGU, quantities=quantities, mistakes=known),
        styles=cell.STYLES,
        bundles=(step_mistakes.LSTM_HABITS,),
        named_on=2,
    )


def count(name: str, points: float, known: tuple[Mistake, ...]) -> Exercise:
    return exercise(Question(name, points, lessons.COUNTING_VARIANTS, mistakes=known), together=3)


SUITE = Suite(
    Text("The LSTM's relatives"),
    (
        cell.pasted("sigmoid"),
        cell.pasted("lstm_param_count"),
        cell.pasted("lstm_forward"),
        gru("gru_step", 16, STATE, step_mistakes.OF_GRU_STEP),
        gru("gru_forward", 7, TRACE, step_mistakes.OF_GRU_FORWARD),
        regu("regu_step", 14, REGU_STATES, step_mistakes.OF_REGU_STEP),
        regu("regu_forward", 5, TRACE, step_mistakes.OF_REGU_FORWARD),
        exercise(Question("reverse_padded", 6, lessons.PADDING, mistakes=stack_mistakes.OF_REVERSAL), Stack),
        exercise(
            Question(
                "final_states",
                6,
                lessons.DIRECTIONS,
                quantities=FINAL_STATES,
                mistakes=stack_mistakes.OF_FINAL_STATES,
            ),
            Stack,
        ),
        exercise(
            Question(
                "bilstm_forward",
                12,
                lessons.DIRECTIONS,
                quantities=STACK_OUTPUTS,
                stand_in=False,
                mistakes=stack_mistakes.OF_STACK,
            ),
            Stack,
            bundles=(stack_mistakes.LENGTHS_IGNORED,),
            named_on=2,
        ),
        exercise(
            Question("sequence_summary", 4, lessons.DIRECTIONS, mistakes=stack_mistakes.OF_SUMMARY), Stack
        ),
        exercise(
            Question(
                "lstm_from_keras",
                4,
                lessons.KERAS_LAYOUT,
                quantities=LSTM_WEIGHTS,
                mistakes=keras_mistakes.OF_LSTM_WEIGHTS,
            )
        ),
        exercise(
            Question(
                "gru_from_keras",
                6,
                lessons.KERAS_LAYOUT,
                quantities=GRU_WEIGHTS,
                mistakes=keras_mistakes.OF_GRU_WEIGHTS,
            )
        ),
        exercise(
            Question(
                "keras_shapes", 3, lessons.KERAS_LAYOUT, quantities=SHAPES, mistakes=keras_mistakes.OF_SHAPES
            )
        ),
        count("gru_param_count", 3, keras_mistakes.OF_GRU_COUNT),
        count("regu_param_count", 3, keras_mistakes.OF_REGU_COUNT),
        count("bilstm_param_count", 3, keras_mistakes.OF_STACK_COUNT),
        count("keras_param_count", 4, keras_mistakes.OF_KERAS_COUNT),
        concept("what_opens_the_shortcut", 2, lessons.REGU),
        concept("when_two_directions_cheat", 2, lessons.DIRECTIONS),
    ),
    (
        Written(
            "reflection",
            Text("What did the experiment show about the gradient in a deep stack of GRUs, and of ReGUs?"),
        ),
    ),
    equivalent={
        "reverse_padded: backwards = xs": "It reverses in place, and returns the right values.",
        "final_states: *np.arange(len(lengths))*": "There is one length for each sequence.",
        "final_states: return [forward, reverse]": "A list of two arrays serves as their stack.",
        "gru_from_keras: *np.arange(recurrent.shape[1])*": "Both matrices have 3H columns.",
    },
)
