"""An item's words hold `code` and $symbols$, where _ starts a subscript. Any medium can show that much."""

import re
from functools import lru_cache
from html import escape
from itertools import cycle
from typing import Literal

from ..core.text import Text
from .item import Table

Style = Literal["text", "code", "italic", "sub"]
Span = tuple[Style, str]

MARKED = re.compile(r"`([^`]+)`|\$([^$]+)\$")
IN_MATHEMATICS = re.compile(r"_(\w+)|(?<![A-Za-z])(d?[A-Za-zη])(?![A-Za-z])")
# A split gives, in turn, what lies between the matches and then each group. None is mathematics.
MARKED_STYLES: tuple[Style | None, ...] = ("text", "code", None)
MATHEMATICS_STYLES: tuple[Style, ...] = ("text", "sub", "italic")
TAGS = {"code": "code", "italic": "i", "sub": "sub"}


@lru_cache(4096)
def spans(words: str) -> tuple[Span, ...]:
    found: list[Span] = []
    for style, part in zip(cycle(MARKED_STYLES), MARKED.split(words)):
        if style:
            found.append((style, part))
        elif part:
            found += zip(cycle(MATHEMATICS_STYLES), IN_MATHEMATICS.split(part))
    return tuple((style, part) for style, part in found if part)


def as_html(words: str) -> str:
    return "".join(
        f"<{TAGS[style]}>{escape(part)}</{TAGS[style]}>" if style in TAGS else escape(part)
        for style, part in spans(words)
    )


def worded(words: Text | str, lang: str) -> str:
    return words if isinstance(words, str) else words(lang)


def worded_html(words: Text | str, lang: str) -> str:
    return as_html(worded(words, lang))


def given_html(part: Text | Table, lang: str, table_class: str) -> str:
    if not isinstance(part, Table):
        return f"<p>{worded_html(part, lang)}</p>"

    def row(tag: str, cells: list[Text | str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{worded_html(cell, lang)}</{tag}>" for cell in cells) + "</tr>"

    header, *body = part.rows
    rows = [row("th", header), *(row("td", cells) for cells in body)]
    return f'<table class="{table_class}">{"".join(rows)}</table>'


def as_plain(words: str) -> str:
    """For a verdict's message, which knows only `code`."""
    subscripts = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

    def plain(style: Style, part: str) -> str:
        if style == "sub":
            return part.translate(subscripts) if part.isdecimal() else f"_{part}"
        return f"`{part}`" if style == "code" else part

    return "".join(plain(*span) for span in spans(words))
