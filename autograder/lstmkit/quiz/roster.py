"""The students of a roster: an LMS's worksheet or gradebook, or any table with a number and a name."""

import re
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from ..core.errors import InputError
from ..core.text import printable
from ..intake.roster import number_key, same_name
from ..lms.gradebook import student_numbers
from ..sheets import NoHeader, Row, Sheet, folded, read_sheet

# A student's id is the first of these that their row has.
NUMBERS = (
    *("student_number", "Student number", "Student ID"),
    *("NIM", "NPM", "NRP", "Nomor induk", "Nomor mahasiswa"),
    *("ID number", "Nomor ID", "Nomor KTP", "SIS User ID", "SIS Login ID", "id", "Username", "Nama pengguna"),
    *("Email address", "Alamat surel", "Alamat email", "Email"),
)
NAMES = ("name", "Full name", "Student name", "Student", "Nama", "Nama lengkap", "Nama mahasiswa")
FIRST_NAMES = ("First name", "FirstName", "Nama depan")
LAST_NAMES = ("Last name", "LastName", "Surname", "Nama akhir", "Nama belakang")
CANVAS_EXTRAS = ("points possible", "student, test")


@dataclass(frozen=True)
class Listed:
    id: str
    name: str
    numbers: tuple[str, ...] = ()  # whatever else an LMS may know them by


def read_roster(path: Path) -> list[Listed]:
    try:
        sheet = read_sheet(path, *product(NUMBERS, NAMES + FIRST_NAMES))
    except NoHeader:
        raise InputError(
            f'{path} needs a header with a student number and a name, such as "NIM;Nama" or "id,name".'
        ) from None
    lines: dict[str, int] = {}
    students = []
    for row in sheet.rows:
        student = listed(sheet, row)
        if folded(student.name) in CANVAS_EXTRAS or not any(map(str.isalnum, student.id + student.name)):
            continue
        require_id(sheet, row, student)
        first = lines.setdefault(number_key(student.id), row.line)
        if first != row.line:
            raise InputError(
                f"{path}, lines {first} and {row.line} have the same id, {student.id}. Keep one."
            )
        students.append(student)
    if not students:
        raise InputError(f"{path} lists no students.")
    return students


def listed(sheet: Sheet, row: Row, ids: tuple[str, ...] = NUMBERS) -> Listed:
    def cells(titles: tuple[str, ...]) -> list[str]:
        found = (sheet.text(row, column) for title in titles for column in sheet.columns(title))
        return [" ".join(printable(cell).split()) for cell in found if cell not in ("", "-")]

    def first(titles: tuple[str, ...]) -> str:
        return next(iter(cells(titles)), "")

    name = first(NAMES) or f"{first(FIRST_NAMES)} {first(LAST_NAMES)}".strip()
    numbers = [_as_typed(cell) for cell in cells(ids)]
    return Listed(numbers[0] if numbers else "", name, student_numbers(name, *numbers))


def require_id(sheet: Sheet, row: Row, student: Listed) -> None:
    where = f"{sheet.path}, line {row.line}"
    if not student.id:
        raise InputError(f'{where}: "{student.name}" has no student number.')
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", student.id, re.I):
        raise InputError(
            f'{where}: a spreadsheet has shortened the student number to "{student.id}". '
            "Format that column as text, and fill it in again."
        )


def names_conflict(one: str, other: str) -> bool:
    """A name that is missing conflicts with none."""
    return bool(one and other) and one != other and not same_name(one, other)


def _as_typed(number: str) -> str:
    """13522001, where a spreadsheet shows 13.522.001 or 13522001.0."""
    found = re.fullmatch(r"(\d{4,}|\d{1,3}(?:[., ]\d{3})+)(?:[.,]00?)?", number)
    return re.sub(r"\D", "", found[1]) if found else number
