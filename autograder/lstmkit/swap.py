"""Replaces some of a folder's entries all together, or not at all.

The new entries are written to `new`, in the folder's work folder. The old ones move to `leaving`, which is
renamed `left` once it has them all, and `trash` once the new ones are in place. So whichever of these is found
tells how far a killed run got.
"""

import json
import shutil
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from .core.errors import InputError

WORK = ".lstmkit"
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}  # what a system leaves in any folder


class Busy(InputError):
    pass


@dataclass(frozen=True)
class Swap:
    folder: Path
    names: Collection[str]  # the entries that it replaces

    @contextmanager
    def staging(self, briefly: bool = False) -> Iterator[Path]:
        """An empty folder for the new entries. Another run waits if this one is brief, and else is refused."""
        work = self.folder / WORK
        work.mkdir(parents=True, exist_ok=True)
        with ExitStack() as locks:
            # Every run passes through the queue. A brief one holds it to the end, and so makes the others wait.
            queue = locks.enter_context(FileLock(work / "queue" / "lock"))
            try:
                locks.enter_context(FileLock(work / "lock").acquire(blocking=False))
            except Timeout:
                raise Busy(f"Another lstmkit is writing into {self.folder}. Wait for it to finish.") from None
            if not briefly:
                queue.release()
            self._roll_back()  # after a run that was killed
            try:
                (work / "new").mkdir()
                yield work / "new"
            except OSError as error:
                raise InputError(
                    f"lstmkit stopped, and the files in {self.folder} are as they were: {error}"
                ) from None
            finally:
                self._roll_back()

    def commit(self) -> None:
        """Only renames happen here, and they can be undone from any point before the last."""
        work = self.folder / WORK
        # For the run that rolls this one back, since it may replace other entries.
        (work / "names").write_text(json.dumps(list(self.names)), encoding="utf-8")
        _move(self.names, self.folder, work / "leaving")
        (work / "leaving").rename(work / "left")
        _move(self.names, work / "new", self.folder)
        (work / "left").rename(work / "trash")

    def _roll_back(self) -> None:
        work = self.folder / WORK
        if (work / "left").exists():
            _move(self._names_in_flight(), self.folder, work / "new")
            (work / "left").rename(work / "leaving")
        if (work / "leaving").exists():
            _move([path.name for path in (work / "leaving").iterdir()], work / "leaving", self.folder)
        for name in ("new", "leaving", "trash"):
            shutil.rmtree(work / name, ignore_errors=True)
        (work / "names").unlink(missing_ok=True)

    def _names_in_flight(self) -> Collection[str]:
        """The first release did not record them."""
        path = self.folder / WORK / "names"
        return json.loads(path.read_bytes()) if path.exists() else self.names


def check_vacant(folder: Path, allowed: Collection[str] = ()) -> None:
    """Refuses a folder with entries of somebody's own, which a swap might replace."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a new or empty folder.")
    if others := sorted({path.name for path in folder.glob("*")} - {*allowed, WORK, *LITTER}):
        raise InputError(f"{folder} holds other files, such as {others[0]}. Give a new or empty folder.")


def _move(names: Collection[str], source: Path, target: Path) -> None:
    target.mkdir(exist_ok=True)
    for name in names:
        if (source / name).exists():
            (source / name).replace(target / name)
