"""A document's statements, and the slice of them that its answers need.

A slice is a guess. It may award marks, but only the replay may take them.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..key import Key
from .document import Cell, Document
from .statements import SYNTAX_ERRORS, Statement, statements

CALLED_NAME = re.compile(r"(?<![\w.])(?<!def )(\w+)\(")
EMPTY_FUNCTION = re.compile(r"def .*(\n    (pass|(return )?(\.\.\.|None)|raise NotImplementedError.*))+")


@dataclass(frozen=True)
class Program:
    statements: tuple[Statement, ...]

    @cached_property
    def binders(self) -> Mapping[str, list[Statement]]:
        found = defaultdict(list)
        for statement in self.statements:
            for name in statement.binds:
                found[name].append(statement)
        return dict(found)

    def binder(self, name: str) -> Statement | None:
        return self.binders[name][-1] if name in self.binders else None

    def is_rebound(self, name: str) -> bool:
        return len({statement.source for statement in self.binders.get(name, ())}) > 1

    def called(self) -> frozenset[str]:
        """The names that must stay functions, even if the student later reuses one for its result."""
        sources = (statement.source for statement in self.statements if statement.kind == "definition")
        return frozenset(CALLED_NAME.findall("\n".join(sources)))

    def closure(self, names: Iterable[str], skip: Collection[str] = ()) -> set[Statement]:
        """What binds `names`, or a name that those statements use, and so on."""
        chosen: set[Statement] = set()
        seen, pending = set(skip), list(names)
        while pending:
            if (name := pending.pop()) not in seen:
                seen.add(name)
                for statement in self.binders.get(name, ()):
                    chosen.add(statement)
                    pending += statement.uses
        return chosen

    def needed_by(self, names: Collection[str]) -> "Program":
        """Their closure, and the statements that plainly fill a table in it."""
        chosen = self.closure({*names, "*"})
        tables = {name for found in chosen if found.kind == "other" for name in found.binds}
        readers = (found for found in self.statements if found.kind == "other" and found.uses & tables)
        for filler in (found for found in readers if changed_by(ast.walk(ast.parse(found.source))) & tables):
            chosen |= {filler, *self.closure(filler.uses)}
        return Program(tuple(statement for statement in self.statements if statement in chosen))


def program(document: Document, stubs: Mapping[str, str]) -> Program:
    """Every statement but the checker's set-up, untouched stubs, and drafts that a kernel would refuse."""
    kept = [s for s in statements(document) if not (_starts_checker(s) or is_untouched(s, stubs))]
    sound = {
        name
        for statement in kept
        if not (statement.salvaged or statement.kind in ("other", "magic"))
        for name in statement.binds
    }
    return Program(
        tuple(
            found
            for found in kept
            if not (found.salvaged and found.cell and found.binds and found.binds <= sound)
        )
    )


def program_of(code: str) -> Program:
    """Of staff code, which has no cells and no stubs."""
    return program(Document((Cell(0, code),)), stubs={})


def answers(document: Document, key: Key) -> dict[str, str]:
    """The code of each answered question, with the student's own helpers."""
    whole = program(document, key.stubs)
    ids = {question.id for question in key.questions}
    code = {}
    for name in (question.id for question in key.questions if whole.binder(question.id)):
        own = whole.closure({name}, skip=ids - {name})
        code[name] = "\n\n".join(
            s.source for s in whole.statements if s in own and (s.kind != "import" or name in s.binds)
        )
    return code


def is_untouched(statement: Statement, stubs: Mapping[str, str]) -> bool:
    return any(is_stub(statement.source, stubs[name]) for name in statement.binds if name in stubs)


def owner(node: ast.AST) -> str:
    """The name at the root of `a.b[c].d`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def is_store(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load)


def changed_by(nodes: Iterable[ast.AST]) -> set[str]:
    """The objects that they store into, or call a method of for no result."""
    changed = set()
    for node in nodes:
        match node:
            case ast.Expr(ast.Call(ast.Attribute() as method)):
                changed.add(owner(method))
            case _ if is_store(node):
                changed.add(owner(node))
    return changed


def _starts_checker(statement: Statement) -> bool:
    return "grader" in statement.binds and "globals" in statement.uses


def is_stub(source: str, stub: str) -> bool:
    """Whether it is the skeleton's own code, or a function with nothing in it."""
    if not any(sign in source for sign in ("...", "pass", "NotImplemented", "return None")):
        return False
    with suppress(*SYNTAX_ERRORS):
        code = _code(source)
        return code == _code(stub) or bool(EMPTY_FUNCTION.fullmatch(code))
    return False


@lru_cache(maxsize=256)
def _code(source: str) -> str:
    """The same in either language, and however it is laid out."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(tree)
