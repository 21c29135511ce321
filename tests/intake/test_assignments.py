import json
import re
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest

from authoring.helpers import OLD_TEMPLATE
from downloads import PDF, Class, notebook, script, write
from lstmkit import intake
from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.authoring.keys import bare_key
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.errors import InputError
from lstmkit.intake.assignments import BUNDLED, outline_of
from lstmkit.lms import LMSS

OWN = str(OLD_TEMPLATE)
EVERY = [*bundled_assignments(), OWN]


@cache
def key_of(name):
    return bare_key(find_assignment(name))


@cache
def work(name, lang="en", solved=True):
    return read_lesson(find_assignment(name).lesson).script(lang, solved).encode()


def bare(code):
    return re.sub(rb"(?m)^(#|grader\.).*\n", b"", code)


@cache
def forms(name):
    """Solved, untouched in the other language, and with every comment and check taken out."""
    skeleton = read_lesson(find_assignment(name).lesson).notebook("id")
    return {"a.py": work(name), "b.ipynb": json.dumps(skeleton).encode(), "c.py": bare(work(name))}


def read(folder, name, files):
    return intake.read(intake.one_submission(write(folder, files)), key_of(name))


def test_the_outlines_are_those_of_the_bundled_assignments():
    assert {name: outline_of(key_of(name)) for name in bundled_assignments()} == BUNDLED


@pytest.mark.parametrize(
    ("graded", "handed_in"), list(permutations(EVERY, 2)), ids=lambda name: Path(name).name
)
def test_another_assignments_work_is_never_marked(tmp_path, graded, handed_in):
    named = "not those of" if handed_in == OWN else f"{handed_in}, not {key_of(graded).assignment}"
    for file, data in forms(handed_in).items():
        if (handed_in, file) == (OWN, "c.py"):
            continue  # without its checks, an unknown assignment is just code
        reading = read(tmp_path / "class" / file[0], graded, {file: data})
        assert reading.document is None
        assert "another assignment's" in str(reading.problem) and named in str(reading.problem)
    for path in (tmp_path / "class", tmp_path / "class" / "a" / "a.py"):
        with pytest.raises(InputError, match=named):
            intake.discover(path, key_of(graded), LMSS)


@pytest.mark.parametrize("name", EVERY, ids=lambda name: Path(name).name)
def test_own_work_is_graded_however_little_there_is(tmp_path, name):
    stubs = [key_of(name).stubs[question] for question in sorted(outline_of(key_of(name)).marked)]
    files = forms(name) | {f"{n}.py": stub.encode() for n, stub in enumerate(stubs)}
    for file, data in files.items():
        reading = read(tmp_path / file, name, {file: data})
        assert (reading.problem, reading.notes) == (None, ()), file


@pytest.mark.parametrize("name", ["gradients", "variants", "sentiment"])
def test_pasting_all_of_cell_does_not_make_it_cell(tmp_path, name):
    pasted = {"hw.py": bare(work("cell")) + work(name)}
    assert read(tmp_path, name, pasted).document and not read(tmp_path, "cell", pasted).document
    stub = key_of(name).stubs[min(BUNDLED[name].marked - BUNDLED["forecast"].marked)]
    assert read(tmp_path, name, {"hw.py": work("cell") + stub.encode()}).document


@pytest.mark.parametrize(
    "extra",
    ["def train(): pass\ndef prepare(): pass\nmae = 0", 'grader.check("sigmod")\ngrader.check("gates")'],
)
def test_helpers_and_misspelt_checks_are_no_other_assignment(tmp_path, extra):
    assert read(tmp_path, "cell", {"hw.py": f"def sigmoid(z): return z\n{extra}".encode()}).document


@pytest.mark.parametrize("name", ["cell", "gradients"])
def test_of_both_assignments_the_right_one_is_graded(tmp_path, name):
    reading = read(tmp_path, name, {"cell.py": work("cell"), "gradients.py": work("gradients")})
    assert (reading.source, reading.notes) == (f"{name}.py", ())


def test_a_helper_of_another_assignments_file_is_not_the_answer(tmp_path):
    files = {"hw.py": b"from mine import *\n" + work("gradients"), "mine.py": b"def sigmoid(z): return z"}
    assert "gradients, not cell" in str(read(tmp_path, "cell", files).problem)


def test_the_skeleton_beside_another_assignments_work_is_flagged(tmp_path):
    reading = read(tmp_path, "cell", {"cell.py": work("cell", solved=False), "hw.py": work("forecast")})
    assert reading.source == "cell.py" and "hw.py is another assignment's" in reading.notes[0]("en")


def test_a_class_is_refused_only_when_nearly_all_of_it_is_another_assignments(tmp_path):
    strays = {f"{n}.py": work("gradients") for n in range(3)}
    write(tmp_path, {**strays, "ani.py": work("cell"), "budi.pdf": PDF})
    assert len(intake.discover(tmp_path, key_of("cell"), LMSS).submissions) == 5
    with pytest.raises(InputError, match="Grade it as gradients"):
        intake.discover(write(tmp_path, {"3.py": work("gradients")}), key_of("cell"), LMSS)


def test_teams_folders_of_a_later_assignment_are_passed_over(tmp_path):
    ani = "Submitted files/Ani"
    first = bare(work("cell")).partition(b"def lstm_state")[0]
    write(tmp_path, {f"{ani}/One/Version 1/a.py": first, f"{ani}/Two/Version 1/a.py": work("gradients")})
    assert [file.path for file in intake.discover(tmp_path, key_of("cell"), LMSS).skipped] == [f"{ani}/Two/"]


def test_answers_that_only_the_other_file_has_are_named(tmp_path):
    second = b"def lstm_state(gates, c): return c\nreflection = 'It forgets.'"
    reading = read(tmp_path, "cell", {"part1.ipynb": notebook(answered=1), "part2.py": second})
    assert reading.notes[0]("en").startswith("Only part2.py answers lstm_state, reflection. ")


@pytest.mark.parametrize(
    "line", ["from mine import *", "from mine import (\n sigmoid, lstm_state)", "%run mine.py"]
)
def test_a_notebook_that_takes_its_answers_from_a_helper_is_the_work(tmp_path, line):
    cells = [line, 'grader.check("sigmoid")\ngrader.check("lstm_state")']
    main = json.dumps({"cells": [{"cell_type": "code", "source": source} for source in cells]})
    found = Class(write(tmp_path / "ani", {"hw.ipynb": main.encode(), "mine.py": script()}))
    assert (found.sources, found.notes) == ({"ani": "hw.ipynb"}, {})


def test_a_scratch_notebook_that_imports_the_work_is_not_the_work(tmp_path):
    scratch = json.dumps({"cells": [{"cell_type": "code", "source": "from cell import *\nsigmoid(0)"}]})
    assert (
        read(tmp_path, "cell", {"try.ipynb": scratch.encode(), "cell.py": work("cell")}).source == "cell.py"
    )
