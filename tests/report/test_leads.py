import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from lstmkit import made_up, sandbox
from lstmkit.assignment import find_assignment
from lstmkit.core.marking.marking import mark
from lstmkit.core.source.document import Cell, Document
from lstmkit.key_cache import load_key
from lstmkit.made_up_prose import reflection
from lstmkit.records import Results, Student
from lstmkit.report import write_report
from lstmkit.report.fingerprints import shape_of
from lstmkit.report.lead_evidence import NEIGHBOURS, likely_pairs
from lstmkit.report.leads import find_leads, leads_data, reference_code
from report.classroom import KEY, crowd, mistake, student, wrong

ESSAY = (
    "I think of the cell state as a shelf. The forget gate knocks things off it at every step. "
    "With my biases the marker stayed there for 50 steps, as long as nothing disturbed it."
)
REWORDED = (
    "Using my biases, the marker stayed there for 50 steps as long as nothing touched it. "
    "The forget gate knocks things off it at each step. 🙂 Picture the cell state as a shelf."
)


def leads(submissions, key=KEY, compare_code=False):
    return [lead.submissions for lead in find_leads(submissions, key, compare_code)]


def lines(seed, count=16):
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


def saying(*texts):
    return [student(f"Writer{n}", written={"essay": text}) for n, text in enumerate(texts)]


def independent(size, lang="en"):
    return [reflection(random.Random(n), lang) for n in range(size)]


def only_lead(students, key=KEY, compare_code=False):
    [lead] = leads_data(students, key, "en", compare_code)["found"]
    return lead


def reasons(lead):
    return [reason for item in lead["evidence"] for reason in item["reasons"]]


def test_the_same_wrong_result_is_evidence_however_it_is_written(cell, answering):
    results = ["1 / (3 + np.exp(-z))", "1 / (4 + np.exp(-z))", "(np.e ** -z + 1 + 2) ** -1"]
    students = [answering(result, sigmoid(result)) for result in results]
    assert leads(students, cell) == []
    for one in students:
        one.questions["lstm_state"] = wrong(mistake("bias"))
    lead = only_lead(students, cell)
    assert lead["submissions"] == [0, 2]
    assert reasons(lead) == [
        "In one check, `sigmoid` gives both the same wrong result, which matches no known mistake "
        "(nobody else).",
        "Both made the mistake “the bias slip” (1 more in the class).",
    ]


@pytest.mark.parametrize(
    ("header", "results"),
    [
        ("hold_marker(params)", ["params", "{**params, 'bias_ih': params['bias_ih'] - 1}"]),
        ("hold_marker(params)", ["{}", "7"]),
        ("lstm_state(gates, c_prev)", ["'no'", "7"]),
        ("sigmoid(z)", ["1 // 0", "int(1) % 0"]),
    ],
)
def test_unrelated_wrong_answers_do_not_have_the_same_result(cell, answering, header, results):
    effect = "\n".join(code for question, code in reference_code(cell).items() if question not in header)
    pair = [answering(result, f"{effect}\ndef {header}:\n    return {result}") for result in results]
    for one in pair:
        assert one.questions[header.partition("(")[0]].status in ("failed", "error")
        one.questions["concat_form"] = wrong(mistake("bias"))
    assert leads(pair, cell) == []


def test_slips_are_a_lead_only_while_they_are_rare():
    slipped = [student(f"Ani{n}", wrong(mistake("bias")), wrong(output_hash="x")) for n in range(4)]
    assert leads([*slipped[:2], *crowd(20)]) == [(0, 1)]
    assert leads([*slipped, *crowd(20)]) == []
    assert leads([*slipped, *crowd(200)]) == [(0, 1, 2, 3)]


def test_slips_are_compared_in_a_class_that_has_no_code():
    pair = [
        student(name, wrong(mistake("bias")), wrong(output_hash="x"), code={}) for name in ("Ani", "Budi")
    ]
    assert leads(pair) == [(0, 1)]


def test_an_identical_file_counts_among_the_others_who_made_a_slip():
    ani, budi = (student(name, wrong(mistake("bias")), wrong(output_hash="x")) for name in ("Ani", "Budi"))
    lead = only_lead([ani, budi, replace(ani, id="twin")])
    assert "Both made the mistake “the bias slip” (1 more in the class)." in reasons(lead)


def test_two_known_mistakes_are_no_lead_but_three_are():
    two = wrong(mistake("bias"), mistake("order"), output_hash="x")
    assert leads([student(name, two, two) for name in ("Ani", "Budi")]) == []
    assert leads([student(name, two, wrong(mistake("sign"))) for name in ("Ani", "Budi")]) == [(0, 1)]


def test_leads_are_plain_data_that_no_mark_changes():
    pair = [student(name, wrong(mistake("bias")), wrong(output_hash="x")) for name in ("Ani", "Budi")]
    full = {q: replace(verdict, status="passed", score=4) for q, verdict in pair[0].questions.items()}
    marked = [replace(pair[0], questions=full, score=10, written_scores={"essay": 2}), pair[1]]
    assert only_lead(marked) == json.loads(json.dumps(only_lead(pair)))


@pytest.mark.parametrize("others", [0, 50])
def test_nine_identical_reflections_are_one_lead(others):
    lead = only_lead(saying(*[ESSAY] * 8, ESSAY.upper().replace(",", ""), *independent(others)))
    assert (
        lead["submissions"]
        == [column["submission"] for column in lead["answers"][0]["columns"]]
        == [*range(9)]
    )
    assert reasons(lead) == ["The answers to `essay` have the same 35 words, in the same order."]


def test_a_reworded_reflection_is_found_and_its_phrases_are_marked():
    lead = only_lead(saying(ESSAY, REWORDED, *independent(50)))
    assert reasons(lead) == ["In `essay`, 27 of the shorter answer's 33 words are in phrases that both have."]
    assert lead["answers"][0]["columns"][1]["pieces"][1::2] == [
        "my biases, the marker stayed there for 50 steps as long as nothing",
        "The forget gate knocks things off it at",
        "the cell state as a shelf",
    ]


def test_a_ring_of_edited_reflections_is_one_lead_with_few_links():
    lead = only_lead(saying(*(f"{ESSAY} Signed {n}." for n in range(30)), *independent(30)))
    assert (lead["submissions"], len(lead["evidence"])) == ([*range(30)], 29)


@pytest.mark.parametrize("lang", ["en", "id"])
def test_independent_reflections_are_no_lead(lang):
    assert leads(saying(*independent(150, lang))) == []


def test_blank_or_short_answers_and_the_prompt_are_no_lead():
    short = "The forget gate decides what the cell keeps."
    assert leads(saying("", "", " ", " ", short, short, *[f"What did you see? {short}"] * 2)) == []


def test_the_pairs_to_compare_grow_with_the_class():
    assert len(likely_pairs({n: ["common"] for n in range(1000)})) <= 1000 * NEIGHBOURS


def test_the_demos_reflections_give_only_the_planted_leads(cell):
    assignment = find_assignment("cell")
    works = made_up.students(assignment, made_up.Author(assignment, cell), 60)
    texts = [re.search(rb"\(Made up\.\) (.*)", work.files["cell.ipynb"])[1].decode() for work in works]
    assert leads(saying(*texts)) == [(56, 58, 59), (53, 55)]


def test_the_same_wrong_choice_is_no_evidence():
    verdicts = {"first": wrong(mistake("bias")), "why": wrong(output_hash="a")}
    assert leads([student(name, questions=verdicts) for name in ("Ani", "Budi")]) == []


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
    questions = tuple(replace(KEY.questions[0], id=f"q{n}") for n in range(8))
    seeds = [*["ring"] * 5, *range(50)]
    codes = [{q.id: f"def {q.id}(total, step):\n{lines(seed, count=2)}" for q in questions} for seed in seeds]
    students = [student(str(n), code=code) for n, code in enumerate(codes)]
    assert leads(students, replace(KEY, questions=questions), compare_code=True) == [(0, 1, 2, 3, 4)]


def test_the_skeleton_is_subtracted():
    given = lines("given", count=30)
    students = [writing(given, lines(n, count=2)) for n in range(2)]
    assert leads(students, compare_code=True) == [(0, 1)]
    assert leads(students, replace(KEY, stubs=writing(given, "    return ...").code), compare_code=True) == []


def test_class_wide_code_is_subtracted():
    lecture = lines("lecture", count=30)
    assert leads([writing(lecture, lines(n, count=2)) for n in range(8)], compare_code=True) == []
    assert leads([writing(lecture, digest=str(n)) for n in range(8)], compare_code=True) == []


def test_a_shared_slip_makes_a_lead_of_code_that_is_otherwise_too_little():
    def classroom(**slip):
        codes = [{"first": f"first = {n}", "second": f"second = {n}"} for n in (0, *range(200))]
        return [student(str(n), code=code, **(slip if n < 2 else {})) for n, code in enumerate(codes)]

    assert leads(classroom(), compare_code=True) == []
    assert leads(classroom(first=wrong(mistake("bias"))), compare_code=True) == [(0, 1)]


def test_code_that_differs_is_not_called_the_same():
    students = [writing(lines("shared"), f"    return np.{name}(total)\n") for name in ("tanh", "exp")]
    lead = only_lead(students, compare_code=True)
    assert reasons(lead) == ["Different code with some of the same statements, apart from names: `first`."]
    assert lead["answers"][0]["columns"][0]["pieces"][-1] == "\n    return np.tanh(total)\n"


LOOP = "def f(a, b):\n    for t in a:\n        b = tanh(b - a, axis=0)\n    return b"


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("b", "state", True),
        ("(a, b):", "(a: int,\n b) -> int:\n    'Mine.'  # really", True),
        ("b - a", "((b-a))", True),
        ("b - a", "a - b", False),
        ("tanh", "sigmoid", False),
        ("axis=0", "axis=1", False),
        ("axis", "out", False),
        ("    return", "        return", False),
    ],
)
def test_what_counts_as_the_same_code(old, new, is_same):
    assert (shape_of(LOOP).whole == shape_of(LOOP.replace(old, new)).whole) == is_same


def test_the_reference_is_a_source_even_for_many_copies():
    key = replace(KEY, reference=writing(lines("reference")).code["first"])
    copies = [writing(disguised(lines("reference")), digest=str(n)) for n in range(6)]
    found = leads([*copies, *(writing(lines(n)) for n in range(10))], key, compare_code=True)
    assert found == [(n,) for n in range(6)]


@pytest.mark.parametrize("students", [[], [student("Ani", code={})], [writing("    ('\0\ud800")]])
def test_comparing_code_needs_no_code_that_makes_sense(students):
    assert leads(students, compare_code=True) == []


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(), st.text("x=1(:)\n\r\f #é"))
def test_the_pieces_of_any_answer_add_up_to_it(text, comment):
    code = "def first(total, step):\r\n" + lines(0) + comment
    students = [
        Student("", "", "", "graded", 0, code={"first": code}, written={"essay": f"{text} {essay}"})
        for essay in (ESSAY, ESSAY + " Done.")
    ]
    for answer in only_lead(students, compare_code=True)["answers"]:
        assert "".join(answer["columns"][0]["pieces"]) == (
            code if answer["kind"] == "code" else f"{text} {ESSAY}"
        )


def test_the_page_shows_every_member_with_name_id_and_matches(page, tmp_path):
    students = saying(ESSAY, ESSAY, f"<img src=x> {REWORDED}")
    write_report(Results(KEY, "en", tuple(students)), tmp_path)
    page.goto((tmp_path / "report.html").as_uri())
    page.get_by_text("Their answers, side by side").click()
    columns = page.locator("#leads .beside > div")
    expect(columns).to_contain_text(
        ["Writer0 writer0", "Writer1 writer1", "Writer2 writer2<img src=x> Using"]
    )
    expect(columns.last.locator("mark").last).to_have_text("the cell state as a shelf")
