"""Previous and Next stay within a tab of the menu, and so within a language."""

from itertools import pairwise

from mkdocs.structure.nav import Navigation


def on_nav(nav: Navigation, **_: object) -> None:
    for earlier, later in pairwise(nav.pages):
        if list(earlier.ancestors)[-1:] != list(later.ancestors)[-1:]:
            earlier.next_page = later.previous_page = None
