"""Quiz items to practise on the site. A drill lists its right and known wrong values, so a page only compares."""

from dataclasses import dataclass, replace
from typing import Any

from ..core.feedback.entry import anchor
from ..core.text import Lesson, Text
from .following import NAMING
from .formula import substituted
from .item import Box, Item, Kind
from .markup import given_html, worded_html
from .moodle import KEEP_DECIMALS
from .verdicts import LIKELY

TITLE = Text("Drill: {item}")
VARIANTS = 40
WITHOUT_FORMULAS = ("backward_step",)  # an assignment asks students to derive them


@dataclass(frozen=True)
class Drill:
    id: str
    title: Text
    lesson: Lesson
    items: list[Item]
    only: str = ""  # the one box that it asks for

    def variants(self, lang: str) -> list[dict[str, Any]]:
        """Plain data, with the words as HTML."""
        return [_variant(item, self.only, lang) for item in self.items]


def drills_of(kind: Kind) -> list[Drill]:
    kind = replace(kind, pose=kind.pose_for_practice or kind.pose)
    # The seed of every real item has a slash in it, whatever the quiz's own seed.
    items = [kind.variant(f"drill {number} of {kind.id}") for number in range(VARIANTS)]
    if items[0].problem.wording:
        return [Drill(kind.id, kind.title, kind.lesson, items)]
    # These questions share nothing and have no numbers, so each goes to its own lesson, once.
    return [
        Drill(f"{kind.id}-{box.id}", kind.title, box.lesson or kind.lesson, items[:1], only=box.id)
        for box in items[0].boxes
    ]


def _variant(item: Item, only: str, lang: str) -> dict[str, Any]:
    boxes = [box for box in item.boxes if only in ("", box.id)]
    wording = list(item.problem.wording)
    if not all(box.is_whole for box in boxes):
        wording.append(KEEP_DECIMALS)
    worked = [item.problem.legend, *(_worked(item, box) for box in boxes)]
    return {
        "wording": "".join(given_html(part, lang, "readout") for part in wording),
        "boxes": [_box(item, box, lang) for box in boxes],
        "solution": "".join(f"<p>{worded_html(line, lang)}</p>" for line in worked if line),
    }


def _worked(item: Item, box: Box) -> Text:
    step = item.step(box, item.answers)
    if item.kind.id in WITHOUT_FORMULAS:
        step = replace(step, working=substituted(box.formula, {**item.problem.numbers, **item.answers}))
    return step.result if box.choices else step.equation


def _box(item: Item, box: Box, lang: str) -> dict[str, Any]:
    wrong = [
        {
            "value": round(value, 9),
            "within": min(NAMING, box.tolerance),
            "words": worded_html(LIKELY.fill(title=mistake.title), lang),
            "cause": worded_html(mistake.cause, lang),
            "anchor": anchor(mistake),
        }
        for mistake, value in item.wrong_values(box)
    ]
    return {
        "id": box.id,
        "label": worded_html(box.label, lang),
        "choices": [worded_html(choice, lang) for choice in box.choices],
        "isWhole": box.is_whole,
        "restsOn": sorted(item.ancestors[box.id]),
        "right": {"value": round(item.answers[box.id], 9), "within": box.tolerance},
        "wrong": wrong,
    }
