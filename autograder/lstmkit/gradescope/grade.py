"""Marks the one submission in an autograder folder, as Gradescope and `otter run` both lay it out."""

from dataclasses import dataclass
from pathlib import Path

from .. import intake, sandbox
from ..assignment import KEY_FILE, LANGUAGE_FILE
from ..core.feedback.render import as_text
from ..core.judging.result import Verdict
from ..core.key import Question
from ..core.key.keyfile import key_from_bytes
from ..core.marking.marking import mark
from ..core.student.handin import UNANSWERED
from ..core.text import Text

GRADED = Text("Graded file: {name}")
NOT_GRADED = Text("Nothing was graded. {problem}\nHand in your notebook (.ipynb) or script (.py) again.")
NEEDS_REVIEW = Text("Needs review: {note}")
WITHHELD = Text("Concept questions, and your total, are shown once the marks are published.")


class NotGraded(Exception):
    """There is nothing to grade. The message is for the student."""


@dataclass(frozen=True)
class Test:
    question: Question
    verdict: Verdict
    feedback: str

    @property
    def passed(self) -> bool:
        return self.verdict.status == "passed"

    @property
    def withheld(self) -> bool:
        """A student who saw whether a choice is right would try each one in turn."""
        return self.question.is_variable


@dataclass(frozen=True)
class Graded:
    tests: tuple[Test, ...]
    summary: str  # for the student, at once
    review: str  # for staff


def grade(root: Path) -> Graded:
    key = key_from_bytes((root / "source" / KEY_FILE).read_bytes())
    lang = (root / "source" / LANGUAGE_FILE).read_text()
    reading = intake.read(intake.one_submission(root / "submission"), key)
    if reading.document is None:
        raise NotGraded(NOT_GRADED(lang, problem=reading.problem and reading.problem.explain(lang)))
    with sandbox.launcher(private=[root]) as launcher:
        marks = mark(reading.document, key, launcher, lang)

    tests = tuple(
        Test(question, verdict, as_text(question.id, verdict, key.site, lang))
        for question in key.questions
        if (verdict := marks.questions.get(question.id))
    )
    summary = [GRADED(lang, name=reading.source)]
    if any(test.withheld for test in tests):
        summary.append(WITHHELD(lang))
    if blank := [test.question.id for test in tests if test.verdict.status == "missing"]:
        summary.append(UNANSWERED(lang, names=", ".join(blank)))
    review = [NEEDS_REVIEW(lang, note=note) for note in (*reading.notes, *marks.review)]
    return Graded(tests, "\n".join(summary), "\n".join(review))
