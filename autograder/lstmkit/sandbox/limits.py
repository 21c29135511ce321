"""What a worker may use, and the watch that the grader keeps on it."""

import io
import os
import re
import resource
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..core.execution.process import OutOfTime, WorkerLost

MB = 2**20
ADDRESS_SPACE = 2048 * MB  # beyond the parent's, which a CUDA build of torch makes several GB by itself
FILE_BYTES = 16 * MB
OPEN_FILES = 32
SCRATCH_BYTES = 64 * MB
SCRATCH_ENTRIES = 1000
THREADS = 64

TICK = 0.01  # seconds of waiting between two looks at a worker


def memory_of(pid: int) -> int:
    """The resident memory of a process that no file backs."""
    _, resident, shared = _sizes(pid)
    if shared:
        return resident - shared
    # gVisor counts no page as shared here, and tells them apart only in this far longer file.
    return 1024 * sum(map(int, re.findall(rb"\nAnonymous: +(\d+)", _fact(pid, "smaps"))))


def _sizes(pid: int) -> list[int]:
    """The address space, the resident memory, and the part of that which files back."""
    return [int(pages) * resource.getpagesize() for pages in _fact(pid, "statm").split()[:3]]


def _fact(pid: int, name: str) -> bytes:
    with io.FileIO(f"/proc/{pid}/{name}") as file:
        return file.readall()


def _entries(folder: str) -> list[os.DirEntry[str]]:
    """A worker is looked at a hundred times a second, for which pathlib is too slow."""
    with os.scandir(folder) as entries:
        return list(entries)


def kernel_limits() -> dict[int, int]:
    """For the workers of this process."""
    wanted = {
        resource.RLIMIT_AS: _sizes(os.getpid())[0] + ADDRESS_SPACE,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: FILE_BYTES,
        resource.RLIMIT_NOFILE: OPEN_FILES,
    }
    ceilings = {kind: resource.getrlimit(kind)[1] for kind in wanted}
    return {k: n if ceilings[k] == resource.RLIM_INFINITY else min(n, ceilings[k]) for k, n in wanted.items()}


def machine_memory() -> int:
    """The smallest of the physical memory and the limits of this process's control groups."""
    sizes = [os.sysconf("SC_PHYS_PAGES") * resource.getpagesize()]
    with suppress(FileNotFoundError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controller, group = line.split(":", 2)
            name = "memory.limit_in_bytes" if controller else "memory.max"
            for folder in (Path(group), *Path(group).parents):
                with suppress(OSError, ValueError):  # no such limit, or "max"
                    sizes.append(int(Path(f"/sys/fs/cgroup/{controller}/{folder}/{name}").read_text()))
    return min(sizes)


def available_memory() -> int:
    """What all programs leave of the physical memory, other graders included."""
    found = re.search(rb"MemAvailable: +(\d+)", Path("/proc/meminfo").read_bytes())
    return 1024 * int(found[1]) if found else machine_memory()


class Watch:
    """Charges a worker for its CPU time and its sleep, and never for the time that it waits for a core."""

    def __init__(self, pid: int, memory: int) -> None:
        self._pid = pid
        self._memory = memory
        self._cpu_clock = ~pid << 3 | 2  # as clock_getcpuclockid(3) makes it
        self._spent_at = 0.0

    def allow(self, seconds: float) -> None:
        self._spent_at = time.clock_gettime(self._cpu_clock) + seconds

    def charge_sleep(self, seconds: float) -> None:
        # A much longer gap between two looks means that the grader itself was held up.
        self._spent_at -= min(seconds, 10 * TICK)

    def check_time(self) -> None:
        if time.clock_gettime(self._cpu_clock) > self._spent_at:
            raise OutOfTime

    def is_asleep(self) -> bool:
        """Whether no thread is running, waiting for a core or waiting for the disk."""
        for thread in self._threads():
            try:
                state = _fact(self._pid, f"task/{thread.name}/stat").rpartition(b") ")[2][:1]
            except (FileNotFoundError, ProcessLookupError):  # it has just ended
                return False
            if state in b"RD":
                return False
        return True

    def check_holdings(self, files: Iterable[str]) -> None:
        _, resident, _ = _sizes(self._pid)  # an upper bound, which is quick to get everywhere
        if resident > self._memory and memory_of(self._pid) > self._memory:
            raise WorkerLost("it used too much memory")
        if len(self._threads()) > THREADS:
            raise WorkerLost(f"it started over {THREADS} threads")
        if not _fit_in_scratch(files):
            raise WorkerLost(f"it wrote over {SCRATCH_BYTES // MB} MB, or over {SCRATCH_ENTRIES} files")

    def _threads(self) -> list[os.DirEntry[str]]:
        return _entries(f"/proc/{self._pid}/task")


def _fit_in_scratch(files: Iterable[str]) -> bool:
    paths, size = list(files), 0
    for path in paths:  # which grows, as folders are opened
        try:
            size += os.lstat(path).st_size
            with suppress(NotADirectoryError):
                paths += [entry.path for entry in _entries(path)]
        except FileNotFoundError:
            continue
        except OSError:  # a folder that cannot be measured could hold anything
            return False
        if size > SCRATCH_BYTES or len(paths) > SCRATCH_ENTRIES:
            return False
    return True
