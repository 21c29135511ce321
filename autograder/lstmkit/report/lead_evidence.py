"""What links submissions, and how to choose the pairs worth comparing without trying every pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from heapq import nlargest
from typing import Literal

from ..core.text import Text

Span = tuple[int, int]
Kind = Literal["written", "code"]

NEIGHBOURS = 3  # how many of the next holders of a feature each holder meets
PARTNERS = 6  # the most that are chosen for one submission
SAME_WORDS_STRENGTH, SAME_FILE_STRENGTH = 2, 3  # above that of any likeness


@dataclass(frozen=True)
class Passage:
    """One answer of one submission, and the characters in it that match."""

    submission: int | None  # None is the reference answer
    kind: Kind
    question: str
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Evidence:
    """Enough for a lead. Each reason is true of all its submissions."""

    submissions: tuple[int, ...]  # one alone is like the reference answer
    strength: float  # for the order only: from 0 to 1, and more for what is identical
    reasons: tuple[Text, ...]
    passages: tuple[Passage, ...]


def holders_of(features: Mapping[int, Iterable[Hashable]]) -> dict[Hashable, list[int]]:
    holders = defaultdict(list)
    for number, own in features.items():
        for feature in own:
            holders[feature].append(number)
    return holders


def likely_pairs(features: Mapping[int, Iterable[Hashable]]) -> list[tuple[int, int]]:
    """For each submission, the few others with which it shares most rare features.

    A holder of a feature meets only the next few, so the work grows with the class and not with its
    pairs, and a ring of any size is still joined up.
    """
    votes: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for holders in holders_of(features).values():
        for position, one in enumerate(holders):
            for other in holders[position + 1 : position + 1 + NEIGHBOURS]:
                votes[one][other] += 1 / len(holders)
                votes[other][one] += 1 / len(holders)
    pairs = {
        (min(one, other), max(one, other))
        for one, own in votes.items()
        for other in nlargest(PARTNERS, own, key=own.__getitem__)
    }
    return sorted(pairs)
