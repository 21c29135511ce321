import csv
import json

from click.testing import CliRunner

from lstmkit import demo, made_up, sandbox
from lstmkit.assignment import find_assignment
from lstmkit.cli import main


def test_the_demo_takes_a_messy_class_to_a_filled_worksheet(desk, monkeypatch):
    monkeypatch.chdir(desk.root)
    result = CliRunner().invoke(main, ["demo"])
    assert result.exit_code == 0, result.output
    for name in ("demo/results/report.html", "demo/release/student/cell.ipynb", "demo/term/term.html"):
        assert name in result.output
        assert (desk.root / name).is_file()

    students = json.loads((desk.root / "demo/results/results.json").read_bytes())["students"]
    status = {int(student["id"]): student["status"] for student in students}
    assert {id for id in status if status[id] == "unreadable"} == {113, 116}
    assert {id for id in status if status[id] == "needs_review"} == {107, 110, 128, 142, 143}
    with (desk.root / "demo/results/gradebook.csv").open(encoding="utf-8-sig") as file:
        grades = {int(row["Identifier"].split()[1]): row["Grade"] for row in csv.DictReader(file)}
    assert len(grades) == 60
    assert {id for id in grades if not grades[id]} == {113, 116, 131}
    assert {grades[id] for id in (104, 122, 125, 128, 134, 137, 138, 146)} == {"100"}
    assert (grades[107], grades[110], grades[119]) == ("95", "95", "0")
    assert {int(student["id"]) for student in students if student["penalty"]} == {149, 152}
    with (desk.root / "demo/term/term.csv").open(encoding="utf-8-sig") as file:
        term = {row["student_number"]: row for row in csv.DictReader(file)}
    assert len(term) == 60
    assert (term["99000004"]["cell"], term["99000013"]["cell"]) == ("100", "unmarked")


def test_the_demo_runs_again_and_without_confinement(desk, monkeypatch):
    monkeypatch.setattr(sandbox, "can_confine", lambda: False)
    monkeypatch.setattr(demo, "messy_class", lambda *what: list(made_up.students(*what, 1)))
    for _ in range(2):
        result = CliRunner().invoke(main, ["demo", "--out", str(desk.out)])
        assert result.exit_code == 0, result.output
        assert "--unconfined" in result.output
        assert "1 graded" in result.output


def test_the_demo_leaves_a_folder_of_other_files_alone(desk):
    desk.write("out/mine.txt", "mine")
    result = CliRunner().invoke(main, ["demo", "--out", str(desk.out)])
    assert (result.exit_code, desk.files()) == (2, {"out/mine.txt": b"mine"})


def test_no_two_made_up_students_share_an_answers_text_or_a_plot(key):
    cell = find_assignment("cell")
    works = made_up.students(cell, made_up.Author(cell, key), 20)
    cells = [c for work in works for c in json.loads(work.files["cell.ipynb"])["cells"]]
    answers = ["".join(c["source"]) for c in cells if "np.exp(-z))  #" in "".join(c["source"])]
    plots = [output["data"]["image/png"] for c in cells for output in c.get("outputs", ())]
    assert len(set(answers)) == len(answers) > 10
    assert len(set(plots)) == 20
