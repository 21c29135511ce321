"""quiz.json. It keeps every number that was ever handed out, so making a quiz again only adds to it."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

from ..core.errors import InputError
from ..core.text import LANGUAGES, Text
from ..intake.roster import number_key
from . import RECORD
from .item import Box, Item
from .kinds import KINDS
from .roster import Listed

FORMAT = 1
QUIZ = Text("LSTM quiz")
SHEET_COLUMN = "sheet"  # of the answer table, for the code of a sheet that is not the student's own
LETTERS, DIGITS = "CDFHJKLMNPRTVWXY", "234679"  # none looks like another, and no spreadsheet changes a code
CODE = r"\b[A-Z]\d[A-Z]\d[A-Z]\b"


@dataclass(frozen=True)
class Paper:
    """A personal sheet, a spare one, or one question in Moodle's bank."""

    code: str
    items: tuple[Item, ...]
    owner: Listed | None = None


@dataclass
class Quiz:
    points: dict[str, float]  # by item, in the order of the sheet
    lang: str
    seed: str = field(default_factory=lambda: secrets.token_hex(16), repr=False)
    students: list[Paper] = field(default_factory=list)
    spares: list[Paper] = field(default_factory=list)
    bank: list[Paper] = field(default_factory=list)

    @property
    def sheets(self) -> list[Paper]:
        return self.students + self.spares

    @property
    def owners(self) -> list[Listed]:
        """The students who have a sheet of their own."""
        return [paper.owner for paper in self.students if paper.owner]

    @property
    def columns(self) -> list[str]:
        """Those of the answer table, one for each box."""
        return [column_of(item, box) for item in self.sheets[0].items for box in item.boxes]

    def extend(self, roster: Sequence[Listed], spares: int, variants: int) -> None:
        """Nobody is taken out: their sheet may be printed already."""
        codes = {paper.code for paper in self.sheets + self.bank}
        places = {number_key(owner.id): place for place, owner in enumerate(self.owners)}
        for student in roster:
            place = places.get(number_key(student.id))
            if place is None:
                paper = self._draw(f"student/{student.id}", list(self.points), codes)
                self.students.append(replace(paper, owner=student))
            elif known := self.students[place].owner:
                # The name may have been corrected. The id stays as it was printed.
                self.students[place] = replace(self.students[place], owner=replace(student, id=known.id))
        for number in range(len(self.spares), spares):
            self.spares.append(self._draw(f"spare/{number}", list(self.points), codes))
        for number in range(len(self.bank) // len(self.points), variants):
            self.bank += [self._draw(f"bank/{number}/{kind}", [kind], codes) for kind in self.points]

    def _draw(self, whose: str, kinds: list[str], codes: set[str]) -> Paper:
        items = tuple(KINDS[kind].variant(f"{self.seed}/{whose}/{kind}") for kind in kinds)
        if faulty := [item.kind.id for item in items if item.disagreements()]:
            raise RuntimeError(f"The key of {faulty[0]} is not torch's. Run `lstmkit verify quiz`.")
        rng, code = Random(f"{self.seed}/{whose}"), ""
        while not code or code in codes:
            code = "".join(map(rng.choice, (LETTERS, DIGITS, LETTERS, DIGITS, LETTERS)))
        codes.add(code)
        return Paper(code, items)


def column_of(item: Item, box: Box) -> str:
    """The title of a box's column in the answer table."""
    return f"{item.kind.id}.{box.id}"


def write_quiz(quiz: Quiz, folder: Path) -> None:
    def record(paper: Paper) -> dict[str, Any]:
        items = [{"item": item.kind.id, "given": item.given, "answers": item.answers} for item in paper.items]
        return (vars(paper.owner) if paper.owner else {}) | {"code": paper.code, "items": items}

    data = {
        "format": FORMAT,
        "seed": quiz.seed,
        "lang": quiz.lang,
        "points": quiz.points,
        "students": [record(paper) for paper in quiz.students],
        "spares": [record(paper) for paper in quiz.spares],
        "bank": [record(paper) for paper in quiz.bank],
    }
    (folder / RECORD).touch(mode=0o600)
    (folder / RECORD).write_text(json.dumps(data), encoding="utf-8")


def read_quiz(folder: Path) -> Quiz:
    path = folder / RECORD
    try:
        data = json.loads(path.read_bytes())
        if data["format"] != FORMAT:
            raise InputError(f"{path} is from another version of lstmkit. Use the one that made it.")
        points = {kind: float(worth) for kind, worth in data["points"].items()}
        students = [
            replace(_paper(one), owner=Listed(one["id"], one["name"], tuple(one["numbers"])))
            for one in data["students"]
        ]
        spares = [_paper(one) for one in data["spares"]]
        bank = [_paper(one) for one in data["bank"]]
        quiz = Quiz(points, data["lang"], data["seed"], students, spares, bank)
        kinds_by_sheet = ([item.kind.id for item in paper.items] for paper in quiz.sheets)
        if quiz.lang not in LANGUAGES or any(kinds != list(points) for kinds in kinds_by_sheet):
            raise ValueError("its parts do not belong together")
        return quiz
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, NameError) as error:
        raise InputError(
            f"{path} is damaged, or is not lstmkit's ({error}). Restore it from a copy."
        ) from None


def _paper(record: Mapping[str, Any]) -> Paper:
    items = tuple(Item(KINDS[one["item"]], one["given"]) for one in record["items"])
    for item, one in zip(items, record["items"], strict=True):
        if not all(abs(item.answers[name] - answer) < 1e-9 for name, answer in one["answers"].items()):
            raise ValueError(f"the numbers of {record['code']} no longer give the key that was printed")
    return Paper(record["code"], items)
