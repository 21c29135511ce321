"""The grader's side of confined workers."""

import json
import os
import select
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ..core.errors import InputError
from ..core.execution.process import Process, WorkerLost, frame, read_message
from ..core.execution.startup import PACKAGE_HOME, WORKER_ENVIRONMENT, last_line
from . import files, limits, routes
from .refusal import refusal

READ_BYTES = 2**16
SPARE_PARENTS_SHARE = 0.1  # of the memory, for the parents that a new worker has no use for


class ConfinedLauncher:
    def __init__(self, private: Iterable[Path]) -> None:
        self._landlock = files.has_landlock()
        if not self._landlock and os.geteuid() != 0:
            raise refusal(
                f"the kernel has no Landlock (version {files.LANDLOCK_ABI} or newer), and you are not root"
            )
        self._private = sorted(_staff_folders() | {path.resolve() for path in private})
        self._parents: dict[frozenset[str], Parent] = {}
        self._memory = limits.machine_memory()

    def start(self, preload: frozenset[str]) -> Process:
        self._make_room(preload)
        if preload not in self._parents:
            self._parents[preload] = Parent(preload, self._private, self._landlock)
        parent = self._parents[preload]
        # Idle parents do not count, so the allowance is the same whatever was graded before.
        taken = sum(other.memory for other in self._parents.values() if other is parent or other.workers)
        # The other half is for the grader, a second worker, idle parents, and pages that get copied.
        return parent.start(growth=(self._memory - taken) // 2)

    def close(self) -> None:
        while self._parents:
            self._parents.popitem()[1].close()

    def _make_room(self, needed: frozenset[str]) -> None:
        """Closes idle parents, the largest first, while memory is short."""
        idle = {kind: p.memory for kind, p in self._parents.items() if kind != needed and not p.workers}
        room = min(SPARE_PARENTS_SHARE * self._memory, limits.available_memory()) if idle else 0
        while sum(idle.values()) > room:
            largest = max(idle, key=idle.__getitem__)
            del idle[largest]
            self._parents.pop(largest).close()


class Parent:
    """A running `sandbox.parent`."""

    def __init__(self, preload: frozenset[str], private: list[Path], landlock: bool) -> None:
        self.landlock = landlock
        self.workers: set[int] = set()
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        settings = {"preload": sorted(preload), "private": [str(path) for path in private if path.exists()]}
        python_path = files.python_path()
        shut = [folder for folder in python_path if not (landlock or routes.anyone_can_reach(folder))]
        handles = {folder: os.open(folder, os.O_PATH) for folder in shut}
        entries = [f"{routes.HANDLES}/{handles[p]}" if p in handles else str(p) for p in python_path]
        with theirs, tempfile.TemporaryFile() as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-m", f"{__package__}.parent", json.dumps(settings)],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=errors,
                pass_fds=list(handles.values()),
                cwd=PACKAGE_HOME,
                env=_environment(entries),
                start_new_session=True,  # whatever ends the grader's group must leave it to clear up
            )
            for handle in (theirs.detach(), *handles.values()):
                os.close(handle)
            if not self._control.recv(32):
                self.close()
                raise refusal(last_line(errors))
        self.memory = limits.memory_of(self._process.pid)

    def start(self, growth: int) -> Process:
        try:
            self._control.send(b"start")
            reply, (handle,), _, _ = socket.recv_fds(self._control, 8192, 1)
            channel = socket.socket(fileno=handle)
            read_message(channel.recv)  # sent once it is confined
        except (OSError, ValueError, EOFError):
            raise InputError("No worker could be started. Is memory or disk space used up?") from None
        pid, scratch = reply.split(maxsplit=1)
        self.workers.add(int(pid))
        return ConfinedProcess(self, int(pid), os.fsdecode(scratch), channel, self.memory + growth)

    def end(self, pid: int) -> None:
        self.workers.discard(pid)
        with suppress(OSError):  # a parent that is gone took its workers along
            self._control.send(b"%d" % pid)

    def close(self) -> None:
        self._control.shutdown(socket.SHUT_RDWR)  # also for any fork of the grader that holds a copy
        self._control.close()
        self._process.wait()


class ConfinedProcess:
    def __init__(self, parent: Parent, pid: int, scratch: str, channel: socket.socket, memory: int) -> None:
        self._parent, self._pid, self._scratch, self._channel = parent, pid, scratch, channel
        self._channel.setblocking(False)
        self._watch = limits.Watch(pid, memory)
        self._poll = select.poll()
        self._unread = memoryview(b"")
        self._unwatched = 0.0  # seconds of waiting since the last look

    def allow(self, seconds: float) -> None:
        self._watch.allow(seconds)

    def send(self, message: bytes) -> None:
        rest = memoryview(frame(message))
        try:
            while rest:
                with suppress(BlockingIOError):
                    rest = rest[self._channel.send(rest, socket.MSG_NOSIGNAL) :]
                if rest:
                    self._wait(select.POLLOUT)
        except OSError:
            raise WorkerLost("the process ended") from None

    def receive(self) -> bytes:
        try:
            return read_message(self._read)
        except EOFError as error:
            raise WorkerLost(str(error)) from None
        except OSError:
            raise WorkerLost("the process ended") from None

    def close(self) -> None:
        if self._channel.fileno() >= 0:
            self._parent.end(self._pid)
            self._channel.close()

    def _read(self, size: int) -> bytes:
        if not self._unread:
            self._wait(select.POLLIN)
            self._unread = memoryview(self._channel.recv(READ_BYTES))
        chunk, self._unread = self._unread[:size], self._unread[size:]
        return bytes(chunk)

    def _wait(self, event: int) -> None:
        self._poll.register(self._channel, event)
        ready = False
        while not ready:
            began = time.monotonic()
            ready = bool(self._poll.poll(1000 * (limits.TICK - self._unwatched)))
            self._unwatched += time.monotonic() - began
            if self._unwatched >= limits.TICK:
                self._look()
            self._watch.check_time()

    def _look(self) -> None:
        waited, self._unwatched = self._unwatched, 0.0
        # In this order, or a worker that has just replied would be charged for waiting on the grader.
        if self._watch.is_asleep() and not self._poll.poll(0):
            self._watch.charge_sleep(waited)
        strays = [] if self._parent.landlock else files.owned_by(files.spare_user(self._pid))
        self._watch.check_holdings([self._scratch, *strays])


def _staff_folders() -> set[Path]:
    """This lstmkit and any installed one, with their suites and solutions, or else the whole checkout."""
    specs = map(find_spec, ("lstmkit", "lstmkit.suites", "lstmkit.solutions"))
    folders = {Path(spec.origin).resolve().parent for spec in specs if spec and spec.origin}
    checkout = PACKAGE_HOME.resolve().parent
    installed = {(folder / "lstmkit").resolve() for folder in files.python_path()}
    return installed | ({checkout} if checkout / "solutions" in folders else folders)


def _environment(python_path: list[str]) -> dict[str, str]:
    return WORKER_ENVIRONMENT | {
        "JOBLIB_MULTIPROCESSING": "0",  # or a preloaded scikit-learn would try to start processes
        "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""),  # some Pythons cannot start without it
        "MALLOC_ARENA_MAX": "1",  # or each thread would take 64 MB of the address space
        "MPL_IGNORE_SYSTEM_FONTS": "1",  # or each first import of Matplotlib would open them all
        "NUMPY_MADVISE_HUGEPAGE": "0",  # with huge pages, memory fills faster than it is watched
        "PYTHONPATH": os.pathsep.join(python_path),
        "TMPDIR": tempfile.gettempdir(),
        "USER": "student",
    }
