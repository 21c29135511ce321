"""Runs a few lines in a worker, through the real protocol."""

import json
import os
import subprocess
import sys
import textwrap
import time
from contextlib import closing
from pathlib import Path
from weakref import WeakSet

from lstmkit.core.execution.failure import Failure
from lstmkit.core.execution.protocol import Call, Done, Load, Setting, read_reply
from lstmkit.core.key.codec import decode, encode

HERE = Path(__file__).parent
# Only root has a second way to confine; for anyone else the lack of Landlock is a refusal.
KERNELS = {"landlock": (), "no-landlock": ("landlock",)} if os.geteuid() == 0 else {"landlock": ()}

# A worker loads code once, so this runs each snippet that it is then called with.
RUNS_SNIPPETS = "def f(source):\n exec(source, globals())\n return snippet()"
_loaded = WeakSet()


def load_request(source):
    return encode(Load(Setting(["f"], [], "", {}), [source], [], [], False))


def ask(process, code, seconds=20):
    """What `code` returns as a function's body, or the Failure that it raises."""
    source = "def snippet():\n" + textwrap.indent(f"import os, sys, time\n{textwrap.dedent(code)}", " ")
    process.allow(seconds)
    if process not in _loaded:
        _loaded.add(process)
        process.send(load_request(RUNS_SNIPPETS))
        process.receive()
    process.send(encode(Call("f", encode([("", (source,))]), False, [])))
    while not isinstance(reply := read_reply(process.receive()), Done):
        pass
    return decode(reply.outputs, (Failure,))[0]


def run(launcher, code, seconds=20, preload=()):
    with closing(launcher.start(frozenset(preload))) as process:
        return ask(process, code, seconds)


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return True


def is_gone(pid, scratch):
    return eventually(lambda: not is_running(pid) and not os.path.lexists(scratch))


def on_host(*lacks):
    """The start of a command that runs on a kernel without these features."""
    return [sys.executable, str(HERE / "host.py"), *(f"--no-{feature}" for feature in lacks)]


def grade(python, attempts, lacks=(), private=(), preload=(), **options):
    """Runs the attempts from a grader of its own."""
    job = json.dumps([True, list(map(str, private)), list(attempts), list(preload)])
    command = [*on_host(*lacks), python, HERE / "grader.py"]
    return subprocess.run(command, input=job, text=True, capture_output=True, **options)
