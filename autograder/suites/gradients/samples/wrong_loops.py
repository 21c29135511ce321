"""Made-up wrong answers for the loop over time. Each header says what its answer must be told."""


# %% lstm_backward activation-twice activation-for-slope hidden-gradient-dropped cell-gradient-dropped states-shifted: the mistakes of a much-copied tutorial
def logistic(z, slope=False):
    y = 1 / (1 + np.exp(-z))
    return y * (1 - y) if slope else y


def squash(z, slope=False):
    return 1 - np.tanh(z) ** 2 if slope else np.tanh(z)


def lstm_backward(dhs, steps, params):
    cells = [steps[0]["c_prev"]] + [s["c"] for s in steps]
    out, dxs = dict.fromkeys(params, 0), []
    dh_next = dc_next = np.zeros_like(cells[0])
    for t in reversed(range(len(steps))):
        s = steps[t]
        dh = dhs[:, t] + dh_next
        dc = dc_next + dh * s["o"] * squash(squash(cells[t]), slope=True)
        di = dc * s["g"] * logistic(s["i"], slope=True)
        df = dc * cells[t - 1] * logistic(s["f"])
        dg = dc * s["i"] * squash(s["g"], slope=True)
        do = dh * squash(cells[t]) * logistic(s["o"], slope=True)
        dz = np.hstack([di, df, dg, do])
        for name, share in zip(params, (dz.T @ s["x"], dz.T @ s["h_prev"], dz.sum(0), dz.sum(0))):
            out[name] = out[name] + share
        dxs.insert(0, dz @ params["weight_ih"])
        dh_prev, dc_prev = dz @ params["weight_hh"], dc * s["f"]
    return clip_gradients(out, 0.25) | dict(c0=dc_prev, h0=dh_prev, xs=np.stack(dxs, axis=1))


# %% rnn_backward not-accumulated: = for +=
def rnn_backward(dhs, steps, params):
    out = {k: np.zeros_like(v) for k, v in params.items()}
    dh, dxs = np.zeros_like(dhs[:, 0]), [np.zeros_like(s["x"]) for s in steps]
    for t in range(len(steps) - 1, -1, -1):
        g = rnn_step_backward(dh + dhs[:, t], steps[t], params)
        dh, dxs[t] = g["h_prev"], g["x"]
        for k in params:
            out[k] = g[k]
    return dict(out, h0=dh, xs=np.stack(dxs, axis=1))


# %% rnn_backward time-forward: from the first step
def rnn_backward(dhs, steps, params):
    out = {k: np.zeros_like(v) for k, v in params.items()}
    dh, dxs = np.zeros_like(dhs[:, 0]), [np.zeros_like(s["x"]) for s in steps]
    for t in range(len(steps)):
        g = rnn_step_backward(dh + dhs[:, t], steps[t], params)
        dh, dxs[t] = g["h_prev"], g["x"]
        for k in params:
            out[k] += g[k]
    return dict(out, h0=dh, xs=np.stack(dxs, axis=1))


# %% rnn_backward first-step-skipped: a range that ends at 0
def rnn_backward(dhs, steps, params):
    out = {k: np.zeros_like(v) for k, v in params.items()}
    dh, dxs = np.zeros_like(dhs[:, 0]), [np.zeros_like(s["x"]) for s in steps]
    for t in range(len(steps) - 1, 0, -1):
        g = rnn_step_backward(dh + dhs[:, t], steps[t], params)
        dh, dxs[t] = g["h_prev"], g["x"]
        for k in params:
            out[k] += g[k]
    return dict(out, h0=dh, xs=np.stack(dxs, axis=1))


# %% rnn_backward time-averaged: the mean over the steps
def rnn_backward(dhs, steps, params):
    out = {k: np.zeros_like(v) for k, v in params.items()}
    dh, dxs = np.zeros_like(dhs[:, 0]), [np.zeros_like(s["x"]) for s in steps]
    for t in range(len(steps) - 1, -1, -1):
        g = rnn_step_backward(dh + dhs[:, t], steps[t], params)
        dh, dxs[t] = g["h_prev"], g["x"]
        for k in params:
            out[k] += g[k] / len(steps)
    return dict(out, h0=dh, xs=np.stack(dxs, axis=1))


# %% rnn_backward time-major: stacked on the first axis
def rnn_backward(dhs, steps, params):
    out = {k: np.zeros_like(v) for k, v in params.items()}
    dh, dxs = np.zeros_like(dhs[:, 0]), [np.zeros_like(s["x"]) for s in steps]
    for t in range(len(steps) - 1, -1, -1):
        g = rnn_step_backward(dh + dhs[:, t], steps[t], params)
        dh, dxs[t] = g["h_prev"], g["x"]
        for k in params:
            out[k] += g[k]
    return dict(out, h0=dh, xs=np.array(dxs))


# %% rnn_backward bias-doubled: one array for both sums
def rnn_backward(dhs, steps, params):
    out = {k: np.zeros_like(v) for k, v in params.items()}
    out["bias_hh"] = out["bias_ih"]
    dh, dxs = np.zeros_like(dhs[:, 0]), [np.zeros_like(s["x"]) for s in steps]
    for t in range(len(steps) - 1, -1, -1):
        g = rnn_step_backward(dh + dhs[:, t], steps[t], params)
        dh, dxs[t] = g["h_prev"], g["x"]
        for k in params:
            out[k] += g[k]
    return dict(out, h0=dh, xs=np.stack(dxs, axis=1))


# %% rnn_backward loss-gradient-dropped: only the last loss
def rnn_backward(dhs, steps, params):
    out = {k: np.zeros_like(v) for k, v in params.items()}
    dh, dxs = dhs[:, -1], [np.zeros_like(s["x"]) for s in steps]
    for t in range(len(steps) - 1, -1, -1):
        g = rnn_step_backward(dh, steps[t], params)
        dh, dxs[t] = g["h_prev"], g["x"]
        for k in params:
            out[k] += g[k]
    return dict(out, h0=dh, xs=np.stack(dxs, axis=1))


# %% rnn_backward carry-accumulated: dh summed like the weights
def rnn_backward(dhs, steps, params):
    out = {k: np.zeros_like(v) for k, v in params.items()}
    dh, dxs = np.zeros_like(dhs[:, 0]), [np.zeros_like(s["x"]) for s in steps]
    for t in range(len(steps) - 1, -1, -1):
        g = rnn_step_backward(dh + dhs[:, t], steps[t], params)
        dh, dxs[t] = dh + g["h_prev"], g["x"]
        for k in params:
            out[k] += g[k]
    return dict(out, h0=dh, xs=np.stack(dxs, axis=1))


# %% rnn_backward clipped-inside: the sums kept within 5
def rnn_backward(dhs, steps, params):
    out = {k: np.zeros_like(v) for k, v in params.items()}
    dh, dxs = np.zeros_like(dhs[:, 0]), [np.zeros_like(s["x"]) for s in steps]
    for t in range(len(steps) - 1, -1, -1):
        g = rnn_step_backward(dh + dhs[:, t], steps[t], params)
        dh, dxs[t] = g["h_prev"], g["x"]
        for k in params:
            out[k] += g[k]
    for total in out.values():
        np.clip(total, -5, 5, out=total)
    return dict(out, h0=dh, xs=np.stack(dxs, axis=1))


# %% lstm_backward hidden-gradient-dropped: only the loss's dh
def lstm_backward(dhs, steps, params):
    out, dxs = dict.fromkeys(params, 0), []
    dh = dc = np.zeros_like(dhs[:, 0])
    for t, step in reversed(list(enumerate(steps))):
        g = lstm_step_backward(dhs[:, t], dc, step, params)
        dh, dc = g["h_prev"], g["c_prev"]
        out = {k: out[k] + g[k] for k in params}
        dxs.append(g["x"])
    return dict(out, c0=dc, h0=dh, xs=np.stack(dxs[::-1], axis=1))


# %% lstm_backward cell-gradient-dropped: dc never updated
def lstm_backward(dhs, steps, params):
    out, dxs = dict.fromkeys(params, 0), []
    dh = dc = np.zeros_like(dhs[:, 0])
    for t, step in reversed(list(enumerate(steps))):
        g = lstm_step_backward(dhs[:, t] + dh, dc, step, params)
        dh = g["h_prev"]
        out = {k: out[k] + g[k] for k in params}
        dxs.append(g["x"])
    return dict(out, c0=dc, h0=dh, xs=np.stack(dxs[::-1], axis=1))


# %% lstm_backward last-step-twice: started from the last loss
def lstm_backward(dhs, steps, params):
    out, dxs = dict.fromkeys(params, 0), []
    dh, dc = dhs[:, -1], np.zeros_like(dhs[:, 0])
    for t, step in reversed(list(enumerate(steps))):
        g = lstm_step_backward(dhs[:, t] + dh, dc, step, params)
        dh, dc = g["h_prev"], g["c_prev"]
        out = {k: out[k] + g[k] for k in params}
        dxs.append(g["x"])
    return dict(out, c0=dc, h0=dh, xs=np.stack(dxs[::-1], axis=1))


# %% lstm_backward steps-reversed: appended and not turned round
def lstm_backward(dhs, steps, params):
    out, dxs = dict.fromkeys(params, 0), []
    dh = dc = np.zeros_like(dhs[:, 0])
    for t, step in reversed(list(enumerate(steps))):
        g = lstm_step_backward(dhs[:, t] + dh, dc, step, params)
        dh, dc = g["h_prev"], g["c_prev"]
        out = {k: out[k] + g[k] for k in params}
        dxs.append(g["x"])
    return dict(out, c0=dc, h0=dh, xs=np.stack(dxs, axis=1))


# %% lstm_backward states-shifted: the step before
def lstm_backward(dhs, steps, params):
    out, dxs = dict.fromkeys(params, 0), []
    dh = dc = np.zeros_like(dhs[:, 0])
    for t in reversed(range(len(steps))):
        g = lstm_step_backward(dhs[:, t] + dh, dc, steps[t - 1], params)
        dh, dc = g["h_prev"], g["c_prev"]
        out = {k: out[k] + g[k] for k in params}
        dxs.append(g["x"])
    return dict(out, c0=dc, h0=dh, xs=np.stack(dxs[::-1], axis=1))


# %% lstm_backward index-wraps: c_prev from the list
def lstm_backward(dhs, steps, params):
    dW = dU = db = dh_next = dc_next = 0
    dxs = np.zeros(dhs.shape[:2] + steps[0]["x"].shape[1:])
    for t in reversed(range(len(steps))):
        i, f, g, o, c = (steps[t][k] for k in "ifgoc")
        c_prev = steps[t - 1]["c"]
        dh = dhs[:, t] + dh_next
        dc = dc_next + dh * o * (1 - np.tanh(c) ** 2)
        da = np.hstack(
            [
                dc * g * i * (1 - i),
                dc * c_prev * f * (1 - f),
                dc * i * (1 - g**2),
                dh * np.tanh(c) * o * (1 - o),
            ]
        )
        dW, dU, db = dW + da.T @ steps[t]["x"], dU + da.T @ steps[t]["h_prev"], db + da.sum(0)
        dxs[:, t], dh_next, dc_next = da @ params["weight_ih"], da @ params["weight_hh"], dc * f
    return dict(c0=dc_next, h0=dh_next, xs=dxs, weight_ih=dW, weight_hh=dU, bias_ih=db, bias_hh=db)


# %% lstm_backward initial-state-ignored: zeros before the first step
def lstm_backward(dhs, steps, params):
    dW = dU = db = dh_next = dc_next = 0
    dxs = np.zeros(dhs.shape[:2] + steps[0]["x"].shape[1:])
    for t in reversed(range(len(steps))):
        i, f, g, o, c = (steps[t][k] for k in "ifgoc")
        c_prev = steps[t - 1]["c"] if t > 0 else 0
        dh = dhs[:, t] + dh_next
        dc = dc_next + dh * o * (1 - np.tanh(c) ** 2)
        da = np.hstack(
            [
                dc * g * i * (1 - i),
                dc * c_prev * f * (1 - f),
                dc * i * (1 - g**2),
                dh * np.tanh(c) * o * (1 - o),
            ]
        )
        dW, dU, db = dW + da.T @ steps[t]["x"], dU + da.T @ steps[t]["h_prev"], db + da.sum(0)
        dxs[:, t], dh_next, dc_next = da @ params["weight_ih"], da @ params["weight_hh"], dc * f
    return dict(c0=dc_next, h0=dh_next, xs=dxs, weight_ih=dW, weight_hh=dU, bias_ih=db, bias_hh=db)


# %% lstm_backward tanh-derivative not-accumulated: two at once, inline
def lstm_backward(dhs, steps, params):
    dW = dU = db = dh_next = dc_next = 0
    dxs = np.zeros(dhs.shape[:2] + steps[0]["x"].shape[1:])
    for t in reversed(range(len(steps))):
        i, f, g, o, c, c_prev = (steps[t][k] for k in ("i", "f", "g", "o", "c", "c_prev"))
        dh = dhs[:, t] + dh_next
        dc = dc_next + dh * o * (1 - c**2)
        da = np.hstack(
            [
                dc * g * i * (1 - i),
                dc * c_prev * f * (1 - f),
                dc * i * (1 - g**2),
                dh * np.tanh(c) * o * (1 - o),
            ]
        )
        dW, dU, db = da.T @ steps[t]["x"], da.T @ steps[t]["h_prev"], da.sum(0)
        dxs[:, t], dh_next, dc_next = da @ params["weight_ih"], da @ params["weight_hh"], dc * f
    return dict(c0=dc_next, h0=dh_next, xs=dxs, weight_ih=dW, weight_hh=dU, bias_ih=db, bias_hh=db)


# %% lstm_backward: the two states exchanged
def lstm_backward(dhs, steps, params):
    out, dxs = dict.fromkeys(params, 0), []
    dh = dc = np.zeros_like(dhs[:, 0])
    for t, step in reversed(list(enumerate(steps))):
        g = lstm_step_backward(dhs[:, t] + dh, dc, step, params)
        dc, dh = g["h_prev"], g["c_prev"]
        out = {k: out[k] + g[k] for k in params}
        dxs.append(g["x"])
    return dict(out, c0=dc, h0=dh, xs=np.stack(dxs[::-1], axis=1))


# %% lstm_backward finite-differences: the whole sequence is run again for each entry
def lstm_backward(dhs, steps, params):
    xs = np.stack([s["x"] for s in steps], axis=1)
    given = dict(params, xs=xs, h0=steps[0]["h_prev"], c0=steps[0]["c_prev"])

    def loss(p):
        return np.sum(dhs * lstm_forward(p["xs"], p, p["h0"], p["c0"])[0])

    return {k: numerical_gradient(lambda v: loss(given | {k: v}), given[k]) for k in given}


# %% rnn_backward totals-not-zero: the sums start as a copy of the parameters
def rnn_backward(dhs, steps, params):
    out, dh, dxs = dict(params), 0, []
    for t in reversed(range(len(steps))):
        g = rnn_step_backward(dh + dhs[:, t], steps[t], params)
        dh, dxs = g["h_prev"], [g["x"], *dxs]
        out = {k: out[k] + g[k] for k in out}
    return dict(out, h0=dh, xs=np.stack(dxs, axis=1))
