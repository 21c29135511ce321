"""The course file's [term] tables."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.errors import InputError
from ..sheets import folded

TABLES = ("weights", "letters", "out_of", "outcomes", "numbers")
STANDARDS = ("threshold", "target")
FIXED_COLUMNS = ("student_number", "name", "section", "email", "total", "letter", "notes")
SUM_TOLERANCE = 0.11  # three weights of 33.3 will do


@dataclass(frozen=True)
class Standard:
    threshold: float = 60  # the mark at which a student attains an outcome
    target: float = 75  # the percentage of the students who should


@dataclass(frozen=True)
class OwnOutcome:
    title: str
    questions: tuple[str, ...]  # "cell.sigmoid", or "cell" for all of it
    bundled: tuple[str, ...]  # the bundled outcomes whose questions it takes
    standard: Standard


@dataclass(frozen=True)
class TermPlan:
    weights: dict[str, float] = field(default_factory=dict)  # in the order of the term
    letters: dict[str, float] = field(default_factory=dict)  # the lowest total for each, best first
    out_of: dict[str, float] = field(default_factory=dict)
    numbers: dict[str, dict[str, str]] = field(default_factory=dict)  # by assignment, then by id
    outcomes: dict[str, OwnOutcome] = field(default_factory=dict)
    standard: Standard = Standard()


def parse_term(term: object) -> TermPlan:
    table = _table("term", term, (*TABLES, *STANDARDS))
    weights = _weights(table.get("weights", {}))
    standard = _standard("term", table, Standard())
    out_of = _table("term.out_of", table.get("out_of", {}), weights)
    for name, most in out_of.items():
        if type(most) not in (int, float) or not 0 < most <= 10**6:
            raise InputError(f"[term.out_of] {name} must be a number above 0, not {most!r}.")
    numbers = _table("term.numbers", table.get("numbers", {}), weights)
    outcomes = _table("term.outcomes", table.get("outcomes", {}))
    return TermPlan(
        weights=weights,
        letters=_letters(table.get("letters", {})),
        out_of=out_of,
        numbers={name: _numbers(f"term.numbers.{name}", ids) for name, ids in numbers.items()},
        outcomes={name: _outcome(f"term.outcomes.{name}", own, standard) for name, own in outcomes.items()},
        standard=standard,
    )


def _table(where: str, value: object, keys: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{where} must be a table: [{where}], then a line for each entry.")
    for name in value:
        if keys is not None and name not in keys:
            known = ", ".join(keys) or "the names in [term.weights]"
            raise InputError(f"[{where}] takes {known}, and not {name!r}.")
    return value


def _percentages(where: str, value: object) -> dict[str, float]:
    table = _table(where, value)
    for name, number in table.items():
        if type(number) not in (int, float) or not (number == 0 or 1 <= number <= 100):
            raise InputError(
                f"[{where}] {name} must be 0, or from 1 to 100, not {number!r}. Write 25 for 25%."
            )
    return table


def _weights(value: object) -> dict[str, float]:
    weights = _percentages("term.weights", value)
    taken = ["", *FIXED_COLUMNS]
    for name in weights:
        if folded(name) in taken:
            raise InputError(f"[term.weights] {name!r} is the name of another column. Choose another.")
        taken.append(folded(name))
    if weights and abs(sum(weights.values()) - 100) > SUM_TOLERANCE:
        raise InputError(f"[term.weights] add up to {sum(weights.values()):g}, and must add up to 100.")
    return weights


def _letters(value: object) -> dict[str, float]:
    starting_at: dict[float, str] = {}
    for letter, lowest in _percentages("term.letters", value).items():
        if lowest in starting_at:
            raise InputError(f"[term.letters] {starting_at[lowest]} and {letter} both start at {lowest:g}.")
        starting_at[lowest] = letter
    return {starting_at[lowest]: lowest for lowest in sorted(starting_at, reverse=True)}


def _standard(where: str, table: dict[str, Any], default: Standard) -> Standard:
    given = {name: table[name] for name in STANDARDS if name in table}
    return replace(default, **_percentages(where, given))


def _numbers(where: str, value: object) -> dict[str, str]:
    table = _table(where, value)
    for id, number in table.items():
        if type(number) not in (str, int):
            raise InputError(f'[{where}] takes lines such as "{id}" = "13522001", both in quotes.')
    return {id: str(number).strip() for id, number in table.items()}


def _outcome(where: str, value: object, default: Standard) -> OwnOutcome:
    table = _table(where, value, ("title", "questions", "bundled", *STANDARDS))
    title, questions, bundled = table.get("title", ""), table.get("questions", []), table.get("bundled", [])
    if not isinstance(title, str):
        raise InputError(f"[{where}] title must be text in quotes, not {title!r}.")
    for names in (questions, bundled):
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError(f'[{where}] needs a list such as ["cell.sigmoid", "exam"], not {names!r}.')
    if not questions and not bundled:
        raise InputError(f'[{where}] needs questions, such as ["cell.sigmoid", "exam"].')
    return OwnOutcome(title, tuple(questions), tuple(bundled), _standard(where, table, default))
