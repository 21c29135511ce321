"""Finds the entries that are one person. Only a number or an email joins, and a name can only object."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ..core.source.identity import full_numbers
from ..core.text import Text
from ..intake.roster import number_key, same_name, similar_names, words
from ..lms.gradebook import unformatted
from .entries import Entry

NO_NUMBER = Text("It has no student number or email.")
DOUBTED = Text("The number typed in it, {number}, is in doubt.")
TWO_PEOPLE = Text("Its number and its email do not lead to one person.")
ANOTHER_NAME = Text("Elsewhere, {number} is {name}.")
SAME_NAME = Text("It may be the same person as {number}, who has this name.")


@dataclass(eq=False)
class Person:
    entries: list[Entry] = field(default_factory=list)
    number: str = ""
    name: str = ""
    email: str = ""
    number_is_typed: bool = False
    may_be_split: bool = False  # a namesake may hold the rest of their marks


@dataclass(frozen=True)
class Doubt:
    entry: Entry
    reason: Text


@dataclass(frozen=True)
class Joined:
    people: list[Person]
    strays: list[Doubt]  # these count for nobody
    splits: list[Doubt]


def join(entries: Sequence[Entry], by_hand: Mapping[Entry, str]) -> Joined:
    """The surest entries go first, so that a typed number never displaces the gradebook's."""
    register = Register()
    rest = [entry for entry in entries if entry not in by_hand]
    keys = _official_keys(rest)
    official = sorted((entry for entry in rest if keys[entry]), key=lambda entry: -len(keys[entry]))
    doubted = _doubted(rest)
    for entry in official:
        if _email(keys[entry]):
            register.add(entry, keys[entry])
    register.adopt_typed_numbers(doubted)
    for entry in official:
        if not _email(keys[entry]):
            register.add(entry, keys[entry])
    for entry in rest:
        if keys[entry]:
            continue
        if not _student_number([entry.typed]):
            register.strays.append(Doubt(entry, NO_NUMBER))
        elif entry in doubted:
            register.strays.append(Doubt(entry, DOUBTED.fill(number=entry.typed)))
        else:
            register.add(entry, [entry.typed], typed=True)
    for entry, number in by_hand.items():
        if number:
            register.add_by_hand(entry, number)
    return Joined(register.people, register.strays, _splits(register.people))


class Register:
    def __init__(self) -> None:
        self.people: list[Person] = []
        self.strays: list[Doubt] = []
        self._holders: dict[str, Person] = {}

    def add(self, entry: Entry, keys: Sequence[str], typed: bool = False) -> None:
        holders = {self._holders[key] for key in map(_key, keys) if key in self._holders}
        person = next(iter(holders), None)
        number = _student_number(keys)
        is_new_number = number and _key(number) not in self._holders
        has_another_number = person and person.number and is_new_number
        if len(holders) > 1 or has_another_number:
            self.strays.append(Doubt(entry, TWO_PEOPLE))
        elif person and not _names_allow(entry.name, person.name, strictly=typed or person.number_is_typed):
            reason = ANOTHER_NAME.fill(number=person.number or person.email, name=person.name)
            self.strays.append(Doubt(entry, reason))
        else:
            self._enter(person or self._new(typed), entry, keys, number)

    def add_by_hand(self, entry: Entry, number: str) -> None:
        person = self._holders.get(_key(number)) or self._new(typed=False)
        self._enter(person, entry, [number], "" if "@" in number else number)

    def adopt_typed_numbers(self, doubted: set[Entry]) -> None:
        """Somebody whom the LMS knows only by email gets the one number that they, and nobody else, typed."""
        typed: dict[Person, dict[str, str]] = defaultdict(dict)  # each number as it was typed, by its key
        typists: dict[str, set[Person]] = defaultdict(set)
        for person in self.people:
            if person.number:
                continue
            for entry in person.entries:
                if entry.typed and entry not in doubted:
                    typed[person][_key(entry.typed)] = entry.typed
                    typists[_key(entry.typed)].add(person)
        for person, numbers in typed.items():
            if len(numbers) > 1:
                continue
            key, number = numbers.popitem()
            if typists[key] == {person} and self._holders.get(key, person) is person:
                self._holders[key] = person
                person.number, person.number_is_typed = number, True

    def _new(self, typed: bool) -> Person:
        self.people.append(Person(number_is_typed=typed))
        return self.people[-1]

    def _enter(self, person: Person, entry: Entry, keys: Sequence[str], number: str) -> None:
        person.entries.append(entry)
        person.number = person.number or number
        person.name = person.name or entry.name
        person.email = person.email or _email(keys)
        self._holders.update(dict.fromkeys(map(_key, keys), person))


def _key(number: str) -> str:
    return number.casefold() if "@" in number else number_key(number)


def _email(keys: Iterable[str]) -> str:
    return next((key for key in keys if "@" in key), "")


def _student_number(keys: Iterable[str]) -> str:
    return next((key for key in keys if "@" not in key and re.search(r"\d", key)), "")


def _official_keys(entries: Sequence[Entry]) -> dict[Entry, list[str]]:
    """Without those that one file gives to two people, such as a placeholder."""
    keys = {entry: _identifying(entry.numbers) for entry in entries}
    holders = defaultdict(set)
    for entry, own in keys.items():
        for key in own:
            holders[entry.file, _key(key)].add((entry.name, entry.numbers))
    return {
        entry: [key for key in own if len(holders[entry.file, _key(key)]) == 1] for entry, own in keys.items()
    }


def _identifying(numbers: Sequence[str]) -> list[str]:
    """Two people's emails may begin alike, so a part of one counts only if it is all a number."""
    mailboxes = [number.partition("@")[0] for number in numbers if "@" in number]

    def identifies(number: str) -> bool:
        if not re.search(r"[^\W0]", number):  # a placeholder, such as "-" or "0"
            return False
        if number in mailboxes:
            return _is_full_number(number)
        return not any(number in mailbox for mailbox in mailboxes)

    return [number for number in dict.fromkeys(map(unformatted, numbers)) if identifies(number)]


def _is_full_number(text: str) -> bool:
    """Such as 13522001 or G6401221001, and not ani12345."""
    return bool(re.fullmatch(r"[A-Za-z]?\d[\w.-]*", text) and full_numbers(text))


def _doubted(entries: Sequence[Entry]) -> set[Entry]:
    """Those that grading doubted, and those whose number is on another submission, perhaps in another section."""
    typists = defaultdict(list)
    for entry in entries:
        if entry.typed:
            typists[tuple(entry.marks), _key(entry.typed)].append(entry)
    shared = (group for group in typists.values() if len({entry.name for entry in group}) > 1)
    return {entry for entry in entries if entry.number_in_doubt}.union(*shared)


def _names_allow(one: str, other: str, strictly: bool) -> bool:
    """Strictly, each word of the shorter name must begin a word of the longer: classmates share words."""
    if one == other or not one or not other or same_name(one, other) or same_name(other, one):
        return True
    if not strictly:
        return similar_names(one, other)
    shorter, longer = sorted((words(one), words(other)), key=len)
    return all(any(a.startswith(b) or b.startswith(a) for b in longer) for a in shorter)


def _splits(people: Sequence[Person]) -> list[Doubt]:
    """One wrong digit makes two people of one: namesakes whom no file or assignment has side by side."""
    namesakes = defaultdict(list)
    for person in people:
        if person.name:
            seen_in = frozenset(place for entry in person.entries for place in (entry.file, *entry.marks))
            namesakes[tuple(sorted(words(person.name)))].append((person, seen_in))
    doubts = []
    for group in namesakes.values():
        for person, seen_in in group:
            apart = [other for other, places in group if seen_in.isdisjoint(places)]
            twins = [other for other in apart if not (other.email and person.email)]  # two emails, two people
            if twins:
                twin = twins[0]
                person.may_be_split = True
                doubts.append(Doubt(person.entries[0], SAME_NAME.fill(number=twin.number or twin.email)))
    return doubts
