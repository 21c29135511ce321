"""Numbers as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstmkit.core.text import Text
from lstmkit.quiz.entries import readings
from lstmkit.quiz.item import Box, choice

DECIMAL, COUNT = Box("x", "0"), Box("n", "0", is_whole=True)
CHOICE = choice("which", Text("?"), [Text("a"), Text("b"), Text("c")], 0)


@pytest.mark.parametrize(
    ("entry", "box", "expected"),
    [
        *((entry, DECIMAL, [0.25]) for entry in ("0.25", "0,25", ",25", "1/4", " +0.250 ", "≈ 0,25", "25%")),
        *((entry, DECIMAL, [-0.25]) for entry in ("-0.25", "−0,25", "– .25", "-1 / 4", "-2.5E-01")),
        *((entry, DECIMAL, [1.234]) for entry in ("1,234", "1.234")),
        *(
            (entry, DECIMAL, [])
            for entry in ("0,2,5", "0.2 or 0.3", "1 1/4", "1/0", "4-Jan", "1/4/2027", "nan")
        ),
        *((entry, DECIMAL, []) for entry in ("(0.25)", "0.5²", "1½", "--1", "0.2 5", "1e999", "1_0")),
        *(
            (entry, COUNT, [13920])
            for entry in ("13920", "13.920", "13,920", "13 920", "13.920,00", "13920.0")
        ),
        ("2.000", COUNT, [2000, 2]),
        *((entry, CHOICE, [2]) for entry in ("2", "(2)", "2)", "2.", "2,0")),
        *((entry, CHOICE, []) for entry in ("4", "0", "b", "1,2", "12")),
    ],
)
def test_readings(entry, box, expected):
    assert readings(entry, box) == expected


@given(st.integers(-9999, 9999), st.sampled_from(".,"), st.sampled_from("-−–"))
def test_every_spelling_of_three_decimals_is_one_number(thousandths, mark, minus):
    entry = f"{thousandths / 1000:.3f}".replace(".", mark).replace("-", minus)
    assert readings(entry, DECIMAL) == [thousandths / 1000]


@given(st.text("0123456789.,/-e% ()٣") | st.text(), st.sampled_from([DECIMAL, COUNT, CHOICE]))
def test_whatever_is_typed_gives_finite_numbers_or_none(entry, box):
    assert all(abs(value) < float("inf") for value in readings(entry, box))
