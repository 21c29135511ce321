"""Moodle's grading worksheet, in English or Indonesian."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product

from ...core.errors import InputError
from ...core.text import Text
from ...intake.people import Account, Participant
from ...intake.roster import index_by, same_name, words
from ...sheets import Row, Sheet, folded
from ..gradebook import Claims, Gradebook, Mentions, Parcel, Slot, as_notices, label, student_numbers
from .feedback import feedback_parcels

IDENTIFIER = ("Identifier", "Tanda pengenal")
GRADE = ("Grade", "Nilai")
MODIFIED = ("Last modified (grade)", "Terakhir diubah (nilai)")
MAXIMUM = ("Maximum grade", "Nilai maksimum")
GROUP = ("Group", "Grup", "Kelompok")
NUMBERS = (
    *("ID number", "Nomor ID", "Nomor KTP", "NIM", "NPM", "NRP", "Username", "Nama pengguna"),
    *("Email address", "Alamat surel", "Alamat email"),
)

PARTICIPANT = re.compile(r"(?:participant|peserta)? ?(\d+)")
# "Tugas terlambat pada: ..." is overdue, which means that nothing was handed in.
LATE = re.compile(r"\b(\d+ \w+(?: \d+ \w+){0,3} late\b|terlambat(?: \d+ \w+)+)")
NOT_HANDED_IN = re.compile(r"no submission|belum mengajukan|tidak ada pengumpulan", re.I)
# People in no group. Those in the default group do share a submission, and its folder bears this name.
NO_GROUP = re.compile(r"not a member|member of more|bukan anggota|anggota lebih|-$", re.I)
DEFAULT_GROUP_NAMES = ("default group", "grup bawaan", "grup standar")
# Moodle reads a date with PHP's strtotime, which knows only English.
ENGLISH_DATE = re.compile(
    r"([\W\d]|\b(mon|tues|wednes|thurs|fri|satur|sun)day\b|[ap]m\b"
    r"|\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember)?|oct(ober)?"
    r"|nov(ember)?|dec(ember)?)\b)*",
    re.I,
)

DRAFT = Text("Moodle lists this as a draft, which was never submitted.")
UNREAD_DATES = Text(
    "Moodle cannot read this worksheet's dates, and would skip every row that it has graded before. When "
    'you upload it, tick "Allow updating records that have been modified more recently". That also '
    "overwrites what was changed since the download, so use a fresh worksheet."
)
ANONYMOUS = Text(
    "Marking is anonymous. Moodle holds the marks back until you reveal the students' identities, but "
    "shows feedback files at once, and they state the mark. Upload the feedback zip after you reveal "
    "them."
)
LOCKED = Text("Moodle says that the grade cannot be changed, and will skip")
ZERO = Text(
    "The newest Moodle does not save a 0 from a worksheet, so check after the upload, and enter it by hand for"
)
HEADING = Text(
    'Moodle will reject the worksheet unless a column is headed exactly "{english}" or "{indonesian}".'
)


class Worksheet(Gradebook):
    headers = tuple(product(IDENTIFIER, GRADE))  # a heading that the language pack lacks is in English
    ids_per_assignment = True

    @classmethod
    def read(cls, sheet: Sheet, columns: Sequence[str]) -> "Worksheet":
        maximum = sheet.column(*MAXIMUM)
        if maximum is None:
            raise InputError(
                f'{sheet.path} has no "Maximum grade" column. '
                'Set the grade type to "Point" in Moodle, and download the worksheet again.'
            )
        grade = _grade_column(sheet, maximum)
        identifier = sheet.column(*IDENTIFIER)
        slots = [
            _slot(sheet, row, found[1], maximum)
            for row in sheet.rows
            if (found := PARTICIPANT.fullmatch(folded(sheet.text(row, identifier))))
        ]
        return cls(sheet, grade, slots)

    @classmethod
    def check_columns(cls, sheet: Sheet, columns: Sequence[str]) -> None:
        if set(map(folded, columns)) - set(map(folded, GRADE)):
            raise InputError(
                f"{sheet.path} is a Moodle worksheet, whose marks go under Grade. Leave out --column."
            )

    def owners(self, account: Account, numbers: Sequence[str]) -> list[Participant]:
        """An id alone is not enough: it may be a group's."""
        typed = self.with_numbers(numbers)
        if not account.anonymous and (members := self._group_of_folder(account.name, typed)):
            return members
        row = self.participants.get(account.id)
        if row is None:
            return []
        return [row] if row in typed or self._is_folder_of(row, account) else []

    def _is_folder_of(self, row: Participant, account: Account) -> bool:
        """Whether the name on a folder bears out the row that its id leads to."""
        if account.anonymous:
            return True
        if not row.name:
            return not row.group
        if row in self.all_named(account.name):
            return True
        # Before 4.1, Moodle named a folder for each member, as in "Group-Full Name".
        names = (row.name, f"{row.group} {row.name}")
        return any(same_name(_spelling(account.name), _spelling(name)) for name in names)

    def doubts(self, owner: Participant, account: Account, numbers: Sequence[str]) -> tuple[Text, ...]:
        return (DRAFT,) if owner.draft else ()

    @cached_property
    def _by_group(self) -> dict[object, list[Participant]]:
        return index_by(self.participants.values(), lambda row: [_group_key(row.group)])

    @property
    def has_groups(self) -> bool:
        return bool(self._by_group)

    def in_group(self, name: str) -> list[Participant]:
        return [member for member in self._by_group.get(_group_key(name), []) if member.group == name]

    def _group_of_folder(self, name: str, typed: Sequence[Participant]) -> list[Participant]:
        """Several groups can have one folder's name, as "Tim A" and "Tim_A" do."""
        members = self._by_group.get(_group_key(name), [])
        # Each step narrows them down, unless it would leave nobody.
        members = [one for one in members if _spelling(one.group) == _spelling(name)] or members
        members = [one for one in members if one.handed_in] or members
        groups = {one.group for one in members if one in typed} or {one.group for one in members}
        return [one for one in members if one.group in groups] if len(groups) == 1 else []

    def advice(self, marks: Mapping[Slot, str], claims: Claims) -> list[Text]:
        modified = self.sheet.column(*MODIFIED)
        dates = {self.sheet.text(slot.row, modified) for slot in marks}
        advice = [
            HEADING.fill(english=english, indonesian=indonesian)
            for english, indonesian in (IDENTIFIER, GRADE, MODIFIED)
            if not {english, indonesian} & set(self.sheet.header.cells)
        ]
        if not all(map(ENGLISH_DATE.fullmatch, dates)):
            advice.append(UNREAD_DATES)
        # Somebody who may see the names gets them in the worksheet, but not in the download.
        folders = {claim.person.folder for rivals in claims.values() for claim in rivals}
        is_nameless = not any(slot.participant.name for slot in self.slots)
        if is_nameless or any(folder and folder.anonymous for folder in folders):
            advice.append(ANONYMOUS)
        mentions: Mentions = {
            ZERO: [label(slot.participant) for slot, mark in marks.items() if mark == "0"],
            LOCKED: [label(slot.participant) for slot in marks if slot.locked],
        }
        return advice + as_notices(mentions)

    def parcels(self, claims: Claims, mentions: Mentions) -> tuple[Parcel, ...]:
        column = self.sheet.column(*GROUP)
        lists_groups = any(self.sheet.text(slot.row, column) not in ("", "-") for slot in self.slots)
        return feedback_parcels(claims, mentions, lists_groups)


def _spelling(name: str) -> str:
    """A group's or person's name as a folder bears it, less what Moodle leaves of an escaped &, < or >."""
    untagged = re.sub(r"<(?!\s)[^>]*>?", "", name)
    unescaped = re.sub(r"(amp|lt|gt|quot);", "", untagged)
    return " ".join(re.sub(r"""[&<>"`|':\\/]""", "", unescaped).replace("_", " ").split())


def _group_key(name: str) -> tuple[str, ...]:
    spelling = _spelling(name)
    return words(spelling) or tuple(spelling.split())  # a name may be all emoji


def _grade_column(sheet: Sheet, maximum: int) -> int:
    """In Indonesian the Marker column, which comes earlier and holds names, is also called Nilai."""
    found = sheet.columns(*GRADE)
    precedes_maximum = bool(found) and found[-1] == maximum - 1
    if len(found) != 1 and not precedes_maximum:
        raise InputError(f"{sheet.path} has no clear grade column. Download it again, and keep its columns.")
    column = found[-1]
    for row in sheet.rows:
        if any(map(str.isalpha, row.cells[column])):
            raise InputError(f"{sheet.path}, line {row.line} has words where its grade should be.")
    return column


def _slot(sheet: Sheet, row: Row, id: str, maximum: int) -> Slot:
    def cell(*titles: str) -> str:
        return sheet.text(row, sheet.column(*titles))

    name, status, group = cell("Full name", "Nama lengkap"), cell("Status"), cell(*GROUP)
    group = "" if NO_GROUP.match(group) else group
    late = LATE.search(folded(status))
    is_anonymous = re.fullmatch(r"(participant|peserta) ?\d*", folded(name))
    participant = Participant(
        id,
        name="" if is_anonymous else name,
        numbers=student_numbers(name, *(sheet.text(row, column) for column in sheet.columns(*NUMBERS))),
        group=group,
        team="" if group.lower() in DEFAULT_GROUP_NAMES else group,
        late=late[1] if late else "",
        draft=folded(status).startswith("draf"),
        handed_in=not NOT_HANDED_IN.match(status),
        sheet=sheet.path.as_posix(),
    )
    locked = folded(cell("Grade can be changed", "Nilai bisa diubah")) in ("no", "tidak")
    return Slot(participant, row, sheet.positive(row, maximum), locked)
