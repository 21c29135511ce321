"""Before any student's code runs, one worker tries what no worker may do."""

import os
import shlex
import socket
import stat
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy

from .files import SPARE_USER_IDS
from .routes import true_path


def faults(confine: Callable[[], None], private: Sequence[Path]) -> list[str]:
    """Confines this process, and says in what ways that did not hold."""
    samples = {path: _a_file_in(path) for path in private}
    try:
        confine()
    except Exception as error:
        return [f"the kernel refused ({error})"]

    forbidden: dict[str, Callable[[], object]] = {
        "open a socket": socket.socket,
        "signal another process": lambda: os.kill(os.getpid(), 0),
        "start a process": lambda: os.fork() or os._exit(0),
        "write outside its folder": (Path.cwd().parent / "outside").touch,
    }
    needed: dict[str, Callable[[], object]] = {
        f"read {tempfile.__file__}": Path(tempfile.__file__).read_bytes,
        f"read {numpy.__file__}": Path(numpy.__file__).read_bytes,
        f"write in {Path.cwd()}": (Path.cwd() / "inside").touch,
    }
    found = [f"a worker could {what}" for what, attempt in forbidden.items() if _works(attempt)]
    if _works(lambda: Path.cwd().chmod(0o777)) and Path.cwd().stat().st_mode & stat.S_IWOTH:
        found.append("a worker could change a file's permissions")
    found += [f"a worker could not {what}" for what, attempt in needed.items() if not _works(attempt)]
    if exposed := [str(path) for path, sample in samples.items() if _is_exposed(path, sample)]:
        found.append(f"a worker could read staff files (close them with `chmod o-rwx {shlex.join(exposed)}`)")
    return found


def _works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True


def _a_file_in(path: Path) -> Path:
    return next((Path(folder, names[0]) for folder, _, names in os.walk(path) if names), path)


def _is_exposed(path: Path, sample: Path) -> bool:
    if os.getuid() not in SPARE_USER_IDS:
        return _works(partial(sample.open, "rb"))
    # Only permissions stop this user, and they differ from file to file: the folder itself must be shut.
    routes = [path, *(Path(start, os.path.relpath(path, true_path(start))) for start in sys.path)]
    return any(os.access(route, os.R_OK if sample == path else os.X_OK) for route in routes)
