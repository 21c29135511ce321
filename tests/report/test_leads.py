import random
import re
from dataclasses import replace

import pytest

from lstmkit import sandbox
from lstmkit.assignment import find_assignment
from lstmkit.core.errors import InputError
from lstmkit.core.marking.marking import mark
from lstmkit.core.source.document import Cell, Document
from lstmkit.key_cache import load_key
from lstmkit.report import fingerprints, require_copydetect
from lstmkit.report.leads import find_leads
from report.classroom import KEY, crowd, mistake, student, wrong


def leads(submissions, key=KEY, compare_code=False):
    return [lead.submissions for lead in find_leads(submissions, key, compare_code)]


def lines(seed, count=8):
    """Code that is unlike that of any other seed."""
    number = random.Random(seed).randrange
    return "".join(
        f"    total = total * {number(999)} + step ** {number(999)} / {number(999)}\n" for _ in range(count)
    )


def writing(*parts, **changes):
    return student(str(parts), code={"first": "def first(total, step):\n" + "".join(parts)}, **changes)


def disguised(code):
    return re.sub(r"total", "jumlah", code).replace(" * ", "*").replace("\n", "  # punya saya\n")


@pytest.fixture(scope="module")
def cell():
    return load_key(find_assignment("cell"))


@pytest.fixture(scope="module")
def answering(cell):
    """A student whose code is really marked."""
    with sandbox.launcher() as workers:

        def marked(name, code):
            marks = mark(Document((Cell(1, f"import numpy as np\n{code}"),)), cell, workers, "en")
            return student(name, questions=marks.questions)

        yield marked


def sigmoid(result):
    return f"def sigmoid(z):\n    return {result}"


def test_the_same_wrong_values_are_a_lead_however_they_are_written(cell, answering):
    results = ["1 / (3 + np.exp(-z))", "1 / (4 + np.exp(-z))", "(np.e ** -z + 1 + 2) ** -1"]
    [lead] = find_leads([answering(result, sigmoid(result)) for result in results], cell, compare_code=False)
    assert lead.submissions == (0, 2)
    assert [item.reason("en") for item in lead.evidence] == [
        "Both return the same wrong values from `sigmoid`, which match no known mistake (nobody else)."
    ]


def test_the_same_wrong_values_are_a_lead_only_while_they_are_rare(cell, answering):
    slipped = [answering(f"Ani{n}", sigmoid("1 / (3 + np.exp(-z))")) for n in range(4)]
    assert leads([*slipped[:2], *crowd(20)], cell) == [(0, 1)]
    assert leads([*slipped, *crowd(20)], cell) == []
    assert leads([*slipped, *crowd(200)], cell) == [(0, 1), (0, 2), (0, 3)]


def test_the_same_values_from_a_known_mistake_are_no_lead(cell, answering):
    pair = [answering(name, sigmoid("1 / (1 + np.exp(z))")) for name in ("Ani", "Budi")]
    assert pair[0].questions["sigmoid"].mistakes
    assert leads(pair, cell) == []


def test_one_known_mistake_is_no_lead_but_two_are():
    bias, order = wrong(mistake("bias")), wrong(mistake("order"))
    assert leads([student("Ani", bias, bias), student("Budi", bias, bias)]) == []
    assert leads([student("Ani", bias, order), student("Budi", bias, order)]) == [(0, 1)]


def test_the_same_wrong_choice_is_no_lead(cell, answering):
    question = next(question for question in cell.questions if question.choices)
    choosers = [answering(str(n), f"{question.id} = {letter!r}") for n, letter in enumerate("aabb??")]
    assert sum(chooser.questions[question.id].status == "failed" for chooser in choosers) >= 4
    assert leads(choosers, cell) == []


def test_identical_files_are_a_lead_unless_untouched_or_from_one_group():
    def two(**shared):
        return [student(name, digest="same", **shared) for name in ("Ani", "Budi")]

    assert (leads(two()), leads(two(code={})), leads(two(group="A"))) == ([(0, 1)], [], [])


def test_a_disguised_copy_is_found_only_when_code_is_compared():
    students = [writing(lines(n)) for n in range(10)]
    students += [writing(disguised(lines(3))), writing(disguised(lines(5)), lines(99, count=1))]
    assert leads(students) == []
    assert leads(students, compare_code=True) == [(3, 10), (5, 11)]


def test_several_with_the_same_code_are_one_lead():
    ring = [writing(lines("ring"), digest=str(n)) for n in range(5)]
    assert leads([*ring, *(writing(lines(n)) for n in range(50))], compare_code=True) == [(0, 1, 2, 3, 4)]


def test_the_skeleton_is_subtracted():
    given = lines("given", count=30)
    students = [writing(given, lines(n, count=2)) for n in range(2)]
    assert leads(students, compare_code=True) == [(0, 1)]
    assert leads(students, replace(KEY, stubs=writing(given, "    return ...").code), compare_code=True) == []


def test_class_wide_code_is_subtracted():
    lecture = lines("lecture", count=30)
    assert leads([writing(lecture, lines(n, count=2)) for n in range(8)], compare_code=True) == []
    assert leads([writing(lecture, digest=str(n)) for n in range(8)], compare_code=True) == []


def test_a_shared_rare_mistake_adds_to_code_that_is_only_partly_alike():
    def two(**changes):
        return [writing(lines("shared"), lines(n), **changes) for n in range(2)]

    assert leads(two(), compare_code=True) == []
    assert leads(two(first=wrong(mistake("bias"))), compare_code=True) == [(0, 1)]


def test_the_reference_is_a_source_even_for_many_copies():
    key = replace(KEY, reference=writing(lines("reference")).code["first"])
    copies = [writing(disguised(lines("reference")), digest=str(n)) for n in range(6)]
    found = leads([*copies, *(writing(lines(n)) for n in range(10))], key, compare_code=True)
    assert found == [(n,) for n in range(6)]


@pytest.mark.parametrize("students", [[], [student("Ani", code={})], [writing("    ('\0\ud800")]])
def test_comparing_code_needs_no_code_that_makes_sense(students):
    assert leads(students, compare_code=True) == []


def test_without_copydetect_the_message_says_how_to_get_it(monkeypatch):
    require_copydetect()
    monkeypatch.setattr(fingerprints, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[similarity\]"):
        require_copydetect()
