"""A notebook or script, as a list of cells. A file is known by its content, since students rename files."""

import json
import re
import string
from dataclasses import dataclass
from importlib.util import decode_source
from typing import Any

from ..errors import InputError
from ..text import Text

# Parsing takes memory by the token, not by the byte, so large pictures and strings cost nothing here.
MAX_JSON_ITEMS = 5_000_000
MAX_CODE_SYMBOLS = 500_000
MAX_CELLS = 20_000


@dataclass(frozen=True)
class Cell:
    number: int  # counts every cell from 1; a script is one cell, numbered 0
    source: str
    is_code: bool = True
    images: tuple[str, ...] = ()  # saved plots, as base64 PNG
    checks: tuple[str, ...] = ()  # what the student's checks showed, as HTML


@dataclass(frozen=True)
class Document:
    cells: tuple[Cell, ...]
    files: tuple[tuple[str, bytes], ...] = ()  # handed in beside it, by their paths from its folder


class Unreadable(InputError):
    """A file that cannot be graded. `cause` says why, in words that follow its name."""

    def __init__(self, name: str, cause: Text) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, cause

    def explain(self, lang: str) -> str:
        return f"{self.name} {self.cause(lang)}."

    def __str__(self) -> str:
        return self.explain("en")


NOT_CODE = Text("is {what}, not a notebook or script")
EMPTY = Text("is empty")
TRUNCATED = Text("is a truncated notebook: its JSON stops before the end")
DAMAGED = Text("is a damaged notebook: its JSON is not valid")
NOT_UTF8 = Text("is not UTF-8 text, so Python cannot read it")
TOO_LONG = Text("holds more code or output than the limit allows")
NO_CELLS = NOT_CODE.fill(what=Text("JSON without cells"))
ZIP = NOT_CODE.fill(what=Text("a zip archive"))
PROSE = NOT_CODE.fill(what=Text("plain text"))

# Each is matched at the start of a file, in this order.
OTHER_FORMATS = {
    rb"%PDF-": NOT_CODE.fill(what=Text("a PDF")),
    rb"PK\x03\x04.{26}(\[Content_Types|_rels/|docProps/).*word/|PK.{28}word/\w+\.xml|\{\\rtf": NOT_CODE.fill(
        what=Text("a Word document")
    ),
    rb"PK\x03\x04.{26}(\[Content_Types|_rels/|docProps/|mimetype)|\xd0\xcf\x11\xe0": NOT_CODE.fill(
        what=Text("an Office document")
    ),
    rb"PK[\x03\x05]": ZIP,
    rb"Rar!|7z\xbc\xaf|\x1f\x8b|.{257}ustar": NOT_CODE.fill(what=Text("a RAR, 7z or tar archive")),
    rb"\x89PNG|\xff\xd8\xff|GIF8": NOT_CODE.fill(what=Text("a picture")),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|!--|html|head|meta|body|div|p>)": NOT_CODE.fill(
        what=Text("an HTML page")
    ),
    rb"[^\xff\xfe].{0,200}\x00": NOT_CODE.fill(what=Text("a binary file")),
}
# A notebook exported to one of these quotes its code, and would pass for a script full of errors.
MARKUP = (".md", ".rst", ".tex")
PYTHON_LINE = re.compile(r"^(def \w+ ?\(|class \w+[(:]|import \w|from [\w.]+ import )", re.M)
NOTEBOOK_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\x00\s]*\{(?!\\rtf)")


def document_of(*sources: str) -> Document:
    """A notebook of these code cells."""
    return Document(tuple(Cell(number, source) for number, source in enumerate(sources, 1)))


def read_document(name: str, data: bytes) -> Document:
    """The cells of a notebook or script. Anything else raises `Unreadable`."""
    if not data.strip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"):
        raise Unreadable(name, EMPTY)
    document = _read_notebook(name, data) if NOTEBOOK_START.match(data) else _read_script(name, data)
    code = "".join(cell.source for cell in document.cells if cell.is_code)
    if _has_more(code.encode(), (string.punctuation + string.whitespace).encode(), MAX_CODE_SYMBOLS):
        raise Unreadable(name, TOO_LONG)
    return document


def _has_more(data: bytes, characters: bytes, limit: int) -> bool:
    return len(data) > limit and len(data) - len(data.translate(None, characters)) > limit


def _read_script(name: str, data: bytes) -> Document:
    for signature, cause in OTHER_FORMATS.items():
        if re.match(signature, data[:4096], re.DOTALL):
            raise Unreadable(name, cause)
    try:
        source = decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        raise Unreadable(name, NOT_UTF8) from None
    lower = name.lower()
    if not lower.endswith(".py") and (lower.endswith(MARKUP) or not PYTHON_LINE.search(source)):
        raise Unreadable(name, PROSE)
    return Document((Cell(0, _text(source)),))


def _read_notebook(name: str, data: bytes) -> Document:
    if _has_more(data, b"[{,", MAX_JSON_ITEMS):
        raise Unreadable(name, TOO_LONG)
    try:
        notebook = json.loads(data, strict=False)
    except (ValueError, RecursionError):
        # A whole notebook gives its version after its cells, and then closes.
        whole = b'"nbformat"' in data and data.rstrip().endswith(b"}")
        raise Unreadable(name, DAMAGED if whole else TRUNCATED) from None
    try:
        # Up to nbformat 3, cells sat in worksheets.
        sheets = notebook.get("worksheets") or [notebook]
        cells = [cell for sheet in sheets for cell in sheet["cells"]]
        if len(cells) > MAX_CELLS:
            raise Unreadable(name, TOO_LONG)
        return Document(tuple(_read_cell(number, cell) for number, cell in enumerate(cells, 1)))
    except (KeyError, TypeError, AttributeError):
        raise Unreadable(name, NO_CELLS) from None


def _read_cell(number: int, cell: dict[str, Any]) -> Cell:
    source = _text(cell.get("source") or cell.get("input") or "")
    return Cell(number, source, cell["cell_type"] == "code", *_saved(cell.get("outputs")))


def _text(source: str | list[str]) -> str:
    # JSON can spell half of a surrogate pair, which no file or pipe would take later.
    text = _joined(source)
    text = text if text.isascii() else text.encode(errors="replace").decode()
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _joined(lines: str | list[str]) -> str:
    """Joining a string would go through it a character at a time."""
    return lines if isinstance(lines, str) else "".join(lines)


def _saved(outputs: Any) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The plots and the checks among a cell's outputs."""
    try:
        plots = [output.get("data", {}).get("image/png") or output.get("png") or "" for output in outputs]
        images = [_joined(image).replace("\n", "") for image in plots]
        pages = [_joined(output.get("data", {}).get("text/html", "")) for output in outputs]
    except (TypeError, AttributeError):
        return (), ()  # outputs earn nothing, so broken ones must cost nothing
    return (
        tuple(image for image in images if image.startswith("iVBORw0KGgo")),  # PNG's signature
        tuple(page for page in pages if page.startswith('<div class="verdict')),
    )
