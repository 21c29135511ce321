"""Pays once, before any fork, for what each worker would otherwise do on first use."""

import sys
from dataclasses import replace

import numpy as np

from ..core.execution import worker
from ..core.execution.protocol import SHELL, Call, CallAll, Load, Resume, Search, Setting
from ..core.key.codec import encode, plain

ROUNDS = 20  # Python specialises code that it has run often
SEARCH_WORK = 1000


def warm_up() -> None:
    """Only for the libraries that this process has imported."""
    load = Load(Setting(["f"], [], "", {}), ["def f(z):\n return z['z'] @ z['z']"], [], [], False)
    cases = encode([("", ({"z": np.eye(4)},)), ("", ())])
    call = Call("f", cases, True, [])
    _serve(load, Search(replace(call, edit=0, rehearsal=cases), SEARCH_WORK))
    for _ in range(ROUNDS):
        _serve(load, CallAll([call]))
        _use_numpy()
    if "torch" in sys.modules:
        _use_torch()
    if "matplotlib.pyplot" in sys.modules:
        _use_pyplot()
    if SHELL in sys.modules:
        _use_ipython()


def _serve(*requests: object) -> None:
    messages = map(encode, (*requests, Resume()))
    worker.answer(messages.__next__, lambda reply: None)


def _use_numpy() -> None:
    z = np.eye(4)
    parts = np.split(np.hstack([z.T @ z, np.zeros(z.shape)]), 2)
    mixed = np.stack([np.exp(-parts[0]) * np.tanh(parts[1]), 1 / (1 + parts[0]) - parts[1][0]], axis=1)
    norms = np.linalg.norm(np.where(mixed > 0, np.clip(mixed, 0, 1), mixed**2), axis=2)
    encode(plain((norms, np.repeat([1, 2], 2) + z)))


def _use_torch() -> None:
    """No backward pass and no optimiser: they look for a GPU, and a fork would inherit what they found."""
    import torch

    layers = torch.nn.Sequential(torch.nn.Embedding(3, 4), torch.nn.Linear(4, 4), torch.nn.LSTM(4, 4))
    layers(torch.randperm(3)[None])


def _use_pyplot() -> None:
    from matplotlib import pyplot

    pyplot.plot([0, 1], label="a")
    pyplot.title("a")
    pyplot.legend()
    pyplot.close()


def _use_ipython() -> None:
    from ..core.execution.shell import replay_shell

    shell = replay_shell()
    shell.run_cell("pass")
    for magic in ("matplotlib", "run", "pip", "cd"):  # each group of magics is imported on first use
        shell.find_line_magic(magic)
