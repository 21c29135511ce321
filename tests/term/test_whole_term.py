"""Three made-up sections through three assignments to letters, by the commands in the guides."""

import csv
import subprocess
import sys
import zipfile
from pathlib import Path

from downloads import table
from lstmkit.assignment import find_assignment
from lstmkit.key_cache import load_key
from lstmkit.made_up import Author, notebook_bytes

COURSE = """
[late]
per_day = 10
grace_minutes = 15
most = 50

[variants.late]
per_day = 20

[term.weights]
cell = 30
gradients = 30
variants = 40

[term.letters]
A = 80
AB = 73
B = 65
BC = 60
E = 0
"""
# K1 has Moodle in English, K2 has it in Indonesian, and K3 has Canvas.
SECTIONS = {"K1": ("Ani", "Budi"), "K2": ("Citra", "Dewi"), "K3": ("Eko", "Fajar")}
NUMBERS = {name: str(99_000_001 + n) for n, name in enumerate(sum(SECTIONS.values(), ()))}
HEADERS = {
    "K1": ("Identifier", "Full name", "ID number", "Status", "Grade", "Maximum grade"),
    "K2": ("Tanda pengenal", "Nama lengkap", "Nomor ID", "Status", "Nilai", "Nilai maksimum"),
    "K3": ("Student", "ID", "SIS User ID", "Section", "LSTM (7)"),
}
FIRST_IDS = {"cell": 100, "gradients": 200, "variants": 300}
UNDONE = {
    ("Ani", "gradients"): ["clip_gradients"],  # 7 points
    ("Budi", "cell"): ["concat_form"],  # 8
    ("Dewi", "variants"): ["gru_from_keras"],  # 6
}
STATUS = {
    ("Ani", "cell"): "Submitted for grading - 3 mins 5 secs late",
    ("Budi", "cell"): "Submitted for grading - 1 day 2 hours late",
    ("Budi", "gradients"): "Submitted for grading - 6 days 1 hour late",
    ("Citra", "gradients"): "Belum mengajukan - Tugas terlambat pada: 3 hari",
    ("Citra", "variants"): "Dikumpulan untuk dinilai - terlambat 5 jam 2 min - ",
    ("Dewi", "cell"): "Dikumpulan untuk dinilai - terlambat 2 hari 3 jam - ",
    ("Eko", "cell"): "LATE_",
    ("Eko", "gradients"): "EX",
    ("Fajar", "cell"): "LATE_",
}
ABSENT = {("Citra", "gradients"), ("Eko", "gradients")}


def lstmkit(command):
    done = subprocess.run([sys.executable, "-m", "lstmkit", *command.split()], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def download(assignment, section):
    found = find_assignment(assignment)
    author = Author(found, load_key(found))
    rows = [HEADERS[section], *([("Points Possible", "", "", "", "20")] if section == "K3" else [])]
    with zipfile.ZipFile(f"{assignment}/{section}.zip", "w") as archive:
        for name in SECTIONS[section]:
            number, status = NUMBERS[name], STATUS.get((name, assignment), "")
            id = FIRST_IDS[assignment] + int(number[-1])
            if section == "K3":
                rows.append((name, id, number, section, status if status == "EX" else ""))
                path = f"{name.lower()}_{status}{id}_9{id}_{author.file}"
            else:
                rows.append(
                    (f"{'Peserta' if section == 'K2' else 'Participant '}{id}", name, number, status, "", 100)
                )
                path = f"{name}_{id}_assignsubmission_file/{author.file}"
            if (name, assignment) not in ABSENT:
                notebook = author.notebook(name, number, undone=UNDONE.get((name, assignment), ()))
                archive.writestr(path, notebook_bytes(notebook))
    Path(f"{assignment}/{section}.csv").write_bytes(table(rows))


def grade(assignment):
    downloads = " ".join(f"{assignment}/{section}.zip" for section in SECTIONS)
    sheets = " ".join(f"--gradebook {assignment}/{section}.csv" for section in SECTIONS)
    lstmkit(f"grade {assignment} {downloads} {sheets} --course course.toml --out marks/{assignment}")


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def final_grades():
    lstmkit("term marks/cell marks/gradients marks/variants --course course.toml --out term")
    columns = ("section", "cell", "gradients", "variants", "total", "letter")
    return {row["name"]: " ".join(row[title] for title in columns) for row in rows_of("term/term.csv")}


def test_from_downloads_to_letters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("course.toml").write_text(COURSE)
    for assignment in FIRST_IDS:
        Path(assignment).mkdir()
        for section in SECTIONS:
            download(assignment, section)
        grade(assignment)
    assert final_grades()["Eko"] == "K3 100 excused 100 100 "  # no letter until a TA says how late

    with Path("marks/cell/overrides.csv").open("a") as file:
        file.write(
            "104,extension_days,2,Illness,\n105,days_late,3,SpeedGrader,\n106,days_late,0,Power cut,\n"
        )
    grade("cell")
    assert final_grades() == {
        "Ani": "K1 100 93 100 97.9 A",  # within the grace: 30 + 27.9 + 40
        "Budi": "K1 73.6 50 100 77.08 AB",  # 92 less 20%, and the cap: 22.08 + 15 + 40
        "Citra": "K2 100 missing 80 62 BC",  # one day at 20%: 30 + 0 + 32
        "Dewi": "K2 90 100 94 94.6 A",  # three days begun, less two: 27 + 30 + 37.6
        "Eko": "K3 70 excused 100 87.14 A",  # (21 + 40) / 0.7
        "Fajar": "K3 100 100 100 100 A",  # waived
    }
    uploads = {section: rows_of(f"marks/cell/gradebooks/{section}.csv") for section in SECTIONS}
    assert [row["Grade"] for row in uploads["K1"]] == ["100", "73.6"]
    assert [row["Nilai"] for row in uploads["K2"]] == ["100", "90"]
    assert [row["LSTM (7)"] for row in uploads["K3"][1:]] == ["14", "20"]
