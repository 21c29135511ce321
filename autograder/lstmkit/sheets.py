"""CSV files that pass through a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from .core.errors import InputError

SEPARATORS = ",;\t|"
BOM = "\ufeff"
MAX_BYTES = 100 * 2**20
HEADER_LINES = 50  # the header is looked for this far down
FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")

csv.field_size_limit(MAX_BYTES)  # a worksheet holds each student's online text in one cell


class NoHeader(InputError):
    pass


def as_cell(words: str) -> str:
    """A cell that a spreadsheet shows, and never runs as a formula."""
    return f"'{words}" if FORMULA.match(words) else words


def from_cell(cell: str) -> str:
    """Undoes `as_cell`."""
    unguarded = cell.removeprefix("'")
    return (unguarded if FORMULA.match(unguarded) else cell).strip()


def folded(words: str) -> str:
    """For comparing cells, whatever their case and spacing."""
    return " ".join(words.casefold().split())


def csv_bytes(
    rows: Iterable[Sequence[object]], separator: str = ",", newline: str = "\r\n", bom: bool = True
) -> bytes:
    """Excel reads UTF-8 only behind a byte-order mark. Put users' words through `as_cell` first."""
    lines = []
    for row in rows:
        line = io.StringIO()
        # Written with CRLF, so that a cell that holds either character is quoted.
        csv.writer(line, delimiter=separator).writerow(row)
        lines.append(line.getvalue().removesuffix("\r\n") + newline)
    return "".join(lines).encode("utf-8-sig" if bom else "utf-8")


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]  # as they are in the file. Below the header, as many as it has
    is_too_wide: bool = False  # it had more cells than the header, and those were empty


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: Row
    rows: tuple[Row, ...]  # those below the header, without the empty ones
    separator: str
    newline: str
    bom: bool
    above: tuple[Row, ...] = ()  # the lines above the header, such as a title
    # What `column` has found, since it is asked again for every row.
    _found: dict[tuple[str, ...], list[int]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    def columns(self, *titles: str) -> list[int]:
        """Every column that has one of these titles."""
        return sorted(index for title in set(map(folded, titles)) for index in self._headings.get(title, ()))

    @cached_property
    def _headings(self) -> dict[str, list[int]]:
        headings: dict[str, list[int]] = {}
        for index, title in enumerate(self.header.cells):
            headings.setdefault(folded(title), []).append(index)
        return headings

    def column(self, *titles: str) -> int | None:
        """The one column that has one of these titles, if there is one."""
        if titles not in self._found:
            self._found[titles] = self.columns(*titles)
        found = self._found[titles]
        if len(found) > 1:
            raise InputError(f'{self.path} has {len(found)} columns named "{titles[0]}". Keep one.')
        return found[0] if found else None

    def text(self, row: Row, column: int | None) -> str:
        """A cell's words, without the guard that `as_cell` adds. A missing column is empty."""
        return "" if column is None else from_cell(row.cells[column])

    def number(self, row: Row, column: int) -> float | None:
        """A cell's number, written with a decimal point or comma; None if it is empty."""
        cell = self.text(row, column)
        if not cell:
            return None
        where = f'{self.path}, line {row.line}: "{cell}" under "{self.header.cells[column]}"'
        thousands = "[.]" if self.separator == ";" else ","
        if re.fullmatch(rf"[1-9]\d{{0,2}}{thousands}\d{{3}}", cell):
            raise InputError(f"{where} could be thousands or decimals. Write it with at most two decimals.")
        if not re.fullmatch(r"[-+]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?", cell):
            raise InputError(f"{where} is not a number such as 87.5.")
        return float(cell.replace(",", "."))

    def positive(self, row: Row, column: int) -> float:
        number = self.number(row, column)
        if number is None or number <= 0:
            raise InputError(
                f'{self.path}, line {row.line}: "{self.header.cells[column]}" needs a number above 0.'
            )
        return number


def read_sheet(path: Path, *headers: Sequence[str]) -> Sheet:
    """Reads a table whose header has all the titles in one of `headers`, under any title rows."""
    return parse_sheet(path, sheet_text(path), *headers)


def sheet_text(path: Path) -> str:
    """With its byte-order mark and its line ends."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES >> 20} MB, the limit for a sheet.")
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f'{path} is a workbook or an archive, not a CSV file. Save it as "CSV UTF-8".')
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise InputError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None


def parse_sheet(path: Path, text: str, *headers: Sequence[str]) -> Sheet:
    lines = io.StringIO(text.removeprefix(BOM), newline="").readlines()
    start, separator = _find_header(path, lines, headers)
    header, *rows = _read_rows(path, lines, start, separator)
    newline = "\r\n" if lines[start].endswith("\r\n") else "\n"
    above = tuple(Row(number, _cells(line, separator)) for number, line in enumerate(lines[:start], 1))
    return Sheet(path, header, tuple(rows), separator, newline, text.startswith(BOM), above)


def _find_header(path: Path, lines: list[str], headers: Sequence[Sequence[str]]) -> tuple[int, str]:
    for index, line in enumerate(lines[:HEADER_LINES]):
        for separator in SEPARATORS:
            cells = set(map(folded, _cells(line, separator)))
            if any(cells.issuperset(map(folded, titles)) for titles in headers):
                return index, separator
    wanted = "; or ".join(", ".join(titles) for titles in headers)
    raise NoHeader(f"{path} has no header row with the columns {wanted}.")


def _cells(line: str, separator: str) -> tuple[str, ...]:
    return tuple(next(csv.reader([line.replace("\0", "")], delimiter=separator, skipinitialspace=True)))


def _read_rows(path: Path, lines: list[str], start: int, separator: str) -> list[Row]:
    # A file typed with a space after each separator shows it in its header.
    spaced = f"{separator} " in lines[start] and not re.search(rf"[{separator}]\S", lines[start])
    reader = csv.reader(lines[start:], delimiter=separator, strict=True, skipinitialspace=spaced)
    rows: list[Row] = []
    line = start + 1
    try:
        for cells in reader:
            width = len(rows[0].cells) if rows else len(cells)
            if "".join(cells[width:]).strip():
                raise InputError(
                    f"{path}, line {line} has more cells than the header. "
                    f'Put quotes around any cell that holds a "{separator}".'
                )
            if "".join(cells).strip():
                padded = cells + [""] * (width - len(cells))
                rows.append(Row(line, tuple(padded[:width]), is_too_wide=len(cells) > width))
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line} is cut short or has a stray quote ({error}).") from None
    return rows
