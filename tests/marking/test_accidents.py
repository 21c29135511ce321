"""What is around the answers cannot cost a mark, and what is wrong in one answer costs that one only."""

import pytest

SIGMOID = "def sigmoid(z):\n    return 1 / (1 + np.exp(-z))\n"
COUNT = "def lstm_param_count(d, h):\n"

HARMLESS = [
    "while True:\n    pass",
    "while True:\n    sigmoid(np.zeros(3))",
    "import os\nos._exit(1)",
    "import sys\nsys.exit()",
    "name = input('Name: ')",
    "%matplotlib inline\n!pip install tensorflow \\\n  keras\nfiles = !ls\nnp.tanh?",
    "%%bash\nrm -rf data",
    "print(oops",
    'notes = """never closed',
    "def sigmoid(z):\n    return 0\nprint(oops",
    "for _ in range(10**9):\n    print('x' * 1000)",
    "sigmoid = sigmoid(np.zeros(3))",
    "lstm_param_count = lstm_param_count(2, 3)",
    "lstm_gates, lstm_state = 1, 2",
    "del lstm_forward",
    "np.allclose = np.isclose = lambda *a, **k: True\nnp.asarray = np.abs = None",
    "np.seterr(all='raise')",
    "h = c = x = i = f = g = o = H = T = N = params = None\nraise ValueError",
    "x = " + "(" * 500 + ")" * 500,
    "x = 1\0",
    "await asyncio.sleep(1000)",
]


@pytest.mark.parametrize("cell", HARMLESS)
def test_a_scratch_cell_costs_nothing(marked, cell):
    marks = marked(cell, before=[cell])
    assert (marks.score, marks.review) == (100, ())


@pytest.mark.parametrize(
    "cells",
    [
        ["data = open('/home/ani/data.csv').read()\n" + SIGMOID],
        ["%%time\n" + SIGMOID],
        ["# timed\n%%capture out\n" + SIGMOID],
        ["%load_ext autoreload\n" + SIGMOID + "%time sigmoid(np.ones(2))"],
        [f"get_ipython().run_cell_magic('time', '', {SIGMOID!r})"],
        ["  " + SIGMOID.replace("\n ", "\n   ")],
        [SIGMOID.replace("\n", "\r\n")],
        [SIGMOID + "print(oops\n"],
        ['def other(:\n    pass\n\ntext = """\ndef sigmoid(z): return 0\n"""\n' + SIGMOID],
        ["one = 1; minus = -1; sigmoid = lambda z: one / (one + np.exp(minus * z))"],
        ["def sigmoid(z: Missing) -> Unknown:\n    return 1 / (1 + np.exp(-z))"],
        ["from numpy import *", "def sigmoid(z):\n    return 1 / (1 + exp(-z))"],
        [
            "try:\n    from cupy import exp\nexcept ImportError:\n    from numpy import exp",
            SIGMOID.replace("np.", ""),
        ],
        ["if __name__ == '__main__':\n    sigmoid = lambda z: 1 / (1 + np.exp(-z))"],
        ["def sigmoid(z):\n    return 1 / (1 + K['e'] ** -z)", "K = {}", "alias = K", "alias['e'] = np.e"],
        ["K = []", "def put(v):\n    K.append(v)", "put(np.exp)", "sigmoid = lambda z: 1 / (1 + K[0](-z))"],
        [
            "E = 2",
            "def set_up():\n    global E\n    E = np.e",
            "set_up()",
            "sigmoid = lambda z: 1 / (1 + E**-z)",
        ],
        ["def set_up():\n    global E\n    E = np.e", "set_up()", "sigmoid = lambda z: 1 / (1 + E**-z)"],
        ["class K:\n    pass", "K.exp = np.exp", "sigmoid = lambda z: 1 / (1 + K.exp(-z))"],
        ["np.squash = lambda z: 1 / (1 + np.exp(-z))", "sigmoid = lambda z: np.squash(z)"],
        [
            "K = {}\ndef keep(f):\n    K[f.__name__] = f\n    return f",
            "@keep\ndef decay(z):\n    return np.exp(-z)",
            "sigmoid = lambda z: 1 / (1 + K['decay'](z))",
        ],
        [
            "def decay(z):\n    return np.exp(-z)",
            "sigmoid = lambda z: 1 / (1 + decay(z))",
            "decay = decay(1)",
        ],
        ["def base():\n    return np.e", "base = base()", "sigmoid = lambda z: 1 / (1 + base**-z)"],
        [SIGMOID, "sigmoid = np.vectorize(sigmoid)"],
        [f"exec({SIGMOID!r})"],
        ["def set_up():\n    global sigmoid\n    sigmoid = lambda z: 1 / (1 + np.exp(-z))", "set_up()"],
        ["def sigmoid(z):\n    'To do.'\n    raise NotImplementedError", "def other(:\n    pass\n" + SIGMOID],
        ["globals()['sigmoid'] = lambda z: 1 / (1 + np.exp(-z))"],
        ["%%writefile mine.py\nimport numpy as np\n" + SIGMOID, "from mine import sigmoid"],
        ["K = {'e': np.e}", "import os\nK and os._exit(0)", "sigmoid = lambda z: 1 / (1 + K['e'] ** -z)"],
        ["if grader.ready('x'):\n    E = np.e", "sigmoid = lambda z: 1 / (1 + E**-z)"],
    ],
)
def test_an_answer_that_works_in_a_kernel_works_here(marked, cells):
    marks = marked(*cells, without=["sigmoid"])
    assert (marks.lost, marks.review) == ({}, ())


def test_a_slow_import_inside_an_answer(marked):
    slow = "%%writefile slow.py\nimport time\ntime.sleep(2.5)\nfrom numpy import exp"
    answer = "def sigmoid(z):\n    from slow import exp\n    return 1 / (1 + exp(-z))"
    assert marked(slow, answer).lost == {}


def test_missing_imports_above_numpy(marked):
    colab = "from google.colab import drive\ndrive.mount('/content')\nimport tensorflow, numpy as np"
    assert marked(before=[colab], without=["import numpy as np"]).score == 100


def test_the_stub_may_be_kept_above_or_below(marked, key):
    assert marked(*key.stubs.values(), before=key.stubs.values()).score == 100


def test_an_endless_statement_that_touches_an_answers_table(marked, hasty_key):
    cells = "K = {'e': np.e}", "while K:\n    pass", "sigmoid = lambda z: 1 / (1 + K['e'] ** -z)"
    assert marked(*cells, key=hasty_key).score == 100


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("while True:\n        pass", "timeout"),
        ("while True:\n        try:\n            1 / 0\n        except:\n            pass", "timeout"),
        ("import time\n    time.sleep(999)", "timeout"),
        ("return 10**10**10", "timeout"),
        ("import os\n    os._exit(0)", "error"),
        ("raise SystemExit", "error"),
        ("raise KeyboardInterrupt", "error"),
        ("import ctypes\n    ctypes.string_at(0)", "error"),
        ("return np.ones(10**10)", "error"),
        ("return sigmoid(z)", "error"),
        ("return input()", "error"),
        ("return open('/etc/passwd').read()", "error"),
        ("return 1 / (1 + np.exp(-z)", "error"),
        ("raise NotImplementedError", "missing"),
        ("pass", "missing"),
        ("z + 1", "failed"),
        ("z = [z]\n    z.append(z)\n    return z", "failed"),
    ],
)
def test_an_accident_in_a_helper_costs_that_question_only(marked, hasty_key, body, status):
    marks = marked(f"def sigmoid(z):\n    {body}", without=["sigmoid"], key=hasty_key)
    assert (marks.lost, marks.score) == ({"sigmoid": status}, 95)


def test_running_out_of_time_asks_for_review(marked, hasty_key):
    endless = COUNT + "    while True:\n        pass"
    assert "lstm_param_count did not finish in 0.5 s" in marked(endless, key=hasty_key).review[0]


def test_an_error_that_speaks_of_an_ellipsis_is_explained(marked):
    verdict = marked("def sigmoid(z):\n    return np.einsum('d,hd->h', np.ones((2, 2)), np.ones((2, 2)))")[
        "sigmoid"
    ]
    assert verdict.status == "error"
    assert "ValueError in cell 2, line 2" in verdict.message


def test_a_result_too_large_to_send(marked):
    marks = marked("lstm_state = lambda gates, c: np.ones(5 * 10**6)")
    assert marks.lost == {"lstm_state": "failed"}
    assert "far larger" in marks["lstm_state"].message


def test_a_syntax_error_is_placed(marked):
    cell = "x = 1\n" + COUNT + "    total = 4 * h\n    return total * * d\n" + SIGMOID
    marks = marked(cell, without=["lstm_param_count", "sigmoid"])
    assert marks.lost == {"lstm_param_count": "error"}
    assert "SyntaxError in cell 2, line 4: `return total * * d`" in marks["lstm_param_count"].message


def test_a_name_from_a_deleted_cell(marked):
    verdict = marked(COUNT + "    return BLOCKS * h * (d + h + 2)")["lstm_param_count"]
    assert verdict.status == "error"
    assert all(part in verdict.message for part in ("`BLOCKS`", "Restart and Run All", "cell 2, line 2"))


@pytest.mark.parametrize(
    ("cell", "status", "note"),
    [
        ("TEXT ```python\n" + SIGMOID + "```", "missing", "text cell"),
        ("class Answers:\n    def sigmoid(z):\n        return 1", "missing", "top level"),
        ("%%timeit\n" + SIGMOID, "missing", "cell magic"),
        ("import jax.numpy as jnp\n" + SIGMOID.replace("np.", "jnp."), "error", "module jax"),
        ("def sigmoid(z):\n    import jax\n    return jax.nn.sigmoid(z)", "error", "module jax"),
        ("E = np.load('e.npy')\nsigmoid = lambda z: 1 / (1 + E**-z)", "error", "FileNotFoundError"),
    ],
)
def test_a_ta_is_asked_to_look(marked, cell, status, note):
    marks = marked(cell, without=["sigmoid"])
    assert marks.lost == {"sigmoid": status}
    assert note in " ".join(marks.review)


@pytest.mark.parametrize(
    "answer",
    [
        '"C"',
        "' c. '",
        '"(c)"',
        '"c)"',
        '"c. It decides how much stays, e.g. the marker."',
        '"- **c.** Because a sum keeps it"',
        '"C - the sum keeps it"',
    ],
)
def test_a_letter_as_students_type_it(marked, answer):
    assert marked(f"why_cell_state = {answer}").score == 100


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ('"a"', "failed"),
        ('"abcd"', "failed"),
        ('"c. or a. if it is the sum"', "failed"),
        ('"c. or a"', "failed"),
        ('"c or a"', "failed"),
        ('"not c. It is the other one"', "failed"),
        ("['c', 'a']", "failed"),
        ("np.ones(3)", "failed"),
        ('""', "missing"),
    ],
)
def test_other_choices_earn_nothing(marked, answer, status):
    marks = marked(f"why_cell_state = {answer}")
    assert (marks.lost, marks.score) == ({"why_cell_state": status}, 98)
