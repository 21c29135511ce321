"""What lateness costs one student, given the course's rule and the TA's rows."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..core.text import Text, joined
from ..lateness import DAY, DAYS_LATE, EXTENSION, LateRule, seconds_late
from .folder import OVERRIDES

HOW_LATE = Text(
    "The work is late, but the LMS does not tell by how much, so nothing is taken off yet. Give the days "
    "at the desk, or as {row} in {file}."
).fill(row=DAYS_LATE, file=OVERRIDES)
ONE_DAY = Text("1 day begun × {per_day:g}%")
DAYS = Text("{days} days begun × {per_day:g}%")
CAPPED = Text("capped at {most:g}%")
EXTENDED = Text("after an extension (days: {days:g})")
SHARE = Text("{percent:g}% of {earned:g}")
WAIVED = Text("Waived by the teaching staff.")
IN_EXTENSION = Text("Within your extension.")
IN_GRACE = Text("Within the grace period.")


@dataclass(frozen=True)
class Penalty:
    points: float = 0
    days: int | None = 0  # that are charged. None where only the fact is known
    working: Text | None = None  # for the student
    waits: bool = False  # for the TA to say how late


def late_penalty(earned: float, words: str, rule: LateRule, given: Mapping[str, float]) -> Penalty:
    """`words` are the LMS's, and `given` has the scores of the student's rows."""
    seconds = given[DAYS_LATE] * DAY if DAYS_LATE in given else seconds_late(words)
    extension = given.get(EXTENSION, 0)
    if not (rule.per_day and rule.most and (words or seconds)):
        return Penalty()
    if seconds is None and (extension or not rule.once):
        return Penalty(days=None, waits=True)
    days = None if seconds is None else rule.days_begun(seconds - extension * DAY)
    if days == 0:
        return Penalty(working=WAIVED if seconds == 0 else IN_EXTENSION if extension else IN_GRACE)
    percent = rule.percent(days or 1)
    share = SHARE.fill(percent=percent, earned=round(earned, 2))
    working = share if rule.once else joined([_by_the_day(days or 1, extension, rule), share], ": ")
    return Penalty(round(earned * percent / 100, 2) if percent < 100 else earned, days, working)


def _by_the_day(days: int, extension: float, rule: LateRule) -> Text:
    parts = [(ONE_DAY if days == 1 else DAYS).fill(days=days, per_day=rule.per_day)]
    if extension:
        parts.append(EXTENDED.fill(days=extension))
    if days * rule.per_day > rule.most:
        parts.append(CAPPED.fill(most=rule.most))
    return joined(parts)
