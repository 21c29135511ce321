"""What the site's editors cost in Chromium: Python's start, and each question's check, right and wrong.

mkdocs build && python -m benchmarks.exercises [site]

The wrong answers are the suites' made-up ones. Times run from the click to the verdict on the page.
"""

import re
import statistics
import sys
from collections import defaultdict
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from benchmarks.browser import chromium_page
from docs.hooks.editors.questions import ASSIGNMENTS, Exercise, Source, cell_of
from playwright.sync_api import Page

from lstmkit.authoring.lesson import read_lesson
from lstmkit.verify.samples import wrong_answers

WRONG_ANSWERS = 4  # for each question: half with a known mistake, and half without
SLOW_SECONDS = 1

TIME_A_CHECK = """([question, code]) => new Promise((done) => {
    const editor = document.getElementById(`write-${question}`);
    editor.querySelector("textarea").value = code;
    editor.querySelector("textarea").dispatchEvent(new Event("input"));
    const start = performance.now(), shown = [];
    new MutationObserver((changes, observer) => {
        if (changes.some(({ target }) => target.matches(".outcome"))) shown.push((performance.now() - start) / 1000);
        if (editor.matches(".checking")) return;
        observer.disconnect();
        done([editor.querySelector("[data-status]").dataset.status, shown]);
    }).observe(editor, { childList: true, subtree: true, attributes: true });
    editor.querySelector("[data-action=check]").click();
})"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args: object) -> None:
        pass


def wrong_codes(source: Source, question: str) -> list[str]:
    samples = [one for one in wrong_answers(source.assignment) if one.question == question]
    usable = [one for one in samples if not re.search("torch|scipy|while", one.code)]
    named, unnamed = ([one.code for one in usable if bool(one.mistakes) == kind] for kind in (True, False))
    return named[: WRONG_ANSWERS // 2] + unnamed[: WRONG_ANSWERS // 2]


def solved_by_lesson(sources: dict[str, Source]) -> dict[str, list[tuple[Exercise, str]]]:
    """Each lesson's editors, with the reference answer to each."""
    lessons = defaultdict(list)
    for source in sources.values():
        solved = read_lesson(source.assignment.lesson).cells("en", solved=True)
        for exercise in source.coding("en"):
            lessons[exercise.lesson.page].append((exercise, solved[cell_of(exercise.id, solved)].source))
    return lessons


def measure(page: Page, site: str) -> dict[str, list[float]]:
    sources = {name: Source(name) for name in ASSIGNMENTS}
    lessons = solved_by_lesson(sources)
    # An answer may call one from a later lesson, so all are typed in before any is checked.
    for lesson, exercises in lessons.items():
        page.goto(f"{site}/en/lessons/{lesson}/")
        for exercise, code in exercises:
            page.locator(f"#write-{exercise.id} textarea").evaluate(
                "(area, code) => { area.value = code; area.dispatchEvent(new Event('input')); }", code
            )

    times: dict[str, list[float]] = defaultdict(list)
    for lesson, exercises in lessons.items():
        page.goto(f"{site}/en/lessons/{lesson}/")
        first, code = exercises[0]
        _, (start,) = page.evaluate(TIME_A_CHECK, [first.id, code])
        times["first check on a later page" if times else "first check ever"].append(start)
        for exercise, code in exercises:
            wrong = wrong_codes(sources[exercise.assignment], exercise.id)
            shown = [page.evaluate(TIME_A_CHECK, [exercise.id, f"{code}\n{other}"])[1] for other in wrong]
            status, (right,) = page.evaluate(TIME_A_CHECK, [exercise.id, code])
            assert status == "passed", exercise.id
            times["right answer"].append(right)
            times["wrong answer"] += [one[0] for one in shown]
            times["end of the search for the line"] += [one[1] for one in shown if one[1:]]
            wrongs = "  ".join("/".join(f"{seconds:.2f}" for seconds in one) for one in shown)
            print(f"{exercise.id:22} right {right:.2f}   wrong {wrongs}", flush=True)
    return times


def main(folder: str = "site") -> None:
    runtime = [
        path for path in Path(folder, "assets/exercises").iterdir() if re.search(r"\.bin|pyodide", path.name)
    ]
    print(f"Fetched at the first check: {sum(path.stat().st_size for path in runtime) / 1e6:.1f} MB")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
    Thread(target=server.serve_forever, daemon=True).start()
    with chromium_page() as page:
        times = measure(page, f"http://127.0.0.1:{server.server_port}")
    for name, seconds in times.items():
        slow = sum(one >= SLOW_SECONDS for one in seconds)
        print(
            f"{name}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s, "
            f"{slow} of {len(seconds)} over {SLOW_SECONDS} s"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
