"""A slip gets its line and most of its marks. What is no slip gets neither."""

import ast
import itertools
import linecache
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.core.execution import live
from lstmkit.core.execution.editor import Editor
from lstmkit.core.execution.plan import ReplayPlan, SlicePlan
from lstmkit.core.execution.worker_session import WorkerSession
from lstmkit.core.feedback.render import as_html, as_text
from lstmkit.core.marking.marking import check

STATE = """def lstm_state(gates, c_prev):
    kept = gates["f"] * c_prev
    c = {}
    h = gates["o"] * np.tanh(c)
    return h, c
"""
WRONG_PRODUCT = STATE.format('kept + gates["i"] / gates["g"]')
COUNT = "def lstm_param_count(d, h):\n    return {}"
SQUASH = """def squash(z):
    e = np.exp(-z)
    return (1 - e) / (1 + e)
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
    i, f, g, o = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f), "g": squash(g), "o": sigmoid(o)}
def lstm_state(gates, c_prev):
    c = gates["f"] * c_prev + gates["i"] * gates["g"]
    return gates["o"] * squash(c), c
"""


def test_the_line_is_marked_and_the_edit_is_not_told(marked):
    verdict = marked(WRONG_PRODUCT)["lstm_state"]
    assert (verdict.place.cell, verdict.place.line, verdict.score) == ("2", 3, 7.2)
    assert "The slip is in cell 2, line 3" in verdict.message
    page = as_html("lstm_state", verdict, "", "en")
    assert "kept + <mark>gates[&quot;i&quot;] / gates[&quot;g&quot;]</mark>" in page
    assert "A slip costs 40%" in page
    assert '* gates["g"]' not in as_text("lstm_state", verdict, "", "en")


def test_the_same_slip_in_several_places(marked):
    lines = [f'    {k} = x @ W["{k}"].T - h @ U["{k}"].T + b["{k}"]' for k in "ifgo"]
    code = "\n".join(
        [
            "def lstm_gates(x, h, p):",
            '    W, U, b = map(split_gates, (p["weight_ih"], p["weight_hh"], p["bias_ih"] + p["bias_hh"]))',
            *lines,
            "    return dict(i=sigmoid(i), f=sigmoid(f), g=np.tanh(g), o=sigmoid(o))",
        ]
    )
    verdict = marked(code)["lstm_gates"]
    assert (verdict.place.line, verdict.score) == (3, 12)
    assert "more than once" in verdict.message


def test_a_slip_in_a_helper_of_their_own_is_charged_once(marked):
    marks = marked(SQUASH)
    assert (marks.lost, marks.score) == ({"lstm_gates": "failed"}, 95)
    assert all("`squash`" in marks[name].message for name in ("lstm_gates", "lstm_state"))
    assert "charged in `lstm_gates`" in marks["lstm_state"].why


def test_a_slip_behind_a_wrong_helper_is_still_found(marked):
    code = 'def concat_form(p):\n    W = split_gates(np.hstack([p["weight_hh"], p["weight_ih"]]))\n'
    marks = marked(code + '    return W, split_gates(p["bias_ih"] * p["bias_hh"])', without=["split_gates"])
    assert (marks["concat_form"].place.line, marks["concat_form"].score) == (3, 4.8)


@pytest.mark.parametrize(
    ("cost", "code", "question", "score"),
    [
        (40, "def sigmoid(z):\n    return 1 / (1 + np.exp(z))", "sigmoid", 3),
        (40, "import math\ndef sigmoid(z):\n    return 1 / (1 + math.exp(-z))", "sigmoid", 3),
        (25, "def sigmoid(z):\n    return 1 / (1 + np.exp(z))", "sigmoid", 3.75),
        (100, "def sigmoid(z):\n    return 1 / (1 + np.exp(z))", "sigmoid", 0),
        (40, "def sigmoid(z):\n    return (1 / (1 + np.exp(-z))).ravel()", "sigmoid", 4),
        (100, "def sigmoid(z):\n    return (1 / (1 + np.exp(-z))).ravel()", "sigmoid", 0),
        (40, COUNT.format("3 * h * (d + h + 1)"), "lstm_param_count", 0.8),
        (90, STATE.format('kept + gates["i"] * gates["g"]').replace("np.tanh", ""), "lstm_state", 6),
        (40, "def sigmoid(z):\n    return z", "sigmoid", 0),
        (40, "def sigmoid(z):\n    return 0 * z / (1 + np.exp(-z))", "sigmoid", 0),
        (40, "def lstm_state(gates, c):\n    return c, c", "lstm_state", 0),
        (40, COUNT.format("84"), "lstm_param_count", 0),
    ],
)
def test_the_rule(marked, key, cost, code, question, score):
    assert marked(code, key=replace(key, slip_cost=cost))[question].score == score


@pytest.mark.parametrize("wrong", ["{}[d, h] * 3 // 4", "{}[d, h] - 1"])
def test_public_numbers_typed_in_with_a_slip_earn_nothing(marked, key, wrong):
    question = next(question for question in key.public().questions if question.id == "lstm_param_count")
    table = {case.args: case.expected for case in question.cases}
    verdict = marked(f"TABLE = {table}", COUNT.format(wrong.format("TABLE")))["lstm_param_count"]
    assert verdict.mistakes or verdict.slip
    assert verdict.score == 0


def test_edits_leave_nothing_behind_for_the_hidden_cases(marked):
    counting = "CALLS = []\nright = rnn_param_count\ndef rnn_param_count(d, h):\n    return right(d, h) * (len(CALLS) < 100)"
    slip = "def concat_form(p):\n    CALLS.append(1)\n    return split_gates(p['weight_hh']), split_gates(-p['bias_ih'])"
    assert set(marked(counting, slip).lost) == {"concat_form"}


def test_a_students_own_check_finds_the_line_though_some_edits_never_end(key, tmp_path):
    code = COUNT.format("0").replace(
        "return 0",
        "n = total = 0\n    while n < 4:\n        total += h * (d + h) + 2 + h\n        n += 1\n    return total",
    )
    namespace = {}
    (tmp_path / "mine.py").write_text(code)
    exec(compile(code, str(tmp_path / "mine.py"), "exec"), namespace)
    before = namespace["lstm_param_count"].__code__, set(namespace)
    verdict = check(namespace, key.public(), "lstm_param_count", "en")
    assert (verdict.place.line, verdict.why) == (4, "")
    assert (namespace["lstm_param_count"].__code__, set(namespace)) == before


def test_code_that_could_do_harm_is_not_edited(key, tmp_path):
    code = f"import os\n{COUNT.format('4 * h * (d + h + 2) + 1')}".replace(
        "    return", "    os.getcwd()\n    return"
    )
    (tmp_path / "mine.py").write_text(code)
    exec(compile(code, str(tmp_path / "mine.py"), "exec"), namespace := {})
    assert check(namespace, key.public(), "lstm_param_count", "en").slip is None


@given(st.data())
def test_any_edit_is_undone(key, tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "reference.py"
    path.write_text(key.reference)
    exec(compile(key.reference, str(path), "exec"), namespace := {})
    name = data.draw(st.sampled_from(key.functions))
    editor, code = Editor(namespace, name, key.functions, [], lambda: None), namespace[name].__code__
    tree = ast.dump(editor._functions[0].tree)
    with editor.applied(data.draw(st.integers(0, 3000)), 100):
        pass
    assert (namespace[name].__code__, ast.dump(editor._functions[0].tree)) == (code, tree)


def test_a_slice_that_the_replay_betters_is_not_searched(marked, monkeypatch):
    plans, search = set(), WorkerSession.search

    def noted(session, *args):
        plans.add(type(session.loader.plan))
        return search(session, *args)

    monkeypatch.setattr(WorkerSession, "search", noted)
    table = "sizes = {}\nalias = [sizes]\nalias[0].update(blocks=4)"
    marks = marked(table, COUNT.format('sizes["blocks"] * h * (d + h + 2)'), WRONG_PRODUCT)
    assert marks.lost == {"lstm_state": "failed"}
    assert (marks["lstm_state"].place.line, marks["lstm_state"].score) == (3, 7.2)
    assert ReplayPlan in plans and SlicePlan not in plans


def test_a_slice_that_the_replay_spoils_is_still_searched(marked):
    verdict = marked(WRONG_PRODUCT, "np.tanh = None")["lstm_state"]
    assert (verdict.place.line, verdict.score) == (3, 7.2)


@pytest.mark.parametrize(
    ("question", "code"),
    [
        ("split_gates", "n = len(a) // 4\n    return dict(i=a[:n], f=a[n:2*n], g=a[2*n:], o=a[3*n:])"),
        ("split_gates", 'p = dict(zip("ifgo", np.split(a, 4)))\n    return {k: p["f"] for k in p}'),
        ("sigmoid", "e = np.exp(-a)\n    return 1 / np.multiply(1, e)"),
        ("sigmoid", "below = np.exp(-a)\n    +1\n    return 1 / below"),
        ("sigmoid", "e = np.exp(-a)\n    return 1 / np.add(1, 0, e)"),
    ],
)
def test_slips_of_slices_keys_and_commas_get_their_line(marked, question, code):
    assert marked(f"def {question}(a):\n    {code}")[question].place.line == 3


@pytest.mark.parametrize(
    "code",
    [
        "def f(a):\n    return np.c_[a, a] + 1",
        "def f(a):\n    rows = []\n    for x in (a, a):\n        rows.append(x)\n    return np.array(rows)",
    ],
)
def test_no_edit_gives_numpy_something_bottomless(code):
    editor = Editor(namespace := defined(code), "f", [], [], lambda: namespace["f"](np.ones(2)))
    editor.has(10**6)
    changes = [change for edit in editor._edits for change in edit if isinstance(change.new, ast.expr)]
    read = [change for change in changes if change.site.field != "target"]
    pairs = {(ast.unparse(change.site.node), ast.unparse(change.new)) for change in read}
    assert pairs and not any("np.c_" in pair or pair == ("x", "rows") for pair in pairs)


def test_a_check_gives_up_a_search_that_no_count_ends(key, monkeypatch):
    monkeypatch.setattr(live, "SEARCH_SECONDS", 0.2)
    code = "def sigmoid(z):\n    return z * any(n < 0 for n in itertools.repeat(-1))"
    verdict = check(defined(code), key.public(), "sigmoid", "en")
    assert (verdict.status, verdict.place) == ("failed", None)


def defined(code):
    namespace = {"np": np, "itertools": itertools}
    linecache.cache["<test>"] = (0, None, code.splitlines(keepends=True), "")
    exec(compile(code, "<test>", "exec"), namespace)
    return namespace


@pytest.mark.parametrize(
    ("code", "line"),
    [
        (
            'if True:\n    def lstm_param_count(d, h):\n        """Two\nlines."""\n        return 4 * h * (d + h - 2)',
            5,
        ),
        ("lstm_param_count = (\n    lambda d, h: 4 * h * (d + h - 2)\n)", 2),
        ("def same(f):\n    return f\n@same\n" + COUNT.format("4 * h * (d + h - 2)"), 5),
    ],
)
def test_the_line_is_found_however_the_function_is_laid_out(marked, code, line):
    verdict = marked(code, without=["lstm_param_count"])["lstm_param_count"]
    assert (verdict.place.line, "h" in verdict.slip.before) == (line, True)
