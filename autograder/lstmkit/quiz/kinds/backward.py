"""One step backward through an LSTM unit, and the update of one weight."""

import math
from random import Random

import numpy as np

from lstmkit.suites import lessons
from lstmkit.suites.gradients import oracle, step_mistakes
from lstmkit.suites.gradients.model import Backward

from ...core.key import Mistake
from ...core.text import Text
from ..formula import shown, symbol
from ..item import Box, Given, Kind, Problem, Table, Values
from .common import Arrays, arrays, only_biases, pick, signed, tenths

SAVED = Text(
    "One step of an LSTM with one unit and one feature read the input $x$ and the old cell state "
    "$c_prev$. It computed the forget, input and output gates $f$, $i$ and $o$, the candidate $g$, and "
    "the new cell state $c$."
)
INCOMING = Text(
    "Write $dv$ for the gradient of the loss with respect to $v$. The hidden state gets $dh$ = {dh}, and "
    "the next step sends $dc_next$ = {dc} back to $c$."
)
TASK = Text(
    "Give the whole gradient $dc$; the gradients $dz$ of the four sums that go into the activations; "
    "$dc_prev$; and this step's $dW_f$, where $W_f$ = {weight} multiplies $x$ in the forget gate. $W_new$ "
    "is $W_f$ after one step of gradient descent on that gradient, with the learning rate $η$ = {rate}."
)
GRADIENT_ADDED = Mistake(
    "gradient-added",
    lessons.TRAINING,
    Text("the gradient is added to the weight"),
    Text("Descent goes against the gradient."),
)
RATE = 0.5
BOXES = [
    Box("dc", "dc_next + dh * o * (1 - tanh(c)**2)"),
    Box("dz_f", "dc * c_prev * f * (1 - f)"),
    Box("dz_i", "dc * g * i * (1 - i)"),
    Box("dz_g", "dc * i * (1 - g**2)"),
    Box("dz_o", "dh * tanh(c) * o * (1 - o)"),
    Box("dc_prev", "dc * f"),
    Box("dW_f", "dz_f * x"),
    Box("W_new", "W_f - η * dW_f"),
]


def _draw(rng: Random) -> Given:
    f, i, o = rng.sample((0.3, 0.4, 0.6, 0.7, 0.8), 3)
    step = {"x": rng.choice((-2, -1.5, 1.5, 2)), "c_prev": signed(rng, 0.4), "f": f, "i": i, "o": o}
    incoming = {"dh": rng.choice((-1, 1)) * tenths(rng, 1.1, 1.6), "dc_next": signed(rng)}
    return step | incoming | {"g": signed(rng, 0.3, 0.8), "W_f": signed(rng)}


def _numbers(given: Given) -> Given:
    return given | {"c": round(given["f"] * given["c_prev"] + given["i"] * given["g"], 2), "η": RATE}


def _pose(given: Given) -> Problem:
    numbers, saved = _numbers(given), ("x", "c_prev", "f", "i", "g", "o", "c")
    wording: list[Text | Table] = [
        SAVED,
        Table([[f"${symbol(name)}$" for name in saved], [shown(numbers[name]) for name in saved]]),
        INCOMING.fill(dh=shown(given["dh"]), dc=shown(given["dc_next"])),
        TASK.fill(weight=shown(given["W_f"]), rate=shown(RATE)),
    ]
    return Problem(wording, BOXES, numbers)


def _arguments(given: Given) -> tuple[np.ndarray, np.ndarray, Arrays, Arrays]:
    """With the biases that give the sheet's round gates."""
    step = arrays({name: [[value]] for name, value in (_numbers(given) | {"h_prev": 0}).items()})
    sums = {gate: math.log(given[gate] / (1 - given[gate])) for gate in "ifo"} | {"g": math.atanh(given["g"])}
    return step["dh"], step["dc_next"], step, arrays(only_biases(**sums))


def _values(given: Given, grads: Arrays, dc: float, direction: int = -1) -> Values:
    dw = grads["weight_ih"][1].item()
    values = {f"dz_{gate}": dz for gate, dz in zip("ifgo", grads["bias_ih"].tolist(), strict=True)}
    values |= {"dc": dc, "dc_prev": grads["c_prev"].item(), "dW_f": dw}
    return values | {"W_new": given["W_f"] + direction * RATE * dw}


def _by_torch(given: Given) -> Values:
    grads = oracle.lstm_step_backward(*_arguments(given))
    return _values(given, grads, grads["c_prev"].item() / given["f"])


def _by_model(given: Given, switches: frozenset[str]) -> Values:
    model = Backward(switches)
    grads = model.lstm_step_backward(*_arguments(given))
    dc = grads["c_prev"].item() / (1 if model.affects("gate-skipped", "f") else given["f"])
    return _values(given, grads, dc, direction=1 if GRADIENT_ADDED.id in switches else -1)


BACKWARD_STEP = Kind(
    "backward_step",
    Text("One step backward"),
    lessons.STEP_BACKWARD,
    minutes=10,
    points=20,
    draw=_draw,
    pose=_pose,
    oracle=_by_torch,
    model=_by_model,
    mistakes=(
        *pick(
            step_mistakes.OF_LSTM_STEP,
            *("tanh-derivative:c", "no-output-tanh", "new-state-for-old:c", "cell-gradient-dropped"),
            *("output-path-dropped", "gate-skipped:f", "slope-omitted:i+f+g+o", "activation-twice:i+f+g+o"),
        ),
        GRADIENT_ADDED,
    ),
)
