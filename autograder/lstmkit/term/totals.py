"""Each person's mark in each column, their total and their letter."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from ..core.errors import InputError
from ..core.text import Text, joined
from ..course.term_plan import TermPlan
from ..intake.roster import number_key, similar_names
from .entries import Entry, Mark
from .joining import Joined, Person

NOT_IN_SHEET = Text("no mark is given yet")
TWO_MARKS = Text("{first} and {second} give different marks")
MAY_BE_THEIRS = Text("work that could not be joined may be theirs")
SECTION_ABSENT = Text("the results hold no work from this section")
ALL_EXCUSED = Text("excused from everything")
BELOW_LETTERS = Text("the total is below the lowest letter")


@dataclass(frozen=True)
class Standing:
    number: str  # or their email, if nothing gives a number
    name: str
    section: str
    marks: dict[str, Mark]
    total: float | None
    waits: bool  # the total has only the marks so far
    letter: str
    notes: tuple[Text, ...]


def standings(found: Joined, plan: TermPlan, graded: Collection[str]) -> list[Standing]:
    """`graded` are the columns that have a results folder."""
    sections = {person: _section(person) for person in found.people}
    sizes = Counter(sections.values())
    # A section with no work at all in a column has probably had its folder left out.
    covered = {
        (section, column)
        for person, section in sections.items()
        for entry in person.entries
        for column in entry.marks
        if not entry.is_from_sheet and _has_work(entry, column)
    }
    strays = {
        column: [doubt.entry for doubt in found.strays if _has_work(doubt.entry, column)]
        for column in plan.weights
    }

    def mark(person: Person, column: str) -> Mark:
        if given := _given(person, column):
            return given
        if column not in graded:
            return Mark("unmarked", why=NOT_IN_SHEET)
        section = sections[person]
        if section and sizes[section] > 1 and (section, column) not in covered:
            return Mark("unmarked", why=SECTION_ABSENT)
        if person.may_be_split or any(_may_own(person, stray) for stray in strays[column]):
            return Mark("unmarked", why=MAY_BE_THEIRS)
        return Mark("missing")

    rows = [
        _standing(person, section, {column: mark(person, column) for column in plan.weights}, plan)
        for person, section in sections.items()
    ]
    return sorted(rows, key=lambda row: (row.section, len(row.number), row.number))


def rounded(number: float) -> float:
    """To two decimals, a half upwards as by hand, whatever binary fractions make of it."""
    return float(Decimal(f"{number:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def _section(person: Person) -> str:
    """The lecturer's own sheet comes first."""
    entries = sorted(person.entries, key=lambda entry: not entry.is_from_sheet)
    return next((entry.section for entry in entries if entry.section), "")


def _has_work(entry: Entry, column: str) -> bool:
    """An excuse counts too, since it would also replace a 0."""
    return column in entry.marks and entry.marks[column].state != "missing"


def _may_own(person: Person, stray: Entry) -> bool:
    if not stray.named_by_lms or not person.name:
        return True
    return number_key(stray.typed) == number_key(person.number) or similar_names(stray.name, person.name)


def _given(person: Person, column: str) -> Mark | None:
    """A folder's "missing" is left to the caller, since their work may be among the strays."""
    stated = [
        (entry, entry.marks[column])
        for entry in person.entries
        if column in entry.marks and (entry.is_from_sheet or _has_work(entry, column))
    ]
    if any(mark.state == "excused" for _, mark in stated):
        return Mark("excused")
    if not stated:
        return None
    (first, mark), *others = stated
    for second, other in others:
        if (other.state, other.percent) == (mark.state, mark.percent):
            continue
        if first.is_from_sheet or second.is_from_sheet:
            raise InputError(
                f"{first.where} and {second.where} give {person.number or person.email} different marks for "
                f"{column}. Empty the sheet's cell. To change a graded mark, use that folder's overrides.csv."
            )
        return Mark("unmarked", why=TWO_MARKS.fill(first=first.where, second=second.where))
    return mark


def _standing(person: Person, section: str, marks: dict[str, Mark], plan: TermPlan) -> Standing:
    counted = [
        (weight, marks[column])
        for column, weight in plan.weights.items()
        if weight and marks[column].state != "excused"
    ]
    waits = any(mark.waits for _, mark in counted)
    notes = [joined([column, mark.why], ": ") for column, mark in marks.items() if mark.why]
    total, letter = None, ""
    if counted:
        earned = sum(weight * (mark.percent or 0) for weight, mark in counted)
        total = rounded(earned / sum(weight for weight, _ in counted))
    else:
        notes.append(ALL_EXCUSED)
    if total is not None and plan.letters and not waits:
        letter = next((letter for letter, lowest in plan.letters.items() if total >= lowest), "")
        if not letter:
            notes.append(BELOW_LETTERS)
    return Standing(
        number=person.number or person.email,
        name=person.name,
        section=section,
        marks=marks,
        total=total,
        waits=waits,
        letter=letter,
        notes=tuple(notes),
    )
