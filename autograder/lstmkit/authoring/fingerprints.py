"""Fingerprints of a question's known mistakes, alone and together, by which feedback names them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from ..core.feedback.fingerprint import agree, fingerprint
from ..core.key import Case, Question
from .exercise import Exercise, Switches

Combination = tuple[int, ...]  # of indices into a question's mistakes
Prints = list[np.ndarray]  # a fingerprint for each case


@dataclass(frozen=True)
class Fingerprinter:
    exercise: Exercise
    question: Question  # the exercise's, with its quantities filled in
    modelled: Callable[[Switches, list[Case]], list[Any]]

    def public(self, cases: list[Case]) -> tuple[tuple[Combination, ...], list[Case]]:
        """The combinations that can be named, and the cases with their fingerprints."""
        count = self.exercise.fingerprint_cases or self.exercise.named_on
        places = [place for place, case in enumerate(cases) if not case.advice][:count]
        graded = [cases[place] for place in places]
        nameable = self._nameable(graded)
        cases = list(cases)
        if nameable:
            table = _coarse(list(nameable.values()), graded)
            for column, place in enumerate(places):
                cases[place] = replace(cases[place], fingerprints=table[:, column])
        return tuple(nameable), cases

    def hidden(self, cases: list[Case], named: tuple[Combination, ...]) -> list[Case]:
        """One case gets fingerprints, so that a mistake's part marks need more than its public outputs, typed in."""
        witness = next(filter(self._has_values, cases), None) if named else None
        if witness is None:
            return cases
        table = _coarse([self._prints(combination, [witness]) for combination in named], [witness])
        return [replace(case, fingerprints=table[:, 0]) if case is witness else case for case in cases]

    def _nameable(self, cases: list[Case]) -> dict[Combination, Prints]:
        """Each combination that behaves unlike what is left without any one of its mistakes."""
        known: dict[Combination, Prints] = {
            (): [fingerprint(self.question, case, case.expected) for case in cases]
        }
        has_values = any(map(self._has_values, cases))
        nameable = {}
        for combination in self._combinations():
            prints = known[combination] = self._prints(combination, cases)
            if has_values and _are_zeros(prints, cases):  # zeros have too many causes to be given a name
                continue
            parts = (known[part] for part in combinations(combination, len(combination) - 1))
            if not any(all(map(_is_alike, cases, part, prints)) for part in parts):
                nameable[combination] = prints
        return nameable

    def _combinations(self) -> list[Combination]:
        """Of mistakes with different ids, the fewest first."""
        mistakes = self.question.mistakes
        found = _subsets(list(range(len(mistakes))), self.exercise.together)
        for bundle in self.exercise.bundles:
            members = [index for index, mistake in enumerate(mistakes) if mistake.switch in bundle]
            found |= _subsets(members, len(bundle))
        distinct = (one for one in found if len({mistakes[index].id for index in one}) == len(one))
        return sorted(distinct, key=lambda one: (len(one), one))

    def _prints(self, combination: Combination, cases: list[Case]) -> Prints:
        switches = frozenset(self.question.mistakes[index].switch for index in combination)
        outputs = self.modelled(switches, cases)
        return [fingerprint(self.question, case, output) for case, output in zip(cases, outputs, strict=True)]

    def _has_values(self, case: Case) -> bool:
        return not case.advice and bool(fingerprint(self.question, case, case.expected)[1:].any())


def _subsets(indices: list[int], most: int) -> set[Combination]:
    return {subset for size in range(1, most + 1) for subset in combinations(indices, size)}


def _are_zeros(prints: Prints, cases: list[Case]) -> bool:
    values = np.nan_to_num(prints)[:, 1:]
    return bool((np.abs(values.T) <= [case.tolerance for case in cases]).all())


def _is_alike(case: Case, first: np.ndarray, second: np.ndarray) -> bool:
    return bool(np.isnan(second[0]) or agree(first, second, case.tolerance))


def _coarse(prints: list[Prints], cases: list[Case]) -> np.ndarray:
    """Digits far below the tolerance would only make every student's notebook larger."""
    finest = np.clip(min(case.tolerance for case in cases), 1e-12, 1)
    step = 2.0 ** np.floor(np.log2(finest / 2))
    return (np.round(np.array(prints) / step) * step).astype(np.float32)
