"""The one judge. It only compares what an answer returned with what the key expects."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from ..key import Bounds, Case, Path, Quantity, Question
from ..key.codec import Opaque, leaves

UNFINISHED = Opaque("ellipsis")
DECORATION = " \t\n\xa0()[].:*-`'\""
OPTION_LABEL = re.compile(r"(?<![^\s(*])([a-z])(?:[.):\]]| [-–—])[.*]*\s")
Kind = Literal["unfinished", "type", "length", "key", "shape", "not finite", "value", "bounds", "unequal"]


@dataclass(frozen=True)
class Difference:
    kind: Kind
    actual: Any
    expected: Any
    quantity: Quantity | None = None  # None when the result is wrong as a whole
    step: int | None = None
    index: tuple[int, ...] = ()  # of the worst entry at that step
    is_entry: bool = False  # of a list or dict


def judge(question: Question, case: Case, output: Any) -> list[Difference]:
    """Each quantity that is wrong: the earliest step first, then in the order of computation."""
    if question.choices:
        return _judge_choice(question, case, output)
    if question.is_number:
        return _judge_number(case, output)
    differences = unlocated_differences(question, case, output)
    found = [_locate(difference, case.tolerance, question.backward) for difference in differences]
    direction = -1 if question.backward else 1

    def order(difference: Difference) -> tuple[bool, bool, int]:
        has_values = difference.kind in ("value", "not finite")
        return has_values, difference.step is None, direction * (difference.step or 0)

    return sorted(found, key=order)


def unlocated_differences(question: Question, case: Case, output: Any) -> Iterator[Difference]:
    """Of a function's result. Finding the first is far quicker than finding where each is."""
    for quantity in quantities(question, case) or (None,):
        path = quantity.path if quantity else ()
        actual = pick(output, case.expected, path)
        if not isinstance(actual, Difference):
            actual = _compare(actual, at(case.expected, path), case.tolerance)
        if actual:
            yield replace(actual, quantity=quantity)


def credit(question: Question, differences: list[Difference]) -> float:
    """A question's points are shared equally among its quantities; each is earned if right on every case."""
    wrong = {difference.quantity for difference in differences}
    if None in wrong or (wrong and question.whole):
        return 0.0
    return 1 - len(wrong) / max(len(question.quantities), 1)


def quantities(question: Question, case: Case) -> tuple[Quantity, ...]:
    """A case with a driver or a measure may have a result of its own, which is judged whole."""
    try:
        for quantity in question.quantities:
            at(case.expected, quantity.path)
    except (LookupError, TypeError):
        return ()
    return question.quantities


def at(value: Any, path: Path) -> Any:
    for step in path:
        value = value[step]
    return value


def pick(actual: Any, expected: Any, path: Path) -> Any:
    """The part of `actual` at `path`, or the Difference that is in the way."""
    for step in path:
        if difference := _compare_container(actual, expected):
            return difference
        if isinstance(actual, dict) and step not in actual:
            return Difference("key", list(actual), step)
        actual, expected = actual[step], expected[step]
    return actual


def numbers(value: Any) -> np.ndarray | None:
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.astype(float, copy=False) if array.dtype.kind in "biuf" else None


def arrays_in(value: Any) -> list[np.ndarray]:
    """Each of its parts that holds numbers."""
    return [array for array in map(numbers, leaves(value)) if array is not None]


def _judge_choice(question: Question, case: Case, output: Any) -> list[Difference]:
    letter = _chosen_letter(output) if isinstance(output, str) else output
    if letter is None or holds_placeholder(letter) or (isinstance(letter, str) and not letter):
        return [Difference("unfinished", output, None)]
    if not isinstance(letter, str) or letter not in question.choices:
        return [Difference("type", output, question.choices)]
    return [] if case.expected in (None, letter) else [Difference("unequal", letter, case.expected)]


def _judge_number(case: Case, output: Any) -> list[Difference]:
    if output is None or holds_placeholder(output):
        return [Difference("unfinished", output, None)]
    values = numbers(output)
    if values is None or values.size != 1 or not np.isfinite(values).all():
        return [Difference("type", output, None)]
    is_right = case.expected is None or abs(values.item() - case.expected) <= case.tolerance
    return [] if is_right else [Difference("unequal", values.item(), case.expected)]


def _chosen_letter(answer: str) -> str:
    """The letter, bare or before the text of its option. Anything that names two letters chooses neither."""
    answer = answer.strip(DECORATION).lower()
    letter, *rest = OPTION_LABEL.split(answer)[1:] or [answer]
    is_one_option = len(rest) == 1 and OPTION_LABEL.match(answer) and len(rest[0].split()) > 2
    return letter if is_one_option else answer


def _compare(actual: Any, expected: Any, tolerance: float) -> Difference | None:
    if isinstance(expected, dict | list | tuple):
        if difference := _compare_container(actual, expected):
            return difference
        if isinstance(expected, dict) and actual.keys() != expected.keys():
            return Difference("unequal", actual, expected)
        steps = expected if isinstance(expected, dict) else range(len(expected))
        found = next(
            filter(None, (_compare(actual[step], expected[step], tolerance) for step in steps)), None
        )
        return found and replace(found, is_entry=True)
    if expected is None or isinstance(expected, str):
        is_same = type(actual) is type(expected) and actual == expected
        return None if is_same else Difference("unequal", actual, expected)
    values = numbers(actual)
    if values is None:
        return _wrong_type(actual, expected)
    if isinstance(expected, Bounds):
        is_inside = values.ndim == 0 and expected.low <= values <= expected.high
        return None if is_inside else Difference("bounds", values, expected)
    expected = np.asarray(expected)
    if expected.ndim and expected.dtype.kind in "bu":
        expected = expected.astype(int)  # feedback negates and subtracts it
    if values.shape != expected.shape:
        return Difference("shape", values.shape, expected.shape)
    with np.errstate(all="ignore"):
        is_close = (np.abs(values - expected) <= tolerance).all()
    return None if is_close else Difference("value", values, expected)


def _compare_container(actual: Any, expected: Any) -> Difference | None:
    if isinstance(expected, dict):
        return None if isinstance(actual, dict) else _wrong_type(actual, expected)
    if isinstance(actual, np.ndarray):  # one stacked array serves as a sequence of its rows
        first = next(iter(expected), None)
        if isinstance(first, np.ndarray) and actual.ndim != first.ndim + 1:
            return _wrong_type(actual, expected)
    elif not isinstance(actual, list | tuple):
        return _wrong_type(actual, expected)
    return None if len(actual) == len(expected) else Difference("length", actual, expected)


def _wrong_type(actual: Any, expected: Any) -> Difference:
    return Difference("unfinished" if holds_placeholder(actual) else "type", actual, expected)


def holds_placeholder(value: Any) -> bool:
    return any(isinstance(part, Opaque) and part == UNFINISHED for part in leaves(value))


def _locate(difference: Difference, tolerance: float, backward: bool) -> Difference:
    if difference.kind != "value":
        return difference
    with np.errstate(all="ignore"):
        errors = np.nan_to_num(np.abs(difference.actual - difference.expected), nan=np.inf, posinf=np.inf)
    axis = difference.quantity.time_axis if difference.quantity else None
    step = None
    if axis is not None:
        steps = np.indices(errors.shape, sparse=True)[axis]
        wrong_steps = np.broadcast_to(steps, errors.shape)[errors > tolerance]
        step = int(wrong_steps.max() if backward else wrong_steps.min())
        errors = np.where(steps == step, errors, 0)
    index = tuple(map(int, np.unravel_index(np.argmax(errors), errors.shape)))
    kind: Kind = "value" if np.isfinite(difference.actual[index]) else "not finite"
    return replace(difference, kind=kind, step=step, index=index)
