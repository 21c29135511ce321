"""Gradescope's export of submissions."""

import re
from collections.abc import Sequence

from ..core.errors import InputError
from ..core.key import Key
from ..core.source.identity import Identity
from ..intake.files import Entry, read_bytes
from ..intake.layouts import Submission
from ..intake.people import Account, Person
from ..intake.roster import Roster
from .interface import Lms


class Gradescope(Lms):
    signature = "submission_metadata.yml"

    def submissions_in(self, entries: Sequence[Entry], key: Key) -> list[Submission]:
        metadata = next((entry for entry in entries if entry.name == self.signature), None)
        folders = [
            entry for entry in entries if entry.is_folder and re.fullmatch(r"submission_\d+", entry.name)
        ]
        if not (metadata and folders):
            return []
        submitters = _read_submitters(metadata)
        return [
            Submission(folder.path, folder.name, (folder,), self, submitters.get(folder.name, ()))
            for folder in folders
        ]

    def account_holders(self, submission: Submission, typed: Identity, roster: Roster) -> list[Person]:
        return [_submitter(account, roster) for account in submission.accounts if account != Account()]


def _submitter(account: Account, roster: Roster) -> Person:
    row = roster.with_number(account.id) or roster.with_number(account.email)
    return Person(account.id or account.email or account.name, account.name, row=row, basis="lms")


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
