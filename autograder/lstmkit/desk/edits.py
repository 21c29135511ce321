"""What each control does to the sheets. An edit says what the TA saw, so that it undoes nobody else's unseen."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.key import Key, Written
from ..core.text import Text
from ..grading import rubric
from ..grading.corrections import COLUMNS, ITEMS, REQUIRED, REVIEWED, TOTAL
from ..grading.folder import OVERRIDES, RUBRIC, WRITTEN
from ..grading.scoring import version
from ..grading.student_index import StudentIndex
from ..records import Student, work_of
from ..sheets import folded
from .draft import Cells, Draft

ACTIONS = (
    *("stand", "override", "undo"),
    *("tick", "score", "zero", "clear", "comment", "zero_blanks"),
    *("change_item", "add_item", "remove_item"),
)

CHANGED = Text("Somebody changed this in the meantime. Look at it as it is now, and then decide.")
REGRADED = Text("This submission has changed since the page was loaded.")
IN_USE = Text("Some answers have this item. Untick it there, or set it to 0%.")
LAST_ITEM = Text("A rubric keeps at least one item. Reword this one.")


class Refused(Exception):
    def __init__(self, why: Text) -> None:
        self.why = why


class Editor:
    """Makes one edit, as drafts. Nothing is saved here."""

    def __init__(
        self, out: Path, texts: Mapping[str, str], key: Key, lang: str, students: Sequence[Student]
    ) -> None:
        self._out, self._texts, self._key, self._lang, self._students = out, texts, key, lang, students
        self.drafts: dict[str, Draft] = {}
        # For each sheet, its rows by student and question, and how many of its rows are in there.
        self._listings: dict[str, dict[tuple[str, str], list[Cells]]] = defaultdict(dict)
        self._rows_listed: dict[str, int] = defaultdict(int)

    def apply(self, action: str, **details: Any) -> None:
        if action not in ACTIONS:
            raise InputError(f"The desk has no action {action!r}.")
        if "student" in details:
            details["student"] = self._student(**details["student"])
        getattr(self, action)(**details)

    def stand(self, student: Student) -> None:
        """It also keeps the marks that were given to an earlier file."""
        sheet, current = self._draft(OVERRIDES), version(student.digest)
        if not self._rows(sheet, REVIEWED, student):
            sheet.add(id=student.id, name=student.name, question=REVIEWED)
        for question in (REVIEWED, *(override.question or TOTAL for override in student.overrides)):
            for row in self._rows(sheet, question, student):
                sheet.set(row, confirmed=current)
        for question in student.written_scores:
            self._write(student, question)

    def override(self, student: Student, question: str, score: float, reason: str, was: object) -> None:
        _expect(_override_of(student, question), was)
        sheet = self._draft(OVERRIDES)
        rows = self._rows(sheet, question, student)
        for row in rows or [sheet.add(id=student.id, name=student.name, question=question)]:
            sheet.set(row, score=score, reason=reason, confirmed=version(student.digest))

    def undo(self, student: Student, question: str, was: object) -> None:
        _expect(_override_of(student, question), was)
        sheet = self._draft(OVERRIDES)
        sheet.remove(self._rows(sheet, question, student))

    def tick(self, student: Student, question: str, item: str, on: bool) -> None:
        """The items then give the mark, in place of one that was typed."""
        ids = [one.id for one in self._asked(question).rubric]
        if item not in ids:
            raise Refused(CHANGED)
        before = set(student.written_items.get(question, ()))
        ticked = before | {item} if on else before - {item}
        self._own_rubric(question)
        self._write(student, question, score=None, rubric_items=" ".join(id for id in ids if id in ticked))

    def score(self, student: Student, question: str, score: float | None, was: object) -> None:
        _expect(student.written_scores.get(question), was)
        self._write(student, question, score=score)

    def zero(self, student: Student, question: str, was: object) -> None:
        _expect(student.written_scores.get(question), was)
        self._write(student, question, score=0, rubric_items="")

    def clear(self, student: Student, question: str, was: object) -> None:
        _expect(student.written_scores.get(question), was)
        self._write(student, question, score=None, rubric_items="")

    def comment(self, student: Student, question: str, words: str, was: object) -> None:
        _expect(student.written_comments.get(question, ""), was)
        self._write(student, question, comment=words)

    def zero_blanks(self, question: str, section: str | None) -> None:
        def is_unmarked_blank(student: Student) -> bool:
            return not student.written.get(question, "").strip() and question not in student.written_scores

        for members in self._groups.values():
            in_section = (one for one in members if one.questions and section in (None, one.section))
            if student := next(filter(is_unmarked_blank, in_section), None):
                self._write(student, question, score=0)

    def change_item(self, question: str, item: str, words: str, percent: float, was: object) -> None:
        self._draft(RUBRIC).set(self._item_row(question, item, was), words=words, percent=percent)

    def add_item(self, question: str, words: str, percent: float) -> None:
        taken = {folded(item.id) for item in self._asked(question).rubric}
        id = next(f"item{number}" for number in count(1) if f"item{number}" not in taken)
        self._own_rubric(question).add(question=question, item=id, percent=percent, words=words)

    def remove_item(self, question: str, item: str, was: object) -> None:
        if any(item in student.written_items.get(question, ()) for student in self._students):
            raise Refused(IN_USE)
        if len(self._asked(question).rubric) == 1:
            raise Refused(LAST_ITEM)
        self._draft(RUBRIC).remove([self._item_row(question, item, was)])

    def _item_row(self, question: str, item: str, was: object) -> Cells:
        now = {one.id: [one.words(self._lang), one.share] for one in self._asked(question).rubric}
        if item not in now or now[item] != was:
            raise Refused(CHANGED)
        sheet = self._own_rubric(question)
        return next(row for row in sheet.about(question) if sheet.get(row, "item") == item)

    def _own_rubric(self, question: str) -> Draft:
        """Once a rubric is used, the folder has its own copy, which no upgrade changes."""
        sheet = self._draft(RUBRIC)
        if not any(sheet.about(question)):
            for item in self._asked(question).rubric:
                sheet.add(
                    question=question, item=item.id, percent=100 * item.share, words=item.words(self._lang)
                )
        return sheet

    def _write(self, student: Student, question: str, **cells: str | float | None) -> None:
        self._asked(question)  # refuses a question that is gone
        sheet = self._draft(WRITTEN)
        rows = self._rows(sheet, question, student)
        edits_own_comment = "comment" in cells and any(sheet.get(row, "comment") for row in rows)
        if not edits_own_comment:
            rows = self._rows_with_mark(sheet, question, student) or rows
        for row in rows or [sheet.add(id=student.id, name=student.name, question=question)]:
            sheet.set(row, **cells, confirmed=version(student.digest))

    def _rows_with_mark(self, sheet: Draft, question: str, student: Student) -> list[Cells]:
        """Those that give this student's written mark. They may be another member's of the group."""
        for member in (student, *self._groups[work_of(student)]):
            rows = self._rows(sheet, question, member)
            if any(sheet.get(row, "score") or sheet.get(row, ITEMS) for row in rows):
                return rows
        return []

    def _rows(self, sheet: Draft, question: str, student: Student) -> list[Cells]:
        """One edit may ask for a whole class's rows, so each row's student is looked up only once."""
        name = sheet.path.name
        listing = self._listings[name]
        for row in sheet.rows[self._rows_listed[name] :]:
            if owner := self._index.find(sheet.get(row, "id"), sheet.get(row, "name")):
                listing.setdefault((owner.id, folded(sheet.get(row, "question"))), []).append(row)
        self._rows_listed[name] = len(sheet.rows)
        return listing.get((student.id, folded(question)), [])

    def _draft(self, name: str) -> Draft:
        if name not in self.drafts:
            required = rubric.COLUMNS if name == RUBRIC else REQUIRED
            columns = rubric.COLUMNS if name == RUBRIC else COLUMNS[name]
            self.drafts[name] = Draft(self._out / name, self._texts.get(name), required, columns)
        return self.drafts[name]

    def _student(self, id: str, digest: str) -> Student:
        student = next((one for one in self._students if one.id == id and one.digest == digest), None)
        if student is None:
            raise Refused(REGRADED)
        return student

    def _asked(self, question: str) -> Written:
        asked = next((one for one in self._key.written if one.id == question), None)
        if asked is None:
            raise Refused(CHANGED)
        return asked

    @cached_property
    def _index(self) -> StudentIndex:
        return StudentIndex(self._students)

    @cached_property
    def _groups(self) -> dict[tuple[str, str], list[Student]]:
        groups: dict[tuple[str, str], list[Student]] = {}
        for student in self._students:
            groups.setdefault(work_of(student), []).append(student)
        return groups


def _override_of(student: Student, question: str) -> list[object] | None:
    found = ([one.score, one.reason] for one in student.overrides if (one.question or TOTAL) == question)
    return next(found, None)


def _expect(now: object, was: object) -> None:
    if now != was:
        raise Refused(CHANGED)
