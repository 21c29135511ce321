"""A few numbers for what an answer returns. A key holds them for each known mistake, and none of its code."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..execution.failure import Failure
from ..judging.compare import Difference, at, numbers, pick, quantities
from ..key import Bounds, Case, Question

FREQUENCIES = np.array([1.0, 2**0.5, 3**0.5])
FLOAT32_ERROR = 1e-6
RAISED = "raised "  # starts the output hash of an exception


def fingerprint(question: Question, case: Case, output: Any) -> np.ndarray:
    """A code for the output's form, then three projections of its values. All NaN for an exception."""
    if isinstance(output, Failure):
        return np.full(1 + len(FREQUENCIES), np.nan)
    leaves: list[Any] = []
    for path in [quantity.path for quantity in quantities(question, case)] or [()]:
        part = pick(output, case.expected, path)
        leaves += [part.kind] if isinstance(part, Difference) else _leaves(part, at(case.expected, path))
    values = np.concatenate([np.zeros(1), *(leaf.ravel() for leaf in leaves if isinstance(leaf, np.ndarray))])
    is_usable = np.abs(values) < 1e30
    form = [leaf.shape if isinstance(leaf, np.ndarray) else leaf for leaf in leaves], bool(is_usable.all())
    code = zlib.crc32(ascii(form).encode()) % 2**16
    return np.array([code, *(np.where(is_usable, values, 0) @ _directions(values.size))])


def agree(known: np.ndarray, seen: np.ndarray, tolerance: float) -> Any:
    """Whether each known fingerprint is the one seen."""
    allowed = 2 * tolerance + FLOAT32_ERROR * np.abs(seen[1:]).max()
    return (known[..., 0] == seen[0]) & (np.abs(known[..., 1:] - seen[1:]) <= allowed).all(axis=-1)


def output_hash(question: Question, case: Case, output: Any) -> str:
    """Equal for answers that give the same result on this case. Empty where that cannot be told."""
    if isinstance(output, Failure):
        return RAISED + output.kind
    if case.bounds:
        return ""  # these are measures of an answer, and unrelated answers measure alike
    whole = fingerprint(question, replace(case, expected=None), output)  # even if its form is wrong
    coarse = np.round(whole / (10 * case.tolerance or 1e-3)) + 0.0  # never -0.0
    return f"{zlib.crc32(coarse.tobytes()):08x}"


def _leaves(actual: Any, expected: Any) -> Iterator[Any]:
    if isinstance(expected, Bounds):
        return
    if isinstance(actual, dict):
        for name in sorted(actual, key=str):
            yield name
            yield from _leaves(actual[name], expected.get(name) if isinstance(expected, dict) else None)
    elif (values := numbers(actual)) is not None:
        yield values
    elif isinstance(actual, list | tuple):
        yield len(actual)
        for item in actual:
            yield from _leaves(item, None)
    else:
        yield actual


def _directions(size: int) -> np.ndarray:
    """Vectors of about unit length that follow no pattern of any array, and are the same on every machine."""
    return np.cos(np.outer(np.arange(size) ** 2.0, FREQUENCIES)) * np.sqrt(2 / size)
