"""Two directions over a padded batch, with a switch for each known mistake."""

from collections.abc import Callable, Sequence

import numpy as np

from lstmkit.authoring.exercise import Switched

Array = np.ndarray
Layer = Callable[[Array], Array]


class Stack(Switched):
    def reverse_padded(self, xs: Array, lengths: Array) -> Array:
        if "reverse-starts-in-padding" in self.on:
            return xs[:, ::-1]
        # A right answer may keep the padding or clear it, which shows only beside some mistakes.
        keeps_padding = any(self.affects(mistake, "kept") for mistake in self.on)
        backwards = xs.copy() if keeps_padding else np.zeros_like(xs)
        for n, length in enumerate(self._counted(lengths, "reversal-off-by-one")):
            real = xs[n, :length]
            backwards[n, :length] = real[:, ::-1] if "features-reversed" in self.on else real[::-1]
        return backwards

    def final_states(self, ys: Array, lengths: Array) -> Array:
        samples = np.arange(len(ys))
        last = -1 if "last-step-in-padding" in self.on else lengths - 1
        forward, reverse = np.split(ys, 2, axis=2)
        states = [
            forward[samples, last],
            reverse[samples, last if "reverse-summary-at-end" in self.on else 0],
        ]
        if self.affects("directions-exchanged", "states"):
            states.reverse()
        if "final-states-reshaped" in self.on:
            return np.hstack(states).reshape(2, len(ys), -1)
        return np.stack(states)

    def bilstm_forward(
        self, layers: Sequence[Sequence[Layer]], xs: Array, lengths: Array
    ) -> tuple[Array, Array]:
        mask = np.arange(xs.shape[1])[:, None] < self._counted(lengths, "mask-off-by-one")[:, None, None]
        mask |= "padding-not-zeroed" in self.on
        finals = []
        for forward_lstm, reverse_lstm in layers:
            ys, source = self._layer(forward_lstm, reverse_lstm, xs, lengths)
            xs = ys if self.affects("reverse-starts-in-padding", "masked-once") else ys * mask
            is_raw = self.affects("last-step-in-padding", "raw")
            finals.append(self.final_states(source if is_raw else source * mask, lengths))
        if self.affects("states-by-layer", "top"):
            finals = finals[-1:]
        h_n = np.stack(finals, axis=1 if self.affects("states-by-layer", "direction") else 0)
        return xs * mask, h_n.reshape(-1, *h_n.shape[2:])

    def sequence_summary(self, h_n: Array) -> Array:
        others = {"bottom": [0, 1], "halves": [len(h_n) // 2 - 1, -1]}
        chosen = others.get(self.on.get("summary-layer", ""), [-2, -1])
        states = h_n[chosen[::-1] if "directions-exchanged" in self.on else chosen]
        if "directions-added" in self.on:
            return states.sum(axis=0)
        if "final-states-reshaped" in self.on:
            return states.reshape(h_n.shape[1], -1)
        return np.hstack(list(states))

    def _layer(
        self, forward_lstm: Layer, reverse_lstm: Layer, xs: Array, lengths: Array
    ) -> tuple[Array, Array]:
        """Its output, and the array from which its final states are taken."""

        def turned(values: Array) -> Array:
            return values if "reverse-never-reversed" in self.on else self.reverse_padded(values, lengths)

        forward = forward_lstm(turned(xs) if "reversed-in-place" in self.on else xs)
        as_read = (forward_lstm if "directions-share-weights" in self.on else reverse_lstm)(turned(xs))
        halves = [forward, as_read if "not-flipped-back" in self.on else turned(as_read)]
        ys = np.dstack(halves[::-1] if self.affects("directions-exchanged", "outputs") else halves)
        if self.affects("not-flipped-back", "outputs"):
            return ys, np.dstack([forward, turned(as_read)])
        return ys, ys

    def _counted(self, lengths: Array, mistake: str) -> Array:
        """The lengths, one too long or too short if `mistake` is on."""
        if self.affects(mistake, "long"):
            return lengths + 1
        return lengths - 1 if self.affects(mistake, "short") else lengths
