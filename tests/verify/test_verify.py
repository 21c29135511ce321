"""`verify` passes a sound assignment in a lecturer's own folder, and finds each kind of fault."""

import json
import shutil
from pathlib import Path

import pytest

from authoring.helpers import old_folder, run
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.key import Quantity
from lstmkit.verify.dataflow import changed_quantities
from lstmkit.verify.mutants import mutants

PEEPHOLE = Path(__file__).parents[2] / "examples" / "peephole"


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return old_folder(tmp_path / "own")


@pytest.mark.parametrize("example", [None, PEEPHOLE])
def test_an_own_assignment_is_verified_built_and_graded(own, tmp_path, example):
    if example:
        shutil.copytree(example, own, dirs_exist_ok=True)
    assert run("verify", own).exit_code == 0
    assert run("build", own, "--out", tmp_path / "release").exit_code == 0
    (handed_in := tmp_path / "class").mkdir()
    shutil.copy(tmp_path / "release" / "student" / "own.ipynb", handed_in / "blank.ipynb")
    (handed_in / "solved.py").write_text(read_lesson(own / "lesson.py").reference(), encoding="utf-8")
    assert run("grade", own, handed_in, "--out", tmp_path / "out").exit_code == 0
    students = json.loads((tmp_path / "out" / "results.json").read_text())["students"]
    assert {student["id"]: student["score"] for student in students} == {"blank": 0, "solved": 100}


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        (
            "lesson.py",
            "np.tanh(from_input + from_state)",
            "np.tanh(from_input + from_state) + 1e-9",
            "differs from",
        ),
        (
            "suite.py",
            "rng.uniform(-1, 1, (samples, units))",
            "np.zeros((samples, units))",
            "survives: rnn_step",
        ),
        ("samples/right.py", ' + p["bias_hh"]', "", "loses rnn_step"),
        ("samples/wrong.py", "return x @", "return 2 * x @", "is named []"),
        ("samples/wrong.py", " not-squashed", "", "no sample makes the mistake not-squashed"),
    ],
)
def test_a_fault_is_found(own, file, old, new, fault):
    text = (own / file).read_text(encoding="utf-8")
    assert old in text
    (own / file).write_text(text.replace(old, new), encoding="utf-8")
    result = run("verify", own)
    assert result.exit_code == 1
    assert fault in result.output


def test_a_mistake_that_no_case_catches_is_refused(own):
    suite = own / "suite.py"
    suite.write_text(suite.read_text("utf-8").replace('"not-squashed" in switches', "False"), "utf-8")
    result = run("verify", own)
    assert (result.exit_code, "catches not-squashed" in result.output) == (2, True)


@pytest.mark.parametrize("name", ["own", "cell", "two words"])
def test_new_refuses_a_name_that_is_taken_or_unusable(own, name):
    before = (own / "suite.py").read_bytes()
    assert run("new", own.with_name(name)).exit_code == 2
    assert (own / "suite.py").read_bytes() == before


def test_a_mutant_is_traced_to_the_quantity_that_it_feeds():
    source = "def step(a, b):\n    c = a * b\n    h = tanh(c)\n    return h, c"
    quantities = (Quantity("c", (1,)), Quantity("h", (0,)))
    changed = {
        m.description: changed_quantities(source, m.position, quantities) for m in mutants("step", source)
    }
    assert changed["step: c = a + b"] == {"c"}
    assert changed["step: h = c"] == {"h"}
    assert changed["step: return (h, h)"] == {"c"}


def test_a_lesson_may_fill_in_a_table_that_its_answer_reads(own):
    lesson = (own / "lesson.py").read_text(encoding="utf-8")
    table = "USE = {}\n\n\ndef offer(function):\n    USE['squash'] = function\n\n\noffer(np.tanh)\n\n\n# %%\ndef rnn_step("
    lesson = lesson.replace("def rnn_step(", table).replace("np.tanh(from_input", "USE['squash'](from_input")
    (own / "lesson.py").write_text(lesson, encoding="utf-8")
    assert "Reference 100 of 100" in run("verify", own).output
