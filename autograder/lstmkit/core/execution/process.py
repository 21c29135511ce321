"""How the grader talks to the process that runs a student's code."""

from collections.abc import Callable
from typing import IO, Protocol

MAX_MESSAGE_BYTES = 32 * 2**20
HEADER_BYTES = 4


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
