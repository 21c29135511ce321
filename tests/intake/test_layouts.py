import pytest
from hypothesis import given
from hypothesis import strategies as st

from downloads import KEY, PDF, Class, notebook, release, script, write, zipped
from lstmkit import intake
from lstmkit.core.errors import InputError
from lstmkit.intake.files import Entry
from lstmkit.intake.layouts import named_submissions
from lstmkit.lms import LMSS

ANI, BUDI = notebook("13522001", "Ani Wijaya"), script("13522002", "Budi")
OLD = notebook("13522001", "Ani Wijaya", answer="0")
ANONYMOUS = notebook()
NUMBERS = {"13522001", "13522002"}
METADATA = b"""---
submission_11:
  :submitters:
  - :name: Ani Wijaya
    :sid: '007'
    :email: ani@example.edu
  - :name: Citra
    :sid:
    :email: citra@example.edu
  :created_at: 2026-03-01 10:00:00.000000000 Z
submission_12:
  :submitters:
  - :name: Budi
    :sid: 008
"""
TEAMS = "Student Work/Submitted files"


def otter_export(answer):
    return zipped(
        {"cell.ipynb": answer, "cell.pdf": PDF, ".OTTER_LOG": b"\x80\x04", "__zip_filename__": b"x"}
    )


LAYOUTS = {
    "moodle 4.1": (
        {
            "Ani Wijaya_101_assignsubmission_file/cell.ipynb": ANI,
            "Ani Wijaya_101_assignsubmission_onlinetext/onlinetext.html": b"<p>Sorry</p>",
            "Ani Wijaya_102_assignsubmission_file/Tugas/cell.py": BUDI,
            "Grades.csv": b"Identifier,Grade",
            "soal.pdf": PDF,
        },
        {"101", "102"},
    ),
    "moodle 3": (
        {
            "Peserta_101_assignsubmission_file_/hw": ANI,
            "Peserta_102_assignsubmission_file_/hw.zip": otter_export(BUDI),
        },
        {"101", "102"},
    ),
    "moodle without folders": (
        {
            "Ani Wijaya_101_assignsubmission_file_Budi_102_assignsubmission_file_cell.ipynb": ANI,
            **{
                name: data
                for name, data in release("Ani Wijaya_101_assignsubmission_file_").items()
                if "/" not in name
            },
            "Budi_102_assignsubmission_file_cell.py": BUDI,
        },
        {"101", "102"},
    ),
    "moodle and a file sent by email": (
        {"Ani Wijaya_101_assignsubmission_file/cell.ipynb": ANI, "budi.py": BUDI},
        {"101", "13522002"},
    ),
    "moodle for two sections": (
        {
            "K1.zip": zipped({"Ani_101_assignsubmission_file/cell.ipynb": ANI}),
            "K2/Budi_102_assignsubmission_file/cell.py": BUDI,
        },
        {"101", "102"},
    ),
    "canvas": (
        {
            "wijayaani_101_9001_13522001_7_cell-1.ipynb": ANI,
            "wijayaani_101_9002_data.csv": b"1,2",
            "budi_LATE_102_9003_cell.py": BUDI,
        },
        {"101", "102"},
    ),
    "canvas, with numbered groups": (
        {
            "kelompok_1_501_9001_cell.ipynb": ANI,
            "kelompok_2_LATE_502_9002_cell.py": BUDI,
            "kelompok_3_503_9003_cell.py": script(),
            "tim_2026_504_9004_cell.py": script(),
            "tim_2026_504_9005_data.csv": b"1,2",
            "eka_7_9006_13522005_cell.py": script(),
            "eka_7_9007_data.csv": b"1,2",
        },
        {"501", "502", "503", "504", "7"},
    ),
    "canvas, anonymous": (
        {"anon_aB3dE_9001_cell.ipynb": ANI, "LATE_anon_12345_9003_cell.py": BUDI},
        {"aB3dE", "12345"},
    ),
    "teams": (
        {
            f"{TEAMS}/Ani Wijaya/LSTM/Version 9/cell.ipynb": OLD,
            f"{TEAMS}/Ani Wijaya/LSTM/Version 10/cell.ipynb": ANI,
            f"{TEAMS}/Ani Wijaya/CNN/Version 11/cnn.py": b"def sigmoid(z): return 0",
            f"{TEAMS}/Budi/LSTM/Version 1/cell.ipynb": ANONYMOUS,
            f"{TEAMS}/Citra/CNN/Version 1/cnn.py": b"import torch",
            "Student Work/Working files/Ani Wijaya/LSTM/cell.ipynb": OLD,
        },
        {"13522001", "Budi"},
    ),
    "classroom": (
        {"cell.ipynb": ANI, "cell.py": BUDI, "cell(1)": notebook("13522003")},
        {*NUMBERS, "13522003"},
    ),
    "gradescope": (
        {"submission_11/cell.ipynb": ANI, "submission_12/cell.py": BUDI, "submission_metadata.yml": METADATA},
        {"007", "citra@example.edu", "008"},
    ),
    "otter exports": ({"cell_1.zip": otter_export(ANI), "cell_2.zip": otter_export(BUDI)}, NUMBERS),
    "a folder each": (
        {**release("ani/"), "ani/cell.ipynb": ANI, "budi/a/b/hw.ipynb": ANONYMOUS, "data/x.csv": b"1"},
        {"13522001", "budi"},
    ),
    "a folder for each section": (
        {
            "K1/ani.ipynb": ANI,
            "K1/budi.py": BUDI,
            "K2/c.py": script("13522003"),
            "K2/d.py": script("13522004"),
        },
        {*NUMBERS, "13522003", "13522004"},
    ),
    "flat, beside the release": (
        {
            **release(),
            "ani.ipynb": ANI,
            "ani.pdf": PDF,
            "budi.ipynb.json": ANONYMOUS,
            "citra.txt": script(),
            "README.md": b"# Hi",
            "notes.txt": b"Ask Ani.",
            "plots/a.png": b"\x89PNG",
            "__MACOSX/._ani.ipynb": b"\0\5",
            ".ipynb_checkpoints/ani-checkpoint.ipynb": OLD,
        },
        {"13522001", "budi", "citra"},
    ),
    "flat, with names like canvas's": (
        {f"lstm_2026_{number}_hw.py": script(number) for number in (*NUMBERS, "13522003")},
        {*NUMBERS, "13522003"},
    ),
    "groups' files with names like canvas's": (
        {f"kelompok_1352200{n}_1352201{n}_hw.py": script() for n in range(3)},
        {f"kelompok_1352200{n}_1352201{n}_hw" for n in range(3)},
    ),
    "two files with names like canvas's": ({f"tugas_1_{n}_hw.py": script(n) for n in NUMBERS}, NUMBERS),
    "one student's copy of the release": ({**release(), "cell.ipynb": ANI}, {"13522001"}),
}
PACKINGS = {
    "folder": lambda path, files: write(path, files),
    "zip": lambda path, files: write(path, {"d.zip": zipped(files)}) / "d.zip",
    "wrapped": lambda path, files: write(path / "a" / "b", files).parents[1],
    "zip in a zip in a folder": lambda path, files: write(
        path, {"d.zip": zipped({"w/e.zip": zipped(files)})}
    ),
}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_its_students_however_it_is_packed(tmp_path, layout, packing):
    files, ids = LAYOUTS[layout]
    found = Class(PACKINGS[packing](tmp_path, files))
    assert (set(found.people), found.notes, found.problems) == (ids, {}, {})
    assert all("return z" in reading.document.cells[-1].source for reading in found.readings.values())
    if packing in ("folder", "zip"):
        assert [path for path in files if not found.accounts_for(path)] == []


@given(
    st.from_regex(r"[a-z]{1,8}(_[a-z]{1,3})?(_?[0-9]{1,2})?", fullmatch=True),
    st.sampled_from(["", "_LATE"]),
    st.integers(100, 10**7),
    st.lists(
        st.sampled_from(["cell.py", "13522001_cell.py", "1_2_a.py"]), min_size=1, max_size=2, unique=True
    ),
)
def test_a_canvas_name_gives_back_its_user_and_files(name, late, user, files):
    names = [f"{name}{late}_{user}_{9000 + index}_{file}" for index, file in enumerate(files)]
    (submission,) = named_submissions([Entry(one, one) for one in names], KEY, LMSS)
    assert (submission.accounts[0].id, bool(submission.late)) == (str(user), bool(late))
    assert [entry.name for entry in submission.entries] == files


@pytest.mark.parametrize("separator", "/_")
@pytest.mark.parametrize(("text", "listed"), [("", 0), ('<p dir="ltr"><br></p>', 0), ("<p>Sorry</p>", 1)])
def test_only_online_text_that_says_something_is_listed(tmp_path, separator, text, listed):
    page = f'<!DOCTYPE html><html><head><meta charset="UTF-8"></head><body>{text}</body></html>'
    files = {
        f"Ani_1_assignsubmission_file{separator}cell.ipynb": ANI,
        f"Ani_1_assignsubmission_onlinetext{separator}onlinetext.html": page.encode(),
    }
    found = Class(write(tmp_path, files))
    assert (set(found.people), found.notes, len(found.skipped)) == ({"1"}, {}, listed)


def test_canvas_tells_who_is_late(tmp_path):
    people = Class(write(tmp_path, LAYOUTS["canvas"][0])).people
    assert {id: (person.name, person.late) for id, person in people.items()} == {
        "101": ("Ani Wijaya", ""),
        "102": ("Budi", "late"),
    }


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ({"ani/hw.ipynb": ANONYMOUS, "ani/report.pdf": PDF}, {"ani"}),
        ({"ani/hw.ipynb": ANONYMOUS, "ani/hw (1).ipynb": ANONYMOUS}, {"ani"}),
        ({"ani.zip": zipped({"hw/cell.ipynb": ANONYMOUS, "hw/utils.py": b"import os"})}, {"ani"}),
        ({"ani/hw.ipynb": ANONYMOUS, "ani/utils.py": b"import os"}, {"ani"}),
        ({"ani/draft.ipynb": OLD, "ani/final.ipynb": ANI}, {"13522001"}),
        ({"class/ani.ipynb": ANONYMOUS, "class/budi.ipynb": ANONYMOUS}, {"ani", "budi"}),
        ({"class/ani/cell.ipynb": ANONYMOUS, "class/budi/cell.ipynb": ANONYMOUS}, {"ani", "budi"}),
        ({"cell.ipynb": notebook(answered=0)}, {"cell"}),
        (
            {"Tugas 1. Ani": ANONYMOUS, "HW.IPYNB": ANONYMOUS, "skeleton.py": script(answered=0)},
            {"Tugas 1. Ani", "HW", "skeleton"},
        ),
    ],
)
def test_the_id_falls_back_on_the_folder_or_the_stem(tmp_path, files, ids):
    assert set(Class(write(tmp_path, files)).people) == ids


def test_one_file_or_one_otter_export_is_one_student(tmp_path):
    write(tmp_path, {"ani.ipynb": ANONYMOUS, "budi.zip": otter_export(ANONYMOUS)})
    assert Class(tmp_path / "ani.ipynb").sources == {"ani": "ani.ipynb"}
    assert Class(tmp_path / "budi.zip").sources == {"budi": "budi.zip/cell.ipynb"}
    assert intake.read(intake.one_submission(tmp_path), KEY).source == "ani.ipynb"


def test_output_inside_the_submissions_is_nobody(tmp_path):
    earlier = {
        f"old/{name}": b"x" for name in ("results.json", "grades.csv", "report.html", "feedback/ani.html")
    }
    write(tmp_path, {"ani/hw.py": script(), "budi/hw.py": script(), "runs/new/x.py": BUDI, **earlier})
    assert set(Class(tmp_path, exclude=[tmp_path / "runs" / "new"]).people) == {"ani", "budi"}


@pytest.mark.parametrize(
    ("files", "path", "cause"),
    [
        ({}, "nowhere", "does not exist"),
        ({"notes.txt": b"Nothing yet."}, ".", "holds no submissions"),
        ({"d.zip": zipped({"ani.ipynb": ANI})[:-30]}, "d.zip", "d.zip is damaged or cut short"),
        ({"submission_1/a.py": BUDI, "submission_metadata.yml": b"a: [b"}, ".", "metadata.yml is damaged"),
    ],
)
def test_an_unusable_download_is_refused(tmp_path, files, path, cause):
    with pytest.raises(InputError, match=cause):
        Class(write(tmp_path, files) / path)
