"""Plain words for an exception."""

import builtins
from collections.abc import Iterator

from ..execution.failure import Failure
from ..execution.plan import Place
from ..execution.session import Session
from ..key import Case, Question
from ..text import Text, printable
from .forms import called_with

IN_CELL = Text(" in cell {cell}, line {line}")
IN_SCRIPT = Text(" on line {line}")
PYTHON_SAYS = Text("Python says: {message}")
NOT_A_FUNCTION = Text(
    "`{name}` is not a function here. If you reused the name, run the cell that defines it again."
)
UNDEFINED = Text(
    "Nothing defines `{name}`. It may be misspelt, or come from a cell that you have deleted: "
    'choose "Restart and Run All" to see what the grader sees.'
)
NEEDS = Text("The answer needs `{name}`, which could not be defined:")
BAD_SHAPES = Text(
    "Two shapes do not fit. Print the shape of each operand on that line, and check the transposes and axes."
)
NO_FILES = Text(
    "The grader gives an answer only the files that you hand in and the lesson's data: no network or keyboard."
)
BAD_SYNTAX = Text(
    "Python cannot read this code. Look at the brackets, colons and indentation there and on the line before."
)
NOT_INSTALLED = Text("The grading machine lacks this module. If it is a file of your own, hand that in too.")
# The first entry whose words are in the exception's class and message is the hint.
HINTS: tuple[tuple[tuple[str, ...], Text], ...] = (
    (("SyntaxError", "IndentationError", "TabError"), BAD_SYNTAX),
    (
        ("NoneType",),
        Text(
            "A value there is None: a function without `return`, or an optional argument that was not given."
        ),
    ),
    (("matmul", "broadcast", "aligned", "reshape", "dimension", "shape", "must match the size"), BAD_SHAPES),
    (
        ("positional argument",),
        Text("A call has the wrong number of arguments. Keep the signature that the skeleton gives."),
    ),
    (
        ("to unpack",),
        Text("The number of names on the left is not the number of values on the right."),
    ),
    (
        ("truth value",),
        Text("An array cannot be a condition. To test for a missing argument, ask whether it `is None`."),
    ),
    (
        ("converted to Python scalars",),
        Text("A function for single numbers was given an array. NumPy's functions work entry by entry."),
    ),
    (
        ("KeyError",),
        Text("That key is not in the dict. The question lists the keys."),
    ),
    (
        ("IndexError",),
        Text("An index is out of range. Check which axis it runs along, and where the loop stops."),
    ),
    (
        ("UnboundLocalError",),
        Text("A variable is read before the function has given it a value."),
    ),
    (
        ("RecursionError",),
        Text("A function keeps calling itself, directly or through another answer."),
    ),
    (
        ("MemoryError",),
        Text("It asks for far more memory than the inputs need. Check the sizes of your arrays."),
    ),
    (("SystemExit",), Text("This code ends the program.")),
    (
        ("TimeoutError",),
        Text("This code does not finish in time."),
    ),
    (("ImportError", "ModuleNotFoundError"), NOT_INSTALLED),
    (("OSError", "PermissionError", "FileNotFoundError", "EOFError"), NO_FILES),
)


def explain_failure(
    failure: Failure, session: Session, question: Question, case: Case, lang: str
) -> Iterator[str]:
    if failure.kind == "NameError" and not case.hidden and (cause := session.why_unbound(failure.name)):
        if failure.name != question.id:
            yield NEEDS(lang, name=printable(failure.name))
        yield from _exception(cause, session.place(cause), lang)
    elif case.hidden:  # any text from the worker could carry the hidden inputs
        kind = failure.kind if failure.kind in vars(builtins) else "Exception"
        yield from _exception(Failure(kind), session.place(failure), lang)
    elif (failure.kind, failure.name) == ("NameError", question.id) or (
        "not callable" in failure.message and not failure.file
    ):
        yield NOT_A_FUNCTION(lang, name=question.id)
    else:
        yield from _exception(failure, session.place(failure), lang)
        if failure.kind == "NameError" and failure.name:
            yield UNDEFINED(lang, name=printable(failure.name))
        elif failure.kind in ("ValueError", "IndexError", "RuntimeError"):
            yield from called_with(question, case, lang)


def _exception(failure: Failure, place: Place | None, lang: str) -> Iterator[str]:
    where = "."
    if place:
        words = IN_CELL if place.cell else IN_SCRIPT
        where = words(lang, cell=place.cell, line=place.line) + (
            f": `{printable(place.code, 160)}`" if place.code else "."
        )
    yield printable(failure.kind, 40) + where
    if failure.message:
        yield PYTHON_SAYS(lang, message=printable(failure.message))
    said = f"{failure.kind} {failure.message}"
    yield from next(([hint(lang)] for clues, hint in HINTS if any(clue in said for clue in clues)), [])
