"""How soon the review desk answers, in a large made-up class: `python -m benchmarks.desk [STUDENTS]`."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.browser import chromium_page
from benchmarks.report import made_up
from playwright.sync_api import Page

from lstmkit.assignment import find_assignment
from lstmkit.core.key import Key
from lstmkit.core.source.document import read_document
from lstmkit.grading import MarkedClass, settle_class
from lstmkit.grading.programs import needed_statements, write_programs
from lstmkit.key_cache import load_key
from lstmkit.made_up import Author, notebook_bytes

PRESSES, ORAL_CHECKS = 20, 10
# In milliseconds: until the next frame, and until the frame after the page says "Saved".
TIMED_PRESS = """async (key) => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const start = performance.now();
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await frame();
  const answered = performance.now() - start;
  while (!document.getElementById("save-status").textContent.startsWith("Saved")) await frame();
  return [answered, performance.now() - start];
}"""


def write_class(size: int, out: Path) -> None:
    """Nine in ten of the answers are marked already, so the sheet is nearly at its fullest."""
    key = load_key(find_assignment("cell"))
    asked = replace(key.written[0], points=10)
    key = replace(key, written=(asked,))
    words = r"The effect fades as $\prod_t f_t$, unless the forget gate stays open. " * 8
    students = [
        replace(s, digest=f"{n:08x}", written={asked.id: words})
        for n, s in enumerate(made_up(size, key).students)
    ]
    rows = [f"{s.id},{asked.id},7,Say why it fades.\n" for s in students[size // 10 :]]
    out.mkdir()
    (out / "written.csv").write_text("".join(["id,question,score,comment\n", *rows]))
    settle_class(MarkedClass(key, tuple(students)), out)
    solved = solved_statements(key)
    programs = {one.digest: tuple(f"{source}  # by {one.id}" for source in solved) for one in students}
    write_programs(key, programs, out)


def solved_statements(key: Key) -> tuple[str, ...]:
    author = Author(find_assignment("cell"), key)
    return needed_statements(read_document(author.file, notebook_bytes(author.notebook("Ani", "1"))), key)


@contextmanager
def desk(folder: Path) -> Iterator[Page]:
    """The page that `lstmkit review` opens."""
    command = [sys.executable, "-m", "lstmkit", "review", str(folder), "--no-browser"]
    with chromium_page() as page:
        page.set_default_timeout(0)
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                server.stdout.readline()
                page.goto(server.stdout.readline().strip())
                print(f"The desk opens in {time.perf_counter() - start:.1f} s")
                yield page
            finally:
                server.terminate()


def tell(what: str, milliseconds: Sequence[float]) -> None:
    print(f"{what} in {median(milliseconds):.0f} ms (median), {max(milliseconds):.0f} ms at worst")


def time_the_other_files(page: Page) -> None:
    start = time.perf_counter()
    page.get_by_text("are up to date").wait_for()
    print(f"The gradebook and pages follow in {time.perf_counter() - start:.1f} s")


def time_marking(page: Page) -> None:
    page.keyboard.press("w")
    presses = [[page.evaluate(TIMED_PRESS, key) for key in "1n"] for _ in range(PRESSES)]
    ticks, moves = zip(*presses, strict=True)
    time_the_other_files(page)
    page.keyboard.press("Escape")
    tell("A tick shows", [answered for answered, _ in ticks])
    tell("The next answer shows", [answered for answered, _ in moves])
    tell("A mark shows as saved", [saved for _, saved in ticks])


def time_oral_checks(page: Page) -> None:
    times = []
    for number in range(ORAL_CHECKS):
        page.locator("#students .name").nth(number).click()
        start = time.perf_counter()
        page.keyboard.press("v")
        page.locator("#oral mark").nth(2).wait_for()
        times.append(1000 * (time.perf_counter() - start))
        for dialog in ("#oral", "#student"):
            page.locator(f"{dialog} form[method=dialog]").get_by_text("Close").click()
    tell("An oral check shows", times)


def main(size: int, out: Path) -> None:
    write_class(size, out)
    with desk(out) as page:
        time_marking(page)
        time_oral_checks(page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 2000, Path(scratch) / "marks")
