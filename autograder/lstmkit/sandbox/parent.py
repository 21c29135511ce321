"""The warm parent: a fresh interpreter that forks confined workers, and clears up after them.

It is told nothing but "start", or the id of a worker to end, so a worker inherits no key and nobody's work.
It stops when the grader's end of the control socket closes, as it does however the grader dies.
"""

import gc
import json
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..core.execution import worker
from ..core.execution.process import read_message, write_message
from ..core.execution.startup import import_installed, silence_standard_streams
from . import files, limits, probe, routes, syscalls
from .warm_up import warm_up

Task = Callable[[int, Callable[[], None]], None]  # gets its end of the channel, and the call that confines it


class ForkServer:
    def __init__(self, root: str, private: list[Path]) -> None:
        self._root = root
        self._scratch: dict[int, str] = {}
        self._files = files.Landlocked(root, private) if files.has_landlock() else files.Unprivileged()
        self._syscalls = syscalls.SyscallFilter()
        self._limits = limits.kernel_limits()

    def start(self, task: Task) -> tuple[int, str, socket.socket]:
        scratch = tempfile.mkdtemp(dir=self._root)
        ours, theirs = socket.socketpair()
        if not (pid := os.fork()):
            try:
                ours.close()
                task(theirs.fileno(), partial(self._confine, scratch))
            finally:
                os._exit(0)
        theirs.close()
        self._scratch[pid] = scratch
        return pid, scratch, ours

    def end(self, pid: int) -> None:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        remove(self._scratch.pop(pid))
        if isinstance(self._files, files.Unprivileged):
            for stray in files.owned_by(files.spare_user(pid)):
                remove(stray)

    def end_all(self) -> None:
        for pid in list(self._scratch):
            self.end(pid)

    def _confine(self, scratch: str) -> None:
        silence_standard_streams()  # standard input is the control socket
        os.chdir(scratch)
        os.environ["HOME"] = tempfile.tempdir = scratch
        with suppress(OSError):  # if memory runs out all the same, the kernel is to end a worker first
            score = os.open("/proc/self/oom_score_adj", os.O_WRONLY)
            os.write(score, b"1000")
            os.close(score)
        syscalls.prctl(syscalls.PR_SET_NO_NEW_PRIVS, 1)
        self._files.enter(scratch)
        syscalls.prctl(syscalls.PR_SET_PDEATHSIG, signal.SIGKILL)  # a change of user would clear it
        for kind, limit in self._limits.items():
            resource.setrlimit(kind, (limit, limit))
        self._syscalls.install()


def remove(path: str) -> None:
    try:
        Path(path).rmdir()
    except OSError:
        # Unlike rmtree, these two cope with folders of any depth and any mode.
        for command in (["chmod", "-R", "u+rwX", path], ["rm", "-rf", path]):
            subprocess.run(command, check=False)


def run_worker(channel: int, confine: Callable[[], None]) -> None:
    confine()
    send = partial(write_message, os.fdopen(channel, "wb"))
    send(b"")
    worker.serve(partial(read_message, partial(os.read, channel)), send)


def confirm(server: ForkServer, private: list[Path]) -> None:
    def report(channel: int, confine: Callable[[], None]) -> None:
        write_message(os.fdopen(channel, "wb"), "; ".join(probe.faults(confine, private)).encode())

    pid, _, channel = server.start(report)
    with channel:
        faults = read_message(channel.recv)
    server.end(pid)
    if faults:
        sys.exit(faults.decode())


def attend(server: ForkServer, control: socket.socket) -> None:
    control.send(b"ready")
    while request := control.recv(32):
        if request == b"start":
            pid, scratch, channel = server.start(run_worker)
            with channel:
                socket.send_fds(control, [b"%d %s" % (pid, os.fsencode(scratch))], [channel.fileno()])
        else:
            server.end(int(request))


def main(preload: list[str], private: list[str]) -> None:
    del sys.path[0]  # the folder that holds lstmkit
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    os.umask(0o077)
    root = tempfile.mkdtemp(prefix="lstmkit-")
    try:
        Path(root).chmod(0o711)  # an unprivileged worker reaches its own folder, and finds no other
        # torch and Matplotlib make folders as they are imported, and the TA's own settings must not count.
        os.environ["HOME"] = tempfile.tempdir = root
        routes.keep_to_handles()
        gc.disable()  # imports make many objects, and no garbage
        import_installed(preload)
        warm_up()
        paths = list(map(Path, private))
        server = ForkServer(root, paths)
        try:
            confirm(server, paths)
            gc.freeze()  # or each worker's first collection would copy the whole heap
            gc.enable()
            attend(server, socket.socket(fileno=0))
        finally:
            server.end_all()
    finally:
        remove(root)


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
    os._exit(0)  # the grader is waiting, and torch takes long to unload
