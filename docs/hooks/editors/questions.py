"""Each question's words and stub, taken from its assignment's lesson."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import Block, read_lesson
from lstmkit.core.errors import InputError
from lstmkit.core.execution.live import LiveSession
from lstmkit.core.execution.runner import run_source
from lstmkit.core.judging.attempts import Examiner
from lstmkit.core.key import Question
from lstmkit.core.text import LANGUAGES, Lesson
from lstmkit.key_cache import load_key
from lstmkit.release.handout import Handout

ASSIGNMENTS = ("cell", "gradients", "variants")  # the others need torch
HANDED_IN = ASSIGNMENTS[0]  # the later ones have the reader paste some of its answers
HEADING = re.compile(r"^### (.*?): (.*)\n", re.MULTILINE)
PART = re.compile(r"^## .*\n", re.MULTILINE)
NOT_IN_A_BROWSER = re.compile(r"\b(plt|torch|grader)\b")


@dataclass(frozen=True)
class Exercise:
    assignment: str
    question: Question
    label: str  # such as "Question 3"
    title: str
    words: str  # Markdown
    stub: str
    cell: int  # the stub's index in the lesson
    has_experiment: bool  # in a cell between its words and its stub

    @property
    def id(self) -> str:
        return self.question.id

    @property
    def lesson(self) -> Lesson:
        if self.question.lesson is None:
            raise InputError(f"{self.id} has no `lesson`, so its editor has no place on the site.")
        return self.question.lesson

    @property
    def anchor(self) -> str:
        return f"write-{self.id}"


class Source:
    """One assignment."""

    def __init__(self, name: str) -> None:
        self.name, self.assignment = name, find_assignment(name)
        self.key = load_key(self.assignment)
        lesson = read_lesson(self.assignment.lesson)
        self.cells = {lang: Handout().cells(lesson, lang) for lang in LANGUAGES}
        self._exercises = {
            lang: [_exercise(name, question, cells) for question in self.key.marked]
            for lang, cells in self.cells.items()
        }

    def coding(self, lang: str) -> list[Exercise]:
        return [exercise for exercise in self._exercises[lang] if not exercise.question.choices]

    def concepts(self, lang: str) -> list[Exercise]:
        return [exercise for exercise in self._exercises[lang] if exercise.question.choices]

    @cached_property
    def needs(self) -> dict[str, list[str]]:
        """For each question, the other answers that a check of the reference answer calls."""
        key = self.key.public()
        examiner = Examiner(LiveSession(run_source(self.key.reference), key), key)
        reached = {q.id: examiner.attempt(q).run.reached - {q.id} for q in key.marked if not q.choices}
        return {id: [name for name in key.functions if name in names] for id, names in reached.items()}

    def program(self) -> list[tuple[str, str]]:
        """The notebook's code up to its last editor: each stub under its question, and what is given under ""."""
        stubs = {exercise.cell: exercise.id for exercise in self.coding("en")}
        cells = [
            (stubs[number], cell.source) if number in stubs else ("", self._given(cell.source))
            for number, cell in enumerate(self.cells["en"][: max(stubs) + 1])
            if cell.kind == "code"
        ]
        return [(question, source) for question, source in cells if source]

    def _given(self, source: str) -> str:
        """Without the checks, the experiments, the plots, and the stubs to paste over."""
        kept = []
        for node in ast.parse(source).body:
            code = ast.get_source_segment(source, node) or ""
            is_definition = isinstance(node, ast.Import | ast.ImportFrom | ast.Assign | ast.FunctionDef)
            is_stub = not _names(node).isdisjoint(self.key.functions)
            if is_definition and not is_stub and not NOT_IN_A_BROWSER.search(code):
                kept.append(code)
        return "\n".join(kept)


def _exercise(assignment: str, question: Question, cells: list[Block]) -> Exercise:
    stub = cell_of(question.id, cells)
    text = max(number for number in range(stub) if cells[number].kind == "markdown")
    *_, before, label, title, words = HEADING.split(cells[text].source + "\n")
    # A part's opening belongs to its first coding question. Other text there is about the notebook's cells.
    if PART.search(before) and not question.choices:
        opening = PART.split(before)[-1]
        words = f"{opening}\n{words}"
    return Exercise(
        assignment,
        question,
        label,
        title,
        words,
        stub=cells[stub].source,
        cell=stub,
        has_experiment=stub > text + 1,
    )


def cell_of(name: str, cells: list[Block]) -> int:
    """The index of the first cell that defines `name`."""
    return next(
        number
        for number, cell in enumerate(cells)
        if cell.kind == "code" and any(name in _names(node) for node in ast.parse(cell.source).body)
    )


def _names(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Assign):
        return {ast.unparse(target) for target in node.targets}
    return {node.name} if isinstance(node, ast.FunctionDef) else set()
