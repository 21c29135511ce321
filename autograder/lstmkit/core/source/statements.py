"""The top-level statements of a document, whatever magics and syntax errors lie between them."""

import ast
import re
import symtable
import textwrap
import warnings
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

from .document import Document

PYTHON_CELL_MAGICS = ("time", "capture", "prun")
CELL_MAGIC = re.compile(r"\A(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+).*")
TIMED_LINE = re.compile(r"^([ \t]*(?:[\w, ]+=[ \t]*)?)%time[ \t]+", re.M)
MAGIC_LINE = re.compile(
    r"^([ \t]*)(?:(?:(\w+) *= *)?(?:%[a-z]|!(?!=))(?:.*\\\n)*.*|\?+[\w.]+|[\w.]+\?+)$", re.M
)
RUNS_CODE = re.compile(r"%(run|store|macro|rerun)\b")
STATEMENT_START = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
BROKEN_BINDING = re.compile(r"^(?:\w+ +(\w+) *[(:[]|(\w+) *=)", re.M)
SYNTAX_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)
MAX_JOINED_PIECES = 50
MAX_MAGIC_LINES = 100
SHORT_CELL_CHARACTERS = 10_000

Kind = Literal["import", "definition", "constant", "other", "magic", "broken"]


@dataclass(frozen=True, eq=False)
class Statement:
    line: int
    source: str
    kind: Kind
    binds: frozenset[str]  # "*" for `from module import *`
    uses: frozenset[str] = frozenset()  # global names, those in function bodies included
    salvaged: bool = False  # from a cell that a kernel would refuse whole
    cell: int = 0

    def in_cell(self, number: int) -> "Statement":
        return Statement(self.line, self.source, self.kind, self.binds, self.uses, self.salvaged, number)

    @property
    def is_acting(self) -> bool:
        return self.kind == "other" or self.source.startswith("@")

    @property
    def digest(self) -> int:
        """The same however an editor spaces the code."""
        return zlib.crc32("".join(self.source.split()).encode())

    @property
    def lines(self) -> range:
        return range(self.line, self.line + self.source.count("\n") + 1)


@lru_cache(maxsize=1)  # one document is asked several things in a row
def statements(document: Document) -> tuple[Statement, ...]:
    found = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for cell in document.cells:
            if cell.is_code:
                read = _read_short_cell if len(cell.source) < SHORT_CELL_CHARACTERS else _read_long_cell
                found += [statement.in_cell(cell.number) for statement in read(cell.source)]
    return tuple(found)


def _read_cell(source: str) -> tuple[Statement, ...]:
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    if (found := _parse(source, 1)) is not None:
        return tuple(found)
    magics = [Statement(1, "pass", "magic", frozenset())]  # only IPython can tell what this cell does
    if magic := CELL_MAGIC.match(source):
        if magic[1] not in PYTHON_CELL_MAGICS:
            return tuple(magics)
        source = "\n" * magic[0].count("\n") + source[magic.end() :]
    source = TIMED_LINE.sub(r"\1", source)
    magics += map(_magic, islice(MAGIC_LINE.finditer(source), MAX_MAGIC_LINES))
    source = MAGIC_LINE.sub(lambda line: line[1] + "pass" + "\n" * line[0].count("\n"), source)
    source = textwrap.dedent(source)
    if (found := _parse(source, 1)) is None:
        found = [replace(statement, salvaged=True) for statement in _salvage(source)]
    return (*magics, *found)


def _magic(line: re.Match[str]) -> Statement:
    binds = frozenset(filter(None, [line[2]]))
    uses = frozenset({"exec"} if RUNS_CODE.search(line[0]) else ())
    return Statement(line.string.count("\n", 0, line.start()) + 1, "pass", "magic", binds, uses)


# Most of a notebook is the skeleton's cells, which the whole class has in common.
_read_short_cell = lru_cache(maxsize=512)(_read_cell)
_read_long_cell = lru_cache(maxsize=3)(_read_cell)


def _salvage(source: str) -> Iterator[Statement]:
    """Cut at unindented lines, so that a syntax error takes only its own statement with it."""
    lines = source.split("\n")
    starts = [n for n, line in enumerate(lines) if n == 0 or STATEMENT_START.match(line)]
    starts = [n for index, n in enumerate(starts) if not (index and lines[starts[index - 1]].startswith("@"))]
    cuts = [*starts, len(lines)]
    piece = 0
    while piece < len(starts):
        text = "\n".join(lines[cuts[piece] : cuts[piece + 1]])
        # An unindented line may also lie inside a long string or brackets.
        last = min(piece + (MAX_JOINED_PIECES if _is_left_open(text) else 1), len(starts))
        for end in range(piece + 1, last + 1):
            if (found := _parse("\n".join(lines[cuts[piece] : cuts[end]]), cuts[piece] + 1)) is not None:
                yield from found
                piece = end
                break
        else:
            yield _broken(text, cuts[piece] + 1)
            piece += 1


def _is_left_open(text: str) -> bool:
    in_string = any(text.count(quote * 3) % 2 for quote in "'\"")
    return in_string or sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))


def _broken(source: str, line: int) -> Statement:
    names = frozenset(defined or assigned for defined, assigned in BROKEN_BINDING.findall(source))
    return Statement(line, source, "broken", names)


def _parse(source: str, first_line: int) -> list[Statement] | None:
    try:
        lines = source.split("\n")
        return [found for node in ast.parse(source).body for found in _describe(node, lines, first_line)]
    except SYNTAX_ERRORS:
        return None


def first_line_of(node: Any) -> int:
    """A definition starts at its first decorator."""
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def _describe(node: ast.stmt, lines: list[str], first_line: int) -> Iterator[Statement]:
    start = first_line_of(node)
    line = start + first_line - 1
    match node:
        case ast.Import(names) | ast.ImportFrom(_, names):
            # One by one, so that a missing module does not take the others with it.
            for alias in names:
                node.names = [alias]
                yield Statement(
                    line, ast.unparse(node), "import", frozenset({alias.asname or alias.name.split(".")[0]})
                )
            return
        case ast.Expr(
            ast.Call(ast.Attribute(attr="run_cell_magic"), [ast.Constant(magic), _, ast.Constant(str(body))])
        ):
            # How a notebook exported as a script spells a cell magic.
            if magic in PYTHON_CELL_MAGICS:
                yield from (replace(statement, line=line) for statement in _read_cell(body))
            return
        case ast.Expr(ast.Constant()) | ast.Pass():
            return
        case ast.FunctionDef() | ast.ClassDef() | ast.Assign([ast.Name()], ast.Lambda()):
            kind: Kind = "definition"
        case ast.Assign(targets, value) if _only(ast.Constant, [value]) and _only(ast.Name, targets):
            kind = "constant"
        case _:
            kind = "other"
    own_lines = lines[start - 1 : node.end_lineno]
    shares_a_line = node.col_offset or own_lines[-1].encode()[node.end_col_offset :].lstrip().startswith(b";")
    source = ast.unparse(node) if shares_a_line else "\n".join(own_lines)
    try:
        table = symtable.symtable(source, "", "exec")
    except SyntaxError:
        yield _broken(source, line)
        return
    binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    uses = {s.get_name() for s in table.get_symbols() if s.is_referenced()}
    uses.update(_inner_globals(table))
    yield Statement(line, source, kind, _as_written(binds, source), _as_written(uses, source))


def _only(kind: type, nodes: list[ast.expr]) -> bool:
    """Whether each node is of this kind, or a tuple of such."""
    return all(
        _only(kind, node.elts) if isinstance(node, ast.Tuple) else isinstance(node, kind) for node in nodes
    )


def _as_written(names: set[str], source: str) -> frozenset[str]:
    """Without the names that the compiler makes up."""
    return frozenset(
        name for name in names if not name.startswith((".", "__")) or name in source and name.isidentifier()
    )


def _inner_globals(table: symtable.SymbolTable) -> Iterator[str]:
    for child in table.get_children():
        if isinstance(child, symtable.Function):
            yield from child.get_globals()
        else:
            yield from (symbol.get_name() for symbol in child.get_symbols() if symbol.is_referenced())
        yield from _inner_globals(child)
