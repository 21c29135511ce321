"""What the desk needs of a second page, on which the answers themselves are typed in: a quiz's grid."""

from collections.abc import Iterator
from typing import Any, Protocol


class EntryPage(Protocol):
    @property
    def problem(self) -> str: ...

    @property
    def is_behind(self) -> bool:
        """Whether the results folder lacks some entry."""

    @property
    def is_at_rest(self) -> bool:
        """Whether marking again is worth its while now."""

    def html(self) -> Iterator[str]: ...

    def news(self, **seen: Any) -> dict[str, Any]: ...

    def refresh(self) -> None: ...

    def edit(self, request: dict[str, Any]) -> None:
        """Saves it, or raises."""

    def catch_up(self) -> None:
        """Marks again, in another process."""
