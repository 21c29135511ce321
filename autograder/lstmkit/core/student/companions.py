"""The files beside a student's own that they may have to hand in with it."""

import re
from dataclasses import replace
from pathlib import Path

from ..key import Key
from ..source.document import Document
from ..source.statements import statements

MOST_BYTES = 16 * 2**20


def with_companions(document: Document, path: Path, key: Key) -> Document:
    """A student's folder may hold anything, so a file is taken only if their code, or a module so taken, names it."""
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
                code += '\n"__init__.py"'  # importing a package names this file too
            elif entry.is_file() and entry.stat().st_size <= room:
                content = entry.read_bytes()
                files[entry.relative_to(path.parent).as_posix()] = content
                room -= len(content)
                if entry.suffix == ".py":
                    code += "\n" + content.decode(errors="replace")
    return replace(document, files=tuple(files.items()))


def _is_named(entry: Path, code: str) -> bool:
    imported = rf"\b(import|from) .*\b{re.escape(entry.name.removesuffix('.py'))}\b"
    quoted = rf"""(["'/]|%run .*){re.escape(entry.name)}(["'/]|$| )"""
    return not entry.is_symlink() and bool(re.search(f"{imported}|{quoted}", code, re.M))
