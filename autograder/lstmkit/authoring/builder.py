"""Makes one question's part of a key: its cases, its mistakes' fingerprints and its probes."""

import ast
import math
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.errors import InputError
from ..core.execution.failure import Failure
from ..core.execution.runner import Answers
from ..core.feedback.probes import probed
from ..core.judging.compare import judge, numbers
from ..core.judging.measures import key_code, measured, reference_answers
from ..core.key import Case, Key, Probe, Question
from ..core.key.codec import encode, plain
from .exercise import MARGIN, Exercise, Switches, keyed
from .fingerprints import Fingerprinter
from .probes import possible_probes, size_probes
from .rehearsal import unfit_to_expect

STYLE_ALLOWANCE = 4  # a case's tolerance, over the largest error of the accepted styles
MAX_DRAWS = 20
MAX_PROBES = 40


class UnfitAnswer(InputError):
    """The fault is in the lesson's solved answer, and not in the suite."""


@dataclass(frozen=True)
class KeyBuilder:
    exercise: Exercise
    key: Key

    def question(self, seed: int) -> Question:
        """The public cases are the same for every seed, so a new seed leaves a release as it is."""
        question = self.exercise.question
        if question.is_variable:
            return replace(question, cases=(Case(), self._hidden_answer()))
        public, hidden = self._draw(0, hidden=False), self._draw(seed, hidden=True)
        self._check_repeatable(public)
        question = self._described(public[0])
        fingerprinter = Fingerprinter(self.exercise, question, self.modelled)
        combinations, public = fingerprinter.public(public)
        hidden = fingerprinter.hidden(hidden, combinations)
        probes = self._probes(question, public)
        return replace(question, cases=(*public, *hidden), combinations=combinations, probes=probes)

    def check_skeleton(self, question: Question) -> None:
        """Markers that hide only lines of no consequence leave the solution in plain sight."""
        stub = self.key.stubs[question.id]
        calls = list(filter(is_plain_call, question.cases))
        if question.is_variable or question.dropped or not calls:
            return
        if any(isinstance(node, ast.While) for node in ast.walk(ast.parse(stub))):
            return  # with its gaps, it may never end
        try:
            skeleton = getattr(reference_answers(f"{self.key.reference}\n{stub}"), question.id)
        except Exception:
            return
        if self._passes(skeleton, question, calls):
            raise UnfitAnswer(
                f"the skeleton of {question.id} passes as it is. Mark its lines with '# SOLUTION'."
            )

    def passes_in_public(self, question: Question) -> bool:
        """Whether the solved answer does."""
        cases = [case for case in question.cases if not (case.hidden or case.advice)]
        return self._passes(None, question, cases)

    def outputs(self, answer: Callable[..., Any] | None, cases: list[Case]) -> Iterator[Any]:
        """What the grader would see if `answer` were the student's, and the other answers were right.

        None stands for the solved answer. An error in that, or in the oracle, is the author's, and is raised.
        """
        name, reference = self.exercise.question.id, reference_answers(self.key.reference)
        answers = Answers(lambda wanted: answer if answer and wanted == name else getattr(reference, wanted))
        drivers = key_code(self.key.drivers)
        for case in cases:
            try:
                with np.errstate(all="ignore"):
                    if self.exercise.question.is_variable:
                        output = getattr(answers, name)
                    elif case.driver:
                        output = drivers[case.driver](answers, *plain(case.args))
                    else:
                        output = getattr(answers, name)(*plain(case.args))
                yield measured(self.key, case, plain(output))
            except Exception as error:
                if answer is None or answer is self.exercise.oracle:
                    raise
                yield Failure(type(error).__name__)

    def modelled(self, switches: Switches, cases: list[Case]) -> list[Any]:
        if not self.exercise.model:
            raise InputError(f"{self.exercise.question.id} has mistakes or styles, but no model")
        return list(self.outputs(self.exercise.model(switches), cases))

    def _passes(self, answer: Callable[..., Any] | None, question: Question, cases: list[Case]) -> bool:
        outputs = self.outputs(answer, cases)
        return not any(judge(question, case, output) for case, output in zip(cases, outputs, strict=True))

    def _hidden_answer(self) -> Case:
        question = self.exercise.question
        (case, *_) = self.exercise.cases(np.random.default_rng(0), True)
        answer = next(self.outputs(self.exercise.oracle, [case])) if case.expected is None else case.expected
        if question.choices:
            letter = answer.strip().lower() if isinstance(answer, str) else None
            if letter not in question.choices:
                letters = ", ".join(f'"{choice}"' for choice in question.choices)
                raise UnfitAnswer(f"{question.id} is {answer!r}, which is not one of the letters {letters}.")
            return Case(expected=letter, hidden=True)
        values = numbers(answer)
        if isinstance(answer, bool) or values is None or values.ndim or not np.isfinite(values):
            raise UnfitAnswer(f"{question.id} must be a function, a letter or one finite number.")
        tolerance = self.exercise.tolerance or tolerance_of_number(float(values))
        return Case(expected=float(values), tolerance=tolerance, hidden=True)

    def _check_repeatable(self, cases: list[Case]) -> None:
        question = self.exercise.question
        case = next(filter(is_plain_call, cases), None)
        if case:
            first, second = self.outputs(None, [case, case])
            # A result may vary within the case's own bounds.
            if judge(question, case, second) and encode(first) != encode(second):
                raise UnfitAnswer(f"{question.id} gives another result each time.")

    def _draw(self, seed: int, hidden: bool) -> list[Case]:
        question = self.exercise.question
        rng = np.random.default_rng([seed, hidden, zlib.crc32(question.id.encode())])
        for _ in range(MAX_DRAWS):
            drawn = [replace(case, hidden=hidden) for case in self.exercise.cases(rng, hidden)]
            cases = self._completed(drawn)
            if not (cases or hidden):
                raise InputError(f"{question.id} has no public case")
            missed = self._uncaught_mistakes(cases)
            if not missed:
                return cases
        kind = "hidden" if hidden else "public"
        raise InputError(
            f"No {kind} case of {question.id} catches {', '.join(missed)} with a {MARGIN}-fold margin"
        )

    def _uncaught_mistakes(self, cases: list[Case]) -> list[str]:
        question, graded = self.exercise.question, [case for case in cases if not case.advice]
        if not graded:
            return []
        return [
            mistake.switch
            for mistake in question.mistakes
            if margin(question, graded, self.modelled(frozenset({mistake.switch}), graded)) < MARGIN
        ]

    def _completed(self, cases: list[Case]) -> list[Case]:
        """With the results that they expect, and a tolerance that every accepted style meets."""
        right = self.outputs(self.exercise.oracle, [case for case in cases if case.expected is None])
        cases = [self._expecting(case, next(right)) if case.expected is None else case for case in cases]
        styled = [self.modelled(style, cases) for style in self.exercise.styles]
        question = self.exercise.question
        completed = []
        for n, case in enumerate(cases):
            errors = [largest_error(question, case, outputs[n]) for outputs in styled if not case.advice]
            if np.inf in errors:
                raise InputError(f"An accepted style of {question.id} fails on one of its cases")
            tolerance = max([case.tolerance, self.exercise.tolerance, *(STYLE_ALLOWANCE * e for e in errors)])
            completed.append(replace(case, tolerance=tolerance))
        return completed

    def _expecting(self, case: Case, result: Any) -> Case:
        name, fault = self.exercise.question.id, "" if case.advice else unfit_to_expect(result)
        if fault and self.exercise.oracle:
            raise InputError(f"the oracle of {name} {fault}")
        if fault:
            raise UnfitAnswer(f"{name} {fault}")
        return replace(case, expected=result)

    def _described(self, case: Case) -> Question:
        """With the names of its arguments and, unless the suite gives them, of its result's parts."""
        question = self.exercise.question
        definition = ast.parse(self.key.stubs[question.id]).body[0]
        arguments = (
            tuple(arg.arg for arg in definition.args.args) if isinstance(definition, ast.FunctionDef) else ()
        )
        lacks_quantities = not (question.quantities or question.whole or case.measure)
        if lacks_quantities and isinstance(case.expected, dict):
            question = replace(question, quantities=keyed(*case.expected))
        return replace(question, arguments=arguments)

    def _probes(self, question: Question, public: list[Case]) -> tuple[Probe, ...]:
        case = public[0]
        if case.driver or case.measure:
            return ()
        if probes := size_probes(public):
            try:
                counts = self._answered(probes, case)
            except Exception:  # a lecturer's count need not take every size
                return ()
            return counts if all(type(probe.expected) is int for probe in counts) else ()
        probes = list(possible_probes(question.arguments, case.args, self.exercise.blocks))[:MAX_PROBES]
        if len(probes) == 1:  # zeroing the only input shows nothing
            return ()
        answered: list[Probe] = []
        for probe in probes:
            with suppress(Exception):  # a lecturer's function need not take zeros
                answered += self._answered([probe], case)
        return tuple(answered)

    def _answered(self, probes: list[Probe], case: Case) -> tuple[Probe, ...]:
        outputs = self.outputs(None, [Case(probed(case.args, probe)) for probe in probes])
        return tuple(replace(probe, expected=output) for probe, output in zip(probes, outputs, strict=True))


def is_plain_call(case: Case) -> bool:
    """Whether the answer is called directly, and its result is marked as it is."""
    return not (case.driver or case.measure or case.advice)


def largest_error(question: Question, case: Case, output: Any) -> float:
    """The largest difference from the expected values; infinite for a result of the wrong form."""
    errors = [
        float(np.abs(found.actual - found.expected).max()) if found.kind == "value" else np.inf
        for found in judge(question, replace(case, tolerance=0), output)
    ]
    return max((value if np.isfinite(value) else np.inf for value in errors), default=0.0)


def margin(question: Question, cases: list[Case], outputs: list[Any]) -> float:
    """How many times the tolerance an answer is off, on the case that catches it best."""
    margins = []
    for case, output in zip(cases, outputs, strict=True):
        error = largest_error(question, case, output)
        if case.tolerance:
            margins.append(error / case.tolerance)
        else:
            margins.append(np.inf if error else 0.0)
    return max(margins)


def tolerance_of_number(value: float) -> float:
    """A count is exact. Anything else may be one off in its third significant digit."""
    if math.isclose(value, round(value), rel_tol=1e-12):
        return 1e-6
    return 1.000001 * 10.0 ** (math.floor(math.log10(abs(value))) - 2)
