"""One-file pages that work offline, in light and dark."""

import json
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path
from string import Template

HERE = Path(__file__).parent
PIECE = 2**20


@cache
def asset(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def webpage(title: str, lang: str, body: str, style: Path) -> str:
    """A whole page around `body`, which is HTML."""
    page = Template(asset(HERE / "page.html")).substitute(
        title=escape(title), lang=lang, style=asset(HERE / "base.css") + asset(style), body=body
    )
    # A Python or JSON string may hold half a surrogate pair, which no file can.
    return page.encode(errors="replace").decode()


def script_tags(data: object, *scripts: Path) -> Iterator[str]:
    """HTML to put after a page. It runs `scripts` as one module, with `data` and the helpers of dom.js.

    It comes in pieces, so that the data of a large class is not copied again and again.
    """
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    yield '<script type="application/json" id="data">'
    for start in range(0, len(text), PIECE):
        yield text[start : start + PIECE].replace("<", "\\u003c")  # then no text can end the element
    yield '</script><script type="module">'
    yield from map(asset, (HERE / "dom.js", *scripts))
    yield "</script>"
