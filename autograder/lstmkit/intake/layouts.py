"""What intake asks of an LMS about its downloads. The answers given here are for files that no LMS names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from ..core.key import Key
from ..core.source.identity import Identity
from ..records import SkippedFile
from .files import Entry
from .people import Account, Person
from .roster import Roster


@dataclass(frozen=True)
class Layout:
    signature: ClassVar[str] = ""  # a file or folder that only its downloads hold, in lower case
    numbers_reuploads: ClassVar[bool] = False  # it may have made utils-1.py of utils.py
    label_is_name: ClassVar[bool] = False  # a folder's name outranks the one typed in the file

    def unwrap(self, entries: Sequence[Entry]) -> "Taken":
        """If this LMS keeps the students' entries in one folder among others, leaves only those entries."""
        return Taken(entries)

    def submissions_in(self, entries: Sequence[Entry], key: Key) -> list["Submission"]:
        """The submissions that this LMS has named, among one folder's entries."""
        return []

    def sort_unnamed(self, entries: Sequence[Entry], key: Key) -> "Taken":
        """Takes the folders that this LMS's download has, and that only their contents give away."""
        return Taken(entries)

    def issued(self, roster: Roster) -> bool:
        """Whether `roster` is this LMS's gradebook, and so has the ids of its downloads."""
        return False

    def account_holders(self, submission: "Submission", typed: Identity, roster: Roster) -> list[Person]:
        """The people whom the download gives an id, where no gradebook knows them by it."""
        account = submission.accounts[0] if submission.accounts else Account()
        is_somebody_elses = self.issued(roster) and account.id in roster.participants
        if not account.id or is_somebody_elses:
            return []
        return [Person(account.id, "" if account.anonymous else account.name, basis="lms")]

    def annotate(self, people: list[Person], submission: "Submission", roster: Roster) -> list[Person]:
        """Adds what only this LMS knows or doubts about a submission's people."""
        return people


@dataclass(frozen=True)
class Submission:
    path: str
    label: str  # the name of its folder, or its file's stem
    entries: tuple[Entry, ...]
    layout: Layout = Layout()
    accounts: tuple[Account, ...] = ()
    late: str = ""
    handed_in_at: str = ""  # from an LMS that tells the time in place of lateness
    section: str = ""  # its download's name, among several


@dataclass(frozen=True)
class Taken:
    """What an LMS has taken from a folder's entries, and the `rest` that it leaves."""

    rest: Sequence[Entry]
    submissions: Sequence[Submission] = ()
    skipped: Sequence[SkippedFile] = ()


def named_submissions(entries: Sequence[Entry], key: Key, layouts: Sequence[Layout]) -> list[Submission]:
    """By the first LMS that knows the names."""
    visible = [entry for entry in entries if not entry.name.startswith((".", "/"))]
    for layout in layouts:
        if submissions := layout.submissions_in(visible, key):
            return submissions
    return []


def is_export(entries: Sequence[Entry], key: Key, layouts: Sequence[Layout]) -> bool:
    signatures = {layout.signature for layout in layouts if layout.signature}
    is_signed = any(entry.name.lower() in signatures for entry in entries)
    return is_signed or bool(named_submissions(entries, key, layouts))
