"""A process pool that knows which item each process holds, so a crash or a hang costs that item alone."""

import errno
import gc
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.text import Text

# Entered once in each process. The task yields ever fuller results for an item, and the last one counts.
OpenTask = Callable[[], AbstractContextManager[Callable[[Any], Iterator[Any]]]]

OUT_OF_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
SECONDS_TO_LEAVE = 2

HUNG = Text("it hung")
DIED = Text("its process died")
RAISED = Text("{error} in {file}, line {line}")


@dataclass(frozen=True)
class Finished:
    index: int
    result: Any  # the last that the task yielded, if any
    failure: Text | None = None  # why it did not run to its end


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_all(
    open_task: OpenTask, items: Sequence[Any], jobs: int, seconds: float, fork: bool
) -> Generator[Finished, None, None]:
    """One `Finished` for each item, in any order. Close the generator to end the processes.

    An item that fails gets a second try in a new process. An `InputError` or a full disk is the
    machine's fault, not the item's, and is raised here.
    """
    jobs = min(jobs, len(items))
    waiting = deque(range(len(items)))
    retried: set[int] = set()
    members: list[_Member] = []
    try:
        while waiting or any(member.busy for member in members):
            while waiting and (member := _free_member(members, open_task, jobs, fork)):
                index = waiting.popleft()
                member.give(index, items[index], seconds)
            busy = [member for member in members if member.busy]
            wait([member.pipe for member in busy], min(m.deadline for m in busy) - time.monotonic())
            for member in busy:
                if not (done := member.poll()):
                    continue
                if done.failure:
                    members.remove(member)
                    member.end()
                if done.failure and done.index not in retried:
                    retried.add(done.index)
                    waiting.appendleft(done.index)
                else:
                    yield done
    finally:
        for member in members:
            member.end()


class _Member:
    """One process of the pool, seen from the main one."""

    def __init__(self, open_task: OpenTask, fork: bool, core: int | None) -> None:
        self.core = core
        context: Any = multiprocessing.get_context("fork" if fork else "spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(open_task, far_end, core), daemon=True)
        self.process.start()
        far_end.close()
        self.busy = False

    def give(self, index: int, item: Any, seconds: float) -> None:
        self.index, self.result, self.deadline = index, None, time.monotonic() + seconds
        self.busy = True
        self._send(item)

    def poll(self) -> Finished | None:
        try:
            if not self.pipe.poll():
                return Finished(self.index, self.result, HUNG) if time.monotonic() > self.deadline else None
            kind, value = self.pipe.recv()
        except (EOFError, OSError):
            return Finished(self.index, self.result, DIED)
        if kind == "stop":
            raise value
        if kind == "result":
            self.result = value
            return None
        self.busy = False
        return Finished(self.index, self.result, value)

    def end(self) -> None:
        if not self.busy:
            self._send(None)
            self.process.join(SECONDS_TO_LEAVE)
        self.process.kill()  # its workers end when it does
        self.process.join()
        self.pipe.close()

    def _send(self, item: Any) -> None:
        with suppress(OSError):  # `poll` finds a dead process
            self.pipe.send(item)


def _free_member(members: list[_Member], open_task: OpenTask, jobs: int, fork: bool) -> _Member | None:
    if len(members) < jobs and all(member.busy for member in members):
        members.append(_Member(open_task, fork, _spare_core(members, jobs)))
    return next((member for member in members if not member.busy), None)


def _spare_core(members: list[_Member], jobs: int) -> int | None:
    """A process and its worker take turns, which is quickest on one core. With cores to spare, they roam."""
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
    return min(cores - {member.core for member in members}) if jobs == len(cores) else None


def _keep_to(core: int) -> None:
    """As a batch job, this process lets its worker run on, and does not wake for each message."""
    os.sched_setaffinity(0, {core})
    with suppress(OSError):  # gVisor has one policy only
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _serve(open_task: OpenTask, pipe: Connection, core: int | None) -> None:
    if core is not None:
        _keep_to(core)
    gc.freeze()  # what came from the main process is never garbage
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process, which ends this one
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_follow_parent, daemon=True).start()
    try:
        with open_task() as task:
            for item in iter(pipe.recv, None):
                for result in task(item):
                    pipe.send(("result", result))
                pipe.send(("done", None))
    except Exception as error:
        ours = isinstance(error, InputError) or (isinstance(error, OSError) and error.errno in OUT_OF_DISK)
        with suppress(OSError):
            pipe.send(("stop", error) if ours else ("done", _describe(error)))


def _describe(error: Exception) -> Text:
    """Enough for a bug report."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return RAISED.fill(error=f"{error!r:.300}", file=Path(frame.filename).name, line=frame.lineno)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
