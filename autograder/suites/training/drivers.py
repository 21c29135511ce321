"""Examines a student's torch model, and watches their training loop. It goes to students: it holds no answer.

The grading process runs this source too, and must not wait for torch, so torch is imported inside functions.
What is seen from inside the worker can be forged, so it never earns full marks alone.
"""

import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from inspect import Parameter
from typing import Any

import numpy as np

FEWEST_UPDATES = 5


@contextmanager
def seeded(seed: int = 0) -> Iterator[None]:
    """The same random numbers in a worker and in a student's kernel, whose own are left as they were."""
    import torch

    states = random.getstate(), np.random.get_state()
    with torch.random.fork_rng(devices=[]), _loading_in_process():
        random.seed(seed)
        np.random.seed(seed)
        torch.default_generator.manual_seed(seed)
        try:
            yield
        finally:
            random.setstate(states[0])
            np.random.set_state(states[1])


@contextmanager
def _loading_in_process() -> Iterator[None]:
    """A worker may start no process, and a DataLoader gives the same batches without its own."""
    from unittest.mock import patch

    from torch.utils.data import DataLoader

    batches = DataLoader.__iter__

    def in_process(loader: Any) -> Any:
        loader.num_workers = 0
        return batches(loader)

    with patch.object(DataLoader, "__iter__", in_process):
        yield


def answered(result: Any) -> Any:
    if any(part is ... for part in (result if isinstance(result, tuple | list) else [result])):
        raise NotImplementedError
    return result


def first(result: Any) -> Any:
    """A model's output, if it also returns its state."""
    return result[0] if isinstance(result, tuple) else result


def with_weights(model: Any, weights: Mapping[int, np.ndarray]) -> Any:
    """Each parameter is known by its size, so that layers may have any name and be nested in any way."""
    import torch

    with torch.no_grad():
        for parameter in model.parameters():
            if parameter.numel() in weights:
                parameter.copy_(torch.tensor(weights[parameter.numel()]).view_as(parameter))
    return model.cpu().eval()


def model_faults(model: Any, count: int, *inputs: Any) -> dict[str, float]:
    """What one call's values cannot show. The right model has `count` parameters."""
    import torch

    model.cpu().eval()
    state = torch.get_rng_state()
    output, again = answered(first(model(*inputs))), first(model(*inputs))
    if output is None:  # the case that compares values explains this better
        return dict.fromkeys(("not recurrent", "random", "state kept", "cut off"), 0) | {"parameters": count}
    is_random = not torch.equal(state, torch.get_rng_state())
    if getattr(output, "requires_grad", False):
        output.sum().backward()
    learning = sum(parameter.numel() for parameter in model.parameters() if parameter.grad is not None)
    differs = _differ(output, again)
    torch.set_rng_state(state)
    return {
        # A layer written by hand is right too, so this only says how far off a faulty model is.
        "not recurrent": (differs or learning != count) and not _is_recurrent(model, inputs, output),
        "random": is_random and differs,
        "state kept": differs,
        "cut off": learning < count == sum(parameter.numel() for parameter in model.parameters()),
        "parameters": learning,
    }


def _is_recurrent(model: Any, inputs: tuple[Any, ...], output: Any) -> bool:
    """Whether `output` depends on a recurrent layer. It spoils the model's weights."""
    from torch import nn

    layers = nn.ModuleList(part for part in model.modules() if isinstance(part, nn.RNNBase | nn.RNNCellBase))
    for parameter in layers.parameters():
        parameter.data += 1
    return bool(layers) and _differ(output, first(model(*inputs)))


def _differ(one: Any, other: Any) -> bool:
    import torch

    return not torch.allclose(torch.as_tensor(one), torch.as_tensor(other), atol=1e-6, equal_nan=True)


@contextmanager
def optimiser_steps() -> Iterator[list[Any]]:
    """Gives a list, to which each torch optimiser is added whenever it takes a step."""
    from torch.optim.optimizer import register_optimizer_step_post_hook

    steps: list[Any] = []
    with register_optimizer_step_post_hook(lambda optimiser, *_: steps.append(optimiser)):
        yield steps


class Watcher:
    """Takes the place of a model's `forward`. A saved or copied model gets its own one back."""

    def __init__(self, model: Any, watched: Callable[..., Any]) -> None:
        self.model, self.watched = model, watched

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.watched(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (type(self.model).forward, self.model)


def watch_training(model: Any, train: Callable[[], Any]) -> dict[str, Any]:
    """Runs `train`, and records each batch that is backpropagated, whichever way the loop is written."""
    import torch

    parameters, forward = list(model.parameters()), model.forward
    log: dict[str, Any] = {"batches": [], "updates": 0, "stale": 0}

    def weights() -> Any:
        return torch.cat([parameter.detach().flatten() for parameter in parameters]).cpu()

    last = weights()

    def has_moved() -> bool:
        nonlocal last
        before, last = last, weights()
        return not torch.equal(before, last)

    def on_backward(inputs: Any, output: Any, gradient: Any) -> None:
        log["batches"].append((inputs, output, gradient.clone()))
        if has_moved():  # adding up gradients is sound only while the weights stand still
            log["updates"] += 1
            left = sum(parameter.grad is not None and bool(parameter.grad.any()) for parameter in parameters)
            log["stale"] += 2 * left > len(parameters)

    def watched(*args: Any, **kwargs: Any) -> Any:
        result = forward(*args, **kwargs)
        if getattr(output := first(result), "requires_grad", False):
            output.register_hook(partial(on_backward, [*args, *kwargs.values()][0], output.detach().clone()))
        # A change in place, such as subtracting the targets, would lose the hook.
        return output.clone() if result is output and torch.is_tensor(output) else result

    model.forward = Watcher(model, watched)
    with optimiser_steps() as steps:
        log["returned"] = answered(train())
    log["updates"] += has_moved()
    log["optimisers"] = sum(bool(optimiser.state) for optimiser in set(steps))
    log["first rate"] = steps[0].defaults.get("lr") if steps else None
    model.cpu().eval()
    return log


def vary_training(
    make_model: Callable[[], Any], train: Callable[..., Any], batch: int, rate: Parameter | None = None
) -> dict[str, bool]:
    """What only other runs can show. `train(model, size, epochs, **options)` takes the first `size` examples."""
    import torch

    def run(scale: float = 1, **options: float) -> tuple[dict[str, Any], Any]:
        with seeded():
            model = make_model()
            for parameter in model.parameters():
                parameter.data *= scale
            log = watch_training(model, lambda: train(model, 2 * batch - 1, 2, **options))
        return log, torch.cat([parameter.detach().flatten() for parameter in model.parameters()])

    faults = dict.fromkeys(("short batch", "rate", "invented"), False)
    with suppress(Exception):  # a right loop need not work on so few examples
        log, weights = run()
        faults["short batch"] = sum(len(gradient) for *_, gradient in log["batches"]) == 2 * batch
        if rate and log["first rate"] != rate.default:  # the same rate from elsewhere trains just as asked
            faults["rate"] = torch.equal(weights, run(**{rate.name: 0.0123})[1])
        other, other_weights = run(scale=10)
        losses, other_losses = (list(map(float, found["returned"])) for found in (log, other))
        faults["invented"] = bool(losses) and losses == other_losses and _differ(weights, other_weights)
    return faults


def epochs_done(returned: Any, rows: np.ndarray, epochs: int) -> int:
    """Fewer than `epochs` for a loop that made several whole passes, reported them, and stopped."""
    count = len(returned) if isinstance(returned, list | tuple | np.ndarray) else 0
    passes = len(rows) / max(len(set(rows)), 1)
    return count if 1 < count < epochs and 0.85 * count <= passes < epochs - 0.5 else epochs


def loop_faults(log: dict[str, Any], rows: np.ndarray, size: int, epochs: int, batch: int) -> dict[str, bool]:
    """`rows` says which of the `size` training examples each entry of the logged batches was."""
    return {
        "no backward": not len(rows),
        "no update": not log["updates"],
        "token effort": log["updates"] < FEWEST_UPDATES or len(rows) < 0.4 * size,
        "stale": log["stale"] > 0,
        "restarted": log["optimisers"] >= epochs,
        # There is room for a dropped last batch, and for a part held out for validation.
        "skipped": min(len(set(rows)), len(rows) / epochs) < 0.65 * size,
        "batch size": not 0.75 * batch <= len(rows) / max(log["updates"], 1) <= 1.25 * batch,
    }


def loss_faults(
    returned: Any, batches: list[np.ndarray], epochs: int, averaging_faults: Callable[..., dict[str, bool]]
) -> dict[str, bool]:
    """If the loop `returned` one loss for each epoch, `averaging_faults(losses, batches)` judges their values."""
    try:
        losses = np.asarray(returned, float)
    except (TypeError, ValueError, LookupError, AttributeError):
        losses = np.zeros(0)
    form = {"no losses": losses.ndim != 1 or not losses.size, "count": losses.shape != (epochs,)}
    if form["count"] or len(batches) < epochs:
        return form | {"last batch": False, "not reset": False, "mean": True}
    return form | averaging_faults(losses, batches)


def is_running_mean(losses: np.ndarray, means: np.ndarray) -> bool:
    """Whether each loss is the mean of all the epochs so far, and not its own epoch's."""
    so_far = np.cumsum(means) / np.arange(1, len(means) + 1)
    return np.allclose(losses, so_far, rtol=0.05) and not np.allclose(losses, means, rtol=0.25)


def descend(model: Any, loss: Callable[[], Any], steps: int) -> None:
    """Stands in for a wrong training loop. It uses the whole data at once, so it is no answer to copy."""
    import torch

    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    rprop = torch.optim.Rprop(parameters)
    for _ in range(steps):
        gradients = torch.autograd.grad(loss(), parameters, allow_unused=True)
        for parameter, gradient in zip(parameters, gradients, strict=True):
            parameter.grad = gradient
        rprop.step()
