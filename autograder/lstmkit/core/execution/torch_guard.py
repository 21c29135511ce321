"""Notices torch doing the work of a from-scratch question. Its plain arithmetic is allowed."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

FORBIDDEN_FUNCTION = re.compile(r"lstm|gru|rnn|backward|^grad$|_dual")
CLIPPING = "torch.nn.utils.clip_grad"  # written in Python, so it shows only as the caller of plain arithmetic


@contextmanager
def forbidden_tools() -> Iterator[list[str]]:
    """Gives a list, to which each recurrent layer, autograd function and clipping is added as it is used."""
    import torch

    used: list[str] = []

    class Listener(torch.overrides.TorchFunctionMode):
        def __torch_function__(
            self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
        ) -> Any:
            if FORBIDDEN_FUNCTION.search(name := getattr(func, "__name__", "")):
                used.append(name)
            elif sys._getframe(1).f_globals.get("__name__") == CLIPPING:
                used.append("clip_grad")
            return func(*args, **(kwargs or {}))

    def notice_layer(module: torch.nn.Module, *_: object) -> None:
        """Building a layer is enough to count its parameters."""
        if isinstance(module, torch.nn.RNNBase | torch.nn.RNNCellBase):
            used.append(f"nn.{type(module).__name__}")

    with torch.nn.modules.module.register_module_parameter_registration_hook(notice_layer), Listener():
        yield used
