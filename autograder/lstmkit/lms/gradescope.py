"""Gradescope's export of submissions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from ..core.errors import InputError
from ..core.key import Key
from ..core.source.identity import Identity
from ..core.text import Text
from ..intake.files import Entry, read_bytes
from ..intake.layouts import Submission
from ..intake.people import Account, Person
from ..intake.roster import Roster
from ..lateness import LateRule, time_after
from .interface import Lms

# As Ruby writes it: 2027-03-01 17:34:00.861687000 Z
TIME = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|[+-]\d\d:\d\d)?")
NO_DEADLINE = Text(
    "Gradescope's export has the times but no deadline, so nobody in it counts as late. Set due under "
    "[{assignment}] in the course file."
)
DUE_UNUSED = Text(
    "This download has no times to hold against due. Lateness comes only from what the LMS says."
)


class Gradescope(Lms):
    signature = "submission_metadata.yml"

    def submissions_in(self, entries: Sequence[Entry], key: Key) -> list[Submission]:
        metadata = next((entry for entry in entries if entry.name == self.signature), None)
        folders = [
            entry for entry in entries if entry.is_folder and re.fullmatch(r"submission_\d+", entry.name)
        ]
        if not (metadata and folders):
            return []
        records = _read_metadata(metadata)
        submissions = []
        for folder in folders:
            accounts, time = records.get(folder.name, ((), ""))
            submissions.append(
                Submission(folder.path, folder.name, (folder,), self, accounts, handed_in_at=time)
            )
        return submissions

    def account_holders(self, submission: Submission, typed: Identity, roster: Roster) -> list[Person]:
        return [_submitter(account, roster) for account in submission.accounts if account != Account()]


def with_lateness(
    submissions: Sequence[Submission], rule: LateRule, assignment: str, has_sheets: bool
) -> tuple[list[Submission], list[Text]]:
    """Holds each exported time against the course's deadline. Also gives the notices."""
    has_times = any(isinstance(one.layout, Gradescope) for one in submissions)
    if has_times and rule.due:
        return [_held_against(rule.due, one) for one in submissions], []
    notices = []
    if rule.per_day and has_times:
        notices.append(NO_DEADLINE.fill(assignment=assignment))
    elif rule.per_day and rule.due and not has_sheets:
        notices.append(DUE_UNUSED)
    return list(submissions), notices


def _held_against(due: datetime, submission: Submission) -> Submission:
    if not isinstance(submission.layout, Gradescope):
        return submission
    return replace(submission, late=time_after(due, _time(submission)))


def _time(submission: Submission) -> datetime:
    if found := TIME.fullmatch(submission.handed_in_at):
        day, clock, zone = found.groups("Z")  # in YAML, a time without a zone is in UTC
        with suppress(ValueError):
            return datetime.fromisoformat(f"{day}T{clock}{zone.replace('Z', '+00:00')}")
    raise InputError(
        f"{submission.path}: its :created_at in {Gradescope.signature} is {submission.handed_in_at!r:.60}, "
        "which is not a time. Export the submissions from Gradescope again."
    )


def _submitter(account: Account, roster: Roster) -> Person:
    row = roster.with_number(account.id) or roster.with_number(account.email)
    return Person(account.id or account.email or account.name, account.name, row=row, basis="lms")


def _read_metadata(metadata: Entry) -> dict[str, tuple[tuple[Account, ...], str]]:
    """Who handed in each folder, and when."""
    import yaml

    # The base loader builds nothing but strings, so a student number keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        records = yaml.load(read_bytes(metadata), loader)
        return {folder: _accounts_and_time(record) for folder, record in records.items()}
    except (yaml.YAMLError, AttributeError):
        raise InputError(
            f"{metadata.path} is damaged. Export the submissions from Gradescope again."
        ) from None


def _accounts_and_time(record: dict[str, Any]) -> tuple[tuple[Account, ...], str]:
    accounts = tuple(_account(submitter) for submitter in record.get(":submitters") or ())
    return accounts, str(record.get(":created_at", ""))


def _account(submitter: dict[str, str]) -> Account:
    def field(name: str) -> str:
        value = submitter.get(name, "")
        return "" if value in ("~", "null") else value.strip()

    return Account(id=field(":sid"), name=field(":name"), email=field(":email"))
