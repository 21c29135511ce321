"""Reads a folder's results.json, of any release."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.source.identity import full_numbers
from ..core.text import Text, printable
from .entries import Entry, Mark, Source

FORMAT = 1
QUIZ = "quiz"
# The first release wrote no `number_in_doubt`. Each of its notes that doubts a typed number has these words.
ABOUT_THE_NUMBER = re.compile(r"[Ss]tudent number|\bNIM\b")

UNREADABLE = Text("the submission has no mark")
WRITTEN_WAITS = Text("a written answer is not marked")
REVIEW_WAITS = Text("the review is not settled")


def read_results(folder: Path, columns: Collection[str]) -> Source:
    file = folder / "results.json"
    if not file.is_file():
        raise InputError(f"{folder} has no results.json. Give the folder that `lstmkit grade` wrote.")
    try:
        data = json.loads(file.read_bytes(), object_hook=_without_prose)
        if data["format"] != FORMAT:
            raise InputError(f"{file} has format {data['format']!r}. Use the lstmkit that wrote it.")
        assignment, most = _text(data["assignment"]), _number(data["max_score"])
        column = _column(folder, assignment, columns)
        students = data["students"]
        entries = [_entry(file, one, {column: _mark(one, most)}, assignment) for one in students]
        entries += [_entry(file, one, {column: _absence(one)}, assignment) for one in data.get("absent", ())]
        asked = next((_asked(one) for one in students if one.get("questions")), {})
        shares = {name: _number(question["max_score"]) / most for name, question in asked.items()}
    except json.JSONDecodeError as error:
        raise InputError(f"{file}, line {error.lineno} is damaged: {error.msg}. Grade again.") from None
    except (ValueError, KeyError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        raise InputError(f"{file} is damaged, or is not lstmkit's ({error!r:.100}). Grade again.") from None
    return Source(file, (column,), tuple(entries), assignment, shares)


def _column(folder: Path, assignment: str, columns: Collection[str]) -> str:
    """Every quiz calls itself "quiz", so its folder's name comes first."""
    own = folder.resolve().name
    for name in (own, assignment) if assignment == QUIZ else (assignment, own):
        if name in columns:
            return name
    raise InputError(
        f"{folder} holds the results of {assignment}, which has no line under [term.weights]. "
        f"Add one, such as {assignment} = 0, or leave the folder out."
    )


def _without_prose(record: dict[str, Any]) -> dict[str, Any]:
    """Messages are most of a large class's file."""
    record.pop("message", None)
    return record


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r} is not text")
    return printable(value).strip()


def _texts(values: object) -> list[str]:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise TypeError(f"{values!r} is not a list of texts")
    return values


def _number(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value < 10**9:
        raise ValueError(f"{value!r} is not a score")
    return float(value)


def _entry(file: Path, record: dict[str, Any], marks: dict[str, Mark], assignment: str) -> Entry:
    id, name = _text(record["id"]), _text(record["name"])
    numbers = tuple(map(_text, _texts(record.get("numbers") or [])))
    typed = _text(record.get("student_number") or "")
    if assignment == QUIZ and not numbers and _handed_in(record):
        numbers = (typed or id,)  # from the roster
    elif not typed and _id_is_a_student_number(id, record):
        typed = id
    return Entry(
        file,
        id,
        "" if name == id else name,
        marks,
        section=_text(record.get("section") or ""),
        numbers=numbers,
        typed=typed,
        number_in_doubt=_is_number_in_doubt(record),
        named_by_lms=name != id and id.isdigit() and id != typed,
    )


def _handed_in(record: dict[str, Any]) -> bool:
    return "status" in record  # those under "absent" have none


def _is_number_in_doubt(record: dict[str, Any]) -> bool:
    if "number_in_doubt" in record:
        return _flag(record, "number_in_doubt")
    return any(map(ABOUT_THE_NUMBER.search, _texts(record.get("notes", []))))


def _id_is_a_student_number(id: str, record: dict[str, Any]) -> bool:
    """An LMS's id can be as long as one, but it is never the whole name of a folder or file."""
    if full_numbers(id) != (id,) or not _handed_in(record):
        return False
    return "student_number" not in record or id in re.split(r"[/.]", record["source"])


def _absence(record: dict[str, Any]) -> Mark:
    return Mark("excused" if _flag(record, "excused") else "missing")


def _flag(record: dict[str, Any], name: str) -> bool:
    value = record.get(name, False)
    if not isinstance(value, bool):
        raise TypeError(f"{value!r} is neither true nor false")
    return value


def _asked(record: dict[str, Any]) -> dict[str, Any]:
    return record.get("questions", {}) | record.get("written", {})


def _mark(record: dict[str, Any], most: float) -> Mark:
    if _flag(record, "excused"):
        return Mark("excused")
    if record["status"] not in ("graded", "needs_review", "unreadable"):
        raise ValueError(f"{record['status']!r} is not a status")
    if record["score"] is None:
        return Mark("unmarked", why=UNREADABLE)
    why = None
    if record.get("unmarked"):
        why = WRITTEN_WAITS
    elif record["status"] != "graded":
        why = REVIEW_WAITS
    return Mark(
        "provisional" if why else "marked",
        percent=100 * _number(record["score"]) / most,
        why=why,
        questions={} if _has_total_by_hand(record) else _fractions(record),
        mistakes=_mistakes(record),
    )


def _has_total_by_hand(record: dict[str, Any]) -> bool:
    return any(one["question"] == "total" and one["score"] is not None for one in record.get("overrides", ()))


def _fractions(record: dict[str, Any]) -> dict[str, float | None]:
    fractions: dict[str, float | None] = {}
    for name, question in _asked(record).items():
        if most := _number(question["max_score"]):
            fractions[name] = None if question["score"] is None else _number(question["score"]) / most
    return fractions


def _mistakes(record: dict[str, Any]) -> frozenset[str]:
    questions = _asked(record).values()
    return frozenset(id for question in questions for id in _texts(question.get("mistakes") or []))
