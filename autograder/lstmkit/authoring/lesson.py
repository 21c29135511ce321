"""Reads a lesson's one source, and writes it out as a notebook or script, solved or not, in one language."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ..core.errors import InputError
from ..core.text import LANGUAGES
from ..core.text import Text

if TYPE_CHECKING:
    from ..core.grader import Grader

# A lesson imports `grader` and `tr` from here for the linters' sake. Neither import reaches a student.
grader: "Grader"


def tr(en: str, *translations: str) -> str:
    """In a lesson's code, the call is replaced by the argument for the lesson's language, in the order of LANGUAGES."""
    return en


Kind = Literal["markdown", "code", "setup"]

HEADERS: dict[str, tuple[Kind, tuple[str, ...]]] = {
    "# %%": ("code", LANGUAGES),
    "# %% setup": ("setup", LANGUAGES),
    **{f"# %% [markdown] {lang}": ("markdown", (lang,)) for lang in LANGUAGES},
}
SETUP = Text("# Set-up. It needs the lstmcheck folder of the release beside this file.")
SETUP_CODE = "from lstmcheck.grader import Grader\n\ngrader = Grader(globals())"

SOLUTION_MARK = re.compile(r" *# SOLUTION$", re.MULTILINE)
SOLUTION_BLOCK = re.compile(r"^ *# BEGIN SOLUTION\n(.*?)^ *# END SOLUTION\n", re.MULTILINE | re.DOTALL)
ANY_MARK = re.compile(r"# *(BEGIN +|END +)?SOLUTION", re.IGNORECASE)
LANGUAGE_COMMENT = re.compile(rf"^( *)# ({'|'.join(LANGUAGES)}): ?(.*\n)", re.MULTILINE)
LINTER_COMMENT = re.compile(r"^ *# fmt: .*\n| *# (noqa\b|type: ignore|fmt: ).*", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    kind: Kind
    source: str
    languages: tuple[str, ...] = LANGUAGES


@dataclass(frozen=True)
class LessonSource:
    blocks: tuple[Block, ...]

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
    try:
        text = re.sub(r"[ \t]+$", "", path.read_text(encoding="utf-8-sig"), flags=re.MULTILINE)
        ast.parse(text)
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{path} is not valid Python: {error}") from error
    _, *parts = re.split(r"^(# ?%%.*)\n", text + "\n", flags=re.MULTILINE)
    blocks = []
    for header, body in zip(parts[::2], parts[1::2], strict=True):
        if header not in HEADERS:
            raise InputError(f"{path}: the cell header {header!r} is none of {', '.join(map(repr, HEADERS))}")
        kind, languages = HEADERS[header]
        blocks.append(Block(kind, body.strip("\n") + "\n", languages))
        if fault := _fault(blocks[-1]):
            line = text[: text.find(body)].count("\n")
            raise InputError(f"{path}, in the cell at line {line}: {fault}")
    if [block.kind for block in blocks].count("setup") != 1:
        raise InputError(f"{path} needs exactly one '# %% setup' cell")
    return LessonSource(tuple(blocks))


def files_in(folder: Path) -> dict[str, bytes]:
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def _fault(block: Block) -> str:
    """What would put an answer, or code that cannot run, in front of a student."""
    if block.kind == "markdown":
        has_code = any(line.strip() and not line.startswith("#") for line in block.source.split("\n"))
        return "a text cell holds code; start a code cell with '# %%'" if has_code else ""
    try:
        stub = _render(block, "en", solved=False)
        tree = ast.parse(stub)
    except SyntaxError as error:
        return f"the cell does not stand alone, with or without its solutions: {error.msg}"
    if mark := ANY_MARK.search(stub):
        return f"{mark[0]!r} hides nothing here: it must end an assignment or a return, or be one of a pair"
    if any(isinstance(node, ast.Name) and node.id == "tr" for node in ast.walk(tree)):
        return "tr() takes two arguments, and cannot stand inside an f-string or another tr()"
    return ""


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
    code = SOLUTION_BLOCK.sub("", code)
    lines = code.split("\n")
    edits = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.Return) and node.value and node.end_lineno:
            if not any(SOLUTION_MARK.search(line) for line in lines[node.lineno - 1 : node.end_lineno]):
                continue
            lines[node.end_lineno - 1] = SOLUTION_MARK.sub("", lines[node.end_lineno - 1])
            edits.append((node, _stub(code, node)))
    return _replace("\n".join(lines), edits)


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
