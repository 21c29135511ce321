"""The files beside a student's own that they may have to hand in with it."""

import re
from dataclasses import replace
from pathlib import Path

from ..key import Key
from ..source.document import Document
from ..source.statements import statements

MOST_BYTES = 16 * 2**20


def with_companions(document: Document, path: Path, key: Key) -> Document:
    """A student's folder may hold anything, so only what their code names, or code that it names, is taken."""
    own = (
        found
        for found in statements(document)
        if found.digest not in key.given and "grader" not in found.binds
    )
    magics = (cell.source for cell in document.cells if cell.is_code and "%run" in cell.source)
    code = "\n".join([*(found.source for found in own), *magics])
    waiting = [
        entry for entry in sorted(path.parent.iterdir()) if entry != path and entry.name != "lstmcheck"
    ]
    files: dict[str, bytes] = {}
    room = MOST_BYTES
    while named := [entry for entry in waiting if _is_named(entry, code)]:
        waiting = [entry for entry in waiting if entry not in named]
        for entry in named:
            if entry.is_dir():
                waiting += sorted(entry.iterdir())
                code += '\n"__init__.py"'
            elif entry.is_file() and entry.stat().st_size <= room:
                content = files[entry.relative_to(path.parent).as_posix()] = entry.read_bytes()
                room -= len(content)
                code += f"\n{content.decode(errors='replace')}" if entry.suffix == ".py" else ""
    return replace(document, files=tuple(files.items()))


def _is_named(entry: Path, code: str) -> bool:
    imported = rf"\b(import|from) .*\b{re.escape(entry.name.removesuffix('.py'))}\b"
    quoted = rf"""(["'/]|%run .*){re.escape(entry.name)}(["'/]|$| )"""
    return not entry.is_symlink() and bool(re.search(f"{imported}|{quoted}", code, re.M))
