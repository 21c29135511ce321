"""An author's file as numbered lines of Python, whether it is a script or a notebook, and faults in it."""

import ast
import json
import re
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ..core.errors import InputError
from ..core.text import LANGUAGES

Kind = Literal["markdown", "code", "setup", "staff"]

HEADER = re.compile(r"# ?%%.*")
STAFF_HEADER = "# %% staff"
LANGUAGE_TAG = re.compile(r"<!-- *([a-z]{2}) *-->")


@dataclass(frozen=True)
class Block:
    kind: Kind
    source: str
    languages: tuple[str, ...] = LANGUAGES
    line: int = field(default=0, compare=False)  # of its first line in the file; 0 if the kit added it


class Fault(InputError):
    """An author's error that already says where it is."""


@dataclass(frozen=True)
class SourceFile:
    path: Path
    text: str = ""
    places: tuple[str, ...] = ()  # in a notebook, the cell and line of each line of `text`

    def place(self, line: int) -> str:
        if self.places:
            return f"{self.path}, {self.places[min(max(line, 1), len(self.places)) - 1]}"
        return f"{self.path}, line {max(line, 1)}"

    def fault(self, line: int, what: str) -> Fault:
        return Fault(f"{self.place(line)}: {what}")

    def line_of(self, name: str) -> int:
        """Where a top-level name is last defined."""
        return self.last_line_with(rf"^((def|class) +{re.escape(name)}\b|{re.escape(name)} *[:=])")

    def last_line_with(self, pattern: str) -> int:
        starts = [found.start() for found in re.finditer(pattern, self.text, re.MULTILINE)]
        return self.text.count("\n", 0, starts[-1]) + 1 if starts else 1

    def line_that_raised(self, error: BaseException) -> int:
        """The innermost of this file, or 0."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(self.path)]
        return lines[-1] if lines else 0


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def with_nodes_replaced(code: str, edits: Iterable[tuple[ast.expr | ast.stmt, str]]) -> str:
    """Puts each text in place of its node. The parser counts columns in bytes."""
    lines = code.encode().split(b"\n")
    for node, text in sorted(edits, key=lambda edit: (edit[0].lineno, edit[0].col_offset), reverse=True):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + text.encode() + after]
    return b"\n".join(lines).decode()


def read_source(path: Path) -> SourceFile:
    data = path.read_bytes()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SourceFile(path).fault(line, "this is not UTF-8 text. Save it as UTF-8.") from None
    places: tuple[str, ...] = ()
    if path.suffix == ".ipynb":
        text, places = _notebook_as_script(path, text)
    lines = (line.rstrip(" \t") for line in _lines(text))
    source = SourceFile(path, "\n".join(lines), places)
    try:
        compile(source.text, str(path), "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", None) or source.last_line_with("\0")
        text_of_line = dict(enumerate(source.text.split("\n"), 1)).get(line, "")
        is_magic = text_of_line.lstrip().startswith(("%", "!"))
        cause = "students also get a script, so leave out % and ! commands" if is_magic else error.args[0]
        raise source.fault(line, f"this is not valid Python: {cause}") from None
    return source


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def _notebook_as_script(path: Path, text: str) -> tuple[str, tuple[str, ...]]:
    """Only the cells' sources are read: a saved output may show an answer."""
    lines, places = [], []
    try:
        for number, cell in enumerate(json.loads(text)["cells"], 1):
            for line, code in _script_lines(cell, f"{path}, cell {number}"):
                lines.append(code)
                places.append(f"cell {number}, line {line}")
    except json.JSONDecodeError as error:
        raise SourceFile(path).fault(error.lineno, f"this is not a whole notebook: {error.msg}") from None
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise SourceFile(path).fault(1, "this is not a notebook with cells. Save it from Jupyter.") from None
    return "\n".join(lines), tuple(places)


def _script_lines(cell: dict[str, Any], place: str) -> list[tuple[int, str]]:
    source = "".join(cell["source"])
    if not source.strip():
        return []
    is_tagged = "staff" in cell.get("metadata", {}).get("tags", ())
    if cell["cell_type"] == "code":
        lines = list(enumerate(_lines(source), 1))
        if is_tagged:  # a header inside it must not start a cell for students
            return [(1, STAFF_HEADER), *((n, line) for n, line in lines if not HEADER.match(line))]
        return lines if HEADER.match(source.lstrip("\r\n")) else [(1, "# %%"), *lines]
    if cell["cell_type"] != "markdown":
        raise Fault(f"{place}, line 1: a raw cell means nothing here. Make it text or code, or remove it.")
    if is_tagged or LANGUAGE_TAG.sub("", source).lstrip().startswith(STAFF_HEADER):
        return []
    for name, pictures in cell.get("attachments", {}).items():
        for kind, picture in pictures.items():
            source = source.replace(f"attachment:{name}", f"data:{kind};base64,{''.join(picture).strip()}")
    tag = LANGUAGE_TAG.match(source)
    lines = list(enumerate(_lines(source[tag.end() :] if tag else source), 1))
    header = f"# %% [markdown] {tag[1]}" if tag else "# %% [markdown]"
    return [(1, header), *((number, f"# {line}") for number, line in lines)]
