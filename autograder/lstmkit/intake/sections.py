"""Which of several gradebooks a submission belongs to. Two sections may use one id, or one group's name."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..core.source.identity import Identity
from ..core.text import Text
from .authors import people_of, rows_named_in
from .layouts import Submission
from .people import Participant, Person
from .roster import Roster, same_name

SEVERAL = Text(
    '"{label}" fits more than one of the gradebooks, so its mark is in none. Grade each section\'s '
    "download with its own gradebook, into a folder of its own."
)


def people_of_each(
    submissions: Sequence[Submission], identities: Sequence[Identity], books: Sequence[Roster]
) -> list[list[Person]]:
    """The people of each submission, by the gradebook that it fits best."""
    rosters = [_with_other_sections(book, books) for book in books] or [Roster()]
    pairs = list(zip(submissions, identities, strict=True))
    if len(rosters) == 1:
        return [people_of(submission, typed, rosters[0]) for submission, typed in pairs]
    fits = _following_downloads(submissions, [_best_fits(one, typed, rosters) for one, typed in pairs])
    groups = []
    for (submission, typed), fitting in zip(pairs, fits, strict=True):
        if len(fitting) > 1:
            note = SEVERAL.fill(label=submission.label)
            groups.append([person.noted(note) for person in people_of(submission, typed, Roster())])
        else:
            roster = fitting[0] if fitting else _nearest(submission, rosters)
            groups.append(people_of(submission, typed, roster))
    return groups


def _with_other_sections(book: Roster, books: Sequence[Roster]) -> Roster:
    """Numbers and names are looked up in the whole class, in which a student who is listed twice is one."""
    listed = [book]
    others: list[Participant] = []
    for other in books:
        if other is not book:
            others += [row for row in other.participants.values() if not any(b.row_of(row) for b in listed)]
            listed.append(other)
    return book.among(others) if others else book


def _best_fits(submission: Submission, typed: Identity, rosters: Sequence[Roster]) -> list[Roster]:
    """Of the gradebooks in which the download's own name and id lead to rows, those with most evidence."""
    fitting: dict[tuple[bool, ...], dict[object, Roster]] = defaultdict(dict)
    for roster in rosters:
        if not submission.layout.issued(roster):
            continue
        rows = roster.owners(submission.accounts[0], typed.numbers)
        if not rows:
            continue
        has_its_name = same_name(submission.label, rows[0].name)
        is_typed_in_it = not set(rows).isdisjoint(rows_named_in(typed, roster))
        evidence = (has_its_name, is_typed_in_it, rows[0].handed_in)  # the strongest first
        # Two sheets that list the same people under the same ids are no rivals.
        people = frozenset((row.id, row.name or row.sheet, row.numbers) for row in rows)
        fitting[evidence].setdefault(people, roster)
    return list(fitting[max(fitting)].values()) if fitting else []


def _following_downloads(submissions: Sequence[Submission], fits: list[list[Roster]]) -> list[list[Roster]]:
    """A tie goes to the gradebook of the rest of its download, unless the download mixes sections."""
    settled: dict[str, set[Roster]] = defaultdict(set)
    tied: Counter[tuple[str, str]] = Counter()
    for submission, fitting in zip(submissions, fits, strict=True):
        if len(fitting) == 1:
            settled[_download(submission)].add(fitting[0])
        elif fitting and not submission.accounts[0].anonymous:
            tied[_download(submission), submission.label] += 1
    # A name that is twice in one download, such as a group's, comes from two sections.
    mixed = {download for (download, _), count in tied.items() if count > 1}
    homes = {name: books.pop() for name, books in settled.items() if len(books) == 1 and name not in mixed}
    narrowed = []
    for submission, fitting in zip(submissions, fits, strict=True):
        home = homes.get(_download(submission))
        narrowed.append([home] if home and home in fitting else fitting)
    return narrowed


def _download(submission: Submission) -> str:
    return submission.path.rpartition("/")[0]


def _nearest(submission: Submission, rosters: Sequence[Roster]) -> Roster:
    """Any roster finds a number or a name. Only one that has the download's id can tell that it is taken."""
    ids = {account.id for account in submission.accounts}
    return max(rosters, key=lambda one: (submission.layout.issued(one), not ids.isdisjoint(one.participants)))
