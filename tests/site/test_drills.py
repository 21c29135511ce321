"""The quiz's items as drills: where they are, and that they agree with the quiz's own marking."""

from functools import cache
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from docs.hooks import drills as hook
from hypothesis import given, settings
from hypothesis import strategies as st
from mkdocs.exceptions import PluginError
from playwright.sync_api import expect

from lstmkit.core.feedback.entry import anchor
from lstmkit.core.text import LANGUAGES
from lstmkit.quiz.drills import drills_of
from lstmkit.quiz.entries import readings
from lstmkit.quiz.following import mark_boxes
from lstmkit.quiz.item import Box, Kind
from lstmkit.quiz.kinds import KINDS
from lstmkit.quiz.record import Quiz
from lstmkit.quiz.roster import Listed

PHONE = {"width": 375, "height": 700}
ANSWER = """([id, attempts]) => attempts.map(([number, typed]) => {
    const form = drillForm(drills[id][number], []);
    for (const [name, value] of Object.entries(typed)) form.elements[name].value = value;
    form.dispatchEvent(new Event("submit"));
    return [...form.querySelectorAll(".box")].map((box) => [box.dataset.outcome, box.querySelector("a")?.hash.slice(1) ?? null]);
})"""


@cache
def drills():
    return {drill.id: drill for kind in KINDS.values() for drill in drills_of(kind)}


def one_box_changed(item):
    """Right answers but for one box: another choice, either side of the tolerance, or a known wrong value."""
    for box in item.boxes:
        answer, gaps = item.answers[box.id], [0, 1] if box.is_whole else [-0.006, -0.004, 0.004, 0.006]
        near = range(1, len(box.choices) + 1) or [answer + gap for gap in gaps]
        yield from ((item.answers | {box.id: value}, False) for value in near)
        yield from ((item.answers | {box.id: value}, True) for _, value in item.wrong_values(box))


def opened(page, site, drill, lang):
    if page.url != (address := f"{site}/{lang}/lessons/{drill.lesson.page}/"):
        page.goto(address)
    page.locator(f"#drill-{drill.id} > summary").press("Enter")
    form = page.locator(f"#drill-{drill.id} form")
    form.wait_for()
    return form


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_box_of_every_item_is_drilled_in_its_lessons_section(built, lang):
    for drill in drills().values():
        source = (built / lang / "lessons" / drill.lesson.page / "index.html").read_bytes()
        fold = BeautifulSoup(source, "html.parser").find(id=f"drill-{drill.id}")
        assert fold.find_previous_sibling("h2")["id"] == drill.lesson.section
    drilled = {
        (d.items[0].kind.id, box["id"]) for d in drills().values() for box in d.variants(lang)[0]["boxes"]
    }
    assert drilled == {(kind.id, box.id) for kind in KINDS.values() for box in kind.variant("any").boxes}


def test_no_quiz_can_use_a_drills_seed(monkeypatch):
    seeds, variant = [], Kind.variant
    monkeypatch.setattr(Kind, "variant", lambda kind, seed: seeds.append(seed) or variant(kind, seed))
    drills_of(KINDS["shapes"])
    of_drills, seeds[:] = list(seeds), []
    Quiz({"shapes": 1}, "en", seed=of_drills[0]).extend([Listed("1", "Ani", ())], spares=1, variants=1)
    assert len(seeds) == 3 and all("/" in seed for seed in seeds)
    assert of_drills and not any("/" in seed for seed in of_drills)


def test_the_page_says_what_the_quiz_would_of_the_first_wrong_box(page, site):
    page.goto(f"{site}/id/")
    for drill in drills().values():
        if not drill.only:
            page.add_script_tag(url=f"{site}/id/drills/{drill.id}.js")
            compare_with_the_quiz(page, drill)


def compare_with_the_quiz(page, drill):
    attempts = [(n, *attempt) for n, item in enumerate(drill.items[:4]) for attempt in one_box_changed(item)]
    typed = [
        [n, {name: f"{value:.9g}".replace(".", ",") for name, value in values.items()}]
        for n, values, _ in attempts
    ]
    for (n, values, is_known), told in zip(attempts, page.evaluate(ANSWER, [drill.id, typed]), strict=True):
        marks = mark_boxes(drill.items[n], values)
        assert [outcome for outcome, _ in told] == [mark.outcome for mark in marks]
        # The quiz can also name a mistake that begins only at a later step.
        if is_known or any(name for _, name in told):
            assert [name for _, name in told] == [mark.mistake and anchor(mark.mistake) for mark in marks]


def test_a_number_is_read_as_the_quiz_reads_it(page, site):
    page.goto(f"{site}/en/")
    typed = st.text("0123456789", max_size=4).flatmap(
        lambda start: st.text("00159.,-−+/ e", max_size=6).map(lambda rest: start + rest)
    )

    @settings(derandomize=True, deadline=None, max_examples=10, database=None)
    @given(st.lists(st.tuples(typed, st.booleans()), min_size=100, max_size=100))
    def check(entries):
        read = page.evaluate(
            "(entries) => entries.map((entry) => readNumber(...entry))", list(map(list, entries))
        )
        for (entry, is_whole), number in zip(entries, read, strict=True):
            assert number != number or number in readings(entry, Box("a", "", is_whole=is_whole))

    check()
    usual = ["0,731", "−.5", " 2/3 ", "1.056", "-0.25"]
    assert page.evaluate("(usual) => usual.map((entry) => readNumber(entry, false))", usual) == [
        *(0.731, -0.5, 2 / 3, 1.056, -0.25)
    ]


def test_a_student_errs_is_told_why_reads_the_solution_and_draws_again(page, site):
    page.set_viewport_size(PHONE)
    drill = drills()["lstm_steps"]
    form = opened(page, site, drill, "en")
    number = int(page.locator("#drill-lstm_steps [data-variant]").get_attribute("data-variant"))
    item = drill.items[number]
    made = item.with_mistake(next(m for m in item.kind.mistakes if m.id == "candidate-sigmoid"))
    expect(form.locator("details")).to_be_hidden()
    for name in ("f1", "g1", "c1"):
        form.locator(f"[name={name}]").fill(f"{made[name] + (name == 'c1'):.3f}")
    form.locator("[name=o1]").fill("half")
    page.keyboard.press("Enter")
    remarks = form.locator(".remark").all_inner_texts()
    assert remarks[:2] + remarks[3:5] == [
        "Right.",
        "",
        "Type one number.",
        "Correct the earlier value first.",
    ]
    assert remarks[2].startswith("Likely cause: the candidate g goes through a sigmoid.")
    expect(form.get_by_role("status")).to_have_text("1 of 12 right.")
    form.get_by_text("Worked solution").click()
    expect(form.locator("details p").last).to_contain_text(item.boxes[-1].show(item.answers["h2"]))

    before = form.locator("table").inner_text()
    form.get_by_role("button", name="New numbers").click()
    assert form.locator("table").inner_text() != before
    expect(form.locator("[name=f1]")).to_have_value("")
    expect(form.locator("details")).to_be_hidden()


def test_every_drill_fits_a_phone_and_loads_only_when_opened(page, site):
    page.set_viewport_size(PHONE)
    loaded = []
    page.on("request", lambda request: "/drills/" in request.url and loaded.append(request.url))
    in_order = sorted(drills().values(), key=lambda drill: drill.lesson.page)
    for drill in in_order:
        form = opened(page, site, drill, "id")
        if drill.only:
            form.get_by_role("radio").nth(int(drill.items[0].answers[drill.only]) - 1).check()
        form.get_by_role("button").first.press("Enter")
        expect(form.get_by_role("status")).to_contain_text("1 dari 1" if drill.only else "0 dari")
        form.locator("summary").press("Enter")
        assert form.evaluate("(form) => form.scrollWidth <= form.clientWidth + 1"), drill.id
    assert loaded == [f"{site}/id/drills/{drill.id}.js" for drill in in_order]


def test_the_backward_drill_works_in_numbers_and_gives_no_formula_away():
    solution = BeautifulSoup(drills()["backward_step"].variants("en")[0]["solution"], "html.parser")
    lines = [line.get_text().split(" = ") for line in solution.select("p")]
    assert [len(parts) for parts in lines] == [3] * 8
    assert not any(letter.isalpha() for _, working, _ in lines for letter in working.replace("tanh", ""))


def test_a_lecturer_can_leave_an_item_without_drills():
    def wanted(left_out):
        return {
            drill.items[0].kind.id for drill in hook.wanted(SimpleNamespace(extra={"no_drills": left_out}))
        }

    assert wanted([name for name in KINDS if name != "shapes"]) == {"shapes"}
    for mistaken in (["concept"], "concepts"):
        with pytest.raises(PluginError, match="must be a list of quiz items"):
            wanted(mistaken)
