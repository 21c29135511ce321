"""The habits that make a notebook messy. Each file of idioms/ holds those of one theme.

An idiom is applied to one question. Its texts are Jinja templates, whose names `generate._words` gives.
A line `# %%` starts another cell, and `# %% markdown` or `# %% raw` a cell of that type.
`PREVIOUS` stands for the number that the kernel gives the code cell above, as in `Out[PREVIOUS]`.
"""

from dataclasses import dataclass, field
from pathlib import Path

import yaml

from .release import Question


@dataclass(frozen=True)
class Idiom:
    name: str
    theme: str
    # Traits that the question must all have: its name, its assignment, `code`, `function`, `class`, `choice`,
    # `torch`, `standalone` (it uses nothing else of the notebook) or `leaf` (no other answer uses it).
    needs: str = "code"

    # Cells, in the order in which they stand in the notebook.
    first: str = ""  # above the set-up cell
    top: str = ""  # below the imports
    before: str = ""
    answer: str = "{{ answer }}"
    check: str = "{{ check }}"
    after: str = ""
    end: str = ""  # below the last question
    last: str = ""  # below every idiom's `end`, so it may break anything

    deletes_checks: bool = False  # of the questions that no other idiom has
    deletes_text: bool = False
    hands_in_release: bool = False
    files: dict[str, str] = field(default_factory=dict)  # handed in beside the notebook

    # What only the student's machine has.
    home: dict[str, str] = field(default_factory=dict)  # files in a folder that is on the kernel's path
    startup: str = ""  # code that the kernel runs as it starts
    causes: list[str] = field(default_factory=list)  # a true note to the TA holds one of these

    def fits(self, question: Question) -> bool:
        return question.traits.issuperset(self.needs.split())


IDIOMS = {
    name: Idiom(name, path.stem, **fields)
    for path in sorted((Path(__file__).parent / "idioms").glob("*.yaml"))
    for name, fields in yaml.safe_load(path.read_text(encoding="utf-8")).items()
}
