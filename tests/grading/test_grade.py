import base64
import json
import os
import re
import time
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit import sandbox
from lstmkit.core.errors import InputError
from lstmkit.grading import run, settling, task
from lstmkit.made_up import Work, code_cell, notebook_bytes, write_moodle


def moodle(desk, *works):
    write_moodle(works, desk.root / "class.zip", desk.root / "worksheet.csv")
    return "--gradebook", desk.root / "worksheet.csv"


def test_results_follow_the_contract(desk, key):
    desk.hand_in("ani", f'NAME = "Ani Wijaya"\nSTUDENT_ID = "13522001"\n{desk.answers}')
    desk.hand_in("budi", desk.answers.replace("exp(-z)", "exp(z)"))
    desk.write("class/citra/cell.ipynb", '{"cells": [')
    students = desk.grade("--jobs", 2)

    results = json.loads((desk.out / "results.json").read_bytes(), parse_float=str)
    assert (results["format"], results["assignment"], results["max_score"]) == (1, "cell", 100)
    assert [(s["id"], s["name"], s["source"], s["status"], s["score"]) for s in results["students"]] == [
        ("13522001", "Ani Wijaya", "ani/cell.py", "graded", 12),
        ("budi", "budi", "budi/cell.py", "graded", 10),
        ("citra", "citra", "citra/cell.ipynb", "unreadable", None),
    ]
    assert list(students["budi"]["questions"]) == [question.id for question in key.questions]
    sigmoid = students["budi"]["questions"]["sigmoid"]
    assert set(sigmoid) == {
        "status",
        "score",
        "max_score",
        "mistakes",
        "quantity",
        "step",
        "line",
        "message",
        "why",
    }
    assert (sigmoid["status"], sigmoid["score"], sigmoid["mistakes"]) == ("failed", 3, ["sigmoid-sign"])
    assert "truncated" in students["citra"]["notes"][0]
    assert [(row["score"], row["sigmoid"]) for row in desk.table("grades.csv")] == [
        ("12", "5"),
        ("10", "3"),
        ("", ""),
    ]
    assert all((desk.out / student["page"]).is_file() for student in students.values())
    assert "3 students. 2 graded, 0 to review, 1 unreadable." in desk.said


def test_every_way_of_running_gives_the_same_bytes(desk):
    desk.hand_in("ani")
    desk.hand_in("budi", desk.answers.replace("h + 2", "h + 1"))
    desk.grade()
    first = desk.files()
    desk.grade("--jobs", 2, "--forget")
    assert desk.files() == first
    desk.grade()
    assert desk.files() == first
    desk.grade("--unconfined")
    assert {name for name, data in desk.files().items() if data != first[name]} == {"out/.remembered/marked"}


def test_the_worksheet_is_filled_and_lateness_costs_the_penalty(desk):
    files = {"cell.py": desk.answers.encode()}
    options = moodle(
        desk,
        Work(1, "Ani", "99001", files),
        Work(2, "Budi", "99002", files, late="2 hours late"),
        Work(3, "Citra", "99003", {"cell.pdf": b"%PDF-1.7"}),
        Work(4, "Dewi", "99004", {}),
    )
    students = desk.grade(*options, *desk.course("late_penalty = 10"), submissions="class.zip")
    assert [row["Grade"] for row in desk.table("gradebook.csv")] == ["12", "10.8", "", ""]
    assert (students["2"]["late"], students["2"]["penalty"]) == ("2 hours late", 1.2)
    assert "Dewi (4)" in desk.said
    with zipfile.ZipFile(desk.out / "moodle-feedback.zip") as archive:
        page = archive.read("Ani_1_assignsubmission_file_/feedback.html")
    assert page == (desk.out / students["1"]["page"]).read_bytes()

    desk.grade(*desk.course("late_penalty = 10"), "--forget", submissions="class.zip")
    assert not (desk.out / "gradebook.csv").exists(), "its marks would be out of date"
    assert "Nobody got the late penalty" in desk.said


def test_an_unmarked_written_answer_stays_out_of_the_gradebook(desk):
    files = {"cell.py": desk.answers.encode()}
    options = moodle(desk, Work(1, "Ani", "99001", files), Work(2, "Budi", "99002", files))
    desk.write("out/written.csv", "id,question,score\n1,reflection,18\n")
    desk.grade(*options, *desk.course("[cell.points]\nreflection = 20"), submissions="class.zip")
    assert [row["Grade"] for row in desk.table("gradebook.csv")] == ["25", ""]
    assert "provisional" in desk.table("grades.csv")[1]["notes"]


def test_a_students_words_stay_text(desk):
    desk.hand_in("=cmd", f'NAME = "=1+1 \x1b[2J<script>"\nreflection = "\\ud800"\n{desk.answers}')
    desk.write("class/\x1b[31m/x.pdf", "%PDF-1.7")
    desk.write(os.fsdecode(b"class/caf\xe9/cell.py"), desk.answers)
    students = desk.grade()
    assert sorted(str(student["score"]) for student in students.values()) == ["12", "12", "None"]
    assert not any(cell.startswith("=") for row in desk.table("grades.csv") for cell in row.values())
    assert "[31m" in desk.said  # the escape before it is gone, or click would have dropped both


@given(
    st.lists(st.text() | st.sampled_from(["con", "NUL", "../a", "a/b", "a b", "a-b"]), unique_by=str.casefold)
)
def test_page_names_are_safe_and_distinct(ids):
    names = [settling.page_name(id).lower() for id in ids]
    assert len(set(names)) == len(ids)
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9_~-]{0,59}", name) for name in names)
    assert not {"con", "nul"} & set(names)


def test_a_plot_that_students_share_is_stored_once(desk):
    png = b"\x89PNG\r\n\x1a\n made up"
    images = [base64.b64encode(png).decode(), "iVBORw0KGgoAA"]
    cell = code_cell(desk.answers) | {"outputs": [{"data": {"image/png": image}} for image in images]}
    for student in ("ani", "budi"):
        desk.write(f"class/{student}/cell.ipynb", notebook_bytes({"cells": [cell]}))
    assert [student["score"] for student in desk.grade().values()] == [12, 12]
    assert [path.read_bytes() for path in (desk.out / "plots").iterdir()] == [png]


def break_engine(monkeypatch, accident):
    """The engine has `accident` on any file that says "cursed". Forked pool processes inherit this."""
    mark = task.mark

    def fragile(document, *rest):
        if "cursed" in document.cells[0].source:
            accident()
        return mark(document, *rest)

    monkeypatch.setattr(task, "mark", fragile)


@pytest.mark.parametrize(
    ("accident", "cause"),
    [(lambda: 1 / 0, "ZeroDivisionError"), (lambda: os.kill(os.getpid(), 9), "its process died")],
)
def test_a_failure_of_the_engine_costs_one_student_a_mark_and_never_gives_zero(
    desk, monkeypatch, accident, cause
):
    break_engine(monkeypatch, accident)
    desk.hand_in("ani")
    desk.hand_in("budi", f'STUDENT_ID = "13522002"  # cursed\n{desk.answers}')
    desk.hand_in("citra")
    students = desk.grade()
    assert {id: s["score"] for id, s in students.items()} == {"ani": 12, "13522002": None, "citra": 12}
    assert students["13522002"]["status"] == "needs_review"
    assert cause in students["13522002"]["notes"][0]


def test_an_engine_that_hangs_is_ended(desk, monkeypatch):
    break_engine(monkeypatch, lambda: time.sleep(600))
    monkeypatch.setattr(run, "SPARE_SECONDS", 0.2)
    monkeypatch.setattr(run, "BUDGETS", 0)
    desk.hand_in("ani", f"# cursed\n{desk.answers}")
    (student,) = desk.grade().values()
    assert student["score"] is None
    assert "it hung" in student["notes"][0]


def test_a_passing_failure_costs_nothing(desk, monkeypatch):
    def once():
        if not (desk.root / "happened").exists():
            desk.write("happened", "")
            os._exit(1)

    break_engine(monkeypatch, once)
    desk.hand_in("ani", f"# cursed\n{desk.answers}")
    student = desk.grade()["ani"]
    assert (student["score"], student["notes"]) == (12, [])


def test_a_fault_of_the_machine_stops_the_run(desk, monkeypatch):
    def refuse():
        raise InputError("Confinement did not hold.")

    desk.hand_in("ani", f"# cursed\n{desk.answers}")
    desk.grade()
    break_engine(monkeypatch, refuse)
    assert "Confinement did not hold." in desk.refusal("--forget")


def test_grading_is_refused_where_confinement_is_impossible(desk, monkeypatch):
    desk.hand_in("ani")
    monkeypatch.setattr(sandbox, "sys", type("Windows", (), {"platform": "win32"}))
    assert "--unconfined" in desk.refusal()
    assert not desk.out.exists()


def test_unusable_input_is_refused_before_any_work(desk):
    desk.hand_in("ani")
    (desk.root / "empty").mkdir()
    assert "does not exist" in desk.refusal(submissions="nowhere")
    assert "Unknown assignment 'cel'" in desk.refusal(assignment="cel")
    assert "no submissions" in desk.refusal(submissions="empty")
    assert "no header row" in desk.refusal("--gradebook", desk.write("sheet.csv", "a,b\n1,2\n"))
    assert "--column needs --gradebook" in desk.refusal("--column", "HW 1")
    assert "--jobs" in desk.refusal("--jobs", 0)
    assert not desk.out.exists()


def test_another_assignments_file_gets_no_mark_and_its_class_is_refused(desk):
    stray = {"hw.py": f"{desk.answers}def lstm_backward(): pass\n".replace("_param_count", "").encode()}
    options = moodle(desk, Work(1, "Ani", "99001", stray))
    assert "Grade it as gradients" in desk.refusal(*options, submissions="class.zip")
    assert not desk.out.exists()

    options = moodle(
        desk, Work(1, "Ani", "99001", stray), Work(2, "Budi", "99002", {"a.py": desk.answers.encode()})
    )
    ani = desk.grade(*options, submissions="class.zip")["1"]
    assert (ani["status"], ani["score"]) == ("unreadable", None)
    assert "another assignment's work: gradients" in ani["notes"][0]
    assert [row["Grade"] for row in desk.table("gradebook.csv")] == ["", "12"]


def test_a_written_answer_found_nearby_says_so(desk):
    desk.hand_in("ani", f'{desk.answers}reflection = ""\n# It forgets.')
    page = (desk.out / desk.grade()["ani"]["page"]).read_text("utf-8")
    assert "Found nearby" in page and "It forgets." in page
