"""`lstmkit grade` on a quiz, from the answer table and from Moodle's Responses file."""

import csv
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.quiz.kinds import KINDS
from lstmkit.quiz.record import read_quiz
from lstmkit.quiz.scripts import Answered, _parts
from lstmkit.quiz.verdicts import mark_item
from lstmkit.sheets import csv_bytes

HERE = Path(__file__).parent
ANI, SIOBHAN = "13522001", "13522002"


@pytest.fixture(scope="module")
def quiz(made):
    return read_quiz(made)


def right(paper):
    return {
        f"{item.kind.id}.{box.id}": box.show(item.answers[box.id]).replace(".", ",")
        for item in paper.items
        for box in item.boxes
    }


@pytest.fixture
def grade(made, run, quiz, tmp_path):
    """Gives the students by id, or the error."""

    def grade(rows, *options, header=("id", "name", "sheet", *quiz.columns)):
        table = [header, *([row.get(title, "") for title in header] for row in rows)]
        (tmp_path / "answers.csv").write_bytes(csv_bytes(table))
        result = run("grade", made, tmp_path / "answers.csv", "--out", tmp_path / "marks", *options)
        grade.output = result.output
        if result.exit_code == 2:
            return result.output
        assert result.exit_code == 0, result.exception
        results = json.loads((tmp_path / "marks/results.json").read_bytes())
        assert (results["assignment"], results["max_score"]) == ("quiz", 100)
        return {one["id"]: one for one in results["students"]}

    return grade


def outcome(student):
    return student["status"], student["score"]


def test_right_blank_and_absent(grade, quiz):
    students = grade(
        [{"id": ANI} | right(quiz.students[0]), {"id": SIOBHAN, "lstm_steps.f1": "-"}, {"id": "13522003"}]
    )
    assert {id: outcome(one) for id, one in students.items()} == {
        ANI: ("graded", 100),
        SIOBHAN: ("graded", 0),
    }
    assert "No answers, and so no mark, for: =José" in grade.output


def test_a_mistake_is_named_once_and_followed(grade, quiz, tmp_path):
    item = quiz.students[0].items[0]
    written = {"h2": item.answers["o2"] * item.answers["c2"]}
    row = {"id": ANI} | right(quiz.students[0]) | {f"lstm_steps.{k}": f"{v:.3f}" for k, v in written.items()}
    verdict = grade([row])[ANI]["questions"]["lstm_steps"]
    expected = {"score": 27.5, "mistakes": ["no-output-tanh"], "quantity": "h", "step": 1}
    assert {name: verdict[name] for name in expected} == expected
    assert "but h₂ = o₂ · tanh(c₂) = " in verdict["message"]
    grade([row], "--lang", "id")
    assert "Kemungkinan penyebab" in (tmp_path / f"marks/feedback/{ANI}.html").read_text(encoding="utf-8")


def test_a_repeated_slip_is_told_and_charged_once(grade, quiz):
    item = quiz.students[0].items[0]
    (slip,) = (mistake for mistake in item.kind.mistakes if mistake.id == "candidate-sigmoid")
    written = {f"lstm_steps.{name}": f"{value:.3f}" for name, value in item.with_mistake(slip).items()}
    verdict = grade([{"id": ANI} | right(quiz.students[0]) | written])[ANI]["questions"]["lstm_steps"]
    assert (verdict["score"], verdict["mistakes"]) == (27.5, ["candidate-sigmoid"])
    assert "The same mistake is also in g₂, but it costs only once." in verdict["message"]


def test_doubtful_entries_are_flagged(grade, quiz):
    row = {"id": ANI} | right(quiz.students[0])
    row["lstm_steps.f1"] = "0,2,5"
    row["lstm_steps.i1"] = row["lstm_steps.i1"].removeprefix("0,")
    row["shapes.first"] += ".000"
    ani = grade([row])[ANI]
    assert outcome(ani) == ("needs_review", 95)
    for note, words in zip(
        ani["notes"], ("not one number", "decimal mark", "thousands or decimals"), strict=True
    ):
        assert words in note


def test_a_classmates_numbers_are_a_lead_on_the_copier_only(grade, quiz):
    students = grade([{"id": id} | right(quiz.students[0]) for id in (ANI, SIOBHAN)])
    assert (students[ANI]["notes"], students[SIOBHAN]["status"]) == ([], "needs_review")
    assert f"{quiz.students[0].code} of Ani Wijaya ({ANI})" in students[SIOBHAN]["notes"][0]


def test_a_spare_sheet(grade, quiz):
    spare = quiz.spares[0]
    students = grade(
        [{"id": "9", "name": "Budi", "sheet": spare.code.lower()} | right(spare), {"id": ANI} | right(spare)]
    )
    assert outcome(students["9"]) == ("graded", 100)
    assert f"right for the code {spare.code}" in students[ANI]["notes"][0]


def test_another_name_beside_the_id_is_flagged(grade, quiz):
    ani = grade([{"id": ANI, "name": "Siobhán O'Brien"} | right(quiz.students[0])])[ANI]
    assert outcome(ani) == ("needs_review", 100)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([{"id": "9"}], "line 2: 9 has no sheet of their own"),
        ([{"id": ANI, "sheet": "A1A1A"}], 'no sheet of this quiz has the code "A1A1A"'),
        ([{"id": ANI}, {"id": ANI}], "lines 2 and 3 both hold answers"),
        ([{"name": "Ani"}], "has no student number"),
        ([], "holds no answers yet"),
    ],
)
def test_refused_tables(grade, rows, cause):
    assert cause in grade([row | {"lstm_steps.f1": "0.5"} for row in rows])


def test_a_missing_column_is_no_zero(grade, quiz):
    error = grade([{"id": ANI} | right(quiz.students[0])], header=("id", *quiz.columns[:-1]))
    assert 'has no column "concepts.leakage"' in error


def test_the_gradebook_is_filled_and_overrides_count(grade, quiz, tmp_path):
    (tmp_path / "canvas.csv").write_text(
        f'Student,ID,SIS User ID,Quiz (7)\nPoints Possible,,,10\n"Wijaya, Ani",5,{ANI},\n'
    )
    rows = [{"id": ANI} | right(quiz.students[0])]
    assert outcome(grade(rows, "--gradebook", tmp_path / "canvas.csv")[ANI]) == ("graded", 100)
    (tmp_path / "marks/overrides.csv").write_text(f"id,question,score,reason\n{ANI},shapes,0,why\n")
    grade(rows)
    assert (tmp_path / "marks/gradebook.csv").read_text().splitlines()[-1].endswith(f"{ANI},9")


def responses(quiz, lang, part="part", code=True):
    """Ani's row of a real download, with a question for each item in place of its one."""
    with (HERE / f"moodle/responses-{lang}.csv").open(encoding="utf-8-sig", newline="") as file:
        header, ani, *_ = csv.reader(file)
    row, (_, response, answer) = dict(zip(header[:-3], ani, strict=False)), header[-3:]
    for number, paper in enumerate(quiz.bank[6:12], 1):
        for title, first in ((response, paper.code if code else ""), (answer, paper.code)):
            parts = enumerate([first, *right(paper).values()], 1)
            row[title.replace("1", str(number))] = "; ".join(f"{part} {n}: {entry}" for n, entry in parts)
    return row


def without_right_answers(row):
    return [title for title in row if not title.startswith(("Right", "Jawaban benar"))]


@pytest.mark.parametrize(("lang", "part"), [("en", "part"), ("en", "bagian"), ("id", "bagian")])
def test_responses(grade, quiz, lang, part):
    row = responses(quiz, lang, part)
    assert outcome(grade([row], header=without_right_answers(row))[ANI]) == ("graded", 100)


def test_a_code_that_was_not_selected(grade, quiz):
    row = responses(quiz, "en", code=False)
    assert outcome(grade([row], header=list(row))[ANI]) == ("graded", 100)
    assert "download it again with the right answers" in grade([row], header=without_right_answers(row))
    row = responses(quiz, "en") | {"Response 1": row["Response 1"]}
    assert outcome(grade([row], header=without_right_answers(row))[ANI]) == ("needs_review", 70)


def test_the_first_of_two_attempts_is_marked(grade, quiz):
    row = responses(quiz, "en")
    assert outcome(grade([row | {"Response 1": "-"}, row], header=list(row))[ANI]) == ("needs_review", 70)


def test_another_quizs_responses_are_refused(made, run, tmp_path):
    result = run("grade", made, HERE / "moodle/responses-id.csv", "--out", tmp_path / "marks")
    assert (result.exit_code, "has a code of this quiz" in result.output) == (2, True)


@given(st.lists(st.text("0123456789,./;- ").map(str.strip), min_size=1, max_size=13))
def test_a_response_splits_into_what_was_typed(entries):
    response = "; ".join(f"bagian {n}: {entry}" for n, entry in enumerate(entries, 1))
    assert _parts(response.strip()) == dict(enumerate(entries, 1))


def test_a_typed_part_does_not_shift_the_boxes():
    assert _parts("part 1: X; part 2: 5; part 3: 6; part 3: 7") == {}


def test_points_in_a_course_file_are_not_ignored(grade, quiz, tmp_path):
    (tmp_path / "course.toml").write_text("[quiz.points]\nshapes = 50\n")
    rows = [{"id": ANI} | right(quiz.students[0])]
    assert "[quiz] would have no effect" in grade(rows, "--course", tmp_path / "course.toml")


@pytest.mark.parametrize("lang", ["en", "id"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_wrong_box_is_worded(kind, lang):
    item = KINDS[kind].variant("made-up")
    entries = {box.id: str(item.answers[box.id] % 2 + 1 if box.choices else 4321) for box in item.boxes}
    verdict = mark_item(Answered(item, "", entries), 10, lang).verdict
    assert (verdict.score, len(verdict.message.splitlines())) == (0, len(item.boxes))
    assert not set(verdict.message) & set("${}*@")


def test_sharing_a_mistake_is_no_lead(grade, quiz):
    rows = []
    for paper in quiz.students[:2]:
        item = paper.items[0]
        made = item.with_mistake(item.kind.mistakes[0])
        rows.append({"id": paper.owner.id} | {f"lstm_steps.{box}": f"{v:.3f}" for box, v in made.items()})
    marked = [(one["questions"]["lstm_steps"]["mistakes"], one["notes"]) for one in grade(rows).values()]
    assert marked == [(["no-output-tanh"], [])] * 2
