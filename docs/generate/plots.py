"""The data of the plots and of the interactive pieces, which the scripts in docs/assets draw."""

import json
from html import escape
from typing import Any

import torch
from torch import Tensor

from lstmkit.core.text import LANGUAGES, Text

from . import examples

STEP = Text("step t")
DISTANCE = Text("distance k, in steps")


def in_each_language(text: Text) -> dict[str, str]:
    return {lang: text(lang) for lang in LANGUAGES}


def widget(kind: str, **data: Any) -> str:
    listed = escape(
        json.dumps(data, default=in_each_language, ensure_ascii=False, separators=(",", ":")), quote=False
    )
    return f"<div data-widget=\"{kind}\" data-given='{listed}'></div>"


def rounded(values: Tensor, digits: int = 4) -> list[float]:
    """Fewer digits than float64 has, so that the files are the same on every machine."""
    return [float(f"{value:.{digits}g}") for value in values.tolist()]


def curve(name: Text | str, colour: str, values: Tensor, dashed: bool = False) -> dict[str, Any]:
    return {"name": name, "colour": colour, "dashed": dashed, "values": rounded(values)}


def activations(slopes: bool) -> str:
    z = (torch.arange(-60, 61, dtype=torch.float64) / 10).requires_grad_()
    series = []
    for name, colour, values in (("σ", "o", z.sigmoid()), ("tanh", "g", z.tanh())):
        shown = torch.autograd.grad(values.sum(), z)[0] if slopes else values
        series.append(curve(f"{name}′(z)" if slopes else f"{name}(z)", colour, shown, dashed=name == "tanh"))
    return widget("chart", x="z", start=-6, spacing=0.1, series=series)


def forgetting() -> str:
    k = torch.arange(51, dtype=torch.float64)
    series = [curve(f"f = {f}", colour, f**k) for f, colour in ((0.99, "i"), (0.9, "o"), (0.5, "f"))]
    return widget("chart", x=DISTANCE, y=Text("share that is left"), series=series)


def marker_and_rest() -> str:
    cell, xs = examples.worked_lstm(), examples.worked_inputs(12)
    marked, resting = (examples.trace(cell, inputs)["c"][:, 0] for inputs in (xs, 0 * xs))
    series = [
        curve(Text("with the marker"), "c", marked),
        curve(Text("without it"), "plain", resting, dashed=True),
    ]
    return widget("chart", x=STEP, y="c, unit 0", series=series)


def marker_effect() -> str:
    series = [
        curve(Text("as it is"), "c", 100 * examples.marker_effect(21)[1:]),
        curve(
            Text("forget bias + 2"),
            "f",
            100 * examples.marker_effect(21, 2)[1:],
            dashed=True,
        ),
    ]
    return widget("chart", x=STEP, start=1, y=Text("the marker’s effect, %"), series=series)


def baseline() -> str:
    prices = examples.random_walk(121)
    series = [
        curve(Text("price"), "o", prices[1:]),
        curve(Text("“same as today”"), "f", prices[:-1], dashed=True),
    ]
    return widget("chart", x=Text("day"), y=Text("made-up price"), series=series)


def files() -> dict[str, str]:
    weights = {
        name: [rounded(row, 12) for row in values] if values.ndim == 2 else rounded(values, 12)
        for name, values in examples.worked_lstm().state_dict().items()
    }
    gradients = {f"{bias:g}": rounded(examples.gradient_by_distance(bias)) for bias in examples.FORGET_BIASES}
    return {
        "activations.html": activations(slopes=False),
        "slopes.html": activations(slopes=True),
        "forgetting.html": forgetting(),
        "marker.html": marker_and_rest(),
        "marker-effect.html": marker_effect(),
        "baseline.html": baseline(),
        "explorer.html": widget("explorer", weights=weights, inputs=examples.worked_inputs(12).tolist()),
        "gradient.html": widget(
            "gradient", x=DISTANCE, rnn=rounded(examples.gradient_by_distance(None)), lstm=gradients
        ),
    }
