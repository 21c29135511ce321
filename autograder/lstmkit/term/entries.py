"""What one results folder, or one sheet of marks, says about one student."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ..core.text import Text

# A provisional mark has a value, which may still change. An unmarked one has none.
State = Literal["marked", "provisional", "unmarked", "missing", "excused"]


@dataclass(frozen=True, slots=True)
class Mark:
    state: State
    percent: float | None = None
    why: Text | None = None  # what it waits for
    # The fraction earned of each question, or None until it is marked. Without any, `percent` holds for all.
    questions: dict[str, float | None] = field(default_factory=dict)
    mistakes: frozenset[str] = frozenset()

    @property
    def waits(self) -> bool:
        return self.state in ("provisional", "unmarked")


@dataclass(frozen=True, eq=False, slots=True)
class Entry:
    file: Path
    id: str  # in a results folder
    name: str  # empty where the file has only a label
    marks: dict[str, Mark]  # by column of the term's table
    line: int = 0  # in a sheet of marks
    section: str = ""
    numbers: tuple[str, ...] = ()  # from staff or the LMS: student number, login, email
    typed: str = ""  # the number that the student gave
    number_in_doubt: bool = False  # `typed` may be somebody else's
    named_by_lms: bool = False

    @property
    def is_from_sheet(self) -> bool:
        return self.line > 0

    @property
    def where(self) -> str:
        return f"{self.file}:{self.line}" if self.is_from_sheet else f"{self.file.parent}: {self.id}"


@dataclass(frozen=True)
class Source:
    file: Path
    columns: tuple[str, ...]
    entries: tuple[Entry, ...]
    assignment: str = ""  # of a results folder
    shares: dict[str, float] = field(default_factory=dict)  # each question's fraction of the points
