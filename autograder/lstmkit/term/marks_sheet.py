"""Reads a CSV file of marks from outside, such as an exam's. It may also give sections and excuses."""

import re
from pathlib import Path

from ..core.errors import InputError
from ..core.text import printable
from ..course.term_plan import TermPlan
from ..lms.gradebook import student_numbers
from ..sheets import Row, Sheet, folded, read_sheet
from .entries import Entry, Mark, Source, State

NUMBER = ("student_number", "student number", "NIM", "NPM", "NRP", "ID number", "SIS User ID")
NAME = ("name", "full name", "student", "nama", "nama lengkap", "nama mahasiswa")
SECTION = ("section", "class", "kelas")
EMAIL = ("email", "e-mail", "email address", "surel", "alamat surel")
WORDS: dict[str, State] = {
    **dict.fromkeys(("excused", "ex", "dibebaskan"), "excused"),
    **dict.fromkeys(("missing", "absent", "tidak ada", "tidak hadir"), "missing"),
}
ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+", re.I)


def read_marks(path: Path, plan: TermPlan) -> tuple[Source, list[str]]:
    """Also gives the titles of the columns that nothing uses."""
    sheet = read_sheet(path, *([title] for title in NUMBER))
    about = [sheet.column(*titles) for titles in (NUMBER, NAME, SECTION, EMAIL)]
    found = {title: sheet.column(title) for title in plan.weights}
    columns = {title: index for title, index in found.items() if index is not None}
    entries: dict[str, Entry] = {}
    for row in sheet.rows:
        number, name, section, email = (_one_line(sheet.text(row, column)) for column in about)
        _check_number(number, f"{path}, line {row.line}")
        if first := entries.get(folded(number)):
            raise InputError(f"{path}, lines {first.line} and {row.line} are both for {number}. Keep one.")
        marks = {
            title: _mark(sheet, row, index, plan.out_of.get(title, 100))
            for title, index in columns.items()
            if sheet.text(row, index)
        }
        numbers = student_numbers("", number, email)
        entries[folded(number)] = Entry(
            path, number, name, marks, line=row.line, section=section, numbers=numbers
        )
    used = {*about, *columns.values()}
    unused = [title for index, title in enumerate(sheet.header.cells) if title.strip() and index not in used]
    return Source(path, tuple(columns), tuple(entries.values())), unused


def _one_line(cell: str) -> str:
    return " ".join(printable(cell).split())


def _check_number(number: str, where: str) -> None:
    if ROUNDED_NUMBER.fullmatch(number):
        raise InputError(
            f'{where}: a spreadsheet has rounded the student number to "{number}". Format the column as text.'
        )
    if not re.search(r"[1-9]|.@.", number):
        raise InputError(f"{where} has no student number. Add it, or delete the row.")


def _mark(sheet: Sheet, row: Row, column: int, most: float) -> Mark:
    if state := WORDS.get(folded(sheet.text(row, column))):
        return Mark(state)
    try:
        score = sheet.number(row, column) or 0
    except InputError as error:
        raise InputError(
            f'{error} It may also be "excused", "missing", or empty until it is marked.'
        ) from None
    if not 0 <= score <= most:
        raise InputError(
            f'{sheet.path}, line {row.line}: {score:g} under "{sheet.header.cells[column]}" is not from 0 to '
            f"{most:g}. Correct it, or set the maximum under [term.out_of]."
        )
    return Mark("marked", 100 * score / most)
