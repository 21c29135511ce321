"""The editors in the built site: what is published, and how a reader on a phone gets on with them."""

import json
import re
import subprocess
import sys
import zlib

import pytest
from bs4 import BeautifulSoup, SoupStrainer
from docs.hooks.editors.questions import ASSIGNMENTS, Source, cell_of
from playwright.sync_api import expect

from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.key.keyfile import key_from_bytes, key_to_bytes
from lstmkit.core.student.page import check as check_natively
from lstmkit.core.text import LANGUAGES
from lstmkit.release.folder import write_files
from lstmkit.release.student import student_files
from lstmkit.verify.samples import wrong_answers

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
PATIENCE = 180_000  # milliseconds, for Python to start on a busy machine

# One worker takes the questions of every page, so that Python starts only once.
ASK_A_WORKER = """async ({ assets, names, requests }) => {
    const worker = new Worker(assets + "worker.js", { type: "module" });
    const ask = (message, isLast) => new Promise((done, fail) => {
        worker.onmessage = ({ data }) => (data.failed ? fail(data.failed) : isLast(data) && done(data));
        worker.postMessage(message);
    });
    const addresses = Object.fromEntries(names.map((name) => [name, `${assets}${name}?v=1`]));
    await ask({ addresses }, (data) => data.ready);
    const results = [];
    for (const request of requests) results.push((await ask({ request }, (data) => data.searches === false)).result);
    worker.terminate();
    return results;
}"""


@pytest.fixture(scope="module")
def sources():
    return {name: Source(name) for name in ASSIGNMENTS}


@pytest.fixture(scope="module")
def solved(sources):
    """Each editor's code, with the reference answer in it."""
    cells = {
        name: read_lesson(source.assignment.lesson).cells("en", solved=True)
        for name, source in sources.items()
    }
    return {
        found.id: cells[name][cell_of(found.id, cells[name])].source
        for name in sources
        for found in sources[name].coding("en")
    }


@pytest.fixture(scope="module")
def checker(built):
    index, _, contents = zlib.decompress((built / "assets/exercises/checker.bin").read_bytes()).partition(
        b"\n"
    )
    files, start = {}, 0
    for name, size in json.loads(index):
        files[name], start = contents[start : start + size], start + size
    return files


@pytest.fixture
def tab(browser, site):
    """On a phone. The test fails on any uncaught error, and on any request that is not for the site."""
    context = browser.new_context(**PHONE)
    context.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    context.route(lambda url: url.startswith("http") and not url.startswith(site), refuse)
    context.on("weberror", lambda error: faults.append(error.error))
    yield context.new_page()
    expect.set_options(timeout=None)
    context.close()
    assert faults == []


def editor(tab, question):
    found = tab.locator(f"#write-{question}")
    if found.get_attribute("open") is None:
        found.locator("summary").tap()
    return found


def press_check(found):
    found.locator("[data-action=check]").tap()
    expect(found).not_to_contain_class("checking")


def check(tab, question, code):
    found = editor(tab, question)
    found.locator("textarea").fill(code)
    press_check(found)
    return found.locator(".outcome")


def changed(code, old, new):
    assert old in code
    return code.replace(old, new)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_question_is_in_its_lesson_below_those_that_it_needs(built, sources, lang):
    pages = {
        path.parent.name: BeautifulSoup(path.read_bytes(), "html.parser", parse_only=SoupStrainer("article"))
        for path in built.glob(f"{lang}/lessons/*/index.html")
    }
    moved = {}
    for source in sources.values():
        for question in (question for question in source.key.marked if not question.choices):
            found = pages[question.lesson.page].find(id=f"write-{question.id}")
            assert f"def {question.id}(" in found.textarea.string
            assert not re.search(r"<!--|\$|\*\*\w", str(found).replace(str(found.textarea), ""))
            assert found.textarea.string in [cell.source for cell in source.cells[lang]]
            assert not {later.get("data-question") for later in found.find_all_next("details")} & {
                *source.needs[question.id]
            }
            if (section := found.find_previous("h2")["id"]) != question.lesson.section:
                moved[question.id] = section
    assert moved == {"bilstm_forward": "padding"}
    assert sources["cell"].needs["lstm_gates"] == ["sigmoid", "split_gates"]


def test_the_checker_is_the_students_own(checker, sources):
    cell = sources["cell"]
    folder = student_files(cell.assignment, cell.key, "en")
    code = {name: data for name, data in folder.items() if re.fullmatch(r"lstmcheck/.*\.py", name)}
    assert {name: data for name, data in checker.items() if name.endswith(".py")} == code
    assert checker["assignments/cell.key"] == folder["lstmcheck/public.key"]


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_no_answer_or_hidden_case_is_published(built, checker, sources, name):
    published, staff = checker[f"assignments/{name}.key"], sources[name].key
    key = key_from_bytes(published)
    assert published == key_to_bytes(staff.public())
    assert (key.reference, key.measures) == ("", "")
    assert not any(case.hidden for question in key.questions for case in question.cases)
    assert {case.expected for question in key.questions if question.choices for case in question.cases} == {
        None
    }

    lesson = sources[name].assignment.lesson.read_text(encoding="utf-8")
    given = read_lesson(sources[name].assignment.lesson).script("en")
    lines = re.findall(r"^\s*(.{25,}?)\s+# SOLUTION$", lesson, re.MULTILINE)
    lines = [line for line in lines if line not in given]
    everything = b"".join(
        [*checker.values(), *(path.read_bytes() for path in built.glob("assets/exercises/*.js*"))]
    )
    assert lines
    assert [
        line for line in lines if line.encode() in everything or json.dumps(line)[1:-1].encode() in everything
    ] == []


def test_the_runtimes_licences_are_published(built):
    notices = (built / "assets/exercises/licences.txt").read_text(encoding="utf-8")
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION LICENSE", "NumPy Developers"):
        assert words in notices


def test_every_question_gets_the_same_verdict_as_outside_a_browser(
    tab, site, built, checker, sources, solved, tmp_path
):
    right, wrong = [], []
    for name, source in sources.items():
        samples = [one for one in wrong_answers(source.assignment) if not re.search("torch|scipy", one.code)]
        for id in (exercise.id for exercise in source.coding("en")):
            right.append({"assignment": name, "question": id, "answers": solved, "lang": "en", "site": site})
            for sample in [one for one in samples if one.question == id and one.mistakes][:1]:
                wrong.append(
                    right[-1] | {"answers": solved | {id: f"{solved[id]}\n{sample.code}"}, "lang": "id"}
                )
    tab.goto(f"{site}/en/")
    names = [path.name for path in built.glob("assets/exercises/*")]
    results = tab.evaluate(
        ASK_A_WORKER, {"assets": f"{site}/assets/exercises/", "names": names, "requests": right + wrong}
    )

    assert [result["status"] for result in results[: len(right)]] == ["passed"] * len(solved)
    assert len(wrong) > 25
    write_files(tmp_path, checker)
    for request, result in zip(right + wrong, results, strict=True):
        told = []
        check_natively(str(tmp_path / "assignments"), json.dumps(request), told.append)
        assert result == json.loads(told[-1])["result"]


def download(tab, name, number, path):
    tab.locator("[name=NAME]").fill(name)
    tab.locator("[name=STUDENT_ID]").fill(number)
    with tab.expect_download() as started:
        tab.locator("#hand-in form button").tap()
    assert started.value.suggested_filename == "cell.ipynb"
    started.value.save_as(path)
    badges = tab.locator("#hand-in [data-status-of]")
    return dict(badges.evaluate_all("all => all.map(({ dataset }) => [dataset.statusOf, dataset.status])"))


def test_cell_is_solved_on_a_phone_and_graded_as_the_page_said(tab, site, sources, solved, tmp_path):
    def solve(*questions):
        for question in questions:
            expect(check(tab, question, solved[question]).locator(".verdict")).to_have_text(
                re.compile("Right|Benar")
            )

    tab.goto(f"{site}/en/lessons/gates/")
    editor(tab, "sigmoid").locator("textarea").fill(solved["sigmoid"])
    editor(tab, "lstm_gates").locator(".needs").get_by_text("split_gates").tap()
    expect(tab.locator("#write-split_gates")).to_have_attribute("open", "")
    solve("split_gates", "concat_form")

    tab.goto(f"{site}/id/lessons/gates/")
    solve("sigmoid", "lstm_gates")
    tab.goto(f"{site}/en/lessons/cell-state/")
    slip = check(tab, "lstm_state", changed(solved["lstm_state"], 'gates["o"] *', 'gates["o"] /'))
    expect(slip).to_contain_text("The slip is in line 4")
    expect(tab.locator(".lines .marked")).to_contain_text('gates["o"] /')
    solve("lstm_state")

    tab.goto(f"{site}/en/lessons/trace/")
    mistake = check(tab, "lstm_forward", changed(solved["lstm_forward"], "if h0 is None", "if True"))
    expect(mistake).to_contain_text("Likely cause")
    expect(mistake.locator("svg")).to_be_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    other = tab.context.new_page()
    other.goto(f"{site}/en/assignments/#hand-in")
    halfway = download(other, 'Ani "Nini" Wijaya', "13522001", tmp_path / "class/halfway.ipynb")
    expect(other.locator("#hand-in form [role=status]")).to_contain_text("Not answered yet: rnn_param_count")
    other.close()
    solve("lstm_forward", "marker_effect", "hold_marker")

    tab.goto(f"{site}/en/lessons/parameters/")
    for question in ("rnn_param_count", "lstm_param_count", "textbook_param_count"):
        editor(tab, question).locator("textarea").fill(solved[question])
    editor(tab, "textbook_param_count").get_by_text("Download your answers").tap()
    expect(tab.locator("[data-status=unchecked]")).to_have_count(3)
    press_check(tab.locator("#hand-in"))
    expect(tab.locator("#hand-in .activity")).to_contain_text("11 of 11")
    for question in (question for question in sources["cell"].key.marked if question.choices):
        letter = next(case.expected for case in question.cases if case.hidden)
        tab.locator(f"[name={question.id}][value={letter}]").tap()
    finished = download(tab, "Budi Şantoso", "13522002", tmp_path / "class/finished.ipynb")

    command = [
        sys.executable,
        "-m",
        "lstmkit",
        "grade",
        "cell",
        tmp_path / "class",
        "--out",
        tmp_path / "out",
    ]
    subprocess.run(command, check=True)
    students = json.loads((tmp_path / "out/results.json").read_bytes())["students"]
    ani, budi = sorted(students, key=lambda student: student["id"])
    for student, page in ((ani, halfway), (budi, finished)):
        assert {id: student["questions"][id]["status"] for id in page} == page
    assert set(halfway.values()) == {"passed", "failed", "missing"}
    assert (ani["id"], ani["questions"]["lstm_forward"]["mistakes"]) == (
        "13522001",
        ["initial-state-ignored"],
    )
    assert (budi["id"], budi["name"], budi["status"], budi["score"]) == (
        "13522002",
        "Budi Şantoso",
        "graded",
        100,
    )


def test_python_loads_at_the_first_check_and_outlives_bad_luck_and_bad_code(tab, site, solved):
    requested = []
    tab.context.on("request", lambda request: requested.append(request.url))
    tab.goto(f"{site}/en/lessons/gates/#write-sigmoid", wait_until="networkidle")
    assert {url.rpartition("/")[2] for url in requested if "/exercises/" in url} == {
        "exercises.js",
        "exercises.css",
    }

    held = []
    tab.context.route("**/numpy.bin*", lambda route: held.append(route), times=1)
    found = editor(tab, "sigmoid")
    found.locator("[data-action=check]").tap()
    tab.wait_for_function("() => document.querySelector('#write-sigmoid progress').value > 0.5")
    expect(found.locator("progress")).to_be_visible()
    held[0].abort()
    expect(found.locator(".activity")).to_contain_text("Python could not be loaded")

    markup = "<img src=x onerror=alert(1)>"
    outcome = check(
        tab, "sigmoid", f"def sigmoid(z):\n    print({markup!r})\n    raise ValueError({markup!r})"
    )
    expect(outcome).to_contain_text(markup)
    expect(found.locator(".printed")).to_contain_text(markup)
    expect(found.locator("img")).to_have_count(0)
    expect(check(tab, "sigmoid", "def sigmoid(z):\n    return sigmoid(z)")).to_contain_text("RecursionError")
    expect(check(tab, "sigmoid", "def sigmoid(z):\n    while True: pass")).to_contain_text(
        "did not finish within 10"
    )
    expect(check(tab, "sigmoid", solved["sigmoid"])).to_contain_text("Right.")
    expect(found.locator("summary")).to_contain_text("passed")
    found.locator("textarea").press("x")
    expect(found.locator("summary")).to_contain_text("not checked")
    expect(check(tab, "sigmoid", "import os\nos._exit(1)")).to_contain_text("Python stopped while it ran")


def test_typing_by_keyboard_and_by_touch(tab, site):
    tab.goto(f"{site}/en/lessons/gates/#write-sigmoid")
    found = editor(tab, "sigmoid")
    area = found.locator("textarea")
    area.fill("")
    tab.keyboard.type("def f(z):\nif z:  # why\nx\n")
    tab.keyboard.press("Backspace")
    tab.keyboard.type("y")
    expect(area).to_have_value("def f(z):\n    if z:  # why\n        x\n    y")
    found.get_by_label("Indent", exact=True).tap()
    found.locator("[data-symbol='@']").tap()
    expect(area).to_be_focused()
    tab.keyboard.press("Control+a")
    tab.keyboard.press("Control+[")
    expect(area).to_have_value("def f(z):\nif z:  # why\n    x\n    y@")
    tab.keyboard.press("Control+z")
    expect(area).to_have_value("def f(z):\n    if z:  # why\n        x\n        y@")
    tab.keyboard.press("Tab")
    expect(area).not_to_be_focused()


def test_code_is_kept_in_both_languages_and_a_reset_can_be_taken_back(tab, site):
    tab.goto(f"{site}/en/lessons/gates/#write-sigmoid")
    other = tab.context.new_page()
    other.goto(f"{site}/id/lessons/gates/#write-sigmoid")
    english, indonesian = (editor(page, "sigmoid").locator("textarea") for page in (tab, other))
    stub = indonesian.input_value()
    english.fill("mine </textarea>")
    expect(indonesian).to_have_value("mine </textarea>")
    reset = editor(tab, "sigmoid").locator("[data-action=reset]")
    reset.tap()
    expect(indonesian).to_have_value(stub)
    reset.tap()
    tab.reload()
    expect(english).to_have_value("mine </textarea>")


def test_a_browser_that_keeps_nothing_says_so(tab, site):
    tab.goto(f"{site}/en/lessons/gates/#write-sigmoid")
    tab.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; null")
    editor(tab, "sigmoid").locator("textarea").fill("mine")
    expect(tab.locator("#write-sigmoid .activity")).to_contain_text("Copy it before you leave")


def test_from_disk_an_editor_says_why_it_cannot_run(tab, built):
    tab.goto((built / "en/lessons/gates/index.html").as_uri())
    found = editor(tab, "sigmoid")
    expect(found.locator(".activity")).to_contain_text("opened from disk")
    expect(found.locator("[data-action=check]")).to_be_disabled()
