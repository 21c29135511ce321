"""The desk in a real browser, by keyboard."""

import csv
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from lstmkit.demo import prepare_demo
from lstmkit.grading import grade_class


@pytest.fixture(autouse=True)
def patience():
    expect.set_options(timeout=40_000)
    yield
    expect.set_options(timeout=None)


def press(page, *keys):
    """A key's name, or words to type. It waits until what they changed is saved."""
    for key in keys:
        (page.keyboard.press if key in ("Enter", "Tab", "Escape", "End") else page.keyboard.type)(key)
    expect(page.locator("#save-status")).not_to_contain_text("Saving")


def up_to_date(page):
    expect(page.locator("#save-status")).to_contain_text("are up to date")


def test_reviewing_overriding_and_undoing(marks, page):
    page.goto(marks.serve())
    press(page, "r", "t", "14", "Tab", "By hand", "Enter")
    expect(page.locator("#student input:invalid")).to_have_count(1)
    page.keyboard.press("Control+a")
    press(page, "6,5", "Enter")
    expect(page.locator("#student .mark")).to_have_text("6.5 / 13")
    press(page, "n", "o", "4", "Tab", "Right in words", "Enter")
    expect(page.locator("#student .mark")).to_have_text("8 / 13")
    expect(page.locator("#student .badge").first).to_have_text("Provisional")
    press(page, "u")
    expect(page.locator("#student .badge").first).to_have_text("Needs review")
    expect(page.locator("#student .feedback .number").first).to_have_text("0 / 4")
    press(page, "s")
    expect(page.locator("#review")).to_contain_text("Nobody needs review.")
    up_to_date(page)
    assert [(row["id"], row["question"], row["score"]) for row in marks.rows("overrides.csv")] == [
        ("eko", "total", "6.5"),
        ("ani", "reviewed", ""),
    ]
    assert (marks.scores()["eko"], marks.scores()["ani"]) == (6.5, 4)


def test_marking_by_rubric_and_by_section(marks, page):
    page.goto(marks.serve())
    press(page, "w")
    expect(page.locator("#answer .katex")).to_have_count(1)
    expect(page.locator("#answer .answer")).to_contain_text(r"for $5 or $6. <img src=x> $\nope$")
    press(page, "122", "c", "Say why.", "Enter", "n")
    press(page, "Escape", "f", "End", "Escape", "w", "b")
    expect(page.locator("#progress")).to_have_text("K2 · 1 of 2 marked")
    press(page, "1", "e", "Tab", "20", "Enter")
    expect(page.locator("#answer .spread")).to_contain_text("Citra + Dewi citraTotal: 9 / 13")
    up_to_date(page)
    assert marks.scores() == {"ani": 5, "budi": 8, "citra": 9, "dewi": 9, "eko": None, "fajar": 8}
    assert "Say why." in (marks.out / "feedback/ani.html").read_text("utf-8")
    assert [row["score"] for row in marks.rows("written.csv") if row["id"] in ("budi", "fajar")] == ["", "0"]


def test_two_tabs_and_a_regrade_lose_nothing(marks, page, browser):
    address, other = marks.serve(), browser.new_page()
    for tab in (page, other):
        tab.goto(address)
    press(page, "w", "c", "Mine")
    press(other, "w", "2", "c", "Theirs", "Enter")
    expect(page.locator("#rubric input").last).to_be_checked()
    press(page, "Enter")
    expect(page.locator("#save-trouble")).to_contain_text("Ani: Mine Somebody changed this")
    expect(page.get_by_label("Comment")).to_have_value("Theirs")
    marks.students["ani"] = replace(marks.students["ani"], digest="0123abcd")
    marks.grade()
    expect(other.locator("dialog[open]")).to_have_count(0)
    expect(other.locator("#review")).to_contain_text("The submission has changed")
    expect(page.locator("#save-trouble")).to_contain_text(re.compile("graded again.*Mine"))
    other.close()
    assert marks.scores()["ani"] == 6


def test_the_demo_class_by_keyboard_with_a_killed_server(marks, browser, tmp_path):
    (tmp_path / "demo").mkdir()
    (tmp_path / "demo/MADE-UP.txt").touch()
    (tmp_path / "demo/course.toml").write_text("[cell.points]\nreflection = 100\n")
    job = prepare_demo(tmp_path / "demo", None)
    automatic = {student.id: student.score for student in grade_class(job).students}
    page = browser.new_page()  # not `page`, since a dead server is an error in the console
    page.goto(marks.serve(job.out))
    for _ in range(2):
        press(
            page, "n" if page.locator("dialog[open]").count() else "r", "t", "120", "Tab", "By hand", "Enter"
        )
    press(page, "n")
    seen = ""
    while page.locator("dialog[open]").count():
        seen += page.locator("#student").inner_text()
        press(page, "s")
    assert [seen.count(label) for label in ("Not run, in cell", "Not marked, in", "Identical file")] == [
        1,
        1,
        2,
    ]
    expect(page.locator("#summary")).to_contain_text("· 0 to review")

    press(page, "w", "b", "n")
    press(page, "13n" * 20)
    marks.servers[0].kill()
    marks.servers[0].wait()
    press(page, "1")
    expect(page.locator("#save-trouble")).to_contain_text("Not saved")
    expect(page.locator("#rubric :checked")).to_have_count(0)
    page.close()
    page = browser.new_page()
    page.goto(marks.serve(job.out))
    press(page, "w")
    expect(page.locator("#progress")).to_have_text("21 of 56 marked")
    press(page, "13n" * 35)
    expect(page.locator("#progress")).to_have_text("56 of 56 marked")
    up_to_date(page)
    page.close()

    with (job.out / "gradebook.csv").open(encoding="utf-8-sig") as file:
        grades = {row["Identifier"].split()[1]: row["Grade"] for row in csv.DictReader(file)}
    with (job.out / "rubric.csv").open(encoding="utf-8-sig") as file:
        ticked = sum(float(row["percent"]) for row in list(csv.DictReader(file))[0:3:2])
    totals = {id: 120 if score is None else score + ticked for id, score in automatic.items()} | {"119": 0}
    in_gradebook = {id: float(grade) for id, grade in grades.items() if grade}
    assert in_gradebook == pytest.approx({id: total / 2 for id, total in totals.items()}, abs=0.006)
