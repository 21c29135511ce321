"""The checks of `lstmkit verify`. Answers go through the same marking as a student's file."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..assignment import Assignment
from ..authoring.builder import KeyBuilder, is_plain_call, largest_error, margin
from ..authoring.exercise import MARGIN, Exercise, Suite
from ..authoring.lesson import read_lesson
from ..authoring.suites import load_suite
from ..core.execution.batch import CaseBatch
from ..core.execution.loader import Loader
from ..core.execution.patience import Patience
from ..core.execution.plan import SlicePlan
from ..core.execution.process import Launcher
from ..core.execution.worker_session import WorkerSession
from ..core.judging.attempts import Examiner
from ..core.judging.compare import at, numbers, quantities
from ..core.judging.result import Marks, Verdict
from ..core.key import Key, Question
from ..core.marking.marking import mark
from ..core.marking.slips import SLIP_SHARES
from ..core.source.document import document_of
from ..core.source.reference import reference_program
from ..core.text import LANGUAGES
from .evidence import Verification
from .mutation import mutation_evidence
from .samples import Sample, right_answers, wrong_answers

DRAWS = 20
LEAST_SPREAD = 1e-3  # of a quantity's values, unless the tolerance is finer
EMPTY_RESULTS = ("0", "[]", "args[0]", "args[-1]", "args[0], args[0]")


@dataclass(frozen=True)
class Verifier:
    assignment: Assignment
    key: Key
    launcher: Launcher

    def evidence(self) -> Iterator[Verification]:
        yield self.reference_against_torch()
        yield self.reference_and_skeleton()
        yield self.constants()
        yield self.empty_answers()
        if self.assignment.has_suite or right_answers(self.assignment):
            yield self.right_styles()
        yield self.known_mistakes()
        yield from self.mutation()

    def reference_against_torch(self) -> Verification:
        with_oracle = [exercise for exercise in self._suite.exercises if exercise.oracle]
        worst = {exercise.question.id: self._error_from_oracle(exercise) for exercise in with_oracle}
        faults = [
            f"{exercise.question.id} differs from its oracle by {worst[exercise.question.id]:.1e}"
            for exercise in with_oracle
            if worst[exercise.question.id] > exercise.agreement
        ]
        if not (worst or self.assignment.has_suite):
            return Verification("No oracle is given, so the solved answers are taken to be right")
        if not worst:
            faults.append("no question has an oracle")
        largest = max(worst.values(), default=np.nan)
        claim = f"Reference against torch: {len(worst)} questions, {DRAWS} seeded draws, largest error {largest:.1e}"
        return Verification(claim, tuple(faults))

    def reference_and_skeleton(self) -> Verification:
        lesson = read_lesson(self.assignment.lesson)
        solved = [self._mark(lesson.script(lang, solved=True)) for lang in LANGUAGES]
        blank = [self._mark(lesson.script(lang)) for lang in LANGUAGES]
        faults = [f"the reference loses {line}" for marks in solved for line in _losses(marks)]
        faults += [
            f"the skeleton's {name} is {verdict.status}, with {verdict.score:g} points"
            for marks in blank
            for name, verdict in marks.questions.items()
            if verdict.status != "missing" or verdict.score
        ]
        full = sum(question.points for question in self.key.questions)
        claim = f"Reference {min(map(_total, solved)):g} of {full:g}, skeleton {max(map(_total, blank)):g}"
        return Verification(claim, tuple(dict.fromkeys(faults)))

    def constants(self) -> Verification:
        """Partial credit goes by quantity, so no quantity may be one number throughout."""
        faults = [
            f"{question.id}: a constant would pass for {name}"
            for question in self.key.questions
            for name in _constant_parts(question)
        ]
        return Verification(f"Quantities for which a constant would earn marks: {len(faults)}", tuple(faults))

    def empty_answers(self) -> Verification:
        functions = [question.id for question in self.key.marked if not question.is_variable]
        faults = []
        for result in EMPTY_RESULTS:
            marks = self._mark(
                self.key.reference, *(f"def {name}(*args):\n    return {result}" for name in functions)
            )
            faults += [
                f"{name} earns marks for {result}" for name in functions if marks.questions[name].score
            ]
        return Verification(
            f"Constants and echoes of the input that earn marks: {len(faults)}", tuple(faults)
        )

    def right_styles(self) -> Verification:
        samples = right_answers(self.assignment)
        losses = [_losses(self._mark(self.key.reference, sample.code)) for sample in samples]
        faults = [
            f"{s.title}: loses {line}" for s, lines in zip(samples, losses, strict=True) for line in lines
        ]
        claim = f"Right answers with full marks: {losses.count([])} of {len(samples)}"
        return Verification(claim, tuple(faults) if samples else ("samples/right.py holds no answer",))

    def known_mistakes(self) -> Verification:
        samples = wrong_answers(self.assignment) + [
            Sample(id, code, exercise.question.id, (id,))
            for exercise in self._suite.exercises
            for id, code in exercise.wrong_answers.items()
        ]
        faults = []
        for sample in samples:
            if fault := self._misjudged(sample):
                faults.append(f"{sample.question} ({sample.title}): {fault}")
        caught = len(samples) - len(faults)
        written = {name for sample in samples for name in sample.mistakes}
        known = {
            mistake.id
            for question in self.key.questions
            for mistake in question.catalogue()
            if not question.dropped
        }
        faults += [f"no sample makes the mistake {name}" for name in sorted(known - written)]
        measured = (sample for sample in samples if sample.mistakes and sample.question in self._questions)
        margins = [(self._margin(sample), sample.title) for sample in measured]
        details = []
        if margins:
            smallest, title = min(margins, key=lambda pair: pair[0])
            details.append(f"smallest margin: {smallest:.0f} times the tolerance ({title})")
            if smallest < MARGIN:
                faults.append(f"{title}: misses the tolerance only {smallest:.1f} times")
        claim = f"Wrong answers caught, named and charged once: {caught} of {len(samples)}, with {len(written)} mistake ids"
        return Verification(claim, tuple(faults), tuple(details))

    def mutation(self) -> Iterator[Verification]:
        return mutation_evidence(self._suite, self.key, self.launcher, self.assignment.has_suite)

    @cached_property
    def _suite(self) -> Suite:
        return load_suite(self.assignment)

    @cached_property
    def _questions(self) -> dict[str, Question]:
        return {question.id: question for question in self.key.questions}

    def _mark(self, *cells: str) -> Marks:
        return mark(document_of(*cells), self.key, self.launcher, "en")

    def _error_from_oracle(self, exercise: Exercise) -> float:
        """The solved answer's largest, over fresh hidden cases."""
        builder = KeyBuilder(exercise, self.key)
        draws = (exercise.cases(np.random.default_rng(seed), True) for seed in range(DRAWS))
        cases = [case for draw in draws for case in draw if case.expected is None]
        by_oracle, by_reference = builder.outputs(exercise.oracle, cases), builder.outputs(None, cases)
        errors = (
            largest_error(exercise.question, replace(case, expected=expected), output)
            for case, expected, output in zip(cases, by_oracle, by_reference, strict=True)
        )
        return max(errors, default=0.0)

    def _misjudged(self, sample: Sample) -> str:
        if sample.question not in self._questions:
            return "there is no such question"
        verdicts: dict[str, Verdict] = dict(self._mark(self.key.reference, sample.code).questions)
        verdict = verdicts.pop(sample.question)
        named = {mistake.id for mistake in verdict.mistakes}
        if verdict.status == "passed":
            return "passes"
        if named != set(sample.mistakes):
            return f"is named {sorted(named)}: {verdict.message}"
        if fault := self._wrongly_charged(verdict):
            return fault
        # A number may have been worked out with the wrong function.
        verdicts = {name: found for name, found in verdicts.items() if not self._questions[name].is_number}
        return "; ".join(f"also loses {line}" for line in _losses(Marks(verdicts)))

    def _wrongly_charged(self, verdict: Verdict) -> str:
        """Named mistakes cost what they say, unless the right values are worth more."""
        costs = [SLIP_SHARES.get(mistake.cost, np.inf) for mistake in verdict.mistakes]
        due = verdict.max_score * (1 - sum(costs) * self.key.slip_cost / 100)
        if verdict.score >= verdict.max_score or (costs and verdict.score < due - 1e-6):
            return f"gets {verdict.score:g} of {verdict.max_score:g}. If its mistake earns nothing, give it cost='everything'"
        return ""

    def _margin(self, sample: Sample) -> float:
        question = self._questions[sample.question]
        if not question.mistakes:  # judged by bounds, which have no tolerance
            return np.inf
        answers = reference_program(f"{self.key.reference}\n{sample.code}", frozenset(self._questions))
        loader = Loader(SlicePlan(answers, self.key), self.launcher)
        with closing(WorkerSession(loader, self.key, Patience())) as session:
            cases = [case for case in question.cases if not case.advice]
            outcomes = Examiner(session, self.key).run(CaseBatch(question, tuple(cases))).results
        return margin(question, cases, [outcome.output for outcome in outcomes]) if outcomes else np.inf


def _constant_parts(question: Question) -> Iterator[str]:
    """The quantities that are nearly the same number in every case."""
    calls = filter(is_plain_call, question.cases)
    cases = [case for case in calls if quantities(question, case) == question.quantities]
    least = min([LEAST_SPREAD, *(MARGIN * case.tolerance for case in cases if case.tolerance)])
    parts = [(part.name, part.path) for part in question.quantities] or [("its result", ())]
    for name, path in parts:
        values = [numbers(at(case.expected, path)) for case in cases]
        arrays = [array.ravel() for array in values if array is not None]
        if arrays and len(arrays) == len(values) and np.ptp(np.concatenate(arrays)) < least:
            yield name


def _total(marks: Marks) -> float:
    return sum(verdict.score for verdict in marks.questions.values())


def _losses(marks: Marks) -> list[str]:
    lost = [f"{name}: {found.message}" for name, found in marks.questions.items() if found.status != "passed"]
    return [*lost, *(note("en") for note in marks.review)]
