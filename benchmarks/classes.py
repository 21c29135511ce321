"""The made-up classes that the benchmarks grade. No two notebooks are the same."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from lstmkit.assignment import find_assignment
from lstmkit.core.execution.runner import run_source
from lstmkit.core.key import Key
from lstmkit.core.marking.marking import check
from lstmkit.key_cache import load_key
from lstmkit.made_up import Author, Work, code_cell, notebook_bytes
from lstmkit.verify.samples import right_answers, wrong_answers

from .lines import SLIPS, slips

Cells = list[dict[str, Any]]
Edit = Callable[[int, Cells], Cells]
NUMPY = "import numpy as np"
# Of every 15 students, six have a slip, and two of those slips are no known mistake.
KINDS = ("right",) * 9 + ("known",) * 4 + ("unnamed",) * 2


def made_up(
    name: str, size: int, edit: Edit | None = None, with_torch: bool = False, kinds: Sequence[str] = KINDS
) -> Iterator[Work]:
    """One right style in `cell` computes with torch. It is left out, but for a class `with_torch`."""
    assignment = find_assignment(name)
    author, draw = Author(assignment, load_key(assignment)), random.Random(0)
    right, wrong = right_answers(assignment), wrong_answers(assignment)
    answers = {
        "right": [s.code for s in right if with_torch or name != "cell" or "torch" not in s.code],
        "known": [sample.code for sample in wrong if sample.mistakes],
        "unnamed": list(_unnamed_slips(author.key)),
    }
    for index in range(size):
        number = str(99_000_001 + index)
        notebook = author.notebook(
            f"Student {index}", number, draw.choice(answers[kinds[index % len(kinds)]])
        )
        if edit:
            notebook["cells"] = edit(index, notebook["cells"])
        yield Work(101 + index, f"Student {index}", number, {author.file: notebook_bytes(notebook)})


def _unnamed_slips(key: Key) -> Iterator[str]:
    for question, _, code, _ in slips(SLIPS / f"{key.assignment}.txt"):
        if not check(run_source(key.reference + code), key.public(), question, "en", work=0).mistakes:
            yield code


def answers_and_plot(_: int, cells: Cells) -> Cells:
    """Without the lesson's experiments and checks, which only Otter would have to run."""
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    return [cell for cell in code if "grader" not in "".join(cell["source"])]


def messy(index: int, cells: Cells) -> Cells:
    """NumPy is imported by a file that the notebook writes and runs, which only a replay can follow."""
    sources = ["".join(cell["source"]).replace(NUMPY, "") for cell in answers_and_plot(index, cells)]
    return list(map(code_cell, [f"%%writefile mine.py\n{NUMPY}", "%run mine.py", *sources]))
