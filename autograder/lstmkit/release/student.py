"""The files of the students' folder."""

import base64
import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path

from ..assignment import Assignment
from ..authoring.lesson import Block, LessonSource, files_in, read_lesson
from ..core.key import Key
from ..core.key.keyfile import key_to_bytes
from ..core.student import bundle
from ..core.text import LANGUAGES, Text
from . import catalogues
from .handout import Handout

PACKAGE = "lstmcheck"
SHIPPED = Path(__file__).parent / "shipped"
VIEWER = ("viewer", "webpage")  # the parts of core that only some lessons use

# Colab shows this line in place of the folded cell.
SETUP_TITLE = Text("Set-up: run this cell first")
SETUP_DONE = Text("The checker is ready.")


@dataclass(frozen=True, kw_only=True)
class Edited(LessonSource):
    """A lesson that shows other cells than its own."""

    shown: list[Block]

    def cells(self, lang: str, solved: bool = False) -> list[Block]:
        return self.shown


def student_files(
    assignment: Assignment, key: Key, lang: str, handout: Handout | None = None
) -> dict[str, bytes]:
    handout = handout or Handout()
    lesson = read_lesson(assignment.lesson)
    cells, public = handout.cells(lesson, lang), handout.public(key)
    notebook, script = (
        Edited(**vars(lesson), shown=handout.with_terms(cells, key, lang, is_script))
        for is_script in (False, True)
    )
    code = {name: data for name, data in files_in(bundle.HOME).items() if not name.endswith(".po")}
    if not any(f"{PACKAGE}.viewer" in cell.source for cell in cells):
        code = {name: data for name, data in code.items() if name.split("/")[0] not in VIEWER}
    data = files_in(assignment.lesson.parent / "data")
    contents = {
        **code,
        **{f"{bundle.DATA_FOLDER}/{name}": content for name, content in data.items()},
        **{_compiled_name(other): catalogues.for_students(other, public) for other in LANGUAGES[1:]},
        bundle.KEY_FILE: key_to_bytes(public),
        bundle.LANGUAGE_FILE: lang.encode(),
    }
    package = {f"{PACKAGE}/{name}": content for name, content in contents.items()}
    otter_test = (SHIPPED / "for_otter.py").read_bytes()
    return {
        **skeleton_files(assignment.name, notebook, script, lang, _setup_cell(package, lang)),
        **package,
        **{
            f"tests/{question.id}.py": otter_test.replace(b"QUESTION", question.id.encode())
            for question in key.questions
            if not question.dropped
        },
        f"test_{assignment.name}.py": (SHIPPED / "for_pytest.py").read_bytes(),
        "pytest.ini": (SHIPPED / "pytest.ini").read_bytes(),
    }


def skeleton_files(
    name: str, for_notebook: LessonSource, for_script: LessonSource, lang: str, setup: str = ""
) -> dict[str, bytes]:
    notebook = for_notebook.notebook(lang, setup=setup)
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].splitlines(keepends=True)
    return {
        f"{name}.ipynb": (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode(),
        f"{name}.py": for_script.script(lang).encode(),
    }


def _compiled_name(lang: str) -> str:
    return catalogues.source_file(lang).with_suffix(".mo").relative_to(bundle.HOME).as_posix()


def _setup_cell(package: dict[str, bytes], lang: str) -> str:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for name, data in package.items():
            # A bare ZipInfo has a fixed date, so the same release gives the same bytes.
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=9)
    payload = base64.b64encode(archive.getvalue()).decode()
    unpacker = (SHIPPED / "for_notebook.py").read_text(encoding="utf-8")
    start = f'grader = _start_lstmcheck(globals(), "{payload}")'
    return f'# @title {SETUP_TITLE(lang)}\n{unpacker}\n\n{start}\nprint("{SETUP_DONE(lang)}")'
