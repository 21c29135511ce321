"""Moodle's grading worksheet, in English or Indonesian."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path

from ..core.errors import InputError
from ..intake.layouts import Account
from ..intake.roster import Participant, similar_names
from ..sheets import Row, Sheet, folded
from .book import Claim, Claims, Gradebook, Parcel, Report, Slot, label, student_numbers, worded

IDENTIFIER = ("Identifier", "Tanda pengenal")
GRADE = ("Grade", "Nilai")
MODIFIED = ("Last modified (grade)", "Terakhir diubah (nilai)")
MAXIMUM = ("Maximum grade", "Nilai maksimum")
GROUP = ("Group", "Grup", "Kelompok")
# A heading that the language pack lacks is in English.
HEADERS = tuple(product(IDENTIFIER, GRADE))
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
# Moodle reads a date with PHP's strtotime, which knows only English.
ENGLISH_DATE = re.compile(
    r"([\W\d]|\b(mon|tues|wednes|thurs|fri|satur|sun)day\b|[ap]m\b"
    r"|\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember)?|oct(ober)?"
    r"|nov(ember)?|dec(ember)?)\b)*",
    re.I,
)

UNREAD_DATES = (
    "Moodle cannot read this worksheet's dates, and would skip every row that it has graded before. When you "
    'upload it, tick "Allow updating records that have been modified more recently". That also overwrites '
    "what was changed since the download, so use a fresh worksheet."
)
ANONYMOUS = (
    "Marking is anonymous. Moodle holds the marks back until you reveal the students' identities, but shows "
    "feedback files at once, and they state the mark. Upload the feedback zip after you reveal them."
)
LOCKED = "Moodle says that the grade cannot be changed, and will skip"
ZERO = "The newest Moodle does not save a 0 from a worksheet, so check after the upload, and enter it by hand for"
DEFAULT_GROUP = (
    "Moodle takes no feedback file for its default group, so send these students their pages yourself"
)
NO_ADDRESS = (
    "The feedback zip has no page that is sure to reach the right person, so send these pages yourself"
)


class Worksheet(Gradebook):
    def advice(self, marks: Mapping[Slot, str], claims: Claims) -> list[str]:
        modified = self.sheet.column(*MODIFIED)
        dates = {self.sheet.text(slot.row, modified) for slot in marks}
        advice = []
        if not all(map(ENGLISH_DATE.fullmatch, dates)):
            advice.append(UNREAD_DATES)
        # Somebody who may see the names gets them in the worksheet, but not in the download.
        folders = [
            claim.person.folder for rivals in claims.values() for claim in rivals if claim.person.folder
        ]
        if any(folder.anonymous for folder in folders) or not any(
            slot.participant.name for slot in self.slots
        ):
            advice.append(ANONYMOUS)
        zeros = [label(slot.participant) for slot, mark in marks.items() if mark == "0"]
        return advice + worded(
            {ZERO: zeros, LOCKED: [label(slot.participant) for slot in marks if slot.locked]}
        )

    def parcels(self, claims: Claims, report: Report) -> tuple[Parcel, ...]:
        """In group work Moodle takes a page's number for a group's id, which only the download gives."""
        certain = [rivals[0] for rivals in claims.values() if len({c.student.digest for c in rivals}) == 1]
        addressed = _by_folder(certain) if self._is_group_work(certain) else _by_participant(certain)
        reached = {student.id for parcel in addressed for student in parcel.students}
        for participant, rivals in claims.items():
            person = rivals[0].person
            if person.id not in reached:
                in_default_group = person.folder and not person.folder.id
                report[DEFAULT_GROUP if in_default_group else NO_ADDRESS].append(label(participant))
        return tuple(addressed)

    def _is_group_work(self, claims: Sequence[Claim]) -> bool:
        """If the Group column was deleted, a folder that is nobody's own still shows it."""
        column = self.sheet.column(*GROUP)
        if any(self.sheet.text(slot.row, column) not in ("", "-") for slot in self.slots):
            return True
        folders = {claim.person.folder for claim in claims} - {None}
        return bool(folders - {claim.person.folder for claim in claims if _is_own_folder(claim)})


def _is_own_folder(claim: Claim) -> bool:
    folder, row = claim.person.folder, claim.slot.participant
    if folder is None or folder.id != row.id:
        return False
    return folder.anonymous or not row.name or similar_names(folder.name, row.name)


def _by_participant(claims: Iterable[Claim]) -> list[Parcel]:
    return [Parcel(c.slot.participant.name, c.slot.participant.id, (c.student,)) for c in claims]


def _by_folder(claims: Iterable[Claim]) -> list[Parcel]:
    """Each page goes back under the id that its work came with. Before 4.1, that is a member's."""
    members: dict[Account, list[Claim]] = defaultdict(list)
    namesakes: dict[str, set[Account]] = defaultdict(set)
    for claim in claims:
        if claim.person.enrolled and (folder := claim.person.folder) and folder.id:
            members[folder].append(claim)
            namesakes[folder.id].add(folder)
    return [
        Parcel(folder.name, folder.id, tuple(claim.student for claim in group), for_group=True)
        for folder, group in members.items()
        if len(namesakes[folder.id]) == len({claim.student.digest for claim in group}) == 1
    ]


def write_feedback(path: Path, pages: Iterable[tuple[Parcel, str]]) -> None:
    """Moodle's zip of feedback files."""
    with zipfile.ZipFile(path, "w") as archive:
        for parcel, page in pages:
            # Moodle takes the id from after the first underscore, so the name must have none.
            name = " ".join(re.findall(r"[^\W_]+", parcel.name)) or "Participant"
            member = zipfile.ZipInfo(f"{name}_{parcel.id}_assignsubmission_file_/feedback.html")
            archive.writestr(member, page, zipfile.ZIP_DEFLATED)


def is_worksheet(sheet: Sheet) -> bool:
    return bool(sheet.columns(*IDENTIFIER))


def is_grade(heading: str) -> bool:
    return folded(heading) in map(folded, GRADE)


def read(sheet: Sheet) -> Worksheet:
    maximum = sheet.column(*MAXIMUM)
    if maximum is None:
        raise InputError(
            f'{sheet.path} has no "Maximum grade" column. '
            'Set the grade type to "Point" in Moodle, and download the worksheet again.'
        )
    grade = _grade_column(sheet, maximum)
    notices = [
        f'Moodle will reject the worksheet unless a column is headed exactly "{english}" or "{indonesian}".'
        for english, indonesian in (IDENTIFIER, GRADE, MODIFIED)
        if not {english, indonesian} & set(sheet.header.cells)
    ]
    identifier = sheet.column(*IDENTIFIER)
    slots = [
        _slot(sheet, row, found[1], maximum)
        for row in sheet.rows
        if (found := PARTICIPANT.fullmatch(folded(sheet.text(row, identifier))))
    ]
    return Worksheet("moodle", sheet, grade, slots, notices)


def _grade_column(sheet: Sheet, maximum: int) -> int:
    """In Indonesian the Marker column, which comes earlier and holds names, is also called Nilai."""
    found = sheet.columns(*GRADE)
    if len(found) == 1 or found[-1:] == [maximum - 1]:
        worded = next((row for row in sheet.rows if any(map(str.isalpha, row.cells[found[-1]]))), None)
        if worded is None:
            return found[-1]
        raise InputError(f"{sheet.path}, line {worded.line} has words where its grade should be.")
    raise InputError(f"{sheet.path} has no clear grade column. Download it again, and keep its columns.")


def _slot(sheet: Sheet, row: Row, id: str, maximum: int) -> Slot:
    def cell(*titles: str) -> str:
        return sheet.text(row, sheet.column(*titles))

    name, status, group = cell("Full name", "Nama lengkap"), cell("Status"), cell(*GROUP)
    late = LATE.search(folded(status))
    participant = Participant(
        id,
        "" if re.fullmatch(r"(participant|peserta) ?\d*", folded(name)) else name,
        student_numbers(name, *(sheet.text(row, column) for column in sheet.columns(*NUMBERS))),
        "" if NO_GROUP.match(group) else group,
        late[1] if late else "",
        draft=folded(status).startswith("draf"),
        handed_in=not NOT_HANDED_IN.match(status),
        sheet=str(sheet.path),
    )
    locked = folded(cell("Grade can be changed", "Nilai bisa diubah")) in ("no", "tidak")
    return Slot(participant, row, sheet.positive(row, maximum), locked)
