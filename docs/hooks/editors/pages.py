"""Puts the editors into a lesson's HTML, and the form for handing in into the list of assignments."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from lstmkit.core.errors import InputError
from lstmkit.core.feedback.render import STATUS

from .files import FOLDER, notebook_name
from .questions import HANDED_IN, Exercise, Source
from .words import FOR_SCRIPT, WORDS

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
SECTION = re.compile(r'<h2 id="([^"]*)"')
SIDE_BY_SIDE = re.compile(r"\$\$([^$]*\\qquad[^$]*)\$\$")


class PageEditors:
    """The editors of one page. `address` gives the link from this page to a file of the site."""

    def __init__(
        self,
        sources: dict[str, Source],
        lang: str,
        address: Callable[[str], str],
        render_markdown: Callable[[str], str],
    ) -> None:
        self._sources, self._lang = sources, lang
        self._address, self._render_markdown = address, render_markdown
        self._exercises = {found.id: found for source in sources.values() for found in source.coding(lang)}
        self._needs = {id: names for source in sources.values() for id, names in source.needs.items()}

    def with_editors(self, lesson: str, html: str) -> str:
        """Each follows its section, or a later one of this page if it needs an answer from there."""
        sections = SECTION.findall(html)
        places: dict[str, int] = {}
        editors = defaultdict(list)
        for exercise in self._exercises.values():
            link = exercise.lesson
            if link.page != lesson:
                continue
            if link.section not in sections:
                raise InputError(
                    f"{exercise.id} belongs in #{link.section}, which {lesson}.md does not have."
                )
            needed = (places[name] for name in self._needs[exercise.id] if name in places)
            places[exercise.id] = max([sections.index(link.section), *needed])
            editors[sections[places[exercise.id]]].append(self._editor(exercise))
        for section, parts in editors.items():
            html = _after_section(html, section, "".join(parts))
        return html + self._render("page.html") if editors else html

    def with_handing_in(self, html: str) -> str:
        source = self._sources[HANDED_IN]
        form = self._render(
            "handin.html",
            assignment=HANDED_IN,
            coding=source.coding(self._lang),
            concepts=source.concepts(self._lang),
            notebook=notebook_name(self._lang),
        )
        return _after_section(html, HANDED_IN, form) + self._render("page.html")

    def _editor(self, exercise: Exercise) -> str:
        siblings = self._sources[exercise.assignment].coding(self._lang)
        later = [sibling for sibling in siblings if sibling.cell > exercise.cell]
        is_handed_in = exercise.assignment == HANDED_IN
        return self._render(
            "editor.html",
            exercise=exercise,
            needs=[self._exercises[name] for name in self._needs[exercise.id]],
            following=later[0] if later else None,
            handing_in=self._address(f"{self._lang}/assignments.md") + "#hand-in" if is_handed_in else "",
            licences=self._address(f"{FOLDER}/licences.txt"),
        )

    def _render(self, template: str, **values: object) -> str:
        return TEMPLATES.get_template(template).render(
            say={name: words(self._lang) for name, words in WORDS.items()},
            for_script={
                "words": {name: words(self._lang) for name, words in [*FOR_SCRIPT.items(), *STATUS.items()]},
                "needs": self._needs,
            },
            link=self._link,
            words_of=self._words_of,
            **values,
        )

    def _link(self, exercise: Exercise) -> str:
        return self._address(f"{self._lang}/lessons/{exercise.lesson.page}.md") + f"#{exercise.anchor}"

    def _words_of(self, exercise: Exercise) -> Markup:
        """The notebook's words, with links to the questions that they mention, and equations that fit a phone."""
        words = SIDE_BY_SIDE.sub(_one_above_another, exercise.words)
        for other in self._sources[exercise.assignment].coding(self._lang):
            mention = re.escape(other.label).replace(r"\ ", r"\s")
            words = re.sub(rf"\b{mention}\b", f"[{other.label}]({self._link(other)})", words)
        return Markup(self._render_markdown(words))


def _one_above_another(equations: re.Match[str]) -> str:
    return "$$\\begin{gathered}" + equations[1].replace(r"\qquad", r"\\") + "\\end{gathered}$$"


def _after_section(html: str, section: str, addition: str) -> str:
    starts = {found[1]: found.start() for found in SECTION.finditer(html)}
    end = min((start for start in starts.values() if start > starts[section]), default=len(html))
    return html[:end] + addition + html[end:]
