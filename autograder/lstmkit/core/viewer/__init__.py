"""Look inside a torch model as it reads: `view(model, batch, tokens=...)`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from .lstmvis import write_lstmvis
from .page import viewer_page
from .recording import Recording
from .words import NEEDS_TRUST, TITLE

__all__ = ["View", "view"]


@dataclass(frozen=True, repr=False)
class View:
    """As the last line of a notebook cell, it shows itself."""

    recording: Recording
    lang: str

    def save(self, path: str | Path) -> Path:
        """Write one HTML file, which works offline."""
        Path(path).write_text(viewer_page(self.recording, self.lang), encoding="utf-8")
        return Path(path)

    def export_lstmvis(self, folder: str | Path) -> Path:
        """Write a project that LSTMVis can open. Needs h5py."""
        write_lstmvis(self.recording, Path(folder), self.lang)
        return Path(folder)

    def _repr_html_(self) -> str:
        # A frame keeps the page apart from the notebook, and from any other view in it.
        page = escape(viewer_page(self.recording, self.lang))
        style = "width: 100%; height: 860px; border: 0"
        # A browser never shows a frame's own text. It is what remains when Jupyter strips the frame.
        notice = escape(NEEDS_TRUST(self.lang))
        return (
            f'<div><iframe title="{TITLE(self.lang)}" style="{style}" srcdoc="{page}">{notice}</iframe></div>'
        )

    def __repr__(self) -> str:
        return f"<{TITLE(self.lang)}: .save('inside.html')>"


def view(
    model: Any,
    *inputs: Any,
    tokens: Sequence[Sequence[object]] | None = None,
    classes: Sequence[object] | None = None,
    unscale: Callable[[np.ndarray], np.ndarray] | None = None,
    lang: str = "en",
) -> View:
    """Run `model(*inputs)`, and record every gate and state of its nn.LSTM or nn.GRU.

    inputs:  what the model takes, as a batch of one or more sequences.
    tokens:  for each sequence, a label for each step (a str will do). Padding at the end needs none.
    classes: a name for each output. The outputs are then read as logits.
    unscale: turns a forecast back into real units.
    lang:    "en" or "id".
    """
    from .record import record

    return View(record(model, inputs, tokens, classes, unscale, lang), lang)
