"""The marks and words that a slip gets in `forecast` and `sentiment`, and what a right answer may return."""

from pathlib import Path

import matplotlib
import pytest

from lstmkit.assignment import find_assignment
from suites.helpers import checked, key_of, lesson_code, lost, named, samples_of

SLIPS = Path(__file__).parent / "slips"
# The question that loses marks, what it keeps, and the mistake that is named.
FILES = {
    "forecast/column-output": ("Forecaster", 12.8, "extra-axis"),
    "forecast/dropout-no-eval": ("forecast", 6, "dropout-left-on"),
    "forecast/early-stopping": ("train", 8.4, "stopped-early"),
    "forecast/fixed-share-split": ("split_in_time", 6, "test-size-ignored"),
    "forecast/loss-not-reset": ("train", 8.4, "losses-misreported"),
    "forecast/lr-ignored": ("train", 8.4, "rate-ignored"),
    "forecast/no-shuffle": ("train", 8.4, "not-shuffled"),
    "forecast/seed-inside": ("forecast", 6, "seed-fixed"),
    "forecast/target-cut-from-slice": ("make_windows", 8.4, "window-too-short"),
    "sentiment/drops-short-batch": ("train", 8.4, "short-batch-dropped"),
    "sentiment/f1-in-percent": ("macro_f1", 8, "in-percent"),
    "sentiment/ignore-index": ("train", 8.4, "class-ignored"),
    "sentiment/letters-only": ("tokenize", 0, "letters-only"),
    "sentiment/old-state": ("CharacterModel", 4.2, "state-not-carried"),
    "sentiment/prepare-message": ("prepare", 0, "training-texts-twice"),
}
FALSE_WORDS = ("Adam", "None", "`return` missing", "indented")
# A slip earns nothing for an answer that does no real work. The losses' half goes with made-up losses.
WITHOUT_WORK = {
    "forecast/made-up losses": 0,
    "forecast/no step": 0,
    "forecast/one batch": 0,
    "forecast/a slip before a loss without targets": 0,
    "forecast/a slip before made-up losses": 0,
    "forecast/a real loop with made-up losses": 7,
    "forecast/a seed before the baseline": 0,
    "forecast/a head alone": 0,
    "forecast/fitted before the split": 0,
    "sentiment/the tokens as they came": 0,
    "sentiment/one word": 0,
    "sentiment/the first token's embedding": 0,
}
OTHER_CONTAINERS = """
array_windows, array_forecast = make_windows, forecast

def make_windows(series, length):
    return [part.tolist() for part in array_windows(series, length)]

def same_as_today(xs):
    return torch.tensor(xs[:, -1, 0])

def forecast(*args):
    predictions, model = array_forecast(*args)
    return torch.tensor(predictions, requires_grad=True), model
"""


@pytest.mark.parametrize("file", FILES)
def test_a_slip_is_named_and_costs_its_own_question_its_price(launcher, file):
    verdicts = lost(key_of(file.split("/")[0]), launcher, (SLIPS / f"{file}.py").read_text(encoding="utf-8"))
    assert [(name, found.score, *named(found)) for name, found in verdicts.items()] == [FILES[file]]
    assert not [words for words in FALSE_WORDS for found in verdicts.values() if words in found.message]


@pytest.mark.parametrize("sample", WITHOUT_WORK)
def test_work_that_is_not_done_earns_no_part_marks(launcher, sample):
    name, title = sample.split("/")
    (verdict,) = lost(key_of(name), launcher, samples_of(find_assignment(name))[title]).values()
    assert verdict.score == WITHOUT_WORK[sample]


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
def test_the_experiments_take_the_lists_and_tensors_that_the_checks_take(capsys):
    for name in ("make_windows", "prepare", "same_as_today", "forecast"):
        assert checked(key_of("forecast"), OTHER_CONTAINERS, name).status == "passed"
    matplotlib.use("Agg")
    names = lesson_code(find_assignment("forecast"), "judge_prices", solved=True)
    exec(OTHER_CONTAINERS + "prices = prices[-300:]\njudge_prices()", names)
    assert "MAE 0.25" in capsys.readouterr().out
