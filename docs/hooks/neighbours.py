"""Previous and Next stay within a tab of the menu, and so within a language."""

from itertools import pairwise

from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page


def on_nav(nav: Navigation, **_: object) -> None:
    for earlier, later in pairwise(nav.pages):
        if _tab(earlier) is not _tab(later):
            earlier.next_page = later.previous_page = None


def _tab(page: Page) -> object:
    ancestors = list(page.ancestors)  # the nearest first
    return ancestors[-1] if ancestors else None
