from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from downloads import KEY, PDF, Class, notebook, release, script, write, zipped
from lstmkit import intake
from lstmkit.intake import companions

UTILS = b"def double(z):\n    return 2 * z\n"
BESIDE = {
    "utils.py": UTILS,
    "pkg/__init__.py": b"",
    "data/w.npy": b"\x93NUMPY\0",
    "model.pt": zipped({"archive/data.pkl": b"\0"}),
    "words.txt": b"a b",
    "other.ipynb": notebook(answered=0),
}
NEVER = {
    "report.pdf": PDF,
    ".DS_Store": b"\0",
    "._w.npy": b"\0",
    "~$marks.xlsx": b"\0",
    "__pycache__/utils.pyc": b"\0",
    **{name: data for name, data in release().items() if not name.startswith("cell.")},
}


def under(prefix, files):
    return {prefix + name: data for name, data in files.items()}


def files_of(found, id):
    return dict(found.readings[id].document.files)


@pytest.mark.parametrize("packed", [False, True])
def test_files_come_by_their_paths_from_the_graded_files_folder(tmp_path, packed):
    work = {"above.py": UTILS, **under("hw/", {"cell.ipynb": notebook(), **BESIDE, **NEVER})}
    files = {"ani.zip": zipped(work)} if packed else under("ani/", work)
    found = Class(write(tmp_path, {**files, "budi/cell.py": script()}))
    assert (files_of(found, "ani"), files_of(found, "budi")) == (BESIDE, {})
    provided = {path.partition("/hw/")[2] for path, why in found.skipped.items() if "provided to" in why}
    assert provided == set(BESIDE)


def test_a_flat_class_shares_nothing(tmp_path):
    files = {"ani.ipynb": notebook(), "ani.pdf": PDF, "budi.py": script(), "w.npy": b"\0"}
    found = Class(write(tmp_path, files))
    assert files_of(found, "ani") == files_of(found, "budi") == {}


@pytest.mark.parametrize(
    ("ani", "budi"),
    [
        ("Ani_1_assignsubmission_file/", "Budi_2_assignsubmission_file/"),
        ("Ani_1_assignsubmission_file_", "Budi_2_assignsubmission_file_"),
        ("ani_LATE_1_9001_", "budi_2_9002_"),
    ],
)
def test_an_lms_prefix_is_removed_and_keeps_students_apart(tmp_path, ani, budi):
    files = under(ani, {"cell.ipynb": notebook(), "my_utils.py": UTILS}) | {f"{budi}cell.py": script()}
    found = Class(write(tmp_path, files))
    assert (files_of(found, "1"), files_of(found, "2")) == ({"my_utils.py": UTILS}, {})


def test_a_file_uploaded_to_canvas_again_has_its_first_name_too(tmp_path):
    beside = {"utils-2.py": UTILS, "w.csv": b"0", "w-1.csv": b"1"}
    files = under("ani_1_9001_", {"cell-1.ipynb": notebook(), **beside})
    found = Class(write(tmp_path, {**files, "budi_2_9002_cell.py": script()}))
    assert files_of(found, "1") == {**beside, "utils.py": UTILS}


def test_a_zip_beside_the_notebook_is_there_both_packed_and_unpacked(tmp_path):
    extra = zipped({"pkg/a.py": UTILS, "utils.py": b"old = 1", "../out.py": UTILS})
    write(tmp_path, {"cell.ipynb": notebook(), "utils.py": UTILS, "extra.zip": extra})
    document = intake.read(intake.one_submission(tmp_path), KEY).document
    assert dict(document.files) == {"extra.zip": extra, "pkg/a.py": UTILS, "utils.py": UTILS}


def test_links_are_not_provided(tmp_path):
    write(tmp_path, {"ani/cell.py": script(), "budi/cell.py": script()})
    (tmp_path / "ani" / "w.npy").symlink_to(tmp_path / "budi" / "cell.py")
    (tmp_path / "ani" / "friend").symlink_to(tmp_path / "budi")
    assert files_of(Class(tmp_path), "ani") == {}


def test_past_the_limits_code_is_kept_first_and_then_the_smallest(tmp_path, monkeypatch):
    monkeypatch.setattr(companions, "MAX_COMPANIONS_MB", 1)
    beside = {"big.py": b"#" * 600_000, "a.npy": bytes(500_000), "b.npy": bytes(400_000)}
    beside |= {f"{n}.csv": b"1" * n for n in range(1, 199)}
    write(tmp_path, under("ani/", {"cell.py": script(), **beside}) | {"budi/cell.py": script()})
    found = Class(tmp_path)
    assert beside.keys() - files_of(found, "ani").keys() == {"a.npy"}
    assert "past the limit" in found.skipped["ani/a.npy"]

    write(tmp_path, {"ani/0.csv": b""})
    assert beside.keys() - files_of(Class(tmp_path), "ani").keys() == {"a.npy", "b.npy"}


parts = st.sampled_from(["..", ".", "", "a", "a.csv", "..\\a.csv", "tests", "é" * 130])


@given(st.sets(st.lists(parts, min_size=1, max_size=3).map("/".join).filter(lambda p: p.strip("/"))))
def test_whatever_a_zip_holds_its_companions_can_be_written_inside_one_folder(tmp_path_factory, paths):
    folder = tmp_path_factory.mktemp("companions")
    write(folder, {"ani.zip": zipped({"cell.py": script(), **dict.fromkeys(sorted(paths), b"1")})})
    files = dict(intake.read(intake.one_submission(folder / "ani.zip"), KEY).document.files)
    assert not any({"/", "..", "tests"} & set(PurePosixPath(path).parts) for path in files)
    write(folder / "scratch", files)
    assert sum(path.is_file() for path in (folder / "scratch").rglob("*")) == len(files)
