"""The Python behind an editor, run here without a browser."""

import json
import linecache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.assignment import find_assignment
from lstmkit.core.student.page import MOST_PRINTED, PageCheck, Request
from lstmkit.key_cache import load_key

SIGMOID = "def sigmoid(z):\n    return 1 / (1 + np.exp(-z))"
STATE = "def lstm_state(gates, c_prev):\n    return squash(c_prev), c_prev"


@pytest.fixture(scope="module")
def check():
    key = load_key(find_assignment("cell")).public()
    cells = [("", "import numpy as np"), *((name, key.stubs[name]) for name in key.functions)]

    def told(question, lang="en", **answers):
        news = []
        request = Request("cell", question, answers, lang, site="")
        PageCheck(key, cells, request, lambda **new: news.append(json.loads(json.dumps(new)))).run()
        return news

    yield told
    linecache.clearcache()


def test_the_verdict_comes_before_the_search_for_its_line(check):
    *_, first, second = check("sigmoid", sigmoid=SIGMOID.replace("1 +", "2 +"))
    assert (first["result"]["status"], first["result"]["line"], first["searches"]) == ("failed", None, True)
    assert (second["result"]["line"], second["searches"]) == (2, False)


def test_a_helper_from_an_earlier_editor_is_used_and_named(check):
    helper = "print('earlier')\ndef squash(c):\n    return c.nothing"
    result = check("lstm_state", sigmoid=helper, lstm_state=STATE)[-1]["result"]
    assert "AttributeError in cell sigmoid, line 3" in result["html"]
    assert (result["line"], result["printed"]) == (None, "")


def test_a_later_editor_cannot_change_an_answer(check):
    assert check("sigmoid", sigmoid=SIGMOID, lstm_state="sigmoid = None")[-1]["result"]["status"] == "passed"


def test_a_stop_blames_the_editor_that_was_running(check):
    stops = [
        new["stopped"]["timeout"]["html"] for new in check("lstm_state", sigmoid=SIGMOID) if "stopped" in new
    ]
    assert ["<code>sigmoid</code>" in html for html in stops] == [True, False]


def test_an_error_below_a_right_answer_is_shown_and_costs_nothing(check):
    result = check("sigmoid", sigmoid=f"{SIGMOID}\n1 / 0")[-1]["result"]
    assert (result["status"], result["line"]) == ("passed", 3)
    assert "ZeroDivisionError" in result["html"]


@pytest.mark.parametrize(
    ("lang", "code", "advice"),
    [
        (
            "en",
            "def sigmoid(z):\n    return zz",
            "Nothing defines <code>zz</code>, here or in an earlier question",
        ),
        ("id", "def sigmoid(z):\n    return zz", "<code>zz</code> tidak didefinisikan, baik di sini"),
        ("en", "sigmoid = 3", "Keep the name that the question gives"),
        ("en", "import not_here", "only NumPy"),
    ],
)
def test_advice_is_for_a_page_and_not_a_notebook(check, lang, code, advice):
    assert advice in check("sigmoid", lang, sigmoid=code)[-1]["result"]["html"]


def test_only_the_start_of_what_is_printed_is_kept(check):
    printed = check("sigmoid", sigmoid=f"print('x' * 10**6)\n{SIGMOID}")[-1]["result"]["printed"]
    assert printed == "x" * MOST_PRINTED + "…"


@given(st.text() | st.text("def sigmoid(z):\n\r\x00\x0c\\\"'<b>"))
def test_any_text_gets_a_verdict(check, code):
    result = check("sigmoid", sigmoid=code)[-1]["result"]
    assert result["status"] in ("missing", "error")
    assert "<b>" not in result["html"]
