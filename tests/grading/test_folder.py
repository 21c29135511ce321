"""Nothing that a TA has is lost, however a run ends."""

import itertools
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from lstmkit.grading import folder

ENDLESS = "def sigmoid(z):\n    while True:\n        pass\n"


def start(desk, *options, **how):
    command = [sys.executable, "-m", "lstmkit", *desk.arguments(*options)]
    return psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True, **how)


def results(desk):
    return {name: data for name, data in desk.files().items() if name.startswith("out/")}


def alive(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            found += [process] * (process.status() != psutil.STATUS_ZOMBIE)
    return found


def wait_for(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.02)
    pytest.fail("it never happened")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("out", "", "is a file"),
        ("out/thesis.docx", "", "holds other files, such as thesis.docx"),
        ("out/grades.csv", "mine", "holds other files"),
        ("out/results.json", '{"tests": []}', "is not lstmkit's"),
        ("out/results.json", "[", "is damaged"),
        ("out/results.json", '{"assignment": "gradients"}', "holds the results of gradients"),
    ],
)
def test_a_folder_that_is_not_ours_is_left_alone(desk, name, content, cause):
    desk.hand_in("ani")
    desk.write(name, content)
    assert cause in desk.refusal()
    assert not (desk.out / folder.WORK).exists()


def test_a_regrade_loses_nothing_that_the_ta_put_in_the_folder(desk):
    desk.hand_in("ani")
    desk.hand_in("gone")
    desk.write("out/.DS_Store", "")
    desk.grade()
    desk.write("out/notes.txt", "my notes")
    desk.write("out/grades.csv", "my marks")
    desk.write("out/feedback/extra.html", "my page")
    worksheet = desk.write("out/gradebook.csv", "my worksheet")
    assert "would replace" in desk.refusal("--gradebook", worksheet)

    (desk.root / "class/gone").rename(desk.root / "class/budi")
    desk.grade()
    assert (desk.out / "notes.txt").read_text() == "my notes"
    kept = {path.read_text() for path in (desk.out / "edited").rglob("*.*")}
    assert kept == {"my marks", "my page", "my worksheet"}
    assert "do not count" in desk.said
    assert sorted(path.name for path in (desk.out / "feedback").iterdir()) == ["ani.html", "budi.html"]


def test_a_second_run_into_a_busy_folder_is_refused(desk):
    desk.hand_in("ani")
    with folder.staging(desk.out) as new:
        (new / "results.json").write_text("the first run's")
        second = start(desk)
        assert "Another lstmkit is writing" in second.communicate()[1]
        assert second.returncode == 2
        assert (new / "results.json").read_text() == "the first run's"


@pytest.mark.parametrize(
    ("send", "number", "options"),
    [
        (os.killpg, signal.SIGINT, ()),
        (os.kill, signal.SIGTERM, ()),
        (os.kill, signal.SIGKILL, ()),
        (os.kill, signal.SIGKILL, ("--unconfined",)),
    ],
)
def test_an_interrupted_run_leaves_the_last_results_and_no_process(desk, send, number, options):
    desk.hand_in("ani")
    desk.grade()
    before = results(desk)
    loops = [desk.hand_in(f"loop{n}", ENDLESS) for n in range(5)]
    grader = start(desk, "--jobs", 1, *options)

    def spinning():
        with suppress(psutil.NoSuchProcess):
            family = grader.children(recursive=True)
            workers = [p for p in family if p.ppid() != grader.pid and not p.children()]
            return any(worker.cpu_times().user > 0.4 for worker in workers) and family

    family = wait_for(spinning)
    send(grader.pid, number)
    assert "Traceback" not in grader.communicate()[1]
    assert grader.returncode != 0
    wait_for(lambda: not alive(family))
    assert results(desk) == before
    for path in loops:
        path.unlink()
        path.parent.rmdir()
    desk.grade()
    assert results(desk) == before


@pytest.mark.parametrize("room", [3_000, 15_000])
def test_a_disk_that_takes_no_more_leaves_the_last_results(desk, room):
    desk.hand_in("ani")
    desk.grade()
    before = results(desk)
    desk.hand_in("budi")
    grader = start(desk, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    message = grader.communicate()[1]
    assert grader.returncode == 2
    assert "File too large" in message
    assert "Traceback" not in message
    assert results(desk) == before


def test_a_run_that_dies_at_any_rename_leaves_one_whole_set(desk):
    def publish(text, renames=None):
        with folder.staging(desk.out) as new:
            for name in ("results.json", "feedback/a.html", f"feedback/{text}.html"):
                desk.write(new / name, text)
            if text == "new":
                desk.write(new / "changes.csv", text)
            if renames is None:
                return folder.publish(desk.out)
            if child := os.fork():
                return os.waitpid(child, 0)[1] == 0
            count, move = itertools.count(), os.replace
            Path.rename = Path.replace = lambda a, b: os._exit(1) if next(count) == renames else move(a, b)
            folder.publish(desk.out)
            os._exit(0)

    publish("old")
    before, renames = results(desk), 0
    while not publish("new", renames):
        assert results(desk) == before
        renames += 1
    assert renames > 5
    assert {data for name, data in results(desk).items() if "checksums" not in name} == {b"new"}
