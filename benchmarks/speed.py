"""Times the kit through each interface, as whole processes. The classes are made up.

python -m benchmarks.speed otter | floor | checks | interfaces | hard | scale
"""

import base64
import json
import linecache
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import torch

from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.core.execution.batch import batch_of
from lstmkit.core.execution.runner import Runner, run_source
from lstmkit.core.marking.marking import check
from lstmkit.core.source.document import read_document
from lstmkit.grading.pool import usable_cores
from lstmkit.grading.programs import needed_statements
from lstmkit.key_cache import load_key
from lstmkit.made_up import Work, code_cell, write_moodle

from . import plain_otter
from .classes import KINDS, Edit, answers_and_plot, made_up, messy
from .lines import SLIPS, slips

LSTMKIT = [sys.executable, "-m", "lstmkit"]
CLASS_SIZE, OTTER_SAMPLE, FLOOR_SAMPLE, REPEATS = 200, 16, 21, 3


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def grade_command(name: str, works: Iterable[Work], folder: Path) -> Callable[[], list[str]]:
    """Each call gives a command with a new output folder, so nothing of an earlier run can count."""
    folder = Path(tempfile.mkdtemp(dir=folder))
    write_moodle(works, folder / "class.zip", folder / "sheet.csv")
    command = [*LSTMKIT, "grade", name, str(folder / "class.zip"), "--gradebook", str(folder / "sheet.csv")]
    return lambda: [*command, "--out", tempfile.mkdtemp(dir=folder)]


def median(command: Callable[[], list[str]], repeats: int = REPEATS) -> float:
    return statistics.median(seconds(command()) for _ in range(repeats))


def saved(works: Iterable[Work], folder: Path) -> list[Path]:
    folder = Path(tempfile.mkdtemp(dir=folder))
    for work in works:
        (folder / f"{work.number}.ipynb").write_bytes(*work.files.values())
    return sorted(folder.iterdir())


def otter(folder: Path) -> None:
    suite = plain_otter.write_suite(load_key(find_assignment("cell")), folder / "plain")
    sample = saved(made_up("cell", OTTER_SAMPLE, answers_and_plot), folder)
    start = time.perf_counter()
    with ThreadPoolExecutor(usable_cores()) as pool:
        list(pool.map(seconds, (plain_otter.run_command(suite, path) for path in sample)))
    theirs = (time.perf_counter() - start) * CLASS_SIZE / OTTER_SAMPLE
    print(f"Otter, {CLASS_SIZE} notebooks of cell: {theirs:.0f} s")
    classes = {
        "cell": ("cell", answers_and_plot, KINDS, REPEATS),
        "cell, all right": ("cell", answers_and_plot, ("right",), REPEATS),
        "cell, all replayed": ("cell", messy, KINDS, 1),
        "forecast": ("forecast", None, KINDS, 1),
        "sentiment": ("sentiment", None, KINDS, 1),
    }
    for title, (name, edit, kinds, repeats) in classes.items():
        command = grade_command(name, made_up(name, CLASS_SIZE, edit, kinds=kinds), folder)
        runs = [command() for _ in range(repeats)]
        ours, again = statistics.median(map(seconds, runs)), regrade_seconds(runs[-1])
        print(f"{title}: {ours:.1f} s, {theirs / ours:.1f}x; again {again:.1f} s, {theirs / again:.0f}x")


def regrade_seconds(command: list[str]) -> float:
    """After one correction."""
    out = Path(command[-1])
    first = json.loads((out / "results.json").read_bytes())["students"][0]["id"]
    with (out / "overrides.csv").open("a", encoding="utf-8") as overrides:
        overrides.write(f"{first},total,50,Made up,\n")
    return seconds(command)


def floor(_: Path) -> None:
    """The right answers' own work: each case once, in this warm process, with no worker and nothing judged."""
    torch.set_num_threads(1)
    for name in ("cell", "forecast", "sentiment"):
        key, times = load_key(find_assignment(name)), []
        calls = [batch_of(one, part).request() for one in key.questions for part in ("public", "hidden")]
        for work in made_up(name, FLOOR_SAMPLE, kinds=("right",)):
            source = "\n".join(needed_statements(read_document(*work.files.popitem()), key))
            namespace = run_source(f"def print(*_, **__): pass\n{source}")
            runner, start = Runner(namespace, key.functions, key.drivers), time.process_time()
            for call in calls:
                runner.call(call)
            times.append(time.process_time() - start)
        each = statistics.mean(times[1:])  # the first pays for imports
        print(f"{name}: {1000 * each:.0f} ms each, {each * CLASS_SIZE / usable_cores():.1f} s for the class")


def checks(_: Path) -> None:
    """In one process, as in a kernel: every right answer, and every made-up slip with the search for its line."""
    for name in bundled_assignments():
        key, times = load_key(find_assignment(name)), []
        public, tried = key.public(), [(question.id, "") for question in key.marked]
        tried += [(question, code) for question, _, code, _ in slips(SLIPS / f"{name}.txt")]
        for question, code in tried:
            source = key.reference + code
            linecache.cache["<key>"] = (0, None, source.splitlines(keepends=True), "")  # the search reads it
            namespace, start = run_source(source), time.perf_counter()
            check(namespace, public, question, "en")
            times.append((time.perf_counter() - start, question))
        middle, (worst, question) = statistics.median(took for took, _ in times), max(times)
        slow = [question for took, question in times if took > 1]
        print(
            f"{name}: median {middle:.3f} s, worst {worst:.2f} s ({question}); of {len(times)}, over 1 s: {slow}"
        )


def interfaces(folder: Path) -> None:
    print(f"--help: {median(lambda: [*LSTMKIT, '--help']):.2f} s")
    for name in bundled_assignments():
        (file,) = saved(made_up(name, 1), folder)
        grade = [*LSTMKIT, "grade", name, str(file), "--out"]
        print(f"{name}, one file: {median(lambda: [*grade, tempfile.mkdtemp(dir=folder)]):.2f} s")  # noqa: B023
        print(f"{name}, build: {seconds([*LSTMKIT, 'build', name, '--out', str(folder / name)]):.2f} s")
    plain = plain_otter.write_suite(load_key(find_assignment("cell")), folder / "plain")
    (file,) = saved(made_up("cell", 1, answers_and_plot), folder)
    theirs = median(lambda: plain_otter.run_command(plain, file))
    ours = median(lambda: plain_otter.run_command(folder / "cell" / "autograder.zip", file))
    print(f"otter run: our zip {ours:.2f} s, the plain suite {theirs:.2f} s, {ours / theirs:.2f}x")
    os.environ["XDG_CACHE_HOME"] = str(folder / "empty-cache")
    print(
        f"first run ever, one file: {seconds([*LSTMKIT, 'grade', 'cell', str(file), '--out', str(folder / 'cold')]):.2f} s"
    )


def hard(folder: Path) -> None:
    image = {"image/png": base64.b64encode(os.urandom(7_500_000)).decode()}
    heavy = code_cell("") | {"outputs": [{"output_type": "display_data", "metadata": {}, "data": image}]}
    endless = code_cell("def sigmoid(z):\n    while True:\n        pass")
    classes: dict[str, Edit] = {
        "the whole lesson": lambda _, cells: cells,
        "every notebook imports torch at the top": lambda _, cells: [code_cell("import torch"), *cells],
        "every notebook is 10 MB": lambda _, cells: [*cells, heavy],
        "a tenth never finish a scratch cell": lambda n, cells: (
            cells + [code_cell("while True: pass")] * (n % 10 == 0)
        ),
        "a tenth never finish an answer": lambda n, cells: cells + [endless] * (n % 10 == 0),
    }
    for title, edit in classes.items():
        print(f"{title}: {median(grade_command('cell', made_up('cell', CLASS_SIZE, edit), folder), 1):.1f} s")
    works = made_up("cell", CLASS_SIZE, with_torch=True)
    print(f"a few answers compute with torch: {median(grade_command('cell', works, folder)):.1f} s")


def scale(folder: Path) -> None:
    for size in (2_000, 10_000):
        command = grade_command("cell", made_up("cell", size), folder)()
        start, peak = time.perf_counter(), 0
        run = psutil.Popen([*command, "--similarity"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while run.poll() is None:
            with suppress(psutil.Error):
                family = [run, *run.children(recursive=True)]
                peak = max(peak, sum(process.memory_full_info().pss for process in family))
            time.sleep(0.25)
        took, report = time.perf_counter() - start, Path(command[-1], "report.html").stat().st_size
        print(
            f"{size} students: {took:.1f} s, {peak / 1e6:.0f} MB for all processes, report {report / 1e6:.1f} MB"
        )


if __name__ == "__main__":
    benchmarks = {job.__name__: job for job in (otter, floor, checks, interfaces, hard, scale)}
    for wanted in sys.argv[1:] or ["otter"]:
        with tempfile.TemporaryDirectory() as scratch:
            benchmarks[wanted](Path(scratch))
