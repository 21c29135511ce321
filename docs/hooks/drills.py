"""Puts each quiz item's drill at the end of its lesson's section. Its variants load when it is opened."""

import json
import re
from functools import cache
from html import escape
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page

from lstmkit.quiz.drills import TITLE, Drill, drills_of
from lstmkit.quiz.kinds import KINDS

LANGUAGES = ("en", "id")  # the site's; the grader may have more


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    for drill in wanted(config):
        for lang in LANGUAGES:
            if page.file.src_uri == f"{lang}/lessons/{drill.lesson.page}.md":
                html = with_drill(html, drill, lang)
    return html


def on_post_build(config: MkDocsConfig) -> None:
    """Writes the variants as scripts, which a page can load even from disk."""
    for drill in wanted(config):
        for lang in LANGUAGES:
            path = Path(config.site_dir, lang, "drills", f"{drill.id}.js")
            path.parent.mkdir(parents=True, exist_ok=True)
            variants = json.dumps(drill.variants(lang), ensure_ascii=False, separators=(",", ":"))
            path.write_text(f'drills["{drill.id}"] = {variants};\n', encoding="utf-8")


def wanted(config: MkDocsConfig) -> list[Drill]:
    left_out = config.extra.get("no_drills") or []
    if not isinstance(left_out, list) or any(name not in KINDS for name in left_out):
        raise PluginError(f"no_drills in mkdocs.yml must be a list of quiz items: {', '.join(KINDS)}.")
    return [drill for name in KINDS if name not in left_out for drill in made(name)]


@cache
def made(name: str) -> list[Drill]:
    return drills_of(KINDS[name])


def with_drill(html: str, drill: Drill, lang: str) -> str:
    section = re.search(rf'<h2 id="{drill.lesson.section}".*?(?=<h2 |\Z)', html, re.DOTALL)
    if not section:
        raise PluginError(f"{lang}/lessons/{drill.lesson.page}.md has no section #{drill.lesson.section}.")
    folded = (
        f'<details class="example drill" id="drill-{drill.id}" data-search-exclude="true">'
        f"<summary>{escape(TITLE(lang, item=drill.title))}</summary>"
        f'<div data-widget="drill" data-given="{escape(json.dumps(drill.id))}"></div></details>\n'
    )
    return html[: section.end()] + folded + html[section.end() :]
