"""A box's formula. The one that the key prints is the one that marking follows through."""

import ast
import math
import re
from collections.abc import Mapping
from functools import cache
from types import CodeType
from typing import Any

Numbers = Mapping[str, Any]  # each is a number, or a list of them for `@`

DECIMALS = 3
FUNCTIONS = {"sigmoid": lambda z: (1 + math.tanh(z / 2)) / 2, "tanh": math.tanh, "abs": abs}
NAME = re.compile(r"\b[A-Za-zη]\w*\b(?!\()")
DOT_PRODUCT = re.compile(r"(\w+) @ (\w+)")
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def evaluate(formula: str, numbers: Numbers, by_hand: bool = False) -> float:
    """`by_hand` rounds after every operation, which is the worst that an honest student does."""
    tools = FUNCTIONS | {"dot": _dot_by_hand if by_hand else _dot, "rounded": _rounded}
    return eval(_compiled(formula, by_hand), tools, numbers)  # formulas come from `kinds`, never from a file


@cache
def names_in(formula: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(NAME.findall(formula)))


def shown(number: Any) -> str:
    """A given number, or a vector of them, with all its digits."""
    if isinstance(number, list):
        return f"({', '.join(map(shown, number))})"
    return f"{number + 0:.10g}".replace("-", "−")


def symbol(name: str) -> str:
    """The markup for a name: f1 is f_1."""
    return re.sub(r"^([A-Za-z]+)(\d+)$", r"\1_\2", name)


@cache
def in_symbols(formula: str) -> str:
    return _typeset(NAME.sub(lambda name: symbol(name[0]), formula).replace("@", "*"))


def substituted(formula: str, numbers: Numbers) -> str:
    def term(number: float) -> str:
        digits = shown(round(number, DECIMALS))
        return f"({digits})" if number < 0 else digits

    def products(found: re.Match[str]) -> str:
        pairs = zip(numbers[found[1]], numbers[found[2]], strict=True)
        return " + ".join(f"{term(a)} * {term(b)}" for a, b in pairs)

    filled = NAME.sub(lambda name: term(numbers[name[0]]), DOT_PRODUCT.sub(products, formula))
    return _typeset(re.sub(r"\((\(−[\d.]+\))\)", r"\1", filled))  # a lone argument needs one pair of brackets


def _typeset(formula: str) -> str:
    formula = re.sub(r"\*\*(\d+)", lambda power: power[1].translate(SUPERSCRIPTS), formula)
    formula = re.sub(r"abs\(([^()]*)\)", r"|\1|", formula)
    return formula.replace("sigmoid", "σ").replace("*", "·").replace("-", "−")


def _rounded(number: float) -> float:
    return round(number, DECIMALS)


def _dot(left: list[float], right: list[float]) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))


def _dot_by_hand(left: list[float], right: list[float]) -> float:
    return sum(_rounded(a * b) for a, b in zip(left, right, strict=True))


class _RoundEachStep(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        node = self.generic_visit(node)
        is_step = isinstance(node, ast.BinOp | ast.Call)
        return ast.Call(ast.Name("rounded", ast.Load()), [node], []) if is_step else node  # type: ignore[list-item]


@cache
def _compiled(formula: str, by_hand: bool) -> CodeType:
    tree: Any = ast.parse(DOT_PRODUCT.sub(r"dot(\1, \2)", formula), mode="eval")
    if by_hand:
        tree = ast.fix_missing_locations(_RoundEachStep().visit(tree))
    return compile(tree, "<formula>", "eval")
