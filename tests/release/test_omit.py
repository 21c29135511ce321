"""`omit` on the bundled lessons: every single cut, and a few from the release to the marks."""

import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner

from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.authoring.formats import as_script
from lstmkit.cli import main
from lstmkit.core.errors import InputError
from lstmkit.core.execution.unconfined import PlainLauncher
from lstmkit.core.key.keyfile import key_from_bytes
from lstmkit.core.marking import marking
from lstmkit.core.source.document import read_document
from lstmkit.core.text import LANGUAGES
from lstmkit.course import parse_course
from lstmkit.cutting import cut_lesson
from lstmkit.release import Handout
from lstmkit.release.student import student_files
from release.helpers import edit, execute, lesson, marked, notebook, python, shown, sign, staff_key, without

HEADING = re.compile(r"^# #+ (Question|Soal|Part|Bagian) (\d+)", re.MULTILINE)
REFERENCE = re.compile(r"\b(question|soal|part|bagian)s?(?: |\n# )(\d+)", re.IGNORECASE)


def course_of(name, omit, more=""):
    return parse_course(Path("course.toml"), f"[{name}]\nomit = {json.dumps(omit)}\n{more}")


def cut_as_advised(name, omit):
    try:
        return cut_lesson(lesson(name), staff_key(name), omit, ["reflection"])
    except InputError as refusal:
        also = re.findall(r'"(\w+)"', str(refusal))
        assert also, refusal
        return cut_lesson(lesson(name), staff_key(name), [*omit, *also], ["reflection"])


@pytest.mark.parametrize("name", bundled_assignments())
def test_every_question_and_part_can_go_once_those_that_need_it_do(name, tmp_path):
    parts = [f"part {number}" for number in re.findall(r"## Part (\d)", lesson(name).script("en"))]
    for omit in (*marked(name), "reflection", *parts):
        cut = cut_as_advised(name, [omit])
        left = {question.id for question in staff_key(name).questions} - set(cut.omitted)
        assert omit in cut.omitted or omit in parts
        assert len({tuple(cell.kind for cell in cut.cells(lang)) for lang in LANGUAGES}) == 1, omit
        for lang in LANGUAGES:
            stubs, solved = as_script(cut.cells(lang)), as_script(cut.cells(lang, solved=True))
            (tmp_path / f"{omit} {lang}.py").write_text(stubs, encoding="utf-8")
            (tmp_path / f"{omit} {lang} solved.py").write_text(solved, encoding="utf-8")
            assert set(re.findall(r'grader\.check\("(\w+)"', stubs)) == left, omit
            assert stubs.endswith("grader.check_submission()\n")
            assert "<!--" not in stubs
            for gone in cut.omitted:
                assert not re.search(
                    rf"\b{gone}\b" if "_" in gone else rf"`{gone}`|^{gone} =", stubs, re.M
                ), omit
            headings = [(word.lower(), number) for word, number in HEADING.findall(stubs)]
            for word in dict(headings):
                numbers = [int(number) for other, number in headings if other == word]
                assert numbers == list(range(1, len(numbers) + 1)), omit
            assert {(word.lower(), number) for word, number in REFERENCE.findall(stubs)} <= set(headings), (
                omit
            )
    undefined = python("-m", "ruff", "check", "--isolated", "--no-cache", "--select", "F821", cwd=tmp_path)
    assert undefined.returncode == 0, undefined.stdout


@pytest.mark.parametrize("name", bundled_assignments())
@pytest.mark.parametrize("lang", LANGUAGES)
def test_omitting_nothing_changes_nothing(name, lang):
    assert cut_lesson(lesson(name), staff_key(name), []).cells(lang) == Handout().cells(lesson(name), lang)


@pytest.mark.parametrize(
    ("name", "omit", "cause"),
    [
        ("cell", "sigmoid", "lstm_gates needs sigmoid"),
        ("gradients", "lstm_backward", "gradient_by_distance needs lstm_backward"),
        ("gradients", "clip_gradients", "why_clipping_fails needs plot_recall"),
        ("variants", "regu_step", "regu_param_count needs regu_step, to which its text refers"),
        ("sentiment", "Classifier", "train needs Classifier"),
        ("variants", "sigmoid", "sigmoid is pasted from an earlier assignment"),
        ("cell", "concat_from", "Did you mean 'concat_form'?"),
        ("cell", "part 9", "part 4, part 5."),
    ],
)
def test_a_cut_that_cannot_be_made_stops_the_build(name, omit, cause, tmp_path):
    (tmp_path / "course.toml").write_text(course_of(name, [omit]).text)
    done = CliRunner().invoke(
        main, ["build", name, f"--course={tmp_path}/course.toml", f"--out={tmp_path}/out"]
    )
    assert (done.exit_code, (tmp_path / "out").exists()) == (2, False)
    assert f"course.toml: [{name}] omit: " in done.output
    assert cause in done.output


def test_a_reflection_with_points_is_not_cut_unasked():
    assert course_of("cell", ["part 4"]).key_for(find_assignment("cell")).written == ()
    with pytest.raises(InputError, match="reflection needs hold_marker, marker_effect"):
        course_of("cell", ["part 4"], "points.reflection = 5").key_for(find_assignment("cell"))


def test_a_reference_follows_its_question():
    cut = cut_lesson(
        lesson("variants"), staff_key("variants"), ["gru_forward", "sequence_summary"], ["reflection"]
    )
    english, indonesian = (
        " ".join(" ".join(c.source for c in cut.cells(lang)).split()) for lang in ("en", "id")
    )
    assert "### Question 7: `lstm_from_keras`" in english
    assert "as in Question 9. The arrays are those of Questions 7 and 8." in english
    assert "Soal 7 dan 8" in indonesian


def test_an_omitted_question_is_nowhere_in_the_release_or_the_results(tmp_path):
    (tmp_path / "course.toml").write_text(course_of("cell", ["concat_form", "rnn_param_count"]).text)
    built = python("-m", "lstmkit", "build", "cell", "--course", "course.toml", "--out", "out", cwd=tmp_path)
    assert "Left out: concat_form, rnn_param_count\nThat leaves 89 points." in built.stdout
    student = tmp_path / "out/student"
    assert key_from_bytes((student / "lstmcheck/public.key").read_bytes()).max_score == 89
    assert [path for path in student.rglob("*.*") if b"concat_form" in path.read_bytes() + bytes(path)] == []
    tests = [name for name in zipfile.ZipFile(tmp_path / "out/autograder.zip").namelist() if "tests/" in name]
    assert len(tests) == 14
    assert "14 failed" in python("-m", "pytest", "-q", cwd=student).stdout

    # The uncut notebook, in which an answer leans on an omitted one that is wrong.
    book = sign(notebook("cell", solved=True))
    edit(book, "return hidden_size * (input_size + hidden_size + 2)", "return 0")
    edit(
        book,
        "4 * hidden_size * (input_size + hidden_size + 2)",
        "4 * rnn_param_count(input_size, hidden_size)",
    )
    nbformat.write(book, tmp_path / "ani.ipynb")
    python("-m", "lstmkit", "grade", "out/autograder.zip", "ani.ipynb", "--out", "marks", cwd=tmp_path)
    results = json.loads((tmp_path / "marks/results.json").read_bytes())
    assert [(one["status"], one["score"], one["notes"]) for one in results["students"]] == [
        ("graded", 89, [])
    ]
    for path in ("results.json", "grades.csv", results["students"][0]["page"]):
        assert "concat_form" not in (tmp_path / "marks" / path).read_text("utf-8")
    # The report keeps all of a student's code, since a marked answer may call any of it.
    report = (tmp_path / "marks/report.html").read_text("utf-8")
    assert "concat_form" not in re.sub(r'"code":{[^}]*}|def concat_form', "", report)


def cut_notebook(name, lang, omit, solved):
    course, assignment = course_of(name, omit), find_assignment(name)
    key, handout = course.key_for(assignment), Handout.of(course, assignment)
    book = nbformat.reads(
        student_files(assignment, key, lang, handout)[f"{name}.ipynb"].decode(), as_version=4
    )
    for cell, answer in zip(book.cells, handout.cut.cells(lang, solved), strict=True):
        if answer.kind == "code":
            cell.source = answer.source
    return sign(book), key


CUTS = [
    ("cell", "id", ["concat_form", "hold_marker", "part 5"], 77),
    ("gradients", "en", ["part 3", "part 5", "why_clipping_fails"], 82),
    ("variants", "id", ["part 2", "sequence_summary", "part 5", "what_opens_the_shortcut"], 62),
    ("forecast", "en", ["part 2"], 88),
    ("sentiment", "id", ["macro_f1", "part 3", "part 4"], 80),
]


@pytest.mark.parametrize(("name", "lang", "omit", "most"), CUTS)
def test_a_solved_cut_notebook_runs_and_gets_full_marks(name, lang, omit, most, tmp_path):
    book, key = cut_notebook(name, lang, omit, solved=True)
    nbformat.write(book, tmp_path / f"{name}.ipynb")
    execute(book, tmp_path, without(tmp_path / "site", "lstmkit", "otter"))
    assert not re.search("Skipped for now|Dilewati dahulu", shown(*book.cells))
    assert re.search(rf"{len(key.marked)} (of|dari) {len(key.marked)}", shown(book.cells[-1]))

    nbformat.write(book, tmp_path / f"{name}.ipynb")
    (tmp_path / "course.toml").write_text(course_of(name, omit).text)
    python(
        "-m", "lstmkit", "grade", name, f"{name}.ipynb", "--course=course.toml", "--out=marks", cwd=tmp_path
    )
    results = json.loads((tmp_path / "marks/results.json").read_bytes())
    assert results["max_score"] == most
    assert [(one["status"], one["score"], one["notes"]) for one in results["students"]] == [
        ("graded", most, [])
    ]


@pytest.mark.parametrize(("name", "lang", "omit", "most"), CUTS)
def test_a_cut_skeleton_earns_nothing_with_no_replay_and_no_flag(name, lang, omit, most, monkeypatch):
    book, key = cut_notebook(name, lang, omit, solved=False)
    if name == "cell":
        edit(
            book,
            "every element of z.\n    return ..." if lang == "en" else "elemen z.\n    return ...",
            "\n    return z",
        )
    monkeypatch.setattr(marking.Marking, "_replay", lambda *_, **__: pytest.fail("replayed"))
    marks = marking.mark(read_document("a.ipynb", nbformat.writes(book).encode()), key, PlainLauncher(), lang)
    assert (sum(verdict.score for verdict in marks.questions.values()), marks.review) == (0, ())
