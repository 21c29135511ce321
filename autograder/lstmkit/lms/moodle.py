"""Moodle: the names in its download, its grading worksheet in English or Indonesian, and its feedback zip."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

from ..core.errors import InputError
from ..core.key import Key
from ..core.source.document import Unreadable
from ..core.source.identity import Identity
from ..core.text import Text
from ..intake.files import Entry, read_bytes
from ..intake.layouts import Submission
from ..intake.people import Account, Participant, Person
from ..intake.roster import Roster, index_by, same_name, similar_names, words
from ..sheets import Row, Sheet, folded
from .gradebook import Claim, Claims, Gradebook, Mentions, Parcel, Slot, as_notices, label, student_numbers
from .interface import Lms

# The student names the file, so only the first match may say whose it is. Moodle's default group has no id.
FOLDER = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?")
BLANK_TEXT = re.compile(rb"(</?(!doctype|html|head|meta|body|p|br)\b[^<>]*>|&nbsp;|\s)*", re.I)
BLANK_BYTES = 500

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
SHARED_BY_DEFAULT = Text(
    "Moodle gives one submission to all the students who are in no group or in several, so this may be "
    "somebody else's work. Check whose it is."
)
UNKNOWN_GROUP = Text(
    'No one group in the worksheet is "{label}", so members may be missing. Download both again.'
)
IDLE_GROUP = Text(
    "The worksheet says that this group handed in nothing. Is it another section's, or out of date?"
)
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
DEFAULT_GROUP = Text(
    "Moodle takes no feedback file for its default group, so send these students their pages yourself"
)
NO_ADDRESS = Text(
    "The feedback zip has no page that is sure to reach the right person, so send these pages yourself"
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
        typed = [self.with_number(number) for number in numbers]
        if not account.anonymous and (members := self._group_of_folder(account.name, typed)):
            return members
        row = self.participants.get(account.id)
        if row is None:
            return []
        if account.anonymous or not row.name:
            fits = account.anonymous or not row.group
        else:
            # Before 4.1, Moodle named a folder for each member, as in "Group-Full Name".
            fits = row in self.all_named(account.name) or any(
                same_name(_spelling(account.name), _spelling(f"{prefix} {row.name}"))
                for prefix in ("", row.group)
            )
        return [row] if fits or row in typed else []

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

    def _group_of_folder(self, name: str, typed: Sequence[Participant | None]) -> list[Participant]:
        """Several groups can have one folder's name, as "Tim A" and "Tim_A" do."""
        members = self._by_group.get(_group_key(name), [])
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
        """In group work Moodle takes a page's number for a group's id, which only the download gives."""
        certain = [rivals[0] for rivals in claims.values() if len({c.student.digest for c in rivals}) == 1]
        addressed = _by_folder(certain) if self._is_group_work(certain) else _by_participant(certain)
        reached = {student.id for parcel in addressed for student in parcel.students}
        for participant, rivals in claims.items():
            person = rivals[0].person
            if person.id not in reached:
                in_default_group = person.folder and not person.folder.id
                mentions[DEFAULT_GROUP if in_default_group else NO_ADDRESS].append(label(participant))
        return tuple(addressed)

    def _is_group_work(self, claims: Sequence[Claim]) -> bool:
        """If the Group column was deleted, a folder that is nobody's own still shows it."""
        column = self.sheet.column(*GROUP)
        if any(self.sheet.text(slot.row, column) not in ("", "-") for slot in self.slots):
            return True
        folders = {claim.person.folder for claim in claims} - {None}
        return bool(folders - {claim.person.folder for claim in claims if _is_own_folder(claim)})


class Moodle(Lms):
    gradebook = Worksheet

    def submissions_in(self, entries: Sequence[Entry], key: Key) -> list[Submission]:
        owned = defaultdict(list)
        for entry in entries:
            if found := FOLDER.fullmatch(entry.name):
                anonymous = found["name"].strip().lower() in ("participant", "peserta")
                account = Account(found["id"] or "", found["name"].strip(), anonymous=anonymous)
                owned[account].append(_without_blank_text(replace(entry, name=found["file"] or entry.name)))
        return [
            Submission(files[0].path, account.name, tuple(files), self, (account,))
            for account, files in owned.items()
        ]

    def account_holders(self, submission: Submission, typed: Identity, roster: Roster) -> list[Person]:
        """A folder that is named after none of its several authors may bear a group's id."""
        folder = submission.accounts[0]
        is_named_in_file = set(words(folder.name)) <= set(words(typed.name))
        is_personal = folder.anonymous or len(typed.numbers) < 2 or is_named_in_file
        return super().account_holders(submission, typed, roster) if is_personal else []

    def annotate(self, people: list[Person], submission: Submission, roster: Roster) -> list[Person]:
        """Adds what Moodle's groups leave in doubt. However a row was found, it tells the lateness."""
        folder, first = submission.accounts[0], people[0]
        notes = []
        if first.enrolled and first.row:
            in_default_group = first.row.group and not (folder.id and first.row.team)
            if in_default_group and len(roster.in_group(first.row.group)) > 1:
                notes.append(SHARED_BY_DEFAULT)
            if first.row.group and not first.row.handed_in:
                notes.append(IDLE_GROUP)
        elif not folder.id:
            notes.append(SHARED_BY_DEFAULT)
        elif isinstance(roster, Worksheet) and roster.has_groups:
            notes.append(UNKNOWN_GROUP.fill(label=submission.label))
        return [
            replace(one, folder=folder, late=one.late or (one.row.late if one.row else "")).noted(*notes)
            for one in people
        ]


def _without_blank_text(entry: Entry) -> Entry:
    """Moodle 4.3 exports a page of online text for everybody. An empty folder takes a blank one's place."""
    if entry.children:
        return replace(entry, children=tuple(file for file in entry.children if not _is_blank_text(file)))
    return replace(entry, children=()) if _is_blank_text(entry) else entry


def _is_blank_text(file: Entry) -> bool:
    if file.is_folder or file.name != "onlinetext.html" or file.size > BLANK_BYTES:
        return False
    try:
        return bool(BLANK_TEXT.fullmatch(read_bytes(file)))
    except Unreadable:
        return False


def _spelling(name: str) -> str:
    """A group's or person's name as a folder bears it, less what Moodle leaves of an escaped &, < or >."""
    untagged = re.sub(r"<(?!\s)[^>]*>?", "", name)
    unescaped = re.sub(r"(amp|lt|gt|quot);", "", untagged)
    return " ".join(re.sub(r"""[&<>"`|':\\/]""", "", unescaped).replace("_", " ").split())


def _group_key(name: str) -> tuple[str, ...]:
    spelling = _spelling(name)
    return words(spelling) or tuple(spelling.split())  # a name may be all emoji


def _is_own_folder(claim: Claim) -> bool:
    folder, row = claim.person.folder, claim.slot.participant
    if folder is None or folder.id != row.id:
        return False
    return folder.anonymous or not row.name or similar_names(folder.name, row.name)


def _by_participant(claims: Iterable[Claim]) -> list[Parcel]:
    rows = [(claim.slot.participant, claim.student) for claim in claims]
    return [Parcel(_feedback_path(row.name, row.id), (student,)) for row, student in rows]


def _by_folder(claims: Iterable[Claim]) -> list[Parcel]:
    """Each page goes back under the id that its work came with. Before 4.1, that is a member's."""
    members: dict[Account, list[Claim]] = defaultdict(list)
    namesakes: dict[str, set[Account]] = defaultdict(set)
    for claim in claims:
        if claim.person.enrolled and (folder := claim.person.folder) and folder.id:
            members[folder].append(claim)
            namesakes[folder.id].add(folder)
    return [
        Parcel(
            _feedback_path(folder.name, folder.id), tuple(claim.student for claim in group), for_group=True
        )
        for folder, group in members.items()
        if len(namesakes[folder.id]) == len({claim.student.digest for claim in group}) == 1
    ]


def _feedback_path(name: str, id: str) -> str:
    """Moodle takes the id from after the first underscore, so the name must have none."""
    name = " ".join(re.findall(r"[^\W_]+", name)) or "Participant"
    return f"{name}_{id}_assignsubmission_file_/feedback.html"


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
    group = "" if NO_GROUP.match(group) else group
    late = LATE.search(folded(status))
    participant = Participant(
        id,
        "" if re.fullmatch(r"(participant|peserta) ?\d*", folded(name)) else name,
        student_numbers(name, *(sheet.text(row, column) for column in sheet.columns(*NUMBERS))),
        group=group,
        team="" if group.lower() in DEFAULT_GROUP_NAMES else group,
        late=late[1] if late else "",
        draft=folded(status).startswith("draf"),
        handed_in=not NOT_HANDED_IN.match(status),
        sheet=sheet.path.as_posix(),
    )
    locked = folded(cell("Grade can be changed", "Nilai bisa diubah")) in ("no", "tidak")
    return Slot(participant, row, sheet.positive(row, maximum), locked)
