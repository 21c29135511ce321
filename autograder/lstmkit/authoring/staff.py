"""What an author writes in a lesson's `# %% staff` cells. In a running notebook, none of it has any effect."""

import inspect
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, get_args

from ..core.key import Cost, Written
from ..core.text import Lesson, Text

Function = Callable[..., Any]
OPTIONS = ("whole", "seconds", "from_scratch", "quantities")  # of `Question`


class Misuse(ValueError):
    """Its message is for the author."""


@dataclass
class Asked:
    name: str
    line: int
    points: float
    lesson: Lesson | str | None
    choices: str
    tolerance: float
    oracle: Function | None
    options: dict[str, Any]
    inputs: Function | None = None

    def __call__(self, inputs: Function) -> Function:
        self.inputs = inputs
        return inputs


@dataclass
class WrongVersion:
    question: str
    line: int
    sentence: Text
    lesson: Lesson | str | None
    cost: Cost
    function: Function | None = None

    def __call__(self, function: Function) -> Function:
        self.function = function
        return function


@dataclass
class Declarations:
    questions: list[Asked] = field(default_factory=list)
    mistakes: list[WrongVersion] = field(default_factory=list)
    written: list[tuple[int, Written]] = field(default_factory=list)
    equivalent: dict[str, str] = field(default_factory=dict)


_declarations: ContextVar[Declarations] = ContextVar("declarations")


def question(
    name: str,
    points: float = 10,
    *,
    lesson: Lesson | str | None = None,
    choices: str = "",
    tolerance: float = 0,
    oracle: Function | None = None,
    **options: Any,
) -> Asked:
    """Marks the lesson's function, number or letter of this name. For a function, it decorates what draws the inputs."""
    _check_name(name)
    _check_amount("points", points)
    _check_amount("tolerance", tolerance)
    _check_amount("seconds", options.get("seconds", 0))
    _check_lesson(lesson)
    if not isinstance(choices, str) or not re.fullmatch("([a-zA-Z]{2,})?", choices):
        raise Misuse(f'choices must be letters, as in choices="abcd", not {choices!r}.')
    if unknown := options.keys() - set(OPTIONS):
        known = ", ".join(("points", "lesson", "choices", "tolerance", "oracle", *OPTIONS))
        raise Misuse(f"question() has no option {min(unknown)}. It has {known}.")
    asked = Asked(name, _callers_line(), points, lesson, choices.lower(), tolerance, oracle, options)
    _current().questions.append(asked)
    return asked


def mistake(
    name: str, sentence: Text | str = "", *, lesson: Lesson | str | None = None, cost: Cost = "slip"
) -> WrongVersion:
    """Decorates a wrong version of the function `name`. A student whose results match it is told `sentence`."""
    _check_name(name)
    _check_lesson(lesson)
    if cost not in get_args(Cost):
        raise Misuse(f"cost must be one of {', '.join(map(repr, get_args(Cost)))}, not {cost!r}.")
    wrong = WrongVersion(name, _callers_line(), _words(sentence), lesson, cost)
    _current().mistakes.append(wrong)
    return wrong


def written(name: str, prompt: Text | str, points: float = 0) -> None:
    """An answer in words, which a TA marks."""
    _check_name(name)
    _check_amount("points", points)
    _current().written.append((_callers_line(), Written(name, _words(prompt), points)))


def equivalent(mutant: str, reason: str) -> None:
    """Tells `verify` that a surviving mutant is a right answer too. A `*` matches any text."""
    if not (isinstance(mutant, str) and isinstance(reason, str)):
        raise Misuse("equivalent() takes the mutant as `verify` prints it, and the reason, both in quotes.")
    _current().equivalent[mutant] = reason


@contextmanager
def collecting() -> Iterator[Declarations]:
    token = _declarations.set(Declarations())
    try:
        yield _declarations.get()
    finally:
        _declarations.reset(token)


def _current() -> Declarations:
    return _declarations.get(Declarations())


def _callers_line() -> int:
    frame: Any = inspect.currentframe()
    return int(frame.f_back.f_back.f_lineno)


def _words(sentence: Text | str) -> Text:
    words = Text(sentence) if isinstance(sentence, str) else sentence
    if not isinstance(words, Text) or not words.en.strip():
        raise Misuse("a sentence for the student must follow the name.")
    return words


def _check_name(name: object) -> None:
    if not isinstance(name, str):
        raise Misuse("the answer's name comes first, in quotes.")


def _check_amount(what: str, value: Any) -> None:
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise Misuse(f"{what} must be a number, 0 or more, not {value!r}.")


def _check_lesson(lesson: object) -> None:
    is_address = isinstance(lesson, str) and re.fullmatch(r"https?://\S+", lesson)
    if not (is_address or isinstance(lesson, Lesson | None)):
        raise Misuse(f'lesson must be an address such as "https://example.edu/notes", not {lesson!r}.')
