"""What the terminal says after a run."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from textwrap import shorten

from ..core.text import printable
from ..records import Results
from . import folder
from .corrections import TOTAL
from .results import Change

MOST_LINES = 10
LONGEST_LINE = 300
FILES = {
    folder.REPORT: "start here: who needs review, and what the class got wrong",
    folder.GRADES: "a row for each student",
    folder.FEEDBACK: "a page for each student",
    folder.GRADEBOOK: "upload this to the LMS",
    folder.FEEDBACK_ZIP: "upload this to Moodle as feedback files",
    folder.GRADEBOOKS: "upload each file to its section of the LMS",
    folder.WRITTEN: "mark written answers here, then grade again",
    folder.OVERRIDES: "change any mark here, then grade again",
}


def summary(results: Results, out: Path) -> str:
    students = results.students
    count = Counter(student.status for student in students)
    lines = [
        f"{results.key.assignment}: {_students(len(students))}. "
        f"{count['graded']} graded, {count['needs_review']} to review, {count['unreadable']} unreadable."
    ]
    if scores := [student.score for student in students if student.score is not None]:
        lines.append(
            f"Out of {results.key.max_score:g}: mean {mean(scores):.1f}, median {median(scores):g}, "
            f"lowest {min(scores):g}, highest {max(scores):g}."
        )
    if results.skipped:
        lines.append(f"Files not graded: {len(results.skipped)}. The report gives the reason for each.")
    flagged = [student for student in students if student.status != "graded"]
    lines += _section("To review", [f"{_who(s.id, s.name)}: {s.notes[0]}" for s in flagged])
    lines += _section("Notices", results.notices)
    paths = {str(out / name): use for name, use in FILES.items() if (out / name).exists()}
    width = max(map(len, paths))
    return "\n".join([*lines, "", "Files", *(f"  {path:{width}}  {use}" for path, use in paths.items())])


def describe_changes(changes: Sequence[Change]) -> str:
    totals = [
        f"{_who(change.id, change.name)} from {_mark(change.before)} to {_mark(change.after)}"
        for change in changes
        if change.question == TOTAL
    ]
    students = _students(len({change.id for change in changes}))
    examples = f" Totals: {'; '.join(totals)}." if 0 < len(totals) <= MOST_LINES else ""
    return f"This run changed the marks of {students}, as {folder.CHANGES} lists.{examples}"


def _students(count: int) -> str:
    return f"{count} student{'s' * (count != 1)}"


def _mark(score: float | None) -> str:
    return "no mark" if score is None else f"{score:g}"


def _who(id: str, name: str) -> str:
    return f"{name} ({id})" if name and name != id else id


def _section(title: str, items: Sequence[str]) -> list[str]:
    lines = [f"  {_printable(item)}" for item in items[:MOST_LINES]]
    if len(items) > MOST_LINES:
        lines.append(f"  ... and {len(items) - MOST_LINES} more, in the report")
    return ["", title, *lines] if lines else []


def _printable(text: str) -> str:
    """Students choose names and file names, and must not steer the TA's terminal with them."""
    return shorten(printable(text, len(text)), LONGEST_LINE, placeholder=" ...")
