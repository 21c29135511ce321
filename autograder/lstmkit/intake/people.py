"""Who gets one submission's mark. What the LMS says outranks what a student types."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from ..core.source.identity import Identity, full_numbers
from .layouts import Account, Submission
from .roster import Participant, Roster, same_name, similar_names, words

MAX_GROUP = 12
DRAFT = "Moodle lists this as a draft, which was never submitted."
DEFAULT_GROUP = (
    "Moodle gives one submission to all the students who are in no group or in several, "
    "so this may be somebody else's work. Check whose it is."
)
UNKNOWN_GROUP = 'No one group in the worksheet is "{label}", so members may be missing. Download both again.'
IDLE_GROUP = "The worksheet says that this group handed in nothing. Is it another section's, or out of date?"


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    number: str = ""  # as typed
    group: str = ""
    late: str = ""
    notes: tuple[str, ...] = ()  # each asks for review
    row: Participant | None = None  # in the gradebook
    basis: Literal["lms", "own", "partner"] = "own"  # named by the LMS, by their own file, or in a group's
    by_name: bool = False  # nothing but their name points to `row`
    enrolled: bool = False  # the download's own id or group leads to `row`
    folder: Account | None = None  # what Moodle calls their submission

    def noted(self, *notes: str) -> "Person":
        return replace(self, notes=self.notes + notes)


def people_of(submission: Submission, typed: Identity, roster: Roster) -> list[Person]:
    if len(typed.numbers) > MAX_GROUP:
        note = f"The file lists more than {MAX_GROUP} student numbers, so none of them was used."
        return [person.noted(note) for person in people_of(submission, Identity(typed.name), roster)]
    members = _typed_members(typed, roster)
    if owners := _enrolled(submission, typed, roster):
        people = _join(owners, members, roster)
    elif roster.lms == submission.lms == "moodle" and roster.all_named(submission.label):
        # Participants' ids differ from one assignment to the next.
        note = "The worksheet has this name under another id. Is it the worksheet of this assignment?"
        people = [
            Person(typed.numbers[0] if typed.numbers else submission.label, submission.label).noted(note)
        ]
    elif owners := _account_holders(submission, typed, roster):
        people = _join(owners, members, roster)
    else:
        people = _self_declared(submission, typed, members, roster)
    if submission.lms == "moodle":
        people = _from_moodle(submission, people, roster)
    return [replace(person, late=person.late or submission.late) for person in people]


def rows_named_in(typed: Identity, roster: Roster) -> list[Participant]:
    """Everybody whom a typed number or name may mean."""
    numbered = [row for number in typed.numbers[:MAX_GROUP] if (row := roster.with_number(number))]
    return numbered or [row for name in _names(typed.name) for row in roster.all_named(name)]


def _from_moodle(submission: Submission, people: list[Person], roster: Roster) -> list[Person]:
    """Adds what Moodle's groups leave in doubt. However a row was found, it tells the lateness."""
    folder, first = submission.accounts[0], people[0]
    notes = []
    if first.enrolled and first.row:
        in_default_group = first.row.group and not (folder.id and first.row.team)
        if in_default_group and len(roster.in_group(first.row.group)) > 1:
            notes.append(DEFAULT_GROUP)
        if first.row.group and not first.row.handed_in:
            notes.append(IDLE_GROUP)
    elif not folder.id:
        notes.append(DEFAULT_GROUP)
    elif roster.has_groups:
        notes.append(UNKNOWN_GROUP.format(label=submission.label))
    return [
        replace(one, folder=folder, late=one.late or (one.row.late if one.row else "")).noted(*notes)
        for one in people
    ]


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
    if not submission.lms or submission.lms != roster.lms:
        return []
    rows = roster.owners(submission.accounts[0], typed.numbers)
    if not rows:
        return []
    first = rows[0]
    notes = [DRAFT] if first.draft else []
    if roster.lms == "canvas":
        name = roster.meant(submission.accounts[0], typed.numbers).name
        if not (same_name(name, first.name) or first in map(roster.with_number, typed.numbers)):
            notes.append(f'The file is named for "{name}", but its Canvas id is {first.name}\'s.')
    mates = [mate for mate in roster.in_group(first.team) if mate not in rows and mate.handed_in]
    return [
        Person(
            row.id,
            row.name,
            group=row.team,
            late=row.late,
            notes=tuple(notes),
            row=row,
            basis="partner" if row in mates else "lms",
            enrolled=True,
        )
        for row in (*rows, *mates)
    ]


def _account_holders(submission: Submission, typed: Identity, roster: Roster) -> list[Person]:
    """The people whom the download gives an id, where no gradebook knows them by it."""
    if submission.lms == "gradescope":
        return [_submitter(account, roster) for account in submission.accounts if account != Account()]
    account = submission.accounts[0] if submission.accounts else Account()
    somebody_elses = submission.lms == roster.lms and account.id in roster.participants
    # A Moodle folder that is named after none of its several authors may bear a group's id.
    personal = (
        account.anonymous or len(typed.numbers) < 2 or set(words(account.name)) <= set(words(typed.name))
    )
    if not account.id or somebody_elses or (submission.lms == "moodle" and not personal):
        return []
    return [Person(account.id, "" if account.anonymous else account.name, basis="lms")]


def _submitter(account: Account, roster: Roster) -> Person:
    row = roster.with_number(account.id) or roster.with_number(account.email)
    return Person(account.id or account.email or account.name, account.name, row=row, basis="lms")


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
    note = (
        f"The file gives the student number of somebody else: {strangers}. Only the uploader gets this mark."
    )
    return [person.noted(note) for person in people] if strangers else people


def _own_member(owner: Person, members: list[Person], alone: bool) -> Person | None:
    certain = [m for m in members if (m.row and m.row == owner.row) or m.number == owner.id]
    possible = [m for m in members if not (m.row and owner.row)]
    named = [m for m in possible if same_name(owner.name, m.name)]
    return next(iter(certain or named or (possible if alone else ())), None)


def _completed(owner: Person, typed: Person, roster: Roster) -> Person:
    if owner.row:
        return replace(owner, number=typed.number)
    name = typed.name if same_name(owner.name, typed.name) else owner.name  # "Ani Wijaya" for "wijayaani"
    return _checked(replace(owner, name=name, number=typed.number, row=typed.row), roster)


def _partner_of(owner: Person, partner: Person) -> Person:
    """A partner is as late as the one who handed in, and goes by the same kind of id."""
    return replace(
        partner, id=partner.row.id if partner.row and owner.enrolled else partner.id, late=owner.late
    )


def _self_declared(
    submission: Submission, typed: Identity, members: list[Person], roster: Roster
) -> list[Person]:
    """The people whom only the file names: by what is typed in it, or by what it or its folder is called."""
    label = submission.label
    numbered = [row for number in full_numbers(label) if (row := roster.with_number(number))]
    named = roster.all_named(label)
    name = label if submission.lms == "teams" else typed.name or (label if named else "")
    if not members:
        person = _checked(Person(label, name, row=numbered[0] if len(numbered) == 1 else None), roster)
        return [replace(person, name=person.name or label)]
    if len(members) == 1:
        members = [replace(members[0], name=name)]
    people = [_checked(member, roster) for member in members]
    # A file copied from a friend keeps the friend's number, under a name that says whose it is.
    rows = {person.row for person in people} - {None}
    if rows and (numbered or named) and rows.isdisjoint(numbered or named):
        note = f'"{label}" and the student number typed in it are different people in the gradebook.'
        return [replace(person, row=None).noted(note) for person in people]
    return people


def _checked(person: Person, roster: Roster) -> Person:
    """Holds a number's row against the name, since one wrong digit is a classmate's number."""
    row, namesakes = person.row, roster.all_named(person.name)
    if row is None:
        # A namesake with another student number is somebody else.
        if len(namesakes) != 1 or (person.number and any(map(full_numbers, namesakes[0].numbers))):
            return person
        return replace(person, row=namesakes[0], by_name=True)
    plausible = not person.name or not row.name or similar_names(person.name, row.name)
    if row in namesakes or (plausible and not namesakes):
        return replace(person, name=row.name or person.name)
    note = f'The name is "{person.name}", but in the gradebook that student number is {row.name}\'s.'
    # A typed name that is nobody's may be a nickname.
    return replace(person, row=None if namesakes or person.basis == "lms" else row).noted(note)
