"""Canvas's gradebook export."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ..core.errors import InputError
from ..intake.people import Person
from ..intake.roster import Participant
from ..records import Student
from ..sheets import Row, Sheet, folded
from .book import Filled, Gradebook, Slot, student_numbers

HEADERS = (("Student", "ID"), ("LastName", "FirstName", "ID"))
ASSIGNMENT = re.compile(r"(.*\S)\s*\((\d+)\)")
IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
EXCUSED, UNAVAILABLE = "EX", "N/A"
ANONYMOUS = (
    "Every cell is N/A: Canvas neither exports nor imports the grades of an anonymous assignment until they "
    "are posted, so no mark was filled in. Turn off its anonymous grading or post its grades, then download "
    "the submissions and the gradebook again."
)


class Export(Gradebook):
    exemption = "Excused or not assigned in Canvas, so the gradebook has no new mark for"

    def __init__(self, sheet: Sheet, column: int, slots: Sequence[Slot], scale: Row) -> None:
        super().__init__("canvas", sheet, column, slots)
        self.scale = scale

    def fill(self, students: Iterable[Student], people: Iterable[Person], max_score: float) -> Filled:
        filled = super().fill(students, people, max_score)
        if all(self.sheet.text(slot.row, self.column).upper() == UNAVAILABLE for slot in self.slots):
            return replace(filled, notices=(ANONYMOUS,))
        return filled

    def upload(self, marks: Mapping[Slot, str]) -> list[Sequence[str]]:
        """Only the new marks. Canvas imports every cell, even a blank, over any grade given since the export."""
        kept = [*self.sheet.columns(*IDENTITY), self.column]
        rows = [self.sheet.header.cells, self.scale.cells, *(self.marked(*mark) for mark in marks.items())]
        return [[cells[column] for column in kept] for cells in rows]


def read(sheet: Sheet, columns: Sequence[str]) -> Export:
    chosen = _assignment(sheet, columns)
    names = sheet.columns("Student", "LastName", "FirstName")
    scale = next((row for row in sheet.rows if folded(sheet.text(row, names[0])) == "points possible"), None)
    if scale is None:
        raise InputError(f'{sheet.path} has no "Points Possible" row to scale the marks to. Export it again.')
    maximum = sheet.positive(scale, chosen)
    ids, numbers = sheet.column("ID"), sheet.columns("SIS User ID", "SIS Login ID")
    slots = []
    for row in sheet.rows:
        id = sheet.text(row, ids)
        if id.isdecimal():
            name = ", ".join(sheet.text(row, index) for index in names)
            known = student_numbers(name, *(sheet.text(row, index) for index in numbers))
            exempt = sheet.text(row, chosen).upper() in (EXCUSED, UNAVAILABLE)
            slots.append(
                Slot(Participant(id, name, known, sheet=str(sheet.path)), row, maximum, exempt=exempt)
            )
        elif any(map(str.isdigit, id)):
            raise InputError(
                f'{sheet.path}, line {row.line}: a spreadsheet has changed the ID to "{id}". Export it again.'
            )
    return Export(sheet, chosen, slots, scale)


def _assignment(sheet: Sheet, columns: Sequence[str]) -> int:
    """The column to fill, by its whole heading, its title or its id. Each section may have its own."""
    headings = {
        index: found
        for index, cell in enumerate(sheet.header.cells)
        if (found := ASSIGNMENT.fullmatch(cell.strip())) and not folded(cell).startswith("override ")
    }
    if not headings:
        raise InputError(f'{sheet.path} has no assignment column, headed like "LSTM cell (1234)".')
    wanted = set(map(folded, columns))
    fitting = [
        index
        for index, found in headings.items()
        if not wanted or not wanted.isdisjoint(map(folded, found.group(0, 1, 2)))
    ]
    if len(fitting) == 1:
        return fitting[0]
    asked = " or ".join(f'"{column}"' for column in columns)
    fault = "has several assignments" if fitting else f"has no assignment {asked}"
    listing = "".join(f"\n  {headings[index][0]}" for index in fitting or headings)
    raise InputError(f"{sheet.path} {fault}. Name one with --column:{listing}")
