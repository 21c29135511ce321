"""Hands an answer ready-made layers, and puts biases and shapes in one form. This file goes to students."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

# A recurrent step as data, so that the release holds nobody's equations. Each stage is three matrices.
Circuit = Sequence[Sequence[np.ndarray]]


def run_circuit(circuit: Circuit, xs: Any) -> np.ndarray:
    """The first half of the state after each step of (N, T, D) or (T, D)."""
    xs = np.asarray(xs, dtype=float)
    size = circuit[-1][-1].shape[1]
    features = len(circuit[0][0]) - size - 1
    if xs.ndim < 2 or xs.shape[-1] != features:
        raise ValueError(f"this LSTM takes an array of shape (N, T, {features}), not {xs.shape}")
    values, ones = np.zeros((*xs.shape[:-2], size)), np.ones((*xs.shape[:-2], 1))
    outputs = np.zeros((*xs.shape[:-1], size // 2))
    for t in range(xs.shape[-2]):
        values = np.concatenate([xs[..., t, :], values, ones], axis=-1)
        for inner, left, right in circuit:
            values = np.concatenate([values, np.tanh(values @ inner)], axis=-1)
            values = (values @ left) * (values @ right)
        outputs[..., t, :] = values[..., : size // 2]
    return outputs


def with_ready_layers(
    answers: Any, circuits: Sequence[Sequence[Circuit]], xs: np.ndarray, lengths: np.ndarray
) -> Any:
    layers = [tuple(partial(run_circuit, circuit) for circuit in pair) for pair in circuits]
    return answers.bilstm_forward(layers, xs, lengths)


def reversal_and_input(answers: Any, xs: np.ndarray, lengths: np.ndarray) -> tuple[Any, np.ndarray]:
    return answers.reverse_padded(xs, lengths), xs


def input_changed(result: Any, arrays: tuple[np.ndarray, np.ndarray], reference: Any) -> dict[str, int]:
    """A wrong reversal is for the other cases to report: naming this mistake would earn it part marks."""
    (returned, after), (right, before) = result, arrays
    with suppress(TypeError, ValueError):
        return {"changed": int(np.allclose(returned, right, atol=1e-4) and not np.array_equal(after, before))}
    return {"changed": 0}


def biases_added(params: Any, shape: tuple[int], reference: Any) -> Any:
    """Any two biases with the right sum are right. A result of another form is judged as it is."""
    names = ("bias_ih", "bias_hh")
    if isinstance(params, dict) and all(np.shape(params.get(name, ())) == shape for name in names):
        return params | dict.fromkeys(names, np.add(*(params[name] for name in names)))
    return params


def shapes_as_text(shapes: Any, context: None, reference: Any) -> Any:
    """So that feedback shows a whole shape, and not one of its numbers."""
    if not isinstance(shapes, dict):
        return shapes

    def text(shape: Any) -> Any:
        if not isinstance(shape, tuple | list | np.ndarray):
            return shape
        sizes = (
            f"{size:.17g}" if isinstance(size, int | float | np.number) else repr(size) for size in shape
        )
        return f"({', '.join(sizes)})"

    return {name: text(shape) for name, shape in shapes.items()}
