"""Examines a student's torch model, and watches their training loop. It goes to students: it holds no answer.

The grading process runs this source too, and must not wait for torch, so torch is imported inside functions.
What is seen from inside the worker can be forged, so it may cost marks but never earn them alone.
"""

import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np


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
        return {"random": False, "state kept": False, "cut off": False, "parameters": count}
    is_random = not torch.equal(state, torch.get_rng_state())
    if getattr(output, "requires_grad", False):
        output.sum().backward()
    learning = sum(parameter.numel() for parameter in model.parameters() if parameter.grad is not None)
    differs = not torch.allclose(torch.as_tensor(output), torch.as_tensor(again), atol=1e-6, equal_nan=True)
    return {
        "random": is_random and differs,
        "state kept": differs,
        "cut off": learning < count == sum(parameter.numel() for parameter in model.parameters()),
        "parameters": learning,
    }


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
    model.cpu().eval()
    return log


def loop_faults(log: dict[str, Any], rows: np.ndarray, size: int, epochs: int, batch: int) -> dict[str, bool]:
    """`rows` says which of the `size` training examples each entry of the logged batches was."""
    return {
        "no backward": not len(rows),
        "no update": not log["updates"],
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
    if losses.shape != (epochs,) or len(batches) < epochs:
        return {"count": True, "last batch": False, "mean": True}
    return {"count": False, **averaging_faults(losses, batches)}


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
