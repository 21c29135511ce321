"""From automatic marks and the TAs' sheets to totals, pages, gradebooks and the report. No student's code runs."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from .. import report
from ..core.text import Text
from ..records import Results
from . import folder
from .absence import absentees
from .blank_rows import prepare_sheets
from .corrections import read_corrections
from .marked import MarkedClass, read_marked, write_marked
from .results import Previous, changes_since, read_previous, write_changes, write_grades, write_results
from .scoring import Scored, score_class
from .settings import write_settings
from .summary import describe_changes
from .uploads import with_gradebook_details, write_uploads

PLAIN_ID = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,59}", re.I | re.ASCII)

EDITS_KEPT = Text(
    "Edits to {files} do not count, and are kept in {edited}/. To change a mark, use {overrides}."
).fill(edited=folder.EDITED, overrides=folder.OVERRIDES)
SHEET_GONE = Text("The last run's {files} is gone. Pass --gradebook for each sheet that you need.")
SHEETS_GONE = Text("The last run's {files} are gone. Pass --gradebook for each sheet that you need.")
NO_COURSE = Text("The last run had --course {course}. This one used the default points.")
PROVISIONAL = Text(
    "Provisional scores: {count}. Mark the written answers with `lstmkit review`, or in {written}."
).fill(written=folder.WRITTEN)
NOBODY_LATE = Text("Nobody got the late penalty. Moodle tells lateness in its worksheet: pass --gradebook.")


def settle_class(
    marked: MarkedClass, out: Path, add_files: Callable[[Path], None] = lambda new: None
) -> Results:
    """Makes or replaces the results in `out`, whatever gave the marks. Corrections that are there count."""
    refuse_other_results(out, marked.key.assignment)
    with folder.staging(out) as new:
        add_files(new)
        return publish_class(marked, out, new)


def settle_again(out: Path) -> Results:
    """Brings a results folder up to date with its sheets. It needs nothing outside that folder."""
    if not (out / folder.WORK).exists():
        read_marked(out)  # before the lock puts anything in a stranger's folder
    with folder.staging(out, folder.SETTLED, briefly=True) as new:
        marked = read_marked(out)
        results = _write_outputs(marked, out, new, folder.SETTLED)
        folder.publish(out, folder.SETTLED)
    return results


def refuse_other_results(out: Path, assignment: str) -> None:
    """Call it before the lock puts anything in a stranger's folder."""
    if not (out / folder.WORK).exists():
        read_previous(out, assignment)


def publish_class(marked: MarkedClass, out: Path, new: Path) -> Results:
    """`new` is the staging folder of `out`, with any plots in it."""
    settings = marked.settings
    students = tuple(
        replace(one, page=f"{folder.FEEDBACK}/{page_name(one.id)}.html") for one in marked.students
    )
    students = with_gradebook_details(students, marked.people, settings.books)
    leads = marked.leads or report.leads_of(students, marked.key, settings.course.lang, settings.similarity)
    marked = replace(marked, students=students, leads=leads, absent=absentees(settings.books, marked.people))
    (new / folder.REMEMBERED).mkdir(exist_ok=True)
    write_settings(settings, marked.key.assignment, new)
    write_marked(marked, new)
    results = _write_outputs(marked, out, new, folder.REPLACED)
    folder.publish(out)
    return results


def corrected(
    marked: MarkedClass, out: Path, previous: Previous, texts: Mapping[str, str] | None = None
) -> Scored:
    """The final marks, by the sheets as they are now, or as in `texts`."""
    corrections = read_corrections(out, marked.key, texts)
    late_rule = marked.settings.course.late_rule(marked.key.assignment)
    absent = {one.id for one in marked.absent}
    return score_class(
        marked.students, marked.key, corrections, late_rule, previous.given, previous.digests, absent
    )


def _write_outputs(marked: MarkedClass, out: Path, new: Path, replaced: tuple[str, ...]) -> Results:
    course = marked.settings.course
    previous = read_previous(out, marked.key.assignment)
    scored = corrected(marked, out, previous)
    results = Results(scored.key, course.lang, scored.students, marked.skipped, absent=marked.absent)

    write_results(results, scored.given, course.path.name if course.path else "", new)
    write_grades(results, new)
    results, uploading = write_uploads(marked.settings.books, results, marked.people, new)
    _write_pages(results, new)
    notices = [*marked.notices, *_cautions(marked, previous, results), *scored.notices]
    if folder.CHANGES in replaced and (changes := changes_since(previous, results)):
        write_changes(changes, new)
        notices.append(describe_changes(changes))
    notices += [*_lost_gradebooks(out, new), *uploading]
    if edited := folder.keep_edited(out, replaced):
        notices.append(EDITS_KEPT.fill(files=", ".join(edited[:5])))
    results = replace(results, notices=tuple(notices))
    report.write_report(results, new, leads=marked.leads)
    with folder.sheets_lock(out):
        prepare_sheets(out, marked.key, results.students)
    return results


def page_name(id: str) -> str:
    """A file name that every system takes, and that no other id gives."""
    if PLAIN_ID.fullmatch(id):
        return id
    words = "-".join(re.findall(r"[A-Za-z0-9]+", id))[:40] or "student"
    return f"{words}~{sha256(id.encode(errors='surrogatepass')).hexdigest()[:16]}"


def _write_pages(results: Results, new: Path) -> None:
    (new / folder.FEEDBACK).mkdir()
    for student in results.students:
        (new / student.page).write_bytes(report.feedback_page(student, results.key, results.lang).encode())


def _lost_gradebooks(out: Path, new: Path) -> list[Text]:
    def filled(root: Path) -> set[str]:
        paths = [*root.glob(folder.GRADEBOOK), *root.glob(f"{folder.GRADEBOOKS}/*.csv")]
        return {path.relative_to(root).as_posix() for path in paths}

    before, now = filled(out), filled(new)
    if len(now) >= len(before):
        return []
    gone = sorted(before - now)
    return [(SHEET_GONE if len(gone) == 1 else SHEETS_GONE).fill(files=", ".join(gone))]


def _cautions(marked: MarkedClass, previous: Previous, results: Results) -> list[Text]:
    course, cautions = marked.settings.course, []
    if previous.course and not course.path:
        cautions.append(NO_COURSE.fill(course=previous.course))
    if waiting := sum(bool(student.unmarked) for student in results.students):
        cautions.append(PROVISIONAL.fill(count=waiting))
    rule = course.late_rule(marked.key.assignment)
    has_no_source = not (marked.settings.sheets or rule.due or marked.key.assignment == "quiz")
    if rule.per_day and has_no_source and not any(s.late or s.penalty for s in results.students):
        cautions.append(NOBODY_LATE)
    return cautions
