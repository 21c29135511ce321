"""Keeps each answer key in the user's cache folder, so that only the first run waits for torch."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from .assignment import LESSON_FILES, SOLUTIONS, SUITES, Assignment
from .core.key import Key, keyfile

DEFAULT_SEED = 3270
ENGINE = Path(__file__).parent


def cache_folder() -> Path:
    return platformdirs.user_cache_path("lstmkit")


def load_key(assignment: Assignment, seed: int = DEFAULT_SEED) -> Key:
    """The staff key. The cache is only a short cut: a key is made anew when it cannot be read or kept."""
    path = cache_folder() / f"{assignment.name}-{_digest(assignment, seed)}.key"
    with suppress(OSError, ValueError):
        return keyfile.key_from_bytes(path.read_bytes())

    from .authoring.keys import make_key

    data = keyfile.key_to_bytes(make_key(assignment, seed))
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(data)
        Path(draft.name).replace(path)
    return keyfile.key_from_bytes(data)


def _digest(assignment: Assignment, seed: int) -> str:
    """Of everything that a key is made from, with each file's name. Suites may build on one another."""
    folders = [ENGINE / "core", ENGINE / "authoring", SUITES, SOLUTIONS]
    if assignment.suite.parent != SUITES:
        folders.append(assignment.suite)
    digest = hashlib.sha256(
        f"{seed} {assignment.lesson.name} {_library_versions()}".encode() + Path(__file__).read_bytes()
    )
    for number, folder in enumerate(folders):
        for path in _inputs(folder):
            content = hashlib.sha256(path.read_bytes()).hexdigest()
            digest.update(f"{number} {path.relative_to(folder).as_posix()!a} {content}\n".encode())
    return digest.hexdigest()[:24]


def _inputs(folder: Path) -> Iterator[Path]:
    """Any file may be one, since a suite can read what it likes."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__pycache__" or not os.access(path, os.R_OK):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not _is_unrelated(path):
            yield from _inputs(path)


def _is_unrelated(folder: Path) -> bool:
    """A suite's samples, a virtual environment, a results folder, or a link back to a folder above."""
    return (
        (folder.name == "samples" and any(folder.with_name(n).exists() for n in ("suite.py", *LESSON_FILES)))
        or any((folder / sign).exists() for sign in ("pyvenv.cfg", ".checksums.json"))
        or (folder.is_symlink() and folder.parent.resolve().is_relative_to(folder.resolve()))
    )


def _library_versions() -> list[bytes]:
    """Of those that draw the cases and compute their results. Importing torch to ask takes a second."""
    specs = map(find_spec, ("numpy", "scipy", "torch"))
    files = [Path(spec.origin).with_name("version.py") for spec in specs if spec and spec.origin]
    return [file.read_bytes() for file in files if file.exists()]
