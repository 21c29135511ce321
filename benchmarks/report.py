"""What the pages cost for a made-up class in which everybody has code and a wrong trace of their own."""

import random
import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import sync_playwright

from lstmkit.assignment import find_assignment
from lstmkit.core.judging.result import Trace, Verdict
from lstmkit.core.key import Key
from lstmkit.key_cache import load_key
from lstmkit.records import Results, Student
from lstmkit.report import feedback_page, write_report
from lstmkit.report.leads import reference_code


def made_up(size: int, key: Key) -> Results:
    chance = random.Random(0)
    reference = reference_code(key)
    right = {q.id: Verdict("passed", q.points, q.points, "Right.") for q in key.questions}
    students = []
    for number in range(size):
        failed = chance.choice([question for question in key.questions if question.mistakes])
        trace = Trace("c", 0, 0, 1, *(tuple(chance.random() for _ in range(5)) for _ in range(2)))
        mistakes = (chance.choice(failed.mistakes),)
        wrong = Verdict("failed", 0, failed.points, "Wrong. " * 40, mistakes, failed.lesson, trace=trace)
        code = {question: f"{source}\nassert {number}" for question, source in reference.items()}
        score, questions = key.max_score - failed.points, right | {failed.id: wrong}
        students.append(
            Student(str(number), f"Student {number}", "", "graded", score, (), questions, code=code)
        )
    return Results(key, "en", tuple(students))


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def main(size: int, folder: Path) -> None:
    results = made_up(size, load_key(find_assignment("cell")))
    pages = seconds(lambda: sum(len(feedback_page(s, results.key, "en")) for s in results.students))
    report = seconds(lambda: write_report(results, folder))
    path = folder / "report.html"
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"CPU: feedback pages {pages:.2f} s, report {report:.2f} s. Peak memory {memory:.0f} MB.")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        opening = seconds(lambda: page.goto(path.as_uri()), time.perf_counter)
        search = seconds(lambda: page.get_by_label("Search students").fill("student 19"), time.perf_counter)
    print(f"{path.stat().st_size / 1e6:.1f} MB, opens in {opening:.2f} s, first search {search:.2f} s")
    print(f"CPU: report with --similarity {seconds(lambda: write_report(results, folder, True)):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 200, Path(scratch))
