"""A key is made anew whenever anything that it is made from has changed, and only then."""

from importlib.util import find_spec

import pytest

from authoring.helpers import old_folder
from lstmkit import key_cache
from lstmkit.assignment import find_assignment
from lstmkit.authoring import keys
from lstmkit.key_cache import load_key

DRIVERS = "def secret(answers):\n    return 42\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(key_cache, "cache_folder", lambda: tmp_path / "cache")
    own = old_folder(tmp_path / "own")
    for name, text in {"drivers.py": DRIVERS, "data/a.csv": "1", "data/b.csv": "2"}.items():
        write(own / name, text)
    return own


@pytest.fixture
def is_made_anew(folder, monkeypatch):
    key, made = load_key(find_assignment(str(folder))), []
    monkeypatch.setattr(keys, "make_key", lambda *_: made.append(1) or key)
    return lambda: load_key(find_assignment(str(folder))) and bool(made)


def write(path, text="new"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_drivers_renamed_to_measures_no_longer_reach_students(folder):
    assert load_key(find_assignment(str(folder))).public().drivers == DRIVERS
    (folder / "drivers.py").rename(folder / "measures.py")
    key = load_key(find_assignment(str(folder)))
    assert (key.public().drivers, key.measures) == ("", DRIVERS)


@pytest.mark.parametrize(
    "name", ["data/a.csv", "data/LABELS", "data/2024/rain.csv", "data/samples/one.py", "weights.npz"]
)
def test_any_file_that_a_suite_could_read_counts(folder, is_made_anew, name):
    write(folder / name)
    assert is_made_anew()


@pytest.mark.parametrize("target", ["data/c.csv", "a.csv"])
def test_a_new_name_or_place_counts(folder, is_made_anew, target):
    (folder / "data/a.csv").rename(folder / target)
    assert is_made_anew()


def test_two_files_that_trade_contents_count(folder, is_made_anew):
    write(folder / "data/a.csv", "2")
    write(folder / "data/b.csv", "1")
    assert is_made_anew()


def test_linked_data_counts(folder, is_made_anew):
    write(folder.parent / "common/rain.csv")
    (folder / "data/common").symlink_to(folder.parent / "common")
    assert is_made_anew()


def test_another_version_of_a_library_counts(tmp_path, is_made_anew, monkeypatch):
    write(tmp_path / "scipy/version.py")
    spec = find_spec("scipy")
    monkeypatch.setattr(spec, "origin", str(tmp_path / "scipy/__init__.py"))
    monkeypatch.setattr(key_cache, "find_spec", lambda name: spec if name == "scipy" else find_spec(name))
    assert is_made_anew()


def test_what_no_key_is_made_from_does_not_count(folder, is_made_anew):
    for name in (
        "samples/more.py",
        ".git/HEAD",
        "__pycache__/a.pyc",
        "env/pyvenv.cfg",
        "out/.checksums.json",
    ):
        write(folder / name)
    write(folder / "out/grades.csv")
    (folder / "data/up").symlink_to(folder)
    (folder / "data/broken").symlink_to("nowhere")
    assert not is_made_anew()
