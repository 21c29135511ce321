"""Makes an assignment's answer key from its suite, its reference answers and torch."""

import re
import traceback
from dataclasses import replace

from ..assignment import SUITES, Assignment
from ..core.errors import InputError
from ..core.key import Key
from ..core.source.document import Cell, Document
from ..core.source.program import program_of
from ..core.source.reference import reference_program
from ..core.source.statements import statements
from ..core.text import LANGUAGES
from .builder import KeyBuilder, UnfitAnswer
from .exercise import Exercise, Suite
from .files import files_in
from .lesson import LessonSource, read_lesson
from .source import Fault, SourceFile, described, read_source
from .suites import load_suite, place_in_suite, place_that_raised

SHARED_IMPORT = re.compile(r"^from lstmkit\.suites\.(\w+)\.drivers import (\([^)]*\)|.*)", re.MULTILINE)


def make_key(assignment: Assignment, seed: int) -> Key:
    suite, lesson = load_suite(assignment), read_lesson(assignment.lesson)
    key = _bare_key(assignment, suite, lesson)
    is_own = assignment.suite.parent != SUITES
    borrows_drivers = is_own and SHARED_IMPORT.search(_suite_file(assignment, "drivers.py"))
    questions = []
    for exercise in suite.exercises:
        try:
            builder = KeyBuilder(exercise, key)
            questions.append(builder.question(seed))
            builder.check_skeleton(questions[-1])
            if borrows_drivers and not builder.passes_in_public(questions[-1]):
                raise UnfitAnswer(
                    f"the solved {exercise.question.id} fails its own cases. If lstmkit was upgraded, the drivers "
                    "that this folder imports may have changed: start from a new copy, with `lstmkit new --from`."
                )
        except Fault:
            raise
        except (Exception, SystemExit) as error:
            raise _placed(error, exercise, assignment, lesson.file) from error
    return replace(key, questions=tuple(questions))


def bare_key(assignment: Assignment) -> Key:
    """A key's code, without its cases."""
    return _bare_key(assignment, load_suite(assignment), read_lesson(assignment.lesson))


def _placed(error: BaseException, exercise: Exercise, assignment: Assignment, lesson: SourceFile) -> Fault:
    """The error, at the line of the lesson or the suite that its author should look at."""
    name = exercise.question.id
    what = (
        str(error)
        if isinstance(error, InputError)
        else f"the cases of {name} cannot be made: {described(error)}"
    )
    frames = (frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__))
    if isinstance(error, UnfitAnswer) or any(code.co_filename == "<reference>" for code in frames):
        return lesson.fault(lesson.line_of(name), what)
    if exercise.staff_line:
        return lesson.fault(exercise.staff_line, what)
    return Fault(f"{place_that_raised(error, assignment.suite) or place_in_suite(assignment, name)}: {what}")


def _stubs(assignment: Assignment, suite: Suite, lesson: LessonSource) -> dict[str, str]:
    """Each answer's code in the skeleton, which must not be the solution."""
    skeleton, solved = program_of(lesson.script("en")), program_of(lesson.reference())
    stubs, file = {}, lesson.file
    for exercise in sorted(suite.exercises, key=lambda exercise: exercise.question.id):
        name = exercise.question.id
        if not (stub := skeleton.binder(name)):
            if solved.binder(name):
                raise file.fault(
                    file.line_of(name), f"students need the name {name}. Hide only its value or body."
                )
            raise Fault(f"{place_in_suite(assignment, name)}: {assignment.lesson} does not define {name}")
        solution = solved.binder(name)
        is_shown = solution and any(found.source == solution.source for found in skeleton.binders[name])
        if is_shown and not exercise.question.dropped:
            what = f"students would see the solution of {name}. End its lines with '# SOLUTION', and keep one copy."
            raise file.fault(file.line_of(name), what)
        stubs[name] = stub.source
    return stubs


def _bare_key(assignment: Assignment, suite: Suite, lesson: LessonSource) -> Key:
    stubs = _stubs(assignment, suite, lesson)
    names = frozenset(stubs)
    reference = reference_program(lesson.reference(), names).statements
    skeletons = (Document((Cell(0, lesson.script(lang)),)) for lang in LANGUAGES)
    given = {found.digest for skeleton in skeletons for found in statements(skeleton)}
    given -= {found.digest for found in reference if found.is_acting}  # a student's answer may need them too
    return Key(
        assignment.name,
        suite.title,
        tuple(exercise.question for exercise in suite.exercises),
        suite.written,
        stubs,
        drivers=_standalone(assignment, "drivers.py"),
        measures=_standalone(assignment, "measures.py"),
        reference="\n\n\n".join(statement.source for statement in reference) + "\n",
        given=tuple(sorted(given)),
        data=files_in(assignment.lesson.parent / "data"),
    )


def _suite_file(assignment: Assignment, name: str) -> str:
    path = assignment.suite / name
    return read_source(path).text if path.exists() else ""


def _standalone(assignment: Assignment, name: str) -> str:
    """The file as standalone source: another suite's drivers that it imports are pasted in."""
    source = _suite_file(assignment, name)
    return SHARED_IMPORT.sub(lambda found: (SUITES / found[1] / "drivers.py").read_text("utf-8"), source)
