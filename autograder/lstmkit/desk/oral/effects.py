"""What an edit does to an answer's result, as a question and its answer. The one judge finds what changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...core.execution.failure import Failure
from ...core.judging.compare import Difference, judge, quantities
from ...core.key import Case, Quantity, Question
from ...core.text import Text, joined, printable

TOLERANCE = 1e-6  # less than this may be a sum taken in another order
LONGEST_VALUE = 70  # characters, of what can be read out
MOST_PARTS = 8

WHAT = Text("what would it return in place of `{result}`?")
FIRST = Text("which of {names} would change first, and at which step (from 0)?")
WHEN = Text("at which step (from 0) would {names} first change?")
WHICH = Text("which of {names} would change?")
HOW = Text("what would happen to the result's shape and to its values?")
WHICH_WAY = Text("would the result, now {result}, rise or fall?")

AT_STEP = Text("{names} at step {step}.")
STAY = Text("Unchanged: {names}.")
ENTRY = Text("For example, `{entry}` goes from {old} to {new}.")
RESHAPED = Text("The shape of `{name}` goes from {old} to {new}.")
SAME_SHAPE = Text("The shape stays {shape}. Values that change: {count} of {total}.")
RISES = Text("It rises to {new}.")
FALLS = Text("It falls to {new}.")


@dataclass(frozen=True)
class Effect:
    question: Text  # completes "If this became that, ..."
    answer: Text
    is_telling: bool  # false if a guess would do, such as "everything changes, at once"


def effect_of(question: Question, case: Case, own: Any, edited: Any) -> Effect | None:
    """None if nothing changes, or nothing that makes a fair question."""
    if isinstance(edited, Failure):
        return None
    case = replace(case, expected=own, tolerance=TOLERANCE)
    named_parts = () if case.measure else quantities(question, case)
    parts = named_parts or _parts_of(own)
    changes = judge(replace(question, quantities=parts), case, edited)
    if not changes:
        return None
    if all(map(_in_words, (own, edited, case.args))):
        return Effect(WHAT.fill(result=_in_words(own)), joined([f"`{_in_words(edited)}`"]), is_telling=True)
    if any(change.kind not in ("value", "shape") or change.is_entry for change in changes):
        return None
    if parts and all(part.time_axis is not None for part in parts) and changes[0].step is not None:
        return _in_time(parts, changes, question.backward)
    return _in_parts(parts, changes) if len(parts) > 1 else _in_one(changes[0])


def call_in_words(question: Question, case: Case) -> str:
    """A large argument is shown by its shape."""

    def argument(name: str, value: Any) -> str:
        if words := _in_words(value):
            return f"{name}={words}"
        return f"{name}: {value.shape}" if isinstance(value, np.ndarray) else name

    names = [*question.arguments, *["…"] * len(case.args)]
    return f"{question.id}({', '.join(map(argument, names, case.args))})"


def _in_time(parts: tuple[Quantity, ...], changes: list[Difference], backward: bool) -> Effect:
    first = changes[0]
    assert first.quantity
    start = first.expected.shape[first.quantity.time_axis] - 1 if backward else 0
    lines = [AT_STEP.fill(names=_names([first.quantity]), step=first.step), _example(first)]
    asked = (FIRST if len(parts) > 1 else WHEN).fill(names=_names(parts))
    is_telling = first.step != start or first.quantity != parts[0]
    return Effect(asked, joined([*lines, *_staying(parts, changes)], " "), is_telling)


def _in_parts(parts: tuple[Quantity, ...], changes: list[Difference]) -> Effect:
    changed = [part for part in parts if any(change.quantity == part for change in changes)]
    lines: list[Text | str] = [f"{_names(changed)}.", *_staying(parts, changes), _example(changes[0])]
    return Effect(WHICH.fill(names=_names(parts)), joined(lines, " "), is_telling=len(changed) < len(parts))


def _in_one(change: Difference) -> Effect:
    if change.kind == "shape":
        return Effect(HOW, _example(change), is_telling=True)
    old, new = change.expected, change.actual
    if not old.ndim:
        answer = (RISES if new > old else FALLS).fill(new=f"{new:.6g}")
        return Effect(WHICH_WAY.fill(result=f"{old:.6g}"), answer, is_telling=False)
    count = int((abs(new - old) > TOLERANCE).sum())
    lines = [SAME_SHAPE.fill(shape=str(old.shape), count=count, total=old.size), _example(change)]
    return Effect(HOW, joined(lines, " "), is_telling=count < old.size)


def _staying(parts: tuple[Quantity, ...], changes: list[Difference]) -> list[Text]:
    same = [part for part in parts if all(change.quantity != part for change in changes)]
    return [STAY.fill(names=_names(same))] if same else []


def _example(change: Difference) -> Text:
    name, index = change.quantity.name if change.quantity else "result", change.index
    if change.kind == "shape":
        return RESHAPED.fill(name=name, old=str(change.expected), new=str(change.actual))
    old, new = (f"{float(values[index]):.6g}" for values in (change.expected, change.actual))
    return ENTRY.fill(entry=f"{name}{list(index) or ''}", old=old, new=new)


def _names(parts: Sequence[Quantity]) -> str:
    return ", ".join(f"`{part.name}`" for part in parts)


def _parts_of(result: Any) -> tuple[Quantity, ...]:
    """For a question that does not name what it returns."""
    if not isinstance(result, dict | tuple) or len(result) > MOST_PARTS:
        return ()
    if isinstance(result, dict):
        return tuple(Quantity(printable(str(key), 40), (key,)) for key in result)
    return tuple(Quantity(f"result[{place}]", (place,)) for place in range(len(result)))


def _in_words(value: Any) -> str:
    """Empty unless it is short, and can be worked out in the head."""
    words = repr(value) if _is_simple(value) else ""
    return words if len(words) <= LONGEST_VALUE and "`" not in words else ""


def _is_simple(value: Any) -> bool:
    if isinstance(value, list | tuple | dict):
        entries = value.values() if isinstance(value, dict) else value
        return len(value) <= LONGEST_VALUE and all(map(_is_simple, entries))
    return (
        value is None
        or isinstance(value, int | str)
        or (isinstance(value, float) and round(value, 2) == value)
    )
