"""The oral check. Each answer is checked by running the edited text here, with none of the engine's code."""

import ast
import json
import re
import shutil

import numpy as np
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from lstmkit import sandbox
from lstmkit.assignment import find_assignment
from lstmkit.cli import Commands
from lstmkit.core.execution.protocol import Spot
from lstmkit.desk.oral.effects import effect_of
from lstmkit.desk.oral.questions import oral_questions
from lstmkit.desk.oral.rewriting import rewrite_at
from lstmkit.grading.programs import read_program
from lstmkit.key_cache import load_key

pytestmark = pytest.mark.skipif(not sandbox.can_confine(), reason="an oral check runs only confined")

STATE = '''def lstm_state(gates, c_prev):
    """From the handout."""
    kept = gates["f"] * c_prev  # é
    c = kept + gates["i"] * gates["g"]
    h = gates["o"] * squash(c)
    return h, c'''
COUNT = "def lstm_param_count(input_size, hidden_size):\n    return 4 * hidden_size * (input_size + hidden_size + 1)"
OWN = ["from numpy import tanh", "def squash(c):\n    return tanh(c)", STATE, COUNT]


@pytest.fixture(scope="module")
def ask():
    key = load_key(find_assignment("cell")).public()
    with sandbox.launcher() as launcher:
        yield lambda statements, seed="ani": oral_questions(key, statements, seed, launcher)


def result_of(question, edited):
    lines, rewrite = question.source.split("\n"), question.rewrite
    assert lines[rewrite.line - 1] == rewrite.before + rewrite.old + rewrite.after
    if edited:
        lines[rewrite.line - 1] = rewrite.before + rewrite.new + rewrite.after
    names = {}
    exec("\n".join([*OWN, *lines]), names)
    return names[question.function](*question.case.args)


@pytest.mark.parametrize("seed", "abcdef")
def test_each_answer_is_what_the_edited_text_gives(ask, seed):
    questions = ask(OWN, seed)
    assert len({question.place for question in questions}) == 3
    assert {question.function for question in questions} == {"lstm_state", "lstm_param_count"}
    for question in questions:
        own, edited = result_of(question, False), result_of(question, True)
        answer = question.effect.answer("en")
        if question.function == "lstm_param_count":  # which is wrong, and serves all the same
            assert (answer, f"in place of `{own}`" in question.words("en")) == (f"`{edited}`", True)
        else:
            changed = [name for name, n in (("c", 1), ("h", 0)) if not np.allclose(own[n], edited[n])]
            assert re.findall(r"`(\w)`", answer.partition(".")[0]) == changed
            assert "handout" not in str(question.shown_lines)


def test_a_change_in_time_is_placed_at_its_first_step():
    key = load_key(find_assignment("cell"))
    (question,) = (one for one in key.questions if one.id == "lstm_forward")
    hs, cs = np.zeros((2, 2, 5, 4))
    later_h, later_c = hs.copy(), cs.copy()
    later_h[:, 2:], later_c[:, 3:] = 0.5, 0.25
    effect = effect_of(question, question.cases[0], (hs, cs), (later_h, later_c))
    assert effect.question("en") == "which of `c`, `h` would change first, and at which step (from 0)?"
    assert effect.answer("en") == "`h` at step 2. For example, `h[0, 2, 0]` goes from 0 to 0.5."
    assert effect.answer("id").startswith("`h` pada langkah 2.")
    assert effect_of(question, question.cases[0], (hs, cs), (hs + 1e-12, cs)) is None
    assert effect_of(question, question.cases[0], (hs, cs), (hs * np.nan, cs)) is None


def test_it_repeats_for_a_student_and_differs_between_students(ask):
    def words(seed):
        return tuple((one.place, one.words("en"), one.effect.answer("en")) for one in ask(OWN, seed))

    assert words("ani") == words("ani")
    assert len(set(map(words, ["ani", "budi", "citra", "dewi"]))) == 4


@pytest.mark.parametrize(
    "code",
    [
        "x = 1",
        "def sigmoid(z):\n    return 1 / (1 + missing(-z))",
        "def sigmoid(z):\n    while True:\n        z = z + 1",
        "import os\ndef sigmoid(z):\n    os._exit(1 + 1)",
        "calls = []\ndef sigmoid(z):\n    calls.append(z)\n    return z * 2 + len(calls)",
    ],
)
def test_code_that_gives_no_steady_result_gives_no_question(ask, code):
    assert ask([code]) == []


def test_an_edit_is_bracketed_where_its_bare_text_would_mean_something_else():
    source = "def f(a, b, c):\n    return a - b * c"
    rewrite = rewrite_at(source, 2, Spot("f", "", 2, 15, 20, 1, "Mult to Add"))
    assert (rewrite.old, rewrite.new) == ("b * c", "(b + c)")
    rewrite = rewrite_at(source, 2, Spot("f", "", 2, 11, 20, 1, "Sub to Add"))
    assert (rewrite.old, rewrite.new) == ("-", "+")
    assert rewrite_at("def f(a, b):\n    return a * a", 2, Spot("f", "", 2, 11, 16, 1, "a to b")) is None


def test_a_lecturers_own_assignment_in_the_browser(marks, page, tmp_path):
    """The assignment and the files are gone by then. Budi's code would leave a trace if it ran unconfined."""
    own, files, out, trace = (tmp_path / name for name in ("own", "files", "results", "trace"))
    step = (
        "import numpy as np\ndef dense(x, w, b):\n    product = x @ w.T  # <img src=x>\n"
        "    z = product + b\n    return z, np.tanh(z)\n"
    )
    files.mkdir()
    (files / "ani.py").write_text(step)
    (files / "budi.py").write_text(f"def dense(x, w, b):\n    open({str(trace)!r}, 'w')\n    return x + 1\n")
    for words in (["new", own], ["grade", own, files, "--out", out]):
        assert (result := CliRunner().invoke(Commands(), list(map(str, words)))).exit_code == 0, result.output
    shutil.rmtree(own)
    shutil.rmtree(files)
    digest = json.loads((out / "results.json").read_bytes())["students"][0]["digest"]
    key, statements = read_program(out, digest)
    assert ast.dump(ast.parse("\n".join(statements))) == ast.dump(ast.parse(step))
    assert {(case.hidden, case.expected) for one in key.questions for case in one.cases} == {(False, None)}
    assert key.reference == ""

    page.goto(marks.serve(out))
    page.locator("#students .name").first.click()
    page.keyboard.press("v")
    expect(page.locator("#oral mark")).to_have_count(3, timeout=60_000)
    expect(page.locator("#oral pre").first).to_contain_text("# <img src=x>")
    expect(page.locator("#oral details p:visible")).to_have_count(0)
    page.keyboard.press("2")
    expect(page.locator("#oral details p:visible")).to_contain_text(["For example,"])
    page.keyboard.press("Escape")
    expect(page.locator("#student")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator("#students .name").last.click()
    page.keyboard.press("v")
    expect(page.locator("#oral")).to_contain_text("too little of their own code", timeout=60_000)
    assert not trace.exists()
