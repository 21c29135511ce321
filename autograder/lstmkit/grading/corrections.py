"""Reads the two files that TAs fill in: written.csv and overrides.csv."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from ..core.errors import InputError
from ..core.key import Key
from ..core.text import Text
from ..lateness import LATE_ROWS, MOST_DAYS
from ..sheets import Row, Sheet, folded, parse_sheet, sheet_text
from . import rubric
from .folder import OVERRIDES, RESULTS, RUBRIC, SHEETS, WRITTEN
from .misreadings import refuse_misread, unread_comments, unread_copies

REQUIRED = ("id", "question", "score")
COLUMNS = {
    WRITTEN: ("id", "name", "question", "score", "comment", "confirmed"),
    OVERRIDES: ("id", "question", "score", "reason", "confirmed"),
}
ITEMS = "rubric_items"  # a column of written.csv, once the desk has ticked one
TOTAL = "total"
REVIEWED = "reviewed"  # in place of a question: the mark stands, as it is computed


@dataclass(frozen=True)
class Correction:
    """One row that a TA has filled in."""

    file: str
    line: int
    id: str
    name: str
    question: str
    score: float | None  # a written answer may have a comment and no mark yet
    words: str  # the comment or the reason
    confirmed: str
    items: tuple[str, ...] = ()  # of the rubric
    is_by_rubric: bool = False  # no score is typed, so the items give it

    @property
    def decision(self) -> float | None:
        """What results.json remembers of it. A review counts as a mark of 0."""
        return 0 if self.question == REVIEWED else self.score

    @property
    def where(self) -> Text:
        return Text("{file}, line {line}").fill(file=self.file, line=self.line)


@dataclass(frozen=True)
class Corrections:
    key: Key  # with the folder's rubrics
    rows: tuple[Correction, ...] = ()
    notices: tuple[Text, ...] = ()  # of columns and files that are not read


def sheet_texts(out: Path) -> dict[str, str]:
    return {name: sheet_text(out / name) for name in SHEETS if (out / name).exists()}


def read_corrections(out: Path, key: Key, texts: Mapping[str, str] | None = None) -> Corrections:
    """`texts` stand in for the files of those names."""
    rows: list[Correction] = []
    notices: list[Text] = []
    for file in (WRITTEN, OVERRIDES):
        _refuse_lost(out / file, key)
    texts = sheet_texts(out) if texts is None else texts
    if RUBRIC in texts:
        key = rubric.with_rubrics(key, parse_sheet(out / RUBRIC, texts[RUBRIC], rubric.COLUMNS))
    questions = {folded(known): known for known in (TOTAL, REVIEWED, *LATE_ROWS, *_points(key))}
    for file, words in ((WRITTEN, "comment"), (OVERRIDES, "reason")):
        if file in texts:
            sheet = parse_sheet(out / file, texts[file], REQUIRED)
            refuse_misread(sheet, words, questions)
            rows += [
                _with_items(_correction(sheet, row, words, questions), sheet, row, key) for row in sheet.rows
            ]
            notices += unread_copies(sheet.path) if sheet.path.exists() else ()
            notices += unread_comments(sheet) if file == WRITTEN else ()
    filled = [row for row in rows if row.file == OVERRIDES or row.score is not None or row.words]
    for row in filled:
        if fault := _fault(row, key):
            raise InputError(f"{out / row.file}, line {row.line}: {fault}")
    return Corrections(key, tuple(filled), tuple(notices))


def _refuse_lost(path: Path, key: Key) -> None:
    """A run never leaves a file without its header, so this is no way to undo every row."""
    if path.exists() and not path.read_bytes().strip(b"\xef\xbb\xbf\0 \t\r\n"):
        state = "is empty, as after a failed save"
    elif not path.exists() and _had_marks(path, key):
        state = "is gone, and the last run had marks from it"
    else:
        return
    raise InputError(
        f"{path} {state}. Put it back from a copy; {RESULTS} lists the marks that it gave. "
        f"To start afresh, save it with this one line: {','.join(COLUMNS[path.name])}"
    )


def _had_marks(path: Path, key: Key) -> bool:
    try:
        marked = {
            mark["question"] for mark in json.loads(path.with_name(RESULTS).read_bytes())["corrections"]
        }
    except (OSError, ValueError, KeyError, TypeError):
        return False
    written = {asked.id for asked in key.written}
    overridden = {TOTAL, REVIEWED, *LATE_ROWS, *(question.id for question in key.questions)}
    return bool(marked & (written if path.name == WRITTEN else overridden))


def _correction(sheet: Sheet, row: Row, words: str, spellings: Mapping[str, str]) -> Correction:
    id, name, question, remark, confirmed = (
        sheet.text(row, sheet.column(title)) for title in ("id", "name", "question", words, "confirmed")
    )
    question = spellings.get(folded(question), question)
    score = sheet.number(row, cast(int, sheet.column("score")))
    return Correction(sheet.path.name, row.line, id, name, question, score, remark, folded(confirmed))


def _with_items(correction: Correction, sheet: Sheet, row: Row, key: Key) -> Correction:
    asked = next((one for one in key.written if one.id == correction.question), None)
    named = rubric.ITEM_ID.findall(sheet.text(row, sheet.column(ITEMS)).casefold())
    if asked is None or not named:
        return correction
    known = {folded(item.id): item.id for item in asked.rubric}
    if unknown := [name for name in named if name not in known]:
        raise InputError(
            f'{sheet.path}, line {row.line}: the rubric of {asked.id} has no item "{unknown[0]}". '
            f"Correct it, or add it to {RUBRIC}."
        )
    items = tuple(id for name, id in known.items() if name in named)
    if correction.score is not None:
        return replace(correction, items=items)
    return replace(correction, items=items, score=rubric.rubric_score(asked, items), is_by_rubric=True)


def _points(key: Key) -> dict[str, float]:
    return {q.id: q.points for q in key.questions} | {asked.id: asked.points for asked in key.written}


def _fault(row: Correction, key: Key) -> str:
    written = [asked.id for asked in key.written]
    automatic = [question.id for question in key.questions]
    if not row.id:
        return "the id is empty. Copy the student's id from grades.csv."
    if row.file == WRITTEN and row.question in ("", TOTAL, REVIEWED, *LATE_ROWS, *automatic):
        return f'"{row.question}" is not a written question. Other marks are changed in {OVERRIDES}.'
    if row.file == OVERRIDES:
        if row.question == REVIEWED:
            return "" if row.score is None else f"{REVIEWED} takes no score. To set one, write {TOTAL}."
        if row.question in written:
            return f"{row.question} is a written question. Mark it in {WRITTEN}."
        if row.question in LATE_ROWS:
            if row.score is not None and 0 <= row.score <= MOST_DAYS and row.words:
                return ""
            return f"{row.question} needs a reason, and 0 to {MOST_DAYS} days as its score."
        if row.question not in (TOTAL, *automatic):
            return (
                f'the question is "{row.question}". Write {TOTAL}, or one of {", ".join(automatic)}, '
                f"or {REVIEWED}. For lateness, write {' or '.join(LATE_ROWS)}."
            )
        if row.score is None or not row.words:
            return "an override needs both a score and a reason."
    most = key.max_score if row.question == TOTAL else _points(key).get(row.question, 0)
    if row.score is None or not is_marked(row.question, key) or 0 <= row.score <= round(most, 6):
        return ""
    advice = "" if most else " Give it points in a course file, and pass that with --course."
    return f"the score is {row.score:g}, but {row.question} is marked from 0 to {most:g}.{advice}"


def is_marked(question: str, key: Key) -> bool:
    """False for a question that the course has dropped. Its rows stay, in case it comes back."""
    kept = (*(q.id for q in key.questions if not q.dropped), *(asked.id for asked in key.written))
    return question in (TOTAL, REVIEWED, *LATE_ROWS, *kept)
