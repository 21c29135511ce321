"""A worker as a plain interpreter. It runs on any system, and confines nothing."""

import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TypeVar, cast

from ..errors import InputError
from .process import OutOfTime, Process, WorkerLost, read_message, write_message
from .startup import PACKAGE_HOME, WORKER_ENVIRONMENT, import_installed, last_line, silence_standard_streams

WALL_CLOCK_FACTOR = 2  # a plain worker's budget also runs while other programs have the core

T = TypeVar("T")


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
