"""The answers in a student's own kernel or script, behind the same interface as a worker."""

import inspect
import io
import linecache
import re
import signal
import sys
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from dataclasses import replace
from typing import Any

from ..key import Key
from ..source.document import Cell, Document
from ..source.program import is_stub
from .batch import CaseBatch, Run
from .failure import Failure
from .plan import Place
from .protocol import Search, Searched, Spot
from .runner import Runner

SEARCH_SECONDS = 2  # for a trip, which should take a fortieth of that


class Overdue(BaseException):
    """A student's `except Exception` lets it through."""


class LiveSession:
    def __init__(self, namespace: dict[str, Any], key: Key) -> None:
        self._runner = Runner(namespace, key.functions, key.drivers)
        self._stubs = key.stubs
        self._quiet = False

    def run(self, batch: CaseBatch, stand_ins: Collection[str] = ()) -> Run:
        with self._watching():
            done = self._runner.call(batch.request())
        undefined = {output.name for output in batch.outputs(done.outputs) if isinstance(output, Failure)}
        return Run(done.outputs, reached=self._runner.reached | undefined, forbidden=done.forbidden)

    def search(self, batch: CaseBatch, stand_ins: Collection[str], start: int, work: int) -> Searched | None:
        with suppress(Overdue), self._watching(), _at_most(SEARCH_SECONDS):
            return self._runner.search(Search(replace(batch, edit=start).request(), work))
        return None

    @contextmanager
    def _watching(self) -> Iterator[None]:
        replaced = self._runner.watch()
        try:
            # A student who debugs with print sees their cases once, and not every probe after them.
            with redirect_stdout(io.StringIO()) if self._quiet else nullcontext():
                yield
        finally:
            self._runner.namespace.update(replaced)
            self._quiet = True

    def place(self, at: Failure | Spot) -> Place | None:
        if not at.file:
            return None
        return Place(_cell_of(at.file), at.line, linecache.getline(at.file, at.line).rstrip())

    def why_unbound(self, name: str) -> Failure | None:
        return None

    def is_undone(self, name: str) -> bool:
        if not self._runner.has(name):
            return True
        try:
            return is_stub(inspect.getsource(self._runner.namespace[name]), self._stubs[name])
        except (KeyError, OSError, TypeError):
            return False


@contextmanager
def _at_most(seconds: float) -> Iterator[None]:
    """Of CPU time. An edit may hang inside NumPy, where no loop is counted. Windows and a browser have no timer."""
    if sys.platform not in ("linux", "darwin") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def give_up(*_: object) -> None:
        raise Overdue

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before or signal.SIG_DFL)


def kernel_history(mentioning: str = "") -> Document:
    """The cells that this kernel has run, as they were typed. A script has no such record."""
    sources = shell.history_manager.input_hist_raw if (shell := _shell()) else ()
    return Document(tuple(Cell(n, source) for n, source in enumerate(sources, 1) if mentioning in source))


def cell_file(name: str) -> str:
    """The file name for a cell that has a name and no number, as the site's editors do."""
    return f"<cell {name}>"


def _cell_of(file: str) -> str:
    if named := re.fullmatch(cell_file("(.*)"), file):
        return named[1]
    count = getattr(getattr(_shell(), "compile", None), "_filename_map", {}).get(file)
    return f"[{count}]" if count else ""


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
