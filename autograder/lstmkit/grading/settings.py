"""The options that a results folder remembers, so that a regrade cannot change marks by forgetting one."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from .. import lms
from ..core.errors import InputError
from ..core.text import Text
from ..course import Course, parse_course
from ..intake.files import distinct_paths
from ..lms.gradebook import Gradebook
from ..sheets import sheet_text
from .folder import SETTINGS

OUTDATED = Text(
    "{path} has changed since it was given. This run used the remembered copy: pass {option} to use the new one."
)


@dataclass(frozen=True)
class SavedFile:
    path: str  # where it was
    text: str

    @property
    def is_outdated(self) -> bool:
        with suppress(OSError):
            return Path(self.path).read_bytes() != self.text.encode()
        return False


@dataclass(frozen=True)
class Settings:
    course_file: SavedFile | None = None
    lang: str | None = None  # in place of the course's
    sheets: tuple[SavedFile, ...] = ()
    columns: tuple[str, ...] = ()
    similarity: bool = False

    @classmethod
    def given(
        cls,
        course: Course,
        sheets: Sequence[Path] = (),
        columns: Sequence[str] = (),
        similarity: bool = False,
    ) -> "Settings":
        """From a command's options."""
        course_file = SavedFile(course.path.absolute().as_posix(), course.text) if course.path else None
        saved = tuple(
            SavedFile(path.absolute().as_posix(), sheet_text(path)) for path in distinct_paths(sheets)
        )
        return cls(course_file, course.asked_lang, saved, tuple(columns), similarity)

    def over(self, remembered: "Settings") -> "Settings":
        """An option that is given replaces the remembered one."""
        return Settings(
            self.course_file or remembered.course_file,
            self.lang or remembered.lang,
            self.sheets or remembered.sheets,
            self.columns or self._if_in_sheets(remembered.columns),
            self.similarity or remembered.similarity,
        )

    def _if_in_sheets(self, columns: tuple[str, ...]) -> tuple[str, ...]:
        """A fresh export has the last one's columns. Another LMS's sheet does not."""
        if self.sheets and columns:
            try:
                _gradebooks(self.sheets, columns)
            except InputError:
                return ()
        return columns

    @cached_property
    def course(self) -> Course:
        if saved := self.course_file:
            return parse_course(Path(saved.path), saved.text, self.lang)
        return parse_course(None, "", self.lang)

    @cached_property
    def books(self) -> list[Gradebook]:
        return _gradebooks(self.sheets, self.columns)

    @property
    def files(self) -> dict[SavedFile, str]:
        """Each with the option that gives it."""
        course = {self.course_file: "--course"} if self.course_file else {}
        return course | dict.fromkeys(self.sheets, "--gradebook")

    def outdated(self) -> list[Text]:
        changed = {file.path: option for file, option in self.files.items() if file.is_outdated}
        return [OUTDATED.fill(path=path, option=option) for path, option in changed.items()]


def _gradebooks(sheets: Sequence[SavedFile], columns: Sequence[str]) -> list[Gradebook]:
    return lms.parse_gradebooks({Path(sheet.path): sheet.text for sheet in sheets}, columns)


def write_settings(settings: Settings, assignment: str, folder: Path) -> None:
    """Plain JSON, which every later version must read."""
    from importlib.metadata import version

    about = {"format": 1, "assignment": assignment, "lstmkit": version("lstmkit")}
    (folder / SETTINGS).write_text(json.dumps(about | asdict(settings), indent=1), encoding="utf-8")


def read_settings(out: Path) -> Settings:
    try:
        saved = json.loads((out / SETTINGS).read_bytes())
        return Settings(
            saved["course_file"] and SavedFile(**saved["course_file"]),
            saved["lang"],
            tuple(SavedFile(**sheet) for sheet in saved["sheets"]),
            tuple(saved["columns"]),
            saved["similarity"],
        )
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{out / SETTINGS} is damaged. Grade again with --forget, and give every option that you need."
        ) from None
