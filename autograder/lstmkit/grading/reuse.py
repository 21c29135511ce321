"""When a regrade may keep a submission's marks, and need not run its code again."""

import os
import platform
import shutil
import sys
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from ..core.key import Key
from ..core.key.keyfile import key_to_bytes
from ..core.marking.doubts import LEFT_OUT, TIMEOUT, UNUSABLE
from ..core.source.document import Unreadable
from ..intake import Submission
from ..intake.files import MAX_FILE_MB, Entry, read_bytes
from ..key_cache import ENGINE
from .marked import MarkedSubmission

PACKAGE_RECORDS = (".dist-info", ".egg-info", ".egg-link", ".pth")
ABOUT_TIME = (TIMEOUT.en, LEFT_OUT.en, UNUSABLE.en)


def conditions(key: Key, lang: str, confined: bool) -> str:
    """A digest of all that a mark depends on, but for the submission."""
    digest = sha256(key_to_bytes(key))
    digest.update(ascii((lang, confined, sys.version, platform.machine(), _packages())).encode())
    for path in sorted([*ENGINE.rglob("*.py"), *ENGINE.rglob("*.mo")]):
        digest.update(sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _packages() -> list[str]:
    """Their folders' names have their versions. Asking importlib takes a hundred times as long."""
    folders = filter(os.path.isdir, set(sys.path) - {str(Path.cwd())})
    return sorted(
        path.name for folder in folders for path in Path(folder).iterdir() if path.suffix in PACKAGE_RECORDS
    )


def files_digest(submission: Submission) -> str:
    """Of every name and byte. It is empty where that is too much to read, or cannot be read."""
    entries = list(_walk(submission.entries))
    if sum(entry.size for entry in entries) > MAX_FILE_MB << 20:
        return ""
    about = (submission.path, submission.label, type(submission.layout).__name__, submission.accounts)
    digest = sha256(ascii(about).encode())
    for entry in entries:
        try:
            data = b"" if entry.is_folder or entry.refusal else read_bytes(entry)
        except Unreadable:
            return ""
        digest.update(ascii((entry.path, entry.name, entry.is_folder, entry.refusal, len(data))).encode())
        digest.update(data)
    return digest.hexdigest()


def _walk(entries: Sequence[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        yield from _walk(entry.children or ())


def is_repeatable(marked: MarkedSubmission) -> bool:
    """A failure or a timeout may be the doing of a busy machine."""
    timed_out = any(verdict.status == "timeout" for verdict in marked.questions.values())
    return not (marked.failure or timed_out or any(note.en in ABOUT_TIME for note in marked.notes))


def carry_plots(marked: MarkedSubmission, out: Path, new: Path) -> bool:
    """False if one is gone, or is no longer what its name says."""
    for plot in marked.plots:
        if (new / plot).exists():
            continue
        if not (out / plot).is_file():
            return False
        if not sha256((out / plot).read_bytes()).hexdigest().startswith(Path(plot).stem):
            return False
        (new / plot).parent.mkdir(exist_ok=True)
        shutil.copyfile(out / plot, new / plot)
    return True
