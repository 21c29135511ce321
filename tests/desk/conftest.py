import csv
import json
import subprocess
import sys
from dataclasses import replace
from hashlib import sha256

import pytest

from lstmkit.core.key import RubricItem
from lstmkit.core.text import Text
from lstmkit.grading import MarkedClass, settle_class
from report.classroom import KEY, student, unreadable, wrong

RUBRIC = (RubricItem("plot", Text("Reads the plot."), 0.6), RubricItem("why", Text("Says why."), 0.4))
ANSWER = r"It is $\sigma(z)$, for $5 or $6. <img src=x> $\nope$"
ESSAY = replace(KEY.written[0], points=5, rubric=RUBRIC, model_answer=Text("It fades as $f^t$."))


class Folder:
    """A made-up class's results. Automatic marks are out of 8, and the essay is out of 5."""

    def __init__(self, out):
        self.out, self.servers = out, []
        flagged = {"status": "needs_review", "notes": (Text("first is odd."),)}
        pair = {"group": "Tim", "digest": "pair", "written": {"essay": "Together."}, "section": "K2"}
        self.students = {
            "ani": student("Ani", wrong(), section="K1", written={"essay": ANSWER}, **flagged),
            "budi": student("Budi", section="K1"),
            "citra": student("Citra", **pair),
            "dewi": student("Dewi", **pair),
            "eko": unreadable("Eko", notes=(Text("It is a PDF."),)),
            "fajar": student("Fajar", section="K2"),
        }
        self.students = {
            id: replace(one, digest=sha256(one.digest.encode()).hexdigest())
            for id, one in self.students.items()
        }
        self.grade()

    def grade(self, points=5):
        key = replace(KEY, written=(replace(ESSAY, points=points),))
        settle_class(MarkedClass(key, tuple(self.students.values())), self.out)

    def serve(self, out=None):
        command = [sys.executable, "-m", "lstmkit", "review", out or self.out, "--no-browser"]
        self.servers.append(server := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        server.stdout.readline()
        return server.stdout.readline().strip()

    def rows(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def scores(self):
        return {
            one["id"]: one["score"]
            for one in json.loads((self.out / "results.json").read_bytes())["students"]
        }


@pytest.fixture
def marks(tmp_path):
    folder = Folder(tmp_path / "marks")
    yield folder
    for server in folder.servers:
        server.kill()
        server.communicate()
