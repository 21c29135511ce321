"""A wrong trace beside the expected one: a drawing for a notebook or page, and a table for a terminal."""

import math
from html import escape

from ..judging.result import Trace
from ..text import Text

YOURS = Text("yours")
EXPECTED = Text("expected")
STEP = Text("step")
FIRST = Text("first difference")
CAPTION = Text("{quantity}, sample {sample}, unit {unit}")

WIDTH, HEIGHT = 440, 210
LEFT, RIGHT, TOP, BOTTOM = 56, 424, 46, 170
YOURS_COLOUR, EXPECTED_COLOUR = "#d9480f", "#1c7ed6"
TABLE_ROWS = 6


def trace_svg(trace: Trace, lang: str) -> str:
    finite = [value for value in trace.actual + trace.expected if abs(value) < 1e100]
    low, high = min(finite), max(finite)
    steps = len(trace.expected)

    def x(step: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (step + 0.5) / steps, 1)

    def y(value: float) -> float:
        return round(BOTTOM - 6 - (BOTTOM - TOP - 12) * (value - low) / (high - low or 1), 1)

    def text(
        at_x: float, at_y: float, words: object, anchor: str = "middle", colour: str = "currentColor"
    ) -> str:
        return (
            f'<text x="{at_x}" y="{at_y}" text-anchor="{anchor}" fill="{colour}">{escape(str(words))}</text>'
        )

    def series(values: tuple[float, ...], colour: str, dashes: str, radius: float, fill: str) -> str:
        points = [(x(step), y(value)) for step, value in enumerate(values) if low <= value <= high]
        path = " ".join(f"{px},{py}" for px, py in points)
        dots = "".join(f'<circle cx="{px}" cy="{py}" r="{radius}" fill="{fill}"/>' for px, py in points)
        return (
            f'<g stroke="{colour}" stroke-width="2">'
            f'<polyline points="{path}" fill="none" stroke-dasharray="{dashes}"/>{dots}</g>'
        )

    caption = _caption(trace, lang)
    half = (RIGHT - LEFT) / steps / 2
    parts = [
        f'<rect x="{x(trace.step) - half:.1f}" y="{TOP}" width="{2 * half:.1f}" height="{BOTTOM - TOP}" '
        'fill="#fab005" opacity="0.22"/>',
        f'<path d="M{LEFT},{TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="currentColor" opacity="0.5"/>',
        series(trace.expected, EXPECTED_COLOUR, "5 4", 5, "none"),
        series(trace.actual, YOURS_COLOUR, "none", 2, YOURS_COLOUR),
        text(4, 14, caption, "start"),
        text(RIGHT - 100, 14, f"● {YOURS(lang)}", "end", YOURS_COLOUR),
        text(RIGHT, 14, f"○ {EXPECTED(lang)}", "end", EXPECTED_COLOUR),
        text(min(x(trace.step), RIGHT - 40), TOP - 6, FIRST(lang)),
        *(text(LEFT - 6, y(value) + 4, f"{value:.3g}", "end") for value in (low, high)),
        *(text(x(step), BOTTOM + 16, step) for step in range(0, steps, math.ceil(steps / 12))),
        text((LEFT + RIGHT) / 2, HEIGHT - 6, STEP(lang)),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" role="img" '
        f'aria-label="{escape(caption)}" font-family="sans-serif" font-size="12" style="max-width:100%;height:auto">'
        f"{''.join(parts)}</svg>"
    )


def trace_table(trace: Trace, lang: str) -> str:
    start = max(0, min(trace.step - 2, len(trace.expected) - TABLE_ROWS))
    rows = [f"{STEP(lang):>7} {YOURS(lang):>11} {EXPECTED(lang):>11}   ({_caption(trace, lang)})"]
    for step in range(start, min(start + TABLE_ROWS, len(trace.expected))):
        marker = f"   <- {FIRST(lang)}" if step == trace.step else ""
        rows.append(f"{step:>7} {trace.actual[step]:>11.5g} {trace.expected[step]:>11.5g}{marker}")
    return "\n".join(rows)


def _caption(trace: Trace, lang: str) -> str:
    return CAPTION(lang, quantity=trace.quantity, sample=trace.sample, unit=trace.unit)
