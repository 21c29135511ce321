"""The program of a worker. It is sent code and inputs, and returns arrays."""

import __future__

import linecache
import sys
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType

import numpy as np

from ..key.codec import encode, plain
from . import surroundings
from .host import Host
from .protocol import (
    AT_THE_END,
    SHELL,
    At,
    Call,
    CallAll,
    Load,
    Replay,
    Resume,
    Setting,
    read_request,
    step_file,
)
from .replayer import Replayer

WARM_UP_ROUNDS = 20  # Python specialises code that it has run often


def serve(receive: Callable[[], bytes], send: Callable[[bytes], None]) -> None:
    sys.path.insert(0, "")  # as in a kernel, the files beside the notebook can be imported
    with suppress(EOFError):
        match read_request(receive()):
            case Load() as request:
                _load(Host(receive, send), request)
            case Replay() as request:
                Replayer(Host(receive, send), request).run()


def _load(host: Host, request: Load) -> None:
    module = ModuleType("__main__")
    host.move_in(module, request.setting, lambda question: None)
    namespace = vars(module)
    namespace |= {"print": surroundings.print_to_files, "display": surroundings.Unseen}
    host.runner.add_placeholders()
    kept = {*request.setting.functions, *request.kept}
    unevaluated_annotations = __future__.annotations.compiler_flag  # so a missing one cannot cost a mark
    for index, source in enumerate(request.steps):
        if (index, 0) in request.skipped:
            continue
        if request.announce:
            host.tell(At(index, 0))
        linecache.cache[step_file(index)] = (0, None, source.splitlines(keepends=True), "")  # for `inspect`
        before = {name: namespace[name] for name in kept if callable(namespace.get(name))}
        try:
            exec(compile(source, step_file(index), "exec", unevaluated_annotations), namespace)
        except (Exception, SystemExit) as error:
            host.note_failure(index, 0, error)
        namespace |= {name: value for name, value in before.items() if not callable(namespace.get(name))}
        host.runner.watch()
    host.pause(AT_THE_END)


def warm_up() -> None:
    """Pay once, before any fork, for what each worker would otherwise do on first use."""
    if SHELL in sys.modules:
        sys.modules[SHELL].replay_shell()
    load = Load(Setting(["f"], [], "", {}), ["def f(z):\n return z['z'] @ z['z']"], [], [], False)
    calls = CallAll([Call("f", encode([("", ({"z": np.eye(4)},)), ("", ())]), True, [])])
    for _ in range(WARM_UP_ROUNDS):
        requests = map(encode, (calls, Resume()))
        _load(Host(requests.__next__, lambda message: None), load)
        _everyday_numpy(np.eye(4))


def _everyday_numpy(z: np.ndarray) -> None:
    parts = np.split(np.hstack([z.T @ z, np.zeros(z.shape)]), 2)
    mixed = np.stack([np.exp(-parts[0]) * np.tanh(parts[1]), 1 / (1 + parts[0]) - parts[1][0]], axis=1)
    norms = np.linalg.norm(np.where(mixed > 0, np.clip(mixed, 0, 1), mixed**2), axis=2)
    encode(plain((norms, np.repeat([1, 2], 2) + z)))
