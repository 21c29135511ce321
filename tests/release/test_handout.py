"""What a course adds to its handouts."""

import ast
import html
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown import markdown

from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.authoring.formats import as_script, notebook_file
from lstmkit.authoring.source import Block
from lstmkit.core.key import Key, Question
from lstmkit.core.source.document import read_document
from lstmkit.core.source.identity import Identity, identity
from lstmkit.core.source.written import written_answer
from lstmkit.core.text import LANGUAGES, Text
from lstmkit.course import parse_course
from lstmkit.release import Handout
from lstmkit.release.student import student_files
from release.helpers import marked, notebook, released

COURSE = """
name = "IF3270 Pembelajaran Mesin"
note = "Work alone."

[cell]
due = 2027-03-01T23:59:00+07:00
note = "Ask at https://example.edu/a_b_c."
dropped = ["rnn_param_count"]

[cell.points]
sigmoid = 1
split_gates = 7.5
reflection = 5
"""


def texts(course_text, lang="en"):
    course, cell = parse_course(Path("course.toml"), course_text), find_assignment("cell")
    files = student_files(cell, course.key_for(cell), lang, Handout.of(course, cell))
    cells = json.loads(files["cell.ipynb"])["cells"]
    prose = "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    return prose, re.sub("(?m)^# ?", "", files["cell.py"].decode())


def test_the_top_has_the_course_its_deadline_its_total_and_its_notes():
    prose, script = texts(COURSE)
    top = (
        "\n\n**Course:** IF3270 Pembelajaran Mesin\n\n**Deadline:** Monday, 1 March 2027, 23:59 (UTC+07:00)\n\n"
        "**Total:** 97.5 points, of which 5 points for written answers\n\n**Note:**"
    )
    assert f"{top} Work alone.\n\n**Note:** Ask at <https://example.edu/a_b_c>.\n" in prose
    assert f"{top}\n» Work alone.\n\n**Note:**\n» Ask at https://example.edu/a_b_c.\n" in script
    assert "Senin, 1 Maret 2027, pukul 23:59 (UTC+07:00)" in texts(COURSE, "id")[0]


def test_each_question_has_the_courses_points():
    for text in texts(COURSE):
        points = dict(re.findall(r"(\w+)`?\n\n\*([\w. ]+)\*\n", text))
        wanted = {"sigmoid": "1 point", "split_gates": "7.5 points", "rnn_param_count": "No points"}
        assert points.items() >= (wanted | {"lstm_gates": "20 points", "words": "5 points"}).items()


@pytest.mark.parametrize("text", ["", '[cell]\ndropped = ["reflection"]'])
def test_a_reflection_that_does_not_count_says_so(text):
    assert "In your own words\n\n*No points*\n" in texts(text)[0]


@pytest.mark.parametrize("name", bundled_assignments())
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_points_shown_add_up_to_the_one_total(name, lang):
    script = released(name, lang)[f"{name}.py"].decode()
    shown = re.findall(r"^# \*(\d+) poin\w*\*$", script, re.M)
    assert (len(shown), sum(map(int, shown))) == (len(marked(name)), 100)
    assert re.findall(r"(?<!\*)\b\d+ (?:points|poin|marks)\b", script) in (["100 points"], ["100 poin"])
    assert "<!--" not in script


def test_an_answer_in_a_text_cell_under_the_question_is_still_found():
    book = notebook("cell")
    (place,) = [n for n, cell in enumerate(book.cells) if 'reflection = """' in cell.source]
    book.cells[place] = {"cell_type": "markdown", "metadata": {}, "source": "It forgot."}
    document = read_document("cell.ipynb", json.dumps(book).encode())
    assert written_answer(document, "reflection", ["reflection"]).text == "It forgot."


def test_the_late_tables_due_is_the_same_deadline():
    late = "[cell.late]\nper_day = 5\ndue = 2027-03-01T23:59:00-03:30"
    assert "23:59 (UTC-03:30)" in texts(late)[0]
    assert parse_course(Path("course.toml"), COURSE).late_rule("cell").due.day == 1


KEY = Key("own", Text(""), (Question("f", 2, None), Question("g", 3, None)))
CELLS = [Block("markdown", "Two of them."), Block("code", "def f(): ...\ndef g(): ...")]


def files_with(handout):
    return {
        "own.ipynb": notebook_file(handout.with_terms(CELLS, KEY, "en", is_script=False)),
        "own.py": as_script(handout.with_terms(CELLS, KEY, "en", is_script=True)).encode(),
    }


def test_questions_without_a_heading_are_listed_at_the_top():
    assert (
        b"# **Total:** 5 points\n#\n# - `f`: 2 points\n# - `g`: 3 points\n" in files_with(Handout())["own.py"]
    )


PIECES = [
    *"\n\r\x00\x0c *_`$\\<>&|#é”",
    "%%",
    "NIM: 13522001",
    "Nama: Budi",
    "<b>",
    "[a](b)",
    "&lt;",
    "coding: x",
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: f"{''.join(pieces)}."))
def test_a_lecturers_words_stay_words(words):
    files = files_with(Handout(name=words, notes=(words,)))
    assert len(ast.parse(files["own.py"]).body) == 2
    assert len(re.findall(b"(?m)^# ?%%", files["own.py"])) == 2
    files["own.py"].decode("cp1252")  # as Otter does on Windows
    assert {identity(read_document(name, data)) for name, data in files.items()} == {Identity()}

    source = "".join(json.loads(files["own.ipynb"])["cells"][0]["source"])
    page = markdown(source[source.index("**Note:**") : source.index("\n\nTwo of")])
    seen = html.unescape(re.sub("</?(p|strong|span|br)>", "", page))
    assert "$" not in source
    assert "".join(seen.split()) == "Note:" + "".join(words.replace("\0", "").split())


def test_the_indonesian_sentiment_handout_offers_nusax_at_the_top():
    opening, _, signature, *_ = notebook("sentiment", "id").cells
    (offer,) = [paragraph for paragraph in opening.source.split("\n\n") if "NusaX-Senti" in paragraph]
    assert all(words in offer for words in ('DATASET = "nusax"', "Winata", "CC BY-SA 4.0"))
    assert signature.source.endswith('\nDATASET = "tweets"')
    assert len(re.findall("(?m)^DATASET =", released("sentiment", "id")["sentiment.py"].decode())) == 1


@pytest.mark.parametrize("title", ["Softmax", "Homework 3: softmax"])
def test_the_terms_follow_the_title_and_stay_apart_from_the_text(title):
    cells = [Block("markdown", f"# {title}\nWrite `f`."), Block("code", "def f(): ...")]
    key = Key("mine", Text("Mine"), (Question("f", 4),))
    (top, _) = Handout(notes=("Work alone.",)).with_terms(cells, key, "en", is_script=False)
    assert top.source.startswith(f"# {title}\n\n**Total:** 4 points")
    assert top.source.endswith("Work alone.\n\nWrite `f`.")
