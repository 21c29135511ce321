"""What some answers rest on, and whether a slice is sure to hold all of it."""

import ast
import builtins
import re
from collections.abc import Collection

from ..key import Key
from .document import Document
from .program import Program, is_store, owner
from .statements import Statement

DYNAMIC = {"exec", "eval", "__import__", "get_ipython"} | {"globals", "locals", "vars", "getattr", "setattr"}
STEADY = ("import", "definition", "constant")
HARMLESS_IMPORT = re.compile(r"(import|from) (numpy|matplotlib|math)\b")


class Needs:
    def __init__(self, whole: Program, answers: Collection[str]) -> None:
        self._whole = whole
        self.statements = whole.closure({*answers, "*"})
        self.names = {*answers, *(name for found in self.statements for name in found.uses)}

    def may_be_changed_by(self, statement: Statement) -> bool:
        if statement.binds & {*self.names, "*"}:
            return True
        state = {name for found in self.statements if found.kind not in STEADY for name in found.binds}
        return any(
            found.uses & (state | DYNAMIC) or _writes_globals(found, self.names)
            for found in self._reach(statement)
        )

    def are_plain(self, document: Document, key: Key) -> bool:
        """Whether a kernel would hold just what the slice does, at each check and at the end."""
        given = set(key.given)
        return (
            not document.files
            and all(found.kind in STEADY and "*" not in found.binds for found in self.statements)
            and not any(DYNAMIC & found.uses or "global " in found.source for found in self.statements)
            and not any(hasattr(builtins, name) for found in self.statements for name in found.binds)
            and all(self._is_simply_replaced(name) for name in self.names if self._whole.is_rebound(name))
            and all(found.digest in given or self._is_harmless(found) for found in self._whole.statements)
        )

    def _is_simply_replaced(self, name: str) -> bool:
        """Whether its last definition is sure to be reached, and no check sees an earlier one."""
        everything, (first, *_, last) = self._whole.statements, self._whole.binders[name]
        between = everything[everything.index(first) : everything.index(last)]
        above = (found for found in everything[: everything.index(last)] if found.cell == last.cell)
        is_seen = any("grader" in found.uses for found in between)
        return (
            first.kind == last.kind
            and not is_seen
            and all(found in self.statements or _is_passive(found) for found in above)
        )

    def _is_harmless(self, statement: Statement) -> bool:
        """Whether it only defines something, or only computes, prints and plots."""
        if statement.kind in ("magic", "broken"):
            return False
        if statement in self.statements or statement.kind == "import" or _is_passive(statement):
            return True
        return all(
            HARMLESS_IMPORT.match(found.source)
            if found.kind == "import"
            else not (DYNAMIC & found.uses or _keeps_state(found.source))
            for found in self._reach(statement)
        )

    def _reach(self, statement: Statement) -> set[Statement]:
        return {statement, *self._whole.closure(statement.uses)}


def could_define(document: Document, whole: Program, name: str) -> bool:
    """Whether anything but its stub and its checks could give `name` a value."""
    return bool(document.files) or any(
        found.kind in ("magic", "broken")
        or found.binds & {name, "*"}
        or found.uses & DYNAMIC
        or (name in found.source and ("global " in found.source or "__" in found.source))
        for found in whole.statements
    )


def _is_passive(statement: Statement) -> bool:
    """Whether running it can neither fail nor call anything."""
    if statement.kind == "import":
        return bool(HARMLESS_IMPORT.match(statement.source))
    return statement.kind == "constant" or (
        statement.kind == "definition" and _is_bare_function(statement.source)
    )


def _writes_globals(statement: Statement, names: set[str]) -> bool:
    """Whether it declares a global, or stores into an object among `names`."""
    if statement.kind == "broken":
        return False
    for node in ast.walk(ast.parse(statement.source)):
        if isinstance(node, ast.Global) or (is_store(node) and owner(node) in statement.uses & names):
            return True
    return "torch" in names and statement.source.startswith("torch.set_default")


def _is_bare_function(source: str) -> bool:
    """Without decorators, and with constants for defaults."""
    match ast.parse(source).body[0]:
        case ast.FunctionDef(args=args, decorator_list=[]) | ast.Assign(value=ast.Lambda(args=args)):
            defaults = filter(None, [*args.defaults, *args.kw_defaults])
            return all(isinstance(default, ast.Constant) for default in defaults)
    return False


def _keeps_state(source: str) -> bool:
    """Whether running or calling it may leave something behind, other than a variable of its own."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Global() | ast.ClassDef() | ast.Import() | ast.ImportFrom():
                return True
            case ast.Attribute(attr=name) if name.startswith("__") or is_store(node):
                return True
            case ast.FunctionDef() if not _is_bare_function(ast.unparse(node)):
                return True
    return False
