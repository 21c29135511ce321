"""A lesson with staff cells is a whole assignment."""

import base64
import json
import re
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import nbformat
import numpy as np
import pytest

from authoring.helpers import EXAMPLES, edit, graded, replaced, solved, succeed
from lstmkit.assignment import find_assignment
from lstmkit.authoring.builder import tolerance_of_number
from lstmkit.authoring.keys import make_key
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.judging.compare import judge
from lstmkit.core.key.keyfile import key_from_bytes

GUIDE = EXAMPLES.parent / "docs/en/staff/authoring.md"


def key_of(folder, seed=1):
    return make_key(find_assignment(str(folder)), seed)


def function_question(folder, body, inputs="rng.normal(size=n)"):
    (folder / "lesson.py").write_text(
        f"# %%\nimport numpy as np\ndef f(x):\n    # BEGIN SOLUTION\n    {body}\n    # END SOLUTION\n"
        f'# %% staff\n@question("f")\ndef inputs(rng, n):\n    return {inputs}\n'
    )
    return key_of(folder).questions[0]


@pytest.mark.parametrize("options", [(), ("--lang", "id"), ("--notebook",), ("--notebook", "--lang", "id")])
def test_a_new_lesson_is_one_short_file_that_works(tmp_path, options):
    folder, lang = tmp_path / "mine", "id" if "id" in options else "en"
    succeed("new", folder, *options)
    succeed("verify", folder)
    succeed("build", folder, "--out", tmp_path / "release", "--lang", lang)
    (file,) = folder.iterdir()
    assert read_lesson(file).file.text.count("\n") < 60
    blank = (tmp_path / "release/student/mine.py").read_text("utf-8")
    assert ("Lapisan dense" if lang == "id" else "A dense layer") in blank
    students = graded(folder, {"blank": blank, "right": solved(folder)}, tmp_path)
    assert {id: one["score"] for id, one in students.items()} == {"blank": 0, "right": 100}


def test_the_guides_first_screen_is_a_whole_assignment(mine, tmp_path):
    (mine / "lesson.py").write_text(re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S)[0])
    succeed("verify", mine)
    succeed("build", mine, "--out", tmp_path / "release")


def test_wrong_answers_get_their_value_line_name_and_part_marks(mine, tmp_path):
    edit(mine / "lesson.py", "it belongs inside", "it belongs {inside}.")
    right = solved(mine)
    scripts = {
        "named": replaced(right, "np.tanh(z)", "np.tanh(z - bias) + bias"),
        "slip": replaced(right, ".T + bias", ".T - bias"),
        "half": replaced(right, "np.tanh(z)", "np.sin(z) * np.cos(z) ** 3 + 2"),
        "hidden": replaced(right, "return z, a", "return z[:6, :6], a[:6, :6]"),
    }
    dense = {id: one["questions"]["dense"] for id, one in graded(mine, scripts, tmp_path).items()}
    assert {id: (one["score"], one["quantity"], one["mistakes"]) for id, one in dense.items()} == {
        "named": (42, "a", ["bias-outside"]),
        "slip": (42, "z", []),
        "half": (35, "a", []),
        "hidden": (0, "z", []),
    }
    assert (
        "Likely cause: the bias is added after tanh, but it belongs {inside}.\n"
        in dense["named"]["message"] + "\n"
    )
    assert ".T - bias" in scripts["slip"].split("\n")[dense["slip"]["line"]["line"] - 1]
    assert "hidden" in dense["hidden"]["message"]


def test_a_number_has_one_answer_and_no_message_gives_it_away(mine, tmp_path):
    answers = {
        "sum": "160 + 8.0",
        "near": "169",
        "text": '"168"',
        "comma": "168,0",
        "two": "168\nparameter_count = 1",
    }
    scripts = {id: replaced(solved(mine), "8 * 20 + 8", answer) for id, answer in answers.items()}
    found = {id: one["questions"]["parameter_count"] for id, one in graded(mine, scripts, tmp_path).items()}
    assert {id for id, one in found.items() if one["score"]} == {"sum"}
    assert "one number" in found["text"]["message"]
    assert found["near"]["message"] == "That is not the right number."


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (0.88079, 0.881, 0.883),
        (1234.5, 1230, 1250),
        (2e6, 2_000_000, 2_000_001),
        (0.5**100, 7.89e-31, 0),
        (-0.25, -0.251, 0.25),
    ],
)
def test_a_numbers_tolerance(value, right, wrong):
    assert abs(right - value) <= tolerance_of_number(value) < abs(wrong - value)


@pytest.mark.parametrize("options", [(), ("--notebook",)])
def test_nothing_for_staff_is_in_a_students_file(tmp_path, options):
    folder = tmp_path / "mine"
    succeed("new", folder, *options)
    (file,) = folder.iterdir()
    edit(file, "8 * 20 + 8", "918273645")
    if options:
        book = nbformat.read(file, 4)
        book.cells[1].outputs = [nbformat.v4.new_output("stream", text="918273645")]
        nbformat.write(book, file)
    succeed("build", folder, "--out", tmp_path / "release")
    student = tmp_path / "release/student"
    files = [path.read_bytes() for path in student.rglob("*") if path.is_file()]
    (payload,) = re.findall(r"[A-Za-z0-9+/=]{1000,}", (student / "mine.ipynb").read_text("utf-8"))
    with zipfile.ZipFile(BytesIO(base64.b64decode(payload))) as archive:
        files += map(archive.read, archive.namelist())
    files.append((tmp_path / "release/staff-grading.ipynb").read_bytes())
    for secret in (
        b"918273645",
        b"weight.T",
        b"bias_outside",
        b"rng.normal",
        b'without_tanh = "b"',
        b"%% staff",
    ):
        assert not any(secret in data for data in files), secret
    (key_file,) = student.glob("lstmcheck/*.key")
    dense, *variables = key_from_bytes(key_file.read_bytes()).questions
    assert [case.hidden for case in dense.cases] == [False] * 4
    assert [(case.expected, case.tolerance) for one in variables for case in one.cases] == [(None, 0)] * 2


@pytest.mark.parametrize(
    ("kind", "source", "tags"),
    [
        ("markdown", "# %% staff\nIt is 918273645.", []),
        ("markdown", "<!-- en -->\n# %% staff\nIt is 918273645.", []),
        ("markdown", "It is 918273645.", ["staff"]),
        ("code", "# %%\nanswer = 918273645", ["staff"]),
    ],
)
def test_any_kind_of_cell_in_a_notebook_can_be_for_staff(tmp_path, kind, source, tags):
    succeed("new", tmp_path / "mine", "--notebook")
    file = tmp_path / "mine/lesson.ipynb"
    book = json.loads(file.read_bytes())
    book["cells"].append({"cell_type": kind, "source": source, "metadata": {"tags": tags}})
    file.write_text(json.dumps(book))
    assert "918273645" not in read_lesson(file).script("en")


def test_a_students_own_check_does_not_tell_a_right_number_from_a_wrong_one(mine, tmp_path):
    succeed("build", mine, "--out", tmp_path / "release")
    script, said = tmp_path / "release/student/mine.py", set()
    for number in ("168", "169"):
        script.write_text(replaced(solved(mine), "8 * 20 + 8", number), "utf-8")
        said.add(subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout)
    (output,) = said
    assert "dense: Right." in output
    assert "parameter_count: Filled in." in output


def test_a_confined_answer_cannot_read_the_lesson(mine, tmp_path):
    peek = f"len(open({str(mine / 'lesson.py')!r}).read()) * 0 + z"
    scripts = {"peek": replaced(solved(mine), "np.tanh(z)", f"np.tanh({peek})")}
    dense = graded(mine, scripts, tmp_path)["peek"]["questions"]["dense"]
    assert (dense["status"], "PermissionError" in dense["message"]) == ("error", True)


def test_sizes_differ_and_the_seed_changes_only_hidden_cases(mine):
    first, second = (key_of(mine, seed).questions[0].cases for seed in (1, 2))
    assert all(len({*case.args[0].shape, *case.args[1].shape}) == 3 for case in first)
    for one, other in zip(first, second, strict=True):
        assert np.array_equal(one.args[0], other.args[0]) != one.hidden


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("low = x.min()\n    return x.max(), low", ["low", "result[0]"]),
        ("a = x.sum()\n    b = x * a\n    return {'late': b, 'early': a}", ["early", "late"]),
        ("return {str(n): value for n, value in enumerate(x)}", []),
        ("return tuple(x * 2)", []),
    ],
)
def test_the_parts_of_a_result_are_named_in_the_order_of_computation(mine, body, names):
    question = function_question(mine, body)
    assert [part.name for part in question.quantities] == names
    assert question.whole == (not names)


@pytest.mark.parametrize("scale", [1e-7, 1, 1e14])
def test_the_tolerance_suits_the_size_of_the_result(mine, scale):
    question = function_question(mine, f"return x * {scale} / 3")
    for case in question.cases:
        assert not judge(question, case, case.expected.astype(np.float32))
        assert judge(question, case, case.expected * 1.1)


def test_a_function_that_cannot_take_zeros_is_not_probed_with_them(mine):
    edit(mine / "lesson.py", "np.tanh(z)", "np.tanh(z) / float(bias[0]) ** -1")
    probes = key_of(mine).questions[0].probes
    assert [probe.label("en") for probe in probes] == ["`x`", "`weight`"]


def test_a_large_count_is_exact(mine):
    question = function_question(mine, "return x * 10**8", inputs="n")
    assert all(judge(question, case, case.expected + 1) for case in question.cases)


@pytest.mark.parametrize("address", ["https://example.edu/notes?week=3#dense", None])
def test_feedback_links_to_the_lecturers_page_or_to_none(mine, tmp_path, address):
    edit(mine / "lesson.py", "points=70", f"points=70, lesson={address!r}")
    (tmp_path / "course.toml").write_text('site = "https://site.example"')
    scripts = {"ani": replaced(solved(mine), "np.tanh(z)", "np.tanh(z - bias) + bias")}
    ani = graded(mine, scripts, tmp_path, "--course", tmp_path / "course.toml")["ani"]
    page = (tmp_path / "out" / ani["page"]).read_text("utf-8")
    assert set(re.findall(r'href="(http[^"]*)"', page)) == {address} - {None}


def test_a_written_question_and_an_oracle(mine):
    edit(mine / "lesson.py", "# %% staff\n", '# %%\nwhy = ""\n\n# %% staff\nwritten("why", "Why?", 5)\n')
    oracle = "lambda x, w, b: (z := np.inner(x, w) + b, np.tanh(z))"
    edit(mine / "lesson.py", "points=70", f"points=70, oracle={oracle}")
    assert "1 questions, 20 seeded draws" in succeed("verify", mine)
    assert key_of(mine).max_score == 105


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake"),
    [
        ("attention", " / np.sqrt(queries.shape[1])", "", "not-scaled"),
        ("attention", "axis=1", "axis=0", "softmax-over-queries"),
        ("convolution", "filters * patch", "filters * np.flip(patch, (1, 2))", "flipped"),
        (
            "convolution",
            ".sum(axis=(1, 2, 3)) + bias",
            ".sum(axis=(2, 3)).__add__(bias[:, None]).sum(1)",
            "bias-in-each-channel",
        ),
    ],
)
def test_an_examples_mistake_is_named(tmp_path, name, old, new, mistake):
    right = solved(EXAMPLES / name)
    students = graded(EXAMPLES / name, {"right": right, "wrong": replaced(right, old, new)}, tmp_path)
    assert (students["right"]["score"], students["wrong"]["score"]) == (100, 68)
    assert [id for one in students["wrong"]["questions"].values() for id in one["mistakes"]] == [mistake]


@pytest.mark.parametrize("name", ["attention", "convolution"])
def test_an_example_is_short_sound_and_marked_alike_by_otter(tmp_path, name):
    assert (EXAMPLES / name / "lesson.py").read_text("utf-8").count("\n") < 80
    succeed("verify", EXAMPLES / name)
    succeed("build", EXAMPLES / name, "--out", tmp_path / "release")
    (tmp_path / f"{name}.py").write_text(solved(EXAMPLES / name), "utf-8")
    otter = [Path(sys.executable).with_name("otter"), "run", "-a", "release/autograder.zip", f"{name}.py"]
    subprocess.run(otter, cwd=tmp_path, capture_output=True, check=True)
    tests = json.loads((tmp_path / "results.json").read_bytes())["tests"]
    assert sorted(test["score"] for test in tests if "score" in test) == [20, 80]
