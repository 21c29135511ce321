"""The rarer ways in which a sum or a product could have been another: its operators and its brackets."""

import ast
from collections.abc import Iterator

from .changes import Labelled, is_sum, kind_of, with_operators

RARER_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Div,),
    ast.Sub: (ast.Mult, ast.Div),
    ast.Mult: (ast.MatMult, ast.Sub, ast.FloorDiv),
    ast.Div: (ast.FloorDiv, ast.Sub, ast.Add),
    ast.FloorDiv: (ast.Div, ast.Mod),
    ast.BitXor: (ast.Pow,),
    ast.Mod: (ast.FloorDiv,),
}
PRODUCTS = (ast.Mult, ast.MatMult, ast.Div)


def other_arithmetic(node: ast.BinOp) -> Iterator[Labelled]:
    left, operator, right = node.left, node.op, node.right
    yield from with_operators(node, RARER_OPERATORS)
    yield from _regrouped(node)
    yield from _retyped(node)
    if not isinstance(operator, ast.Add | ast.Mult):
        yield f"turned {kind_of(operator)}", ast.BinOp(right, operator, left)
    if isinstance(operator, ast.Mult) and getattr(right, "value", None) == 2:
        yield "squared", ast.BinOp(left, ast.Pow(), right)
    match left, right:
        case ast.Call(function, [first], []), ast.Call(_, [second], []):
            yield "in one call", ast.Call(function, [ast.BinOp(first, operator, second)], [])


def _regrouped(node: ast.BinOp) -> Iterator[Labelled]:
    """With its brackets elsewhere."""
    left, operator, right = node.left, node.op, node.right
    if isinstance(left, ast.BinOp):
        yield "brackets right", ast.BinOp(left.left, left.op, ast.BinOp(left.right, operator, right))
    if isinstance(right, ast.BinOp):
        yield "brackets left", ast.BinOp(ast.BinOp(left, operator, right.left), right.op, right.right)
    operands, operators = _chain(node)
    if len(operators) > 2 and is_sum(node) and isinstance(operators[0], PRODUCTS):
        yield (
            "first factor outside",
            ast.BinOp(operands[0], operators[0], _from_chain(operands[1:], operators[1:])),
        )
    if len(operators) > 1 and isinstance(first := operands[0], ast.BinOp) and is_sum(first):
        yield "no brackets", _from_chain([first.left, first.right, *operands[1:]], [first.op, *operators])
    if inside := _with_more_inside(left, operator, right):
        yield "into the call", inside
    if isinstance(left, ast.Subscript) and is_sum(node):
        *axes, last = getattr(left.slice, "elts", None) or [left.slice]
        moved = ast.BinOp(last, operator, right)
        index = ast.Tuple([*axes, moved], ast.Load()) if axes else moved
        if not isinstance(last, ast.Slice):
            yield "into the index", ast.Subscript(left.value, index, ast.Load())
    match right:
        case ast.Call(function, [argument], []):
            yield "under the call", ast.Call(function, [ast.BinOp(left, operator, argument)], [])


def _with_more_inside(node: ast.expr, operator: ast.operator, last: ast.expr) -> ast.Call | None:
    """`f(a) + b` and then `+ c`, as `f(a + b + c)`."""
    if isinstance(node, ast.BinOp):
        node = _with_more_inside(node.left, node.op, node.right) or node
    if not (isinstance(node, ast.Call) and node.args):
        return None
    return ast.Call(node.func, [ast.BinOp(node.args[0], operator, last), *node.args[1:]], node.keywords)


def _retyped(node: ast.BinOp) -> Iterator[Labelled]:
    """With a + for a * or the reverse, which also changes what binds to what."""
    if not (is_sum(node) or isinstance(node.op, PRODUCTS)):
        return
    operands, operators = _chain(node)
    for place, operator in enumerate(operators if len(operators) > 1 else ()):
        for other in (ast.Add, ast.Sub) if isinstance(operator, PRODUCTS) else (ast.Mult, ast.MatMult):
            retyped = [*operators[:place], other(), *operators[place + 1 :]]
            yield f"operator {place} to {other.__name__}", _from_chain(operands, retyped)


def _chain(node: ast.expr, within_product: bool = False) -> tuple[list[ast.expr], list[ast.operator]]:
    """The operands and operators of an expression, as they stand outside any brackets."""
    if not isinstance(node, ast.BinOp) or not (
        isinstance(node.op, PRODUCTS) or (is_sum(node) and not within_product)
    ):
        return [node], []
    left = _chain(node.left, within_product=not is_sum(node))
    right = _chain(node.right, within_product=True) if is_sum(node) else ([node.right], [])
    return [*left[0], *right[0]], [*left[1], node.op, *right[1]]


def _from_chain(operands: list[ast.expr], operators: list[ast.operator]) -> ast.expr:
    if not operators:
        return operands[0]
    last = max(range(len(operators)), key=lambda place: (not isinstance(operators[place], PRODUCTS), place))
    left = _from_chain(operands[: last + 1], operators[:last])
    return ast.BinOp(left, operators[last], _from_chain(operands[last + 1 :], operators[last + 1 :]))
