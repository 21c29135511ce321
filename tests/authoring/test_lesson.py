import ast
from contextlib import nullcontext

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.authoring.formats import as_notebook
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.errors import InputError

SETUP = "# %% setup\nfrom lstmkit.authoring.lesson import grader, tr\n"


@pytest.fixture(scope="module")
def lesson_of(tmp_path_factory):
    path = tmp_path_factory.mktemp("lesson") / "lesson.py"

    def read(source, setup=SETUP):
        path.write_bytes(f'"""For staff."""\n{setup}{source}'.encode())
        return read_lesson(path)

    return read


@pytest.mark.parametrize(
    ("source", "stub", "solved"),
    [
        ("x = 1 + 2  # SOLUTION", "x = ...", "x = 1 + 2"),
        ("h, c = f(x)  # SOLUTION", "h, c = ...", "h, c = f(x)"),
        ("x: int = 3  # SOLUTION", "x: int = ...", "x: int = 3"),
        ('d["σ"] = g("é=")  # SOLUTION', 'd["σ"] = ...', 'd["σ"] = g("é=")'),
        ("x = f(\n    1,\n)  # SOLUTION\ny = 2", "x = ...\ny = 2", "x = f(\n    1,\n)\ny = 2"),
        ("x = f(  # SOLUTION\n    1,\n)", "x = ...", "x = f(\n    1,\n)"),
        ("x = (\n    1 + 2\n)  # SOLUTION", "x = ...", "x = (\n    1 + 2\n)"),
        ("x = 1  # SOLUTION  # noqa: E741", "x = ...", "x = 1"),
        (
            "def f():\n    # BEGIN SOLUTION\n    a = 1\n    # END SOLUTION\n    return a  # SOLUTION",
            "def f():\n    return ...",
            "def f():\n    a = 1\n    return a",
        ),
        (
            "def f():\n    # BEGIN SOLUTION\n    return 1\n    # END SOLUTION",
            "def f():\n    return ...",
            "def f():\n    return 1",
        ),
        (
            "def f():\n    # BEGIN SOLUTION\n    a = 1\n    # END SOLUTION\n    return a",
            "def f():\n    ...\n    return a",
            "def f():\n    a = 1\n    return a",
        ),
        (
            "for n in x:\n    # BEGIN SOLUTION\n    a += n\n    # END SOLUTION\nelse:\n    pass",
            "for n in x:\n    ...\nelse:\n    pass",
            "for n in x:\n    a += n\nelse:\n    pass",
        ),
        (
            "# BEGIN SOLUTION\na = 1\n# END SOLUTION\nb = 2\n# BEGIN SOLUTION\nc = 3\n# END SOLUTION",
            "b = 2",
            "a = 1\nb = 2\nc = 3",
        ),
    ],
)
def test_solutions_are_hidden_or_shown(lesson_of, source, stub, solved):
    lesson = lesson_of(f"# %%\n{source}")
    assert lesson.cells("en")[-1].source == stub
    assert lesson.cells("en", solved=True)[-1].source == solved


def test_each_language_gets_its_own_text_comments_and_strings(lesson_of):
    lesson = lesson_of(
        "# %% [markdown] en\n# # Title\n#\n#   text\n# %% [markdown] id\n# # Judul\n"
        '# %%\n# en: one\n# id: satu\n# both\nprint(tr("σ a", "σ b"), tr(f"{x}!", f"{x}?"))\n'
    )
    assert [cell.source for cell in lesson.cells("en")[1:]] == [
        "# Title\n\n  text",
        '# one\n# both\nprint("σ a", f"{x}!")',
    ]
    assert [cell.source for cell in lesson.cells("id")[1:]] == [
        "# Judul",
        '# satu\n# both\nprint("σ b", f"{x}?")',
    ]


@pytest.mark.parametrize(
    ("source", "language", "lacking"),
    [
        ("# %% [markdown]\n# Any\n", "en", []),
        ("# %% [markdown] id\n# Satu\n# %% [markdown]\n# Dua\n", "id", ["en"]),
        ("# %% [markdown] en\n# One\n# %%\n# %% [markdown] id\n# Catatan\n# %%\nx = 1\n", "en", []),
        (
            "# %% [markdown] en\n# One\n# %%\n# %% [markdown] id\n# Soal\n# %%\nx = 1  # SOLUTION\n",
            "en",
            ["en"],
        ),
        ("# %%\nx = 1\n", "en", ["en", "id"]),
    ],
)
def test_the_languages_of_a_lesson(lesson_of, source, language, lacking):
    lesson = lesson_of(source)
    assert lesson.language == language
    for lang in ("en", "id"):
        with pytest.raises(InputError, match=r"lesson.py, line \d") if lang in lacking else nullcontext():
            lesson.require(lang)


def test_the_staff_package_is_never_named(lesson_of):
    script = lesson_of("# %%\nfrom lstmkit.core.viewer import view\n").script("en")
    assert "from lstmcheck.viewer import view" in script
    assert "lstmkit" not in script
    assert "For staff" not in script


def test_the_notebook_is_valid_and_folds_its_set_up(lesson_of):
    notebook = as_notebook(
        lesson_of("# %% [markdown] en\n# Hi\n# %%\nx = 1\n").cells("en"), setup="grader = 1"
    )
    nbformat.validate(notebook)
    assert [cell["source"] for cell in notebook["cells"]] == ["grader = 1", "Hi", "x = 1"]
    assert notebook["cells"][0]["metadata"] == {"cellView": "form", "jupyter": {"source_hidden": True}}


def test_a_lesson_saved_on_windows_reads_the_same(lesson_of, tmp_path):
    source = "# %%\nx = 1  # SOLUTION\n"
    (tmp_path / "lesson.py").write_bytes((SETUP + source).replace("\n", " \r\n").encode("utf-8-sig"))
    assert read_lesson(tmp_path / "lesson.py") == lesson_of(source)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("# %%\nsecret()  # SOLUTION\n", "hides nothing"),
        ("# %%\nx += 1  # SOLUTION\n", "hides nothing"),
        ("# %%\nx = 1  # solution\n", "hides nothing"),
        ("# %%\nx = 1  # SOLUTION: easy\n", "hides nothing"),
        ("# %%\n# BEGIN SOLUTION\nx = 1\n", "hides nothing"),
        ("# %%\nx = 1\n# END SOLUTION\n", "hides nothing"),
        ("# %%\n# BEGIN SOLUTION\nif x:\n# END SOLUTION\n    y = 1\n", "does not stand alone"),
        ("# %%\nx = f\"{tr('a', 'b')}\"\n", "f-string"),
        ("# %%\nx = tr('a')\n", "two arguments"),
        ("# %% [markdown] fr\n# Salut\n", "cell header"),
        ("# %% [markdown] en\n# Text\nx = 1  # SOLUTION\n", "holds code"),
        ("# %%\nx = = 1\n", "not valid Python"),
        (SETUP, "exactly one"),
    ],
)
def test_a_slip_is_refused(lesson_of, source, cause):
    with pytest.raises(InputError, match=cause):
        lesson_of(source)


@given(st.text(), st.text())
def test_any_words_survive_translation(lesson_of, en, id):
    literals = [repr(words).replace("#", r"\x23") for words in (en, id)]
    lesson = lesson_of(f"# %%\nx = [{literals[0]}, tr({literals[0]}, {literals[1]})]\n")
    assert ast.literal_eval(lesson.cells("id")[-1].source.removeprefix("x = ")) == [en, id]


@given(
    st.lists(st.sampled_from(["# BEGIN SOLUTION", "# END SOLUTION", "# %%", "a = 1", "b = 77  # SOLUTION"]))
)
def test_no_arrangement_of_marks_shows_an_answer(lesson_of, lines):
    try:
        script = lesson_of("\n".join(["# %%", *lines])).script("en")
    except InputError:
        return
    assert "77" not in script
    assert "SOLUTION" not in script
