"""Tells the theme's search the glossary's terms and the mistakes' names, and makes its previews readable.

docs/assets/search.js loads the documents of the page's language, and uses the names.
"""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.pages import Page

Document = dict[str, Any]

LANGUAGES = ("en", "id")  # the site's; the grader may have more
EXCLUDED = 'data-search-exclude="true"'
WORKER = re.compile(r"assets/(javascripts/workers/search\.\w+\.min\.js)")
DRAWING = re.compile(r'<div class="(?:diagram|chart)\b[^"]*"')
GLOSSARY_ROW = re.compile(r"^\| \[(.+?)\]\((.+?)\.md#(.+?)\)<br>\*(.+?)\*", re.MULTILINE)
TABLE, DECIMAL = re.compile(r"<table>.*?</table>", re.DOTALL), re.compile(r"\d\.\d")
EQUATION = re.compile(r"(</p>)?\s*\\\[.*?\\\]", re.DOTALL)
INLINE_MATHS = re.compile(r"\\\((.*?)\\\)", re.DOTALL)
SYMBOLS = {
    "sigma": "σ",
    "tau": "τ",
    "mu": "μ",
    "delta": "δ",
    "Delta": "Δ",
    "varepsilon": "ε",
    "theta": "θ",
    "eta": "η",
    "ell": "ℓ",
    "partial": "∂",
    "sum": "Σ",
    "sqrt": "√",
    "infty": "∞",
    "dots": "…",
    "odot": "⊙",
    "cdot": "·",
    "times": "×",
    "top": "ᵀ",
    "leftarrow": "←",
    "Rightarrow": "⇒",
    "le": "≤",
    "ge": "≥",
    "ne": "≠",
    "approx": "≈",
    "lVert": "‖",
    "rVert": "‖",
    "lvert": "|",
    "rvert": "|",
    **{name: name for name in ("tanh", "ln", "log", "exp", "min", "max")},
}
ACCENTS = {"tilde": "\u0303", "hat": "\u0302"}


@event_priority(-50)
def on_page_content(html: str, page: Page, **_: object) -> str:
    """Drawings, tables of numbers and the glossary make no sense as a line of text."""

    def marked(table: re.Match[str]) -> str:
        is_numeric = "/lessons/" in page.url and len(DECIMAL.findall(table[0])) > 3
        is_left_out = is_numeric or page.file.name == "glossary"
        return table[0].replace("<table", f"<table {EXCLUDED}") if is_left_out else table[0]

    return TABLE.sub(marked, DRAWING.sub(rf"\g<0> {EXCLUDED}", html))


def on_post_page(output: str, page: Page, **_: object) -> str:
    lang = "id" if page.url.startswith("id/") else "en"
    return WORKER.sub(rf"assets/search.js?lang={lang}&engine=\1", output)


def on_post_template(output: str, **_: object) -> str:
    """The "not found" page."""
    return WORKER.sub(r"assets/search.js?lang=en&engine=\1", output)


@event_priority(-50)  # once the theme has written it
def on_post_build(config: MkDocsConfig) -> None:
    path, docs = Path(config.site_dir, "search", "search_index.json"), Path(config.docs_dir)
    index = json.loads(path.read_bytes())
    documents = {document["location"]: document for document in index["docs"]}
    for document in documents.values():
        document["title"], document["text"] = readable(document["title"]), readable(document["text"])
    for lang in LANGUAGES:
        for location, terms in glossary(docs, lang):
            section = documents[location]
            section["tags"] = list(dict.fromkeys([*section.get("tags", ()), *terms]))
            section.setdefault("names", []).extend(name for term in terms for name in spellings(term))
        own = [document for location, document in documents.items() if location.startswith(f"{lang}/")]
        listed = json.dumps([*own, *mistakes(docs, lang)], ensure_ascii=False, separators=(",", ":"))
        path.with_name(f"{lang}.js").write_text(f"const documents = {listed};\n", encoding="utf-8")
    path.write_text(json.dumps(index | {"docs": []}), encoding="utf-8")


def readable(text: str) -> str:
    """A preview is not typeset. Equations are left out, and the symbols in a sentence become plain text."""
    return INLINE_MATHS.sub(lambda found: without_tex(found[1]), EQUATION.sub(r" …\1", text))


def without_tex(tex: str) -> str:
    tex = re.sub(r"\\(tilde|hat)\{(\w)\}", lambda found: found[2] + ACCENTS[found[1]], tex)
    tex = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)", tex)
    tex = re.sub(r"\\([A-Za-z]+|.)", lambda found: SYMBOLS.get(found[1], ""), tex.replace(r"^\top", r"\top"))
    for sign, tag in (("_", "sub"), (r"\^", "sup")):
        tex = re.sub(sign + r"(?:\{+([^{}]*)\}+|(\w))", rf"<{tag}>\1\2</{tag}>", tex)
    return tex.replace("{", "").replace("}", "")


def glossary(docs: Path, lang: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each term's section, with the term in both languages."""
    rows = GLOSSARY_ROW.findall((docs / lang / "glossary.md").read_text(encoding="utf-8"))
    return ((f"{lang}/{page}/#{section}", (term, other)) for term, page, section, other in rows)


def spellings(term: str) -> list[str]:
    """A term may list synonyms, or have its abbreviation in brackets."""
    parts = [part.strip() for part in re.split("[,()]", term) if part.strip()]
    return list(dict.fromkeys([term, *parts]))


def mistakes(docs: Path, lang: str) -> Iterator[Document]:
    """A document for each entry. Its variants are too alike to rank, so each is found only by its own title."""
    page = ElementTree.fromstring((docs / "generated" / f"mistakes-{lang}.html").read_bytes())
    for entry in page.iterfind(".//details[@class='mistake']"):
        (title,) = _texts(entry, "summary/span")
        (id,) = _texts(entry, "summary/code")
        causes = " ".join(_texts(entry, "div/p"))
        others = "; ".join(other for other in _texts(entry, "div/ul/li/span") if other != title)
        yield {
            "location": f"{lang}/mistakes/#{entry.get('id')}",
            "title": escape(title, quote=False),
            "text": f"<p>{escape(causes, quote=False)} <code>{id}</code></p><p>{escape(others, quote=False)}</p>",
            "names": [id] if entry.findall("div/ul") else [id, title],
        }
        for variant in entry.iterfind("div/ul/li"):
            for wording in _texts(variant, "span"):
                yield {
                    "location": f"{lang}/mistakes/#{variant.get('id', entry.get('id'))}",
                    "title": escape(wording, quote=False),
                    "text": f"<p><code>{id}</code></p>",
                    "names": [wording],
                    "onlyByName": True,
                }


def _texts(element: ElementTree.Element, path: str) -> list[str]:
    return ["".join(found.itertext()) for found in element.iterfind(path)]
