"""Keeps the pages, gradebooks and zips up with the sheets. It works in another process, so that no save waits."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..grading import settle_again
from ..report import class_report
from ..swap import Busy
from .state import Desk

PAUSE_SECONDS = 0.3
RETRY_SECONDS = 3


class Settler:
    def __init__(self, desk: Desk, overview: dict[str, Any]) -> None:
        self.desk = desk
        self.overview = overview  # the notices and the figures, as of `revision`
        self.revision = 0  # of the sheets, that the folder's other files have
        self.problem = ""

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS if self.problem else PAUSE_SECONDS)
            self.desk.refresh()
            if self.is_behind and not self.desk.problem:
                await asyncio.to_thread(self.catch_up)

    @property
    def is_behind(self) -> bool:
        return self.revision != self.desk.revision

    def catch_up(self) -> None:
        revision = self.desk.revision
        answer: dict[str, Any]
        # Not from the TA's folder, where a student's numpy.py may lie; and out of the reach of Ctrl-C.
        command = [sys.executable, "-m", __name__, str(self.desk.out.absolute())]
        try:
            run = subprocess.run(
                command, cwd=Path(__file__).parents[2], capture_output=True, start_new_session=True
            )
            answer = json.loads(run.stdout) if run.returncode == 0 else {"problem": _last_line(run)}
        except OSError as error:
            answer = {"problem": str(error)}
        self.problem = answer.get("problem", "")
        if "overview" in answer:
            self.overview, self.revision = answer["overview"], revision


def _last_line(run: subprocess.CompletedProcess[bytes]) -> str:
    return run.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"exit status {run.returncode}"


def _settle(out: Path) -> dict[str, Any]:
    try:
        return {"overview": class_report.overview_data(settle_again(out))}
    except Busy:
        return {}  # a regrade is under way
    except (InputError, OSError) as error:
        return {"problem": str(error)}


if __name__ == "__main__":
    print(json.dumps(_settle(Path(sys.argv[1]))))
