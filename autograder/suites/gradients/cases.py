"""The inputs. Initial states are not zero, as zeros would hide mistakes at the first step."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from lstmkit.core.key import Bounds, Case
from lstmkit.core.text import Text

from ..cell import cases as cell
from ..cell.cases import LARGE_WEIGHTS, ONE_SAMPLE
from ..cell.oracle import random_params
from . import oracle
from .drivers import LARGE, SCALES
from .loop_mistakes import TOTALS_NOT_ZERO
from .oracle import PARAMS, Arrays
from .step_mistakes import CLIPPED_INSIDE, FINITE_DIFFERENCES

TOLERANCE = 1e-4  # for incoming gradients of about 1
# The first case names the mistakes. Its gradients are so small that clipping cannot hide the other ones.
GENTLE = 0.01

ONE_STEP = Text("with a single step")
LAST_LOSS = Text("with one sample, and a loss on the last step only")
LARGE_GRADIENTS = Text("with large incoming gradients")
UNCLIPPED = Bounds(
    Text("Your result is proportional to the incoming gradient only while that is small."),
    high=0,
    mistake=CLIPPED_INSIDE,
)
NOT_NUDGED = Bounds(
    Text("Your gradient of `weight_ih` is right for ordinary weights, but far off for tiny ones."),
    high=0,
    mistake=FINITE_DIFFERENCES,
)
FROM_ZERO = Bounds(
    Text("With no incoming gradient, your result is not zero."),
    high=0,
    mistake=TOTALS_NOT_ZERO,
)
TINY_EPS = Text(
    "Advice, at no cost: with a small eps your estimate drowns in rounding error. Keep everything in float64."
)
ALL_ZERO = Text(
    "Advice, at no cost: a gradient of zeros should come back as it is. Yours divides by its norm."
)


def sizes(rng: Generator, hidden: bool) -> tuple[int, int, int, int]:
    """N, T, D and H. With two samples, a mean over the batch could not be told from a half."""
    return cell.sizes(rng, hidden) if hidden else (3, 5, 2, 4)


@dataclass(frozen=True)
class Network:
    name: str
    states: str  # in the order of the step's arguments
    blocks: int

    def run(self, rng: Generator, shape: tuple[int, ...], scale: float = 0.7) -> tuple[list[Arrays], Arrays]:
        """The saved steps and the weights of a random forward pass, for N, T, D and H."""
        samples, steps, inputs, units = shape
        params = random_params(rng, inputs, units, scale, self.blocks)
        start = {"h": rng.uniform(-1, 1, (samples, units)), "c": rng.normal(0, 2 * scale, (samples, units))}
        xs = rng.normal(size=(samples, steps, inputs))
        return oracle.forward(xs, params, {name: start[name] for name in self.states}), params

    def step_cases(self, rng: Generator, hidden: bool) -> list[Case]:
        samples, _, inputs, units = sizes(rng, hidden)

        def draw(samples: int, inputs: int, units: int, scale: float = 0.7) -> tuple[list, list]:
            (step,), params = self.run(rng, (samples, 1, inputs, units), scale)
            return [rng.normal(size=(samples, units)) for _ in self.states], [step, params]

        name, general = f"{self.name}_step_backward", draw(samples, inputs, units)
        cases = [
            _scaled(*general, GENTLE),
            _scaled(*draw(1, units + 1, inputs), label=ONE_SAMPLE),
            _scaled(*draw(samples + 6, inputs, units, scale=3), label=LARGE_WEIGHTS),
            *_unclipped(name, *general),
        ]
        return cases if hidden else [*cases, _by_chain_rule(name, *general)]

    def loop_cases(self, rng: Generator, hidden: bool) -> list[Case]:
        samples, steps, inputs, units = sizes(rng, hidden)

        def draw(samples: int, steps: int, inputs: int, units: int, scale: float = 0.7) -> tuple[list, list]:
            dhs = rng.normal(size=(samples, steps, units))
            return [dhs], list(self.run(rng, (samples, steps, inputs, units), scale))

        general = draw(samples, steps, inputs, units)
        (dhs,), saved = draw(1, steps + 2, units + 1, inputs)
        dhs[:, :-1] = 0
        # With more steps, a fault in one gate spreads to the rows of all four.
        single = draw(samples + 6, 1, inputs, units, scale=2)
        name, short = f"{self.name}_backward", draw(samples, 2, inputs, units)
        cases = [
            _scaled(*general, GENTLE),
            _scaled([dhs], saved, label=LAST_LOSS),
            _scaled(*single, label=ONE_STEP),
            *_unclipped(name, *short),
        ]
        return cases if hidden else [*cases, _by_chain_rule(name, *short), _from_zero(name, *short)]


RNN, LSTM = Network("rnn", "h", 1), Network("lstm", "hc", 4)


def numerical_gradient(rng: Generator, hidden: bool) -> list[Case]:
    """A wide eps tells the central difference from its relatives, which a small one would not."""
    samples, steps, inputs, units = sizes(rng, hidden)

    def case(shape: tuple[int, ...], eps: float, advice: Text | None = None) -> Case:
        label = Text("with `x` of shape {shape} and eps = {eps}").fill(shape=str(shape), eps=eps)
        args = (rng.normal(size=shape), eps, rng.normal(size=shape))
        return Case(args, label=label, driver="differentiate_wave", advice=advice)

    cases = [case((inputs, units), 0.1), case((steps,), 0.02), case((samples, 1, inputs), 0.25)]
    return cases if hidden else [*cases, case((units,), 1e-6, TINY_EPS)]


def clip_gradients(rng: Generator, hidden: bool) -> list[Case]:
    _, _, inputs, units = sizes(rng, hidden)

    def case(grads: Arrays, share: float, label: Text | None = None) -> Case:
        norm = np.linalg.norm(np.concatenate([grad.ravel() for grad in grads.values()]))
        return Case((grads, round(float(share * norm), 2)), label=label)

    def draw() -> Arrays:
        return random_params(rng, inputs, units, scale=3, blocks=1)

    others = {"head": rng.normal(size=(inputs, units)), "xs": rng.normal(size=(units, 2, inputs))}
    cases = [
        case(draw(), 0.15),
        case(draw(), 1.1, Text("where the norm is under `max_norm`")),
        case(draw(), 0.9, Text("where the norm is just over `max_norm`")),
        case({name: grad / 10 for name, grad in others.items()}, 0.5, Text("with other keys")),
    ]
    zeros = {name: np.zeros(units) for name in PARAMS}
    return cases if hidden else [*cases, Case((zeros, 1.0), advice=ALL_ZERO)]


def gradient_by_distance(rng: Generator, hidden: bool) -> list[Case]:
    samples, steps, inputs, units = sizes(rng, hidden)
    shapes = (samples, steps, inputs, units), (1, steps + 1, units, inputs), (samples, 1, inputs, units)
    cases = []
    for network, shape in zip((LSTM, RNN, RNN), shapes, strict=True):
        saved, name = network.run(rng, shape), f"{network.name}_backward"
        label = Text("where `backward` is `{name}`").fill(name=name)
        cases.append(
            Case((name, *saved), oracle.gradient_by_distance(*saved), label=label, driver="by_distance")
        )
    return cases


def _scaled(incoming: list[np.ndarray], saved: list, scale: float = 1, label: Text | None = None) -> Case:
    """An answer's arguments are the `incoming` gradients, and then what the forward pass `saved`."""
    return Case((*(scale * array for array in incoming), *saved), tolerance=scale * TOLERANCE, label=label)


def _unclipped(name: str, incoming: list[np.ndarray], saved: list) -> list[Case]:
    """The first case costs clipping its marks. The second names it, whatever its limit and its place."""
    large = _scaled(incoming, saved, LARGE, LARGE_GRADIENTS)
    return [
        replace(large, expected=_right(name, *large.args)),
        _measured((name, incoming, saved, SCALES), "at_scales", "clipped_gradients", UNCLIPPED),
    ]


def _by_chain_rule(name: str, incoming: list[np.ndarray], saved: list) -> Case:
    return _measured((name, incoming, saved), "stretched", "nudged_gradients", NOT_NUDGED)


def _from_zero(name: str, incoming: list[np.ndarray], saved: list) -> Case:
    return _measured((name, incoming, saved, (0, LARGE)), "at_scales", "offset_gradients", FROM_ZERO)


def _measured(args: tuple, driver: str, measure: str, bounds: Bounds) -> Case:
    name, incoming, saved, *_ = args
    right = _right(name, *incoming, *saved)
    return Case(args, dict.fromkeys(right, bounds), driver=driver, measure=measure, context=right)


def _right(name: str, *args: Any) -> Arrays:
    """Each step has an oracle of its own name, and the two loops share one."""
    return getattr(oracle, name, oracle.backward)(*args)
