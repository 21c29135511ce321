import re
import sys
from pathlib import Path

import h5py
import numpy as np
import pytest
import torch
import yaml
from torch import nn

from lstmkit.core import viewer
from lstmkit.core.errors import InputError
from lstmkit.core.viewer import influence, view
from viewer.models import Classifier, Forecaster, NextToken

IDS = torch.tensor([[3, 4, 0, 0, 0], [5, 6, 7, 8, 9], [2, 1, 3, 0, 0]])
LENGTHS = torch.tensor([2, 5, 3])
WORDS = [["a", "b"], list("cdefg"), ["h", "i", "a"]]


def by_the_equations(rnn, xs, state=None):
    """Every quantity of every layer, for one sequence."""
    layers = []
    for depth in range(rnn.num_layers):
        W, U, b_x, b_h = (
            getattr(rnn, f"{n}_l{depth}", 0) for n in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        h, c = (part[depth, 0] for part in state) if state else torch.zeros(2, rnn.hidden_size, dtype=W.dtype)
        steps = []
        for x in xs:
            if isinstance(rnn, nn.LSTM):
                i, f, g, o = (W @ x + b_x + U @ h + b_h).chunk(4)
                i, f, g, o = i.sigmoid(), f.sigmoid(), g.tanh(), o.sigmoid()
                c = f * c + i * g
                h = o * c.tanh()
                steps.append({"i": i, "f": f, "g": g, "o": o, "c": c, "h": h})
            else:
                (x_r, x_z, x_n), (h_r, h_z, h_n) = (W @ x + b_x).chunk(3), (U @ h + b_h).chunk(3)
                r, z = (x_r + h_r).sigmoid(), (x_z + h_z).sigmoid()
                n = (x_n + r * h_n).tanh()
                h = (1 - z) * n + z * h
                steps.append({"r": r, "z": z, "n": n, "h": h})
        layers.append({name: torch.stack([step[name] for step in steps]).detach() for name in steps[0]})
        xs = layers[-1]["h"]
    return layers


def assert_recorded(recording, sequences):
    for depth, layer in enumerate(recording.layers):
        assert list(layer) == list(sequences[0][depth])
        for name, values in layer.items():
            expected = torch.cat([sequence[depth][name] for sequence in sequences])
            np.testing.assert_allclose(values, expected, atol=1e-5, err_msg=name)


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
@pytest.mark.parametrize("options", [{}, {"num_layers": 3, "dropout": 0.5}, {"bias": False}])
def test_gates_and_states_follow_the_equations(kind, options):
    model = Classifier(kind, **options)
    for parameter in model.rnn.parameters():
        parameter.data *= 4
    recording = view(model, IDS, LENGTHS, tokens=WORDS).recording
    assert (recording.tokens, recording.starts) == (list("abcdefghia"), [0, 2, 7])
    assert len(recording.layers) == model.rnn.num_layers
    sequences = [model.embedding(ids[:length]) for ids, length in zip(IDS, LENGTHS, strict=True)]
    assert_recorded(recording, [by_the_equations(model.rnn, xs) for xs in sequences])


def test_a_given_initial_state_is_used_in_double_precision_too():
    model = NextToken(num_layers=2).double()
    state = tuple(torch.randn(2, 2, 1, 6, dtype=torch.float64))
    recording = view(model, IDS[1:2], state).recording
    assert_recorded(recording, [by_the_equations(model.rnn, model.embedding(IDS[1]), state)])


def embedded_influence(model, score):
    """The size of the gradient of `score()` at each embedded token, by one whole backward pass."""
    seen = []
    with model.eval().embedding.register_forward_hook(lambda *call: seen.append(call[-1])):
        return torch.autograd.grad(score(), seen)[0].norm(dim=-1)


def test_a_classifier_predicts_once_for_each_text():
    model = Classifier().eval()
    predictions = view(model, IDS, LENGTHS, tokens=WORDS, classes="xyz").recording.predictions
    assert [prediction.position for prediction in predictions] == [1, 6, 9]
    for n, prediction in enumerate(predictions):
        sureness, chosen = model(IDS, LENGTHS)[n].softmax(0).max(0)
        assert (prediction.label, prediction.probability) == ("xyz"[chosen], pytest.approx(sureness.item()))
        expected = embedded_influence(model, lambda n=n: model(IDS, LENGTHS)[n].max())
        np.testing.assert_allclose(prediction.influence[::-1], expected[n, : LENGTHS[n]], rtol=1e-4)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_one_logit_stands_for_two_classes(count):
    model = Classifier(outputs=1).eval()
    inputs = IDS[:count], LENGTHS[:count]
    predictions = view(model, *inputs, classes=["no", "yes"]).recording.predictions
    yes = [p.probability if p.label == "yes" else 1 - p.probability for p in predictions]
    assert yes == pytest.approx(model(*inputs).sigmoid().tolist())


@pytest.mark.parametrize("count", [1, 4, 7])
def test_a_forecast_is_in_real_units_and_its_influence_includes_a_skip_connection(count):
    model = Forecaster()
    windows = torch.randn(count, 7, 2, requires_grad=True)
    predictions = view(model, windows, unscale=lambda y: 10 * y + 50).recording.predictions
    forecasts = model(windows)
    assert [float(p.label) for p in predictions] == pytest.approx((10 * forecasts + 50).tolist(), abs=0.01)
    expected = torch.autograd.grad(forecasts.sum(), windows)[0].norm(dim=-1)
    np.testing.assert_allclose([p.influence[::-1] for p in predictions], expected, rtol=1e-4)


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
@pytest.mark.parametrize("batch_first", [True, False])
def test_influence_at_every_token_is_that_of_a_whole_backward_pass(kind, batch_first, monkeypatch):
    monkeypatch.setattr(influence, "REACH", 4)
    model = NextToken(kind, num_layers=2, batch_first=batch_first)
    turn = (lambda values: values) if batch_first else (lambda values: values.transpose(0, 1))
    predictions = iter(view(model, turn(IDS), tokens=WORDS, classes=range(12)).recording.predictions)
    for n, length in enumerate(LENGTHS):
        for t in range(length):
            prediction = next(predictions)
            assert prediction.label == str(turn(model(turn(IDS))[0])[n, t].argmax().item())
            expected = turn(embedded_influence(model, lambda n=n, t=t: turn(model(turn(IDS))[0])[n, t].max()))
            np.testing.assert_allclose(prediction.influence, expected[n, : t + 1].flip(0)[:4], rtol=1e-4)
    assert next(predictions, None) is None


def test_a_frozen_embedding_and_no_grad_change_nothing():
    model = Classifier()
    expected = view(model, IDS, LENGTHS).recording.predictions[1].influence
    with torch.no_grad():
        found = view(model.requires_grad_(False), IDS, LENGTHS).recording.predictions[1].influence
    np.testing.assert_allclose(found, expected, rtol=1e-5)


def test_looking_leaves_the_model_and_the_random_numbers_alone():
    model = Classifier()
    model.head.eval()
    random_state = torch.get_rng_state()
    view(model, IDS, LENGTHS)
    assert (model.training, model.drop.training, model.head.training) == (True, True, False)
    assert all(parameter.grad is None for parameter in model.parameters())
    assert not model.rnn._forward_hooks and not model.rnn._forward_pre_hooks
    assert torch.equal(torch.get_rng_state(), random_state)


@pytest.mark.parametrize("tokens", ["to be", ["to be"], list("to be"), [list("to be")]])
def test_one_sequence_may_have_its_tokens_nested_or_not(tokens):
    assert view(NextToken(), IDS[1:2], tokens=tokens).recording.tokens == list("to be")


@pytest.mark.parametrize("tokens", [["good"], [["good"]]])
def test_a_text_of_one_word(tokens):
    assert view(Classifier(), IDS[:1, :1], torch.tensor([1]), tokens=tokens).recording.tokens == ["good"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: view(Classifier(bidirectional=True), IDS, LENGTHS), "bidirectional"),
        (lambda: view(Classifier(nn.RNN), IDS, LENGTHS), "0 such calls"),
        (lambda: view(Classifier()), "view\\(model, batch\\)"),
        (lambda: view(NextToken(), IDS[0]), "x\\[None\\]"),
        (lambda: view(NextToken(), IDS[0], lang="id"), "Input harus berupa batch"),
        (lambda: view(NextToken(), IDS, lang="fr"), "lang must be"),
        (lambda: view(NextToken(), IDS, tokens=WORDS[:2]), "each of the 3 sequences"),
        (lambda: view(NextToken(), IDS.flip(1), tokens=WORDS), "2 labels for 5 steps"),
        (lambda: view(Classifier(), IDS, LENGTHS, tokens=["a", "cdefg", "hia"]), "1 labels for 2 steps"),
        (lambda: view(Classifier(), IDS, LENGTHS, classes="xy"), "classes has 2 names"),
        (lambda: view(Forecaster(), torch.full((2, 3, 2), torch.nan)), "NaN"),
        (lambda: view(Forecaster(), torch.zeros(10_000, 7, 2)), "at most 50000"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_the_viewer_spells_out_no_gate_equation():
    for source in Path(viewer.__file__).parent.glob("*.py"):
        assert not re.search(r"sigmoid|tanh|exp\(| @ |matmul|einsum|weight_hh", source.read_text("utf-8")), (
            source
        )


def test_lstmvis_files_hold_the_text_and_every_state(tmp_path):
    shown = view(NextToken(num_layers=2), IDS[1:2], tokens=[["a b", "\n", "", "é", "a b"]])
    folder = shown.export_lstmvis(tmp_path / "project")
    config = yaml.safe_load((folder / "lstm.yml").read_text())
    files, sequence = config["files"], config["word_sequence"]
    lines = (folder / files[sequence["dict_file"]]).read_text("utf-8").splitlines()
    words = {int(number): word for word, number in map(str.split, lines)}
    with h5py.File(folder / files[sequence["file"]]) as train:
        assert [words[n] for n in train[sequence["path"]]] == ["a␣b", "↵", "∅", "é", "a␣b"]
    paths = {(entry["type"], entry["layer"]): entry["path"] for entry in config["states"]["types"]}
    assert len(paths) == 12
    with h5py.File(folder / files[config["states"]["file"]]) as states:
        np.testing.assert_array_equal(states[paths["state", 1]], shown.recording.layers[0]["c"])
        np.testing.assert_array_equal(states[paths["output", 2]], shown.recording.layers[1]["h"])


def test_only_the_export_needs_h5py(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "h5py", None)
    shown = view(NextToken(), IDS)
    assert shown.save(tmp_path / "inside.html").exists()
    with pytest.raises(InputError, match="pip install h5py"):
        shown.export_lstmvis(tmp_path / "project")
