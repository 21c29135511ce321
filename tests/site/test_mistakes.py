"""From a line of feedback to its entry on the page of mistakes."""

import re
from dataclasses import replace
from functools import cache

import pytest
from bs4 import BeautifulSoup
from lstmkit.suites import lessons
from playwright.sync_api import expect

from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.core.feedback import render
from lstmkit.core.judging.result import Trace, Verdict
from lstmkit.core.key import Mistake
from lstmkit.core.text import LANGUAGES, Lesson, Text
from lstmkit.key_cache import load_key
from lstmkit.quiz.kinds import KINDS

SITE = "https://example.edu/lstm"
PHONE = {"width": 375, "height": 700}
FIGO = "layouts.torch.gate-order.figo"


@cache
def nameable():
    questions = [q for name in bundled_assignments() for q in load_key(find_assignment(name)).questions]
    of_quiz = [mistake for kind in KINDS.values() for mistake in kind.mistakes]
    return list(dict.fromkeys([*(mistake for q in questions for mistake in q.catalogue()), *of_quiz]))


def feedback(mistake, site=SITE, lang="en"):
    verdict = Verdict("failed", 0, 5, "Wrong.", mistakes=(mistake,))
    return [form("sigmoid", verdict, site, lang) for form in (render.as_text, render.as_html)]


def anchor_in(words, lang):
    return re.search(rf"{SITE}/{lang}/mistakes/#([\w.-]+)", words)[1]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_mistakes_feedback_links_to_its_own_words(built, lang):
    page = BeautifulSoup((built / lang / "mistakes/index.html").read_bytes(), "html.parser")
    with_id = page.select("article [id]")
    places = {node["id"]: node for node in with_id}
    assert len(places) == len(with_id)
    owners = {}
    assert len(nameable()) > 450
    for mistake in nameable():
        (name,) = {anchor_in(words, lang) for words in feedback(mistake, lang=lang)}
        assert owners.setdefault(name, mistake.switch) == mistake.switch
        place = places[name]
        entry = place if place.name == "details" else place.find_parent("details")
        assert mistake.title(lang).replace("`", "") in [title.get_text() for title in place.select("span")]
        assert mistake.cause(lang).replace("`", "") in entry.get_text()
        assert entry.a["href"] == mistake.lesson.url("..", lang).replace(f"/{lang}/", "/")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_link_unfolds_its_entry_in_sight_on_a_phone(page, site, lang):
    page.set_viewport_size(PHONE)
    page.goto(f"{site}/{lang}/mistakes/")
    assert page.evaluate("document.documentElement.scrollHeight") < 3 * PHONE["height"]
    unseen = page.evaluate(
        """async (names) => {
            const unseen = [];
            for (const name of names) {
                location.hash = name;
                await new Promise((done) => addEventListener("hashchange", done, { once: true }));
                const place = document.getElementById(name);
                const parts = [place, ...place.closest(".mistake").querySelectorAll(".alike:not([hidden]) p")];
                const isInSight = (node) => {
                    const { top } = node.getBoundingClientRect();
                    return node.checkVisibility() && top >= 48 && top < innerHeight;
                };
                if (!parts.slice(0, 2).every(isInSight)) unseen.push(name);
            }
            return unseen;
        }""",
        sorted({anchor_in(feedback(mistake, lang=lang)[0], lang) for mistake in nameable()}),
    )
    assert unseen == []


def test_a_variant_stands_alone_until_the_rest_are_asked_for(page, site):
    page.goto(f"{site}/en/mistakes/#{FIGO}")
    entry = page.locator(".mistake[open]")
    expect(entry.locator("li:visible")).to_contain_text(["you read the blocks as f, i, g, o"])
    expect(entry.locator("li:visible")).to_have_count(1)
    expect(entry.locator(".cause:visible").first).to_be_in_viewport()
    entry.locator("summary").click()
    expect(entry.locator("li:visible")).to_have_count(23)


def test_the_switcher_keeps_the_entry(page, site):
    def switch():
        with page.expect_navigation():
            page.locator(".switcher").click()

    page.goto(f"{site}/en/mistakes/#{FIGO}")
    switch()
    expect(page.locator(f"html[lang=id] [id='{FIGO}']")).to_be_in_viewport()

    page.goto(f"{site}/en/mistakes/#from-c-to-h")
    switch()
    expect(page.locator("html[lang=id] [id='cell-state.hidden']")).to_be_in_viewport()
    page.locator("[id='cell-state.hidden.stale-cell'] summary").click()
    switch()
    expect(page.locator("html[lang=en] .mistake[open] .id")).to_have_text("stale-cell")


def test_the_filter_takes_a_title_an_id_some_words_or_an_assignment(page, site):
    page.goto(f"{site}/en/mistakes/")
    words, shown = page.get_by_label("Words or id"), page.locator(".mistake:visible .id")
    for typed, found in [
        ("you read the blocks as f, i, g, o", ["gate-order"]),
        ("Likely cause: your sigmoid is mirrored.", ["sigmoid-sign"]),
        ("Sigmoid-Sign", ["sigmoid-sign"]),
        ("mirrored sigmoid", ["sigmoid-sign"]),
        ("<b>(nonsense", []),
    ]:
        words.fill(typed)
        expect(shown).to_have_text(found)
    expect(page.locator("#mistakes [role=status]")).to_contain_text("0 of")
    words.fill("transposed")  # an id, but a word of other mistakes too
    assert {"transposed", "recurrent-not-transposed"} <= set(shown.all_text_contents())

    page.goto(f"{site}/en/mistakes/#forecast")
    expect(page.get_by_label("Assignment")).to_have_value("forecast")
    listed = set(page.locator(".mistake:not([hidden]) .id").all_text_contents())
    assert listed == {m.id for q in load_key(find_assignment("forecast")).marked for m in q.catalogue()}


def test_a_link_to_a_mistake_that_has_moved_still_finds_it(page, site):
    page.goto(f"{site}/en/mistakes/#gone.away.sigmoid-sign")
    expect(page.locator(".mistake[open] .id")).to_have_text("sigmoid-sign")


@pytest.mark.parametrize(
    "lesson", [None, lessons.SIGMOID, Lesson.at("https://example.edu/own", Text("Ours"))]
)
def test_a_lecturers_own_mistake_links_to_no_entry(lesson):
    for words in feedback(Mistake("our-own", lesson, Text("ours"), Text("Look."))):
        assert "/mistakes/" not in words
        assert ("example.edu" in words) == bool(lesson)


def test_a_new_variant_or_a_course_without_a_site_links_to_no_entry():
    ours = nameable()[0]
    assert "/mistakes/" not in "".join([*feedback(replace(ours, variant="new")), *feedback(ours, site="")])


def test_a_notebooks_picture_is_an_image_with_no_loose_words(page):
    verdict = Verdict("failed", 0, 5, "Wrong.", trace=Trace("c", 0, 0, 1, (0.1, 0.5), (0.1, 0.2)))
    page.set_content(render.as_html("lstm_forward", verdict, "", "en", in_notebook=True))
    assert page.locator("img").evaluate("(image) => image.naturalWidth") > 400
    assert page.locator("svg").count() == 0
