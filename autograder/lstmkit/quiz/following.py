"""Marks an item's boxes. A box is right if it is right, or follows from the student's plausible earlier ones."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import Literal

from ..core.key import Mistake
from .item import TOLERANCE, Box, Item, Values

NAMING = 0.003  # tighter than a mark needs, so that a stray number is seldom given a name
FILLER = 3  # one wrong number in this many boxes was not worked out


@dataclass(frozen=True)
class BoxMark:
    box: Box
    outcome: Literal["right", "follows", "wrong", "empty"]
    due: float  # what belongs here, given the student's own earlier boxes
    carried: float  # what later boxes may build on: the student's number if it is plausible, or else `due`
    mistake: Mistake | None = None

    @property
    def earns(self) -> bool:
        return self.outcome in ("right", "follows")


def mark_boxes(item: Item, written: Values) -> list[BoxMark]:
    repeats = Counter(value for name, value in written.items() if abs(value - item.answers[name]) > TOLERANCE)
    marks: dict[str, BoxMark] = {}
    for box in item.boxes:
        carried = {name: mark.carried for name, mark in marks.items()}
        due, value = item.follow(box, carried), written.get(box.id)
        if value is None:
            marks[box.id] = BoxMark(box, "empty", due, due)
        elif box.accepts(value, item.answers[box.id]):
            marks[box.id] = BoxMark(box, "right", due, value)
        elif value != 0 and any(box.accepts(value, sequel) for sequel in _sequels(item, box, marks)):
            marks[box.id] = BoxMark(box, "follows", due, value)
        else:
            mistake = _named(item, box, written, carried)
            is_usable = mistake or (_is_plausible(box, value) and repeats[value] < FILLER)
            marks[box.id] = BoxMark(box, "wrong", due, value if is_usable else due, mistake)
    return list(marks.values())


def _sequels(item: Item, box: Box, marks: dict[str, BoxMark]) -> list[float]:
    """A student may have copied a number wrongly into its box, and gone on with the one in their calculator."""
    names = item.inputs(box)
    options = [{marks[name].carried, marks[name].due} for name in names]
    return [item.follow(box, dict(zip(names, chosen, strict=True))) for chosen in product(*options)]


def _is_plausible(box: Box, value: float) -> bool:
    """Zeros, and gates that are wholly open or shut, would make the later boxes trivial."""
    low, high = box.limits
    return abs(value) > TOLERANCE and low < value < high


def _named(item: Item, box: Box, written: Values, carried: Values) -> Mistake | None:
    """The one mistake that gives this value and those it rests on. Of several, the one that explains most."""

    def explained(made: Values) -> int:
        if abs(written[box.id] - made[box.id]) > NAMING or box.accepts(made[box.id], item.follow(box, made)):
            return 0
        agreeing = {b.id for b in item.boxes if b.id in written and b.accepts(written[b.id], made[b.id])}
        return len(agreeing) if item.ancestors[box.id] <= agreeing else 0

    fits = {mistake: explained(item.with_mistake(mistake)) for mistake in item.kind.mistakes}
    is_built_on = all(written.get(name) == carried[name] for name in item.ancestors[box.id])
    if item.kind.resumed and is_built_on and not any(fits.values()):
        # No mistake was made throughout, but one may begin after the student's own earlier boxes.
        for mistake in fits:
            made = item.kind.resumed(item.given, frozenset({mistake.switch}), carried)
            fits[mistake] = explained(made) if made else 0
    best = [mistake for mistake, fit in fits.items() if fit and fit == max(fits.values())]
    return best[0] if len(best) == 1 else None
