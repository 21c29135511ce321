"""Sets what `lstmkit grade` gives beside what the student's own kernel said."""

import json
import random
import re
import shutil
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .generate import Releases, Submission, generate, write_tree
from .kernel import run_all, said_right
from .release import Release, lstmkit

Result = dict[str, Any]  # a student of results.json
LETTER = re.compile(r"\W*([a-z])\b", re.IGNORECASE)


@dataclass(frozen=True)
class Comparison:
    submission: Submission
    right: set[str]  # in the kernel
    result: Result

    @property
    def not_right(self) -> list[str]:
        """Where idioms got in one another's way. The promise does not cover these."""
        return [
            question.name for question in self.submission.release.questions if question.name not in self.right
        ]

    @property
    def lost(self) -> list[str]:
        return [name for name in _not_passed(self.submission, self.result) if name in self.right]

    @property
    def flagged(self) -> bool:
        return self.result["status"] != "graded"

    @property
    def true_cause(self) -> bool:
        """Whether the notes name something that only this student's machine has."""
        notes = " ".join(self.result["notes"])
        return any(cause in notes for idiom in self.submission.plan.values() for cause in idiom.causes)

    def __str__(self) -> str:
        made, questions = self.submission, self.result["questions"]
        lines = [
            f"seed {made.seed} ({made.release.assignment}, {made.release.lang}): "
            f"{self.result['status']}, {self.result['score']}",
            "idioms: "
            + ", ".join(f"{idiom.name} on {question.name}" for question, idiom in made.plan.items()),
            *(f"lost {name}: {questions.get(name, {}).get('message')!r}" for name in self.lost),
            *(f"not right in the kernel: {name}" for name in self.not_right),
            *(f"note: {note}" for note in self.result["notes"]),
        ]
        return "\n    ".join(lines)


def releases_in(folder: Path) -> Releases:
    return cache(lambda assignment, lang: Release(assignment, lang, folder / f"{assignment}-{lang}"))


def compare_seeds(seeds: Iterable[int], folder: Path, sample: int, jobs: int = 1) -> list[Comparison]:
    """A kernel is slow, so it runs a sample, and every other notebook that loses a mark or is flagged unrun."""
    releases = releases_in(folder / "releases")
    made = [generate(seed, releases, folder) for seed in seeds]
    random.Random(0).shuffle(made)
    sampled, rest = made[:sample], made[sample:]
    results = grade(rest, folder / "unrun", jobs)
    doubtful = [
        each
        for each in rest
        if results[each.student]["status"] != "graded" or _not_passed(each, results[each.student])
    ]
    return compare(sorted(sampled + doubtful, key=lambda each: each.seed), folder / "saved", jobs)


def compare(submissions: list[Submission], folder: Path, jobs: int = 1) -> list[Comparison]:
    with ThreadPoolExecutor(jobs) as pool:
        right = list(pool.map(run_as_student, submissions))
    results = grade(submissions, folder, jobs)
    return [
        Comparison(each, names, results[each.student]) for each, names in zip(submissions, right, strict=True)
    ]


def run_as_student(made: Submission) -> set[str]:
    """Saves the outputs in the notebook, and returns the questions that were right."""
    letters = {question.name: question.letter for question in made.release.questions if question.letter}
    with tempfile.TemporaryDirectory() as scratch:
        made.write_files(Path(scratch, "work"))
        write_tree(made.home_folder, made.home)
        try:
            values = run_all(made.notebook, Path(scratch, "work"), letters, made.startup, made.home_folder)
        finally:
            shutil.rmtree(made.home_folder)
    chosen = {name: found[1].lower() for name, value in values.items() if (found := LETTER.match(value))}
    coded = said_right(made.notebook) & {question.name for question in made.release.questions}
    return coded | {name for name in letters if chosen.get(name) == letters[name]}


def grade(submissions: list[Submission], folder: Path, jobs: int) -> dict[str, Result]:
    """Each assignment as one class, with a folder for each student."""
    for made in submissions:
        made.hand_in(folder / made.release.assignment / made.student)
    results: dict[str, Result] = {}
    for assignment in sorted({made.release.assignment for made in submissions}):
        out = folder / f"{assignment}-results"
        lstmkit("grade", assignment, folder / assignment, "--out", out, "--jobs", str(jobs))
        students = json.loads((out / "results.json").read_text(encoding="utf-8"))["students"]
        results |= {student["id"]: student for student in students}
    return results


def _not_passed(made: Submission, result: Result) -> list[str]:
    passed = {name for name, found in result["questions"].items() if found["score"] == found["max_score"]}
    return [question.name for question in made.release.questions if question.name not in passed]
