"""How late a submission is, by the LMS's words, and the course's rule for what that costs."""

import re
from dataclasses import dataclass
from datetime import datetime
from math import ceil

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
SECONDS_IN = {
    **dict.fromkeys(("sec", "secs", "second", "seconds", "detik"), 1),
    **dict.fromkeys(("min", "mins", "minute", "minutes", "menit"), MINUTE),
    **dict.fromkeys(("hour", "hours", "jam"), HOUR),
    **dict.fromkeys(("day", "days", "hari"), DAY),
    **dict.fromkeys(("year", "years", "tahun"), 365 * DAY),
}
AMOUNT = re.compile(r"(\d+) (\w+)")
CLOCK = re.compile(r"(\d+):(\d\d):(\d\d)")
MOST_DIGITS = 9

# In overrides.csv, in place of a question. The score of each is a number of days.
DAYS_LATE, EXTENSION = "days_late", "extension_days"
LATE_ROWS = (DAYS_LATE, EXTENSION)
MOST_DAYS = 365


@dataclass(frozen=True)
class LateRule:
    """Percentages are of the student's own mark."""

    per_day: float = 0
    grace_minutes: float = 0
    most: float = 100
    due: datetime | None = None  # for a download that has times, but no deadline
    once: bool = False  # however late: the course's `late_penalty`

    def days_begun(self, seconds: float) -> int:
        """Counted from the end of the grace period."""
        return max(ceil(round(seconds - self.grace_minutes * MINUTE) / DAY), 0)

    def percent(self, days: int) -> float:
        return min(self.per_day * (min(days, 1) if self.once else days), self.most)


def seconds_late(words: str) -> int | None:
    """Of "1 day 2 hours late", "terlambat 5 jam" or "26:00:05". None where they give only the fact."""
    if not words:
        return 0
    if clock := CLOCK.fullmatch(words):
        amounts = list(zip(clock.groups(), ("hours", "mins", "secs"), strict=True))
    else:
        amounts = AMOUNT.findall(words.casefold())
    if not amounts or any(unit not in SECONDS_IN or len(count) > MOST_DIGITS for count, unit in amounts):
        return None
    return sum(int(count) * SECONDS_IN[unit] for count, unit in amounts)


def time_after(due: datetime, handed_in: datetime) -> str:
    """As hours:minutes:seconds, which is how Gradescope shows it. Empty for work that is in time."""
    seconds = int((handed_in - due).total_seconds())
    return f"{seconds // HOUR}:{seconds % HOUR // MINUTE:02}:{seconds % MINUTE:02}" if seconds > 0 else ""
