"""The one place where a mistake gets its name: from the values returned, or from a bound that they break."""

import numpy as np

from ..judging.attempts import Attempt
from ..key import Mistake
from .fingerprint import agree, fingerprint

Explanation = tuple[Mistake, ...]  # mistakes that together explain an attempt


def likely_mistakes(attempt: Attempt) -> list[Explanation]:
    """No explanation, one, or two that the outputs cannot tell apart."""
    if readings := _by_fingerprint(attempt):
        return [] if attempt.wrong[0].case.hidden else readings
    differences = (found for result in attempt.wrong for found in result.differences)
    broken = (found.expected for found in differences if found.kind == "bounds")
    named = tuple(dict.fromkeys(bounds.mistake for bounds in broken if bounds.mistake))
    return [named] if named else []


def _by_fingerprint(attempt: Attempt) -> list[Explanation]:
    """The smallest sets of known mistakes that give these outputs on every case."""
    question = attempt.question
    fits = np.ones(len(question.combinations), bool)
    explains = ~fits
    for result in attempt.results:
        case = result.case
        if case.fingerprints is not None:
            agrees = agree(case.fingerprints, fingerprint(question, case, result.output), case.tolerance)
            # Where a mistake raises an exception, the way in which it was written decides what happens.
            fits &= agrees | np.isnan(case.fingerprints[:, 0])
            explains |= agrees & bool(result.differences)
    matches = [question.combinations[row] for row in np.flatnonzero(fits & explains)]
    readings: dict[frozenset[str], tuple[Mistake, ...]] = {}
    for match in (match for match in matches if len(match) == len(matches[0])):
        mistakes = tuple(question.mistakes[index] for index in match)
        readings.setdefault(frozenset(mistake.id for mistake in mistakes), mistakes)
    if len(readings) <= 2:
        return list(readings.values())
    # The outputs say too little to choose, so only what every reading has is named.
    first = next(iter(readings.values()))
    certain = tuple(mistake for mistake in first if all(mistake.id in ids for ids in readings))
    return [certain] if certain else []
