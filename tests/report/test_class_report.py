import re
import subprocess
import sys
from base64 import b64decode
from dataclasses import replace
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file
from playwright.sync_api import expect

import lstmkit
from lstmkit.core.text import Text
from lstmkit.core.viewer import page as viewer_page
from lstmkit.core.webpage import messages_in
from lstmkit.records import Override, Results, SkippedFile
from lstmkit.report import write_report
from report.classroom import KEY, crowd, mistake, student, unreadable, wrong

SCRIPTS = [*sorted(Path(lstmkit.__file__).parent.glob("*/page/*.js")), *viewer_page.SCRIPTS]
HOSTILE = '</script><!--<script><img src=x onerror="document.title=1">&lt;\u2028'
HOSTILE_NOTE = Text("{name}").fill(name=HOSTILE)
PNG = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)


@pytest.fixture
def show(page, tmp_path):
    def opened(students, key=KEY, similarity=False, lang="en", **about):
        write_report(Results(key, lang, tuple(students), **about), tmp_path, similarity)
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return opened


def test_the_report_of_a_small_class(show):
    team = {"first": wrong(mistake("bias")), "second": wrong(output_hash="z"), "group": "A", "digest": "team"}
    page = show(
        [
            student("Ani", status="needs_review", notes=(Text("Two files differ."),)),
            student("Budi", **team),
            student("Citra", **team),
            student("Dewi", wrong(mistake("order")), wrong(output_hash="x")),
            student("Eko", wrong(mistake("order")), wrong(output_hash="x")),
            unreadable("Fajar", notes=(Text("It is a PDF."),)),
        ],
        skipped=(SkippedFile("notes.docx", Text("not code")),),
        notices=(Text("Gita handed in nothing."),),
    )
    order = ["review", "marks", "questions", "misconceptions", "unnamed", "students", "leads", "written"]
    assert page.locator("section").evaluate_all("all => all.map(section => section.id)") == order
    expect(page.locator("#summary")).to_have_text("6 students · 5 submissions · 2 to review")
    expect(page.locator("#review tbody tr")).to_contain_text(["It is a PDF.", "Two files differ."])
    expect(page.locator("#review .card")).to_contain_text(["Gita handed in nothing.", "notes.docx: not code"])
    expect(page.locator(".histogram b")).to_have_text(["3", *[""] * 7, "1", ""])
    expect(page.locator("#questions tbody tr").first.locator("td")).to_have_text(
        ["first", "4", "", "1", "75%", "–"]
    )
    expect(page.locator("#misconceptions .spread")).to_have_text(
        ["the order slip2 of 4 (50%)", "the bias slip1 of 4 (25%)"]
    )
    expect(page.locator("#misconceptions .names")).to_have_text(["Dewi", "Eko", "Budi + Citra"])
    expect(page.locator("#misconceptions a").first).to_have_attribute(
        "href", f"{KEY.site}/en/lessons/gates/#equations"
    )
    expect(page.locator("#unnamed .spread b")).to_have_text(["2 submissions", "1 submission"])
    expect(page.locator("#leads h3")).to_have_text(["Dewi and Eko"])
    expect(page.locator("#code-not-compared")).to_be_visible()
    page.get_by_text("Their code, side by side").click()
    expect(page.locator("#leads pre")).to_contain_text(["Dewi", "Eko"])


ALL_WORDS = """() => [...document.querySelectorAll("title, body :not(script, noscript, code, pre, .feedback *)")]
    .flatMap((one) => [one.title, one.ariaLabel, one.placeholder, ...[...one.childNodes].map((node) => node.data)])
    .join(" ")"""


def test_the_indonesian_report_shares_only_names_and_loanwords_with_the_english(show):
    note = Text("Have a look.", "Coba periksa.")
    slips = [wrong(mistake("bias", variant)) for variant in ("", " again")]
    unnamed = replace(wrong(output_hash="x"), message="...")
    overrides = (Override("", 1.5, "..."), Override("first", 1, "...", stale=True))
    facts = {"group": "1", "late": "1", "student_number": "1", "penalty": 1, "overrides": overrides}
    students = [
        student("Ani", slips[0], unnamed, score=1.5, notes=(note,), unmarked=("essay",), **facts),
        student("Budi", slips[1], unnamed, written={"essay": "..."}),
        unreadable("Citra", notes=(note,), problem=note),
        *(student(str(number), digest="same") for number in range(101)),
    ]
    words = {}
    for lang in ("en", "id"):
        page = show(students, lang=lang, skipped=(SkippedFile("1", note),), notices=(note,))
        page.locator("#students .name").first.click()
        words[lang] = set(re.findall(r"[a-z]{2,}", page.evaluate(ALL_WORDS).lower()))
    names = {"bias", "ani", "budi", "citra", "toy", "ipynb", "first", "second"}
    assert words["en"] & words["id"] == names | {"error", "folder", "id", "median", "status", "total"}
    assert (page.title(), page.get_attribute("html", "lang")) == ("Laporan kelas: Mainan", "id")
    expect(page.locator("dialog .mark")).to_have_text("1,5 / 10")


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_a_page_carries_the_messages_that_babel_puts_in_the_catalogue(script):
    source = script.read_text("utf-8")
    extracted = [message for _, message, *_ in extract_from_file("javascript", script)]
    assert messages_in(source) == extracted
    assert len(extracted) == len(re.findall(r"\b_\(", source))


def test_the_keyboard_opens_code_beside_feedback_and_comes_back(show):
    overrides = (Override("first", 1, "nearly", was=0),)
    page = show([student("Ani"), student("Budi", wrong(score=1), overrides=overrides)])
    name = page.locator("#students").get_by_role("button", name="Budi")
    name.press("Enter")
    row = page.locator("dialog .beside").first
    code, feedback = row.locator("pre"), row.locator(".feedback")
    expect(code).to_have_text("def first(): return 'Budi'")
    expect(feedback).to_contain_text("Something is off.")
    expect(page.locator("dialog dl")).to_contain_text("first: 0 → 1. nearly")
    assert code.bounding_box()["y"] == feedback.bounding_box()["y"]
    page.keyboard.press("Escape")
    expect(name).to_be_focused()


def test_written_answers_come_with_their_plots_and_marks(show, tmp_path):
    (tmp_path / "a #1.png").write_bytes(PNG)
    page = show(
        [
            student(
                "Ani", written={"essay": "It forgot."}, written_scores={"essay": 1.5}, plots=("a #1.png",)
            ),
            student("Budi", written={"essay": "It held on."}, unmarked=("essay",)),
            student("Citra"),
        ]
    )
    expect(page.locator("#written article")).to_contain_text(["1.5 / 2It forgot.", "Not markedIt held on."])
    expect(page.locator("#written img")).to_have_js_property("naturalWidth", 1)
    page.get_by_text("1 without an answer").click()
    expect(page.locator("#written article").last).to_contain_text("Citra")


def test_a_copy_of_the_reference_is_shown_beside_it(show):
    code = "def first(x):\n" + "".join(f"    x = x * {n} + {n**3}\n" for n in range(20))
    copy = student("Ani", code={"first": code.replace("x", "y")})
    page = show([copy, *crowd(3)], replace(KEY, reference=code), similarity=True)
    expect(page.locator("#leads h3")).to_have_text(["Ani and the reference answer"])
    expect(page.locator("#code-not-compared")).to_be_hidden()
    page.get_by_text("Their code, side by side").click()
    expect(page.locator("#leads pre")).to_contain_text(["first(y)", "first(x)"])


def test_several_identical_files_are_one_lead_that_names_them_all(show):
    page = show([student(name, digest="same") for name in ("Ani", "Budi", "Citra")])
    expect(page.locator("#leads h3")).to_have_text(["3 submissions"])
    expect(page.locator("#leads .name")).to_have_text(["Ani", "Budi", "Citra"])


def test_users_text_stays_text(show):
    texts = dict.fromkeys(["id", "source", "student_number", "late"], HOSTILE)
    hostile = student(
        HOSTILE,
        replace(wrong(output_hash="x"), message=HOSTILE),
        wrong(mistake("bias")),
        **texts,
        status="needs_review",
        notes=(HOSTILE_NOTE,),
        code={"first": HOSTILE + "\ud800"},
        written={"essay": HOSTILE},
        written_comments={"essay": HOSTILE},
        overrides=(Override("", 1, HOSTILE),),
        page="javascript:alert(1)",
    )
    page = show(
        [hostile, replace(hostile, id="twin")],
        skipped=(SkippedFile(HOSTILE, HOSTILE_NOTE),),
        notices=(HOSTILE_NOTE,),
    )
    for summary in page.locator("summary").all():
        summary.click()
    page.locator("#students .name").first.click()
    for section in ["#review", "#misconceptions", "#unnamed", "#students", "#leads", "#written"]:
        assert HOSTILE in page.text_content(section), section
    assert page.text_content("dialog").count(HOSTILE) == 11
    assert (page.title(), page.locator("img").count()) == ("Class report: A toy", 0)
    assert page.locator("dialog p a").evaluate("link => link.protocol") == "file:"


def test_a_large_class_is_drawn_a_page_at_a_time_and_searched_whole(show, tmp_path):
    page = show([*crowd(3000), student("José", wrong(), wrong())])
    rows = page.locator("#students tbody tr")
    expect(rows).to_have_count(100)
    assert page.locator("*").count() < 2000
    assert (tmp_path / "report.html").read_text("utf-8").count("Right.") == 2  # once for each question
    page.locator("#students .more").press("Enter")
    expect(rows.nth(100).get_by_role("button")).to_be_focused()
    page.get_by_label("Lowest marks first").check()
    expect(rows.first).to_contain_text("José")
    for words, name in [("student2999", "Student2999"), (" JOSE graded", "José")]:
        page.get_by_label("Search students").fill(words)
        expect(rows).to_contain_text([name])
        expect(rows).to_have_count(1)


def test_a_search_needs_no_special_letter_and_a_waiting_total_is_provisional(show):
    page = show([*crowd(11), student("Ma’ruf", unmarked=("essay",)), student("Đặng")])
    for words, row in [("Ma'ruf", "Ma’ruf.*Provisional"), ("dang", "Đặng.*Graded")]:
        page.get_by_label("Search students").fill(words)
        expect(page.locator("#students tbody tr")).to_have_text([re.compile(row)])


@pytest.mark.parametrize("students", [[], [unreadable("Ani")]])
def test_a_class_without_marks_has_a_report(show, students):
    expect(show(students).locator("#marks")).to_contain_text("No marks.")


def test_a_dropped_question_has_no_figures(show):
    key = replace(KEY, questions=(*KEY.questions[:2], replace(KEY.questions[2], dropped=True)))
    expect(show(crowd(2), key).locator("#questions td code")).to_have_text(["first", "second"])


def test_nothing_slow_is_imported_until_it_is_needed():
    code = "import sys, lstmkit.report, lstmkit.core.viewer; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"torch", "jinja2", "pygments", "h5py"} & set(imported.split())
