"""The sheets and the worked keys, as data for Typst. Nothing is pasted into its source, so names stay text."""

import json
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typst

from ..core.text import Text
from .item import Box, Item, Table
from .markup import spans, worded
from .record import QUIZ, Paper, Quiz

TEMPLATES = Path(__file__).with_name("templates")
ROOM = 0.7  # centimetres to work in, for each minute of an item
WIDEST_ROW = 6  # of answer boxes
SHORT_CHOICES = 60  # characters in all, which fit on one line
UNBROKEN = re.compile(r" (?==)|(?<==) |(?<=\d,) (?=[−\d])")

POINTS = Text("{points} points")
RULES = Text(
    "About {minutes} minutes, {points} points. Use a calculator, and keep three decimals. Only what is in "
    "the boxes is marked; for a choice, write its number. After a slip, later boxes still count if they "
    "follow from your own numbers."
)
WORDS = {
    "title": QUIZ,
    "key": Text("Key"),
    "name": Text("Name"),
    "number": Text("Student number"),
    "code": Text("Sheet"),
    "spare": Text("Spare sheet"),
    "room": Text("Room to work"),
    "rounding": Text(
        "Results are exact, then rounded. Working from rounded numbers may change the last digit."
    ),
}


def sheets_data(quiz: Quiz) -> str:
    minutes = sum(item.kind.minutes for item in quiz.sheets[0].items)
    rules = RULES(quiz.lang, minutes=minutes, points=f"{sum(quiz.points.values()):g}")
    return _document(quiz, _asked, rules=rules)


def key_data(quiz: Quiz) -> str:
    return _document(quiz, _worked)


def typeset(template: str, data: str, path: Path) -> None:
    # Tags are for screen readers, and would double the time for pages that are only printed.
    path.write_bytes(typst.compile(str(TEMPLATES / template), sys_inputs={"data": data}, pdf_tags=False))


def in_sheet_order(item: Item) -> list[Box]:
    """The boxes that have only a symbol come first, in rows."""
    return sorted(item.boxes, key=lambda box: bool(box.prompt))


def row_width(item: Item) -> int:
    bare = sum(not box.prompt for box in item.boxes)
    return bare // math.ceil(bare / WIDEST_ROW) if bare else 0


def _document(quiz: Quiz, body_of: Callable[[Item, str], dict[str, Any]], **more_words: str) -> str:
    def paper_data(paper: Paper) -> dict[str, Any]:
        return {
            "code": paper.code,
            "name": paper.owner.name if paper.owner else "",
            "id": paper.owner.id if paper.owner else "",
            "items": [_heading(item, quiz) | body_of(item, quiz.lang) for item in paper.items],
        }

    words = {name: text(quiz.lang) for name, text in WORDS.items()}
    papers = [paper_data(paper) for paper in quiz.sheets]
    return json.dumps({"lang": quiz.lang, "words": words | more_words, "papers": papers})


def _heading(item: Item, quiz: Quiz) -> dict[str, Any]:
    points = POINTS(quiz.lang, points=f"{quiz.points[item.kind.id]:g}")
    return {"id": item.kind.id, "title": item.kind.title(quiz.lang), "points": points}


def _spans(words: Text | str, lang: str) -> Any:
    """No line breaks inside an equation or a vector."""
    return spans(UNBROKEN.sub("\N{NO-BREAK SPACE}", worded(words, lang)))


def _asked(item: Item, lang: str) -> dict[str, Any]:
    wording = [
        {"table": [[_spans(cell, lang) for cell in row] for row in part.rows]}
        if isinstance(part, Table)
        else {"text": _spans(part, lang)}
        for part in item.problem.wording
    ]
    return {
        "wording": wording,
        "symbols": [spans(box.symbol) for box in item.boxes if not box.prompt],
        "columns": row_width(item),
        "prompts": [_prompted(box, box.prompt, lang) for box in item.boxes if box.prompt],
        "room": ROOM * item.kind.minutes if item.kind.needs_room else 0.0,
    }


def _prompted(box: Box, prompt: Text, lang: str) -> dict[str, Any]:
    choices = [choice(lang) for choice in box.choices]
    return {
        "id": box.id,
        "prompt": _spans(prompt, lang),
        "choices": list(map(spans, choices)),
        "columns": len(choices) if len("".join(choices)) < SHORT_CHOICES else 2,
    }


def _worked(item: Item, lang: str) -> dict[str, Any]:
    steps = [
        [spans(step.box.symbol), spans(step.working and f"{step.working} = "), _spans(step.result, lang)]
        for step in item.solution
    ]
    return {"legend": _spans(item.problem.legend or "", lang), "steps": steps}
