"""The inputs. Sizes differ from one another, so that no mix-up of two axes can pass."""

import numpy as np
from numpy.random import Generator

from lstmkit.core.key import Bounds, Case
from lstmkit.core.text import Text

from ..cell.cases import LARGE_WEIGHTS, ONE_SAMPLE, sizes
from ..cell.oracle import Params, random_params
from .circuit import lstm_circuit
from .oracle import packed_bilstm
from .stack_mistakes import INPUT_CHANGED
from .stack_model import Stack

ZERO_STATE = Text("with a state of zeros")
NO_STATE = Text("without an initial state")
EQUAL_WIDTHS = Text("in which D = H")
OTHER_WIDTHS = Text("in which D and H differ")
LENGTHS = Text("with T = {steps} and the lengths {lengths}")
UNCHANGED = Bounds(
    Text("The array that your function was given has changed."),
    high=0,
    mistake=INPUT_CHANGED,
)
STACKS = (
    Text("of one layer, with the lengths {lengths}"),
    Text("of two layers, with the lengths {lengths}"),
    Text("of three layers, with one sequence of length {lengths} and padding that is not zero"),
)


def gru_params(rng: Generator, inputs: int, hidden: int, scale: float = 0.7) -> Params:
    return random_params(rng, inputs, hidden, scale, blocks=3)


def regu_params(rng: Generator, inputs: int, hidden: int, scale: float = 0.7) -> Params:
    shapes = {"W": (hidden, inputs), "U": (hidden, hidden), "b": (hidden,)}
    names = ["W_f", "U_f", "b_f", "W_o", "U_o", "b_o", "W_g", "b_g", *(["W_s"] if inputs != hidden else [])]
    return {name: rng.uniform(-scale, scale, shapes[name[0]]) for name in names}


def gru_step(rng: Generator, hidden: bool) -> list[Case]:
    samples, _, inputs, units = sizes(rng, hidden)

    def arguments(samples: int, inputs: int, units: int, scale: float = 0.7, state: float = 1) -> tuple:
        h_prev = rng.uniform(-state, state, (samples, units))
        return rng.normal(size=(samples, inputs)), h_prev, gru_params(rng, inputs, units, scale)

    return [
        Case(arguments(samples, inputs, units)),
        Case(arguments(samples, inputs, units, state=0), label=ZERO_STATE),
        Case(arguments(1, units + 1, inputs), label=ONE_SAMPLE),
        Case(arguments(samples + 6, inputs, units, scale=3, state=2), label=LARGE_WEIGHTS),
    ]


def gru_forward(rng: Generator, hidden: bool) -> list[Case]:
    samples, steps, inputs, units = sizes(rng, hidden)

    def arguments(samples: int, steps: int, inputs: int, units: int) -> tuple:
        xs, h0 = rng.normal(size=(samples, steps, inputs)), rng.uniform(-1, 1, (samples, units))
        return xs, gru_params(rng, inputs, units), h0

    return [
        Case(arguments(samples, steps, inputs, units)),
        # Of the same sizes as the call before, so that a state kept from it shows.
        Case(arguments(samples, steps, inputs, units)[:2], label=NO_STATE),
        Case(arguments(1, 2, units + 1, inputs), label=ONE_SAMPLE),
    ]


def regu_step(rng: Generator, hidden: bool) -> list[Case]:
    samples, _, inputs, units = sizes(rng, hidden)

    def arguments(samples: int, inputs: int, units: int, scale: float = 0.7) -> tuple:
        c_prev = rng.normal(size=(samples, units))
        return rng.normal(size=(samples, inputs)), c_prev, regu_params(rng, inputs, units, scale)

    return [
        Case(arguments(samples, inputs, units), label=OTHER_WIDTHS),
        Case(arguments(samples, units, units), label=EQUAL_WIDTHS),
        Case(arguments(1, units + 1, inputs), label=ONE_SAMPLE),
        Case(arguments(samples + 6, inputs, units, scale=3), label=LARGE_WEIGHTS),
    ]


def regu_forward(rng: Generator, hidden: bool) -> list[Case]:
    samples, steps, inputs, units = sizes(rng, hidden)

    def arguments(samples: int, steps: int, inputs: int, units: int) -> tuple:
        xs, c0 = rng.normal(size=(samples, steps, inputs)), rng.normal(size=(samples, units))
        return xs, regu_params(rng, inputs, units), c0

    return [
        Case(arguments(samples, steps, inputs, units)),
        Case(arguments(samples, steps, units, units)[:2], label=NO_STATE),
        Case(arguments(1, 2, units + 1, inputs)[:2], label=ONE_SAMPLE),
    ]


def batches(rng: Generator, hidden: bool) -> list[tuple[np.ndarray, int]]:
    """Lengths and T: a full sequence among shorter ones, a batch with none that is full, and a single one."""
    if not hidden:
        return [(np.array([3, 5, 2]), 5), (np.array([1, 3]), 4), (np.array([3]), 4)]
    mixed = rng.permutation([7, 1, *rng.integers(2, 7, 3)])
    return [(mixed, 7), (rng.permutation([2, 4, 4]), 6), (np.array([2]), 5)]


def padded(rng: Generator, lengths: np.ndarray, steps: int, features: int) -> np.ndarray:
    is_real = np.arange(steps)[:, None] < lengths[:, None, None]
    return np.where(is_real, rng.normal(size=(len(lengths), steps, features)), 0)


def described(words: Text, lengths: np.ndarray, steps: int) -> Text:
    listed = ", ".join(map(str, lengths))
    return words.fill(steps=int(steps), lengths=listed)


def padded_cases(rng: Generator, hidden: bool, widths: tuple[int, ...]) -> list[Case]:
    return [
        Case((padded(rng, lengths, steps, width), lengths), label=described(LENGTHS, lengths, steps))
        for (lengths, steps), width in zip(batches(rng, hidden), widths, strict=True)
    ]


def reverse_padded(rng: Generator, hidden: bool) -> list[Case]:
    cases = padded_cases(rng, hidden, (4, 2, 3) if hidden else (4, 5, 2))
    xs, (length,) = cases[-1].args
    xs[0, length - 1] = 0  # a real step, which must not pass for padding
    args = cases[0].args
    right, before = Stack(frozenset()).reverse_padded(*args), args[0]
    unchanged = Case(
        args,
        {"changed": UNCHANGED},
        driver="reversal_and_input",
        measure="input_changed",
        context=(right, before),
    )
    return [*cases, unchanged]


def final_states(rng: Generator, hidden: bool) -> list[Case]:
    return padded_cases(rng, hidden, (12, 10, 4) if hidden else (8, 10, 6))


def bilstm_forward(rng: Generator, hidden: bool) -> list[Case]:
    cases = []
    layer_sizes = ((4, 3), (2, 4), (3, 2)) if hidden else ((2, 4), (5, 3), (3, 2))
    for n, (lengths, steps) in enumerate(batches(rng, hidden)):
        inputs, units = layer_sizes[n]
        xs = padded(rng, lengths, steps, inputs) if n < 2 else rng.normal(size=(1, steps, inputs))
        layers = stack(rng, inputs, units, depth=n + 1)
        circuits = [[lstm_circuit(params) for params in pair] for pair in layers]
        expected, label = packed_bilstm(layers, xs, lengths), described(STACKS[n], lengths, steps)
        cases.append(Case((circuits, xs, lengths), expected, label=label, driver="with_ready_layers"))
    return cases


def stack(rng: Generator, inputs: int, units: int, depth: int) -> list[list[Params]]:
    widths = [inputs] + (depth - 1) * [2 * units]
    return [[random_params(rng, width, units, scale=1) for _direction in range(2)] for width in widths]


def sequence_summary(rng: Generator, hidden: bool) -> list[Case]:
    shapes = [(6, 5, 3), (2, 7, 4), (8, 1, 5)] if hidden else [(4, 3, 5), (2, 3, 4), (6, 1, 3)]
    return [Case((rng.uniform(-1, 1, shape),)) for shape in shapes]


def lstm_from_keras(rng: Generator, hidden: bool) -> list[Case]:
    _, _, inputs, units = sizes(rng, hidden)
    cases = []
    for D, H in ((inputs, units), (units + 1, 2)):
        weights = [rng.normal(size=shape) for shape in ((D, 4 * H), (H, 4 * H), 4 * H)]
        cases.append(Case((weights,), measure="biases_added", context=(4 * H,)))
    return cases


def gru_from_keras(rng: Generator, hidden: bool) -> list[Case]:
    _, _, inputs, units = sizes(rng, hidden)
    return [
        Case(([rng.normal(size=(rows, 3 * H)) for rows in (D, H, 2)],))
        for D, H in ((inputs + 2, units), (1, inputs))
    ]


def numbers(rng: Generator, hidden: bool) -> list[list[int]]:
    """Four sets of four different sizes."""
    public = [[7, 4, 32, 16], [2, 3, 5, 8], [50, 1, 10, 64], [12, 20, 6, 1]]
    return [(rng.choice(60, 4, replace=False) + 2).tolist() for _ in public] if hidden else public


def input_shape(*shape: int) -> Text:
    return Text("with input_shape = {shape}").fill(shape=str(shape))


def keras_shapes(rng: Generator, hidden: bool) -> list[Case]:
    return [
        Case(((T, D), H, N, bool(n % 2)), label=input_shape(T, D), measure="shapes_as_text")
        for n, (T, D, H, N) in enumerate(numbers(rng, hidden))
    ]


def gru_param_count(rng: Generator, hidden: bool) -> list[Case]:
    return [Case((inputs, units)) for _, inputs, units, _ in numbers(rng, hidden)]


def regu_param_count(rng: Generator, hidden: bool) -> list[Case]:
    cases = gru_param_count(rng, hidden)
    inputs, units = cases[0].args
    return [*cases, Case((units, inputs)), Case((units, units))]


def bilstm_param_count(rng: Generator, hidden: bool) -> list[Case]:
    depths = (1, 3, 5, 7) if hidden else (1, 2, 3, 4)
    return [
        Case((*case.args, depth)) for case, depth in zip(gru_param_count(rng, hidden), depths, strict=True)
    ]


def keras_param_count(rng: Generator, hidden: bool) -> list[Case]:
    return [
        Case((kind, (steps, features), units), label=input_shape(steps, features))
        for steps, features, units, _ in numbers(rng, hidden)[:3]
        for kind in ("LSTM", "GRU")
    ]
