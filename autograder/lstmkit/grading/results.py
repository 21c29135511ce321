"""results.json, grades.csv and changes.csv, and what a regrade needs from the last run."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.judging.result import Verdict
from ..core.text import Text
from ..records import Results, Student
from ..sheets import as_cell, csv_bytes
from ..swap import check_vacant
from .corrections import TOTAL
from .folder import CHANGES, CHECKSUMS, GRADES, RESULTS, SHEETS
from .scoring import MarkVersions, round_score

FORMAT = 1
WAITING = Text("The score is provisional: {name} is not marked yet.")

Scores = dict[str, float | None]  # by question, the total included


@dataclass(frozen=True)
class Previous:
    names: dict[str, str] = field(default_factory=dict)
    scores: dict[str, Scores] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    given: MarkVersions = field(default_factory=dict)
    course: str = ""


@dataclass(frozen=True)
class Change:
    id: str
    name: str
    question: str
    before: float | None
    after: float | None


def read_previous(out: Path, assignment: str) -> Previous:
    """Refuses a folder that is not for this assignment's results."""
    if not (out / RESULTS).exists():
        if not (out / CHECKSUMS).exists():  # a folder that has had results may hold the TA's own files too
            check_vacant(out, allowed=SHEETS)
        return Previous()
    try:
        data = json.loads((out / RESULTS).read_bytes(), object_hook=_without_diagnosis)
        if data["assignment"] != assignment:
            raise InputError(
                f"{out} holds the results of {data['assignment']}. Give {assignment} a folder of its own."
            )
        students = {record["id"]: record for record in data["students"]}
        return Previous(
            {id: record["name"] for id, record in students.items()},
            {id: _scores(record) for id, record in students.items()},
            {id: record["digest"] for id, record in students.items()},
            {(m["id"], m["question"], m["score"]): m["version"] for m in data["corrections"]},
            data["course"],
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"{out / RESULTS} is damaged, or is not lstmkit's. Move it away, or give another folder."
        ) from None


def _without_diagnosis(record: dict[str, Any]) -> dict[str, Any]:
    """Most of a large class's file is messages, which a regrade has no use for."""
    return {"score": record["score"]} if record.keys() >= {"mistakes", "message"} else record


def _scores(record: dict[str, Any]) -> Scores:
    marks = record["questions"] | record["written"]
    return {name: mark["score"] for name, mark in marks.items()} | {TOTAL: record["score"]}


def changes_since(previous: Previous, results: Results) -> list[Change]:
    """A student who has come or gone is one change, of the total."""
    if not previous.scores:
        return []
    changes = []
    for student in results.students:
        after = _scores(_record(student, results))
        before = previous.scores.get(student.id, after | {TOTAL: None})
        for name in sorted(before | after, key=TOTAL.__eq__):
            if before.get(name) != after.get(name):
                changes.append(Change(student.id, student.name, name, before.get(name), after.get(name)))
    present = {student.id for student in results.students}
    for id, before in previous.scores.items():
        if id not in present and before[TOTAL] is not None:
            changes.append(Change(id, previous.names[id], TOTAL, before[TOTAL], None))
    return changes


def write_changes(changes: list[Change], folder: Path) -> None:
    rows = [(as_cell(c.id), as_cell(c.name), c.question, c.before, c.after) for c in changes]
    (folder / CHANGES).write_bytes(csv_bytes([("id", "name", "question", "before", "after"), *rows]))


def write_results(results: Results, given: MarkVersions, course: str, folder: Path) -> None:
    """A line for each student. Nothing in it depends on the clock or on the order of grading."""
    key = results.key
    head = {
        "format": FORMAT,
        "assignment": key.assignment,
        "max_score": round_score(key.max_score),
        "course": course,
    }
    lists = {
        "students": (_record(student, results) for student in results.students),
        "absent": map(vars, results.absent),
        "skipped": ({"path": file.path, "reason": file.reason(results.lang)} for file in results.skipped),
        "corrections": (
            {"id": id, "question": question, "score": round_score(score), "version": seen}
            for (id, question, score), seen in sorted(given.items())
        ),
    }
    with (folder / RESULTS).open("w", encoding="utf-8", newline="\n") as file:
        file.write(json.dumps(head).removesuffix("}"))
        for name, records in lists.items():
            file.write(f',\n "{name}": [')
            file.writelines(f"{',' if n else ''}\n  {json.dumps(record)}" for n, record in enumerate(records))
            file.write("]")
        file.write("}\n")


def _record(student: Student, results: Results) -> dict[str, Any]:
    return {
        "id": student.id,
        "name": student.name,
        "source": student.source,
        "status": student.status,
        "score": student.score,
        "notes": [note(results.lang) for note in student.notes],
        "student_number": student.student_number,
        "number_in_doubt": student.number_in_doubt,
        "numbers": student.numbers,
        "section": student.section,
        "excused": student.excused,
        "group": student.group,
        "late": student.late,
        "days_late": student.days_late,
        "penalty": student.penalty,
        "digest": student.digest,
        "page": student.page,
        "questions": {name: _verdict(verdict) for name, verdict in student.questions.items()},
        "written": {
            asked.id: {
                "score": _optional(student.written_scores.get(asked.id)),
                "max_score": round_score(asked.points),
                "comment": student.written_comments.get(asked.id, ""),
                "items": student.written_items.get(asked.id, ()),
            }
            for asked in results.key.written
        },
        "unmarked": student.unmarked,
        "reviewed": student.review is not None,
        "overrides": [
            vars(override)
            | {"question": override.question or TOTAL}
            | {"score": round_score(override.score), "was": _optional(override.was)}
            for override in student.overrides
        ],
    }


def _verdict(verdict: Verdict) -> dict[str, Any]:
    return {
        "status": verdict.status,
        "score": round_score(verdict.score),
        "max_score": round_score(verdict.max_score),
        "mistakes": list(dict.fromkeys(mistake.id for mistake in verdict.mistakes)),
        "quantity": verdict.quantity,
        "step": verdict.step,
        "line": verdict.place and {"cell": int(verdict.place.cell or 1), "line": verdict.place.line},
        "message": verdict.message,
        "why": verdict.why,
    }


def _optional(score: float | None) -> float | None:
    return None if score is None else round_score(score)


def write_grades(results: Results, folder: Path) -> None:
    (folder / GRADES).write_bytes(csv_bytes(_grade_rows(results)))


def _grade_rows(results: Results) -> Iterator[list[object]]:
    key = results.key
    questions = [q.id for q in key.questions if not q.dropped] + [w.id for w in key.written if w.points]
    about = ["student_number", "group", "late", "source", "page", "section"]
    header = ["id", "name", "status", "score", "max_score", *questions, "penalty", "notes", *about]
    yield list(header)
    for student in results.students:
        scores = {name: verdict.score for name, verdict in student.questions.items()} | student.written_scores
        notes = [*student.notes, *(WAITING.fill(name=name) for name in student.unmarked)]
        yield [
            *map(as_cell, (student.id, student.name, student.status)),
            student.score,
            round_score(key.max_score),
            *(_optional(scores.get(name)) for name in questions),
            student.penalty,
            as_cell(" ".join(note(results.lang) for note in notes)),
            *(as_cell(getattr(student, name)) for name in about),
        ]
    for one in results.absent:
        cells = {"id": one.id, "name": one.name, "status": "excused" if one.excused else "absent"}
        cells |= {"max_score": str(round_score(key.max_score)), "section": one.section}
        yield [as_cell(cells.get(title, "")) for title in header]
