"""The program of a worker. It is sent code and inputs, and returns arrays."""

import __future__

import linecache
import sys
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType

from . import surroundings
from .host import Host
from .protocol import AT_THE_END, At, Load, Replay, read_request, step_file
from .replayer import Replayer


def serve(receive: Callable[[], bytes], send: Callable[[bytes], None]) -> None:
    sys.path.insert(0, "")  # as in a kernel, the files beside the notebook can be imported
    with suppress(EOFError):
        answer(receive, send)


def answer(receive: Callable[[], bytes], send: Callable[[bytes], None]) -> None:
    """Runs a student's code as the first request says, and then takes calls."""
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
