import multiprocessing
import os
import stat
import struct
import zipfile
from functools import partial, reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from downloads import KEY, Class, notebook, script, write, zipped
from lstmkit import intake
from lstmkit.intake import contents
from lstmkit.lms import LMSS

ONE = zipped({"cell.ipynb": notebook()})
FLAGS, CRC, SIZE = 8, 16, 24


def patched(offset, form, value, data=ONE):
    """A zip with one field changed in the index entry of its first member."""
    data = bytearray(data)
    struct.pack_into(form, data, data.index(b"PK\x01\x02") + offset, value)
    return bytes(data)


def link():
    member = zipfile.ZipInfo("cell.py")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({member: b"../budi.py"})


REFUSED = {
    "password": lambda: patched(FLAGS, "<H", 1),
    "damaged": lambda: patched(CRC, "<I", 0),
    "cut short": lambda: ONE[:-30],
    "cannot be unzipped": lambda: patched(SIZE, "<I", 9, zipped({"cell.py": bytes(10**7)})),
    "limit of 100 MB": lambda: patched(SIZE, "<I", 2**31),
    "limit of 10000 files": lambda: zipped(dict.fromkeys(map(str, range(10_001)), b""), zipfile.ZIP_STORED),
    "limit of 50 files of answers": lambda: zipped({f"{n}.py": script() for n in range(51)}),
    "limit of 4 zips": lambda: reduce(lambda inner, _: zipped({"a.zip": inner}), range(30), ONE),
    "limit of 40 folders": lambda: zipped({"a/" * 2000 + "cell.py": script()}),
    "ordinary zip": lambda: zipped({"cell.py": script()}, zipfile.ZIP_BZIP2),
    "is a link": link,
    "no notebook or script": lambda: zipped({"../../evil.py": script(), "/evil.py": script()}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_archive_is_refused_alone_and_nothing_is_unpacked(tmp_path, cause):
    write(tmp_path, {"class.zip": zipped({"ani.zip": REFUSED[cause](), "budi.py": script()})})
    found = Class(tmp_path / "class.zip")
    assert set(found.people) == {"ani", "budi"} and list(found.problems) == ["ani"]
    assert cause in found.problems["ani"]
    assert list(tmp_path.iterdir()) == [tmp_path / "class.zip"]


def test_the_size_limit_counts_every_file(tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "MAX_TOTAL_MB", 1)
    write(
        tmp_path,
        {
            "budi.py": script(),
            "ani.zip": zipped({"hw.py": script(), "a": bytes(600_000), "b": bytes(600_000)}),
        },
    )
    assert "more than the limit" in Class(tmp_path).problems["ani"]


def test_a_path_cannot_reach_another_students_folder(tmp_path):
    ani, budi = "Ani_1_assignsubmission_file", "Budi_2_assignsubmission_file"
    files = {f"{ani}/a.py": script(), f"{ani}/../{budi}/z.py": script(answer="0"), f"{budi}/a.py": script()}
    found = Class(write(tmp_path, {"d.zip": zipped({**files, f"../{budi}/z.py": script()})}) / "d.zip")
    assert (found.sources, found.notes) == ({"1": f"{ani}/a.py", "2": f"{budi}/a.py"}, {})
    assert found.skipped == dict.fromkeys(
        [f"{ani}/../{budi}/z.py", f"../{budi}/z.py"], "has a path that leaves its archive"
    )


def test_links_and_pipes_on_disk_are_not_opened(tmp_path):
    write(tmp_path, {"budi/cell.py": script(), "ani/": b"", "citra/": b""})
    (tmp_path / "ani" / "cell.py").symlink_to(tmp_path / "budi" / "cell.py")
    (tmp_path / "dewi").symlink_to(tmp_path / "budi")
    os.mkfifo(tmp_path / "citra" / "cell.py")
    problems = Class(tmp_path).problems
    assert set(problems) == {"ani", "citra", "dewi"} and all(
        "is a link" in cause for cause in problems.values()
    )


def test_names_are_readable_however_the_zip_spells_them(tmp_path):
    data = zipped({"JoseXX.py": script(), "b\x1b[2J.py": script()}).replace(b"XX", "\u0301".encode())
    assert set(Class(write(tmp_path, {"d.zip": data}) / "d.zip").people) == {"José", "b [2J"}


def test_forked_readers_get_their_own_students_from_one_index(tmp_path, monkeypatch):
    numbers = [str(13522000 + n) for n in range(400)]
    write(tmp_path, {"d.zip": zipped({f"{number}/cell.py": script(number) for number in numbers})})
    submissions = intake.discover(tmp_path / "d.zip", KEY, LMSS).submissions
    monkeypatch.setattr(zipfile, "ZipFile", None)
    with multiprocessing.get_context("fork").Pool(4) as pool:
        readings = pool.map(partial(intake.read, key=KEY), submissions, chunksize=1)
    assert [found.identity.numbers for found in readings] == [(number,) for number in numbers]


@given(st.lists(st.tuples(st.integers(0, len(ONE) - 1), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_zip_gives_the_true_file_or_a_cause(tmp_path_factory, changes):
    data = bytearray(ONE)
    for position, byte in changes:
        data[position] = byte
    found = Class(write(tmp_path_factory.mktemp("class"), {"ani.zip": bytes(data), "budi.ipynb": notebook()}))
    assert found.problems.keys() <= {"ani"}
    assert found.problems or found.readings["ani"].document == found.readings["budi"].document


parts = st.sampled_from(
    ["..", ".", "", "a", "A", "a.py", "a.pdf", "cell.py", "tests", "Version 1", "Submitted files", "x.zip"]
    + ["A_1_assignsubmission_file", "a_1_2_b.py", "notes.txt", "submission_1"]
)


@given(
    st.sets(st.lists(parts, min_size=1, max_size=4).map("/".join).filter(lambda p: p.strip("./")), max_size=6)
)
def test_any_tree_is_accounted_for_under_unique_ids(tmp_path_factory, paths):
    files = {path: script() for path in paths if not path.endswith("/")}
    found = Class(write(tmp_path_factory.mktemp("class"), {"d.zip": zipped(files)}) / "d.zip")
    shown = [path.removeprefix("./") for path in files]
    assert all(found.accounts_for(path) for path in shown)
