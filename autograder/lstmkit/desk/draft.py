"""A change to one of the TAs' sheets. Their own columns, order and separator stay."""

import os
import re
import shutil
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ..core.errors import InputError
from ..sheets import as_cell, csv_bytes, folded, from_cell, parse_sheet, sheet_text
from ..swap import WORK

Cells = list[str]
NEGATIVE = re.compile(r"-[\d.,]*")  # it starts as a formula does, but is none


class Draft:
    def __init__(
        self, path: Path, text: str | None, required: Sequence[str], columns: Sequence[str] = ()
    ) -> None:
        """Without `text`, the file does not exist yet, and gets `columns`."""
        self.path, self._before = path, text
        self.sheet = parse_sheet(path, text or csv_bytes([columns]).decode(), required)
        self._titles = list(self.sheet.header.cells)
        self._columns = {folded(title): index for index, title in enumerate(self._titles)}
        self.rows: list[Cells] = [list(row.cells) for row in self.sheet.rows]
        # A cell too many is a sign of shifted columns, which a save must not wipe out.
        self._wide = [cells for cells, row in zip(self.rows, self.sheet.rows, strict=True) if row.is_too_wide]

    def get(self, row: Cells, title: str) -> str:
        return from_cell(row[self._columns[title]]) if title in self._columns else ""

    def about(self, question: str) -> Iterator[Cells]:
        return (row for row in self.rows if folded(self.get(row, "question")) == folded(question))

    def set(self, row: Cells, **values: str | float | None) -> None:
        for title, value in values.items():
            if title not in self._columns:
                self._columns[title] = len(self._titles)
                self._titles.append(title)
                for cells in self.rows:
                    cells.append("")
            row[self._columns[title]] = self._cell(value)

    def add(self, **values: str | float | None) -> Cells:
        if "name" not in self._columns:
            values.pop("name", None)  # it only helps a reader, so it gets no column of its own
        row = [""] * len(self._titles)
        self.rows.append(row)
        self.set(row, **values)
        return row

    def remove(self, rows: Collection[Cells]) -> None:
        self.rows = [row for row in self.rows if not any(row is gone for gone in rows)]

    def _cell(self, value: str | float | None) -> str:
        if value is None:
            return ""
        if isinstance(value, str):
            return value if NEGATIVE.fullmatch(value) else as_cell(value)
        # A spreadsheet that separates with semicolons writes decimal commas.
        return f"{round(value, 2):g}".replace(".", "," if self.sheet.separator == ";" else ".")

    def text(self) -> str:
        sheet = self.sheet
        wide = {id(row) for row in self._wide}  # two rows may be equal
        body = ([*row, ""] if id(row) in wide else row for row in self.rows)
        rows = [*(row.cells for row in sheet.above), self._titles, *body]
        return csv_bytes(rows, sheet.separator, sheet.newline, sheet.bom).decode()

    def save(self, text: str) -> None:
        """When it returns, the disk has all of `text`. When it raises, the file is as it was."""
        work = self.path.parent / WORK  # a quiz's answer table may lie in a folder that has none
        copy = work / self.path.name if work.is_dir() else self.path.with_name(f".{self.path.name}.new")
        try:
            with copy.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            on_disk = sheet_text(self.path) if self.path.exists() else None
            if on_disk != self._before:
                raise InputError(f"{self.path.name} was saved by another program just now. Try again.")
            if self._before is not None:
                shutil.copymode(self.path, copy)
            copy.replace(self.path)
        finally:
            copy.unlink(missing_ok=True)
        _sync_folder(self.path.parent)


def _sync_folder(folder: Path) -> None:
    """The rename, too, must outlast a power cut. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
