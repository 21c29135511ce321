"""The questions of each assignment, from the grader's own keys."""

from functools import cache

from lstmkit.suites import lessons

from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.core.key import Key
from lstmkit.core.text import LANGUAGES, Lesson, Text
from lstmkit.key_cache import load_key

from .tables import markdown_table

SECTIONS = [value for value in vars(lessons).values() if isinstance(value, Lesson)]

COLUMNS = (Text("Question"), Text("Points"), Text("Lesson"))
WRITTEN = Text("a written answer")


def link(lesson: Lesson | None, lang: str) -> str:
    return f"[{lesson.title(lang)}](lessons/{lesson.page}.md#{lesson.section})" if lesson else ""


def questions(key: Key, lang: str) -> str:
    rows = [[f"`{asked.id}`", f"{asked.points:g}", link(asked.lesson, lang)] for asked in key.marked]
    rows += [[f"`{asked.id}`", f"{asked.points:g}", WRITTEN(lang)] for asked in key.written]
    return markdown_table([column(lang) for column in COLUMNS], rows)


@cache
def bundled_keys() -> list[Key]:
    """In the order of teaching: by the last lesson that each one needs."""
    keys = [load_key(find_assignment(name)) for name in bundled_assignments()]
    return sorted(keys, key=lambda key: max(SECTIONS.index(q.lesson) for q in key.marked if q.lesson))


def files() -> dict[str, str]:
    return {
        f"questions-{key.assignment}-{lang}.md": questions(key, lang)
        for key in bundled_keys()
        for lang in LANGUAGES
    }
