"""`pytest`, `otter check` and the script, in a release, without torch or the staff package."""

import os
import re
from dataclasses import replace

import nbformat
import pytest

from lstmkit.assignment import find_assignment
from lstmkit.authoring.files import write_files
from lstmkit.release.student import student_files
from release.helpers import edit, lesson, notebook, python, released, staff_key, without

RIGHT_H, WRONG_H = 'gates["o"] * np.tanh(c)', 'gates["o"] * c'


@pytest.fixture
def folder(tmp_path):
    write_files(tmp_path / "student", released("cell", "en"))
    return tmp_path / "student"


@pytest.fixture
def run(folder, tmp_path):
    env = without(tmp_path / "site", "lstmkit", "torch") | {
        "MPLBACKEND": "Agg",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    return lambda *args, **extra: python(*args, cwd=folder, env=env | extra)


def solve_script(folder, old="", new=""):
    (folder / "cell.py").write_text(lesson("cell").reference().replace(old, new), encoding="utf-8")


def test_pytest_checks_the_file_that_was_answered_last(folder, run):
    assert "16 failed" in run("-m", "pytest").stdout

    nbformat.write(notebook("cell", solved=True), folder / "cell.ipynb")
    os.utime(folder / "cell.ipynb", (1e9, 1e9))  # older than the untouched script
    assert "16 passed" in run("-m", "pytest").stdout

    solve_script(folder, RIGHT_H, WRONG_H)
    assert "FAILED test_cell.py::test_answer[cell.py-lstm_state]" in run("-m", "pytest").stdout


def test_otter_checks_the_script(folder, run):
    solve_script(folder)
    assert run("-m", "otter", "check", "cell.py").stdout.strip() == "All tests passed!"


def test_otter_checks_the_notebook_and_explains_a_mistake(folder, run):
    book = notebook("cell", solved=True)
    edit(book, RIGHT_H, WRONG_H)
    nbformat.write(book, folder / "cell.ipynb")
    said = run("-m", "otter", "check", "cell.ipynb").stdout
    assert "lstm_gates results: All test cases passed!" in said
    assert re.search(r"AssertionError: lstm_state: not right yet\s+`h` is wrong", said)


def test_the_script_runs_in_a_terminal_without_unicode(folder, run):
    solve_script(folder, RIGHT_H, WRONG_H)
    result = run("cell.py", PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Not right yet: lstm_state" in result.stdout
    assert "<div" not in result.stdout


def test_a_dropped_question_has_no_test_but_can_still_be_checked(tmp_path):
    key = staff_key("cell")
    first, *others = key.questions
    key = replace(key, questions=(replace(first, points=0, dropped=True), *others))
    files = student_files(find_assignment("cell"), key, "en")
    assert "tests/sigmoid.py" not in files
    write_files(tmp_path, files)
    result = python("cell.py", cwd=tmp_path)
    assert result.returncode == 0
    assert "sigmoid is not marked here" in result.stdout
    assert "0 of 15 questions" in result.stdout
    assert "Not answered yet: split_gates" in result.stdout
