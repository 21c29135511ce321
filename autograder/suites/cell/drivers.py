"""Looks at the marker's two runs, and measures how long tuned biases hold it. This file goes to students."""

from collections.abc import Callable
from typing import Any

import numpy as np

MARKER, STEP, GAP = (1.5, -1.0), 1, 50


def effect_and_input(
    answers: Any, xs: np.ndarray, params: dict[str, np.ndarray], step: int
) -> tuple[Any, np.ndarray]:
    return answers.marker_effect(xs, params, step), xs[:, step]


def marker_erased(result: Any, context: None, reference: Any) -> dict[str, int]:
    """Erasing it after the first run does no harm, so both signs are needed."""
    effect, marker = result
    return {"erased": int(np.array_equal(np.unique(np.asarray(effect)), [0]) and not marker.any())}


def hold_with_own_cell(answers: Any, params: dict[str, np.ndarray]) -> dict[str, float]:
    tuned = answers.hold_marker({name: value.copy() for name, value in params.items()})
    return _holding(tuned, params, answers.marker_effect)


def hold_with_staff_cell(tuned: Any, params: dict[str, np.ndarray], reference: Any) -> dict[str, float]:
    return _holding(tuned, params, reference.marker_effect)


def _holding(
    tuned: Any, params: dict[str, np.ndarray], marker_effect: Callable[..., Any]
) -> dict[str, float]:
    if tuned is ...:
        raise NotImplementedError
    if not isinstance(tuned, dict) or any(np.shape(tuned.get(k, ())) != v.shape for k, v in params.items()):
        return {"form": 0, "weights": 0, "written": 0, "kept": 0, "grown": 0}
    tuned = {name: np.array(tuned[name], dtype=float) for name in params}
    changed = max(np.abs(tuned[name] - params[name]).max() for name in ("weight_ih", "weight_hh"))
    xs = np.zeros((1, STEP + GAP + 1, len(MARKER)))
    xs[0, STEP] = MARKER
    effect = np.asarray(marker_effect(xs, tuned, STEP), dtype=float)[0]
    with np.errstate(all="ignore"):
        ratio = effect[-1] / effect[STEP]
    return {"form": 1, "weights": changed, "written": effect[STEP], "kept": ratio, "grown": ratio}
