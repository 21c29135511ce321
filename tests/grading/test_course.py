from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.core.errors import InputError
from lstmkit.course import load_course
from lstmkit.key_cache import load_key

COURSE = """
language = "id"
site = "https://example.edu/lstm"

[cell]
dropped = ["rnn_param_count", "reflection"]

[cell.points]
sigmoid = 7.5
"""


@pytest.mark.parametrize("name", bundled_assignments())
def test_default_points_total_100(name):
    assert load_key(find_assignment(name)).max_score == 100


def test_points_language_and_site_reach_the_results(desk):
    desk.hand_in("ani")
    desk.hand_in("budi", desk.answers.replace("exp(-z)", "exp(z)"))
    students = desk.grade(*desk.course(COURSE))
    assert students["ani"]["score"] == 11.5
    assert desk.table("grades.csv")[0]["max_score"] == "99.5"
    page = (desk.out / students["budi"]["page"]).read_text("utf-8")
    assert 'lang="id"' in page
    assert "https://example.edu/lstm/id/lessons/gates/#sigmoid" in page

    desk.grade("--forget")
    assert "The last run had --course course.toml" in desk.said


def test_a_dropped_question_is_not_marked_and_still_serves_as_a_helper(desk):
    desk.hand_in("right")
    desk.hand_in("wrong-helper", desk.answers.replace("h + 2", "h"))
    for student in desk.grade(*desk.course(COURSE)).values():
        assert "rnn_param_count" not in student["questions"]
        assert student["questions"]["lstm_param_count"]["score"] == 4
        assert student["written"] == {}


def test_another_seed_gives_other_hidden_cases_and_the_same_public_ones(desk, key):
    def inputs(key, hidden):
        return repr([c.args for q in key.questions for c in q.cases if c.hidden == hidden])

    other = load_course(desk.write("course.toml", "seed = 7")).key_for(find_assignment("cell"))
    assert inputs(other, hidden=False) == inputs(key, hidden=False)
    assert inputs(other, hidden=True) != inputs(key, hidden=True)


def test_the_lang_option_outranks_the_file(desk):
    assert load_course(desk.write("course.toml", COURSE), "en").lang == "en"


@pytest.mark.parametrize(
    ("lang", "names"),
    [
        ("id", ["ID", "Id", " id ", "id-ID", "id_ID.UTF-8", "Indonesian", "indonesia", "Bahasa Indonesia"]),
        ("en", ["EN", "en-GB", "en_ID", "English", "bahasa Inggris"]),
    ],
)
def test_a_language_is_read_however_it_is_spelt(desk, lang, names):
    for name in names:
        assert load_course(desk.write("course.toml", f'language = "{name}"')).lang == lang


def test_a_file_saved_by_notepad_reads_the_same(desk):
    clean = load_course(desk.write("course.toml", COURSE))
    assert load_course(desk.write("course.toml", "\ufeff" + COURSE.replace("\n", "\r\n"))) == clean


def test_a_table_may_be_for_an_assignment_beside_the_file(desk):
    desk.write("peephole/lesson.py", "")
    desk.write("peephole/suite.py", "")
    course = load_course(desk.write("course.toml", "[peephole.points]\nstep = 3"))
    assert course.key_for(find_assignment("cell")).max_score == 100


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('langauge = "id"', "Did you mean 'language'?"),
        ('language = "fr"', 'language must be "en" or "id"'),
        ('language = "jv-ID"', 'language must be "en" or "id"'),
        ('language = ""', 'language must be "en" or "id"'),
        ('language = ["id"]', 'language must be "en" or "id"'),
        ("language = id", "line 1"),
        ("seed = 1.5", "seed must be a whole number"),
        ("seed = true", "seed must be a whole number"),
        ('site = "javascript:alert(1)"', "site must be an address"),
        ("late_penalty = 150", "from 0 to 100"),
        ("late_penalty = 0.1", "Write 10 for 10%"),
        ("[cel.points]\nsigmoid = 1", "Did you mean 'cell'?"),
        ("[points]\nsigmoid = 1", "must stand under an assignment"),
        ("[cell]\nsigmoid = 1", "[cell.points]"),
        ("[cell]\npoints = 50", "points must be a table"),
        ("[cell.points]\nsigmod = 1", "Did you mean 'sigmoid'?"),
        ("[cell.points]\nsigmoid = -1", "sigmoid must be a number from 0"),
        ("[cell.points]\nsigmoid = nan", "sigmoid must be a number from 0"),
        ('[cell.points]\nsigmoid = "5"', "sigmoid must be a number from 0"),
        ("[cell.points]\nsigmoid = 1\nseed = 3", "Move it above the first [table]"),
        ('[cell.points]\ndropped = ["sigmoid"]', "dropped belongs under [cell]"),
        ('[cell]\ndropped = "sigmoid"', "dropped must be a list"),
        ('[cell]\ndropped = ["q1"]', "'q1' is not a question"),
        ('omit = ["sigmoid"]', "omit must stand under an assignment"),
        ('[cell]\nomit = "part 3"', "[cell] omit must be a list"),
        ("[cell]\nomit = [3]", "[cell] omit must be a list"),
        ('[cell]\nomitt = ["part 3"]', "Did you mean 'omit'?"),
        ('[cell.points]\nomit = ["part 3"]', "omit belongs under [cell]"),
        ('[cell]\nomit = ["sigmoid"]', "lstm_gates needs sigmoid"),
        ('[cell]\nomit = ["part 1", "part 2", "part 3", "part 4", "part 5"]', "no points"),
        ("name = 3270", "name must be text"),
        ('[cell]\nname = "IF3270"', "Move it above the first [table]"),
        ('[cell]\nnote = ["a"]', "[cell] note must be text"),
        ("due = 2027-03-01T23:59:00+07:00", "due must stand under an assignment"),
        ("[cell]\ndue = 2027-03-01", "due must be a time with its zone"),
        ("[cell]\ndue = 2027-03-01T23:59:00", "due must be a time with its zone"),
        (
            "[cell]\ndue = 2027-03-01T09:00:00Z\nlate = {per_day = 5, due = 2027-03-02T09:00:00Z}",
            "both have a due",
        ),
        ("seed = 1".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_fault_is_named(desk, text, cause):
    desk.hand_in("ani")
    message = desk.refusal(*desk.course(text))
    assert cause in message
    assert "course.toml" in message


def test_dropping_everything_is_refused(desk, key):
    desk.hand_in("ani")
    assert "no points" in desk.refusal(*desk.course(f"[cell]\ndropped = {[q.id for q in key.questions]}"))


def test_a_pasted_answer_cannot_raise_the_maximum(desk):
    course = load_course(desk.write("course.toml", "[gradients.points]\nsigmoid = 5"))
    with pytest.raises(InputError, match="sigmoid is pasted"):
        course.key_for(find_assignment("gradients"))


NAMES = st.sampled_from(
    ["language", "seed", "site", "late_penalty", "cell", "cell.points", "cell.dropped", "x"]
    + ["name", "note", "cell.omit", "cell.note", "cell.due"]
)
VALUES = st.sampled_from(
    ["1", "-1", "inf", '"id"', "[]", "[[1]]", "{a = 1}", "{a = {}}", "true", "2027-01-01"]
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(NAMES, VALUES, max_size=2))
def test_any_values_give_a_usable_course_or_a_message(desk, lines):
    with suppress(InputError):
        course = load_course(desk.write("course.toml", "\n".join(map(" = ".join, lines.items()))))
        assert course.lang in ("en", "id")
        assert course.seed >= 0
        assert 0 <= course.late_penalty <= 100
