"""The notebook with which a TA grades on Colab, or in any Jupyter on Linux."""

from hashlib import sha256

from ..authoring.formats import notebook_file
from ..authoring.source import Block
from ..core.text import Text
from .student import SETUP_TITLE, SHIPPED

NOTEBOOK = "staff-grading.ipynb"

UPLOAD = Text(
    "# Grading `{assignment}`\n\n"
    "For staff only. Your students' work and marks go to the machine that runs this notebook.\n\n"
    "## 1. Upload\n\n"
    "Run the next two cells. On Colab, choose all the files at once. Elsewhere, put them in the "
    "folder that is printed.\n\n"
    "- `autograder.zip`, from beside this notebook\n"
    "- Each zip of submissions, as your LMS gives it\n"
    "- Each grading worksheet or gradebook, as CSV (optional)\n"
    "- To regrade and keep your corrections: the earlier results folder, as a zip"
)
GRADE = Text(
    "## 2. Grade\n\n"
    "For a Canvas gradebook, put the assignment's column in `column`. You get a zip of the results. "
    "Unpack it, and open `report.html`. `lstmkit review` and `lstmkit term` take that folder on your "
    "own computer."
)


def staff_notebook(assignment: str, autograder: bytes, lang: str) -> bytes:
    code = (SHIPPED / "for_staff.py").read_text(encoding="utf-8")
    code = code.replace("CHECKSUM", sha256(autograder).hexdigest())
    code = code.replace('"ASSIGNMENT-results.zip"', ascii(f"{assignment}-results.zip"))
    cells = [
        Block("markdown", UPLOAD(lang, assignment=assignment)),
        Block("setup", ""),
        Block("code", "upload()"),
        Block("markdown", GRADE(lang)),
        Block("code", 'grade(column="")'),
    ]
    return notebook_file(cells, setup=f"# @title {SETUP_TITLE(lang)}\n{code}")
