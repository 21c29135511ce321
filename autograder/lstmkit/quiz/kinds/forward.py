"""An LSTM, an RNN and a GRU of one unit, worked by hand."""

from dataclasses import replace
from random import Random

import numpy as np

from lstmkit.suites import lessons
from lstmkit.suites.cell import mistakes as cell
from lstmkit.suites.cell.model import Cell
from lstmkit.suites.gradients import oracle as steps_oracle
from lstmkit.suites.variants import oracle as gru_oracle
from lstmkit.suites.variants import step_mistakes as gru
from lstmkit.suites.variants.model import Relatives

from ...core.text import Text, joined
from ..formula import shown
from ..item import GATE, SQUASHED, Box, Given, Kind, Problem, Table, Values
from .common import arrays, inputs, lstm_by_model, lstm_by_torch, pick, signed, weights

BLOCKS = {
    "f": Text("forget gate $f$"),
    "i": Text("input gate $i$"),
    "g": Text("candidate $g$"),
    "o": Text("output gate $o$"),
    "r": Text("reset gate $r$"),
    "z": Text("update gate $z$"),
    "n": Text("candidate $n$"),
}
WEIGHTS = Text(
    "$W$ multiplies the input $x$, $U$ multiplies the previous hidden state $h$, and $b$ is the bias."
)
LSTM = Text("An LSTM with one unit reads {xs}. Its hidden state and its cell state start at $h_0 = c_0 = 0$.")
LSTM_TASK = Text(
    "Give the gates, the candidate (also written C̃), the cell state $c$ and the hidden state $h$ at steps 1 and 2."
)
RNN = Text("A plain RNN with one unit and the activation tanh reads {xs}. It starts at $h_0 = 0$.")
RNN_TASK = Text("Give the hidden state after each step.")
GRU = Text("A GRU with one unit has the hidden state $h_0$ = {h}, and reads {xs}.")
GRU_TASK = Text(
    "Follow torch's convention: $z$ is the share of the old state that is kept, and $r$ scales $U_n · h_0 "
    "+ b_hn$, where $b_hn$ = {bias} is the candidate's second bias. Give both gates, the candidate and "
    "the new hidden state."
)
RNN_MISTAKES = (
    cell.NO_BIAS,
    replace(
        cell.CANDIDATE_SIGMOID[0],
        lesson=lessons.RNN,
        title=Text("a sigmoid stands where tanh belongs"),
    ),
    replace(cell.CANDIDATE_NOT_SQUASHED, lesson=lessons.RNN, title=Text("tanh is left out")),
    *pick(cell.NOT_CARRIED, "state-not-carried:h"),
)


def _numbers(given: Given, suffixes: list[str]) -> Given:
    params = given["params"]
    numbers = {f"x{t}": x for t, x in enumerate(given["xs"], 1)}
    for row, suffix in enumerate(suffixes):
        numbers[f"W{suffix}"], numbers[f"b{suffix}"] = params["weight_ih"][row], params["bias_ih"][row]
        (numbers[f"U{suffix}"],) = params["weight_hh"][row]
    return numbers


def _xs(given: Given) -> Text:
    return joined(f"$x_{t}$ = {shown(x)}" for t, x in enumerate(given["xs"], 1))


def _table(numbers: Given, blocks: str) -> Table:
    rows: list[list[Text | str]] = [[BLOCKS[k], *(shown(numbers[f"{p}_{k}"]) for p in "WUb")] for k in blocks]
    return Table([["", "$W$", "$U$", "$b$"], *rows])


def _block(name: str, t: int) -> Box:
    activation, limits = ("tanh", SQUASHED) if name == "g" else ("sigmoid", GATE)
    return Box(f"{name}{t}", f"{activation}(W_{name} @ x{t} + U_{name} * h{t - 1} + b_{name})", limits)


def _pose_lstm(given: Given) -> Problem:
    numbers = _numbers(given, ["_i", "_f", "_g", "_o"]) | {"h0": 0, "c0": 0}
    boxes = []
    for t in (1, 2):
        boxes += [_block(name, t) for name in "figo"]
        boxes.append(Box(f"c{t}", f"f{t} * c{t - 1} + i{t} * g{t}"))
        boxes.append(Box(f"h{t}", f"o{t} * tanh(c{t})", SQUASHED))
    opening = joined([LSTM.fill(xs=_xs(given)), WEIGHTS], " ")
    return Problem([opening, _table(numbers, "figo"), LSTM_TASK], boxes, numbers)


def _lstm_resumed(given: Given, switches: frozenset[str], own: Values) -> Values:
    return lstm_by_model(given["xs"], given["params"], switches, done=own)


LSTM_STEPS = Kind(
    "lstm_steps",
    Text("Two steps of an LSTM"),
    lessons.TIME_LOOP,
    minutes=14,
    points=30,
    draw=lambda rng: {"xs": inputs(rng, 2), "params": weights(rng, 4)},
    pose=_pose_lstm,
    oracle=lambda given: lstm_by_torch(given["xs"], given["params"]),
    model=lambda given, switches: lstm_by_model(given["xs"], given["params"], switches),
    resumed=_lstm_resumed,
    mistakes=pick(
        (*cell.OF_FORWARD, *cell.OF_STATE),
        *("no-output-tanh", "gates-exchanged", "state-not-carried:h", "state-not-carried:c", "stale-cell"),
        *("candidate-sigmoid", "sigmoid-sign", "no-bias", "input-added"),
    ),
)


def _pose_rnn(given: Given) -> Problem:
    numbers = _numbers(given, [""]) | {"h0": 0}
    boxes = [Box(f"h{t}", f"tanh(W @ x{t} + U * h{t - 1} + b)", SQUASHED) for t in (1, 2, 3, 4)]
    table = Table([["$W$", "$U$", "$b$"], [shown(numbers[name]) for name in "WUb"]])
    return Problem([joined([RNN.fill(xs=_xs(given)), WEIGHTS], " "), table, RNN_TASK], boxes, numbers)


def _rnn_by_torch(given: Given) -> Values:
    xs = np.array([given["xs"]], float)
    steps = steps_oracle.forward(xs, arrays(given["params"]), {"h": np.zeros((1, 1))})
    return {f"h{t}": step["h"].item() for t, step in enumerate(steps, 1)}


def _rnn_by_model(given: Given, switches: frozenset[str], own: Values | None = None) -> Values:
    """An RNN's step is an LSTM's candidate."""
    model, stacked = Cell(switches), arrays({name: 4 * rows for name, rows in given["params"].items()})
    h, values = np.zeros((1, 1)), dict(own or {})
    for t, x in enumerate(given["xs"], 1):
        new = model.lstm_gates(np.array([x], float), h, stacked)["g"]
        values.setdefault(f"h{t}", new.item())
        h = h if model.affects("state-not-carried", "h") else np.array([[values[f"h{t}"]]])
    return values


RNN_STEPS = Kind(
    "rnn_steps",
    Text("Four steps of an RNN"),
    lessons.RNN,
    minutes=5,
    points=10,
    draw=lambda rng: {"xs": inputs(rng, 4), "params": weights(rng, 1)},
    pose=_pose_rnn,
    oracle=_rnn_by_torch,
    model=_rnn_by_model,
    resumed=_rnn_by_model,
    mistakes=RNN_MISTAKES,
)


def _draw_gru(rng: Random) -> Given:
    params = weights(rng, 3) | {"bias_hh": [0.0, 0.0, signed(rng)]}
    return {"xs": inputs(rng, 1), "h0": signed(rng), "params": params}


def _pose_gru(given: Given) -> Problem:
    numbers = _numbers(given, ["_r", "_z", "_n"]) | {"h0": given["h0"], "b_hn": given["params"]["bias_hh"][2]}
    boxes = [
        _block("r", 1),
        _block("z", 1),
        Box("n1", "tanh(W_n @ x1 + b_n + r1 * (U_n * h0 + b_hn))", SQUASHED),
        Box("h1", "(1 - z1) * n1 + z1 * h0", SQUASHED),
    ]
    opening = joined([GRU.fill(h=shown(given["h0"]), xs=_xs(given)), WEIGHTS], " ")
    task = GRU_TASK.fill(bias=shown(numbers["b_hn"]))
    return Problem([opening, _table(numbers, "rzn"), task], boxes, numbers)


def _gru_arguments(given: Given) -> tuple[np.ndarray, np.ndarray, dict[str, np.ndarray]]:
    return np.array(given["xs"], float), np.array([[given["h0"]]]), arrays(given["params"])


class _WatchedGru(Relatives):
    """The model gives only h. Its activations give r, z and n, in that order."""

    def __init__(self, switches: frozenset[str]) -> None:
        super().__init__(switches)
        self.activated: list[np.ndarray] = []

    def sigmoid(self, z: np.ndarray) -> np.ndarray:
        self.activated.append(super().sigmoid(z))
        return self.activated[-1]

    def tanh(self, z: np.ndarray) -> np.ndarray:
        self.activated.append(super().tanh(z))
        return self.activated[-1]


def _gru_by_model(given: Given, switches: frozenset[str]) -> Values:
    model = _WatchedGru(switches)
    h = model.gru_step(*_gru_arguments(given))
    return {f"{name}1": value.item() for name, value in zip("rznh", [*model.activated, h], strict=True)}


GRU_STEP = Kind(
    "gru_step",
    Text("One step of a GRU"),
    lessons.GRU,
    minutes=6,
    points=12,
    draw=_draw_gru,
    pose=_pose_gru,
    oracle=lambda given: {"h1": gru_oracle.gru_step(*_gru_arguments(given)).item()},
    model=_gru_by_model,
    mistakes=pick(
        gru.OF_GRU_STEP,
        *("update-flipped", "bias-outside-reset", "reset-unused", "reset-on-input"),
        *("candidate-sigmoid", "sigmoid-sign", "no-bias"),
    ),
)
