"""Submissions whose slips and code agree more than chance explains, going by the rest of the class."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations, product
from math import log, prod

from ..core.feedback.fingerprint import RAISED
from ..core.key import Key
from ..core.text import Text
from ..records import Student
from .fingerprints import Shape, shape_of
from .lead_evidence import Evidence, Passage, Span, likely_pairs

# What a copier is taken to do with each answer.
KEEPS_ALL, KEEPS_A_LINE, WRITES_OWN = 0.65, 0.15, 0.2
# A copy must explain a pair this many times better than chance does, times the size of the class.
# Right answers are alike for good reasons, so without a slip it takes more.
ODDS_WITH_A_SLIP, ODDS_WITHOUT = 50, 3000
TELLING_ODDS = 2  # an answer below this is not shown
RAREST_ANSWERS = 5  # of a submission, by which its likely partners are found

# Rare slips are a lead by themselves when their weights reach 3.
NAMED_SLIP, UNNAMED_SLIP, ENOUGH_SLIPS = 1, 2, 3
ENOUGH_RARE_LINES = 15
FEWEST_REFERENCE_LINES = 6
REFERENCE_SHARE = 0.9

BOTH_MISTAKEN = Text("Both made the mistake “{mistake}” ({others}).")
BOTH_WRONG = Text(
    "In one check, `{question}` gives both the same wrong result, which matches no known mistake ({others})."
)
MORE_IN_CLASS = Text("{count} more in the class")
NOBODY_ELSE = Text("nobody else")
SAME_CODE = Text("The same code, apart from names, comments, type hints and layout: {questions}.")
SAME_LINES = Text("Different code with some of the same statements, apart from names: {questions}.")
LIKE_REFERENCE = Text(
    "It has {count} of the reference answer's {total} less common statements, apart from names."
)


@dataclass(frozen=True, slots=True)
class Answer:
    code: str
    shape: Shape
    lines: frozenset[int]  # the fingerprints of those that the skeleton does not give

    def spans(self, lines: frozenset[int]) -> tuple[Span, ...]:
        """Where these statements are in the code, row by row, without the space around them."""
        rows = re.findall(r"[^\r\n]*(?:\r\n?|\n|$)", self.code)  # as Python counts lines
        starts = [0, *accumulate(map(len, rows))]
        found = []
        for line in self.shape.lines:
            if line.fingerprint not in lines:
                continue
            for index in range(line.first - 1, line.last):
                row, start = rows[index], starts[index]
                if row.strip():
                    indent = len(row) - len(row.lstrip())
                    found.append((start + indent, start + len(row.rstrip())))
        return tuple(found)


@dataclass(frozen=True)
class Slip:
    identity: Hashable
    weight: int
    reason: Text


class CodeComparison:
    """Without `compare_code` it knows only the slips. `repeats` are further copies of identical files."""

    def __init__(
        self, submissions: Mapping[int, Student], repeats: Iterable[Student], key: Key, compare_code: bool
    ) -> None:
        # With a few letters to choose from, the same choice means nothing.
        self._questions = [question.id for question in key.questions if not question.is_variable]
        self._stubs = key.stubs
        self._read = cache(self._answer)
        self._size = max(sum(bool(submission.code) for submission in submissions.values()), 1)
        self._slips = {number: self._slips_of(submission) for number, submission in submissions.items()}
        self._answers = {
            number: self._answers_in(submission.code) if compare_code else {}
            for number, submission in submissions.items()
        }
        self._slip_counts = Counter(slip for own in self._slips.values() for slip in own)
        self._repeated_slips = Counter(slip for repeat in repeats for slip in self._slips_of(repeat))
        self._whole_counts: dict[str, Counter[int]] = {question: Counter() for question in self._questions}
        self._line_counts: dict[str, Counter[int]] = {question: Counter() for question in self._questions}
        for own in self._answers.values():
            for question, answer in own.items():
                self._whole_counts[question][answer.shape.whole] += 1
                self._line_counts[question].update(answer.lines)
        self._answered = {question: counts.total() for question, counts in self._whole_counts.items()}
        self._rare = min(max(self._size // 50, 3), 6)  # how many may have something that is rare

    def alike(self) -> Iterator[Evidence]:
        for one, other in likely_pairs({number: self._features(number) for number in self._answers}):
            slips = [slip for slip in self._slips[one] if slip in self._slips[other]]
            odds = self._odds_by_question(one, other, slips)
            needed = self._size * (ODDS_WITH_A_SLIP if slips else ODDS_WITHOUT)
            margin = max(prod(odds.values()) / needed, 1e-9)
            rare_slips = sum(slip.weight for slip in slips if self._slip_counts[slip] <= self._rare)
            if margin >= 1 or rare_slips >= ENOUGH_SLIPS or self._rare_lines(one, other) >= ENOUGH_RARE_LINES:
                telling = [question for question in odds if odds[question] >= TELLING_ODDS]
                strength = min(0.5 + max(log(margin), 0) / 40, 1)
                yield self._evidence((one, other), strength, slips, telling)

    def like_reference(self, code: Mapping[str, str]) -> Iterator[Evidence]:
        reference = self._answers_in(code)
        telling = {
            question: self._less_common_lines(question, answer) for question, answer in reference.items()
        }
        total = sum(map(len, telling.values()))
        if total < FEWEST_REFERENCE_LINES:
            return
        for number, own in self._answers.items():
            shared = {q: telling[q] & own[q].lines for q in telling if q in own}
            count = sum(map(len, shared.values()))
            if count >= REFERENCE_SHARE * total:
                passages = (
                    Passage(who, "code", question, answers[question].spans(lines))
                    for question, lines in shared.items()
                    if lines
                    for who, answers in ((number, own), (None, reference))
                )
                reason = LIKE_REFERENCE.fill(count=count, total=total)
                yield Evidence((number,), count / total, (reason,), tuple(passages))

    def _less_common_lines(self, question: str, answer: Answer) -> frozenset[int]:
        """Many may have found a published solution, so only what most of the class wrote is left out."""
        most = max(self._answered[question] / 2, 3)
        return frozenset(line for line in answer.lines if self._line_counts[question][line] <= most)

    def _answers_in(self, code: Mapping[str, str]) -> dict[str, Answer]:
        read = {
            question: self._read(question, code[question]) for question in self._questions if question in code
        }
        return {question: answer for question, answer in read.items() if answer}

    def _answer(self, question: str, code: str) -> Answer | None:
        shape = shape_of(code)
        lines = _fingerprints(shape) - _given(self._stubs.get(question, ""))
        return Answer(code, shape, lines) if shape and lines else None

    def _slips_of(self, submission: Student) -> dict[Slip, str]:
        """Each slip, and the first question in which it shows. An override changes a verdict's status, so that is not read."""
        slips: dict[Slip, str] = {}
        for question, verdict in submission.questions.items():
            if question not in self._questions:
                continue
            for mistake in verdict.mistakes:
                reason = BOTH_MISTAKEN.fill(mistake=mistake.title)
                slips.setdefault(Slip(mistake.switch, NAMED_SLIP, reason), question)
            has_result = verdict.output_hash and not verdict.output_hash.startswith(RAISED)
            if has_result and not verdict.mistakes:
                reason = BOTH_WRONG.fill(question=question)
                slips[Slip(verdict.output_hash, UNNAMED_SLIP, reason)] = question
        return slips

    def _features(self, number: int) -> list[Hashable]:
        """In a large class no one answer is rare, but two or three together are."""
        answers = self._answers[number]
        counts = {q: self._whole_counts[q][answer.shape.whole] for q, answer in answers.items()}
        rarest = sorted((q for q in counts if counts[q] > 1), key=counts.__getitem__)[:RAREST_ANSWERS]
        wholes = [(q, answers[q].shape.whole) for q in answers if q in rarest]
        slips = list(self._slips[number])
        first_slips = slips[:RAREST_ANSWERS]
        rare_lines = [
            (q, line)
            for q in answers
            for line in sorted(answers[q].lines)
            if 1 < self._line_counts[q][line] <= self._rare
        ]
        return [
            *slips,
            *map(frozenset, combinations(first_slips, 2)),
            *product(first_slips, wholes),
            *combinations(wholes, 2),
            *combinations(wholes, 3),
            *rare_lines,
        ]

    def _odds_by_question(self, one: int, other: int, slips: list[Slip]) -> dict[str, float]:
        """How much better a copy explains each two answers than chance does."""
        ours, theirs = self._answers[one], self._answers[other]
        odds = {q: self._odds(q, ours[q], theirs[q]) for q in ours if q in theirs}
        for slip in slips:
            # The same code makes the same slip, so only the stronger of the two counts.
            if (question := self._slips[one][slip]) in odds:
                odds[question] = max(odds[question], KEEPS_ALL * _rarity(self._slip_counts[slip], self._size))
        return odds

    def _odds(self, question: str, one: Answer, other: Answer) -> float:
        answered, counts = self._answered[question], self._line_counts[question]
        lines = sum(_rarity(counts[line], answered) for line in sorted(one.lines & other.lines))
        odds = WRITES_OWN + KEEPS_A_LINE * lines / max(len(one.lines), len(other.lines))
        if one.shape.whole == other.shape.whole:
            odds += KEEPS_ALL * _rarity(self._whole_counts[question][one.shape.whole], answered)
        return odds

    def _shared_lines(self, one: int, other: int) -> dict[str, frozenset[int]]:
        ours, theirs = self._answers[one], self._answers[other]
        return {q: ours[q].lines & theirs[q].lines for q in ours if q in theirs}

    def _rare_lines(self, one: int, other: int) -> int:
        shared = self._shared_lines(one, other)
        return sum(self._line_counts[q][line] <= self._rare for q in shared for line in shared[q])

    def _others(self, slip: Slip) -> Text:
        count = self._slip_counts[slip] + self._repeated_slips[slip] - 2
        return MORE_IN_CLASS.fill(count=count) if count else NOBODY_ELSE

    def _evidence(
        self, pair: tuple[int, int], strength: float, slips: list[Slip], telling: list[str]
    ) -> Evidence:
        ours, theirs = (self._answers[number] for number in pair)
        shared = self._shared_lines(*pair)
        slipped = {self._slips[number][slip] for number in pair for slip in slips}
        rare = {q for q in shared if any(self._line_counts[q][line] <= self._rare for line in shared[q])}
        shown = [q for q in self._questions if q in {*slipped, *rare, *telling}]
        matching = [q for q in shown if shared.get(q)]
        same = [q for q in matching if ours[q].shape.whole == theirs[q].shape.whole]
        reasons = [slip.reason.fill(others=self._others(slip)) for slip in slips]
        partly_same = [q for q in matching if q not in same]
        for words, questions in ((SAME_CODE, same), (SAME_LINES, partly_same)):
            if questions:
                reasons.append(words.fill(questions=", ".join(f"`{q}`" for q in questions)))
        passages = (
            Passage(number, "code", q, self._answers[number][q].spans(shared[q]) if q in matching else ())
            for q in shown
            for number in pair
        )
        return Evidence(pair, strength, tuple(reasons), tuple(passages))


def _rarity(holders: int, size: int) -> float:
    """The odds against a given classmate having, by chance, what `holders` in a class of `size` have."""
    return max(size - 1, 1) / (holders - 1)


def _fingerprints(shape: Shape | None) -> frozenset[int]:
    return frozenset(line.fingerprint for line in shape.lines) if shape else frozenset()


@cache
def _given(stub: str) -> frozenset[int]:
    return _fingerprints(shape_of(stub))
