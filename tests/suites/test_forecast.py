"""What is particular to `forecast`. `lstmkit verify` marks its samples and mutants."""

import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from lstmkit.suites.forecast import cases

from lstmkit.assignment import find_assignment
from lstmkit.core.execution.runner import Answers, run_source
from lstmkit.core.judging.compare import credit, judge
from lstmkit.core.judging.measures import key_code, measured, reference_answers
from lstmkit.core.key.codec import plain
from suites.helpers import checked, edited, garbage, hidden_differences, lost, named, question, samples_of

ASSIGNMENT = find_assignment("forecast")
SAMPLES = samples_of(ASSIGNMENT)
PREPARE = """
def prepare(series, length, n_test):
    mean, std = fit_scaler(series[: len(series) - n_test + {days_ahead}])
    data = split_in_time(*make_windows((series - mean) / std, length), n_test)
    order = np.random.default_rng({seed}).permutation(len(data["y_train"]))
    return dict(data, x_train=data["x_train"][order], y_train=data["y_train"][order], mean=mean, std=std)
"""
LEAKS = {
    "the training windows shuffled in prepare, with an unseeded generator": [],
    "the scaler fitted on the training windows, and applied after the split": [],
    "fitted before the split": ["scaler-sees-future"],
    "each period with its own scaler": ["scaler-refitted"],
    "shuffled on the way to the split": ["shuffled-then-split"],
    "the series shuffled first": ["rows-shuffled"],
}


def test_the_data_has_the_sizes_and_the_baseline_that_the_lesson_states():
    folder = ASSIGNMENT.lesson.parent / "data"
    weather, prices = (
        np.loadtxt(folder / name, dtype=str, delimiter=",", skiprows=1)
        for name in ("seattle-weather.csv", "msft.csv")
    )
    assert (weather.shape, weather[-365, 0]) == ((1461, 5), "2015-01-01")
    assert (prices.shape, prices[-251, 0], prices[-250, 0]) == ((1259, 2), "2011-12-30", "2012-01-03")
    assert np.abs(np.diff(weather[-366:, 1].astype(float))).mean() == pytest.approx(2.24, abs=0.005)


@settings(max_examples=25)
@given(days_ahead=st.integers(-4, 11), seed=st.integers(0, 999))
def test_a_scaler_leaks_exactly_when_it_sees_a_test_day_however_training_is_shuffled(key, days_ahead, seed):
    verdict = checked(key, PREPARE.format(days_ahead=days_ahead, seed=seed), "prepare")
    expected = ("failed", 0, ["scaler-sees-future"]) if days_ahead > 0 else ("passed", 14, [])
    assert (verdict.status, verdict.score, named(verdict)) == expected


@settings(max_examples=25)
@given(seed=st.integers(0, 999))
def test_any_random_split_is_named(key, seed):
    code = edited(SAMPLES["a random split"], ("42", str(seed)))
    assert named(checked(key, code, "split_in_time")) == ["shuffled-then-split"]


@settings(max_examples=50)
@given(seed=st.integers(0, 2**32))
def test_the_search_for_leaks_is_right_for_any_course_seed(key, seed):
    probes = [case for case in cases.prepare(np.random.default_rng(seed), True) if case.driver]
    for title, expected in LEAKS.items():
        answers = Answers(run_source(f"{key.reference}\n{SAMPLES[title]}").__getitem__)
        results = plain(key_code(key.drivers)["call_each"](answers, *plain(probes[0].args)))
        found = [judge(question(key, "prepare"), case, measured(key, case, results)) for case in probes]
        assert [faults[0].expected.mistake.id for faults in found if faults] == expected


@pytest.mark.parametrize("make", [cases.train, cases.forecast])
def test_a_worker_is_sent_nothing_that_tells_the_hidden_targets(make):
    (case,), (other,) = (make(np.random.default_rng(seed), True) for seed in (1, 2))
    sent, targets = case.args[0], case.context["y_test"]
    assert "y_test" not in sent
    assert not np.allclose(targets, other.context["y_test"])
    # In sliding windows, each target would be the last day of the next window.
    for shift in range(1, len(targets)):
        columns = np.roll(sent["x_test"], shift, axis=0).reshape(len(targets), -1)
        assert np.abs(np.corrcoef(targets, columns.T)[0, 1:]).max() < 0.4


def test_a_perfect_record_of_training_earns_nothing_without_good_predictions(key):
    asked = question(key, "train")
    case = asked.cases[-1]
    log, predictions = plain(
        key_code(key.drivers)[case.driver](reference_answers(key.reference), *plain(case.args))
    )
    forged = (predictions, np.zeros_like(predictions), case.args[0]["x_test"][:, -1, 0], predictions[:1])
    earned = [credit(asked, judge(asked, case, measured(key, case, (log, found)))) for found in forged]
    assert earned == [1, 0, 0, 0]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@given(reply=garbage("x_train", "y_train", "x_test", "y_test", "mean", "std"))
def test_no_made_up_reply_passes_or_breaks_a_measure(key, reply):
    for name in ("make_windows", "split_in_time", "fit_scaler", "prepare", "train", "forecast"):
        assert any(hidden_differences(key, name, reply)), name


def test_a_wrong_model_and_a_wrong_loop_each_cost_only_their_own_question(key, launcher):
    verdicts = lost(key, launcher, SAMPLES["no squeeze"] + SAMPLES["never cleared"])
    results = {name: (found.score, named(found)) for name, found in verdicts.items()}
    assert results == {"Forecaster": (12.8, ["extra-axis"]), "train": (8.4, ["gradients-not-cleared"])}


def test_answers_that_follow_the_models_extra_axis_lose_nothing_more(key, launcher):
    # With this model and this loop, the reference `forecast` returns a column too.
    assert list(lost(key, launcher, SAMPLES["no squeeze"] + SAMPLES["a column of targets"])) == ["Forecaster"]


def test_a_loop_that_only_reports_its_losses_wrongly_keeps_half(key):
    assert checked(key, SAMPLES["the losses summed"], "train").score == 7


def test_a_loop_that_never_ends_costs_only_its_own_question(key, launcher):
    verdicts = lost(key, launcher, SAMPLES["a loop that never ends"])
    assert {name: verdict.status for name, verdict in verdicts.items()} == {"train": "timeout"}


def test_an_unseeded_shuffle_gives_the_same_error_on_a_regrade(key, launcher):
    only = replace(key, questions=(question(key, "Forecaster"), question(key, "train")))
    sample = SAMPLES["Adam at its default rate, and NumPy's shuffle"]
    code = edited(sample, ("parameters())", "parameters(), 2e-4)"))
    first, second = (lost(only, launcher, code)["train"] for _ in range(2))
    assert "On new windows, the MAE is 0." in first.message
    assert first == second


def test_a_check_leaves_the_students_random_numbers_alone(key):
    def state():
        return random.getstate(), np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()

    before = state()
    assert checked(key, "", "forecast").status == "passed"
    assert state() == before


def test_the_grading_process_can_run_the_measures_without_torch(key):
    code = f"{key.drivers}\nimport sys\nprint('torch' in sys.modules)"
    assert subprocess.run([sys.executable], input=code, capture_output=True, text=True).stdout == "False\n"
