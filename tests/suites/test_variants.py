"""What is particular to `variants`. `lstmkit verify` marks its samples and mutants."""

import ast
import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from lstmkit.suites.variants import cases, drivers, oracle
from lstmkit.suites.variants.circuit import lstm_circuit

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.judging.measures import reference_answers
from lstmkit.verify.samples import wrong_answers
from suites.helpers import key_of, question

ASSIGNMENT = find_assignment("variants")
LESSON = reference_answers(read_lesson(ASSIGNMENT.lesson).reference())
GRU_STEP = """
import numpy as np

def gru_step(x, h, p):
    a = np.hsplit(x @ p["weight_ih"].T + p["bias_ih"], 3)
    b = np.hsplit(h @ p["weight_hh"].T + p["bias_hh"], 3)
    r, z = (SQUASH for s in (a[0] + b[0], a[1] + b[1]))
    return z * h + (1 - z) * np.tanh(a[2] + r * b[2])
"""


def cases_of(name):
    found = question(key_of("variants"), name).cases
    assert {case.hidden for case in found} == {False, True}
    return found


@pytest.fixture(scope="module")
def keras():
    os.environ["KERAS_BACKEND"] = "torch"
    import keras

    return keras


def keras_states(keras, kind, weights, xs):
    layer = getattr(keras.layers, kind)(len(weights[1]), return_sequences=True)
    layer.build(xs.shape)
    layer.set_weights(weights)
    return layer(xs).detach().numpy()


@pytest.mark.parametrize("kind", ["LSTM", "GRU"])
def test_torch_with_the_expected_weights_computes_what_keras_does(keras, kind):
    for case in cases_of(f"{kind.lower()}_from_keras"):
        (weights,) = case.args
        params = dict(case.expected)
        if kind == "LSTM":  # the key holds the sum under both names
            params["bias_hh"] = np.zeros_like(params["bias_ih"])
        layer = getattr(torch.nn, kind)(
            len(weights[0]), len(weights[1]), batch_first=True, dtype=torch.float64
        )
        layer.load_state_dict({f"{name}_l0": torch.tensor(value) for name, value in params.items()})
        xs = np.random.default_rng(0).normal(size=(3, 4, len(weights[0])))
        ours = layer(torch.tensor(xs))[0].detach().numpy()
        np.testing.assert_allclose(ours, keras_states(keras, kind, weights, xs), atol=1e-5)


def test_the_expected_shapes_are_those_of_keras(keras):
    for case in cases_of("keras_shapes"):
        input_shape, units, batch_size, return_sequences = case.args
        inputs = keras.Input(input_shape, batch_size)
        layer = keras.layers.LSTM(units, return_sequences=return_sequences)
        arrays = {"input": inputs, "output": layer(inputs), "kernel": layer.get_weights()[0]}
        assert case.expected == {name: str(tuple(array.shape)) for name, array in arrays.items()}


def test_the_expected_counts_are_those_of_keras(keras):
    for case in cases_of("keras_param_count"):
        kind, input_shape, units = case.args
        model = keras.Sequential([keras.Input(input_shape), getattr(keras.layers, kind)(units)])
        assert case.expected == model.count_params()


def test_the_lesson_quotes_what_keras_gives(keras):
    states = keras_states(keras, "GRU", LESSON.keras_weights, LESSON.keras_xs)
    np.testing.assert_allclose(LESSON.keras_hs, states, atol=5e-5)


def test_making_the_key_needs_no_keras():
    code = (
        "import sys; sys.modules['keras'] = None; from lstmkit.assignment import find_assignment;"
        "from lstmkit.authoring.keys import make_key; print(make_key(find_assignment('variants'), 1).max_score)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "100"


@given(
    seed=st.integers(0, 999),
    lengths=st.lists(st.integers(1, 5), min_size=1, max_size=4),
    inputs=st.integers(1, 4),
    units=st.integers(1, 4),
    depth=st.integers(1, 3),
)
def test_the_reference_on_ready_layers_is_torchs_packed_lstm(seed, lengths, inputs, units, depth):
    rng, lengths = np.random.default_rng(seed), np.array(lengths)
    layers, xs = cases.stack(rng, inputs, units, depth), rng.normal(size=(len(lengths), 5, inputs))
    circuits = [[lstm_circuit(params) for params in pair] for pair in layers]
    ys, h_n = drivers.with_ready_layers(LESSON, circuits, xs, lengths)
    torch_ys, torch_h_n = oracle.packed_bilstm(layers, xs, lengths)
    np.testing.assert_allclose(ys, torch_ys, rtol=0, atol=1e-12)
    np.testing.assert_allclose(h_n, torch_h_n, rtol=0, atol=1e-12)
    # The summary is where each direction of torch's output finishes.
    ends = [
        np.append(y[length - 1, :units], y[0, units:]) for y, length in zip(torch_ys, lengths, strict=True)
    ]
    np.testing.assert_allclose(LESSON.sequence_summary(h_n), ends, rtol=0, atol=1e-12)


def test_a_ready_layer_says_which_shape_it_takes():
    circuit = lstm_circuit(cases.stack(np.random.default_rng(0), 6, 3, 1)[0][0])
    with pytest.raises(ValueError, match=r"\(N, T, 6\), not \(2, 4, 3\)"):
        drivers.run_circuit(circuit, np.zeros((2, 4, 3)))


def test_the_drivers_need_only_numpy(key):
    imports = [
        node for node in ast.walk(ast.parse(key.drivers)) if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    modules = {(getattr(node, "module", None) or node.names[0].name).split(".")[0] for node in imports}
    assert modules - sys.stdlib_module_names == {"numpy"}


@pytest.mark.parametrize(
    ("squash", "helper"),
    [
        ("1 / (1 + np.exp(-s))", ""),
        ("_gate(s)", "_gate = lambda s: 1 / (1 + np.exp(-s))"),
        ("sigmoid(s)", "def sigmoid(s): return 1 / (1 + np.exp(-s))"),
        ("sigmoid(s)", "def sigmoid(s): return 1 / (1 + np.exp(s))"),
        ("sigmoid(s)", ""),
    ],
)
def test_a_file_with_nothing_but_gru_step_earns_its_marks_whatever_came_from_cell(marks, squash, helper):
    result = marks(GRU_STEP.replace("SQUASH", squash), helper)
    assert {name: found.score for name, found in result.questions.items() if found.status != "missing"} == {
        "gru_step": 16
    }
    assert not result.review


@pytest.mark.parametrize("helper", ["sigmoid(s)", "1 / (1 + np.exp(-s))"])
def test_a_convention_is_named_as_one_with_or_without_a_sigmoid(marks, helper):
    flipped = GRU_STEP.replace("SQUASH", helper).replace("z * h + (1 - z)", "(1 - z) * h + z")
    verdict = marks(flipped).questions["gru_step"]
    assert (verdict.score, [mistake.id for mistake in verdict.mistakes]) == (9.6, ["update-flipped"])
    assert "convention" in verdict.message


def test_both_conventions_are_named_together_and_charged_once(key, marks):
    (sample,) = (sample for sample in wrong_answers(ASSIGNMENT) if sample.title == "both conventions")
    verdicts = marks(key.reference, sample.code).questions
    assert [mistake.id for mistake in verdicts["gru_step"].mistakes] == ["update-flipped", "reset-before"]
    assert sum(verdict.score for verdict in verdicts.values()) == pytest.approx(100 - 0.8 * 16)


def test_wrong_helpers_do_not_cost_the_stack(key, marks):
    wrong = "reverse_padded = lambda xs, lengths: xs[:, ::-1]\nfinal_states = lambda ys, lengths: ys[:, -1]"
    verdicts = marks(key.reference, wrong).questions
    assert [name for name, found in verdicts.items() if found.status != "passed"] == [
        "reverse_padded",
        "final_states",
    ]
    assert verdicts["bilstm_forward"].helped_by == ("reverse_padded", "final_states")


@pytest.mark.parametrize(
    ("biases", "score"),
    [
        ("b / 4, 3 * b / 4", 4),
        ("0 * b, b", 4),
        ("b, b", 2.4),
        ("b, 0", 3),
        ("0 * b, 0 * b", 2.4),
        ("b[None], 0 * b", 2.4),
    ],
)
def test_any_two_biases_of_the_right_shape_and_sum_are_right(marks, biases, score):
    code = f"""
def lstm_from_keras(weights):
    W, U, b = weights
    return dict(zip(("weight_ih", "weight_hh", "bias_ih", "bias_hh"), (W.T, U.T, {biases})))
"""
    verdict = marks(code).questions["lstm_from_keras"]
    assert (verdict.score, verdict.status == "passed") == (score, score == 4)


def test_a_wrong_shape_is_shown_whole(marks):
    verdict = marks("keras_shapes = lambda s, h, n, r: dict(input=(None, *s), kernel=s, output=n)").questions[
        "keras_shapes"
    ]
    assert verdict.score == 0
    assert "(None, 7, 4)" in verdict.message
    assert "(16, 7, 4)" in verdict.message


@pytest.mark.parametrize("kind", ["GRU", "ReGU"])
def test_the_lessons_gain_is_autograds(kind):
    rng = np.random.default_rng(0)
    xs, nudge = rng.normal(size=(2, 2, 4, 5))
    stack = [LESSON.random_layer(kind, rng, 5, 0) for _ in range(12)]

    def run(hs):
        for params in stack:
            hs = oracle.gru(params)(hs)[0] if kind == "GRU" else oracle.regu(params).sequence(hs)
        return hs

    _, moved = torch.autograd.functional.jvp(run, torch.tensor(xs), torch.tensor(nudge))
    gain = LESSON.gain_by_depth(kind, stack, xs, nudge)[-1]
    assert gain == pytest.approx(moved.norm().item() / np.linalg.norm(nudge), rel=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_the_depth_experiment_shows_what_the_lesson_says(seed):
    gru, written, half_open, wide_open = (
        LESSON.depth_trial(*trial, seed)[-1] for trial in (("GRU", 0), ("GRU", -4), ("ReGU", 0), ("ReGU", 4))
    )
    assert gru < half_open < 1e-4
    assert 0.2 < written / half_open < 5
    assert 0.5 < wide_open < 1
