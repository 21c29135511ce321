"""What the judge needs of a student's answers, in a worker or in their own kernel."""

from collections.abc import Collection
from typing import Protocol

from .batch import CaseBatch, Run
from .failure import Failure
from .plan import Place
from .protocol import Searched, Spot


class Session(Protocol):
    def run(self, batch: CaseBatch, stand_ins: Collection[str] = ()) -> Run: ...

    def search(self, batch: CaseBatch, stand_ins: Collection[str], start: int, work: int) -> Searched | None:
        """Runs `batch` with some edits of the answer, from number `start` on."""

    def place(self, at: Failure | Spot) -> Place | None: ...

    def why_unbound(self, name: str) -> Failure | None:
        """How the statement that should have defined `name` failed, if there is one."""

    def is_undone(self, name: str) -> bool:
        """Whether `name` is missing, or is still the skeleton's stub."""
