"""What the terminal says after a run."""

import shlex
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from textwrap import shorten

from ..core.text import Text, joined, printable
from ..records import Results, name_and_id
from . import folder
from .corrections import TOTAL
from .results import Change

MOST_LINES = 10
LONGEST_LINE = 300
FILES = {
    folder.REPORT: Text("start here: who needs review, and what the class got wrong"),
    folder.GRADES: Text("a row for each student"),
    folder.FEEDBACK: Text("a page for each student"),
    folder.GRADEBOOK: Text("upload this to the LMS"),
    folder.FEEDBACK_ZIP: Text("upload this to Moodle as feedback files"),
    folder.GRADEBOOKS: Text("upload each file to its section of the LMS"),
    folder.WRITTEN: Text("mark written answers here, then grade again"),
    folder.OVERRIDES: Text("change any mark here, then grade again"),
}
COUNTS = Text("{assignment}: {students}. {graded} graded, {needs_review} to review, {unreadable} unreadable.")
SPREAD = Text("Out of {most:g}: mean {mean:.1f}, median {median:g}, lowest {lowest:g}, highest {highest:g}.")
DESK = Text("To review and mark in the browser: lstmkit review {out}")
NOT_GRADED = Text("Files not graded: {count}. The report gives the reason for each.")
MORE = Text("... and {count} more, in the report")
CHANGED = Text("This run changed the marks of {students}, as {file} lists.")
TOTALS = Text("Totals: {totals}.")
FROM_TO = Text("{who} from {before} to {after}")


def summary(results: Results, out: Path) -> str:
    students, lang = results.students, results.lang
    statuses = Counter(student.status for student in students)
    counts: dict[str, int] = {status: statuses[status] for status in ("graded", "needs_review", "unreadable")}
    lines = [COUNTS(lang, assignment=results.key.assignment, students=_students(len(students)), **counts)]
    if scores := [student.score for student in students if student.score is not None]:
        spread = {
            "mean": mean(scores),
            "median": median(scores),
            "lowest": min(scores),
            "highest": max(scores),
        }
        lines.append(SPREAD(lang, most=results.key.max_score, **spread))
    if results.skipped:
        lines.append(NOT_GRADED(lang, count=len(results.skipped)))
    flagged = [
        joined([name_and_id(s.name, s.id), s.notes[0]], ": ")
        for s in students
        if s.status != "graded" and s.notes
    ]
    lines += _section(Text("To review"), flagged, lang)
    lines += _section(Text("Notices"), results.notices, lang)
    paths = {str(out / name): use(lang) for name, use in FILES.items() if (out / name).exists()}
    width = max(map(len, paths))
    lines += ["", Text("Files")(lang), *(f"  {path:{width}}  {use}" for path, use in paths.items())]
    lines += ["", DESK(lang, out=shlex.quote(str(out)))]
    return "\n".join(lines)


def describe_changes(changes: Sequence[Change]) -> Text:
    changed = CHANGED.fill(students=_students(len({change.id for change in changes})), file=folder.CHANGES)
    totals = [
        FROM_TO.fill(who=name_and_id(one.name, one.id), before=_mark(one.before), after=_mark(one.after))
        for one in changes
        if one.question == TOTAL
    ]
    if not 0 < len(totals) <= MOST_LINES:
        return changed
    return joined([changed, TOTALS.fill(totals=joined(totals, "; "))], " ")


def _students(count: int) -> Text:
    if count == 1:
        return Text("1 student")
    return Text("{count} students").fill(count=count)


def _mark(score: float | None) -> Text | str:
    return Text("no mark") if score is None else f"{score:g}"


def _section(title: Text, items: Sequence[Text], lang: str) -> list[str]:
    lines = [f"  {_printable(item(lang))}" for item in items[:MOST_LINES]]
    if len(items) > MOST_LINES:
        lines.append(f"  {MORE(lang, count=len(items) - MOST_LINES)}")
    return ["", title(lang), *lines] if lines else []


def _printable(text: str) -> str:
    """Students choose names and file names, and must not steer the TA's terminal with them."""
    return shorten(printable(text, len(text)), LONGEST_LINE, placeholder=" ...")
