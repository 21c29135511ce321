"""Marks an item's boxes, so that one slip costs once.

A box earns its share if it is right, follows from the student's plausible earlier ones, or repeats a known slip.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from ..core.key import Mistake
from .item import TOLERANCE, Box, Item, Values

NAMING = 0.003  # tighter than a mark needs, so that a stray number is seldom given a name
FILLER = 3  # one wrong number in this many boxes was not worked out


@dataclass(frozen=True)
class BoxMark:
    box: Box
    outcome: Literal["right", "follows", "repeats", "wrong", "empty"]
    due: float  # what belongs here, given the student's own earlier boxes
    carried: float  # what later boxes may build on: the student's number if it is plausible, or else `due`
    mistake: Mistake | None = None

    @property
    def earns(self) -> bool:
        return self.outcome in ("right", "follows", "repeats")


def mark_boxes(item: Item, written: Values) -> list[BoxMark]:
    marks: dict[str, BoxMark] = {}
    for box in item.boxes:
        marks[box.id] = _mark_box(item, box, written, earlier=marks)
    wrong = [mark for mark in marks.values() if mark.outcome == "wrong"]
    worked_out = [mark for mark in wrong if not _is_padding(item, mark.box, written)]
    marks |= {mark.box.id: mark for mark in _charged_once(item, written, worked_out)}
    return list(marks.values())


def _mark_box(item: Item, box: Box, written: Values, earlier: dict[str, BoxMark]) -> BoxMark:
    carried = {name: mark.carried for name, mark in earlier.items()}
    due = item.follow(box, carried)
    value = written.get(box.id)
    if value is None:
        return BoxMark(box, "empty", due, carried=due)
    if box.accepts(value, item.answers[box.id]):
        return BoxMark(box, "right", due, carried=value)
    follows = any(box.accepts(value, sequel) for sequel in _sequels(item, box, earlier))
    if follows and not _is_padding(item, box, written):
        return BoxMark(box, "follows", due, carried=value)
    mistake = _named(item, box, written, carried)
    is_usable = mistake or (_is_plausible(box, value) and not _is_filler(item, value, written))
    return BoxMark(box, "wrong", due, carried=value if is_usable else due, mistake=mistake)


def _charged_once(item: Item, written: Values, wrong: list[BoxMark]) -> Iterator[BoxMark]:
    """A mistake that costs everything answers another question, as precision does for F1, so each box pays."""
    named = [mark.mistake for mark in wrong if mark.mistake and mark.mistake.cost != "everything"]
    for slip in dict.fromkeys(named):
        made = item.with_mistake(slip)
        # Where a slip changes a value only a little, that box alone could not have named it.
        first, *later = (
            replace(mark, mistake=slip)
            for mark in wrong
            if mark.mistake == slip or (not mark.mistake and _count_agreeing(item, mark.box, written, made))
        )
        yield first
        yield from (replace(mark, outcome="repeats") for mark in later)


def _count_agreeing(item: Item, box: Box, written: Values, made: Values) -> int:
    """How many boxes are as in `made`. It is 0 unless `box` is among them, and so are those that it rests on."""
    if abs(written[box.id] - made[box.id]) > NAMING:
        return 0
    agreeing = {b.id for b in item.boxes if b.id in written and b.accepts(written[b.id], made[b.id])}
    return len(agreeing) if item.ancestors[box.id] <= agreeing else 0


def _sequels(item: Item, box: Box, marks: dict[str, BoxMark]) -> list[float]:
    """A student may have copied a number wrongly into its box, and gone on with the one in their calculator."""
    names = item.inputs(box)
    options = [{marks[name].carried, marks[name].due} for name in names]
    return [item.follow(box, dict(zip(names, chosen, strict=True))) for chosen in product(*options)]


def _is_padding(item: Item, box: Box, written: Values) -> bool:
    """One zero may have been worked out. A zero that rests on another took no work."""
    return written[box.id] == 0 and any(written.get(name) == 0 for name in item.ancestors[box.id])


def _is_filler(item: Item, value: float, written: Values) -> bool:
    wrong = [entry for name, entry in written.items() if abs(entry - item.answers[name]) > TOLERANCE]
    return wrong.count(value) >= FILLER


def _is_plausible(box: Box, value: float) -> bool:
    """Zeros, and gates that are wholly open or shut, would make the later boxes trivial."""
    low, high = box.limits
    return abs(value) > TOLERANCE and low < value < high


def _named(item: Item, box: Box, written: Values, carried: Values) -> Mistake | None:
    """The one mistake that gives this value and those it rests on. Of several, the one that explains most."""

    def explained(made: Values) -> int:
        acts_here = not box.accepts(made[box.id], item.follow(box, made))
        return _count_agreeing(item, box, written, made) if acts_here else 0

    fits = {mistake: explained(item.with_mistake(mistake)) for mistake in item.kind.mistakes}
    is_built_on = all(written.get(name) == carried[name] for name in item.ancestors[box.id])
    if item.kind.resumed and is_built_on and not any(fits.values()):
        # No mistake was made throughout, but one may begin after the student's own earlier boxes.
        for mistake in fits:
            made = item.kind.resumed(item.given, frozenset({mistake.switch}), carried)
            fits[mistake] = explained(made) if made else 0
    best = [mistake for mistake, fit in fits.items() if fit and fit == max(fits.values())]
    return best[0] if len(best) == 1 else None
