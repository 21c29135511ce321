"""The answer key. It is plain data: making one needs torch, using one needs only NumPy."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ..text import Lesson, Text
from .codec import leaves

Path = tuple[int | str, ...]
# A slip; half of one, where the values are right and only their form is wrong; or all the part marks.
Cost = Literal["slip", "form", "everything"]


@dataclass(frozen=True)
class Mistake:
    """A known wrong behaviour. Several may share an `id`, and differ in `variant` and wording."""

    id: str
    lesson: Lesson | None
    title: Text  # completes "Likely cause: ..."
    cause: Text  # points the way, and holds no code
    variant: str = ""
    cost: Cost = "slip"

    @property
    def switch(self) -> str:
        return f"{self.id}:{self.variant}" if self.variant else self.id

    def costing(self, cost: Cost) -> "Mistake":
        """For one variant of several, or for a question in which it matters more or less."""
        return replace(self, cost=cost)


@dataclass(frozen=True)
class Bounds:
    """Stands in an expected value for any number from `low` to `high`."""

    otherwise: Text  # may use {low}, {high} and, in a public case, {value}
    low: float = float("-inf")
    high: float = float("inf")
    mistake: Mistake | None = None


@dataclass(frozen=True)
class Quantity:
    """One value that an answer returns, and where in the result it is."""

    name: str
    path: Path = ()
    time_axis: int | None = None
    blocks: tuple[str, ...] = ()  # the names of equal blocks of rows
    limits: tuple[float, float] | None = None  # which no right value can pass
    lesson: Lesson | None = None


@dataclass(frozen=True)
class Case:
    """One call of an answer. A worker is sent `args` and `driver`, and nothing else."""

    args: tuple[Any, ...] = ()
    expected: Any = None
    tolerance: float = 0.0
    label: Text | None = None  # says what is special here, such as "without h0 and c0"
    driver: str = ""  # `driver(answers, *args)` runs in the worker, in place of a plain call
    measure: str = ""  # `measure(output, context, reference)` runs outside it; its result is compared
    context: Any = None
    advice: Text | None = None  # a case with advice costs nothing: failing it only shows this
    hidden: bool = False
    for_students: "Case | None" = None  # what they get instead, where a public case needs staff code
    fingerprints: Any = None  # a row for each of the question's `combinations`

    @property
    def bounds(self) -> list[Bounds]:
        return [part for part in leaves(self.expected) if isinstance(part, Bounds)]


@dataclass(frozen=True)
class Probe:
    """A question's first case with some inputs, or some rows of one, set to zero. Or a count with other `sizes`."""

    label: Text
    paths: tuple[Path, ...]
    rows: tuple[int, int] | None = None
    expected: Any = None
    sizes: tuple[Any, ...] = ()  # all its arguments


@dataclass(frozen=True, eq=False)
class Question:
    id: str
    points: float
    lesson: Lesson | None = None
    cases: tuple[Case, ...] = ()
    quantities: tuple[Quantity, ...] = ()  # in the order of computation
    choices: tuple[str, ...] = ()  # a concept question: a variable that holds one of these
    backward: bool = False  # time runs from the last step to the first
    whole: bool = False  # no partial credit
    from_scratch: bool = True  # torch's recurrent layers and autograd may not do the work
    stand_in: bool = True  # takes and returns plain data, so staff code can answer for it
    seconds: float = 1.0  # CPU time in which a right answer does all its cases with ease
    dropped: bool = False  # not marked, though other answers may still call it
    arguments: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    combinations: tuple[tuple[int, ...], ...] = ()  # indices into `mistakes`, fewest first
    probes: tuple[Probe, ...] = ()
    is_number: bool = False  # a variable that holds one

    @property
    def is_variable(self) -> bool:
        """Then it has one answer, and only the hidden key knows whether that is right."""
        return self.is_number or bool(self.choices)

    @property
    def is_quick(self) -> bool:
        """Unless it was given extra time, as one that trains a model is."""
        return self.seconds <= Question.seconds

    def catalogue(self) -> tuple[Mistake, ...]:
        """Every mistake that it can name, by fingerprint or by a broken bound."""
        bounds = (found for case in self.cases for found in case.bounds)
        return tuple(dict.fromkeys([*self.mistakes, *(found.mistake for found in bounds if found.mistake)]))


@dataclass(frozen=True)
class RubricItem:
    """One thing that a good written answer does. A student sees it only once their answer is marked."""

    id: str
    words: Text
    share: float  # of the question's points; a rubric's shares add up to 1


@dataclass(frozen=True)
class Written:
    """A question that a TA marks. Its answer is a string in the variable of this name."""

    id: str
    prompt: Text
    points: float = 0
    rubric: tuple[RubricItem, ...] = ()  # for staff only
    model_answer: Text | None = None  # the same


@dataclass(frozen=True, eq=False, repr=False)  # a traceback must not print the answers
class Key:
    assignment: str
    title: Text
    questions: tuple[Question, ...]
    written: tuple[Written, ...] = ()
    stubs: dict[str, str] = field(default_factory=dict)  # each answer's code in the skeleton
    drivers: str = ""  # source of the drivers, and of the measures of public cases
    measures: str = ""  # source of the measures of hidden cases
    reference: str = ""  # source of the reference answers
    site: str = ""  # where the lessons are published
    slip_cost: float = 40  # percent of a question's points
    given: tuple[int, ...] = ()  # digests of the skeleton's statements that cannot change an answer
    data: dict[str, bytes] = field(default_factory=dict)  # the lesson's files, by name

    @property
    def max_score(self) -> float:
        return sum(question.points for question in self.questions) + sum(w.points for w in self.written)

    @property
    def functions(self) -> list[str]:
        return [question.id for question in self.questions if not question.is_variable]

    @property
    def marked(self) -> list[Question]:
        return [question for question in self.questions if not question.dropped]

    def public(self) -> "Key":
        """What students may have."""
        questions = tuple(
            replace(
                question, cases=tuple(case.for_students or case for case in question.cases if not case.hidden)
            )
            for question in self.questions
        )
        written = tuple(replace(asked, rubric=(), model_answer=None) for asked in self.written)
        return replace(self, questions=questions, written=written, measures="", reference="", data={})
