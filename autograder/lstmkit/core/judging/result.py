"""What marking one file gives."""

from dataclasses import dataclass
from typing import Literal

from ..execution.plan import Place
from ..key import Mistake
from ..text import Lesson, Text

Status = Literal["passed", "failed", "error", "timeout", "missing"]


@dataclass(frozen=True)
class Trace:
    """One unit of a wrong quantity over time, on a public case."""

    quantity: str
    sample: int
    unit: int
    step: int  # the first divergence
    actual: tuple[float, ...]
    expected: tuple[float, ...]


@dataclass(frozen=True)
class Slip:
    """The line that holds a slip, cut around the part to look at."""

    before: str
    part: str
    after: str


@dataclass(frozen=True)
class Verdict:
    """The outcome of one question. Nothing in it comes from a hidden case's numbers."""

    status: Status
    score: float
    max_score: float
    message: str  # plain text, a sentence or two on each line, without the lesson
    mistakes: tuple[Mistake, ...] = ()
    lesson: Lesson | None = None
    quantity: str | None = None
    step: int | None = None
    trace: Trace | None = None
    output_hash: str = ""  # equal for wrong answers that return the same values
    helped_by: tuple[str, ...] = ()  # the wrong helpers that staff code stood in for
    has_wrong_values: bool = False  # in a result of the right form
    place: Place | None = None  # where it goes wrong
    slip: Slip | None = None
    why: str = ""  # it has this mark


@dataclass(frozen=True)
class Marks:
    questions: dict[str, Verdict]
    review: tuple[Text, ...] = ()  # why a TA should look
    misplaced: tuple[str, ...] = ()  # unanswered, but with what looks like an answer where it is not run
