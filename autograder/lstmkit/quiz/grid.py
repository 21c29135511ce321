"""The desk's page for entering a paper quiz. The answer table is its only record, and the marks follow that."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.text import Text
from ..core.webpage import script_tags, webpage
from ..desk import server
from ..desk.apart import answer_with, run_apart
from ..grading import Settings
from ..grading.folder import EDITED, RESULTS, recover
from ..grading.settings import read_settings
from ..intake.roster import number_key
from ..report import class_report
from ..sheets import sheet_text
from . import RECORD, is_quiz_folder
from .grid_view import layout, sheet_view
from .making import ANSWERS
from .marking import grade_quiz
from .neighbours import Neighbours
from .record import read_quiz
from .source import identity, inputs_digest, read_source
from .table import AnswerTable, Line

PAGE = Path(__file__).with_name("page")
SCRIPTS = [
    *(class_report.PAGE / name for name in ("wording.js", "lists.js")),
    *(server.PAGE / name for name in ("saving.js", "controls.js")),
    *(PAGE / name for name in ("boxes.js", "picker.js")),
]
ACTIONS = ("enter", "assign", "clear")
REST_SECONDS = 2  # without an entry, before the whole class is marked again

TITLE = Text("Enter the papers")
SAVED_OVER = Text(
    "Another program has changed entries that were made here, as a spreadsheet does when it saves an old "
    "copy. The table as it was is in {copy}."
)


def start_marks(folder: Path, out: Path) -> None:
    """Makes `out` a results folder for the quiz in `folder`, unless it is one."""
    recover(out)
    if not (out / RESULTS).exists():
        grade_quiz(folder, folder / ANSWERS, out, Settings(), may_be_empty=True)
    elif read_source(out).quiz != identity(read_quiz(folder)):
        raise InputError(f"{out} holds the marks of another quiz. Give --out a folder of its own.")


class Grid:
    def __init__(self, out: Path) -> None:
        self.out, self._source = out, read_source(out)
        self._revision, self._edited_at = 0, 0.0
        self._changed: dict[str, int] = {}  # the revision that last changed each line
        self._typed: dict[str, Line] = {}  # the lines as this desk left them
        self._stamp: tuple[object, ...] = ()  # of the quiz's record, as it was last read
        self._table: AnswerTable | None = None
        self._is_kept = False  # whether all that another program put in the table has been copied aside
        self._read_problem = ""  # why the table cannot be read now
        self._marking_problem = ""  # why marking it last failed
        self._warning = ""
        self._read_quiz()
        self.refresh()

    @property
    def problem(self) -> str:
        return self._read_problem or (self._marking_problem if self.is_behind else "")

    @property
    def is_behind(self) -> bool:
        return not self._read_problem and self._inputs != self._source.marked

    @property
    def is_at_rest(self) -> bool:
        return time.monotonic() - self._edited_at > REST_SECONDS

    @property
    def lang(self) -> str:
        return read_settings(self.out).course.lang

    def html(self) -> Iterator[str]:
        lang, quiz = self.lang, self._quiz
        data: dict[str, object] = {
            "desk": self.news(revision=-1),
            "file": self._source.answers.name,
            "items": layout(quiz.sheets[0], quiz),
            "spares": [paper.code for paper in quiz.spares],
        }
        yield webpage(TITLE(lang), lang, "", PAGE / "grid.css")
        yield from script_tags(data, lang, *SCRIPTS)

    def news(self, revision: int = 0, opened: str = "", **_: Any) -> dict[str, Any]:
        """For a page that has seen `revision`, and shows the sheet of the student `opened`."""
        lines = self._table.lines if self._table else {}
        line = lines.get(number_key(opened))
        paper = line and self._papers.get(line.code)
        return {
            "grading": str(self._stamp),
            "revision": self._revision,
            "settled": -1 if self.is_behind else self._revision,
            "problem": self.problem,
            "warning": self._warning,
            "lines": {key: _summary(lines.get(key)) for key, at in self._changed.items() if at > revision},
            "sheet": line and paper and sheet_view(line, paper, self._quiz, self._neighbours, self.lang),
        }

    def refresh(self) -> None:
        """Takes in edits made outside. A fault leaves the last good table in view."""
        try:
            self._read()
            self._read_problem = ""
        except (InputError, OSError) as error:
            self._read_problem = str(error)

    def edit(self, request: dict[str, Any]) -> None:
        table, action = self._read(), request.pop("action")
        if action not in ACTIONS:
            raise InputError(f"The grid has no action {action!r}.")
        try:
            getattr(table, action)(**request)
            if table.has_answers and (action == "clear" or not self._is_kept):
                table.keep_copy(self.out / EDITED)
            saved = table.save(self._source.folder)
        except BaseException:
            table.drop_edits()
            raise
        self._is_kept, self._edited_at = True, time.monotonic()
        self._typed |= {key: saved.lines[key] for key in self._show(saved) if key in saved.lines}

    def catch_up(self) -> None:
        self._marking_problem = run_apart(__name__, self.out).get("problem", "")

    def _read_quiz(self) -> None:
        folder = self._source.folder
        if not is_quiz_folder(folder):
            raise InputError(f"The quiz is no longer in {folder}. Grade once more from where it is now.")
        status = (folder / RECORD).stat()
        stamp = (self._source.quiz, status.st_mtime_ns, status.st_size)
        if stamp == self._stamp:
            return
        quiz = read_quiz(folder)
        if identity(quiz) != self._source.quiz:
            raise InputError(f"{folder} now holds another quiz than the one that {self.out} is for.")
        self._quiz, self._stamp, self._table = quiz, stamp, None
        self._papers = {paper.code: paper for paper in quiz.sheets}
        self._neighbours = {kind: Neighbours(kind, quiz) for kind in quiz.points}

    def _read(self) -> AnswerTable:
        with suppress(InputError):  # it is away for a moment while new marks are put in place
            self._source = read_source(self.out)
        path, before = self._source.answers, self._table
        if not self._source.is_table:
            raise InputError(f"{self.out} now has the marks of Moodle's {path.name}. Start the desk again.")
        self._read_quiz()
        text = sheet_text(path)
        if self._table and (self._table.path, self._table.text) == (path, text):
            return self._table
        table = AnswerTable(path, text, self._quiz)
        if before and any(_has_lost(line, table.lines.get(key)) for key, line in self._typed.items()):
            self._warning = SAVED_OVER(self.lang, copy=before.keep_copy(self.out / EDITED))
            self._typed = {}
        self._is_kept = False
        self._show(table)
        return table

    def _show(self, table: AnswerTable) -> list[str]:
        """Gives the lines that have changed."""
        before = self._table.lines if self._table else {}
        self._table = table
        self._inputs = inputs_digest(self._quiz, table.text)
        self._revision += 1
        changed = [key for key in before | table.lines if before.get(key) != table.lines.get(key)]
        self._changed |= dict.fromkeys(changed, self._revision)
        return changed


def _summary(line: Line | None) -> dict[str, Any] | None:
    if line is None or not line.code:
        return None
    return {"id": line.id, "name": line.name, "code": line.code, "filled": sum(map(bool, line.entries))}


def _has_lost(typed: Line, now: Line | None) -> bool:
    entries = now.entries if now else ("",) * len(typed.entries)
    return any(old and old != new for old, new in zip(typed.entries, entries, strict=True))


def _mark_again(out: Path) -> dict[str, Any]:
    source = read_source(out)
    grade_quiz(source.folder, source.answers, out, Settings(), may_be_empty=True)
    return {}


if __name__ == "__main__":
    answer_with(_mark_again)
