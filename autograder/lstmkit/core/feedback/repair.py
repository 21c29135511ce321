"""Finds the line of a slip: the place where one small edit makes an answer pass. The edit is never told."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from ..execution.batch import CaseBatch, batch_of
from ..execution.protocol import Spot, Tried
from ..judging.attempts import Attempt, Examiner
from ..judging.compare import unlocated_differences
from ..judging.measures import measured
from ..judging.result import Slip, Verdict
from ..key.codec import encode
from ..text import Text, joined, printable

MOST_TRIPS = 200
MOST_REPAIRS = 12
MOST_LINES = 3
LONGEST_LINE = 200

IN_CELL = Text("cell {cell}, line {line}")
IN_SCRIPT = Text("line {line}")
THE_SLIP = Text("The slip is in {place}: one small change there passes every public case.")
OR_IN = Text(", or in ")
IN_HELPER = Text("That is in your function `{name}`.")
REPEATED = Text("The same slip is made more than once.")


@dataclass(frozen=True)
class Repair:
    edit: int
    spot: Spot

    @property
    def line(self) -> tuple[str, int]:
        return self.spot.file, self.spot.line


def is_worth_a_search(attempt: Attempt, verdict: Verdict, others: Mapping[str, Attempt]) -> bool:
    question = attempt.question
    is_unexplained = verdict.status in ("failed", "error") and not verdict.mistakes and bool(attempt.wrong)
    if not is_unexplained or question.is_variable or attempt.run.forbidden:
        return False
    own_helpers = attempt.run.reached - attempt.stand_ins - {question.id}
    waits_for_a_helper = any(not others[name].passed for name in own_helpers & others.keys())
    is_stuck = any(failure.lack or failure.is_a(SyntaxError, MemoryError) for failure in attempt.failures)
    return question.is_quick and not (waits_for_a_helper or is_stuck)


def find_repairs(attempt: Attempt, examiner: Examiner, work: int) -> list[Repair]:
    """The edits that pass every public case, from the first round that has any."""
    question = attempt.question
    found: list[Repair] = []
    # The smallest wrong case sifts the edits, and all the cases confirm the few that are left.
    case = min((result.case for result in attempt.wrong), key=lambda case: len(encode(case.args)))
    sieve = CaseBatch(question, (case,))

    @cache
    def fits(reply: bytes) -> bool:
        return not any(
            unlocated_differences(question, case, measured(examiner.key, case, *sieve.outputs(reply)))
        )

    for tried in _tries(sieve, attempt, examiner, work, found):
        if fits(tried.outputs):
            edited = examiner.run(replace(batch_of(question, "public"), edit=tried.edit), attempt.stand_ins)
            found += [Repair(tried.edit, tried.spot)] if edited.passed else []
    in_one_place = [repair for repair in found if repair.spot.places == 1]
    return (in_one_place or found)[:MOST_REPAIRS]


def agreeing(repairs: Mapping[str, list[Repair]]) -> dict[str, list[Repair]]:
    """A line that repairs several answers is likelier than one that repairs only one."""
    votes = Counter(line for own in repairs.values() for line in {repair.line for repair in own})
    most = {name: max((votes[repair.line] for repair in own), default=0) for name, own in repairs.items()}
    return {name: [one for one in own if votes[one.line] == most[name]] for name, own in repairs.items()}


def with_slip(verdict: Verdict, repairs: list[Repair], examiner: Examiner, name: str, lang: str) -> Verdict:
    first_on_line = {repair.line: repair.spot for repair in reversed(repairs)}
    spots = list(reversed(first_on_line.values()))
    places = [place for place in map(examiner.session.place, spots) if place]
    if not 0 < len(places) == len(spots) <= MOST_LINES:
        return verdict
    where = joined(((IN_CELL if p.cell else IN_SCRIPT).fill(cell=p.cell, line=p.line) for p in places), OR_IN)
    lines = [THE_SLIP(lang, place=where)]
    spot, place = spots[0], places[0]
    is_in_helper = spot.function.isidentifier() and spot.function not in (name, "__init__", "forward")
    if is_in_helper and all(other.function == spot.function for other in spots):
        lines.append(IN_HELPER(lang, name=printable(spot.function, 60)))
    if len(places) > 1:  # the evidence does not show which
        return replace(verdict, message=f"{verdict.message}\n{' '.join(lines)}")
    if spot.places > 1:
        lines.append(REPEATED(lang))
    code = place.source.encode()  # the parser counts columns in bytes
    parts = code[: spot.start].lstrip(), code[spot.start : spot.end or None], code[spot.end or len(code) :]
    slip = Slip(*(printable(part.decode(errors="replace"), LONGEST_LINE) for part in parts))
    return replace(verdict, message=f"{verdict.message}\n{' '.join(lines)}", place=place, slip=slip)


def _tries(
    sieve: CaseBatch, attempt: Attempt, examiner: Examiner, work: int, found: list[Repair]
) -> Iterator[Tried]:
    """Until the work is done, the edits run out, or a round ends with something `found`."""
    start = 0
    for _ in range(MOST_TRIPS):
        searched = examiner.session.search(sieve, attempt.stand_ins, start, work) if work > 0 else None
        if searched is None:
            return
        yield from (tried for tried in searched.tried if isinstance(tried, Tried))
        if searched.following <= start or (found and searched.ends_a_round):
            return
        start, work = searched.following, work - searched.work
