"""An exception as plain data, and what it says about its cause."""

import builtins
import re
from dataclasses import dataclass
from typing import Literal

Lack = Literal["module", "file", "gpu", "library", "feature"]

# For the libraries that raise no exception of a telling class.
CLUES: dict[Lack, re.Pattern[str]] = {
    "gpu": re.compile(r"\b(cuda|mps|nvidia|gpu)\b", re.I),
    "file": re.compile(r"\b(file|directory)\b.*(not found|does not exist|cannot be opened|failed)", re.I),
    "library": re.compile(r"was removed|has been removed|deprecated alias"),
    "feature": re.compile(r"magic.*not found|event loop"),
}


@dataclass(frozen=True)
class Failure:
    """An exception, at the last line of the student's own code that it passed through."""

    kind: str  # the nearest built-in class
    message: str = ""
    name: str = ""  # the variable or module that was not found
    file: str = ""
    line: int = 0

    def __post_init__(self) -> None:
        if [type(field) for field in vars(self).values()] != [str, str, str, str, int]:
            raise TypeError("not a failure")

    def is_a(self, *classes: type) -> bool:
        found = getattr(builtins, self.kind, None)
        return isinstance(found, type) and issubclass(found, classes)

    @property
    def lack(self) -> Lack | None:
        """What this machine lacks, if the student's own may well have had it."""
        if self.is_a(ImportError):
            return "module"
        if self.is_a(FileNotFoundError):
            return "file"
        if self.is_a(OSError, EOFError):
            return "feature"
        if self.is_a(NameError, KeyError):
            return None  # their messages only quote the student
        return next((lack for lack, clue in CLUES.items() if clue.search(self.message)), None)

    @property
    def is_unfinished(self) -> bool:
        """Whether a `...` was used as a value. Indexing and einsum also speak of an ellipsis."""
        names_the_type = self.is_a(TypeError, AttributeError) and "ellipsis" in self.message
        quotes_the_value = "Ellipsis" in self.message or "dtype of ellipsis" in self.message
        return (
            self.is_a(NotImplementedError)
            or names_the_type
            or (quotes_the_value and not self.is_a(IndexError))
        )
