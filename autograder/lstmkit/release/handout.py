"""The lesson as one course hands it out: cut, with its points, and under the course's name and deadline."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from babel.dates import format_date

from ..assignment import Assignment
from ..authoring.lesson import LessonSource
from ..authoring.source import Block
from ..core.key import Key
from ..core.text import Text, joined
from ..course import Course
from ..cutting import Cut, hints
from ..cutting.outline import Outline, Passage, cell_text

COURSE = Text("**Course:** {name}")
DEADLINE = Text("**Deadline:** {day}, {time} ({zone})")
TOTAL = Text("**Total:** {points}")
NOTE = Text("**Note:**")
ONE_POINT = Text("1 point")
POINTS = Text("{count} points")
NO_POINTS = Text("no points")
WRITING_COUNTS = Text(", of which {points} for written answers")
WRITING_IS_FREE = Text(". Written answers carry no points.")

MARKUP = re.compile(r"(?P<address>https?://[\w/.~%+=?&#:@-]*[\w/])|[\\`*_\[\]<>&~|$]", re.ASCII)


@dataclass(frozen=True)
class Handout:
    """What a course says beside its key. The name and the notes are plain text."""

    name: str = ""
    due: datetime | None = None
    notes: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    cut: Cut | None = None

    @property
    def omitted(self) -> tuple[str, ...]:
        return self.cut.omitted if self.cut else ()

    def public(self, key: Key) -> Key:
        questions = tuple(question for question in key.questions if question.id not in self.omitted)
        stubs = {name: stub for name, stub in key.stubs.items() if name not in self.omitted}
        return replace(key, questions=questions, stubs=stubs).public()

    @staticmethod
    def of(course: Course, assignment: Assignment) -> "Handout":
        scheme = course.scheme_for(assignment.name)
        notes = tuple(note for note in (course.note, scheme.note) if note.strip())
        due = course.late_rule(assignment.name).due
        cut = course.cut_of(assignment)
        return Handout(name=course.name.strip(), due=due, notes=notes, dropped=scheme.dropped, cut=cut)

    def cells(self, lesson: LessonSource, lang: str) -> list[Block]:
        """The skeleton's, without what is omitted and without the hints for cutting."""
        if self.cut:
            return self.cut.cells(lang)
        return [
            replace(cell, source=hints.without_hints(cell.source)) if cell.kind == "markdown" else cell
            for cell in lesson.cells(lang)
        ]

    def with_terms(self, cells: list[Block], key: Key, lang: str, is_script: bool) -> list[Block]:
        """Adds the course's terms at the top, and each question's points. It changes no code."""
        points = {question.id: question.points for question in key.marked}
        points |= {asked.id: asked.points for asked in key.written} | dict.fromkeys(self.dropped, 0)
        outline = Outline(cells, points)
        above: dict[Passage, str] = {}
        below: dict[Passage, str] = {}
        unheaded = []
        for name in outline.answers:
            if heading := outline.own_heading(name):
                # Not in the heading, by which a written answer in a text cell is found.
                below[heading] = f"*{_points(points[name])(lang).capitalize()}*"
            else:
                unheaded.append(f"- `{name}`: {_points(points[name])(lang)}")
        if len(points) == 1:
            unheaded = []  # the total says it all
        terms = "\n\n".join(filter(None, self._terms(key, lang, is_script, "\n".join(unheaded))))
        top = outline.title or next((one for one in outline.passages if not one.is_code), None)
        if top is None:
            return [Block("markdown", terms), *cells]
        if top is outline.title:
            below[top] = terms
        else:
            above[top] = terms

        def worded(passage: Passage) -> str:
            text = "\n\n".join(filter(None, [above.get(passage), passage.text, below.get(passage)]))
            following = next(iter(outline.below(passage)), None)
            # Without a blank line, the next words would join the added paragraph.
            runs_on = passage in below and following and following.gap == "\n"
            return f"{text}\n" if runs_on else text

        return [
            replace(cell, source=cell_text(passages, list(map(worded, passages))))
            for cell, passages in zip(cells, outline.in_cell, strict=True)
        ]

    def _terms(self, key: Key, lang: str, is_script: bool, unheaded: str) -> Iterator[str]:
        if self.name:
            yield COURSE(lang, name=_as_comment(self.name) if is_script else _as_markdown(self.name))
        if self.due:
            day = format_date(self.due, "EEEE, d MMMM y", locale=lang)
            yield DEADLINE(lang, day=day, time=f"{self.due:%H:%M}", zone=f"UTC{self.due.isoformat()[-6:]}")
        yield _total(key)(lang)
        yield unheaded
        for note in self.notes:
            lines = note.strip().splitlines()
            # No line may start with the lecturer's words: "NIM: 13522001" would be read as the student's.
            if is_script:
                yield NOTE(lang) + "".join(f"\n» {_as_comment(line)}" for line in lines)
            else:
                yield f"{NOTE(lang)} {'<br>'.join(map(_as_markdown, lines))}"


def _total(key: Key) -> Text:
    total = TOTAL.fill(points=_points(key.max_score))
    if not key.written:
        return total
    writing = sum(asked.points for asked in key.written)
    return joined([total, WRITING_COUNTS.fill(points=_points(writing)) if writing else WRITING_IS_FREE], "")


def _points(count: float) -> Text:
    if count == 0:
        return NO_POINTS
    return ONE_POINT if count == 1 else POINTS.fill(count=f"{round(count, 6):.10g}")


def _as_markdown(line: str) -> str:
    """So that it shows as it was typed, with its addresses as links."""

    def literal(found: re.Match[str]) -> str:
        if found["address"]:
            return f"<{found[0]}>"
        entity = f"&#{ord(found[0])};"
        return f"<span>{entity}</span>" if found[0] in "$\\" else entity  # MathJax reads the rendered page

    return MARKUP.sub(literal, _printable(line))


def _as_comment(line: str) -> str:
    """Otter on Windows cannot decode a curly quote in a script, and Python obeys "coding:" on its second line."""
    return re.sub("[“”]", '"', re.sub("coding(?=[:=])", "coding ", _printable(line)))


def _printable(line: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in line).split())
