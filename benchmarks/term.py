"""What `lstmkit term` costs for a made-up class with five assignments and an exam.

python benchmarks/term.py STUDENTS [FOLDER]
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from lstmkit.suites.outcomes import TESTED_BY

from lstmkit.assignment import bundled_assignments
from lstmkit.demo_term import TERM_TEXT
from lstmkit.made_up import FAMILY_NAMES, GIVEN_NAMES

SECTION_SIZE = 70
MISTAKES = ("gate-order", "one-bias", "time-major", "state-not-carried")


def student(index: int, questions: list[str], chance: random.Random) -> dict[str, Any]:
    number, wrong = str(99_000_001 + index), chance.sample(questions, chance.randrange(len(questions) // 2))
    marks = {
        name: {"score": 0, "max_score": 5, "mistakes": [chance.choice(MISTAKES)], "message": "Wrong. " * 40}
        if name in wrong
        else {"score": 5, "max_score": 5, "mistakes": [], "message": "Right."}
        for name in questions
    }
    return {
        "id": str(index),
        "name": f"{GIVEN_NAMES[index % len(GIVEN_NAMES)]} {FAMILY_NAMES[index % len(FAMILY_NAMES)]}",
        "numbers": [number, f"{number}@made-up.example"],
        "student_number": number,
        "section": f"K{index // SECTION_SIZE + 1}",
        "status": "graded" if chance.random() < 0.99 else "needs_review",
        "score": 5 * (len(questions) - len(wrong)),
        "questions": marks,
    }


def main(size: int, folder: Path) -> None:
    chance, names = random.Random(0), bundled_assignments()
    for name in names:
        questions = [question for tested in TESTED_BY[name].values() for question in tested]
        students = [student(index, questions, chance) for index in range(size) if chance.random() < 0.97]
        results = {"format": 1, "assignment": name, "max_score": 5 * len(questions), "students": students}
        (folder / name).mkdir(parents=True)
        (folder / name / "results.json").write_text(json.dumps(results))
    exam = (f"{99_000_001 + index},{chance.randint(20, 100)}\n" for index in range(size))
    (folder / "exam.csv").write_text("NIM,exam\n" + "".join(exam))
    weights = "".join(f"{name} = {40 / len(names)}\n" for name in names)
    (folder / "course.toml").write_text(TERM_TEXT.replace("cell = 40\n", weights))
    options = ["--marks", "exam.csv", "--course", "course.toml", "--out", "term"]
    subprocess.run([sys.executable, "-m", "lstmkit", "term", *names, *options], cwd=folder, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"CPU {used.ru_utime + used.ru_stime:.1f} s, peak memory {used.ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 200, Path(sys.argv[2] if sys.argv[2:] else scratch))
