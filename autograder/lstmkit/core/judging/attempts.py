"""Calls an answer on its cases, and judges what it returns."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from ..execution.batch import CaseBatch, Run, batch_of
from ..execution.failure import Failure
from ..execution.session import Session
from ..key import Case, Key, Question
from .compare import Difference, credit, judge
from .measures import measured

REMEMBERED_REPLY_BYTES = 16_000


@dataclass(frozen=True)
class CaseResult:
    case: Case
    output: Any
    differences: list[Difference]


@dataclass(frozen=True)
class Attempt:
    question: Question
    run: Run
    results: tuple[CaseResult, ...]
    stand_ins: frozenset[str] = frozenset()
    helped_by: tuple[str, ...] = ()  # the wrong helpers that made stand-ins necessary

    @cached_property
    def wrong(self) -> list[CaseResult]:
        return [result for result in self.results if result.differences]

    @cached_property
    def credit(self) -> float:
        if self.run.exit_status != "done" or self.run.forbidden:
            return 0.0
        return credit(self.question, [found for result in self.wrong for found in result.differences])

    @property
    def score(self) -> float:
        return round(self.question.points * self.credit, 6)

    @property
    def passed(self) -> bool:
        return self.credit == 1

    @property
    def returned(self) -> bool:
        return self.run.exit_status == "done" and not self.failures

    @property
    def failures(self) -> list[Failure]:
        return [result.output for result in self.results if isinstance(result.output, Failure)]


class Examiner:
    def __init__(self, session: Session, key: Key) -> None:
        self.session, self.key = session, key
        self.tried: dict[tuple[CaseBatch, frozenset[str]], Attempt] = {}

    def run(self, batch: CaseBatch, stand_ins: frozenset[str] = frozenset()) -> Attempt:
        if (batch, stand_ins) not in self.tried:
            self.record(batch, self.session.run(batch, stand_ins) if batch.cases else Run(), stand_ins)
        return self.tried[batch, stand_ins]

    def attempt(
        self, question: Question, stand_ins: frozenset[str] = frozenset(), hidden: bool = False
    ) -> Attempt:
        """On the public cases and, with `hidden` and if anything is left to earn, on the hidden ones too."""
        public = self.run(batch_of(question, "public"), stand_ins)
        if not (hidden and public.credit):
            return public
        return joined_attempts(public, self.run(batch_of(question, "hidden"), stand_ins))

    def record(self, batch: CaseBatch, run: Run, stand_ins: frozenset[str] = frozenset()) -> None:
        judge_reply = _remembered_results if len(run.reply) < REMEMBERED_REPLY_BYTES else judged
        results = judge_reply(self.key, batch, run.reply) if run.exit_status == "done" else ()
        self.tried[batch, stand_ins] = Attempt(batch.question, run, results, stand_ins)


def judged(key: Key, batch: CaseBatch, reply: bytes) -> tuple[CaseResult, ...]:
    outputs = (measured(key, *pair) for pair in zip(batch.cases, batch.outputs(reply), strict=True))
    return tuple(
        CaseResult(case, output, judge(batch.question, case, output))
        for case, output in zip(batch.cases, outputs, strict=True)
    )


# Judging is a pure function, and much of a class returns the same bytes.
_remembered_results = lru_cache(maxsize=1024)(judged)


def joined_attempts(first: Attempt, second: Attempt) -> Attempt:
    run = replace(
        second.run,
        reached=first.run.reached | second.run.reached,
        stand_ins_used=first.run.stand_ins_used | second.run.stand_ins_used,
    )
    return replace(first, run=run, results=first.results + second.results)
