"""Parameter counts and shapes, in torch and in Keras."""

import math
from random import Random

import torch
from torch import nn

from lstmkit.suites import lessons
from lstmkit.suites.cell import oracle, other_mistakes
from lstmkit.suites.variants import keras_mistakes as keras
from lstmkit.suites.variants.model import Relatives

from ...core.text import Text, joined
from ..item import POSITIVE, Box, Given, Kind, Problem, Values
from .common import pick

COUNT = Text(
    "How many trainable parameters does each of these have? Options that are not shown keep their defaults."
)
SIZES = Text("$D$ is the number of features, and $H$ of units.")
SHAPES_TASK = Text(
    "A Keras `LSTM` of $H$ = {H} units reads windows of $T$ = {T} days, with $D$ = {D} measurements for "
    "each day. A batch holds $N$ = {N} windows. The `kernel` is the matrix that multiplies the input."
)
OUTPUT_SIZE = Text("How many numbers are in the output for one batch, with `return_sequences={flag}`?")
ONLY_IN_KERAS = frozenset({"steps-counted", "input-shape-reversed"})


def _count(id: str, formula: str, prompt: Text) -> Box:
    return Box(id, formula, POSITIVE, is_whole=True, prompt=prompt)


def _draw_sizes(rng: Random) -> Given:
    """No two are equal, so taking one for another never gives the answer."""
    steps, units = rng.sample(range(11, 30), 2)
    return {"D": rng.randint(3, 9), "T": steps, "H": units, "N": rng.choice((10, 32, 64))}


def _pose_counts(given: Given) -> Problem:
    def layer(library: str, code: str) -> Text:
        return joined([f"{library}: `{code.format(**given)}`"])

    sizes = "input_size={D}, hidden_size={H}"
    boxes = [
        _count("keras", "4 * H * (D + H + 1)", layer("Keras", "LSTM({H}, input_shape=({T}, {D}))")),
        _count("single", "4 * H * (D + H + 2)", layer("torch", f"nn.LSTM({sizes})")),
        _count(
            "stack",
            "2 * single + 2 * 4 * H * (2 * H + H + 2)",
            layer("torch", f"nn.LSTM({sizes}, num_layers=2, bidirectional=True)"),
        ),
    ]
    return Problem([COUNT], boxes, given, SIZES)


def _counts_by_torch(given: Given) -> Values:
    sizes = given["D"], given["H"]
    return {
        "keras": 4 * oracle.count(nn.Linear(sum(sizes), given["H"])),
        "single": oracle.lstm_param_count(*sizes),
        "stack": oracle.count(nn.LSTM(*sizes, num_layers=2, bidirectional=True)),
    }


def _counts_by_model(given: Given, switches: frozenset[str]) -> Values:
    model, sizes = Relatives(switches), (given["D"], given["H"])
    return {
        "keras": model.keras_param_count("LSTM", (given["T"], given["D"]), given["H"])
        if switches & ONLY_IN_KERAS
        else model.lstm_param_count(*sizes, biases=1),
        "single": model.lstm_param_count(*sizes),
        "stack": model.bilstm_param_count(*sizes, 2),
    }


PARAM_COUNTS = Kind(
    "param_counts",
    Text("Counting parameters"),
    lessons.COUNTING,
    minutes=5,
    points=15,
    draw=_draw_sizes,
    pose=_pose_counts,
    oracle=_counts_by_torch,
    model=_counts_by_model,
    mistakes=(
        *pick(other_mistakes.OF_LSTM_COUNT, "one-bias", "no-bias", "three-blocks", "one-block"),
        *(other_mistakes.RECURRENT_UNCOUNTED, keras.KERAS_TWO_BIASES, keras.STEPS_COUNTED),
        *(keras.INPUT_SHAPE_REVERSED, keras.ONE_DIRECTION, *keras.UPPER_LAYER_WIDTH),
    ),
)


def _pose_shapes(given: Given) -> Problem:
    boxes = [
        _count("first", "T", Text("The first number of `input_shape`")),
        _count("second", "D", Text("The second number of `input_shape`")),
        _count("rows", "second", Text("The rows of the `kernel`")),
        _count("columns", "4 * H", Text("The columns of the `kernel`")),
        _count("output", "N * first * H", OUTPUT_SIZE.fill(flag=True)),
    ]
    return Problem([SHAPES_TASK.fill(**given)], boxes, given)


@torch.no_grad()
def _shapes_by_torch(given: Given) -> Values:
    """Keras's kernel is torch's `weight_ih`, transposed."""
    layer = nn.LSTM(given["D"], given["H"], batch_first=True)
    outputs, _ = layer(torch.zeros(given["N"], given["T"], given["D"]))
    columns, rows = layer.state_dict()["weight_ih_l0"].shape
    return {"rows": rows, "columns": columns, "output": outputs.numel()}


def _shapes_by_model(given: Given, switches: frozenset[str]) -> Values:
    shapes = Relatives(switches).keras_shapes((given["T"], given["D"]), given["H"], given["N"], True)
    sizes = (*shapes["input"][1:], *shapes["kernel"], math.prod(shapes["output"]))
    return dict(zip(("first", "second", "rows", "columns", "output"), sizes, strict=True))


SHAPES = Kind(
    "shapes",
    Text("Shapes in Keras"),
    lessons.KERAS_LAYOUT,
    minutes=3,
    points=10,
    draw=_draw_sizes,
    pose=_pose_shapes,
    oracle=_shapes_by_torch,
    model=_shapes_by_model,
    mistakes=pick(
        keras.OF_SHAPES,
        *("input-shape-reversed", "kernel-transposed", "one-block", "return-sequences-ignored:last"),
    ),
    needs_room=False,
)
