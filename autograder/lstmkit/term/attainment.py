"""How far the class attained each learning outcome, and which misconceptions lasted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from lstmkit.suites.outcomes import OUTCOMES, TESTED_BY

from ..core.errors import InputError
from ..core.text import Text
from ..course.term_plan import OwnOutcome, Standard, TermPlan
from .entries import Source
from .totals import Standing, rounded

WHOLE = ""  # in place of a question, for a mark from outside

Part = tuple[str, str]  # a column, and a question of it


@dataclass(frozen=True)
class Outcome:
    id: str
    title: Text | str
    weights: dict[Part, float]  # what each question is worth in the total
    standard: Standard

    def mark(self, row: Standing) -> float | None:
        """Out of 100. None while a part of it is unmarked, or if they are excused from all of it."""
        earned = possible = 0.0
        for (column, question), weight in self.weights.items():
            mark = row.marks[column]
            if mark.state == "excused" or (mark.questions and question not in mark.questions):
                continue
            fraction = mark.questions[question] if mark.questions else (mark.percent or 0) / 100
            if mark.state == "unmarked" or fraction is None:
                return None
            earned += weight * fraction
            possible += weight
        return rounded(100 * earned / possible) if possible else None


@dataclass(frozen=True)
class Attainment:
    students: int
    mean: float
    share: float  # the percentage who reach the threshold
    met: bool


@dataclass(frozen=True)
class Lasting:
    mistake: str
    earlier: str
    later: str
    made: int  # students who made it in the earlier assignment, and were marked in the later
    again: int


def outcomes_of(plan: TermPlan, sources: Sequence[Source]) -> list[Outcome]:
    """The course's own, or else the bundled ones that these assignments test."""
    shares: dict[Part, float] = {}  # of its column
    bundled: dict[str, list[Part]] = defaultdict(list)
    for source in sources:
        for column in source.columns:
            shares |= {(column, question): share for question, share in source.shares.items()}
            for id, questions in TESTED_BY.get(source.assignment, {}).items():
                bundled[id] += [(column, question) for question in questions]
    with_questions = {column for column, _ in shares}
    shares |= {(column, WHOLE): 1 for column in plan.weights if column not in with_questions}
    worth = {(column, question): plan.weights[column] * share for (column, question), share in shares.items()}

    def weights(parts: Iterable[Part]) -> dict[Part, float]:
        return {part: worth[part] for part in parts if worth.get(part)}

    if plan.outcomes:
        return [
            Outcome(id, own.title, weights(_parts(id, own, list(shares), bundled)), own.standard)
            for id, own in plan.outcomes.items()
        ]
    tested = (Outcome(id, title, weights(bundled[id]), plan.standard) for id, title in OUTCOMES.items())
    return [outcome for outcome in tested if outcome.weights]


def _parts(id: str, own: OwnOutcome, known: list[Part], bundled: dict[str, list[Part]]) -> Iterator[Part]:
    for name in own.bundled:
        if name not in OUTCOMES:
            raise InputError(f"[term.outcomes.{id}] {name!r} is none of {', '.join(OUTCOMES)}.")
        yield from bundled[name]
    for name in own.questions:
        named = [(column, question) for column, question in known if name in (column, f"{column}.{question}")]
        if not named:
            near = [
                f"{column}.{question}"
                for column, question in known
                if question and name.startswith(f"{column}.")
            ]
            choices = ", ".join(near or dict.fromkeys(column for column, _ in known))
            raise InputError(f"[term.outcomes.{id}] {name!r} is not in the results. They have {choices}.")
        yield from named


def attainment(marks: Sequence[float | None], standard: Standard) -> Attainment | None:
    known = [mark for mark in marks if mark is not None]
    if not known:
        return None
    share = rounded(100 * sum(mark >= standard.threshold for mark in known) / len(known))
    return Attainment(len(known), rounded(fmean(known)), share, share >= standard.target)


def lasting_mistakes(rows: Sequence[Standing], columns: Sequence[str]) -> list[Lasting]:
    """From each assignment in which somebody made a mistake, to the next in which somebody did."""
    makers: dict[str, dict[str, list[Standing]]] = defaultdict(lambda: defaultdict(list))
    for column in columns:
        for row in rows:
            for mistake in row.marks[column].mistakes:
                makers[mistake][column].append(row)
    found = []
    for mistake, by_column in makers.items():
        for earlier, later in pairwise(by_column):
            marks = [row.marks[later] for row in by_column[earlier] if row.marks[later].percent is not None]
            if again := sum(mistake in mark.mistakes for mark in marks):
                found.append(Lasting(mistake, earlier, later, len(marks), again))
    return sorted(found, key=lambda one: (-one.again, one.mistake))
