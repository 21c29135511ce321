import errno
from pathlib import Path

import pytest
from click.testing import CliRunner

from lstmkit.authoring.files import write_files
from lstmkit.cli import main
from lstmkit.core.errors import InputError
from lstmkit.core.key.keyfile import key_from_bytes
from lstmkit.release.folder import check_replaceable, replace_release

FILES = {"student/cell.py": b"x = ...", "student/tests/old.py": b"old", "autograder.zip": b"zip"}


def build(*args):
    return CliRunner().invoke(main, ["build", *map(str, args)])


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture
def out(tmp_path):
    replace_release(tmp_path / "out", "cell", FILES)
    return tmp_path / "out"


def test_building_again_follows_the_course_file(tmp_path):
    out, course = tmp_path / "new" / "out", tmp_path / "course.toml"
    assert build("cell", "--out", out).exit_code == 0
    assert sorted(path.name for path in (out / "student").iterdir()) == [
        *("cell.ipynb", "cell.py", "lstmcheck", "pytest.ini", "test_cell.py", "tests")
    ]
    assert (out / "autograder.zip").is_file()
    assert (out / "student/tests/sigmoid.py").is_file()

    course.write_text('language = "id"\nsite = "https://example.edu/lstm"\n[cell]\ndropped = ["sigmoid"]\n')
    assert build("cell", "--out", out, "--course", course).exit_code == 0
    assert "Soal 1" in (out / "student/cell.py").read_text(encoding="utf-8")
    assert not (out / "student/tests/sigmoid.py").exists()
    key = key_from_bytes((out / "student/lstmcheck/public.key").read_bytes())
    assert (key.site, key.reference) == ("https://example.edu/lstm", "")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"student/cell.py": b"x = 1"}, "cell.py has changed"),
        ({"student/notes.txt": b"mine"}, "notes.txt"),
        ({"student/.ipynb_checkpoints/cell-checkpoint.ipynb": b"work"}, "cell-checkpoint.ipynb"),
        ({"grades.csv": b"marks"}, "grades.csv"),
        ({".lstmkit-release.json": b"[]"}, "no part of a release"),
    ],
)
def test_somebodys_work_is_never_overwritten(out, change, cause):
    write_files(out, change)
    before = contents(out)
    result = build("cell", "--out", out)
    assert result.exit_code == 2
    assert cause in result.output
    assert contents(out) == before


def test_an_unknown_assignment_writes_nothing(tmp_path):
    result = build("celll", "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert not (tmp_path / "out").exists()


def test_other_folders_and_files_are_refused(out, tmp_path):
    with pytest.raises(InputError, match="release of cell"):
        check_replaceable(out, "gradients")
    with pytest.raises(InputError, match="is a file"):
        check_replaceable(out / "autograder.zip", "cell")
    with pytest.raises(InputError, match="no part of a release"):
        check_replaceable(tmp_path, "cell")
    (out / "student/link").symlink_to(tmp_path)
    with pytest.raises(InputError, match="link"):
        check_replaceable(out, "cell")


def test_what_a_trial_leaves_behind_is_cleared(out):
    write_files(out, {"student/.OTTER_LOG": b"log", "student/tests/__pycache__/old.pyc": b"code"})
    check_replaceable(out, "cell")
    replace_release(out, "cell", {"student/cell.py": b"new", "autograder.zip": b"new"})
    assert contents(out).keys() == {"student/cell.py", "autograder.zip", ".lstmkit-release.json"}


def test_a_full_disk_leaves_the_earlier_release(out, monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(out)
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(InputError, match="No space"):
        replace_release(out, "cell", FILES)
    assert {name: data for name, data in contents(out).items() if not name.endswith("/lock")} == before
