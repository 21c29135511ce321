"""A released notebook with the reference answers filled in, and what an idiom needs to know of its questions."""

import ast
import builtins
import copy
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson

ONE_CHECK = re.compile(r'grader\.check\("(\w+)"\)')
EXPERIMENT = re.compile(r"\n*^[^\n]*if grader\.ready\(.*", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Question:
    name: str
    position: int  # of the answer's cell, which the check's cell follows
    given: str  # what the cell holds above the answer
    answer: str
    traits: frozenset[str]

    @property
    def letter(self) -> str:
        """The right letter, or nothing for a coding question."""
        found = re.match(rf'{self.name} = "(\w)"', self.answer)
        return found[1] if found else ""


class Release:
    def __init__(self, assignment: str, lang: str, folder: Path) -> None:
        lstmkit("build", assignment, "--lang", lang, "--out", folder)
        self.assignment, self.lang, self.folder = assignment, lang, folder / "student"
        self._notebook = nbformat.read(self.folder / f"{assignment}.ipynb", as_version=4)
        solved = read_lesson(find_assignment(assignment).lesson).cells(lang, solved=True)
        for position, (cell, block) in enumerate(zip(self._notebook.cells, solved, strict=True)):
            if block.kind == "code":
                cell.source = block.source
            elif block.kind == "setup":
                self.setup_position, self.setup = position, cell.source
        self._code = [block.source if block.kind == "code" else "" for block in solved]
        self.imports_position = next(n for n, code in enumerate(self._code) if "import numpy" in code)
        self.imports = self._code[self.imports_position]
        self.questions = self._questions()

    def solved(self, experiments: bool) -> NotebookNode:
        notebook = copy.deepcopy(self._notebook)
        for cell, code in zip(notebook.cells, self._code, strict=True):
            if code and not experiments:
                cell.source = EXPERIMENT.sub("", code)
        return notebook

    def _questions(self) -> list[Question]:
        checks = {n - 1: ONE_CHECK.fullmatch(code) for n, code in enumerate(self._code)}
        names = {position: check[1] for position, check in checks.items() if check}
        ready_made = {*dir(builtins), *re.findall(r"\w+", _import_lines(self.imports))}
        uses = {position: _free_names(self._code[position]) - ready_made for position in names}
        questions = []
        for position, name in names.items():
            code = self._code[position]
            start = re.search(rf"^(def |class )?{name}\b", code, re.MULTILINE)
            assert start, f"the cell above the check of {name} does not define it"
            given, answer = code[: start.start()], code[start.start() :]
            traits = {self.assignment, name, {"def ": "function", "class ": "class"}.get(start[1], "choice")}
            holds = {
                "code": "choice" not in traits,
                "torch": "import torch" in self.imports,
                "standalone": not _free_names(answer) - ready_made,
                "leaf": not any(name in used for used in uses.values()),
            }
            traits |= {trait for trait in holds if holds[trait]}
            questions.append(Question(name, position, given, answer, frozenset(traits)))
        return questions

    @property
    def library_imports(self) -> str:
        """What a student would copy to the top of a helper module."""
        return _import_lines(self.imports)


def lstmkit(*arguments: str | Path) -> None:
    done = subprocess.run([sys.executable, "-m", "lstmkit", *arguments], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"lstmkit {arguments[0]} failed:\n{done.stdout}{done.stderr}")


def _import_lines(code: str) -> str:
    return "\n".join(re.findall(r"^(?:import|from) (?!lstmcheck|matplotlib).*", code, re.MULTILINE))


def _free_names(code: str) -> set[str]:
    nodes = list(ast.walk(ast.parse(code)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name.id for name in names} - bound - arguments
