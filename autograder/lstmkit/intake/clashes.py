"""Settles what only the whole class shows: shared student numbers, rival claims and equal ids."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..core.source.identity import Identity
from .layouts import Submission
from .people import MAX_GROUP, Person
from .roster import Participant, Roster, number_key
from .sections import teams_of


def identify(
    submissions: Sequence[Submission], identities: Sequence[Identity], books: Sequence[Roster] = ()
) -> list[tuple[Person, ...]]:
    """For each submission, at least one person. No two share an id."""
    teams = teams_of(submissions, identities, books)
    teams = _flag_shared_numbers(submissions, identities, teams)
    teams = _prefer_own_work(submissions, teams)
    return [_name_group(team) for team in _make_ids_unique(submissions, teams)]


def _flag_shared_numbers(
    submissions: Sequence[Submission], identities: Sequence[Identity], teams: list[list[Person]]
) -> list[list[Person]]:
    holders: dict[str, dict[str, str]] = defaultdict(dict)
    # Before 4.1, Moodle exported a group's one submission once for each member.
    origins = [_group_in_sheet(team[0]) or f"#{index}" for index, team in enumerate(teams)]
    for submission, typed, origin in zip(submissions, identities, origins, strict=True):
        for number in typed.numbers[:MAX_GROUP]:
            holders[number_key(number)][origin] = submission.path
    flagged = []
    for typed, origin, team in zip(identities, origins, teams, strict=True):
        notes = []
        for number in typed.numbers[:MAX_GROUP]:
            shared = holders[number_key(number)]
            if other := next((path for key, path in shared.items() if key != origin), None):
                more = f" and {len(shared) - 2} more" if len(shared) > 2 else ""
                notes.append(f"Student number {number} is also on {other}{more}.")
        flagged.append([person.noted(*notes) for person in team])
    return flagged


def _group_in_sheet(person: Person) -> str:
    return f"{person.row.sheet}: {person.group}" if person.row and person.group else ""


def _prefer_own_work(submissions: Sequence[Submission], teams: list[list[Person]]) -> list[list[Person]]:
    """Nobody's own submission is displaced by somebody else's listing them as a partner."""
    own = {_who(person) for team in teams for person in team if person.basis != "partner"}
    kept = []
    for submission, team in zip(submissions, teams, strict=True):
        gone = [person for person in team if person.basis == "partner" and _who(person) in own]
        staying = [person for person in team if person not in gone]
        notes = [
            f"The partner {person.number} has a submission of their own, which counts for them."
            for person in gone
            if person.number and not person.group
        ]
        nobody = Person(submission.label, submission.label, notes=team[0].notes)
        kept.append([person.noted(*notes) for person in staying or [nobody]])
    return kept


def _who(person: Person) -> Participant | str:
    return person.row or number_key(person.number or person.id)


def _make_ids_unique(submissions: Sequence[Submission], teams: list[list[Person]]) -> list[list[Person]]:
    """Each rival for an id gains its file's path, so that no id depends on the order of grading."""
    everyone = [person for team in teams for person in team]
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
        [unique(person, submission.path) for person in team]
        for submission, team in zip(submissions, teams, strict=True)
    ]


def _name_group(team: list[Person]) -> tuple[Person, ...]:
    group = team[0].group or (" + ".join(person.id for person in team) if len(team) > 1 else "")
    return tuple(replace(person, group=group) for person in team)
