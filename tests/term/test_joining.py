from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.core.text import LANGUAGES
from lstmkit.intake import authors, clashes
from lstmkit.lms.gradebook import student_numbers
from lstmkit.term.entries import Entry, Mark
from lstmkit.term.joining import join

ANI, BUDI = "99000001", "99000002"
DOUBTS = (
    clashes.ALSO_ON,
    clashes.ALSO_ON_MORE,
    authors.TWO_PEOPLE,
    authors.ANOTHERS_NUMBER,
    authors.STRANGERS,
)


def listed(*cells):
    return {"numbers": student_numbers("", *cells)}


def test_the_gradebook_outranks_a_typed_number(office):
    ani, budi = listed(ANI, "ani@x.example"), listed(BUDI, "budi@x.example")
    office.results(
        "cell", office.student("1", "Ani", 80, BUDI, **ani), office.student("2", "Budi", 40, ANI, **budi)
    )
    office.results(
        "gradients", office.student("2", "Ani", 80, **ani), office.student("1", "Budi", 40, **budi)
    )
    assert office.marks() == {ANI: "80 80 80 A", BUDI: "40 40 40 E"}


def test_an_email_joins_and_then_a_typed_number_finds_the_exam(office):
    office.results("cell", office.student("1", "Ani", 80, ANI, **listed("Ani@x.example")))
    office.results("gradients", office.student("2", "Ani", 80, **listed("ani@x.example")))
    assert office.term(sheet=f"NIM,Kelas\n{ANI},K1")[ANI]["total"] == "80"


@pytest.mark.parametrize("mailbox", ["ani", "ani12345"])
def test_emails_that_only_begin_alike_are_two_people(office, mailbox):
    office.results("cell", office.student("1", "Ani", 80, **listed(f"{mailbox}@x.example")))
    office.results("gradients", office.student("1", "Ani", 80, **listed(f"{mailbox}@y.example")))
    assert list(office.marks().values()) == ["80 missing 20 E", "missing 80 60 E"]


def test_one_email_with_two_numbers_is_not_joined(office):
    office.results("cell", office.student("1", "Ani", 80, **listed(ANI, "a@x.example")))
    office.results("gradients", office.student("1", "Ani", 80, **listed(BUDI, "a@x.example")))
    assert office.marks() == {ANI: "80 unmarked 20"}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("note", DOUBTS)
def test_a_number_that_grading_doubted_never_joins_even_after_review(office, note, lang):
    office.results("cell", office.student("1", "Ani", 80, ANI))
    office.results("gradients", office.student("2", "Ani", 100, ANI, notes=[note(lang)]))
    assert office.marks() == {ANI: "80 unmarked 20"}
    assert f"{ANI}, is in doubt" in office.said


@pytest.mark.parametrize(
    ("name", "joins"),
    [("WIJAYA, Ani", True), ("wijayaani", True), ("Ani W.", True), ("Budi Wijaya", False), ("Budi W", False)],
)
def test_a_typed_number_joins_only_if_the_name_allows(office, name, joins):
    office.results("cell", office.student("1", "Ani Wijaya", 80, ANI))
    office.results("gradients", office.student("2", name, 80, ANI))
    assert office.marks() == {ANI: "80 80 80 A" if joins else "80 unmarked 20"}


def test_a_wrong_digit_gives_nobody_a_zero_and_one_line_settles_it(office):
    office.results("cell", office.student("1", "Ani Wijaya", 80, ANI))
    office.results("gradients", office.student("2", "Ani Wijaya", 80, "99000010"))
    assert office.marks() == {ANI: "80 unmarked 20", "99000010": "unmarked 80 60"}
    course = (office.root / "course.toml").read_text() + f"[term.numbers.gradients]\n2 = '{ANI}'"
    assert office.marks(course) == {ANI: "80 80 80 A"}


def test_namesakes_in_one_class_are_two_people(office):
    office.results("cell", office.student("1", "Ani", 80, ANI), office.student("2", "Ani", 40, BUDI))
    office.results("gradients", office.student("1", "Ani", 80, BUDI))
    assert office.marks() == {ANI: "80 missing 20 E", BUDI: "40 80 70 B"}


@pytest.mark.parametrize(
    ("id", "name", "budi"), [("123456", "Ani", "missing 10 E"), ("hw", "hw", "unmarked 10")]
)
def test_work_without_a_number_holds_back_whoever_may_own_it(office, id, name, budi):
    office.results("cell", office.student("1", "Ani", 80, ANI), office.student("2", "Budi", 40, BUDI))
    office.results("gradients", office.student(id, name, 80))
    assert office.marks() == {ANI: "80 unmarked 20", BUDI: f"40 {budi}"}
    course = (office.root / "course.toml").read_text() + f"[term.numbers.gradients]\n{id} = ''"
    assert office.marks(course) == {ANI: "80 missing 20 E", BUDI: "40 missing 10 E"}


def test_a_folder_named_by_a_student_number_joins(office):
    office.results("cell", office.student(ANI, ANI, 80, source=f"{ANI}/cell.py"))
    office.results("gradients", office.student("2", "Ani", 80, f"0{ANI}"))
    assert office.marks() == {ANI: "80 80 80 A"}


def test_a_sheets_row_with_a_classmates_number_is_not_used(office):
    office.results("cell", office.student("1", "Ani", 80, **listed(ANI)))
    course = "[term.weights]\ncell = 50\nexam = 50"
    assert office.marks(course, f"NIM,Nama,exam\n{ANI},Budi,10") == {ANI: "80 unmarked 40"}
    assert "sheet.csv:2  Budi" in office.said


NAMES = ("Ani Wijaya", "Budi Wijaya", "Ani Halim", "Citra Halim")
WHAT_IS_KNOWN = st.tuples(st.sampled_from(["", "number", "email", "both"]), st.integers(0, 4))


@given(st.dictionaries(st.tuples(st.sampled_from("abc"), st.integers(0, 3)), WHAT_IS_KNOWN))
def test_whatever_students_type_nobody_gets_anothers_mark_and_no_entry_is_lost(submissions):
    entries = []
    for (column, who), (known, typed) in submissions.items():
        number, email = f"9900000{who}", f"s{who}@x.example"
        cells = {"": [], "number": [number], "email": [email], "both": [number, email]}[known]
        about = {"numbers": student_numbers("", *cells), "typed": f"9900000{typed}"}
        entries.append(Entry(Path(column), str(who), NAMES[who], {column: Mark("marked", 1)}, **about))
    found = join(entries, {})
    assert all(len({entry.id for entry in person.entries}) == 1 for person in found.people)
    assert sum(len(person.entries) for person in found.people) + len(found.strays) == len(entries)
    numbers = [person.number or person.email for person in found.people]
    assert len(set(numbers)) == len(numbers)
