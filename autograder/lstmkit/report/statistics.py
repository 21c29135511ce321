"""What a class's marks say about the class and about its questions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.judging.result import Verdict
from ..core.key import Mistake, Question
from ..records import Student, work_of

BINS = 10
FEWEST_TO_CORRELATE = 5


@dataclass(frozen=True)
class Distribution:
    counts: list[int]  # for each tenth of the maximum; full marks are in the last
    mean: float
    median: float
    deviation: float


@dataclass(frozen=True)
class QuestionFigures:
    id: str
    points: float
    statuses: dict[str, int]
    difficulty: float | None  # the share of its points that the class lost
    discrimination: float | None  # its correlation with the marks for the other questions


@dataclass(frozen=True)
class Misconception:
    id: str
    forms: list[tuple[Mistake, int]]  # each wording of one mistake id and its count, commonest first
    questions: list[str]
    submissions: list[int]


@dataclass(frozen=True)
class Unnamed:
    question: str
    submissions: list[int]
    first_line: str  # of the feedback


def members_by_submission(students: Sequence[Student]) -> list[list[int]]:
    """The positions in `students` of those who share each submission."""
    members = defaultdict(list)
    for position, student in enumerate(students):
        members[work_of(student)].append(position)
    return list(members.values())


def distribution(submissions: Sequence[Student], max_score: float) -> Distribution | None:
    scores = np.array([s.score for s in submissions if s.score is not None])
    if not scores.size:
        return None
    # Rounded, so that a mark on the edge of a bin is not put below it by floating point.
    tenths = np.round(scores * BINS / (max_score or 1), 9).astype(int).clip(0, BINS - 1)
    middle = np.sort(scores)[[(scores.size - 1) // 2, scores.size // 2]]  # np.median imports numpy.ma
    return Distribution(
        np.bincount(tenths, minlength=BINS).tolist(), scores.mean(), middle.mean(), scores.std()
    )


def question_figures(submissions: Sequence[Student], questions: Sequence[Question]) -> list[QuestionFigures]:
    totals = [sum(verdict.score for verdict in s.questions.values()) for s in submissions]
    figures = []
    for question in questions:
        marked = [
            (s.questions[question.id], total)
            for s, total in zip(submissions, totals, strict=True)
            if question.id in s.questions
        ]
        shares = [_share(verdict) for verdict, _ in marked]
        rest = [round(total - verdict.score, 9) for verdict, total in marked]
        statuses: dict[str, int] = dict(Counter(verdict.status for verdict, _ in marked))
        difficulty = 1 - sum(shares) / len(shares) if shares else None
        figures.append(
            QuestionFigures(question.id, question.points, statuses, difficulty, _correlation(shares, rest))
        )
    return figures


def _share(verdict: Verdict) -> float:
    return verdict.score / verdict.max_score if verdict.max_score else float(verdict.status == "passed")


def _correlation(xs: list[float], ys: list[float]) -> float | None:
    if len(xs) < FEWEST_TO_CORRELATE or len(set(xs)) == 1 or len(set(ys)) == 1:
        return None
    return float(np.corrcoef(xs, ys)[0, 1])


def misconceptions(submissions: Sequence[Student]) -> list[Misconception]:
    """Each named mistake, commonest first. A submission counts once, in however many questions it errs."""
    seen = defaultdict(list)
    for number, submission in enumerate(submissions):
        for question, verdict in submission.questions.items():
            for mistake in verdict.mistakes:
                seen[mistake.id].append((number, question, mistake))
    found = [
        Misconception(
            id=mistake_id,
            forms=_forms(sightings),
            questions=list(dict.fromkeys(question for _, question, _ in sightings)),
            submissions=list(dict.fromkeys(number for number, _, _ in sightings)),
        )
        for mistake_id, sightings in seen.items()
    ]
    return sorted(found, key=lambda misconception: -len(misconception.submissions))


def _forms(sightings: list[tuple[int, str, Mistake]]) -> list[tuple[Mistake, int]]:
    once_a_submission = dict.fromkeys((number, mistake) for number, _, mistake in sightings)
    return Counter(mistake for _, mistake in once_a_submission).most_common()


def unnamed_groups(submissions: Sequence[Student]) -> list[Unnamed]:
    """Wrong answers that match no known mistake, with those that behave alike together, largest first."""
    groups = defaultdict(list)
    for number, submission in enumerate(submissions):
        for question, verdict in submission.questions.items():
            # A right answer that a TA marked down has no message.
            if verdict.status in ("failed", "error") and verdict.message and not verdict.mistakes:
                groups[question, verdict.output_hash or number].append(number)
    found = [
        Unnamed(question, numbers, submissions[numbers[0]].questions[question].message.partition("\n")[0])
        for (question, _), numbers in groups.items()
    ]
    return sorted(found, key=lambda group: -len(group.submissions))
