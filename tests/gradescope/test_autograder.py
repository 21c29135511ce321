"""autograder.zip under the real `otter run`, and in Gradescope's folder layout."""

import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import nbformat
import psutil
import pytest

from lstmkit.assignment import find_assignment
from lstmkit.authoring.lesson import read_lesson
from lstmkit.gradescope import autograder_zip
from lstmkit.key_cache import load_key
from sandbox.talk import KERNELS, on_host

CELL = find_assignment("cell")
# Without its checks, at which a right answer would earn its marks before a test redefines it.
RIGHT = re.sub(r"(?m)^grader\.check.*\n", "", read_lesson(CELL.lesson).reference())
CONCEPT = "why_cell_state"
# A made-up student: a hang in a scratch cell, a hang in an answer, half an answer and a wrong choice.
MESSY = f"""{RIGHT}
while True: pass

def rnn_param_count(input_size, hidden_size):
    while True: pass

def lstm_state(gates, c_prev):
    c = gates["f"] * c_prev + gates["i"] * gates["g"]
    return gates["o"] * c, c

{CONCEPT} = "a"
"""


@pytest.fixture(scope="module")
def key():
    return load_key(CELL)


@pytest.fixture(scope="module")
def autograder(key, tmp_path_factory):
    path = tmp_path_factory.mktemp("release") / "autograder.zip"
    path.write_bytes(autograder_zip(key, "en"))
    return path


@pytest.fixture(scope="module")
def messy_marks(tmp_path_factory):
    """As `lstmkit grade` gives them."""
    folder = tmp_path_factory.mktemp("graded")
    (folder / "ani.py").write_text(MESSY)
    command = [sys.executable, "-m", "lstmkit", "grade", "cell", folder / "ani.py", "--out", folder / "out"]
    subprocess.run(command, check=True, capture_output=True)
    (student,) = json.loads((folder / "out/results.json").read_text())["students"]
    found = {
        name: (question["score"], question["max_score"]) for name, question in student["questions"].items()
    }
    assert lost(found) == {"rnn_param_count", "lstm_state", CONCEPT}
    return found


@pytest.fixture(scope="module")
def python_without_lstmkit(tmp_path_factory):
    home = tmp_path_factory.mktemp("venv")
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "others.pth").write_text(sysconfig.get_path("purelib"))
    return home / "bin"


class Gradescope:
    """Gradescope's layout, in a folder that every user can reach, as /autograder is."""

    def __init__(self, root, autograder, programs):
        self.root, self.programs = root, programs
        root.chmod(0o755)
        for folder in ("submission", "results"):
            (root / folder).mkdir()
        shutil.unpack_archive(autograder, root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)

    def start(self, files, host=()):
        for name, text in files.items():
            (self.root / "submission" / name).parent.mkdir(exist_ok=True)
            (self.root / "submission" / name).write_text(text)
        environment = {"PATH": f"{self.programs}:/usr/bin:/bin:/usr/sbin"}
        command = [*host, "./run_autograder"]
        return psutil.Popen(command, cwd=self.root, env=environment, stdout=subprocess.PIPE, text=True)

    def run(self, files, host=()):
        self.printed = self.start(files, host).communicate()[0]
        return self.results()

    def results(self):
        return json.loads((self.root / "results/results.json").read_text())


@pytest.fixture
def gradescope(autograder, python_without_lstmkit):
    with tempfile.TemporaryDirectory() as folder:
        yield Gradescope(Path(folder), autograder, python_without_lstmkit)


def notebook(source):
    return nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]))


def marks(results):
    return {test["name"]: (test["score"], test["max_score"]) for test in results["tests"] if "score" in test}


def lost(found):
    return {name for name, (score, most) in found.items() if score < most}


def visible(results):
    """All that a student sees before the marks are published."""
    return results | {"tests": [test for test in results["tests"] if test["visibility"] == "visible"]}


def otter_run(autograder, submission):
    command = [Path(sys.executable).with_name("otter"), "run", "-a", autograder, submission]
    return subprocess.run(command, cwd=submission.parent, capture_output=True, text=True)


def test_the_zip_holds_no_suite_and_asks_for_what_it_needs(key, autograder):
    with zipfile.ZipFile(autograder) as archive:
        assert not [name for name in archive.namelist() if re.search("suites/|solutions/", name)]
        assert {f"tests/{question.id}.py" for question in key.questions} <= set(archive.namelist())
        needed = set(re.findall(r"(?m)^[\w-]+", archive.read("requirements.txt").decode()))
    assert {"numpy", "scipy", "torch", "py-landlock", "pyseccomp", "ipython"} <= needed
    assert {"matplotlib", "pandas", "scikit-learn", "tqdm"} <= needed


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_otter_gives_an_export_the_same_marks_and_runs_nothing_itself(autograder, messy_marks, tmp_path):
    sprung = tmp_path / "sprung"
    plant = f"import os\nos.mkdir({str(sprung)!r})\n"
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as export:
        export.writestr("cell.ipynb", notebook(plant + MESSY))
        export.writestr(".OTTER_LOG", pickle.dumps(Trap(sprung)))
        export.writestr("__zip_filename__", "export.zip")
        export.writestr("ipykernel_launcher.py", plant)
    assert otter_run(autograder, tmp_path / "export.zip").returncode == 0
    results = json.loads((tmp_path / "results.json").read_text())
    assert marks(results) == messy_marks
    assert not sprung.exists()
    (summary,) = visible(results)["tests"]
    assert "lstm_state: not right yet" in summary["output"]
    assert f"{CONCEPT}: ?\n\nforget_gate_role: ?" in summary["output"]


@pytest.mark.parametrize("name", ["cell.py", "cell.ipynb"])
def test_otter_gives_a_right_file_full_marks(autograder, key, tmp_path, name):
    (tmp_path / name).write_text(RIGHT if name == "cell.py" else notebook(RIGHT))
    otter_run(autograder, tmp_path / name)
    results = json.loads((tmp_path / "results.json").read_text())
    assert marks(results) == {question.id: (question.points, question.points) for question in key.questions}


def test_otter_gives_an_empty_file_no_mark(autograder, tmp_path):
    (tmp_path / "cell.py").touch()
    result = otter_run(autograder, tmp_path / "cell.py")
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)
    assert re.search("Nothing was graded.*cell.py.*empty", result.stderr)
    assert not (tmp_path / "results.json").exists()


@pytest.mark.parametrize("lacks", KERNELS.values(), ids=KERNELS)
def test_gradescope_gives_the_same_marks(gradescope, messy_marks, lacks):
    files = {"work/HW (1).IPYNB": "\ufeff" + notebook(MESSY), "broken.ipynb": '{"cells": ['}
    results = gradescope.run(files, on_host(*lacks))
    assert marks(results) == messy_marks
    assert "work/HW (1).IPYNB" in results["output"]
    assert re.search("Needs review: .*broken.ipynb", gradescope.printed)


@pytest.mark.parametrize("lacks", KERNELS.values(), ids=KERNELS)
def test_an_answer_that_uses_colabs_libraries_keeps_its_marks(gradescope, lacks):
    answer = """
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.preprocessing import StandardScaler
from tqdm.auto import trange

def rnn_param_count(d, h):
    plt.plot(StandardScaler().fit_transform([[d], [h]]))
    plt.savefig("sizes.png")
    return int(pd.Series([d + h + 2 for _ in trange(h)]).sum())
"""
    assert lost(marks(gradescope.run({"cell.py": RIGHT + answer}, on_host(*lacks)))) == set()


@pytest.mark.parametrize("lacks", KERNELS.values(), ids=KERNELS)
def test_gradescope_keeps_the_key_and_the_results_from_answers(gradescope, lacks):
    attempts = {
        "rnn_param_count": f"open('{gradescope.root}/source/staff.key', 'rb')",
        "textbook_param_count": f"open('{gradescope.root}/results/results.json', 'w')",
    }
    (gradescope.root / "results").chmod(0o777)
    answers = [f"def {name}(*sizes):\n    {attempt}\n" for name, attempt in attempts.items()]
    results = gradescope.run({"cell.py": "\n".join([RIGHT, *answers])}, on_host(*lacks))
    refused = {test["name"] for test in results["tests"] if "PermissionError" in test["output"]}
    assert refused == lost(marks(results)) == set(attempts)


@pytest.mark.parametrize("lacks", KERNELS.values(), ids=KERNELS)
def test_filling_memory_in_768_mb_costs_one_question(gradescope, lacks):
    """The limit is only declared, in a mount namespace of our own, so lstmkit alone must keep to it."""
    hog = """
import scipy.special, torch

def sigmoid(z):
    return scipy.special.expit(torch.as_tensor(z).numpy())

def rnn_param_count(*sizes):
    return len(np.ones(200_000_000))

def textbook_param_count(*sizes):
    kept = []
    while True:
        kept.append(b"x" * 2**16)
"""
    declare = f"""
        mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup && mkdir memory &&
        echo {768 * 2**20} | tee memory.max > memory/memory.limit_in_bytes && cd - && exec "$@"
    """
    unshare = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
    process = gradescope.start(
        {"cell.py": RIGHT + hog}, [*unshare, "sh", "-c", declare, "-", *on_host(*lacks)]
    )
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            # Pages that a fork shares are counted twice, so this errs on the high side.
            sizes = [member.memory_info() for member in (process, *process.children(recursive=True))]
            peak = max(peak, sum(size.rss - size.shared for size in sizes))
        time.sleep(0.01)
    process.communicate()
    assert lost(marks(gradescope.results())) == {"rnn_param_count", "textbook_param_count"}
    assert 400 < peak / 2**20 < 768


def test_a_student_cannot_tell_a_right_choice_from_a_wrong_one(gradescope):
    files = [RIGHT.replace(f'{CONCEPT} = "c"', f"{CONCEPT} = {choice}") for choice in ('"c"', '"a"', "...")]
    right, wrong, blank = (gradescope.run({"cell.py": file}) for file in files)
    assert (lost(marks(right)), lost(marks(wrong))) == (set(), {CONCEPT})
    assert visible(right) == visible(wrong)
    assert "score" not in right
    assert {test["visibility"] for test in right["tests"]} == {"visible", "after_published"}
    assert f"Not answered yet: {CONCEPT}" in blank["output"]


@pytest.mark.parametrize("files", [{}, {"cell.ipynb": '{"cells": [{"cell_'}, {"cell.pdf": "%PDF-1.7"}])
def test_gradescope_says_why_nothing_was_graded(gradescope, files):
    results = gradescope.run(files)
    assert results["output"].startswith("Nothing was graded.")
    assert next(iter(files), "no notebook or script") in results["output"]
    assert results["extra_data"] == {"status": "unreadable"}


def test_gradescope_gives_no_mark_when_confinement_fails(gradescope):
    process = gradescope.start({"cell.py": RIGHT}, on_host("seccomp"))
    process.communicate()
    assert process.returncode == 1
    assert not list((gradescope.root / "results").iterdir())


def test_the_language_and_dropped_questions_travel_in_the_zip(key, python_without_lstmkit, tmp_path):
    questions = tuple(replace(question, dropped=question.id == "sigmoid") for question in key.questions)
    (tmp_path / "autograder.zip").write_bytes(autograder_zip(replace(key, questions=questions), "id"))
    results = Gradescope(tmp_path, tmp_path / "autograder.zip", python_without_lstmkit).run(
        {"cell.py": RIGHT}
    )
    assert results["output"].startswith("Berkas yang dinilai")
    assert set(marks(results)) == {question.id for question in key.questions} - {"sigmoid"}
    assert not (tmp_path / "source/tests/sigmoid.py").exists()
