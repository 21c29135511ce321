"""What happens inside one time step: the LSTM, the GRU and the ReGU."""

from functools import partial

from .svg import arrow, box, diagram, group, label, line, operator, rectangle, symbol, tag, words


def lstm(backward: bool = False) -> str:
    """Each group names the parts that it belongs to, so a figure can highlight one part."""

    wire = partial(arrow, backward=backward)

    def name(x: float, y: float, text: str, drop: int = 18) -> str:
        if backward:
            return symbol(x, y, "d" + text)
        # The explorer writes the current value in here.
        return symbol(x, y, text) + tag("text", "", "value", x=x, y=y + drop, data_symbol=text)

    def layer(x: float, activation: str) -> str:
        return wire((x, 204), (x, 180)) + box(x, 166, activation)

    return diagram(
        268,
        rectangle(200, 123, 304, 202, "body"),
        group(
            "forget input candidate output",
            wire((4, 204), (68, 204)),
            line((68, 204), (254, 204)),
            wire((68, 244), (68, 204)),
            name(24, 186, "h_t−1", 34),
            symbol(68, 254, "dx_t" if backward else "x_t"),
        ),
        group("f forget update", layer(90, "σ"), wire((90, 152), (90, 67)), name(69, 100, "f_t")),
        group(
            "i input update", layer(142, "σ"), wire((142, 152), (142, 100), (183, 100)), name(120, 112, "i_t")
        ),
        group("g candidate update", layer(194, "tanh"), wire((194, 152), (194, 111)), name(218, 120, "g_t")),
        group(
            "o output hidden",
            layer(254, "σ"),
            wire((254, 152), (254, 134), (307, 134)),
            name(270, 102, "o_t"),
        ),
        group("c forget update", wire((4, 56), (79, 56)), operator(90, 56, "×"), name(24, 38, "c_t−1", 34)),
        group("c input candidate update", operator(194, 100, "×"), wire((194, 89), (194, 67))),
        group("c update", wire((101, 56), (183, 56)), operator(194, 56, "+")),
        group("c update hidden", wire((205, 56), (396, 56)), name(376, 38, "c_t", 34)),
        group(
            "h output hidden",
            wire((318, 56), (318, 76)),
            rectangle(318, 90, 46, 28, "operator") + label(318, 90, "tanh"),
            wire((318, 104), (318, 123)),
            operator(318, 134, "×"),
            wire((318, 145), (318, 204), (396, 204)),
            name(376, 186, "h_t", 34),
        ),
    )


def gru() -> str:
    return diagram(
        290,
        rectangle(200, 133, 304, 226, "body"),
        group("h", arrow((4, 48), (219, 48)), operator(230, 48, "×"), symbol(24, 30, "h_t−1")),
        group("h", arrow((241, 48), (305, 48)), operator(316, 48, "+"), arrow((327, 48), (396, 48))),
        group("h", symbol(376, 30, "h_t"), line((66, 48), (66, 212), (220, 212))),
        group("h", arrow((66, 150), (82, 150)), arrow((122, 150), (139, 150))),
        group("h", rectangle(102, 150, 40, 28), symbol(102, 148, "U_n")),
        group("", line((100, 266), (100, 230), (316, 230)), symbol(100, 276, "x_t")),
        group("o", arrow((140, 212), (140, 200)), arrow((160, 230), (160, 200)), box(150, 186, "σ")),
        group("o", arrow((150, 172), (150, 161)), operator(150, 150, "×"), symbol(184, 182, "r_t")),
        group("o", line((161, 150), (223, 150)), arrow((237, 150), (293, 150))),
        group("f", arrow((220, 212), (220, 200)), arrow((240, 230), (240, 200)), box(230, 186, "σ")),
        group("f", arrow((230, 172), (230, 59)), symbol(214, 100, "z_t")),
        group("f", line((230, 96), (257, 96)), operator(268, 96, "1−"), arrow((279, 96), (305, 96))),
        group("g", arrow((316, 230), (316, 164)), box(316, 150, "tanh", 46), arrow((316, 136), (316, 107))),
        group("g", symbol(334, 120, "n_t"), operator(316, 96, "×"), arrow((316, 85), (316, 59))),
    )


def regu() -> str:
    def blend(x: float) -> str:
        return rectangle(x, 86, 80, 28) + words(x, 86, "blend", "campur")

    return diagram(
        262,
        rectangle(200, 130, 304, 176, "body"),
        group("c", arrow((4, 86), (112, 86)), symbol(24, 68, "c_t−1"), blend(152)),
        group("c", line((192, 86), (212, 86), (212, 126), (296, 126)), arrow((310, 126), (396, 126))),
        group(
            "c", arrow((212, 86), (238, 86)), symbol(376, 108, "c_t"), line((66, 86), (66, 188), (242, 188))
        ),
        group("", line((200, 240), (200, 204)), line((124, 204), (303, 204)), symbol(200, 250, "x_t")),
        group("f", arrow((104, 188), (104, 174)), arrow((124, 204), (124, 174)), box(114, 160, "σ")),
        group("f", arrow((124, 146), (124, 100)), symbol(108, 122, "f_t")),
        group("g", arrow((176, 204), (176, 174)), box(176, 160, "tanh"), arrow((176, 146), (176, 100))),
        group("g", symbol(160, 122, "g_t")),
        group("o", arrow((242, 188), (242, 174)), arrow((262, 204), (262, 174)), box(252, 160, "σ")),
        group("o", line((252, 146), (252, 132)), arrow((252, 120), (252, 100)), symbol(268, 110, "o_t")),
        group("i", arrow((303, 204), (303, 100)), symbol(320, 162, "s_t")),
        group("h", blend(278), arrow((278, 72), (278, 24)), symbol(278, 10, "h_t")),
    )


def files() -> dict[str, str]:
    return {
        "cell.html": lstm(),
        "cell-backward.html": lstm(backward=True),
        "gru.html": gru(),
        "regu.html": regu(),
    }
