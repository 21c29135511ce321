"""The items, their checks, and the marking of their boxes."""

import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lstmkit.quiz.checks import verify_kind
from lstmkit.quiz.drills import drills_of
from lstmkit.quiz.following import mark_boxes
from lstmkit.quiz.item import Item
from lstmkit.quiz.kinds import DEFAULT, KINDS
from lstmkit.quiz.markup import as_html, as_plain

LSTM = KINDS["lstm_steps"]
ITEM = Item(
    LSTM,
    {
        "xs": [[1.5, -1], [0.5, 1]],
        "params": {
            "weight_ih": [[0.8, -0.4], [-0.3, 0.6], [0.7, -0.5], [0.2, 0.9]],
            "weight_hh": [[0.5], [-0.7], [0.9], [0.6]],
            "bias_ih": [0.2, 0.4, -0.3, 0.5],
            "bias_hh": [0, 0, 0, 0],
        },
    },
)


def by_hand(**forced):
    """A student's work on ITEM, with none of the product's code. They go on from any value forced on them."""
    params, values, h, c = ITEM.given["params"], {}, 0, 0

    def write(name, value):
        values[name] = forced.get(name, round(value, 3))
        return values[name]

    for t, x in enumerate(ITEM.given["xs"], 1):
        rows = zip(params["weight_ih"], params["weight_hh"], params["bias_ih"], strict=True)
        i, f, g, o = (w[0] * x[0] + w[1] * x[1] + u[0] * h + b for w, u, b in rows)
        i, f, o = (write(f"{k}{t}", 1 / (1 + math.exp(-z))) for k, z in zip("ifo", (i, f, o), strict=True))
        c = write(f"c{t}", f * c + i * write(f"g{t}", math.tanh(g)))
        h = write(f"h{t}", o * math.tanh(c))
    return values


def lost(written, item=ITEM):
    marks = mark_boxes(item, written)
    return {mark.box.id: mark.mistake and mark.mistake.id for mark in marks if not mark.earns}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_sound(kind):
    assert verify_kind(KINDS[kind], 25).faults == ()


def test_verify_finds_a_wrong_formula():
    def pose(given):
        problem = LSTM.pose(given)
        return replace(problem, boxes=[*problem.boxes[:-1], replace(problem.boxes[-1], formula="o2 * c2")])

    assert "variant 0: h2 is not torch's" in verify_kind(replace(LSTM, pose=pose), 1).faults


def test_the_default_quiz_fills_forty_minutes():
    assert (sum(kind.minutes for kind in DEFAULT), sum(kind.points for kind in DEFAULT)) == (40, 100)


def test_right_work_loses_nothing():
    assert lost(by_hand()) == {}


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(list(ITEM.answers)), st.integers(20, 980))
def test_one_slip_costs_once(box, thousandths):
    slip = thousandths / 1000
    expected = [box] if abs(slip - ITEM.answers[box]) > 0.005 else []
    assert list(lost(by_hand(**{box: slip}))) == expected


def test_a_number_miscopied_into_its_box_costs_once_after_another_slip():
    assert list(lost(by_hand(g1=0.4) | {"i2": 0.123})) == ["g1", "i2"]


def test_an_empty_box_does_not_break_the_chain():
    written = by_hand(g1=0.4)
    del written["c1"]
    assert list(lost(written)) == ["g1", "c1"]


@pytest.mark.parametrize("filler", [0.0, 0.001, 0.5, 1.0, 7.0])
def test_filling_the_gates_with_one_number_earns_nothing_for_the_cell(filler):
    written = by_hand(**{f"{gate}{t}": filler for gate in "figo" for t in (1, 2)})
    assert "c1" in lost(written)


def test_a_zero_that_was_worked_out_follows():
    written = by_hand(h1=0.5)
    assert (written["g2"], list(lost(written))) == (0, ["h1"])


def test_a_zero_does_not_buy_the_boxes_after_it():
    assert {"g1", "c1", "h1", "f2", "c2"} <= set(lost(by_hand(g1=0.0)))


def test_a_known_mistake_is_named_and_followed():
    right = by_hand()
    assert lost(by_hand(h1=round(right["o1"] * right["c1"], 3))) == {"h1": "no-output-tanh"}
    assert lost(by_hand(h1=0.0)) == {"h1": "stale-cell"}


def test_a_mistake_in_the_second_step_is_named_after_a_slip_in_the_first():
    own = by_hand(i1=0.6)
    assert lost(by_hand(i1=0.6, h2=round(own["o2"] * math.tanh(own["c1"]), 3))) == {
        "i1": None,
        "h2": "stale-cell",
    }


def without_tanh(**forced):
    first = by_hand(**forced)
    forced["h1"] = round(first["o1"] * first["c1"], 3)
    second = by_hand(**forced)
    return second | {"h2": round(second["o2"] * second["c2"], 3)}


def test_a_slip_that_is_repeated_costs_once():
    marks = {mark.box.id: mark for mark in mark_boxes(ITEM, without_tanh())}
    assert (marks["h1"].outcome, marks["h2"].outcome) == ("wrong", "repeats")
    assert lost(without_tanh()) == {"h1": "no-output-tanh"}


@pytest.mark.parametrize("gate", ["i1", "g1", "o1"])
def test_a_repeated_slip_is_named_after_a_stray_gate_in_the_same_step(gate):
    assert lost(without_tanh(**{gate: 0.93})) == {gate: None, "h1": "no-output-tanh"}


def test_another_error_in_the_same_place_costs_again():
    assert lost(without_tanh() | {"h2": 0.777}) == {"h1": "no-output-tanh", "h2": None}
    stale = without_tanh()
    stale["h2"] = round(stale["o2"] * math.tanh(stale["c1"]), 3)
    assert lost(stale) == {"h1": "no-output-tanh", "h2": "stale-cell"}


def test_answering_another_question_costs_each_box():
    item = KINDS["macro_f1"].variant("made-up")
    made = {mistake.switch: item.with_mistake(mistake) for mistake in item.kind.mistakes}
    assert list(lost(made["not-f1:precision"], item)) == ["F1_A", "F1_B", "F1_C"]
    assert list(lost(made["not-f1:half"], item)) == ["F1_A"]


@pytest.mark.parametrize(("kind", "number"), [("lstm_steps", 15), ("lstm_steps", 59), ("rnn_steps", 47)])
def test_a_repeat_that_barely_shows_is_not_charged(kind, number):
    item = KINDS[kind].variant(f"verify/{number}")
    for mistake in item.kind.mistakes:
        written = {name: round(value, 3) for name, value in item.with_mistake(mistake).items()}
        assert list(lost(written, item).values()) == [mistake.id]


def test_a_name_needs_the_boxes_before_it():
    assert lost({"h1": 0.0})["h1"] is None


def test_a_stack_follows_from_the_students_own_layer():
    item = Item(KINDS["param_counts"], {"D": 3, "T": 10, "H": 20, "N": 8})
    assert item.answers == {"keras": 1920, "single": 2000, "stack": 13920}
    assert lost({"keras": 1920, "single": 2100, "stack": 14120}, item) == {"single": None}
    assert lost({"keras": 1920, "single": 2000, "stack": 6960}, item) == {"stack": "one-direction"}


def test_the_worked_solution():
    step = ITEM.solution[0]
    assert (
        as_plain(step.working)
        == "σ(W_f · x₁ + U_f · h₀ + b_f) = σ((−0.3) · 1.5 + 0.6 · (−1) + (−0.7) · 0 + 0.4)"
    )
    assert step.result("en") == "0.343"
    assert ITEM.step(ITEM.boxes[5], {"o1": 0.5, "c1": -0.25}).working.endswith("= 0.5 · tanh(−0.25)")


def test_markup_is_escaped():
    assert as_html("<b> $c_prev$ `a<b`") == "&lt;b&gt; <i>c</i><sub>prev</sub> <code>a&lt;b</code>"


def test_no_drill_asks_a_concept_question_of_the_quiz():
    real = {box.prompt for box in KINDS["concepts"].variant("any").boxes}
    drilled = {box.prompt for drill in drills_of(KINDS["concepts"]) for box in drill.items[0].boxes}
    assert len(drilled) == len(real) and drilled.isdisjoint(real)
