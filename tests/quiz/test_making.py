"""`lstmkit quiz`: the roster, the folder, the printed pages and Moodle's bank."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree as Xml

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.commands.quiz import quiz as command
from lstmkit.core.errors import InputError
from lstmkit.quiz.kinds import KINDS
from lstmkit.quiz.moodle import moodle_xml
from lstmkit.quiz.printing import key_data, sheets_data, typeset
from lstmkit.quiz.record import Quiz, read_quiz
from lstmkit.quiz.roster import Listed, read_roster
from lstmkit.sheets import csv_bytes

HERE = Path(__file__).parent
GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE):((?:\\.|[^}\\])+)\}")
NUMERICAL = re.compile(r"(=|%\d+%)(-?\d+(?:\.\d+)?):(\d+(?:\.\d+)?)#((?:\\.|[^#\\])+)")


def roster(tmp_path, text):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    return tmp_path / "roster.csv"


def pages(path):
    return len(re.findall(rb"/Type\s*/Page\b", path.read_bytes()))


@pytest.mark.parametrize(
    "text",
    [
        "Daftar hadir\n\nNo;NIM;Nama\n1;13.522.001;Ani  Wijaya\n;;\n;---;\n",
        "name,id\nAni Wijaya,13522001.0\n",
        "First name,Last name,ID number,Email address\nAni,Wijaya,13522001,ani@example.com\n",
        'Student,ID,SIS User ID,Quiz (7)\n    Points Possible,,,10\nAni Wijaya,7,13522001,\n"Student, Test",9,,\n',
    ],
)
def test_rosters(tmp_path, text):
    assert [(one.id, one.name) for one in read_roster(roster(tmp_path, text))] == [("13522001", "Ani Wijaya")]


def test_a_worksheet_without_numbers_goes_by_email():
    first = read_roster(HERE.parent / "lms/moodle/5.0-individual/worksheet-id.csv")[0]
    assert (first.id, first.name) == ("ani@example.com", "Ani Wijaya")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2\n", "needs a header with a student number and a name"),
        ("NIM;Nama\n", "lists no students"),
        ("NIM;Nama\n01;Ani\n1;Budi\n", "lines 2 and 3 have the same id"),
        ("NIM;Nama\n;Ani\n", 'line 2: "Ani" has no student number'),
        ("NIM;Nama\n1,35E+11;Ani\n", "a spreadsheet has shortened"),
    ],
)
def test_bad_rosters(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(roster(tmp_path, text))


@given(
    st.lists(st.from_regex(r"[^\W\d_][\w,;\"']{1,8}", fullmatch=True), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
)
def test_a_roster_keeps_any_names(tmp_path_factory, names, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(csv_bytes([("NIM", "Nama"), *enumerate(names, 100)], separator))
    assert [one.name for one in read_roster(path)] == names


def test_the_folder(made):
    header, ani, *_ = (made / "answers.csv").read_text(encoding="utf-8-sig").splitlines()
    assert header.startswith("id,name,sheet,lstm_steps.f1,lstm_steps.i1,lstm_steps.g1,")
    assert ani.rstrip(",") == "13522001,Ani Wijaya"
    students = json.loads((made / "quiz.json").read_bytes())["students"]
    assert len({json.dumps(one["items"][0]["given"]["params"]) for one in students}) == 3
    assert (pages(made / "sheets.pdf"), pages(made / "key.pdf")) == (16, 4)  # two leaves each


def test_making_it_again_only_adds(made, run, tmp_path):
    out = shutil.copytree(made, tmp_path / "quiz")
    typed = (
        (out / "answers.csv").read_text(encoding="utf-8").replace(",", ";").replace("Wijaya;;", "Wijaya;;0,5")
    )
    (out / "answers.csv").write_text(typed, encoding="utf-8")
    later = roster(tmp_path, "id,name\n7,Budi\n13522001,Ani Wijaya\n")
    assert run("quiz", "--roster", later, "--out", out, "--lang", "id", "--variants", 4).exit_code == 0
    before, after = (json.loads((folder / "quiz.json").read_bytes()) for folder in (made, out))
    assert [len(after[part]) for part in ("students", "spares", "bank")] == [4, 5, 24]
    assert all(after[part][: len(before[part])] == before[part] for part in ("students", "spares", "bank"))
    assert (out / "answers.csv").read_text(encoding="utf-8").rstrip(";\n") == typed + "7;Budi"


def test_making_it_again_keeps_the_sign_of_a_shifted_row(made, folder, run, tmp_path):
    table = folder / "answers.csv"
    table.write_bytes(table.read_bytes().replace(b"Wijaya,,", b"Wijaya,,0,5"))
    assert (
        run("quiz", "--roster", made.parent / "roster.csv", "--out", folder, "--variants", 3).exit_code == 0
    )
    assert run("grade", folder, table, "--out", tmp_path / "marks").exit_code == 0
    (ani,) = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    assert "more cells than the header" in ani["notes"][0]


@pytest.mark.parametrize("aside", ["leaving", "left"])
def test_a_quiz_that_a_killed_run_moved_aside_is_put_back(made, folder, run, aside):
    (folder / "marks").mkdir()
    (folder / ".lstmkit" / aside).mkdir()
    (folder / "quiz.json").rename(folder / ".lstmkit" / aside / "quiz.json")
    assert (
        run("quiz", "--roster", made.parent / "roster.csv", "--out", folder, "--variants", 3).exit_code == 0
    )
    assert read_quiz(folder).seed == read_quiz(made).seed


def test_two_quizzes_have_other_seeds():
    assert Quiz({}, "en").seed != Quiz({}, "en").seed


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ("lstm", "is not an item"),
        ("shapes=x", "must be a number"),
        ("shapes=0", "no points"),
        ("shapes", "printed already"),
    ],
)
def test_refused_items_change_nothing(made, run, item, cause):
    before = (made / "quiz.json").read_bytes()
    result = run("quiz", "--roster", made.parent / "roster.csv", "--out", made, "--item", item)
    assert (result.exit_code, cause in result.output, (made / "quiz.json").read_bytes()) == (2, True, before)


def test_a_strangers_folder_is_refused(made, run, tmp_path):
    (tmp_path / "answers.csv").write_text("mine")
    result = run("quiz", "--roster", made.parent / "roster.csv", "--out", tmp_path)
    assert (result.exit_code, "holds other files" in result.output) == (2, True)


def test_numbers_that_no_longer_give_the_printed_key_are_refused(made, tmp_path):
    data = json.loads((made / "quiz.json").read_bytes())
    data["students"][0]["items"][0]["given"]["xs"][0][0] += 1
    (tmp_path / "quiz.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match="no longer give the key"):
        read_quiz(tmp_path)


def test_the_help_lists_every_item():
    (option,) = [option for option in command.params if option.name == "items"]
    assert all(kind in option.help for kind in KINDS)


@pytest.fixture(scope="module", params=["en", "id"])
def whole(request):
    quiz = Quiz({kind.id: kind.points for kind in KINDS.values()}, request.param, "made-up")
    quiz.extend([Listed("1", "Ani")], spares=0, variants=4)
    return quiz


def test_every_kind_prints_on_whole_leaves(whole, tmp_path):
    typeset("sheets.typ", sheets_data(whole), tmp_path / "sheets.pdf")
    typeset("key.typ", key_data(whole), tmp_path / "key.pdf")
    assert (pages(tmp_path / "sheets.pdf"), pages(tmp_path / "key.pdf")) == (6, 2)


def test_the_bank_has_the_form_that_moodle_imported(whole):
    def forms(root):
        return {tuple((tag.tag, *tag.attrib.items()) for tag in question.iter()) for question in root}

    assert forms(Xml.fromstring(moodle_xml(whole))) == forms(
        Xml.parse(HERE / "moodle/imported.xml").getroot()
    )


def test_moodles_rules_give_the_key_and_name_the_wrong_values(whole):
    texts = {
        q.findtext("name/text"): q.findtext("questiontext/text") for q in Xml.fromstring(moodle_xml(whole))
    }
    named = set()
    for paper in whole.bank:
        (item,) = paper.items
        text = texts[f"{item.kind.id} {paper.code}"]
        code, *gaps = GAP.findall(text)
        assert code == ("0", "MULTICHOICE", f"={paper.code}~-")
        assert not re.search(r"[{}$`]", GAP.sub("", text))
        for box, (weight, form, options) in zip(item.boxes, gaps, strict=True):
            right = [option for option in options.split("~") if option.startswith("=")]
            assert (weight, len(right)) == ("1", 1)
            if form == "MULTICHOICE":
                assert right == [f"={item.answers[box.id]}"]
                continue
            rules = [NUMERICAL.fullmatch(option).groups() for option in options.split("~")]

            def first_match(value, rules=rules):
                return next(rule for rule in rules if abs(float(rule[1]) - value) <= float(rule[2]))

            assert first_match(item.worked(by_hand=True)[box.id])[0] == "="
            for mistake, value in item.wrong_values(box):
                worth, _, _, feedback = first_match(round(value, 3))
                assert worth == "%0%"
                named.add((mistake.id, feedback))
    tanh = KINDS["lstm_steps"].mistakes[0]
    assert any(id == "no-output-tanh" and tanh.title(whole.lang) in feedback for id, feedback in named)
