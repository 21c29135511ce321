"""Whom the gradebooks list, but no submission leads to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..intake import Person
from ..lms.gradebook import Gradebook
from ..records import Absentee
from .uploads import sections_of


def absentees(books: Sequence[Gradebook], people: Sequence[Person]) -> tuple[Absentee, ...]:
    """Somebody who is in two sheets is listed once, and not at all if either has their work."""
    sections = sections_of(books)
    accounted_for = [person.row for person in people if person.row]
    absent = []
    for book in books:
        taken = set(map(book.row_of, accounted_for))
        for slot in book.slots:
            if (row := slot.participant) not in taken:
                absent.append(Absentee(row.id, row.name, row.numbers, sections[row], slot.excused))
                accounted_for.append(row)
    return _with_own_ids(absent, people)


def _with_own_ids(absent: Sequence[Absentee], people: Sequence[Person]) -> tuple[Absentee, ...]:
    """Two sections may use one id, and a correction must not reach the wrong student."""
    uses = Counter(id.casefold() for id in (*(one.id for one in absent), *(one.id for one in people)))
    # Those who share an id and have handed in go by "5 (their file)".
    uses.update(person.row.id.casefold() for person in people if person.row and person.row.id != person.id)
    return tuple(
        replace(one, id=f"{one.id} ({one.section or one.name})") if uses[one.id.casefold()] > 1 else one
        for one in absent
    )
