"""An item's words hold `code` and $symbols$, where _ starts a subscript. Any medium can show that much."""

import re
from functools import lru_cache
from html import escape
from typing import Literal

from ..core.text import Text
from .item import Table

Style = Literal["text", "code", "italic", "sub"]
Span = tuple[Style, str]

MARKED = re.compile(r"`([^`]+)`|\$([^$]+)\$")
IN_MATHEMATICS = re.compile(r"_(\w+)|(?<![A-Za-z])(d?[A-Za-zη])(?![A-Za-z])")
TAGS = {"code": "code", "italic": "i", "sub": "sub"}


@lru_cache(4096)
def spans(words: str) -> tuple[Span, ...]:
    found: list[Span] = []
    for place, part in enumerate(MARKED.split(words)):
        if part and place % 3 == 2:
            styles: tuple[Style, ...] = ("text", "sub", "italic")
            found += [(styles[n % 3], piece) for n, piece in enumerate(IN_MATHEMATICS.split(part)) if piece]
        elif part:
            found.append(("code" if place % 3 else "text", part))
    return tuple(found)


def as_html(words: str) -> str:
    return "".join(
        f"<{TAGS[style]}>{escape(part)}</{TAGS[style]}>" if style in TAGS else escape(part)
        for style, part in spans(words)
    )


def worded_html(words: Text | str, lang: str) -> str:
    return as_html(words if isinstance(words, str) else words(lang))


def given_html(part: Text | Table, lang: str, table_class: str) -> str:
    if not isinstance(part, Table):
        return f"<p>{worded_html(part, lang)}</p>"
    rows = [
        "".join(f"<{tag}>{worded_html(cell, lang)}</{tag}>" for cell in row)
        for number, row in enumerate(part.rows)
        for tag in ["td" if number else "th"]
    ]
    return f'<table class="{table_class}">' + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def as_plain(words: str) -> str:
    """For a verdict's message, which knows only `code`."""
    subscripts = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

    def plain(style: Style, part: str) -> str:
        if style == "sub":
            return part.translate(subscripts) if part.isdecimal() else f"_{part}"
        return f"`{part}`" if style == "code" else part

    return "".join(plain(*span) for span in spans(words))
