"""The GRU, the ReGU, Keras's layouts and the counts, with a switch for each known mistake and inexact style."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..cell.model import Array, Cell, Params


class Relatives(Cell):
    """They share the LSTM's activations, and its way of counting one block."""

    def gru_step(self, x: Array, h_prev: Array, params: Params, is_first: bool = False) -> Array:
        W, U, b_x, b_h = (
            self._gru_blocks(params, name) for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        if "recurrent-not-transposed" in self.on:
            U = {block: weight.T for block, weight in U.items()}
        x, h_prev = x.astype(self.dtype), h_prev.astype(self.dtype)
        from_x = {block: x @ W[block].T + b_x[block] for block in "rzn"}
        from_h = {block: h_prev @ U[block].T + b_h[block] for block in "rzn"}
        r, z = (self.sigmoid(from_x[gate] + from_h[gate]) for gate in "rz")
        if "reset-unused" in self.on:
            past = from_h["n"]
        elif "reset-before" in self.on:
            bias = r * b_h["n"] if self.affects("reset-before", "bias") else b_h["n"]
            past = (r * h_prev) @ U["n"].T + bias
        elif "bias-outside-reset" in self.on:
            past = r * from_h["n"] + (1 - r) * b_h["n"]
        else:
            past = r * from_h["n"]
        if self._drops_reset_term(h_prev, is_first):
            past = np.zeros_like(past)
        present = r * from_x["n"] if "reset-on-input" in self.on else from_x["n"]
        n = self._candidate(present + past)
        return self._blend(n, h_prev, z, "update-flipped")

    def gru_forward(self, xs: Array, params: Params, h0: Array | None = None) -> Array:
        def step(t: int, h: Array) -> tuple[Array, Array]:
            h = self.gru_step(xs[:, t], h, params, is_first=t == 0)
            return h, h

        return self._over_time(step, xs, params["weight_hh"].shape[1], h0)

    def regu_step(self, x: Array, c_prev: Array, params: Params) -> tuple[Array, Array]:
        x, c_prev = x.astype(self.dtype), c_prev.astype(self.dtype)
        p = {name: value.astype(self.dtype) for name, value in params.items()}
        if "no-bias" in self.on:
            p |= {f"b_{block}": 0 * p["b_g"] for block in "fog"}
        if "recurrent-not-transposed" in self.on:
            p |= {name: p[name].T for name in ("U_f", "U_o")}

        def gate(name: str, c: Array) -> Array:
            return self.sigmoid(x @ p[f"W_{name}"].T + c @ p[f"U_{name}"].T + p[f"b_{name}"])

        g = self._candidate(x @ p["W_g"].T + p["b_g"])
        c = self._blend(c_prev, g, gate("f", c_prev), "overwrite-flipped")
        shown = c_prev if "stale-cell" in self.on else c
        if "memory-squashed" in self.on:
            shown = np.tanh(shown)
        o = gate("o", c if "gate-reads-new-memory" in self.on else c_prev)
        h = self._blend(shown, self._shortcut(x, p.get("W_s")), o, "shortcut-flipped")
        return (c, h) if self.affects("outputs-swapped", "result") else (h, c)

    def regu_forward(self, xs: Array, params: Params, c0: Array | None = None) -> Array:
        def step(t: int, state: Array) -> tuple[Array, Array]:
            h, c = self.regu_step(xs[:, t], state, params)
            output = c if "memory-returned" in self.on else h
            carried = h if "output-carried" in self.on else c
            return output, carried

        return self._over_time(step, xs, len(params["b_g"]), c0)

    def lstm_from_keras(self, weights: list[Array]) -> Params:
        bias = weights[2]
        second = bias if "bias-doubled" in self.on else 0 * bias
        params = self._torch_matrices(weights) | {"bias_ih": bias, "bias_hh": second}
        if "bias-missing" in self.on:
            del params[self.on["bias-missing"]]
        return params

    def gru_from_keras(self, weights: list[Array]) -> Params:
        first, second = weights[2][::-1] if "biases-exchanged" in self.on else weights[2]
        if "biases-merged" in self.on:
            first, second = first + second, 0 * second
        params = self._torch_matrices(weights) | {"bias_ih": first, "bias_hh": second}
        # The variant "zrn-bias" has that order in the biases alone, and "zrn" has it everywhere.
        order, _, where = self.on.get("gate-order", "rzn").partition("-")
        for name, value in params.items():
            # Keras's blocks run along the axis of 3H, which is the last one of a matrix left as it was.
            axis = -1 if self.affects("not-transposed", name) else 0
            blocks = dict(zip("zrn", np.split(value, 3, axis), strict=True))
            params[name] = np.concatenate([blocks[b] for b in (order if where in name else "rzn")], axis)
        return params

    def keras_shapes(self, input_shape: tuple[int, int], units: int, batch: int, sequences: bool) -> dict:
        steps, features = input_shape[::-1] if "input-shape-reversed" in self.on else input_shape
        kernel = (features, (1 if "one-block" in self.on else 4) * units)
        if "return-sequences-ignored" in self.on:
            sequences = self.affects("return-sequences-ignored", "every")
        return {
            "input": (batch, steps, features),
            "kernel": kernel[::-1] if "kernel-transposed" in self.on else kernel,
            "output": (batch, steps, units) if sequences else (batch, units),
        }

    def gru_param_count(self, inputs: int, hidden: int) -> int:
        return int(self.on.get("gru-blocks", 3)) * self.rnn_param_count(inputs, hidden)

    def regu_param_count(self, inputs: int, hidden: int) -> int:
        gate = self.rnn_param_count(inputs, hidden, biases=1)
        candidate = gate - (0 if "candidate-recurrent" in self.on else hidden * hidden)
        projection = hidden * inputs
        if self.affects("projection-count", "bias"):
            projection += hidden
        is_counted = {"always": True, "never": False}.get(
            self.on.get("projection-count", ""), inputs != hidden
        )
        return 2 * gate + candidate + (projection if is_counted else 0)

    def bilstm_param_count(self, inputs: int, hidden: int, layers: int) -> int:
        later = {"inputs": inputs, "half": hidden}.get(self.on.get("upper-layer-width", ""), 2 * hidden)
        one_way = self.lstm_param_count(inputs, hidden) + (layers - 1) * self.lstm_param_count(later, hidden)
        return (1 if "one-direction" in self.on else 2) * one_way

    def keras_param_count(self, kind: str, input_shape: tuple[int, int], units: int) -> int:
        steps, features = input_shape
        inputs = steps if "input-shape-reversed" in self.on else features
        if "steps-counted" in self.on:
            inputs *= steps
        if kind == "LSTM":
            blocks, biases = 4, 2 if "two-biases" in self.on else 1
        else:
            blocks, biases = int(self.on.get("gru-blocks", 3)), 1 if "one-bias" in self.on else 2
        if "no-bias" in self.on:
            biases = 0
        return blocks * units * (inputs + units + biases)

    def _gru_blocks(self, params: Params, name: str) -> Params:
        is_bias = name.startswith("bias")
        source = self.on.get("bias-repeated", name) if is_bias else name
        stacked = params[source].astype(self.dtype)
        if self.affects("one-bias", name) or (is_bias and "no-bias" in self.on):
            stacked = 0 * stacked
        return dict(zip(self.on.get("gate-order", "rzn"), np.split(stacked, 3), strict=True))

    def _drops_reset_term(self, h_prev: Array, is_first: bool) -> bool:
        when = self.on.get("reset-bias-dropped")
        return (when == "zero-state" and not h_prev.any()) or (when == "first-step" and is_first)

    def _candidate(self, z: Array) -> Array:
        if "candidate-not-squashed" in self.on:
            return z
        return self.sigmoid(z) if "candidate-sigmoid" in self.on else self.tanh(z)

    def _shortcut(self, x: Array, projection: Array | None) -> Array:
        if projection is None:
            return self.tanh(x) if self.affects("shortcut-activation", "input") else x
        projected = x @ projection.T
        return projected if self.affects("shortcut-activation", "projection") else self.tanh(projected)

    def _blend(self, at_zero: Array, at_one: Array, gate: Array, flipped_by: str) -> Array:
        gate = 1 - gate if flipped_by in self.on else gate
        return (1 - gate) * at_zero + gate * at_one

    def _over_time(self, step: Callable[..., Any], xs: Array, hidden: int, state: Array | None) -> Array:
        if state is None or "initial-state-ignored" in self.on:
            state = np.zeros((len(xs), hidden))
        outputs = []
        for t in range(xs.shape[1]):
            output, carried = step(t, state)
            outputs.append(state if "stored-too-early" in self.on else output)
            state = state if "state-not-carried" in self.on else carried
        if "steps-aliased" in self.on:
            outputs = [outputs[-1]] * len(outputs)
        if "reshape-for-transpose" in self.on:
            return np.reshape(outputs, (len(xs), len(outputs), hidden))
        return np.stack(outputs, axis=0 if "time-major" in self.on else 1)

    def _torch_matrices(self, weights: list[Array]) -> Params:
        matrices = {}
        for name, matrix in zip(("weight_ih", "weight_hh"), weights, strict=False):
            if "reshape-for-transpose" in self.on:
                matrix = matrix.reshape(matrix.shape[::-1]).T
            matrices[name] = matrix if self.affects("not-transposed", name) else matrix.T
        return matrices
