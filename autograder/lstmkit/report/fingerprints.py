"""Code as numbers that renaming, comments, type hints and layout do not change, and anything else does."""

import ast
import warnings
from dataclasses import dataclass
from hashlib import blake2b

from ..core.source.statements import SYNTAX_ERRORS

IGNORED_FIELDS = {"annotation", "returns", "ctx", "kind", "type_comment", "type_ignores"}
VARIABLE_FIELDS = {(ast.Name, "id"), (ast.arg, "arg"), (ast.FunctionDef, "name"), (ast.ClassDef, "name")}
VARIABLE = "$"  # starts no other token, since constants are written with ascii()


@dataclass(frozen=True, slots=True)
class Line:
    """A statement, without the statements inside it."""

    fingerprint: int
    first: int  # line numbers, from 1
    last: int


@dataclass(frozen=True, slots=True)
class Shape:
    whole: int
    lines: tuple[Line, ...]


def shape_of(code: str) -> Shape | None:
    """None for code that Python cannot read."""
    reader = _Reader()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about the student's escapes
            tree = ast.parse(code)
        reader.read(tree, [])
    except SYNTAX_ERRORS:
        return None
    lines = (Line(_hash(tokens, reader.bound), first, last) for tokens, first, last in reader.statements)
    every = [token for tokens, _, _ in reader.statements for token in tokens]
    return Shape(_hash(every + reader.nesting, reader.bound), tuple(lines))


class _Reader:
    """Flattens a tree into the tokens of each statement."""

    def __init__(self) -> None:
        self.statements: list[tuple[list[str], int, int]] = []
        self.nesting: list[str] = []
        self.bound: set[str] = set()  # only these can be renamed: `sigmoid` for `tanh` is other code

    def read(self, node: ast.AST, tokens: list[str]) -> None:
        kind = type(node)
        tokens.append(kind.__name__)
        for field in node._fields:
            if field in IGNORED_FIELDS:
                continue
            value = getattr(node, field, None)
            if isinstance(value, ast.AST):
                self.read(value, tokens)
            elif isinstance(value, list):
                self._read_all(value, tokens)
            elif (kind, field) in VARIABLE_FIELDS:
                tokens.append(f"{VARIABLE}{value}")
                if not (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)):
                    self.bound.add(tokens[-1])
            else:
                tokens.append(ascii(value))

    def _read_all(self, items: list[object], tokens: list[str]) -> None:
        for item in items:
            if isinstance(item, ast.stmt):
                self._read_statement(item)
            elif isinstance(item, ast.AST):
                self.read(item, tokens)
            else:
                tokens.append(ascii(item))
        tokens.append("]")
        if items and isinstance(items[0], ast.stmt):
            self.nesting.append(f"a block ends at {len(self.statements)}")

    def _read_statement(self, node: ast.stmt) -> None:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return  # a docstring is a comment
        body = getattr(node, "body", None)
        last = node.lineno if body else node.end_lineno or node.lineno
        tokens: list[str] = []
        self.statements.append((tokens, node.lineno, last))
        self.read(node, tokens)


def _hash(tokens: list[str], bound: set[str]) -> int:
    """Variables are numbered as they first appear, so a swap of two is not a renaming."""
    numbers: dict[str, str] = {}
    renamed = [numbers.setdefault(t, f"#{len(numbers)}") if t in bound else t for t in tokens]
    return int.from_bytes(blake2b(" ".join(renamed).encode(), digest_size=8).digest(), "big")
