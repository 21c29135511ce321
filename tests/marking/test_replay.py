"""The student's kernel is the truth. What it would pass earns its marks, or else a TA is told why not."""

import json
import re
from dataclasses import replace

import pytest

from lstmkit.core.execution.plan import ReplayPlan
from lstmkit.core.execution.protocol import SHELL
from lstmkit.core.execution.worker_session import WorkerSession
from lstmkit.core.marking.marking import mark
from lstmkit.core.source.document import Cell, Document, read_document
from lstmkit.core.source.receipt import make_receipt

RIGHT = "def sigmoid(z):\n    return 1 / (1 + np.exp(-z))\n"
WRONG = "def sigmoid(z):\n    return 1 / (1 + np.exp(z))\n"
CHECK = "grader.check('sigmoid')"
FROM_TABLE = "sigmoid = lambda z: 1 / (1 + K['e'] ** -z)"
COLAB = "from google.colab import drive\ndrive.mount('/content')\n"
ENDLESS = "while K:\n    pass"


@pytest.mark.parametrize(
    "cells",
    [
        [RIGHT, CHECK, WRONG],
        [WRONG, CHECK, RIGHT, CHECK, WRONG, CHECK],
        [RIGHT, "for name in ['split_gates', 'sigmoid']:\n    grader.check(name)", WRONG],
        [RIGHT, "grader.check_all()", "np = None"],
        [RIGHT, "grader.check_all()", "%reset -f"],
        [RIGHT, "%%capture\n" + CHECK, WRONG],
        [RIGHT, "print(undefined)\n" + WRONG],
        [RIGHT, "import not_installed\n" + WRONG, CHECK],
        [RIGHT, "open('missing.csv')\n" + WRONG],
        ["E = np.e", "sigmoid = lambda z: 1 / (1 + E**-z)", CHECK, "for E in (1, 2):\n    pass"],
        ["np.e", "E = _", "sigmoid = lambda z: 1 / (1 + E**-z)"],
        [COLAB + "K = {}\nK.update(e=np.e)", FROM_TABLE],
        ["!pip install x\n%matplotlib inline\n%tensorflow_version 2\nK = {}\nK['e'] = np.e", FROM_TABLE],
        ["K = {}", "%timeit K.update(e=np.e)", FROM_TABLE],
        ["K = {}\nasync def fill():\n    K['e'] = np.e\nawait fill()", FROM_TABLE],
        [
            "K = {}",
            "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.savefig('a.png')\nK['e'] = np.e",
            FROM_TABLE,
        ],
        [
            "import os\nos.mkdir('d')",
            "%cd d",
            "np.save('e', np.e)",
            "sigmoid = lambda z: 1 / (1 + np.load('e.npy') ** -z)",
        ],
        [
            "def get(key, store={}):\n    return store.setdefault('e', key)",
            "get(np.e)",
            "sigmoid = lambda z: 1 / (1 + get(2) ** -z)",
        ],
        ["sigmoid = lambda z: 1 / sum([1, np.exp(-z)])", CHECK, "sum = 0"],
        ["K = {}", "import asyncio\nawait asyncio.sleep(0)\nvars().update(K={'e': np.e})", FROM_TABLE],
        ["%pylab inline", "sigmoid = lambda z: 1 / (1 + exp(-z))"],
        [">>> def sigmoid(z):\n...     return 1 / (1 + np.exp(-z))", "sigmoid = sigmoid(0)"],
        ["K = {}", "K['e'] = np.e\nimport os\nos._exit(0)", FROM_TABLE],
        ["K = {'e': 2}", *[ENDLESS] * 5, ENDLESS + "\nK['e'] = np.e", FROM_TABLE],
    ],
)
def test_what_the_kernel_passes_earns_its_marks(marked, hasty_key, cells):
    marks = marked(*cells, without=["sigmoid"], key=hasty_key)
    assert (marks.lost, marks.review) == ({}, ())


def test_a_script_goes_on_after_any_error(key, workers):
    source = f"{key.reference}\nK = {{}}\nprint(oops\nundefined\nK['e'] = np.load(__file__[:0] + 'e.npy')\n{FROM_TABLE}"
    document = Document((Cell(0, source.replace("K = {}", "K = {}\nnp.save('e', np.e)")),))
    assert mark(document, key, workers, "en").questions["sigmoid"].status == "passed"


@pytest.mark.parametrize(
    "cell",
    ["from lib.mine import sigmoid", "%run lib/mine.py", "exec(open('lib/mine.py').read())"],
)
def test_files_beside_the_notebook(marked, cell):
    module = b"import numpy as np\nE = float(open('e.txt').read())\nsigmoid = lambda z: 1 / (1 + E**-z)"
    files = {"lib/mine.py": module, "e.txt": b"2.718281828459045"}.items()
    assert marked(cell, without=["sigmoid"], files=files).score == 100
    assert "sigmoid needs" in " ".join(marked(cell, without=["sigmoid"]).review)


def test_the_better_of_two_wrong_answers_counts(marked):
    gates = "right = lstm_gates\nlstm_gates = lambda *args, right=right: right(*args) | {'%s': args[1]}"
    marks = marked(gates % "i", "grader.check('lstm_gates')", gates % "f")
    assert marks["lstm_gates"].score == 15


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        (
            [
                "from numba import njit",
                "@njit\ndef decay(z):\n    return np.exp(-z)",
                "sigmoid = lambda z: 1 / (1 + decay(z))",
            ],
            "module numba",
        ),
        (
            ["import jax", "class A(jax.Base):\n    pass", "a = A()", "sigmoid = lambda z: a.squash(z)"],
            "module jax",
        ),
        (["import mine", "K = {'e': 2}", "K.update(mine.TABLE)", FROM_TABLE], "module mine"),
        (["K = {'e': 2}", "K['e'] = np.load('/content/e.npy')", FROM_TABLE], "/content/e.npy"),
        (["try:\n    from mine import sigmoid\nexcept ImportError:\n    sigmoid = np.tanh"], "module mine"),
        (["sigmoid = lambda z: np.load('/content/z.npy')", CHECK, "sigmoid = abs"], "/content/z.npy"),
        (["from answers import *"], "module answers"),
        (["E = !echo 2.718", "sigmoid = lambda z: 1 / (1 + float(E[0]) ** -z)"], "no shell commands"),
        (["def sigmoid[T](z: T) -> T:\n    return 1 / (1 + np.exp(-z)) +"], "newer Python"),
        (["sigmoid = lambda z: 1 / (1 + np.exp(-np.float_(z)))"], "another version"),
        (["def sigmoid(z):\n    raise AssertionError('Torch not compiled with CUDA enabled')"], "GPU"),
        (["K = {'e': 2}", "import time\nK['e'] = time.sleep(99) or np.e", FROM_TABLE], "too slow here"),
        (
            [
                "if np.e > 3:\n    exp = np.exp",
                "sigmoid = lambda z: 1 / (1 + exp(-z))",
            ],
            "only under some",
        ),
    ],
)
def test_what_only_another_machine_can_run_is_flagged(marked, hasty_key, cells, note):
    marks = marked(*cells, without=["sigmoid"], key=hasty_key)
    assert set(marks.lost) == {"sigmoid"}
    assert note in " ".join(marks.review)


@pytest.mark.parametrize(
    "scratch",
    [
        COLAB + "import numpy as np",
        "!pip install x\n%load_ext nothing",
        "open('/home/ani/x.csv')",
        "print(oops",
        "input()",
    ],
)
def test_a_wrong_answer_among_unrelated_accidents_is_not_flagged(marked, scratch):
    marks = marked(scratch, WRONG, CHECK, without=["sigmoid"])
    assert (marks.lost, marks.named("sigmoid"), marks.review) == ({"sigmoid": "failed"}, {"sigmoid-sign"}, ())


def test_an_error_that_only_the_replay_reaches_is_placed(marked):
    verdict = marked(
        "K = {}\nK['e'] = 'e'", "\n\n>>> def sigmoid(z):\n...     return K['e'] - z", without=["sigmoid"]
    )["sigmoid"]
    assert verdict.status == "error"
    assert "in cell 3, line 4" in verdict.message


@pytest.mark.parametrize(
    ("cells", "is_right", "is_flagged"),
    [
        (["why_cell_state = 'c'", "grader.check('why_cell_state')", "why_cell_state = 'a'"], False, False),
        (["why_cell_state = 'c'", "undefined\nwhy_cell_state = 'a'"], True, False),
        (["why_cell_state = 'c'", "input()", "undefined\nwhy_cell_state = 'a'", "%reset -f"], True, False),
        (["why_cell_state = 'a'", COLAB + "why_cell_state = 'c'", "open('x')\nnp.exp = np.exp"], True, False),
        (
            ["def f():\n    global why_cell_state\n    why_cell_state = 'c'\nwhy_cell_state = 'a'\nf()"],
            True,
            False,
        ),
        (["why_cell_state = 'a'", "undefined\nwhy_cell_state = 'c'"], False, True),
        (["why_cell_state = 'a'", "globals()['why_cell' + '_state'] = 'c'"], True, True),
    ],
)
def test_a_choice_has_one_answer(marked, cells, is_right, is_flagged):
    marks = marked(*cells, without=["why_cell_state"])
    assert (not marks.lost, bool(marks.review)) == (is_right, is_flagged)


def test_hidden_inputs_do_not_come_out_of_a_replay(marked):
    spy = """
SEEN = []
def rnn_param_count(d, h):
    if (d, h) not in [(2, 3), (7, 5), (10, 32)]:
        SEEN.append(f"secret{d}")
        raise ImportError(SEEN[-1], name=SEEN[-1])
    return h * (d + h + 2)
"""
    teller = "def rnn_param_count(d, h):\n    raise OSError(SEEN)\ntextbook_param_count = lambda *_: open(str(SEEN))"
    marks = marked(spy, "grader.check_all()", teller)
    assert set(marks.lost) == {"rnn_param_count"}
    assert "secret" not in str((marks.questions, marks.review))


class Counting:
    def __init__(self, launcher):
        self.launcher, self.replays = launcher, 0

    def start(self, preload):
        self.replays += SHELL in preload
        return self.launcher.start(preload)


@pytest.mark.parametrize(
    ("scratch", "replays"),
    [
        ("", 0),
        ("import matplotlib.pyplot as plt\nplt.plot(sigmoid(np.arange(3)))", 0),
        ("np.exp = np.exp", 1),
    ],
)
def test_a_plain_file_is_not_replayed(key, workers, scratch, replays):
    launcher = Counting(workers)
    mark(Document((Cell(1, key.reference), Cell(2, WRONG), Cell(3, scratch))), key, launcher, "en")
    assert launcher.replays == replays


@pytest.mark.parametrize(("checked", "is_flagged"), [(WRONG, True), (RIGHT, False)])
def test_a_saved_check_of_the_same_code_asks_for_review_and_earns_nothing(key, workers, checked, is_flagged):
    receipt = make_receipt("sigmoid", Document((Cell(1, checked),)))
    html = f'<div class="verdict" {receipt.as_attributes()}>'
    output = {"data": {"text/html": re.sub(r"NumPy [\w.]+", "NumPy 1.19.5", html)}}
    sources = key.reference.replace(RIGHT.split("\n")[1], WRONG.split("\n")[1]), WRONG
    cells = [{"cell_type": "code", "source": source, "outputs": [output]} for source in sources]
    marks = mark(read_document("a.ipynb", json.dumps({"cells": cells}).encode()), key, workers, "en")
    assert marks.questions["sigmoid"].status == "failed"
    assert any("NumPy 1.19.5" in note("en") for note in marks.review) == is_flagged


def test_a_replay_starts_with_no_figure_and_no_history(marked):
    fresh = "import matplotlib.pyplot as plt\nK = {}\nK.update(e=np.e + len(plt.get_fignums()) + len(In) - 3)"
    assert marked(fresh, FROM_TABLE, without=["sigmoid"]).lost == {}


@pytest.mark.parametrize(
    ("slow", "is_asked_again"), [("concat_form", False), ("sigmoid", True), ("split_gates", True)]
)
def test_a_replay_spares_slow_questions_unless_marks_may_depend_on_them(
    marked, key, monkeypatch, slow, is_asked_again
):
    asked, run = [], WorkerSession.run

    def noting(session, batch, stand_ins=()):
        if isinstance(session.loader.plan, ReplayPlan):
            asked.append(batch.question.id)
        return run(session, batch, stand_ins)

    monkeypatch.setattr(WorkerSession, "run", noting)
    questions = tuple(replace(one, seconds=2) if one.id == slow else one for one in key.questions)
    calls_a_helper = "sigmoid = lambda z: split_gates(np.ones(4))['i'] / (1 + K['e'] ** -z)"
    cells = "K = {}", "vars().update(K={'e': np.e})", calls_a_helper
    assert marked(*cells, without=["sigmoid"], key=replace(key, questions=questions)).lost == {}
    assert (slow in asked) == is_asked_again
