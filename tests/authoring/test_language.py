"""A lesson is built and graded in its own language, and never built in one that it lacks."""

from authoring.helpers import assert_stops, edit, graded, old_folder, solved, succeed


def test_a_lesson_in_one_language_needs_no_option(tmp_path):
    folder = tmp_path / "mine"
    succeed("new", folder, "--lang", "id")
    (tmp_path / "course.toml").write_text("seed = 5")
    succeed("build", folder, "--out", tmp_path / "built", "--course", tmp_path / "course.toml")
    assert "Lapisan dense" in (tmp_path / "built/student/mine.py").read_text("utf-8")
    assert (
        graded(folder, {"ani": solved(folder)}, tmp_path)["ani"]["questions"]["dense"]["message"] == "Benar."
    )
    (tmp_path / "course.toml").write_text('language = "en"')
    assert_stops(
        folder, "lesson.py", "[markdown] id", "no version in 'en'", "--course", tmp_path / "course.toml"
    )


def test_a_language_that_the_lesson_lacks(mine):
    assert_stops(mine, "lesson.py", "[markdown] en", "no version in 'id'", "--lang", "id")


def test_a_language_that_one_question_lacks(tmp_path):
    folder = old_folder(tmp_path / "old")
    added = '# %% [markdown] en \n# How many?\n# %%\ncount = 3  # SOLUTION\n# %% staff\nquestion("count")\n'
    edit(folder / "lesson.py", "# %%\ngrader.check_sub", f"{added}# %%\ngrader.check_sub")
    assert_stops(folder, "lesson.py", "[markdown] en ", "no version in 'id'", "--lang", "id")
    succeed("build", folder, "--out", tmp_path / "release")
