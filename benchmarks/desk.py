"""How soon the review desk answers a key, and shows a saved mark, in a large made-up class."""

import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.report import made_up
from playwright.sync_api import sync_playwright

from lstmkit.assignment import find_assignment
from lstmkit.grading import MarkedClass, settle_class
from lstmkit.key_cache import load_key

PRESSES = 20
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


def measure(address: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(0)
        page.goto(address)
        page.keyboard.press("w")
        ticks, moves = zip(
            *[[page.evaluate(TIMED_PRESS, key) for key in "1n"] for _ in range(PRESSES)], strict=True
        )
        start = time.perf_counter()
        page.get_by_text("are up to date").wait_for()
        print(f"The gradebook and pages follow in {time.perf_counter() - start:.1f} s")
    for what, times in [
        ("A tick shows", [answered for answered, _ in ticks]),
        ("The next answer shows", [answered for answered, _ in moves]),
        ("A mark shows as saved", [saved for _, saved in ticks]),
    ]:
        print(f"{what} in {median(times):.0f} ms (median), {max(times):.0f} ms at worst")


def main(size: int, out: Path) -> None:
    write_class(size, out)
    command = [sys.executable, "-m", "lstmkit", "review", str(out), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            server.stdout.readline()
            measure(server.stdout.readline().strip())
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 2000, Path(scratch) / "marks")
