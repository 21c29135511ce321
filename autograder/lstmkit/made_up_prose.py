"""Made-up reflections on the marker experiment: each its own, yet with a class's words and numbers."""

import random
import re
from functools import cache
from pathlib import Path

CLAUSES = Path(__file__).with_suffix(".txt")
CHOICE = re.compile(r"\{([^{}]*)\}")


def reflection(chance: random.Random, lang: str, source: Path = CLAUSES) -> str:
    """Two to five sentences. A language without clauses of its own gets English."""
    parts = sections(source)
    lang = lang if f"{lang} clauses" in parts else "en"
    clauses = chance.sample(parts[f"{lang} clauses"], 10)
    sentences = []
    for _ in range(chance.randint(2, 5)):
        opener = chance.choice(parts[f"{lang} openers"]) if chance.random() < 0.5 else ""
        second = f"{chance.choice(parts[f'{lang} links'])} {clauses.pop()}" if chance.random() < 0.7 else ""
        words = " ".join(_chosen(f"{opener} {clauses.pop()} {second}", chance).split()).replace(" ,", ",")
        sentences.append(f"{words[0].upper()}{words[1:]}.")
    return " ".join(sentences)


@cache
def sections(source: Path) -> dict[str, list[str]]:
    """The lines under each `[heading]`."""
    _, *parts = re.split(r"^\[(.*)\]\n", source.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {name: lines.strip().splitlines() for name, lines in zip(parts[::2], parts[1::2], strict=True)}


def _chosen(pattern: str, chance: random.Random) -> str:
    """With one of each `{this|that}`, innermost first."""
    while CHOICE.search(pattern):
        pattern = CHOICE.sub(lambda found: chance.choice(found[1].split("|")), pattern)
    return pattern
