"""Reading a cell's behaviour: where a trace goes wrong, and what a bias does."""

from random import Random

from lstmkit.suites import lessons
from lstmkit.suites.cell import mistakes as cell

from ...core.text import Text, joined
from ..formula import shown
from ..item import GATE, Box, Given, Kind, Problem, Table, Values, choice
from .common import lstm_by_model, lstm_by_torch, only_biases, pick, signed, tenths

TRACE = Text(
    "An LSTM unit has the old cell state $c_prev$ = {c}. The sums that go into the activations of its "
    "forget gate, input gate, candidate and output gate are {sums}. Somebody worked out the step from "
    "left to right, up to the cell state $c$ and the hidden state $h$, and made one mistake:"
)
WHERE = Text("Which value is the first that is wrong?")
WHY = Text("What is the mistake?")
BIASES = Text(
    "All the weights of an LSTM unit are 0, so its biases alone set the gates. $b_f$ is the forget gate's "
    "bias, and $b_i$ the input gate's. The candidate is not 0."
)
HOLDS = Text("Which biases keep the cell state almost as it is?")
REPLACES = Text("Which biases replace the cell state with the candidate?")
FORGET = Text("Now $b_f$ = {bias}. What is the forget gate $f$?")
LEFT = Text(
    "With that gate, and nothing written, what is left of the cell state $c_0$ = {c} after three steps?"
)
PLANTED = {
    mistake.switch: mistake
    for mistake in pick(
        (*cell.OF_GATES, *cell.OF_STATE),
        *("no-output-tanh", "gates-exchanged", "stale-cell"),
        *("candidate-sigmoid", "candidate-not-squashed", "input-added"),
    )
}
ORDER = "figoch"
PLAIN = 0.03  # a difference that nobody takes for rounding


def _trace(given: Given, *switches: str) -> Values:
    return lstm_by_model([[0]], only_biases(**given["sums"]), frozenset(switches), given["c_prev"])


def _differing(one: Values, other: Values, by: float) -> list[int]:
    return [n for n, name in enumerate(ORDER) if abs(one[f"{name}1"] - other[f"{name}1"]) > by]


def _is_plain(given: Given) -> bool:
    """Any two traces must part plainly, at the first value where they part at all."""
    traces = [_trace(given)]
    for switch in PLANTED:
        trace = _trace(given, switch)
        for other in traces:
            parts = _differing(trace, other, 1e-9)
            if not parts or parts[0] not in _differing(trace, other, PLAIN):
                return False
        traces.append(trace)
    return True


def _draw_trace(rng: Random) -> Given:
    choices, planted = rng.sample(list(PLANTED), len(PLANTED)), rng.choice(list(PLANTED))
    while True:
        given = {"sums": {name: signed(rng, 0.6, 1.9) for name in "figo"}, "c_prev": signed(rng, 0.6, 1.6)}
        if _is_plain(given):
            return given | {"planted": planted, "choices": choices}


def _pose_trace(given: Given) -> Problem:
    trace, sums = _trace(given, given["planted"]), given["sums"]
    opening = TRACE.fill(
        c=shown(given["c_prev"]), sums=joined(f"$z_{name}$ = {shown(sums[name])}" for name in "figo")
    )
    values = [f"{trace[f'{name}1']:.3f}".replace("-", "−") for name in ORDER]
    table = Table([[f"${name}$" for name in ORDER], [*values]])
    first = _differing(trace, _trace(given), PLAIN)[0]
    titles = [PLANTED[switch].title for switch in given["choices"]]
    boxes = [
        choice("where", WHERE, [joined([f"${name}$"]) for name in ORDER], first),
        choice("why", WHY, titles, given["choices"].index(given["planted"])),
    ]
    return Problem([opening, table], boxes)


def _trace_by_torch(given: Given) -> Values:
    right = lstm_by_torch([[0]], only_biases(**given["sums"]), given["c_prev"])
    return {"where": _differing(_trace(given, given["planted"]), right, 1e-9)[0] + 1}


WRONG_TRACE = Kind(
    "wrong_trace",
    Text("Find the mistake"),
    lessons.CELL_UPDATE,
    minutes=4,
    points=10,
    draw=_draw_trace,
    pose=_pose_trace,
    oracle=_trace_by_torch,
    needs_room=False,
)


def _draw_biases(rng: Random) -> Given:
    pairs = [[f * rng.randint(5, 9), i * rng.randint(5, 9)] for f in (-1, 1) for i in (-1, 1)]
    return {"pairs": rng.sample(pairs, 4), "b_f": tenths(rng, 0.4, 2.6), "c0": tenths(rng, 1.1, 1.9)}


def _pose_biases(given: Given) -> Problem:
    choices = [joined([f"$b_f$ = {shown(f)}", f"$b_i$ = {shown(i)}"]) for f, i in given["pairs"]]
    are_open = [(f > 0, i > 0) for f, i in given["pairs"]]
    boxes = [
        choice("holds", HOLDS, choices, are_open.index((True, False))),
        choice("replaces", REPLACES, choices, are_open.index((False, True))),
        Box("f", "sigmoid(b_f)", GATE, prompt=FORGET.fill(bias=shown(given["b_f"]))),
        Box("c3", "f**3 * c0", prompt=LEFT.fill(c=shown(given["c0"]))),
    ]
    return Problem([BIASES], boxes, given)


def _fading(given: Given) -> tuple[list[list[float]], Given]:
    return [[0]] * 3, only_biases(f=given["b_f"], i=0, g=0, o=0)


def _biases_by_torch(given: Given) -> Values:
    c0, faded = given["c0"], lstm_by_torch(*_fading(given), given["c0"])
    steps = [lstm_by_torch([[0]], only_biases(f=f, i=i, g=-1, o=0), c0) for f, i in given["pairs"]]
    return {
        "holds": 1 + min(range(4), key=lambda n: abs(steps[n]["c1"] - c0)),
        "replaces": 1 + min(range(4), key=lambda n: abs(steps[n]["c1"] - steps[n]["g1"])),
        "f": faded["f1"],
        "c3": faded["c3"],
    }


def _biases_by_model(given: Given, switches: frozenset[str]) -> Values:
    faded = lstm_by_model(*_fading(given), switches, given["c0"])
    chosen = {box.id: float(box.formula) for box in _pose_biases(given).boxes if box.choices}
    return chosen | {"f": faded["f1"], "c3": faded["c3"]}


HOLD_OR_FORGET = Kind(
    "hold_or_forget",
    Text("Hold or forget"),
    lessons.FORGET_GATE,
    minutes=4,
    points=12,
    draw=_draw_biases,
    pose=_pose_biases,
    oracle=_biases_by_torch,
    model=_biases_by_model,
    mistakes=(cell.SIGMOID_SIGN,),
    needs_room=False,
)
