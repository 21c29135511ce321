"""The exact answers of `forecast`, written once, with a switch for each known mistake."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import nn

from lstmkit.authoring.exercise import Switched

Arrays = dict[str, np.ndarray]


class Pipeline(Switched):
    def make_windows(self, series: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
        on, inside = self.on, self.on.get("target-in-window")
        first, end = 0, len(series) - length  # of the windows' starts
        width, target = length, length  # counted from a window's start
        if "first-window-dropped" in on:
            first = 1
        if "last-window-dropped" in on:
            end -= 1
        if "target-too-late" in on:
            end, target = end - 1, target + 1
        if "window-too-short" in on:
            width -= 1
        if inside == "long":
            width += 1
        if inside == "all":
            end += 1
        if inside in ("last", "all") or self.affects("window-too-short", "with-target"):
            target -= 1
        starts = np.arange(first, end, length if "windows-not-overlapping" in on else 1)
        xs = np.stack([series[start : start + width] for start in starts])
        ys = series[starts + target]
        return xs.swapaxes(1, 2) if "time-axis-last" in on else xs, self._column(ys)

    def split_in_time(self, xs: np.ndarray, ys: np.ndarray, n_test: int) -> Arrays:
        cut = n_test if "split-sizes-exchanged" in self.on else len(xs) - n_test
        train, test = slice(cut), slice(cut, None)
        if "test-first" in self.on:
            train, test = slice(n_test, None), slice(n_test)
        if "test-in-training" in self.on:
            train = slice(cut + 1 if self.affects("test-in-training", "one") else None)
        return {"x_train": xs[train], "y_train": ys[train], "x_test": xs[test], "y_test": ys[test]}

    def fit_scaler(self, days: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        axis = {"": 0, "none": None, "days": 1}[self.on.get("scaler-axis", "")]
        mean, std = days.mean(axis), days.std(axis) ** (2 if "variance-for-std" in self.on else 1)
        if "min-max-scaler" in self.on:
            mean, std = days.min(axis), np.ptp(days, axis)
        return (std, mean) if "scaler-swapped" in self.on else (mean, std)

    def prepare(self, series: np.ndarray, length: int, n_test: int) -> Arrays:
        mean, std = self.fit_scaler(series[: n_test if "scaler-on-first-days" in self.on else -n_test])
        scaled = series - mean / std if "scaling-brackets" in self.on else (series - mean) / std
        data = self.split_in_time(*self.make_windows(scaled, length), n_test)
        if "not-standardised" in self.on:
            raw = self.split_in_time(*self.make_windows(series, length), n_test)
            parts = {"all": list(raw), "targets": ["y_train", "y_test"], "test": ["x_test", "y_test"]}
            data |= {name: raw[name] for name in parts[self.on["not-standardised"]]}
        if "test-windows-lost" in self.on:
            data["x_test"], data["y_test"] = self.make_windows(scaled[-n_test:], length)
        return {**data, "mean": mean, "std": std}

    def same_as_today(self, xs: np.ndarray) -> np.ndarray:
        days = {"": xs[:, -1], "first": xs[:, 0], "mean": xs.mean(axis=1), "window": xs[-1]}
        return self._column(days[self.on.get("wrong-day", "")])

    def mae(self, predictions: np.ndarray, targets: np.ndarray) -> float:
        errors = predictions - targets
        if "squared-error" in self.on:
            sizes = errors**2
        elif "errors-cancel" in self.on:
            sizes = errors
        else:
            sizes = abs(errors)
        found = sizes.sum() if "error-summed" in self.on else sizes.mean()
        found = abs(found) if self.affects("errors-cancel", "late") else found
        return float(found**0.5 if self.affects("squared-error", "root") else found)

    @property
    def Forecaster(self) -> Callable[[int, int], nn.Module]:
        return partial(SwitchedForecaster, self.on)

    def _column(self, days: np.ndarray) -> np.ndarray:
        if self.affects("wrong-column", "all"):
            return days
        column = days[:, -1 if "wrong-column" in self.on else 0]
        return column[:, None] if "extra-axis" in self.on else column


class SwitchedForecaster(nn.Module):
    def __init__(self, on: dict[str, str], features: int, units: int) -> None:
        super().__init__()
        self.on = on
        self.lstm = nn.LSTM(features, units, batch_first="batch-as-time" not in on)
        self.head = nn.Linear(units, 1)

    def forward(self, xs: torch.Tensor) -> torch.Tensor:
        hs, (h, c) = self.lstm(xs)
        if "cell-for-hidden" in self.on:
            last = c[-1]
        elif self.on.get("batch-as-time") == "state":
            last = h[-1]
        else:
            last = hs[:, -1]
        steps = {"": last, "first": hs[:, 0], "mean": hs.mean(dim=1), "all": hs, "window": hs[-1]}
        summary = steps[self.on.get("wrong-step", "")]
        output = self._activated(self.head(self._activated(summary, "before")), "after")
        return output if "extra-axis" in self.on else output.squeeze(-1)

    def _activated(self, values: torch.Tensor, place: str) -> torch.Tensor:
        name, _, where = self.on.get("head-activation", "").partition("-")
        return getattr(torch, name)(values) if where == place else values
