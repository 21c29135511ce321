"""How a worker is to come by a student's answers: from a slice of the file, or by replaying all of it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ..key import Key
from ..source.document import Cell, Document
from ..source.program import Program, is_untouched
from ..source.statements import Statement, statements
from .failure import Failure
from .protocol import SHELL, Load, Position, Replay, Setting, Spot, step_file
from .surroundings import DATA_FOLDER

START_CHECKER = "from lstmcheck.grader import Grader; grader = Grader(globals())"
LEADING_BLANK_LINES = re.compile(r"\A(?:[ \t]*\n)*")


@dataclass(frozen=True)
class Place:
    cell: str  # empty in a script
    line: int
    source: str  # that line

    @property
    def code(self) -> str:
        return self.source.strip()


@dataclass(frozen=True)
class Step:
    """Code that a worker compiles as one piece."""

    cell: int
    source: str
    statements: tuple[Statement, ...]
    lines_above: int = 0


class Plan:
    """It remembers the statements that hung or ended a worker, so that the next one leaves them out."""

    def __init__(
        self, program: Program, key: Key, steps: list[Step], files: dict[str, bytes], preload: frozenset[str]
    ) -> None:
        self.program, self.steps, self.preload = program, steps, preload
        variables = [question.id for question in key.questions if question.is_variable]
        self.setting = Setting(key.functions, variables, key.drivers, files)
        self.lost: dict[Position, Failure] = {}

    def request(self, step_by_step: bool) -> Load | Replay:
        raise NotImplementedError

    def statements_at(self, position: Position) -> tuple[Statement, ...]:
        index, line = position
        step = self.steps[index]
        if not line or step.source.lstrip().startswith("%%"):
            return step.statements
        return tuple(found for found in step.statements if line + step.lines_above in found.lines)

    def place(self, at: Failure | Spot) -> Place | None:
        step = next((step for index, step in enumerate(self.steps) if at.file == step_file(index)), None)
        lines = step.source.split("\n") if step else []
        if not (step and 0 < at.line <= len(lines)):
            return None
        return Place(str(step.cell or ""), at.line + step.lines_above, lines[at.line - 1].rstrip())


class SlicePlan(Plan):
    def __init__(self, program: Program, key: Key, files: Iterable[tuple[str, bytes]] = ()) -> None:
        # Blank lines in front keep the line numbers in Python's own messages true.
        steps = [Step(s.cell, "\n" * (s.line - 1) + s.source, (s,)) for s in program.statements]
        needs_data = any("grader" in statement.uses for statement in program.statements)
        all_files = dict(files) | (_lesson_data(key) if needs_data else {})
        super().__init__(program, key, steps, all_files, _heavy_modules(program.statements, key))

    def request(self, step_by_step: bool) -> Load:
        sources = [step.source for step in self.steps]
        return Load(self.setting, sources, list(self.lost), sorted(self.program.called()), step_by_step)


class ReplayPlan(Plan):
    def __init__(
        self, document: Document, program: Program, key: Key, pause_for: Collection[str], is_strict: bool
    ) -> None:
        needed = program.closure(question.id for question in key.questions)
        in_cell = defaultdict(list)
        for statement in statements(document):
            in_cell[statement.cell].append(statement)
        cells = [cell for cell in document.cells if cell.is_code]
        steps = [_step(cell, in_cell[cell.number], needed, key) for cell in cells]
        acting = [found for found in program.statements if found.kind != "definition" or found in needed]
        preload = _heavy_modules(acting, key) | {SHELL, "matplotlib.pyplot"}
        super().__init__(program, key, steps, dict(document.files) | _lesson_data(key), preload)
        self._pause_for, self._is_strict = sorted(pause_for), is_strict
        self._is_script = not any(cell.number for cell in cells)

    def request(self, step_by_step: bool) -> Replay:
        sources = [step.source for step in self.steps]
        return Replay(
            self.setting, sources, list(self.lost), self._pause_for, self._is_script, self._is_strict
        )


def _step(cell: Cell, found: list[Statement], needed: Collection[Statement], key: Key) -> Step:
    lines, kept = cell.source.split("\n"), []
    for statement in found:
        own = slice(statement.lines.start - 1, statement.lines.stop - 1)
        substitute = _substitute(statement, needed, key)
        if substitute and "\n".join(lines[own]) == statement.source:
            lines[own] = [substitute, *[""] * (len(statement.lines) - 1)]
        elif not substitute:
            kept.append(statement)
    source = LEADING_BLANK_LINES.sub("", "\n".join(lines))  # as IPython would
    return Step(cell.number, source, tuple(kept), len(lines) - 1 - source.count("\n"))


def _substitute(statement: Statement, needed: Collection[Statement], key: Key) -> str:
    """What is replayed in place of a statement, if it is not replayed itself."""
    if "_start_lstmcheck" in statement.uses:
        return START_CHECKER
    is_experiment = "grader.ready(" in statement.source and statement.digest in key.given
    spoils_script = statement.kind == "broken" and not statement.cell
    is_left_out = (
        (is_experiment and statement not in needed) or spoils_script or is_untouched(statement, key.stubs)
    )
    return "pass" if is_left_out else ""


def _lesson_data(key: Key) -> dict[str, bytes]:
    return {f"{DATA_FOLDER}/{name}": content for name, content in key.data.items()}


def _heavy_modules(found: Iterable[Statement], key: Key) -> frozenset[str]:
    code = "\n".join([key.drivers, *(statement.source for statement in found)])
    imported = re.findall(r"(?:import|from) +(torch|scipy)\b", code)
    if "torch" in imported:
        return frozenset({"torch", "torch._dynamo"} if "optim" in code else {"torch"})
    return frozenset({"scipy.special"} if imported else ())
