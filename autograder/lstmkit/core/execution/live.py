"""The answers in a student's own kernel or script, behind the same interface as a worker."""

import inspect
import io
import linecache
import sys
from collections.abc import Collection
from contextlib import nullcontext, redirect_stdout
from typing import Any

from ..key import Key
from ..source.document import Cell, Document
from ..source.program import is_stub
from .batch import CaseBatch, Run
from .failure import Failure
from .plan import Place
from .runner import Runner


class LiveSession:
    def __init__(self, namespace: dict[str, Any], key: Key) -> None:
        self._runner = Runner(namespace, key.functions, key.drivers)
        self._stubs = key.stubs
        self._quiet = False

    def run(self, batch: CaseBatch, stand_ins: Collection[str] = ()) -> Run:
        replaced = self._runner.watch()
        try:
            # A student who debugs with print sees their cases once, and not every probe after them.
            with redirect_stdout(io.StringIO()) if self._quiet else nullcontext():
                reply, forbidden = self._runner.call(
                    batch.question.id, batch.calls, batch.question.from_scratch
                )
        finally:
            self._runner.namespace.update(replaced)
            self._quiet = True
        undefined = {output.name for output in batch.outputs(reply) if isinstance(output, Failure)}
        return Run(reply, reached=self._runner.reached | undefined, forbidden=forbidden)

    def place(self, failure: Failure) -> Place | None:
        if not failure.file:
            return None
        count = getattr(getattr(_shell(), "compile", None), "_filename_map", {}).get(failure.file)
        code = linecache.getline(failure.file, failure.line).strip()
        return Place(f"[{count}]" if count else "", failure.line, code)

    def why_unbound(self, name: str) -> Failure | None:
        return None

    def is_undone(self, name: str) -> bool:
        if not self._runner.has(name):
            return True
        try:
            return is_stub(inspect.getsource(self._runner.namespace[name]), self._stubs[name])
        except (KeyError, OSError, TypeError):
            return False


def kernel_history(mentioning: str = "") -> Document:
    """The cells that this kernel has run, as they were typed. A script has no such record."""
    sources = shell.history_manager.input_hist_raw if (shell := _shell()) else ()
    return Document(tuple(Cell(n, source) for n, source in enumerate(sources, 1) if mentioning in source))


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
