"""Puts each mark in its row, and says what was left out. Where there is doubt, a cell stays as it was."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ..core.errors import InputError
from ..core.source.identity import full_numbers
from ..intake.people import Person
from ..intake.roster import Participant, Roster
from ..records import Student, scaled
from ..sheets import Row, Sheet, csv_bytes

Report = dict[str, list[str]]  # whom each notice is about

ABSENT = "No submission was found, so the gradebook has no new mark for"
UNREADABLE = "The submission could not be marked, so the gradebook has no new mark for"
PROVISIONAL = "A written answer is not marked yet, so the gradebook has no new mark for"
DISPUTED = "Submissions with different marks claim one row, so the gradebook has no new mark for"
NO_ROW = "No row of the gradebook is certainly theirs, so these marks are not in it"
OUTRANKED = "The student's submission in the LMS counts, so these marks are not in the gradebook"
BY_NAME = "Matched to the gradebook by name alone, so check"
REPLACED = "A different mark in the gradebook was replaced for"
CAPPED = "Cut to the gradebook's maximum"


@dataclass(frozen=True)
class Slot:
    """A participant's place in the sheet."""

    participant: Participant
    row: Row
    maximum: float
    locked: bool = False  # the LMS will skip it
    exempt: bool = False  # it must get no mark


@dataclass(frozen=True)
class Claim:
    """A marked submission that leads to a row."""

    person: Person
    student: Student
    slot: Slot


Claims = Mapping[Participant, list[Claim]]


@dataclass(frozen=True)
class Parcel:
    """One feedback page, and the name and id under which the LMS takes it."""

    name: str
    id: str
    students: tuple[Student, ...]
    for_group: bool = False


@dataclass(frozen=True)
class Filled:
    data: bytes
    notices: tuple[str, ...]
    maxima: dict[str, float]  # by the id of each student who has a row
    parcels: tuple[Parcel, ...]


def student_numbers(name: str, *cells: str) -> tuple[str, ...]:
    """What a student might type, given their ID number, login or email. Some sites put it in the name."""
    forms = [form for cell in cells for form in (cell, cell.partition("@")[0], _unformatted(cell)) if form]
    return tuple(dict.fromkeys([*forms, *full_numbers(", ".join([name, *cells]))]))


def _unformatted(cell: str) -> str:
    """13522001, where a spreadsheet shows 13.522.001 or 13522001.0."""
    found = re.fullmatch(r"(\d+|\d{1,3}(?:\W\d{3})+)(?:[.,]00?)?", cell)
    return re.sub(r"\D", "", found[1]) if found else ""


class Gradebook(Roster):
    """What all gradebooks do. Each LMS says which cells go back to it, and how it takes feedback."""

    exemption = ""  # the notice about exempt rows

    def __init__(
        self, lms: str, sheet: Sheet, column: int, slots: Sequence[Slot], notices: Sequence[str] = ()
    ) -> None:
        super().__init__(lms, [slot.participant for slot in slots])
        if not slots:
            raise InputError(f"{sheet.path} lists no students.")
        if len(self.participants) < len(slots):
            twice = Counter(slot.participant.id for slot in slots).most_common(1)[0][0]
            lines = " and ".join(str(slot.row.line) for slot in slots if slot.participant.id == twice)
            raise InputError(f"{sheet.path}, lines {lines} have the same id, {twice}. Keep one.")
        self.sheet, self.column, self.slots, self.notices = sheet, column, slots, notices

    def fill(self, students: Iterable[Student], people: Iterable[Person], max_score: float) -> Filled:
        """The sheet to upload, with each mark scaled to its maximum."""
        report: Report = defaultdict(list)
        claims = self._claims(students, people, report)
        marks = {}
        for slot in self.slots:
            claimants = [claim.student for claim in claims.get(slot.participant, [])]
            if (mark := self._mark(slot, claimants, max_score, report)) is not None:
                marks[slot] = mark
        parcels = self.parcels(claims, report)
        notices = [*self.notices, *self.advice(marks, claims), *worded(report)]
        sheet = self.sheet
        if sheet.header.line > 1:
            notices.append(
                "The gradebook's rows above its header were left out, since the LMS would reject them."
            )
        data = csv_bytes(self.upload(marks), sheet.separator, sheet.newline, sheet.bom)
        maxima = {claim.student.id: claim.slot.maximum for rivals in claims.values() for claim in rivals}
        return Filled(data, tuple(notices), maxima, parcels)

    def upload(self, marks: Mapping[Slot, str]) -> list[Sequence[str]]:
        """The header and the rows. By default, every other cell stays as it was."""
        marked = {slot.row.line: self.marked(slot, mark) for slot, mark in marks.items()}
        return [self.sheet.header.cells, *(marked.get(row.line, row.cells) for row in self.sheet.rows)]

    def marked(self, slot: Slot, mark: str) -> Sequence[str]:
        return (*slot.row.cells[: self.column], mark, *slot.row.cells[self.column + 1 :])

    def advice(self, marks: Mapping[Slot, str], claims: Claims) -> list[str]:
        """What the TA must know for the LMS to take these marks."""
        return []

    def parcels(self, claims: Claims, report: Report) -> tuple[Parcel, ...]:
        return ()

    def _claims(self, students: Iterable[Student], people: Iterable[Person], report: Report) -> Claims:
        """The students who claim each row, of whom those that the LMS names come before all others."""
        by_id = {student.id: student for student in students}
        slots = {slot.participant: slot for slot in self.slots}
        rows = [(person, row) for person in people if (row := self._row_for(person))]
        official = {row for person, row in rows if _is_official(person, row)}
        claims = defaultdict(list)
        for person, row in rows:
            if row in official and not _is_official(person, row):
                report[OUTRANKED].append(label(person))
                continue
            student = replace(by_id[person.id], gradebook_maximum=slots[row].maximum)
            claims[row].append(Claim(person, student, slots[row]))
            if person.by_name:
                report[BY_NAME].append(label(person))
        return claims

    def _row_for(self, person: Person) -> Participant | None:
        if person.row is None or (row := self.row_of(person.row)) is None:
            return None
        # Moodle gives a student a new id in each assignment, and work handed in to one is not for another.
        another_assignment = person.enrolled and person.folder and self.lms == "moodle"
        return None if another_assignment and row.id != person.row.id else row

    def _mark(self, slot: Slot, claimants: list[Student], max_score: float, report: Report) -> str | None:
        before = self.sheet.text(slot.row, self.column)
        who = label(slot.participant) + (f", which had {before}" if before else "")
        scores = {student.score for student in claimants}
        score = next(iter(scores)) if len(scores) == 1 else None
        if score is None:
            report[ABSENT if not scores else DISPUTED if len(scores) > 1 else UNREADABLE].append(who)
            return None
        if slot.exempt or any(student.unmarked for student in claimants):
            report[self.exemption if slot.exempt else PROVISIONAL].append(who)
            return None
        if score > max_score:
            report[CAPPED].append(who)
        text = _trimmed(f"{scaled(score, max_score, slot.maximum):f}")
        if before and _trimmed(before.replace(",", ".")) != text:
            report[REPLACED].append(who)
        return text


def without_a_row(people: Iterable[Person]) -> list[str]:
    """The notice about those whom no gradebook has."""
    return worded({NO_ROW: [label(person) for person in people if person.row is None]})


def worded(report: Report) -> list[str]:
    return [f"{what}: {'; '.join(who)}." for what, who in report.items() if who]


def label(one: Person | Participant) -> str:
    return f"{one.name} ({one.id})" if one.name and one.name != one.id else one.id


def _is_official(person: Person, row: Participant) -> bool:
    return person.basis == "lms" and person.enrolled and person.row is not None and person.row.id == row.id


def _trimmed(number: str) -> str:
    return number.rstrip("0").rstrip(".") if "." in number else number
