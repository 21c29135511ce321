"""A recording as one web page."""

from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from ..webpage import script_tags, webpage
from .recording import Recording
from .words import NEEDS_SCRIPTS, TITLE

HERE = Path(__file__).parent
SCRIPTS = [HERE / name for name in ("model.js", "timeline.js", "panels.js", "controls.js")]
MOST_CURVES = 8


def viewer_page(recording: Recording, lang: str) -> str:
    predictions = recording.predictions
    data: dict[str, object] = {
        "kind": recording.kind,
        "tokens": recording.tokens,
        "starts": recording.starts,
        "series": _curves(recording.series),
        "layers": [
            {name: _packed(name, values) for name, values in layer.items()} for layer in recording.layers
        ],
        "predictions": [
            [p.position, p.label, p.probability and round(p.probability, 3), len(p.influence)]
            for p in predictions
        ],
        "influence": _base64(np.concatenate([_relative(p.influence) for p in predictions]) * 255, "u1"),
    }
    notice = f'<p class="card" id="without-scripts">{escape(NEEDS_SCRIPTS(lang))}</p>'
    return webpage(TITLE(lang), lang, notice, HERE / "viewer.css") + "".join(
        script_tags(data, lang, *SCRIPTS)
    )


def _curves(series: np.ndarray | None) -> list[list[float]]:
    """Each feature, scaled to run from 0 to 1."""
    if series is None or series.shape[1] > MOST_CURVES:
        return []
    raised = np.nan_to_num(series.astype(float))
    raised -= raised.min(axis=0)
    return [_relative(feature).round(2).tolist() for feature in raised.T]


def _packed(name: str, values: np.ndarray) -> dict[str, Any]:
    """A byte's steps are whole thousandths, so showing three decimals adds no error to its 0.004."""
    limit = max(1.0, float(np.abs(values).max()))
    if name == "c" or limit > 1:
        kind, scale = "i2", limit / np.iinfo("i2").max
    else:
        kind, scale = ("u1", 0.004) if values.min() >= 0 else ("i1", 0.008)
    codes = _base64(values.astype(float) / scale, f"<{kind}")
    return {"kind": kind, "scale": scale, "limit": limit, "bytes": codes}


def _relative(values: np.ndarray) -> np.ndarray:
    return values / (values.max() or 1)


def _base64(values: np.ndarray, dtype: str) -> str:
    return b64encode(values.round().astype(dtype).tobytes()).decode()
