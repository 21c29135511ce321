"""Runs a model once, and catches what goes into and comes out of its recurrent layer."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pad_packed_sequence

from ..errors import InputError
from . import words


@dataclass(frozen=True)
class LayerCall:
    layer: nn.LSTM | nn.GRU
    read: Tensor | PackedSequence  # the layer's input
    initial: Tensor | tuple[Tensor, Tensor] | None
    written: Tensor | PackedSequence  # the layer's output
    series: Tensor | None  # the model's own input, if that is numbers laid out as samples by steps
    output: Tensor

    def padded(self, sequences: Tensor | PackedSequence) -> Tensor:
        """The layer's input or output as samples by steps by features, on the CPU."""
        if isinstance(sequences, PackedSequence):
            return pad_packed_sequence(sequences, batch_first=True)[0].detach().cpu()
        return (sequences if self.layer.batch_first else sequences.transpose(0, 1)).detach().cpu()

    def gradient(self, score: Tensor, sequences: Tensor | PackedSequence) -> Tensor:
        """Of `score` with respect to the layer's input or output, laid out as `padded` does."""
        if isinstance(sequences, PackedSequence):
            (found,) = torch.autograd.grad(score, sequences.data, materialize_grads=True)
            return self.padded(sequences._replace(data=found))
        (found,) = torch.autograd.grad(score, sequences, materialize_grads=True)
        return self.padded(found)


def call_model(model: nn.Module, inputs: tuple[Any, ...], lang: str) -> LayerCall:
    """Run in evaluation mode, and leave the model as it was."""
    seen = []

    def before(layer: nn.Module, args: tuple[Any, ...]) -> tuple[Any, ...]:
        read, *rest = args
        tracked = (
            read._replace(data=_tracked(read.data)) if isinstance(read, PackedSequence) else _tracked(read)
        )
        return (tracked, *rest)

    def after(layer: Any, args: tuple[Any, ...], kwargs: dict[str, Any], result: Any) -> None:
        initial = args[1] if len(args) > 1 else kwargs.get("hx")
        seen.append((layer, args[0], initial, result[0]))

    if not isinstance(model, nn.Module) or not inputs:
        raise InputError(words.USAGE(lang))
    first, *others = inputs
    series = _tracked(first.detach()) if isinstance(first, Tensor) and first.is_floating_point() else None
    with ExitStack() as undo:
        for module in model.modules():
            undo.callback(setattr, module, "training", module.training)
            if isinstance(module, nn.LSTM | nn.GRU):
                if module.bidirectional or module.proj_size:
                    raise InputError(words.ONE_DIRECTION(lang))
                undo.enter_context(module.register_forward_pre_hook(before))
                undo.enter_context(module.register_forward_hook(after, with_kwargs=True))
        output = model.eval()(first if series is None else series.clone(), *others)
    if len(seen) != 1:
        raise InputError(words.ONE_CALL(lang, calls=len(seen)))
    layer, read, initial, written = seen[0]
    if isinstance(read, Tensor) and read.ndim != 3:
        raise InputError(words.NOT_A_BATCH(lang))
    output = output[0] if isinstance(output, tuple | list) else output
    if not isinstance(output, Tensor) or not output.requires_grad:
        raise InputError(words.NO_GRADIENT(lang))
    call = LayerCall(layer, read, initial, written, series=None, output=output)
    samples, steps, _ = call.padded(read).shape
    is_aligned = series is not None and series.shape[:2] == (samples, steps)
    may_be_steps_first = not layer.batch_first and samples == steps
    return replace(call, series=series) if is_aligned and not may_be_steps_first else call


def _tracked(values: Tensor) -> Tensor:
    """A frozen embedding gives values that autograd would not follow."""
    return values if values.requires_grad else values.detach().requires_grad_()
