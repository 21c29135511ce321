"""The people in a gradebook, and the ways to find one. A look-up that fits two people finds nobody."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy

from ..core.source.identity import full_numbers
from ..core.text import Text
from .people import Account, Participant


def words(name: str) -> tuple[str, ...]:
    """A name's words, without case, accents or the characters that an LMS drops from a file name."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", re.sub(r"""[&<>"`|':\\/’]""", "", bare)))


def same_name(one: str, other: str) -> bool:
    """Whether the words are the same in any order. `one` may run them together, as in "wijayaani"."""
    first, second = words(one), words(other)
    rotations = {"".join(second[start:] + second[:start]) for start in range(len(second))}
    return bool(first) and (sorted(first) == sorted(second) or "".join(first) in rotations)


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


def index_by(
    participants: Iterable[Participant], keys: Callable[[Participant], Iterable[object]]
) -> dict[object, list[Participant]]:
    index = defaultdict(list)
    for participant in participants:
        for key in filter(None, keys(participant)):
            index[key].append(participant)
    return dict(index)


class Roster:
    """Ids and groups are those of one gradebook. Numbers and names may also find the rest of the class."""

    ids_per_assignment = False  # a student has a new id in each assignment

    def __init__(self, participants: Sequence[Participant] = ()) -> None:
        self.participants = {participant.id: participant for participant in participants}
        self._learn(participants)

    def among(self, others: Sequence[Participant]) -> "Roster":
        """A copy in which numbers and names also find `others`."""
        wider = copy(self)
        wider._learn([*self.participants.values(), *others])
        return wider

    def _learn(self, everyone: Sequence[Participant]) -> None:
        self._by_number = index_by(everyone, lambda participant: set(map(number_key, participant.numbers)))
        self._by_name = index_by(everyone, lambda participant: [_name_key(participant.name)])

    def row_of(self, person: Participant) -> Participant | None:
        """The row of somebody who may be from another gradebook. It takes a name, and a number or an id."""
        same_id = self.participants.get(person.id)
        if same_id == person:
            return person
        if same_id and person.name and (same_id.name, same_id.numbers) == (person.name, person.numbers):
            return same_id
        numbered = self.with_numbers(person.numbers)
        return next((row for row in numbered if same_name(row.name, person.name)), None)

    def with_number(self, number: str) -> Participant | None:
        found = self._by_number.get(number_key(number), [])
        return found[0] if len(found) == 1 else None

    def with_numbers(self, numbers: Iterable[str]) -> list[Participant]:
        """The row of each number that has one."""
        return [row for row in map(self.with_number, numbers) if row]

    def all_named(self, name: str) -> list[Participant]:
        return self._by_name.get(_name_key(name), [])

    def owners(self, account: Account, numbers: Sequence[str]) -> list[Participant]:
        """Whom this gradebook's LMS means by `account`, on a file that gives these student numbers."""
        return []

    def doubts(self, owner: Participant, account: Account, numbers: Sequence[str]) -> tuple[Text, ...]:
        """Why a TA should look at the submission that `owners` gave to `owner`."""
        return ()

    def in_group(self, name: str) -> list[Participant]:
        return []
