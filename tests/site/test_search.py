"""Search, as the theme's own worker answers it in a browser."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from docs.generate.mistakes import known
from playwright.sync_api import expect

from lstmkit.core.feedback.entry import anchor
from lstmkit.core.text import LANGUAGES

ASK = """async (queries) => {
    const worker = new Worker(JSON.parse(document.getElementById("__config").textContent).search);
    const ask = (type, data) => new Promise((done) => {
        worker.onmessage = (event) => done(event.data.data);
        worker.postMessage({ type, data });
    });
    await ask(0, { ...(await (await fetch("../search/search_index.json")).json()), options: {} });
    const found = {};
    for (const query of queries) {
        const { items } = await ask(2, query);
        found[query] = items.map((page) => page.filter(({ score }) => score === page[0].score).map((best) => best.location));
    }
    return found;
}"""


@pytest.fixture
def search(page, site):
    def ask(lang, queries):
        """For each query and each page found, the sections that are on show."""
        page.goto(f"{site}/{lang}/")
        return page.evaluate(ASK, sorted(set(queries)))

    return ask


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_glossary_term_finds_its_section_first(search, built, lang):
    glossary = BeautifulSoup((built / lang / "glossary/index.html").read_bytes(), "html.parser")
    cells = glossary.select("article tbody td:first-child")
    wanted = {
        term.get_text(): cell.a["href"].replace("..", lang) for cell in cells for term in (cell.em, cell.a)
    }
    assert len(cells) >= 42
    wanted |= {
        "BPTT": f"{lang}/lessons/backprop/#through-time",
        "Forget Gate ": f"{lang}/lessons/gates/#forget",
    }
    found = search(lang, wanted)
    assert {term: pages[0][0] for term, pages in found.items()} == wanted
    assert {place[:3] for pages in found.values() for page in pages for place in page} == {f"{lang}/"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_mistakes_title_and_id_finds_its_entry_first(search, lang):
    mistakes = {one.mistake for one in known()}
    found = search(lang, [name for mistake in mistakes for name in (mistake.title(lang), mistake.id)])
    for mistake in mistakes:
        own = f"{lang}/mistakes/#{anchor(mistake)}"
        assert own in found[mistake.title(lang)][0]
        # An id that is a glossary term too leads to both.
        assert any(own.startswith(place) for page in found[mistake.id][:2] for place in page), mistake.id


def test_lessons_come_first_but_not_before_a_page_with_every_word(search):
    found = search("en", ["transpose", "bias", "mirrored sigmoid", "gradescope"])
    for query in ("transpose", "bias"):
        are_lessons = ["/lessons/" in page[0] for page in found[query]]
        assert are_lessons[0] and not all(are_lessons)
        assert are_lessons == sorted(are_lessons, reverse=True)
    assert found["mirrored sigmoid"][0][0] == "en/mistakes/#gates.sigmoid.sigmoid-sign"
    assert found["gradescope"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_preview_holds_tex(built, lang):
    script = (built / "search" / f"{lang}.js").read_text(encoding="utf-8")
    documents = {
        one["location"]: one for one in json.loads(script[script.index("[") : script.rindex("]") + 1])
    }
    lessons = [one["title"] + one["text"] for place, one in documents.items() if "/lessons/" in place]
    outside_code = (re.sub(r"<code>.*?</code>", "", text, flags=re.DOTALL) for text in lessons)
    assert [tex for text in outside_code for tex in re.findall(r".{0,9}(?:\\|[_^]\{).{0,9}", text)] == []
    assert "h<sub>t-1</sub>" in documents[f"{lang}/lessons/gates/#forget"]["text"]


def test_typing_and_enter_lead_to_the_section(page, site):
    page.set_viewport_size({"width": 1366, "height": 800})
    for lang, typed, place in (
        ("id", "forget gate", "lessons/gates/#forget"),
        ("en", "you read the blocks as f, i, g, o", "mistakes/#layouts.torch.gate-order.figo"),
    ):
        page.goto(f"{site}/{lang}/lessons/gru/")
        page.locator("[name=query]").press_sequentially(typed)
        first = page.locator(".md-search-result__item > a[href*='#']").first
        expect(first).to_have_attribute("href", f"{site}/{lang}/{place}", timeout=60_000)
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"{site}/{lang}/{place}")
