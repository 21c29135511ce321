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
    variables = [found for found in dict.fromkeys(arguments + stored) if found not in ("self", "_")]
    strings = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    other_names = partial(_neighbours, words=variables)
    other_keys = partial(_neighbours, words=list(dict.fromkeys(strings)))
    seen = {original}
    for node in nodes:
        for _, change in basic_changes(node, other_names, other_keys):
            changed = copy.deepcopy(tree, memo={id(node): change})  # as if `change` were the node's copy
            code = ast.unparse(ast.fix_missing_locations(changed))
            if code not in seen:
                seen.add(code)
                yield Mutant(f"{name}: {_changed_line(original, code)}", code, (node.lineno, node.col_offset))


def _changed_line(original: str, code: str) -> str:
    pairs = zip(original.split("\n"), code.split("\n"), strict=False)
    before, after = next((old.strip(), new.strip()) for old, new in pairs if old != new)
    return f"without {before}" if after == "pass" else after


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
