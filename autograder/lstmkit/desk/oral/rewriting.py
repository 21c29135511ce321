"""An edit that a worker made to a tree, as a change of the student's own text."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass

from ...core.execution.protocol import Spot
from ...core.source.changes import basic_changes
from ...core.source.statements import SYNTAX_ERRORS

OPERATOR = re.compile(rb"[-+*/@]+=?")
LONGEST_PART = 45  # characters, so that a question can be said aloud


@dataclass(frozen=True)
class Rewrite:
    line: int  # from 1
    before: str
    old: str
    new: str
    after: str
    is_crude: bool  # it puts in another variable or drops an operand, which seldom makes a good question


def rewrite_at(source: str, line: int, spot: Spot) -> Rewrite | None:
    """None unless it is certain, short, and means as text just what the worker ran."""
    try:
        tree = ast.parse(source)
    except SYNTAX_ERRORS:
        return None
    found = [
        (node, new)
        for node in ast.walk(tree)
        if _may_be_at(node, line, spot)
        for label, new in basic_changes(node, lambda _: _last_word(spot), lambda _: _last_word(spot))
        if label == spot.label
    ]
    if len(found) != 1:
        return None
    ((node, new),) = found
    lines = source.split("\n")
    code = lines[line - 1].encode()  # the parser counts columns in bytes
    meant = ast.dump(deepcopy(tree, memo={id(node): new}))  # a copy with `new` in place of `node`
    loses_an_operand = isinstance(node, ast.BinOp) and new in (node.left, node.right)
    is_crude = isinstance(node, ast.Name) or loses_an_operand
    for start, end, words in _spellings(code, node, new):
        before, old, after = (part.decode() for part in (code[:start], code[start:end], code[end:]))
        edited = [*lines[: line - 1], before + words + after, *lines[line:]]
        with suppress(*SYNTAX_ERRORS):
            if ast.dump(ast.parse("\n".join(edited))) == meant:
                is_short = max(len(old), len(words)) <= LONGEST_PART
                return Rewrite(line, before, old, words, after, is_crude) if is_short else None
    return None


def _last_word(spot: Spot) -> list[str]:
    """The name or key that a label such as "f to i" ends in."""
    return [spot.label.rpartition(" ")[2]]


def _may_be_at(node: ast.AST, line: int, spot: Spot) -> bool:
    """For a name or a constant, a spot covers what it is part of."""
    if not isinstance(node, ast.expr | ast.stmt) or not node.lineno == node.end_lineno == line:
        return False
    start, end = node.col_offset, node.end_col_offset or 0
    if isinstance(node, ast.Name | ast.Constant):
        return spot.start <= start and end <= (spot.end or end)
    return (start, end) == (spot.start, spot.end)


def _spellings(code: bytes, node: ast.AST, new: ast.AST) -> Iterator[tuple[int, int, str]]:
    """What to replace, and by what: the least first."""
    start, end = _span(node)
    match node, new:
        case ast.BinOp(left, _, right), ast.BinOp() if not _is_from_source(new):
            sign = ast.unparse(ast.BinOp(ast.Name("a"), new.op, ast.Name("b"))).split()[1]
            if found := OPERATOR.search(code, _span(left)[1], _span(right)[0]):
                yield *found.span(), sign
        case ast.AugAssign(target, _, value), _:
            if found := OPERATOR.search(code, _span(target)[1], _span(value)[0]):
                yield *found.span(), "="
            return
        case ast.Constant(), ast.Constant(str(key)) if key.isidentifier():
            quote = code[end - 1 : end].decode()
            yield start, end, f"{quote}{key}{quote}"
    words = code[slice(*_span(new))].decode() if _is_from_source(new) else ast.unparse(new)
    yield start, end, words
    yield start, end, f"({words})"


def _is_from_source(node: ast.AST) -> bool:
    """A node that a change has made has no position."""
    return hasattr(node, "lineno")


def _span(node: ast.AST) -> tuple[int, int]:
    return node.col_offset, node.end_col_offset  # type: ignore[attr-defined]
