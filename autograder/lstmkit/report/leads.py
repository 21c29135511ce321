"""Submissions that share something rare. A lead is a reason to look, never a verdict.

Each kind of evidence is an index from a feature to the few submissions that have it. Features that
many have are dropped, so the work grows with the class and not with its pairs.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ..core.key import Key
from ..core.source.document import Cell, Document
from ..core.source.program import answers
from ..core.text import Text
from ..records import Student
from .fingerprints import Fingerprinter, holders

# Submissions are a lead when the weights of their evidence reach 1.
SAME_FILE = 3.0
SAME_CODE = 1.5  # times the share that is the same
SAME_WRONG_VALUES = 1.0
SAME_NAMED_MISTAKE = 0.5

FEWEST_RUNS = 80  # about three lines
REFERENCE_SHARE = 0.9

IDENTICAL = Text("The files are identical.")
BOTH_MISTAKEN = Text("Both made the mistake “{mistake}” ({others}).")
BOTH_WRONG = Text(
    "Both return the same wrong values from `{question}`, which match no known mistake ({others})."
)
MORE_IN_CLASS = Text("{count} more in the class")
NOBODY_ELSE = Text("nobody else")
ALL_ALIKE = Text("All their code is the same, apart from names, comments and layout.")
PARTLY_ALIKE = Text("{share} of their uncommon code is the same, apart from names, comments and layout.")
LIKE_REFERENCE = Text(
    "It has {share} of the reference answer's uncommon code, apart from names, comments and layout."
)


@dataclass(frozen=True)
class Evidence:
    weight: float
    reason: Text
    questions: tuple[str, ...]


@dataclass(frozen=True)
class Lead:
    submissions: tuple[int, ...]  # one alone is like the reference answer
    evidence: tuple[Evidence, ...]

    @property
    def weight(self) -> float:
        return round(sum(item.weight for item in self.evidence), 6)


Found = Iterator[tuple[tuple[int, ...], Evidence]]


def leads_data(submissions: Sequence[Student], key: Key, lang: str, compare_code: bool) -> dict[str, Any]:
    """All that page/leads.js draws, as JSON's types. No mark of a TA's changes it, so it can be kept."""
    leads = find_leads(submissions, key, compare_code)
    return {
        "comparedCode": compare_code,
        "found": [
            {
                "submissions": list(lead.submissions),
                "reasons": [item.reason(lang) for item in lead.evidence],
                "questions": list(dict.fromkeys(q for item in lead.evidence for q in item.questions)),
            }
            for lead in leads
        ],
        "reference": reference_code(key) if any(len(lead.submissions) == 1 for lead in leads) else {},
    }


def find_leads(submissions: Sequence[Student], key: Key, compare_code: bool) -> list[Lead]:
    """Each submission's strongest lead to another, and any to the reference, strongest first."""
    found = [*_same_files(submissions), *_same_mistakes(submissions, key)]
    if compare_code:
        fingerprints = Fingerprinter(key.stubs.values())
        runs = [fingerprints(*submission.code.values()) for submission in submissions]
        found += _same_code(submissions, runs)
        found += _like_reference(submissions, runs, fingerprints(*reference_code(key).values()))
    evidence = defaultdict(list)
    for numbers, item in found:
        groups = {submissions[number].group or number for number in numbers}
        is_within_a_group = len(numbers) > 1 and len(groups) == 1
        if not is_within_a_group:
            evidence[numbers].append(item)
    return _strongest([Lead(numbers, tuple(items)) for numbers, items in evidence.items()])


def _strongest(candidates: list[Lead]) -> list[Lead]:
    leads = []
    listed: set[int] = set()
    for lead in sorted(candidates, key=lambda lead: (-lead.weight, -len(lead.submissions), lead.submissions)):
        if lead.weight < 1:
            break
        if len(lead.submissions) == 1:
            leads.append(lead)
        elif not listed.issuperset(lead.submissions):
            leads.append(lead)
            listed.update(lead.submissions)
    return leads


def reference_code(key: Key) -> dict[str, str]:
    return answers(Document((Cell(0, key.reference),)), key)


def _rarity_limit(submissions: Sequence[Student], share: float, most: int | None = None) -> int:
    """How many submissions may have a feature before it is the class's own."""
    answered = sum(bool(submission.code) for submission in submissions)
    return min(max(int(share * answered), 3), most or answered)


def _alike(features: dict[int, Hashable]) -> list[tuple[int, ...]]:
    """Each set of submissions that have the same feature."""
    groups = defaultdict(list)
    for number, feature in features.items():
        groups[feature].append(number)
    return [tuple(numbers) for numbers in groups.values() if len(numbers) > 1]


def _same_files(submissions: Sequence[Student]) -> Found:
    for numbers in _alike({n: s.digest for n, s in enumerate(submissions) if s.digest and s.code}):
        yield numbers, Evidence(SAME_FILE, IDENTICAL, tuple(submissions[numbers[0]].code))


def _same_mistakes(submissions: Sequence[Student], key: Key) -> Found:
    # With a few letters to choose from, the same wrong choice means nothing.
    choices = {question.id for question in key.questions if question.choices}
    # For each slip, the submissions that made it, and in which question.
    makers: dict[tuple[float, Text, str], dict[int, str]] = defaultdict(dict)
    for number, submission in enumerate(submissions):
        for question, verdict in submission.questions.items():
            if verdict.status != "failed" or question in choices:
                continue
            for mistake in verdict.mistakes:
                reason = BOTH_MISTAKEN.fill(mistake=mistake.title)
                makers[SAME_NAMED_MISTAKE, reason, mistake.switch][number] = question
            if verdict.output_hash and not verdict.mistakes:
                reason = BOTH_WRONG.fill(question=question)
                makers[SAME_WRONG_VALUES, reason, verdict.output_hash][number] = question
    limit = _rarity_limit(submissions, share=0.02, most=6)
    for (weight, reason, _), where in makers.items():
        if len(where) <= limit:
            others = MORE_IN_CLASS.fill(count=len(where) - 2) if len(where) > 2 else NOBODY_ELSE
            for one, other in combinations(where, 2):
                yield (one, other), Evidence(weight, reason.fill(others=others), (where[one], where[other]))


def _same_code(submissions: Sequence[Student], runs: list[np.ndarray]) -> Found:
    # Each answer may be a common one, and the whole set of them still be rare.
    # A sum of hashes is a hash. It cannot see a swap of two names, but the mistakes can.
    wholes: dict[int, Hashable] = {
        number: (
            int(own.sum()),
            tuple(verdict.mistakes for verdict in submissions[number].questions.values()),
        )
        for number, own in enumerate(runs)
        if len(own) >= FEWEST_RUNS
    }
    limit = _rarity_limit(submissions, share=0.25)
    for numbers in _alike(wholes):
        if len(numbers) <= limit:
            yield numbers, Evidence(SAME_CODE, ALL_ALIKE, tuple(submissions[numbers[0]].code))

    uncommon: Counter[int] = Counter()
    shared: Counter[tuple[int, int]] = Counter()
    for few, count in Counter(holders(runs, _rarity_limit(submissions, share=0.1, most=25))).items():
        uncommon.update(dict.fromkeys(few, count))
        shared.update(dict.fromkeys(combinations(few, 2), count))
    for (one, other), count in shared.items():
        if count >= FEWEST_RUNS and wholes[one] != wholes[other]:
            share = count / max(uncommon[one], uncommon[other])
            reason = PARTLY_ALIKE.fill(share=f"{share:.0%}")
            yield (one, other), Evidence(SAME_CODE * share, reason, tuple(submissions[one].code))


def _like_reference(submissions: Sequence[Student], runs: list[np.ndarray], reference: np.ndarray) -> Found:
    # Many may have found a published solution, so only what most of the class wrote is subtracted.
    has = np.array([np.isin(reference, own, assume_unique=True) for own in runs], ndmin=2)
    telling = has[:, has.sum(axis=0) <= _rarity_limit(submissions, share=0.5)]
    if telling.shape[1] >= FEWEST_RUNS:
        for number, share in enumerate(telling.mean(axis=1).tolist()):
            if share >= REFERENCE_SHARE:
                reason = LIKE_REFERENCE.fill(share=f"{share:.0%}")
                yield (number,), Evidence(SAME_CODE * share, reason, tuple(submissions[number].code))
