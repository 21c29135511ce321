"""term.html. It is made to be printed, so it has no scripts."""

from collections import Counter
from dataclasses import replace
from html import escape
from itertools import groupby
from pathlib import Path

from babel.numbers import get_decimal_symbol

from ..core.text import Text
from ..core.webpage import webpage
from . import tables
from .tables import Table, Term, Value

TITLE = Text("Term report")
COUNTS = Text(
    "Students: {students}. With a letter: {lettered}. Waiting for a mark: {waiting}. Entries not joined: {doubts}."
)
NOTHING = Text("None found.")
SECTION_COLUMN = 2
TALLEST_BAR_REM = 6


def counts(term: Term) -> Text:
    return COUNTS.fill(
        students=len(term.rows),
        lettered=sum(bool(row.letter) for row in term.rows),
        waiting=sum(row.waits for row in term.rows),
        doubts=len(term.doubts),
    )


def term_page(term: Term) -> str:
    lang = term.lang
    notices = "".join(f'<p class="warn">{escape(notice(lang))}</p>' for notice in term.notices)
    parts = [f"<h1>{escape(TITLE(lang))}</h1><p>{escape(counts(term)(lang))}</p>{notices}"]
    if term.doubts:
        parts.append(_section(tables.doubts(term), lang, "doubts"))
    parts.append(_section(tables.letters(term), lang, "letters", _histogram(term)))
    if term.outcomes:
        parts.append(_section(tables.outcomes(term), lang, "outcomes"))
        parts.append(_section(tables.evidence(term), lang, "evidence"))
    parts.append(_section(tables.lasting(term), lang, "lasting"))
    parts += [_section(table, lang, "grades") for table in _by_section(tables.grades(term))]
    return webpage(TITLE(lang), lang, f"<main>{''.join(parts)}</main>", Path(__file__).with_name("term.css"))


def _by_section(grades: Table) -> list[Table]:
    header = [title for index, title in enumerate(grades.header) if index != SECTION_COLUMN]
    return [
        replace(
            grades,
            title=f"{grades.title}: {section}" if section else grades.title,
            header=header,
            rows=[[*row[:SECTION_COLUMN], *row[SECTION_COLUMN + 1 :]] for row in rows],
        )
        for section, rows in groupby(grades.rows, lambda row: row[SECTION_COLUMN])
    ]


def _section(table: Table, lang: str, kind: str, figure: str = "") -> str:
    about = f'<p class="muted">{escape(table.about)}</p>' if table.about else ""
    grouped = kind == "outcomes"
    body = _table(table, lang, grouped) if table.rows else f"<p>{escape(NOTHING(lang))}</p>"
    return f'<section class="card {kind}"><h2>{escape(table.title)}</h2>{about}{figure}{body}</section>'


def _table(table: Table, lang: str, grouped: bool) -> str:
    """If `grouped`, the rows that begin alike share their first cell, and stay on one page."""
    point = get_decimal_symbol(lang)
    columns = list(zip(*table.rows, strict=True))
    classes = [
        ' class="number"' if any(isinstance(v, int | float) for v in column) else "" for column in columns
    ]
    places = [2 if any(isinstance(value, float) for value in column) else 0 for column in columns]

    def cell(index: int, value: Value) -> str:
        if isinstance(value, int | float):
            value = f"{value:.{places[index]}f}".replace(".", point)
        return f"<td{classes[index]}>{escape(value or '')}</td>"

    def body(rows: list[list[Value]]) -> str:
        own_columns = range(1 if grouped else 0, len(columns))
        lines = ["".join(cell(index, row[index]) for index in own_columns) for row in rows]
        if grouped:
            lines[0] = f'<th rowspan="{len(rows)}">{escape(str(rows[0][0]))}</th>{lines[0]}'
        return "<tbody>" + "\n".join(f"<tr>{line}</tr>" for line in lines) + "</tbody>"

    head = "".join(
        f"<th{kind}>{escape(title)}</th>" for kind, title in zip(classes, table.header, strict=True)
    )
    groups = [list(rows) for _, rows in groupby(table.rows, lambda row: row[0])] if grouped else [table.rows]
    bodies = "".join(map(body, groups))
    return f'<div class="scroll"><table><thead><tr>{head}</tr></thead>{bodies}</table></div>'


def _histogram(term: Term) -> str:
    totals = [row.total for row in term.rows if row.total is not None and not row.waits]
    if not totals:
        return ""
    students = Counter(min(int(total // 10) * 10, 90) for total in totals)  # the last bar includes 100
    bars = []
    for lowest in range(0, 100, 10):
        highest = 100 if lowest == 90 else lowest + 9
        height = TALLEST_BAR_REM * students[lowest] / max(students.values())
        bars.append(
            f'<div>{students[lowest]}<i style="height:{height:.2f}rem"></i><small>{lowest}–{highest}</small></div>'
        )
    return f'<div class="histogram">{"".join(bars)}</div>'
