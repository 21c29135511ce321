"""Whom a row of a TA's sheet means."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from ..records import Student, work_of
from ..sheets import folded

SPREADSHEET_NUMBER = re.compile(r"\d+([.,]\d+)?(e\+\d\d)?", re.ASCII)


class StudentIndex:
    """Finds a student by an id that may have been through a spreadsheet."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._exact = {folded(student.id): student for student in students}
        self._by_name = {folded(student.name): student for student in self._exact.values() if student.name}
        self._by_value: dict[Decimal, list[Student]] = defaultdict(list)
        for id, student in self._exact.items():
            if id.isdecimal():
                # Excel drops leading zeros, and saves twelve digits or more as 1.35221E+11.
                for value in {Decimal(id), *(Decimal(f"{Decimal(id):.{n}e}") for n in (2, 5, 14))}:
                    self._by_value[value].append(student)

    def find(self, id: str, name: str = "") -> Student | None:
        id = folded(id)
        if id in self._exact or not SPREADSHEET_NUMBER.fullmatch(id):
            return self._exact.get(id)
        value = Decimal(id.replace(",", "."))

        def fits(student: Student) -> bool:
            is_whole = "e" not in id and Decimal(folded(student.id)) == value
            # With digits lost, the id fits several people, of whom some may have handed in nothing.
            return is_whole or (bool(name) and folded(student.name) == folded(name))

        found = list(filter(fits, self._by_value.get(value, ())))
        return found[0] if len(found) == 1 else None

    def named_instead(self, student: Student, name: str) -> Student | None:
        """The other student whose name stands beside this one's id. A name that is nobody's may be an old one."""
        other = self._by_name.get(folded(name))
        is_theirs = folded(name) == folded(student.name) or (other and work_of(other) == work_of(student))
        return None if is_theirs else other
