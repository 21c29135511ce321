"""The answer table, as the grid reads and changes it. An edit says what was seen, so it undoes nothing unseen."""

import os
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from ..core.errors import InputError
from ..core.text import Text, printable
from ..desk.draft import Cells, Draft
from ..desk.edits import CHANGED, Refused
from ..intake.roster import number_key
from ..sheets import folded, from_cell
from ..swap import Swap
from .record import SHEET_COLUMN, Quiz
from .roster import listed
from .scripts import box_columns

LONGEST_ENTRY, LONGEST_NAME = 40, 200

HAS_ANSWERS = Text("{id} has answers on the sheet {code} already. Clear that sheet first.")
NEEDS_NAME = Text("{id} is not on the roster. Check the number, or give a name too.")
NEEDS_NUMBER = Text("Give the student number that is on the paper.")


@dataclass(frozen=True)
class Line:
    """A student, whether or not the table has a row for them."""

    id: str
    name: str
    code: str  # of the sheet that they wrote on
    entries: tuple[str, ...]  # in the order of the quiz's columns
    row: int | None = None


class AnswerTable:
    """One version of the file. An edit gives the next."""

    def __init__(self, path: Path, text: str, quiz: Quiz) -> None:
        self.path, self.text, self._quiz = path, text, quiz
        self._titles = quiz.columns
        self._blank = ("",) * len(self._titles)
        self._draft = self._new_draft()
        sheet = self._draft.sheet
        self._columns = list(box_columns(sheet, quiz).values())
        on_roster = {
            number_key(paper.owner.id): Line(paper.owner.id, paper.owner.name, paper.code, self._blank)
            for paper in quiz.students
            if paper.owner
        }
        self.lines = dict(on_roster)
        for number, row in enumerate(sheet.rows):
            typed = listed(sheet, row, ("id",))
            key = number_key(typed.id)
            has_full_row = key in self.lines and any(self.lines[key].entries)
            if typed.id and not has_full_row:
                # As in marking, no other row of theirs says which sheet this one is for.
                line = on_roster.get(key) or Line(typed.id, typed.name, "", self._blank)
                self.lines[key] = self._as_in(number, line)

    @property
    def has_answers(self) -> bool:
        return any(any(line.entries) for line in self.lines.values())

    def enter(self, id: str, code: str, column: str, entry: str, was: str) -> None:
        line = self._line(id, code)
        entry = printable(entry, LONGEST_ENTRY).strip()
        if line.entries[self._titles.index(column)] not in (was, entry):
            raise Refused(CHANGED)
        self._set(line, {column: entry})

    def assign(self, id: str, name: str, code: str) -> None:
        """They wrote on a spare sheet, or on a classmate's."""
        id, name = (" ".join(printable(words, LONGEST_NAME).split()) for words in (id, name))
        if code not in {paper.code for paper in self._quiz.sheets}:
            raise Refused(CHANGED)
        if not any(map(str.isalnum, id)):
            raise Refused(NEEDS_NUMBER)
        line = self.lines.get(number_key(id)) or Line(id, name, "", self._blank)
        if line.row is None and not line.code and not name:
            raise Refused(NEEDS_NAME.fill(id=id))
        if any(line.entries) and line.code not in ("", code):
            raise Refused(HAS_ANSWERS.fill(id=line.id, code=line.code))
        self._set(line, {SHEET_COLUMN: code})

    def clear(self, id: str, code: str, was: list[str]) -> None:
        """They are then absent, and have their own sheet again."""
        line = self._line(id, code)
        if list(line.entries) != was:
            raise Refused(CHANGED)
        cells = dict.fromkeys(self._titles, "")
        if self._draft.sheet.column(SHEET_COLUMN) is not None:
            cells[SHEET_COLUMN] = ""
        self._set(line, cells)

    def save(self, quiz_folder: Path) -> "AnswerTable":
        if not os.access(self.path, os.W_OK):
            raise InputError(f"{self.path} is read-only.")
        text = self._draft.text()
        with Swap(quiz_folder, ()).staging(briefly=True):  # `lstmkit quiz` writes the table too
            self._draft.save(text)
        return AnswerTable(self.path, text, self._quiz)

    def drop_edits(self) -> None:
        self._draft = self._new_draft()

    def keep_copy(self, folder: Path) -> Path:
        data = self.text.encode()
        copy = folder / f"{self.path.stem}-{sha256(data).hexdigest()[:8]}{self.path.suffix}"
        folder.mkdir(exist_ok=True)
        copy.write_bytes(data)
        return copy

    def _new_draft(self) -> Draft:
        return Draft(self.path, self.text, required=("id", self._titles[0]))

    def _as_in(self, number: int, line: Line) -> Line:
        row = self._draft.rows[number]
        code = self._draft.get(row, SHEET_COLUMN).upper() or line.code
        return replace(line, code=code, entries=tuple(from_cell(row[n]) for n in self._columns), row=number)

    def _line(self, id: str, code: str) -> Line:
        line = self.lines.get(number_key(id))
        if line is None or line.code != code:
            raise Refused(CHANGED)
        return line

    def _set(self, line: Line, cells: dict[str, str]) -> None:
        draft = self._draft
        row: Cells = draft.add(id=line.id, name=line.name) if line.row is None else draft.rows[line.row]
        draft.set(row, **{folded(title): cell for title, cell in cells.items()})
