"""Numbers that are wrong on a student's own sheet, and right on another. That is a lead, and changes no mark."""

import numpy as np

from ..core.text import Text
from ..records import name_and_id
from .following import NAMING
from .item import Item, Values
from .record import Quiz

FEWEST = 4  # fewer boxes fit one of some hundred sheets by chance

CLASSMATE = Text(
    "{count} numbers in {item} are wrong here, and right on the sheet {code} of {who}. The papers or rows "
    "may be mixed up, or the numbers copied. It is a lead, not proof."
)
OWNERLESS = Text(
    "{count} numbers in {item} are wrong here, and right for the code {code}. If that is the code on "
    "their paper, put it in the sheet column."
)
VARIANT = Text(
    "{count} numbers in {item} are wrong here, and right in Moodle's variant {code}. It is a lead, not proof."
)


class Neighbours:
    """Every key of one kind of item. Counts and choices are left out, since many sheets share those."""

    def __init__(self, kind: str, quiz: Quiz) -> None:
        papers = quiz.sheets + quiz.bank
        found = [(paper, item) for paper in papers for item in paper.items if item.kind.id == kind]
        items = [item for _, item in found]
        self._papers = [paper for paper, _ in found]
        self._sheet_count = len(quiz.sheets)
        self._boxes = [box.id for box in items[0].boxes if not box.is_whole]
        self._keys = np.array([self._row(item.answers) for item in items])

    def _row(self, values: Values) -> np.ndarray:
        return np.array([values.get(box, np.nan) for box in self._boxes])

    def lead(self, item: Item, written: Values) -> Text | None:
        row = self._row(written)
        is_wrong = abs(row - self._row(item.answers)) > 2 * NAMING
        fits = (is_wrong & (abs(self._keys - row) <= NAMING)).sum(axis=1)
        best = int(fits.argmax())
        if fits[best] < max(FEWEST, is_wrong.sum() / 2):
            return None
        paper = self._papers[best]
        if paper.owner:
            lead = CLASSMATE.fill(who=name_and_id(paper.owner.name, paper.owner.id))
        else:
            lead = OWNERLESS if best < self._sheet_count else VARIANT
        return lead.fill(count=int(fits[best]), item=item.kind.id, code=paper.code)
