"""Looks for leaks, and runs and scores a student's training. This file goes to students: it holds no answer."""

import inspect
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np
from lstmkit.suites.training.drivers import (
    answered,
    descend,
    epochs_done,
    first,
    is_running_mean,
    loop_faults,
    loss_faults,
    model_faults,
    optimiser_steps,
    seeded,
    vary_training,
    watch_training,
    with_weights,
)

Arrays = dict[str, np.ndarray]
PARTS = ("x_train", "y_train", "x_test", "y_test")
UNUSABLE = (TypeError, ValueError, LookupError)

# The data. In every series of these cases, the last column counts the days, so a window's date can be read
# whatever its scale. A result of the wrong form shows no fault here: the case that compares values explains it.


def call_each(answers: Any, name: str, calls: list[tuple[Any, ...]]) -> list[Any]:
    results = []
    for args in calls:
        with seeded():
            results.append(getattr(answers, name)(*args))
    return results


def window_order(result: Any, context: None, reference: Any) -> dict[str, bool]:
    try:
        xs = np.asarray(result[0], float)
        is_shuffled = _is_even(np.diff(xs[:, :, -1])) and not _is_even(np.diff(xs[:, 0, -1]))
        return {"days": _has_shuffled_days(xs), "windows": is_shuffled}
    except UNUSABLE:
        return {"days": False, "windows": False}


def split_leaks(results: Any, targets: np.ndarray, reference: Any) -> dict[str, bool]:
    """`results` are for the series as it is, and with another future."""
    faults = dict.fromkeys(("days", "windows", "pairs"), False)
    try:
        now, other = map(_parts, results[:2])
        faults["days"] = _has_shuffled_days(now["x_train"]) or _has_shuffled_days(now["x_test"])
        is_scattered = not _is_even(np.diff(np.sort(now["x_test"][:, 0, -1])))
        faults["windows"] = is_scattered and _kept(now, other, "y_train") < 1
        ys = now["y_train"][np.argsort(now["x_train"][:, 0, -1])]
        faults["pairs"] = _is_alike(np.sort(ys), np.sort(targets)) and not _is_alike(ys, targets)
    except UNUSABLE:
        pass
    return faults


def fixed_test_size(results: Any, count: int, reference: Any) -> dict[str, bool]:
    """`results` are for two values of `n_test`. Only a split in time of all `count` examples has this fault."""
    try:
        one, other = map(_parts, results)
        days = np.concatenate([np.sort(one["x_train"][:, 0, -1]), one["x_test"][:, 0, -1]])
        is_in_time = len(days) == count and bool((np.diff(days) > 0).all())
        return {"fixed": is_in_time and 0 < len(one["x_test"]) == len(other["x_test"]) < count}
    except UNUSABLE:
        return {"fixed": False}


def scaler_leaks(results: Any, overall_mean: np.ndarray, reference: Any) -> dict[str, bool]:
    """`results` are for the series as it is, with another future, and with only its last days changed."""
    try:
        now, other, late = map(_parts, results)
        # A scaler that moves takes every value with it, where a wrong split exchanges only some.
        has_moved = min(_kept(now, other, name) for name in ("x_train", "y_train")) < 0.1
        is_in_time = _is_even(np.diff(np.sort(now["x_test"][:, 0, -1])))
        is_refitted = _kept(now, late, "x_train") == 1 and min(_kept(now, late, p) for p in PARTS[2:]) < 0.1
        is_cause = is_in_time or np.allclose(results[0]["mean"], overall_mean)
        return {"future": has_moved and is_cause, "refitted": is_refitted}
    except UNUSABLE:
        return {"future": False, "refitted": False}


def as_standard_scaler(result: Any, scalers: np.ndarray, reference: Any) -> Any:
    """The first of `scalers`, if the result is any of them. They are all sound."""
    try:
        is_sound = np.shape(result) == scalers[0].shape and any(
            np.allclose(result, scaler, atol=1e-3, rtol=0) for scaler in scalers
        )
    except UNUSABLE:
        return result
    return tuple(scalers[0]) if is_sound else result


def as_standard_data(result: Any, scalers: np.ndarray | None, reference: Any) -> Any:
    """The same data with its training examples in order and, if its scaler is sound, in the standard one."""
    try:
        data = {**result, **_parts(result)}
        if len(data["x_train"]) == len(data["y_train"]):
            order = np.argsort(data["x_train"][:, 0, -1], kind="stable")
            data |= {name: data[name][order] for name in ("x_train", "y_train")}
        if scalers is not None:
            mean, std = own = np.array([data["mean"], data["std"]], float)
            data["mean"], data["std"] = as_standard_scaler(own, scalers, reference)
            scale, shift = std / data["std"], (mean - data["mean"]) / data["std"]
            for name in PARTS:
                column = 0 if name.startswith("y") else slice(None)
                data[name] = data[name] * scale[column] + shift[column]
        return data
    except UNUSABLE:
        return result


def _parts(result: Any) -> Arrays:
    return {name: np.asarray(result[name], float) for name in PARTS}


def _kept(now: Arrays, other: Arrays, name: str) -> float:
    """The share of a part's values that another future leaves as they were, in any order."""
    return float(np.isin(now[name], other[name]).sum() / max(now[name].size, 1))


def _is_even(steps: np.ndarray) -> bool:
    return bool(np.ptp(steps) <= 0.01 * np.abs(steps).max())


def _has_shuffled_days(xs: np.ndarray) -> bool:
    slides = np.array_equal(xs[1:, :-1], xs[:-1, 1:])
    steps = np.diff(xs[:, :, -1])
    return bool(slides and 0.2 * steps.size < (steps < 0).sum() < steps.size)


def _is_alike(first: np.ndarray, second: np.ndarray) -> bool:
    """Equal but for scaling."""
    return bool(first.shape == second.shape and np.ptp(first) and np.corrcoef(first, second)[0, 1] > 0.9999)


# The model and its training.


def predict_with(answers: Any, units: int, weights: dict[int, np.ndarray], xs: np.ndarray) -> Any:
    with seeded():
        return answered(with_weights(answers.Forecaster(xs.shape[2], units), weights)(_tensor(xs)))


def examine_model(answers: Any, units: int, count: int, xs: np.ndarray) -> dict[str, float]:
    with seeded():
        return model_faults(answers.Forecaster(xs.shape[2], units), count, _tensor(xs))


def run_training(answers: Any, data: Arrays, units: int, epochs: int, batch: int, seed: int) -> Any:
    xs, ys = _tensor(data["x_train"]), _tensor(data["y_train"])
    with seeded(seed):
        model = answers.Forecaster(xs.shape[2], units)
        log = watch_training(model, lambda: answers.train(model, xs, ys, epochs, batch))
        predictions = first(model(_tensor(data["x_test"])))

    def train(model: Any, size: int, epochs: int, **options: float) -> Any:
        return answers.train(model, xs[:size], ys[:size], epochs, batch, **options)

    arguments = inspect.signature(answers.train).parameters
    rate = arguments.get("lr") or arguments.get("learning_rate")
    log |= vary_training(lambda: answers.Forecaster(xs.shape[2], units), train, batch, rate)
    return log, predictions


def score_training(output: Any, context: dict[str, Any], reference: Any) -> dict[str, Any]:
    log, predictions = output
    ys = context["y_train"]
    batches = [_read_batch(context["x_train"], ys, *batch) for batch in log["batches"]]
    rows, errors, from_mean, slopes = np.hstack([np.zeros((4, 0)), *batches])
    epochs = epochs_done(log["returned"], rows, context["epochs"])
    # Any sound loss pulls each prediction towards its own target.
    to_target, to_mean = ((slopes * gap > 0).sum() / max(len(rows), 1) for gap in (errors, from_mean))
    learning = {
        **loop_faults(log, rows, len(ys), epochs, context["batch"]),
        "diverged": not np.isfinite(errors).all(),
        "broadcast": to_target < 0.9 and to_mean > 0.8,
        "no error": to_target < 0.3,
        "pairs": to_target < 0.9,
        "error": _relative_error(_last(predictions), context),
    }
    orders = np.array_split(rows, epochs)
    habits = {
        "stopped": epochs < context["epochs"],
        "same order": np.array_equal(orders[0], orders[1]),
        "rate": log["rate"],
    }
    reporting = loss_faults(log["returned"], batches, epochs, _averaging_faults)
    return {"learning": learning | habits, "losses": learning | reporting | {"invented": log["invented"]}}


def run_forecast(answers: Any, data: Arrays, units: int, epochs: int, batch: int, seed: int) -> Any:
    """The predictions, and the faults that their values cannot show."""
    answers.Forecaster  # noqa: B018  # a class counts as a helper only once a driver has asked for it
    predictions, model = _forecast(answers, data, units, epochs, batch, seed)
    has_extra_axis = predictions is not None and predictions.shape[1:] == (1,)
    faults = {"no model": model is None, "extra axis": has_extra_axis, "dropout": False}
    if predictions is None:
        return None, faults | dict.fromkeys(("untrained", "settings", "seed"), False)
    if model is not None:
        with seeded(), suppress(Exception):  # a model of the student's own design may take other inputs
            faults["dropout"] = _predicts_with_dropout(model, _tensor(data["x_test"]), predictions)
            # The model's extra axis is charged to the model.
            faults["extra axis"] &= first(model(_tensor(data["x_test"]))).ndim != 2
    few = {name: part[:24] for name, part in data.items()}
    return predictions[:, 0] if has_extra_axis else predictions, faults | _vary_forecast(
        answers, few, 6, 2, 8
    )


def score_forecast(output: Any, context: dict[str, Any], reference: Any) -> dict[str, float]:
    predictions, limit = np.asarray(output[0], float), context["limit"]
    faults = {**output[1], "form": output[0] is None, "shape": predictions.shape != context["y_test"].shape}
    if faults["shape"]:
        predictions = np.zeros_like(context["y_test"])
    error = _relative_error(predictions, context)
    # A slip in the units is named only if undoing it gives a good forecast.
    for name, slips in context["slips"].items():
        repaired = (_relative_error(predictions * scale + shift, context) for scale, shift in slips)
        faults[name] = error > limit and any(found <= limit for found in repaired)
    return faults | {"error": error}


def _forecast(answers: Any, data: Arrays, units: int, epochs: int, batch: int, seed: int = 0) -> Any:
    """The predictions and the model, with None for whichever is missing."""
    with seeded(seed):
        result = answered(answers.forecast(deepcopy(data), units, epochs, batch))
    if isinstance(result, tuple | list) and len(result) == 2 and hasattr(result[1], "parameters"):
        predictions, model = result
    elif hasattr(result, "shape"):
        predictions, model = result, None
    else:
        return None, None
    return np.asarray(predictions.detach().cpu() if hasattr(predictions, "detach") else predictions), model


def _predicts_with_dropout(model: Any, xs: Any, predictions: np.ndarray) -> bool:
    modes = (True, True, False)
    one, other, steady = (_last(first(model.cpu().train(mode)(xs)).detach()) for mode in modes)
    return not np.allclose(one, other) and not _is_alike(predictions.ravel(), steady)


def _vary_forecast(answers: Any, data: Arrays, units: int, epochs: int, batch: int) -> dict[str, bool]:
    """The experiments change one setting at a time, so each must have its effect."""
    run = partial(_forecast, answers, data)
    with optimiser_steps() as steps:
        predictions, model = run(units, epochs, batch)
    others = run(units, epochs + 1, batch), run(units, epochs, batch // 2)
    ignored = [np.array_equal(predictions, other) for other, _ in others]
    is_too_long = len(steps) > 3 * epochs * len(data["x_train"]) / batch
    is_one_size = model is not None and _size(model) == _size(run(units + 1, epochs, batch)[1])
    return {
        "untrained": all(ignored) and not steps,
        "settings": any(ignored) or is_too_long or is_one_size,
        "seed": np.array_equal(predictions, run(units, epochs, batch, seed=1)[0]),
    }


def _size(model: Any) -> int:
    return sum(parameter.numel() for parameter in model.parameters())


def _tensor(array: np.ndarray) -> Any:
    import torch

    return torch.tensor(array, dtype=torch.float32)


def _last(outputs: Any) -> np.ndarray:
    """One number for each window, even from a model with an axis too many: that is its own question's fault."""
    array = np.atleast_1d(np.asarray(outputs, float))
    return array.reshape(len(array), -1)[:, -1]


def _read_batch(xs: np.ndarray, ys: np.ndarray, inputs: Any, outputs: Any, gradient: Any) -> np.ndarray:
    """Which window each input is, how far its output is from its target and the batch's mean, and dL/doutput."""
    known = xs.reshape(len(xs), -1)
    rows = np.argmax(np.reshape(inputs, (-1, known.shape[1])) @ known.T - (known**2).sum(axis=1) / 2, axis=1)
    return np.stack([rows, _last(outputs) - ys[rows], _last(outputs) - ys[rows].mean(), _last(gradient)])


def _relative_error(predictions: np.ndarray, context: dict[str, Any]) -> float:
    """The MAE, over that of the better of "same as today" and the best constant."""
    return float(np.abs(predictions - context["y_test"]).mean() / context["naive"])


def _averaging_faults(losses: np.ndarray, batches: list[np.ndarray]) -> dict[str, bool]:
    """Wide enough for a squared, absolute or Huber loss, measured during or after each epoch."""
    by_batch = np.array([np.mean(errors**2) for _, errors, _, _ in batches])
    by_epoch = np.array([part.mean() for part in np.array_split(by_batch, len(losses))])
    # A fixed multiple of the mean squared error has a wrong divisor, unless it is the textbooks' half.
    factors = losses / by_epoch
    is_misdivided = _is_even(factors) and not np.isclose(factors[0], (1, 0.5), rtol=0.15).any()
    return {
        "last batch": all(np.isclose(loss, by_batch, rtol=1e-5, atol=0).any() for loss in losses),
        "not reset": is_running_mean(losses, by_epoch),
        "mean": is_misdivided or not 0.2 * by_epoch[-1] < losses[-1] < losses[0] < 2 * max(by_epoch[0], 1),
    }


def spare_model(features: int, units: int, *_: Any, **__: Any) -> Any:
    """Stands in for a wrong `Forecaster`. It has no LSTM, and reads only the last two days."""
    from torch import nn

    class TwoDays(nn.Sequential):
        def forward(self, xs: Any) -> Any:
            return super().forward(xs[:, -2:].flatten(1)).flatten()

    return TwoDays(nn.Linear(2 * features, units), nn.Tanh(), nn.Linear(units, 1))


def spare_training(model: Any, xs: Any, ys: Any, epochs: int, batch_size: int, *_: Any, **__: Any) -> Any:
    xs, ys = _tensor(np.asarray(xs)), _tensor(np.asarray(ys))
    descend(model, lambda: (first(model(xs)).flatten() - ys.flatten()).norm(), epochs + len(xs) // batch_size)
    return [0.0] * epochs


SPARES = {"Forecaster": spare_model, "train": spare_training}
