"""An answered item's mark, what the student is told, and what a TA should look at."""

from dataclasses import dataclass, field

from ..core.judging.result import Verdict
from ..core.text import Text, joined, printable
from .entries import is_empty, readings
from .following import BoxMark, mark_boxes
from .item import Box, Item, Values
from .markup import as_plain
from .record import column_of
from .scripts import Answered

RIGHT, NO_ANSWER = Text("Right."), Text("No answer.")
WROTE = Text("You wrote {value}, but {equation}.")
WROTE_OWN = Text("You wrote {value}, but your own numbers give {equation}.")
CHOSE = Text("{prompt} You chose ({value}). The answer: {result}")
LIKELY = Text("Likely cause: {title}.")
FOLLOW = Text("Full marks for what follows from your own numbers: {boxes}.")
REPEATED = Text("The same mistake is also in {boxes}, but it costs only once.")
EMPTY = Text("Left empty: {boxes}.")
UNREAD = Text("Could not be read: {boxes}.")
SHARE = Text("Boxes that earn their marks: {earned} of {count}.")

UNREADABLE = Text(
    '{column}: "{entry}" is not one number that fits this box, so it earns nothing. Correct it, or override the mark.'
)
AMBIGUOUS = Text('{column}: "{entry}" could be thousands or decimals, and is read as {value}.')
MISPLACED = Text(
    '{column}: "{entry}" earns nothing, but has the digits of {value}. Was its decimal mark left out, or moved by a spreadsheet?'
)


@dataclass(frozen=True)
class MarkedItem:
    verdict: Verdict
    written: Values
    doubts: dict[str, Text] = field(default_factory=dict)  # by box
    marks: tuple[BoxMark, ...] = ()


def unanswered(points: float, lang: str) -> Verdict:
    return Verdict("missing", 0, points, NO_ANSWER(lang))


def mark_item(answered: Answered, points: float, lang: str) -> MarkedItem:
    item = answered.item
    filled = {name: entry for name, entry in answered.entries.items() if not is_empty(entry)}
    if not filled:
        return MarkedItem(unanswered(points, lang), {})
    options = {box.id: readings(filled[box.id], box) for box in item.boxes if box.id in filled}
    # The student has the benefit of the doubt, and a TA is told.
    written = {
        name: item.answers[name] if item.answers[name] in found else found[0]
        for name, found in options.items()
        if found
    }
    marks = mark_boxes(item, written)
    doubts = {}
    for mark in marks:
        name = mark.box.id
        if name in filled and (doubt := _doubt(mark, options[name], written.get(name))):
            doubts[name] = doubt.fill(column=column_of(item, mark.box), entry=printable(filled[name], 40))
    unread = [box for box in item.boxes if box.id in filled and box.id not in written]
    return MarkedItem(_verdict(item, marks, written, unread, points, lang), written, doubts, tuple(marks))


def _doubt(mark: BoxMark, options: list[float], value: float | None) -> Text | None:
    if value is None:
        return UNREADABLE
    if len(options) > 1:
        return AMBIGUOUS.fill(value=mark.box.show(value))
    # In another locale, a spreadsheet takes 0.731 for 731, and 1.920 for 1.92.
    factors = (1000,) if mark.box.is_whole else (1e-2, 1e-3, 1e-4)
    if not mark.earns and any(mark.box.accepts(value * factor, mark.due) for factor in factors):
        return MISPLACED.fill(value=mark.box.show(mark.due))
    return None


def _verdict(
    item: Item, marks: list[BoxMark], written: Values, unread: list[Box], points: float, lang: str
) -> Verdict:
    lost = [mark for mark in marks if not mark.earns]
    if not lost:
        return Verdict("passed", points, points, RIGHT(lang))
    carried = {mark.box.id: mark.carried for mark in marks}
    lines = []
    wrong = [mark for mark in marks if mark.outcome == "wrong"]
    repeats = [mark for mark in marks if mark.outcome == "repeats"]
    for mark in wrong:
        lines.append(_correction(item, mark, written[mark.box.id], carried))
        if again := [repeat.box.symbol for repeat in repeats if repeat.mistake == mark.mistake]:
            lines.append(REPEATED.fill(boxes=joined(again)))
    lists = {
        FOLLOW: [mark.box for mark in marks if mark.outcome == "follows"],
        EMPTY: [mark.box for mark in lost if mark.outcome == "empty" and mark.box not in unread],
        UNREAD: unread,
    }
    lines += [line.fill(boxes=joined(box.symbol for box in boxes)) for line, boxes in lists.items() if boxes]
    earned, first = len(marks) - len(lost), lost[0].box
    quantity, step = _quantity_and_step(first)
    return Verdict(
        "failed",
        points * earned / len(marks),
        points,
        "\n".join(as_plain(line(lang)) for line in lines),
        mistakes=tuple(dict.fromkeys(mark.mistake for mark in lost if mark.mistake)),
        lesson=first.lesson or item.kind.lesson,
        quantity=quantity,
        step=step,
        why=SHARE(lang, earned=earned, count=len(marks)),
    )


def _quantity_and_step(box: Box) -> tuple[str, int | None]:
    """The box h2 is h at step 1, since results count from 0."""
    name, digit = box.id[:-1], box.id[-1]
    return (name, int(digit) - 1) if digit.isdecimal() and not box.prompt else (box.id, None)


def _correction(item: Item, mark: BoxMark, value: float, carried: Values) -> Text:
    box = mark.box
    is_own = not box.accepts(mark.due, item.answers[box.id])
    step = item.step(box, carried if is_own else item.answers)
    if box.choices:
        return CHOSE.fill(prompt=box.prompt, value=box.show(value), result=step.result)
    line = (WROTE_OWN if is_own else WROTE).fill(value=box.show(value), equation=step.equation)
    if box.prompt:
        line = joined([box.prompt, line], " — ")
    return joined([line, LIKELY.fill(title=mark.mistake.title)], " ") if mark.mistake else line
