"""Canvas: the names in its download, and its gradebook export."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from ..core.errors import InputError
from ..core.key import Key
from ..core.text import Text
from ..intake.files import Entry
from ..intake.layouts import Submission
from ..intake.names import is_note, leftover
from ..intake.people import Account, Participant, Person
from ..intake.roster import same_name
from ..records import Student
from ..sheets import Row, Sheet, folded
from .gradebook import Filled, Gradebook, Slot, student_numbers
from .interface import Lms

# wijayaani_LATE_101_9001_cell.py: a name, lateness, the user's id, the attachment's id and the file's own name.
FILE = re.compile(
    r"((?P<name>[^\sA-Z.]*?)_)??(?P<late>(?:LATE|late)_)?"
    # Not tugas_1_13522001_ani.ipynb or hw_01_..., as students name their own files.
    r"(anon_(?P<anonymous>[A-Za-z0-9]+)|(?<=_)(?!\d_\d{7}|0)(?P<id>\d+))"
    r"_((?P<attachment>\d+)_(?P<file>.+)|(text|link)\.html)"
)
NUMBERED_FILE = re.compile(r"(?P<attachment>\d+)_(?P<file>.+)|(text|link)\.html")
ASSIGNMENT = re.compile(r"(.*\S)\s*\((\d+)\)")
IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
EXCUSED, UNAVAILABLE = "EX", "N/A"
ANONYMOUS = Text(
    "Every cell is N/A: Canvas neither exports nor imports the grades of an anonymous assignment until "
    "they are posted, so no mark was filled in. Turn off its anonymous grading or post its grades, then "
    "download the submissions and the gradebook again."
)
MISNAMED = Text('The file is named for "{name}", but its Canvas id is {holder}\'s.')


class Export(Gradebook):
    headers = (("Student", "ID"), ("LastName", "FirstName", "ID"))
    exemption = Text("Excused or not assigned in Canvas, so the gradebook has no new mark for")

    def __init__(self, sheet: Sheet, column: int, slots: Sequence[Slot], scale: Row) -> None:
        super().__init__(sheet, column, slots)
        self.scale = scale  # the "Points Possible" row

    @classmethod
    def read(cls, sheet: Sheet, columns: Sequence[str]) -> "Export":
        chosen = _assignment(sheet, columns)
        names = sheet.columns("Student", "LastName", "FirstName")
        scale = _points_possible(sheet, names[0])
        maximum = sheet.positive(scale, chosen)
        ids, numbers = sheet.column("ID"), sheet.columns("SIS User ID", "SIS Login ID")
        slots = []
        for row in sheet.rows:
            id = sheet.text(row, ids)
            if id.isdecimal():
                name = ", ".join(sheet.text(row, index) for index in names)
                known = student_numbers(name, *(sheet.text(row, index) for index in numbers))
                exempt = sheet.text(row, chosen).upper() in (EXCUSED, UNAVAILABLE)
                participant = Participant(id, name, known, sheet=sheet.path.as_posix())
                slots.append(Slot(participant, row, maximum, exempt=exempt))
            elif any(map(str.isdigit, id)):
                raise InputError(
                    f'{sheet.path}, line {row.line}: a spreadsheet has changed the ID to "{id}". Export it again.'
                )
        if not _is_anonymous(sheet, chosen, slots):
            slots = [replace(slot, excused=slot.exempt) for slot in slots]
        return cls(sheet, chosen, slots, scale)

    def owners(self, account: Account, numbers: Sequence[str]) -> list[Participant]:
        """A Canvas id is always a user's, though group work goes by the group's name."""
        account = self._meant(account, numbers)
        row = self.participants.get(account.id)
        if row is None or account.anonymous:
            return []
        typed = self.with_numbers(numbers)
        return [row] if same_name(account.name, row.name) or row in typed or not typed else []

    def doubts(self, owner: Participant, account: Account, numbers: Sequence[str]) -> tuple[Text, ...]:
        name = self._meant(account, numbers).name
        is_theirs = same_name(name, owner.name) or owner in self.with_numbers(numbers)
        return () if is_theirs else (MISNAMED.fill(name=name, holder=owner.name),)

    def _meant(self, account: Account, numbers: Sequence[str]) -> Account:
        """Of the two ways to read a name, the one that this gradebook bears out."""

        def evidence(reading: Account) -> tuple[bool, bool]:
            row = self.participants.get(reading.id)
            if row is None:
                return False, False
            return same_name(reading.name, row.name), row in self.with_numbers(numbers)

        return max(account, account.otherwise, key=evidence) if account.otherwise else account

    def fill(self, students: Iterable[Student], people: Iterable[Person], max_score: float) -> Filled:
        filled = super().fill(students, people, max_score)
        if _is_anonymous(self.sheet, self.column, self.slots):
            return replace(filled, notices=(ANONYMOUS,))
        return filled

    def upload(self, marks: Mapping[Slot, str]) -> list[Sequence[str]]:
        """Only the new marks. Canvas imports every cell, even a blank, over any grade given since the export."""
        kept = [*self.sheet.columns(*IDENTITY), self.column]
        rows: list[Sequence[str]] = [self.sheet.header.cells, self.scale.cells]
        rows += [self.marked(slot, mark) for slot, mark in marks.items()]
        return [[cells[column] for column in kept] for cells in rows]


class Canvas(Lms):
    gradebook = Export
    numbers_reuploads = True

    def submissions_in(self, entries: Sequence[Entry], key: Key) -> list[Submission]:
        named = {
            entry: found for entry in entries if not entry.is_folder and (found := FILE.fullmatch(entry.name))
        }
        by_prefix = defaultdict(list)
        for entry, found in named.items():
            by_prefix[found["name"], found["id"], found["anonymous"]].append((entry, found))
        owned = defaultdict(list)
        late = set()
        for files in by_prefix.values():
            numbered_group = _is_numbered_group([found for _, found in files])
            for entry, found in files:
                account, file = _account(found, numbered_group)
                owned[account].append(replace(entry, name=file or entry.name))
                if found["late"]:
                    late.add(account)
        strangers = [one for one in entries if not (one in named or leftover(one, key) or is_note(one))]
        fits_by_chance = len(named) < len(strangers)
        if fits_by_chance or (len(named) > 2 and _follow_one_scheme(owned.keys())):
            return []
        return [
            Submission(
                files[0].path,
                label=account.name or account.id,
                entries=tuple(files),
                layout=self,
                accounts=(account,),
                late="late" if account in late else "",
            )
            for account, files in owned.items()
        ]


def _follow_one_scheme(accounts: Collection[Account]) -> bool:
    """A class that names its files lstm_2026_<number>_<name> would seem to share a name or an id."""
    names = {account.name or account.id for account in accounts}
    ids = {account.id for account in accounts}
    return len(names) == 1 or len(ids) == 1


def _third_number(found: re.Match[str]) -> re.Match[str] | None:
    """kelompok_1_501_9001_a.py is user 501's a.py for "kelompok_1", or else user 1's 9001_a.py."""
    may_be_named = found["id"] and not found["late"]
    return NUMBERED_FILE.fullmatch(found["file"] or "") if may_be_named else None


def _is_numbered_group(files: Sequence[re.Match[str]]) -> bool:
    """Whether the first number in these names, which all begin alike, ends a group's name."""
    thirds = [third for found in files if (third := _third_number(found))]
    if len(thirds) < len(files):
        return False
    # No two attachments share an id, so a second number that repeats is the user's.
    if len({found["attachment"] for found in files}) < len(files):
        return True
    is_short_for_an_id = len(files[0]["id"]) <= 2
    return is_short_for_an_id and len({third["attachment"] for third in thirds}) == len(files)


def _account(found: re.Match[str], numbered_group: bool) -> tuple[Account, str | None]:
    """Whose file this is, and the name that they gave it."""
    user = Account(found["id"] or found["anonymous"], found["name"] or "", anonymous=not found["id"])
    third = _third_number(found)
    if not third:
        return user, found["file"]
    group = Account(found["attachment"], f"{user.name}_{user.id}")
    if numbered_group:
        return replace(group, otherwise=user), third["file"]
    return replace(user, otherwise=group), found["file"]


def _points_possible(sheet: Sheet, name_column: int) -> Row:
    for row in sheet.rows:
        if folded(sheet.text(row, name_column)) == "points possible":
            return row
    raise InputError(f'{sheet.path} has no "Points Possible" row to scale the marks to. Export it again.')


def _is_anonymous(sheet: Sheet, column: int, slots: Sequence[Slot]) -> bool:
    return all(sheet.text(slot.row, column).upper() == UNAVAILABLE for slot in slots)


def _assignment(sheet: Sheet, columns: Sequence[str]) -> int:
    """The column to fill, by its whole heading, its title or its id. Each section may have its own."""
    headings = {
        index: found
        for index, cell in enumerate(sheet.header.cells)
        if (found := ASSIGNMENT.fullmatch(cell.strip())) and not folded(cell).startswith("override ")
    }
    if not headings:
        raise InputError(f'{sheet.path} has no assignment column, headed like "LSTM cell (1234)".')
    wanted = set(map(folded, columns))
    fitting = [
        index
        for index, found in headings.items()
        if not wanted or not wanted.isdisjoint(map(folded, found.group(0, 1, 2)))
    ]
    if len(fitting) == 1:
        return fitting[0]
    asked = " or ".join(f'"{column}"' for column in columns)
    fault = "has several assignments" if fitting else f"has no assignment {asked}"
    listing = "".join(f"\n  {headings[index][0]}" for index in fitting or headings)
    raise InputError(f"{sheet.path} {fault}. Name one with --column:{listing}")
