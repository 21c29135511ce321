"""Finds an assignment's files."""

import zipfile
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from .core.errors import InputError
from .core.key.keyfile import key_from_bytes

KEY_FILE, LANGUAGE_FILE, COURSE_FILE = "staff.key", "language.txt", "course.toml"  # in autograder.zip
LESSON_FILES = ("lesson.py", "lesson.ipynb")


def _folder_of(package: str) -> Path:
    """The engine in autograder.zip has no suites or solutions. There, this folder does not exist."""
    spec = find_spec(f"lstmkit.{package}")
    return Path(spec.origin).parent if spec and spec.origin else Path(__file__).with_name(package)


SUITES, SOLUTIONS = _folder_of("suites"), _folder_of("solutions")


@dataclass(frozen=True)
class Assignment:
    name: str
    lesson: Path
    suite: Path  # the folder of suite.py, or of a lesson that needs none
    is_packed: bool = False  # then both paths are an autograder.zip

    @property
    def has_suite(self) -> bool:
        """If not, the lesson's staff cells ask every question."""
        return (self.suite / "suite.py").is_file()

    def packed_file(self, name: str) -> bytes | None:
        with zipfile.ZipFile(self.suite) as archive:
            return archive.read(name) if name in archive.namelist() else None


def bundled_assignments() -> list[str]:
    return sorted(path.parent.name for path in SUITES.glob("*/suite.py"))


def is_autograder(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, KEY_FILE).exists()


def packed_assignment(autograder: Path) -> Assignment:
    """It can be graded, and no more: the zip has a key, but no lesson or suite."""
    try:
        key = key_from_bytes(zipfile.Path(autograder, KEY_FILE).read_bytes())
    except (ValueError, zipfile.BadZipFile):
        raise InputError(f"{autograder} is damaged, or is from another lstmkit. Build it again.") from None
    return Assignment(key.assignment, autograder.resolve(), autograder.resolve(), is_packed=True)


def find_assignment(name_or_folder: str) -> Assignment:
    """A bundled assignment by name, or a lecturer's own folder with a lesson."""
    if name_or_folder in bundled_assignments():
        return Assignment(name_or_folder, SOLUTIONS / name_or_folder / "lesson.py", SUITES / name_or_folder)
    folder = Path(name_or_folder).resolve()
    if folder.name in LESSON_FILES and folder.is_file():
        return Assignment(folder.parent.name, folder, folder.parent)
    if lessons := [folder / name for name in LESSON_FILES if (folder / name).is_file()]:
        found = Assignment(folder.name, lessons[0], folder)
        if len(lessons) > 1 and not found.has_suite:
            raise InputError(
                f"{folder} holds both {' and '.join(LESSON_FILES)}. Keep only the one that you edit."
            )
        return found
    raise InputError(
        f"Unknown assignment {name_or_folder!r}. Give one of {', '.join(bundled_assignments())}, "
        "or a folder that holds lesson.py or lesson.ipynb."
    )
