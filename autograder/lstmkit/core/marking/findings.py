"""Marks the answers that one session holds: the public cases and their words first, and then the hidden ones."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from ..execution.worker_session import WorkerSession
from ..feedback.diagnose import diagnose, explain
from ..feedback.repair import agreeing, find_repairs, is_worth_a_search, with_slip
from ..judging.attempts import Attempt
from ..judging.best import Attempts, StaffExaminer
from ..judging.result import Verdict
from .slips import SlipMarker

# Given the attempts at the public cases, the questions in which the line of a slip may be sought.
Searchable = Callable[[WorkerSession, Attempts], Collection[str]]


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    attempt: Attempt  # the one that counts
    passes_in_public: bool
    session: WorkerSession
    awaits_search: bool = False

    @property
    def merit(self) -> tuple[float | bool, ...]:
        """Among equal marks, the finding that got furthest tells the student most."""
        status = self.verdict.status
        lacks_something = any(failure.lack or failure.is_a(NameError) for failure in self.attempt.failures)
        has_run = self.attempt.run.exit_status != "lost" and not lacks_something
        is_answered = status != "missing" and not self.session.loader.is_unusable
        return (
            self.attempt.passed,
            self.verdict.score,
            self.attempt.credit,
            self.passes_in_public and is_answered,
            is_answered,
            has_run,
            status == "failed",
        )


def all_questions(session: WorkerSession, public: Attempts) -> Collection[str]:
    return public.keys()


def examine(session: WorkerSession, lang: str, searchable: Searchable = all_questions) -> dict[str, Finding]:
    examiner = StaffExaminer(session, session.key)
    graded = [question.id for question in session.key.marked]
    # Everything that a student will read is settled before the worker has seen a hidden input.
    public = examiner.best_attempts(hidden=False)
    explained = {name: explain(public[name], public, examiner, lang) for name in graded}
    unexplained = [name for name in graded if is_worth_a_search(public[name], explained[name], public)]
    put_off = set(unexplained).difference(searchable(session, public) if unexplained else ())
    work = session.patience.search_work
    repairs = agreeing(
        {name: find_repairs(public[name], examiner, work) for name in unexplained if name not in put_off}
    )
    explained |= {name: with_slip(explained[name], repairs[name], examiner, name, lang) for name in repairs}
    if session.has_searched:
        session.close()  # an edit may have left anything behind
    final = examiner.best_attempts(hidden=True)
    slips = SlipMarker(examiner, lang)
    findings = {}
    for name in graded:
        verdict = _after_hidden_cases(explained[name], public[name], final[name], examiner, lang)
        if session.key.reference:  # students' own keys hold no hidden cases, and give no marks
            verdict = slips.marked(verdict, public[name], repairs.get(name, ()))
        findings[name] = Finding(verdict, final[name], public[name].passed, session, name in put_off)
    return findings


def _after_hidden_cases(
    verdict: Verdict, public: Attempt, final: Attempt, examiner: StaffExaminer, lang: str
) -> Verdict:
    if public.passed and not final.passed:
        # With other stand-ins the public cases ran again, and could now echo a hidden input.
        same_help = examiner.attempt(final.question, public.stand_ins, hidden=True)
        verdict = diagnose(final if same_help.passed else same_help, examiner, lang)
    elif final.passed and (final.question.is_variable or not public.passed):
        verdict = diagnose(final, examiner, lang)
    return verdict if verdict.score == final.score else replace(verdict, score=final.score)
