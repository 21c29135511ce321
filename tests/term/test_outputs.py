import json
import tempfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from lstmkit.suites.outcomes import OUTCOMES, TESTED_BY

from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.core.errors import InputError
from lstmkit.course.term_plan import TermPlan
from lstmkit.key_cache import load_key
from lstmkit.term.marks_sheet import read_marks
from lstmkit.term.results_file import read_results

ALONE = "[term.weights]\ncell = 100"


def table(office, kind):
    page = BeautifulSoup((office.root / "out/term.html").read_text("utf-8"), "html.parser")
    return [[cell.text for cell in row.select("td")] for row in page.select(f".{kind} tbody tr")]


@pytest.fixture
def two_assignments(office):
    """Each question is worth half of its assignment. The third student hands in no `gradients`."""

    def student(number, **scores):
        questions = {
            name: {"score": score, "max_score": 50, "mistakes": ["gate-order"] if score < 50 else []}
            for name, score in scores.items()
        }
        about = {"questions": questions, "section": "K1" if number == 1 else "K2"}
        return office.student("", f"S{number}", sum(scores.values()), f"9900000{number}", **about)

    cell = [(1, 50, 0), (2, 0, 50), (3, 10, 50)]
    office.results("cell", *(student(n, sigmoid=a, hold_marker=b) for n, a, b in cell))
    gradients = [(1, 50, 50), (2, 20, 25)]
    office.results(
        "gradients", *(student(n, rnn_backward=a, gradient_by_distance=b) for n, a, b in gradients)
    )
    return office


def test_a_bundled_outcome_weighs_its_questions_as_the_total_does(two_assignments):
    two_assignments.term()
    # memory: hold_marker counts 1 and gradient_by_distance 3, so the marks are 75, 62.5 and 25.
    assert table(two_assignments, "outcomes")[3:6] == [
        ["Everybody", "3", "54.17", "60", "66.67", "75", "not met"],
        ["K1", "1", "75.00", "60", "100.00", "75", "met"],
        ["K2", "2", "43.75", "60", "50.00", "75", "not met"],
    ]
    assert table(two_assignments, "lasting") == [["gate-order", "cell → gradients", "2", "1"]]
    assert table(two_assignments, "letters")[0] == ["Everybody", "3", "49.58", "1", "0", "2", "0"]


def test_a_courses_own_outcome_takes_questions_bundled_outcomes_and_exams(two_assignments):
    course = """
        [term]
        target = 50
        weights = {cell = 20, gradients = 40, exam = 40}
        outcomes.CPMK1 = {questions = ["cell.sigmoid", "exam"], bundled = ["forward", "backward"], threshold = 70}
    """
    two_assignments.term(course, "NIM,exam\n99000001,65\n99000002,excused\n99000003,")
    # (10 * 100 + 20 * 100 + 40 * 65) / 70 = 80, and (10 * 0 + 20 * 40) / 30 = 26.67. The third waits.
    assert table(two_assignments, "outcomes")[0] == ["Everybody", "2", "53.34", "70", "50.00", "50", "met"]
    assert table(two_assignments, "evidence") == [
        ["CPMK1", "70.00", "cell.sigmoid, gradients.rnn_backward, exam"]
    ]


def test_an_unknown_status_is_refused(office):
    office.results("cell", office.student("1", "Ani", 20, "99000001", status="Graded"))
    assert "'Graded' is not a status" in office.refusal(ALONE)


def test_a_total_given_by_hand_stands_for_every_question(office):
    questions = {"sigmoid": {"score": 100, "max_score": 100}}
    overrides = [{"question": "total", "score": 20}]
    office.results(
        "cell", office.student("1", "Ani", 20, "99000001", questions=questions, overrides=overrides)
    )
    office.term(ALONE)
    assert table(office, "outcomes")[0][2] == "20.00"


@pytest.mark.parametrize("name", bundled_assignments())
def test_each_bundled_question_tests_one_outcome(name):
    key = load_key(find_assignment(name))
    mapped = [question for questions in TESTED_BY[name].values() for question in questions]
    assert sorted(mapped) == sorted(question.id for question in (*key.marked, *key.written))
    assert TESTED_BY[name].keys() <= OUTCOMES.keys()


@pytest.mark.parametrize("name", ["=1+1", "{=A1}", "<b>Ani</b>", "https://x.example", "missing", "1/2"])
def test_users_text_stays_text_and_marks_are_numbers(office, name):
    office.results("cell", office.student("1", name, 87.5, "0099001"))
    assert office.term(ALONE, lang="id")["0099001"]["name"] == (f"'{name}" if name[0] == "=" else name)
    cells = openpyxl.load_workbook(office.root / "out/term.xlsx").worksheets[0][2]
    assert [(c.value, c.data_type) for c in (*cells[:2], cells[3])] == [
        ("0099001", "s"),
        (name, "s"),
        (87.5, "n"),
    ]
    assert table(office, "grades")[0][:3] == ["0099001", name, "87,50"]


def test_an_edited_or_foreign_file_is_never_replaced(office):
    office.results("cell", office.student("1", "Ani", 80, "99000001"))
    office.write("out/term.csv", "mine")
    assert "holds other files" in office.refusal(ALONE)
    (office.root / "out/term.csv").unlink()
    office.term(ALONE)
    office.term(ALONE)
    office.write("out/term.xlsx", "mine")
    assert "term.xlsx has changed" in office.refusal(ALONE)
    assert (office.root / "out/term.xlsx").read_text() == "mine"


ODD = st.sampled_from([None, True, -1, 0, 1e999, "", "x", [], [1], ["x"], {}, {"q": 1}, {"q": {}}, [{}]])
FIELDS = (
    "id name score status notes numbers section excused questions written overrides student_number source"
)


@given(st.sampled_from([*FIELDS.split(), "max_score", "absent", "students", "assignment", "format"]), ODD)
def test_damaged_results_are_read_or_refused(field, value):
    student = {"id": "99000001", "name": "Ani", "status": "graded", "score": 5}
    data = {"format": 1, "assignment": "cell", "max_score": 10, "students": [student], "absent": []}
    (data if field in data else student)[field] = value
    with tempfile.TemporaryDirectory() as folder, suppress(InputError):
        Path(folder, "results.json").write_text(json.dumps(data))
        for entry in read_results(Path(folder), ["cell"]).entries:
            assert entry.marks["cell"].percent in (None, 0, 50)


@given(st.text(alphabet='019,.;"-e x\n', max_size=20))
def test_any_sheet_gives_marks_in_range_or_is_refused(rows):
    with tempfile.TemporaryDirectory() as folder, suppress(InputError):
        Path(folder, "x.csv").write_text(f"NIM;exam\n1;{rows}")
        source, _ = read_marks(Path(folder, "x.csv"), TermPlan({"exam": 100}))
        assert all(
            0 <= mark.percent <= 100 for e in source.entries for mark in e.marks.values() if mark.percent
        )
