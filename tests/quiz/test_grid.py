"""The grid's record, which is the answer table itself."""

import csv
import json
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lstmkit.core.errors import InputError
from lstmkit.desk.edits import Refused
from lstmkit.quiz.grid import Grid, start_marks
from lstmkit.quiz.record import read_quiz
from lstmkit.sheets import csv_bytes
from lstmkit.swap import Swap

ANI, SIOBHAN = "13522001", "13522002"
F1, I1 = "lstm_steps.f1", "lstm_steps.i1"


@pytest.fixture
def grid(folder):
    start_marks(folder, folder / "marks")
    return Grid(folder / "marks")


def enter(grid, id, column, entry, was=""):
    code = grid.news(opened=id)["sheet"]["code"]
    grid.edit({"action": "enter", "id": id, "code": code, "column": column, "entry": entry, "was": was})


def rows(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file, delimiter=separator)}


def scores(out):
    return {one["id"]: one["score"] for one in json.loads((out / "results.json").read_bytes())["students"]}


def test_an_entry_is_in_the_table_at_once_and_the_marks_follow(grid, folder, run):
    answer = read_quiz(folder).students[0].items[0].answers["f1"]
    assert (scores(grid.out), grid.is_behind) == ({}, False)
    enter(grid, ANI, F1, f"{answer:.3f}".replace(".", ","))
    enter(grid, SIOBHAN, I1, "-")
    assert (rows(folder / "answers.csv")[SIOBHAN][I1], grid.is_behind) == ("-", True)
    assert Grid(grid.out).is_behind  # as after a killed server
    grid.catch_up()
    grid.refresh()
    assert (scores(grid.out), grid.is_behind, grid.problem) == ({ANI: 2.5, SIOBHAN: 0}, False, "")
    assert run("grade", folder, folder / "answers.csv", "--out", folder.parent / "again").exit_code == 0
    assert scores(folder.parent / "again") == scores(grid.out)


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text("019.,;-=+\"/ '−", max_size=8))
def test_whatever_is_typed_is_kept_and_is_never_a_formula(grid, folder, typed):
    enter(grid, ANI, F1, typed, was=grid.news(opened=ANI)["sheet"]["entries"][0])
    cell = rows(folder / "answers.csv")[ANI][F1]
    assert cell in (typed.strip(), f"'{typed.strip()}")
    assert not cell.startswith(("=", "+", "-=", "-+"))


def test_an_entry_that_was_not_seen_is_not_replaced(grid, folder):
    enter(Grid(grid.out), ANI, F1, "0.4")
    with pytest.raises(Refused):
        enter(grid, ANI, F1, "0.5")
    enter(grid, ANI, I1, "0.6")
    assert [rows(folder / "answers.csv")[ANI][title] for title in (F1, I1)] == ["0.4", "0.6"]


def test_a_lecturers_own_table_keeps_its_form_and_is_copied_first(folder, run, tmp_path):
    columns, own, out = read_quiz(folder).columns, tmp_path / "form.csv", tmp_path / "marks"
    blank = [""] * (len(columns) - 1)
    table = [["Time", "id", *reversed(columns)], ["9:40", ANI, *blank, "0,4", ""]]
    own.write_bytes(before := csv_bytes(table, ";", "\n", bom=False))
    assert run("grade", folder, own, "--out", out).exit_code == 0
    enter(grid := Grid(out), SIOBHAN, F1, "-0,25")
    assert own.read_bytes().startswith(before)
    assert rows(own, ";")[SIOBHAN][F1] == "-0,25"
    enter(grid, SIOBHAN, I1, "1")
    assert [copy.read_bytes() for copy in (out / "edited").iterdir()] == [before]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["form.csv", "marks", "quiz"]


def test_entries_that_a_spreadsheet_saves_over_are_kept_aside(grid, folder):
    old = (folder / "answers.csv").read_bytes()
    enter(grid, ANI, F1, "0.4")
    (folder / "answers.csv").write_bytes(old)
    grid.refresh()
    (copy,) = (grid.out / "edited").iterdir()
    assert (rows(copy)[ANI][F1], str(copy) in grid.news()["warning"]) == ("0.4", True)


def test_a_spare_sheet_is_given_to_somebody_and_taken_back(grid, folder):
    code = read_quiz(folder).spares[0].code
    enter(grid, ANI, F1, "0.4")
    for id, name, why in [
        (ANI, "", "answers on the sheet"),
        ("9", "", "not on the roster"),
        ("-", "B", "number"),
    ]:
        with pytest.raises(Refused) as refused:
            grid.edit({"action": "assign", "id": id, "name": name, "code": code})
        assert why in refused.value.why("en")
    grid.edit({"action": "assign", "id": SIOBHAN, "name": "", "code": code})
    enter(grid, SIOBHAN, F1, "0.7")
    sheet = grid.news(opened=SIOBHAN)["sheet"]
    assert sheet["code"] == rows(folder / "answers.csv")[SIOBHAN]["sheet"] == code
    grid.edit({"action": "clear", "id": SIOBHAN, "code": code, "was": list(sheet["entries"])})
    assert set(rows(folder / "answers.csv")[SIOBHAN].values()) == {SIOBHAN, "Siobhán O'Brien", ""}
    assert [rows(copy)[SIOBHAN][F1] for copy in (grid.out / "edited").iterdir()] == ["0.7"]


def test_a_second_row_is_for_the_sheet_that_marking_takes_it_for(grid, folder):
    quiz = read_quiz(folder)
    with (folder / "answers.csv").open("a", encoding="utf-8") as file:
        file.write(f"{ANI},Ani Wijaya,{quiz.spares[0].code}\n{ANI},Ani Wijaya\n")
    grid.refresh()
    enter(grid, ANI, F1, "0.4")
    assert rows(folder / "answers.csv")[ANI]["sheet"] == ""
    assert grid.news(opened=ANI)["sheet"]["code"] == quiz.students[0].code


def test_nothing_is_saved_into_a_faulty_table_or_while_the_quiz_is_made(grid, folder):
    path = folder / "answers.csv"
    sound = path.read_bytes()
    with Swap(folder, ()).staging(), pytest.raises(InputError, match="Another lstmkit"):
        enter(grid, ANI, F1, "0.4")
    enter(grid, ANI, I1, "0.5")
    assert rows(path)[ANI][F1] == ""
    path.write_bytes(sound + b'"9')
    with pytest.raises(InputError, match="line 5"):
        enter(grid, ANI, F1, "0.4")
    assert path.read_bytes() == sound + b'"9'


def test_the_folders_may_move_together_but_take_no_other_quiz(grid, folder, run, tmp_path):
    moved = folder.rename(tmp_path / "moved")
    enter(Grid(moved / "marks"), ANI, F1, "0.4")
    record = json.loads((moved / "quiz.json").read_bytes())
    (moved / "quiz.json").write_text(json.dumps(record | {"seed": "another"}))
    with pytest.raises(InputError, match="another quiz"):
        Grid(moved / "marks")
    assert "marks of another quiz" in run("review", moved, "--no-browser").output


def test_an_entry_is_saved_while_new_marks_are_put_in_place(grid, folder):
    (grid.out / ".remembered").rename(grid.out / "away")
    enter(grid, ANI, F1, "0.4")
    assert rows(folder / "answers.csv")[ANI][F1] == "0.4"


def test_marks_that_a_killed_run_moved_aside_are_not_started_afresh(grid, folder, run, tmp_path):
    enter(grid, ANI, F1, "-")
    own = shutil.move(folder / "answers.csv", tmp_path / "own.csv")
    assert run("grade", folder, own, "--out", grid.out).exit_code == 0
    (leaving := grid.out / ".lstmkit/leaving").mkdir()
    (grid.out / "results.json").rename(leaving / "results.json")
    start_marks(folder, grid.out)
    assert scores(grid.out) == {ANI: 0}


def test_grading_an_empty_table_points_to_the_grid(folder, run, tmp_path):
    result = run("grade", folder, folder / "answers.csv", "--out", tmp_path / "marks")
    assert (result.exit_code, f"lstmkit review {folder}" in result.output) == (2, True)
