"""One-file pages that work offline, in light and dark."""

import json
import re
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from ..text import Text

HERE = Path(__file__).parent
PIECE = 2**20
# A script's _("English"), found without Babel, which students lack.
MESSAGE = re.compile(r'\b_\(\s*("(?:[^"\\]|\\.)*")')


def webpage(title: str, lang: str, body: str, style: Path) -> str:
    """A whole page around `body`, which is HTML."""
    page = Template(_read(HERE / "page.html")).substitute(
        title=escape(title),
        lang=lang.replace("_", "-"),
        style=_read(HERE / "base.css") + _read(style),
        body=body,
    )
    # A Python or JSON string may hold half a surrogate pair, which no file can.
    return page.encode(errors="replace").decode()


def script_tags(data: dict[str, object], lang: str, *scripts: Path) -> Iterator[str]:
    """HTML to put after a page. It runs `scripts` as one module, with `data` and the helpers of dom.js.

    It comes in pieces, so that the data of a large class is not copied again and again.
    """
    code = "".join(map(_read, (HERE / "dom.js", *scripts)))
    translations = {english: Text(english)(lang) for english in messages_in(code)}
    text = json.dumps(data | {"translations": translations}, separators=(",", ":"), allow_nan=False)
    yield '<script type="application/json" id="data">'
    for start in range(0, len(text), PIECE):
        yield text[start : start + PIECE].replace("<", "\\u003c")  # then no text can end the element
    yield f'</script><script type="module">{code}</script>'


def messages_in(script: str) -> list[str]:
    return [json.loads(literal) for literal in MESSAGE.findall(script)]


@cache  # every student's page has the same frame and style
def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
