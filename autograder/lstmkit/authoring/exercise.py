"""What the author of an assignment writes in its suite.py."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from types import ModuleType
from typing import Any

import numpy as np

from ..core.key import Case, Cost, Mistake, Quantity, Question, Written
from ..core.text import Lesson, Text

Switches = frozenset[str]
MARGIN = 10  # by which each known mistake must miss the tolerance, on public and on hidden cases


class Switched:
    """A base for models. `on` holds each id with its variant: "one-bias:bias_hh" gives {"one-bias": "bias_hh"}."""

    def __init__(self, switches: Switches) -> None:
        self.on = {name: variant for name, _, variant in (switch.partition(":") for switch in switches)}
        self.dtype = np.float32 if "float32" in self.on else np.float64

    def affects(self, mistake: str, part: str) -> bool:
        return part in self.on.get(mistake, "").split("+")


@dataclass(frozen=True)
class Exercise:
    """A question, and how to make its part of the key."""

    question: Question
    # Given a generator and whether they are to be hidden. The first public case should be the most general.
    cases: Callable[[np.random.Generator, bool], list[Case]]
    # Takes the answer's arguments, and fills in each case that expects nothing. By default, the reference.
    oracle: Callable[..., Any] | None = None
    # The answer with some switches on: those of `question.mistakes`, or of one of the `styles`.
    model: Callable[[Switches], Callable[..., Any]] | None = None
    styles: tuple[Switches, ...] = ()  # right but inexact; their error sets each case's tolerance
    tolerance: float = 1e-4  # the least that a case allows
    agreement: float = 1e-12  # to which `verify` holds the reference to the oracle
    together: int = 2  # how many mistakes at once are recognised
    bundles: tuple[Switches, ...] = ()  # mistakes that travel together, recognised in any number
    fingerprint_cases: int | None = None  # how many of the public cases recognise them; by default all
    blocks: Mapping[str, tuple[Text, ...]] = field(default_factory=dict)  # an input's rows, to probe in turn
    staff_line: int = 0  # where a staff cell of the lesson asks it, if one does
    # Code that makes each mistake, for `verify`.
    wrong_answers: Mapping[str, str] = field(default_factory=dict)
    named_on: int | None = None  # the earlier name of `fingerprint_cases`, which copies of a suite still use


@dataclass(frozen=True)
class Suite:
    title: Text
    exercises: tuple[Exercise, ...]  # helpers before the answers that call them
    written: tuple[Written, ...] = ()
    # Why each mutant that survives `verify` is a right answer too. A `*` in its description matches any text.
    equivalent: Mapping[str, str] = field(default_factory=dict)


def by_name(
    name: str,
    *,
    cases: ModuleType | Callable[..., list[Case]],
    oracle: ModuleType | Callable[..., Any] | None = None,
    model: type[Switched] | None = None,
    **options: Any,
) -> Exercise:
    """An exercise whose parts go by its name: a function of each module, and a method of the model.

    `options` are the other fields of `Question` and `Exercise`. Fix what several share with `partial`.
    """
    of_question = {found.name: options.pop(found.name) for found in fields(Question) if found.name in options}
    return Exercise(
        Question(name, **of_question),
        getattr(cases, name) if isinstance(cases, ModuleType) else cases,
        getattr(oracle, name, None) if isinstance(oracle, ModuleType) else oracle,
        (lambda switches: getattr(model(switches), name)) if model else None,
        **options,
    )


def keyed(*names: str) -> tuple[Quantity, ...]:
    """The quantities of a dict with these keys."""
    return tuple(Quantity(name, (name,)) for name in names)


def paired(*names: str) -> tuple[Quantity, ...]:
    """The quantities of a tuple, in its order."""
    return tuple(Quantity(name, (place,)) for place, name in enumerate(names))


def concept(name: str, points: float, lesson: Lesson | None = None, choices: str = "abcd") -> Exercise:
    """A variable that holds a letter. Only the hidden key knows which."""
    return Exercise(
        Question(name, points, lesson, choices=tuple(choices), stand_in=False), lambda *_: [Case()]
    )


def number(name: str, points: float, lesson: Lesson | None = None, tolerance: float = 0) -> Exercise:
    """A variable that holds a number. By default a whole one must be exact, and any other right to three digits."""
    question = Question(name, points, lesson, is_number=True, stand_in=False)
    return Exercise(question, lambda *_: [Case()], tolerance=tolerance)


def variants(
    id: str,
    lesson: Lesson | None,
    title: Text,
    cause: Text,
    kinds: Mapping[str, Text] | Sequence[str],
    cost: Cost = "slip",
) -> tuple[Mistake, ...]:
    """One mistake in several forms, whose switches are `id:kind`. A kind's words replace `{which}` in the title."""
    words = kinds if isinstance(kinds, Mapping) else dict.fromkeys(kinds, "")
    return tuple(
        Mistake(id, lesson, title.fill(which=which), cause, kind, cost) for kind, which in words.items()
    )
