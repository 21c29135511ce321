"""How often a slip gets its line, on made-up slips whose author had not seen the search.

python -m benchmarks.lines

Once the search has been improved on these slips, they no longer measure it: have new ones written.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lstmkit import sandbox
from lstmkit.assignment import find_assignment
from lstmkit.core.execution.patience import SEARCH_WORK, Patience
from lstmkit.core.judging.result import Verdict
from lstmkit.core.marking.marking import mark
from lstmkit.core.source.document import Cell, Document
from lstmkit.key_cache import load_key

SLIPS = Path(__file__).with_name("slips")
TOLD = re.compile(r"The slip is in (.*?):")
FAULT = re.compile(r" *# FAULT: .*")


def slips(path: Path) -> Iterator[tuple[str, str, str, set[int]]]:
    """Each one's question, title, code and faulty lines."""
    _, *parts = re.split(r"^# %% (\w+): *(.*)\n", path.read_text(encoding="utf-8"), flags=re.M)
    for question, title, code in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        faulty = {number for number, line in enumerate(code.split("\n"), 1) if FAULT.search(line)}
        yield question, title, FAULT.sub("", code), faulty


def outcome(verdict: Verdict, faulty: set[int]) -> str:
    if verdict.mistakes:
        return "a known mistake"
    named = {
        int(line)
        for told in TOLD.findall(verdict.message)
        for line in re.findall(r"cell 2, line (\d+)", told)
    }
    if not TOLD.search(verdict.message):
        return "no line"
    if named.isdisjoint(faulty):
        return "a wrong line"
    return "its line" if verdict.slip else "its line among two or three"


def main() -> None:
    patiences = {"marking": Patience(), "a student's check": Patience(search_work=SEARCH_WORK)}
    counts: dict[str, Counter[str]] = {who: Counter() for who in patiences}
    with sandbox.launcher() as launcher:
        for path in sorted(SLIPS.glob("*.txt")):
            key = load_key(find_assignment(path.stem))
            for question, title, code, faulty in slips(path):
                document = Document((Cell(1, key.reference), Cell(2, code)))
                others = (
                    q if q.id == question else replace(q, cases=(), dropped=True) for q in key.questions
                )
                alone = replace(key, questions=tuple(others))
                for who, patience in patiences.items():
                    found = outcome(
                        mark(document, alone, launcher, "en", patience).questions[question], faulty
                    )
                    counts[who][found] += 1
                    if found not in ("its line", "a known mistake"):
                        print(f"{who}, {found}: {question}, {title}")
    for who, count in counts.items():
        print(f"{who}: {dict(count)}")


if __name__ == "__main__":
    main()
