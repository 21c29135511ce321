"""The other ways in which one node of a program could have been another."""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product
from typing import Any

from .arithmetic_changes import other_arithmetic
from .changes import Labelled, Vocabulary, kind_of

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
            yield from other_arithmetic(node)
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
