"""The questions and the known mistakes of each assignment, from the grader's own keys."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from textwrap import indent

from lstmkit.suites import lessons

from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.core.key import Key, Mistake
from lstmkit.core.text import LANGUAGES, Lesson, Text
from lstmkit.key_cache import load_key

from .tables import markdown_table

SECTIONS = [value for value in vars(lessons).values() if isinstance(value, Lesson)]
MOST_VARIANTS = 4

COLUMNS = (Text("Question"), Text("Points"), Text("Lesson"))
WRITTEN = Text("a written answer")
MORE = Text("and {count} more like these")
READ = Text("Read: {link}")
FOUND_IN = Text("Recognised in {questions}.")


def plain(message: str) -> str:
    """Markdown that shows a message as the grader does: as text, with `code`."""
    parts = message.split("`")
    parts[::2] = [re.sub(r"[\\*_\[\]$]", r"\\\g<0>", escape(part, quote=False)) for part in parts[::2]]
    return "`".join(parts)


def distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def link(lesson: Lesson, lang: str) -> str:
    return f"[{lesson.title(lang)}](lessons/{lesson.page}.md#{lesson.section})"


def questions(key: Key, lang: str) -> str:
    rows = [[f"`{asked.id}`", f"{asked.points:g}", link(asked.lesson, lang)] for asked in key.questions]
    rows += [[f"`{asked.id}`", f"{asked.points:g}", WRITTEN(lang)] for asked in key.written]
    return markdown_table([column(lang) for column in COLUMNS], rows)


def entry(variants: list[Mistake], key: Key, lang: str) -> str:
    """All the variants of one mistake, folded. Those with one cause share its explanation."""
    first = variants[0]
    titles = defaultdict(list)
    for variant in variants:
        titles[variant.cause, variant.lesson].append(plain(variant.title(lang)))
    paragraphs = []
    for (cause, lesson), repeated in titles.items():
        seen = distinct(repeated)
        if len(seen) > MOST_VARIANTS + 1:
            seen[MOST_VARIANTS:] = [MORE(lang, count=len(seen) - MOST_VARIANTS)]
        if len(titles) > 1 or len(seen) > 1:
            paragraphs.append("\n".join(f"- {title}" for title in seen))
        pointer = f" {READ(lang, link=link(lesson, lang))}" if lesson else ""
        paragraphs.append(plain(cause(lang)) + pointer)
    names = [f"`{asked.id}`" for asked in key.questions if any(m.id == first.id for m in asked.catalogue())]
    paragraphs.append(FOUND_IN(lang, questions=", ".join(names)))
    return f'??? failure "{plain(first.title(lang))} `{first.id}`{{.id}}"\n\n' + indent(
        "\n\n".join(paragraphs), "    "
    )


def mistakes(key: Key, lang: str) -> str:
    by_id = defaultdict(list)
    for question in key.questions:
        for mistake in question.catalogue():
            by_id[mistake.id].append(mistake)
    parts = [f"## `{key.assignment}` {{#{key.assignment}}}"]
    for section in SECTIONS:
        entries = [entry(variants, key, lang) for variants in by_id.values() if variants[0].lesson == section]
        if entries:
            parts += [f"### {section.title(lang)}", *entries]
    return "\n\n".join(parts)


def marked_part(key: Key) -> Key:
    """Without the answers that students only bring along from an earlier assignment."""
    return replace(key, questions=tuple(question for question in key.questions if not question.dropped))


def files() -> dict[str, str]:
    keys = [marked_part(load_key(find_assignment(name))) for name in bundled_assignments()]
    # In the order of teaching: by the last lesson that each one needs.
    keys.sort(key=lambda key: max(SECTIONS.index(question.lesson) for question in key.questions))
    made = {}
    for lang in LANGUAGES:
        made[f"mistakes-{lang}.md"] = "\n\n".join(mistakes(key, lang) for key in keys)
        made |= {f"questions-{key.assignment}-{lang}.md": questions(key, lang) for key in keys}
    return made
