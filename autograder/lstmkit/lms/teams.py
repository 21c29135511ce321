"""The folders of Microsoft Teams: Submitted files/STUDENT/ASSIGNMENT/Version N."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ..core.key import Key
from ..core.text import Text
from ..intake.contents import candidates_in
from ..intake.files import Entry, without
from ..intake.layouts import Submission, Taken
from ..intake.people import Account
from ..intake.survey import SAMPLE
from .interface import Lms

VERSION = re.compile(r"(?:Version|Versi) (\d{1,6})", re.I)

NOT_HANDED_IN = Text("not handed in through Teams")
OTHER_ASSIGNMENT = Text("for another assignment")
OLD_VERSION = Text("not the latest version")


class Teams(Lms):
    signature = "submitted files"
    label_is_name = True

    def unwrap(self, entries: Sequence[Entry]) -> Taken:
        for folder in entries:
            if folder.name.lower() == self.signature and folder.children:
                skipped = [entry.skipped(NOT_HANDED_IN) for entry in entries if entry is not folder]
                return Taken(folder.children, skipped=skipped)
        return Taken(entries)

    def sort_unnamed(self, entries: Sequence[Entry], key: Key) -> Taken:
        students = [entry for entry in entries if any(map(_versions, entry.children or ()))]
        wanted = _best_assignments(students, key)
        submissions, skipped = [], []
        for student in students:
            folders = [one for one in student.children or () if one.name in wanted and _versions(one)]
            latest = tuple(_versions(folder)[-1] for folder in folders)
            skipped += [one.skipped(OTHER_ASSIGNMENT) for one in without(student.children or (), folders)]
            for folder in folders:
                skipped += [one.skipped(OLD_VERSION) for one in without(folder.children or (), latest)]
            if latest:
                accounts = (Account(name=student.name),)
                submissions.append(Submission(student.path, student.name, latest, self, accounts))
        return Taken(without(entries, students), submissions, skipped)


def _best_assignments(students: Sequence[Entry], key: Key) -> set[str]:
    """Teams keeps every assignment of the course side by side, so take the one that fits the key best."""
    latest: dict[str, list[Entry]] = defaultdict(list)
    for student in students:
        for folder in student.children or ():
            latest[folder.name] += _versions(folder)[-1:]
    fits = {name: _fit(versions, key) for name, versions in latest.items()}
    best = max(fits.values(), default=0)
    return {name for name, fit in fits.items() if fit == best}


def _fit(folders: Sequence[Entry], key: Key) -> int:
    """How many of the assignment's questions the work in these folders names, at best."""
    found = (candidate for one in folders[:SAMPLE] for candidate in candidates_in([one], key))
    return max((candidate.mentions for candidate in found if not candidate.other_assignment), default=0)


def _versions(assignment: Entry) -> list[Entry]:
    """The `Version N` folders in a student's folder for one assignment, the latest last."""
    numbered = [
        (int(found[1]), child)
        for child in assignment.children or ()
        if child.is_folder and (found := VERSION.fullmatch(child.name))
    ]
    return [child for _, child in sorted(numbered, key=lambda pair: pair[0])]
