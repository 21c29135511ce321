"""The IPython shell in which a worker replays a file. Only such a worker imports it."""

import ast
import tempfile
from collections.abc import Callable, Coroutine
from functools import cache
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from traitlets.config import Config

from ..source.statements import SYNTAX_ERRORS


class NamingCompiler(CachingCompiler):
    next_name = ""

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        """Code that a magic compiles meanwhile keeps IPython's own names."""
        name, self.next_name = self.next_name, ""
        return name or super().get_code_name(raw_code, transformed_code, number)


class SparingTransformer(TransformerManager):
    def do_token_transforms(self, lines: list[str]) -> list[str]:
        """Plain Python holds no magics, and parsing is far quicker than IPython's search for them."""
        try:
            ast.parse("".join(lines))
        except SYNTAX_ERRORS:
            return super().do_token_transforms(lines)
        return lines


class ReplayShell(InteractiveShell):
    """A kernel without a screen, a keyboard or a command line."""

    def run_step(
        self,
        source: str,
        file: str,
        may_run: Callable[[int], bool],
        may_go_on: Callable[[int, BaseException], bool],
    ) -> None:
        """Runs one cell. It asks before each statement, and after each error, giving the line."""
        self._file, self._may_run, self._may_go_on = file, may_run, may_go_on
        self.compile.next_name = file
        result = self.run_cell(source, store_history=True)
        if result.error_before_exec:
            may_go_on(0, result.error_before_exec)

    async def run_ast_nodes(
        self,
        nodelist: list[ast.stmt],
        cell_name: str,
        interactivity: str = "last_expr",
        compiler: Any = compile,
        result: Any = None,
    ) -> bool:
        if cell_name != self._file:
            return await super().run_ast_nodes(nodelist, cell_name, interactivity, compiler, result)
        for node in nodelist:
            if self._may_run(node.lineno):
                shown = interactivity if node is nodelist[-1] else "none"
                result = ExecutionResult(result.info)
                await super().run_ast_nodes([node], cell_name, shown, compiler, result)
                error = result.error_before_exec or result.error_in_exec
                if error and not self._may_go_on(node.lineno, error):
                    return True
        return False

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        pass

    def system(self, cmd: str) -> None:  # type: ignore[override]
        """`!pip install` and its like do nothing. An answer that needed one fails, and says for want of what."""

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        raise PermissionError("the grader runs no shell commands")

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def enable_matplotlib(self, gui: str | None = None) -> tuple[str, str]:
        return "inline", "agg"

    def ask_exit(self) -> None:
        pass


def _run_without_loop(cell: Coroutine[Any, Any, Any]) -> Any:
    """An event loop would need a socket. A cell that really waits for something fails, and says so."""
    while True:
        try:
            cell.send(None)
        except StopIteration as finished:
            return finished.value


@cache
def replay_shell() -> ReplayShell:
    """Made once, before any fork."""
    config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"xmode": "Minimal"}})
    shell = ReplayShell.instance(
        config=config,
        ipython_dir=tempfile.mkdtemp(),
        compiler_class=NamingCompiler,
        input_transformer_manager=SparingTransformer(),
        loop_runner=_run_without_loop,
    )
    shell.db = {}  # its folder is out of a worker's reach
    timeit = shell.find_line_magic("timeit")
    shell.register_magic_function(
        lambda line, cell=None: timeit(f"-n1 -r1 {line}", cell, local_ns=shell.user_ns), "line_cell", "timeit"
    )
    return shell
