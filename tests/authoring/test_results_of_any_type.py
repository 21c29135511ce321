from authoring.helpers import graded

LESSON = """# %%
def mask(z):
    return z > 0  # SOLUTION
# %% staff
@question("mask")
def inputs(rng, n, k):
    return rng.normal(size=(n, k))
"""


def test_a_wrong_array_of_truth_values_is_explained(mine, tmp_path):
    (mine / "lesson.py").write_text(LESSON)
    ani = graded(mine, {"ani": "def mask(z):\n    return z > 0.5\n"}, tmp_path)["ani"]
    assert "The result is wrong" in ani["questions"]["mask"]["message"]
