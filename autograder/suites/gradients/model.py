"""The answers, written once, with a switch for each known mistake and each inexact style."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lstmkit.authoring.exercise import Switched

from .oracle import PARAMS, Arrays

Array = np.ndarray


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


# What stands for the slope of a sigmoid and of a tanh, given the activated value.
SLOPES: dict[str, tuple[Callable[[Array], Any], Callable[[Array], Any]]] = {
    "right": (lambda a: a * (1 - a), lambda a: 1 - a**2),
    "activation-twice": (lambda a: sigmoid(a) * (1 - sigmoid(a)), lambda a: 1 - np.tanh(a) ** 2),
    "activation-for-slope": (sigmoid, np.tanh),
    "slope-omitted": (lambda a: 1, lambda a: 1),
    "slopes-exchanged": (lambda a: 1 - a**2, lambda a: a * (1 - a)),
    "square-misplaced": (lambda a: a * (1 - a), lambda a: (1 - a) ** 2),
    "square-forgotten": (lambda a: a * (1 - a), lambda a: 1 - a),
    "tanh-derivative": (lambda a: a * (1 - a), lambda a: 1 - a**2),
}


class Backward(Switched):
    def rnn_step_backward(self, dh: Array, step: Arrays, params: Arrays) -> Arrays:
        step = self._read(step)
        h = step["h_prev" if "slope-of-old-state" in self.on else "h"]
        return self._linear(dh * self._slope("h", h), step, params)

    def lstm_step_backward(self, dh: Array, dc: Array, step: Arrays, params: Arrays) -> Arrays:
        step = self._read(step)
        i, f, g, o = (step[gate] for gate in "ifgo")
        c = step["c_prev" if "stale-cell" in self.on else "c"]
        tanh_c = np.tanh(np.clip(c, -5, 5) if "clipped-sigmoid" in self.on else c)
        through_h = dh * self._slope("c", c if "tanh-derivative" in self.on else tanh_c)
        if not self.affects("gate-skipped", "o"):
            through_h = through_h * o
        if "cell-gradient-dropped" in self.on:
            dc = 0 * dc
        total = dc if "output-path-dropped" in self.on else dc + through_h
        exchanged = "factors-exchanged" in self.on
        d = {
            "i": total * (i if exchanged else g),
            "f": total * (c if self.affects("new-state-for-old", "c") else step["c_prev"]),
            "g": total * (g if exchanged else i),
            "o": dh * (c if "no-output-tanh" in self.on else tanh_c),
        }
        order = self.on.get("gate-order", "ifgo")
        dz = np.concatenate([d[gate] * self._slope(gate, step[gate]) for gate in order], axis=1)
        passed_on = dc if "partial-cell-gradient" in self.on else total
        if self.affects("cell-gradient-dropped", "no-path"):
            passed_on = 0 * dc
        kept = 1 if self.affects("gate-skipped", "f") else f
        return {"c_prev": passed_on * kept} | self._linear(dz, step, params)

    def rnn_backward(self, dhs: Array, steps: list[Arrays], params: Arrays) -> Arrays:
        return self._through_time(dhs, steps, params, "h", self.rnn_step_backward)

    def lstm_backward(self, dhs: Array, steps: list[Arrays], params: Arrays) -> Arrays:
        return self._through_time(dhs, steps, params, "hc", self.lstm_step_backward)

    def _read(self, step: Arrays) -> Arrays:
        if "clipped-sigmoid" in self.on:  # gates computed anew, with a sigmoid that stops at ±10
            edge = 1 / (1 + np.exp(10))
            limits = {"i": edge, "f": edge, "g": 2 * edge - 1, "o": edge}
            step = step | {k: np.clip(step[k], low, 1 - edge) for k, low in limits.items() if k in step}
        return {name: value.astype(self.dtype, copy=False) for name, value in step.items()}

    def _slope(self, site: str, value: Array) -> Array:
        # Two mistakes cannot both decide one slope: the error keeps such a pair out of the key.
        (kind,) = [kind for kind in self.on if kind in SLOPES and self.affects(kind, site)] or ["right"]
        of_sigmoid, of_tanh = SLOPES[kind]
        return of_sigmoid(value) if site in "ifo" else of_tanh(value)

    def _linear(self, dz: Array, step: Arrays, params: Arrays) -> Arrays:
        dz = dz.astype(self.dtype, copy=False)
        h_prev = step["h" if self.affects("new-state-for-old", "h") else "h_prev"]
        recurrent, bias = params["weight_hh"], dz.sum(axis=0)
        grads = {
            "h_prev": dz @ (recurrent.T if self.affects("transposed", "h_prev") else recurrent),
            "x": dz @ params["weight_ih"],
            "weight_ih": dz.T @ step["x"],
            "weight_hh": dz.T @ h_prev,
            "bias_ih": bias,
            "bias_hh": 0 * bias if "one-bias" in self.on else bias,
        }
        if self.affects("transposed", "weight_hh"):
            grads["weight_hh"] = grads["weight_hh"].T
        for name in self._chosen("batch-averaged"):
            grads[name] = grads[name] / len(dz)
        for name in self._chosen("bias-halved"):
            grads[name] = grads[name] / 2
        return grads

    def _chosen(self, mistake: str) -> list[str]:
        """The parameters that a mistake touches: those whose names start with its variant, or all if it has none."""
        return [name for name in PARAMS if name.startswith(self.on[mistake])] if mistake in self.on else []

    def _through_time(
        self,
        dhs: Array,
        steps: list[Arrays],
        params: Arrays,
        states: str,
        step_backward: Callable[..., Arrays],
    ) -> Arrays:
        last, zeros = len(steps) - 1, np.zeros_like(dhs[:, 0])
        carried = {"h": dhs[:, last] if "last-step-twice" in self.on else zeros, "c": zeros}
        dxs = np.zeros((len(dhs), len(steps), steps[0]["x"].shape[1]))
        sums: dict[str, Any] = dict.fromkeys(PARAMS, 0)
        overwritten = self._chosen("not-accumulated")
        times = range(1 if "first-step-skipped" in self.on else 0, len(steps))
        for t in times if "time-forward" in self.on else reversed(times):
            dh = dhs[:, t] if t == last or "loss-gradient-dropped" not in self.on else zeros
            if "hidden-gradient-dropped" not in self.on:
                dh = dh + carried["h"]
            incoming = (dh, carried["c"]) if "c" in states else (dh,)
            grads = step_backward(*incoming, self._step_at(steps, t), params)
            for name in states:
                older = carried[name] if self.affects("carry-accumulated", name) else 0
                carried[name] = grads[f"{name}_prev"] + older
            dxs[:, t] = grads["x"]
            sums = {name: grads[name] + (0 if name in overwritten else sums[name]) for name in PARAMS}
        for name in self._chosen("time-averaged"):
            sums[name] = sums[name] / len(steps)
        for name in self._chosen("bias-doubled"):
            sums[name] = 2 * sums[name]
        for name, mistake in (("h", "hidden-gradient-dropped"), ("c", "cell-gradient-dropped")):
            if self.affects(mistake, "zeros"):
                carried[name] = zeros
        if "steps-reversed" in self.on:
            dxs = dxs[:, ::-1]
        if "time-major" in self.on:
            dxs = dxs.swapaxes(0, 1)
        return {f"{name}0": carried[name] for name in states} | {"xs": dxs} | sums

    def _step_at(self, steps: list[Arrays], t: int) -> Arrays:
        step, before = steps[t], steps[t - 1]
        if self.affects("states-shifted", "step"):
            return before
        changed: Arrays = {}
        for name in [name for name in "hc" if name in step]:
            previous = f"{name}_prev"
            if self.affects("states-shifted", name):  # a list that starts with the initial state
                changed |= {name: step[previous], previous: before[previous if t else name]}
            if self.affects("states-shifted", f"{name}-of-steps"):
                changed |= {name: before[name], previous: before[previous]}
            if t == 0 and self.affects("index-wraps", name):
                changed[previous] = before[name]
            if t == 0 and self.affects("initial-state-ignored", name):
                changed[previous] = np.zeros_like(step[name])
        if self.affects("new-state-for-old", "but-last"):
            changed["h_prev"] = step["h"] if t < len(steps) - 1 else 0 * step["h"]
        return step | changed


class Tools(Switched):
    def numerical_gradient(self, f: Callable[[Array], float], x: Array, eps: float) -> Array:
        if "eps-ignored" in self.on:
            eps = 1e-5
        x = x.astype(self.dtype)
        up, down = {"up": (1, 0), "down": (0, 1)}.get(self.on.get("one-sided", ""), (1, 1))
        wrong_widths = {"eps": eps, "brackets": 2 / eps, "double": 2 * (up + down) * eps}
        width = wrong_widths.get(self.on.get("wrong-width", ""), (up + down) * eps)
        gradient = np.zeros_like(x)
        axes = {"row": 1, "all": 0}.get(self.on.get("several-nudged", ""), x.ndim)
        for index in np.ndindex(x.shape[:axes]):
            value = x[index].copy()
            x[index] = value + up * eps
            high = f(x)
            x[index] = value - down * eps
            gradient[index] = (high - f(x)) / width
            if "not-restored" not in self.on:
                x[index] = value
        return gradient

    def clip_gradients(self, grads: Arrays, max_norm: float) -> Arrays:
        if "clipped-by-value" in self.on:
            return {name: np.clip(grad, -max_norm, max_norm) for name, grad in grads.items()}
        norms = np.array([np.linalg.norm(grad) for grad in grads.values()])
        joint = {
            "squared": norms @ norms,
            "summed": norms.sum(),
            "absolute": sum(np.abs(grad).sum() for grad in grads.values()),
        }.get(self.on.get("wrong-norm", ""), np.linalg.norm(norms))
        clipped = {}
        for (name, grad), own in zip(grads.items(), norms, strict=True):
            norm = own if "clipped-separately" in self.on else joint
            factors = {"inverted": norm / max_norm, "unit": 1 / norm}
            factor = factors.get(self.on.get("wrong-factor", ""), max_norm / norm)
            clipped[name] = grad * factor if norm > max_norm or "always-rescaled" in self.on else grad
        return clipped

    def gradient_by_distance(
        self, backward: Callable[..., Arrays], steps: list[Arrays], params: Arrays
    ) -> Array:
        dhs = np.zeros_like(np.stack([step["h"] for step in steps], axis=1))
        where: Any = {"every": slice(None), "first": 0}.get(self.on.get("loss-misplaced", ""), -1)
        dhs[:, where] = 1
        dxs = backward(dhs, steps, params)["xs"]
        norms = np.linalg.norm(dxs, 1 if self.affects("wrong-norm", "absolute") else 2, axis=2)
        if self.affects("wrong-norm", "squared"):
            norms = norms**2
        sizes = {
            "sum": norms.sum(axis=0),
            "norm": np.linalg.norm(norms, axis=0),
            "early": np.linalg.norm(dxs.mean(axis=0), axis=1),
        }.get(self.on.get("batch-not-averaged", ""), norms.mean(axis=0))
        return sizes if "ordered-by-step" in self.on else sizes[::-1]
