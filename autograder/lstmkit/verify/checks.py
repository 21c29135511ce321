"""The checks of `lstmkit verify`. Answers go through the same marking as a student's file."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..assignment import Assignment
from ..authoring.builder import KeyBuilder, error, margin
from ..authoring.exercise import MARGIN, Suite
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
from ..core.source.document import Cell, Document
from ..core.source.reference import reference_program
from ..core.text import LANGUAGES
from .dataflow import changed_quantities
from .mutants import mutants
from .samples import Sample, right_answers, wrong_answers

DRAWS = 20
LEAST_LOCATED = 0.9
EMPTY_RESULTS = ("0", "[]", "args[0]", "args[-1]", "args[0], args[0]")


@dataclass(frozen=True)
class Verification:
    claim: str
    faults: tuple[str, ...] = ()
    details: tuple[str, ...] = ()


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
        worst, faults = {}, []
        for exercise in self._suite.exercises:
            if exercise.oracle:
                builder, question = KeyBuilder(exercise, self.key), exercise.question
                drawn = (exercise.cases(np.random.default_rng(seed), True) for seed in range(DRAWS))
                cases = [case for cases in drawn for case in cases if case.expected is None]
                both = zip(
                    cases, builder.outputs(exercise.oracle, cases), builder.outputs(None, cases), strict=True
                )
                errors = (error(question, replace(case, expected=torch), ours) for case, torch, ours in both)
                worst[question.id] = max(errors, default=0.0)
                if worst[question.id] > exercise.agreement:
                    faults.append(f"{question.id} differs from its oracle by {worst[question.id]:.1e}")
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
        faults = []
        for question in self.key.questions:
            cases = [case for case in question.cases if not (case.advice or case.driver or case.measure)]
            cases = [case for case in cases if quantities(question, case) == question.quantities]
            for name, path in [(part.name, part.path) for part in question.quantities] or [
                ("its result", ())
            ]:
                values = [numbers(at(case.expected, path)) for case in cases]
                arrays = [array.ravel() for array in values if array is not None]
                least = min([1e-3, *(MARGIN * case.tolerance or 1e-3 for case in cases)])
                if arrays and len(arrays) == len(values) and np.ptp(np.concatenate(arrays)) < least:
                    faults.append(f"{question.id}: a constant would pass for {name}")
        return Verification(f"Quantities for which a constant would earn marks: {len(faults)}", tuple(faults))

    def empty_answers(self) -> Verification:
        functions, faults = [question.id for question in self.key.marked if not question.is_variable], []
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
        faults = [f"{s.question} ({s.title}): {fault}" for s in samples if (fault := self._misjudged(s))]
        caught = len(samples) - len(faults)
        written = {name for sample in samples for name in sample.mistakes}
        known = {
            mistake.id
            for question in self.key.questions
            for mistake in question.catalogue()
            if not question.dropped
        }
        faults += [f"no sample makes the mistake {name}" for name in sorted(known - written)]
        margins = {s.title: self._margin(s) for s in samples if s.mistakes and s.question in self._questions}
        closest = min(margins, key=lambda title: margins[title], default="")
        if closest and margins[closest] < MARGIN:
            faults.append(f"{closest}: misses the tolerance only {margins[closest]:.1f} times")
        claim = f"Wrong answers caught, named and charged once: {caught} of {len(samples)}, with {len(written)} mistake ids"
        details = (
            [f"smallest margin: {margins[closest]:.0f} times the tolerance ({closest})"] if closest else []
        )
        return Verification(claim, tuple(faults), tuple(details))

    def mutation(self) -> Iterator[Verification]:
        survivors, strays, total, well_formed = [], [], 0, 0
        reference = reference_program(self.key.reference, frozenset(self._questions))
        # The author chose neither the names nor the order of these questions' quantities.
        from_staff_cells = {exercise.question.id for exercise in self._suite.exercises if exercise.staff_line}
        for question in self.key.questions:
            definition = reference.binder(question.id)
            if question.is_variable or question.dropped or not definition:
                continue
            alone = self._only(question)
            for mutant in mutants(question.id, definition.source):
                total += 1
                document = _document(self.key.reference, mutant.code)
                hasty = Patience(long_waits=0, search_work=0)  # many mutants are endless
                verdict = mark(document, alone, self.launcher, "en", hasty).questions[question.id]
                if verdict.status == "passed":
                    survivors.append(mutant.description)
                elif (
                    len(question.quantities) > 1
                    and verdict.has_wrong_values
                    and question.id not in from_staff_cells
                ):
                    well_formed += 1
                    changed = changed_quantities(definition.source, mutant.position, question.quantities)
                    if verdict.quantity not in changed:
                        strays.append(f"located at {verdict.quantity}: {mutant.description}")
        yield self._survivors(total, survivors)
        if not (well_formed or self.assignment.has_suite):
            return
        located = well_formed - len(strays)
        claim = f"Mutants with well-formed wrong values, located at the changed quantity: {located} of {well_formed}"
        yield Verification(claim, tuple(strays) if located < LEAST_LOCATED * well_formed else ())

    def _survivors(self, total: int, survivors: list[str]) -> Verification:
        unexplained, details, faults = dict.fromkeys(survivors), [], []
        for pattern, reason in self._suite.equivalent.items():
            matched = [
                line for line in survivors if re.fullmatch(re.escape(pattern).replace(r"\*", ".*"), line)
            ]
            details.append(f"equivalent ({len(matched)}): {pattern}. {reason}")
            faults += [] if matched else [f"listed as equivalent, but no survivor matches: {pattern}"]
            for line in matched:
                unexplained.pop(line, None)
        faults += [f"survives: {line}" for line in unexplained]
        faults += self._how_to_settle(next(iter(unexplained))) if unexplained else []
        return Verification(
            f"Mutants killed: {total - len(survivors)} of {total}", tuple(faults), tuple(details)
        )

    def _how_to_settle(self, survivor: str) -> list[str]:
        name, quoted = survivor.partition(":")[0], json.dumps(survivor, ensure_ascii=False)
        if any(exercise.staff_line for exercise in self._suite.exercises if exercise.question.id == name):
            entry = f'to a staff cell: equivalent({quoted}, "why it is right")'
        else:
            entry = f'to Suite(equivalent={{...}}): {quoted}: "why it is right"'
        return [
            "A survivor is the solved answer with that one line changed, and it gets full marks.",
            "If it is wrong, draw inputs on which it gives another result.",
            f"If it is right too (a * in the line matches any text), add {entry}",
        ]

    @cached_property
    def _suite(self) -> Suite:
        return load_suite(self.assignment)

    @cached_property
    def _questions(self) -> dict[str, Question]:
        return {question.id: question for question in self.key.questions}

    def _only(self, question: Question) -> Key:
        others = (q if q is question else replace(q, cases=(), dropped=True) for q in self.key.questions)
        return replace(self.key, questions=tuple(others))

    def _mark(self, *cells: str) -> Marks:
        return mark(_document(*cells), self.key, self.launcher, "en")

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


def _document(*cells: str) -> Document:
    return Document(tuple(Cell(number, source) for number, source in enumerate(cells, 1)))


def _total(marks: Marks) -> float:
    return sum(verdict.score for verdict in marks.questions.values())


def _losses(marks: Marks) -> list[str]:
    lost = [f"{name}: {found.message}" for name, found in marks.questions.items() if found.status != "passed"]
    return [*lost, *(note("en") for note in marks.review)]
