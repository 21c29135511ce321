"""The files of the students' folder."""

import base64
import io
import zipfile
from pathlib import Path

from ..assignment import Assignment
from ..authoring.files import files_in
from ..authoring.formats import as_script, notebook_file
from ..authoring.lesson import read_lesson
from ..core.key import Key
from ..core.key.keyfile import key_to_bytes
from ..core.student import bundle
from ..core.text import LANGUAGES, Text
from . import translations
from .handout import Handout

PACKAGE = "lstmcheck"
SHIPPED = Path(__file__).parent / "shipped"
VIEWER = ("viewer", "webpage")  # the parts of core that only some lessons use

# Colab shows this line in place of the folded cell.
SETUP_TITLE = Text("Set-up: run this cell first")
SETUP_DONE = Text("The checker is ready.")


def student_files(
    assignment: Assignment, key: Key, lang: str, handout: Handout | None = None
) -> dict[str, bytes]:
    handout = handout or Handout()
    cells = handout.cells(read_lesson(assignment.lesson), lang)
    uses_viewer = any(f"{PACKAGE}.viewer" in cell.source for cell in cells)
    package = _checker(assignment, handout.public(key), lang, uses_viewer)
    notebook_cells = handout.with_terms(cells, key, lang, is_script=False)
    script_cells = handout.with_terms(cells, key, lang, is_script=True)
    otter_test = (SHIPPED / "for_otter.py").read_bytes()
    return {
        f"{assignment.name}.ipynb": notebook_file(notebook_cells, _setup_cell(package, lang)),
        f"{assignment.name}.py": as_script(script_cells).encode(),
        **package,
        **{
            f"tests/{question.id}.py": otter_test.replace(b"QUESTION", question.id.encode())
            for question in key.questions
            if not question.dropped
        },
        f"test_{assignment.name}.py": (SHIPPED / "for_pytest.py").read_bytes(),
        "pytest.ini": (SHIPPED / "pytest.ini").read_bytes(),
    }


def _checker(assignment: Assignment, public: Key, lang: str, with_viewer: bool) -> dict[str, bytes]:
    """The files of the `lstmcheck` package: a copy of core, and what `bundle` reads."""
    code = {name: data for name, data in files_in(bundle.HOME).items() if not name.endswith(".po")}
    if not with_viewer:
        code = {name: data for name, data in code.items() if name.split("/")[0] not in VIEWER}
    data = files_in(assignment.lesson.parent / "data")
    contents = {
        **code,
        **{f"{bundle.DATA_FOLDER}/{name}": content for name, content in data.items()},
        **{_compiled_name(other): translations.for_students(other, public) for other in LANGUAGES[1:]},
        bundle.KEY_FILE: key_to_bytes(public),
        bundle.LANGUAGE_FILE: lang.encode(),
    }
    return {f"{PACKAGE}/{name}": content for name, content in contents.items()}


def _compiled_name(lang: str) -> str:
    return translations.source_file(lang).with_suffix(".mo").relative_to(bundle.HOME).as_posix()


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
