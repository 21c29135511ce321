"""Sets one input at a time to zero, to show which inputs a wrong value ignores or wrongly reads."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..execution.batch import CaseBatch
from ..judging.attempts import CaseResult
from ..judging.compare import at, numbers, pick
from ..key import Case, Probe, Question
from ..key.codec import plain
from ..text import Text
from .locate import at_step, close

MONOTONE = Text(
    "Yours depends on nothing but the right value, so the inputs are combined correctly: "
    "look at the function that is applied last."
)
UNREPEATABLE = Text(
    "The same call gives another result the second time: look for random numbers, or a value kept between calls."
)
IGNORES = Text("It does not change with {inputs}, but it should.")
DEPENDS = Text("It changes with {inputs}, but it should not.")
VANISHES = Text("It comes out right with zeros for {inputs}, so look at the term in which that takes part.")
USES_ALL = Text(
    "It reads the right inputs, so compare how they are combined with the equation, term by term."
)
OR = Text(" or ")
MAX_INPUTS = 3
FEWEST_FOR_A_CURVE = 40


def probing(question: Question) -> CaseBatch:
    """The first case again, and then once for each probe."""
    case = question.cases[0]
    return CaseBatch(question, (case, *(Case(probed(case.args, probe)) for probe in question.probes)))


def probed(args: tuple[Any, ...], probe: Probe) -> tuple[Any, ...]:
    args = probe.sizes or plain(args)
    for path in probe.paths:
        at(args, path)[slice(*probe.rows or (None,))] = 0
    return args


def dependences(
    question: Question, result: CaseResult, outputs: Sequence[Any], has_clues: bool, lang: str
) -> Iterator[str]:
    """Which inputs the first wrong quantity ignores or wrongly reads, given the outputs of `probing`."""
    first, case = result.differences[0], result.case
    path = first.quantity.path if first.quantity else ()

    def values(output: Any) -> np.ndarray | None:
        array = numbers(pick(output, case.expected, path))
        is_usable = array is not None and array.shape == first.expected.shape and np.isfinite(array).all()
        return at_step(array, first.quantity, first.step) if is_usable else None

    actual, expected, again = values(result.output), values(case.expected), values(outputs[0])
    if actual is None or expected is None or not np.ptp(actual):
        return
    if again is None or not close(again, actual, case.tolerance):
        yield UNREPEATABLE(lang)
        return
    findings: dict[Text, list[Probe]] = {IGNORES: [], DEPENDS: [], VANISHES: []}
    pairs = [(expected, actual)]
    for probe, output in zip(question.probes, outputs[1:], strict=True):
        yours, right = values(output), values(probe.expected)
        if yours is None or right is None:
            continue
        pairs.append((right, yours))
        moves, should_move = not close(yours, actual, 1e-9), not close(right, expected, 1e-9)
        if moves != should_move:
            findings[DEPENDS if moves else IGNORES].append(probe)
        elif close(yours, right, case.tolerance) and np.ptp(right):
            findings[VANISHES].append(probe)
    if findings[IGNORES] or findings[DEPENDS]:
        del findings[VANISHES]
    elif _is_monotone(pairs, case.tolerance):
        yield MONOTONE(lang)
        return
    elif not (findings[VANISHES] or has_clues):  # the last resort, which a clue may contradict
        yield USES_ALL(lang)
    for words, probes in findings.items():
        whole = {probe.paths[0] for probe in probes if _is_one_input(probe)}
        named = [
            probe.label(lang) for probe in probes if _is_one_input(probe) or whole.isdisjoint(probe.paths)
        ]
        if named:
            yield words(lang, inputs=OR(lang).join(named[:MAX_INPUTS]))


def _is_one_input(probe: Probe) -> bool:
    return len(probe.paths) == 1 and not probe.rows


def _is_monotone(pairs: list[tuple[np.ndarray, np.ndarray]], tolerance: float) -> bool:
    right, yours = (np.concatenate([array.ravel() for array in side]) for side in zip(*pairs, strict=True))
    rises = np.diff(yours[np.argsort(right)])
    has_evidence = len(np.unique(right)) >= FEWEST_FOR_A_CURVE
    return has_evidence and bool((rises >= -tolerance).all() or (rises <= tolerance).all())
