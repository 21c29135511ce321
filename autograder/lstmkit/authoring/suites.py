"""Loads an assignment's suite: that of its suite.py, its lesson's staff cells, or both."""

import importlib
import importlib.machinery
import importlib.util
import math
import re
import sys
import traceback
import zlib
from collections.abc import Iterator
from pathlib import Path

from ..assignment import SUITES, Assignment
from ..core.key import Question, Written
from ..core.text import Lesson, Text
from .exercise import Suite
from .lesson import read_lesson
from .source import Fault, SourceFile, described, read_source
from .staff_cells import title_of, with_staff_cells


def load_suite(assignment: Assignment) -> Suite:
    if assignment.suite.parent == SUITES:
        bundled: Suite = importlib.import_module(f"lstmkit.suites.{assignment.name}.suite").SUITE
        return bundled
    lesson = read_lesson(assignment.lesson)
    suite = _own_suite(assignment) if assignment.has_suite else Suite(title_of(lesson, assignment.name), ())
    if lesson.staff:
        suite = with_staff_cells(suite, lesson)
    if not suite.exercises:
        what = "nothing is asked. Add a '# %% staff' cell with a question(...), or a suite.py."
        raise lesson.file.fault(lesson.staff[0].line if lesson.staff else 1, what)
    return suite


def place_in_suite(assignment: Assignment, name: str) -> str:
    file = read_source(assignment.suite / "suite.py")
    return file.place(file.last_line_with(rf"""["']{re.escape(name)}["']"""))


def place_that_raised(error: BaseException, folder: Path) -> str:
    """The innermost line of a file in `folder`, if any."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(Path(frame.f_code.co_filename), line) for frame, line in frames]
    if isinstance(error, SyntaxError):
        places.append((Path(error.filename or ""), error.lineno or 1))
    own = [SourceFile(path).place(line) for path, line in places if path.is_relative_to(folder)]
    return own[-1] if own else ""


def _own_suite(assignment: Assignment) -> Suite:
    # The folder becomes a package beside the bundled suites, so that a copy's relative imports hold.
    package = f"lstmkit.suites.own_{zlib.crc32(bytes(assignment.suite))}"
    for name in [name for name in sys.modules if name.startswith(package)]:
        del sys.modules[name]
    spec = importlib.machinery.ModuleSpec(package, None, is_package=True)
    spec.submodule_search_locations = [str(assignment.suite)]
    sys.modules[package] = importlib.util.module_from_spec(spec)
    importlib.invalidate_caches()
    top = SourceFile(assignment.suite / "suite.py").place(1)
    # Cached bytecode would hide an edit that keeps a file's size and second.
    was_off, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        suite = getattr(importlib.import_module(f"{package}.suite"), "SUITE", None)
    except (Exception, SystemExit) as error:
        raise Fault(f"{place_that_raised(error, assignment.suite) or top}: {described(error)}") from error
    finally:
        sys.dont_write_bytecode = was_off
    if not (isinstance(suite, Suite) and isinstance(suite.title, Text)):
        raise Fault(f"{top}: it gives no SUITE = Suite(Text(title), exercises).")
    try:
        name, what = next(_faults(suite), ("", ""))
    except (TypeError, AttributeError) as error:
        raise Fault(
            f"{top}: SUITE needs a tuple of exercises, and each question a tuple of mistakes."
        ) from error
    if what:
        raise Fault(f"{place_in_suite(assignment, name)}: {name} {what}")
    return suite


def _faults(suite: Suite) -> Iterator[tuple[str, str]]:
    """What would otherwise show only while a class is being graded."""
    questions = [exercise.question for exercise in suite.exercises]
    seen = set()
    everything: list[Question | Written] = [*questions, *suite.written]
    for asked in everything:
        if asked.id in seen:
            yield asked.id, "is a question already. Give each its own name."
        if not (isinstance(asked.points, int | float) and 0 <= asked.points < math.inf):
            yield asked.id, f"needs a number of points, 0 or more, not {asked.points!r}."
        seen.add(asked.id)
    for question in questions:
        if not all(isinstance(one, str) and re.fullmatch(r"[a-z\d]+", one) for one in question.choices):
            yield question.id, f'needs small letters as its choices, as in "abcd", not {question.choices!r}.'
        linked = [(question.id, question.lesson), *((found.id, found.lesson) for found in question.mistakes)]
        for name, lesson in linked:
            if not isinstance(lesson, Lesson | None):
                yield name, "needs Lesson.at(address, Text(title)) or None as its lesson."
        for mistake in question.mistakes:
            if not (isinstance(mistake.title, Text) and isinstance(mistake.cause, Text)):
                yield mistake.id, "needs Text(...) around its title and its cause."
