"""The made-up right answers in right/, each graded in its assignment's class."""

import json
import shutil
from functools import cache
from pathlib import Path

import nbformat
import pytest
from benchmarks.messy.idiom import IDIOMS
from benchmarks.messy.kernel import run_all, said_right
from benchmarks.messy.release import lstmkit

RIGHT = Path(__file__).parent / "right"
CASES = sorted(f"{path.parent.parent.name}/{path.parent.name}" for path in RIGHT.glob("*/*/*.ipynb"))
TRUE_CAUSES = {
    "cell/elsewhere-newer-f-string": "newer Python",
    "cell/elsewhere-older-numpy": "NumPy",
    "forecast/elsewhere-drive": "/content/drive/MyDrive",
    "sentiment/elsewhere-nltk": "nltk",
}


def run_under_older_numpy(path, release):
    """Only a saved check can tell that this notebook worked for its student."""
    lstmkit("build", "cell", "--out", release)
    notebook = nbformat.read(path, as_version=4)
    run_all(notebook, release / "student", startup=IDIOMS["older-numpy"].startup)
    assert "split_gates" in said_right(notebook)
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def result_of(tmp_path_factory):
    @cache
    def graded(assignment):
        folder = tmp_path_factory.mktemp(assignment)
        shutil.copytree(RIGHT / assignment, folder / "class")
        if assignment == "cell":
            run_under_older_numpy(folder / "class/elsewhere-older-numpy/cell.ipynb", folder / "release")
        lstmkit("grade", assignment, folder / "class", "--out", folder / "results")
        students = json.loads((folder / "results/results.json").read_text(encoding="utf-8"))["students"]
        return {f"{assignment}/{student['id']}": student for student in students}

    return lambda case: graded(case.split("/")[0])[case]


@pytest.mark.parametrize("case", [case for case in CASES if "/elsewhere-" not in case])
def test_a_right_notebook_gets_full_marks_and_no_flag(result_of, case):
    student = result_of(case)
    lost = {
        name: found["message"] for name, found in student["questions"].items() if found["status"] != "passed"
    }
    assert (student["status"], student["score"]) == ("graded", 100), (lost, student["notes"])


@pytest.mark.parametrize("case", [case for case in CASES if "/elsewhere-" in case])
def test_a_notebook_for_another_machine_gets_full_marks_or_the_true_cause(result_of, case):
    student = result_of(case)
    if student["score"] != 100:
        assert student["status"] == "needs_review"
        assert TRUE_CAUSES[case] in " ".join(student["notes"])
