"""The `variants` lesson's gradient against depth, on more seeds and weight scales, beside autograd."""

import numpy as np
import torch
from lstmkit.suites.variants import oracle

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.judging.measures import reference_answers

SEEDS, LAYERS, SHAPE = 20, 20, (4, 10, 16)
# The layer, what is added to the bias of its z or o, and a factor on its matrices.
TRIALS = [
    *(("GRU", shift, 1) for shift in (0, -4)),
    *(("ReGU", shift, 1) for shift in (0, 2, 4)),
    *(trial for scale in (3, 6) for trial in (("GRU", 0, scale), ("ReGU", 4, scale))),
]


def autograd_gain(kind: str, stack: list[dict], xs: np.ndarray, from_above: np.ndarray) -> float:
    """The norm of the gradient at the input, over its norm at the output."""
    inputs = hs = torch.tensor(xs, requires_grad=True)
    for params in stack:
        hs = oracle.gru(params)(hs)[0] if kind == "GRU" else oracle.regu(params).sequence(hs)
    (gradient,) = torch.autograd.grad(hs, inputs, torch.tensor(from_above))
    return float(gradient.norm() / np.linalg.norm(from_above))


def main() -> None:
    lesson = reference_answers(read_lesson(find_assignment("variants").lesson).reference())
    print("| Layer | Bias | Matrices | Gain, median | Range | For each layer | Autograd, median |")
    print("|---|---|---|---|---|---|---|")
    for kind, shift, scale in TRIALS:
        nudged, exact = [], []
        for rng in map(np.random.default_rng, range(SEEDS)):
            xs, nudge = rng.normal(size=(2, *SHAPE))
            drawn = (lesson.random_layer(kind, rng, SHAPE[-1], shift) for _ in range(LAYERS))
            stack = [{name: w * (scale if w.ndim == 2 else 1) for name, w in p.items()} for p in drawn]
            nudged.append(lesson.gain_by_depth(kind, stack, xs, nudge)[-1])
            exact.append(autograd_gain(kind, stack, xs, nudge))
        median = np.median(nudged)
        print(
            f"| {kind} | {shift:+} | × {scale} | {median:.1e} | {min(nudged):.0e} to {max(nudged):.0e} "
            f"| {median ** (1 / LAYERS):.2f} | {np.median(exact):.1e} |"
        )


if __name__ == "__main__":
    main()
