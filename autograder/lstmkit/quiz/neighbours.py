"""Numbers that are wrong on a student's own sheet, and right on another. That is a lead, and changes no mark."""

from collections.abc import Sequence

import numpy as np

from ..core.text import Text
from ..records import name_and_id
from .following import NAMING
from .item import Item, Values
from .record import Paper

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

    def __init__(self, kind: str, sheets: Sequence[Paper], bank: Sequence[Paper]) -> None:
        found = [(paper, item) for paper in (*sheets, *bank) for item in paper.items if item.kind.id == kind]
        self.papers, self.sheets = [paper for paper, _ in found], len(sheets)
        self.boxes = [box.id for box in found[0][1].boxes if not box.is_whole]
        self.keys = np.array([self._row(item.answers) for _, item in found])

    def _row(self, values: Values) -> np.ndarray:
        return np.array([values.get(box, np.nan) for box in self.boxes])

    def lead(self, item: Item, written: Values) -> Text | None:
        row = self._row(written)
        is_wrong = abs(row - self._row(item.answers)) > 2 * NAMING
        fits = (is_wrong & (abs(self.keys - row) <= NAMING)).sum(axis=1)
        best = int(fits.argmax())
        if fits[best] < max(FEWEST, is_wrong.sum() / 2):
            return None
        paper = self.papers[best]
        if paper.owner:
            lead = CLASSMATE.fill(who=name_and_id(paper.owner.name, paper.owner.id))
        else:
            lead = OWNERLESS if best < self.sheets else VARIANT
        return lead.fill(count=int(fits[best]), item=item.kind.id, code=paper.code)
