"""Cutting a lecturer's own lesson, which has no hints unless a test adds them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.errors import InputError
from lstmkit.core.key import Case, Key, Question, Written
from lstmkit.core.text import Text
from lstmkit.cutting import cut_lesson
from lstmkit.cutting.code import chunks_of, statements_in
from lstmkit.cutting.numbering import Numbering
from lstmkit.cutting.outline import Passage, cell_text, passages_of

LESSON = """
T # Powers
T
T - `double` is the easy one.
T - Exercises 1 to 4 use no loop.
S
NAME = ""
T ## Section 1: Sums
T ### Exercise 1: twice
T Add it to itself.
ZERO = 0
def double(x):
    return x + x + ZERO  # SOLUTION
C
grader.check("double")
T Here is a table of it.
def show(value):
    print(value)
if grader.ready("double"):
    table = [double(n) for n in range(3)]
    show(table)
T It grows evenly.
T ## Section 2: Products
T ### Exercise 2: squares
T Multiply.
def square(x):
    return x * x + ZERO  # SOLUTION
C
grader.check("square")
T ### Exercise 3: cubes
T One more factor than in exercise 2.
def cube(x):
    # TODO: as in Exercise 2.
    return x * x * x + len("Exercise 2")  # SOLUTION
C
grader.check("cube")
T ### Exercise 4: fourth powers
T Twice over.
def fourth(x):
    return square(square(x))  # SOLUTION
C
grader.check("fourth")
T ## A race
T Which is first?
BOTH = ("square", "fourth")
if grader.ready(*BOTH):
    # See Section 2.
    show("Exercises 2 and 4")
T ## Your view
T Say what you think.
view = ""
T Save, and hand in.
grader.check_submission()
"""


def question(name, **more):
    return Question(name, 1, None, **more)


KEY = Key(
    "own",
    Text(""),
    tuple(map(question, ("double", "square", "cube", "fourth"))),
    (Written("view", Text("")),),
)


@pytest.fixture
def cut(tmp_path):
    def cut(*omit, text=LESSON, key=KEY, unmarked=()):
        """In `text`, T starts a line of text, C a new cell of code, and S is the set-up."""
        lines, kind = [], ""
        for line in text.strip().split("\n"):
            now = line[0] if line[:2].strip() in ("T", "S", "C") else "code"
            if now != kind and (kind, now) != ("C", "code"):
                lines.append({"T": "# %% [markdown] en", "S": "# %% setup"}.get(now, "# %%"))
            lines.append({"T": f"#{line[1:]}", "code": line}.get(now, ""))
            kind = now
        (tmp_path / "lesson.py").write_text("\n".join(lines), encoding="utf-8")
        return cut_lesson(read_lesson(tmp_path / "lesson.py"), key, omit, unmarked)

    return cut


def shown(cut):
    return "\n".join(cell.source for cell in cut.cells("en") if cell.kind != "setup")


def test_a_question_leaves_with_its_words_and_experiment_but_not_the_helpers_of_others(cut):
    assert shown(cut("double")).split("\n") == [
        *("# Powers", "", "- Exercises 1 to 3 use no loop.", 'NAME = ""'),
        *("ZERO = 0", "def show(value):", "    print(value)"),
        *("## Section 1: Products", "### Exercise 1: squares", "Multiply."),
        *("def square(x):", "    return ...", 'grader.check("square")'),
        *("### Exercise 2: cubes", "One more factor than in exercise 1."),
        *("def cube(x):", "    # TODO: as in Exercise 1.", "    return ...", 'grader.check("cube")'),
        *("### Exercise 3: fourth powers", "Twice over."),
        *("def fourth(x):", "    return ...", 'grader.check("fourth")'),
        *("## A race", "Which is first?", 'BOTH = ("square", "fourth")', "if grader.ready(*BOTH):"),
        *("    # See Section 1.", '    show("Exercises 1 and 3")'),
        *("## Your view", "Say what you think.", 'view = ""', "Save, and hand in."),
        "grader.check_submission()",
    ]


def test_a_string_in_an_answer_is_data(cut):
    assert any('len("Exercise 2")' in cell.source for cell in cut("double").cells("en", solved=True))


def test_a_renumbered_experiment_is_still_known_as_the_lessons_own(cut):
    done = cut("double")
    before, after = (
        statements_in(cells[-5].source)[-1] for cells in (done.lesson.cells("en"), done.cells("en"))
    )
    assert before.digest != after.digest
    assert set(done.given([before.digest])) == {before.digest, after.digest}
    assert done.given([]) == ()


def test_an_experiment_goes_when_only_its_tuple_names_the_question(cut):
    done = cut("fourth")
    assert done.summary("en") == ["fourth", '"A race"']
    assert "BOTH" not in shown(done)
    assert "first?" not in shown(done)


@pytest.mark.parametrize("name", ["part 1", "Section 1", "bagian-1", "sums", "Section 1: Sums", "exercise 1"])
def test_a_part_goes_by_its_number_or_its_heading(cut, name):
    assert shown(cut(name)) == shown(cut("double"))


def test_the_last_section_leaves_the_hand_in_cell(cut):
    assert shown(cut("view")).endswith(
        'show("Exercises 2 and 4")\nSave, and hand in.\ngrader.check_submission()'
    )


def test_every_need_is_named_at_once(cut):
    with pytest.raises(InputError) as refusal:
        cut("square")
    assert "cube needs square, to which its text refers\n  fourth needs square\n" in str(refusal.value)
    assert 'Omit "cube", "fourth" too' in str(refusal.value)


@pytest.mark.parametrize(
    ("body", "args"),
    [("theirs.double(1)", ()), ("getattr(theirs, name)(1)", ("double",)), ("by(theirs)", ())],
)
def test_a_question_needs_what_its_cases_call(cut, body, args):
    drivers = f"def by(answers):\n    answers.double\ndef drive(theirs, name=''):\n    return {body}"
    driven = question("cube", cases=(Case(args, driver="drive"),))
    with pytest.raises(InputError, match="cube needs double"):
        cut("double", key=Key("own", Text(""), (question("double"), driven), drivers=drivers))


def test_a_written_question_leaves_with_what_it_asks_about_unless_it_has_points(cut):
    text = LESSON.replace("Say what", "<!-- needs: table -->Say what")
    assert cut("double", text=text, unmarked=["view"]).omitted == ("double", "view")
    with pytest.raises(InputError, match="view needs table"):
        cut("double", text=text)


def test_hinted_words_leave_with_their_name_and_no_hint_is_shown(cut):
    text = LESSON.replace("Multiply.", "Multiply<!-- with: double -->, as `double`\nT adds<!-- end -->.")
    text = text.replace("Twice over.", "Twice over. <!-- with: cube -->Unlike a cube.")
    assert "\nMultiply.\n" in shown(cut("double", text=text))
    assert "\nTwice over. Unlike a cube.\n" in shown(cut("double", text=text))
    assert "\nTwice over.\n" in shown(cut("cube", text=text))
    with pytest.raises(InputError, match="hint in the lesson names cub,"):
        cut("double", text=text.replace("with: cube", "with: cub"))


def test_a_comment_that_speaks_of_something_gone_stops_the_cut(cut):
    with pytest.raises(InputError, match="speaks of Section 1: # See Section 1"):
        cut("double", text=LESSON.replace("See Section 2", "See Section 1"))


BARE = """
T # Two
T About both.
S
import math
T First, twice.
def double(x):
    return 2 * x  # SOLUTION
C
grader.check("double")
T Then these.
def square(x):
    return x * x  # SOLUTION
def cube(x):
    return x**3  # SOLUTION
C
grader.check("square")
grader.check("cube")
C
log = []
log.append(cube(2))
C
print(log)
C
grader.check_submission()
"""


@pytest.mark.parametrize(
    ("name", "gone"),
    [
        ("double", ["First, twice.", "def double(x):", 'grader.check("double")']),
        ("square", ["def square(x):", 'grader.check("square")']),
        ("cube", ["def cube(x):", 'grader.check("cube")', "log = []", "log.append(cube(2))", "print(log)"]),
    ],
)
def test_a_lesson_without_headings_or_a_cell_for_each_question(cut, name, gone):
    whole, left = (shown(cut(*omit, text=BARE)).split("\n") for omit in ([], [name]))
    assert [line for line in whole if line not in left] == gone


def test_a_later_variable_of_the_same_name_is_another(cut):
    text = BARE.replace("print(log)", "log = square(3)\nC\nprint(log)")
    assert "log = square(3)\nprint(log)" in shown(cut("cube", text=text))


@pytest.mark.parametrize(
    ("headings", "gone", "before", "after"),
    [
        ("Soal 1|Soal 2|Soal 3", 1, "soal 1 sampai 3, soal nomor 3", "soal 1 sampai 2, soal nomor 2"),
        ("Task 1|Task 2|Task 3", 0, "Task\n3, 20 times; task 30", "Task\n2, 20 times; task 30"),
        ("Task 1.1|Task 1.2|Task 2.1", 0, "Tasks 1.2 and 2.1.", "Tasks 1.1 and 2.1."),
        ("Task 1.1|Task 2.1|Task 2.2", 0, "Task 2.2.", "Task 1.2."),
        ("Q1|Q2", 0, "Q2, q2 and FAQ2", "Q1, q2 and FAQ2"),
        ("Step 1|Step 2", 0, "Step 2, at time step 2", "Step 1, at time step 2"),
        ("Task 1|Task 2|Task 1|Task 2", 0, "Task 2", "Task 2"),
    ],
)
def test_references_follow_their_headings(headings, gone, before, after):
    passages = [Passage(0, f"## {heading}: a") for heading in headings.split("|")]
    assert Numbering(passages, [passages[gone]]).in_text(before) == after


def test_a_heading_with_only_a_number_is_renumbered():
    passages = [Passage(0, text) for text in ("## 1. a", "## 2. b", "### 2.1 c", "## 3 gates")]
    numbering = Numbering(passages, passages[:1])
    assert list(map(numbering.in_passage, passages[1:])) == ["## 1. b", "### 1.1 c", "## 3 gates"]


@given(st.lists(st.sampled_from(["", "# a", "- b", "1. c", "d", "  e", "```", "$$", "$$x$$"]), max_size=12))
def test_passages_join_to_the_text_that_they_came_from(lines):
    text = "\n".join(lines).strip("\n")
    passages = list(passages_of(text, 0))
    assert cell_text(passages, [passage.text for passage in passages]) == text


def test_a_comment_in_a_fence_is_no_heading():
    assert [one.level for one in passages_of("```\n\n# a\n```\n## b\nc", 0)] == [0, 2, 0]


@given(
    st.lists(st.sampled_from(["", "# a", "x = 1; y = 2", "@f\ndef g():\n    ...", "z = (\n1)"]), max_size=6)
)
def test_chunks_join_to_the_cell_that_they_came_from(lines):
    assert "\n".join(chunk.text for chunk in chunks_of("\n".join(lines), 0)) == "\n".join(lines)
