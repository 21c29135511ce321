"""From a seed to a messy notebook whose answers are all right."""

import random
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import jinja2
import nbformat
from nbformat import NotebookNode, v4

from .idiom import IDIOMS, Idiom
from .release import Question, Release

ASSIGNMENT_SHARES = {"cell": 80, "gradients": 7, "variants": 6, "forecast": 4, "sentiment": 3}
# Other themes weigh 1. A flag would hide another idiom's silent loss, so what earns one is rare.
THEME_WEIGHTS = {"elsewhere": 0.12, "torch": 4}
FIRST_STUDENT_NUMBER = 13_500_000
NEW_CELL = {"": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}

Plan = dict[Question, Idiom]
Releases = Callable[[str, str], Release]


@dataclass
class Submission:
    seed: int
    release: Release
    plan: Plan
    home_folder: Path  # exists only while the student's kernel runs
    notebook: NotebookNode
    files: dict[str, str] = field(default_factory=dict)
    home: dict[str, str] = field(default_factory=dict)

    @property
    def student(self) -> str:
        return str(FIRST_STUDENT_NUMBER + self.seed)

    @property
    def startup(self) -> str:
        return "\n".join(idiom.startup for idiom in self.plan.values())

    def write_files(self, folder: Path) -> None:
        if any(idiom.hands_in_release for idiom in self.plan.values()):
            shutil.copytree(self.release.folder, folder, ignore=shutil.ignore_patterns("*.ipynb"))
        write_tree(folder, self.files)

    def hand_in(self, folder: Path) -> None:
        self.write_files(folder)
        nbformat.write(self.notebook, folder / f"{self.release.assignment}.ipynb")


def write_tree(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def generate(seed: int, releases: Releases, homes: Path) -> Submission:
    chance = random.Random(seed)
    (assignment,) = chance.choices(list(ASSIGNMENT_SHARES), list(ASSIGNMENT_SHARES.values()))
    release = releases(assignment, chance.choice(["en", "id"]))
    experiments = chance.random() < (0.2 if assignment == "cell" else 0.03)
    return compose(seed, release, _draw_plan(chance, release), homes / f"home-{seed}", experiments)


def _draw_plan(chance: random.Random, release: Release) -> Plan:
    plan: Plan = {}
    for _ in range(chance.randint(3, 8)):
        free = [question for question in release.questions if question not in plan]
        fitting = [i for i in IDIOMS.values() if i not in plan.values() and any(map(i.fits, free))]
        themes = sorted({idiom.theme for idiom in fitting})
        (theme,) = chance.choices(themes, [THEME_WEIGHTS.get(theme, 1) for theme in themes])
        idiom = chance.choice([idiom for idiom in fitting if idiom.theme == theme])
        plan[chance.choice([question for question in free if idiom.fits(question)])] = idiom
    return plan


def compose(seed: int, release: Release, plan: Plan, home: Path, experiments: bool = False) -> Submission:
    made = Submission(seed, release, plan, home, release.solved(experiments))
    _sign(made)
    # Each cell of the release becomes a run of cells, so that the questions' positions stay true.
    runs = [[cell] for cell in made.notebook.cells]
    if any(idiom.deletes_text for idiom in plan.values()):
        runs = [[cell for cell in run if cell.cell_type == "code"] for run in runs]
    if any(idiom.deletes_checks for idiom in plan.values()):
        for question in release.questions:
            runs[question.position + 1] = []

    end, last = [], []
    for question, idiom in plan.items():
        words = _words(release, question, home)
        answer = _cells(idiom.answer, words)
        given = _cells("{{ given }}", words)
        runs[release.setup_position][:0] = _cells(idiom.first, words)
        runs[release.imports_position] += _cells(idiom.top, words)
        runs[question.position] = given + _cells(idiom.before, words) + answer
        runs[question.position + 1] = _cells(idiom.check, words) + _cells(idiom.after, words)
        end += _cells(idiom.end, words)
        last += _cells(idiom.last, words)
        made.files |= {name: _fill(text, words) for name, text in idiom.files.items()}
        made.home |= {name: _fill(text, words) for name, text in idiom.home.items()}
    runs[-1][:0] = end + last
    made.notebook.cells = [cell for run in runs for cell in run]
    _number(made.notebook.cells)
    return made


def _sign(made: Submission) -> None:
    blanks = {
        'NAME = ""': f'NAME = "Student {made.seed}"',
        'STUDENT_ID = ""': f'STUDENT_ID = "{made.student}"',
        'reflection = """\n': 'reflection = """\nThe gates decide what is kept.',
    }
    for cell in made.notebook.cells:
        for blank, filled in blanks.items():
            cell.source = cell.source.replace(blank, filled)


def _number(cells: list[NotebookNode]) -> None:
    for number, cell in enumerate(cells, 1):
        cell.id = f"cell-{number}"
    run = [cell for cell in cells if cell.cell_type == "code" and cell.source.strip()]
    for previous, cell in enumerate(run):
        cell.source = re.sub(r"(?<=[\[_ ])PREVIOUS\b", str(previous), cell.source)


def _words(release: Release, question: Question, home: Path) -> dict[str, str]:
    name, letter = question.name, question.letter
    wrong_letter = "b" if letter == "a" else "a"
    drafts = {
        "function": f"def {name}(*args):\n    return 0  # first try",
        "class": f"class {name}(nn.Module):\n    pass  # first try",
        "choice": f'{name} = "{wrong_letter}"',
    }
    return {
        "name": name,
        "answer": question.answer,
        "renamed": question.answer.replace(name, f"my_{name}", 1),  # defines my_NAME
        "draft": next(draft for kind, draft in drafts.items() if kind in question.traits),  # a wrong answer
        "check": f'grader.check("{name}")',
        "given": question.given,
        "letter": letter,
        "wrong_letter": wrong_letter,
        "setup": release.setup,
        "imports": release.imports,
        "library_imports": release.library_imports,
        "home": home.as_posix(),
    }


def _swap(text: str, old: str, new: str) -> str:
    """Jinja's `replace` would let an idiom lapse unseen when a lesson changes."""
    if old not in text:
        raise ValueError(f"an idiom expects {old!r} in:\n{text}")
    return text.replace(old, new, 1)


TEMPLATES = jinja2.Environment(undefined=jinja2.StrictUndefined, keep_trailing_newline=True)
TEMPLATES.filters["swap"] = _swap


def _fill(template: str, words: dict[str, str]) -> str:
    return TEMPLATES.from_string(template).render(words) if "{" in template else template


def _cells(template: str, words: dict[str, str]) -> list[NotebookNode]:
    # Each cell's type, and then its text. The first cell has no header, so it is code.
    parts = ["", *re.split(r"^# %% ?(markdown|raw|)\n", template, flags=re.MULTILINE)]
    sources = [_fill(part, words).rstrip("\n") for part in parts[1::2]]
    return [NEW_CELL[kind](source) for kind, source in zip(parts[::2], sources, strict=True) if source]
