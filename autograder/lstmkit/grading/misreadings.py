"""Ways in which a sheet of corrections is valid CSV, and does not say what the TA meant."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from ..core.errors import InputError
from ..core.text import Text
from ..sheets import SEPARATORS, Row, Sheet, folded

VERSION = re.compile(r"v([0-9a-f]{8})?")
NUMBER = re.compile(r"\d{1,3}([.,]\d+)?")
DECIMALS = re.compile(r"\d{1,6}")
COMMENT_TITLES = re.compile(r"com+ents?|komentar|feedback|umpan balik")
SHEET_SUFFIXES = (".csv", ".xlsx", ".xls", ".ods", ".numbers", ".txt", ".tsv")

UNREAD_COLUMN = Text('The column "{title}" of {file} is not used. Students see the one named comment.')
UNREAD_COPY = Text('{copy} is newer than {file}, and is not used. Save it as {file}, in "CSV UTF-8".')


def refuse_misread(sheet: Sheet, words: str, questions: Collection[str]) -> None:
    """`words` is the title of the comments or the reasons."""
    for row in sheet.above:
        if _is_correction(row.cells, questions):
            raise InputError(
                f"{sheet.path}, line {row.line} is above the header, as after sorting. Move the header to the top."
            )
    for row in sheet.rows:
        if fault := _split_number(sheet, row, words) or _split_words(sheet, row, words, questions):
            raise InputError(f"{sheet.path}, line {row.line}: {fault}")


def _split_number(sheet: Sheet, row: Row, words: str) -> str:
    (column,) = sheet.columns("score")
    score, remark = sheet.text(row, column), sheet.text(row, sheet.column(words))
    if not score and NUMBER.fullmatch(remark):
        return f'the score is empty, and the {words} is "{remark}". Move the mark to the score column.'
    after = "".join(row.cells[column + 1 : column + 2])
    if sheet.separator != "," or not (score.isdecimal() and DECIMALS.fullmatch(after)):
        return ""
    # An id, or a column of the TA's own, may well hold a number.
    if row.is_too_wide or column + 1 in sheet.columns(words, "confirmed", ""):
        return f"{score},{after} is two cells. For one mark, write {score}.{after}. A {words} needs words."
    return ""


def _split_words(sheet: Sheet, row: Row, words: str, questions: Collection[str]) -> str:
    quote = f'Put quotes around a {words} that holds a "{sheet.separator}".'
    confirmed = sheet.text(row, sheet.column("confirmed"))
    if confirmed and not VERSION.fullmatch(folded(confirmed)):
        return f'"{confirmed}" is under confirmed, which takes only a code such as v3fa9c1d2, from a note. {quote}'
    if (column := sheet.column(words)) is None or not sheet.text(row, column):
        return ""
    after = "".join(row.cells[column + 1 : column + 2])
    if after.strip() and column + 1 != sheet.column("confirmed") and (row.is_too_wide or after[0] == " "):
        return f'"{after.strip()}" seems to be the rest of the {words}. {quote}'
    later_lines = row.cells[column].splitlines()[1:]
    if any(_is_correction(re.split(f"[{SEPARATORS}]", line), questions) for line in later_lines):
        return f"the {words} takes in the rows below it. Close its quotes."
    return ""


def _is_correction(cells: Collection[str], questions: Collection[str]) -> bool:
    """A title may name a question too, but it has no id and mark beside it."""
    filled = [folded(cell) for cell in cells if cell.strip()]
    return (
        len(filled) > 2 and any(cell in questions for cell in filled) and any(map(NUMBER.fullmatch, filled))
    )


def unread_comments(sheet: Sheet) -> Iterator[Text]:
    """A column of another name is not taken for the comments, since it may be private."""
    if sheet.column("comment") is None:
        for column, title in enumerate(sheet.header.cells):
            if COMMENT_TITLES.fullmatch(folded(title)) and any(sheet.text(row, column) for row in sheet.rows):
                yield UNREAD_COLUMN.fill(title=title, file=sheet.path.name)


def unread_copies(path: Path) -> Iterator[Text]:
    """A spreadsheet saves a workbook unless it is told otherwise, and a browser renames what it downloads."""
    for copy in sorted(path.parent.iterdir()):
        is_alike = copy.name.lower().startswith(path.stem) and copy.suffix.lower() in SHEET_SUFFIXES
        if is_alike and copy.is_file() and copy.stat().st_mtime_ns > path.stat().st_mtime_ns:
            yield UNREAD_COPY.fill(copy=copy.name, file=path.name)
