"""The forward pass that the grader supplies, from torch's cells, and its gradients, from autograd."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

Arrays = dict[str, np.ndarray]
PARAMS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")


def forward(xs: np.ndarray, params: Arrays, start: Arrays) -> list[Arrays]:
    """The saved steps of an LSTM if `start` holds h and c, and of an RNN if it holds only h."""
    weights, state = _leaves(params), _leaves(start)
    steps = []
    for x in torch.tensor(xs).unbind(1):
        step = {"x": x} | {f"{name}_prev": value for name, value in state.items()}
        if "c" in state:  # the cell does not return its gates
            z = x @ weights["weight_ih"].T + state["h"] @ weights["weight_hh"].T
            i, f, g, o = (z + weights["bias_ih"] + weights["bias_hh"]).chunk(4, 1)
            step |= {"i": i.sigmoid(), "f": f.sigmoid(), "g": g.tanh(), "o": o.sigmoid()}
        state = _cell(x, state, weights)
        steps.append({name: value.detach().numpy().copy() for name, value in (step | state).items()})
    return steps


def rnn_step_backward(dh: np.ndarray, step: Arrays, params: Arrays) -> Arrays:
    return _step_backward({"h": dh}, step, params)


def lstm_step_backward(dh: np.ndarray, dc: np.ndarray, step: Arrays, params: Arrays) -> Arrays:
    return _step_backward({"h": dh, "c": dc}, step, params)


def backward(dhs: np.ndarray, steps: list[Arrays], params: Arrays) -> Arrays:
    """Of either network. It reads the inputs and the initial state, and none of the saved results."""
    start = {f"{name}0": steps[0][f"{name}_prev"] for name in "ch" if name in steps[0]}
    leaves = _leaves(start | {"xs": np.stack([step["x"] for step in steps], axis=1)} | params)
    state = {name.removesuffix("0"): leaves[name] for name in start}
    hs = []
    for x in leaves["xs"].unbind(1):
        state = _cell(x, state, leaves)
        hs.append(state["h"])
    return _gradients(hs, list(dhs.swapaxes(0, 1)), leaves)


def gradient_by_distance(steps: list[Arrays], params: Arrays) -> np.ndarray:
    dhs = np.zeros_like(np.stack([step["h"] for step in steps], axis=1))
    dhs[:, -1] = 1
    dxs = torch.tensor(backward(dhs, steps, params)["xs"])
    return dxs.norm(dim=2).mean(dim=0).flip(0).numpy()


def clip_gradients(grads: Arrays, max_norm: float) -> Arrays:
    leaves = _leaves(grads)
    for leaf in leaves.values():
        leaf.grad = leaf.detach().clone()
    torch.nn.utils.clip_grad_norm_(leaves.values(), max_norm)
    return {name: np.asarray(leaf.grad) for name, leaf in leaves.items()}


def _step_backward(incoming: Arrays, step: Arrays, params: Arrays) -> Arrays:
    leaves = _leaves({name: step[name] for name in ("c_prev", "h_prev", "x") if name in step} | params)
    state = _cell(leaves["x"], {name: leaves[f"{name}_prev"] for name in incoming}, leaves)
    return _gradients([state[name] for name in incoming], list(incoming.values()), leaves)


def _cell(x: Tensor, state: dict[str, Tensor], weights: dict[str, Tensor]) -> dict[str, Tensor]:
    """These are the functions that `nn.RNNCell` and `nn.LSTMCell` call."""
    ordered: Any = [weights[name] for name in PARAMS]
    if "c" not in state:
        return {"h": torch.rnn_tanh_cell(x, state["h"], *ordered)}
    h, c = torch.lstm_cell(x, (state["h"], state["c"]), *ordered)
    return {"c": c, "h": h}


def _leaves(arrays: Arrays) -> dict[str, Tensor]:
    return {name: torch.tensor(array, requires_grad=True) for name, array in arrays.items()}


def _gradients(outputs: list[Tensor], incoming: list[np.ndarray], leaves: dict[str, Tensor]) -> Arrays:
    found = torch.autograd.grad(outputs, list(leaves.values()), [torch.tensor(array) for array in incoming])
    return {name: gradient.numpy().copy() for name, gradient in zip(leaves, found, strict=True)}
