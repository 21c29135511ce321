"""What `lstmkit build` writes: the students' folder, the autograder, and the staff's notebook."""

from pathlib import Path

from ..assignment import Assignment
from ..authoring.lesson import read_lesson
from ..core.key import Key
from ..gradescope import autograder_zip
from .folder import check_replaceable, replace_release
from .handout import Handout
from .staff import NOTEBOOK, staff_notebook
from .student import student_files


def build(
    assignment: Assignment,
    key: Key,
    lang: str,
    out: Path,
    course_text: str = "",
    handout: Handout | None = None,
) -> None:
    """Write the release to `out`, in place of an untouched earlier one."""
    check_replaceable(out, assignment.name)
    read_lesson(assignment.lesson).require(lang)
    files = {f"student/{name}": data for name, data in student_files(assignment, key, lang, handout).items()}
    autograder = autograder_zip(key, lang, course_text)
    files["autograder.zip"] = autograder
    files[NOTEBOOK] = staff_notebook(assignment.name, autograder, lang)
    replace_release(out, assignment.name, files)
