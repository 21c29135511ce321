"""Makes one question's part of a key: its cases, its mistakes' fingerprints and its probes."""

import ast
import math
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from ..core.errors import InputError
from ..core.execution.failure import Failure
from ..core.execution.runner import Answers
from ..core.feedback.fingerprint import agree, fingerprint
from ..core.feedback.probes import probed
from ..core.judging.compare import judge, numbers
from ..core.judging.measures import key_code, measured, reference_answers
from ..core.key import Case, Key, Probe, Question
from ..core.key.codec import encode, plain
from .exercise import MARGIN, Exercise, Switches, keyed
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
        combos, rows = self._catalogue(question, public)
        public = [replace(case, fingerprints=prints) for case, prints in zip(public, rows, strict=True)]
        # So that a mistake's part marks need more than its public outputs, typed in.
        if combos and (witness := next((case for case in hidden if _has_values(question, case)), None)):
            hidden = [
                self._fingerprinted(question, case, combos) if case is witness else case for case in hidden
            ]
        return replace(
            question, cases=(*public, *hidden), combinations=combos, probes=self._probes(question, public)
        )

    def check_skeleton(self, question: Question) -> None:
        """Markers that hide only lines of no consequence leave the solution in plain sight."""
        stub = self.key.stubs[question.id]
        calls = [case for case in question.cases if not (case.driver or case.measure or case.advice)]
        # `while ...:` would never end.
        if question.is_variable or question.dropped or not calls or re.search(r"\bwhile\b", stub):
            return
        try:
            skeleton = getattr(reference_answers(f"{self.key.reference}\n{stub}"), question.id)
        except Exception:
            return
        if not any(judge(question, *pair) for pair in zip(calls, self.outputs(skeleton, calls), strict=True)):
            raise UnfitAnswer(
                f"the skeleton of {question.id} passes as it is. Mark its lines with '# SOLUTION'."
            )

    def passes_in_public(self, question: Question) -> bool:
        """Whether the solved answer does."""
        cases = [case for case in question.cases if not (case.hidden or case.advice)]
        return not any(judge(question, *pair) for pair in zip(cases, self.outputs(None, cases), strict=True))

    def outputs(self, answer: Callable[..., Any] | None, cases: list[Case]) -> Iterator[Any]:
        """What the grader would see if `answer` were the student's, and the other answers were right."""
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
        case = next((case for case in cases if not (case.driver or case.measure or case.advice)), None)
        if case:
            first, second = self.outputs(None, [case, case])
            # A result may vary within the case's own bounds.
            if judge(question, case, second) and encode(first) != encode(second):
                raise UnfitAnswer(f"{question.id} gives another result each time.")

    def _draw(self, seed: int, hidden: bool) -> list[Case]:
        question = self.exercise.question
        rng = np.random.default_rng([seed, hidden, zlib.crc32(question.id.encode())])
        for _ in range(MAX_DRAWS):
            cases = self._completed(
                [replace(case, hidden=hidden) for case in self.exercise.cases(rng, hidden)]
            )
            if not (cases or hidden):
                raise InputError(f"{question.id} has no public case")
            graded = [case for case in cases if not case.advice]
            missed = [
                mistake.switch
                for mistake in question.mistakes
                if graded
                and margin(question, graded, self.modelled(frozenset({mistake.switch}), graded)) < MARGIN
            ]
            if not missed:
                return cases
        kind = "hidden" if hidden else "public"
        raise InputError(
            f"No {kind} case of {question.id} catches {', '.join(missed)} with a {MARGIN}-fold margin"
        )

    def _completed(self, cases: list[Case]) -> list[Case]:
        right = self.outputs(self.exercise.oracle, [case for case in cases if case.expected is None])
        cases = [self._expecting(case, next(right)) if case.expected is None else case for case in cases]
        styled = [self.modelled(style, cases) for style in self.exercise.styles]
        question = self.exercise.question
        completed = []
        for n, case in enumerate(cases):
            errors = [error(question, case, outputs[n]) for outputs in styled if not case.advice]
            if np.inf in errors:
                raise InputError(f"An accepted style of {question.id} fails on one of its cases")
            tolerance = max([case.tolerance, self.exercise.tolerance, *(STYLE_ALLOWANCE * e for e in errors)])
            completed.append(replace(case, tolerance=tolerance))
        return completed

    def _expecting(self, case: Case, result: Any) -> Case:
        if not case.advice and (fault := unfit_to_expect(result)):
            name = self.exercise.question.id
            raise (
                InputError(f"the oracle of {name} {fault}")
                if self.exercise.oracle
                else UnfitAnswer(f"{name} {fault}")
            )
        return replace(case, expected=result)

    def _described(self, case: Case) -> Question:
        question = self.exercise.question
        definition = ast.parse(self.key.stubs[question.id]).body[0]
        arguments = (
            tuple(arg.arg for arg in definition.args.args) if isinstance(definition, ast.FunctionDef) else ()
        )
        if not (question.quantities or question.whole or case.measure) and isinstance(case.expected, dict):
            question = replace(question, quantities=keyed(*case.expected))
        return replace(question, arguments=arguments)

    def _catalogue(
        self, question: Question, cases: list[Case]
    ) -> tuple[tuple[tuple[int, ...], ...], list[Any]]:
        """Each combination of mistakes that behaves unlike its own parts, and its fingerprint on each case."""
        count = self.exercise.fingerprint_cases or self.exercise.named_on
        graded = [case for case in cases if not case.advice][:count]
        known: dict[tuple[int, ...], list[np.ndarray]] = {
            (): [fingerprint(question, case, case.expected) for case in graded]
        }
        has_numbers = any(row[1:].any() for row in known[()])
        tolerances = [case.tolerance for case in graded]
        kept = []
        for combo in self._combinations():
            outputs = self.modelled(frozenset(question.mistakes[index].switch for index in combo), graded)
            prints = known[combo] = [
                fingerprint(question, *pair) for pair in zip(graded, outputs, strict=True)
            ]
            parts = (known[part] for part in combinations(combo, len(combo) - 1))
            # Zeros have too many causes to be given a name.
            is_blank = has_numbers and (np.abs(np.nan_to_num(prints)[:, 1:].T) <= tolerances).all()
            if not is_blank and not any(all(map(_is_alike, graded, part, prints)) for part in parts):
                kept.append(combo)
        columns = (
            iter(_coarse([known[combo] for combo in kept], tolerances).swapaxes(0, 1)) if kept else iter(())
        )
        return tuple(kept), [None if case.advice else next(columns, None) for case in cases]

    def _fingerprinted(self, question: Question, case: Case, combos: tuple[tuple[int, ...], ...]) -> Case:
        switched = (frozenset(question.mistakes[index].switch for index in combo) for combo in combos)
        prints = [[fingerprint(question, case, *self.modelled(switches, [case]))] for switches in switched]
        return replace(case, fingerprints=_coarse(prints, [case.tolerance])[:, 0])

    def _combinations(self) -> list[tuple[int, ...]]:
        """Of mistakes with different ids, the fewest first."""
        mistakes = self.exercise.question.mistakes
        pools = [(list(range(len(mistakes))), self.exercise.together)]
        for bundle in self.exercise.bundles:
            pools.append(([n for n, mistake in enumerate(mistakes) if mistake.switch in bundle], len(bundle)))
        found = {
            combo for pool, most in pools for size in range(most) for combo in combinations(pool, size + 1)
        }
        distinct = (combo for combo in found if len({mistakes[n].id for n in combo}) == len(combo))
        return sorted(distinct, key=lambda combo: (len(combo), combo))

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
        answered: list[Probe] = []
        for probe in probes if len(probes) > 1 else ():  # zeroing the only input shows nothing
            with suppress(Exception):  # a lecturer's function need not take zeros
                answered += self._answered([probe], case)
        return tuple(answered)

    def _answered(self, probes: list[Probe], case: Case) -> tuple[Probe, ...]:
        outputs = self.outputs(None, [Case(probed(case.args, probe)) for probe in probes])
        return tuple(replace(probe, expected=output) for probe, output in zip(probes, outputs, strict=True))


def error(question: Question, case: Case, output: Any) -> float:
    """The largest difference from the expected values; infinite for a result of the wrong form."""
    errors = [
        float(np.abs(found.actual - found.expected).max()) if found.kind == "value" else np.inf
        for found in judge(question, replace(case, tolerance=0), output)
    ]
    return max((value if np.isfinite(value) else np.inf for value in errors), default=0.0)


def margin(question: Question, cases: list[Case], outputs: list[Any]) -> float:
    """How many times the tolerance an answer is off, on the case that catches it best."""
    errors = [
        (error(question, case, output), case.tolerance) for case, output in zip(cases, outputs, strict=True)
    ]
    return max(found / allowed if allowed else np.inf * found if found else 0.0 for found, allowed in errors)


def tolerance_of_number(value: float) -> float:
    """A count is exact. Anything else may be one off in its third significant digit."""
    if math.isclose(value, round(value), rel_tol=1e-12):
        return 1e-6
    return 1.000001 * 10.0 ** (math.floor(math.log10(abs(value))) - 2)


def _coarse(prints: list[list[np.ndarray]], tolerances: list[float]) -> np.ndarray:
    """Digits far below the tolerance would only make every student's notebook larger."""
    step = 2.0 ** np.floor(np.log2(np.clip(min(tolerances), 1e-12, 1) / 2))
    return (np.round(np.array(prints) / step) * step).astype(np.float32)


def _has_values(question: Question, case: Case) -> bool:
    return not case.advice and bool(fingerprint(question, case, case.expected)[1:].any())


def _is_alike(case: Case, first: np.ndarray, second: np.ndarray) -> bool:
    return bool(np.isnan(second[0]) or agree(first, second, case.tolerance))
