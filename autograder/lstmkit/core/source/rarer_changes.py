"""The other ways in which one node of a program could have been another."""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product
from typing import Any

from .changes import Labelled, Vocabulary, is_sum, kind_of, with_operators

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
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq)
# Functions and attributes that are taken for one another.
RELATIVES = (
    "sum mean max min median",
    "sum prod",
    "add subtract multiply divide",
    "maximum minimum",
    "std var mean",
    "zeros ones empty",
    "zeros_like ones_like empty_like copy",
    "hstack vstack concatenate stack",
    "split hsplit vsplit",
    "repeat tile",
    "exp log tanh sqrt abs square",
    "dot matmul outer multiply",
    "argmax argmin",
    "append extend",
    "lower upper",
    "any all",
    "isalpha isalnum isdigit",
    "squeeze unsqueeze",
    "reshape transpose permute",
    "keys values items",
    "findall split",
)
MOST_PERMUTED = 4


def rarer_changes(node: ast.AST, words: Vocabulary) -> Iterator[Labelled]:
    match node:
        case ast.BinOp():
            yield from _other_arithmetic(node)
        case ast.Constant(value):
            yield from _other_constants(value, words)
        case ast.Call():
            yield from _other_calls(node, words)
        case ast.Slice():
            yield from _other_slices(node, words)
        case ast.stmt():
            yield from _other_statements(node)
        case ast.BoolOp(operator, values):
            yield (
                f"not {kind_of(operator)}",
                ast.BoolOp(ast.Or() if isinstance(operator, ast.And) else ast.And(), values),
            )
        case ast.Compare(left, [operator], right) if isinstance(operator, ORDERINGS):
            yield from ((f"to {kind.__name__}", ast.Compare(left, [kind()], right)) for kind in ORDERINGS)
        case ast.UnaryOp(ast.USub(), ast.Constant(value)):
            yield from ((f"-{value!r} to {name}", ast.Name(name, ast.Load())) for name in words.counts)
        case ast.Name(found, context):
            others = words.names if isinstance(context, ast.Store) else _relatives(found)
            yield from (
                (f"{found} to {other}", ast.Name(other, context)) for other in others if other != found
            )
        case ast.Attribute(owner, found, context):
            own = words.attributes if getattr(owner, "id", "") == "self" else _relatives(found)
            yield from ((f"{found} to {other}", ast.Attribute(owner, other, context)) for other in own)
            if getattr(owner, "id", "") == "math":
                yield "for arrays", ast.Attribute(ast.Name("np", ast.Load()), found, context)
            if _relatives(found):
                yield "called", ast.Call(node, [], [])
            if found == "size":
                yield "length", ast.Call(ast.Name("len", ast.Load()), [owner], [])
        case ast.Tuple() | ast.List():
            yield from _other_sequences(node, words)
        case ast.Dict(keys, values):
            yield from ((label, ast.Dict(keys, order)) for label, order in _reordered(values))
        case ast.IfExp(_, body, otherwise):
            yield from (("if", body), ("else", otherwise))
        case ast.Subscript():
            yield from _other_indexing(node, words)


def _other_arithmetic(node: ast.BinOp) -> Iterator[Labelled]:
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


def _other_constants(value: object, words: Vocabulary) -> Iterator[Labelled]:
    others: list[Any] = []
    if isinstance(value, int | float) and not isinstance(value, bool):
        others = [number for number in (value - 1, 0, 1, 2, -1, -value, 3, 4) if number != value + 1]
        names = words.names if value == 1 else words.counts  # a 1 may also stand for an array
        yield from ((f"{value} to {name}", ast.Name(name, ast.Load())) for name in names)
    elif isinstance(value, str) and "->" in value:  # einsum's
        places = (place for place, letter in enumerate(value) if letter.isalpha())
        letters = dict.fromkeys(filter(str.isalpha, value))
        others = [value[:place] + letter + value[place + 1 :] for place, letter in product(places, letters)]
    elif isinstance(value, str):
        yield from ((f"{value} to {name}", ast.Name(name, ast.Load())) for name in words.strings)
        is_order = set(value) <= set(words.keys) and len(value) <= MOST_PERMUTED
        others = list(map("".join, permutations(value))) if is_order else [value.upper(), value.lower()]
    yield from (
        (f"{value} to {other}", ast.Constant(other)) for other in dict.fromkeys(others) if other != value
    )


def _other_indexing(node: ast.Subscript, words: Vocabulary) -> Iterator[Labelled]:
    indexed = partial(ast.Subscript, node.value, ctx=node.ctx)
    if isinstance(node.ctx, ast.Load):
        yield "no index", node.value
    match node.slice:
        case ast.Tuple(parts) if len(parts) > 1:
            yield "first index", indexed(ast.Tuple(parts[1:], ast.Load()))
            yield "one axis on", indexed(ast.Tuple([ast.Slice(), *parts], ast.Load()))
        case ast.Constant(str(key)):
            held = words.entries.get(getattr(node.value, "id", ""), ())
            others = (other for other in held if other not in words.keys)
            yield from ((f"{key} to {other}", indexed(ast.Constant(other))) for other in others)
        case index:
            yield "one axis on", indexed(ast.Tuple([ast.Slice(), index], ast.Load()))


def _other_slices(node: ast.Slice, words: Vocabulary) -> Iterator[Labelled]:
    lower, upper, step = node.lower, node.upper, node.step
    yield "no start", ast.Slice(None, upper, step)
    yield "no end", ast.Slice(lower, None, step)
    yield "no step", ast.Slice(lower, upper, None)
    yield "other side", ast.Slice(upper, lower, step)
    yield "a colon", ast.Slice(lower, step, upper)
    if lower and not upper:
        yield "one entry", lower
        for name in words.counts:
            end = ast.BinOp(lower, ast.Add(), ast.Name(name, ast.Load()))
            yield f"{name} long", ast.Slice(lower, end, step)
    if upper and not lower:
        for name in words.counts:
            yield (
                f"{name} wide",
                ast.Slice(ast.BinOp(upper, ast.Sub(), ast.Name(name, ast.Load())), upper, step),
            )
    if upper:
        width = ast.BinOp(upper, ast.Sub(), lower) if lower else upper
        yield "next block", ast.Slice(upper, ast.BinOp(upper, ast.Add(), width), step)
        if lower:
            yield "block before", ast.Slice(ast.BinOp(lower, ast.Sub(), width), lower, step)


def _other_sequences(node: ast.Tuple | ast.List, words: Vocabulary) -> Iterator[Labelled]:
    parts, rebuilt = node.elts, partial(type(node), ctx=node.ctx)
    yield from ((label, rebuilt(order)) for label, order in _reordered(parts))
    if all(isinstance(part, ast.Constant) for part in parts):
        for place, key in product(range(len(parts) + 1), words.keys):
            yield "", rebuilt([*parts[:place], ast.Constant(key), *parts[place:]])
    for place, part in enumerate(parts):
        if isinstance(part, ast.Constant) and isinstance(part.value, int):  # as an index
            yield f"all of axis {place}", rebuilt([*parts[:place], ast.Slice(), *parts[place + 1 :]])


def _other_statements(node: ast.stmt) -> Iterator[Labelled]:
    match node:
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            yield "in place", ast.AugAssign(target, ast.Add(), value)
            yield "no statement", ast.Pass()
        case ast.Assign([_, _, *_] as targets, value):
            yield (
                "one each",
                ast.Assign([ast.Tuple(targets, ast.Store())], ast.Tuple([value] * len(targets), ast.Load())),
            )
        case ast.AugAssign(target, _, value):
            kinds = (ast.Add, ast.Sub, ast.Mult, ast.Div)
            yield from ((f"{kind.__name__}=", ast.AugAssign(target, kind(), value)) for kind in kinds)
            yield "no statement", ast.Pass()
        case ast.Expr(ast.Compare(ast.Subscript(owner, index), [ast.Eq()], [value])):
            yield "assigned", ast.Assign([ast.Subscript(owner, index, ast.Store())], value)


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


def _other_calls(call: ast.Call, words: Vocabulary) -> Iterator[Labelled]:
    function, args, keywords = call.func, call.args, call.keywords
    yield from ((label, ast.Call(function, order, keywords)) for label, order in _reordered(args))
    for keyword in keywords:
        yield (
            f"no {keyword.arg}",
            ast.Call(function, args, [kept for kept in keywords if kept is not keyword]),
        )
    if len(args) > 1:
        yield "no last argument", ast.Call(function, args[:-1], keywords)
        yield "no first argument", ast.Call(function, args[1:], keywords)
        yield "only its argument", args[0]
    if isinstance(function, ast.Name):
        for name in words.callables:
            yield f"{function.id} to {name}", ast.Call(ast.Name(name, ast.Load()), args, keywords)
    if len(args) > 2:
        for kind in (ast.Add, ast.Mult):
            yield (
                f"comma to {kind.__name__}",
                ast.Call(function, [*args[:-2], ast.BinOp(args[-2], kind(), args[-1])], keywords),
            )
    match args:
        case [ast.Tuple([first, second]) | ast.List([first, second]), *_]:
            yield "added, not joined", ast.BinOp(first, ast.Add(), second)
    if isinstance(function, ast.Attribute):
        yield f"no {function.attr}", function.value
    if len(args) == 1 and not keywords:
        for other in words.functions:
            yield f"{ast.unparse(function)} to {ast.unparse(other)}", ast.Call(other, args, [])
        if isinstance(inner := args[0], ast.Call):
            for place, part in enumerate(inner.args):
                parts = [*inner.args[:place], ast.Call(function, [part], []), *inner.args[place + 1 :]]
                yield f"around argument {place}", ast.Call(inner.func, parts, inner.keywords)
        if isinstance(inner, ast.BinOp):
            yield "out of the call", ast.BinOp(ast.Call(function, [inner.left], []), inner.op, inner.right)
            yield "before the call", ast.BinOp(inner.left, inner.op, ast.Call(function, [inner.right], []))


def _reordered(parts: list[ast.expr]) -> Iterator[tuple[str, list[ast.expr]]]:
    places = range(len(parts))
    swaps = ([{a: b, b: a}.get(place, place) for place in places] for a, b in combinations(places, 2))
    orders = list(permutations(places))[1:] if len(parts) <= MOST_PERMUTED else swaps
    return ((f"order {order}", [parts[place] for place in order]) for order in orders)


def _relatives(word: str) -> list[str]:
    families = (family.split() for family in RELATIVES)
    return list({other: None for family in families if word in family for other in family if other != word})
