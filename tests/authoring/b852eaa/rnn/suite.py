"""The questions: their points, cases, oracle and known mistakes."""

from collections.abc import Callable

import numpy as np
import torch
from lstmkit.suites import lessons

from lstmkit.authoring.exercise import Exercise, Suite, Switches
from lstmkit.core.key import Case, Mistake, Question
from lstmkit.core.text import Text

NOT_SQUASHED = Mistake(
    "not-squashed",
    lessons.RNN,
    Text("the sum has no activation", "jumlahnya tidak diberi aktivasi"),
    Text("The state must stay between −1 and 1.", "State harus tetap di antara −1 dan 1."),
)


def cases(rng: np.random.Generator, hidden: bool) -> list[Case]:
    """Sizes that differ from one another, so that no mix-up of two axes can pass."""
    samples, inputs, units = rng.permutation([5, 6, 7]) if hidden else (2, 3, 4)
    shapes = {
        "weight_ih": (units, inputs),
        "weight_hh": (units, units),
        "bias_ih": (units,),
        "bias_hh": (units,),
    }
    params = {name: rng.uniform(-0.7, 0.7, shape) for name, shape in shapes.items()}
    return [Case((rng.normal(size=(samples, inputs)), rng.uniform(-1, 1, (samples, units)), params))]


def oracle(x: np.ndarray, h_prev: np.ndarray, params: dict[str, np.ndarray]) -> torch.Tensor:
    cell = torch.nn.RNNCell(x.shape[1], h_prev.shape[1], dtype=torch.float64)
    cell.load_state_dict({name: torch.from_numpy(value) for name, value in params.items()})
    return cell(torch.from_numpy(x), torch.from_numpy(h_prev))


def model(switches: Switches) -> Callable[..., np.ndarray]:
    """The answer, with a switch for each known mistake."""

    def rnn_step(x: np.ndarray, h_prev: np.ndarray, params: dict[str, np.ndarray]) -> np.ndarray:
        total = (
            x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
        )
        return total if "not-squashed" in switches else np.tanh(total)

    return rnn_step


SUITE = Suite(
    Text("One step of a plain RNN", "Satu langkah RNN biasa"),
    (Exercise(Question("rnn_step", 100, lessons.RNN, mistakes=(NOT_SQUASHED,)), cases, oracle, model),),
)
