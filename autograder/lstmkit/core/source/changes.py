"""The commonest ways in which one node of a program could have been another. `verify` makes its mutants so."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass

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
OPPOSITES: dict[type, type] = {
    ast.Is: ast.IsNot,
    ast.Eq: ast.NotEq,
    ast.Lt: ast.GtE,
    ast.LtE: ast.Gt,
    ast.In: ast.NotIn,
}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


@dataclass(frozen=True)
class Vocabulary:
    """What a function could have said."""

    names: list[str]  # its variables
    keys: list[str]
    attributes: list[str]  # of `self`
    functions: list[ast.expr]  # of one argument
    operands: list[ast.expr]
    forms: dict[str, object]  # the type or shape that each variable was seen to have
    entries: dict[str, list[str]]  # the keys that each dict was seen to have
    callables: list[str]  # the variables that were seen to hold a function

    @property
    def counts(self) -> list[str]:
        """The variables that may be plain numbers."""
        return [name for name in self.names if self.forms.get(name, ()) == ()]

    @property
    def strings(self) -> list[str]:
        """The variables that may be keys. A comprehension's own are never seen."""
        return [name for name in self.names if self.forms.get(name, str) is str]

    def are_alike(self, one: ast.AST, other: ast.AST) -> bool:
        """Unless they are two variables of different forms."""
        forms = [self.forms.get(getattr(node, "id", "")) for node in (one, other)]
        return None in forms or forms[0] == forms[1]


def basic_changes(node: ast.AST, names: Others, keys: Others) -> Iterator[Labelled]:
    """Another operator, name, key or constant; a lost operand, sign, transpose, call or statement."""
    match node:
        case ast.BinOp(left, operator, right):
            yield from with_operators(node, OPERATORS)
            yield from ((f"left of {kind_of(operator)}", left), (f"right of {kind_of(operator)}", right))
        case ast.UnaryOp(_, operand) | ast.Attribute(operand, "T"):
            yield f"no {kind_of(node)}", operand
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


def with_operators(node: ast.BinOp, table: dict[type, tuple[type, ...]]) -> Iterator[Labelled]:
    for other in table.get(type(node.op), ()):
        yield f"{kind_of(node.op)} to {other.__name__}", ast.BinOp(node.left, other(), node.right)


def is_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def kind_of(node: ast.AST) -> str:
    return type(node).__name__
