"""What an LMS's module fills in. It overrides only what differs from plain files."""

from typing import ClassVar

from ..intake.layouts import Layout
from ..intake.roster import Roster
from .gradebook import Gradebook


class Lms(Layout):
    """`Layout` has the names and lateness in a download, and `Gradebook` the sheet and the feedback."""

    gradebook: ClassVar[type[Gradebook] | None] = None

    def issued(self, roster: Roster) -> bool:
        return type(roster) is self.gradebook
