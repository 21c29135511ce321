"""The tables of numbers. Their headings are symbols, so both languages share them."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from . import examples


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]], align: str = "---") -> str:
    lines = [header, ["---"] + [align] * (len(header) - 1), *rows]
    return "\n".join("| " + " | ".join(cells) + " |" for cells in lines)


def numbers(header: Sequence[str], rows: dict[str, Tensor], digits: int = 4) -> str:
    """Headings and the names of rows are TeX."""
    cells = [
        [f"${name}$", *(f"{value:.{digits}f}".replace("-", "−") for value in values.tolist())]
        for name, values in rows.items()
    ]
    return markdown_table([f"${name}$" if name else " " for name in header], cells, "--:")


def by_unit(rows: dict[str, Tensor], corner: str = "", digits: int = 4) -> str:
    return numbers([corner, *(rf"\text{{unit {unit}}}" for unit in range(3))], rows, digits)


def worked_example() -> dict[str, str]:
    cell, xs = examples.worked_lstm(), examples.worked_inputs()
    states = examples.trace(cell, xs)
    z, i, f, g, o, c, h = (states[name][1] for name in "zifgoch")
    zi, zf, zg, zo = z.chunk(4)
    c_prev, h_prev = states["c"][0], states["h"][0]
    weight, recurrent, b_ih, b_hh = (values.chunk(4)[1] for values in cell.parameters())
    forget = {
        r"x_1 W_f^\top": weight @ xs[1],
        r"h_0 U_f^\top": recurrent @ h_prev,
        "b_{ih,f}": b_ih,
        "b_{hh,f}": b_hh,
        "z_f": zf,
        r"f_1 = \sigma(z_f)": f,
    }
    update = {
        "c_0": c_prev,
        "f_1": f,
        r"f_1 \odot c_0": f * c_prev,
        "i_1": i,
        "g_1": g,
        r"i_1 \odot g_1": i * g,
    }
    joined = torch.cat([recurrent, weight], dim=1)
    return {
        "update.md": by_unit(update | {"c_1": c}),
        "hidden.md": by_unit({"c_1": c, r"\tanh c_1": c.tanh(), "o_1": o, "h_1": h}),
        "forget.md": by_unit(forget),
        "input.md": by_unit({"z_i": zi, r"i_1 = \sigma(z_i)": i}),
        "candidate.md": by_unit({"z_g": zg, r"g_1 = \tanh z_g": g}),
        "output.md": by_unit({"z_o": zo, r"o_1 = \sigma(z_o)": o}),
        "trace-c.md": by_unit({f"c_{t}": row for t, row in enumerate(states["c"])}, digits=6),
        "trace-h.md": by_unit({f"h_{t}": row for t, row in enumerate(states["h"])}, digits=6),
        "weight-ih.md": numbers(
            ["", "x[0]", "x[1]"],
            {rf"{row}\ ({'ifgo'[row // 3]})": values for row, values in enumerate(cell.weight_ih)},
        ),
        "concatenated.md": numbers(
            ["", "h[0]", "h[1]", "h[2]", "x[0]", "x[1]"], {str(j): row for j, row in enumerate(joined)}, 2
        ),
    }


def rnn() -> str:
    hs, derivatives = examples.one_unit_rnn(11)
    rows = {str(t): torch.stack([hs[t], derivatives[t]]) for t in (0, 1, 2, 3, 4, 10)}
    return numbers(["t", "h_t", r"\partial h_t / \partial h_0"], rows)


def step_backward() -> str:
    gradients = examples.step_gradients(dh=1, dc=0.5)
    names = (
        {"c": r"\delta", "c_prev": "dc_0"}
        | {k: f"d{k}" for k in "ifgo"}
        | {f"z{k}": f"dz_{k}" for k in "ifgo"}
    )
    return by_unit({symbol: gradients[name] for name, symbol in names.items()})


def finite_differences() -> str:
    """The error in the slope of w³ at 1. A cube, because products round the same way on every machine."""

    def error(step: float, back: float) -> str:
        high, low = 1 + step, 1 - back
        estimate = (high * high * high - low * low * low) / (step + back)
        mantissa, exponent = f"{abs(estimate - 3):.0e}".split("e")
        return rf"${mantissa} \cdot 10^{{{int(exponent)}}}$"

    steps = {power: float(f"1e{power}") for power in (-1, -3, -5, -8, -12)}
    rows = [[f"$10^{{{power}}}$", error(step, 0), error(step, step)] for power, step in steps.items()]
    return markdown_table([r"$\varepsilon$", r"$w + \varepsilon$", r"$w \pm \varepsilon$"], rows, "--:")


def gru() -> dict[str, str]:
    step = examples.gru_step()
    names = {"h_prev": "h_{t-1}", "r": "r_t", "z": "z_t", "n": "n_t", "h": "h_t"}
    conventions = {"h": r"\text{torch}", "flipped": r"\text{(a)}", "before": r"\text{(b)}"}
    return {
        "gru.md": by_unit({symbol: step[name] for name, symbol in names.items()}),
        "gru-conventions.md": by_unit({symbol: step[name] for name, symbol in conventions.items()}, "h_t"),
    }


def padding() -> str:
    """The first two steps of the worked example, alone and padded to five, read in each direction."""
    lstm, padded = examples.seeded(nn.LSTM, 2, 3), examples.worked_inputs()
    rows = {}
    for arrow, flipped_axes in ((r"\rightarrow", []), (r"\leftarrow", [0])):
        for xs in (padded[:2], padded):
            rows[rf"{arrow}\ T = {len(xs)}"] = lstm(xs.flip(flipped_axes))[0][-1]
    return by_unit(rows)


def files() -> dict[str, str]:
    return {
        **worked_example(),
        **gru(),
        "rnn.md": rnn(),
        "step-backward.md": step_backward(),
        "finite-differences.md": finite_differences(),
        "padding.md": padding(),
    }
