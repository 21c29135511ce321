"""An assignment's made-up answers: right ones in many styles, and wrong ones with the mistakes they make."""

import re
from dataclasses import dataclass

from ..assignment import Assignment


@dataclass(frozen=True)
class Sample:
    title: str
    code: str  # goes after the reference answers, some of which it redefines
    question: str = ""  # the one that a wrong answer must fail
    mistakes: tuple[str, ...] = ()


def right_answers(assignment: Assignment) -> list[Sample]:
    """Cells headed `# %% title` in samples/right*.py."""
    return [Sample(header, code) for header, code in _cells(assignment, "right*.py")]


def wrong_answers(assignment: Assignment) -> list[Sample]:
    """Cells headed `# %% question mistake-id ...: title` in samples/wrong*.py."""
    samples = []
    for header, code in _cells(assignment, "wrong*.py"):
        labels, _, title = header.partition(":")
        question, *mistakes = labels.split() or [""]
        samples.append(Sample(title.strip(), code, question, tuple(mistakes)))
    return samples


def _cells(assignment: Assignment, pattern: str) -> list[tuple[str, str]]:
    cells: list[tuple[str, str]] = []
    for path in sorted(assignment.suite.glob(f"samples/{pattern}")):
        _, *parts = re.split(r"^# %% *(.*)\n", path.read_text(encoding="utf-8-sig"), flags=re.MULTILINE)
        cells += zip(parts[::2], (code.strip() + "\n" for code in parts[1::2]), strict=True)
    return cells
