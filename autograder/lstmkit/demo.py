"""The demo: a release, a made-up class with the accidents of a real one, and its results."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from . import made_up, release, sandbox
from .assignment import Assignment, find_assignment
from .core.errors import InputError
from .course import load_course
from .demo_term import TERM_TEXT
from .grading import Job
from .grading.folder import LITTER
from .made_up import Author, Work, code_cell, notebook_bytes

CLASS_SIZE = 60
LABEL = "MADE-UP.txt"
LABEL_TEXT = "`lstmkit demo` made this folder. Every student, name, number and notebook in it is made up.\n"
COURSE_TEXT = """\
# A late student loses this percentage of their mark for each day begun.
[late]
per_day = 10
grace_minutes = 15
most = 50

# To mark the reflections with `lstmkit review`, give them points here, and grade again with --course.
[cell.points]
reflection = 0
"""
COLAB = "!pip install lstm-helpers\nfrom google.colab import drive\ndrive.mount('/content/drive')"
ENDLESS = "    while True:\n        pass"
PDF = b"%PDF-1.7\nMade up.\n"


def prepare_demo(folder: Path, lang: str | None) -> Job:
    """Writes the release and the class into `folder`, and gives the job of grading them."""
    held = {path.name for path in folder.iterdir()} - LITTER if folder.exists() else set()
    if held and LABEL not in held:
        raise InputError(f"{folder} holds other files. Give --out a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / LABEL).write_text(LABEL_TEXT, encoding="utf-8")
    if not (folder / "course.toml").exists():  # the user may have tried a change
        (folder / "course.toml").write_text(COURSE_TEXT + TERM_TEXT, encoding="utf-8")
    assignment, course = find_assignment("cell"), load_course(folder / "course.toml", lang)
    key = course.key_for(assignment)
    release.build(
        assignment, key, course.lang, folder / "release", course.text, release.Handout.of(course, assignment)
    )
    download, worksheet = folder / "made-up-class.zip", folder / "made-up-worksheet.csv"
    made_up.write_moodle(messy_class(assignment, Author(assignment, key, course.lang)), download, worksheet)
    # The demo's code is our own, so it may also run unconfined.
    return Job(
        assignment, (download,), folder / "results", course, (worksheet,), confined=sandbox.can_confine()
    )


def messy_class(assignment: Assignment, author: Author) -> list[Work]:
    """Every third student or so has had an accident."""
    works = list(made_up.students(assignment, author, CLASS_SIZE))
    file = author.file
    last = [question.id for question in author.key.questions if not question.choices][-1]

    def hand_in(index: int, files: dict[str, bytes]) -> None:
        works[index] = replace(works[index], files=files)

    def own(index: int, *scratch: dict[str, Any], undone: tuple[str, ...] = ()) -> bytes:
        notebook = author.notebook(works[index].name, works[index].number, undone=undone)
        return notebook_bytes({**notebook, "cells": [*scratch, *notebook["cells"]]})

    in_text = {"cell_type": "markdown", "metadata": {}, "source": f"def {last}(*arguments):\n    return 1"}
    script = "\n\n".join(
        "".join(c["source"]) for c in json.loads(own(33))["cells"] if c["cell_type"] == "code"
    )
    hand_in(3, {file: own(3, code_cell(COLAB), code_cell(f"if True:\n{ENDLESS}"), code_cell("print(oops"))})
    hand_in(6, {file: own(6, code_cell(f"def {last}(*arguments):\n{ENDLESS}"), undone=(last,))})
    hand_in(9, {file: own(9, in_text, undone=(last,))})
    hand_in(12, {file: own(12)[:50_000]})
    hand_in(15, {"answers.pdf": PDF})
    hand_in(18, {file: author.skeleton})
    hand_in(21, {"Copy of HW (1).IPYNB": b"\xef\xbb\xbf" + own(21).replace(b"\n", b"\r\n")})
    hand_in(
        24, {"hw.zip": _zipped({f"hw/{file}": own(24), f"__MACOSX/hw/._{file}": b"\0", "hw/hw.pdf": PDF})}
    )
    hand_in(27, {file: own(27, undone=(last,)), "final.ipynb": own(27)})
    hand_in(30, {})
    hand_in(33, {f"{assignment.name}.py": script.encode()})

    pair = works[36:38]
    together = author.notebook(", ".join(w.name for w in pair), ", ".join(w.number for w in pair))
    hand_in(36, {file: notebook_bytes(together)})
    hand_in(37, {})
    hand_in(42, works[41].files)  # a friend's file, with the friend's number still in it
    works[45] = replace(works[45], name=works[44].name)
    hand_in(45, {file: own(45)})
    works[48] = replace(works[48], late="2 hours 5 mins late")
    works[51] = replace(works[51], late="1 day 3 hours late")
    return works


def _zipped(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()
