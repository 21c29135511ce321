"""Marks one document, or one answer in a live kernel. Every interface of the kit comes through here.

A slice of the file is tried first. Where that loses marks and could be the cause, the whole file is
replayed. Where this machine could be the cause, a TA is asked to look.
"""

from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from typing import Any

from ..errors import InputError
from ..execution.live import LiveSession
from ..execution.loader import THE_END, THE_START, Loader, Moment
from ..execution.patience import SEARCH_WORK, Patience
from ..execution.plan import Plan, ReplayPlan, SlicePlan
from ..execution.process import Launcher
from ..execution.staff import StaffHelpers
from ..execution.worker_session import WorkerSession
from ..feedback.diagnose import explain
from ..feedback.repair import find_repairs, is_worth_a_search, with_slip
from ..judging.attempts import Examiner
from ..judging.best import Attempts
from ..judging.result import Marks, Verdict
from ..key import Key, Question
from ..source.document import Document
from ..source.program import program
from ..text import Text
from . import doubts
from .findings import Finding, Searchable, all_questions, examine
from .when_to_replay import is_chosen_twice, ran_past_an_error, slice_is_in_doubt

CHECKS_TO_MARK = 3  # for each question, of those at which it looked better than at the end


def mark(
    document: Document, key: Key, launcher: Launcher, lang: str, patience: Patience | None = None
) -> Marks:
    with closing(Marking(document, key, launcher, lang, patience or Patience())) as marking:
        return marking.marks()


def check(
    namespace: dict[str, Any], key: Key, question_id: str, lang: str, work: int = SEARCH_WORK
) -> Verdict:
    """`work` bounds the search for the line of a slip."""
    questions = {question.id: question for question in key.questions}
    if question_id not in questions:
        raise InputError(f"There is no question {question_id!r}. The questions are: {', '.join(questions)}")
    examiner = Examiner(LiveSession(namespace, key), key)
    attempt = examiner.attempt(questions[question_id])
    helpers = {name: examiner.attempt(questions[name]) for name in questions if name in attempt.run.reached}
    verdict = explain(attempt, helpers, examiner, lang)
    if not is_worth_a_search(attempt, verdict, helpers):
        return verdict
    return with_slip(verdict, find_repairs(attempt, examiner, work), examiner, question_id, lang)


@lru_cache(maxsize=8)  # replies are remembered by their key
def _without_slow_questions(key: Key) -> Key:
    kept = (question for question in key.questions if question.is_quick or question.is_variable)
    return replace(key, questions=tuple(kept))


class Marking:
    def __init__(
        self, document: Document, key: Key, launcher: Launcher, lang: str, patience: Patience
    ) -> None:
        self._document, self._key, self._launcher = document, key, launcher
        self._lang, self._patience = lang, patience
        self._questions = {question.id: question for question in key.questions}
        self._whole = program(document, key.stubs)
        self._staff = StaffHelpers(key, launcher)
        self._still_asked = key  # what later workers are examined on
        self._best: dict[str, Finding] = {}
        self._doubts_at_checks: dict[str, list[Text]] = {}
        self._disputed: list[str] = []  # choices that the slice and the replay read differently

    def marks(self) -> Marks:
        sliced = SlicePlan(self._whole.needed_by(self._questions), self._key, self._document.files)
        with closing(self._session(sliced, THE_END)) as session:
            self._best = at_the_end = examine(session, self._lang, self._unless_replayed)
        if not self._is_anything_slow_at_stake():
            self._still_asked = _without_slow_questions(self._key)
        if self._needs_replay(session, {name: finding.attempt for name, finding in self._best.items()}):
            at_the_end = self._replay(is_strict=False)
            if ran_past_an_error([at_the_end[name] for name in self._lost()], self._whole):
                self._replay(is_strict=True)
        if waiting := [name for name, finding in self._best.items() if finding.awaits_search]:
            searched = self._examine(sliced, searchable=lambda *_: waiting)
            self._best |= {name: searched[name] for name in waiting}
        verdicts = {name: finding.verdict for name, finding in self._best.items()}
        return Marks(verdicts, *self._doubts(at_the_end))

    def close(self) -> None:
        self._staff.close()

    def _doubts(self, at_the_end: dict[str, Finding]) -> tuple[tuple[Text, ...], tuple[str, ...]]:
        """Why a TA should look, and the questions whose answers seem misplaced."""
        notes, misplaced = [doubts.TWO_CHOICES.fill(name=name) for name in self._disputed], []
        for name in self._lost():
            notes += doubts.about_loss(self._best[name], at_the_end[name], self._document, self._whole)
            notes += self._doubts_at_checks.get(name, [])[:1]
            is_missing = self._best[name].verdict.status == "missing"
            if is_missing and (sightings := list(doubts.about_misplacing(name, self._document))):
                notes += sightings
                misplaced.append(name)
        return tuple(dict.fromkeys(notes)), tuple(misplaced)

    def _lost(self) -> list[str]:
        return [name for name, finding in self._best.items() if not finding.attempt.passed]

    def _is_anything_slow_at_stake(self) -> bool:
        """Whether a slow question, such as training, has lost marks or is called by an answer that has."""
        lost = self._lost()
        at_stake = set(lost).union(*(self._best[name].attempt.run.reached for name in lost))
        return any(question.id in at_stake and not question.is_quick for question in self._key.questions)

    def _session(self, plan: Plan, moment: Moment) -> WorkerSession:
        loader = Loader(plan, self._launcher, moment)
        return WorkerSession(loader, self._still_asked, self._patience, self._staff)

    def _examine(
        self, plan: Plan, moment: Moment = THE_END, searchable: Searchable = all_questions
    ) -> dict[str, Finding]:
        with closing(self._session(plan, moment)) as session:
            return examine(session, self._lang, searchable)

    def _needs_replay(self, session: WorkerSession, sliced: Attempts) -> bool:
        is_in_doubt = slice_is_in_doubt(session, sliced, self._document, self._whole)
        return is_in_doubt and bool(find_spec("IPython"))  # a student who works in an editor may have none

    def _unless_replayed(self, session: WorkerSession, public: Attempts) -> Collection[str]:
        """No small edit mends a slice that lacks something, and trying them all takes seconds."""
        marked = {question.id: public[question.id] for question in self._key.marked}
        return () if self._needs_replay(session, marked) else marked.keys()

    def _replay(self, is_strict: bool) -> dict[str, Finding]:
        """Keeps each answer's best result: at its checks, or at the end. Gives those at the end."""
        coding = [name for name in self._lost() if not self._questions[name].is_variable]
        plan = ReplayPlan(self._document, self._whole, self._key, coding, is_strict)
        promises: list[tuple[float, Moment]] = []
        with closing(self._session(plan, THE_START)) as session:
            while (moment := session.loader.advance()) != THE_END:
                if moment.question in coding:
                    promises.append((self._promise(session, self._questions[moment.question]), moment))
            at_the_end = examine(session, self._lang)
        for name, finding in at_the_end.items():
            if self._questions[name].is_variable and not is_strict:
                self._settle_choice(finding)
            self._keep_if_better(finding)
        for name in coding:
            own = sorted((pair for pair in promises if pair[1].question == name), reverse=True)
            for credit, moment in own[:CHECKS_TO_MARK]:
                # In a new worker, since nothing that follows a hidden input may reach a message.
                if credit > self._best[name].attempt.credit:
                    self._keep_if_better(self._examine(plan, moment)[name])
        return at_the_end

    def _promise(self, session: WorkerSession, question: Question) -> float:
        """The most that the answer can earn at this check, as its public cases show."""
        attempt = Examiner(session, self._key).attempt(question)
        if any(failure.lack for failure in attempt.failures):
            self._doubts_at_checks[question.id] = list(doubts.about_attempt(attempt, session, self._whole))
        may_be_helped = (attempt.run.reached - {question.id}) & set(self._lost())
        return 1 if may_be_helped else attempt.credit

    def _keep_if_better(self, finding: Finding) -> None:
        name = finding.attempt.question.id
        self._best[name] = max(self._best[name], finding, key=lambda found: found.merit)

    def _settle_choice(self, replayed: Finding) -> None:
        """A choice has one answer, so the kernel's letter counts even if the slice's is the better."""
        name = replayed.attempt.question.id
        sliced = self._best[name]
        if replayed.passes_in_public and sliced.passes_in_public:
            self._best[name] = replayed
            is_explained = replayed.attempt.passed and is_chosen_twice(name, self._whole)
            if replayed.attempt.passed != sliced.attempt.passed and not is_explained:
                self._disputed.append(name)
