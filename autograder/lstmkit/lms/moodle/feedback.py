"""Where each page goes in the zip of feedback files that Moodle takes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ...core.text import Text
from ...intake.people import Account
from ...intake.roster import similar_names
from ..gradebook import Claim, Claims, Mentions, Parcel, label

DEFAULT_GROUP = Text(
    "Moodle takes no feedback file for its default group, so send these students their pages yourself"
)
NO_ADDRESS = Text(
    "The feedback zip has no page that is sure to reach the right person, so send these pages yourself"
)


def feedback_parcels(claims: Claims, mentions: Mentions, lists_groups: bool) -> tuple[Parcel, ...]:
    """In group work Moodle takes a page's number for a group's id, which only the download gives."""
    certain = [rivals[0] for rivals in claims.values() if _are_one_file(rivals)]
    is_group_work = lists_groups or _has_a_groups_folder(certain)
    addressed = _by_folder(certain) if is_group_work else _by_participant(certain)
    reached = {student.id for parcel in addressed for student in parcel.students}
    for participant, rivals in claims.items():
        person = rivals[0].person
        if person.id not in reached:
            in_default_group = person.folder and not person.folder.id
            mentions[DEFAULT_GROUP if in_default_group else NO_ADDRESS].append(label(participant))
    return tuple(addressed)


def _are_one_file(claims: Iterable[Claim]) -> bool:
    return len({claim.student.digest for claim in claims}) == 1


def _has_a_groups_folder(claims: Sequence[Claim]) -> bool:
    """A folder that is nobody's own shows group work, even if the Group column was deleted."""
    folders = {claim.person.folder for claim in claims if claim.person.folder}
    own = {claim.person.folder for claim in claims if _is_own_folder(claim)}
    return not folders <= own


def _is_own_folder(claim: Claim) -> bool:
    folder, row = claim.person.folder, claim.slot.participant
    if folder is None or folder.id != row.id:
        return False
    return folder.anonymous or not row.name or similar_names(folder.name, row.name)


def _by_participant(claims: Iterable[Claim]) -> list[Parcel]:
    rows = [(claim.slot.participant, claim.student) for claim in claims]
    return [Parcel(_feedback_path(row.name, row.id), (student,)) for row, student in rows]


def _by_folder(claims: Iterable[Claim]) -> list[Parcel]:
    """Each page goes back under the id that its work came with. Before 4.1, that is a member's."""
    members: dict[Account, list[Claim]] = defaultdict(list)
    folders_with_id: dict[str, set[Account]] = defaultdict(set)
    for claim in claims:
        folder = claim.person.folder
        if claim.person.enrolled and folder and folder.id:
            members[folder].append(claim)
            folders_with_id[folder.id].add(folder)
    parcels = []
    for folder, group in members.items():
        if len(folders_with_id[folder.id]) == 1 and _are_one_file(group):
            students = tuple(claim.student for claim in group)
            parcels.append(Parcel(_feedback_path(folder.name, folder.id), students, for_group=True))
    return parcels


def _feedback_path(name: str, id: str) -> str:
    """Moodle takes the id from after the first underscore, so the name must have none."""
    name = " ".join(re.findall(r"[^\W_]+", name)) or "Participant"
    return f"{name}_{id}_assignsubmission_file_/feedback.html"
