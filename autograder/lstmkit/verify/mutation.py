"""Marks every mutant of the reference answers. Each must fail, and feedback should point at what was changed."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..authoring.exercise import Suite
from ..core.execution.patience import Patience
from ..core.execution.process import Launcher
from ..core.judging.result import Verdict
from ..core.key import Key, Question
from ..core.marking.marking import mark
from ..core.source.document import document_of
from ..core.source.reference import reference_program
from .dataflow import changed_quantities
from .evidence import Verification
from .mutants import Mutant, mutants

LEAST_LOCATED = 0.9


@dataclass(frozen=True)
class MarkedMutant:
    question: Question
    original: str  # the reference answer's code
    mutant: Mutant
    verdict: Verdict

    @property
    def survives(self) -> bool:
        return self.verdict.status == "passed"

    @property
    def is_locatable(self) -> bool:
        return not self.survives and self.verdict.has_wrong_values and len(self.question.quantities) > 1

    @property
    def is_located(self) -> bool:
        changed = changed_quantities(self.original, self.mutant.position, self.question.quantities)
        return self.verdict.quantity in changed


def mutation_evidence(
    suite: Suite, key: Key, launcher: Launcher, has_suite_file: bool
) -> Iterator[Verification]:
    marked = list(_marked_mutants(key, launcher))
    from_staff_cells = {exercise.question.id for exercise in suite.exercises if exercise.staff_line}
    yield _killed(marked, suite, from_staff_cells)
    # In a staff cell, the author chose neither the names nor the order of the quantities.
    locatable = [one for one in marked if one.is_locatable and one.question.id not in from_staff_cells]
    if locatable or has_suite_file:
        yield _located(locatable)


def _marked_mutants(key: Key, launcher: Launcher) -> Iterator[MarkedMutant]:
    reference = reference_program(key.reference, frozenset(question.id for question in key.questions))
    for question in key.questions:
        definition = reference.binder(question.id)
        if question.is_variable or question.dropped or not definition:
            continue
        alone = _with_only(question, key)
        for mutant in mutants(question.id, definition.source):
            hasty = Patience(long_waits=0, search_work=0)  # many mutants are endless
            marks = mark(document_of(key.reference, mutant.code), alone, launcher, "en", hasty)
            yield MarkedMutant(question, definition.source, mutant, marks.questions[question.id])


def _with_only(question: Question, key: Key) -> Key:
    questions = (one if one is question else replace(one, cases=(), dropped=True) for one in key.questions)
    return replace(key, questions=tuple(questions))


def _killed(marked: list[MarkedMutant], suite: Suite, from_staff_cells: set[str]) -> Verification:
    survivors = [one.mutant.description for one in marked if one.survives]
    explained, details, faults = set(), [], []
    for pattern, reason in suite.equivalent.items():
        expression = re.escape(pattern).replace(r"\*", ".*")
        matched = [line for line in survivors if re.fullmatch(expression, line)]
        explained.update(matched)
        details.append(f"equivalent ({len(matched)}): {pattern}. {reason}")
        if not matched:
            faults.append(f"listed as equivalent, but no survivor matches: {pattern}")
    unexplained = [line for line in dict.fromkeys(survivors) if line not in explained]
    if unexplained:
        faults += [f"survives: {line}" for line in unexplained]
        faults += _how_to_settle(unexplained[0], from_staff_cells)
    claim = f"Mutants killed: {len(marked) - len(survivors)} of {len(marked)}"
    return Verification(claim, tuple(faults), tuple(details))


def _how_to_settle(survivor: str, from_staff_cells: set[str]) -> list[str]:
    name, quoted = survivor.partition(":")[0], json.dumps(survivor, ensure_ascii=False)
    if name in from_staff_cells:
        entry = f'to a staff cell: equivalent({quoted}, "why it is right")'
    else:
        entry = f'to Suite(equivalent={{...}}): {quoted}: "why it is right"'
    return [
        "A survivor is the solved answer with that one line changed, and it gets full marks.",
        "If it is wrong, draw inputs on which it gives another result.",
        f"If it is right too (a * in the line matches any text), add {entry}",
    ]


def _located(marked: list[MarkedMutant]) -> Verification:
    strays = [
        f"located at {one.verdict.quantity}: {one.mutant.description}" for one in marked if not one.is_located
    ]
    located = len(marked) - len(strays)
    claim = (
        f"Mutants with well-formed wrong values, located at the changed quantity: {located} of {len(marked)}"
    )
    return Verification(claim, tuple(strays) if located < LEAST_LOCATED * len(marked) else ())
