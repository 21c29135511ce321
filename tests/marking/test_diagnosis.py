from dataclasses import replace
from itertools import combinations, permutations

import pytest

from lstmkit.core.execution.runner import run_source
from lstmkit.core.feedback.exceptions import HINTS
from lstmkit.core.feedback.render import as_html, as_text
from lstmkit.core.marking.marking import check

PARTS = {
    "order": "i, f, g, o",
    "bias": "params['bias_ih'] + params['bias_hh']",
    "U": "params['weight_hh'].T",
    "squash": "1 / (1 + np.exp(-z))",
    "g": "np.tanh(g)",
    "shown": "c",
    "h": "np.tanh(shown)",
    "start": "zeros if h0 is None else h0, zeros if c0 is None else c0",
    "carry": "h, c",
    "axis": "1",
    "result": "hs, cs",
    "extra": "pass",
}
INLINE = """
def lstm_forward(xs, params, h0=None, c0=None):
    H = params["weight_hh"].shape[1]
    zeros, s = np.zeros((len(xs), H)), lambda z: {squash}
    h_old, c_old = {start}
    steps = []
    for t in range(xs.shape[1]):
        {order} = np.split(xs[:, t] @ params["weight_ih"].T + h_old @ {U} + {bias}, 4, axis=1)
        c = s(f) * c_old + s(i) * {g}
        shown = {shown}
        h = s(o) * {h}
        {extra}
        steps.append((h, c))
        h_old, c_old = {carry}
    hs, cs = (np.stack(trace, axis={axis}) for trace in zip(*steps))
    return {result}
"""
SLIPS = {
    "gate-order": {"order": "f, i, o, g"},
    "one-bias": {"bias": "params['bias_ih']"},
    "recurrent-not-transposed": {"U": "np.hstack(np.split(params['weight_hh'], 4))"},
    "sigmoid-sign": {"squash": "1 / (1 + np.exp(z))"},
    "candidate-sigmoid": {"g": "s(g)"},
    "stale-cell": {"shown": "c_old"},
    "no-output-tanh": {"h": "shown"},
    "initial-state-ignored": {"start": "zeros, zeros"},
    "state-not-carried": {"carry": "h_old, c"},
    "time-major": {"axis": "0"},
    "outputs-swapped": {"result": "cs, hs"},
}


@pytest.fixture
def checked(key):
    def run(question, code, lang="en"):
        return check(run_source(key.reference + code), key.public(), question, lang)

    return run


def forward(**changes):
    return INLINE.format(**PARTS | changes)


@pytest.mark.parametrize("order", [", ".join(order) for order in permutations("ifgo")][1:])
def test_every_block_order_is_spelt_out(checked, order):
    verdict = checked("lstm_forward", forward(order=order))
    assert [mistake.id for mistake in verdict.mistakes] == ["gate-order"]
    assert f"you read the blocks as {order}." in verdict.message


@pytest.mark.parametrize("pair", list(combinations(SLIPS, 2)), ids="+".join)
def test_any_two_mistakes(checked, pair):
    verdict = checked("lstm_forward", forward(**SLIPS[pair[0]], **SLIPS[pair[1]]))
    assert {mistake.id for mistake in verdict.mistakes} == set(pair)


@pytest.mark.parametrize("slip", SLIPS)
def test_a_mistake_in_an_inexact_style(checked, slip):
    style = {"squash": "1 / (1 + np.exp(-np.clip(z, -10, 10).astype(np.float32)))"}
    assert [m.id for m in checked("lstm_forward", forward(**style | SLIPS[slip])).mistakes] == [slip]


@pytest.mark.parametrize(
    ("changes", "quantity", "step", "clue"),
    [
        ({"extra": "c = c + 0.1 * (t == 3)"}, "c", 3, "off by 0.1"),
        ({"extra": "h = 2 * h"}, "h", 0, "2 times"),
        (
            {"bias": "(params['bias_ih'] + params['bias_hh']) / 2"},
            "c",
            0,
            "zeros for `bias_ih` and `bias_hh`",
        ),
        ({"extra": "c = c * (t < 4)"}, "c", 4, "where the loop starts and stops"),
        ({"carry": "h, 0.9 * c"}, "c", 1, "hands to the next"),
        ({"g": "np.tanh(i)"}, "c", 0, "does not change with the candidate's rows"),
        ({"extra": "h = h * s(i)"}, "h", 0, "`c`"),
        ({"extra": "c = np.log(c - 9)"}, "c", 0, "logarithm"),
        ({"extra": "c = c + np.random.rand(*c.shape)"}, "c", 0, "another result the second time"),
    ],
)
def test_an_unknown_mistake_is_located_and_not_named(checked, changes, quantity, step, clue):
    verdict = checked("lstm_forward", forward(**changes))
    assert (verdict.mistakes, verdict.quantity, verdict.step, verdict.trace.step) == (
        (),
        quantity,
        step,
        step,
    )
    assert clue in verdict.message


def test_probes_show_whose_rows_a_gate_reads(checked, key):
    code = key.reference.replace('U["f"]', 'U["i"]')
    verdict = checked("lstm_gates", code)
    assert (verdict.mistakes, verdict.quantity, verdict.score) == ((), "f", 15)
    assert "It changes with the input gate's rows of `weight_hh`, but it should not." in verdict.message
    assert "It does not change with the forget gate's rows of `weight_hh`" in verdict.message


@pytest.mark.parametrize(
    ("result", "clue"),
    [
        ("None", "Is a `return` missing?"),
        ("dict(i=h, f=h, c=h, o=h)", "The key `g` is missing"),
        ("dict.fromkeys('ifgo', h.T)", "`i` has shape (4, 2), but should have shape (2, 4)"),
        ("(h, h, h, h)", "is a tuple of 4 values, but should be a dict"),
        ("dict.fromkeys('ifgo', print)", "an object of type"),
        ("x @ p['weight_ih']", "Two shapes do not fit"),
    ],
)
def test_a_malformed_result_is_explained(checked, result, clue):
    assert clue in checked("lstm_gates", f"lstm_gates = lambda x, h, p: {result}").message


@pytest.mark.parametrize(
    ("expression", "hint"),
    [
        ("1 / (1 + __import__('math').exp(-z))", "A function for single numbers"),
        ("[].shape", "is a Python list"),
        ("list(z)[:, 0]", "is a Python list"),
        ("(z, z).T", "is a tuple"),
        ("np.zeros(2, 4)", "A shape is one argument"),
        ("z.sum(axis=5)", "fewer axes"),
        ("z[0, 0, 0, 0]", "fewer axes"),
        ("z[99]", "An index is out of range"),
        ("{}['shape']", "not in the dict"),
        ("z + np.ones(99)", "Two shapes do not fit"),
        ("reshape(z)", None),
        ("z.dimension", None),
        ("z[0.5]", None),
    ],
)
def test_an_exception_gets_its_true_hint_or_none(checked, expression, hint):
    message = checked("sigmoid", f"sigmoid = lambda z: {expression}").message
    given = [words("en") for *_, words in HINTS if words("en") in message]
    assert [hint in words for words in given] == [True] if hint else not given


@pytest.mark.parametrize(
    ("question", "result"), [("lstm_state", "(a, None)"), ("concat_form", "(None, None)")]
)
def test_a_return_is_missed_only_when_nothing_comes_back(checked, question, result):
    message = checked(question, f"{question} = lambda a, *_: {result}").message
    assert "is None" in message
    assert "`return`" not in message
    assert "The result is None" not in message


@pytest.mark.parametrize(
    ("slip", "clues"),
    [
        ("+ m * n", ["too many in the part that grows with `m` × `n`.", "The rest"]),
        (
            "- n * n + n",
            [
                "too few in the part that grows with `n` × `n`.",
                "too many in the part that grows with `n` alone.",
            ],
        ),
        ("+ 1", ["too many in the part that depends on no size."]),
        ("+ n**3", []),
        ("+ (m == 2)", []),
        ("+ (m > 9)", []),
    ],
)
def test_a_wrong_count_is_told_which_term_is_off_if_that_explains_it(checked, slip, clues):
    code = f"textbook_param_count = lambda m, n, k: 4 * n * (m + n + 1) + k * (n + 1) {slip}"
    verdict = checked("textbook_param_count", code)
    assert (verdict.status, verdict.mistakes) == ("failed", ())
    assert verdict.message.count("Trying other sizes") == sum("too" in clue for clue in clues)
    assert all(clue in verdict.message for clue in clues)


@pytest.mark.parametrize(("factor", "clue"), [(100, "100 times too large"), (0.5, "2 times too small")])
def test_a_factor_that_every_case_shows_is_told(checked, factor, clue):
    assert (
        clue
        in checked("rnn_param_count", f"rnn_param_count = lambda d, h: {factor} * h * (d + h + 2)").message
    )


def test_zeros_alone_are_not_blamed_on_a_missing_copy(checked):
    verdict = checked("marker_effect", "marker_effect = lambda xs, params, step: np.zeros(xs.shape[:2])")
    assert (verdict.status, verdict.mistakes) == ("failed", ())


def test_overflow_earns_advice_and_costs_nothing(checked):
    verdict = checked("lstm_forward", forward(g="(np.exp(g) - np.exp(-g)) / (np.exp(g) + np.exp(-g))"))
    assert (verdict.status, verdict.mistakes) == ("passed", ())
    assert "ratio of exponentials" in verdict.message


@pytest.mark.parametrize("lang", ["en", "id"])
@pytest.mark.parametrize("changes", [SLIPS["one-bias"], {"extra": "h = h / 2"}])
def test_students_and_staff_get_one_diagnosis(checked, marked, changes, lang):
    code = forward(**changes)
    own, staffs = checked("lstm_forward", code, lang), marked(code, lang=lang)["lstm_forward"]
    # Only marking gives part marks, and code that is run from a string has no line to point at.
    said = staffs.message.rpartition("\n")[0] if staffs.slip else staffs.message
    assert own == replace(staffs, score=own.score, why="", message=said, place=None, slip=None)


def test_a_trace_is_drawn_or_tabled(checked, page):
    verdict = checked("lstm_forward", forward(**SLIPS["state-not-carried"]))
    text = as_text("lstm_forward", verdict, "https://example.org/lstm", "en")
    assert [line.split()[0] for line in text.split("\n") if "first difference" in line] == ["1"]
    assert "https://example.org/lstm/en/lessons/trace/#loop" in text
    page.set_content(as_html("lstm_forward", verdict, "", "en"))
    assert page.locator("svg circle").count() == 2 * len(verdict.trace.expected)


def test_a_students_text_stays_text(checked, page):
    verdict = checked("sigmoid", "def sigmoid(z):\n    raise ValueError('`<img src=x>`\\x1b[2J\\ud800')")
    page.set_content(as_html("sigmoid", verdict, "", "en"))
    assert page.locator("img").count() == 0
    assert "<img src=x>" in page.inner_text("body")
    assert "\x1b" not in verdict.message
