"""term.csv, for programs, and term.xlsx, which opens alike whatever Excel's decimal sign."""

import io

import xlsxwriter

from ..sheets import as_cell, csv_bytes
from . import tables
from .tables import Table, Term, Value

WIDEST = 60
LONGEST_TITLE = 31  # of a worksheet, in Excel


def term_csv(term: Term) -> bytes:
    header: list[Value] = [
        "student_number",
        "name",
        "section",
        *term.plan.weights,
        "total",
        "letter",
        "notes",
    ]
    rows = [tables.grade_cells(row, term.lang, states={}) for row in term.rows]
    return csv_bytes([_cell(value) for value in row] for row in (header, *rows))


def _cell(value: Value) -> str:
    if value is None:
        return ""
    return as_cell(value) if isinstance(value, str) else f"{value:.10g}"


def workbook(term: Term) -> bytes:
    data = io.BytesIO()
    parts = (tables.grades, tables.doubts, tables.letters, tables.outcomes, tables.outcomes_by_student)
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for table in (part(term) for part in parts):
            if table.rows:
                _add_worksheet(book, table)
    return data.getvalue()


def _add_worksheet(book: xlsxwriter.Workbook, table: Table) -> None:
    bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
    sheet = book.add_worksheet(table.title[:LONGEST_TITLE])
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table.rows), len(table.header) - 1)
    sheet.ignore_errors({"number_stored_as_text": "A:C"})
    for index, column in enumerate(zip(table.header, *table.rows, strict=True)):
        longest = max(len(str(value)) for value in column)
        sheet.set_column(index, index, min(longest + 3, WIDEST))
    for index, title in enumerate(table.header):
        sheet.write_string(0, index, title, bold)
    for line, row in enumerate(table.rows, 1):
        for index, value in enumerate(row):
            # The library's own `write` would take some names for formulas or links.
            if isinstance(value, str):
                sheet.write_string(line, index, value, text)
            elif value is not None:
                sheet.write_number(line, index, value)
