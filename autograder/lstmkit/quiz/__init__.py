"""A quiz with each student's own numbers. `item` and `kinds` know nothing of paper, Moodle or marks.

Most of its modules bring torch, so what a command needs to recognise a quiz is here.
"""

from pathlib import Path

RECORD = "quiz.json"


def is_quiz_folder(folder: Path) -> bool:
    return (folder / RECORD).is_file()
