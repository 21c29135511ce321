"""Every mistake that the grader or the quiz can name, folded under its lesson."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import TypeVar

from lstmkit.core.feedback.entry import anchor
from lstmkit.core.feedback.render import CODE_SPAN
from lstmkit.core.key import Mistake
from lstmkit.core.text import LANGUAGES, Lesson, Text
from lstmkit.quiz.kinds import KINDS

from .catalogue import SECTIONS, bundled_keys

HERE = Path(__file__).parent
# The page was once ordered by assignment, and people may have kept links to those headings.
FORMER_ANCHORS = json.loads((HERE / "former_anchors.json").read_bytes())

MORE = Text("and {count} more like these")
READ = Text("Read: {link}")
FOUND_IN = Text("Recognised in {questions}.")

Part = TypeVar("Part")
Label = TypeVar("Label", bound=Hashable)


@dataclass(frozen=True)
class Known:
    """A mistake, and one question that can name it."""

    mistake: Mistake
    assignment: str
    question: str


def known() -> list[Known]:
    graded = [
        Known(mistake, key.assignment, question.id)
        for key in bundled_keys()
        for question in key.marked
        for mistake in question.catalogue()
    ]
    return graded + [Known(mistake, "quiz", kind.id) for kind in KINDS.values() for mistake in kind.mistakes]


def grouped(parts: Iterable[Part], label: Callable[[Part], Label]) -> dict[Label, list[Part]]:
    groups = defaultdict(list)
    for part in parts:
        groups[label(part)].append(part)
    return groups


def distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))


def as_html(message: str) -> str:
    return CODE_SPAN.sub(r"<code>\1</code>", escape(message, quote=False))


def variant(wordings: list[Mistake], entry_anchor: str, lang: str) -> str:
    own = anchor(wordings[0])
    titles = "".join(distinct(f"<span>{as_html(one.title(lang))}</span>" for one in wordings))
    return f"<li>{titles}</li>" if own == entry_anchor else f'<li id="{own}">{titles}</li>'


def forms(mistakes: list[Mistake], entry_anchor: str, lang: str) -> Iterable[str]:
    """A line for each variant, with its wordings. Variants with the same cause share its explanation."""
    variants = grouped(mistakes, anchor).values()
    summary_says_all = len({(anchor(one), one.title) for one in mistakes}) == 1
    by_causes = grouped(variants, lambda wordings: distinct(one.cause(lang) for one in wordings))
    for causes, alike in by_causes.items():
        yield '<div class="alike">'
        if not summary_says_all:
            yield from ["<ul>", *(variant(wordings, entry_anchor, lang) for wordings in alike), "</ul>"]
        yield from (f'<p class="cause">{as_html(cause)}</p>' for cause in causes)
        yield "</div>"


def entry(found: list[Known], lesson: Lesson, lang: str) -> str:
    """All the variants of one id in one section."""
    mistakes = [one.mistake for one in found]
    first, others = mistakes[0], len(distinct(map(anchor, mistakes))) - 1
    own = anchor(replace(first, variant="") if others else first)
    places = grouped(found, lambda one: one.assignment)
    questions = "; ".join(
        f"`{assignment}`: " + ", ".join(distinct(f"`{one.question}`" for one in ones))
        for assignment, ones in places.items()
    )
    link = f'<a href="../lessons/{lesson.page}/#{lesson.section}">{as_html(lesson.title(lang))}</a>'
    more = f" <small>{MORE(lang, count=others)}</small>" if others else ""
    return "\n".join(
        [
            f'<details class="mistake" id="{own}" data-in="{" ".join(places)}">',
            f'<summary><span>{as_html(first.title(lang))}</span>{more} <code class="id">{first.id}</code></summary>',
            *forms(mistakes, own, lang),
            f"<p>{READ(lang, link=link)}</p>",
            f'<p class="where">{as_html(FOUND_IN(lang, questions=questions))}</p>',
            "</details>",
        ]
    )


def section(found: list[Known], lesson: Lesson, lang: str) -> str:
    own = f"{lesson.page}.{lesson.section}"
    former = "".join(f'<span id="{name}"></span>' for name in FORMER_ANCHORS.get(own, {}).get(lang, ()))
    entries = (entry(ones, lesson, lang) for ones in grouped(found, lambda one: one.mistake.id).values())
    heading = f'<h2 id="{own}">{former}{as_html(lesson.title(lang))}</h2>'
    return "\n".join(['<div class="topic">', heading, *entries, "</div>"])


def page(found: list[Known], lang: str) -> str:
    by_section = grouped(found, lambda one: one.mistake.lesson)
    names = distinct(one.assignment for one in found)
    parts = [
        '<section id="mistakes" data-search-exclude="true">',
        "".join(f'<span id="{name}"></span>' for name in names),
        f'<div data-widget="mistakes" data-given="{escape(json.dumps(names))}"></div>',
    ]
    with_mistakes = [lesson for lesson in SECTIONS if lesson in by_section]
    for name, lessons in grouped(with_mistakes, lambda lesson: lesson.page).items():
        source = (HERE.parent / lang / "lessons" / f"{name}.md").read_text(encoding="utf-8")
        title = source.splitlines()[0].removeprefix("# ")
        parts += [f'<details class="failure"><summary>{as_html(title)}</summary>']
        parts += [*(section(by_section[lesson], lesson, lang) for lesson in lessons), "</details>"]
    return "\n".join([*parts, "</section>"])


def published() -> str:
    """The anchors that the feedback may link to."""
    return "".join(f"{name}\n" for name in sorted({anchor(one.mistake) for one in known()}))


def files() -> dict[str, str]:
    return {f"mistakes-{lang}.html": page(known(), lang) for lang in LANGUAGES}
