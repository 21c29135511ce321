"""One run of `lstmkit grade`. Whatever can be refused is refused before anything is marked."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from .. import intake, lms, sandbox
from ..assignment import Assignment
from ..core.errors import InputError
from ..core.key import Key
from ..core.text import Text
from ..course import Course
from ..records import Results, Student
from . import folder, pool, reuse
from .corrections import read_corrections
from .marked import MarkedClass, MarkedSubmission, read_marked
from .programs import write_programs
from .results import read_previous
from .settings import Settings, read_settings
from .settling import publish_class, refuse_other_results
from .task import open_marker

# A pool process has hung when one submission takes this long, which no worker's own limits allow.
SPARE_SECONDS = 600
BUDGETS = 20

GRADING = Text("Grading")
FAILED_TWICE = Text(
    "The grader failed twice on this submission ({failure}), so it has no mark. Grade again, or give it a total in {overrides}."
).fill(overrides=folder.OVERRIDES)


@dataclass(frozen=True)
class Job:
    assignment: Assignment
    downloads: tuple[Path, ...]
    out: Path
    course: Course
    gradebooks: tuple[Path, ...] = ()
    columns: tuple[str, ...] = ()
    jobs: int | None = None
    confined: bool = True
    similarity: bool = False
    forget: bool = False  # the folder's options and automatic marks

    @property
    def inputs(self) -> list[Path]:
        return [path for path in (*self.downloads, *self.gradebooks, self.course.path) if path]


def grade_class(job: Job) -> Results:
    out = job.out
    folder.check_inputs(out, job.inputs)
    refuse_other_results(out, job.assignment.name)
    settings = _settings(job)
    if (lang := settings.course.lang_for(job.assignment)) != settings.course.lang:
        settings = replace(settings, lang=lang)
    books = settings.books
    with sandbox.launcher(job.confined):
        pass  # refuses where confinement is impossible
    key = settings.course.key_for(job.assignment)
    staff_files = [out, *(Path(file.path) for file in settings.files)]
    download = intake.discover_all(job.downloads, key, lms.LMSS, exclude=staff_files)
    late_rule = settings.course.late_rule(key.assignment)
    submissions, late_notices = lms.gradescope.with_lateness(
        download.submissions, late_rule, key.assignment, bool(settings.sheets)
    )

    with folder.staging(out) as new:
        read_previous(out, key.assignment)
        read_corrections(out, key)  # and again when settling, since a TA may go on marking meanwhile
        conditions = reuse.conditions(key, settings.course.lang, job.confined)
        last = _last_marked(job, conditions) or MarkedClass(key, ())
        marker = _Marker(job, key, settings.course.lang, staff_files, new)
        outcomes, reusable = marker.mark_changed(submissions, last.reusable)
        groups = intake.identify(submissions, [outcome.identity for outcome in outcomes], books)
        students = tuple(
            _student(person, outcome, "" if books else submission.section)
            for members, outcome, submission in zip(groups, outcomes, submissions, strict=True)
            for person in members
        )
        is_same_work = _work(last.students) == _work(students)
        has_same_leads = is_same_work and last.settings.similarity == settings.similarity
        marked = MarkedClass(
            key,
            students,
            settings,
            people=tuple(person for members in groups for person in members),
            skipped=(*download.skipped, *(file for outcome in outcomes for file in outcome.skipped)),
            notices=(*settings.outdated(), *late_notices),
            leads=last.leads if has_same_leads else None,
            conditions=conditions,
            reusable=reusable,
        )
        write_programs(key, {outcome.digest: outcome.statements for outcome in outcomes}, new)
        return publish_class(marked, out, new)


def _settings(job: Job) -> Settings:
    given = Settings.given(job.course, job.gradebooks, job.columns, job.similarity)
    if job.forget:
        return given
    folder.recover(job.out)
    return given.over(read_settings(job.out))


def _last_marked(job: Job, conditions: str) -> MarkedClass | None:
    with suppress(InputError):
        if not job.forget and (last := read_marked(job.out)).conditions == conditions:
            return last
    return None


def _work(students: Sequence[Student]) -> list[object]:
    return [(s.id, s.name, s.group, s.digest, s.questions, s.code, s.written) for s in students]


@dataclass(frozen=True)
class _Marker:
    job: Job
    key: Key
    lang: str
    staff_files: Sequence[Path]
    new: Path

    def mark_changed(
        self, submissions: Sequence[intake.Submission], known: Mapping[str, MarkedSubmission]
    ) -> tuple[list[MarkedSubmission], dict[str, MarkedSubmission]]:
        """Each submission's marks, and those that the next run may keep."""
        digests = list(map(reuse.files_digest, submissions))
        outcomes = {
            index: known[digest]
            for index, digest in enumerate(digests)
            if digest in known and reuse.carry_plots(known[digest], self.job.out, self.new)
        }
        if changed := [index for index in range(len(submissions)) if index not in outcomes]:
            outcomes.update(zip(changed, self._mark([submissions[index] for index in changed]), strict=True))
        ordered = [outcomes[index] for index in range(len(submissions))]
        pairs = zip(digests, ordered, strict=True)
        return ordered, {
            digest: outcome for digest, outcome in pairs if digest and reuse.is_repeatable(outcome)
        }

    def _mark(self, submissions: Sequence[intake.Submission]) -> list[MarkedSubmission]:
        job = self.job
        private = (*job.downloads, *self.staff_files, job.assignment.suite, job.assignment.lesson)
        marker = partial(open_marker, self.key, self.lang, self.new, job.confined, private)
        seconds = SPARE_SECONDS + BUDGETS * sum(question.seconds for question in self.key.questions)
        finished = pool.run_all(
            marker, submissions, job.jobs or pool.usable_cores(), seconds, fork=job.confined
        )
        outcomes: dict[int, MarkedSubmission] = {}
        seen: dict[Any, Any] = {}
        with (
            closing(finished),
            click.progressbar(
                finished, len(submissions), GRADING(self.lang), show_pos=True, file=sys.stderr
            ) as bar,
        ):
            for done in bar:
                outcome = done.result or MarkedSubmission(submissions[done.index].path)
                outcomes[done.index] = _sharing(seen, replace(outcome, failure=done.failure))
        return [outcomes[index] for index in range(len(submissions))]


def _sharing(seen: dict[Any, Any], outcome: MarkedSubmission) -> MarkedSubmission:
    """Much of a class gets the same verdict, so one copy of each keeps a large class small."""
    for table in (outcome.questions, outcome.code):
        table.update({name: seen.setdefault(value, value) for name, value in table.items()})
    return outcome


def _student(person: intake.Person, outcome: MarkedSubmission, section: str) -> Student:
    failure = FAILED_TWICE.fill(failure=outcome.failure) if outcome.failure else None
    notes = [note for note in (failure, outcome.problem, *outcome.notes, *person.notes) if note]
    return Student(
        person.id,
        person.name,
        outcome.source,
        "unreadable" if outcome.problem else "needs_review" if notes else "graded",
        score=None,
        notes=tuple(dict.fromkeys(notes)),
        questions=outcome.questions,
        student_number=person.number,
        number_in_doubt=person.number_in_doubt,
        section=section,
        group=person.group,
        late=person.late,
        digest=outcome.digest,
        code=outcome.code,
        written=outcome.written,
        plots=outcome.plots,
        excerpts=outcome.excerpts,
        problem=outcome.problem,
    )
