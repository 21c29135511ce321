"""Where a mistake is on the site's page of mistakes."""

from functools import cache
from pathlib import Path

from ..key import Mistake

PUBLISHED = Path(__file__).with_name("published.txt")  # written by `python -m docs.generate`


def anchor(mistake: Mistake) -> str:
    """No wording is in it, so it outlives a rewording. The lesson tells apart mistakes that share an id."""
    section = (mistake.lesson.page, mistake.lesson.section) if mistake.lesson else ()
    return ".".join(filter(None, (*section, mistake.id, mistake.variant.replace("+", "-"))))


def entry_url(mistake: Mistake, site: str, lang: str) -> str:
    """Empty for a lecturer's own mistake, which the site does not list."""
    is_listed = site and anchor(mistake) in _published()
    return f"{site.rstrip('/')}/{lang}/mistakes/#{anchor(mistake)}" if is_listed else ""


@cache
def _published() -> frozenset[str]:
    return frozenset(PUBLISHED.read_text(encoding="utf-8").split())
