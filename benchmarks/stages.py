"""Where a student's time goes, when a made-up class is marked on one core.

python -m benchmarks.stages
"""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from lstmkit import sandbox
from lstmkit.assignment import find_assignment
from lstmkit.core.execution.process import Launcher, Process
from lstmkit.core.marking.marking import mark
from lstmkit.core.source.document import read_document
from lstmkit.key_cache import load_key

from .classes import answers_and_plot, made_up, messy

CLASSES = {
    "cell": ("cell", 200, answers_and_plot),
    "cell, all replayed": ("cell", 200, messy),
    "forecast": ("forecast", 60, None),
    "sentiment": ("sentiment", 60, None),
}
STARTING, GRADER = "starting workers", "the grader"
# What a worker is doing, by the start of the last request that it was sent.
STAGES = {
    b'{"Load"': "running the file",
    b'{"Replay"': "running the file",
    b'{"Resume"': "running the file",
    b'{"Call': "calling the answers",
    b'{"Search"': "the search",
}

seconds: dict[str, float] = defaultdict(float)


@contextmanager
def timed(stage: str) -> Iterator[None]:
    start = time.perf_counter()
    try:
        yield
    finally:
        seconds[stage] += time.perf_counter() - start


@dataclass
class TimedProcess:
    process: Process
    stage: str = STARTING

    def allow(self, seconds: float) -> None:
        self.process.allow(seconds)

    def send(self, message: bytes) -> None:
        self.stage = next(
            (stage for start, stage in STAGES.items() if message.startswith(start, 4)), self.stage
        )
        with timed(self.stage):
            self.process.send(message)

    def receive(self) -> bytes:
        with timed(self.stage):
            return self.process.receive()

    def close(self) -> None:
        with timed(STARTING):
            self.process.close()


@dataclass
class TimedLauncher:
    launcher: Launcher

    def start(self, preload: frozenset[str]) -> Process:
        with timed(STARTING):
            return TimedProcess(self.launcher.start(preload))


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for title, (name, size, edit) in CLASSES.items():
        key = load_key(find_assignment(name))
        files = [file for work in made_up(name, size, edit) for file in work.files.items()]
        seconds.clear()
        with sandbox.launcher() as launcher, timed(GRADER):
            for file in files:
                mark(read_document(*file), key, TimedLauncher(launcher), "en")
        seconds[GRADER] -= sum(took for stage, took in seconds.items() if stage != GRADER)
        print(
            f"{title}, ms a student:", {stage: round(1000 * took / size) for stage, took in seconds.items()}
        )


if __name__ == "__main__":
    main()
