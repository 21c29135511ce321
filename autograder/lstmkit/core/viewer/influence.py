"""How much each token affected a prediction: the norm of the prediction's gradient with respect to it."""

import torch
from torch import Tensor

from .call import LayerCall
from .cells import Cell, step

REACH = 100  # how far back a prediction at every token is followed


def on_sequences(call: LayerCall, scores: Tensor) -> Tensor:
    """Samples by steps, for one prediction a sequence."""
    if call.series is None:
        gradient = call.gradient(scores.sum(), call.read)
    else:  # a forecaster may also use the series outside the layer
        (gradient,) = torch.autograd.grad(scores.sum(), call.series, materialize_grads=True)
    return gradient.cpu().double().reshape(*gradient.shape[:2], -1).norm(dim=-1)


def on_tokens(call: LayerCall, scores: Tensor, cells: list[Cell], before: Tensor) -> Tensor:
    """Samples by steps by distance back, for a prediction at every token.

    A backward pass for each prediction would take minutes. Instead all the steps run as one batch, and
    every prediction's gradient is passed one step back at a time, together.
    """
    xs = call.padded(call.read).float().clone().requires_grad_()
    before = before.clone().requires_grad_()
    after = step(cells, xs.flatten(0, 1), before.flatten(2, 3)).reshape(before.shape)
    flowing = torch.zeros_like(after)
    flowing[-1, 0] = call.gradient(scores.sum(), call.written)
    samples, steps, _ = xs.shape
    influence = xs.new_zeros(samples, steps, min(REACH, steps))
    for distance in range(influence.shape[-1]):
        to_input, to_state = torch.autograd.grad(after, (xs, before), flowing, retain_graph=True)
        influence[:, distance:, distance] = to_input.norm(dim=-1)[:, : steps - distance]
        # What has all but vanished is dropped, since a CPU is slow on subnormal numbers.
        flowing[..., :-1, :] = to_state[..., 1:, :].hardshrink(1e-25)
        flowing[..., -1, :] = 0
    return influence
