"""A copy of a bundled assignment is the lecturer's own."""

import pytest

from authoring.helpers import assert_stops, edit, graded, old_folder, replaced, run, solved, succeed
from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.authoring.keys import make_key
from lstmkit.authoring.suites import load_suite

ADDED = """# %% [markdown] en
# ### Question 17: `squash`
# %% [markdown] id
# ### Soal 17: `squash`
# %%
def squash(z):
    return 2 * sigmoid(z) - 1  # SOLUTION
# %% staff
@question("squash", points=10)
def inputs(rng, n):
    return rng.normal(size=n)
"""


def words(name, lang):
    suite = load_suite(find_assignment(str(name)))
    mistakes = [mistake for exercise in suite.exercises for mistake in exercise.question.mistakes]
    texts = [
        suite.title,
        *(w.prompt for w in suite.written),
        *(t for m in mistakes for t in (m.title, m.cause)),
    ]
    return [text(lang) for text in texts]


@pytest.mark.parametrize("name", bundled_assignments())
def test_a_copy_builds_and_grades_with_the_same_words(tmp_path, name):
    folder = tmp_path / "mine"
    succeed("new", folder, "--from", name)
    assert [words(folder, lang) for lang in ("en", "id")] == [words(name, lang) for lang in ("en", "id")]
    succeed("build", folder, "--out", tmp_path / "release", "--lang", "id")
    ani = graded(folder, {"ani": solved(folder)}, tmp_path)["ani"]
    assert (ani["status"], ani["score"]) == ("graded", 100)


def test_a_copy_is_reworded_and_added_to(tmp_path):
    folder = tmp_path / "mine"
    succeed("new", folder, "--from", "cell")
    indonesian = words(folder, "id")
    edit(folder / "suite.py", '"The LSTM cell"', '"Our LSTM cell"')
    edit(folder / "suite.py", '"sigmoid", points=5', '"sigmoid", points=7')
    edit(folder / "lesson.py", "# %% [markdown] en\n# ## Hand in", f"{ADDED}# %% [markdown] en\n# ## Hand in")
    assert (words(folder, "en")[0], words(folder, "id")) == ("Our LSTM cell", indonesian)
    succeed("build", folder, "--out", tmp_path / "release", "--lang", "id")
    assert 'grader.check("squash")' in (tmp_path / "release/student/mine.py").read_text("utf-8")
    right = solved(folder)
    students = graded(folder, {"right": right, "slip": replaced(right, "(z) - 1", "(z) + 1")}, tmp_path)
    assert {id: one["score"] for id, one in students.items()} == {"right": 112, "slip": 108}


def test_a_copy_made_by_hand_keeps_its_relative_imports_and_earlier_names(tmp_path):
    suite = old_folder(tmp_path / "old") / "suite.py"
    edit(suite, "from lstmkit.suites import lessons", "from .. import lessons")
    edit(suite, "cases, oracle, model)", "lambda *drawing: 2 * cases(*drawing), oracle, model, named_on=1)")
    (question,) = make_key(find_assignment(str(suite.parent)), 1).public().questions
    assert [case.fingerprints is not None for case in question.cases] == [True, False]


def test_a_copy_that_no_longer_fits_the_drivers_that_it_imports_is_refused(tmp_path):
    folder = old_folder(tmp_path / "old")
    (folder / "drivers.py").write_text("from lstmkit.suites.cell.drivers import *\n")
    edit(folder / "lesson.py", "from_input + from_state", "from_input")
    assert_stops(folder, "lesson.py", "def rnn_step", "fails its own cases")


@pytest.mark.parametrize("options", [("--from", "cel"), ("--from", "cell", "--notebook")])
def test_a_copy_that_cannot_be_made_writes_nothing(tmp_path, options):
    assert run("new", tmp_path / "mine", *options).exit_code == 2
    assert not (tmp_path / "mine").exists()
