"""Windows with the baseline's error, and macro F1."""

from random import Random

import numpy as np

from lstmkit.suites import lessons
from lstmkit.suites.forecast import mistakes as forecast
from lstmkit.suites.forecast import oracle as forecast_oracle
from lstmkit.suites.forecast.model import Pipeline
from lstmkit.suites.sentiment import oracle as sentiment_oracle
from lstmkit.suites.sentiment.model import Reader
from lstmkit.suites.sentiment.model_mistakes import OF_F1

from ...core.text import Text
from ..formula import shown
from ..item import GATE, POSITIVE, Box, Given, Kind, Problem, Table, Values
from .common import pick, tenths

SERIES = Text(
    "A made-up series has a temperature $s$ for each of $n$ = {n} days, numbered from 1. A window holds "
    "$T$ = {T} days in a row, its target is the next day, and it slides by one day. These are the last "
    "days:"
)
DAY = Text("day")
HOW_MANY = Text("How many windows with a target does the whole series give?")
FIRST_TARGET = Text("Which day is the target of the first window?")
BASELINE = Text(
    "The baseline forecasts that tomorrow is the same as today. What is its mean absolute error on the last four targets?"
)
CONFUSION = Text(
    "A classifier sorts texts into the classes A, B and C. Each row of this table is a true class, and "
    "each column a predicted one."
)
TRUE, PREDICTED = Text("true {name}"), Text("predicted {name}")
F1_TASK = Text("Give the F1 score of each class and the macro F1, as numbers from 0 to 1.")
OUTCOMES = Text(
    "TP is a class's count on the diagonal, FP the rest of its column, and FN the rest of its row."
)
TARGETS = 4
CLASSES = "ABC"


def _draw_series(rng: Random) -> Given:
    length = rng.randint(3, 6)
    return {
        "n": rng.randint(40, 99),
        "T": length,
        "s": [tenths(rng, 24, 33) for _ in range(length + TARGETS)],
    }


def _pose_windows(given: Given) -> Problem:
    n, last = given["n"], given["s"]
    days = range(n - len(last) + 1, n + 1)
    errors = " + ".join(f"abs(s{day} - s{day - 1})" for day in days[-TARGETS:])
    boxes = [
        Box("count", "n - T", POSITIVE, is_whole=True, prompt=HOW_MANY),
        Box("target", "T + 1", POSITIVE, is_whole=True, prompt=FIRST_TARGET),
        Box("mae", f"({errors}) / {TARGETS}", POSITIVE, prompt=BASELINE),
    ]
    table = Table([[DAY, *map(str, days)], ["$s$", *map(shown, last)]])
    numbers = given | {f"s{day}": value for day, value in zip(days, last, strict=True)}
    return Problem([SERIES.fill(n=n, T=given["T"]), table], boxes, numbers)


def _columns(given: Given) -> tuple[np.ndarray, np.ndarray]:
    """The number of every day, and the last temperatures."""
    return np.arange(1.0, given["n"] + 1)[:, None], np.array(given["s"])[:, None]


def _windows_by_torch(given: Given) -> Values:
    (_, days), (xs, ys) = (forecast_oracle.make_windows(column, given["T"]) for column in _columns(given))
    return {"count": len(days), "target": days[0], "mae": forecast_oracle.mae(xs[:, -1, 0], ys)}


def _windows_by_model(given: Given, switches: frozenset[str]) -> Values:
    model, (numbered, last) = Pipeline(switches), _columns(given)
    _, days = model.make_windows(numbered, given["T"])
    xs, ys = Pipeline(frozenset()).make_windows(last, given["T"])  # the sheet says which targets count
    return {"count": len(days), "target": days[0], "mae": model.mae(model.same_as_today(xs), ys)}


WINDOWS = Kind(
    "windows",
    Text("Windows and the baseline"),
    lessons.WINDOWS,
    minutes=4,
    points=9,
    draw=_draw_series,
    pose=_pose_windows,
    oracle=_windows_by_torch,
    model=_windows_by_model,
    mistakes=pick(
        (*forecast.OF_WINDOWS, *forecast.OF_BASELINE, *forecast.OF_MAE),
        *("last-window-dropped", "target-in-window:all", "windows-not-overlapping", "wrong-day:first"),
        *("wrong-day:mean", "errors-cancel:late", "squared-error:mean", "squared-error:root", "error-summed"),
    ),
)


def _draw_confusion(rng: Random) -> Given:
    hits = [rng.randint(5, 9), rng.randint(12, 24), rng.randint(30, 49)]
    rng.shuffle(hits)
    return {"counts": [[hits[t] if t == p else rng.randint(1, 12) for p in range(3)] for t in range(3)]}


def _pose_f1(given: Given) -> Problem:
    counts, numbers, boxes = given["counts"], {}, []
    for k, name in enumerate(CLASSES):
        hits = numbers[f"TP_{name}"] = counts[k][k]
        numbers[f"FP_{name}"] = sum(row[k] for row in counts) - hits
        numbers[f"FN_{name}"] = sum(counts[k]) - hits
        boxes.append(Box(f"F1_{name}", f"2 * TP_{name} / (2 * TP_{name} + FP_{name} + FN_{name})", GATE))
    boxes.append(Box("F1_macro", "(F1_A + F1_B + F1_C) / 3", GATE))
    rows: list[list[Text | str]] = [["", *(PREDICTED.fill(name=name) for name in CLASSES)]]
    rows += [[TRUE.fill(name=name), *map(str, row)] for name, row in zip(CLASSES, counts, strict=True)]
    return Problem([CONFUSION, Table(rows), F1_TASK], boxes, numbers, OUTCOMES)


def _texts(given: Given) -> tuple[np.ndarray, np.ndarray]:
    labels, predictions = np.divmod(np.repeat(np.arange(9), np.ravel(given["counts"])), 3)
    return predictions, labels


def _f1_by_model(given: Given, switches: frozenset[str]) -> Values:
    predictions, labels = _texts(given)
    # The model can give the last class's score alone, so each class takes that place in turn.
    last = Reader(frozenset({"classes-not-averaged:last", *(s for s in switches if s.startswith("not-f1"))}))
    values = {
        f"F1_{name}": last.macro_f1((predictions + 2 - k) % 3, (labels + 2 - k) % 3, 3)
        for k, name in enumerate(CLASSES)
    }
    return values | {"F1_macro": Reader(switches).macro_f1(predictions, labels, 3)}


MACRO_F1 = Kind(
    "macro_f1",
    Text("Macro F1"),
    lessons.MACRO_F1,
    minutes=5,
    points=12,
    draw=_draw_confusion,
    pose=_pose_f1,
    oracle=lambda given: {"F1_macro": sentiment_oracle.macro_f1(*_texts(given), 3)},
    model=_f1_by_model,
    mistakes=pick(
        OF_F1,
        *("counts-pooled", "classes-not-averaged:sum"),
        *("not-f1:half", "not-f1:jaccard", "not-f1:precision", "not-f1:recall"),
    ),
)
