"""Types the last paper of a made-up class into the desk's grid: `python -m benchmarks.grid [STUDENTS]`."""

import sys
import tempfile
from pathlib import Path

from benchmarks.desk import TIMED_PRESS, desk, tell, time_the_other_files

from lstmkit.grading import Settings
from lstmkit.quiz.kinds import DEFAULT
from lstmkit.quiz.making import ANSWERS
from lstmkit.quiz.marking import grade_quiz
from lstmkit.quiz.record import Paper, Quiz, write_quiz
from lstmkit.quiz.roster import Listed
from lstmkit.sheets import csv_bytes


def right_entries(paper: Paper) -> list[str]:
    return [f"{value:g}" for item in paper.items for value in item.worked(by_hand=True).values()]


def write_class(size: int, folder: Path) -> Paper:
    """Gives the one paper that is not in the table yet. Nothing is printed."""
    quiz = Quiz({kind.id: kind.points for kind in DEFAULT}, "en", "made-up")
    ids = [str(13522000 + n) for n in range(size)]
    quiz.extend([Listed(id, f"Siswa {id}") for id in ids], spares=0, variants=0)
    write_quiz(quiz, folder)
    rows = [[id, *right_entries(paper)] for id, paper in zip(ids, quiz.students, strict=True)]
    (folder / ANSWERS).write_bytes(csv_bytes([["id", *quiz.columns], *rows[:-1]]))
    grade_quiz(folder, folder / ANSWERS, folder / "marks", Settings())
    return quiz.students[-1]


def main(size: int, folder: Path) -> None:
    paper = write_class(size, folder)
    with desk(folder) as page:
        page.keyboard.type(f"{paper.code}\n")
        presses = []
        for entry in right_entries(paper):
            page.keyboard.type(entry)
            presses.append(page.evaluate(TIMED_PRESS, "Enter"))
        assert page.locator("#total").inner_text() == "100 / 100"
        time_the_other_files(page)
    tell("The next box is ready", [answered for answered, _ in presses])
    tell("An entry shows as saved and marked", [saved for _, saved in presses])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 200, Path(scratch))
