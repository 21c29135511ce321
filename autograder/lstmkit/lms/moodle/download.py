"""The names in Moodle's download, and whom they mean."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...core.key import Key
from ...core.source.document import Unreadable
from ...core.source.identity import Identity
from ...core.text import Text
from ...intake.files import Entry, read_bytes
from ...intake.layouts import Submission
from ...intake.people import Account, Person
from ...intake.roster import Roster, words
from ..interface import Lms
from .worksheet import Worksheet

# The student names the file, so only the first match may say whose it is. Moodle's default group has no id.
FOLDER = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?")
BLANK_TEXT = re.compile(rb"(</?(!doctype|html|head|meta|body|p|br)\b[^<>]*>|&nbsp;|\s)*", re.I)
BLANK_BYTES = 500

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
