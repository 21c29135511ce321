"""What running Moodles gave, taken through `lstmkit grade`: who gets which mark, and which page."""

import pytest

from downloads import MOODLE, delivered, grades_in

NAMES = ("Ani", "Siobhán", "José", "Sukarno", "Budi", "Budi", "Ma'ruf", "Dewi", "Wulandari", "Rina", "Tono")
LATE = {"Siobhán", "Wulandari", "Tono"}
# Each site's participant ids, in the order of NAMES.
INDIVIDUAL = {
    "4.3-individual": (12, 20, 22, 19, 14, 16, 18, 15, 13, 21, 17),
    "5.0-individual": (7, 6, 8, 5, 1, 4, 2, 3, 11, 10, 9),
    "5.0-anonymous": (20, 13, 14, 22, 19, 16, 17, 12, 15, 21, 18),
}
# The members of groups 1, 2 and 3, and of the default group.
GROUPS = {
    "4.3-group": ((5, 3), (1, 9), (8, 7), (11, 2, 10)),
    "5.0-group": ((25, 24), (31, 32), (30, 33), (23, 29, 26)),
    "5.0-group-ampersand": ((25, 24), (31, 32), (30, 33), (23, 29, 26)),
}


def grade(desk, site, worksheet="worksheet.csv"):
    options = ("--gradebook", MOODLE / site / worksheet, *desk.course("late_penalty = 10"))
    students = desk.grade(*options, submissions=MOODLE / site / "download.zip")
    return {int(id): student for id, student in students.items()}


def due(student, late, maximum):
    earned = sum(question["score"] for question in student["questions"].values())
    return f"{round(earned * (0.9 if late else 1) * maximum / 100, 2):g}"


@pytest.mark.parametrize(
    ("site", "worksheet", "maximum"),
    [
        ("4.3-individual", "worksheet.csv", 100),
        ("5.0-individual", "worksheet.csv", 100),
        ("5.0-individual", "worksheet-id.csv", 100),
        ("5.0-individual", "worksheet-id-mixed.csv", 100),
        ("5.0-anonymous", "worksheet.csv", 20),
    ],
)
def test_each_student_gets_their_own_mark_and_page(desk, site, worksheet, maximum):
    students, anonymous = grade(desk, site, worksheet), "anonymous" in site
    grades, pages = grades_in(desk.out / "gradebook.csv"), delivered(desk.out / "moodle-feedback.zip")
    for id, name in zip(INDIVIDUAL[site], NAMES, strict=True):
        if name == "Dewi":
            assert id not in {*students, *grades, *pages}
            continue
        assert f"_{id}_assignsubmission_" in students[id]["source"]
        assert (name in pages[id]) != anonymous
        if name == "Ma'ruf":
            assert id not in grades and "This is not a zero" in pages[id]
        else:
            assert grades[id] == due(students[id], name in LATE, maximum)
            assert f" {id} {grades[id]} / {maximum} " in pages[id]
    assert (len(pages), len(set(grades.values()))) == (10, 9)
    assert "Files not graded: 2." in desk.said, "Budi's report and the other Budi's apology"
    assert ("Allow updating records" in desk.said) == ("-id" in worksheet)
    assert ("Upload the feedback zip after you reveal them" in desk.said) == anonymous


@pytest.mark.parametrize("site", GROUPS)
def test_each_group_gets_its_own_mark_and_page(desk, site):
    students = grade(desk, site)
    grades, pages = grades_in(desk.out / "gradebook.csv"), delivered(desk.out / "moodle-feedback.zip")
    *groups, default = GROUPS[site]
    assert set(pages) == {1, 2, 3}
    for group, members in enumerate(groups, 1):
        for id in members:
            assert f"_{group}_assignsubmission_file/" in students[id]["source"]
            assert (students[id]["status"], grades[id]) == ("graded", due(students[id], group == 2, 50))
            assert f" {grades[id]} / 50 " in pages[group]
        named = {id for id, student in students.items() if student["name"] in pages[group]}
        assert named == set(members)
    for id in default:
        assert students[id]["status"] == "needs_review"
        assert "in no group or in several" in students[id]["notes"][0]
    assert set(grades) == {id for members in GROUPS[site] for id in members}
    assert len(set(grades.values())) == 4
    assert "no feedback file for its default group, so send these students their pages yourself" in desk.said
    assert "Files not graded" not in desk.said


def test_one_members_override_stays_off_the_groups_page(desk):
    desk.write("out/overrides.csv", "id,question,score,reason\n25,total,37,took no part\n")
    grade(desk, "5.0-group")
    grades, page = grades_in(desk.out / "gradebook.csv"), delivered(desk.out / "moodle-feedback.zip")[1]
    assert (grades[25], grades[24]) == ("18.5", "50")
    assert "differ between the members" in page and "/ 50" not in page and "/ 100" not in page
    assert "18.5 / 50" in (desk.out / "feedback/25.html").read_text()
