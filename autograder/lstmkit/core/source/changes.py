"""What one node of a program could have been instead. `verify` makes its mutants from the first kind."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, permutations, product

Labelled = tuple[str, ast.AST]  # changes with one label are "the same" in different places
Others = Callable[[str], list[str]]

OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add, ast.Div),
    ast.Div: (ast.Mult,),
    ast.FloorDiv: (ast.Mult,),
    ast.MatMult: (ast.Mult,),
    ast.Pow: (ast.Mult,),
}
RARER_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Div,),
    ast.Sub: (ast.Mult, ast.Div),
    ast.Mult: (ast.MatMult, ast.Sub, ast.FloorDiv),
    ast.Div: (ast.FloorDiv, ast.Sub, ast.Add),
    ast.FloorDiv: (ast.Div, ast.Mod),
    ast.Mod: (ast.FloorDiv,),
}
OPPOSITES: dict[type, type] = {
    ast.Is: ast.IsNot,
    ast.Eq: ast.NotEq,
    ast.Lt: ast.GtE,
    ast.LtE: ast.Gt,
    ast.In: ast.NotIn,
}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
PRODUCTS = (ast.Mult, ast.MatMult, ast.Div)
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq)
# Functions and attributes that are taken for one another.
RELATIVES = (
    "sum mean max min median",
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
    "squeeze unsqueeze",
    "reshape transpose permute",
    "keys values items",
    "findall split",
)
MOST_PERMUTED = 4


@dataclass(frozen=True)
class Vocabulary:
    """What a function could have said."""

    names: list[str]  # its variables
    keys: list[str]
    attributes: list[str]  # of `self`
    functions: list[ast.expr]  # of one argument
    operands: list[ast.expr]
    forms: dict[str, object]  # the type or shape that each variable was seen to have

    @property
    def counts(self) -> list[str]:
        """The variables that may be plain numbers."""
        return [name for name in self.names if self.forms.get(name, ()) == ()]

    def are_alike(self, one: ast.AST, other: ast.AST) -> bool:
        """Unless they are two variables of different forms."""
        forms = [self.forms.get(getattr(node, "id", "")) for node in (one, other)]
        return None in forms or forms[0] == forms[1]


def basic_changes(node: ast.AST, names: Others, keys: Others) -> Iterator[Labelled]:
    """Another operator, name, key or constant; a lost operand, sign, transpose, call or statement."""
    match node:
        case ast.BinOp(left, operator, right):
            yield from _with_operators(node, OPERATORS)
            yield from ((f"left of {_kind(operator)}", left), (f"right of {_kind(operator)}", right))
        case ast.UnaryOp(_, operand) | ast.Attribute(operand, "T"):
            yield f"no {_kind(node)}", operand
        case ast.Call(function, [argument], []) if not isinstance(argument, ast.Starred):
            yield f"no {ast.unparse(function)}", argument
        case ast.Compare(left, [operator], right):
            yield "opposite", ast.Compare(left, [OPPOSITES[type(operator)]()], right)
        case ast.Constant(bool(value)):
            yield f"not {value}", ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield f"{value} to {value + 1}", ast.Constant(value + 1)
        case ast.Constant(str(value)):
            yield from ((f"{value} to {other}", ast.Constant(other)) for other in keys(value))
        case ast.Name(found, ast.Load()):
            yield from ((f"{found} to {other}", ast.Name(other, ast.Load())) for other in names(found))
        case ast.AugAssign(target, _, value):
            yield "not in place", ast.Assign([target], value)
        case ast.Expr() | ast.Assign([ast.Subscript()]):
            yield "no statement", ast.Pass()


def rarer_changes(node: ast.AST, words: Vocabulary) -> Iterator[Labelled]:
    """The other ways to put one thing in place of another, or to reorder them."""
    match node:
        case ast.BinOp(left, operator, right):
            yield from _with_operators(node, RARER_OPERATORS)
            yield from _regrouped(node)
            yield from _retyped(node)
            if not isinstance(operator, ast.Add | ast.Mult):
                yield f"turned {_kind(operator)}", ast.BinOp(right, operator, left)
            if isinstance(operator, ast.Mult) and getattr(right, "value", None) == 2:
                yield "squared", ast.BinOp(left, ast.Pow(), right)
        case ast.BoolOp(operator, values):
            yield "and, or", ast.BoolOp(ast.Or() if isinstance(operator, ast.And) else ast.And(), values)
        case ast.Compare(left, [operator], right) if isinstance(operator, ORDERINGS):
            yield from ((f"to {kind.__name__}", ast.Compare(left, [kind()], right)) for kind in ORDERINGS)
        case ast.Constant(int(value) | float(value)) if not isinstance(value, bool):
            others = dict.fromkeys((value - 1, 0, 1, 2, -1, -value, 3, 4))
            yield from ((f"{value} to {n}", ast.Constant(n)) for n in others if n not in (value, value + 1))
            yield from ((f"{value} to {name}", ast.Name(name, ast.Load())) for name in words.counts)
        case ast.Constant(str(value)) if set(value) <= set(words.keys) and 1 < len(value) <= MOST_PERMUTED:
            yield from (
                (f"{value} to {order}", ast.Constant("".join(order))) for order in permutations(value)
            )
        case ast.Constant(str(value)) if "->" in value:  # einsum's
            places = (place for place, letter in enumerate(value) if letter.isalpha())
            for place, letter in product(places, dict.fromkeys(filter(str.isalpha, value))):
                yield "", ast.Constant(value[:place] + letter + value[place + 1 :])
        case ast.UnaryOp(ast.USub(), ast.Constant(value)):
            yield from ((f"-{value} to {name}", ast.Name(name, ast.Load())) for name in words.counts)
        case ast.Name(found, ast.Store()):
            yield from (
                (f"into {other}", ast.Name(other, ast.Store())) for other in words.names if other != found
            )
        case ast.Name(found):
            yield from ((f"{found} to {other}", ast.Name(other, ast.Load())) for other in _relatives(found))
        case ast.Attribute(owner, found, context):
            own = words.attributes if getattr(owner, "id", "") == "self" else _relatives(found)
            yield from ((f"{found} to {other}", ast.Attribute(owner, other, context)) for other in own)
            if found == "size":
                yield "length", ast.Call(ast.Name("len", ast.Load()), [owner], [])
        case ast.Call():
            yield from _other_calls(node, words)
        case ast.Tuple(parts, context) | ast.List(parts, context):
            yield from ((label, type(node)(order, context)) for label, order in _reordered(parts))
            if isinstance(context, ast.Load) and all(isinstance(part, ast.Constant) for part in parts):
                for place, key in product(range(len(parts) + 1), words.keys):
                    yield "", type(node)([*parts[:place], ast.Constant(key), *parts[place:]], context)
        case ast.Dict(keys, values):
            yield from ((label, ast.Dict(keys, order)) for label, order in _reordered(values))
        case ast.IfExp(_, body, otherwise):
            yield from (("if", body), ("else", otherwise))
        case ast.Subscript(value, _, ast.Load()):
            yield "no index", value
        case ast.Slice(lower, upper, step):
            for bounds in (
                (None, upper, step),
                (lower, None, step),
                (upper, lower, step),
                (lower, upper, None),
            ):
                yield "other bounds", ast.Slice(*bounds)
            yield "a colon", ast.Slice(lower, step, upper)
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            yield "in place", ast.AugAssign(target, ast.Add(), value)
            yield "no statement", ast.Pass()
        case ast.AugAssign(target, operator, value):
            kinds = (ast.Add, ast.Sub, ast.Mult, ast.Div)
            yield from ((f"{kind.__name__}=", ast.AugAssign(target, kind(), value)) for kind in kinds)
            yield "no statement", ast.Pass()


def _with_operators(node: ast.BinOp, table: dict[type, tuple[type, ...]]) -> Iterator[Labelled]:
    for other in table.get(type(node.op), ()):
        yield f"{_kind(node.op)} to {other.__name__}", ast.BinOp(node.left, other(), node.right)


def _regrouped(node: ast.BinOp) -> Iterator[Labelled]:
    """With its brackets elsewhere."""
    left, operator, right = node.left, node.op, node.right
    if isinstance(left, ast.BinOp):
        yield "brackets right", ast.BinOp(left.left, left.op, ast.BinOp(left.right, operator, right))
    if isinstance(right, ast.BinOp):
        yield "brackets left", ast.BinOp(ast.BinOp(left, operator, right.left), right.op, right.right)
    if inside := _with_more_inside(left, operator, right):
        yield "into the call", inside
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


def is_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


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


def _kind(node: ast.AST) -> str:
    return type(node).__name__
