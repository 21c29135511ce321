"""The cells that every handout needs, added where a lesson with staff cells leaves them out."""

import ast
import re
from collections.abc import Collection, Sequence

from ..core.text import LANGUAGES, Text
from .source import Block

SIGN = Text("TODO: your name and student number, between the quotes. In a group, separate them with commas.")
HAND_IN = Text("Save your work, run this cell, and then hand in this one file.")


def framed(blocks: Sequence[Block], questions: Collection[str]) -> list[Block]:
    """Set-up and the student's name follow the opening text, and a check follows each answer."""
    code = "".join(block.source for block in blocks if block.kind == "code")
    cells = []
    for block in blocks:
        cells.append(block)
        for name in defined_in(block):
            if name in questions and not re.search(rf"""grader\.check\(["']{name}["']""", code):
                cells.append(Block("code", f'grader.check("{name}")\n'))
    start = next((n for n, block in enumerate(cells) if block.kind != "markdown"), len(cells))
    if not any(block.kind == "setup" for block in cells):
        cells.insert(start, Block("setup", ""))
    if not any("NAME" in defined_in(block) for block in blocks):
        cells.insert(start + 1, _commented(SIGN, 'NAME = ""\nSTUDENT_ID = ""\n'))
    if "grader.check_submission(" not in code:
        cells.append(_commented(HAND_IN, "grader.check_submission()\n"))
    return cells


def defined_in(block: Block) -> list[str]:
    names = []
    for node in ast.parse(block.source).body if block.kind == "code" else ():
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (part for part in ast.walk(node) if isinstance(part, ast.Name))
            names += [part.id for part in stored if isinstance(part.ctx, ast.Store)]
    return names


def _commented(comment: Text, code: str) -> Block:
    return Block("code", "".join(f"# {lang}: {comment(lang)}\n" for lang in LANGUAGES) + code)
