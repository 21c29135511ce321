"""Settles what only the whole class shows: shared student numbers, rival claims and equal ids."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..core.source.identity import Identity
from ..core.text import Text
from .authors import MAX_GROUP
from .layouts import Submission
from .people import Participant, Person
from .roster import Roster, number_key
from .sections import people_of_each

ALSO_ON = Text("Student number {number} is also on {other}.")
ALSO_ON_MORE = Text("Student number {number} is also on {other} and {more} more.")
OWN_WORK = Text("The partner {number} has a submission of their own, which counts for them.")


def identify(
    submissions: Sequence[Submission], identities: Sequence[Identity], books: Sequence[Roster] = ()
) -> list[tuple[Person, ...]]:
    """For each submission, at least one person. No two share an id."""
    groups = people_of_each(submissions, identities, books)
    groups = _flag_shared_numbers(submissions, identities, groups)
    groups = _prefer_own_work(submissions, groups)
    return [_name_group(members) for members in _make_ids_unique(submissions, groups)]


def _flag_shared_numbers(
    submissions: Sequence[Submission], identities: Sequence[Identity], groups: list[list[Person]]
) -> list[list[Person]]:
    # An LMS may export a group's one submission once for each member, and those copies have one origin.
    origins = [_group_in_sheet(members[0]) or f"#{index}" for index, members in enumerate(groups)]
    paths: dict[str, dict[str, str]] = defaultdict(dict)  # by student number, then by origin
    for submission, typed, origin in zip(submissions, identities, origins, strict=True):
        for number in typed.numbers[:MAX_GROUP]:
            paths[number_key(number)][origin] = submission.path
    flagged = []
    for typed, origin, members in zip(identities, origins, groups, strict=True):
        notes = []
        for number in typed.numbers[:MAX_GROUP]:
            shared = paths[number_key(number)]
            if len(shared) > 1:
                other = next(path for its_origin, path in shared.items() if its_origin != origin)
                note = ALSO_ON_MORE.fill(more=len(shared) - 2) if len(shared) > 2 else ALSO_ON
                notes.append(note.fill(number=number, other=other))
        flagged.append([person.doubted(*notes) for person in members])
    return flagged


def _group_in_sheet(person: Person) -> str:
    return f"{person.row.sheet}: {person.group}" if person.row and person.group else ""


def _prefer_own_work(submissions: Sequence[Submission], groups: list[list[Person]]) -> list[list[Person]]:
    """Nobody's own submission is displaced by somebody else's listing them as a partner."""
    own = {_who(person) for members in groups for person in members if person.basis != "partner"}
    kept = []
    for submission, members in zip(submissions, groups, strict=True):
        gone = [person for person in members if person.basis == "partner" and _who(person) in own]
        staying = [person for person in members if person not in gone]
        notes = [OWN_WORK.fill(number=person.number) for person in gone if person.number and not person.group]
        if not staying:  # it is still marked, under its label
            staying = [Person(submission.label, submission.label).doubted(*members[0].notes)]
        kept.append([person.noted(*notes) for person in staying])
    return kept


def _who(person: Person) -> Participant | str:
    return person.row or number_key(person.number or person.id)


def _make_ids_unique(submissions: Sequence[Submission], groups: list[list[Person]]) -> list[list[Person]]:
    """Each rival for an id gains its file's path, so that no id depends on the order of grading."""
    everyone = [person for members in groups for person in members]
    uses = Counter(person.id.casefold() for person in everyone)
    official = Counter(person.id.casefold() for person in everyone if person.basis == "lms")
    taken = set(uses)

    def unique(person: Person, path: str) -> Person:
        key = person.id.casefold()
        if uses[key] == 1 or (person.basis == "lms" and official[key] == 1):
            return person
        name = f"{person.id} ({path})"
        while name.casefold() in taken:
            name += "+"
        taken.add(name.casefold())
        return replace(person, id=name)

    return [
        [unique(person, submission.path) for person in members]
        for submission, members in zip(submissions, groups, strict=True)
    ]


def _name_group(members: list[Person]) -> tuple[Person, ...]:
    group = members[0].group
    if not group and len(members) > 1:
        group = " + ".join(person.id for person in members)
    return tuple(replace(person, group=group) for person in members)
