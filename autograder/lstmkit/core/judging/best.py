"""Tries each answer, and again with staff code in place of wrong helpers, so that a mistake costs once."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

from ..execution.batch import batch_of
from ..execution.worker_session import WorkerSession
from ..key import Question
from .attempts import Attempt, Examiner

MAX_HELPED_ATTEMPTS = 8

Attempts = dict[str, Attempt]  # by question
CallGraph = dict[str, set[str]]


class StaffExaminer(Examiner):
    """For marks that count: it has a worker, and staff code to stand in."""

    session: WorkerSession

    def best_attempts(self, hidden: bool) -> Attempts:
        """The attempt that counts, for each question."""
        self._run_quick_ones(hidden)
        first = self._first_attempts(hidden)
        calls = {name: attempt.run.reached | attempt.run.stand_ins_used for name, attempt in first.items()}
        best = self._with_help(first, calls, hidden)
        for name, attempt in best.items():
            if any(name in _reachable(helper, calls) for helper in attempt.run.stand_ins_used):
                best[name] = self.attempt(attempt.question, frozenset(), hidden)  # a circle gets no help
        wrong_helpers = [helper for helper in self._helpers if not best[helper].passed]
        for name, attempt in best.items():
            if attempt.run.stand_ins_used:
                reached = _reachable(name, calls) - {name}
                best[name] = replace(attempt, helped_by=tuple(filter(reached.__contains__, wrong_helpers)))
        return best

    @property
    def _helpers(self) -> list[str]:
        """The answers that staff code can stand in for."""
        return [q.id for q in self.key.questions if q.stand_in and not q.is_variable and self.key.reference]

    def _run_quick_ones(self, hidden: bool) -> None:
        """Most of the first attempts, in one trip to the worker."""
        questions = [q for q in self.key.questions if q.from_scratch and q.is_quick]
        if hidden:
            known = (self.tried.get((batch_of(question, "public"), frozenset())) for question in questions)
            batches = [
                batch_of(attempt.question, "hidden") for attempt in known if attempt and attempt.credit
            ]
        else:
            batches = [batch_of(question, part) for part in ("public", "advice") for question in questions]
        batches = [found for found in batches if found.cases]
        for found, run in zip(batches, self.session.run_together(batches), strict=False):
            self.record(found, run)

    def _first_attempts(self, hidden: bool) -> Attempts:
        first: Attempts = {}
        helpers, endless = self._helpers, frozenset[str]()
        for question in self.key.questions:
            first[question.id] = self.attempt(question, endless, hidden)
            if question.id in helpers and first[question.id].run.exit_status == "timeout":
                endless |= {question.id}  # nobody waits for it a second time
        return first

    def _with_help(self, first: Attempts, calls: CallGraph, hidden: bool) -> Attempts:
        """Adds to `calls` what an answer reaches only once it is helped."""
        best = dict(first)
        unsound = frozenset(
            name for name in self._helpers if not first[name].passed or first[name].run.stand_ins_used
        )
        for name, attempt in first.items():
            if not attempt.passed and unsound & calls[name] - {name}:
                wrong = frozenset(helper for helper in unsound if not best[helper].passed)
                for helped in self._helped(attempt.question, unsound - {name}, wrong - {name}, hidden):
                    calls[name] |= helped.run.reached | helped.run.stand_ins_used
                    best[name] = max(best[name], helped, key=_merit)
        return best

    def _helped(
        self, question: Question, unsound: frozenset[str], wrong: frozenset[str], hidden: bool
    ) -> Iterator[Attempt]:
        """First with the most help, which is also quickest. An answer may need less: it may lean on a
        helper that is right in itself, or make up for the odd ways of a wrong one."""
        yield (attempt := self.attempt(question, unsound, hidden))
        runs = [made.run for made in self.tried.values() if made.question is question]
        used = sorted(name for name in wrong if any(name in run.reached for run in runs))
        subsets = (
            frozenset(subset) for size in range(len(used), 0, -1) for subset in combinations(used, size)
        )
        for subset in islice(subsets, MAX_HELPED_ATTEMPTS):
            if attempt.passed or attempt.run.exit_status == "timeout":
                return
            if subset != attempt.run.stand_ins_used:
                yield (attempt := self.attempt(question, subset, hidden))


def _merit(attempt: Attempt) -> tuple[float, bool, int]:
    """Among equal marks, the attempt with the most help shows the answer's own fault best."""
    return attempt.credit, attempt.returned, len(attempt.stand_ins)


def _reachable(start: str, calls: CallGraph) -> set[str]:
    found: set[str] = set()
    pending = [start]
    while pending:
        new = calls.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
