"""What a results folder remembers, and when a regrade runs code again."""

import json
import shutil
import subprocess
import sys
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lstmkit.core.errors import InputError
from lstmkit.core.judging.result import Verdict
from lstmkit.core.text import Text
from lstmkit.grading import MarkedClass, Settings, folder, pool, reuse, settle_again, settle_class
from lstmkit.grading.marked import MarkedSubmission, read_marked
from lstmkit.grading.settings import read_settings
from report.classroom import KEY, student, wrong

WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (grade)\n"
    "Participant 7,Ani Wijaya,ani@example.edu,Submitted for grading - 2 hours late,,100,-\n"
)
ANI = "Ani Wijaya_7_assignsubmission_file"
COURSE = "late_penalty = 50\n[cell.points]\nsigmoid = 25\n"


@pytest.fixture
def ran(monkeypatch):
    """The labels of the submissions that each run has marked."""
    labels, run_all = [], pool.run_all

    def spy(marker, submissions, *more, **named):
        labels.extend(submission.label for submission in submissions)
        return run_all(marker, submissions, *more, **named)

    monkeypatch.setattr(pool, "run_all", spy)
    return labels


def grade_with_every_option(desk):
    desk.hand_in(ANI)
    return desk.grade(*desk.course(COURSE), "--lang", "id", "--gradebook", desk.write("k1.csv", WORKSHEET))


def test_a_regrade_without_options_changes_nothing(desk):
    assert grade_with_every_option(desk)["7"]["score"] == 16
    (desk.root / "course.toml").unlink()
    (desk.root / "k1.csv").unlink()
    before = desk.files()
    desk.grade()
    assert desk.files() == before


def test_a_changed_course_file_counts_only_when_it_is_given_again(desk):
    grade_with_every_option(desk)
    course = desk.course("late_penalty = 25\n")
    assert desk.grade("--lang", "en")["7"]["score"] == 16
    assert "course.toml has changed" in desk.said
    assert desk.grade(*course)["7"]["score"] == 9
    assert desk.grade("--forget")["7"]["score"] == 12
    assert not (desk.out / "gradebook.csv").exists()


def test_results_give_each_student_s_numbers_and_section(desk):
    ani = grade_with_every_option(desk)["7"]
    assert (ani["numbers"], ani["section"]) == (["ani@example.edu", "ani"], "")
    other = desk.write("k2.csv", WORKSHEET.replace("7,Ani Wijaya,ani", "8,Budi,budi"))
    assert desk.grade("--gradebook", desk.root / "k1.csv", "--gradebook", other)["7"]["section"] == "k1"
    named = desk.write(
        "k1.csv", WORKSHEET.replace("Status,", "Section,Status,").replace("Submitted", "Pagi,Submitted")
    )
    assert desk.grade("--gradebook", named, "--gradebook", other)["7"]["section"] == "Pagi"


def test_code_runs_again_only_where_something_changed(desk, ran, monkeypatch):
    def regraded(*options):
        ran.clear()
        desk.grade(*options)
        return sorted(ran)

    desk.hand_in("ani")
    desk.hand_in("budi")
    assert regraded() == ["ani", "budi"]
    desk.write("out/overrides.csv", "id,question,score,reason\nani,total,50,Appeal\n")
    assert regraded() == []
    assert desk.students()["ani"]["score"] == 50
    desk.hand_in("budi", desk.answers.replace("4 *", "3 *"))
    assert regraded() == ["budi"]
    desk.write("class/ani/data.csv", "1,2")
    assert regraded() == ["ani"]
    assert regraded(*desk.course("slip_cost = 100\n")) == ["ani", "budi"]
    monkeypatch.syspath_prepend(desk.write("site/extra-1.0.dist-info/METADATA", "").parents[1])
    assert regraded() == ["ani", "budi"]
    monkeypatch.setattr(reuse, "ENGINE", desk.write("engine/changed.py", "").parent)
    assert regraded() == ["ani", "budi"]
    desk.write(f"out/{folder.MARKED}", (desk.out / folder.MARKED).read_bytes()[:-9])
    assert regraded() == ["ani", "budi"]


def test_a_failure_or_a_timeout_is_never_kept():
    right = MarkedSubmission("a.py", questions={"first": wrong()})
    assert reuse.is_repeatable(right)
    assert not reuse.is_repeatable(MarkedSubmission("a.py", failure=Text("it hung")))
    assert not reuse.is_repeatable(MarkedSubmission("a.py", notes=(reuse.LEFT_OUT.fill(name="first"),)))
    slow = Verdict("timeout", 0, 4, "")
    assert not reuse.is_repeatable(MarkedSubmission("a.py", questions={"first": slow}))


def test_settling_needs_only_the_folder_which_holds_no_answer(desk, key, tmp_path_factory):
    grade_with_every_option(desk)
    moved = shutil.move(desk.out, tmp_path_factory.mktemp("elsewhere") / "marks")
    shutil.rmtree(desk.root)
    (moved / "overrides.csv").write_text("id,question,score,reason\n7,total,60,Appeal\n")
    code = (
        "import sys, pathlib; sys.modules['torch'] = sys.modules['scipy'] = None\n"
        "from lstmkit.grading import settle_again; settle_again(pathlib.Path('.'))"
    )
    subprocess.run([sys.executable, "-c", code], cwd=moved, check=True)
    assert ",50,100" in (moved / "gradebook.csv").read_text()
    assert not (moved / "edited").exists()
    kept = read_marked(moved).key
    assert not (kept.reference or kept.measures or any(question.cases for question in kept.questions))
    assert b"def lstm_gates" not in zlib.decompress((moved / folder.MARKED).read_bytes()[40:])


def test_ready_made_marks_become_an_ordinary_results_folder(tmp_path):
    flagged = {"status": "needs_review", "notes": (Text("Look."),)}
    students = tuple(student(name, wrong(), **flagged) for name in ("Ani", "Budi", "Citra"))
    settle_class(MarkedClass(KEY, students, Settings(lang="id")), tmp_path)
    (tmp_path / "overrides.csv").write_text("id,question,score,reason\nani,reviewed,,\nbudi,first,3,Close\n")
    results = settle_again(tmp_path)
    assert [(s.status, s.score) for s in results.students] == [
        ("graded", 4),
        ("graded", 7),
        ("needs_review", 4),
    ]
    assert 'lang="id"' in (tmp_path / "feedback/ani.html").read_text("utf-8")

    resubmitted = (student("Ani", digest="another", **flagged),)
    (ani,) = settle_class(MarkedClass(KEY, resubmitted), tmp_path).students
    assert (ani.status, ani.score) == ("needs_review", 8)


def test_a_folder_that_remembers_nothing_says_to_grade_once(tmp_path):
    settle_class(MarkedClass(KEY, (student("Ani"),)), tmp_path)
    shutil.rmtree(tmp_path / folder.REMEMBERED)
    with pytest.raises(InputError, match="Grade into it once more"):
        settle_again(tmp_path)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 255))
def test_a_damaged_byte_is_never_read_as_a_mark(tmp_path_factory, place, flip):
    out = tmp_path_factory.mktemp("marks")
    settle_class(MarkedClass(KEY, (student("Ani"),)), out)
    whole, data = read_marked(out).students, bytearray((out / folder.MARKED).read_bytes())
    data[place % len(data)] ^= flip
    (out / folder.MARKED).write_bytes(data)
    try:
        assert read_marked(out).students == whole
    except InputError as error:
        assert "Grade into it once more" in str(error)


@pytest.mark.parametrize("text", ["", "[]", json.dumps({"course_file": 3})])
def test_damaged_settings_are_refused_not_forgotten(desk, text):
    desk.write(f"out/{folder.SETTINGS}", text)
    with pytest.raises(InputError, match="--forget"):
        read_settings(desk.out)
