"""A lecturer's own mistake need not have a section of the site to point to."""

import json
import subprocess
import sys

import pytest

from authoring.helpers import old_folder

WRONG = """
def rnn_step(x, h_prev, params):
    return x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
"""
TITLE = "the sum has no activation"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecturer")
    old_folder(folder / "own")
    before, after = (folder / "own/suite.py").read_text("utf-8").split("    lessons.RNN,\n")
    (folder / "own/suite.py").write_text(f"{before}    None,\n{after}", "utf-8")
    (folder / "course.toml").write_text('site = "https://example.edu"')
    (folder / "ani.py").write_text(WRONG)
    return folder


def lstmkit(folder, *arguments):
    return python(folder, "-m", "lstmkit", *arguments)


def python(folder, *arguments):
    result = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_verify_passes(home):
    lstmkit(home, "verify", "own")


def test_the_students_check_names_it(home):
    lstmkit(home, "build", "own", "--course", "course.toml", "--out", "release")
    script = home / "release/student/own.py"
    script.write_text(f"{script.read_text('utf-8')}{WRONG}\nprint(grader.check('rnn_step'))", "utf-8")
    assert TITLE in python(script.parent, script.name)


def test_the_report_and_the_students_page_name_it(home, page):
    lstmkit(home, "grade", "own", "ani.py", "--course", "course.toml", "--out", "out")
    (student,) = json.loads((home / "out/results.json").read_bytes())["students"]
    assert student["questions"]["rnn_step"]["mistakes"] == ["not-squashed"]
    assert TITLE in (home / "out" / student["page"]).read_text("utf-8")
    page.goto((home / "out/report.html").as_uri())
    card = page.locator("#misconceptions article").inner_text()
    assert TITLE in card
    assert "Lesson" not in card
