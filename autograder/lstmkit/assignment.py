"""Finds an assignment's files."""

from dataclasses import dataclass
from pathlib import Path

from . import solutions, suites  # type: ignore[attr-defined]
from .core.errors import InputError

SUITES, SOLUTIONS = Path(suites.__file__).parent, Path(solutions.__file__).parent


@dataclass(frozen=True)
class Assignment:
    name: str
    lesson: Path
    suite: Path  # the folder of suite.py


def bundled_assignments() -> list[str]:
    return sorted(path.parent.name for path in SUITES.glob("*/suite.py"))


def find_assignment(name_or_folder: str) -> Assignment:
    """A bundled assignment by name, or a lecturer's own folder with lesson.py and suite.py."""
    if name_or_folder in bundled_assignments():
        return Assignment(name_or_folder, SOLUTIONS / name_or_folder / "lesson.py", SUITES / name_or_folder)
    folder = Path(name_or_folder).resolve()
    if (folder / "lesson.py").is_file() and (folder / "suite.py").is_file():
        return Assignment(folder.name, folder / "lesson.py", folder)
    raise InputError(
        f"Unknown assignment {name_or_folder!r}. Give one of {', '.join(bundled_assignments())}, "
        "or a folder that holds lesson.py and suite.py."
    )
