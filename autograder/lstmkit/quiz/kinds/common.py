"""What several kinds draw, and how they run one LSTM unit."""

from collections.abc import Sequence
from random import Random

import numpy as np

from lstmkit.suites.cell.model import Cell
from lstmkit.suites.gradients import oracle

from ...core.key import Mistake
from ..item import Given, Values

Arrays = dict[str, np.ndarray]


def tenths(rng: Random, low: float, high: float) -> float:
    return rng.randint(round(10 * low), round(10 * high)) / 10


def signed(rng: Random, low: float = 0.2, high: float = 0.9) -> float:
    """Never 0 or 1, which would save a student some work. Mixed signs tell mistakes apart."""
    size = tenths(rng, low, high)
    return signed(rng, low, high) if size == 1 else rng.choice((-1, 1)) * size


def inputs(rng: Random, steps: int) -> list[list[float]]:
    return [[rng.choice((-2, -1.5, -0.5, 0.5, 1.5, 2)), rng.choice((-1, 1))] for _ in range(steps)]


def weights(rng: Random, blocks: int) -> Given:
    """One unit on two features, in torch's layout. The sheet has one bias for each block."""
    return {
        "weight_ih": [[signed(rng), signed(rng)] for _ in range(blocks)],
        "weight_hh": [[signed(rng, 0.4)] for _ in range(blocks)],
        "bias_ih": [signed(rng, 0.2, 0.6) for _ in range(blocks)],
        "bias_hh": [0.0] * blocks,
    }


def arrays(params: Given) -> Arrays:
    return {name: np.array(value, float) for name, value in params.items()}


def only_biases(**biases: float) -> Given:
    """An LSTM unit whose pre-activations are these, whatever it reads."""
    zeros = [[0.0]] * 4
    return {
        "weight_ih": zeros,
        "weight_hh": zeros,
        "bias_ih": [biases[k] for k in "ifgo"],
        "bias_hh": [0] * 4,
    }


def pick(mistakes: Sequence[Mistake], *switches: str) -> tuple[Mistake, ...]:
    by_switch = {mistake.switch: mistake for mistake in mistakes}
    return tuple(by_switch[switch] for switch in switches)


def lstm_by_torch(xs: list[list[float]], params: Given, c0: float = 0) -> Values:
    start = {"h": np.zeros((1, 1)), "c": np.full((1, 1), float(c0))}
    steps = oracle.forward(np.array([xs], float), arrays(params), start)
    return {f"{name}{t}": step[name].item() for t, step in enumerate(steps, 1) for name in "figoch"}


def lstm_by_model(
    xs: list[list[float]], params: Given, switches: frozenset[str], c0: float = 0, done: Values | None = None
) -> Values:
    """The model's own loop does not give its gates. `done` holds the steps and gates that are taken as they are."""
    cell, stacked = Cell(switches), arrays(params)
    state = {"h": np.zeros((1, 1)), "c": np.full((1, 1), float(c0))}
    values = dict(done or {})
    for t, x in enumerate(xs, 1):
        if f"h{t}" not in values:
            gates = cell.lstm_gates(np.array([x], float), state["h"], stacked)
            gates |= {name: np.array([[values[f"{name}{t}"]]]) for name in gates if f"{name}{t}" in values}
            new = dict(zip("hc", cell.lstm_state(gates, state["c"]), strict=True))
            values |= {f"{name}{t}": value.item() for name, value in (gates | new).items()}
        carried = (name for name in "hc" if not cell.affects("state-not-carried", name))
        state |= {name: np.array([[values[f"{name}{t}"]]]) for name in carried}
    return values
