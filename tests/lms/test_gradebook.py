import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from downloads import PDF, Class, english, rows_of, script, table, write
from lstmkit.core.errors import InputError
from lstmkit.course import Course
from lstmkit.grading import Settings
from lstmkit.intake import Person
from lstmkit.intake.people import Account
from lstmkit.lms.gradebook import ABSENT, PROVISIONAL, as_notices, label, without_a_row
from lstmkit.lms.moodle import Worksheet
from lstmkit.records import Student

ENGLISH = (
    "Identifier,Full name,ID number,Status,Group,Marker,Grade,Maximum Grade,Last modified (grade),"
    "Feedback comments"
)
INDONESIAN = (
    "Tanda pengenal,Nama lengkap,Nomor ID,Status,Grup,Nilai,Nilai,Nilai maksimum,Terakhir diubah (nilai),"
    "Komentar umpan balik."
)
NAMES = ("Ani Wijaya", "Budi Ma'ruf", "Citra", "Dewi", "Dewi")
GRADE = 6


def open_gradebooks(paths, columns=()):
    return Settings.given(Course(), paths, columns).books


def worksheet(header=ENGLISH, **changes):
    """Participants 1 to 5, with numbers from 13522001. `status={1: ...}` changes a cell of participant 1."""
    prefix = "Participant " if header == ENGLISH else "Peserta"
    rows = [header.split(",")]
    for id, name in enumerate(NAMES, 1):
        row = {
            "id": f"{prefix}{id}",
            "name": name,
            "number": f"1352200{id}",
            "status": "Submitted for grading",
        }
        row |= {
            "group": "",
            "marker": "Pak Eko",
            "grade": "",
            "max": "10.00",
            "at": "-",
            "comment": '=Say "hi";\nbye',
        }
        rows.append([changes.get(field, {}).get(id, cell) for field, cell in row.items()])
    return rows


def without(rows, *columns):
    return [[cell for index, cell in enumerate(row) if index not in columns] for row in rows]


def canvas():
    return [
        ["Student", "ID", "SIS User ID", "Section", "Quiz (7)", "LSTM (1) (88)", "Current Score"],
        ["", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "5.00", "20.00", "(read only)"],
        ["Wijaya, Ani", "1", "13522001", "K1", "4.00", "", "80.00"],
        ["Ma'ruf, Budi", "2", "13522002", "K1", "", "", ""],
        ["Citra", "3", "13522003", "K1", "", "EX", ""],
    ]


def moodle(name, id):
    return f"{name}_{id}_assignsubmission_file/cell.py"


def work(score, number="", name=""):
    return script(number, name, answer=str(score))


class Graded(Class):
    """A class in which each file earns the number that its answers return."""

    def __init__(self, folder, files, sheet, column=None):
        write(folder, {"sheet.csv": sheet if isinstance(sheet, bytes) else table(sheet)})
        (self.book,) = open_gradebooks([folder / "sheet.csv"], [column] if column else [])
        super().__init__(write(folder / "class", files), [self.book])
        students = []
        for id, reading in self.readings.items():
            score = reading.document and float(reading.document.cells[0].source.split()[-1])
            page = f"class/{reading.source}"
            students.append(
                Student(id, "", reading.source, "graded", score, digest=reading.digest, page=page)
            )
        self.filled = self.book.fill(students, self.people.values(), 100)
        self.rows = rows_of(self.filled.data, self.book.sheet.separator)
        self.notices = english([*self.filled.notices, *without_a_row(self.people.values())], "\n")
        id, mark = (0, self.book.column) if isinstance(self.book, Worksheet) else (1, -1)
        self.marks = {
            int(found[0]): row[mark]
            for row in self.rows
            if (found := re.search(r"\d+", row[id])) and row[mark]
        }
        self.pages = {
            int(one.path.split("_")[1]): {s.source for s in one.students} for one in self.filled.parcels
        }


@pytest.mark.parametrize("header", [ENGLISH, INDONESIAN])
@pytest.mark.parametrize("separator", ",;\t")
def test_only_the_marks_change(tmp_path, header, separator):
    files = {moodle("Ani Wijaya", 1): work(87.5), moodle("Budi Maruf", 2): work(0), moodle("Citra", 3): PDF}
    graded = Graded(tmp_path, {**files, moodle("Dewi", 5): work(100)}, table(worksheet(header), separator))
    assert graded.filled.data == table(worksheet(header, grade={1: "8.75", 2: "0", 5: "10"}), separator)
    assert tuple(notice("en") for notice in graded.filled.notices) == (
        "The newest Moodle does not save a 0 from a worksheet, so check after the upload, and enter it by "
        "hand for: Budi Ma'ruf (2).",
        "The submission could not be marked, so the gradebook has no new mark for: Citra (3).",
        "No submission was found, so the gradebook has no new mark for: Dewi (4).",
    )


def test_a_resaved_worksheet_gives_the_same_marks(tmp_path):
    rows = [[cell.upper() for cell in row] for row in worksheet(max={1: "12,50"})]
    sheet = table([["Nilai tugas 1"], [], rows[0], [""] * 10, *rows[1:]], ";")
    graded = Graded(tmp_path, {moodle("Ani Wijaya", 1): work(50)}, sheet)
    assert (graded.marks, without(graded.rows, GRADE)) == ({1: "6.25"}, without(rows, GRADE))
    assert "above its header" in graded.notices and 'exactly "Identifier"' in graded.notices


def test_marks_already_there_are_kept_or_reported(tmp_path):
    files = {
        moodle("Ani Wijaya", 1): work(50),
        moodle("Budi Maruf", 2): work(50),
        moodle("Dewi", 4): work(120),
    }
    graded = Graded(tmp_path, files, worksheet(grade={1: "9,00", 2: "5,00", 3: "7,00"}))
    assert graded.marks == {1: "5", 2: "5", 3: "7,00", 4: "10"}
    assert (
        "replaced for: Ani Wijaya (1), which had 9,00." in graded.notices
        and "maximum: Dewi (4)." in graded.notices
    )


@pytest.mark.parametrize(
    ("status", "late"),
    [
        ("Submitted for grading - 1 day 2 hours late - Graded", "1 day 2 hours late"),
        ("Terkirim dan siap dinilai - terlambat 5 min 3 detik -  - ", "terlambat 5 min 3 detik"),
        ("Submitted for grading - Extension granted until: Monday, 2 March 2026", ""),
        ("Submitted for grading – 3\xa0days late", "3 days late"),
        ("Belum mengajukan - Tugas terlambat pada: 2 hari", ""),
    ],
)
def test_lateness_comes_from_the_status(tmp_path, status, late):
    graded = Graded(tmp_path, {moodle("Citra", 3): work(50)}, worksheet(status={3: status}))
    assert graded.people["3"].late == late


TEAMS = {"group": {1: "Tim_A", 2: "Tim_A", 3: "Tim B", 4: "Default group", 5: "Default group"}}
ROWS = {
    "a group, whose id is also a participant's": (
        {moodle("Tim A", 3): work(50)},
        worksheet(**TEAMS),
        {1: "5", 2: "5"},
        "",
    ),
    "a group, before Moodle 4.1": (
        {
            moodle("Tim A-Ani Wijaya", 1): work(50, "13522001"),
            moodle("Tim A-Budi Maruf", 2): work(50, "13522001"),
        },
        worksheet(**TEAMS),
        {1: "5", 2: "5"},
        "",
    ),
    "one member for the group": (
        {moodle("Ani Wijaya", 1): work(50)},
        worksheet(**TEAMS),
        {1: "5", 2: "5"},
        "",
    ),
    "the default group": (
        {"Default group_assignsubmission_file/a.py": work(50)},
        worksheet(**TEAMS),
        {4: "5", 5: "5"},
        "in no group or in several",
    ),
    "somebody without a group": ({moodle("Dewi", 4): work(50)}, worksheet(**TEAMS), {4: "5"}, "in no group"),
    "alone in the default group": (
        {"Default group_assignsubmission_file/a.py": work(50)},
        worksheet(group={1: "Tim A", 4: "Default group"}),
        {4: "5"},
        "",
    ),
    "the default group in any language": (
        {"Grup baku_assignsubmission_file/a.py": work(50)},
        worksheet(group={4: "Grup baku", 5: "Grup baku"}),
        {4: "5", 5: "5"},
        "in no group or in several",
    ),
    "two groups with one folder's name": (
        {moodle("Tim A", 7): work(50, "13522001"), moodle("Tim A", 8): work(70, "13522003")},
        worksheet(group={1: "Tim_A", 2: "Tim_A", 3: "Tim A", 4: "Tim A"}),
        {1: "5", 2: "5", 3: "7", 4: "7"},
        "",
    ),
    "two such groups, and nothing typed": (
        {moodle("Tim A", 7): work(50)},
        worksheet(group={1: "Tim_A", 3: "Tim A"}),
        {},
        "No one group",
    ),
    "two groups with one name, of which one handed in": (
        {moodle("Tim A", 7): work(50)},
        worksheet(group={1: "Tim A", 3: "Tim A"}, status={3: "No submission"}),
        {1: "5"},
        "",
    ),
    "a group that handed in nothing": (
        {moodle("Tim A", 7): work(50)},
        worksheet(group={1: "Tim A"}, status={1: "No submission"}),
        {1: "5"},
        "another section's",
    ),
    "an outsider typed into a group": (
        {moodle("Tim A", 9): work(50, "13522001, 13522003")},
        worksheet(**TEAMS),
        {1: "5", 2: "5"},
        "somebody else: 13522003",
    ),
    "a renamed group": ({moodle("Tim C", 3): work(50)}, worksheet(**TEAMS), {}, "No row"),
    "a group that the sheet lacks": (
        {moodle("Tim Citra", 3): work(50)},
        without(worksheet(), 4),
        {},
        "No row",
    ),
    "typed partners in a group's folder": (
        {moodle("Tim A", 3): work(50, "13522001 13522002")},
        worksheet(),
        {1: "5", 2: "5"},
        "",
    ),
    "typed partners, one with their own work": (
        {moodle("Citra", 3): work(50, "13522001 13522002 13522003"), moodle("Ani Wijaya", 1): work(90)},
        worksheet(),
        {1: "9", 2: "5", 3: "5"},
        "13522001 has a submission of their own",
    ),
    "partners by name, where the sheet has no numbers": (
        {moodle("Citra", 3): work(50, "13522001, 13522003", "Ani Wijaya, Citra")},
        without(worksheet(), 2),
        {1: "5", 3: "5"},
        "by name alone",
    ),
    "a friend's number": ({moodle("Citra", 3): work(50, "13522001")}, worksheet(), {3: "5"}, "somebody else"),
    "another group's numbers": (
        {moodle("Citra", 3): work(50, "13522001 13522002")},
        worksheet(),
        {3: "5"},
        "somebody else",
    ),
    "a changed name": ({moodle("Citra Lestari", 3): work(50, "13522003")}, worksheet(), {3: "5"}, ""),
    "a number in the name": ({moodle("13522003 Citra", 3): work(50)}, worksheet(), {3: "5"}, ""),
    "anonymous marking": ({moodle("Participant", 2): work(50)}, without(worksheet(), 1, 2), {2: "5"}, ""),
    "another assignment's worksheet": (
        {moodle("Citra", 1): work(50, "13522003")},
        worksheet(),
        {},
        "another id",
    ),
    "a draft": (
        {moodle("Citra", 3): work(50)},
        worksheet(status={3: "Draft (not submitted)"}),
        {3: "5"},
        "a draft",
    ),
    "a file sent by email as well": (
        {moodle("Citra", 3): work(50), "citra.py": work(90, "13522003"), "ani.py": work(90, "13522001")},
        worksheet(),
        {1: "9", 3: "5"},
        "in the LMS counts",
    ),
    "a number or stem that equals a participant's id": (
        {"a.py": work(50, "1"), "2.py": work(50)},
        worksheet(),
        {},
        "No row",
    ),
    "a canvas id that equals a participant's": (
        {"citra_1_9_a.py": work(50, "13522003")},
        worksheet(),
        {3: "5"},
        "",
    ),
    "zeros that a spreadsheet dropped": ({"a.py": work(50, "0013522002")}, worksheet(), {2: "5"}, ""),
    "a number that a spreadsheet formatted": (
        {"a.py": work(50, "13522002")},
        worksheet(number={2: "13.522.002"}),
        {2: "5"},
        "",
    ),
    "a number in the file's name": ({"13522002_hw.py": work(50)}, worksheet(), {2: "5"}, ""),
    "a mistyped number": ({"a.py": work(50, "13522002", "Ani Wijaya")}, worksheet(), {}, "is Budi Ma'ruf's"),
    "a copy that kept the number": (
        {"Citra/a.py": work(50, "13522001", "Ani Wijaya")},
        worksheet(),
        {},
        "different people",
    ),
    "one number, two marks": (
        {"a.py": work(50, "13522001"), "b.py": work(60, "13522001")},
        worksheet(),
        {},
        "different marks",
    ),
    "one number, one mark": (
        {"a.py": work(50, "13522001"), "b.py": work(50, "13522001")},
        worksheet(),
        {1: "5"},
        "also on",
    ),
    "one number on two rows": (
        {"a.py": work(50, "13522001")},
        worksheet(number={2: "13522001"}),
        {},
        "No row",
    ),
    "names alone": (
        {"wijaya_ani/a.py": work(50), "Dewi/a.py": work(50)},
        worksheet(),
        {1: "5"},
        "by name alone",
    ),
    "somebody who has left, with a friend's number": (
        {moodle("Eka", 9): work(50, "13522003")},
        worksheet(),
        {},
        "is Citra's",
    ),
    "a nickname": ({"a.py": work(50, "13522003", "Cici")}, worksheet(), {3: "5"}, "is Citra's"),
    "a teams folder": (
        {"Citra/LSTM/Version 1/a.py": work(50, "13522001", "Ani Wijaya")},
        worksheet(),
        {},
        "is Ani Wijaya's",
    ),
    "a namesake from another class": ({"a.py": work(50, "18220001", "Citra")}, worksheet(), {}, "No row"),
}


@pytest.mark.parametrize("case", ROWS)
def test_a_mark_lands_on_its_own_row_or_on_none(tmp_path, case):
    files, sheet, marks, warning = ROWS[case]
    graded = Graded(tmp_path, files, sheet)
    assert graded.marks == marks
    assert warning in graded.notices + " ".join(graded.notes.values()) if warning else not graded.notes


def test_a_provisional_score_stays_out(tmp_path):
    graded = Graded(tmp_path, {moodle("Citra", 3): work(50)}, worksheet())
    filled = graded.book.fill(
        [Student("3", "", "", "graded", 50, unmarked=("why",))], graded.people.values(), 100
    )
    assert filled.data == table(worksheet()) and "not marked yet" in english(filled.notices)


def test_a_renamed_group_is_flagged_and_still_late(tmp_path):
    sheet = worksheet(status={1: "Submitted for grading - 2 hours late"}, **TEAMS)
    graded = Graded(tmp_path, {moodle("Tim Z", 9): work(50, "13522001, 13522002")}, sheet)
    assert "members may be missing" in graded.notes["13522001"]
    assert (graded.people["13522001"].late, graded.pages) == ("2 hours late", {})


@given(st.text("aB2 &<>_:'\"/;-é🙂", min_size=1, max_size=12))
def test_a_group_is_found_however_moodle_spells_its_folder(tmp_path_factory, name):
    # Moodle's format_string, and then its clean_filename.
    text = re.sub(r"<(?!\s)[^>]*>?", "", name.replace("&", "&amp;")).replace("<", "&lt;").replace(">", "&gt;")
    folder = re.sub(r"""[&<>"`|':\\/]""", "", text.replace("_", " ")).strip()
    path = tmp_path_factory.mktemp("group") / "sheet.csv"
    path.write_bytes(table(worksheet(group={1: f"Tim {name}", 2: "Tim lain"})))
    (book,) = open_gradebooks([path])
    assert book.owners(Account("2", f"Tim {folder}".strip()), []) == [book.participants["1"]]


TIM_A, OLD_ANI, OLD_BUDI = moodle("Tim A", 3), moodle("Tim A-Ani Wijaya", 1), moodle("Tim A-Budi Maruf", 2)
PAGES = {
    "a group's id, and not its members'": ({TIM_A: work(50)}, worksheet(**TEAMS), {3: {TIM_A}}, ""),
    "each member's id, before Moodle 4.1": (
        {OLD_ANI: work(50), OLD_BUDI: work(50)},
        worksheet(**TEAMS),
        {1: {OLD_ANI}, 2: {OLD_BUDI}},
        "",
    ),
    "a file sent by email, in group work": (
        {moodle("Tim B", 7): work(50), "a.py": work(70, "13522001")},
        worksheet(**TEAMS),
        {7: {moodle("Tim B", 7)}},
        "Ani Wijaya (1)",
    ),
    "a file sent by email, in individual work": (
        {"a.py": work(70, "13522001")},
        worksheet(),
        {1: {"a.py"}},
        "",
    ),
    "a typed partner, in individual work": (
        {moodle("Citra", 3): work(50, "13522001 13522003")},
        worksheet(),
        {1: {moodle("Citra", 3)}, 3: {moodle("Citra", 3)}},
        "",
    ),
    "group work whose Group column was deleted": (
        {moodle("Tim A", 4): work(50, "13522001 13522002")},
        without(worksheet(), 4),
        {},
        "Ani Wijaya (1); Budi Ma'ruf (2)",
    ),
    "two files for one row": (
        {"a.py": work(70, "13522004"), "b.py": work(70, "13522004", "Dewi")},
        worksheet(),
        {},
        "Dewi (4)",
    ),
    "two groups with one id": (
        {TIM_A: work(50), moodle("Tim B", 3): work(70)},
        worksheet(**TEAMS),
        {},
        "Ani Wijaya (1); Budi Ma'ruf (2); Citra (3)",
    ),
}


@pytest.mark.parametrize("case", PAGES)
def test_a_page_goes_to_its_authors_or_to_nobody(tmp_path, case):
    files, sheet, pages, unreached = PAGES[case]
    graded = Graded(tmp_path, files, sheet)
    assert graded.pages == pages
    assert re.findall(r"send these pages yourself: (.*)\.", graded.notices) == [unreached] * bool(unreached)


@pytest.mark.parametrize(
    ("date", "warned"),
    [("-", False), ("Saturday, 2 January 2027, 7:05 PM", False), ("Senin, 2 November 2026, 19:03", True)],
)
def test_a_date_that_moodle_cannot_read_back_gets_a_notice(tmp_path, date, warned):
    graded = Graded(tmp_path, {moodle("Citra", 3): work(50)}, worksheet(at={3: date}))
    assert ("Allow updating records" in graded.notices) == warned


def test_anonymous_marking_shows_in_the_download_when_the_sheet_has_names(tmp_path):
    assert "reveal" in Graded(tmp_path, {moodle("Participant", 3): work(50)}, worksheet()).notices


@pytest.mark.parametrize("column", ["lstm (1)", "88", "LSTM (1) (88)"])
def test_canvas_gets_the_new_marks_and_no_other_cell(tmp_path, column):
    files = {"wijayaani_1_9_a.py": work(87.5), "citra_3_8_a.py": work(10)}
    graded = Graded(tmp_path, files, canvas(), column)
    assert graded.rows == [
        ["Student", "ID", "SIS User ID", "Section", "LSTM (1) (88)"],
        ["    Points Possible", "", "", "", "20.00"],
        ["Wijaya, Ani", "1", "13522001", "K1", "17.5"],
    ]
    assert "Excused or not assigned in Canvas, so the gradebook has no new mark for: Citra" in graded.notices


def test_canvas_keeps_every_identity_column_and_no_custom_one(tmp_path):
    identity = [
        "LastName",
        "FirstName",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Integration ID",
        "Root Account",
    ]
    sheet = [
        [*identity, "Section", "Notes", "LSTM (88)", "Override Score"],
        ["Points Possible", *[""] * 8, "10", ""],
        ["Wijaya", "Ani", "1", "13522001", "ani", "i", "r", "K1", "ill", "", "90"],
    ]
    graded = Graded(tmp_path, {"wijayaani_1_9_a.py": work(0)}, sheet)
    assert graded.rows[::2] == [[*identity, "Section", "LSTM (88)"], [*sheet[2][:8], "0"]]
    assert graded.notices == ""


def test_an_anonymous_canvas_assignment_is_told_from_an_excuse(tmp_path):
    files, sheet = {"anon_aB3dE_9_a.py": work(50, "13522001")}, canvas()
    sheet[3][5] = "N/A"
    assert "not assigned" in Graded(tmp_path, files, sheet, "88").notices
    sheet[4][5] = sheet[5][5] = "N/A"
    graded = Graded(tmp_path, files, sheet, "88")
    assert graded.marks == {}
    assert "Turn off its anonymous grading" in graded.notices and "Excused" not in graded.notices


@pytest.mark.parametrize(
    ("file", "typed", "marks"),
    [
        ("kelompok_1_501_9001_cell.py", "", {501: "10"}),
        ("wijayaani_1_501_9001_cell.py", "", {1: "10"}),
        ("tim_2026_501_9001_cell.py", "13522009", {501: "10"}),
        ("kelompok_1_777_9001_cell.py", "", {}),
    ],
)
def test_the_gradebook_settles_a_canvas_name_that_reads_two_ways(tmp_path, file, typed, marks):
    sheet = [*canvas(), ["Eka", "501", "13522009", "K1", "", "", ""]]
    assert Graded(tmp_path, {file: work(50, typed)}, sheet, "88").marks == marks


@pytest.mark.parametrize(
    ("files", "marks"),
    [
        ({"tima_1_9_a.py": work(50, "13522001, 13522002")}, {1: "10", 2: "10"}),
        ({"anon_2_9_a.py": work(50, "13522001")}, {1: "10"}),
        ({"tim_2_1_9_a.py": work(50, "13522001")}, {1: "10"}),
        ({moodle("Ani Wijaya", 2): work(50, "13522001")}, {1: "10"}),
    ],
    ids=["group", "anonymous id", "digits in a group's name", "moodle id"],
)
def test_only_a_canvas_users_id_finds_a_canvas_row(tmp_path, files, marks):
    assert Graded(tmp_path, files, canvas(), "88").marks == marks


def test_a_canvas_name_that_nothing_confirms_is_flagged(tmp_path):
    graded = Graded(tmp_path, {"tima_1_9_a.py": work(50), "marufbudi_2_8_a.py": work(50)}, canvas(), "88")
    assert graded.notes == {"1": 'The file is named for "tima", but its Canvas id is Wijaya, Ani\'s.'}


@pytest.mark.parametrize(
    ("rows", "column", "cause"),
    [
        (canvas(), None, r"several assignments. Name one with --column:\n  Quiz \(7\)\n  LSTM \(1\) \(88\)$"),
        (canvas(), "Current Score", 'no assignment "Current Score"'),
        (canvas()[:2] + canvas()[3:], "88", "Points Possible"),
        ([*canvas(), ["Eka", "1.2E+07"]], "88", "line 7: a spreadsheet has changed the ID"),
        (worksheet(), "Marker", "Leave out --column"),
        (without(worksheet(), 7), None, "Maximum grade"),
        (worksheet(max={2: "0"}), None, "needs a number above 0"),
        (worksheet(id={2: "Participant 1"}), None, "have the same id"),
        ([row[::-1] for row in worksheet(INDONESIAN)], None, "no clear grade column"),
        (without(worksheet(INDONESIAN), GRADE), None, "line 2 has words where its grade"),
        (worksheet()[:1], None, "lists no students"),
        ([["First name", "Surname", "Course total"]], None, "no header row"),
    ],
)
def test_an_unusable_gradebook_is_refused_before_grading(tmp_path, rows, column, cause):
    with pytest.raises(InputError, match=cause):
        open_gradebooks(
            [write(tmp_path, {"sheet.csv": table(rows)}) / "sheet.csv"], [column] if column else []
        )


def test_many_unmarked_answers_are_counted_and_no_name_turns_a_notice_round():
    names = [label(Person(str(id), "Ani\u202e")) for id in range(11)]
    waiting, absent = as_notices({PROVISIONAL: names, ABSENT: names})
    assert waiting("en").endswith(": 11 students.")
    assert absent("en").endswith("; Ani (9); Ani (10).")
