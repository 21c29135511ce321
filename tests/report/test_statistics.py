from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.report import statistics
from report.classroom import KEY, RIGHT, crowd, mistake, student, unreadable, wrong


def test_a_submission_is_shared_only_by_a_group_with_one_file():
    students = [
        student("Ani", group="A", digest="1"),
        student("Budi", digest="1"),
        student("Citra", group="A", digest="1"),
        student("Dewi", group="A", digest="2"),
        student("Eko", digest="1"),
    ]
    assert statistics.members_by_submission(students) == [[0, 2], [1], [3], [4]]


def test_the_distribution_leaves_out_what_has_no_mark():
    students = [student("Ani", score=score) for score in (0, 0.21, 0.49, 0.7)] + [unreadable("Budi")]
    found = statistics.distribution(students, max_score=0.7)
    assert found.counts == [1, 0, 0, 1, 0, 0, 0, 1, 0, 1]
    assert (found.mean, found.median, found.deviation) == pytest.approx((0.35, 0.35, 0.26655), abs=1e-5)
    assert statistics.distribution([unreadable("Budi")], 10) is None


@given(st.lists(st.floats(0, 120), min_size=1), st.sampled_from([0, 7.5, 100]))
def test_every_mark_is_in_one_bar(scores, max_score):
    counts = statistics.distribution([student("Ani", score=score) for score in scores], max_score).counts
    assert (len(counts), sum(counts)) == (10, len(scores))


def test_discrimination_is_the_correlation_with_the_other_questions():
    marks = [(4, 4), (4, 4), (4, 0), (0, 0), (0, 0), (0, 4), (4, 4), (0, 0)]
    students = [student("Ani", *(RIGHT if mark else wrong() for mark in pair)) for pair in marks]
    first, _, unasked = statistics.question_figures([*students, unreadable("Budi")], KEY.questions)
    # With itself in the total, it would be 0.87.
    assert (first.difficulty, first.discrimination) == pytest.approx((0.5, 0.5))
    assert first.statuses == {"passed": 4, "failed": 4}
    assert (unasked.difficulty, unasked.discrimination) == (None, None)


def test_there_is_no_discrimination_without_variation_or_enough_students():
    weak = student("Ani", wrong(score=1), wrong())
    assert statistics.question_figures(crowd(9), KEY.questions)[0].discrimination is None
    few = statistics.question_figures([weak, *crowd(2)], KEY.questions)[0]
    assert (few.difficulty, few.discrimination) == (pytest.approx(0.25), None)


def test_misconceptions_are_ranked_by_submissions_and_not_by_questions():
    bias, order, other_order = mistake("bias"), mistake("order", "A"), mistake("order", "B")
    students = [
        student("Ani", wrong(bias), wrong(bias)),
        *(student("Budi", wrong(m)) for m in (order, other_order)),
    ]
    orders, biases = statistics.misconceptions(students)
    assert (orders.submissions, orders.forms) == ([1, 2], [(order, 1), (other_order, 1)])
    assert (biases.submissions, biases.forms, biases.questions) == ([0], [(bias, 1)], ["first", "second"])


def test_unnamed_answers_are_grouped_by_question_and_behaviour():
    students = [
        student("Ani", wrong(output_hash="y"), wrong(output_hash="x")),
        student("Budi", wrong(output_hash="x"), wrong()),
        student("Citra", wrong(output_hash="x"), wrong()),
        student("Dewi", wrong(mistake("bias"), output_hash="x"), replace(wrong(), message="")),
    ]
    groups = [(group.question, group.submissions) for group in statistics.unnamed_groups(students)]
    assert groups == [("first", [1, 2]), ("first", [0]), ("second", [0]), ("second", [1]), ("second", [2])]
