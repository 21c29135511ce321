import csv
import json
import signal
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

from lstmkit.assignment import find_assignment
from lstmkit.cli import main
from lstmkit.key_cache import load_key

# Made-up answers to three small questions of `cell`, worth 5, 3 and 4 points.
SIGMOID = "import numpy as np\ndef sigmoid(z):\n    return 1 / (1 + np.exp(-z))\n"
RNN_COUNT = "def rnn_param_count(d, h):\n    return h * (d + h + 2)\n"
LSTM_COUNT = "def lstm_param_count(d, h):\n    return 4 * rnn_param_count(d, h)\n"


@dataclass
class Desk:
    """A TA's folder, with the submissions in `class` and the results in `out`."""

    root: Path
    answers = SIGMOID + RNN_COUNT + LSTM_COUNT

    @property
    def out(self):
        return self.root / "out"

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def hand_in(self, student, code=answers):
        return self.write(f"class/{student}/cell.py", code)

    def course(self, text):
        return "--course", self.write("course.toml", text)

    def arguments(self, *options, assignment="cell", submissions="class"):
        return list(map(str, ["grade", assignment, self.root / submissions, "--out", self.out, *options]))

    def run(self, *options, **what):
        return CliRunner().invoke(main, self.arguments("--jobs", 1, *options, **what))

    def grade(self, *options, **what):
        """Each student's record in results.json, by id."""
        result = self.run(*options, **what)
        assert result.exit_code == 0, (result.output, result.exception)
        self.said = " ".join(result.output.split())
        return self.students()

    def refusal(self, *options, **what):
        """The message. Nothing may have changed."""
        before = self.files()
        result = self.run(*options, **what)
        assert result.exit_code == 2, (result.output, result.exception)
        assert self.files() == before
        return result.output

    def students(self):
        return {s["id"]: s for s in json.loads((self.out / "results.json").read_bytes())["students"]}

    def table(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def files(self):
        found = (path for path in self.root.rglob("*") if path.is_file() and path.name != "lock")
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in found}


@pytest.fixture(scope="session")
def key():
    return load_key(find_assignment("cell"))


@pytest.fixture
def desk(tmp_path, key):
    handler = signal.getsignal(signal.SIGTERM)
    yield Desk(tmp_path)
    signal.signal(signal.SIGTERM, handler)
