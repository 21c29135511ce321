"""What grading a class gives. Every output is written from these."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from .core.judging.result import Verdict
from .core.key import Key
from .core.text import Text

DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # one of them can reverse the rest of a sentence


@dataclass(frozen=True)
class Override:
    question: str  # empty for the total
    score: float
    reason: str
    stale: bool = False  # the submission has changed since
    was: float | None = None  # the mark without it


@dataclass(frozen=True)
class Excerpt:
    """An answer that was not marked, since it stands in another file or in a cell that is not run."""

    question: str
    code: str  # empty where the other file has no answer
    file: str
    cell: int = 0


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    source: str
    status: Literal["graded", "needs_review", "unreadable"]
    score: float | None  # final: with written marks, overrides and any late penalty
    notes: tuple[Text, ...] = ()  # for the TA
    questions: dict[str, Verdict] = field(default_factory=dict)  # with overrides, without dropped questions
    student_number: str = ""  # as typed in the file
    group: str = ""  # shared by the members of one submission
    late: str = ""  # as the LMS tells it
    penalty: float = 0  # in points, already taken off the score
    digest: str = ""  # of the graded file
    code: dict[str, str] = field(default_factory=dict)  # each answered question, with its own helpers
    written: dict[str, str] = field(default_factory=dict)
    written_scores: dict[str, float] = field(default_factory=dict)
    plots: tuple[str, ...] = ()  # PNG files, relative to the output folder
    overrides: tuple[Override, ...] = ()
    page: str = ""  # the feedback page, relative to the output folder
    written_comments: dict[str, str] = field(default_factory=dict)  # the TA's, for the student
    unmarked: tuple[str, ...] = ()  # written questions that the score still waits for
    problem: Text | None = None  # why the submission is unreadable
    gradebook_maximum: float | None = None  # what their row in the LMS is out of
    numbers: tuple[str, ...] = ()  # from that row: ID number, login, email
    section: str = ""
    review: str | None = None  # what a TA wrote on letting the mark stand, if one did
    written_items: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the rubric's, that are ticked
    excerpts: tuple[Excerpt, ...] = ()
    days_late: int | None = 0  # that the penalty is for. None where only the fact is known
    penalty_working: Text | None = None  # how it comes about, or why there is none
    penalty_waits: bool = False  # for a TA to say how late the work was
    number_in_doubt: bool = False  # `student_number` may be somebody else's
    excused: bool = False  # in the gradebook


@dataclass(frozen=True)
class Absentee:
    """A row of a gradebook that no submission leads to."""

    id: str
    name: str
    numbers: tuple[str, ...]
    section: str
    excused: bool


def scaled(score: float, max_score: float, maximum: float) -> float:
    """A score as a gradebook has it, out of `maximum`."""
    return min(round(score * maximum / (max_score or 1), 2), maximum)


def name_and_id(name: str, id: str) -> str:
    return DIRECTION_MARKS.sub("", f"{name} ({id})" if name and name != id else id)


def work_of(student: Student) -> tuple[str, str]:
    """The same for all the members of a group, and for nobody else."""
    return (student.group, student.digest) if student.group else ("", student.id)


@dataclass(frozen=True)
class SkippedFile:
    path: str
    reason: Text


@dataclass(frozen=True)
class Results:
    key: Key
    lang: str
    students: tuple[Student, ...]
    skipped: tuple[SkippedFile, ...] = ()
    notices: tuple[Text, ...] = ()  # about the class: absent students, marks changed by a regrade
    absent: tuple[Absentee, ...] = ()


def is_results_folder(names: Iterable[str]) -> bool:
    """Whether a folder that holds these was written from `Results`."""
    return {"results.json", "grades.csv", "report.html", "feedback"} <= set(names)
