"""Made-up answers with one slip each. tests/suites/test_slips.py holds the mark that each is due."""


# %% rnn_step_backward: a plus in the slope
def rnn_step_backward(dh, step, params):
    dz = dh * (1 + step["h"] ** 2)
    grads = dict(h_prev=dz @ params["weight_hh"], x=dz @ params["weight_ih"], bias_ih=dz.sum(0))
    return dict(grads, weight_ih=dz.T @ step["x"], weight_hh=dz.T @ step["h_prev"], bias_hh=dz.sum(0))


# %% rnn_backward totals-not-zero: ones_like
def rnn_backward(dhs, steps, params):
    out, dh, dxs = {k: np.ones_like(v) for k, v in params.items()}, 0, []
    for t in reversed(range(len(steps))):
        g = rnn_step_backward(dh + dhs[:, t], steps[t], params)
        dh, dxs = g["h_prev"], [g["x"], *dxs]
        out = {k: out[k] + g[k] for k in out}
    return dict(out, h0=dh, xs=np.stack(dxs, axis=1))


# %% gradient_by_distance ordered-by-step: the far end first
def gradient_by_distance(backward, steps, params):
    dhs = np.stack([0 * s["h"] + (s is steps[-1]) for s in steps], axis=1)
    return np.linalg.norm(backward(dhs, steps, params)["xs"], axis=-1).mean(axis=0)


# %% clip_gradients: max for min
def clip_gradients(grads, max_norm):
    norm = np.sqrt(sum((g**2).sum() for g in grads.values()))
    return {k: g * max(1, max_norm / norm) for k, g in grads.items()}
