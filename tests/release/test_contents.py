"""What every release holds, and what none may hold."""

import ast
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

from lstmkit.assignment import bundled_assignments
from lstmkit.core.key.keyfile import key_from_bytes
from lstmkit.core.source.document import read_document
from lstmkit.core.source.identity import Identity, identity
from lstmkit.core.source.program import answers
from lstmkit.core.text import LANGUAGES
from lstmkit.release.skeletons import committed_files
from release.helpers import lesson, marked, notebook, payload, released, staff_key

pytestmark = pytest.mark.parametrize("name", bundled_assignments())
ROOT = Path(__file__).parents[2]
TELLING = 32  # a shorter line, such as `loss.backward()`, is common property


def squeeze(code):
    return re.sub(r"\s+|\\n|\\", "", code).replace("'", '"')


def leaked_answers(name, text):
    """The answers of which `text` holds one telling line, or every line."""
    leaks = []
    for stub, solved in zip(lesson(name).cells("en"), lesson(name).cells("en", solved=True), strict=True):
        given = set(stub.source.split("\n"))
        lines = [squeeze(line) for line in solved.source.split("\n") if line not in given]
        found = [line for line in lines if line in text]
        if (lines and found == lines) or any(len(line) >= TELLING for line in found):
            leaks.append(found)
    return leaks


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_release_holds_any_assignments_answers(name, lang):
    files = [*released(name, lang).values(), *payload(notebook(name, lang)).values()]
    text = squeeze(b"".join(files).decode(errors="ignore"))
    assert {other: leaks for other in bundled_assignments() if (leaks := leaked_answers(other, text))} == {}


def test_the_search_for_answers_finds_every_one_in_the_reference(name):
    found = leaked_answers(name, squeeze(lesson(name).reference()))
    assert len(found) >= len(marked(name))


def arrays(value):
    if isinstance(value, np.ndarray):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from arrays(item)


def test_the_released_key_has_nothing_hidden(name):
    data = released(name, "en")["lstmcheck/public.key"]
    key = key_from_bytes(data)
    assert (key.reference, key.measures) == ("", "")
    assert not any(case.hidden for question in key.questions for case in question.cases)
    for question in key.questions:
        if question.choices:
            assert ([case.expected for case in question.cases], question.mistakes) == ([None], ())

    hidden = [case for question in staff_key(name).questions for case in question.cases if case.hidden]
    values = [array for array in arrays([case.expected for case in hidden]) if array.dtype == float]
    telling = [array for array in values if len(np.unique(array % 1)) > 8]
    assert telling
    assert not any(array.tobytes() in data for array in telling)


def test_the_notebook_carries_the_same_checker_as_the_folder(name):
    folder = {path: data for path, data in released(name, "en").items() if path.startswith("lstmcheck/")}
    assert payload(notebook(name)) == folder
    assert any("/viewer/" in path for path in folder) == ("viewer import" in lesson(name).reference())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_skeleton_is_valid_blank_and_checks_every_question(name, lang):
    nbformat.validate(notebook(name, lang))
    for file in (f"{name}.ipynb", f"{name}.py"):
        document = read_document(file, released(name, lang)[file])
        assert answers(document, staff_key(name)) == {}
        assert identity(document) == Identity()
    script = lesson(name).script(lang)
    assert set(re.findall(r'^grader\.check\("(\w+)"\)', script, re.M)) == {
        q.id for q in staff_key(name).questions
    }
    assert script.endswith("grader.check_submission()\n")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_otter_can_open_the_script_on_windows(name, lang):
    # Otter reads it in the system's code page, which has no character for five byte values.
    assert "\ufffd" not in released(name, lang)[f"{name}.py"].decode("cp1252", errors="replace")


def test_the_languages_have_the_same_cells(name):
    english, indonesian = (lesson(name).cells(lang, solved=True) for lang in LANGUAGES)
    assert [cell.kind for cell in english] == [cell.kind for cell in indonesian]
    for cells in zip(english, indonesian, strict=True):
        if cells[0].kind == "code":
            trees = [ast.walk(ast.parse(cell.source)) for cell in cells]
            names = [{node.id for node in tree if isinstance(node, ast.Name)} for tree in trees]
            assert names[0] == names[1]


def test_the_committed_skeletons_are_fresh(name):
    folder = ROOT / "assignments" / name
    committed = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8").encode()
        for path in folder.glob("*/*.*")
        if path.is_file()
    }
    fresh = committed_files(name)
    stale = sorted(path for path in committed.keys() | fresh.keys() if committed.get(path) != fresh.get(path))
    assert stale == [], f"Run: python -m lstmkit.release.skeletons {name}"
