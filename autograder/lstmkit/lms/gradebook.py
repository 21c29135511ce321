"""What all gradebooks do: put each mark in its row, and say what was left out. In doubt, a cell stays."""

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from ..core.errors import InputError
from ..core.source.identity import full_numbers
from ..core.text import Text, joined
from ..intake.people import Participant, Person
from ..intake.roster import Roster
from ..records import Student, name_and_id, scaled
from ..sheets import Row, Sheet, csv_bytes

Mentions = dict[Text, list[Text | str]]  # whom each notice is about

MOST_NAMED = 10

ABSENT = Text("No submission was found, so the gradebook has no new mark for")
UNREADABLE = Text("The submission could not be marked, so the gradebook has no new mark for")
PROVISIONAL = Text("A written answer is not marked yet, so the gradebook has no new mark for")
DISPUTED = Text("Submissions with different marks claim one row, so the gradebook has no new mark for")
NO_ROW = Text("No row of the gradebook is certainly theirs, so these marks are not in it")
OUTRANKED = Text("The student's submission in the LMS counts, so these marks are not in the gradebook")
BY_NAME = Text("Matched to the gradebook by name alone, so check")
REPLACED = Text("A different mark in the gradebook was replaced for")
CAPPED = Text("Cut to the gradebook's maximum")
HAD = Text("{who}, which had {mark}")
TITLE_ROWS = Text("The gradebook's rows above its header were left out, since the LMS would reject them.")


@dataclass(frozen=True)
class Slot:
    """A participant's place in the sheet."""

    participant: Participant
    row: Row
    maximum: float
    locked: bool = False  # the LMS will skip it
    exempt: bool = False  # it must get no mark
    excused: bool = False  # and the term's total leaves it out


@dataclass(frozen=True)
class Claim:
    """A marked submission that leads to a row."""

    person: Person
    student: Student
    slot: Slot


Claims = Mapping[Participant, list[Claim]]


@dataclass(frozen=True)
class Parcel:
    """One feedback page, and the path in a zip under which the LMS takes it."""

    path: str
    students: tuple[Student, ...]
    for_group: bool = False


@dataclass(frozen=True)
class Filled:
    data: bytes
    notices: tuple[Text, ...]
    maxima: dict[str, float]  # by the id of each student who has a row
    parcels: tuple[Parcel, ...]


def student_numbers(name: str, *cells: str) -> tuple[str, ...]:
    """What a student might type, given their ID number, login or email. Some sites put it in the name."""
    forms: list[str] = []
    for cell in cells:
        mailbox = cell.partition("@")[0]
        forms += [cell, mailbox, unformatted(cell)]
    forms += full_numbers(", ".join([name, *cells]))
    return tuple(dict.fromkeys(form for form in forms if form))


def unformatted(cell: str) -> str:
    """13522001, where a spreadsheet shows 13.522.001 or 13522001.0. Any other cell stays as it is."""
    found = re.fullmatch(r"(\d+|\d{1,3}(?:\W\d{3})+)(?:[.,]00?)?", cell)
    return re.sub(r"\D", "", found[1]) if found else cell


class Gradebook(Roster, ABC):
    """Each LMS says how its sheet is read, which cells go back to it, and how it takes feedback."""

    headers: ClassVar[Sequence[Sequence[str]]]  # its sheet has all the titles in one of these
    exemption: ClassVar[Text]  # the notice about exempt rows, if it has any

    def __init__(self, sheet: Sheet, column: int, slots: Sequence[Slot]) -> None:
        super().__init__([slot.participant for slot in slots])
        if not slots:
            raise InputError(f"{sheet.path} lists no students.")
        if len(self.participants) < len(slots):
            twice = Counter(slot.participant.id for slot in slots).most_common(1)[0][0]
            lines = " and ".join(str(slot.row.line) for slot in slots if slot.participant.id == twice)
            raise InputError(f"{sheet.path}, lines {lines} have the same id, {twice}. Keep one.")
        self.sheet, self.column, self.slots = sheet, column, slots

    @classmethod
    @abstractmethod
    def read(cls, sheet: Sheet, columns: Sequence[str]) -> "Gradebook":
        """`columns` are the titles given with --column."""

    @classmethod
    def fits(cls, sheet: Sheet) -> bool:
        return any(all(map(sheet.columns, titles)) for titles in cls.headers)

    @classmethod
    def check_columns(cls, sheet: Sheet, columns: Sequence[str]) -> None:
        """Refuses a --column that it would ignore."""

    def section_of(self, slot: Slot) -> str:
        return next((self.sheet.text(slot.row, column) for column in self.sheet.columns("Section")), "")

    def fill(self, students: Iterable[Student], people: Iterable[Person], max_score: float) -> Filled:
        """The sheet to upload, with each mark scaled to its maximum."""
        mentions: Mentions = defaultdict(list)
        claims = self._claims(students, people, mentions)
        marks = {}
        for slot in self.slots:
            claimants = [claim.student for claim in claims.get(slot.participant, [])]
            mark = self._mark(slot, claimants, max_score, mentions)
            if mark is not None:
                marks[slot] = mark
        parcels = self.parcels(claims, mentions)
        notices = [*self.advice(marks, claims), *as_notices(mentions)]
        sheet = self.sheet
        if sheet.header.line > 1:
            notices.append(TITLE_ROWS)
        data = csv_bytes(self.upload(marks), sheet.separator, sheet.newline, sheet.bom)
        maxima = {claim.student.id: claim.slot.maximum for rivals in claims.values() for claim in rivals}
        return Filled(data, tuple(notices), maxima, parcels)

    def upload(self, marks: Mapping[Slot, str]) -> list[Sequence[str]]:
        """The header and the rows. By default, every other cell stays as it was."""
        marked = {slot.row.line: self.marked(slot, mark) for slot, mark in marks.items()}
        return [self.sheet.header.cells, *(marked.get(row.line, row.cells) for row in self.sheet.rows)]

    def marked(self, slot: Slot, mark: str) -> Sequence[str]:
        """The cells of its row, with the mark filled in."""
        return (*slot.row.cells[: self.column], mark, *slot.row.cells[self.column + 1 :])

    def advice(self, marks: Mapping[Slot, str], claims: Claims) -> list[Text]:
        """What the TA must know for the LMS to take these marks."""
        return []

    def parcels(self, claims: Claims, mentions: Mentions) -> tuple[Parcel, ...]:
        """The feedback that the LMS can take. Those whom it would not reach are added to `mentions`."""
        return ()

    def _claims(self, students: Iterable[Student], people: Iterable[Person], mentions: Mentions) -> Claims:
        """The students who claim each row, of whom those that the LMS names come before all others."""
        by_id = {student.id: student for student in students}
        slots = {slot.participant: slot for slot in self.slots}
        rows = [(person, row) for person in people if (row := self._row_for(person))]
        official = {row for person, row in rows if _is_official(person, row)}
        claims = defaultdict(list)
        for person, row in rows:
            if row in official and not _is_official(person, row):
                mentions[OUTRANKED].append(label(person))
                continue
            student = replace(by_id[person.id], gradebook_maximum=slots[row].maximum)
            claims[row].append(Claim(person, student, slots[row]))
            if person.by_name:
                mentions[BY_NAME].append(label(person))
        return claims

    def _row_for(self, person: Person) -> Participant | None:
        if person.row is None:
            return None
        row = self.row_of(person.row)
        # Where ids are an assignment's own, work that was handed in under another id is not for this one.
        is_tied_to_id = person.enrolled and person.folder and self.ids_per_assignment
        return None if row and is_tied_to_id and row.id != person.row.id else row

    def _mark(self, slot: Slot, claimants: list[Student], max_score: float, mentions: Mentions) -> str | None:
        """The text for its cell, or None if the cell stays. Either may add to `mentions`."""
        before = self.sheet.text(slot.row, self.column)
        who = HAD.fill(who=label(slot.participant), mark=before) if before else label(slot.participant)
        scores = {student.score for student in claimants}
        if len(scores) != 1:
            mentions[DISPUTED if scores else ABSENT].append(who)
            return None
        score = scores.pop()
        if score is None:
            mentions[UNREADABLE].append(who)
            return None
        if slot.exempt or any(student.unmarked for student in claimants):
            mentions[self.exemption if slot.exempt else PROVISIONAL].append(who)
            return None
        if score > max_score:
            mentions[CAPPED].append(who)
        text = _trimmed(f"{scaled(score, max_score, slot.maximum):f}")
        if before and _trimmed(before.replace(",", ".")) != text:
            mentions[REPLACED].append(who)
        return text


def without_a_row(people: Iterable[Person]) -> list[Text]:
    """The notice about those whom no gradebook has."""
    return as_notices({NO_ROW: [label(person) for person in people if person.row is None]})


def as_notices(mentions: Mentions) -> list[Text]:
    return [joined([what, ": ", _listed(what, who), "."], "") for what, who in mentions.items() if who]


def _listed(what: Text, who: Sequence[Text | str]) -> Text:
    """The report lists the unmarked answers. The other notices are the only place that names these people."""
    if what == PROVISIONAL and len(who) > MOST_NAMED:
        return Text("{count} students").fill(count=len(who))
    return joined(who, "; ")


def label(one: Person | Participant) -> str:
    return name_and_id(one.name, one.id)


def _is_official(person: Person, row: Participant) -> bool:
    """Whether the LMS itself says that the submission is this row's."""
    return person.basis == "lms" and person.enrolled and person.row is not None and person.row.id == row.id


def _trimmed(number: str) -> str:
    return number.rstrip("0").rstrip(".") if "." in number else number
