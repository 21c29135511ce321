"""The inputs. Sizes differ from one another, so that no mix-up of two axes can pass."""

import numpy as np
from numpy.random import Generator

from lstmkit.core.key import Bounds, Case
from lstmkit.core.text import Text

from .oracle import random_params, worked_example
from .other_mistakes import COPY_MISSING

LARGE_WEIGHTS = Text("with large weights")
ONE_SAMPLE = Text("with a single sample")
NO_STATE = Text("without h0 and c0")
OVERFLOW = Text(
    "Advice, at no cost: inputs beyond ±700 give NaN, as a ratio of exponentials overflows there. "
    "`np.tanh` does not, nor does a sigmoid with a single exponential."
)
ONE_STATE = Text("Advice, at no cost: let h0 and c0 each default to zeros, also when the other is given.")
COPIED = Bounds(
    Text("The effect is zero at every step."),
    high=0,
    mistake=COPY_MISSING,
)
HUGE = 1000.0


def sizes(rng: Generator, hidden: bool) -> tuple[int, int, int, int]:
    """N, T, D and H."""
    if not hidden:
        return 2, 5, 3, 4
    samples, steps, inputs, units = rng.permutation([3, 5, 6, 7]).tolist()
    return samples, steps, inputs, units


def sigmoid(rng: Generator, hidden: bool) -> list[Case]:
    samples, steps, inputs, units = sizes(rng, hidden)
    cases = [
        Case((rng.normal(0, 2, (samples, units)),)),
        Case((np.append(rng.uniform(-30, 30, 3 * steps), 0),)),
        Case((rng.normal(0, 4, (samples, steps, inputs)),)),
    ]
    return cases if hidden else [*cases, Case((np.array([-HUGE, HUGE]),), advice=OVERFLOW)]


def split_gates(rng: Generator, hidden: bool) -> list[Case]:
    _, _, inputs, units = sizes(rng, hidden)
    return [
        Case((rng.normal(size=(4 * (units + 1), inputs)),)),
        Case((rng.normal(size=4 * (inputs + 3)),), label=Text("of a bias vector")),
    ]


def lstm_gates(rng: Generator, hidden: bool) -> list[Case]:
    samples, _, inputs, units = sizes(rng, hidden)

    def arguments(samples: int, inputs: int, units: int, scale: float = 0.7) -> tuple:
        h_prev = rng.uniform(-1, 1, (samples, units))
        return rng.normal(size=(samples, inputs)), h_prev, random_params(rng, inputs, units, scale)

    cases = [
        Case(arguments(samples, inputs, units)),
        Case(arguments(1, units + 1, inputs), label=ONE_SAMPLE),
        Case(arguments(samples + 6, inputs, units, scale=3), label=LARGE_WEIGHTS),
    ]
    x, h_prev, params = arguments(samples, inputs, units)
    return cases if hidden else [*cases, Case((10 * HUGE * x, h_prev, params), advice=OVERFLOW)]


def lstm_state(rng: Generator, hidden: bool) -> list[Case]:
    samples, steps, _, units = sizes(rng, hidden)

    def arguments(shape: tuple[int, int], scale: float) -> tuple:
        gates = {gate: rng.uniform(-1 if gate == "g" else 0, 1, shape) for gate in "ifgo"}
        return gates, rng.normal(0, scale, shape)

    cases = [
        Case(arguments((samples, units), 1)),
        Case(arguments((1, steps), 1), label=ONE_SAMPLE),
        Case(arguments((steps, units), 12), label=Text("with a large cell state")),
    ]
    if hidden:
        return cases
    return [*cases, Case(arguments((samples, units), 10 * HUGE), tolerance=0.1, advice=OVERFLOW)]


def lstm_forward(rng: Generator, hidden: bool) -> list[Case]:
    samples, steps, inputs, units = sizes(rng, hidden)

    def arguments(samples: int, steps: int, inputs: int, units: int, scale: float = 0.7) -> tuple:
        xs, params = rng.normal(size=(samples, steps, inputs)), random_params(rng, inputs, units, scale)
        return xs, params, rng.uniform(-1, 1, (samples, units)), rng.normal(0, 2.5, (samples, units))

    cases = [
        Case(arguments(samples, steps, inputs, units)),
        # Of the same N and H as the call before, so that a state kept from it shows.
        Case(arguments(samples, 2 if hidden else steps - 1, inputs, units)[:2], label=NO_STATE),
        Case(arguments(1, 2, units + 1, inputs), label=ONE_SAMPLE),
        Case(arguments(samples, 11 if hidden else 6, inputs, units, scale=1.5), label=LARGE_WEIGHTS),
    ]
    if hidden:
        return cases
    xs, params, h0, c0 = arguments(samples, 1, inputs, units)
    return [
        *cases,
        Case((10 * HUGE * xs, params, h0, c0), tolerance=0.1, advice=OVERFLOW),
        Case((xs, params, h0), advice=ONE_STATE),
        Case((xs, params, None, c0), advice=ONE_STATE),
    ]


def concat_form(rng: Generator, hidden: bool) -> list[Case]:
    _, _, inputs, units = sizes(rng, hidden)
    return [Case((random_params(rng, inputs, units),)), Case((random_params(rng, units + 2, inputs),))]


def counts(rng: Generator, hidden: bool, arguments: int = 2) -> list[Case]:
    public = [(2, 3, 1), (7, 5, 4), (10, 32, 3)]
    chosen = [(rng.choice(60, 3, replace=False) + 2).tolist() for _ in range(4)] if hidden else public
    return [Case(tuple(values[:arguments])) for values in chosen]


def marker_effect(rng: Generator, hidden: bool) -> list[Case]:
    samples, _, inputs, units = sizes(rng, hidden)

    def arguments(samples: int, steps: int, marked_step: int) -> tuple:
        return rng.normal(size=(samples, steps, inputs)), random_params(rng, inputs, units), marked_step

    if hidden:
        return [Case(arguments(samples, steps=4, marked_step=2))]
    general, single = arguments(samples, steps=5, marked_step=1), arguments(1, steps=2, marked_step=0)
    copied = Case(single, {"erased": COPIED}, driver="effect_and_input", measure="marker_erased")
    return [Case(general), Case(single), copied]


HELD = {
    "form": Bounds(Text("Return a dict with the keys and shapes of `params`."), low=1),
    "weights": Bounds(Text("The weights have changed. Change only the biases."), high=1e-6),
    "written": Bounds(
        Text("The marker is hardly written: its effect at t = 1 is under {low}. Which gate lets it in?"),
        low=0.05,
    ),
    "kept": Bounds(
        Text(
            "The cell leaks: under {low:.0%} of the effect is left after 50 steps. "
            "Which gate decides how much of c survives a step?"
        ),
        low=0.8,
    ),
    "grown": Bounds(
        Text(
            "Nothing is forgotten, but the effect grows past {high:.0%}: it returns to the gates through h, "
            "and is written again. Which gate decides how much of c shows in h?"
        ),
        high=1.5,
    ),
}


def hold_marker(rng: Generator, hidden: bool) -> list[Case]:
    """The staff measure the tuned biases with their own cell. A student's check has only the student's."""
    if hidden:
        return []
    params = worked_example()
    own = Case((params,), HELD, driver="hold_with_own_cell")
    return [Case((params,), HELD, measure="hold_with_staff_cell", context=params, for_students=own)]
