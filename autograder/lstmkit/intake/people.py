"""A student, as the download names them, as the gradebook lists them, and as the two are put together."""

from dataclasses import dataclass, field, replace
from typing import Literal

from ..core.text import Text


@dataclass(frozen=True)
class Account:
    """Whom the LMS names. It may be a group."""

    id: str = ""
    name: str = ""
    email: str = ""
    anonymous: bool = False
    # Where a file's name reads two ways, the less likely one.
    otherwise: "Account | None" = field(default=None, compare=False)


@dataclass(frozen=True)
class Participant:
    """A row of a gradebook."""

    id: str  # the LMS's
    name: str  # empty under anonymous marking
    numbers: tuple[str, ...] = ()  # whatever may be their student number: ID number, login, email
    group: str = ""
    team: str = ""  # their group, unless it is the one for everybody who has none
    late: str = ""
    draft: bool = False
    handed_in: bool = True
    sheet: str = ""  # the gradebook that lists them, since an id in another may be somebody else's


@dataclass(frozen=True)
class Person:
    """Somebody who gets a submission's mark."""

    id: str
    name: str
    number: str = ""  # as typed
    group: str = ""
    late: str = ""
    notes: tuple[Text, ...] = ()  # each asks for review
    row: Participant | None = None  # in the gradebook
    basis: Literal["lms", "own", "partner"] = "own"  # named by the LMS, by their own file, or in a group's
    by_name: bool = False  # nothing but their name points to `row`
    enrolled: bool = False  # the download's own id or group leads to `row`
    folder: Account | None = None  # the LMS's name for their submission, if feedback goes back under it
    number_in_doubt: bool = False  # the typed one may be somebody else's

    def doubted(self, *notes: Text) -> "Person":
        """With notes about the typed number."""
        return replace(self.noted(*notes), number_in_doubt=True) if notes else self

    def noted(self, *notes: Text) -> "Person":
        return replace(self, notes=self.notes + notes)
