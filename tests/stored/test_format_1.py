"""What a TA made with the first release opens whole. format-1/make.py says what the made-up class holds."""

import csv
import json
import shutil
import subprocess
import sys
import tarfile
from html import unescape
from pathlib import Path

import pytest

ARCHIVE = Path(__file__).parent / "format-1/class.tar.xz"
ABOUT_A_STUDENT = ("name", "source", "digest", "page", "student_number", "group", "late")
OF_THE_MARK = ("status", "score", "penalty", "unmarked")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    with tarfile.open(ARCHIVE) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder / "results"


@pytest.fixture(scope="module")
def regraded(stored, tmp_path_factory):
    return grade(copy_of(stored, tmp_path_factory.mktemp("regraded")))


def copy_of(results, folder):
    return shutil.copytree(results.parent, folder, dirs_exist_ok=True) / "results"


def grade(results):
    options = ["--out", "results", "--course", "course.toml", "--gradebook", "worksheet.csv", "--jobs", "1"]
    command = [sys.executable, "-m", "lstmkit", "grade", "cell", "class", *options]
    run = subprocess.run(command, cwd=results.parent, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return results


def students(results):
    return {
        student["id"]: student for student in json.loads((results / "results.json").read_bytes())["students"]
    }


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def only(names, record):
    return {name: record[name] for name in names}


def marks(student):
    """Later versions may add fields, and word their messages differently."""
    return only(ABOUT_A_STUDENT + OF_THE_MARK, student) | {
        "questions": {q: only(("status", "score", "max_score"), v) for q, v in student["questions"].items()},
        "written": {q: only(("score", "max_score", "comment"), v) for q, v in student["written"].items()},
        "overrides": [only(("question", "score", "reason", "was", "stale"), o) for o in student["overrides"]],
    }


@pytest.mark.parametrize("id", [str(id) for id in range(101, 110)])
def test_every_mark_and_correction_is_kept(stored, regraded, id):
    assert marks(students(regraded)[id]) == marks(students(stored)[id])


def test_no_change_is_reported_and_no_file_is_taken_for_edited(regraded):
    assert not (regraded / "changes.csv").exists()
    assert not (regraded / "edited").exists()


@pytest.mark.parametrize("name", ["overrides.csv", "written.csv"])
def test_every_row_of_the_ta_is_kept(stored, regraded, name):
    before = table(stored / name)
    assert [only(before[0], row) for row in table(regraded / name)] == before


def test_the_gradebook_gets_the_same_marks(stored, regraded):
    before, after = (
        {row["Identifier"]: row["Grade"] for row in table(r / "gradebook.csv")} for r in (stored, regraded)
    )
    assert after == before


def test_students_still_read_their_comments_and_answers(stored, regraded):
    for row in table(stored / "written.csv"):
        page = unescape((regraded / f"feedback/{row['id']}.html").read_text("utf-8"))
        assert all(line in page for line in ["(Made up.)", *row["comment"].splitlines()])


def test_the_desk_says_to_grade_once(stored, tmp_path):
    command = [sys.executable, "-m", "lstmkit", "review", copy_of(stored, tmp_path), "--no-browser"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.returncode, "Grade into it once more" in run.stderr) == (2, True)


def test_a_code_from_an_old_note_confirms_and_a_real_change_is_listed(stored, tmp_path):
    results = copy_of(stored, tmp_path)
    code = f"v{students(stored)['106']['digest'][:8]}"
    assert code in students(stored)["106"]["notes"][0]
    for name, old, new in [
        ("overrides.csv", "is there,", f"is there,{code}"),
        ("written.csv", "Too short,", f"Too short,{code}"),
        ("overrides.csv", "total,70", "total,75"),
    ]:
        (results / name).write_bytes((results / name).read_bytes().replace(old.encode(), new.encode()))
    assert students(grade(results))["106"]["status"] == "graded"
    changes = [(row["id"], row["before"], row["after"]) for row in table(results / "changes.csv")]
    assert changes == [("105", "70", "75")]
