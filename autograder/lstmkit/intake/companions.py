"""The files handed in beside the graded one, which its code may import, run or read."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ..core.key import Key
from ..core.source.document import Unreadable
from ..core.text import Text
from .files import Entry, read_bytes
from .names import CODE, DATA, is_report, is_zip, leftover

# They reach a worker in one message.
MAX_COMPANIONS = 200
MAX_COMPANIONS_MB = 16
MAX_NAME_BYTES = 255
MAX_PATH_BYTES = 1000

PAST_LIMIT = Text("left out: past the limit of {files} files and {size} MB beside an answer").fill(
    files=MAX_COMPANIONS, size=MAX_COMPANIONS_MB
)
UNUSABLE_PATH = Text("left out: its path is too long, or another file has it")
REUPLOAD_SUFFIX = re.compile(r"-(\d{1,3})(?=\.\w+$)")

Placed = tuple[PurePosixPath, Entry]


@dataclass
class Companions:
    files: dict[str, bytes] = field(default_factory=dict)  # by their paths from the graded file's folder
    provided: set[str] = field(default_factory=set)  # the same files, by their paths in the download
    left_out: dict[str, Text] = field(default_factory=dict)  # the reason, by the path in the download


def gather(
    graded: Entry, folder: Sequence[Entry], unzipped: Mapping[str, Sequence[Entry]], key: Key, renamed: bool
) -> Companions:
    """`folder` holds `graded`. With `renamed`, the LMS may have made utils-1.py of utils.py."""
    loose = list(_walk(folder, PurePosixPath(), key))
    # An LMS takes no folders, so a package or a data folder often comes as a zip of its own.
    packed = [
        member
        for path, file in loose
        if is_zip(file)
        for member in _walk(unzipped.get(file.path, ()), path.parent, key)
    ]
    originals = _original_names(loose) if renamed else []
    placed, clashing = _without_clashes([*loose, *originals, *packed])

    found = Companions(left_out={file.path: UNUSABLE_PATH for file in clashing})
    room = MAX_COMPANIONS_MB << 20
    for path, file in sorted(placed, key=_code_then_smallest):
        if file is graded:
            continue
        if file.size > room or len(found.files) == MAX_COMPANIONS:
            found.left_out[file.path] = PAST_LIMIT
            continue
        try:
            found.files[str(path)] = read_bytes(file)
        except Unreadable as problem:
            found.left_out[file.path] = problem.cause
        else:
            found.provided.add(file.path)
            room -= file.size
    return found


def _code_then_smallest(placed: Placed) -> tuple[bool, int]:
    path, file = placed
    return not CODE.search(path.name), file.size


def _walk(entries: Iterable[Entry], folder: PurePosixPath, key: Key) -> Iterator[Placed]:
    for entry in entries:
        if entry.refusal or is_report(entry) or (leftover(entry, key) and not _is_data(entry)):
            continue
        if entry.children is None:
            yield folder / entry.name, entry
        else:
            yield from _walk(entry.children, folder / entry.name, key)


def _is_data(entry: Entry) -> bool:
    """Hidden files, lock files and Otter's own are clutter, whatever they end in."""
    is_clutter = entry.name.startswith((".", "~$")) or entry.name.endswith(".otter")
    return not entry.is_folder and not is_clutter and bool(DATA.search(entry.name))


def _original_names(files: Iterable[Placed]) -> list[Placed]:
    """A file keeps its name too, since the student may have chosen data-1.csv. The last upload is first."""
    uploads = []
    for path, file in files:
        if suffix := REUPLOAD_SUFFIX.search(path.name):
            original = path.with_name(REUPLOAD_SUFFIX.sub("", path.name))
            uploads.append((int(suffix[1]), (original, file)))
    uploads.sort(key=lambda upload: upload[0], reverse=True)
    return [placed for _, placed in uploads]


def _without_clashes(files: Iterable[Placed]) -> tuple[list[Placed], list[Entry]]:
    """A zip can hold what no folder can, such as a file and a folder of one name. The first one stays."""
    placed: dict[PurePosixPath, Entry] = {}
    folders: set[PurePosixPath] = set()
    clashing = []
    for path, file in files:
        is_taken = path in placed or path in folders or any(parent in placed for parent in path.parents)
        if is_taken or _is_too_long(path):
            clashing.append(file)
        else:
            placed[path] = file
            folders.update(path.parents)
    return list(placed.items()), clashing


def _is_too_long(path: PurePosixPath) -> bool:
    sizes = [len(part.encode()) for part in path.parts]
    return max(sizes) > MAX_NAME_BYTES or sum(sizes) > MAX_PATH_BYTES
