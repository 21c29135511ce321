"""Who gets one submission's mark. What the LMS says outranks what a student types."""

import re
from dataclasses import replace

from ..core.source.identity import Identity, full_numbers
from ..core.text import Text
from .layouts import Submission
from .people import Participant, Person
from .roster import Roster, same_name, similar_names

MAX_GROUP = 12

TOO_MANY_NUMBERS = Text("The file lists more than {most} student numbers, so none of them was used.").fill(
    most=MAX_GROUP
)
ANOTHER_ID = Text("The worksheet has this name under another id. Is it the worksheet of this assignment?")
STRANGERS = Text(
    "The file gives the student number of somebody else: {strangers}. Only the uploader gets this mark."
)
TWO_PEOPLE = Text('"{label}" and the student number typed in it are different people in the gradebook.')
ANOTHERS_NUMBER = Text('The name is "{name}", but in the gradebook that student number is {holder}\'s.')


def people_of(submission: Submission, typed: Identity, roster: Roster) -> list[Person]:
    if len(typed.numbers) > MAX_GROUP:
        return [one.doubted(TOO_MANY_NUMBERS) for one in people_of(submission, Identity(typed.name), roster)]
    layout, label = submission.layout, submission.label
    members = _typed_members(typed, roster)
    if owners := _enrolled(submission, typed, roster):
        people = _join(owners, members, roster)
    elif layout.issued(roster) and roster.ids_per_assignment and roster.all_named(label):
        # The gradebook has the name but not the id, so it is probably another assignment's.
        people = [Person(typed.numbers[0] if typed.numbers else label, label).noted(ANOTHER_ID)]
    elif owners := layout.account_holders(submission, typed, roster):
        people = _join(owners, members, roster)
    else:
        people = _self_declared(submission, typed, members, roster)
    people = layout.annotate(people, submission, roster)
    return [replace(person, late=person.late or submission.late) for person in people]


def rows_named_in(typed: Identity, roster: Roster) -> list[Participant]:
    """Everybody whom a typed number or name may mean."""
    numbered = roster.with_numbers(typed.numbers[:MAX_GROUP])
    return numbered or [row for name in _names(typed.name) for row in roster.all_named(name)]


def _names(typed: str) -> list[str]:
    return re.split(r"\s*(?:[,;&/]|\s(?:and|dan)\s)\s*", typed)


def _typed_members(typed: Identity, roster: Roster) -> list[Person]:
    """A person for each typed number, with a name where the names pair up with the numbers."""
    alone = len(typed.numbers) == 1
    names = [typed.name] if alone else _names(typed.name)
    if len(names) != len(typed.numbers):
        names = [""] * len(typed.numbers)
    return [
        Person(number, name, number, row=roster.with_number(number), basis="own" if alone else "partner")
        for number, name in zip(typed.numbers, names, strict=True)
    ]


def _enrolled(submission: Submission, typed: Identity, roster: Roster) -> list[Person]:
    """The rows that the download's own id or group leads to, when the gradebook is from the same LMS."""
    if not submission.layout.issued(roster):
        return []
    account = submission.accounts[0]
    rows = roster.owners(account, typed.numbers)
    if not rows:
        return []
    notes = roster.doubts(rows[0], account, typed.numbers)
    mates = [mate for mate in roster.in_group(rows[0].team) if mate not in rows and mate.handed_in]
    return [
        Person(
            row.id,
            row.name,
            group=row.team,
            late=row.late,
            notes=notes,
            row=row,
            basis="partner" if row in mates else "lms",
            enrolled=True,
        )
        for row in (*rows, *mates)
    ]


def _join(owners: list[Person], members: list[Person], roster: Roster) -> list[Person]:
    """Gives each owner their typed number. The numbers left over are partners, unless the LMS has a group."""
    people = []
    for owner in owners:
        own = _own_member(owner, members, alone=len(owners) == 1)
        members = [member for member in members if member is not own]
        people.append(_completed(owner, own or Person("", ""), roster))
    first = people[0]
    if len(people) == 1 and first.number and not first.group:
        return [first, *(_partner_of(first, _checked(member, roster)) for member in members)]
    strangers = ", ".join(f"{member.number} ({member.row.name})" for member in members if member.row)
    return [person.doubted(STRANGERS.fill(strangers=strangers)) for person in people] if strangers else people


def _own_member(owner: Person, members: list[Person], alone: bool) -> Person | None:
    """Which of the people typed in the file is `owner`: by row or id, else by name, else the first."""
    for member in members:
        if (member.row and member.row == owner.row) or member.number == owner.id:
            return member
    # Two different rows are two people.
    possible = [member for member in members if not (member.row and owner.row)]
    for member in possible:
        if same_name(owner.name, member.name):
            return member
    return possible[0] if possible and alone else None


def _completed(owner: Person, typed: Person, roster: Roster) -> Person:
    if owner.row:
        return replace(owner, number=typed.number)
    name = typed.name if same_name(owner.name, typed.name) else owner.name  # "Ani Wijaya" for "wijayaani"
    return _checked(replace(owner, name=name, number=typed.number, row=typed.row), roster)


def _partner_of(owner: Person, partner: Person) -> Person:
    """A partner is as late as the one who handed in, and goes by the same kind of id."""
    id = partner.row.id if partner.row and owner.enrolled else partner.id
    return replace(partner, id=id, late=owner.late)


def _self_declared(
    submission: Submission, typed: Identity, members: list[Person], roster: Roster
) -> list[Person]:
    """The people whom only the file names: by what is typed in it, or by what it or its folder is called."""
    label = submission.label
    numbered = roster.with_numbers(full_numbers(label))
    named = roster.all_named(label)
    goes_by_label = submission.layout.label_is_name or (named and not typed.name)
    name = label if goes_by_label else typed.name
    if not members:
        person = _checked(Person(label, name, row=numbered[0] if len(numbered) == 1 else None), roster)
        return [replace(person, name=person.name or label)]
    if len(members) == 1:
        members = [replace(members[0], name=name)]
    people = [_checked(member, roster) for member in members]
    # A file copied from a friend keeps the friend's number, under a name that says whose it is.
    typed_rows = {person.row for person in people if person.row}
    label_rows = numbered or named
    if typed_rows and label_rows and typed_rows.isdisjoint(label_rows):
        return [replace(person, row=None).doubted(TWO_PEOPLE.fill(label=label)) for person in people]
    return people


def _checked(person: Person, roster: Roster) -> Person:
    """Holds a number's row against the name, since one wrong digit is a classmate's number."""
    row, namesakes = person.row, roster.all_named(person.name)
    if row is None:
        return _found_by_name(person, namesakes)
    plausible = not person.name or not row.name or similar_names(person.name, row.name)
    if row in namesakes or (plausible and not namesakes):
        return replace(person, name=row.name or person.name)
    may_be_nickname = not namesakes and person.basis != "lms"
    note = ANOTHERS_NUMBER.fill(name=person.name, holder=row.name)
    return replace(person, row=row if may_be_nickname else None).doubted(note)


def _found_by_name(person: Person, namesakes: list[Participant]) -> Person:
    if len(namesakes) != 1:
        return person
    row = namesakes[0]
    has_another_number = person.number and any(map(full_numbers, row.numbers))
    return person if has_another_number else replace(person, row=row, by_name=True)
