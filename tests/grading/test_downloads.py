"""Several downloads in one run, and those who are in none."""

import json

from click.testing import CliRunner

from downloads import table
from lstmkit.cli import main

HEADER = ("Identifier", "Full name", "ID number", "Grade", "Maximum grade")


def worksheet(desk, name, *people):
    return "--gradebook", desk.write(name, table([HEADER, *((*one, "", "100") for one in people)]))


def test_downloads_with_one_name_stay_apart(desk):
    for section in ("K1", "K2"):
        desk.write(f"{section}/work/Ani_1_assignsubmission_file/cell.py", desk.answers)
    students = desk.grade(desk.root / "K1/work", desk.root / "K2/work", submissions="K2/work")
    assert [(id, one["section"]) for id, one in students.items()] == [
        ("1 (K1/work/Ani_1_assignsubmission_file)", "K1/work"),
        ("1 (K2/work/Ani_1_assignsubmission_file)", "K2/work"),
    ]


def test_a_sheet_without_its_option_is_no_submission(desk):
    desk.hand_in("ani")
    sheets = [worksheet(desk, f"{name}.csv", (1, "Ani", "99001"))[1] for name in "ab"]
    assert "b.csv is a sheet" in desk.refusal("--gradebook", *sheets)


def test_absent_students_have_a_row_and_no_score(desk):
    desk.hand_in("Ani_1_assignsubmission_file")
    sheets = (
        *worksheet(desk, "a.csv", (1, "Ani", "99001"), (2, "Budi", "99002")),
        *worksheet(desk, "b.csv", (1, "Citra", "99003"), (7, "Ani", "99001"), (8, "Budi", "99002")),
    )
    assert list(desk.grade(*sheets)) == ["1"]
    assert json.loads((desk.out / "results.json").read_bytes())["absent"] == [
        {"id": "2", "name": "Budi", "numbers": ["99002"], "section": "a", "excused": False},
        {"id": "1 (b)", "name": "Citra", "numbers": ["99003"], "section": "b", "excused": False},
    ]
    rows = [(row["name"], row["status"], row["score"], row["section"]) for row in desk.table("grades.csv")]
    assert rows == [("Ani", "graded", "12", "a"), ("Budi", "absent", "", "a"), ("Citra", "absent", "", "b")]
    desk.write("out/overrides.csv", "id,question,score,reason\n2,total,50,On paper")
    desk.grade()
    assert "2 handed in nothing" in desk.said


def test_term_trusts_the_field_and_searches_only_older_folders(desk):
    def joined(**record):
        ani = {"id": "1", "name": "Ani", "source": "x", "status": "graded", "score": 80} | record
        results = {"format": 1, "assignment": "cell", "max_score": 100, "students": [ani]}
        desk.write("marks/results.json", json.dumps(results))
        options = [*desk.course("[term.weights]\ncell = 100"), "--out", desk.out]
        assert (
            CliRunner().invoke(main, list(map(str, ["term", desk.root / "marks", *options]))).exit_code == 0
        )
        return [row["student_number"] for row in desk.table("term.csv")] == ["99000001"]

    typed = {"student_number": "99000001", "notes": ["NIM.ipynb was not run."]}
    assert joined(**typed, number_in_doubt=False)
    assert not joined(**typed)
    assert not joined(student_number="99000001", number_in_doubt=True)
