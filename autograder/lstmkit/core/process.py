"""How marking talks to the process that runs a student's code, and a plain such process for any OS."""

import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import IO, Protocol, TypeVar, cast

from .errors import InputError

MAX_MESSAGE_BYTES = 32 * 2**20
HEADER_BYTES = 4
WALL_CLOCK_FACTOR = 2  # a plain worker's budget also runs while other programs have the core

# The folder from which `python -m` finds this package, whatever it is called and wherever it was put.
PACKAGE_HOME = Path(__file__).parents[str(__package__).count(".") + 1]

# One thread and a fixed hash seed make marks repeat.
WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:replace",
    "PYTHONSAFEPATH": "",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",
}

T = TypeVar("T")


class OutOfTime(Exception):
    pass


class WorkerLost(Exception):
    """The worker ended, went over a limit, or sent something that is no message."""


class Process(Protocol):
    """A process that runs `worker.serve`. After `OutOfTime` or `WorkerLost` it can only be closed."""

    def allow(self, seconds: float) -> None:
        """Start a new time budget, which the sends and receives that follow share."""

    def send(self, message: bytes) -> None: ...

    def receive(self) -> bytes: ...

    def close(self) -> None: ...


class Launcher(Protocol):
    def start(self, preload: frozenset[str]) -> Process:
        """A fresh worker, in which the heavy modules of `preload` are already imported."""


def frame(message: bytes) -> bytes:
    return len(message).to_bytes(HEADER_BYTES, "big") + message


def read_message(read: Callable[[int], bytes]) -> bytes:
    """The next framed message, where `read(n)` gives up to n bytes. EOFError if there is none."""

    def exactly(size: int) -> bytes:
        data = bytearray()
        while len(data) < size:
            if not (chunk := read(size - len(data))):
                raise EOFError("the process ended")
            data += chunk
        return bytes(data)

    size = int.from_bytes(exactly(HEADER_BYTES), "big")
    if size > MAX_MESSAGE_BYTES:
        raise EOFError(f"a message is over {MAX_MESSAGE_BYTES >> 20} MB")
    return exactly(size)


def write_message(stream: IO[bytes], message: bytes) -> None:
    stream.write(frame(message))
    stream.flush()


def last_line(errors: IO[bytes]) -> str:
    errors.seek(0)
    return errors.read().decode(errors="replace").strip().rpartition("\n")[2]


def import_installed(modules: Iterable[str]) -> None:
    """A module that is missing is reported later, by the student's own import of it."""
    for module in modules:
        with suppress(ImportError):
            import_module(module)


def silence_standard_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    os.close(nowhere)


class PlainProcess:
    def __init__(self, preload: frozenset[str]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="lstmkit-", ignore_cleanup_errors=True)
        self._deadline = 0.0
        with tempfile.TemporaryFile() as errors:
            self._child = subprocess.Popen(
                [sys.executable, "-m", __name__, self._scratch.name, *sorted(preload)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=PACKAGE_HOME,
                env=os.environ | WORKER_ENVIRONMENT,
            )
            self._requests = cast(IO[bytes], self._child.stdin)
            self._replies = cast(IO[bytes], self._child.stdout)
            try:
                read_message(self._replies.read)  # sent once it is ready, so that starting costs no budget
            except EOFError:
                self.close()
                raise InputError(f"Python could not start a worker: {last_line(errors)}") from None

    def allow(self, seconds: float) -> None:
        self._deadline = time.monotonic() + WALL_CLOCK_FACTOR * seconds

    def send(self, message: bytes) -> None:
        self._in_time(lambda: write_message(self._requests, message))

    def receive(self) -> bytes:
        return self._in_time(lambda: read_message(self._replies.read))

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
        self._scratch.cleanup()

    def _in_time(self, transfer: Callable[[], T]) -> T:
        """Windows cannot wait on a pipe with a time limit, but can wait on a thread."""
        done: list[T] = []

        def carry() -> None:
            with suppress(EOFError, OSError, ValueError):
                done.append(transfer())

        courier = threading.Thread(target=carry, daemon=True)
        courier.start()
        courier.join(self._deadline - time.monotonic())
        if courier.is_alive():
            raise OutOfTime
        if not done:
            raise WorkerLost
        return done[0]


class PlainLauncher:
    """Starts each worker as a new interpreter. It needs no fork, and confines nothing."""

    def start(self, preload: frozenset[str]) -> Process:
        return PlainProcess(preload)


def _work(scratch: str, *preload: str) -> None:
    del sys.path[0]  # PACKAGE_HOME: only the files that are handed in may be importable
    os.chdir(scratch)
    requests, replies = os.fdopen(os.dup(0), "rb", buffering=0), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    from .worker import serve

    import_installed(preload)
    silence_standard_streams()
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        """Ends the worker when the grader is gone, even in the middle of an endless loop."""
        with suppress(EOFError):
            while True:
                inbox.put(read_message(requests.read))
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    write_message(replies, b"")
    try:
        serve(inbox.get, lambda message: write_message(replies, message))
    finally:
        os._exit(0)  # without waiting for threads that the student started


if __name__ == "__main__":
    _work(*sys.argv[1:])
