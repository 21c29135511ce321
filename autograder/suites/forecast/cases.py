"""The cases of `forecast`. All their data is made up: the real series goes to students, targets and all."""

from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from lstmkit.core.key import Case
from lstmkit.core.text import Text

from .. import lessons
from ..training.faults import sound_model
from . import faults, oracle

Arrays = dict[str, np.ndarray]

# The largest relative MAE that passes; benchmarks/forecast_thresholds.py measures the margins. The hidden
# limit is the looser one, so that a loop which passes the student's own check does not fail unseen.
PUBLIC_LIMIT, HIDDEN_LIMIT = 0.7, 0.85
TRAINING_WINDOWS, TEST_WINDOWS, NOISE = 300, 150, 0.2
ONE_FEATURE = Text("with one feature and a window of one day")
ONE_WINDOW = Text(
    "With a single window, your model loses the batch axis too: tell `squeeze` which axis to remove."
)


def make_windows(rng: Generator, hidden: bool) -> list[Case]:
    series, length, _ = _problem(rng, hidden)
    narrow = _series(rng, 6 + hidden, 2)[:, :1]
    return [
        Case((series, length), faults.WINDOWS_IN_ORDER, measure="window_order"),
        Case((series, length)),
        Case((narrow, 1), label=ONE_FEATURE),
    ]


def split_in_time(rng: Generator, hidden: bool) -> list[Case]:
    series, length, n_test = _problem(rng, hidden)
    calls = [(*oracle.make_windows(days, length), n_test) for days in (series, _changed(rng, series, n_test))]
    targets, resized = series[length:-n_test, 0], [calls[0], (*calls[0][:2], n_test + 3)]
    return [
        Case(("split_in_time", calls), faults.SPLIT_IN_TIME, **_probe("split_leaks", targets)),
        Case(
            ("split_in_time", resized),
            faults.TEST_SIZE_USED,
            **_probe("fixed_test_size", len(series) - length),
        ),
        Case(calls[0], measure="as_standard_data"),
    ]


def fit_scaler(rng: Generator, hidden: bool) -> list[Case]:
    series = _problem(rng, hidden)[0]
    return [
        Case((days,), measure="as_standard_scaler", context=_scalers([days]))
        for days in (series, series[:9, :1])
    ]


def prepare(rng: Generator, hidden: bool) -> list[Case]:
    series, length, n_test = _problem(rng, hidden)
    futures = (series, _changed(rng, series, n_test), _changed(rng, series, 2))
    probe = ("prepare", [(days, length, n_test) for days in futures])
    past = series[:-n_test]
    # The training windows, or a few days fewer, give a slightly different scaler, and leak nothing.
    sound = [past[: len(past) - fewer] for fewer in range(length + 1)]
    sound.append(oracle.make_windows(past, length)[0].reshape(-1, past.shape[1]))
    return [
        Case(probe, faults.SPLIT_IN_TIME, **_probe("split_leaks", past[length:, 0])),
        Case(probe, faults.ONE_SCALER, **_probe("scaler_leaks", series.mean(axis=0))),
        Case((series, length, n_test), measure="as_standard_data", context=_scalers(sound)),
    ]


def same_as_today(rng: Generator, hidden: bool) -> list[Case]:
    series, length, _ = _problem(rng, hidden)
    xs = oracle.make_windows(series, length)[0]
    return [Case((rng.permutation(xs)[:7],)), Case((xs[:2, :1, :1],), label=ONE_FEATURE)]


def mae(rng: Generator, hidden: bool) -> list[Case]:
    sizes = (int(rng.integers(9, 20)), 3) if hidden else (8, 5)
    return [Case(tuple(rng.normal((15, 17), 4, (size, 2)).T.round(1))) for size in sizes]


def Forecaster(rng: Generator, hidden: bool) -> list[Case]:
    windows, days, features, units = (3, 8, 2, int(rng.integers(9, 14))) if hidden else (6, 4, 3, 5)
    xs = rng.normal(size=(windows, days, features))
    sizes = (4 * units * features, 4 * units * units, 4 * units, units, 1)
    weights = {size: rng.uniform(-1, 1, size) for size in sizes}
    count = sum(sizes) + 4 * units  # the LSTM's second bias
    return [
        Case((units, count, xs), sound_model(count, lessons.MANY_TO_ONE, hidden), driver="examine_model"),
        Case((units, weights, xs), driver="predict_with"),
        *([] if hidden else [Case((units, weights, xs[:1]), driver="predict_with", advice=ONE_WINDOW)]),
    ]


def train(rng: Generator, hidden: bool) -> list[Case]:
    data, settings = _task(rng, hidden)
    context = {**data, "naive": _naive_error(data), "epochs": settings[1], "batch": settings[2]}
    del data["y_test"], context["x_test"]
    expected = faults.good_training(_limit(hidden), hidden)
    return [
        Case((data, *settings), expected, driver="run_training", measure="score_training", context=context)
    ]


def forecast(rng: Generator, hidden: bool) -> list[Case]:
    data, settings = _task(rng, hidden)
    features = data["x_test"].shape[2]
    # Far apart, so that no wrong way back to real units passes, or looks like another.
    mean = data["mean"] = rng.uniform(25, 35) + 40 * np.arange(features)
    std = data["std"] = rng.uniform(6, 9) * (1 + 15 * np.arange(features))
    naive = _naive_error(data) * std[0]
    targets = mean[0] + std[0] * data.pop("y_test")
    context = {"y_test": targets, "naive": naive, "limit": _limit(hidden), "slips": _slips(mean, std)}
    expected = faults.good_forecast(_limit(hidden), hidden)
    return [
        Case((data, *settings), expected, driver="run_forecast", measure="score_forecast", context=context)
    ]


def _series(rng: Generator, days: int, features: int) -> np.ndarray:
    """A rising trend, so that the future differs from the past. The last column counts the days."""
    trend = np.arange(days)[:, None] * rng.uniform(0.1, 0.3, features)
    series = (
        rng.normal(rng.uniform(5, 25, features), rng.uniform(2, 6, features), (days, features)) + trend
    ).round(4)
    series[:, -1] = np.arange(1, days + 1)
    return series


def _problem(rng: Generator, hidden: bool) -> tuple[np.ndarray, int, int]:
    """A series, a window length and a number of test days."""
    if hidden:
        return _series(rng, int(rng.integers(50, 70)), 5), int(rng.integers(6, 9)), int(rng.integers(13, 18))
    return _series(rng, 36, 3), 4, 11


def _changed(rng: Generator, series: np.ndarray, days: int) -> np.ndarray:
    other = series.copy()
    other[-days:] += rng.uniform(40, 60, other[-days:].shape).round(4)
    return other


def _probe(measure: str, context: np.ndarray | int) -> dict[str, Any]:
    return {"driver": "call_each", "measure": measure, "context": context}


def _scalers(choices: list[np.ndarray]) -> np.ndarray:
    """Torch and pandas divide by n - 1, which is as good."""
    return np.array([(days.mean(axis=0), days.std(axis=0, ddof=ddof)) for days in choices for ddof in (0, 1)])


def _task(rng: Generator, hidden: bool) -> tuple[Arrays, tuple[int, int, int, int]]:
    """Standardised data, and the units, epochs, batch size and seed to train with.

    Tomorrow follows from the last two days, by a rule drawn here. Every window is drawn by itself, so none
    holds another's target or says anything about it.
    """
    days, features, epochs, batch = (5, 2, 18, 28) if hidden else (4, 3, 13, 20)
    rule = rng.choice([-1, 1], (2, features)) * rng.uniform(0.7, 1, (2, features)) * [[0.3], [1]]
    rule[1, 0] = 0.3
    rule *= np.sqrt(1 - NOISE**2) / np.linalg.norm(rule)
    data = {}
    for part, count in (("train", TRAINING_WINDOWS), ("test", TEST_WINDOWS)):
        xs = data[f"x_{part}"] = rng.normal(size=(count, days, features)).round(1)
        data[f"y_{part}"] = ((xs[:, -2:] * rule).sum(axis=(1, 2)) + rng.normal(0, NOISE, count)).round(3)
    return data, (32, epochs, batch, int(rng.integers(2**31)))


def _limit(hidden: bool) -> float:
    return HIDDEN_LIMIT if hidden else PUBLIC_LIMIT


def _naive_error(data: Arrays) -> float:
    """No constant has a smaller MAE than the median."""
    targets = data["y_test"]
    return min(
        oracle.mae(guess, targets)
        for guess in (data["x_test"][:, -1, 0], np.full_like(targets, np.median(targets)))
    )


def _slips(mean: np.ndarray, std: np.ndarray) -> dict[str, list[tuple[float, float]]]:
    """For each wrong way back to real units, the scale and shift that repair it."""
    m, s = mean[0], std[0]
    ways = {
        "standardised": [(1, 0)],
        "formula": [(s, 0), (1, m), (s, m * s), (s, -m), (1 / s, m), (1 / s, -m / s), (m, s)],
        "column": [pair for pair in product(std, mean) if pair != (s, m)],
    }
    return {
        name: [(float(s / scale), float(m - s * shift / scale)) for scale, shift in found]
        for name, found in ways.items()
    }
