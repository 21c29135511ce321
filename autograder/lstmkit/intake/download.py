"""Splits a download into submissions, and lists what belongs to none."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..core.errors import InputError
from ..core.key import Key
from ..records import SkippedFile
from . import survey
from .assignments import UNKNOWN
from .files import RELEASE, Entry, list_zip, open_path
from .layouts import TEAMS_FOLDER, Account, Submission, claim, teams_versions
from .names import is_report, is_zip, leftover, stem


@dataclass(frozen=True)
class Download:
    submissions: tuple[Submission, ...]
    skipped: tuple[SkippedFile, ...]


def one_submission(path: Path) -> Submission:
    """A file or folder that is known to be one student's."""
    return _own(open_path(path))


def discover(path: Path, key: Key, exclude: Collection[Path] = ()) -> Download:
    """The submissions in a file, a folder or a zip. Nothing in `exclude` is read."""
    download = _split(path, key, exclude)
    if likely := survey.likely_assignment(download.submissions, key):
        if likely == UNKNOWN:
            raise InputError(
                f"{path} holds another assignment's work: its questions are not those of {key.assignment}, "
                "or of any that comes with lstmkit. Give the folder of its own assignment."
            )
        raise InputError(
            f"{path} holds work for the assignment {likely}, not {key.assignment}. "
            f"Grade it as {likely}, or give the download for {key.assignment}."
        )
    return download


def _split(path: Path, key: Key, exclude: Collection[Path]) -> Download:
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    root = open_path(path, exclude)
    entries = list_zip(root, "") if is_zip(root) else root.children
    sorter = _Sorter(key)
    if entries is not None and not (survey.is_release(entries, key) or survey.is_project(entries, key)):
        sorter.split(entries)
        if sorter.submissions:
            return Download(tuple(sorter.submissions), tuple(sorter.skipped))
        if root.is_folder:
            raise InputError(f"{path} holds no submissions: no notebook, script, zip or student's folder.")
    return Download((_own(root),), ())


def _own(entry: Entry, *beside: Entry) -> Submission:
    return Submission(entry.path or entry.name, stem(entry), (entry, *beside))


@dataclass
class _Sorter:
    key: Key
    submissions: list[Submission] = field(default_factory=list)
    skipped: list[SkippedFile] = field(default_factory=list)

    def split(self, entries: Sequence[Entry]) -> None:
        """Sorts the entries of a folder that holds a class."""
        if teams := [entry for entry in entries if entry.name.lower() == TEAMS_FOLDER and entry.children]:
            self._skip([entry for entry in entries if entry is not teams[0]], "not handed in through Teams")
            entries = teams[0].children or ()
        claimed = claim(entries, self.key)
        self.submissions += claimed
        rest = _without(entries, [entry for submission in claimed for entry in submission.entries])
        self.skipped += [entry.skipped(reason) for entry in rest if (reason := leftover(entry, self.key))]
        rest = survey.kept(rest, self.key)
        versioned = [entry for entry in rest if any(map(teams_versions, entry.children or ()))]
        self._add_teams(versioned)
        rest = _without(rest, versioned)

        # Smallest first: one ordinary student settles it, and no huge zip is opened here.
        code = sorted(survey.code_in(rest, self.key), key=lambda entry: entry.size)
        beside_lms = bool(claimed or versioned)
        if code and not beside_lms and all(survey.holds_class(one, self.key, len(code) == 1) for one in code):
            self._skip(_without(rest, code), "beside the submissions, not among them")
            for entry in sorted(code, key=lambda entry: entry.name):
                self.split(survey.inside(entry))
        else:
            self._add_unnamed(rest, code, beside_lms)

    def _add_teams(self, students: list[Entry]) -> None:
        """Teams keeps every assignment of the course side by side, so take the one that fits the key best."""
        latest: dict[str, list[Entry]] = defaultdict(list)
        for student in students:
            for folder in student.children or ():
                latest[folder.name] += teams_versions(folder)[-1:]
        fits = {name: survey.fit(versions, self.key) for name, versions in latest.items()}
        best = max(fits.values(), default=0)
        for student in students:
            folders = [
                one for one in student.children or () if fits[one.name] == best and teams_versions(one)
            ]
            chosen = tuple(teams_versions(folder)[-1] for folder in folders)
            self._skip(_without(student.children or (), folders), "for another assignment")
            for folder in folders:
                self._skip(_without(folder.children or (), chosen), "not the latest version")
            if chosen:
                accounts = (Account(name=student.name),)
                self.submissions.append(Submission(student.path, student.name, chosen, "teams", accounts))

    def _add_unnamed(self, entries: list[Entry], code: list[Entry], beside_lms: bool) -> None:
        """Each entry that no LMS names is one student's, if it may hold work."""
        reports = [] if beside_lms else [entry for entry in entries if is_report(entry)]
        untouched = [entry for entry in code if survey.is_skeleton(entry, self.key)]
        if beside_lms or len(untouched) < len(code) + len(reports):
            self._skip(untouched, f"{RELEASE}, untouched")
            entries, code = _without(entries, untouched), _without(code, untouched)
        students = [*code, *reports]
        if not beside_lms and any(entry.is_folder for entry in code):
            # Where students have folders, an empty one is a student's too.
            students += [
                entry for entry in _without(entries, code) if entry.is_folder and entry.name != "data"
            ]
        self._skip(_without(entries, students), "not a notebook or script, and in nobody's submission")

        # ani.pdf goes with ani.ipynb. Two files of code stay apart: in Classroom they share a name.
        owners = {stem(entry): entry for entry in code}
        attached = defaultdict(list)
        for entry in sorted(students, key=lambda entry: (is_report(entry), entry.name)):
            attached[owners.get(stem(entry), entry) if is_report(entry) else entry].append(entry)
        self.submissions += [_own(*files) for files in attached.values()]

    def _skip(self, entries: Sequence[Entry], reason: str) -> None:
        self.skipped += [entry.skipped(reason) for entry in entries]


def _without(entries: Sequence[Entry], others: Sequence[Entry]) -> list[Entry]:
    paths = {entry.path for entry in others}
    return [entry for entry in entries if entry.path not in paths]
