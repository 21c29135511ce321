"""Puts one small edit at a time into a student's own functions, in whichever process holds them."""

import ast
import inspect
import linecache
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, cast

from ..source.changes import Vocabulary
from ..source.edits import COUNTER, TICK, Definition, Edit, rounds_of_edits
from ..source.statements import SYNTAX_ERRORS, first_line_of
from .batch import keys_of
from .protocol import Spot

MOST_FUNCTIONS = 12
MOST_NODES = 1500
MOST_OPERANDS = 24
SHOWING = ("print(", "display(", "display.", "plt.")
# An edit of code that can reach further might do harm in a student's own kernel.
HARMLESS_MODULES = {
    "numpy",
    "scipy",
    "torch",
    "math",
    "re",
    "string",
    "collections",
    "itertools",
    "functools",
    "copy",
}
HARMFUL_WORDS = {"open", "exec", "eval", "input", "save", "savez", "savetxt", "tofile", "__import__"}


@dataclass(frozen=True)
class Editable:
    function: FunctionType
    tree: Definition

    def compiled(self) -> CodeType:
        found = compile(self._enclosed, self.function.__code__.co_filename, "exec")
        for _ in range(2):
            found = [part for part in found.co_consts if isinstance(part, CodeType)][-1]
        return found

    @cached_property
    def _enclosed(self) -> ast.Module:
        """Inside a function that has its free variables, so that the code fits the same closure."""
        shell = ast.parse(f"def outer({', '.join(self.function.__code__.co_freevars)}): pass")
        inner = (
            self.tree
            if isinstance(self.tree, ast.stmt)
            else ast.copy_location(ast.Expr(self.tree), self.tree)
        )
        shell.body[0].body = [inner]  # type: ignore[attr-defined]
        return shell


class Editor:
    """For one answer, and the helpers that it calls which are not graded themselves."""

    def __init__(
        self,
        namespace: dict[str, Any],
        name: str,
        graded: Collection[str],
        keys: list[str],
        rehearse: Callable[[], object],
    ) -> None:
        """`rehearse` calls the answer once, which shows the form of each variable."""
        self._namespace, self.turns = namespace, 0
        found = (_editable(function) for function in _own_functions(namespace, name, graded))
        self._functions = [editable for editable in found if editable]
        if not all(_is_harmless(editable.tree, namespace) for editable in self._functions):
            self._functions = []
        seen = _variables([editable.function.__code__ for editable in self._functions], rehearse)
        words = [
            _vocabulary(editable, namespace, keys, seen[editable.function.__code__])
            for editable in self._functions
        ]
        self._rounds = rounds_of_edits([editable.tree for editable in self._functions], words)
        self._edits: list[Edit] = []
        self.round_ends: list[int] = []

    def has(self, number: int) -> bool:
        while number >= len(self._edits) and (more := next(self._rounds, None)) is not None:
            self._edits += more
            self.round_ends.append(len(self._edits))
        return number < len(self._edits)

    def spot(self, number: int) -> Spot:
        first = self._edits[number][0]
        code, node = self._functions[first.site.function].function.__code__, first.blamed
        end = node.end_col_offset if node.end_lineno == node.lineno else 0
        places = len(self._edits[number])
        return Spot(code.co_name, code.co_filename, node.lineno, node.col_offset, end, places, first.label)

    @contextmanager
    def applied(self, number: int, most_turns: int) -> Iterator[None]:
        """The loops may go round `most_turns` times in all. An edit that cannot be compiled changes nothing."""
        edit = self._edits[number] if self.has(number) else ()
        edited = [self._functions[index] for index in {change.site.function for change in edit}]
        originals = [(editable.function, editable.function.__code__) for editable in edited]
        self._namespace[COUNTER], self.turns = partial(self._tick, most_turns), 0
        try:
            for change in edit:
                change.site.put(_placed(change.new, change.blamed))
            with suppress(*SYNTAX_ERRORS, TypeError):
                for editable in edited:
                    editable.function.__code__ = editable.compiled()
            for change in edit:
                change.site.put(change.site.node)
            yield
        finally:
            self._namespace.pop(COUNTER, None)
            for function, code in originals:
                function.__code__ = code

    def _tick(self, most_turns: int) -> None:
        self.turns += 1
        if self.turns > most_turns:
            raise SystemExit  # which the student's `except Exception` lets through


def _placed(new: Any, old: ast.AST) -> Any:
    """Gives a position to each node that has none. Those of the student's own have theirs."""
    if isinstance(new, ast.AST) and not hasattr(new, "lineno"):
        if new._attributes:
            ast.copy_location(new, old)
        for child in ast.iter_child_nodes(new):
            _placed(child, old)
    return new


def _own_functions(namespace: dict[str, Any], name: str, graded: Collection[str]) -> list[FunctionType]:
    found: list[FunctionType] = []
    names = [name]
    for wanted in names:  # which grows
        value = namespace.get(wanted)
        for member in vars(value).values() if isinstance(value, type) else [value]:
            function = inspect.unwrap(member) if callable(member) else None
            if (
                isinstance(function, FunctionType)
                and function.__globals__ is namespace
                and function not in found
            ):
                found.append(function)
                names += [used for used in _names_in(function.__code__) if used not in (*graded, *names)]
    return found[:MOST_FUNCTIONS]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _editable(function: FunctionType) -> Editable | None:
    """Its tree, without its annotations and what it prints, and with a counter in each loop."""
    tree = _definition_of(function.__code__)
    nodes = list(ast.walk(tree)) if tree else []
    if tree is None or len(nodes) >= MOST_NODES:
        return None
    for node in nodes:
        match node:
            case ast.arg():
                node.annotation = None
            case ast.FunctionDef():
                node.returns = None
            case ast.Expr() if ast.unparse(node).startswith(SHOWING):
                node.value = ast.copy_location(ast.Constant(None), node)
            case ast.For() | ast.While():
                node.body.insert(0, ast.copy_location(ast.Expr(TICK), node))
    return Editable(function, tree)


def _definition_of(code: CodeType) -> Definition | None:
    with suppress(*SYNTAX_ERRORS):
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
            is_named_so = isinstance(node, Definition) and getattr(node, "name", "<lambda>") == code.co_name
            if is_named_so and first_line_of(node) == code.co_firstlineno:
                return cast(Definition, node)
    return None


def _is_harmless(tree: Definition, namespace: dict[str, Any]) -> bool:
    for node in ast.walk(tree):
        word = getattr(node, "id", None) or getattr(node, "attr", "")
        module = namespace.get(word) if isinstance(node, ast.Name) else None
        imported = [module.__name__] if isinstance(module, ModuleType) else []
        if isinstance(node, ast.Import | ast.ImportFrom):
            imported = (
                [node.module or ""]
                if isinstance(node, ast.ImportFrom)
                else [part.name for part in node.names]
            )
        if word in HARMFUL_WORDS or not {name.split(".")[0] for name in imported} <= HARMLESS_MODULES:
            return False
    return True


def _variables(codes: list[CodeType], rehearse: Callable[[], object]) -> dict[CodeType, dict[str, object]]:
    """As each function last returned."""
    seen: dict[CodeType, dict[str, object]] = {code: {} for code in codes}

    def watch(frame: FrameType, event: str, result: object) -> None:
        if event == "return" and frame.f_code in seen:
            seen[frame.f_code] = dict(frame.f_locals)

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        rehearse()
    finally:
        sys.setprofile(before)
    return seen


def _form(value: object) -> object:
    """A plain number has no axes, like one of NumPy's. A slip often changes an array's sizes, and seldom its rank."""
    if isinstance(value, int | float):
        return ()
    return (None,) * len(value.shape) if hasattr(value, "shape") else type(value)


def _vocabulary(
    editable: Editable, namespace: dict[str, Any], keys: list[str], seen: dict[str, object]
) -> Vocabulary:
    nodes = list(ast.walk(editable.tree))
    stored = (node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    arguments = (node.arg for node in nodes if isinstance(node, ast.arg))
    names = [name for name in dict.fromkeys([*arguments, *stored]) if name not in ("self", "_")]
    strings = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    all_keys = list(dict.fromkeys([*(word for word in strings if word.isidentifier()), *keys]))
    attributes = [
        node.attr for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"
    ]
    unary = [name for name, value in namespace.items() if _takes_one_argument(value, editable.function)]
    functions = [*unary[:MOST_FUNCTIONS], *(["np.tanh"] if "np" in namespace else [])]
    looked_up = [
        node
        for node in nodes
        if isinstance(node, ast.Subscript) and isinstance(getattr(node.slice, "value", 0), str)
    ]
    siblings = (f"{ast.unparse(node.value)}[{key!r}]" for node in looked_up for key in keys if "_" in key)
    operands = list(dict.fromkeys([*names, *map(ast.unparse, looked_up), "1"]))[:MOST_OPERANDS]
    operands += [text for text in dict.fromkeys(siblings) if text not in operands][:4]
    return Vocabulary(
        names,
        all_keys,
        list(dict.fromkeys(attributes)),
        _parsed(functions),
        _parsed(operands),
        forms={name: _form(value) for name, value in seen.items()},
        entries={name: keys_of(value) for name, value in seen.items()},
        callables=[name for name in names if callable(seen.get(name))],
    )


def _takes_one_argument(value: Any, caller: FunctionType) -> bool:
    function = vars(value).get("__wrapped__", value) if type(value).__name__ == "Watched" else value
    if (
        not isinstance(function, FunctionType)
        or function is caller
        or function.__globals__ is not caller.__globals__
    ):
        return False
    code = function.__code__
    return code.co_argcount == 1 and code.co_varnames[1:2] == () and not HARMFUL_WORDS & set(code.co_names)


def _parsed(texts: list[str]) -> list[ast.expr]:
    return [ast.parse(text, mode="eval").body for text in texts]
