from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lstmkit.core.errors import InputError
from lstmkit.course import parse_course
from lstmkit.grading.penalty import late_penalty
from lstmkit.lateness import LateRule, seconds_late, time_after

RULE = LateRule(per_day=10, grace_minutes=15, most=50)
ONCE = LateRule(10, once=True)


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("", 0),
        ("1 sec late", 1),
        ("3 mins 20 secs late", 200),
        ("1 hour 1 min late", 3660),
        ("2 days 5 hours late", 190_800),
        ("1 year 1 day late", 31_622_400),
        ("terlambat 3 min 20 detik", 200),
        ("terlambat 1 jam 1 menit", 3660),
        ("terlambat 1 tahun 1 hari", 31_622_400),
        ("26:00:05", 93_605),
        ("late", None),
        ("terlambat 2 minggu 1 hari", None),
    ],
)
def test_the_amount(words, seconds):
    assert seconds_late(words) == seconds


@settings(derandomize=True, max_examples=100)
@given(st.integers(-(10**6), 10**8), st.text())
def test_any_time_reads_back_and_no_words_crash(seconds, words):
    due = datetime(2027, 3, 1, tzinfo=timezone.utc)
    assert seconds_late(time_after(due, due + timedelta(seconds=seconds))) == max(seconds, 0)
    assert 0 <= late_penalty(80, f"{seconds} {words}", RULE, {}).points <= 40


@pytest.mark.parametrize(
    ("rule", "words", "rows", "points", "waits"),
    [
        (RULE, "15 mins late", {}, 0, False),
        (RULE, "15 mins 1 sec late", {}, 8, False),
        (RULE, "24:15:00", {}, 8, False),
        (RULE, "24:15:01", {}, 16, False),
        (RULE, "6 days late", {}, 40, False),
        (RULE, "6 days late", {"extension_days": 4}, 16, False),
        (RULE, "6 days late", {"extension_days": 7}, 0, False),
        (RULE, "6 days late", {"days_late": 0}, 0, False),
        (RULE, "", {"days_late": 1.5}, 16, False),
        (RULE, "late", {}, 0, True),
        (RULE, "late", {"extension_days": 1}, 0, True),
        (RULE, "late", {"days_late": 3, "extension_days": 1}, 16, False),
        (LateRule(60), "2 days late", {}, 80, False),
        (LateRule(), "late", {}, 0, False),
        (ONCE, "1 sec late", {}, 8, False),
        (ONCE, "6 days late", {}, 8, False),
        (ONCE, "late", {}, 8, False),
        (ONCE, "late", {"days_late": 0}, 0, False),
        (ONCE, "late", {"extension_days": 1}, 0, True),
    ],
)
def test_what_a_mark_of_80_loses(rule, words, rows, points, waits):
    penalty = late_penalty(80, words, rule, rows)
    assert (penalty.points, penalty.waits) == (points, waits)


def course(text):
    return parse_course(Path("course.toml"), text)


def test_an_assignments_table_comes_first():
    both = course("[cell.late]\nper_day = 20\n[late]\nper_day = 10\ngrace_minutes = 15\nmost = 50")
    assert (both.late_rule("cell"), both.late_rule("variants")) == (LateRule(20, 15, 50), RULE)
    flat = course("late_penalty = 10\n[cell.late]\nper_day = 20")
    assert (flat.late_rule("cell"), flat.late_rule("variants")) == (LateRule(20), ONCE)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("late_penalty = 10\n[late]\nper_day = 10", "Keep one of them"),
        ("late = 10", "must be a table"),
        ("[late]\nmost = 50", "needs per_day"),
        ("[late]\nper_day = 0.1", "Write 10 for 10%"),
        ("[late]\nper_day = 10\ngrace_minutes = -1", "grace_minutes must be"),
        ("[cell.late]\nperday = 10", "not 'perday'"),
        ("[late]\nper_day = 10\nseed = 4", "not 'seed'"),
        ("[cell.late]\nper_day = 10\ndue = 2027-03-01T23:59:00", "with its zone"),
        ("[late]\nper_day = 10\ndue = 2027-03-01T23:59:00Z", "one assignment's deadline"),
    ],
)
def test_a_rule_that_cannot_be_meant(text, said):
    with pytest.raises(InputError, match=said):
        course(text)
