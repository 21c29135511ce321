"""A made-up class of any size, for the demo, tests and benchmarks. No real student's work is in it."""

import base64
import io
import json
import random
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .assignment import Assignment
from .authoring.lesson import read_lesson
from .core.key import Key
from .core.source.document import Cell, Document
from .core.source.statements import Statement, statements
from .made_up_prose import reflection
from .release.student import student_files
from .sheets import csv_bytes
from .verify.samples import right_answers, wrong_answers

GIVEN_NAMES = ("Ani", "Budi", "Citra", "Dewi", "Eko", "Fajar", "Gita", "Hadi", "Indah", "Joko", "Maya")
FAMILY_NAMES = ("Wijaya", "Santoso", "Lestari", "Siregar", "Pratama", "Nasution", "Halim", "Saputra")
LABEL = "This notebook is made up. It is not a real student's work."
# Planted for the leads: who copies from whom, by place in the class.
COPIES_WORK = {58: 56, 59: 56}
REWORDS_REFLECTION = {55: 53}
SHARE_RIGHT = 0.4
SHARE_UNFINISHED = 0.2
PLOT_KINDS = 6
WORKSHEET = (
    *("Identifier", "Full name", "ID number", "Email address", "Status", "Grade", "Maximum grade"),
    *("Grade can be changed", "Last modified (submission)", "Last modified (grade)", "Feedback comments"),
)


@dataclass(frozen=True)
class Work:
    """A participant of a Moodle assignment, and what they handed in."""

    participant: int
    name: str
    number: str
    files: dict[str, bytes]
    late: str = ""


def code_cell(source: str) -> dict[str, Any]:
    return {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": [], "source": source}


def notebook_bytes(notebook: dict[str, Any]) -> bytes:
    cells = [{**cell, "id": f"cell-{number}"} for number, cell in enumerate(notebook["cells"], 1)]
    return json.dumps({**notebook, "cells": cells}, indent=1).encode()


class Author:
    """Fills in the released notebook as a student might."""

    def __init__(self, assignment: Assignment, key: Key, lang: str = "en") -> None:
        self.key = key
        self.lang = lang
        self.file = f"{assignment.name}.ipynb"
        self.skeleton = student_files(assignment, key.public(), lang)[self.file]
        self._blank = json.loads(self.skeleton)
        self._solved = [cell.source for cell in read_lesson(assignment.lesson).cells(lang, solved=True)]
        ids = {question.id for question in key.questions}
        self._answers = {
            index: names
            for index, cell in enumerate(self._blank["cells"])
            if cell["cell_type"] == "code"
            and (names := {name for found in _parse("".join(cell["source"])) for name in found.binds} & ids)
        }

    def reflection(self, number: str) -> str:
        return reflection(random.Random(number), self.lang)

    def notebook(
        self, name: str, number: str, code: str = "", undone: Iterable[str] = (), written: str = ""
    ) -> dict[str, Any]:
        """The reference answers, but for those that are `undone` or that `code` replaces, and a plot."""
        cells = [dict(cell) for cell in self._blank["cells"]]
        left_blank = {*undone, *_replaced_by(code)}
        for index, names in self._answers.items():
            if not names <= left_blank:
                # Signed, so that no two students' answers are the same text.
                cells[index]["source"] = f"{self._solved[index]}  # by {number}"
        typed = {"NAME": name, "STUDENT_ID": number}
        typed |= {asked.id: f"(Made up.) {written or self.reflection(number)}" for asked in self.key.written}
        for cell in cells:
            if cell["cell_type"] == "code":
                cell["source"] = _fill_in("".join(cell["source"]), typed).splitlines(keepends=True)
        own = [code_cell(f"# by {number}\n{code}")] if code else []
        label = {"cell_type": "markdown", "metadata": {}, "source": LABEL}
        plot = _plot_cell(random.Random(number).randrange(PLOT_KINDS), number)
        return {**self._blank, "cells": [label, *cells[:-1], *own, plot, cells[-1]]}


def students(assignment: Assignment, author: Author, size: int) -> Iterator[Work]:
    """`size` different notebooks: right in many styles, wrong in the known ways, or unfinished."""
    random_ = random.Random(0)
    right, wrong = right_answers(assignment), wrong_answers(assignment)
    wrong = random_.sample(wrong, len(wrong))
    popularity = [1 / rank for rank in range(1, len(wrong) + 1)]  # a class shares a few mistakes
    ids = [question.id for question in author.key.questions]
    unused = list(right)
    originals: dict[int, tuple[str, str]] = {}
    for index in range(size):
        is_right = random_.random() < SHARE_RIGHT
        sample = random_.choice(right) if is_right else random_.choices(wrong, popularity)[0]
        if is_right and unused:  # two with one unusual style would look like a copy
            sample = unused.pop(unused.index(sample) if sample in unused else 0)
        undone = (
            ids[random_.randrange(len(ids) // 2, len(ids)) :] if random_.random() < SHARE_UNFINISHED else []
        )
        name = f"{GIVEN_NAMES[index % len(GIVEN_NAMES)]} {FAMILY_NAMES[index % len(FAMILY_NAMES)]}"
        number = str(99_000_001 + index)
        code, written = originals[index] = sample.code, author.reflection(number)
        if index in COPIES_WORK:
            code, written = originals[COPIES_WORK[index]]
        elif index in REWORDS_REFLECTION:
            written = _reworded(originals[REWORDS_REFLECTION[index]][1])
        notebook = author.notebook(name, number, code, undone, written)
        yield Work(101 + index, name, number, {author.file: notebook_bytes(notebook)})


def write_moodle(works: Iterable[Work], download: Path, worksheet: Path) -> None:
    """The zip of submissions and the grading worksheet, laid out as Moodle 4.1 gives them."""
    rows: list[Iterable[object]] = []
    with zipfile.ZipFile(download, "w") as archive:
        for work in works:
            for name, data in work.files.items():
                member = zipfile.ZipInfo(f"{work.name}_{work.participant}_assignsubmission_file/{name}")
                archive.writestr(member, data, zipfile.ZIP_DEFLATED, compresslevel=1)
            status = "Submitted for grading" if work.files else "No submission"
            rows.append(
                (
                    *(f"Participant {work.participant}", work.name, work.number),
                    f"{work.number}@made-up.example",
                    f"{status} - {work.late} - " if work.late else f"{status} - ",
                    *("", "100.00", "Yes", "-", "-", ""),
                )
            )
    worksheet.write_bytes(csv_bytes([WORKSHEET, *map(tuple, rows)]))


def _reworded(text: str) -> str:
    """The sentences in reverse order, and without the longest word of each."""
    sentences = [sentence.split() for sentence in reversed(text.removesuffix(".").split(". "))]
    for words in sentences:
        words.remove(max(words[1:], key=len))
    return " ".join(" ".join(words) + "." for words in sentences)


def _parse(code: str) -> tuple[Statement, ...]:
    return statements(Document((Cell(0, code),)))


@cache
def _replaced_by(code: str) -> set[str]:
    """The functions that `code` defines anew, without building on the ones before."""
    found = _parse(code)
    defined = {name for statement in found if statement.kind == "definition" for name in statement.binds}
    return set() if any(statement.kind == "other" for statement in found) else defined


def _fill_in(source: str, values: dict[str, str]) -> str:
    blank = rf'^({"|".join(values)}) = (?:"""\s*"""|"")'
    return re.sub(blank, lambda found: f"{found[1]} = {json.dumps(values[found[1]])}", source, flags=re.M)


def _plot_cell(kind: int, number: str) -> dict[str, Any]:
    source = f'import matplotlib.pyplot as plt\n\nplt.plot({_curve(kind)})\nplt.title("Made up")\nplt.show()'
    # Viewers ignore what follows a PNG's end, so each student's plot is a file of its own at no cost.
    image = base64.b64encode(_plot(kind) + number.encode()).decode()
    output = {"output_type": "display_data", "metadata": {}, "data": {"image/png": image}}
    return {**code_cell(source), "outputs": [output]}


def _curve(kind: int) -> list[float]:
    return [round((0.5 + 0.09 * kind) ** step, 3) for step in range(20)]


@cache
def _plot(kind: int) -> bytes:
    from matplotlib.figure import Figure

    figure, png = Figure(figsize=(5, 3), layout="constrained"), io.BytesIO()
    figure.add_subplot(title="Made up").plot(_curve(kind))
    figure.savefig(png, format="png")
    return png.getvalue()
