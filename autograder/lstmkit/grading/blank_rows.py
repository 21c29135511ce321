"""Gives the TAs their sheets to fill in. A run only ever adds rows to them."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..core.key import Key
from ..records import Student, work_of
from ..sheets import as_cell, csv_bytes, folded, read_sheet
from .corrections import COLUMNS, REQUIRED
from .folder import OVERRIDES, WRITTEN
from .student_index import StudentIndex


def prepare_sheets(out: Path, key: Key, students: Sequence[Student]) -> None:
    """Starts the TA's files, and gives each written answer that still lacks one a row to be marked in."""
    for file in (OVERRIDES, WRITTEN) if key.written else (OVERRIDES,):
        if not (out / file).exists():
            _append(out / file, csv_bytes([COLUMNS[file]]))
    if not any(student.unmarked for student in students):
        return
    sheet, index = read_sheet(out / WRITTEN, REQUIRED), StudentIndex(students)
    listed = set()
    for row in sheet.rows:
        id, name, question = (sheet.text(row, sheet.column(title)) for title in ("id", "name", "question"))
        if student := index.find(id, name):
            listed.add((work_of(student), folded(question)))
    rows = []
    for asked in key.written:
        for student in students:
            if asked.id in student.unmarked and (work_of(student), folded(asked.id)) not in listed:
                listed.add((work_of(student), folded(asked.id)))
                cells = {"id": student.id, "name": student.name, "question": asked.id}
                rows.append([as_cell(cells.get(folded(title), "")) for title in sheet.header.cells])
    if rows:
        unfinished = not sheet.path.read_bytes().endswith((b"\n", b"\r"))
        data = csv_bytes(rows, sheet.separator, sheet.newline, bom=False)
        _append(sheet.path, sheet.newline.encode() + data if unfinished else data)


def _append(path: Path, data: bytes) -> None:
    """All of `data` or none: half a row would stop the next run."""
    size = _size(path)
    try:
        with path.open("ab") as file:
            file.write(data)
    except BaseException:
        if not size:
            path.unlink(missing_ok=True)
        elif _size(path) > size:
            os.truncate(path, size)
        raise


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
