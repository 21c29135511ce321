"""The files of a new assignment: the template, or a copy of a bundled one."""

import ast
import json
import re
from pathlib import Path

from ..assignment import Assignment
from ..core.text import Text
from .files import files_in
from .formats import KERNEL

TEMPLATES = Path(__file__).parents[1] / "template"
LONGEST_LINE = 110


def template_files(lang: str, as_notebook: bool) -> dict[str, bytes]:
    """A language that has no template of its own gets the English words, to write over."""
    folder = TEMPLATES / (lang if (TEMPLATES / lang).is_dir() else "en")
    script = (folder / "lesson.py").read_text(encoding="utf-8").replace("[markdown] en", f"[markdown] {lang}")
    return {"lesson.ipynb": _notebook(script)} if as_notebook else {"lesson.py": script.encode()}


def copied_files(original: Assignment) -> dict[str, bytes]:
    suite = {
        name: _with_indonesian(data) if name.endswith(".py") and not name.startswith("samples/") else data
        for name, data in files_in(original.suite).items()
    }
    files = suite | files_in(original.lesson.parent)
    return {name: data for name, data in files.items() if name != "__init__.py"}


def _with_indonesian(source: bytes) -> bytes:
    """The catalogue finds a translation by its English, so rewording would lose it. Here both can be edited."""
    lines = source.split(b"\n")
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.end_lineno, call.end_col_offset), reverse=True):
        match ast.unparse(call.func), call.args:
            case "Text", [ast.Constant(str(english))]:
                text = Text(english)
            case "Text.in_context", [ast.Constant(str(context)), ast.Constant(str(english))]:
                text = Text.in_context(context, english)
            case _:
                continue
        before = lines[call.lineno - 1][: call.col_offset]
        after = lines[(call.end_lineno or 0) - 1][call.end_col_offset :]
        both = [json.dumps(text(lang), ensure_ascii=False).encode() for lang in ("en", "id")]
        arguments = b", ".join(both)
        ends_its_line = len(after) <= len(b",)")
        if ends_its_line and len(before + arguments) > LONGEST_LINE:
            new_line = b"\n" + b" " * (len(before) - len(before.lstrip()))
            arguments = b"".join(new_line + b"    " + one + b"," for one in both) + new_line
        lines[call.lineno - 1 : call.end_lineno] = [before + b"Text(" + arguments + b")" + after]
    return b"\n".join(lines)


def _notebook(script: str) -> bytes:
    """The lesson as its author edits it, with its markers and staff cells."""
    from nbformat import v4, writes

    _, *parts = re.split(r"^# %% ?(.*)\n", script, flags=re.MULTILINE)
    cells = []
    for header, body in zip(parts[::2], (body.strip("\n") for body in parts[1::2]), strict=True):
        if header.startswith("[markdown]"):
            text = re.sub(r"^# ?", "", body, flags=re.MULTILINE)
            cells.append(v4.new_markdown_cell(f"<!-- {header.split()[-1]} -->\n{text}"))
        else:
            cells.append(v4.new_code_cell(f"# %% {header}\n{body}" if header else body))
    return f"{writes(v4.new_notebook(cells=cells, metadata={'kernelspec': KERNEL}))}\n".encode()
