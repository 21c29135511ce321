"""Times the default quiz for a made-up class, made and then marked: `python -m benchmarks.quiz [STUDENTS]`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from lstmkit.quiz.item import Item
from lstmkit.quiz.record import read_quiz
from lstmkit.sheets import csv_bytes


def timed(*words: object) -> None:
    before, start = os.times(), time.perf_counter()
    subprocess.run([sys.executable, "-m", "lstmkit", *map(str, words)], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{words[0]}: {time.perf_counter() - start:.1f} s, {cpu:.1f} s of CPU")


def with_one_slip(item: Item, rng: Random) -> dict[str, float]:
    """A stray number in one box, and honest work from there on."""
    slipped = rng.choice(item.boxes)
    written: dict[str, float] = {}
    for box in item.boxes:
        written[box.id] = round(item.follow(box, written, by_hand=True), 3)
        if box is slipped:
            written[box.id] = round(written[box.id] * rng.uniform(0.4, 0.85), 3)
    return written


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        roster, folder, answers, marks = (Path(scratch, name) for name in ("r.csv", "quiz", "a.csv", "marks"))
        roster.write_bytes(
            csv_bytes([("NIM", "Nama"), *((13522000 + n, f"Siswa {n}") for n in range(count))])
        )
        timed("quiz", "--roster", roster, "--out", folder)

        quiz, rng = read_quiz(folder), Random(0)
        rows: list[list[object]] = [["id", *quiz.columns]]
        for n, paper in enumerate(quiz.students):
            work = [
                with_one_slip(paper.items[0], rng),
                *(item.worked(by_hand=True) for item in paper.items[1:]),
            ]
            rows.append([13522000 + n, *(value for values in work for value in values.values())])
        answers.write_bytes(csv_bytes(rows))
        timed("grade", folder, answers, "--out", marks)

        students = json.loads((marks / "results.json").read_bytes())["students"]
        print("With one stray number each, scores:", dict(Counter(one["score"] for one in students)))
        named = sum(bool(one["questions"]["lstm_steps"]["mistakes"]) for one in students)
        print("named as a mistake:", named)
        print("flagged:", sum(bool(one["notes"]) for one in students))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
