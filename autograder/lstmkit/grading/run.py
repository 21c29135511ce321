"""One run of `lstmkit grade`. Whatever can be refused is refused before anything is marked."""

import re
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import click

from .. import intake, lms, report, sandbox
from ..assignment import Assignment
from ..core.key import Key
from ..core.text import Text
from ..course import Course
from ..records import Results, Student
from . import folder, pool
from .corrections import prepare_sheets, read_corrections
from .results import (
    Change,
    Previous,
    changes_since,
    read_previous,
    write_changes,
    write_grades,
    write_results,
)
from .scoring import score_class
from .summary import describe_changes
from .task import MarkedSubmission, open_marker
from .uploads import write_uploads

# A pool process has hung when one submission takes this long, which no worker's own limits allow.
SPARE_SECONDS = 600
BUDGETS = 20
PLAIN_ID = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,59}", re.I | re.ASCII)

GRADING = Text("Grading")
FAILED_TWICE = Text(
    "The grader failed twice on this submission ({failure}), so it has no mark. Grade again, or give it a total in {overrides}."
).fill(overrides=folder.OVERRIDES)
EDITS_KEPT = Text(
    "Edits to {files} do not count, and are kept in {edited}/. To change a mark, use {overrides}."
).fill(edited=folder.EDITED, overrides=folder.OVERRIDES)
SHEET_GONE = Text("The last run's {files} is gone. Pass --gradebook for each sheet that you need.")
SHEETS_GONE = Text("The last run's {files} are gone. Pass --gradebook for each sheet that you need.")
NO_COURSE = Text("The last run had --course {course}. This one used the default points.")
PROVISIONAL = Text(
    "Provisional scores: {count}. Mark the written answers in {written}, and grade again."
).fill(written=folder.WRITTEN)
NOBODY_LATE = Text("Nobody got the late penalty. Moodle tells lateness in its worksheet: pass --gradebook.")


@dataclass(frozen=True)
class Job:
    assignment: Assignment
    submissions: Path
    out: Path
    course: Course
    gradebooks: tuple[Path, ...] = ()
    columns: tuple[str, ...] = ()
    jobs: int | None = None
    confined: bool = True
    similarity: bool = False

    @property
    def inputs(self) -> list[Path]:
        return [path for path in (self.submissions, *self.gradebooks, self.course.path) if path]


def grade_class(job: Job) -> Results:
    out = job.out
    folder.check_inputs(out, job.inputs)
    if not (out / folder.WORK).exists():
        read_previous(out, job.assignment.name)  # before the lock puts anything in a stranger's folder
    if job.similarity:
        report.require_copydetect()
    books = lms.open_gradebooks(job.gradebooks, job.columns)
    with sandbox.launcher(job.confined):
        pass  # refuses where confinement is impossible
    key = job.course.key_for(job.assignment)
    download = intake.discover(job.submissions, key, lms.LMSS, exclude=[out, *job.inputs[1:]])

    with folder.staging(out) as new:
        previous = read_previous(out, key.assignment)
        read_corrections(out, key)  # and again below, since a TA may go on marking meanwhile
        outcomes = _mark_all(job, key, download.submissions, new)
        groups = intake.identify(download.submissions, [o.reading.identity for o in outcomes], books)
        students = [
            _student(person, outcome)
            for members, outcome in zip(groups, outcomes, strict=True)
            for person in members
        ]
        corrections = read_corrections(out, key)
        scored = score_class(
            students, key, corrections, job.course.late_penalty, previous.given, previous.digests
        )
        skipped = (*download.skipped, *(file for o in outcomes for file in o.reading.skipped))
        results = Results(key, job.course.lang, scored.students, skipped)
        changes = changes_since(previous, results)

        write_results(results, scored.given, job.course.path.name if job.course.path else "", new)
        write_grades(results, new)
        results, uploading = write_uploads(
            books, results, [person for members in groups for person in members], new
        )
        _write_pages(results, new)
        notices = [*_cautions(job, previous, results), *scored.notices, *_write_changes(changes, new)]
        notices += [*_lost_gradebooks(out, new), *uploading]
        if edited := folder.keep_edited(out):
            notices.append(EDITS_KEPT.fill(files=", ".join(edited[:5])))
        results = replace(results, notices=tuple(notices))
        report.write_report(results, new, job.similarity)
        prepare_sheets(out, key, results.students)
        folder.publish(out)
    return results


def _mark_all(
    job: Job, key: Key, submissions: Sequence[intake.Submission], new: Path
) -> list[MarkedSubmission]:
    private = (*job.inputs, job.out, job.assignment.suite, job.assignment.lesson)
    marker = partial(open_marker, key, job.course.lang, new, job.confined, private)
    seconds = SPARE_SECONDS + BUDGETS * sum(question.seconds for question in key.questions)
    finished = pool.run_all(marker, submissions, job.jobs or pool.usable_cores(), seconds, fork=job.confined)
    outcomes: dict[int, MarkedSubmission] = {}
    seen: dict[Any, Any] = {}
    with (
        closing(finished),
        click.progressbar(
            finished, len(submissions), GRADING(job.course.lang), show_pos=True, file=sys.stderr
        ) as bar,
    ):
        for done in bar:
            outcome = done.result or MarkedSubmission(intake.Reading(submissions[done.index].path))
            outcomes[done.index] = _sharing(seen, replace(outcome, failure=done.failure))
    return [outcomes[index] for index in range(len(submissions))]


def _sharing(seen: dict[Any, Any], outcome: MarkedSubmission) -> MarkedSubmission:
    """Much of a class gets the same verdict, so one copy of each keeps a large class small."""
    for table in (outcome.questions, outcome.code):
        table.update({name: seen.setdefault(value, value) for name, value in table.items()})
    return outcome


def _student(person: intake.Person, outcome: MarkedSubmission) -> Student:
    reading = outcome.reading
    problem = intake.explained(reading.problem) if reading.problem else None
    failure = FAILED_TWICE.fill(failure=outcome.failure) if outcome.failure else None
    notes = [note for note in (failure, problem, *reading.notes, *outcome.review, *person.notes) if note]
    return Student(
        person.id,
        person.name,
        reading.source,
        "unreadable" if reading.problem else "needs_review" if notes else "graded",
        score=None,
        notes=tuple(dict.fromkeys(notes)),
        questions=outcome.questions,
        student_number=person.number,
        group=person.group,
        late=person.late,
        digest=reading.digest,
        code=outcome.code,
        written=outcome.written,
        plots=outcome.plots,
        page=f"{folder.FEEDBACK}/{page_name(person.id)}.html",
        problem=problem,
    )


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


def _write_changes(changes: list[Change], new: Path) -> list[Text]:
    if not changes:
        return []
    write_changes(changes, new)
    return [describe_changes(changes)]


def _lost_gradebooks(out: Path, new: Path) -> list[Text]:
    def filled(root: Path) -> set[str]:
        paths = [*root.glob(folder.GRADEBOOK), *root.glob(f"{folder.GRADEBOOKS}/*.csv")]
        return {path.relative_to(root).as_posix() for path in paths}

    before, now = filled(out), filled(new)
    if len(now) >= len(before):
        return []
    gone = sorted(before - now)
    return [(SHEET_GONE if len(gone) == 1 else SHEETS_GONE).fill(files=", ".join(gone))]


def _cautions(job: Job, previous: Previous, results: Results) -> list[Text]:
    cautions = []
    if previous.course and not job.course.path:
        cautions.append(NO_COURSE.fill(course=previous.course))
    if waiting := sum(bool(student.unmarked) for student in results.students):
        cautions.append(PROVISIONAL.fill(count=waiting))
    if job.course.late_penalty and not job.gradebooks and not any(s.late for s in results.students):
        cautions.append(NOBODY_LATE)
    return cautions
