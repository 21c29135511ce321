"""Reads a lesson's one source, and writes it out as a notebook or script, solved or not, in one language."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.text import LANGUAGES, Text
from .frame import framed
from .source import HEADER, Block, Kind, SourceFile, read_source

if TYPE_CHECKING:
    from ..core.grader import Grader

# A lesson imports `grader` and `tr` from here for the linters' sake. Neither import reaches a student.
grader: "Grader"


def tr(en: str, *translations: str) -> str:
    """In a lesson's code, the call is replaced by the argument for the lesson's language, in the order of LANGUAGES."""
    return en


HEADERS: dict[str, tuple[Kind, tuple[str, ...]]] = {
    "# %%": ("code", LANGUAGES),
    "# %% setup": ("setup", LANGUAGES),
    "# %% staff": ("staff", ()),
    "# %% [markdown]": ("markdown", LANGUAGES),
    **{f"# %% [markdown] {lang}": ("markdown", (lang,)) for lang in LANGUAGES},
}
SETUP = Text("# Set-up. It needs the lstmcheck folder of the release beside this file.")
SETUP_CODE = "from lstmcheck.grader import Grader\n\ngrader = Grader(globals())"

BEGIN, END = "# BEGIN SOLUTION", "# END SOLUTION"
HOW_TO_MARK = (
    f"End an assignment (=) or a return with '# SOLUTION', and put other lines between {BEGIN!r} and {END!r}."
)
STAFF_CODE = re.compile(
    r"\s*(from lstmkit\.authoring(\.staff | import staff)|import lstmkit\.authoring\.staff"
    r"|@(staff\.)?(question|mistake)\(|#\W*%\W*staff$)"
)
SOLUTION_MARK = re.compile(r" *# SOLUTION$", re.MULTILINE)
SOLUTION_BLOCK = re.compile(r"^ *# BEGIN SOLUTION\n(.*?)^ *# END SOLUTION\n", re.MULTILINE | re.DOTALL)
GAP = re.compile(r"\.\.\.|# SOLUTION|\bpass\b|NotImplemented")
ANY_MARK = re.compile(r"# *(BEGIN +|END +)?SOLUTION", re.IGNORECASE)
LANGUAGE_COMMENT = re.compile(rf"^( *)# ({'|'.join(LANGUAGES)}): ?(.*\n)", re.MULTILINE)
LINTER_COMMENT = re.compile(r"^ *# fmt: .*\n| *# (noqa\b|type: ignore|fmt: ).*", re.MULTILINE)


@dataclass(frozen=True)
class LessonSource:
    blocks: tuple[Block, ...]  # those from which a student's cells are made
    staff: tuple[Block, ...] = ()
    asked: tuple[str, ...] = ()  # the answers that the staff cells name
    file: SourceFile = field(default=SourceFile(), compare=False)

    @property
    def language(self) -> str:
        """In which it is built unless another is asked for."""
        return (_languages_of(self.blocks) or LANGUAGES)[0]

    def require(self, lang: str) -> None:
        """Stops unless the lesson as a whole, and the text above each answer, is written in `lang`."""
        runs = [tuple(run) for _, run in groupby(self.blocks, lambda block: block.kind == "markdown")]
        texts = [tuple(block for block in self.blocks if block.kind == "markdown")]
        if not texts[0]:
            raise self.file.fault(1, "the lesson has no text. Start a text cell with '# %% [markdown]'.")
        for text, code in pairwise(runs):
            is_shared = any(block.languages == LANGUAGES for block in text)
            if not is_shared and any(ANY_MARK.search(cell.source) for cell in code if cell.kind == "code"):
                texts.append(text)
        for text in texts:
            if (written := _languages_of(text)) and lang not in written:
                what = f"this text is written in {written[0]!r}, and has no version in {lang!r}."
                advice = f"Add a '# %% [markdown] {lang}' cell, or build with --lang {written[0]}."
                raise self.file.fault(text[0].line - 1, f"{what} {advice}")

    def cells(self, lang: str, solved: bool = False) -> list[Block]:
        """The cells as a reader of `lang` sees them."""
        return [
            Block(block.kind, _render(block, lang, solved), (lang,))
            for block in self.blocks
            if lang in block.languages
        ]

    def reference(self) -> str:
        return self.script("en", solved=True)

    def script(self, lang: str, solved: bool = False) -> str:
        """The percent format, which editors run cell by cell and Python runs whole."""
        parts = [
            "# %% [markdown]\n" + "\n".join(f"# {line}".rstrip() for line in cell.source.split("\n"))
            if cell.kind == "markdown"
            else f"# %%\n{cell.source}"
            for cell in self.cells(lang, solved)
        ]
        return "\n\n".join(parts) + "\n"

    def notebook(self, lang: str, solved: bool = False, setup: str = "") -> dict[str, Any]:
        """The notebook's JSON data. `setup` replaces the code of the set-up cell."""
        return {
            "cells": [_notebook_cell(n, cell, setup) for n, cell in enumerate(self.cells(lang, solved), 1)],
            "metadata": {
                "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
                "language_info": {"name": "python"},
            },
            "nbformat": 4,
            "nbformat_minor": 5,
        }


def read_lesson(path: Path) -> LessonSource:
    """Whatever stands above the first cell is for staff, and is left out."""
    file = read_source(path)
    cells = list(_blocks(file))
    for cell in cells:
        for offset, fault in _faults(cell):
            raise file.fault(cell.line + offset, fault)
    blocks = [cell for cell in cells if cell.kind != "staff"]
    staff = [cell for cell in cells if cell.kind == "staff"]
    asked = _asked(staff, "question")
    if staff:
        blocks = framed(blocks, asked)
    setups = [block for block in blocks if block.kind == "setup"]
    if len(setups) != 1:
        what = "it needs exactly one '# %% setup' cell, or else a '# %% staff' cell"
        raise file.fault(setups[-1].line - 1 if setups else 1, what)
    return LessonSource(tuple(blocks), tuple(staff), (*asked, *_asked(staff, "written")), file)


def files_in(folder: Path) -> dict[str, bytes]:
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def _languages_of(blocks: tuple[Block, ...]) -> list[str]:
    """Those that have a text cell of their own."""
    return [lang for lang in LANGUAGES if any(block.languages == (lang,) for block in blocks)]


def _blocks(file: SourceFile) -> Iterator[Block]:
    above, *parts = re.split(rf"^({HEADER.pattern})\n", file.text + "\n", flags=re.MULTILINE)
    line = above.count("\n") + 1
    for header, body in zip(parts[::2], parts[1::2], strict=True):
        if header not in HEADERS:
            raise file.fault(line, f"the cell header {header!r} is none of {', '.join(map(repr, HEADERS))}")
        kind, languages = HEADERS[header]
        blank_lines = len(body) - len(body.lstrip("\n"))
        yield Block(kind, body.strip("\n") + "\n", languages, line + 1 + blank_lines)
        line += 1 + body.count("\n")


def _asked(staff: list[Block], by: str) -> list[str]:
    """The names that the staff cells give to this function."""
    nodes = (node for block in staff for node in ast.walk(ast.parse(block.source)))
    calls = (node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(by))
    firsts = (arg for call in calls for arg in call.args[:1])
    return [arg.value for arg in firsts if isinstance(arg, ast.Constant) and isinstance(arg.value, str)]


def _faults(block: Block) -> Iterator[tuple[int, str]]:
    """What would put an answer, or code that cannot run, in front of a student. Each with its line, from 0."""
    lines = block.source.split("\n")
    if block.kind == "markdown":
        for n, line in enumerate(lines):
            if line.strip() and not line.startswith("#"):
                yield n, "a text cell holds code; start a code cell with '# %%'"
            if re.search(r"(BEGIN|END) SOLUTION|\S +# SOLUTION$", line[1:]):
                yield n, "a solution marker hides nothing in a text cell"
        return
    try:
        ast.parse(block.source)
        if block.kind != "code":
            return
        yield from _unpaired_markers(lines)
        stub = _render(block, "en", solved=False)
        tree = ast.parse(stub)
    except SyntaxError as error:
        yield 0, f"the cell does not stand alone, with or without its solutions: {error.msg}"
        return
    for line in stub.split("\n"):
        offset = lines.index(line) if line in lines else 0
        if mark := ANY_MARK.search(line):
            yield offset, f"{mark[0]!r} hides nothing here. {HOW_TO_MARK}"
        if STAFF_CODE.match(line):
            yield offset, "students would see this. It belongs in a cell that starts with '# %% staff'."
    if any(isinstance(node, ast.Name) and node.id == "tr" for node in ast.walk(tree)):
        yield 0, "tr() takes two arguments, and cannot stand inside an f-string or another tr()"


def _unpaired_markers(lines: list[str]) -> Iterator[tuple[int, str]]:
    marks = [(n, line.strip()) for n, line in enumerate(lines) if line.strip() in (BEGIN, END)]
    for (n, first), (_, second) in zip_longest(marks[::2], marks[1::2], fillvalue=(0, "")):
        if (first, second) != (BEGIN, END):
            yield (
                n,
                f"{first!r} hides nothing without its own {END if first == BEGIN else BEGIN!r} in this cell",
            )


def _render(block: Block, lang: str, solved: bool) -> str:
    if block.kind == "setup":
        return f"{SETUP(lang)}\n{SETUP_CODE}"
    if block.kind == "markdown":
        return re.sub(r"^# ?", "", block.source, flags=re.MULTILINE).strip("\n")
    code = LINTER_COMMENT.sub("", _translate(block.source, lang))
    code = LANGUAGE_COMMENT.sub(lambda line: f"{line[1]}# {line[3]}" if line[2] == lang else "", code)
    code = SOLUTION_BLOCK.sub(r"\1", SOLUTION_MARK.sub("", code)) if solved else _hide_solutions(code)
    return code.replace("lstmkit.core", "lstmcheck").strip("\n")


def _translate(code: str, lang: str) -> str:
    edits = []
    pending: list[ast.AST] = [ast.parse(code)]
    while pending:
        match node := pending.pop():
            case ast.Call(func=ast.Name(id="tr"), args=[english, _, *_] as args):
                chosen = dict(zip(LANGUAGES, args, strict=False)).get(lang, english)
                words = ast.get_source_segment(code, chosen) or ""
                edits.append((node, f"({words})" if "\n" in words else words))
            case ast.JoinedStr():
                pass  # before Python 3.12, positions inside an f-string are not reliable
            case _:
                pending.extend(ast.iter_child_nodes(node))
    return _replace(code, edits)


def _hide_solutions(code: str) -> str:
    code = SOLUTION_BLOCK.sub(_in_place_of_block, code)
    lines = code.split("\n")
    edits = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.Return) and node.value and node.end_lineno:
            if not any(SOLUTION_MARK.search(line) for line in lines[node.lineno - 1 : node.end_lineno]):
                continue
            lines[node.end_lineno - 1] = SOLUTION_MARK.sub("", lines[node.end_lineno - 1])
            edits.append((node, _stub(code, node)))
    return _replace("\n".join(lines), edits)


def _in_place_of_block(block: re.Match[str]) -> str:
    """Nothing, unless a function would be left with no `return`, an empty body, or no gap to fill."""
    indent = "".join(re.findall(r"^( *)[^\s#]", block[1], re.MULTILINE)[:1])
    if not indent:
        return ""
    # The rest of its top-level statement.
    before = re.split(r"\n(?=[^\s#)])", block.string[: block.start()])[-1]
    after = re.split(r"\n(?=[^\s#)])", "\n" + block.string[block.end() :])[0]
    above, below = (re.findall(r"^ *[^\s#][^#\n]*", code, re.MULTILINE) for code in (before, after))
    if not below and re.search(r"^ +return\b", block[1], re.MULTILINE):
        return f"{indent}return ...\n"
    is_whole_body = "".join(above).rstrip().endswith(":") and not "".join(below).startswith(indent)
    return f"{indent}...\n" if is_whole_body or not GAP.search(before + after) else ""


def _stub(code: str, node: ast.Assign | ast.AnnAssign | ast.Return) -> str:
    if isinstance(node, ast.Return):
        return "return ..."
    if isinstance(node, ast.AnnAssign):
        return f"{ast.unparse(node.target)}: {ast.unparse(node.annotation)} = ..."
    return "".join(f"{ast.get_source_segment(code, target)} = " for target in node.targets) + "..."


def _replace(code: str, edits: list[Any]) -> str:
    """Put each text in place of its node. The parser counts columns in bytes."""
    lines = code.encode().split(b"\n")
    for node, text in sorted(edits, key=lambda edit: (edit[0].lineno, edit[0].col_offset), reverse=True):
        before = lines[node.lineno - 1][: node.col_offset]
        after = lines[node.end_lineno - 1][node.end_col_offset :]
        lines[node.lineno - 1 : node.end_lineno] = [before + text.encode() + after]
    return b"\n".join(lines).decode()


def _notebook_cell(number: int, cell: Block, setup: str) -> dict[str, Any]:
    common = {"id": f"cell-{number}", "metadata": {}, "source": cell.source}
    if cell.kind == "markdown":
        return {"cell_type": "markdown", **common}
    if cell.kind == "setup" and setup:
        # These only fold the cell away, in Colab and in Jupyter.
        common |= {"metadata": {"cellView": "form", "jupyter": {"source_hidden": True}}, "source": setup}
    return {"cell_type": "code", "execution_count": None, "outputs": [], **common}
