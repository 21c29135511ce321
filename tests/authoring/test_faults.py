"""An author's fault stops `build` with its file and line, and nothing is written."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from authoring.helpers import assert_stops, edit, old_folder, run, succeed
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.errors import InputError

DRAW = "rng.normal(size=(n, d)), rng.normal(size=(h, d)), rng.normal(size=h)"
WRONG = "return x @ weight.T + bias, np.tanh(x @ weight.T) + bias"
LAST = 'question("without_tanh", points=10, choices="ab")'
TWIN = f'@mistake("dense", "again")\ndef twin(x, weight, bias):\n    {WRONG}'

# What is replaced, by what, the text of the line to blame, and a part of the message.
IN_ONE_FILE = [
    ('"b"  # SOL', '"c"  # SOL', "without_tanh =", "not one of the letters"),
    ('"b"  # SOL', "2  # SOL", "without_tanh =", "not one of the letters"),
    ('choices="ab"', 'choices="a, b"', "choices=", "must be letters"),
    (LAST, "", "without_tanh =", 'no staff cell has question("without_tanh")'),
    ("8 * 20 + 8", "np.nan", "parameter_count =", "one finite number"),
    ("8 * 20 + 8", "[168]", "parameter_count =", "one finite number"),
    ("8 * 20 + 8", "1 / 0", "parameter_count =", "ZeroDivisionError"),
    ("8 * 20 + 8", "np.random.rand()", "parameter_count =", "another result each time"),
    ("    a = np", "    # BEGIN SOLUTION\n    a = np", "BEGIN", "without its own"),
    ("    a = np", "    # END SOLUTION\n    a = np", "END", "without its own"),
    ("    return z, a", "    a += 0  # SOLUTION\n    return z, a", "a += 0", "hides nothing"),
    (
        "  # SOLUTION\n    a = np.tanh(z)  # SOLUTION",
        "\n    a = np.tanh(z)",
        "def dense",
        "would see the solution",
    ),
    ("+ 8  # SOLUTION", "+ 8", "parameter_count =", "would see the solution"),
    (
        "  # SOLUTION\n    a = np.tanh(z)  # SOLUTION",
        "\n    a = np.tanh(z)\n    b = 0  # SOLUTION",
        "def dense",
        "passes as it is",
    ),
    (
        "  # SOLUTION\n    a = np.tanh(z)  # SOLUTION",
        "\n    a = np.tanh(z)\n    # TODO: it takes a while.\n    b = 0  # SOLUTION",
        "def dense",
        "dense passes as it is",
    ),
    ("Give the letter.", "Give the letter.\n# BEGIN SOLUTION\n# b", "BEGIN", "in a text cell"),
    ("# %% staff", "# %%", "from lstmkit", "students would see this"),
    ("@mistake(", "# %%\n@mistake(", "@mistake(", "students would see this"),
    ("# %% staff", "# %% Staff", "# %% Staff", "cell header"),
    ("np.tanh(z)", "np.tanh(z) +", "np.tanh(z) +", "not valid Python"),
    ("import numpy as np", "%matplotlib inline", "%matplotlib", "leave out %"),
    ("np.tanh(z)", "np.tahn(z)", "np.tahn", "raises AttributeError"),
    ("np.tanh(z)", "np.tanh(z) + np.random.rand()", "def dense", "another result each time"),
    ("np.tanh(z)", "np.log(z)", "def dense", "NaN"),
    ("    return z, a", "    print(a.shape)", "def dense", "returns nothing"),
    ("return z, a", "return {1}", "def dense", "of type set"),
    ("return z, a", "return len(x.shape)", "@question", "a constant would pass"),
    (DRAW, "np.ones((2, 3)), np.ones((4, 3)), np.ones(4)", "@question", "always the same"),
    (DRAW, DRAW.replace("rng.", "np.random."), "@question", "Take every number from `rng`"),
    (DRAW, "rng.normal(size=n), 1", "@question", "do not fit"),
    (DRAW, "np.tanh, 1, 2", "@question", "an input is a ufunc"),
    (DRAW, "rng.randn(n)", "rng.randn", "AttributeError"),
    (WRONG, "return dense(x, weight, bias + 1e-9)", "@mistake", "cannot be told from the right dense"),
    (WRONG, "return dense(x, weight.T, bias)", "z = x @", "bias_outside raises ValueError"),
    (WRONG, "return np.zeros(3)", "@mistake", "zeros"),
    (LAST, f"{LAST}\n{TWIN}", '"again"', "twin cannot be told from bias_outside"),
    (LAST, f"{LAST}\n{TWIN.replace('twin', 'bias_outside')}", '"again"', "called bias_outside already"),
    ("def bias_outside", "def dense", "@mistake", "needs its own name"),
    ('@mistake("dense"', '@mistake("dens"', "@mistake", "no staff cell has"),
    ('@mistake("dense"', 'mistake("dense"', 'mistake("dense"', "must stand above"),
    (LAST, f'{LAST}\nquestion("without_tanh", 1)', '"without_tanh", 1', "a question already"),
    ('question("parameter_count"', 'question("count"', '"count"', "defines count"),
    ('@question("dense"', "@question(dense", "@question", "in quotes"),
    ('@question("dense"', 'question("dense"', 'question("dense"', "put @question"),
    ("points=70", "points=-1", "@question", "0 or more"),
    ("points=70", "marks=70", "@question", "no option marks"),
    ("points=70", 'lesson="javascript:go()"', "@question", "must be an address"),
    ("points=70", "oracle=lambda *inputs: inputs[:2]", "@question", "its oracle give different"),
]
IN_A_SUITE = [
    ("suite.py", "import torch", "import torch torch", "torch torch", "SyntaxError"),
    ("suite.py", "lessons.RNN,\n", "lessons.RNM,\n", "RNM", "AttributeError"),
    ("suite.py", "rng.permutation", "rng.permute", "permute", "AttributeError"),
    ("suite.py", "100, lessons.RNN", '100, "https://example.edu"', "Exercise(Question", "Lesson.at"),
    ("suite.py", "oracle, model),),", "oracle, model),) * 2,", "Exercise(Question", "a question already"),
    ("suite.py", 'Question("rnn_step"', 'Question("step"', "Exercise(Question", "does not define step"),
    ("suite.py", '"not-squashed" in switches', "False", "Exercise(Question", "catches not-squashed"),
    ("lesson.py", "  # SOLUTION", "", "def rnn_step", "would see the solution"),
    ("lesson.py", "np.tanh(", "np.tahn(", "def rnn_step", "AttributeError"),
]


@pytest.mark.parametrize(("old", "new", "blamed", "cause"), IN_ONE_FILE, ids=[row[3] for row in IN_ONE_FILE])
def test_a_fault_in_one_file(mine, old, new, blamed, cause):
    edit(mine / "lesson.py", old, new)
    assert_stops(mine, "lesson.py", blamed, cause)


@pytest.mark.parametrize(
    ("file", "old", "new", "blamed", "cause"), IN_A_SUITE, ids=[row[4] for row in IN_A_SUITE]
)
def test_a_fault_in_a_folder_with_a_suite(tmp_path, file, old, new, blamed, cause):
    folder = old_folder(tmp_path / "old")
    edit(folder / file, old, new)
    assert_stops(folder, file, blamed, cause)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("x.nothing", "AttributeError"), ("np.log(x)", "NaN"), ("np.random.rand()", "each time")],
)
def test_a_suites_solved_answer_is_tried_where_there_is_no_oracle(tmp_path, answer, cause):
    folder = old_folder(tmp_path / "old")
    edit(folder / "suite.py", ", mistakes=(NOT_SQUASHED,)), cases, oracle, model", "), cases")
    edit(folder / "lesson.py", "np.tanh(from_input + from_state)", answer)
    assert_stops(folder, "lesson.py", "def rnn_step", cause)


def test_a_fault_in_a_notebook_names_the_cell(tmp_path):
    succeed("new", tmp_path / "mine", "--notebook")
    edit(tmp_path / "mine/lesson.ipynb", "np.tanh(z)", "np.tahn(z)")
    result = run("build", tmp_path / "mine", "--out", tmp_path / "release")
    assert (result.exit_code, "lesson.ipynb, cell 4, line 3: " in result.output) == (2, True)


@pytest.mark.parametrize(
    ("loop", "warns"),
    [
        ("for row in a:\n        row += 1", True),
        ("while a.ndim < 3:\n        a = a[None]", True),
        ("for n in range(len(a)):\n        a[n] = a[n] + 1  # SOLUTION", False),
        ("# BEGIN SOLUTION\n    for row in a:\n        row += 1\n    # END SOLUTION", False),
        ("for row in a:\n        # BEGIN SOLUTION\n        row += 1\n        # END SOLUTION", False),
    ],
)
def test_an_answers_loop_that_students_see_whole_is_built_with_a_warning(mine, loop, warns):
    edit(mine / "lesson.py", "    return z, a", f"    {loop}\n    return z, a")
    output = succeed("build", mine, "--out", mine.parent / "release")
    assert ("Warning" in output) == warns
    assert ("lesson.py, line 19: students see this whole loop of dense" in output) == warns


def test_a_survivor_is_settled_as_verify_says(mine):
    edit(mine / "lesson.py", "np.tanh(z)  #", "np.tanh(z + 0 * bias)  #")
    while (result := run("verify", mine)).exit_code:
        (entry,) = (
            line.partition("staff cell: ")[2] for line in result.output.split("\n") if "staff cell: " in line
        )
        assert entry not in (mine / "lesson.py").read_text("utf-8")
        edit(mine / "lesson.py", LAST, f"{LAST}\n{entry}")
    assert "why it is right" in result.output


JSON = st.recursive(st.none() | st.integers() | st.text(max_size=5), st.lists, max_leaves=3)
CELL = st.fixed_dictionaries(
    {
        "cell_type": st.sampled_from(["code", "markdown", "raw"]),
        "source": JSON
        | st.sampled_from(["a = 77  # SOLUTION", "# %% staff\nb = 77", "<!-- id -->\n%% x", "\0"]),
    },
    optional={"metadata": JSON, "attachments": JSON},
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.binary(max_size=9)
    | (JSON | st.fixed_dictionaries({"cells": st.lists(CELL, max_size=3)})).map(json.dumps).map(str.encode)
)
def test_any_notebook_is_read_or_refused_with_a_line(tmp_path, data):
    (tmp_path / "lesson.ipynb").write_bytes(data)
    try:
        assert "77" not in read_lesson(tmp_path / "lesson.ipynb").script("en")
    except InputError as error:
        assert ", line " in str(error)
