"""A lesson in one language as a row of passages: its sections, and what belongs to each question."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from ..authoring.source import Block
from .code import Code

PART_WORDS = ("part", "section", "chapter", "bagian", "bab")
QUESTION_WORDS = ("question", "exercise", "task", "problem", "q", "soal", "latihan", "tugas", "pertanyaan")

NUMBER = r"\d\d?(?:\.\d\d?)*(?!\d)"
# As in "## Question 3:", "**Task 2**", "## 4. Gates" or "## 2.1 Gates", but not "## 10 steps".
NUMBERED = re.compile(
    rf"(?:#+ +|\*\*)(?P<label>[^\W\d]+ ?)?(?P<number>{NUMBER})(?(label)(?=[.:)*]|$| [-–—(`])|(?:[.)]|(?<=\.\d)))"
)
HEADING = re.compile(r"(#{1,6}) ")
BOLD_HEADING = re.compile(rf"\*\*({'|'.join(QUESTION_WORDS)}) ?\d", re.IGNORECASE)
BOLD_LEVEL = 7
LIST_ITEM = re.compile(r"([-*+]|\d+\.) ")
FENCE = re.compile(r"^ *(?:```|~~~)|\$\$")


@dataclass(frozen=True, eq=False)
class Passage:
    """A heading, a paragraph, an item of a list, or a whole cell of code."""

    cell: int
    text: str
    is_code: bool = False
    gap: str = ""  # the line breaks above it

    @property
    def level(self) -> int:
        """0 for anything but a heading."""
        if self.is_code:
            return 0
        if hashes := HEADING.match(self.text):
            return len(hashes[1])
        return BOLD_LEVEL if BOLD_HEADING.match(self.text) else 0

    @property
    def is_prose(self) -> bool:
        return not (self.is_code or self.level)

    @property
    def numbering(self) -> re.Match[str] | None:
        return NUMBERED.match(self.text) if self.level else None

    @property
    def label(self) -> str:
        return (self.numbering["label"] or "").strip().casefold() if self.numbering else ""

    @property
    def title(self) -> str:
        return self.text.lstrip("# ")


def passages_of(text: str, cell: int) -> Iterator[Passage]:
    """`cell_text` gives the text back."""
    lines: list[str] = []
    gap, blank_lines, is_fenced = "", 0, False
    for line in text.split("\n"):
        if not (line or is_fenced):
            blank_lines += 1
            continue
        is_border = blank_lines or HEADING.match(line) or LIST_ITEM.match(line)
        if lines and not is_fenced and (is_border or HEADING.match(lines[0])):
            yield Passage(cell, "\n".join(lines), gap=gap)
            lines, gap = [], "\n" * (blank_lines + 1)
        lines.append(line)
        blank_lines = 0
        if len(FENCE.findall(line)) % 2:
            is_fenced = not is_fenced
    yield Passage(cell, "\n".join(lines), gap=gap)


def cell_text(passages: Sequence[Passage], texts: Sequence[str]) -> str:
    """One cell's text, with each passage reworded. One with no text leaves its gap to the next."""
    whole = gap = ""
    for passage, text in zip(passages, texts, strict=True):
        gap = max(gap, passage.gap, key=len)
        if text:
            whole, gap = whole + gap + text, ""
    return whole.lstrip("\n")


class Outline:
    def __init__(self, cells: Sequence[Block], questions: Collection[str]) -> None:
        """`cells` are solved, since an answer may need what its stub does not."""
        self.code = Code({n: cell.source for n, cell in enumerate(cells) if cell.kind != "markdown"})
        self.in_cell = [
            [*passages_of(cell.source, n)]
            if cell.kind == "markdown"
            else [Passage(n, cell.source, is_code=True)]
            for n, cell in enumerate(cells)
        ]
        self.passages = [passage for passages in self.in_cell for passage in passages]
        self.headings = [passage for passage in self.passages if passage.level]
        self.answers = {
            name: self.code_cell(binders[0].cell)
            for name in questions
            if (binders := self.code.binders([name]))
        }

    @property
    def title(self) -> Passage | None:
        first = next((passage for passage in self.passages if not passage.is_code), None)
        if not first or first.level != 1:
            return None
        is_one_of_several = first.numbering and sum(heading.level == 1 for heading in self.headings) > 1
        return None if is_one_of_several else first

    def code_cell(self, cell: int) -> Passage:
        (passage,) = self.in_cell[cell]
        return passage

    def above(self, passage: Passage) -> list[Passage]:
        """The nearest first."""
        return self.passages[: self.passages.index(passage)][::-1]

    def below(self, passage: Passage) -> list[Passage]:
        return self.passages[self.passages.index(passage) + 1 :]

    def section(self, heading: Passage) -> list[Passage]:
        return [heading, *takewhile(lambda one: not 0 < one.level <= heading.level, self.below(heading))]

    def questions_in(self, passages: Collection[Passage]) -> list[str]:
        return [name for name, answer in self.answers.items() if answer in passages]

    def place(self, heading: Passage) -> tuple[int, int]:
        """The same in every language."""
        return sum(passage.is_code for passage in self.above(heading)), heading.level

    def own_heading(self, question: str) -> Passage | None:
        """One that numbers or names this question alone. Or else the one just above its text."""
        answer = self.answers[question]
        sections = (self.section(passage) for passage in self.above(answer) if passage.level)
        headings = [
            section[0]
            for section in sections
            if self.questions_in(section) == [question]
            and section[0] is not self.title
            and section[0].label not in PART_WORDS
        ]
        telling = (one for one in headings if one.label in QUESTION_WORDS or f"`{question}" in one.text)
        nearest = next((passage for passage in self.above(answer) if not passage.is_prose), None)
        return next(telling, nearest if nearest in headings else None)

    @cached_property
    def on_handing_in(self) -> set[Passage]:
        """The paragraph above the last check, which may stand in any question's section."""
        last = [self.code_cell(chunk.cell) for chunk in self.code.chunks if chunk.calls("check_submission")]
        alone = (cell for cell in last if len(self.code.in_cell[cell.cell]) == 1)
        return {passage for cell in alone for passage in self.above(cell)[:1] if passage.is_prose}

    def statement(self, question: str) -> list[Passage]:
        """What sets the question, down to the cell of its answer."""
        answer, heading = self.answers[question], self.own_heading(question)
        if heading:
            return self.passages[self.passages.index(heading) : self.passages.index(answer) + 1]
        prose = list(takewhile(lambda passage: passage.is_prose, self.above(answer)))
        return [*reversed(prose), answer]
