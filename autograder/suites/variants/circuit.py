"""An LSTM as the matrices that `drivers.run_circuit` runs.

A student's check then has a true LSTM without torch, and the release has no line of `cell`'s answers.
A stage appends tanh(values @ inner) to its values, and multiplies two linear maps of the result.
"""

import numpy as np

from ..cell.oracle import Params
from .drivers import Circuit


def lstm_circuit(params: Params) -> Circuit:
    inputs, hidden = params["weight_ih"].shape[1], params["weight_hh"].shape[1]

    # The first stage turns [x, h, c, 1] into [i·g, f·c, o, 1].
    x, h, c, one, i, f, g, o = _selectors(inputs, hidden, hidden, 1, *4 * [hidden])
    sums = (
        x @ params["weight_ih"].T + h @ params["weight_hh"].T + one * (params["bias_ih"] + params["bias_hh"])
    )
    # σ(a) = (1 + tanh(a / 2)) / 2
    halved = sums[: -4 * hidden] * np.repeat([0.5, 0.5, 1, 0.5], hidden)
    i, f, o = ((one + gate) / 2 for gate in (i, f, o))
    gating = halved, np.hstack([i, f, o, one]), np.hstack([g, c, one.repeat(hidden, axis=1), one])

    # The second turns that into the new [h, c].
    written, kept, o, one, tanh_c = _selectors(hidden, hidden, hidden, 1, hidden)
    c = written + kept
    state = c[:-hidden], np.hstack([o, c]), np.hstack([tanh_c, one.repeat(hidden, axis=1)])
    return gating, state


def _selectors(*widths: int) -> list[np.ndarray]:
    """For a row made of parts of these widths, the matrix that picks out each part."""
    return np.hsplit(np.eye(sum(widths)), np.cumsum(widths)[:-1])
