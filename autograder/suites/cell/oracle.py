"""The expected values, from torch."""

import numpy as np
import torch
from torch import nn

Params = dict[str, np.ndarray]


def random_params(
    rng: np.random.Generator, inputs: int, hidden: int, scale: float = 0.7, blocks: int = 4
) -> Params:
    shapes = {"weight_ih": (inputs,), "weight_hh": (hidden,), "bias_ih": (), "bias_hh": ()}
    return {name: rng.uniform(-scale, scale, (blocks * hidden, *shape)) for name, shape in shapes.items()}


def worked_example() -> Params:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        layer = nn.LSTM(2, 3, batch_first=True, dtype=torch.float64)
    return {name.removesuffix("_l0"): value.numpy() for name, value in layer.state_dict().items()}


def sigmoid(z: np.ndarray) -> np.ndarray:
    return torch.sigmoid(torch.from_numpy(z)).numpy()


@torch.no_grad()
def lstm_forward(
    xs: np.ndarray, params: Params, h0: np.ndarray | None = None, c0: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The layer returns only its last c, so it is given one step at a time."""
    hidden = params["weight_hh"].shape[1]
    layer = nn.LSTM(xs.shape[2], hidden, batch_first=True, dtype=torch.float64)
    layer.load_state_dict({f"{name}_l0": torch.from_numpy(value) for name, value in params.items()})
    zeros = np.zeros((len(xs), hidden))
    state = tuple(torch.from_numpy(zeros if given is None else given)[None] for given in (h0, c0))
    states = []
    for x in torch.from_numpy(xs).split(1, dim=1):
        _, state = layer(x, state)
        states.append(torch.cat(state))
    hs, cs = torch.stack(states, dim=2).numpy()
    return hs, cs


def marker_effect(xs: np.ndarray, params: Params, step: int) -> np.ndarray:
    without = xs.copy()
    without[:, step] = 0
    return np.linalg.norm(lstm_forward(xs, params)[1] - lstm_forward(without, params)[1], axis=2)


def count(*modules: nn.Module) -> int:
    return sum(parameter.numel() for module in modules for parameter in module.parameters())


def rnn_param_count(input_size: int, hidden_size: int) -> int:
    return count(nn.RNN(input_size, hidden_size))


def lstm_param_count(input_size: int, hidden_size: int) -> int:
    return count(nn.LSTM(input_size, hidden_size))


def textbook_param_count(m: int, n: int, k: int) -> int:
    return count(*(nn.Linear(n + m, n) for _gate in "ifgo"), nn.Linear(n, k))
