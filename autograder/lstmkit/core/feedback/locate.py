"""Where wrong values first appear, and what can be shown about them without guessing at a name."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from ..judging.attempts import Attempt, CaseResult
from ..judging.compare import Difference, at, numbers, quantities
from ..judging.result import Trace
from ..key import Case, Quantity, Question
from ..text import Text
from .forms import subject

SEEN = Text("{what} is wrong{where}: yours is {actual}, but it should be {expected}.")
SEEN_AT_STEP = Text(
    "{what} first goes wrong at step {step}{where}: yours is {actual}, but it should be {expected}."
)
ENTRY = Text(" (entry {index})")
ALSO_WRONG = Text("Also wrong: {names}.")
RIGHT = Text("Right: {names}.")
RIGHT_AT_STEP = Text("At that step {names} is still right.")
NOT_FINITE = Text(
    "Look for an exponential that overflows, a division by zero, or a root or logarithm of a negative number."
)
CARRIED = Text(
    "The first step is right, so look at what one step hands to the next, and at which input each step reads."
)
CARRIED_BACK = Text(
    "The last step, where the backward pass starts, is right. So look at what one step hands to the step before it."
)
LATE = Text("The steps computed before it are right, so look at what is different about this one.")
BLOCKS = Text("In `{name}`, only the rows for {names} are wrong{case}.")
SOME_SAMPLES = Text(
    "It is right for some rows of the batch and wrong for others: each sample needs its own values."
)
NEVER_FILLED = Text(
    "That step is all zeros: check where the loop starts and stops, and that the `return` comes after it."
)
TOO_MANY = Text("That is {count} too many. Work out each term by hand.")
TOO_FEW = Text("That is {count} too few. Work out each term by hand.")
TIMES_TOO_LARGE = Text("On every public case, your result is {factor} times too large.")
TIMES_TOO_SMALL = Text("On every public case, your result is {factor} times too small.")
THERE = Text("There `{name}` is {value}: put that into the equation by hand, and then into your code.")
CONSTANT = Text("Every entry of yours is {value}.")
OTHER = Text("Your values are those that `{name}` should have.")
OTHER_STEP = Text("Your values are those of step {step}.")
SHUFFLED = Text("The right numbers are there, but in other places.")
NEGATED = Text("Your values have the opposite sign.")
COMPLEMENT = Text("Your values are 1 minus the right ones.")
SCALED = Text("Your values are {factor} times the right ones.")
SHIFTED = Text("Your values are all off by {offset}.")
ROUNDED = Text("Your values are rounded. Round only what you print.")
OUTSIDE = Text("It can only lie between {low} and {high}, but yours reaches {value}: look at the activation.")
FEWEST_FOR_A_PATTERN = 4


def seen(difference: Difference, lang: str) -> str:
    index = difference.index
    return (SEEN if difference.step is None else SEEN_AT_STEP)(
        lang,
        what=subject(difference, lang),
        step=difference.step,
        where=ENTRY(lang, index=list(index)) if index else "",
        actual=_number(difference.actual[index]),
        expected=_number(difference.expected[index]),
    )


def others(attempt: Attempt, first: Difference, lang: str) -> Iterator[str]:
    """Which of the other quantities are wrong, and which are right."""
    wrong = {found.quantity for result in attempt.wrong for found in result.differences}
    rest = [quantity for quantity in attempt.question.quantities if quantity != first.quantity]
    if None in wrong:
        return
    later = [found.quantity for found in attempt.wrong[0].differences if found.step not in (None, first.step)]
    for words, chosen in (
        (RIGHT, [quantity for quantity in rest if quantity not in wrong]),
        (RIGHT_AT_STEP, [quantity for quantity in rest if quantity in later]),
        (ALSO_WRONG, [quantity for quantity in rest if quantity in wrong and quantity not in later]),
    ):
        if chosen:
            yield words(lang, names=", ".join(f"`{quantity.name}`" for quantity in chosen))


def trace(difference: Difference) -> Trace | None:
    quantity, index = difference.quantity, difference.index
    if not quantity or quantity.time_axis is None or difference.step is None:
        return None
    over_time = tuple(slice(None) if axis == quantity.time_axis else n for axis, n in enumerate(index))
    actual, expected = (
        tuple(values[over_time].tolist()) for values in (difference.actual, difference.expected)
    )
    unit = index[-1] if len(index) > 2 else 0
    return Trace(quantity.name, index[0], unit, difference.step, actual, expected)


def blocks(attempt: Attempt, lang: str) -> Iterator[str]:
    """Each stacked quantity of which a public case shows only some blocks to be wrong."""
    for result in (result for result in attempt.wrong if not result.case.hidden):
        for found in result.differences:
            if found.kind == "value" and found.quantity and (names := found.quantity.blocks):
                parts = np.split(np.abs(found.actual - found.expected) <= result.case.tolerance, len(names))
                wrong = [name for name, is_close in zip(names, parts, strict=True) if not is_close.all()]
                if len(wrong) < len(names):
                    label = result.case.label if result is not attempt.wrong[0] else None
                    case = f" ({label(lang)})" if label else ""
                    yield BLOCKS(lang, name=found.quantity.name, names=", ".join(wrong), case=case)


def common_factor(attempt: Attempt, lang: str) -> Iterator[str]:
    """For an answer that gives one number. A single case would always show some factor."""
    public = [result for result in attempt.results if not result.case.hidden]
    pairs = [(numbers(result.output), numbers(result.case.expected)) for result in public]
    if any(value is None or value.ndim for pair in pairs for value in pair):
        return
    actual, expected = np.array(pairs).T
    if len(set(expected) - {0}) < 2:
        return
    factor = _best_factor(actual, expected)
    if 0 < factor < np.inf and abs(factor - 1) > 0.01 and np.allclose(actual, factor * expected, rtol=1e-4):
        words = TIMES_TOO_LARGE if factor > 1 else TIMES_TOO_SMALL
        yield words(lang, factor=f"{max(factor, 1 / factor):.4g}")


def patterns(question: Question, result: CaseResult, lang: str) -> Iterator[str]:
    """What the wrong values themselves show."""
    first, case = result.differences[0], result.case
    if first.kind == "not finite":
        yield NOT_FINITE(lang)
        return
    actual, expected = (
        at_step(values, first.quantity, first.step) for values in (first.actual, first.expected)
    )
    if first.step is not None and not actual.any():
        yield NEVER_FILLED(lang)
        return
    if not first.index and np.asarray(first.expected).dtype.kind in "iu":
        yield (TOO_MANY if actual > expected else TOO_FEW)(lang, count=_number(float(abs(actual - expected))))
    has_one_argument = len(question.arguments) == 1 and not case.driver
    if has_one_argument and getattr(case.args[0], "shape", None) == actual.shape:
        yield THERE(lang, name=question.arguments[0], value=_number(case.args[0][first.index]))
    if actual.size >= FEWEST_FOR_A_PATTERN and np.abs(actual).max() < 1e100:
        yield from islice(_relations(question, first, case, actual, expected, lang), 1)
    if first.quantity and first.quantity.time_axis is not None and first.step is not None:
        last = first.expected.shape[first.quantity.time_axis] - 1
        steps_done = last - first.step if question.backward else first.step
        if steps_done:
            yield (LATE if steps_done > 1 else CARRIED_BACK if question.backward else CARRIED)(lang)


def _relations(
    question: Question, first: Difference, case: Case, actual: np.ndarray, expected: np.ndarray, lang: str
) -> Iterator[str]:
    """True statements about the wrong values, the most telling first."""
    tolerance, quantity = max(case.tolerance, 1e-9), first.quantity
    if not np.ptp(actual):
        yield CONSTANT(lang, value=_number(actual.flat[0]))
    for other in quantities(question, case):
        if close(actual, at_step(at(case.expected, other.path), other, first.step), tolerance):
            yield OTHER(lang, name=other.name)
    if quantity and quantity.time_axis is not None:
        for step in range(first.expected.shape[quantity.time_axis]):
            if close(actual, at_step(first.expected, quantity, step), tolerance):
                yield OTHER_STEP(lang, step=step)
    if close(np.sort(first.actual, axis=None), np.sort(first.expected, axis=None), tolerance):
        yield SHUFFLED(lang)
    if close(actual, -expected, tolerance):
        yield NEGATED(lang)
    if close(actual, 1 - expected, tolerance):
        yield COMPLEMENT(lang)
    if expected.any() and close(actual, (factor := _best_factor(actual, expected)) * expected, tolerance):
        yield SCALED(lang, factor=f"{factor:.3g}")
    if close(actual, expected + (offset := np.mean(actual - expected)), tolerance):
        yield SHIFTED(lang, offset=f"{offset:.3g}")
    if quantity and quantity.limits:
        low, high = quantity.limits
        for value in sorted((actual.min(), actual.max()), key=abs, reverse=True):
            if not low - tolerance <= value <= high + tolerance:
                yield OUTSIDE(lang, low=low, high=high, value=_number(value))
    if case.tolerance and close(actual, expected, 0.006) and close(actual, actual.round(3), 1e-9):
        yield ROUNDED(lang)
    has_samples = actual.ndim == 2 and first.step is not None
    if has_samples and any(close(*rows, tolerance) for rows in zip(actual, expected, strict=True)):
        yield SOME_SAMPLES(lang)


def _best_factor(actual: np.ndarray, expected: np.ndarray) -> float:
    """By least squares."""
    return np.vdot(actual, expected) / np.vdot(expected, expected)


def at_step(values: Any, quantity: Quantity | None, step: int | None) -> np.ndarray:
    if step is None or not quantity or quantity.time_axis is None:
        return np.asarray(values)
    return np.take(values, step, axis=quantity.time_axis, mode="clip")


def close(first: np.ndarray, second: np.ndarray, tolerance: float) -> bool:
    return first.shape == second.shape and bool((np.abs(first - second) <= tolerance).all())


def _number(value: float) -> str:
    return str(int(value)) if abs(value) < 1e12 and value == int(value) else f"{value:.5g}"
