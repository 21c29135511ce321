"""Every expected total here is worked out by hand."""

import json
import tarfile
from pathlib import Path

import pytest

ANI, BUDI = "99000001", "99000002"
EXAM = "[term.weights]\ncell = 40\nexam = 60\n[term.letters]\nA = 80\nE = 0\n"


@pytest.mark.parametrize(
    ("score", "more", "row"),
    [
        (40, {}, "60 80 75 B"),
        (43.33, {}, "60 86.66 80 A"),  # 79.995: the letter follows the total as it is shown
        (43.32, {}, "60 86.64 79.98 B"),
        (0, {}, "60 0 15 E"),
        (None, {}, "60 unmarked 15"),
        (40, {"unmarked": ["reflection"]}, "60 80 75"),
        (40, {"status": "needs_review"}, "60 80 75"),
        (None, {"excused": True}, "60 excused 60 E"),
    ],
)
def test_a_total_is_weighted_and_has_no_letter_while_it_waits(office, score, more, row):
    office.results("cell", office.student("1", "Ani", 60, ANI))
    office.results("gradients", office.student("7", "Ani", score, ANI, **more), most=50)
    assert office.marks() == {ANI: row}


@pytest.mark.parametrize(
    ("absent", "row"), [(None, "90 missing 22.5 E"), (False, "90 missing 22.5 E"), (True, "90 excused 90 A")]
)
def test_missing_work_is_a_zero_and_excused_work_is_left_out(office, absent, row):
    office.results("cell", office.student("1", "Ani", 90, ANI))
    listed = [] if absent is None else [{"id": "7", "name": "Ani", "numbers": [ANI], "excused": absent}]
    office.results("gradients", absent=listed)
    assert office.marks() == {ANI: row}


def test_a_section_whose_folder_was_forgotten_gets_no_zeros(office):
    sections = enumerate(["K1", "K1", "K2", "K2"], 1)
    students = [office.student(str(n), f"S{n}", 80, f"9900000{n}", section=name) for n, name in sections]
    office.results("cell", *students)
    office.results("gradients", students[0])
    assert list(office.marks().values()) == ["80 80 80 A", "80 missing 20 E", *["80 unmarked 20"] * 2]


@pytest.mark.parametrize(("again", "row"), [(60, "60 60 60 E"), (70, "unmarked 60 45")])
def test_two_folders_of_one_assignment_must_agree(office, again, row):
    office.results("cell", office.student("1", "Ani", 60, ANI))
    office.results("cell-k2", office.student("5", "Ani", again, ANI), assignment="cell")
    office.results("gradients", office.student("7", "Ani", 60, ANI))
    assert office.marks() == {ANI: row}


def test_each_quiz_goes_by_its_folder_and_its_ids_are_student_numbers(office):
    office.results("quiz", office.student(ANI, "Ani", 10), most=20)
    office.results("quiz2", office.student(ANI, "Ani", 20), most=20, assignment="quiz")
    assert office.marks("[term.weights]\nquiz = 50\nquiz2 = 50") == {ANI: "50 100 75"}


@pytest.mark.parametrize(
    ("cells", "row"),
    [
        (";32,5", "100 81.25 88.75 A"),
        (";0", "100 0 40 E"),
        (";", "100 unmarked 40"),
        (";Tidak hadir", "100 missing 40 E"),
        (";EX", "100 excused 100 A"),
        ("dibebaskan;20", "excused 50 50 E"),
        ("excused;excused", "excused excused"),
    ],
)
def test_a_sheet_gives_marks_excuses_and_sections(office, cells, row):
    office.results("cell", office.student("1", "Ani Wijaya", 100, ANI, section="old"))
    given = (
        EXAM + "[term.out_of]\nexam = 40",
        f"Nilai\n\nNIM;Nama;Kelas;cell;Exam\n99.000.001;ANI W.;K2;{cells}",
    )
    assert office.marks(*given) == {ANI: row}
    assert office.term(*given)[ANI]["section"] == "K2"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (f"{ANI},,101", "line 2: 101"),
        (f"{ANI},,-1", "line 2: -1"),
        (f"{ANI},,sakit", 'line 2: "sakit"'),
        (",,50", "line 2 has no student number"),
        ("9.9E+07,,50", "line 2: a spreadsheet has rounded"),
        (f"{ANI},,5\n{ANI},,6", "lines 2 and 3"),
        (f"{ANI},70,5", "different marks for cell"),
    ],
)
def test_a_bad_sheet_is_refused_by_its_line(office, rows, message):
    office.results("cell", office.student("1", "Ani", 100, ANI))
    assert message in office.refusal(EXAM, f"NIM,cell,exam\n{rows}")
    assert not (office.root / "out").exists()


@pytest.mark.parametrize(
    ("course", "message"),
    [
        ("", "needs [term.weights]"),
        ("term = 3", "must be a table"),
        ("[term.weigths]", "not 'weigths'"),
        ("[term.weights]\ncell = 90", "add up to 90"),
        ("[term.weights]\ncell = 0.4\nexam = 0.6", "Write 25 for 25%"),
        ("[term.weights]\ncell = nan", "not nan"),
        ("[term.weights]\ncell = 50\nTotal = 50", "another column"),
        ("[term.weights]\nexam = 100", "cell, which has no line"),
        (EXAM, "has exam, but no results folder"),
        (EXAM + "B = 80", "A and B both start at 80"),
        (EXAM + "[term.out_of]\nexam = 0", "above 0"),
        ("[term.weights]\ncell = 100\n[term.out_of]\ncell = 50", "its own maximum"),
        ("[term.weights]\ncell = 100\n[term.numbers.cell]\n2 = '5'", "nobody in cell has that id"),
        ("[term.weights]\ncell = 100\n[term.outcomes.A]\nquestions = ['cell.x']", "'cell.x' is not in"),
        ("[term.weights]\ncell = 100\n[term.outcomes.A]\nbundled = ['x']", "none of forward"),
    ],
)
def test_a_bad_course_file_is_refused(office, course, message):
    office.results("cell", office.student("1", "Ani", 100, ANI))
    assert message in office.refusal(course)


def test_the_first_releases_results_add_up(office):
    with tarfile.open(Path(__file__).parents[1] / "stored/format-1/class.tar.xz") as archive:
        stored = json.load(archive.extractfile("results/results.json"))
    office.write("marks/cell/results.json", json.dumps(stored))
    course = "[term.weights]\ncell = 100\n[term.letters]\nA = 90\nB = 0\n[term.numbers.cell]\n105 = 99000105"
    assert office.marks(course) == {
        **{"99000101": "99.5 99.5 A", "99000102": "88.2 88.2 B", "99000104": "98.5 98.5 A"},
        **{"99000105": "70 70 B", "99000106": "95 95", "99000107": "85 85"},
        **{"99000108": "99 99 A", "99000109": "99 99 A"},
    }
    assert "103  Citra Lestari  It has no student number" in office.said
