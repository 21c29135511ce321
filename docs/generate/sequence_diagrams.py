"""Diagrams of whole sequences, of weight matrices and of data."""

from functools import partial

from . import examples
from .svg import arrow, box, diagram, group, label, line, rectangle, symbol, tag, words

COLUMNS = (84, 168, 252, 336)


def unrolled_rnn() -> str:
    shapes = [symbol(20, 68, "h_−1")]
    for t, x in enumerate(COLUMNS):
        shapes += [
            group(
                "h", arrow((x - 60, 88), (x - 24, 88)), box(x, 88, "tanh", 48, 36), symbol(x - 42, 102, "U")
            ),
            group("h", arrow((x, 70), (x, 32)), symbol(x, 16, f"h_{t}")),
            group("", arrow((x, 146), (x, 106)), symbol(x + 14, 130, "W"), symbol(x, 158, f"x_{t}")),
        ]
    return diagram(176, *shapes)


def unrolled_lstm(backward: bool = False) -> str:
    d = "d" if backward else ""
    wire = partial(arrow, backward=backward)
    shapes = [group("c", symbol(22, 58, f"{d}c_−1")), group("h", symbol(22, 120, f"{d}h_−1"))]
    for t, x in enumerate(COLUMNS):
        shapes += [
            group("c", wire((x - 58, 76), (x - 26, 76))),
            group("h", wire((x - 58, 102), (x - 26, 102))),
            group("h", wire((x, 64), (x, 32)), symbol(x, 16, f"{d}h_{t}")),
            box(x, 89, "LSTM", 52, 50),
            wire((x, 146), (x, 114)) + symbol(x, 158, f"dW_{t}" if backward else f"x_{t}"),
        ]
    if backward:
        shapes += [symbol(x + 42, 158, "+") for x in COLUMNS[:-1]]
    return diagram(176, *shapes)


def torch_layout() -> str:
    shapes = []
    matrices = (("weight_ih", "4H × D", 60, 64, "W"), ("weight_hh", "4H × H", 166, 96, "U"))
    biases = (("bias_ih", "4H", 272, 34, "b"), ("bias_hh", "4H", 350, 34, "b"))
    for name, shape, x, width, letter in matrices + biases:
        shapes += [label(x, 12, name), label(x, 192, shape)]
        for row, gate in enumerate("ifgo"):
            y = 48 + 36 * row
            shapes.append(group(gate, rectangle(x, y, width, 34), symbol(x, y - 2, f"{letter}_{gate}")))
    return diagram(206, *shapes)


def concatenated_layout() -> str:
    return diagram(
        176,
        group(
            "f",
            rectangle(62, 84, 90, 90),
            symbol(62, 82, "U_f"),
            rectangle(139, 84, 60, 90),
            symbol(139, 82, "W_f"),
        ),
        label(94, 146, "H × (H + D)") + label(186, 84, "·"),
        group("h", rectangle(226, 53, 46, 90), symbol(226, 51, "h_t−1")),
        rectangle(226, 130, 46, 60) + symbol(226, 128, "x_t") + label(274, 84, "+"),
        group("f", rectangle(316, 84, 36, 90), symbol(316, 82, "b_f")),
    )


def keras_layout() -> str:
    shapes = []
    rows = (
        ("kernel", "D × 4H", 28, 44, "Wᵀ"),
        ("recurrent_kernel", "H × 4H", 94, 66, "Uᵀ"),
        ("bias", "4H", 154, 32, "b"),
    )
    for name, shape, y, height, letter in rows:
        shapes += [label(66, y - 9, name), label(66, y + 9, shape)]
        for column, gate in enumerate("ifgo"):
            x = 170 + 64 * column
            shapes.append(group(gate, rectangle(x, y, 62, height), symbol(x, y - 2, f"{letter}_{gate}")))
    return diagram(178, *shapes)


def parameter_blocks() -> str:
    """One square for each parameter of the worked example."""
    lstm = examples.worked_lstm()
    hidden = lstm.hidden_size
    shapes = [symbol(24, 62 + 62 * row, gate) for row, gate in enumerate("ifgo")]
    parts = (("W", lstm.input_size, 84), ("U", hidden, 160), ("b_ih", 1, 250), ("b_hh", 1, 304))
    for name, columns, left in parts:
        shapes.append(symbol(left + 9 * (columns - 1), 16, name))
        for row, gate in enumerate("ifgo"):
            cells = [(left + 18 * k, 46 + 62 * row + 18 * j) for j in range(hidden) for k in range(columns)]
            shapes.append(group(gate, *(rectangle(x, y, 15, 15) for x, y in cells)))
    block = hidden * sum(columns for _, columns, _ in parts)
    return diagram(284, *shapes, *(label(364, 64 + 62 * row, f"= {block}") for row in range(4)))


def stacked_layers() -> str:
    shapes = [label(22, 186, "D"), label(22, 102, "H"), label(22, 16, "H")]
    for t, x in enumerate(COLUMNS):
        shapes += [symbol(x, 186, f"x_{t}"), symbol(x, 14, f"y_{t}"), arrow((x, 174), (x, 156))]
        for layer, (y, colour) in enumerate(((140, "o"), (64, "g")), start=1):
            onward = arrow((x + 24, y), (x + 60, y)) if x != COLUMNS[-1] else ""
            upward = arrow((x, y - 16), (x, 80 if layer == 1 else 30))
            shapes.append(group(colour, box(x, y, f"ℓ = {layer}", 48, 32), onward, upward))
    return diagram(204, *shapes)


def two_directions() -> str:
    shapes = []
    for t, x in enumerate(COLUMNS):
        x -= 10
        forward = arrow((x + 4, 140), (x + 48, 140)) if t < 3 else ""
        reverse = arrow((x - 4, 90), (x - 48, 90)) if t else ""
        shapes += [
            symbol(x, 196, f"x_{t}")
            + arrow((x, 184), (x - 16, 154))
            + arrow((x, 184), (x + 16, 164), (x + 16, 104)),
            group("o", box(x - 16, 140, "→", 40), forward, arrow((x - 16, 126), (x - 16, 54))),
            group("f", box(x + 16, 90, "←", 40), reverse, arrow((x + 16, 76), (x + 16, 54))),
            group("o chosen" if t == 3 else "o", box(x - 16, 40, "H", 30)),
            group("f chosen" if t == 0 else "f", box(x + 16, 40, "H", 30)),
            symbol(x, 10, f"y_{t}"),
        ]
    return diagram(212, *shapes)


def padded_batch() -> str:
    shapes = [label(110 + 58 * t, 14, f"t = {t}") for t in range(5)]
    for row, length in enumerate((5, 2, 3)):
        y = 48 + 42 * row
        shapes.append(label(38, y, f"L = {length}"))
        for t in range(5):
            if t < length:
                style, text = "o chosen" if t == length - 1 else "o", "x"
            else:
                style, text = "absent", "pad"
            shapes.append(group(style, box(110 + 58 * t, y, text, 52, 34)))
    return diagram(156, *shapes)


def _days(y: float, styles: dict[int, str]) -> str:
    return "".join(
        group(style, box(29 + 38 * t, y, str(examples.SERIES[t]), 35)) for t, style in styles.items()
    )


def windows() -> str:
    width, days = examples.WINDOW, len(examples.SERIES)
    rows = [
        _days(62 + 32 * start, dict.fromkeys(range(start, start + width), "o") | {start + width: "f chosen"})
        for start in range(days - width)
    ]
    return diagram(276, _days(20, dict.fromkeys(range(days), "")), *rows)


def split_in_time() -> str:
    cut = examples.TRAINING_DAYS
    return diagram(
        128,
        _days(52, {t: "o" if t < cut else "f" for t in range(len(examples.SERIES))}),
        group("o", words(143, 18, "training", "data latih"), line((12, 74), (12, 82), (274, 82), (274, 74))),
        group("o", arrow((143, 82), (143, 100)), symbol(143, 112, "μ, s")),
        group("f", words(333, 18, "test", "data uji")),
        group("absent", line((276, 4), (276, 72))),
        arrow((168, 114), (333, 114), (333, 70)),
    )


def many_to_one(tokens: tuple[str, ...] = ()) -> str:
    """With tokens, an embedding comes first and the head gives a score for each class."""
    shapes = [
        group("f", arrow((336, 84), (336, 62)), box(336, 48, "Linear", 64), arrow((304, 48), (268, 48)))
    ]
    for t, x in enumerate(COLUMNS):
        onward = arrow((x + 26, 100), (x + 58, 100)) if t < 3 else ""
        shapes += [group("h", box(x, 100, "LSTM", 52, 32), onward), arrow((x, 140), (x, 116))]
        if tokens:
            shapes += [group("g", box(x, 154, "E", 52)), arrow((x, 190), (x, 168)), label(x, 202, tokens[t])]
        else:
            shapes.append(symbol(x, 152, f"x_{t}"))
    answer = words(206, 48, "K class scores", "K skor kelas") if tokens else symbol(252, 46, "ŷ")
    return diagram(190 if tokens else 144, tag("g", "".join(shapes) + answer, transform="translate(-10 -26)"))


def bracket_states() -> str:
    text = examples.BRACKETS
    states = examples.trace(examples.bracket_counter(), examples.bracket_inputs(text))
    shapes = [label(58 + 27 * t, 14, character, "code") for t, character in enumerate(text)]
    for row, name in enumerate("ifgoch"):
        y = 44 + 29 * row
        shapes.append(symbol(20, y, name))
        for t, value in enumerate(states[name][:, 0].tolist()):
            strength = f"{min(abs(value) / (2 if name == 'c' else 1), 1) * 0.4:.2f}"
            fill = tag("g", rectangle(58 + 27 * t, y, 26, 27, "heat"), fill_opacity=strength)
            number = f"{round(value, 1) + 0:g}".replace("-", "−")  # adding 0 turns −0.0 into 0.0
            shapes.append(group("f" if value < 0 else "o", fill) + label(58 + 27 * t, y, number, "small"))
    return diagram(210, *shapes)


def files() -> dict[str, str]:
    return {
        "rnn.html": unrolled_rnn(),
        "unrolled.html": unrolled_lstm(),
        "unrolled-backward.html": unrolled_lstm(backward=True),
        "layout-torch.html": torch_layout(),
        "layout-concatenated.html": concatenated_layout(),
        "layout-keras.html": keras_layout(),
        "parameters.html": parameter_blocks(),
        "layers.html": stacked_layers(),
        "directions.html": two_directions(),
        "padding.html": padded_batch(),
        "windows.html": windows(),
        "split.html": split_in_time(),
        "many-to-one.html": many_to_one(),
        "classifier-en.html": many_to_one(("the", "food", "is", "good")),
        "classifier-id.html": many_to_one(("sate", "ini", "enak", "sekali")),
        "brackets.html": bracket_states(),
    }
