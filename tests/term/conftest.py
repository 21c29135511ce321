import csv
import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

from lstmkit.cli import main

COURSE = "[term.weights]\ncell = 25\ngradients = 75\n[term.letters]\nB = 65\nA = 80\nE = 0\n"


@dataclass
class Office:
    """A lecturer's folder, with made-up results."""

    root: Path

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    @staticmethod
    def student(id, name, score, typed="", **more):
        return {
            **{"id": id, "name": name, "source": f"{name}_{id}_assignsubmission_file/x.ipynb", "notes": []},
            **{"status": "unreadable" if score is None else "graded", "score": score},
            **{"student_number": typed, "questions": {}, **more},
        }

    def results(self, folder, *students, assignment=None, most=100, **more):
        head = {"format": 1, "assignment": assignment or folder, "max_score": most}
        self.write(f"marks/{folder}/results.json", json.dumps(head | {"students": students} | more))

    def run(self, course=COURSE, sheet=None, lang="en"):
        self.write("course.toml", course)
        options = ["--course", self.root / "course.toml", "--out", self.root / "out", "--lang", lang]
        if sheet is not None:
            self.write("sheet.csv", sheet)
            options += ["--marks", self.root / "sheet.csv"]
        folders = sorted(self.root.glob("marks/*"))
        return CliRunner().invoke(main, list(map(str, ["term", *folders, *options])))

    def term(self, *arguments, **options):
        """The rows of term.csv, by student number."""
        result = self.run(*arguments, **options)
        assert result.exit_code == 0, (result.output, result.exception)
        self.said = result.output
        with (self.root / "out/term.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student_number"]: row for row in csv.DictReader(file)}

    def marks(self, *arguments, **options):
        """Each row's marks, total and letter, as words."""
        rows = self.term(*arguments, **options)
        return {number: " ".join(list(row.values())[3:-1]).strip() for number, row in rows.items()}

    def refusal(self, *arguments, **options):
        result = self.run(*arguments, **options)
        assert result.exit_code == 2, (result.output, result.exception)
        return result.output


@pytest.fixture
def office(tmp_path):
    return Office(tmp_path)
