from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from lstmkit.course import parse_course
from lstmkit.grading import MarkedClass, Settings, settle_class
from report.classroom import KEY, student, wrong

PATIENCE = 40_000


def test_the_report_shows_one_section(marks, page):
    students = (student("Ani", section="K1"), student("Budi", wrong(), section="K2"))
    settle_class(MarkedClass(KEY, students), marks.out)
    page.goto((marks.out / "report.html").as_uri())
    page.get_by_label("Class section").select_option("K2")
    expect(page.locator("#students .name")).to_have_text(["Budi"])
    expect(page.locator("#marks .row b").first).to_have_text("4.0")
    expect(page.locator("#unnamed .name")).to_have_text(["Budi"])
    page.get_by_label("Class section").select_option("K1")
    expect(page.locator("#marks .row b").first).to_have_text("8.0")
    expect(page.locator("#unnamed .name")).to_have_count(0)


def test_days_late_and_an_extension_by_keyboard(marks, page):
    settings = Settings.given(parse_course(Path("course.toml"), "[late]\nper_day = 10"))
    settle_class(MarkedClass(KEY, (replace(marks.students["budi"], late="late"),), settings), marks.out)
    page.goto(marks.serve())
    for keys, mark in (
        ("rl3\tSeen in Canvas\n", "5.6 / 10"),
        ("x2\tIllness\n", "7.2 / 10"),
        ("u", "5.6 / 10"),
    ):
        for number, field in enumerate(keys.split("\t")):
            if number:
                page.keyboard.press("Tab")
            page.keyboard.type(field)
        expect(page.locator("#student .mark")).to_have_text(mark, timeout=PATIENCE)
    expect(page.locator("#student dl")).to_contain_text("3 days begun × 10%: 30% of 8")
    expect(page.locator("#student .badge").first).to_have_text("Provisional")  # for the essay
    assert [(row["question"], row["score"]) for row in marks.rows("overrides.csv")] == [("days_late", "3")]
