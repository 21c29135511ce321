"""The text that an expression was meant to give, worked out without running it.

Python's own reading will not do: it turns `\\times` into a tab and "imes", and refuses `\\underline`.
"""

import ast
import inspect
import operator
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

LONGEST = 100_000  # characters, of an expression and of any text made from it
LARGEST = 1e15

STRING = r"""(?P<prefix>\b[rRfFuUbB]{1,2})?(?P<quote>\"\"\"|'''|"(?!"")|'(?!''))"""
TOKEN = re.compile(rf"{STRING}|#.*|\\\n|[][(){{}}\n;]")
# A backslash and an n is a line break, except in these commands of LaTeX's.
LATEX_N = r"n(?:abla|eq|eg|e(?= )|u|ot|otin|orm|leq|geq|mid|ewline|onumber|olimits|earrow)(?![A-Za-z])"
CODE_POINT = r"x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[A-Z -]+\}"
ESCAPE = re.compile(rf"\\(?:(?!{LATEX_N})n|r\\n|t(?![a-z])|\\|['\"\n]|{CODE_POINT})")
ESCAPED = {"\\n": "\n", "\\r\\n": "\n", "\\t": "\t", "\\\\": "\\", "\\'": "'", '\\"': '"', "\\\n": ""}
FIELD = re.compile(r"\{\{(?P<escaped>.{0,200}?)\}\}|\{(?P<value>[^{}:!]*)(?:![rsa])?(?::(?P<spec>[^{}]*))?\}")
LATEX_BEFORE_BRACE = re.compile(r"(\\[A-Za-z]+|[_^}])$")
PERCENT_FIELD = re.compile(r"%%|%(\d{0,2}(?:\.\d{1,2})?)([sdifger])")

ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
WRAPPERS = ("dedent", "cleandoc", "fill", "str", "print", "Markdown")
METHODS = ("strip", "lstrip", "rstrip", "split", "splitlines", "upper", "lower", "capitalize")
FAILURES = (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError, MemoryError)


class Unknown(ValueError):
    """Only running the code would tell."""


class Expression:
    """The one that starts at `start` in `source`. Raises `SyntaxError` if none does."""

    def __init__(self, source: str, start: int, lookup: Callable[[str], Any]) -> None:
        self._lookup = lookup  # a variable's value; raises `Unknown`
        self.strings: dict[str, tuple[str, str, str]] = {}  # the prefix, quote and body behind each mask
        masked, self.end = self._mask(source, start)
        self.typed = source[start : self.end].strip()
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self._tree = ast.parse(masked.strip(), mode="eval").body
        except FAILURES:
            raise SyntaxError from None

    def value(self) -> Any:
        """A string, a number, None or a list of these. Raises `Unknown`."""
        try:
            return self._value(self._tree)
        except FAILURES:
            raise Unknown from None

    def _mask(self, source: str, start: int) -> tuple[str, int]:
        """The logical line, with a harmless string in place of each real one, and where it ends."""
        masked, depth, position, limit = "", 0, start, min(len(source), start + LONGEST)
        while token := TOKEN.search(source, position, limit):
            masked += source[position : token.start()]
            position = token.end()
            if quote := token["quote"]:
                letter = r"[^\\]" if len(quote) == 3 else r"[^\\\n]"
                body = re.compile(rf"((?:\\[\s\S]|{letter})*?){quote}").match(source, position, limit)
                if not body:
                    raise SyntaxError
                mask = f"<{len(self.strings)}>"
                self.strings[mask] = ((token["prefix"] or "").lower(), quote, body[1])
                masked, position = f"{masked} '{mask}'", body.end()
            elif token[0][0] in "\n;#" and depth <= 0:
                return masked, token.start()
            elif not token[0].startswith("#"):
                depth += (token[0] in "([{") - (token[0] in ")]}")
                masked += token[0]
        return masked + source[position:limit], limit

    def _value(self, node: ast.expr) -> Any:
        value = self._evaluate(node)
        if isinstance(value, int | float) and abs(value) > LARGEST:
            raise Unknown
        return value[:LONGEST] if isinstance(value, str) else value

    def _evaluate(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(str(masks)):
                return "".join(self._string(mask) for mask in re.findall(r"<\d+>", masks))
            case ast.Constant(value):
                return None if value is ... else value
            case ast.Name(name):
                return self._lookup(name)
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return [self._text(item) for item in items]
            case ast.Dict(keys, values):
                return [f"{self._text(k)}: {self._text(v)}" for k, v in zip(keys, values, strict=True) if k]
            case ast.UnaryOp(ast.USub(), operand):
                return -self._value(operand)
            case ast.BinOp(left, ast.Mod(), right):
                return self._percent(self._value(left), getattr(right, "elts", [right]))
            case ast.BinOp(left, sign, right):
                return self._binary(left, sign, right)
            case ast.Call(ast.Name("round"), arguments):
                number, *digits = map(self._value, arguments)
                return round(float(number), *digits)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), [text, *_]) if name in WRAPPERS:
                return inspect.cleandoc(as_prose(self._value(text)))
            case ast.Call(ast.Attribute(owner, name), arguments, keywords):
                return self._method(self._value(owner), name, arguments, keywords)
        raise Unknown

    def _binary(self, left: ast.expr, sign: ast.operator, right: ast.expr) -> Any:
        first, second = self._value_or_field(left), self._value_or_field(right)
        if isinstance(first, int | float) and isinstance(second, int | float):
            return ARITHMETIC[type(sign)](first, second)
        if not isinstance(sign, ast.Add):
            raise Unknown
        return added(first, second)

    def _method(self, text: Any, name: str, arguments: list[ast.expr], keywords: list[ast.keyword]) -> Any:
        if not isinstance(text, str):
            raise Unknown
        if name == "format":
            return self._format(text, arguments, keywords)
        match name, [self._value(argument) for argument in arguments]:
            case "join", [list(parts)] if len(text) * len(parts) < LONGEST:
                return text.join(parts)
            case "replace", [str(old), str(new)] if text.count(old) * len(new) < LONGEST:
                return text.replace(old, new)
            case _, values if name in METHODS:
                return getattr(text, name)(*values)
        raise Unknown

    def _value_or_field(self, node: ast.expr, spec: str = "") -> Any:
        """What is not constant stays as it was typed, in braces."""
        with suppress(*FAILURES):
            value = self._value(node)
            return _formatted(value, spec) if spec else value
        code = re.sub(r"<\d+>", lambda mask: self.strings[mask[0]][2], ast.unparse(node))
        return f"{{{code}}}"

    def _text(self, node: ast.expr, spec: str = "") -> str:
        return as_prose(self._value_or_field(node, spec))

    def _string(self, mask: str) -> str:
        prefix, _, body = self.strings[mask]
        text = body if "r" in prefix else unescaped(body)
        return _fill(text, self._f_field) if "f" in prefix else text

    def _f_field(self, code: str, spec: str) -> str:
        name = code.rstrip("= ")
        label = code if "=" in code[len(name) :] else ""  # as in f"{rate=}"
        return label + _formatted(Expression(name, 0, self._lookup).value(), spec)

    def _format(self, text: str, arguments: list[ast.expr], keywords: list[ast.keyword]) -> str:
        given = {str(number): node for number, node in enumerate(arguments)}
        given |= {keyword.arg: keyword.value for keyword in keywords if keyword.arg}
        unnamed = iter(range(LONGEST))
        return _fill(text, lambda name, spec: self._text(given[name or str(next(unnamed))], spec))

    def _percent(self, text: str, arguments: list[ast.expr]) -> str:
        waiting = arguments[::-1]

        def fill(field: re.Match[str]) -> str:
            if field[0] == "%%":
                return "%"
            return self._text(waiting.pop(), field[1] + field[2] if field[2] in "feg" else "")

        return PERCENT_FIELD.sub(fill, text)


def as_prose(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(value)[:LONGEST]
    return "" if value is None else str(value)


def added(first: Any, second: Any) -> Any:
    if isinstance(first, list):
        return [*first, *(second if isinstance(second, list) else [as_prose(second)])][:1000]
    if isinstance(first, int | float) and isinstance(second, int | float):
        return first + second
    return (as_prose(first) + as_prose(second))[:LONGEST]


def unescaped(body: str) -> str:
    """Only the escapes that a writer means are undone. Every other backslash stays."""

    def undo(escape: re.Match[str]) -> str:
        if escape[0] == "\\\\" and body[escape.end() : escape.end() + 1].isspace():
            return escape[0]  # LaTeX's end of a row
        try:
            return ESCAPED[escape[0]] if escape[0] in ESCAPED else escape[0].encode().decode("unicode_escape")
        except UnicodeError:
            return escape[0]

    return ESCAPE.sub(undo, body)


def _fill(text: str, resolve: Callable[[str, str], str]) -> str:
    room = LONGEST

    def fill(field: re.Match[str]) -> str:
        nonlocal room
        if field["escaped"] is not None:
            return f"{{{field['escaped']}}}"
        is_latex = LATEX_BEFORE_BRACE.search(text[max(field.start() - 20, 0) : field.start()])
        if room > 0 and (field["spec"] or not is_latex):
            with suppress(*FAILURES):
                filled = resolve(field["value"], field["spec"] or "")
                room -= len(filled)
                return filled
        return field[0]

    return FIELD.sub(fill, text)


def _formatted(value: Any, spec: str) -> str:
    """A list or None may have been filled in since, by code that is not followed here."""
    if not isinstance(value, str | int | float) or re.search(r"\d{3}", spec):
        raise Unknown
    return format(value, spec)
