"""The cell, written once, with a switch for each known mistake and each inexact style."""

import numpy as np

from lstmkit.authoring.exercise import Switched

Array = np.ndarray
Params = dict[str, Array]
GATES = "ifgo"


class Cell(Switched):
    last_state: tuple[Array, Array] | None = None  # where the last loop ended, for `state-not-reset`

    def sigmoid(self, z: Array) -> Array:
        z = z.astype(self.dtype, copy=False)
        if "clipped" in self.on:
            z = np.clip(z, -10, 10)
        power = np.exp(z if "sigmoid-sign" in self.on else -z)
        return 1 / 1 + power if "sigmoid-brackets" in self.on else 1 / (1 + power)

    def tanh(self, z: Array) -> Array:
        return 2 * self.sigmoid(2 * z) - 1 if "tanh-from-sigmoid" in self.on else np.tanh(z)

    def split_gates(self, stacked: Array) -> Params:
        size, order = len(stacked) // 4, self.on.get("gate-order", GATES)
        if "blocks-interleaved" in self.on:
            return {gate: stacked[n::4] for n, gate in enumerate(order)}
        return {gate: stacked[n * size : (n + 1) * size] for n, gate in enumerate(order)}

    def lstm_gates(self, x: Array, h_prev: Array, params: Params) -> Params:
        return self._gates(x, h_prev, *self._affine(params))

    def lstm_state(self, gates: Params, c_prev: Array) -> tuple[Array, Array]:
        o = self._squashed_again(gates["o"])
        if "gates-exchanged" in self.on:
            gates = gates | {"i": gates["f"], "f": gates["i"]}
        h, c = self._state(gates | {"o": o}, c_prev, kept=c_prev)
        if "cell-overwritten" in self.on:
            c = h
        return (c, h) if "outputs-swapped" in self.on else (h, c)

    def lstm_forward(
        self, xs: Array, params: Params, h0: Array | None = None, c0: Array | None = None
    ) -> tuple[Array, Array]:
        if "batch-recurrence" in self.on:
            xs = xs.swapaxes(0, 1)
        h, c = self._initial_state((len(xs), params["weight_hh"].shape[1]), h0, c0)
        affine = self._affine(params)
        if self.on.get("state-not-reset") in ("samples", "all-samples"):
            restarts = h is h0 and self.affects("state-not-reset", "samples")
            hs, cs = self._sample_by_sample(xs, affine, h, c, restarts)
        else:
            hs, cs = self._loop(xs, affine, h, c)
        hs, cs = self._arranged(hs, "h"), self._arranged(cs, "c")
        return (cs, hs) if self.affects("outputs-swapped", "result") else (hs, cs)

    def concat_form(self, params: Params) -> tuple[Params, Params]:
        parts = [params["weight_hh"], params["weight_ih"]]
        weights = self.split_gates(np.hstack(parts[::-1] if "concat-order" in self.on else parts))
        if "concat-transposed" in self.on:
            weights = {gate: weight.T for gate, weight in weights.items()}
        return weights, self.split_gates(self._bias(params))

    def marker_effect(self, xs: Array, params: Params, step: int) -> Array:
        without = xs.copy()
        if self.affects("wrong-blank", "all"):
            without[:] = 0
        elif self.affects("wrong-blank", "sample"):
            without[step] = 0
        else:
            without[:, step] = 0
        trace = 0 if "effect-on-hidden" in self.on else 1  # of (hs, cs)
        marked, plain = (self.lstm_forward(inputs, params)[trace] for inputs in (xs, without))
        if "no-counterfactual" in self.on:
            plain = np.zeros_like(plain)
        if self.affects("wrong-norm", "difference"):
            return np.linalg.norm(marked, axis=2) - np.linalg.norm(plain, axis=2)
        size = np.linalg.norm(marked - plain, 1 if self.affects("wrong-norm", "absolute") else 2, axis=2)
        return size**2 if self.affects("wrong-norm", "squared") else size

    def rnn_param_count(self, inputs: int, hidden: int, biases: int = 2) -> int:
        if "sizes-exchanged" in self.on:
            inputs, hidden = hidden, inputs
        for mistake, counted in (("one-bias", 1), ("two-biases", 2), ("no-bias", 0)):
            if mistake in self.on:
                biases = counted
        recurrent = 0 if "recurrent-uncounted" in self.on else hidden
        return hidden * (inputs + recurrent + biases)

    def lstm_param_count(self, inputs: int, hidden: int, biases: int = 2) -> int:
        if "three-blocks" in self.on:
            blocks = 3
        elif "one-block" in self.on:
            blocks = 1
        else:
            blocks = 4
        return blocks * self.rnn_param_count(inputs, hidden, biases)

    def textbook_param_count(self, m: int, n: int, k: int) -> int:
        dense = {"layer": 0, "bias": n * k}.get(self.on.get("dense-uncounted", ""), n * k + k)
        return self.lstm_param_count(m, n, biases=1) + dense

    def _bias(self, params: Params) -> Array:
        if "no-bias" in self.on:
            return np.zeros_like(params["bias_ih"])
        if "bias-repeated" in self.on:
            return 2 * params[self.on["bias-repeated"]]
        kept = [params[name] for name in ("bias_ih", "bias_hh") if not self.affects("one-bias", name)]
        return np.sum(kept, axis=0)

    def _affine(self, params: Params) -> tuple[Array, Array]:
        """The matrix and bias that take [x, h] to the four sums, in the order i, f, g, o."""
        # The variant "f" gives every gate the weights and the bias of f, and "f-weights" only the weights.
        shared, _, weights_only = self.on.get("shared-weights", "").partition("-")
        shared_bias = "" if weights_only else shared
        matrices = []
        for name in ("weight_ih", "weight_hh"):
            stacked = params[name]
            if self.affects("reshape-for-transpose", f"{name}-whole"):
                stacked = stacked.reshape(stacked.shape[::-1]).T
            blocks = self.split_gates(stacked)
            if self.affects("reshape-for-transpose", name):
                blocks = {gate: block.reshape(block.shape[::-1]).T for gate, block in blocks.items()}
            if name == "weight_hh" and "recurrent-not-transposed" in self.on:
                blocks = {gate: block.T for gate, block in blocks.items()}
            matrices.append(np.concatenate([blocks[shared or gate] for gate in GATES]))
        weight = np.concatenate(matrices, axis=1)
        if "concat-order" in self.on:
            inputs = params["weight_ih"].shape[1]
            weight = np.roll(weight, inputs if self.affects("concat-order", "inputs") else -inputs, axis=1)
        biases = self.split_gates(self._bias(params))
        if "forget-bias-added" in self.on:
            biases["f"] = biases["f"] + 1
        bias = np.concatenate([biases[shared_bias or gate] for gate in GATES])
        return weight.T.astype(self.dtype), bias.astype(self.dtype)

    def _gates(self, x: Array, h: Array, weight: Array, bias: Array) -> Params:
        joined = np.concatenate([x, h], axis=1, dtype=self.dtype)
        sums = (joined @ weight + bias).reshape(len(x), 4, -1).swapaxes(0, 1)
        i, f, g, o = sums if "gates-not-squashed" in self.on else self.sigmoid(sums)
        if "candidate-sigmoid" not in self.on:
            g = sums[2] if "candidate-not-squashed" in self.on else self.tanh(sums[2])
        if self.affects("candidate-sigmoid", "exchanged"):
            i = self.tanh(sums[0])
        return {"i": i, "f": f, "g": g, "o": self._squashed_again(o)}

    def _squashed_again(self, o: Array) -> Array:
        if "output-squashed-twice" not in self.on:
            return o
        return self.tanh(o) if self.affects("output-squashed-twice", "tanh") else self.sigmoid(o)

    def _state(self, gates: Params, c_prev: Array, kept: Array) -> tuple[Array, Array]:
        """`kept` is what the forget gate scales."""
        i, f, g, o = (gates[gate] for gate in GATES)
        f = 1 - f if "forget-flipped" in self.on else f
        written = i + g if "input-added" in self.on else i * g
        c = f * kept.astype(self.dtype, copy=False) + written
        if self.affects("tanh-stored", "before"):
            c = self.tanh(c)
        shown = c_prev if "stale-cell" in self.on else c
        h = o * (shown if "no-output-tanh" in self.on else self.tanh(shown))
        return h, self.tanh(c) if self.affects("tanh-stored", "once") else c

    def _initial_state(
        self, shape: tuple[int, int], h0: Array | None, c0: Array | None
    ) -> tuple[Array, Array]:
        h = c = np.zeros(shape)
        if self.affects("state-not-reset", "calls") and self.last_state:
            h, c = self.last_state
        if h0 is not None and not self.affects("initial-state-ignored", "h"):
            h = h0
        if c0 is not None and not self.affects("initial-state-ignored", "c"):
            c = c0
        return h, c

    def _sample_by_sample(
        self, xs: Array, affine: tuple[Array, Array], h: Array, c: Array, restarts: bool
    ) -> tuple[Array, Array]:
        """Each sample goes on from where the one before it ended, unless it `restarts` from its own state."""
        runs = []
        for n in range(len(xs)):
            carried = None if n == 0 or restarts else self.last_state
            start = carried or (h[[n]], c[[n]])
            runs.append(self._loop(xs[[n]], affine, *start))
        hs, cs = np.concatenate(runs, axis=2)
        return hs, cs

    def _loop(self, xs: Array, affine: tuple[Array, Array], h: Array, c: Array) -> tuple[Array, Array]:
        """Returns each trace as (T, N, H)."""
        steps = []
        for x in xs.swapaxes(0, 1):
            kept = h if "forget-on-hidden" in self.on else c
            new_h, new_c = self._state(self._gates(x, h, *affine), c, kept)
            if self.affects("outputs-swapped", "loop"):
                new_h, new_c = new_c, new_h
            if self.affects("cell-overwritten", "stored"):
                new_c = new_h
            if self.affects("integer-buffer", "carried"):
                new_h, new_c = np.trunc(new_h), np.trunc(new_c)
            if self.affects("state-not-carried", "nor-stored"):
                new_h = h if self.affects("state-not-carried", "h") else new_h
                new_c = c if self.affects("state-not-carried", "c") else new_c
            steps.append((h, c) if "stored-too-early" in self.on else (new_h, new_c))
            if not self.affects("state-not-carried", "h"):
                h = new_h
            if not self.affects("state-not-carried", "c"):
                c = new_h if "cell-overwritten" in self.on else new_c
        self.last_state = h, c
        hs, cs = np.array(steps).swapaxes(0, 1)
        return hs, cs

    def _arranged(self, steps: Array, name: str) -> Array:
        if self.affects("steps-aliased", name):
            steps = np.broadcast_to(steps[-1], steps.shape)
        if "integer-buffer" in self.on:
            steps = np.trunc(steps)
        if self.affects("reshape-for-transpose", "result"):
            return steps.reshape(steps.swapaxes(0, 1).shape)
        # A loop over the samples has exchanged the two axes already.
        stays_as_looped = ("time-major" in self.on) != ("batch-recurrence" in self.on)
        return steps if stays_as_looped else steps.swapaxes(0, 1)
