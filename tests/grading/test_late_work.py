"""Lateness from each LMS to the student's page. The work is worth 12."""

import pytest

from downloads import MOODLE

RULE = "[late]\nper_day = 10\ngrace_minutes = 15\nmost = 50\n"
DUE = "[cell.late]\ndue = 2027-03-01T23:59:00+07:00\n"


def correct(desk, *rows):
    desk.write("out/overrides.csv", "\n".join(["id,question,score,reason", *rows]))


def page(desk, id):
    return (desk.out / f"feedback/{id}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("sheet", sorted(MOODLE.glob("*-individual/worksheet*.csv")), ids=str)
def test_real_worksheets(desk, sheet):
    students = desk.grade("--gradebook", sheet, *desk.course(RULE), submissions=sheet.parent / "download.zip")
    assert {(bool(one["late"]), one["days_late"]) for one in students.values()} == {(False, 0), (True, 1)}


def test_canvas_waits_for_the_amount_and_the_mark_stays_live(desk):
    desk.write("class/wijayaani_LATE_501_9001_cell.py", desk.answers)
    ani = desk.grade(*desk.course(RULE))["501"]
    assert (ani["status"], ani["score"], ani["days_late"]) == ("needs_review", 12, None)
    assert "any penalty is still to be taken off" in page(desk, 501)

    correct(desk, "501,lstm_gates,8,By hand")
    assert desk.grade()["501"]["status"] == "needs_review"
    correct(desk, "501,lstm_gates,8,By hand", "501,days_late,3,SpeedGrader", "501,extension_days,1,Illness")
    ani = desk.grade()["501"]
    assert (ani["status"], ani["score"], ani["penalty"], ani["notes"]) == ("graded", 16, 4, [])
    assert "2 days begun × 10%, after an extension (days: 1): 20% of 20" in page(desk, 501)
    assert "20 / 100" in page(desk, 501) and "Illness" not in page(desk, 501)

    desk.write("class/wijayaani_LATE_501_9001_cell.py", f"{desk.answers}\n# again")
    notes = " ".join(desk.grade()["501"]["notes"])
    assert "days_late" in notes and "extension_days" not in notes


def test_a_waiver_settles_no_other_doubt(desk):
    for name in ("wijayaani_LATE_501_9001", "santosobudi_502_9002"):
        desk.write(f"class/{name}_cell.py", f"STUDENT_ID = '99000001'\n{desk.answers}")
    desk.grade(*desk.course(RULE))
    correct(desk, "501,days_late,0,Power cut")
    ani = desk.grade()["501"]
    assert (ani["status"], ani["score"], ani["number_in_doubt"]) == ("needs_review", 12, True)
    assert "Waived" in page(desk, 501)


def test_rows_that_cannot_count(desk):
    desk.hand_in("ani")
    desk.grade()
    for row in ("ani,days_late,-1,Why", "ani,days_late,2,", "ani,extension_days,,Why"):
        correct(desk, row)
        assert "line 2" in desk.refusal()
    correct(desk, "ani,days_late,2,By email")
    assert desk.grade()["ani"]["score"] == 12 and "sets no late penalty" in desk.said


def export(desk, *times):
    records = [
        f"submission_{n}:\n  :submitters:\n  - :name: S{n}\n    :sid: '9900000{n}'\n  :created_at: {time}\n"
        for n, time in enumerate(times)
    ]
    desk.write("class/submission_metadata.yml", "".join(records))
    for n in range(len(times)):
        desk.hand_in(f"submission_{n}")


def test_gradescope_needs_the_deadline(desk):
    export(desk, "2027-03-01 16:59:00.861687000 Z", "2027-03-01 17:15:00.5 Z", "2027-03-02 10:00:00.0 -08:00")
    assert [one["score"] for one in desk.grade(*desk.course(RULE)).values()] == [12, 12, 12]
    assert "no deadline" in desk.said
    students = desk.grade(*desk.course(RULE + DUE)).values()
    assert [(one["late"], one["score"]) for one in students] == [
        ("", 12),
        ("0:16:00", 10.8),
        ("25:01:00", 9.6),
    ]
    export(desk, "2027-13-01 16:59:00 Z")
    assert "submission_0: its :created_at" in desk.refusal()
