"""Runs a lesson's staff cells, and makes an ordinary suite of what they declare."""

import ast
import inspect
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ..core.key import Mistake, Question
from ..core.key.codec import encode, plain
from ..core.source.program import program_of
from ..core.source.reference import reference_program
from ..core.text import Lesson, Text, joined
from . import staff
from .exercise import Exercise, Suite, concept, number
from .lesson import LessonSource, tr
from .rehearsal import Rehearsal
from .source import Block, SourceFile, described
from .staff import Asked, Function, WrongVersion

VOCABULARY = {name: getattr(staff, name) for name in ("question", "mistake", "written", "equivalent")}
AGREEMENT = 1e-9  # with an oracle, on inputs of any usual size


def with_staff_cells(suite: Suite, lesson: LessonSource) -> Suite:
    """`suite`, followed by the lesson's own questions."""
    file = lesson.file
    answers, declared = _run(lesson)
    taken = {*(one.question.id for one in suite.exercises), *(one.id for one in suite.written)}
    new = [(asked.line, asked.name) for asked in declared.questions]
    new += [(line, written.id) for line, written in declared.written]
    for line, name in sorted(new):
        if name in taken:
            raise file.fault(line, f"{name} is a question already. Give each its own name.")
        if name not in answers:
            raise file.fault(line, f"no cell for students defines {name}, or its name is not in quotes here.")
        taken.add(name)
    _check_wrong_versions(declared, answers, file)
    if not suite.exercises:
        _check_all_are_asked(lesson, taken)
    maker = ExerciseMaker(lesson, suite.title, answers, declared.mistakes)
    in_order = sorted(declared.questions, key=lambda asked: file.line_of(asked.name))
    return Suite(
        suite.title,
        (*suite.exercises, *map(maker.exercise, in_order)),
        (*suite.written, *(asked for _, asked in declared.written)),
        {**suite.equivalent, **declared.equivalent},
    )


def title_of(lesson: LessonSource, otherwise: str) -> Text:
    """The first heading in each language."""

    def heading(lang: str) -> str:
        text = "\n".join(cell.source for cell in lesson.cells(lang) if cell.kind == "markdown")
        found = re.search(r"^#+ +(.+)", text, re.MULTILINE)
        return found[1] if found else ""

    return Text(heading("en") or heading(lesson.language) or otherwise, id=heading("id"))


@dataclass(frozen=True)
class ExerciseMaker:
    lesson: LessonSource
    title: Text
    answers: dict[str, Any]
    mistakes: list[WrongVersion]

    def exercise(self, asked: Asked) -> Exercise:
        answer, link = self.answers[asked.name], self._link(asked.lesson)
        if callable(answer):
            exercise = self._function(asked, answer)
        elif asked.inputs or asked.oracle or asked.options:
            what = f"{asked.name} is not a function, so question() needs no @, inputs or oracle."
            raise self.lesson.file.fault(asked.line, what)
        elif encode(plain(answer)) != encode(plain(_solved(self.lesson, {asked.name})[asked.name])):
            what = f"{asked.name} gives another result each time."
            raise self.lesson.file.fault(self.lesson.file.line_of(asked.name), what)
        elif asked.choices or isinstance(answer, str):
            exercise = concept(asked.name, asked.points, link, asked.choices or "abcd")
        else:
            exercise = number(asked.name, asked.points, link, asked.tolerance)
        return replace(exercise, staff_line=asked.line)

    def _function(self, asked: Asked, solved: Function) -> Exercise:
        file, name = self.lesson.file, asked.name
        if inspect.isclass(solved):
            raise file.fault(asked.line, f"{name} is a class, which needs a suite with a driver.")
        if not inspect.isfunction(asked.inputs):
            what = f'{name} is a function, so put @question("{name}") on a function that returns its inputs.'
            raise file.fault(asked.line, what)
        versions = [(one, one.function) for one in self.mistakes if one.question == name and one.function]
        rehearsal = Rehearsal(file, asked, asked.inputs, solved)
        rehearsal.check()
        rehearsal.check_mistakes(versions)
        functions = {_id(function): function for _, function in versions}
        models = {id: rehearsal.model_of(function) for id, function in functions.items()}
        mistakes = tuple(
            Mistake(
                _id(function),
                self._link(version.lesson or asked.lesson),
                _without_full_stop(version.sentence),
                joined([]),
                cost=version.cost,
            )
            for version, function in versions
        )
        # Without `whole`, the keys of the first case's dict would become the quantities.
        options: dict[str, Any] = {"quantities": rehearsal.quantities} | asked.options
        options.setdefault("whole", not options["quantities"])
        return Exercise(
            Question(name, asked.points, self._link(asked.lesson), mistakes=mistakes, **options),
            rehearsal.cases,
            asked.oracle,
            lambda switches: models[min(switches)],  # there is only one, as `together` is 1
            tolerance=rehearsal.tolerance,
            agreement=asked.tolerance or AGREEMENT,
            together=1,
            wrong_answers={id: self._as_answer(name, found.__name__) for id, found in functions.items()},
        )

    def _link(self, lesson: Lesson | str | None) -> Lesson | None:
        return Lesson.at(lesson, self.title) if isinstance(lesson, str) else lesson

    def _as_answer(self, name: str, wrong_name: str) -> str:
        """A wrong version as a student would hand it in. It may call the right one, under another name."""
        tree = ast.parse(_code_of(self.lesson.staff))
        for node in tree.body:
            if isinstance(node, ast.FunctionDef):
                node.decorator_list = [
                    one for one in node.decorator_list if "mistake(" not in ast.unparse(one)
                ]
        needed = program_of(self.lesson.reference() + ast.unparse(tree)).needed_by({wrong_name}).statements
        tree = ast.parse("\n".join(found.source for found in needed))
        renamed = {name: f"right_{name}", wrong_name: name}
        for part in ast.walk(tree):
            if isinstance(part, ast.Name):
                part.id = renamed.get(part.id, part.id)
            elif isinstance(part, ast.arg):
                part.arg = renamed.get(part.arg, part.arg)
            elif isinstance(part, ast.FunctionDef):
                part.name = renamed.get(part.name, part.name)
        return ast.unparse(tree) + "\n"


def _run(lesson: LessonSource) -> tuple[dict[str, Any], staff.Declarations]:
    """The solved answers, and what the staff cells declare. The lesson's experiments are not run."""
    file, staff_code = lesson.file, _code_of(lesson.staff)
    staff_program = program_of(staff_code)
    for name in lesson.asked:
        if redefined := staff_program.binder(name):
            what = "this has the name of an answer. A wrong version needs its own name, which is the mistake's id."
            raise file.fault(redefined.line, what)
    used = {name for found in staff_program.statements for name in found.uses} - staff_program.binders.keys()
    try:
        answers = _solved(lesson, {*lesson.asked, *used})
        with staff.collecting() as declared:
            names = VOCABULARY | answers | {"__file__": str(file.path)}
            exec(compile(staff_code, str(file.path), "exec"), names)
    except (Exception, SystemExit) as error:
        what = str(error) if isinstance(error, staff.Misuse) else described(error)
        line = file.line_that_raised(error) or getattr(error, "lineno", 1)
        raise file.fault(line, what) from None
    return {name: answers[name] for name in lesson.asked if name in answers}, declared


def _solved(lesson: LessonSource, names: set[str]) -> dict[str, Any]:
    """Runs only what these names need."""
    namespace: dict[str, Any] = {"__name__": "__main__", "tr": tr}
    for statement in reference_program(_code_of(_code_cells(lesson)), frozenset(names)).statements:
        code = "\n" * (statement.line - 1) + statement.source
        exec(compile(code, str(lesson.file.path), "exec"), namespace)
    return namespace


def _check_all_are_asked(lesson: LessonSource, asked: set[str]) -> None:
    """A gap that no question asks for would earn no marks. One that other code uses may be a helper's."""
    skeleton, solved = program_of(lesson.script("en")), program_of(lesson.reference())
    shown = {found.source for found in skeleton.statements}
    used = {name for found in solved.statements for name in found.uses}
    for found in solved.statements:
        if found.source not in shown and found.binds and found.binds.isdisjoint(asked | used):
            name = min(found.binds)
            what = f'students are to fill in {name}, but no staff cell has question("{name}").'
            raise lesson.file.fault(lesson.file.line_of(name), what)


def _check_wrong_versions(declared: staff.Declarations, answers: dict[str, Any], file: SourceFile) -> None:
    functions = {asked.name for asked in declared.questions if callable(answers[asked.name])}
    ids = set()
    for version in declared.mistakes:
        if version.question not in functions:
            what = f'no staff cell has @question("{version.question}"), so it can have no wrong version here.'
            raise file.fault(version.line, what)
        function = version.function
        if not (inspect.isfunction(function) and function.__qualname__.isidentifier()):
            raise file.fault(version.line, "@mistake(...) must stand above the `def` of a wrong version.")
        if _id(function) in ids:
            what = f"there is a mistake called {function.__name__} already. Give each its own name."
            raise file.fault(version.line, what)
        ids.add(_id(function))


def _id(wrong_version: Function) -> str:
    return wrong_version.__name__.replace("_", "-")


def _without_full_stop(sentence: Text) -> Text:
    """Feedback adds its own."""
    return replace(sentence, en=sentence.en.rstrip(". "), id=sentence.id.rstrip(". "))


def _code_cells(lesson: LessonSource) -> list[Block]:
    """The author's own, without those that the kit added."""
    return [block for block in lesson.blocks if block.kind == "code" and block.line]


def _code_of(blocks: Iterable[Block]) -> str:
    """Each line where it is in the file, so that an error names the right one."""
    code = ""
    for block in blocks:
        code += "\n" * (block.line - 1 - code.count("\n")) + block.source
    return code
