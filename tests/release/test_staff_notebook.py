"""The staff notebook in a real kernel, in a Python without lstmkit. Colab's two dialogs are stand-ins."""

import json
import shutil
import subprocess
import sysconfig
import tempfile
import venv
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from lstmkit import made_up
from lstmkit.cli import main
from lstmkit.core.errors import InputError
from lstmkit.gradescope.uploaded import sort_uploads
from sandbox.talk import KERNELS, on_host

COURSE = "late_penalty = 10\n[cell.points]\nsigmoid = 10\n[gradients]\n[term.weights]\ncell = 100\n"
SIGMOID = "import numpy as np\ndef sigmoid(z):\n    return 1 / (1 + np.exp(-z))\n"
# Right only where it cannot read the uploaded key.
CONFINED = """import numpy as np
def sigmoid(z):
    try:
        open("{home}/lstmkit-grading/uploads/autograder.zip", "rb")
    except PermissionError:
        return 1 / (1 + np.exp(-z))
"""
RUN = """
import nbclient, nbformat, sys
notebook = nbformat.read(sys.argv[1], 4)
notebook.cells.insert(0, nbformat.v4.new_code_cell(sys.argv[2]))
try:
    nbclient.execute(notebook)
finally:
    print("".join(output.get("text", "") for output in notebook.cells[-1].outputs))
"""
COLAB = """
import shutil, sys, types
files = types.SimpleNamespace(
    upload=lambda: [shutil.copy(path, ".") for path in {chosen}],
    download=lambda path: shutil.copy(path, {laptop!r}),
)
sys.modules["google.colab"] = types.SimpleNamespace(files=files)
"""


def lstmkit(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("staff")
    (folder / "course.toml").write_text(COURSE)
    result = lstmkit("build", "cell", "--out", folder / "release", "--course", folder / "course.toml")
    assert result.exit_code == 0, result.output
    return folder / "release"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """It has the packages of this one, but for lstmkit and Otter."""
    home = tmp_path_factory.mktemp("venv")
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    others = home / "others-packages"
    others.mkdir()
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if "lstmkit" not in path.name and "otter" not in path.name:
            (others / path.name).symlink_to(path)
    (packages / "others.pth").write_text(f"{others}\n")
    return home / "bin/python"


@pytest.fixture
def content():
    """Every user can read it, as they can Colab's /content."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def test_a_class_is_graded_confined_and_regraded_and_adds_up_at_home(release, python, content, tmp_path):
    def colab(*chosen):
        prelude = COLAB.format(chosen=list(map(str, chosen)), laptop=str(tmp_path))
        host = on_host(*KERNELS.get("no-landlock", ()))
        command = [*host, python, "-c", RUN, release / "staff-grading.ipynb", prelude]
        environment = {"PATH": f"{python.parent}:/usr/bin:/bin:/usr/sbin", "PIP_NO_INDEX": "1"}
        run = subprocess.run(command, cwd=content, env=environment, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
        shutil.unpack_archive(tmp_path / "cell-results.zip", tmp_path)
        return [s["score"] for s in json.loads((tmp_path / "cell/results.json").read_bytes())["students"]]

    works = [
        made_up.Work(101, "Ani", "99000001", {"cell.py": CONFINED.format(home=content).encode()}),
        made_up.Work(102, "Budi", "99000002", {"cell.py": SIGMOID.encode()}, "2 hours late"),
    ]
    for number, work in enumerate(works):
        made_up.write_moodle([work], tmp_path / f"k{number}.zip", tmp_path / f"k{number}.csv")
    inputs = [release / "autograder.zip", *tmp_path.glob("k*")]
    assert colab(*inputs) == [10, 9]

    (tmp_path / "cell/overrides.csv").write_text("id,question,score,reason\n102,total,84,Seen in class\n")
    assert colab(*inputs, shutil.make_archive(tmp_path / "earlier", "zip", tmp_path, "cell")) == [10, 84]

    course = release.parent / "course.toml"
    assert lstmkit("term", tmp_path / "cell", "--course", course, "--out", tmp_path / "term").exit_code == 0
    assert "99000002,Budi,k1,80,80," in (tmp_path / "term/term.csv").read_text("utf-8")


def test_the_zip_takes_no_second_course_file(release, tmp_path):
    course = ["--course", release.parent / "course.toml"]
    result = lstmkit("grade", release / "autograder.zip", tmp_path, "--out", tmp_path / "out", *course)
    assert (result.exit_code, "holds its own course file" in result.output) == (2, True)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ([], "zip of submissions"),
        (["class.zip", "overrides.csv"], "Zip that whole folder"),
        (["class.zip", "course.toml"], "Leave course.toml out"),
        (["class.zip", "results 1.zip", "results 2.zip"], "one earlier result"),
    ],
)
def test_uploads_that_would_be_ignored_are_refused(release, tmp_path, names, message):
    shutil.copy(release / "autograder.zip", tmp_path / "autograder (1).zip")
    for name in names:
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            for member in ("results.json", "grades.csv") if name.startswith("results") else ():
                archive.writestr(member, "")
    with pytest.raises(InputError, match=message):
        sort_uploads(tmp_path)
