import os
import re

import pytest

from lstmkit.grading.student_index import StudentIndex
from lstmkit.records import Student

REFLECTION = "[cell.points]\nreflection = 10"
OVERRIDES = "id,question,score,reason,confirmed\n"


def test_overrides_count_and_the_regrade_lists_them(desk):
    desk.hand_in("ani")
    desk.hand_in("budi")
    desk.write("class/citra/cell.pdf", "%PDF-1.7")
    desk.grade()
    rows = (
        "ani,lstm_gates,20,Right in a text cell,\nani,sigmoid,2.5,Copied,\ncitra,total,70,Marked the PDF,\n"
    )
    desk.write("out/overrides.csv", OVERRIDES + rows)
    students = desk.grade()

    assert [(s["status"], s["score"]) for s in students.values()] == [
        ("graded", 29.5),
        ("graded", 12),
        ("graded", 70),
    ]
    marks = students["ani"]["questions"]
    assert (marks["lstm_gates"]["status"], marks["sigmoid"]["status"]) == ("passed", "failed")
    assert [(c["id"], c["question"], c["before"], c["after"]) for c in desk.table("changes.csv")] == [
        ("ani", "sigmoid", "5", "2.5"),
        ("ani", "lstm_gates", "0", "20"),
        ("ani", "total", "12", "29.5"),
        ("citra", "total", "", "70"),
    ]
    assert "ani from 12 to 29.5" in desk.said

    before = desk.files()
    desk.grade()
    assert not (desk.out / "changes.csv").exists()
    for name in ("out/results.json", "out/grades.csv", "out/overrides.csv"):
        assert desk.files()[name] == before[name]


def test_an_override_is_flagged_until_confirmed_once_its_submission_has_changed(desk):
    desk.hand_in("ani")
    desk.hand_in("budi")
    desk.grade()
    # The TA saw the first version, though no run has read the override before the second arrives.
    desk.write("out/overrides.csv", OVERRIDES + "ani,total,50,Oral exam,\n")
    desk.hand_in("ani", desk.answers + "# second version")
    ani = desk.grade()["ani"]
    assert (ani["status"], ani["score"], ani["overrides"][0]["stale"]) == ("needs_review", 50, True)
    version = re.search(r"write (\w+) in its confirmed column", ani["notes"][0])[1]

    desk.write("out/overrides.csv", OVERRIDES + "ani,total,50.0,Oral exam on Monday,\n")
    desk.grade(submissions="class/budi")
    assert desk.grade()["ani"]["status"] == "needs_review"

    desk.write("out/overrides.csv", OVERRIDES + f"ani,total,50,Oral exam,{version.upper()}\n")
    assert desk.grade()["ani"]["notes"] == []
    desk.hand_in("ani", desk.answers + "# third version")
    assert desk.grade()["ani"]["status"] == "needs_review"
    desk.write("out/overrides.csv", OVERRIDES + "ani,total,55,Looked again,\n")
    assert desk.grade()["ani"]["status"] == "graded"


def test_written_answers_get_rows_and_a_resaved_sheet_is_kept(desk):
    course = desk.course(REFLECTION)
    desk.hand_in("ani", f'STUDENT_ID = "0013522"\nreflection = "It forgets."\n{desk.answers}')
    desk.hand_in("pair", f'STUDENT_ID = "13522002, 13522003"\n{desk.answers}')
    assert all(s["unmarked"] == ["reflection"] for s in desk.grade(*course).values())
    assert [row["id"] for row in desk.table("written.csv")] == ["0013522", "13522002"]

    resaved = "Tugas 1;;;\r\nQuestion;ID;Score;Comment\r\n;;;\r\n"
    resaved += "Reflection;13522;7,5;Bagus\r\nreflection;13522002;0;"
    desk.write("out/written.csv", resaved)
    desk.hand_in("zaki")
    students = desk.grade(*course)
    assert {id: (s["score"], s["unmarked"]) for id, s in students.items()} == {
        "0013522": (19.5, []),
        "13522002": (12, []),
        "13522003": (12, []),
        "zaki": (12, ["reflection"]),
    }
    assert (desk.out / "written.csv").read_bytes().decode() == resaved + "\r\nreflection;zaki;;\r\n"
    page = (desk.out / students["0013522"]["page"]).read_text("utf-8")
    assert "It forgets." in page
    assert "Bagus" in page

    desk.hand_in("ani", f'STUDENT_ID = "0013522"\nreflection = "It remembers."\n{desk.answers}')
    assert (
        "since the mark for reflection in written.csv, line 4" in desk.grade(*course)["0013522"]["notes"][0]
    )


def test_a_members_own_written_mark_is_theirs_alone_wherever_its_row_stands(desk):
    desk.hand_in("trio", f'STUDENT_ID = "13522001, 13522002, 13522003"\n{desk.answers}')
    desk.write("out/written.csv", "id,question,score\n13522003,reflection,1\n13522001,reflection,8\n")
    assert [student["score"] for student in desk.grade(*desk.course(REFLECTION)).values()] == [20, 20, 13]


def test_rows_without_effect_are_kept_and_reported(desk):
    desk.hand_in("pair", f'STUDENT_ID = "13522002, 13522003"\n{desk.answers}')
    desk.write("class/citra/cell.pdf", "%PDF-1.7")
    rows = "anni,total,1,x,\n13522002,sigmoid,1,x,\ncitra,lstm_gates,1,x,\n13522002,lstm_state,2,x,\n"
    path = desk.write("out/overrides.csv", OVERRIDES + rows)
    students = desk.grade(*desk.course('[cell]\ndropped = ["sigmoid"]'))
    assert {id: s["score"] for id, s in students.items()} == {"13522002": 9, "13522003": 7, "citra": None}
    assert 'line 2 is not used: no student has the id "anni"' in desk.said
    assert 'line 3 is not used: the course has no question "sigmoid"' in desk.said
    assert "line 4 is not used: citra has no marks" in desk.said
    assert "line 5 changes one member of a group, and not 13522003" in desk.said
    assert path.read_text() == OVERRIDES + rows


@pytest.mark.parametrize(
    ("file", "row", "cause"),
    [
        ("overrides", "ani,sigmoid,6,x", "sigmoid is marked from 0 to 5"),
        ("overrides", "ani,total,-1,x", "total is marked from 0 to 100"),
        ("overrides", "ani,total,A,x", "not a number"),
        ("overrides", "ani,total,50,", "needs both a score and a reason"),
        ("overrides", "ani,total,,x", "needs both a score and a reason"),
        ("overrides", "ani,sigmod,1,x", "Write total, or one of sigmoid"),
        ("overrides", "ani,,1,x", "Write total"),
        ("overrides", ",total,1,x", "the id is empty"),
        ("overrides", "ani,reflection,0,x", "Mark it in written.csv"),
        ("overrides", "ani,total,1,x\nANI,total,2,x", "give ani different marks"),
        ("written", "ani,sigmoid,1,", "not a written question"),
        ("written", "ani,reflection,5,", "pass that with --course"),
    ],
)
def test_a_fault_names_its_line(desk, file, row, cause):
    desk.hand_in("ani")
    desk.write(f"out/{file}.csv", f"id,question,score,reason\n{row}\n")
    message = desk.refusal()
    assert re.search(rf"{file}.csv, lines? 2", message)
    assert cause in message


@pytest.mark.parametrize(
    ("id", "name", "found"),
    [
        ("ANI", "", "ani"),
        ("7", "", "007"),
        ("7.0", "", "007"),
        ("12", "", None),
        ("2.10101E+11", "Budi", "210101120002"),
        ("2,10101E+11", "Citra", "210101120003"),
        ("2.10101E+11", "", None),
        ("2.10101E+11", "Dewi", None),
    ],
)
def test_an_id_that_a_spreadsheet_changed_finds_its_student_or_nobody(id, name, found):
    names = {"ani": "", "007": "", "012": "", "0012": "", "210101120002": "Budi", "210101120003": "Citra"}
    student = StudentIndex(Student(id, name, "", "graded", 0) for id, name in names.items()).find(id, name)
    assert (student and student.id) == found


WRITTEN = "id,name,question,score,comment,confirmed\n"


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("written", WRITTEN + "ani,ani,reflection,4,5,,", "write 4.5"),
        ("written", WRITTEN + "ani,ani,reflection,4,5,", "write 4.5"),
        ("written", WRITTEN + "ani,ani,reflection,4,5,Good,", "write 4.5"),
        ("written", "id,question,score,marker\nani,reflection,4,5,", "write 4.5"),
        ("overrides", OVERRIDES + "ani,total,70,5,Oral exam", "write 70.5"),
        ("written", WRITTEN + "ani,ani,reflection,4,Good, but short,", "Put quotes around a comment"),
        ("overrides", OVERRIDES + "ani,total,70,Ill,excused", "Put quotes around a reason"),
        ("written", "id;question;score;comment;marker\nani;reflection;4;Good; short", "rest of the comment"),
        ("written", WRITTEN + "ani,ani,reflection,,4,", "Move the mark"),
        (
            "written",
            WRITTEN + 'ani,ani,reflection,4,"Good,\nbudi,budi,reflection,3,Fine",',
            "Close its quotes",
        ),
        ("written", "\nani,ani,reflection,4,,\n" + WRITTEN, "above the header"),
        ("written", WRITTEN + "ani,budi,reflection,4,,", "the name of budi"),
    ],
)
def test_a_row_that_could_be_misread_stops_the_run(desk, file, text, cause):
    desk.hand_in("ani")
    desk.hand_in("budi")
    desk.write(f"out/{file}.csv", text)
    message = desk.refusal(*desk.course(REFLECTION))
    assert f"{file}.csv, line 2" in message and cause in message


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        (WRITTEN + 'ani,An old name,reflection,"4,5","Good, but short",,', "Good, but short"),
        (WRITTEN + "ani,,reflection,4.5,2 of 3 reasons,", "2 of 3 reasons"),
        ("Marks,reflection\nid,question,score,minutes\nani,reflection,4.5,5", ""),
        (WRITTEN + "ani,,reflection,,Good.,\nani,,reflection,4.5,Short.,", "Good.\nShort."),
    ],
)
def test_a_row_that_is_clear_is_read_whole(desk, text, comment):
    desk.hand_in("ani")
    desk.write("out/written.csv", text)
    mark = desk.grade(*desk.course(REFLECTION))["ani"]["written"]["reflection"]
    assert (mark["score"], mark["comment"]) == (4.5, comment)


@pytest.mark.parametrize(
    ("file", "text"),
    [("overrides.csv", OVERRIDES + "ani,sigmoid,1,x,"), ("written.csv", WRITTEN + "ani,,reflection,1,,")],
)
def test_a_lost_file_undoes_nothing_and_a_deleted_row_is_named(desk, file, text):
    course = desk.course(REFLECTION)
    desk.hand_in("ani")
    path = desk.write(f"out/{file}", text)
    desk.grade(*course)
    for remains in (b"", b"\xef\xbb\xbf\r\n", bytes(90)):
        path.write_bytes(remains)
        assert f"{file} is empty" in desk.refusal(*course)
    path.unlink()
    assert f"{file} is gone" in desk.refusal(*course)
    path.write_text(text.split("\n")[0])
    assert desk.grade(*course)["ani"]["score"] == 12
    assert "are undone: ani (" in desk.said


def test_marks_that_a_total_hides_are_named(desk):
    desk.hand_in("ani")
    desk.write("out/overrides.csv", OVERRIDES + "ani,total,50,Oral exam,\nani,sigmoid,1,Copied,")
    desk.write("out/written.csv", WRITTEN + "ani,,reflection,8,,")
    assert desk.grade(*desk.course(REFLECTION))["ani"]["score"] == 50
    for row in ("written.csv, line 2", "overrides.csv, line 3"):
        assert (
            f"{row} does not change the score of ani, which is the total in overrides.csv, line 2"
            in desk.said
        )


def test_a_column_or_a_newer_copy_that_is_not_read_is_named(desk):
    desk.hand_in("ani")
    os.utime(desk.write("out/written.csv", "id,question,score,Komentar\nani,reflection,8,Bagus"), (1, 1))
    desk.grade(*desk.course(REFLECTION))
    assert 'The column "Komentar" of written.csv is not used' in desk.said
    desk.write("out/written.xlsx", "PK")
    desk.grade(*desk.course(REFLECTION))
    assert "written.xlsx is newer than written.csv, and is not used" in desk.said
