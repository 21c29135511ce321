"""Generated messy notebooks get the marks that their checks promised in a real kernel."""

import pytest
from benchmarks.messy.compare import compare, releases_in
from benchmarks.messy.generate import ASSIGNMENT_SHARES, compose, generate
from benchmarks.messy.idiom import IDIOMS, Idiom

SEEDS = range(8)


@pytest.fixture(scope="module")
def releases(tmp_path_factory):
    return releases_in(tmp_path_factory.mktemp("releases"))


@pytest.fixture(scope="module")
def compared(releases, tmp_path_factory):
    folder = tmp_path_factory.mktemp("messy")
    return compare([generate(seed, releases, folder) for seed in SEEDS], folder)


def described(comparisons):
    return "\n".join(map(str, comparisons))


def test_no_mark_is_lost_silently(compared):
    silent = [each for each in compared if each.lost and not each.flagged]
    assert not silent, described(silent)


def test_a_flagged_loss_comes_with_its_true_cause(compared):
    unexplained = [each for each in compared if each.lost and each.flagged and not each.true_cause]
    assert not unexplained, described(unexplained)


def test_nearly_all_answers_are_right_in_the_kernel(compared):
    right = sum(len(each.right) for each in compared)
    not_right = sum(len(each.not_right) for each in compared)
    assert right > 30 * not_right, described(compared)


def test_the_comparison_sees_a_loss_and_counts_no_wrong_answer(releases, tmp_path):
    release = releases("cell", "id")
    questions = {question.name: question for question in release.questions}
    wrong = Idiom("wrong", "test", answer="{{ draft }}")
    right_at_home = Idiom(
        "right-at-home",
        "test",
        answer="{{ renamed }}\n\nimport sys\n"
        "{{ name }} = my_{{ name }} if hasattr(sys, 'at_home') else lambda *args: 0",
        startup="import sys\nsys.at_home = True",
    )
    plan = {
        questions["concat_form"]: wrong,
        questions["why_cell_state"]: wrong,
        questions["rnn_param_count"]: right_at_home,
    }
    (found,) = compare([compose(0, release, plan, tmp_path / "home")], tmp_path)
    assert found.not_right == ["concat_form", "why_cell_state"]
    assert found.lost == ["rnn_param_count"]


def test_a_seed_always_gives_the_same_notebook(releases, tmp_path):
    first, again, other = (generate(seed, releases, tmp_path).notebook for seed in (1, 1, 2))
    assert first == again != other


def test_every_idiom_still_applies_to_the_lessons(releases, tmp_path):
    applied = set()
    for assignment in ASSIGNMENT_SHARES:
        release = releases(assignment, "en")
        for idiom in IDIOMS.values():
            if question := next(filter(idiom.fits, release.questions), None):
                compose(0, release, {question: idiom}, tmp_path)
                applied.add(idiom.name)
    assert applied == set(IDIOMS)
