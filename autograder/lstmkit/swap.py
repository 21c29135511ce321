"""Replaces some of a folder's entries all together, or not at all."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from .core.errors import InputError

WORK = ".lstmkit"
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}  # what a system leaves in any folder


@dataclass(frozen=True)
class Swap:
    folder: Path
    names: Collection[str]  # the entries that it replaces

    @contextmanager
    def staging(self) -> Iterator[Path]:
        """An empty folder for the new entries. Nobody else can swap meanwhile."""
        work = self.folder / WORK
        work.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(work / "lock").acquire(blocking=False)
        except Timeout:
            raise InputError(
                f"Another lstmkit is writing into {self.folder}. Wait for it to finish."
            ) from None
        with lock:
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
        self._move(self.folder, work / "leaving")
        (work / "leaving").rename(work / "left")
        self._move(work / "new", self.folder)
        (work / "left").rename(work / "trash")

    def _roll_back(self) -> None:
        work = self.folder / WORK
        if (work / "left").exists():
            self._move(self.folder, work / "new")
            (work / "left").rename(work / "leaving")
        if (work / "leaving").exists():
            self._move(work / "leaving", self.folder)
        for name in ("new", "leaving", "trash"):
            shutil.rmtree(work / name, ignore_errors=True)

    def _move(self, source: Path, target: Path) -> None:
        target.mkdir(exist_ok=True)
        for name in self.names:
            if (source / name).exists():
                (source / name).replace(target / name)
