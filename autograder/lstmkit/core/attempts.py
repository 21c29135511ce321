"""Tries each answer, and again with staff code in place of wrong helpers, so that a mistake costs once."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations, islice
from typing import Any

from .codec import Opaque
from .compare import UNFINISHED, Difference, credit, holds_placeholder, judge
from .failure import Failure
from .key import Case, Key, Question
from .reference import reference_answers
from .runner import run_source
from .session import Session
from .trial import Run, Trial, trial

MAX_HELPED_ATTEMPTS = 8
REMEMBERED_REPLY_BYTES = 16_000
key_code = lru_cache(maxsize=8)(run_source)


@dataclass(frozen=True)
class Outcome:
    case: Case
    output: Any
    differences: list[Difference]


@dataclass(frozen=True)
class Attempt:
    question: Question
    run: Run
    outcomes: tuple[Outcome, ...]
    stand_ins: frozenset[str] = frozenset()
    helped_by: tuple[str, ...] = ()  # the wrong helpers that made stand-ins necessary

    @cached_property
    def wrong(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.differences]

    @cached_property
    def credit(self) -> float:
        if self.run.fate != "done" or self.run.forbidden:
            return 0.0
        return credit(self.question, [found for outcome in self.wrong for found in outcome.differences])

    @property
    def score(self) -> float:
        return round(self.question.points * self.credit, 6)

    @property
    def passed(self) -> bool:
        return self.credit == 1

    @property
    def returned(self) -> bool:
        return self.run.fate == "done" and not any(isinstance(o.output, Failure) for o in self.outcomes)


class Examiner:
    def __init__(self, session: Session, key: Key) -> None:
        self.session, self.key = session, key
        self._tried: dict[tuple[Trial, frozenset[str]], Attempt] = {}

    def run(self, trial: Trial, stand_ins: frozenset[str] = frozenset()) -> Attempt:
        if (trial, stand_ins) not in self._tried:
            self._record(trial, stand_ins, self.session.run(trial, stand_ins) if trial.cases else Run())
        return self._tried[trial, stand_ins]

    def attempt(
        self, question: Question, stand_ins: frozenset[str] = frozenset(), hidden: bool = False
    ) -> Attempt:
        """On the public cases and, with `hidden` and if anything is left to earn, on the hidden ones too."""
        public = self.run(trial(question, "public"), stand_ins)
        return (
            _joined(public, self.run(trial(question, "hidden"), stand_ins))
            if hidden and public.credit
            else public
        )

    def _record(self, trial: Trial, stand_ins: frozenset[str], run: Run) -> None:
        judge_reply = _remembered_outcomes if len(run.reply) < REMEMBERED_REPLY_BYTES else _outcomes
        outcomes = judge_reply(self.key, trial, run.reply) if run.fate == "done" else ()
        self._tried[trial, stand_ins] = Attempt(trial.question, run, outcomes, stand_ins)

    def _run_quick_ones(self, hidden: bool) -> None:
        """Most of the first attempts, in one trip to the worker."""
        questions = [q for q in self.key.questions if q.from_scratch and q.seconds <= Question.seconds]
        if hidden:
            known = (self._tried.get((trial(question, "public"), frozenset())) for question in questions)
            trials = [trial(attempt.question, "hidden") for attempt in known if attempt and attempt.credit]
        else:
            trials = [trial(question, part) for part in ("public", "advice") for question in questions]
        trials = [found for found in trials if found.cases]
        for found, run in zip(trials, self.session.run_together(trials), strict=False):
            self._record(found, frozenset(), run)

    def settle(self, hidden: bool) -> dict[str, Attempt]:
        """The attempt that counts, for each question."""
        self._run_quick_ones(hidden)
        helpers = [q.id for q in self.key.questions if q.stand_in and not q.choices and self.key.reference]
        first: dict[str, Attempt] = {}
        for question in self.key.questions:
            # Nobody waits a second time for a helper that never finishes.
            endless = frozenset(
                name for name in helpers if name in first and first[name].run.fate == "timeout"
            )
            first[question.id] = self.attempt(question, endless, hidden)
        best = dict(first)
        calls = {name: attempt.run.reached | attempt.run.borrowed for name, attempt in first.items()}
        unsound = frozenset(name for name in helpers if not first[name].passed or first[name].run.borrowed)
        for name, attempt in first.items():
            if not attempt.passed and unsound & calls[name] - {name}:
                wrong = frozenset(helper for helper in unsound if not best[helper].passed)
                for helped in self._helped(attempt.question, unsound - {name}, wrong - {name}, hidden):
                    calls[name] |= helped.run.reached | helped.run.borrowed
                    best[name] = max(best[name], helped, key=_merit)
        for name, attempt in best.items():
            if any(name in _reachable(helper, calls) for helper in attempt.run.borrowed):
                best[name] = self.attempt(attempt.question, frozenset(), hidden)  # a circle gets no help
        for name, attempt in best.items():
            if attempt.run.borrowed:
                culprits = [
                    h for h in helpers if h in _reachable(name, calls) - {name} and not best[h].passed
                ]
                best[name] = replace(attempt, helped_by=tuple(culprits))
        return best

    def _helped(
        self, question: Question, unsound: frozenset[str], wrong: frozenset[str], hidden: bool
    ) -> Iterator[Attempt]:
        """First with the most help, which is also quickest. An answer may need less: it may lean on a
        helper that is right in itself, or make up for the odd ways of a wrong one."""
        yield (attempt := self.attempt(question, unsound, hidden))
        runs = [made.run for made in self._tried.values() if made.question is question]
        used = sorted(name for name in wrong if any(name in run.reached for run in runs))
        subsets = (
            frozenset(subset) for size in range(len(used), 0, -1) for subset in combinations(used, size)
        )
        for subset in islice(subsets, MAX_HELPED_ATTEMPTS):
            if attempt.passed or attempt.run.fate == "timeout":
                return
            if subset != attempt.run.borrowed:
                yield (attempt := self.attempt(question, subset, hidden))


def _outcomes(key: Key, trial: Trial, reply: bytes) -> tuple[Outcome, ...]:
    outputs = (measured(key, *pair) for pair in zip(trial.cases, trial.outputs(reply), strict=True))
    return tuple(
        Outcome(case, output, judge(trial.question, case, output))
        for case, output in zip(trial.cases, outputs, strict=True)
    )


# Judging is a pure function, and much of a class returns the same bytes.
_remembered_outcomes = lru_cache(maxsize=1024)(_outcomes)


def measured(key: Key, case: Case, output: Any) -> Any:
    if not case.measure or isinstance(output, Failure):
        return output
    measure = key_code(key.measures).get(case.measure) or key_code(key.drivers)[case.measure]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return measure(output, case.context, reference_answers(key.reference))
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return UNFINISHED if holds_placeholder(output) else Opaque("unusable")


def _joined(first: Attempt, second: Attempt) -> Attempt:
    run = replace(
        second.run,
        reached=first.run.reached | second.run.reached,
        borrowed=first.run.borrowed | second.run.borrowed,
    )
    return replace(first, run=run, outcomes=first.outcomes + second.outcomes)


def _merit(attempt: Attempt) -> tuple[float, bool, int]:
    """Among equal marks, the attempt with the most help shows the answer's own fault best."""
    return attempt.credit, attempt.returned, len(attempt.stand_ins)


def _reachable(start: str, calls: dict[str, set[str]]) -> set[str]:
    found: set[str] = set()
    pending = [start]
    while pending:
        new = calls.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
