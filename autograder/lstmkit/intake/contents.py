"""Opens every file of a submission, to learn which of them could be graded."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..core.key import Key
from ..core.source.document import ZIP, Document, Unreadable, read_document
from ..core.text import Text
from ..records import SkippedFile
from .assignments import other_assignment
from .files import Entry, list_zip, read_bytes
from .names import is_zip, leftover

MAX_FILES = 10_000
MAX_TOTAL_MB = 300
MAX_ZIP_DEPTH = 4
MEMBER_SIGNATURE = b"PK\x01\x02"  # begins each entry of a zip's index

TOO_MANY = Text("holds more than the limit of {most} files").fill(most=MAX_FILES)
TOO_MUCH = Text("holds more than the limit of {most} MB").fill(most=MAX_TOTAL_MB)
TOO_NESTED = Text("is nested deeper than the limit of {most} zips").fill(most=MAX_ZIP_DEPTH)


@dataclass(frozen=True)
class Candidate:
    file: Entry
    document: Document
    digest: str
    mentions: int  # how many of the questions it names
    folder: Sequence[Entry]  # the submission's entries beside it, and itself
    other_assignment: str  # empty, unless it is work for another one


class PastLimit(Exception):
    """Refuses a whole submission."""


@dataclass
class Contents:
    """Every file of a submission, sorted into those that could be graded and those that cannot."""

    key: Key
    candidates: list[Candidate] = field(default_factory=list)
    failures: list[tuple[Entry, Unreadable]] = field(default_factory=list)
    skipped: list[SkippedFile] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)  # of each file that was read, by its path
    unzipped: dict[str, Sequence[Entry]] = field(default_factory=dict)  # each zip's entries, by its path
    entries_seen: int = 0
    bytes_read: int = 0

    def add(self, entries: Sequence[Entry], zip_depth: int = 0) -> None:
        for entry in entries:
            self.entries_seen += 1
            if self.entries_seen > MAX_FILES:
                raise PastLimit(TOO_MANY)
            if reason := leftover(entry, self.key):
                self.skipped.append(entry.skipped(reason))
            elif entry.children is not None:
                self.add(entry.children, zip_depth)
            else:
                try:
                    self._add_file(entry, entries, zip_depth)
                except Unreadable as problem:
                    # A copy, since the traceback holds the file's bytes.
                    self.failures.append((entry, Unreadable(problem.name, problem.cause)))

    def _add_file(self, file: Entry, folder: Sequence[Entry], zip_depth: int) -> None:
        data = read_bytes(file)
        self.bytes_read += len(data)
        if self.bytes_read > MAX_TOTAL_MB << 20:
            raise PastLimit(TOO_MUCH)
        digest = self.digests[file.path] = hashlib.sha256(data).hexdigest()
        try:
            document = read_document(file.path, data)
        except Unreadable as problem:
            is_archive = problem.cause == ZIP or (is_zip(file) and data.startswith(b"PK"))
            if not is_archive:
                raise
            self._add_zip(file, data, zip_depth)
        else:
            mentions, other = _mentions(document, self.key), other_assignment(document, self.key)
            self.candidates.append(Candidate(file, document, digest, mentions, folder, other))

    def _add_zip(self, file: Entry, data: bytes, zip_depth: int) -> None:
        if zip_depth == MAX_ZIP_DEPTH:
            raise Unreadable(file.path, TOO_NESTED)
        # Counted by their signatures, since indexing a million members takes many seconds.
        if data.count(MEMBER_SIGNATURE) > MAX_FILES:
            raise PastLimit(TOO_MANY)
        self.unzipped[file.path] = list_zip(file, f"{file.path}/")
        self.add(self.unzipped[file.path], zip_depth + 1)


def _mentions(document: Document, key: Key) -> int:
    sources = sorted((cell.source for cell in document.cells), key=len)  # embedded data last
    return sum(
        any(question.id in source and re.search(rf"\b{question.id}\b", source) for source in sources)
        for question in key.questions
    )


def candidates_in(entries: Sequence[Entry], key: Key) -> list[Candidate]:
    """The notebooks and scripts among `entries`, for a look ahead at what a folder holds."""
    contents = Contents(key)
    try:
        contents.add(entries)
    except PastLimit:
        return []
    return contents.candidates
