"""With --lang id, the staff read Indonesian too."""

import json
import re
from dataclasses import replace

from downloads import PDF, table
from lstmkit.assignment import find_assignment
from lstmkit.core.text import Text
from lstmkit.course import load_course
from lstmkit.grading import Job, grade_class, summary

WORKSHEET = [
    ("Identifier", "Full name", "ID number", "Status", "Grade", "Maximum grade"),
    ("Participant 1", "Ani", "13522001", "Draft (not submitted)", "3", "100"),
    ("Participant 2", "Budi", "13522002", "Submitted for grading", "", "100"),
    ("Participant 3", "Citra", "13522003", "Submitted for grading", "", "100"),
    ("Participant 4", "Dewi", "13522004", "No submission", "", "100"),
]
EXPORT = [("Student", "ID", "Cell (7)"), ("Points Possible", "", "10"), ("Eko", "9", "EX")]
OVERRIDES = (
    "id,question,score,reason\n1,total,50,sakit\n1,sigmoid,1,sakit\n3,sigmoid,1,sakit\n77,total,1,sakit\n"
)


def grade_a_messy_class_twice(desk):
    signed = f'STUDENT_ID = "13522001"\n{desk.answers}'
    ani, budi, citra = (f"{who}_assignsubmission_file" for who in ("Ani_1", "Budi_2", "Citra_3"))
    files = {
        f"{ani}/cell.py": signed,
        f"{ani}/lama.py": "def sigmoid(z):\n    return z\n",
        f"{ani}/data.csv": "1,2",
        f"{budi}/cell.py": signed,
        f"{budi}/rusak.ipynb": '{"cells": [',
        f"{citra}/cell.pdf": PDF,
        "Eko/cell.py": desk.answers,
        "Fajar/cell.py": desk.answers,
        "catatan.txt": "Tanya Ani.",
        ".DS_Store": "",
    }
    for name, content in files.items():
        desk.write(f"class/{name}", content)
    books = (desk.write("k1.csv", table(WORKSHEET)), desk.write("k2.csv", table(EXPORT)))
    job = Job(
        find_assignment("cell"), (desk.root / "class",), desk.out, load_course(None, "id"), books, jobs=1
    )
    grade_class(job)
    desk.write("out/overrides.csv", OVERRIDES)
    desk.write("out/grades.csv", "disunting")
    desk.write(f"class/{ani}/cell.py", f"{signed}# baru\n")
    return grade_class(job)


def untranslated(text):
    """The English of each part that has words, and no others in Indonesian."""
    parts = [value for _, value in text.values if isinstance(value, Text)]
    bare = replace(text, values=())
    has_words = re.search(r"\w", re.sub(r"{.*?}", "", text.en))
    own = [text.en] if has_words and bare("id") == bare("en") else []
    return own + [english for part in parts for english in untranslated(part)]


def test_no_note_notice_or_summary_line_stays_in_english(desk):
    results = grade_a_messy_class_twice(desk)
    notes = [note for student in results.students for note in student.notes]
    reasons = [file.reason for file in results.skipped]
    assert len(set(notes)) >= 7 and len(set(reasons)) >= 4 and len(results.notices) >= 9
    assert [english for text in (*notes, *reasons, *results.notices) for english in untranslated(text)] == []

    in_english = summary(replace(results, lang="en"), desk.out).splitlines()
    assert set(summary(results, desk.out).splitlines()) & set(in_english) == {""}

    worded = {student.id: [note("id") for note in student.notes] for student in results.students}
    assert {id: student["notes"] for id, student in desk.students().items()} == worded
    assert {row["id"]: row["notes"] for row in desk.table("grades.csv") if row["status"] != "absent"} == {
        id: " ".join(notes) for id, notes in worded.items()
    }
    stored = json.loads((desk.out / "results.json").read_bytes())["skipped"]
    assert [file["reason"] for file in stored] == [reason("id") for reason in reasons]
    assert {row["status"] for row in desk.table("grades.csv") if row["status"] != "absent"} == {
        "graded",
        "needs_review",
        "unreadable",
    }
