"""Small mechanical changes to a reference answer.

Mutation libraries change operators and constants. The slips of an array program are also a neighbouring
name or key, a lost activation and a lost transpose, so the few operators here are our own.
"""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ..core.source.changes import basic_changes


@dataclass(frozen=True)
class Mutant:
    description: str  # the changed line
    code: str
    position: tuple[int, int]  # where the changed node starts in the original


def mutants(name: str, source: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    original = ast.unparse(tree)
    nodes = list(_body_nodes(tree))
    stored = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    arguments = [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
    names = [found for found in dict.fromkeys(arguments + stored) if found not in ("self", "_")]
    keys = list(
        dict.fromkeys(n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str))
    )
    seen = {original}
    for node in nodes:
        for _, change in basic_changes(
            node, partial(_neighbours, words=names), partial(_neighbours, words=keys)
        ):
            code = ast.unparse(ast.fix_missing_locations(copy.deepcopy(tree, {id(node): change})))
            if code not in seen:
                seen.add(code)
                pairs = zip(original.split("\n"), code.split("\n"), strict=False)
                before, after = next(pair for pair in pairs if pair[0] != pair[1])
                line = f"without {before.strip()}" if after.strip() == "pass" else after.strip()
                yield Mutant(f"{name}: {line}", code, (node.lineno, node.col_offset))


def _body_nodes(node: ast.AST) -> Iterator[ast.expr | ast.stmt]:
    """In reading order, without signatures and docstrings."""
    children = node.body if isinstance(node, ast.FunctionDef | ast.ClassDef) else ast.iter_child_nodes(node)
    for child in children:
        if not (isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)):
            if isinstance(child, ast.expr | ast.stmt):
                yield child
            yield from _body_nodes(child)


def _neighbours(word: str, words: list[str]) -> list[str]:
    if word not in words:
        return []
    index = words.index(word)
    return [other for other in (words[index - 1], words[(index + 1) % len(words)]) if other != word]
