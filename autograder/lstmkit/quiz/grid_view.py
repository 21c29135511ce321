"""One sheet as the grid shows it: the paper's order and labels, with each entry's reading and mark."""

from collections.abc import Mapping
from typing import Any

from .item import Box, Item
from .markup import spans
from .neighbours import Neighbours
from .printing import in_sheet_order, row_width
from .record import Paper, Quiz, column_of
from .scripts import answered_in
from .table import Line
from .verdicts import mark_item


def layout(paper: Paper, quiz: Quiz) -> list[dict[str, Any]]:
    """In the language of the printed sheets."""

    def box_data(item: Item, box: Box) -> dict[str, Any]:
        label = spans(box.id if box.prompt else box.symbol)
        prompt = spans(box.prompt(quiz.lang)) if box.prompt else None
        return {"column": column_of(item, box), "label": label, "prompt": prompt}

    return [
        {
            "title": item.kind.title(quiz.lang),
            "points": quiz.points[item.kind.id],
            "width": row_width(item),
            "boxes": [box_data(item, box) for box in in_sheet_order(item)],
        }
        for item in paper.items
    ]


def sheet_view(
    line: Line, paper: Paper, quiz: Quiz, neighbours: Mapping[str, Neighbours], lang: str
) -> dict[str, Any]:
    cells = dict(zip(quiz.columns, line.entries, strict=True))
    items = layout(paper, quiz)
    for item, shown in zip(paper.items, items, strict=True):
        kind = item.kind.id
        answered = answered_in(cells, item, paper.code)
        marked = mark_item(answered, quiz.points[kind], lang)
        notes = filter(None, [*marked.doubts.values(), neighbours[kind].lead(item, marked.written)])
        shown |= {"score": marked.verdict.score, "notes": [note(lang) for note in notes]}
        outcomes = {mark.box.id: mark.outcome for mark in marked.marks}
        for box, data in zip(in_sheet_order(item), shown["boxes"], strict=True):
            outcome = "doubt" if box.id in marked.doubts else outcomes.get(box.id, "empty")
            data |= {"entry": answered.entries[box.id], "outcome": outcome}
    return {"id": line.id, "code": line.code, "entries": line.entries, "items": items}
