"""The questions of `gradients`."""

from functools import partial
from typing import Any

from lstmkit.authoring.exercise import Exercise, Suite, by_name, concept
from lstmkit.core.key import Mistake, Quantity
from lstmkit.core.text import Text

from ..cell.suite import FORWARD_PASS, pasted
from ..lessons import CLIPPING, GRADIENT_CHECK, STEP_BACKWARD, THROUGH_TIME, VANISHING
from . import cases, oracle
from .cases import LSTM, RNN, Network
from .loop_mistakes import BUNDLES, OF_LSTM_LOOP, OF_RNN_LOOP
from .model import Backward, Tools
from .rubric import REFLECTION
from .step_mistakes import OF_LSTM_STEP, OF_RNN_STEP
from .tool_mistakes import OF_CHECKER, OF_CLIPPING, OF_DISTANCE

FLOAT32 = frozenset({"float32"})


def gradients(*names: str, blocks: int) -> tuple[Quantity, ...]:
    """Those of `names`, and then those of the parameters."""
    return (
        *(Quantity(name, (name,), time_axis=1 if name == "xs" else None) for name in names),
        *(Quantity(name, (name,), blocks=tuple("ifgo") if blocks > 1 else ()) for name in oracle.PARAMS),
    )


def backward_pass(name: str, mistakes: tuple[Mistake, ...], **options: Any) -> Exercise:
    switches = {mistake.switch for mistake in mistakes}
    return by_name(
        name,
        mistakes=mistakes,
        model=Backward,
        backward=True,
        styles=(FLOAT32, FLOAT32 | {"clipped-sigmoid"}),
        tolerance=0,  # each case has its own, in proportion to its gradients
        fingerprint_cases=1,
        bundles=tuple(bundle & switches for bundle in BUNDLES),
        **options,
    )


def step(name: str, network: Network, **options: Any) -> Exercise:
    quantities = gradients(*(f"{state}_prev" for state in sorted(network.states)), "x", blocks=network.blocks)
    return backward_pass(
        name, lesson=STEP_BACKWARD, quantities=quantities, cases=network.step_cases, oracle=oracle, **options
    )


def loop(name: str, network: Network, **options: Any) -> Exercise:
    quantities = gradients(*(f"{state}0" for state in sorted(network.states)), "xs", blocks=network.blocks)
    return backward_pass(
        name,
        lesson=THROUGH_TIME,
        quantities=quantities,
        cases=network.loop_cases,
        oracle=oracle.backward,
        **options,
    )


# A tool has one result, so it is right or wrong as a whole.
tool = partial(by_name, cases=cases, model=Tools, styles=(FLOAT32,), together=3, whole=True)

SUITE = Suite(
    Text("The backward pass"),
    (
        *map(pasted, FORWARD_PASS),
        step("rnn_step_backward", RNN, points=12, mistakes=OF_RNN_STEP),
        loop("rnn_backward", RNN, points=12, mistakes=OF_RNN_LOOP),
        step("lstm_step_backward", LSTM, points=28, mistakes=OF_LSTM_STEP),
        loop("lstm_backward", LSTM, points=21, mistakes=OF_LSTM_LOOP),
        tool("numerical_gradient", points=9, lesson=GRADIENT_CHECK, mistakes=OF_CHECKER, stand_in=False),
        tool("gradient_by_distance", points=7, lesson=VANISHING, mistakes=OF_DISTANCE, stand_in=False),
        tool(
            "clip_gradients",
            points=7,
            lesson=CLIPPING,
            mistakes=OF_CLIPPING,
            oracle=oracle,
            agreement=1e-5,  # torch adds 1e-6 to the norm
        ),
        concept("why_gradient_survives", 2, VANISHING),
        concept("why_clipping_fails", 2, CLIPPING),
    ),
    (REFLECTION,),
)
