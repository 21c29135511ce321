"""The marks and words for slips in `cell`, `gradients` and `variants`."""

from pathlib import Path

import pytest

from lstmkit.assignment import find_assignment
from suites.helpers import checked, key_of, lost, mark_cells, named, samples_of

FILES = Path(__file__).parent / "slips"
MISLEADING = ("term by term", "where the loop stops", "The first step is right", "Two shapes", "`return`")
# For each question that loses marks: its score, its mistakes, and some of its words.
EXPECTED = {
    "cell/order-fiog": {"lstm_gates": (12, ["gate-order"], "f, i, o, g")},
    "gradients/carry-swapped": {"lstm_backward": (12.6, [], "The last step, where the backward pass starts")},
    "gradients/no-cell-path": {"lstm_step_backward": (16.8, ["cell-gradient-dropped"], "gets zeros")},
    "gradients/one-slope-wrong": {"lstm_step_backward": (16.8, ["activation-twice"], "slope of g")},
    "gradients/random-totals": {"lstm_backward": (12.6, ["totals-not-zero"], "do not start at zero")},
    "gradients/wrap-and-new-h": {"lstm_backward": (4.2, ["index-wraps", "new-state-for-old"], "its old c")},
    "variants/lengths-ignored-via-helper": {
        "reverse_padded": (0, ["reverse-starts-in-padding"], "whole row"),
        "bilstm_forward": (0, ["padding-not-zeroed", "last-step-in-padding"], "not set to zero"),
    },
    "variants/reshape": {"gru_forward": (5.6, ["reshape-for-transpose"], "reshaped")},
    "variants/reverse-in-place": {"reverse_padded": (3.6, ["input-changed"], "a new array")},
    "variants/textbook-gru": {"gru_step": (3.2, ["update-flipped", "reset-before"], "a good GRU")},
}


def wrong_in(file, launcher):
    code = (FILES / f"{file}.py").read_text(encoding="utf-8")
    verdicts = mark_cells(key_of(file.split("/")[0]), launcher, code).questions
    return {name: found for name, found in verdicts.items() if found.status not in ("passed", "missing")}


@pytest.mark.parametrize("file", EXPECTED)
def test_a_file_gets_what_its_first_line_expects(launcher, file):
    wrong = wrong_in(file, launcher)
    assert wrong.keys() == EXPECTED[file].keys()
    for name, (score, mistakes, words) in EXPECTED[file].items():
        assert (wrong[name].score, named(wrong[name])) == (score, mistakes)
        assert words in wrong[name].message
        assert not any(false in wrong[name].message for false in MISLEADING)


def test_a_wrong_helper_in_the_cell_is_named_and_costs_once(launcher):
    ((name, verdict),) = wrong_in("cell/home-made-tanh", launcher).items()
    assert (name, verdict.score) == ("lstm_gates", 15)
    assert "`squash`" in verdict.message


@pytest.mark.parametrize(
    ("assignment", "title", "score", "words"),
    [
        ("cell", "what is forgotten is taken away", 7.2, "scaled by 1 − f"),
        ("cell", "the cell first", 9.6, "h and c are exchanged"),
        (
            "cell",
            "the recurrent matrix counted as H",
            2.4,
            "too few in the part that grows with `hidden_size` × `hidden_size`",
        ),
        ("cell", "the norm over time", 3.6, "The slip is in"),
        ("gradients", "a plus in the slope", 7.2, "The slip is in"),
        ("gradients", "ones_like", 7.2, "do not start at zero"),
        ("gradients", "the far end first", 5.6, "ordered by step"),
        ("gradients", "max for min", 4.2, "The slip is in"),
        ("variants", "the list of steps reshaped", 4, "reshaped where a transpose"),
        ("variants", "the reverse state on top", 4.8, "directions are exchanged"),
        (
            "variants",
            "one upper layer too many",
            1.8,
            "too many in the part that grows with `hidden_size` alone",
        ),
        (
            "variants",
            "one matrix outside the bracket",
            1.8,
            "too few in the part that grows with `hidden_size` × `hidden_size`",
        ),
    ],
)
def test_a_single_slip_keeps_most_of_its_marks(launcher, assignment, title, score, words):
    (verdict,) = lost(key_of(assignment), launcher, samples_of(find_assignment(assignment))[title]).values()
    assert verdict.score == score
    assert words in verdict.message


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        (
            '(kind == "GRU") * input_shape[1] * 5',
            "too many in the part that grows with `input_shape[1]` alone",
        ),
        ("-7 * units * units", "too few in the part that grows with `units` × `units`"),
    ],
)
def test_a_count_of_keras_is_told_its_term_for_the_kind_that_is_wrong(extra, words):
    code = f"""def keras_param_count(kind, input_shape, units):
    blocks, biases = (4, 1) if kind == "LSTM" else (3, 2)
    return blocks * units * (input_shape[1] + units + biases) + {extra}"""
    assert words in checked(key_of("variants"), code, "keras_param_count").message
