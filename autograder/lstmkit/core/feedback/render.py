"""A verdict as a student reads it, in a terminal, a notebook or a page."""

import re
from base64 import b64encode
from html import escape
from textwrap import indent

from ..judging.result import Status, Verdict
from ..source.receipt import Receipt
from ..text import Lesson, Text
from .entry import entry_url
from .picture import trace_svg, trace_table

LESSON = Text("Read the lesson")
ENTRY = Text("Look up the mistake")
PICTURE = Text("Your values beside the expected ones, step by step")
STATUS: dict[Status, Text] = {
    "passed": Text("passed"),
    "failed": Text("not right yet"),
    "error": Text("error"),
    "timeout": Text("out of time"),
    "missing": Text("unanswered"),
}
COLOURS: dict[Status, str] = {"passed": "#2f9e44", "missing": "#868e96"}
WRONG_COLOUR = "#e03131"
# An image cannot take the page's colours, so it brings its own ground.
IMAGE_COLOURS = (
    "svg{color:#1c2430;background:#fff}@media(prefers-color-scheme:dark){svg{color:#e6eaf0;background:#111}}"
)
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
    lines += [f'{ENTRY(lang)} "{title}". {url}' for title, url in _entries(verdict, site, lang)]
    return "\n".join([f"{question_id}: {summary}", *(indent(line, "  ") for line in lines)])


def as_html(
    question_id: str,
    verdict: Verdict,
    site: str,
    lang: str,
    receipt: Receipt | None = None,
    in_notebook: bool = False,
) -> str:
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
        picture = trace_svg(verdict.trace, lang)
        parts.append(_as_image(picture, lang) if in_notebook else picture)
    for lesson in _lessons(verdict):
        parts.append(f"{LESSON(lang)}: {_link(lesson.title(lang), lesson.url(site, lang))}")
    parts += [f"{ENTRY(lang)}: {_link(title, url)}" for title, url in _entries(verdict, site, lang)]
    rows = "".join(f'<div style="margin:.25em 0">{part}</div>' for part in parts)
    style = f"border-left:4px solid {COLOURS.get(verdict.status, WRONG_COLOUR)};padding:.1em .8em;overflow-wrap:anywhere"
    attributes = f'style="{style}" {receipt.as_attributes()}' if receipt else f'style="{style}"'
    # The classes stop a notebook from reading a student's dollar signs as mathematics.
    return f'<div class="verdict tex2jax_ignore mathjax_ignore" {attributes}>{rows}</div>'


def _as_image(svg: str, lang: str) -> str:
    """Of an inline drawing, a notebook that is not trusted would keep only the words."""
    whole = svg.replace("</svg>", f"<style>{IMAGE_COLOURS}</style></svg>")
    source = f"data:image/svg+xml;base64,{b64encode(whole.encode()).decode()}"
    return f'<img src="{source}" alt="{escape(PICTURE(lang))}" style="max-width:100%">'


def _link(title: str, url: str) -> str:
    words = _with_code(title)
    return (
        f'<a href="{escape(url)}" target="_blank" rel="noopener">{words}</a>' if url else f"<em>{words}</em>"
    )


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


def _entries(verdict: Verdict, site: str, lang: str) -> list[tuple[str, str]]:
    """The title and the address of each mistake that the site lists."""
    found = ((mistake.title(lang), entry_url(mistake, site, lang)) for mistake in verdict.mistakes)
    return [(title, url) for title, url in found if url]
