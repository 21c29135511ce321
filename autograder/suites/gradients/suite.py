"""The questions of `gradients`."""

from collections.abc import Callable
from dataclasses import replace

from lstmkit.authoring.exercise import Exercise, Suite, concept
from lstmkit.core.key import Mistake, Quantity, Question, Written
from lstmkit.core.text import Text

from .. import lessons
from ..cell.suite import pasted
from . import cases, oracle
from .cases import LSTM, RNN, Network
from .loop_mistakes import BUNDLES, OF_LSTM_LOOP, OF_RNN_LOOP
from .model import Backward, Tools
from .step_mistakes import OF_LSTM_STEP, OF_RNN_STEP
from .tool_mistakes import OF_CHECKER, OF_CLIPPING, OF_DISTANCE

FORWARD_PASS = ("sigmoid", "split_gates", "lstm_gates", "lstm_state", "lstm_forward")
FLOAT32 = frozenset({"float32"})


def gradients(*names: str, blocks: int) -> tuple[Quantity, ...]:
    """Those of `names`, and then those of the parameters."""
    return (
        *(Quantity(name, (name,), time_axis=1 if name == "xs" else None) for name in names),
        *(Quantity(name, (name,), blocks=tuple("ifgo") if blocks > 1 else ()) for name in oracle.PARAMS),
    )


def backward_pass(question: Question, draw: Callable, autograd: Callable) -> Exercise:
    switches = {mistake.switch for mistake in question.mistakes}
    return Exercise(
        replace(question, backward=True),
        draw,
        autograd,
        lambda on: getattr(Backward(on), question.id),
        styles=(FLOAT32, FLOAT32 | {"clipped-sigmoid"}),
        tolerance=0,  # each case has its own, in proportion to its gradients
        named_on=1,
        bundles=tuple(bundle & switches for bundle in BUNDLES),
    )


def step(network: Network, points: float, mistakes: tuple[Mistake, ...]) -> Exercise:
    name = f"{network.name}_step_backward"
    quantities = gradients(*(f"{state}_prev" for state in sorted(network.states)), "x", blocks=network.blocks)
    question = Question(name, points, lessons.STEP_BACKWARD, quantities=quantities, mistakes=mistakes)
    return backward_pass(question, network.step_cases, getattr(oracle, name))


def loop(network: Network, points: float, mistakes: tuple[Mistake, ...]) -> Exercise:
    name = f"{network.name}_backward"
    quantities = gradients(*(f"{state}0" for state in sorted(network.states)), "xs", blocks=network.blocks)
    question = Question(name, points, lessons.THROUGH_TIME, quantities=quantities, mistakes=mistakes)
    return backward_pass(question, network.loop_cases, oracle.backward)


def tool(question: Question) -> Exercise:
    """Its cases and its model go by its name. It has one result, so it is right or wrong as a whole."""
    return Exercise(
        replace(question, whole=True),
        getattr(cases, question.id),
        model=lambda on: getattr(Tools(on), question.id),
        styles=(FLOAT32,),
        together=3,
    )


SUITE = Suite(
    Text("The backward pass"),
    (
        *map(pasted, FORWARD_PASS),
        step(RNN, 12, OF_RNN_STEP),
        loop(RNN, 12, OF_RNN_LOOP),
        step(LSTM, 28, OF_LSTM_STEP),
        loop(LSTM, 21, OF_LSTM_LOOP),
        tool(Question("numerical_gradient", 9, lessons.GRADIENT_CHECK, stand_in=False, mistakes=OF_CHECKER)),
        tool(Question("gradient_by_distance", 7, lessons.VANISHING, stand_in=False, mistakes=OF_DISTANCE)),
        replace(
            tool(Question("clip_gradients", 7, lessons.CLIPPING, mistakes=OF_CLIPPING)),
            oracle=oracle.clip_gradients,
            agreement=1e-5,  # torch adds 1e-6 to the norm
        ),
        concept("why_gradient_survives", 2, lessons.VANISHING),
        concept("why_clipping_fails", 2, lessons.CLIPPING),
    ),
    (
        Written(
            "reflection",
            Text("How does the plot of gradient against distance explain the recall experiment?"),
        ),
    ),
)
