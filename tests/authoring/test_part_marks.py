"""Slips in a lecturer's own exercise, as a first-time author's made-up students made them."""

from authoring.helpers import graded

LESSON = """# %%
import numpy as np
def shares(z):
    e = np.exp(z - z.max(axis=1, keepdims=True))  # SOLUTION
    return e / e.sum(axis=1, keepdims=True)  # SOLUTION
def means(z):
    return z.sum(0) / len(z), (z * z).sum(0) / len(z)  # SOLUTION
# %% staff
@question("shares")
def scores(rng, n, c):
    return rng.normal(size=(n, c)) + 1000 * (n % 2)
@question("means")
def values(rng, n, c):
    return rng.normal(size=(n, c))
@mistake("shares", "the columns add up to 1")
def by_column(z):
    return np.exp(z) / np.exp(z).sum(axis=0)
"""
ANSWERS = """import numpy as np
def shares(z):
    e = np.exp(z - z.max(0))
    return e / e.sum(0)
def means(z):
    n = len(z)
    first = sum(z)
    second = sum(z * z)
    return first, second
"""


def test_a_mistake_made_without_overflow_and_a_divisor_left_out_twice_are_slips(mine, tmp_path):
    (mine / "lesson.py").write_text(LESSON)
    questions = graded(mine, {"ani": ANSWERS}, tmp_path)["ani"]["questions"]
    assert (questions["shares"]["mistakes"], questions["shares"]["score"]) == (["by-column"], 6)
    assert (questions["means"]["line"]["line"], questions["means"]["score"]) == (9, 6)
