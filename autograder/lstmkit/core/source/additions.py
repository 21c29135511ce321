"""What may have been left out around one node of a program: a transpose, an activation, a term, a factor."""

import ast
from collections.abc import Iterator

from .changes import Labelled, Vocabulary, is_sum

AROUND_A_VALUE = ("_.T", "-_", "_.copy()", "1 - _", "2 * _", "_ / 2", "_ ** 2", "_ ** 0.5", "abs(_)")
AROUND_A_RESULT = (
    *("_[-1]", "_[0]", "_[:, -1]", "_[:, 0]", "_[::-1]", "_[:, None]"),
    *("_.sum(0)", "_.sum()", "_.mean()", "_.squeeze(-1)", "_.lower()", "4 * _", "0 * _", "0 * _ + 1"),
)
AROUND_AN_INDEX = ("_ + 1", "_ - 1", "-_")
AROUND_A_LOOP = ("list(_)[::-1]", "sorted(_)")
KEYWORDS = (
    ("axis", 0),
    ("axis", 1),
    ("axis", -1),
    ("keepdims", True),
    ("batch_first", True),
    ("reverse", True),
)
TEMPLATES = {
    text: ast.parse(text, mode="eval").body
    for text in (*AROUND_A_VALUE, *AROUND_A_RESULT, *AROUND_AN_INDEX, *AROUND_A_LOOP)
}
VALUES = (ast.Name, ast.Subscript, ast.Attribute, ast.Call, ast.BinOp, ast.UnaryOp)


def wrappings(node: ast.AST, parent: ast.AST, field: str, words: Vocabulary) -> Iterator[Labelled]:
    if not _is_value(node, field):
        return
    if isinstance(parent, ast.Slice) or field == "slice" or _is_range(parent):
        yield from _around(node, AROUND_AN_INDEX)
    elif field == "iter":
        yield from _around(node, AROUND_A_LOOP)
    elif isinstance(parent, ast.Tuple) and not isinstance(node, ast.Call):
        yield from _around(node, (*AROUND_AN_INDEX, *AROUND_A_VALUE))
    else:
        yield from _around(node, AROUND_A_VALUE)
    if isinstance(parent, ast.Assign | ast.AugAssign | ast.Return | ast.Call | ast.Dict):
        yield from _around(node, AROUND_A_RESULT)
    if isinstance(parent, ast.BinOp) or field in ("value", "values", "elts"):
        yield from ((f"in {ast.unparse(f)}", ast.Call(f, [node], [])) for f in words.functions)  # type: ignore[list-item]
    if isinstance(node, ast.Call):
        unused = (
            (name, value) for name, value in KEYWORDS if name not in {kept.arg for kept in node.keywords}
        )
        for name, value in unused:
            keywords = [*node.keywords, ast.keyword(name, ast.Constant(value))]
            yield f"{name}={value}", ast.Call(node.func, node.args, keywords)


def extensions(node: ast.AST, parent: ast.AST, field: str, words: Vocabulary) -> Iterator[Labelled]:
    """One more term, factor, divisor or argument. A whole sum or product gets it once."""
    if not (_is_value(node, field) and isinstance(node, ast.expr)) or isinstance(
        parent, ast.Subscript | ast.Attribute
    ):
        return
    within = type(parent.op) if isinstance(parent, ast.BinOp) else None
    is_whole = within is None and (
        isinstance(node, ast.BinOp) or not isinstance(parent, ast.Call | ast.Tuple)
    )
    operators: list[type] = []
    if is_whole or (is_sum(node) and within not in (ast.Add, ast.Sub)):
        operators += [ast.Add, ast.Sub]
    if is_whole or (within in (ast.Add, ast.Sub) and not is_sum(node)):
        operators += [ast.Mult]
    for operator in operators:
        yield from (
            (f"{operator.__name__} {n}", ast.BinOp(node, operator(), other))
            for n, other in enumerate(words.operands)
        )
    if is_whole or isinstance(parent, ast.Tuple):
        for name in words.counts:
            yield f"over {name}", ast.BinOp(node, ast.Div(), ast.Name(name, ast.Load()))
    if isinstance(node, ast.Call) and len(node.args) > 1:
        for name in words.names:
            yield f"with {name}", ast.Call(node.func, [*node.args, ast.Name(name, ast.Load())], node.keywords)


def _is_value(node: ast.AST, field: str) -> bool:
    return (
        isinstance(node, VALUES)
        and field != "func"
        and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    )


def _is_range(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range"


def _around(node: ast.AST, templates: tuple[str, ...]) -> Iterator[Labelled]:
    return ((text, _filled(TEMPLATES[text], node)) for text in templates)


def _filled(template: object, node: ast.AST) -> ast.AST:
    """A copy of the template, with `node` for its `_`."""

    def copied(part: object) -> object:
        if isinstance(part, list):
            return list(map(copied, part))
        if not isinstance(part, ast.AST):
            return part
        is_hole = isinstance(part, ast.Name) and part.id == "_"
        return node if is_hole else type(part)(*(copied(getattr(part, name, None)) for name in part._fields))

    return copied(template)  # type: ignore[return-value]
