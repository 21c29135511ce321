"""How often a slip gets its line, on made-up slips whose author had not seen the search.

python -m benchmarks.lines [first | second]
"""

import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lstmkit import sandbox
from lstmkit.assignment import find_assignment
from lstmkit.core.execution.patience import SEARCH_WORK, Patience
from lstmkit.core.marking.marking import mark
from lstmkit.core.source.document import Cell, Document
from lstmkit.key_cache import load_key

FAULT = re.compile(r" *# FAULT: .*")


def slips(path: Path) -> Iterator[tuple[str, str, str, set[int]]]:
    """Each one's question, title, code and faulty lines."""
    _, *parts = re.split(r"^# %% (\w+): *(.*)\n", path.read_text(encoding="utf-8"), flags=re.M)
    for question, title, code in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        faulty = {number for number, line in enumerate(code.split("\n"), 1) if FAULT.search(line)}
        yield question, title, FAULT.sub("", code), faulty


def main(half: str) -> None:
    counts: dict[str, Counter[str]] = {"marking": Counter(), "a student's check": Counter()}
    with sandbox.launcher() as launcher:
        for path in sorted(Path(__file__).with_name("slips").glob(f"{half}/*.txt")):
            key = load_key(find_assignment(path.stem))
            for question, title, code, faulty in slips(path):
                document = Document((Cell(1, key.reference), Cell(2, code)))
                for (who, count), patience in zip(
                    counts.items(), (Patience(), Patience(search_work=SEARCH_WORK)), strict=True
                ):
                    start = time.perf_counter()
                    verdict = mark(document, key, launcher, "en", patience).questions[question]
                    place = verdict.place if verdict.slip else None
                    is_right = place is not None and place.cell == "2" and place.line in faulty
                    outcome = "right line" if is_right else "wrong line" if place else "no line"
                    count["named" if verdict.mistakes else outcome] += 1
                    if not (verdict.mistakes or is_right):
                        share = verdict.score / verdict.max_score
                        print(
                            f"{who}, {outcome}: {question}, {title} ({share:.0%}, {time.perf_counter() - start:.1f} s)"
                        )
    for who, count in counts.items():
        print(f"{who}: {dict(count)}")


if __name__ == "__main__":
    main(*sys.argv[1:] or ["second"])
