"""What the terminal says after a run."""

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
    folder.REPORT: Text(
        "start here: who needs review, and what the class got wrong",
        "mulai di sini: siapa yang perlu ditinjau, dan di mana kelas keliru",
    ),
    folder.GRADES: Text("a row for each student", "satu baris untuk tiap mahasiswa"),
    folder.FEEDBACK: Text("a page for each student", "satu halaman untuk tiap mahasiswa"),
    folder.GRADEBOOK: Text("upload this to the LMS", "unggah ini ke LMS"),
    folder.FEEDBACK_ZIP: Text(
        "upload this to Moodle as feedback files", "unggah ini ke Moodle sebagai berkas umpan balik"
    ),
    folder.GRADEBOOKS: Text(
        "upload each file to its section of the LMS", "unggah tiap berkas ke kelasnya di LMS"
    ),
    folder.WRITTEN: Text(
        "mark written answers here, then grade again", "nilailah jawaban uraian di sini, lalu nilai ulang"
    ),
    folder.OVERRIDES: Text(
        "change any mark here, then grade again", "ubah nilai apa pun di sini, lalu nilai ulang"
    ),
}
COUNTS = Text(
    "{assignment}: {students}. {graded} graded, {needs_review} to review, {unreadable} unreadable.",
    "{assignment}: {students}. {graded} dinilai, {needs_review} perlu ditinjau, {unreadable} tidak terbaca.",
)
SPREAD = Text(
    "Out of {most:g}: mean {mean:.1f}, median {median:g}, lowest {lowest:g}, highest {highest:g}.",
    "Dari {most:g}: rata-rata {mean:.1f}, median {median:g}, terendah {lowest:g}, tertinggi {highest:g}.",
)
NOT_GRADED = Text(
    "Files not graded: {count}. The report gives the reason for each.",
    "Berkas yang tidak dinilai: {count}. Alasan masing-masing ada di laporan.",
)
MORE = Text("... and {count} more, in the report", "... dan {count} lagi, di laporan")
CHANGED = Text(
    "This run changed the marks of {students}, as {file} lists.",
    "Penilaian ini mengubah nilai {students}, seperti tercantum di {file}.",
)
TOTALS = Text("Totals: {totals}.", "Total: {totals}.")
FROM_TO = Text("{who} from {before} to {after}", "{who} dari {before} menjadi {after}")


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
        joined([name_and_id(s.name, s.id), s.notes[0]], ": ") for s in students if s.status != "graded"
    ]
    lines += _section(Text("To review", "Perlu ditinjau"), flagged, lang)
    lines += _section(Text("Notices", "Pemberitahuan"), results.notices, lang)
    paths = {str(out / name): use(lang) for name, use in FILES.items() if (out / name).exists()}
    width = max(map(len, paths))
    lines += ["", Text("Files", "Berkas")(lang), *(f"  {path:{width}}  {use}" for path, use in paths.items())]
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
        return Text("1 student", "1 mahasiswa")
    return Text("{count} students", "{count} mahasiswa").fill(count=count)


def _mark(score: float | None) -> Text | str:
    return Text("no mark", "tanpa nilai") if score is None else f"{score:g}"


def _section(title: Text, items: Sequence[Text], lang: str) -> list[str]:
    lines = [f"  {_printable(item(lang))}" for item in items[:MOST_LINES]]
    if len(items) > MOST_LINES:
        lines.append(f"  {MORE(lang, count=len(items) - MOST_LINES)}")
    return ["", title(lang), *lines] if lines else []


def _printable(text: str) -> str:
    """Students choose names and file names, and must not steer the TA's terminal with them."""
    return shorten(printable(text, len(text)), LONGEST_LINE, placeholder=" ...")
