"""Made class.tar.xz: a made-up class, as a TA would have left it with lstmkit at commit b852eaa.

It needs that commit's lstmkit. The archive stands for what users have on disk, so never make it anew
to get a test to pass.
"""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import replace
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from lstmkit.assignment import find_assignment, load_key
from lstmkit.authoring.lesson import read_lesson
from lstmkit.made_up import Author, Work, notebook_bytes, write_moodle

ARCHIVE = Path(__file__).resolve().with_name("class.tar.xz")
CELL = find_assignment("cell")
COURSE = """seed = 581204
site = "https://example.edu/lstm"
late_penalty = 10

[cell]
dropped = ["textbook_param_count"]

[cell.points]
lstm_forward = 14
reflection = 5
"""
WRONG = "def rnn_param_count(input_size, hidden_size):\n    return -7"
OVERRIDES = [
    ["104", "rnn_param_count", "1.5", "Right on paper, shown in class", ""],
    ["105", "total", "70", "Marked the PDF by hand", ""],
    ["106", "rnn_param_count", "1", "Half of it is there", ""],
    ["999", "total", "50", "Moved to another section", ""],
]
WRITTEN = {
    "101": ("4.5", 'Good, but say why "o" matters.'),
    "102": ("3", "Cukup jelas — lihat σ(f).\nBaris kedua."),
    "103": ("0", "Off the subject"),
    "104": ("5", ""),
    "106": ("2", "Too short"),
    "108": ("4", "For you both"),
}


def class_of(english, indonesian):
    def work(participant, name, author=english, **options):
        number = str(99_000_000 + participant)
        return Work(
            participant,
            name,
            number,
            {"cell.ipynb": notebook_bytes(author.notebook(name, number, **options))},
        )

    ani = work(101, "Ani Wijaya")
    pair = english.notebook("Hadi Saputra, Indah Halim", "99000108, 99000109")
    return [
        replace(ani, files={"cell.ipynb": run_all(ani.files["cell.ipynb"])}),
        replace(work(102, "Budi Santoso", indonesian), late="2 hours 5 mins late"),
        replace(work(103, "Citra Lestari"), files={"cell.py": solved_script()}),
        work(104, "Dewi Siregar", code=WRONG),
        replace(work(105, "Eko Pratama"), files={"answers.pdf": b"%PDF-1.7\nMade up.\n"}),
        work(106, "Fajar Nasution", code=WRONG),
        work(107, "Gita Ma'ruf", undone=["concat_form", "why_cell_state"]),
        replace(work(108, "Hadi Saputra"), files={"cell.ipynb": notebook_bytes(pair)}),
        replace(work(109, "Indah Halim"), files={}),
    ]


def run_all(data):
    """So that the notebook holds the saved output of that commit's checks."""
    notebook = nbformat.reads(data.decode(), 4)
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": folder}}).execute()
    return nbformat.writes(notebook).encode()


def solved_script():
    script = read_lesson(CELL.lesson).script("en", solved=True)
    return f'{script}\nreflection = "(Made up.) The marker fades."\n'.encode()


def grade():
    options = ["--out", "results", "--course", "course.toml", "--gradebook", "worksheet.csv"]
    subprocess.run([sys.executable, "-m", "lstmkit", "grade", "cell", "class", *options], check=True)
    return {
        student["id"]: student
        for student in json.loads(Path("results/results.json").read_bytes())["students"]
    }


def edit(name, change):
    path = Path("results", name)
    header, *rows = csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline=""))
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([header, *change(rows)])


def anonymous(entry):
    entry.uid = entry.gid = entry.mtime = 0
    entry.uname = entry.gname = ""
    return entry


def main():
    key = load_key(CELL)
    Path("course.toml").write_text(COURSE)
    works = class_of(Author(CELL, key), Author(CELL, key, "id"))
    write_moodle(works, Path("class.zip"), Path("worksheet.csv"))
    shutil.unpack_archive("class.zip", "class")
    grade()
    edit("overrides.csv", lambda _: OVERRIDES)
    edit("written.csv", lambda rows: [[*row[:3], *WRITTEN.get(row[0], ("", "")), ""] for row in rows])
    grade()
    # Two students hand in again. The TA confirms the marks of one, and has yet to look at the other.
    for path in Path("class").glob("*_10[46]_*/cell.ipynb"):
        path.write_bytes(path.read_bytes() + b"\n")
    code = f"v{grade()['104']['digest'][:8]}"
    for name in ("overrides.csv", "written.csv"):
        edit(name, lambda rows: [[*row[:-1], code] if row[0] == "104" else row for row in rows])
    grade()
    with tarfile.open(ARCHIVE, "w:xz") as archive:
        for name in ("course.toml", "worksheet.csv", "class", "results"):
            archive.add(name, filter=anonymous)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as desk:
        os.chdir(desk)
        main()
