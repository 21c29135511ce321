"""The people in a gradebook, and the ways to find one. A look-up that fits two people finds nobody."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..core.source.identity import full_numbers
from .layouts import Account, moodle_spelling


@dataclass(frozen=True)
class Participant:
    id: str  # the LMS's
    name: str  # empty under anonymous marking
    numbers: tuple[str, ...] = ()  # whatever may be their student number: ID number, login, email
    group: str = ""
    late: str = ""
    draft: bool = False
    handed_in: bool = True
    sheet: str = ""  # the gradebook that lists them, since an id in another may be somebody else's

    @property
    def team(self) -> str:
        """Their group, unless it is the one in which Moodle puts everybody who has none."""
        return "" if self.group.lower() in ("default group", "grup bawaan", "grup standar") else self.group


def words(name: str) -> tuple[str, ...]:
    """A name's words, without case, accents or the characters that an LMS drops from a file name."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", re.sub(r"""[&<>"`|':\\/’]""", "", bare)))


def same_name(one: str, other: str) -> bool:
    """Whether the words are the same in any order. Canvas runs them together, as in "wijayaani"."""
    first, second = words(one), words(other)
    turns = {"".join(second[i:] + second[:i]) for i in range(len(second))}
    return bool(first) and (sorted(first) == sorted(second) or "".join(first) in turns)


def similar_names(one: str, other: str) -> bool:
    """Whether one could be a short form of the other, as "Ani" is of "Anindya Putri"."""
    return same_name(one, other) or any(
        a.startswith(b) or b.startswith(a)
        for a in words(one)
        for b in words(other)
        if min(len(a), len(b)) > 2
    )


def number_key(number: str) -> str:
    return number.casefold().lstrip("0")  # a spreadsheet drops leading zeros


def _name_key(name: str) -> tuple[str, ...]:
    """Some sites put the student number in the name."""
    return tuple(sorted(word for word in words(name) if word.isalpha() or not full_numbers(word)))


def _group_key(name: str) -> tuple[str, ...]:
    spelling = moodle_spelling(name)
    return words(spelling) or tuple(spelling.split())  # a name may be all emoji


def _index(
    participants: Iterable[Participant], keys: Callable[[Participant], Iterable[object]]
) -> dict[object, list[Participant]]:
    index = defaultdict(list)
    for participant in participants:
        for key in filter(None, keys(participant)):
            index[key].append(participant)
    return dict(index)


class Roster:
    """Ids and groups are those of one gradebook. Numbers and names also find the `others` of the class."""

    def __init__(
        self, lms: str = "", participants: Sequence[Participant] = (), others: Sequence[Participant] = ()
    ) -> None:
        self.lms = lms
        self.participants = {participant.id: participant for participant in participants}
        everyone = [*self.participants.values(), *others]
        self._by_number = _index(everyone, lambda participant: set(map(number_key, participant.numbers)))
        self._by_name = _index(everyone, lambda participant: [_name_key(participant.name)])
        self._by_group = _index(participants, lambda participant: [_group_key(participant.group)])

    @property
    def has_groups(self) -> bool:
        return bool(self._by_group)

    def row_of(self, person: Participant) -> Participant | None:
        """The row of somebody who may be from another gradebook. It takes a name, and a number or an id."""
        same_id = self.participants.get(person.id)
        if same_id == person:
            return person
        if same_id and person.name and (same_id.name, same_id.numbers) == (person.name, person.numbers):
            return same_id
        numbered = filter(None, map(self.with_number, person.numbers))
        return next((row for row in numbered if same_name(row.name, person.name)), None)

    def with_number(self, number: str) -> Participant | None:
        found = self._by_number.get(number_key(number), [])
        return found[0] if len(found) == 1 else None

    def all_named(self, name: str) -> list[Participant]:
        return self._by_name.get(_name_key(name), [])

    def in_group(self, name: str) -> list[Participant]:
        return [member for member in self._by_group.get(_group_key(name), []) if member.group == name]

    def _group_of_folder(self, name: str, typed: Sequence[Participant | None]) -> list[Participant]:
        """Several groups can have one folder's name, as "Tim A" and "Tim_A" do."""
        members = self._by_group.get(_group_key(name), [])
        members = [one for one in members if moodle_spelling(one.group) == moodle_spelling(name)] or members
        members = [one for one in members if one.handed_in] or members
        groups = {one.group for one in members if one in typed} or {one.group for one in members}
        return [one for one in members if one.group in groups] if len(groups) == 1 else []

    def meant(self, account: Account, numbers: Sequence[str]) -> Account:
        """Of the two ways to read a name, the one that this gradebook bears out."""

        def evidence(reading: Account) -> tuple[bool, bool]:
            row = self.participants.get(reading.id)
            if row is None:
                return False, False
            return same_name(reading.name, row.name), row in map(self.with_number, numbers)

        return max(account, account.otherwise, key=evidence) if account.otherwise else account

    def owners(self, account: Account, numbers: Sequence[str]) -> list[Participant]:
        """Whom this gradebook's LMS means by `account`. An id alone is not enough: it may be a group's."""
        account = self.meant(account, numbers)
        typed = [self.with_number(number) for number in numbers]
        if not account.anonymous and (members := self._group_of_folder(account.name, typed)):
            return members
        participant = self.participants.get(account.id)
        if participant is None or (account.anonymous and self.lms == "canvas"):
            return []
        if self.lms == "canvas":
            # A Canvas id is always a user's, though group work goes by the group's name.
            fits = same_name(account.name, participant.name) or not any(typed)
        elif account.anonymous or not participant.name:
            fits = account.anonymous or not participant.group
        else:
            # Before 4.1, Moodle named a folder for each member, as in "Group-Full Name".
            fits = participant in self.all_named(account.name) or any(
                same_name(moodle_spelling(account.name), moodle_spelling(f"{prefix} {participant.name}"))
                for prefix in ("", participant.group)
            )
        return [participant] if fits or participant in typed else []
