"""A lesson's code in chunks, and which of them rest on which."""

import ast
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from ..core.key import Key, Question
from ..core.source.document import Cell, Document
from ..core.source.program import changed_by, owner, program_of
from ..core.source.statements import Statement, statements

PREPARING = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)


@dataclass(frozen=True, eq=False)
class Chunk:
    """A top-level statement, with the comments above it."""

    cell: int
    text: str
    body: tuple[ast.stmt, ...]  # several, if they share a line

    @cached_property
    def _statements(self) -> tuple[Statement, ...]:
        return statements_in(self.text)

    @cached_property
    def binds(self) -> frozenset[str]:
        return frozenset(name for found in self._statements for name in found.binds)

    @cached_property
    def uses(self) -> frozenset[str]:
        return frozenset(name for found in self._statements for name in found.uses)

    @cached_property
    def changes(self) -> frozenset[str]:
        return frozenset() if self.is_definition else (self.uses & changed_by(self._nodes)) - {"grader"}

    @cached_property
    def checks(self) -> frozenset[str]:
        return frozenset(name for call in self.calls("check") for name in _strings(call))

    @property
    def is_definition(self) -> bool:
        return self._is_all((ast.FunctionDef, ast.ClassDef))

    @property
    def is_import(self) -> bool:
        return self._is_all((ast.Import, ast.ImportFrom))

    @property
    def only_prepares(self) -> bool:
        return self._is_all(PREPARING)

    @property
    def is_fixture(self) -> bool:
        """Every handout needs it, though no other code does."""
        is_hand_in = bool(self.calls("check_submission") or self.calls("check_all"))
        return is_hand_in or bool(self.binds & {"grader", "NAME", "STUDENT_ID", "*"})

    def calls(self, method: str) -> list[ast.Call]:
        """Of one of the grader's methods."""
        calls = (node for node in self._nodes if isinstance(node, ast.Call))
        return [
            call
            for call in calls
            if getattr(call.func, "attr", "") == method and owner(call.func) == "grader"
        ]

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return [node for statement in self.body for node in ast.walk(statement)]

    def _is_all(self, kinds: tuple[type, ...]) -> bool:
        return bool(self.body) and all(isinstance(statement, kinds) for statement in self.body)


def statements_in(source: str) -> tuple[Statement, ...]:
    return statements(Document((Cell(1, source),)))


def chunks_of(source: str, cell: int) -> list[Chunk]:
    """Their texts, joined with line breaks, are the cell's."""
    lines = source.split("\n")
    groups: list[list[ast.stmt]] = []
    for statement in ast.parse(source).body:
        if groups and statement.lineno == groups[-1][-1].end_lineno:
            groups[-1].append(statement)
        else:
            groups.append([statement])
    borders = [0, *(group[-1].end_lineno for group in groups[:-1]), len(lines)]
    return [
        Chunk(cell, "\n".join(lines[start:end]), tuple(group))
        for start, end, group in zip(borders, borders[1:], groups or [[]], strict=False)
    ]


class Code:
    def __init__(self, cells: Mapping[int, str]) -> None:
        self.in_cell = {cell: chunks_of(source, cell) for cell, source in cells.items()}
        self.chunks = [chunk for chunks in self.in_cell.values() for chunk in chunks]
        self._imported = {name for chunk in self.chunks if chunk.is_import for name in chunk.binds}
        self.sources = {
            chunk: {found for name in self._wanted_by(chunk) for found in self._sources_of(name, chunk)}
            for chunk in self.chunks
        }

    def binders(self, names: Iterable[str]) -> list[Chunk]:
        wanted = set(names)
        return [chunk for chunk in self.chunks if chunk.binds & wanted]

    def closure(self, chunks: Iterable[Chunk]) -> set[Chunk]:
        """These, what they rest on, and so on."""
        found: set[Chunk] = set()
        new = set(chunks)
        while new:
            found |= new
            new = {source for chunk in new for source in self.sources[chunk]} - found
        return found

    def _wanted_by(self, chunk: Chunk) -> set[str]:
        """The grader is told its questions as strings, which may stand in a tuple further up."""
        asked = [argument for call in chunk.calls("ready") + chunk.calls("check") for argument in call.args]
        variables = {node.id for one in asked for node in ast.walk(one) if isinstance(node, ast.Name)}
        listed = [found for binder in self.binders(variables) for found in binder.body]
        return {*chunk.uses, *(name for node in (*asked, *listed) for name in _strings(node))}

    def _sources_of(self, name: str, user: Chunk) -> list[Chunk]:
        """What gave `name` the value that `user` sees. A function may also see a value from further down."""
        place = self.chunks.index(user)
        for above in reversed(self.chunks[:place]):
            if name in above.binds or name in above.changes - self._imported:
                return [above]
        below = self.chunks[place + 1 :] if user.only_prepares else []
        return [chunk for chunk in below if name in chunk.binds][:1]


def called_by_cases(question: Question, key: Key) -> set[str]:
    """The answers that a question's drivers ask for, as `answers.name` or by a name among their arguments."""
    driven = [case for case in question.cases if case.driver]
    driven += [case.for_students for case in question.cases if case.for_students]
    drivers = program_of(key.drivers).closure(case.driver for case in driven)
    source = "\n".join(found.source for found in drivers)
    holders = {
        "answers",
        *(name for case in driven for name in re.findall(rf"def {case.driver}\(\s*(\w+)", source)),
    }
    names = {name for holder, name in re.findall(r"\b(\w+)\.(\w+)", source) if holder in holders}
    names |= {argument for case in driven for argument in case.args if isinstance(argument, str)}
    return names & {other.id for other in key.questions}


def _strings(tree: ast.AST) -> set[str]:
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}
