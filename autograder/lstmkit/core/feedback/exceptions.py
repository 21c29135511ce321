"""Plain words for an exception."""

import builtins
import re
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
# The first hint whose patterns fit the exception's class and its message. A message may quote any of
# the student's names, so a word such as "shape" proves nothing by itself.
HINTS: tuple[tuple[str, str, Text], ...] = (
    ("SyntaxError|IndentationError|TabError", "", BAD_SYNTAX),
    (
        "TypeError|AttributeError",
        "NoneType",
        Text(
            "A value there is None: a function without `return`, or an optional argument that was not given."
        ),
    ),
    (
        "TypeError|ValueError|RuntimeError",
        "converted to (Python scalars|Scalar)",
        Text("A function for single numbers was given an array. NumPy's functions work entry by entry."),
    ),
    (
        "TypeError|AttributeError",
        r"'list' object has no attribute '(shape|T|reshape|ndim|size|sum|mean|transpose)'"
        r"|list indices .* not tuple|operand type.*'list'",
        Text("A value there is a Python list, but is used as an array. Make an array of it first."),
    ),
    (
        "TypeError|AttributeError",
        r"'tuple' object has no attribute '(shape|T|reshape)'|tuple indices .* not tuple",
        Text("A value there is a tuple, but is used as an array. Does a function return several values?"),
    ),
    (
        "TypeError",
        r"Cannot interpret '\d+' as a data type",
        Text("A shape is one argument: its sizes go together in a tuple."),
    ),
    (
        "TypeError",
        "positional argument",
        Text("A call has the wrong number of arguments. Keep the signature that the skeleton gives."),
    ),
    (
        "TypeError|ValueError",
        "to unpack",
        Text("The number of names on the left is not the number of values on the right."),
    ),
    (
        "ValueError|RuntimeError",
        "truth value|Boolean value of Tensor",
        Text("An array cannot be a condition. To test for a missing argument, ask whether it `is None`."),
    ),
    (
        "ValueError|IndexError",
        "axis .* is out of bounds for array|too many indices|Dimension out of range",
        Text("The array has fewer axes than that line expects. Print its shape."),
    ),
    (
        "ValueError|RuntimeError|IndexError",
        r"matmul|broadcast|aligned|reshape|dimension|\bshapes?\b|must match the size",
        BAD_SHAPES,
    ),
    ("KeyError", "", Text("That key is not in the dict. The question lists the keys.")),
    (
        "IndexError",
        "^$|out of (range|bounds)",
        Text("An index is out of range. Check which axis it runs along, and where the loop stops."),
    ),
    ("UnboundLocalError", "", Text("A variable is read before the function has given it a value.")),
    ("RecursionError", "", Text("A function keeps calling itself, directly or through another answer.")),
    (
        "MemoryError",
        "",
        Text("It asks for far more memory than the inputs need. Check the sizes of your arrays."),
    ),
    ("SystemExit", "", Text("This code ends the program.")),
    ("TimeoutError", "", Text("This code does not finish in time.")),
    ("ImportError|ModuleNotFoundError", "^$|No module named", NOT_INSTALLED),
    ("OSError|PermissionError|FileNotFoundError|EOFError", "", NO_FILES),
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
    for kinds, clue, hint in HINTS:
        if re.fullmatch(kinds, failure.kind) and re.search(clue, failure.message):
            yield hint(lang)
            return
