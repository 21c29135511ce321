"""What is particular to `gradients`. `lstmkit verify` marks its samples and mutants."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from lstmkit.suites.gradients import oracle
from lstmkit.suites.gradients.cases import LSTM, RNN

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.judging.measures import reference_answers
from lstmkit.verify.samples import right_answers, wrong_answers
from suites.helpers import checked, edited, key_of, samples_of

ASSIGNMENT = find_assignment("gradients")
LESSON = read_lesson(ASSIGNMENT.lesson)
SAMPLES = samples_of(ASSIGNMENT)
LAST_STEP = 4  # of the first public case

STEP = """
        i, f, g, o, c, c_prev = (step[k] for k in (*"ifgoc", "c_prev"))
        total = dc + dh * o * (1 - np.tanh(c) ** 2)
        di, df, dg, do = total * g, total * c_prev, total * i, dh * np.tanh(c)
        dz = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g**2), do * o * (1 - o)])
        grads = dict(c_prev=total * f, h_prev=dz @ params["weight_hh"], x=dz @ params["weight_ih"])
        grads |= dict(weight_ih=dz.T @ step["x"], weight_hh=dz.T @ step["h_prev"], bias_ih=sum(dz), bias_hh=sum(dz))
"""
ANSWERS = {
    "lstm_step_backward": f"def lstm_step_backward(dh, dc, step, params):{STEP}        return grads",
    "lstm_backward": f"""
def lstm_backward(dhs, steps, params):
    out, dxs = dict.fromkeys(params, 0), []
    dh_next = dc = 0 * dhs[:, 0]
    for t in reversed(range(len(steps))):
        step, dh = steps[t], dhs[:, t] + dh_next{STEP}
        dh_next = grads["h_prev"]
        dc = grads["c_prev"]
        out = {{k: out[k] + grads[k] for k in out}}
        dxs.insert(0, grads["x"])
    return dict(out, c0=dc, h0=dh_next, xs=np.stack(dxs, 1))
""",
}
TWICE = {gate: (f"{gate} * (1 - {gate})", f"sigmoid({gate}) * sigmoid(-{gate})") for gate in "ifo"}
TWICE |= {"g": ("g**2", "np.tanh(g) ** 2"), "c": ("np.tanh(c) ** 2", "np.tanh(np.tanh(c)) ** 2")}
RECOMPUTED = '*lstm_gates(step["x"], step["h_prev"], params).values(), step["c"], step["c_prev"]'
NO_DC = ("total = dc + ", "total = ")
TUTORIAL = {
    "activation-twice": [TWICE[site] for site in "igoc"],
    "activation-for-slope": [("f * (1 - f)", "sigmoid(f)")],
    "hidden-gradient-dropped": [("dh_next = grads", "dh_prev = grads")],
    "cell-gradient-dropped": [("dc = grads", "dc_prev = grads")],
    "states-shifted": [
        (
            "        total =",
            '        c, c_prev = c_prev, steps[t - 1]["c_prev" if t else "c"]\n        total =',
        )
    ],
}


def verdict(question, *edits):
    return checked(key_of("gradients"), edited(ANSWERS[question], *edits), question)


def named(found):
    return {mistake.id for mistake in found.mistakes}


def lost(found):
    return {name: v.max_score - v.score for name, v in found.questions.items() if v.status != "passed"}


@given(shape=st.tuples(*[st.integers(1, 4)] * 4), network=st.sampled_from([RNN, LSTM]))
def test_the_reference_agrees_with_autograd_through_torchs_layer(key, shape, network):
    rng = np.random.default_rng(shape)
    steps, params = network.run(rng, shape)
    dhs = rng.normal(size=(*shape[:2], shape[3]))
    layer = getattr(torch.nn, network.name.upper())(*shape[2:], batch_first=True, dtype=torch.float64)
    layer.load_state_dict({f"{name}_l0": torch.tensor(value) for name, value in params.items()})
    xs = torch.tensor(np.stack([step["x"] for step in steps], 1), requires_grad=True)
    start = [torch.tensor(steps[0][f"{name}_prev"][None], requires_grad=True) for name in network.states]
    layer(xs, start[0] if network is RNN else tuple(start))[0].backward(torch.tensor(dhs))
    expected = {"xs": xs.grad} | {name: getattr(layer, f"{name}_l0").grad for name in params}
    expected |= {f"{name}0": state.grad[0] for name, state in zip(network.states, start, strict=True)}
    for backward in (
        oracle.backward,
        getattr(reference_answers(key.reference), f"{network.name}_backward"),
    ):
        grads = backward(dhs, steps, params)
        assert grads.keys() == expected.keys()
        assert all(np.abs(grads[name] - expected[name].numpy()).max() < 1e-12 for name in expected)


def test_the_reference_checker_agrees_with_autograd(key):
    x = torch.linspace(-1, 2, 6, dtype=torch.float64).reshape(2, 3).requires_grad_()
    x.sin().prod().backward()
    estimate = reference_answers(key.reference).numerical_gradient(
        lambda v: np.sin(v).prod(), x.detach().numpy()
    )
    assert np.abs(estimate - x.grad.numpy()).max() < 1e-9


@pytest.mark.parametrize("question", ANSWERS)
@pytest.mark.parametrize("sites", ["i", "f", "g", "o", "c", "ifo", "ifgo", "ifgoc"])
def test_an_activation_applied_twice_is_named_with_its_gates(question, sites):
    (mistake,) = verdict(question, *(TWICE[site] for site in sites)).mistakes
    assert mistake.switch == f"activation-twice:{'+'.join(sites)}"


@pytest.mark.parametrize(
    ("question", "edit", "mistakes", "quantity", "step"),
    [
        ("lstm_step_backward", NO_DC, {"cell-gradient-dropped"}, "c_prev", None),
        ("lstm_step_backward", ("np.tanh(c) ** 2", "c**2"), {"tanh-derivative"}, "c_prev", None),
        ("lstm_step_backward", TWICE["o"], {"activation-twice"}, "h_prev", None),
        ("lstm_backward", ("np.tanh(c) ** 2", "c**2"), {"tanh-derivative"}, "xs", LAST_STEP),
        ("lstm_backward", NO_DC, {"cell-gradient-dropped"}, "xs", LAST_STEP - 1),
        ("lstm_backward", (" + dh_next", ""), {"hidden-gradient-dropped"}, "xs", LAST_STEP - 1),
        ("lstm_backward", ("out[k] + ", ""), {"not-accumulated"}, "weight_ih", None),
        ("lstm_backward", ("total * c_prev", 'total * steps[t - 1]["c"]'), {"index-wraps"}, "xs", 0),
        ("lstm_backward", ("c0=dc", "c0=-dc"), set(), "c0", None),
    ],
)
def test_the_first_wrong_gradient_is_the_latest_then_the_first_key(question, edit, mistakes, quantity, step):
    found = verdict(question, edit)
    assert (named(found), found.quantity, found.step) == (mistakes, quantity, step)


@pytest.mark.parametrize("question", ANSWERS)
@pytest.mark.parametrize("gate", "ifgo")
def test_an_unknown_mistake_is_located_to_its_gates_block(question, gate):
    found = verdict(question, (f"d{gate} * ", f"d{gate} * 1.3 * "))
    assert not found.mistakes
    assert f"only the rows for {gate} are wrong" in found.message


@given(st.sets(st.sampled_from(sorted(TUTORIAL)), min_size=1))
def test_the_tutorials_mistakes_are_named_in_whatever_order_they_are_mended(left):
    found = verdict("lstm_backward", *(edit for mistake in left for edit in TUTORIAL[mistake]))
    assert named(found) == left


@pytest.mark.parametrize("question", ANSWERS)
def test_four_of_the_commonest_mistakes_are_named_at_once(question):
    slopes = [TWICE[site] for site in "igo"] + [("f * (1 - f)", "sigmoid(f)"), ("np.tanh(c) ** 2", "c**2")]
    expected = {"activation-twice", "activation-for-slope", "tanh-derivative", "cell-gradient-dropped"}
    assert named(verdict(question, NO_DC, *slopes)) == expected


@pytest.mark.parametrize("limit", [0.5, 5, 1000])
@pytest.mark.parametrize("value", ["dhs[:, t] + dh_next", 'grads["c_prev"]', "out[k] + grads[k]"])
def test_clipping_inside_is_named_whatever_its_limit_and_place(limit, value):
    assert named(verdict("lstm_backward", (value, f"np.clip({value}, -{limit}, {limit})"))) == {
        "clipped-inside"
    }


@pytest.mark.parametrize(
    "edit", [("dh_next = grads", "dh_next = np.tanh(dz[:, :1]) + grads"), ("= 0 * ", "= 1 + 0 * ")]
)
def test_other_results_out_of_proportion_are_not_called_clipping(edit):
    found = verdict("lstm_backward", edit)
    assert (found.status, found.mistakes) == ("failed", ())


@pytest.mark.parametrize("edit", [NO_DC, ("c_prev=total", "dc=total"), ("return grads", "raise KeyError")])
def test_a_wrong_step_under_a_right_loop_is_charged_once(key, marks, edit):
    found = marks(key.reference, edited(ANSWERS["lstm_step_backward"], edit))
    assert lost(found).keys() == {"lstm_step_backward"}
    assert found.questions["lstm_backward"].helped_by == ("lstm_step_backward",)


def test_a_loop_is_still_charged_for_its_own_mistake_above_a_wrong_step(key, marks):
    overwriting = edited(key.reference, ("totals[name] +=", "totals[name] ="))
    found = marks(overwriting, edited(ANSWERS["lstm_step_backward"], NO_DC)).questions
    assert (named(found["lstm_step_backward"]), found["lstm_step_backward"].score) == (
        {"cell-gradient-dropped"},
        16.8,
    )
    assert (named(found["lstm_backward"]), found["lstm_backward"].score) == ({"not-accumulated"}, 12.6)


@pytest.mark.parametrize(
    "call", ["torch.autograd.functional.vjp", "lambda f, z, v: (0, *torch.func.vjp(f, z)[1](v))"]
)
def test_autograd_doing_the_work_earns_nothing(key, marks, call):
    slope = f'({call})(torch.tanh, torch.tensor(step["h"]).atanh(), torch.tensor(dh))[1].numpy()'
    code = edited(key.reference, ('dh * (1 - step["h"] ** 2)', slope))
    found = marks("import torch", code)
    assert lost(found) == {"rnn_step_backward": 12}
    assert "torch does the work" in found.review[0]("en")


@pytest.mark.parametrize("imported", ["torch.nn.utils.clip_grad_norm_", "clip"])
def test_torchs_clipping_earns_nothing(key, marks, imported):
    code = f"""
import torch
from torch.nn.utils import clip_grad_norm_ as clip

def clip_gradients(grads, max_norm):
    tensors = {{name: torch.tensor(grad) for name, grad in grads.items()}}
    for tensor in tensors.values():
        tensor.grad = tensor.clone()
    {imported}(tensors.values(), max_norm)
    return {{name: tensor.grad.numpy() for name, tensor in tensors.items()}}
"""
    assert lost(marks(key.reference, code)) == {"clip_gradients": 7}


def test_finite_differences_lose_their_question_and_no_other(key, marks):
    assert lost(marks(key.reference, SAMPLES["the checker does the work"])) == {"rnn_step_backward": 12}


@pytest.mark.parametrize(
    "edit", [("out[k] + grads[k]", "np.clip(out[k] + grads[k], -5, 5)"), ("(params, 0)", "(params, 1)")]
)
def test_a_lesser_mistake_is_not_named_above_wrong_gradients(edit):
    found = verdict("lstm_backward", edit, ("df * ", "df * 1.3 * "))
    assert (found.status, found.mistakes) == ("failed", ())


@pytest.mark.parametrize(
    "paste",
    [
        None,
        "def lstm_gates(x, h_prev, params:\n    return",
        "def lstm_forward(xs, params, h0=None, c0=None):\n    return xs @ missing\n\ngrader.check('hold_marker')",
    ],
)
def test_a_missing_or_broken_paste_costs_nothing_even_if_an_answer_calls_it(marks, paste):
    assert any("PASTE HERE" in cell.source for cell in LESSON.cells("en") if cell.kind != "markdown")
    both = zip(LESSON.cells("en"), LESSON.cells("en", solved=True), strict=True)
    cells = [
        (paste or stub.source) if "PASTE HERE" in stub.source else solved.source
        for stub, solved in both
        if stub.kind != "markdown"
    ]
    calling = edited(ANSWERS["lstm_step_backward"], ('(step[k] for k in (*"ifgoc", "c_prev"))', RECOMPUTED))
    found = marks(*cells, calling)
    assert (lost(found), found.review) == ({}, ())
    assert sum(v.score for v in found.questions.values()) == 100


def test_the_samples_tutorial_is_named_although_it_also_clips(key, marks):
    (sample,) = [sample for sample in wrong_answers(ASSIGNMENT) if "tutorial" in sample.title]
    assert named(marks(key.reference, sample.code).questions["lstm_backward"]) == TUTORIAL.keys()


def test_the_experiments_survive_answers_that_change_their_arguments():
    in_place = "\n".join(sample.code for sample in right_answers(ASSIGNMENT) if "in place" in sample.title)
    assert in_place
    usual, changing = (reference_answers(LESSON.reference() + code) for code in ("", in_place))
    assert np.array_equal(*(lesson.train_recall("LSTM", 3, 2, updates=20) for lesson in (usual, changing)))


def test_the_gradient_vanishes_unless_the_forget_gate_is_open():
    by_scale, by_bias = reference_answers(LESSON.reference()).measure_distances([1, 8], [0, 5])
    assert max(by_scale[1][100], by_bias[0][100]) < 1e-15
    assert 1e-2 < by_bias[5][100] < 1e2 < by_scale[8][100]


@pytest.mark.parametrize(
    ("network", "gap", "bias", "least", "most"),
    [("RNN", 5, 0, 0.7, 1), ("RNN", 100, 0, 0, 0.35), ("LSTM", 100, 5, 0.95, 1)],
)
def test_only_the_lstm_learns_the_long_gap(network, gap, bias, least, most):
    accuracy = reference_answers(LESSON.reference()).train_recall(network, gap, bias, updates=150)
    assert least <= accuracy[-30:].mean() <= most
