"""Calls that hand an answer a function, or that compare several of its results. This file goes to students."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

import numpy as np

# Powers of two, so that scaling by them rounds nothing, even in float32.
SMALL, LARGE = 2.0**-12, 2.0**14
SCALES = (SMALL, 2 * SMALL, LARGE)
STRETCH = 2.0**40
PARAMS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
Arrays = dict[str, np.ndarray]
# A result of the wrong form is for the other cases to report.
MALFORMED = (LookupError, TypeError, ValueError)


def differentiate_wave(answers: Any, x: np.ndarray, eps: float, weights: np.ndarray) -> Any:
    def wave(point: Any) -> float:
        """Each entry's slope depends on all the others, so a nudge that is left in place shows."""
        point = np.asarray(point)
        return np.sin((weights * point).sum()) + np.sin(3 * point).sum()

    return answers.numerical_gradient(wave, x, eps)


def by_distance(answers: Any, backward: str, steps: list[dict], params: dict) -> Any:
    return answers.gradient_by_distance(getattr(answers, backward), steps, params)


def at_scales(
    answers: Any, name: str, incoming: list[np.ndarray], saved: list[Any], scales: tuple[float, ...]
) -> list[Any]:
    answer = getattr(answers, name)
    return [
        deepcopy(answer(*(scale * gradient for gradient in incoming), *deepcopy(saved))) for scale in scales
    ]


def stretched(answers: Any, name: str, incoming: list[np.ndarray], saved: list[Any]) -> list[Any]:
    """Huge inputs and tiny input weights make the same network, but no nudge is small beside such weights."""
    steps, params = deepcopy(saved)
    for step in steps if isinstance(steps, list) else [steps]:
        step["x"] = step["x"] * STRETCH
    params["weight_ih"] = params["weight_ih"] / STRETCH
    usual = at_scales(answers, name, incoming, saved, (SMALL,))
    return usual + at_scales(answers, name, incoming, [steps, params], (SMALL, 2 * SMALL))


# Each measure gives 1 for a gradient that shows its mistake. A named mistake earns part marks, so it
# names one only in an answer that is otherwise right.


def clipped_gradients(results: Any, right: Arrays, reference: Any) -> dict[str, int]:
    """Exactly proportional to what comes in while that is small, and only then."""
    with suppress(*MALFORMED), np.errstate(all="ignore"):
        small, double, large = (_unscaled(*pair, right) for pair in zip(results, SCALES, strict=True))
        if all(_is_near(small[k], right[k]) and _is_near(double[k], small[k], 1e-12) for k in right):
            return {name: int(not _is_near(large[name], small[name])) for name in right}
    return dict.fromkeys(right, 0)


def offset_gradients(results: Any, right: Arrays, reference: Any) -> dict[str, int]:
    """A parameter's gradient is there when nothing comes in, and lost among a large one."""
    with suppress(*MALFORMED), np.errstate(all="ignore"):
        idle, large = _unscaled(results[0], 1, right), _unscaled(results[1], LARGE, right)
        is_offset = {name: int(np.abs(idle[name]).max() > 1e-6) for name in right}
        if all(_is_near(large[k], right[k]) and (k in PARAMS or not is_offset[k]) for k in right):
            return is_offset
    return dict.fromkeys(right, 0)


def nudged_gradients(results: Any, right: Arrays, reference: Any) -> dict[str, int]:
    """Right as a rule, but far off once stretched. Unlike a clipped one, it stays proportional even then."""
    with suppress(*MALFORMED), np.errstate(all="ignore"):
        usual, once, twice = (np.asarray(result["weight_ih"], float) / SMALL for result in results)
        is_far_off = not _is_near(once / STRETCH, usual, 0.5) and _is_near(twice, 2 * once)
        return dict.fromkeys(right, int(_is_near(usual, right["weight_ih"]) and is_far_off))
    return dict.fromkeys(right, 0)


def _unscaled(result: Any, scale: float, right: Arrays) -> Arrays:
    return {name: np.asarray(result[name], float) / scale for name in right}


def _is_near(values: np.ndarray, target: np.ndarray, share: float = 0.01) -> bool:
    return values.shape == target.shape and bool(
        np.abs(values - target).max() <= share * np.abs(target).max()
    )
