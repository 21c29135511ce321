"""One question with its own numbers: its wording, boxes, answers, known wrong values and worked solution."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Any

from ..core.key import Mistake
from ..core.text import Lesson, Text, joined
from .formula import DECIMALS, Numbers, evaluate, in_symbols, names_in, shown, substituted, symbol

Given = dict[str, Any]  # plain data, from which the whole item follows
Values = dict[str, float]  # by box

TOLERANCE = 0.005  # rounding every operation to three decimals stays within it
GAP = 2.5 * TOLERANCE  # values this far apart cannot be taken for each other
SMALLEST = 0.05  # no answer is nearer to 0 or to a limit, where a guess would pass
GATE, SQUASHED, POSITIVE = (0.0, 1.0), (-1.0, 1.0), (0.0, math.inf)


@dataclass(frozen=True)
class Box:
    id: str
    formula: str  # of the problem's numbers and of earlier boxes
    limits: tuple[float, float] = (-math.inf, math.inf)  # which no sound value reaches
    is_whole: bool = False
    prompt: Text | None = None  # where its symbol does not say it all
    choices: tuple[Text, ...] = ()  # the answer is the number of one, from 1
    lesson: Lesson | None = None  # if not its item's

    @property
    def symbol(self) -> str:
        return f"${symbol(self.id)}$"

    @property
    def label(self) -> Text | str:
        """What stands before it on a screen."""
        return self.prompt or f"{self.symbol} ="

    @property
    def tolerance(self) -> float:
        return 0 if self.is_whole else TOLERANCE

    def accepts(self, value: float, answer: float) -> bool:
        return abs(value - answer) <= self.tolerance + 1e-9

    def show(self, value: float) -> str:
        return shown(value) if self.is_whole else f"{value:.{DECIMALS}f}".replace("-", "−")


def choice(id: str, prompt: Text, choices: list[Text], right: int) -> Box:
    """`right` is an index into `choices`."""
    return Box(id, str(right + 1), is_whole=True, prompt=prompt, choices=tuple(choices))


@dataclass(frozen=True)
class Table:
    rows: list[list[Text | str]]  # the first is its header


@dataclass(frozen=True)
class Problem:
    wording: list[Text | Table]
    boxes: list[Box]
    numbers: Numbers = field(default_factory=dict)
    legend: Text | None = None  # for the solution's symbols that the wording does not use


@dataclass(frozen=True)
class Kind:
    id: str
    title: Text
    lesson: Lesson
    minutes: int  # an estimate
    points: float
    draw: Callable[[Random], Given]
    pose: Callable[[Given], Problem]
    oracle: Callable[[Given], Values] | None = None  # the boxes that torch can give
    model: Callable[[Given, frozenset[str]], Values] | None = None  # every box, with these mistakes made
    mistakes: tuple[Mistake, ...] = ()
    # As `model`, for mistakes that begin after these boxes of the student's own. None if it is too early.
    resumed: Callable[[Given, frozenset[str], Values], Values | None] | None = None
    needs_room: bool = True  # to work in
    pose_for_practice: Callable[[Given], Problem] | None = None  # where a drill would give the answers away

    def variant(self, seed: str) -> "Item":
        """Draws until the numbers make a fair question."""
        rng = Random(seed)
        while True:
            item = Item(self, self.draw(rng))
            if item.is_fair:
                return item


@dataclass(frozen=True)
class Step:
    """A line of the worked solution."""

    box: Box
    working: str  # the formula, and then the same with its numbers put in
    result: Text

    @property
    def equation(self) -> Text:
        return joined(filter(None, (self.box.symbol, self.working, self.result)), " = ")


@dataclass(frozen=True, eq=False)
class Item:
    kind: Kind
    given: Given
    _with_mistakes: dict[str, Values] = field(default_factory=dict, init=False, repr=False)  # by switch

    @cached_property
    def problem(self) -> Problem:
        return self.kind.pose(self.given)

    @property
    def boxes(self) -> list[Box]:
        return self.problem.boxes

    @cached_property
    def answers(self) -> Values:
        return self.worked()

    def worked(self, by_hand: bool = False) -> Values:
        values: Values = {}
        for box in self.boxes:
            values[box.id] = self.follow(box, values, by_hand)
        return values

    def follow(self, box: Box, earlier: Values, by_hand: bool = False) -> float:
        """What belongs in `box` if the earlier boxes hold these values."""
        return evaluate(box.formula, {**self.problem.numbers, **earlier}, by_hand)

    def inputs(self, box: Box) -> list[str]:
        return [name for name in names_in(box.formula) if name in self.answers]

    @cached_property
    def ancestors(self) -> dict[str, set[str]]:
        """The earlier boxes that each box rests on, directly or not."""
        found: dict[str, set[str]] = {}
        for box in self.boxes:
            found[box.id] = {name for direct in self.inputs(box) for name in (direct, *found[direct])}
        return found

    def with_mistake(self, mistake: Mistake) -> Values:
        """What a student writes who makes this mistake, and no other."""
        if mistake.switch not in self._with_mistakes:
            assert self.kind.model
            values = self.kind.model(self.given, frozenset({mistake.switch}))
            self._with_mistakes[mistake.switch] = {name: float(value) for name, value in values.items()}
        return self._with_mistakes[mistake.switch]

    def wrong_values(self, box: Box) -> list[tuple[Mistake, float]]:
        """The values that name a mistake with no other box to go by: it starts here, and nothing else is near."""
        starting = []
        for mistake in self.kind.mistakes:
            values = self.with_mistake(mistake)
            wrong = {name for name, answer in self.answers.items() if _differ(values[name], answer)}
            if box.id in wrong and wrong.isdisjoint(self.ancestors[box.id]):
                starting.append((mistake, values[box.id]))
        return [
            (mistake, value)
            for mistake, value in starting
            if all(other is mistake or _differ(value, rival) for other, rival in starting)
        ]

    @cached_property
    def solution(self) -> list[Step]:
        return [self.step(box, self.answers) for box in self.boxes]

    def step(self, box: Box, earlier: Values) -> Step:
        answer = box.show(self.follow(box, earlier))
        if box.choices:
            return Step(box, "", joined([f"({answer})", box.choices[int(answer) - 1]], " "))
        forms = [
            f"${in_symbols(box.formula)}$",
            substituted(box.formula, {**self.problem.numbers, **earlier}),
        ]
        return Step(box, " = ".join(form for form in forms if form != answer), joined([answer]))

    @property
    def is_fair(self) -> bool:
        """No answer can be guessed, and each known mistake costs a box and looks like no other."""
        if not all(map(self._is_hard_to_guess, self.boxes)):
            return False
        if not all(map(self._costs_a_box, self.kind.mistakes)):
            return False
        made = map(self.with_mistake, self.kind.mistakes)
        return all(any(_differ(a[name], b[name]) for name in a) for a, b in combinations(made, 2))

    def _is_hard_to_guess(self, box: Box) -> bool:
        answer = self.answers[box.id]
        return all(abs(answer - edge) >= SMALLEST for edge in (0, *box.limits))

    def _costs_a_box(self, mistake: Mistake) -> bool:
        values = self.with_mistake(mistake)
        if sum(abs(value) < TOLERANCE for value in values.values()) > 1:
            return False  # several zeros look like no work at all
        wrong = (box for box in self.boxes if _differ(values[box.id], self.answers[box.id]))
        return any(_differ(values[box.id], self.follow(box, values)) for box in wrong)

    def disagreements(self) -> list[str]:
        """The boxes in which the key is not torch's."""
        expected = self.kind.oracle(self.given) if self.kind.oracle else {}
        return [name for name, value in expected.items() if not abs(value - self.answers[name]) < 1e-9]


def _differ(one: float, other: float) -> bool:
    return abs(one - other) > GAP
