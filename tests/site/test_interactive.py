"""The three interactive pieces, driven in a real browser and compared with torch."""

import os

import numpy as np
import pytest
import torch
from playwright.sync_api import expect
from torch import nn

ROUNDING = 5.1e-5  # the explorer shows four decimals


def readout(page):
    rows = page.locator(".readout tbody tr").all_inner_texts()
    return np.array([row.replace("−", "-").split("\t")[1:] for row in rows], dtype=float)


def control(page, name):
    return page.locator(f"[data-widget] [name={name}]")


def explorer_trace(page, steps):
    """The table at each step: i, f, g, o, c and h by unit."""
    tables = []
    for t in range(steps):
        control(page, "t").fill(str(t))
        tables.append(readout(page))
    return np.array(tables)


@pytest.fixture
def explorer(page, site):
    page.goto(f"{site}/en/lessons/trace/")
    return page


@pytest.fixture
def cell():
    torch.manual_seed(0)
    return nn.LSTMCell(2, 3, dtype=torch.float64).requires_grad_(False)


@pytest.fixture
def xs():
    return torch.tensor([[0, 0], [1.5, -1], [0, 0], [0, 0], [0, 0]], dtype=torch.float64)


def torch_trace(cell, xs, mistake=""):
    h = c = torch.zeros(3, dtype=torch.float64)
    tables = []
    for x in xs:
        z = (cell.weight_ih @ x + cell.weight_hh @ h + cell.bias_ih + cell.bias_hh).view(4, 3)
        i, f, g, o = z[0].sigmoid(), z[1].sigmoid(), z[2].tanh(), z[3].sigmoid()
        new_h, new_c = cell(x, (h, c))
        if mistake == "candidate-sigmoid":
            g = z[2].sigmoid()
            new_c = f * c + i * g
            new_h = o * new_c.tanh()
        new_h = {"no-output-tanh": o * new_c, "stale-cell": o * c.tanh()}.get(mistake, new_h)
        tables.append(torch.stack([i, f, g, o, new_c, new_h]))
        if mistake != "state-not-carried":
            h, c = new_h, new_c
    return torch.stack(tables).numpy()


def test_the_explorer_follows_dragged_inputs_and_biases(explorer, cell, xs):
    worked = torch_trace(cell, xs)
    assert explorer_trace(explorer, 5) == pytest.approx(worked, abs=ROUNDING)

    control(explorer, "t").fill("3")
    control(explorer, "x0").fill("-2.5")
    control(explorer, "x1").fill("0.7")
    xs[3] = torch.tensor([-2.5, 0.7])
    for block, (gate, shift) in enumerate(zip("ifgo", (1.5, 8, -0.5, -2), strict=True)):
        control(explorer, gate).fill(str(shift))
        cell.bias_ih.view(4, 3)[block] += shift
    dragged = torch_trace(cell, xs)
    assert explorer_trace(explorer, 5) == pytest.approx(dragged, abs=ROUNDING)

    control(explorer, "unit").select_option("2")
    for row, name in enumerate("ifgoch"):
        drawn = explorer.locator(f"form [data-symbol={name}_t]").text_content().replace("−", "-")
        assert float(drawn) == pytest.approx(dragged[4, row, 2], abs=0.0051)

    explorer.get_by_role("button", name="Start again").click()
    expect(explorer.locator(".readout th").first).to_have_text("t = 1")
    assert explorer_trace(explorer, 5) == pytest.approx(worked, abs=ROUNDING)


@pytest.mark.parametrize(
    ("mistake", "first"),
    [
        ("gate-order", "i at t = 0"),
        ("one-bias", "i at t = 0"),
        ("recurrent-not-transposed", "i at t = 1"),
        ("candidate-sigmoid", "g at t = 0"),
        ("no-output-tanh", "h at t = 0"),
        ("stale-cell", "h at t = 0"),
        ("state-not-carried", "i at t = 1"),
    ],
)
def test_the_explorer_makes_each_mistake_as_torch_would(explorer, cell, xs, mistake, first):
    if mistake == "gate-order":
        for array in cell.parameters():
            array[:6] = array[:6].roll(3, 0)
    if mistake == "one-bias":
        cell.bias_hh.zero_()
    if mistake == "recurrent-not-transposed":
        cell.weight_hh.copy_(cell.weight_hh.view(4, 3, 3).mT.reshape(12, 3))
    control(explorer, "mistake").select_option(mistake)
    assert explorer_trace(explorer, 3) == pytest.approx(torch_trace(cell, xs[:3], mistake), abs=ROUNDING)
    expect(explorer.locator("form [role=status]")).to_contain_text(first)


def test_the_gradient_plot_shows_autograd_at_every_stop_of_the_slider(page, site):
    def norms(kind, bias=0):
        torch.manual_seed(0)
        layer = kind(4, 16, dtype=torch.float64)
        layer.bias_hh_l0.data[16:32] += bias
        xs = torch.arange(404, dtype=torch.float64).sin().view(101, 4).requires_grad_()
        layer(xs)[0][100].sum().backward()
        return xs.grad.norm(dim=1).flip(0).numpy()

    page.goto(f"{site}/id/lessons/rnn/")
    control(page, "bias").press("Home")
    rnn = norms(nn.RNN)
    for bias in np.arange(-2, 6.5, 0.5):
        expected = np.stack([rnn, norms(nn.LSTM, bias)], axis=1)
        assert readout(page) == pytest.approx(expected[[0, 10, 50, 100]], rel=0.006, abs=0)
        points = page.locator("polyline.curve.f").get_attribute("points").split()
        heights = [float(point.split(",")[1]) for point in points]
        assert np.corrcoef(heights, np.log(expected[:, 1]))[0, 1] == pytest.approx(-1)
        page.keyboard.press("ArrowRight")


def test_the_calculator_counts_as_torch_and_keras_do(page, site):
    os.environ["KERAS_BACKEND"] = "torch"
    import keras

    def keras_count(kind, layers, directions, **options):
        model = keras.Sequential([keras.Input((None, 5))])
        for _ in range(layers):
            layer = getattr(keras.layers, kind.replace("RNN", "SimpleRNN"))(
                7, return_sequences=True, **options
            )
            model.add(keras.layers.Bidirectional(layer) if directions == 2 else layer)
        return model.count_params()

    def torch_count(module):
        return sum(parameter.numel() for parameter in module.parameters())

    page.goto(f"{site}/en/lessons/parameters/")
    assert readout(page).tolist() == [[84, 0, 84], [72, 0, 72], [72, 0, 72]]
    for name, value in (("inputs", 5), ("hidden", 7), ("outputs", 3)):
        control(page, name).fill(str(value))
    for kind, layers, directions in (("RNN", 2, 1), ("GRU", 2, 2), ("LSTM", 1, 2), ("LSTM", 3, 2)):
        control(page, "cell").select_option(kind)
        control(page, "layers").fill(str(layers))
        control(page, "directions").select_option(str(directions))
        one_bias = {"reset_after": False} if kind == "GRU" else {}
        counts = (
            torch_count(getattr(nn, kind)(5, 7, layers, bidirectional=directions == 2)),
            keras_count(kind, layers, directions),
            keras_count(kind, layers, directions, **one_bias),
        )
        dense = torch_count(nn.Linear(7 * directions, 3))
        assert readout(page).tolist() == [[count, dense, count + dense] for count in counts]


def test_the_calculator_reads_grouped_thousands(page, site):
    page.goto(f"{site}/id/lessons/parameters/")
    for typed in ("10000", "10.000", "10,000", "10 000"):
        control(page, "inputs").fill(typed)
        assert readout(page)[0, 0] == 4 * 3 * (10_000 + 3 + 2)


def test_the_calculator_refuses_sizes_that_no_layer_has(page, site):
    page.goto(f"{site}/en/lessons/parameters/")
    for value in ("", "0", "-3", "2.5", "2,5", "1e9", "1.00.0", "ten"):
        control(page, "hidden").fill(value)
        expect(page.locator("form [aria-live]")).to_have_text(
            "“Hidden units, H” must be a whole number from 1 to 100000."
        )
