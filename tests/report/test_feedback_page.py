from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from lstmkit.core.judging.result import Verdict
from lstmkit.core.text import Text
from lstmkit.records import Override
from lstmkit.report import feedback_page
from lstmkit.report.feedback import group_page
from report.classroom import KEY, student, unreadable, wrong

HOSTILE = '</style></title><img src=x onerror="alert(1)"> &lt; $title'


@pytest.mark.parametrize(
    ("lang", "adjusted", "penalty", "final"),
    [
        ("en", "The teaching staff set this mark.", "Late penalty", "Final mark"),
        ("id", "Nilai ini ditetapkan oleh tim pengajar.", "Potongan keterlambatan", "Nilai akhir"),
    ],
)
def test_the_rows_add_up_to_the_final_mark(page, lang, adjusted, penalty, final):
    ani = student(
        "Ani",
        second=wrong(score=3),
        overrides=(Override("second", 3, "close enough", was=0),),
        written={"essay": "It forgot."},
        written_scores={"essay": 1.5},
        written_comments={"essay": "Say why."},
        penalty=0.85,
        score=7.65,
    )
    page.set_content(feedback_page(ani, KEY, lang))
    expect(page.locator(".mark")).to_have_text("7.65 / 10")
    expect(page.locator("td.number")).to_have_text(
        ["4 / 4", "3 / 4", "1.5 / 2", "8.5 / 10", "−0.85", "7.65 / 10"]
    )
    expect(page.locator("td:first-child")).to_contain_text(["Right.", adjusted, "Say why.", penalty, final])
    expect(page.get_by_text(adjusted)).to_have_count(1)
    expect(page.get_by_role("link")).to_have_attribute("href", f"{KEY.site}/{lang}/lessons/gates/#equations")


def test_what_is_meant_for_the_ta_stays_off_the_page():
    ani = student(
        "Ani",
        notes=(Text("The same number is on Budi's file."),),
        overrides=(Override("", 0, "Copied from Budi"),),
        source="Budi and Ani/toy.ipynb",
        student_number="Budi's number",
        group="ani + Budi",
        score=0,
    )
    html = feedback_page(ani, KEY, "en")
    assert "Budi" not in html
    assert "The teaching staff set this mark." in html


def test_an_unmarked_answer_makes_the_mark_provisional():
    assert "provisional" not in feedback_page(student("Ani"), KEY, "en")
    html = feedback_page(student("Ani", unmarked=("essay",)), KEY, "en")
    assert "provisional" in html and "not marked yet" in html and "0 / 2" not in html


@pytest.mark.parametrize(("lang", "unread"), [("en", "not marked"), ("id", "tidak dinilai")])
def test_an_unread_answer_is_no_zero_under_a_total_override(lang, unread):
    ani = student("Ani", written={"essay": "It forgot."}, overrides=(Override("", 9, "appeal"),), score=9)
    html = feedback_page(ani, KEY, lang)
    assert f">{unread}<" in html and "0 / 2" not in html
    assert "0 / 2" in feedback_page(replace(ani, written_scores={"essay": 0}), KEY, lang)


def test_the_mark_is_shown_on_the_gradebooks_scale_too(page):
    page.set_content(feedback_page(student("Ani", gradebook_maximum=25), KEY, "en"))
    expect(page.locator(".mark")).to_have_text("20 / 25")
    expect(page.locator("tfoot .number")).to_have_text(["8 / 10", "20 / 25"])
    assert (
        "scale" not in feedback_page(student("Ani", gradebook_maximum=10), KEY, "en").partition("<main>")[2]
    )


@pytest.mark.parametrize(
    ("changes", "marks"),
    [
        ({}, ["4 / 4", "4 / 4", "not marked", "8 / 10"]),
        ({"score": 0, "overrides": (Override("", 0, "absent"),)}, ["4 / 4", "4 / 4", "not marked"]),
        ({"score": 7, "penalty": 1}, ["4 / 4", "4 / 4", "not marked"]),
        ({"score": 5, "second": wrong(score=1)}, ["4 / 4", "not marked"]),
        ({"score": None, "questions": {}}, []),
    ],
)
def test_a_groups_page_shows_nothing_that_is_one_members_alone(page, changes, marks):
    members = [student("Ani", group=HOSTILE), student("Budi", group=HOSTILE, **changes)]
    for order in (members, members[::-1]):
        page.set_content(group_page(order, KEY, "en"))
        expect(page.locator("td.number")).to_have_text(marks)
        expect(page.locator(".mark")).to_have_count(0 if changes else 1)
        expect(page.get_by_text("differ between the members")).to_have_count(1 if changes else 0)
        assert HOSTILE in page.inner_text("header")


def test_an_unreadable_file_gets_its_cause_and_no_zero():
    ani = unreadable("Ani", problem=Text("It is a PDF.", "Berkasnya PDF."))
    html = feedback_page(ani, KEY, "id")
    assert "Berkasnya PDF." in html and "bukan nilai nol" in html and "/ 10" not in html
    assert "6 / 10" in feedback_page(
        replace(ani, score=6, overrides=(Override("", 6, "read the PDF"),)), KEY, "id"
    )


def saying(text):
    return [
        student(
            text, replace(wrong(), message=text), written={"essay": text}, written_comments={"essay": text}
        ),
        unreadable(text, problem=Text("{name}").fill(name=text)),
    ]


def test_users_text_stays_text(page):
    for hostile, places in zip(saying(HOSTILE), (4, 2), strict=True):
        page.set_content(feedback_page(hostile, KEY, "en"))
        assert page.locator("img, script").count() == 0
        assert page.inner_text("main").count(HOSTILE) >= places


@given(st.text(st.characters() | st.sampled_from("<>&\"'`$\ud800")))
def test_no_text_adds_an_element_or_stops_the_page_from_being_saved(text):
    for one in saying(f"<q{text}"):
        assert b"<q" not in feedback_page(one, KEY, "en").encode()


@pytest.mark.parametrize(("status", "score"), [("passed", 4), ("missing", 2)])
def test_an_overridden_question_is_not_also_called_unanswered(status, score):
    verdict = Verdict(status, score, 4, "Not answered yet.")
    page = feedback_page(
        student("Ani", verdict, overrides=(Override("first", score, "In words"),)), KEY, "en"
    )
    assert "The teaching staff set this mark." in page
    assert "Not answered" not in page
