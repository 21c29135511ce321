"""A verdict as a student reads it, in a terminal, a notebook or a page."""

import re
from html import escape
from textwrap import indent

from ..judging.result import Status, Verdict
from ..source.receipt import Receipt
from ..text import Lesson, Text
from .picture import trace_svg, trace_table

LESSON = Text("Read the lesson")
STATUS: dict[Status, Text] = {
    "passed": Text("passed"),
    "failed": Text("not right yet"),
    "error": Text("error"),
    "timeout": Text("out of time"),
    "missing": Text("unanswered"),
}
COLOURS: dict[Status, str] = {"passed": "#2f9e44", "missing": "#868e96"}
WRONG_COLOUR = "#e03131"
CODE_SPAN = re.compile(r"`([^`]+)`")


def as_text(question_id: str, verdict: Verdict, site: str, lang: str) -> str:
    summary, lines = _summary_and_lines(verdict, lang)
    if slip := verdict.slip:
        lines += [
            "  " + slip.before + slip.part + slip.after,
            "  " + " " * len(slip.before) + "^" * len(slip.part),
        ]
    lines += filter(None, [verdict.why])
    if verdict.trace:
        lines.append(trace_table(verdict.trace, lang))
    lines += [
        f'{LESSON(lang)} "{lesson.title(lang)}". {lesson.url(site, lang)}'.rstrip()
        for lesson in _lessons(verdict)
    ]
    return "\n".join([f"{question_id}: {summary}", *(indent(line, "  ") for line in lines)])


def as_html(question_id: str, verdict: Verdict, site: str, lang: str, receipt: Receipt | None = None) -> str:
    summary, lines = _summary_and_lines(verdict, lang)
    parts = [f"<strong><code>{escape(question_id)}</code></strong>: {escape(summary)}"]
    parts += map(_with_code, lines)
    if slip := verdict.slip:
        parts.append(
            f"<code>{escape(slip.before)}<mark>{escape(slip.part)}</mark>{escape(slip.after)}</code>"
        )
    if verdict.why:
        parts.append(f"<em>{_with_code(verdict.why)}</em>")
    if verdict.trace:
        parts.append(trace_svg(verdict.trace, lang))
    for lesson in _lessons(verdict):
        title, url = escape(lesson.title(lang)), escape(lesson.url(site, lang))
        link = f'<a href="{url}" target="_blank" rel="noopener">{title}</a>' if url else f"<em>{title}</em>"
        parts.append(f"{LESSON(lang)}: {link}")
    rows = "".join(f'<div style="margin:.25em 0">{part}</div>' for part in parts)
    style = f"border-left:4px solid {COLOURS.get(verdict.status, WRONG_COLOUR)};padding:.1em .8em;overflow-wrap:anywhere"
    attributes = f'style="{style}" {receipt.as_attributes()}' if receipt else f'style="{style}"'
    # The classes stop a notebook from reading a student's dollar signs as mathematics.
    return f'<div class="verdict tex2jax_ignore mathjax_ignore" {attributes}>{rows}</div>'


def _with_code(line: str) -> str:
    return CODE_SPAN.sub(r"<code>\1</code>", escape(line))


def _summary_and_lines(verdict: Verdict, lang: str) -> tuple[str, list[str]]:
    lines = verdict.message.split("\n")
    if verdict.status in ("passed", "missing"):
        return lines[0], lines[1:]
    return STATUS[verdict.status](lang), lines


def _lessons(verdict: Verdict) -> list[Lesson]:
    lessons = [verdict.lesson, *(mistake.lesson for mistake in verdict.mistakes)]
    return [lesson for lesson in dict.fromkeys(lessons) if lesson]
