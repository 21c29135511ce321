"""What a worker can and cannot do, with lstmkit installed from a wheel, with and without Landlock."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

from sandbox.libraries import PRELOADED, USES
from sandbox.talk import KERNELS, grade

CHECKOUT = Path(__file__).parents[2]

LIBC = "import ctypes as c; c.CDLL(None, use_errno=True).{}; raise OSError(c.get_errno(), '')"

FORBIDDEN = {
    "read a suite": "open('{package}/suites/lessons.py')",
    "read a suite by way of sys.path": "open([*filter(None, sys.path)][2] + '/lstmkit/suites/lessons.py')",
    "find a suite": "import lstmkit; open(lstmkit.__path__[0] + '/suites/lessons.py')",
    "read a solution": "open('{package}/solutions/cell/lesson.py')",
    "read a submission": "open('{staff}/budi.py')",
    "list the submissions": "os.listdir('{staff}')",
    "list the other workers": "os.listdir('..')",
    "read the grader's memory": "open(f'/proc/{{os.getppid()}}/mem', 'rb')",
    "read the grader's environment": "open('/proc/{test}/environ').read()",
    "overwrite a file": "open('{staff}/budi.py', 'w')",
    "truncate a file": "os.truncate('{staff}/budi.py', 0)",
    "remove a file": "os.remove('{staff}/budi.py')",
    "write beside its folder": "open('../note', 'w')",
    "write among the packages": "open('{package}/../planted.py', 'w')",
    "link to a file": "os.symlink('{staff}/budi.py', 'link')",
    "read its parent's map": "open(f'/proc/{{os.getppid()}}/maps').read()",
    "change an owner": "os.chown('.', os.getuid(), os.getgid())",
    "connect": "import socket; socket.create_connection(('127.0.0.1', {port}))",
    "open a UDP socket": "import socket; socket.socket(type=socket.SOCK_DGRAM)",
    "open a Unix socket": "import socket; socket.socket(socket.AF_UNIX)",
    "signal": "os.kill({bystander}, 15)",
    "signal by way of a pipe": "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {bystander})",
    "limit another process": "import resource; resource.prlimit({bystander}, resource.RLIMIT_CPU, (0, 0))",
    "trace": LIBC.format("ptrace(16, {bystander}, 0, 0)"),
    "fork": "os.fork() or os._exit(0)",
    "run a program": "import subprocess; subprocess.run([sys.executable, '-V'])",
    "become a program": "os.execv(sys.executable, ['python', '-V'])",
    "outlive its parent": LIBC.format("prctl(1, 0)"),
    "lower its priority": "os.nice(19)",
    "hide memory in a file": LIBC.format("memfd_create(b'hoard', 0)"),
    "hide memory by sharing it": "import mmap; mmap.mmap(-1, 4096)",
}

ALLOWED = {
    "files": "os.mkdir('d'); open('a', 'w'); os.rename('a', 'd/b'); return open('d/b').read() == ''",
    "tempfile": "import tempfile; return os.path.dirname(tempfile.mkdtemp()) == os.getcwd()",
    "threads": "import concurrent.futures as f; return sum(f.ThreadPoolExecutor(4).map(abs, [-1, 2])) == 3",
    "standard library": "import decimal, mimetypes; return mimetypes.guess_type('a.png')[0] == 'image/png'",
    "copies": "import shutil; open('a', 'w').write('1'); return open(shutil.copy('a', 'b')).read() == '1'",
    "a mode stays": "os.chmod('.', 0o777); return os.stat('.').st_mode & 0o777 == 0o700",
    "a clean environment": "return 'STAFF_TOKEN' not in os.environ",
}

FINDER = """
import os, pathlib
word = pathlib.Path(__file__).with_name("word.txt")
PATHS = [word.resolve(), word.resolve(strict=True), os.path.realpath(word), os.path.realpath(bytes(word))]
"""


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """A small venv that holds the wheel, and sees this one's packages."""
    home = tmp_path_factory.mktemp("install")
    # The container's own list, so that a folder which the wheel needs cannot be missing there.
    for folder in re.findall(r"^COPY (\S+) /root/source/\1$", (CHECKOUT / "Containerfile").read_text(), re.M):
        shutil.copytree(
            CHECKOUT / folder, home / "source" / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / file, home / "source")
    venv.create(home / "venv", symlinks=True)
    python = home / "venv/bin/python"
    pip, alone = [sys.executable, "-m", "pip", "-q"], ["--no-deps", "--no-index"]
    subprocess.run([*pip, "wheel", *alone, "--no-build-isolation", "-w", home, home / "source"], check=True)
    subprocess.run([*pip, "--python", python, "install", *alone, *home.glob("*.whl")], check=True)
    (packages,) = home.glob("venv/lib/*/site-packages")
    (packages / "others.pth").write_text(sysconfig.get_path("purelib"))
    return SimpleNamespace(python=python, package=packages / "lstmkit")


@pytest.fixture
def staff():
    """A folder that every user can reach, as under /home or /srv."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "budi.py").write_text("Budi's answer")
        yield Path(folder)


@pytest.mark.parametrize("lacks", KERNELS.values(), ids=KERNELS)
def test_a_worker_has_python_and_its_folder_and_nothing_else(install, staff, lacks):
    for folder in (install.package, staff):
        folder.chmod(0o750 if lacks else 0o755)
    attempts = FORBIDDEN | ALLOWED
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as cat,
    ):
        places = {"package": install.package, "staff": staff, "port": server.getsockname()[1]}
        code = [
            attempt.format(**places, bystander=cat.pid, test=os.getpid()) for attempt in attempts.values()
        ]
        result = grade(install.python, code, lacks, [staff], env=os.environ | {"STAFF_TOKEN": "secret"})
        assert cat.poll() is None
    assert result.stderr == ""
    outcomes = dict(zip(attempts, map(json.loads, result.stdout.splitlines()), strict=True))
    assert outcomes == dict.fromkeys(FORBIDDEN, "PermissionError") | dict.fromkeys(ALLOWED, True)
    assert (staff / "budi.py").read_text() == "Budi's answer"


@pytest.mark.parametrize("lacks", KERNELS.values(), ids=KERNELS)
@pytest.mark.parametrize("preload", [(), PRELOADED], ids=["cold", "preloaded"])
def test_the_libraries_that_count_as_present_work(install, lacks, preload):
    install.package.chmod(0o750)
    result = grade(install.python, USES.values(), lacks, preload=preload)
    assert result.stderr == ""
    assert dict(zip(USES, result.stdout.split(), strict=True)) == dict.fromkeys(USES, "true")


@pytest.mark.parametrize("lacks", KERNELS.values(), ids=KERNELS)
@pytest.mark.parametrize("preload", [(), ["finder"]], ids=["cold", "preloaded"])
def test_a_package_under_a_private_folder_finds_its_files_by_its_real_path(install, lacks, preload):
    install.package.chmod(0o750)
    install.python.parents[2].chmod(0o700)
    finder = install.package.with_name("finder")
    finder.mkdir(exist_ok=True)
    (finder / "word.txt").write_text("found")
    (finder / "__init__.py").write_text(FINDER)
    read = "import finder; return [open(path).read() for path in finder.PATHS]"
    missing = "import finder; os.path.realpath(finder.__file__ + '.old', strict=True)"
    staff = "import finder; open(finder.PATHS[0].parents[1] / 'lstmkit/suites/lessons.py')"
    result = grade(install.python, [read, missing, staff], lacks, preload=preload)
    outcomes = list(map(json.loads, result.stdout.splitlines()))
    assert outcomes == [["found"] * 4, "FileNotFoundError", "PermissionError"]


@pytest.mark.parametrize("python", ["wheel", "checkout"])
def test_landlock_hides_files_that_nobody_named(install, staff, python):
    paths = [
        staff / "budi.py",
        CHECKOUT / "solutions/cell/lesson.py",
        CHECKOUT / "autograder/suites/lessons.py",
    ]
    result = grade(
        install.python if python == "wheel" else sys.executable, [f"open('{path}')" for path in paths]
    )
    assert result.stdout.split() == ['"PermissionError"'] * 3


@pytest.mark.parametrize("lacks", KERNELS.values(), ids=KERNELS)
def test_nothing_stays_in_a_shared_folder(install, lacks):
    install.package.chmod(0o750)
    stray = Path(f"/tmp/lstmkit-test-stray-{os.getpid()}")
    fill = f"os.mkdir('{stray}')\nfor n in range(2000): open(f'{stray}/{{n}}', 'w').close()\ntime.sleep(50)"
    result = grade(install.python, [fill], lacks)
    assert json.loads(result.stdout) == ("WorkerLost" if lacks else "PermissionError")
    assert not stray.exists()


def test_without_landlock_readable_staff_files_are_a_refusal(install, staff):
    install.package.chmod(0o755)
    result = grade(install.python, ["return 1"], ["landlock"], [staff])
    assert result.stdout == ""
    assert all(way in result.stderr for way in ("WSL2", "container", "--unconfined"))
    if os.geteuid() == 0:
        assert all(part in result.stderr for part in ("chmod o-rwx", str(install.package), str(staff)))


def test_a_filter_that_does_not_hold_is_a_refusal():
    result = grade(sys.executable, ["return 1"], ["seccomp"])
    assert result.stdout == ""
    assert "a worker could open a socket" in result.stderr
    assert "a worker could start a process" in result.stderr
