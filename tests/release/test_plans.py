"""Each path of the teaching plan, from its releases to a term's total."""

import csv
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from lstmkit.assignment import find_assignment
from lstmkit.cli import Commands
from lstmkit.course import load_course
from release.helpers import lesson

ROOT = Path(__file__).parents[2]
PLANS = {
    "one-week": ({"cell": 82}, 30),
    "three-weeks": ({"cell": 89, "gradients": 91, "forecast": 110}, 40),
    "full": ({"cell": 100, "gradients": 100, "variants": 100, "forecast": 110, "sentiment": 110}, 40),
}


def lstmkit(command):
    done = CliRunner().invoke(Commands(), shlex.split(command, comments=True))
    assert done.exit_code == 0, done.output


def fill(path, column, value):
    with open(path, encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
        rows = list(csv.DictReader(file))
    with open(path, "w", encoding="utf-8", newline="") as file:  # noqa: PTH123
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | {column: value} for row in rows)


@pytest.mark.parametrize("plan", PLANS)
def test_perfect_notebooks_and_a_blank_quiz_earn_the_notebooks_weight(plan, tmp_path, monkeypatch):
    maxima, weight = PLANS[plan]
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/plans" / plan, tmp_path / plan))
    for name, most in maxima.items():
        lstmkit(f"build {name} --course course.toml --out release/{name}")
        assert f"**Total:** {most} points" in Path(f"release/{name}/student/{name}.py").read_text("utf-8")
        uncut = lesson(name).script("en", solved=True).replace('STUDENT_ID = ""', 'STUDENT_ID = "13522001"')
        Path(f"{name}.py").write_text(uncut.replace('reflection = """', 'reflection = """Made up.'), "utf-8")
        lstmkit(f"grade {name} {name}.py --course course.toml --out marks/{name}")
        (student,) = json.loads(Path(f"marks/{name}/results.json").read_bytes())["students"]
        assert (student["status"], student["score"]) == ("graded", min(most, 100))
        if most > 100:
            fill(f"marks/{name}/written.csv", "score", "10")
            lstmkit(f"grade {name} {name}.py --course course.toml --out marks/{name}")

    Path("class.csv").write_text("NIM;Nama\n13522001;Ani Wijaya\n")
    command = Path("quiz.sh").read_text().replace("\\\n", "").splitlines()[-1].removeprefix("lstmkit ")
    lstmkit(f"{command} --spares 0 --variants 1")
    fill("quiz/answers.csv", "lstm_steps.f1", "-")
    lstmkit("grade quiz quiz/answers.csv --out marks/quiz")
    assert json.loads(Path("marks/quiz/results.json").read_bytes())["max_score"] == 100

    lstmkit(f"term {' '.join(f'marks/{name}' for name in [*maxima, 'quiz'])} --course course.toml --out term")
    (row,) = csv.DictReader(Path("term/term.csv").read_text("utf-8-sig").splitlines())
    assert float(row["total"]) == weight


def test_the_page_shows_the_real_refusal(tmp_path):
    (tmp_path / "course.toml").write_text('[cell]\nomit = ["marker_effect"]')
    with pytest.raises(Exception, match="omit:") as refusal:
        load_course(tmp_path / "course.toml").key_for(find_assignment("cell"))
    assert re.sub(".*course.toml", "", str(refusal.value)) in (ROOT / "docs/en/staff/plan.md").read_text(
        "utf-8"
    )
