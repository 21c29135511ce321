"""Splits a download into submissions, and lists what belongs to none."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..core.errors import InputError
from ..core.key import Key
from ..core.text import Text
from ..records import SkippedFile
from . import survey
from .assignments import UNKNOWN
from .files import Entry, distinct_paths, list_zip, open_path, without
from .layouts import Layout, Submission, Taken, named_submissions
from .names import is_report, is_zip, leftover, stem

BESIDE = Text("beside the submissions, not among them")
UNTOUCHED = Text("part of the release, untouched")
NOBODYS = Text("not a notebook or script, and in nobody's submission")


@dataclass(frozen=True)
class Download:
    submissions: tuple[Submission, ...]
    skipped: tuple[SkippedFile, ...]


def one_submission(path: Path) -> Submission:
    """A file or folder that is known to be one student's."""
    return _own(open_path(path))


def discover_all(
    paths: Sequence[Path], key: Key, layouts: Sequence[Layout], exclude: Collection[Path] = ()
) -> Download:
    """Several downloads as one class. Each is a section, and its name comes before its files' paths."""
    paths = distinct_paths(paths)
    if len(paths) == 1:
        return discover(paths[0], key, layouts, exclude)
    for path in paths:
        if path.suffix.lower() in (".csv", ".xlsx"):
            raise InputError(f"{path} is a sheet, not a download. Write --gradebook before each sheet.")
    submissions: list[Submission] = []
    skipped: list[SkippedFile] = []
    for name, path in sorted(zip(_distinct_names(paths), paths, strict=True)):
        others = [other for other in paths if other != path]  # one may lie inside another
        download = discover(path, key, layouts, [*exclude, *others], shown_as=name)
        section = name.removesuffix(".zip")
        for submission in download.submissions:
            is_whole_download = submission.path == name  # one student's file is no section
            submissions.append(submission if is_whole_download else replace(submission, section=section))
        skipped += download.skipped
    return Download(tuple(submissions), tuple(skipped))


def _distinct_names(paths: Sequence[Path]) -> list[str]:
    """Each with as few of its folders as tell it from the others."""
    parts = [path.resolve().parts for path in paths]

    def name(own: tuple[str, ...]) -> str:
        length = 1
        while any(other != own and other[-length:] == own[-length:] for other in parts):
            length += 1
        return "/".join(own[-length:])

    return list(map(name, parts))


def discover(
    path: Path, key: Key, layouts: Sequence[Layout], exclude: Collection[Path] = (), shown_as: str = ""
) -> Download:
    """The submissions in a file, a folder or a zip. Nothing in `exclude` is read."""
    download = _split(path, key, layouts, exclude, shown_as)
    likely = survey.likely_assignment(download.submissions, key)
    if likely == UNKNOWN:
        raise InputError(
            f"{path} holds another assignment's work: its questions are not those of {key.assignment}, "
            "or of any that comes with lstmkit. Give the folder of its own assignment."
        )
    if likely:
        raise InputError(
            f"{path} holds work for the assignment {likely}, not {key.assignment}. "
            f"Grade it as {likely}, or give the download for {key.assignment}."
        )
    return download


def _split(
    path: Path, key: Key, layouts: Sequence[Layout], exclude: Collection[Path], shown_as: str
) -> Download:
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    root = open_path(path, exclude, shown_as)
    prefix = f"{root.path}/" if shown_as else ""
    entries = list_zip(root, prefix) if is_zip(root) else root.children
    as_one_student = Download((_own(root),), ())
    if entries is None or survey.is_release(entries, key) or survey.is_project(entries, key, layouts):
        return as_one_student
    sorter = _Sorter(key, layouts)
    sorter.split(entries)
    if sorter.submissions:
        return Download(tuple(sorter.submissions), tuple(sorter.skipped))
    if root.is_folder:
        raise InputError(f"{path} holds no submissions: no notebook, script, zip or student's folder.")
    return as_one_student


def _own(entry: Entry, *beside: Entry) -> Submission:
    return Submission(entry.path or entry.name, stem(entry), (entry, *beside))


@dataclass
class _Sorter:
    key: Key
    layouts: Sequence[Layout]
    submissions: list[Submission] = field(default_factory=list)
    skipped: list[SkippedFile] = field(default_factory=list)

    def split(self, entries: Sequence[Entry]) -> None:
        """Sorts the entries of a folder that holds a class."""
        before = len(self.submissions)
        for layout in self.layouts:
            entries = self._take(layout.unwrap(entries))
        named = named_submissions(entries, self.key, self.layouts)
        self.submissions += named
        rest: Sequence[Entry] = without(entries, [entry for one in named for entry in one.entries])
        for entry in rest:
            if reason := leftover(entry, self.key):
                self.skipped.append(entry.skipped(reason))
        rest = survey.kept(rest, self.key)
        for layout in self.layouts:
            rest = self._take(layout.sort_unnamed(rest, self.key))
        beside_lms = len(self.submissions) > before  # an LMS has named some of this folder

        # Smallest first: one ordinary student settles it, and no huge zip is opened here.
        code = sorted(survey.code_in(rest, self.key), key=lambda entry: entry.size)
        are_classes = (survey.holds_class(one, self.key, self.layouts, lone=len(code) == 1) for one in code)
        if code and not beside_lms and all(are_classes):
            self._skip(without(rest, code), BESIDE)
            for entry in sorted(code, key=lambda entry: entry.name):
                self.split(survey.inside(entry))
        else:
            self._add_unnamed(rest, code, beside_lms)

    def _take(self, taken: Taken) -> Sequence[Entry]:
        self.submissions += taken.submissions
        self.skipped += taken.skipped
        return taken.rest

    def _add_unnamed(self, entries: Sequence[Entry], code: list[Entry], beside_lms: bool) -> None:
        """Each entry that no LMS names is one student's, if it may hold work."""
        reports = [] if beside_lms else [entry for entry in entries if is_report(entry)]
        untouched = [entry for entry in code if survey.is_skeleton(entry, self.key)]
        has_other_work = beside_lms or len(untouched) < len(code) + len(reports)
        if has_other_work:  # else the skeleton is what was handed in
            self._skip(untouched, UNTOUCHED)
            entries, code = without(entries, untouched), without(code, untouched)
        students = [*code, *reports]
        if not beside_lms and any(entry.is_folder for entry in code):
            # Where students have folders, an empty one is a student's too.
            students += [
                entry for entry in without(entries, code) if entry.is_folder and entry.name != "data"
            ]
        self._skip(without(entries, students), NOBODYS)

        # ani.pdf goes with ani.ipynb. Two files of code stay apart: two students' may share a name.
        owners = {stem(entry): entry for entry in code}
        attached = defaultdict(list)
        for entry in sorted(students, key=lambda entry: (is_report(entry), entry.name)):
            owner = owners.get(stem(entry), entry) if is_report(entry) else entry
            attached[owner].append(entry)
        self.submissions += [_own(*files) for files in attached.values()]

    def _skip(self, entries: Sequence[Entry], reason: Text) -> None:
        self.skipped += [entry.skipped(reason) for entry in entries]
