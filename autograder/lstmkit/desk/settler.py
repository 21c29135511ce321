"""Keeps the pages, gradebooks and zips up with the sheets, and with a quiz's entries."""

import asyncio
from typing import Any

from ..grading import settle_again
from ..report import class_report
from .apart import answer_with, run_apart
from .entry import EntryPage
from .state import Desk

PAUSE_SECONDS = 0.3
RETRY_SECONDS = 3


class Settler:
    def __init__(self, desk: Desk, overview: dict[str, Any], entry: EntryPage | None = None) -> None:
        self.desk, self.entry = desk, entry
        self.overview = overview  # the notices and the figures, as of `revision`
        self.revision = 0  # of the sheets, that the folder's other files have
        self.problem = ""

    async def follow(self) -> None:
        entry = self.entry
        while True:
            await asyncio.sleep(RETRY_SECONDS if self.problem or (entry and entry.problem) else PAUSE_SECONDS)
            if entry:
                entry.refresh()
                if entry.is_behind and entry.is_at_rest:
                    await asyncio.to_thread(entry.catch_up)
                    entry.refresh()
            self.desk.refresh()
            if self.is_behind and not self.desk.problem:
                await asyncio.to_thread(self.catch_up)

    @property
    def is_behind(self) -> bool:
        return self.revision != self.desk.revision

    def catch_up(self) -> None:
        revision = self.desk.revision
        answer = run_apart(__name__, self.desk.out)
        self.problem = answer.get("problem", "")
        if "overview" in answer:
            self.overview, self.revision = answer["overview"], revision


if __name__ == "__main__":
    answer_with(lambda out: {"overview": class_report.overview_data(settle_again(out))})
