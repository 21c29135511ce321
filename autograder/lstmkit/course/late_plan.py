"""The course file's [late] table, and each assignment's own."""

from dataclasses import replace
from datetime import datetime

from ..core.errors import InputError
from ..lateness import DAY, MINUTE, MOST_DAYS, LateRule

PERCENTAGE = "a percentage from 0 to 100. Write 10 for 10%"


def is_number(value: object, most: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= most


def is_percentage(value: object) -> bool:
    is_fraction = isinstance(value, float) and 0 < value < 1  # 0.1 most likely means a tenth
    return is_number(value, 100) and not is_fraction


KEYS = {
    "per_day": (is_percentage, PERCENTAGE),
    "grace_minutes": (
        lambda value: is_number(value, MOST_DAYS * DAY / MINUTE),
        "a number of minutes, 0 or more",
    ),
    "most": (is_percentage, PERCENTAGE),
    "due": (
        lambda value: isinstance(value, datetime) and value.tzinfo is not None,
        "a time with its zone and without quotes, such as 2027-03-01T23:59:00+07:00",
    ),
}


def parse_late(title: str, table: object, general: LateRule | None = None) -> LateRule:
    """A key that an assignment's table leaves out is as in the `general` one."""
    if not isinstance(table, dict):
        raise InputError(f"late must be a table: [{title}], then a line such as per_day = 10.")
    for name, value in table.items():
        if name == "late_penalty":
            raise InputError(f"late_penalty charges once, and [{title}] by the day. Write per_day there.")
        if name not in KEYS:
            raise InputError(f"[{title}] takes {', '.join(KEYS)}, not {name!r}.")
        accepts, wanted = KEYS[name]
        if not accepts(value):
            shown = value.isoformat() if isinstance(value, datetime) else repr(value)
            raise InputError(f"[{title}] {name} must be {wanted}, not {shown}.")
    if title == "late" and "due" in table:
        raise InputError("[late] due is one assignment's deadline. Move it under a table such as [cell].")
    if general is None and "per_day" not in table:
        raise InputError(f"[{title}] needs per_day, the percentage that each day begun costs.")
    return replace(general or LateRule(), **table)
