"""Made-up submissions, downloads and gradebooks, for an assignment of two questions."""

import csv
import io
import json
import re
import zipfile
from html import unescape
from pathlib import Path

from lstmkit import intake
from lstmkit.core.key import Key, Question
from lstmkit.core.text import Lesson, Text
from lstmkit.lms import LMSS

TITLE = Text("Cell", "Sel")
STUBS = {
    "sigmoid": "def sigmoid(z):\n    return ...",
    "lstm_state": "def lstm_state(gates, c):\n    return ...",
}
KEY = Key("cell", TITLE, tuple(Question(id, 50, Lesson("cell", id, TITLE)) for id in STUBS), stubs=STUBS)
MOODLE = Path(__file__).parent / "lms" / "moodle"
PDF = b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"


def cells(number="", name="", answer="z", answered=2):
    code = [stub.replace("...", answer) if i < answered else stub for i, stub in enumerate(STUBS.values())]
    return [f"NAME = {name!r}\nSTUDENT_ID = {number!r}", *code]


def script(*args, **options):
    return "\n\n".join(cells(*args, **options)).encode()


def notebook(*args, **options):
    code = [{"cell_type": "code", "source": source, "outputs": []} for source in cells(*args, **options)]
    return json.dumps({"cells": code, "nbformat": 4}).encode()


def release(folder=""):
    """The files that a student is given, untouched."""
    files = {
        "cell.ipynb": notebook(answered=0),
        "cell.py": script(answered=0),
        "test_cell.py": b"import lstmcheck\ndef test_sigmoid(): pass",
        "pytest.ini": b"[pytest]\naddopts = -q",
        "tests/sigmoid.py": b"def test_sigmoid(): pass",
        "lstmcheck/drivers.py": b"def sigmoid(z): return 0",
    }
    return {folder + name: data for name, data in files.items()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, data in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(data)
    return folder


def english(texts, separator=" "):
    return separator.join(text("en") for text in texts)


class Class:
    """A download, taken through every step of intake."""

    def __init__(self, path, books=(), exclude=()):
        download = intake.discover(path, KEY, LMSS, exclude)
        readings = [intake.read(submission, KEY) for submission in download.submissions]
        teams = intake.identify(download.submissions, [reading.identity for reading in readings], books)
        pairs = [(person, reading) for team, reading in zip(teams, readings, strict=True) for person in team]
        self.people = {person.id: person for person, _ in pairs}
        assert len({id.casefold() for id in self.people}) == len(pairs)
        self.readings = {person.id: reading for person, reading in pairs}
        self.sources = {id: reading.source for id, reading in self.readings.items()}
        self.notes = {p.id: english(notes) for p, reading in pairs if (notes := p.notes + reading.notes)}
        self.problems = {id: str(reading.problem) for id, reading in self.readings.items() if reading.problem}
        skipped = [*download.skipped, *(file for reading in readings for file in reading.skipped)]
        self.skipped = {file.path: file.reason("en") for file in skipped}

    def accounts_for(self, path):
        known = [other.removeprefix("d.zip/") for other in (*self.sources.values(), *self.skipped)]
        return any(
            f"{other}/".startswith(f"{path}/") or path.startswith(other.rstrip("/") + "/") for other in known
        )


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def delivered(path):
    """The words on each page of a feedback zip, by the id that Moodle reads from its folder's name."""
    with zipfile.ZipFile(path) as archive:
        pages = {int(name.split("_")[1]): archive.read(name).decode() for name in archive.namelist()}
        assert len(pages) == len(archive.namelist())
    bodies = {id: re.sub(r"<[^>]*>", " ", page.partition("<main>")[2]) for id, page in pages.items()}
    return {id: " ".join(unescape(body).split()) for id, body in bodies.items()}


def grades_in(path):
    """The grades in a Moodle worksheet, by participant."""
    header, *rows = rows_of(path.read_bytes())
    column = next(index for index, title in enumerate(header) if title in ("Grade", "Nilai"))
    return {int(re.sub(r"\D", "", row[0])): row[column] for row in rows if row[column]}


def rows_of(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))
