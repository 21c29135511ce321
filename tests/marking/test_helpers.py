"""One mistake is charged once."""

import pytest

from lstmkit.core.execution.runner import run_source
from lstmkit.core.marking.marking import check

MIRRORED = "def sigmoid(z):\n    return 1 / (1 + np.exp(z))"
SWAPPED_STATE = """
def lstm_state(gates, c_prev):
    c = gates["f"] * c_prev + gates["i"] * gates["g"]
    return c, gates["o"] * np.tanh(c)
"""
FORWARD = """
def lstm_forward(xs, params, h0=None, c0=None):
    zeros = np.zeros((len(xs), params["weight_hh"].shape[1]))
    h, c, steps = zeros if h0 is None else h0, zeros if c0 is None else c0, []
    for t in range(xs.shape[1]):
        %s
        steps.append((h, c))
    return np.moveaxis(steps, 0, 2)
"""


@pytest.mark.parametrize("helper", ["sigmoid", "split_gates", "lstm_gates", "lstm_state", "lstm_forward"])
def test_a_helper_left_undone(marked, key, helper):
    marks = marked(key.stubs[helper], without=[helper])
    assert marks.lost == {helper: "missing"}
    assert marks["marker_effect"].helped_by == (helper,)


def test_every_helper_undone(marked):
    undone = ["sigmoid", "split_gates", "lstm_gates", "lstm_state"]
    assert marked(without=undone).lost == dict.fromkeys(undone, "missing")


def test_a_callers_own_mistake_is_named_through_a_wrong_helper(marked):
    marks = marked(
        MIRRORED, FORWARD % "h, c = lstm_state(lstm_gates(xs[:, t], h, params), zeros if c0 is None else c0)"
    )
    assert (marks.named("sigmoid"), marks.named("lstm_forward")) == ({"sigmoid-sign"}, {"state-not-carried"})
    assert set(marks.lost) == {"sigmoid", "lstm_forward"}


@pytest.mark.parametrize("also", [[], [MIRRORED]])
def test_a_caller_that_makes_up_for_its_helper(marked, also):
    marks = marked(SWAPPED_STATE, FORWARD % "c, h = lstm_state(lstm_gates(xs[:, t], h, params), c)", *also)
    assert set(marks.lost) == {"lstm_state", *["sigmoid"] * len(also)}


def test_a_helper_under_another_name_with_renamed_arguments(marked):
    marks = marked(
        SWAPPED_STATE.replace("lstm_state", "update").replace("c_prev", "old"),
        "lstm_state = update",
        FORWARD % "h, c = update(old=c, gates=lstm_gates(xs[:, t], h, params))",
    )
    assert set(marks.lost) == {"lstm_state"}


def test_a_helper_that_is_wrong_only_on_hidden_cases(marked):
    marks = marked("def sigmoid(z):\n    return 1 / (1 + np.exp(-z)) * (z.shape[0] not in (3, 5, 6, 7))")
    assert set(marks.lost) == {"sigmoid"}


def test_a_circle_gets_no_help(marked):
    marks = marked(
        "rnn_param_count = lambda d, h: lstm_param_count(d, h) // 4",
        "lstm_param_count = lambda d, h: 4 * rnn_param_count(d, h)",
    )
    assert marks.lost == dict.fromkeys(["rnn_param_count", "lstm_param_count"], "error")


def test_a_circle_that_hides_until_it_is_helped(marked):
    marks = marked(
        "rnn_param_count = lambda d, h: sigmoid(np.ones(1))[0] * 0 + lstm_param_count(d, h) // 4",
        "lstm_param_count = lambda d, h: sigmoid(np.ones(1))[0] * 0 + 4 * rnn_param_count(d, h)",
        without=["sigmoid"],
    )
    assert set(marks.lost) == {"sigmoid", "rnn_param_count", "lstm_param_count"}


def test_huge_arguments_for_a_stand_in_cost_only_the_caller(marked):
    code = "lstm_state = lambda gates, c: lstm_gates(np.ones((10**5, 1)), np.ones((1, 1)), HUGE)"
    huge = "HUGE = {k: np.ones((4 * 10**4, 1)[: 1 + ('w' in k)]) for k in ('weight_ih', 'weight_hh', 'bias_ih', 'bias_hh')}"
    assert set(marked(huge, code, without=["lstm_gates"]).lost) == {"lstm_gates", "lstm_state"}


def test_the_student_is_told_what_to_fix_first(key):
    namespace = run_source(key.reference + MIRRORED)
    before = dict(namespace)
    assert "Fix `sigmoid` first" in check(namespace, key.public(), "lstm_forward", "en").message
    assert check(namespace, key.public(), "lstm_state", "en").status == "passed"
    assert namespace == before
