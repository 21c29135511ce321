"""What a student wrote in a box, as a number."""

import re

from .item import Box

EMPTY = ("", "-")
SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-") | {"⁄": "/", "∕": "/", "’": "'", "\u200b": ""})
DECIMAL = r"(?:\d{1,12}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:[eE][-+]?\d\d?)?"
NUMBER = re.compile(rf"(?:[=≈~] ?)?([-+]?) ?({DECIMAL})(?: ?/ ?({DECIMAL})| ?(%))?")
GROUPED = re.compile(r"([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3}){0,3})(?:(?!\2)[.,]0+)?")
CHOICE = re.compile(r"\(?(\d)(?:\)|[.,]0*)?")


def is_empty(entry: str) -> bool:
    return _tidied(entry) in EMPTY


def readings(entry: str, box: Box) -> list[float]:
    """Every number that it can stand for in this box. That is one, unless it is unreadable or ambiguous."""
    entry = _tidied(entry)
    if box.choices:
        chosen = CHOICE.fullmatch(entry)
        return [int(chosen[1])] if chosen and 1 <= int(chosen[1]) <= len(box.choices) else []
    plain = _plain(entry)
    # Only a count reaches a thousand, so 1,234 is a thousand there and has decimals everywhere else.
    if box.is_whole and (grouped := GROUPED.fullmatch(entry)):
        return [float(re.sub(r"\D", "", grouped[1])), *(value for value in plain if value.is_integer())]
    return plain


def _tidied(entry: str) -> str:
    return " ".join(entry.translate(SIGNS).split())


def _plain(entry: str) -> list[float]:
    if not (found := NUMBER.fullmatch(entry)):
        return []
    sign, above, below, percent = (part.replace(",", ".") for part in found.groups(""))
    divisor = 100 if percent else float(below or 1)
    return [float(sign + above) / divisor] if divisor else []
