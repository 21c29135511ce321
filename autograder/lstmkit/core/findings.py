"""Marks the answers that one session holds: the public cases and their words first, and then the hidden ones."""

from dataclasses import dataclass, replace

from .attempts import Attempt, Examiner
from .diagnose import advice, diagnose
from .failure import Failure
from .result import Verdict
from .session import WorkerSession
from .text import Text

FIX_FIRST = Text(
    "Fix `{name}` first: this answer uses it, and it does not pass yet.",
    "Perbaiki `{name}` lebih dulu: jawaban ini memakainya, dan fungsi itu belum lolos.",
)


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    attempt: Attempt  # the one that counts
    passes_in_public: bool
    session: WorkerSession

    @property
    def failures(self) -> list[Failure]:
        return [outcome.output for outcome in self.attempt.wrong if isinstance(outcome.output, Failure)]

    @property
    def merit(self) -> tuple[float | bool, ...]:
        """Among equal marks, the finding that got furthest tells the student most."""
        status = self.verdict.status
        lacks_something = any(failure.lack or failure.is_a(NameError) for failure in self.failures)
        has_run = self.attempt.run.fate != "lost" and not lacks_something
        is_answered = status != "missing" and not self.session.loader.is_unusable
        return (
            self.attempt.credit,
            self.passes_in_public and is_answered,
            is_answered,
            has_run,
            status == "failed",
        )


def examine(session: WorkerSession, lang: str) -> dict[str, Finding]:
    examiner = Examiner(session, session.key)
    graded = [question.id for question in session.key.questions if not question.dropped]
    # Everything that a student will read is settled before the worker has seen a hidden input.
    public = examiner.settle(hidden=False)
    explained = {name: explain(public[name], public, examiner, lang) for name in graded}
    final = examiner.settle(hidden=True)
    findings = {}
    for name in graded:
        verdict, early, attempt = explained[name], public[name], final[name]
        if early.passed and not attempt.passed:
            # With other stand-ins the public cases ran again, and could now echo a hidden input.
            same_help = examiner.attempt(attempt.question, early.stand_ins, hidden=True)
            verdict = diagnose(attempt if same_help.passed else same_help, examiner, lang)
        elif attempt.passed and (attempt.question.choices or not early.passed):
            verdict = diagnose(attempt, examiner, lang)
        if verdict.score != attempt.score:
            verdict = replace(verdict, score=attempt.score)
        findings[name] = Finding(verdict, attempt, early.passed, session)
    return findings


def explain(attempt: Attempt, others: dict[str, Attempt], examiner: Examiner, lang: str) -> Verdict:
    verdict = diagnose(attempt, examiner, lang)
    if attempt.passed:
        lines = advice(attempt, examiner, lang)
        return replace(verdict, message="\n".join([verdict.message, *lines])) if lines else verdict
    if verdict.status == "missing" and any(
        isinstance(o.output, Failure) and not o.output.file for o in attempt.wrong
    ):
        return verdict  # a driver found this very answer undone
    name = attempt.question.id
    if examiner.session.is_undone(name):
        return verdict
    for helper, other in others.items():
        is_to_blame = helper in attempt.run.reached - attempt.stand_ins and not other.passed
        can_stand_in = examiner.key.reference and other.question.stand_in
        if is_to_blame and not can_stand_in and helper != name and name not in other.run.reached:
            return Verdict("failed", verdict.score, verdict.max_score, FIX_FIRST(lang, name=helper))
    return verdict
