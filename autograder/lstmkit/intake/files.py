"""Folders and zips as one kind of tree. Nothing is unpacked and no link is followed."""

import io
import os
import stat
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..core.source.document import Unreadable
from ..core.text import Text, printable
from ..records import SkippedFile

MAX_FILE_MB = 100
MAX_DEPTH = 40
ENCRYPTED_FLAG, UTF8_FLAG = 0x1, 0x800  # of a zip's member

LINK = Text("is a link or a device, not a file")
OUTSIDE = Text("has a path that leaves its archive")
ENCRYPTED = Text("is protected by a password")
CORRUPT = Text("is damaged or cut short, and cannot be unzipped")
METHOD = Text("is not compressed as an ordinary zip is")
NO_ACCESS = Text("cannot be opened: check its permissions")
TOO_LARGE = Text("is larger than the limit of {most} MB").fill(most=MAX_FILE_MB)
TOO_DEEP = Text("is nested deeper than the limit of {most} folders").fill(most=MAX_DEPTH)

RELEASE = Text("part of the release")
CLUTTER = Text("kept by a tool or the operating system")
CLUTTER_NAMES = (
    *("__macosx", "__pycache__", "site-packages", "venv", "node_modules"),
    *("__zip_filename__", "thumbs.db", "desktop.ini"),
)
UNOPENED = {"lstmcheck": RELEASE, "tests": RELEASE} | dict.fromkeys(CLUTTER_NAMES, CLUTTER)
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    OSError,
    OverflowError,
    NotImplementedError,
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A file or folder. It holds no bytes, so it is cheap to send to another process."""

    path: str  # as shown, from the top of the download
    name: str
    location: str | int = ""  # a path on disk, or an index into `archive`
    archive: "Entry | None" = None
    size: int = 0
    children: "tuple[Entry, ...] | None" = None  # None for a file
    refusal: Text | None = None  # why it must not be read

    @property
    def is_folder(self) -> bool:
        return self.children is not None

    def skipped(self, reason: Text) -> SkippedFile:
        return SkippedFile(f"{self.path}/" if self.is_folder else self.path, reason)


def unopened(name: str) -> Text | None:
    """Why nothing under this name is a student's work, if so."""
    return CLUTTER if name.startswith((".", "~$")) else UNOPENED.get(name.lower())


def distinct_paths(paths: Iterable[Path]) -> list[Path]:
    """Each file or folder once, however often and by whatever path it was given."""
    return list({path.resolve(): path for path in paths}.values())


def open_path(path: Path, exclude: Collection[Path] = (), shown_as: str = "") -> Entry:
    """The tree at `path`, without the files and folders in `exclude`. Paths begin with `shown_as`."""
    _open_zip.cache_clear()
    real = path.resolve()
    if real.is_dir():
        prefix = f"{_shown(shown_as)}/" if shown_as else ""
        children = _scan(str(real), prefix, {str(other.resolve()) for other in exclude})
        return Entry(_shown(shown_as), _shown(real.name), children=children)
    name = _shown(path.name)
    refusal = None if real.is_file() else LINK
    return Entry(_shown(shown_as) or name, name, str(real), size=real.stat().st_size, refusal=refusal)


def _scan(folder: str, prefix: str, exclude: set[str]) -> tuple[Entry, ...]:
    with os.scandir(folder) as listing:
        items = [item for item in listing if item.path not in exclude]
    entries = [_scan_item(item, prefix, exclude) for item in items]
    # A folder that is there only to hold the output is nobody's.
    holders = {str(parent) for path in exclude for parent in Path(path).parents}
    return _sorted(entry for entry in entries if entry.children or entry.location not in holders)


def _scan_item(item: os.DirEntry[str], prefix: str, exclude: set[str]) -> Entry:
    name = _shown(item.name)
    entry = Entry(prefix + name, name, item.path)
    try:
        if item.is_file(follow_symlinks=False):
            return replace(entry, size=item.stat().st_size)
        if not item.is_dir(follow_symlinks=False):
            return replace(entry, refusal=LINK)
        if prefix.count("/") >= MAX_DEPTH:
            return replace(entry, refusal=TOO_DEEP)
        return replace(entry, children=() if unopened(name) else _scan(item.path, f"{entry.path}/", exclude))
    except OSError:
        return replace(entry, refusal=NO_ACCESS)


def list_zip(archive: Entry, prefix: str) -> tuple[Entry, ...]:
    """The tree inside a zip, with `prefix` before each path."""
    members = enumerate(_open_zip(archive).infolist())
    return _nest(archive, prefix, [(_member_name(info), index, info) for index, info in members], depth=0)


def _nest(
    archive: Entry, prefix: str, members: list[tuple[str, int, zipfile.ZipInfo]], depth: int
) -> tuple[Entry, ...]:
    """Each of `members` has its path below this folder, its index in the zip, and its details."""
    entries = []
    folders = defaultdict(list)
    for path, index, info in members:
        name, slash, below = path.partition("/")
        refusal = None
        if slash and name in ("", ".."):
            refusal = OUTSIDE
        elif depth >= MAX_DEPTH:
            refusal = TOO_DEEP
        if slash and not refusal:
            folders[name].append((below, index, info))
        elif path.strip("/"):  # else it is the folder's own entry
            refusal = refusal or _refusal(info)
            entries.append(Entry(prefix + path, path, index, archive, size=info.file_size, refusal=refusal))
    for name, inside in folders.items():
        children = () if unopened(name) else _nest(archive, f"{prefix}{name}/", inside, depth + 1)
        entries.append(Entry(prefix + name, name, children=children))
    return _sorted(entries)


def _member_name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):  # macOS and Info-ZIP write UTF-8 without saying so
            name = name.encode("cp437").decode()
    return _shown(name.replace("\\", "/").removeprefix("./"))


def _refusal(info: zipfile.ZipInfo) -> Text | None:
    if stat.S_ISLNK(info.external_attr >> 16):
        return LINK
    if info.flag_bits & ENCRYPTED_FLAG:
        return ENCRYPTED
    # For bzip2 and LZMA, zipfile puts no bound on what one block expands to.
    return None if info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) else METHOD


def _shown(name: str) -> str:
    return unicodedata.normalize("NFC", name if name.isprintable() else printable(name, len(name)))


def _sorted(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return tuple(sorted(entries, key=lambda entry: entry.name))


def without(entries: Iterable[Entry], others: Iterable[Entry]) -> list[Entry]:
    paths = {entry.path for entry in others}
    return [entry for entry in entries if entry.path not in paths]


def read_bytes(file: Entry) -> bytes:
    if file.refusal or file.size > MAX_FILE_MB << 20:
        raise Unreadable(file.path, file.refusal or TOO_LARGE)
    try:
        if file.archive is None:
            return Path(str(file.location)).read_bytes()
        archive = _open_zip(file.archive)
        with archive.open(archive.infolist()[int(file.location)]) as member:
            return member.read(file.size)  # bounded, whatever the stream really holds
    except ZIP_ERRORS:
        raise Unreadable(file.path, CORRUPT if file.archive else NO_ACCESS) from None


@lru_cache(maxsize=6)
def _open_zip(archive: Entry) -> zipfile.ZipFile:
    """Indexed once: the download's own zip is used for every student, so it stays in the cache."""
    on_disk = archive.archive is None and not archive.refusal
    stream = _Reopened(Path(str(archive.location))) if on_disk else io.BytesIO(read_bytes(archive))
    try:
        return zipfile.ZipFile(stream)
    except ZIP_ERRORS:
        raise Unreadable(archive.path, CORRUPT) from None


class _Reopened(io.RawIOBase):
    """A file that is opened for each read, since forked processes would share an open file's position."""

    def __init__(self, path: Path) -> None:
        self.path, self.position = path, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        starts = {os.SEEK_SET: 0, os.SEEK_CUR: self.position}
        position = offset + (self.path.stat().st_size if whence == os.SEEK_END else starts[whence])
        if position < 0:
            raise OSError("seek before the start")
        self.position = position
        return position

    def readinto(self, buffer: Any) -> int:
        with self.path.open("rb") as file:
            file.seek(self.position)
            count = file.readinto(buffer)
        self.position += count
        return count
