"""From a model and its input to a recording."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pad_packed_sequence

from ..errors import InputError
from ..text import LANGUAGES
from . import influence, words
from .call import LayerCall, call_model
from .cells import Cell, cells_of, quantities, step
from .recording import Prediction, Recording

MOST_STEPS = 50_000
MOST_VALUES = 4_000_000  # steps times units, over all the layers

Unscale = Callable[[np.ndarray], np.ndarray]


@torch.enable_grad()
@torch.backends.cudnn.flags(enabled=False)  # cuDNN gives no gradient in evaluation mode
def record(
    model: nn.Module,
    inputs: tuple[Any, ...],
    tokens: Sequence[Sequence[object]] | None,
    classes: Sequence[object] | None,
    unscale: Unscale | None,
    lang: str,
) -> Recording:
    if lang not in LANGUAGES:
        raise InputError(f"lang must be one of {LANGUAGES}, not {lang!r}.")
    call = call_model(model, inputs, lang)
    xs = call.padded(call.read).float()
    samples, steps, _ = xs.shape
    most = min(MOST_STEPS, MOST_VALUES // (call.layer.hidden_size * call.layer.num_layers))
    if samples * steps > most:
        raise InputError(words.TOO_LONG(lang, steps=samples * steps, most=most))
    labels = _labels(call, xs, tokens, lang)
    lengths = [len(sequence) for sequence in labels]
    is_token = torch.arange(steps) < torch.tensor(lengths)[:, None]
    outputs = _outputs(call, samples, steps, classes, lang)

    cells = cells_of(call.layer)
    states = _states(call, cells, xs)
    before, after = states[..., :-1, :], states[..., 1:, :]
    layers = _layers(cells, xs, before, after, is_token)

    scores = outputs.max(dim=-1).values
    ends = list(accumulate(lengths))
    if outputs.ndim == 2:  # one prediction for each sequence
        positions = [end - 1 for end in ends]
        rows = influence.on_sequences(call, scores).numpy()
        influences = [row[:length][::-1] for row, length in zip(rows, lengths, strict=True)]
    else:
        positions = list(range(ends[-1]))
        table = influence.on_tokens(call, scores, cells, before).numpy()
        influences = [table[n, t, : t + 1] for n, t in is_token.nonzero().tolist()]
        outputs = outputs.cpu()[is_token]
    if not (outputs.isfinite().all() and states.isfinite().all()):
        raise InputError(words.NOT_FINITE(lang))
    readings = _readings(outputs.detach().cpu().double(), classes, unscale)
    series = (
        None if call.series is None else call.series.detach().cpu()[is_token].reshape(ends[-1], -1).numpy()
    )
    return Recording(
        kind=call.layer.mode,
        tokens=[label for sequence in labels for label in sequence],
        starts=[0, *ends[:-1]],
        series=series,
        layers=layers,
        predictions=[
            Prediction(position, label, probability, affected_by)
            for position, (label, probability), affected_by in zip(
                positions, readings, influences, strict=True
            )
        ],
    )


def _labels(
    call: LayerCall, xs: Tensor, tokens: Sequence[Sequence[object]] | None, lang: str
) -> list[list[str]]:
    samples, steps, _ = xs.shape
    packed = call.read if isinstance(call.read, PackedSequence) else None
    lengths = pad_packed_sequence(packed)[1].tolist() if packed else [steps] * samples
    if tokens is None:
        return [[str(t) for t in range(length)] for length in lengths]
    is_flat = len(tokens) > 1 or (steps == 1 and any(isinstance(token, str) for token in tokens))
    if samples == 1 and is_flat:  # a lone sequence's labels need no list around them
        tokens = [tokens]
    if len(tokens) != samples:
        raise InputError(words.TOKEN_LISTS(lang, lists=len(tokens), samples=samples))
    for number, (sequence, x, length) in enumerate(zip(tokens, xs, lengths, strict=True)):
        unlabelled = x[len(sequence) : length]
        is_padding = not len(unlabelled) or (not packed and (unlabelled == unlabelled[0]).all())
        if not (0 < len(sequence) <= length and is_padding):
            raise InputError(words.TOKEN_COUNT(lang, number=number, labels=len(sequence), steps=length))
    return [[str(token) for token in sequence] for sequence in tokens]


def _outputs(
    call: LayerCall, samples: int, steps: int, classes: Sequence[object] | None, lang: str
) -> Tensor:
    """As samples by outputs, or samples by steps by outputs, however the model squeezed or flattened them."""
    output = call.output
    if classes is not None:
        width = len(classes)
        if width == 2 and output.numel() in (samples, samples * steps) and output.shape != (samples, 2):
            output = torch.stack([-output, output], dim=-1) / 2  # one logit for two classes
        if output.shape[-1:] != (width,):
            raise InputError(words.CLASS_COUNT(lang, classes=width, shape=tuple(output.shape)))
    elif output.ndim < 2 or (call.series is not None and output.shape == (samples, steps)):
        output = output[..., None]
    rows = output.reshape(-1, output.shape[-1])
    if len(rows) == samples:
        return rows
    if len(rows) != samples * steps:
        raise InputError(
            words.OUTPUT_SHAPE(lang, shape=tuple(call.output.shape), samples=samples, steps=steps)
        )
    if call.layer.batch_first or (output.shape[:2] == (samples, steps) and samples != steps):
        return rows.reshape(samples, steps, -1)
    return rows.reshape(steps, samples, -1).transpose(0, 1)


def _states(call: LayerCall, cells: list[Cell], xs: Tensor) -> Tensor:
    """Layers by parts by samples by steps by units, starting with the state before the first step."""
    state = xs.new_zeros(len(cells), 2 if call.layer.mode == "LSTM" else 1, len(xs), call.layer.hidden_size)
    if call.initial is not None:
        parts = [call.initial] if isinstance(call.initial, Tensor) else list(call.initial)
        state.copy_(torch.stack(parts, dim=1).detach())
    states = accumulate(xs.unbind(1), lambda state, x: step(cells, x, state), initial=state)
    return torch.stack(list(states), dim=3)


def _layers(
    cells: list[Cell], xs: Tensor, before: Tensor, after: Tensor, is_token: Tensor
) -> list[dict[str, np.ndarray]]:
    """Each layer's gates and states, as tokens by units."""
    layers, x = [], xs[is_token]
    for cell, old, new in zip(cells, before, after, strict=True):
        found = quantities(cell, x, old[:, is_token], new[:, is_token])
        layers.append({name: values.numpy() for name, values in found.items()})
        x = found["h"]
    return layers


def _readings(
    outputs: Tensor, classes: Sequence[object] | None, unscale: Unscale | None
) -> list[tuple[str, float | None]]:
    """What each row of outputs says, and how surely."""
    chosen = outputs.argmax(dim=-1).tolist()
    if classes is not None:
        sureness = outputs.softmax(dim=-1).amax(dim=-1).tolist()
        return [(str(classes[k]), p) for k, p in zip(chosen, sureness, strict=True)]
    values = np.reshape(unscale(outputs.numpy()) if unscale else outputs.numpy(), outputs.shape)
    label = "y[{k}] = {value:.4g}" if outputs.shape[1] > 1 else "{value:.4g}"
    return [(label.format(k=k, value=row[k]), None) for k, row in zip(chosen, values, strict=True)]
