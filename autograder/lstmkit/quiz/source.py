"""Where a results folder's quiz and answers are, so that the desk can enter more and mark again."""

import json
import os
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import InputError
from ..grading.folder import REMEMBERED

if TYPE_CHECKING:  # every desk looks for a source, and a quiz brings torch
    from .record import Quiz

SOURCE = f"{REMEMBERED}/source.json"


@dataclass(frozen=True)
class Source:
    folder: Path  # the quiz's
    answers: Path
    quiz: str  # its `identity`
    marked: str  # the `inputs_digest` that the results are of
    is_table: bool  # and not Moodle's Responses file


def identity(quiz: "Quiz") -> str:
    """A results folder is passed around, so it does not hold the seed."""
    return sha256(quiz.seed.encode()).hexdigest()


def inputs_digest(quiz: "Quiz", answers: str) -> str:
    """Of all that can change the marks. A sheet's numbers never change."""
    return sha256(f"{quiz.points}{len(quiz.students)}{answers}".encode()).hexdigest()


def write_source(source: Source, out: Path, new: Path) -> None:
    """`new` is the staging folder of `out`."""
    paths = {name: _seen_from(out, getattr(source, name)) for name in ("folder", "answers")}
    (new / REMEMBERED).mkdir(exist_ok=True)
    (new / SOURCE).write_text(json.dumps(vars(source) | paths), encoding="utf-8")


def read_source(out: Path) -> Source:
    try:
        saved = json.loads((out / SOURCE).read_bytes())
        return Source(**saved | {name: (out / saved[name]).resolve() for name in ("folder", "answers")})
    except (FileNotFoundError, ValueError, TypeError, KeyError):
        raise InputError(
            f"{out} does not say which quiz it is from. Grade into it once more, which keeps your overrides."
        ) from None


def _seen_from(out: Path, path: Path) -> str:
    """Relative, so that the folders can be moved together. Windows has no such path to another drive."""
    out, path = out.resolve(), path.resolve()
    return Path(os.path.relpath(path, out)).as_posix() if path.drive == out.drive else path.as_posix()
