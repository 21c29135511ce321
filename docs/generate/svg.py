"""The shapes that diagrams are made of. Colours come from site.css, so they follow light and dark."""

import math
from html import escape

Point = tuple[float, float]

WIDTH = 400  # about a phone's, so that the lettering stays readable there
OPERATOR_RADIUS = 11


def tag(name: str, content: str = "", style: str = "", **attributes: object) -> str:
    pairs = ({"class": style} if style else {}) | attributes
    listed = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in pairs.items())
    return f"<{name}{listed}>{content}</{name}>"


def diagram(height: int, *shapes: str) -> str:
    """The page's caption describes the picture, in the page's language, so screen readers skip it."""
    svg = tag("svg", "".join(shapes), viewBox=f"0 0 {WIDTH} {height}", aria_hidden="true")
    return tag("div", svg, "diagram")


def group(style: str, *shapes: str) -> str:
    return tag("g", "".join(shapes), style)


def symbol(x: float, y: float, text: str) -> str:
    """Mathematics, centred on a point. What follows an underscore is a subscript."""
    base, _, below = text.partition("_")
    subscript = tag("tspan", below, dy=4) if below else ""
    return tag("text", base + subscript, "symbol", x=x, y=y)


def label(x: float, y: float, text: str, style: str = "") -> str:
    return tag("text", escape(text), style, x=x, y=y)


def words(x: float, y: float, en: str, id: str) -> str:
    """A label in both languages, of which a page shows its own."""
    return tag("text", en, x=x, y=y, lang="en") + tag("text", id, x=x, y=y, lang="id")


def rectangle(x: float, y: float, width: float, height: float, style: str = "box") -> str:
    """Centred on the point, like every other shape."""
    return tag("rect", "", style, x=x - width / 2, y=y - height / 2, width=width, height=height, rx=4)


def box(x: float, y: float, text: str, width: float = 42, height: float = 28) -> str:
    return rectangle(x, y, width, height) + label(x, y, text)


def operator(x: float, y: float, sign: str) -> str:
    return tag("circle", "", "operator", cx=x, cy=y, r=OPERATOR_RADIUS) + label(x, y, sign)


def line(*points: Point) -> str:
    return tag("polyline", points=" ".join(f"{x:g},{y:g}" for x, y in points))


def arrow(*points: Point, backward: bool = False) -> str:
    if backward:
        points = points[::-1]
    (x0, y0), (x, y) = points[-2:]
    angle = round(math.degrees(math.atan2(y - y0, x - x0)))
    head = tag("path", "", "head", d="M0 0L-7 -4V4Z", transform=f"translate({x:g} {y:g}) rotate({angle})")
    return line(*points) + head
