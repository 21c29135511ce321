"""`--gradebook`, once for each section."""

from pathlib import Path

import pytest

from downloads import MOODLE, delivered, grades_in, rows_of, table
from lstmkit.grading.uploads import upload_names

SIGMOID = "import numpy as np\ndef sigmoid(z):\n    return 1 / (1 + np.exp(-z))\n"
COUNT = "def rnn_param_count(d, h):\n    return h * (d + h + 2)\n"
WORK = {5: SIGMOID, 3: COUNT, 8: SIGMOID + COUNT}
HEADER = ("Identifier", "Full name", "ID number", "Group", "Status", "Grade", "Maximum grade")


def worksheet(desk, name, *people):
    """Each person is an id, a name, a student number, and perhaps a group and a status."""
    rows = [(f"Participant {id}", *(*cells, "", "")[:4], "", "100", "-") for id, *cells in people]
    return "--gradebook", desk.write(name, table([(*HEADER, "Last modified (grade)"), *rows]))


def hand_in(desk, folder, mark, number=""):
    desk.hand_in(f"{folder}_assignsubmission_file", f"STUDENT_ID = {number!r}\n{WORK[mark]}")


def filled(desk, name):
    return grades_in(desk.out / "gradebooks" / f"{name}.csv")


def pages(desk, name):
    return delivered(desk.out / "gradebooks" / f"{name}-feedback.zip")


@pytest.mark.parametrize("sites", [("4.3-group", "5.0-individual"), ("4.3-individual", "5.0-group")])
def test_sections_graded_together_get_what_they_get_apart(desk, sites):
    course, options, apart = desk.course("late_penalty = 10"), [], {}
    for site in sites:
        sheet = ("--gradebook", MOODLE / site / "worksheet.csv")
        desk.grade(*sheet, *course, submissions=MOODLE / site / "download.zip")
        apart[site] = ((desk.out / "gradebook.csv").read_bytes(), delivered(desk.out / "moodle-feedback.zip"))
        desk.write(f"class/{site}.zip", (MOODLE / site / "download.zip").read_bytes())
        options += sheet
    desk.grade(*options, *course)
    for site, (sheet, feedback) in apart.items():
        assert (desk.out / f"gradebooks/{site}-worksheet.csv").read_bytes() == sheet
        together = pages(desk, f"{site}-worksheet")
        assert together.keys() == feedback.keys()
        assert all(
            together[id].split("Question")[1:] == feedback[id].split("Question")[1:] for id in together
        )
    assert not (desk.out / "gradebook.csv").exists() and not (desk.out / "moodle-feedback.zip").exists()


def test_one_id_in_two_worksheets_is_two_people(desk):
    options = (
        *worksheet(desk, "a.csv", (1, "Ani", "99001", "", "Submitted - 2 hours late"), (2, "Dewi", "99002")),
        *worksheet(desk, "b.csv", (1, "Budi", "99003"), (2, "Dewi", "99004")),
    )
    hand_in(desk, "Ani_1", 5)
    hand_in(desk, "Budi_1", 3)
    hand_in(desk, "Dewi_2", 8, "99004")
    desk.write("class/by email.py", f"STUDENT_ID = '99001'\n{WORK[8]}")
    desk.grade(*options, *desk.course("late_penalty = 10"))
    assert (filled(desk, "a"), filled(desk, "b")) == ({1: "4.5"}, {1: "3", 2: "8"})
    assert "Ani" in pages(desk, "a")[1] and "Budi" in pages(desk, "b")[1] and 2 not in pages(desk, "a")
    assert "a.csv: No submission was found, so the gradebook has no new mark for: Dewi (2)." in desk.said
    assert "No row" not in desk.said


def two_sections_with_group_one(desk):
    return (
        *worksheet(desk, "a.csv", (1, "Ani", "99001", "Kelompok 1"), (2, "Budi", "99002", "Kelompok 2")),
        *worksheet(desk, "b.csv", (3, "Citra", "99003", "Kelompok 1"), (4, "Dewi", "99004", "Kelompok 3")),
    )


@pytest.mark.parametrize(("first", "second", "typed"), [("A/", "B/", ("", "")), ("", "", ("99001", "99003"))])
def test_a_group_is_told_from_its_namesake_by_its_download_or_its_numbers(desk, first, second, typed):
    hand_in(desk, f"{first}Kelompok 1_11", 5, typed[0])
    hand_in(desk, f"{first}Kelompok 2_12", 8)
    hand_in(desk, f"{second}Kelompok 1_21", 3, typed[1])
    hand_in(desk, f"{second}Kelompok 3_23", 8)
    students = desk.grade(*two_sections_with_group_one(desk))
    assert (filled(desk, "a"), filled(desk, "b")) == ({1: "5", 2: "8"}, {3: "3", 4: "8"})
    assert (set(pages(desk, "a")), set(pages(desk, "b"))) == ({11, 12}, {21, 23})
    assert {student["status"] for student in students.values()} == {"graded"}


def test_a_group_that_fits_two_sections_is_flagged_and_not_guessed(desk):
    hand_in(desk, "Kelompok 1_11", 5)
    hand_in(desk, "Kelompok 2_12", 8)
    hand_in(desk, "Kelompok 1_21", 3)
    students = desk.grade(*two_sections_with_group_one(desk))
    assert (filled(desk, "a"), filled(desk, "b"), set(pages(desk, "a"))) == ({2: "8"}, {}, {12})
    assert all("fits more than one of the gradebooks" in students[id]["notes"][0] for id in ("11", "21"))


def test_numbers_and_names_are_looked_up_in_the_whole_class(desk):
    options = (
        *worksheet(desk, "a.csv", (1, "Ani", "99001"), (2, "Dewi", "99002"), (5, "Eka", "99005")),
        *worksheet(desk, "b.csv", (3, "Budi", "99003"), (4, "Dewi", "99004"), (5, "Eka", "99005")),
    )
    hand_in(desk, "Ani_1", 5, "99001, 99003")
    hand_in(desk, "Eka_5", 3)
    desk.hand_in("Dewi", WORK[8])
    desk.grade(*options)
    assert (filled(desk, "a"), filled(desk, "b")) == ({1: "5", 5: "3"}, {3: "5", 5: "3"})
    assert desk.said.count("No row of the gradebook is certainly theirs") == 1


def test_canvas_sections_may_name_their_columns_differently(desk):
    options = list(worksheet(desk, "moodle.csv", (7, "Ani", "99001")))
    for name, id, number, title in (("Ani", 501, 99001, "LSTM"), ("Budi", 502, 99002, "Sel")):
        rows = [
            ["Student", "ID", "SIS Login ID", "Section", "Quiz (1)", f"{title} ({id})"],
            ["Points Possible", "", "", "", 5, 50],
            [name, id, number, "K", 4, ""],
        ]
        options += ["--gradebook", desk.write(f"{name}.csv", table(rows)), "--column", title]
        desk.write(f"class/{name.lower()}_{id}_9{id}_cell.py", WORK[8 if name == "Ani" else 5])
    desk.grade(*options)
    last = [rows_of((desk.out / f"gradebooks/{name}.csv").read_bytes())[-1] for name in ("Ani", "Budi")]
    assert last == [["Ani", "501", "99001", "K", "4"], ["Budi", "502", "99002", "K", "2.5"]]
    assert filled(desk, "moodle") == {7: "8"}


def test_a_regrade_leaves_no_old_upload_and_loses_no_edit(desk):
    first, second = (
        worksheet(desk, "a.csv", (1, "Ani", "99001")),
        worksheet(desk, "b.csv", (2, "Budi", "99002")),
    )
    hand_in(desk, "Ani_1", 5)
    hand_in(desk, "Budi_2", 3)
    desk.grade(*first, *second)
    assert "would replace" in desk.refusal(*first, "--gradebook", desk.out / "gradebooks/b.csv")
    assert "no header row" in desk.refusal("--gradebook", desk.write("bad.csv", "a,b"), *first)
    desk.write("out/gradebooks/b.csv", "my marks")
    desk.grade(*first, *first)
    assert grades_in(desk.out / "gradebook.csv") == {1: "5"} and not (desk.out / "gradebooks").exists()
    assert "gradebooks/b.csv are gone" in desk.said
    assert [path.read_text() for path in (desk.out / "edited").rglob("*.csv")] == ["my marks"]


def test_no_two_sheets_share_a_name():
    names = upload_names([Path("/k/Nilai.csv"), Path("/k/nilai.CSV"), Path("/k/nilai.txt")])
    assert len({name.casefold() for pair in names for name in pair}) == 6
