"""How each LMS names what it exports."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..core.errors import InputError
from ..core.key import Key
from ..core.source.document import Unreadable
from .files import Entry, read_bytes
from .names import is_note, leftover

# The student names the file, so only the first match may say whose it is. Moodle's default group has no id.
MOODLE = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?")
MOODLE_BLANK_TEXT = re.compile(rb"(</?(!doctype|html|head|meta|body|p|br)\b[^<>]*>|&nbsp;|\s)*", re.I)
MOODLE_BLANK_BYTES = 500
CANVAS = re.compile(
    r"((?P<name>[^\sA-Z.]*?)_)??(?P<late>(?:LATE|late)_)?"
    # Not tugas_1_13522001_ani.ipynb or hw_01_..., as students name their own files.
    r"(anon_(?P<anonymous>[A-Za-z0-9]+)|(?<=_)(?!\d_\d{7}|0)(?P<id>\d+))"
    r"_((?P<attachment>\d+)_(?P<file>.+)|(text|link)\.html)"
)
CANVAS_NUMBERED_FILE = re.compile(r"(?P<attachment>\d+)_(?P<file>.+)|(text|link)\.html")
GRADESCOPE_METADATA = "submission_metadata.yml"
TEAMS_FOLDER = "submitted files"
TEAMS_VERSION = re.compile(r"(?:Version|Versi) (\d{1,6})", re.I)


@dataclass(frozen=True)
class Account:
    """Whom the LMS names. In Moodle and Canvas it may be a group."""

    id: str = ""
    name: str = ""
    email: str = ""
    anonymous: bool = False
    # Where a file's name reads two ways, the less likely one.
    otherwise: "Account | None" = field(default=None, compare=False)


@dataclass(frozen=True)
class Submission:
    path: str
    label: str  # the name of its folder, or its file's stem
    entries: tuple[Entry, ...]
    lms: str = ""
    accounts: tuple[Account, ...] = ()
    late: str = ""


def claim(entries: Sequence[Entry], key: Key) -> list[Submission]:
    """The submissions that an LMS has named, among one folder's entries."""
    visible = [entry for entry in entries if not entry.name.startswith((".", "/"))]
    return _moodle(visible) or _gradescope(visible) or _canvas(visible, key)


def is_export(entries: Sequence[Entry], key: Key) -> bool:
    signs = (GRADESCOPE_METADATA, TEAMS_FOLDER)
    return any(entry.name.lower() in signs for entry in entries) or bool(claim(entries, key))


def _moodle(entries: Sequence[Entry]) -> list[Submission]:
    owned = defaultdict(list)
    for entry in entries:
        if found := MOODLE.fullmatch(entry.name):
            anonymous = found["name"].strip().lower() in ("participant", "peserta")
            account = Account(found["id"] or "", found["name"].strip(), anonymous=anonymous)
            owned[account].append(_without_blank_text(replace(entry, name=found["file"] or entry.name)))
    return [
        Submission(files[0].path, account.name, tuple(files), "moodle", (account,))
        for account, files in owned.items()
    ]


def _without_blank_text(entry: Entry) -> Entry:
    """Moodle 4.3 exports a page of online text for everybody. An empty folder takes a blank one's place."""
    if entry.children:
        return replace(entry, children=tuple(file for file in entry.children if not _is_blank_text(file)))
    return replace(entry, children=()) if _is_blank_text(entry) else entry


def _is_blank_text(file: Entry) -> bool:
    if file.is_folder or file.name != "onlinetext.html" or file.size > MOODLE_BLANK_BYTES:
        return False
    try:
        return bool(MOODLE_BLANK_TEXT.fullmatch(read_bytes(file)))
    except Unreadable:
        return False


def moodle_spelling(name: str) -> str:
    """A group's or person's name as a folder bears it, less what Moodle leaves of an escaped &, < or >."""
    untagged = re.sub(r"<(?!\s)[^>]*>?", "", name)
    unescaped = re.sub(r"(amp|lt|gt|quot);", "", untagged)
    return " ".join(re.sub(r"""[&<>"`|':\\/]""", "", unescaped).replace("_", " ").split())


def _canvas(entries: Sequence[Entry], key: Key) -> list[Submission]:
    named = {
        entry: found for entry in entries if not entry.is_folder and (found := CANVAS.fullmatch(entry.name))
    }
    strangers = sum(not (entry in named or leftover(entry, key) or is_note(entry)) for entry in entries)
    by_prefix = defaultdict(list)
    for entry, found in named.items():
        by_prefix[found["name"], found["id"], found["anonymous"]].append((entry, found))
    owned = defaultdict(list)
    late = set()
    for files in by_prefix.values():
        numbered_group = _is_numbered_group([found for _, found in files])
        for entry, found in files:
            account, file = _canvas_account(found, numbered_group)
            owned[account].append(replace(entry, name=file or entry.name))
            if found["late"]:
                late.add(account)
    # A name can fit by chance, or a whole class can follow one scheme, as in lstm_2026_<number>_<name>.
    names, ids = {account.name or account.id for account in owned}, {account.id for account in owned}
    if len(named) < strangers or (len(named) > 2 and 1 in (len(names), len(ids))):
        return []
    return [
        Submission(
            files[0].path,
            account.name or account.id,
            tuple(files),
            "canvas",
            (account,),
            "late" * (account in late),
        )
        for account, files in owned.items()
    ]


def _third_number(found: re.Match[str]) -> re.Match[str] | None:
    """kelompok_1_501_9001_a.py is user 501's a.py for "kelompok_1", or else user 1's 9001_a.py."""
    may_be_named = found["id"] and not found["late"]
    return CANVAS_NUMBERED_FILE.fullmatch(found["file"] or "") if may_be_named else None


def _is_numbered_group(files: Sequence[re.Match[str]]) -> bool:
    """Whether the first number in these names, which all begin alike, ends a group's name."""
    thirds = [third for found in files if (third := _third_number(found))]
    if len(thirds) < len(files):
        return False
    # No two attachments share an id.
    seconds = Counter(found["attachment"] for found in files)
    if max(seconds.values()) > 1:
        return True
    return len(files[0]["id"]) <= 2 and len({third["attachment"] for third in thirds}) == len(files)


def _canvas_account(found: re.Match[str], numbered_group: bool) -> tuple[Account, str | None]:
    """Whose file this is, and the name that they gave it."""
    user = Account(found["id"] or found["anonymous"], found["name"] or "", anonymous=not found["id"])
    third = _third_number(found)
    if not third:
        return user, found["file"]
    group = Account(found["attachment"], f"{user.name}_{user.id}")
    if numbered_group:
        return replace(group, otherwise=user), third["file"]
    return replace(user, otherwise=group), found["file"]


def _gradescope(entries: Sequence[Entry]) -> list[Submission]:
    metadata = next((entry for entry in entries if entry.name == GRADESCOPE_METADATA), None)
    folders = [entry for entry in entries if entry.is_folder and re.fullmatch(r"submission_\d+", entry.name)]
    if not (metadata and folders):
        return []
    submitters = _read_submitters(metadata)
    return [
        Submission(folder.path, folder.name, (folder,), "gradescope", submitters.get(folder.name, ()))
        for folder in folders
    ]


def _read_submitters(metadata: Entry) -> dict[str, tuple[Account, ...]]:
    import yaml

    # The base loader builds nothing but strings, so a student number keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        return {
            folder: tuple(map(_account, record.get(":submitters") or ()))
            for folder, record in yaml.load(read_bytes(metadata), loader).items()
        }
    except (yaml.YAMLError, AttributeError):
        raise InputError(
            f"{metadata.path} is damaged. Export the submissions from Gradescope again."
        ) from None


def _account(submitter: dict[str, str]) -> Account:
    known = {name: value for name, value in submitter.items() if value not in ("~", "null")}
    return Account(
        known.get(":sid", "").strip(), known.get(":name", "").strip(), known.get(":email", "").strip()
    )


def teams_versions(assignment: Entry) -> list[Entry]:
    """The `Version N` folders in a student's folder for one assignment, the latest last."""
    numbered = [
        (int(found[1]), child)
        for child in assignment.children or ()
        if child.is_folder and (found := TEAMS_VERSION.fullmatch(child.name))
    ]
    return [child for _, child in sorted(numbered, key=lambda pair: pair[0])]
