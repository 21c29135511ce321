"""The student's `grader`, in one real kernel that has neither torch, Otter nor the staff package."""

import json
import os

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from release.helpers import edit, notebook, sign, without

RIGHT_H, WRONG_H = 'gates["o"] * np.tanh(c)', 'gates["o"] * c'
COLAB = """
import json, sys, types
sys.modules["google.colab"] = types.ModuleType("google.colab")
sys.modules["google.colab._message"] = types.SimpleNamespace(blocking_request=lambda *a,**k: json.loads({!r}))
"""


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    env = without(tmp_path_factory.mktemp("site"), "lstmkit", "otter", "torch")
    manager, client = start_new_kernel(cwd=tmp_path_factory.mktemp("kernel"), env=env)
    yield client
    client.stop_channels()
    manager.shutdown_kernel()


@pytest.fixture
def book():
    solved = sign(notebook("cell", solved=True))
    edit(solved, 'reflection = """', 'reflection = """It forgets.')
    return solved


@pytest.fixture
def run(kernel, book, tmp_path):
    """Runs a cell and gives what it shows. The book's answers have been run, and it is saved."""

    def run(code, kind="text/plain"):
        messages = []
        kernel.execute_interactive(code, output_hook=messages.append, timeout=120)
        contents = [message["content"] for message in messages]
        return "\n".join(filter(None, (c.get("evalue") or c.get("data", {}).get(kind) for c in contents)))

    run(f"%reset -f\nimport os, sys\nos.chdir({str(tmp_path)!r})\nsys.modules.pop('google.colab', 0)")
    for cell in book.cells:
        if cell.cell_type == "code" and ("grader." not in cell.source or "lstmcheck" in cell.source):
            assert run(cell.source.replace("import matplotlib.pyplot as plt", "")) == ""
    nbformat.write(book, tmp_path / "cell.ipynb")
    return run


def source_with(book, text):
    return next(cell.source for cell in book.cells if cell.cell_type == "code" and text in cell.source)


def test_a_wrong_answer_is_explained_with_a_picture_and_holds_back_experiments(run, book):
    assert run('grader.ready("sigmoid", "lstm_forward")') == "True"
    run(source_with(book, "def lstm_forward").replace("h, c = lstm_state", "h, _ = lstm_state"))
    assert "data:image/svg+xml" in run('grader.check("lstm_forward")', "text/html")
    assert run('grader.ready("sigmoid", "lstm_forward")') == (
        "Skipped for now: this cell needs lstm_forward to pass first.\nFalse"
    )


def test_a_concept_check_is_the_same_for_every_letter(run):
    said = {run(f'why_cell_state = "{letter}"\ngrader.check("why_cell_state")') for letter in "abcd"}
    assert len(said) == 1


def test_a_mistyped_name_lists_the_choices(run):
    assert "Choose from: sigmoid, split_gates" in run('grader.check("sigmod")')
    assert "There is no 'x.csv'" in run('grader.data("x.csv")')


def test_the_set_up_can_be_run_again_and_binds_only_grader(run, book):
    run("before = set(globals())")
    assert run(source_with(book, "_start_lstmcheck")) == ""
    assert run("{name for name in set(globals()) - before if name[0] != '_'}") == "{'before'}"
    assert len(run("grader.check_all()").split("\n")) == 16


def test_a_finished_notebook_is_ready(run):
    assert run("grader.check_submission()").split("\n") == [
        "Checked cell.ipynb: 16 of 16 questions pass their check.",
        "Ready to hand in, as Ani Wijaya (13522001). "
        "Hidden cases and multiple-choice answers are marked later.",
    ]


def test_unsaved_changes_are_reported(run, book):
    run(source_with(book, RIGHT_H).replace(RIGHT_H, WRONG_H))
    run('why_cell_state = "a"\nSTUDENT_ID = "13522002"')
    said = run("grader.check_submission()")
    assert "differs from what is running now, in: STUDENT_ID, lstm_state, why_cell_state." in said
    assert "Ready" not in said


def test_an_unsaved_class_is_reported(run, book, tmp_path):
    book.cells.append(nbformat.v4.new_code_cell("class Layer:\n    blocks = 4"))
    nbformat.write(book, tmp_path / "cell.ipynb")
    run(f"{book.cells[-1].source}\nclass Scratch: pass")
    assert "Ready" in run("grader.check_submission()")
    run("class Layer:\n    blocks = 3")
    assert "differs from what is running now, in: Layer." in run("grader.check_submission()")


def test_the_callers_of_a_wrong_helper_wait_for_it(run, book, tmp_path):
    edit(book, RIGHT_H, WRONG_H)
    nbformat.write(book, tmp_path / "cell.ipynb")
    said = run("grader.check_submission()")
    assert "Not right yet: lstm_state.\n" in said
    assert "once it passes: lstm_forward (lstm_state), marker_effect (lstm_state)" in said


def test_a_name_from_a_deleted_cell_is_reported(run, book, tmp_path):
    edit(book, "np.split(stacked, 4)", "np.split(stacked, BLOCKS)")
    nbformat.write(book, tmp_path / "cell.ipynb")
    run("BLOCKS = 4")
    run(source_with(book, "BLOCKS"))
    assert run('grader.ready("split_gates")') == "True"
    said = run("grader.check_submission()")
    assert "BLOCKS" in said
    assert "Restart and Run All" in said
    assert "Not right yet: split_gates" in said


def test_an_answer_in_a_text_cell_is_reported(run, book, tmp_path):
    index = next(n for n, cell in enumerate(book.cells) if cell.source.startswith("def concat_form"))
    book.cells[index] = nbformat.v4.new_markdown_cell(book.cells[index].source)
    nbformat.write(book, tmp_path / "cell.ipynb")
    assert "commented out or indented. Look at: concat_form." in run("grader.check_submission()")


@pytest.mark.parametrize(
    ("hint", "expected"),
    [
        ("__session__ = 'course/week 3/older.ipynb'", "older.ipynb"),
        ("__vsc_ipynb_file__ = os.path.abspath('older.ipynb')", "older.ipynb"),
        ("__session__ = 'its old name.ipynb'", "Tugas 1.ipynb"),
        ("", "Tugas 1.ipynb"),
    ],
)
def test_the_running_notebook_is_found(run, book, tmp_path, hint, expected):
    for age, name in enumerate(["Tugas 1.ipynb", "older.ipynb"]):
        nbformat.write(book, tmp_path / name)
        os.utime(tmp_path / name, (1e9 - age, 1e9 - age))
    nbformat.write(notebook("cell"), tmp_path / "cell.ipynb")
    said = run(f"{hint}\ngrader.check_submission()")
    assert f"Checked {expected}: 16 of 16" in said
    assert (f"{expected} was a guess" in said) == (expected not in hint)


def test_on_colab_the_page_is_asked_for_the_notebook(run, book, tmp_path):
    (tmp_path / "cell.ipynb").unlink()
    run(COLAB.format(json.dumps({"ipynb": book})))
    assert "Checked this notebook: 16 of 16" in run("grader.check_submission()")
    run(COLAB.format("null"))
    said = run("grader.check_submission()")
    assert "Checked what is running now: 16 of 16" in said
    assert "only the running kernel was checked" in said
    assert "Ready" not in said


def test_a_helper_module_is_used_and_must_be_handed_in(run, book, tmp_path):
    (tmp_path / "utils.py").write_text("from blocks import BLOCKS")
    (tmp_path / "blocks.py").write_text("BLOCKS = 4")
    (tmp_path / "diary.txt").write_text("Not for the TA.")
    edit(book, "def split_gates", "import utils\ndef split_gates")
    edit(book, "np.split(stacked, 4)", "np.split(stacked, utils.BLOCKS)")
    nbformat.write(book, tmp_path / "cell.ipynb")
    said = run("grader.check_submission()")
    assert "16 of 16" in said
    assert said.endswith("hand them in too: utils.py, blocks.py.")


def test_only_a_passed_check_leaves_a_receipt(run, book):
    assert 'data-passed="lstm_state"' in run('grader.check("lstm_state")', "text/html")
    run(source_with(book, RIGHT_H).replace(RIGHT_H, WRONG_H))
    assert "data-passed" not in run('grader.check("lstm_state")\ngrader.check("why_cell_state")', "text/html")


def test_a_missing_or_broken_file_is_explained(run, tmp_path):
    (tmp_path / "cell.ipynb").write_text('{"cells": [')
    assert "cell.ipynb is a truncated notebook" in run("grader.check_submission()")
    (tmp_path / "cell.ipynb").unlink()
    assert "was not found" in run("grader.check_submission()")
    assert "was not found" in run("grader.check_submission('other.ipynb')")
