"""Made-up wrong answers for one step. Each header says what its answer must be told."""


# %% rnn_step_backward activation-twice: tanh of the saved h
def rnn_step_backward(dh, step, params):
    da = dh * (1 - np.tanh(step["h"]) ** 2)
    return dict(
        h_prev=da @ params["weight_hh"],
        x=da @ params["weight_ih"],
        weight_ih=da.T @ step["x"],
        weight_hh=da.T @ step["h_prev"],
        bias_ih=da.sum(0),
        bias_hh=da.sum(0),
    )


# %% rnn_step_backward slope-omitted: no slope
def rnn_step_backward(dh, step, params):
    da = dh
    return dict(
        h_prev=da @ params["weight_hh"],
        x=da @ params["weight_ih"],
        weight_ih=da.T @ step["x"],
        weight_hh=da.T @ step["h_prev"],
        bias_ih=da.sum(0),
        bias_hh=da.sum(0),
    )


# %% rnn_step_backward square-forgotten: 1 - h
def rnn_step_backward(dh, step, params):
    da = dh * (1 - step["h"])
    return dict(
        h_prev=da @ params["weight_hh"],
        x=da @ params["weight_ih"],
        weight_ih=da.T @ step["x"],
        weight_hh=da.T @ step["h_prev"],
        bias_ih=da.sum(0),
        bias_hh=da.sum(0),
    )


# %% rnn_step_backward square-misplaced: (1 - h) squared
def rnn_step_backward(dh, step, params):
    da = dh * (1 - step["h"]) ** 2
    return dict(
        h_prev=da @ params["weight_hh"],
        x=da @ params["weight_ih"],
        weight_ih=da.T @ step["x"],
        weight_hh=da.T @ step["h_prev"],
        bias_ih=da.sum(0),
        bias_hh=da.sum(0),
    )


# %% rnn_step_backward slope-of-old-state: the slope at h_prev
def rnn_step_backward(dh, step, params):
    da = dh * (1 - step["h_prev"] ** 2)
    return dict(
        h_prev=da @ params["weight_hh"],
        x=da @ params["weight_ih"],
        weight_ih=da.T @ step["x"],
        weight_hh=da.T @ step["h_prev"],
        bias_ih=da.sum(0),
        bias_hh=da.sum(0),
    )


# %% rnn_step_backward transposed: the forward pass's transpose kept
def rnn_step_backward(dh, step, params):
    da = dh * (1 - step["h"] ** 2)
    return dict(
        h_prev=da @ params["weight_hh"].T,
        x=da @ params["weight_ih"],
        weight_ih=da.T @ step["x"],
        weight_hh=da.T @ step["h_prev"],
        bias_ih=da.sum(0),
        bias_hh=da.sum(0),
    )


# %% rnn_step_backward batch-averaged: the mean for the biases
def rnn_step_backward(dh, step, params):
    da = dh * (1 - step["h"] ** 2)
    return dict(
        h_prev=da @ params["weight_hh"],
        x=da @ params["weight_ih"],
        weight_ih=da.T @ step["x"],
        weight_hh=da.T @ step["h_prev"],
        bias_ih=da.mean(0),
        bias_hh=da.mean(0),
    )


# %% rnn_step_backward one-bias: zeros for the second bias
def rnn_step_backward(dh, step, params):
    da = dh * (1 - step["h"] ** 2)
    return dict(
        h_prev=da @ params["weight_hh"],
        x=da @ params["weight_ih"],
        weight_ih=da.T @ step["x"],
        weight_hh=da.T @ step["h_prev"],
        bias_ih=da.sum(0),
        bias_hh=np.zeros_like(params["bias_hh"]),
    )


# %% rnn_step_backward bias-halved: half for each bias
def rnn_step_backward(dh, step, params):
    da = dh * (1 - step["h"] ** 2)
    return dict(
        h_prev=da @ params["weight_hh"],
        x=da @ params["weight_ih"],
        weight_ih=da.T @ step["x"],
        weight_hh=da.T @ step["h_prev"],
        bias_ih=da.sum(0) / 2,
        bias_hh=da.sum(0) / 2,
    )


# %% lstm_step_backward cell-gradient-dropped: dc assigned anew
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward output-path-dropped: only the incoming dc
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward tanh-derivative: 1 - c squared
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - c**2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward activation-twice: on the candidate alone
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - np.tanh(g) ** 2), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward activation-twice: a helper that expects z
def dsigmoid(z):
    return np.exp(-z) / (1 + np.exp(-z)) ** 2


def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c)
    da = np.hstack([di * dsigmoid(i), df * dsigmoid(f), dg * (1 - g * g), do * dsigmoid(o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward activation-for-slope: the sigmoid of f
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df / (1 + np.exp(-f)), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward slopes-exchanged: the candidate treated as a gate
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * g * (1 - g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward gate-order: f, i, g, o
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c)
    da = np.hstack([df * f * (1 - f), di * i * (1 - i), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward gate-skipped: dc passed on whole
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward partial-cell-gradient: the argument and not the total
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    total = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = total * g, total * c_prev, total * i, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward factors-exchanged: each factor by itself
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * i, dc * c_prev, dc * g, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward stale-cell: tanh of c_prev
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c_prev) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c_prev)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward no-output-tanh: do from c
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * c
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward new-state-for-old: df from the new c
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c, dc * i, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward clipped-inside: dz kept within 10
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dh * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    np.clip(da, -10, 10, out=da)
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% lstm_step_backward: do from the gradient of c
def lstm_step_backward(dh, dc, step, params):
    x, h_prev, c_prev, i, f, g, o, c = (step[k] for k in "x h_prev c_prev i f g o c".split())
    dc = dc + dh * o * (1 - np.tanh(c) ** 2)
    di, df, dg, do = dc * g, dc * c_prev, dc * i, dc * np.tanh(c)
    da = np.hstack([di * i * (1 - i), df * f * (1 - f), dg * (1 - g * g), do * o * (1 - o)])
    grads = dict(c_prev=dc * f, h_prev=da @ params["weight_hh"], x=da @ params["weight_ih"])
    return grads | dict(weight_ih=da.T @ x, weight_hh=da.T @ h_prev, bias_ih=da.sum(0), bias_hh=da.sum(0))


# %% rnn_step_backward finite-differences: the checker does the work
def rnn_step_backward(dh, step, params):
    given = dict(params, x=step["x"], h_prev=step["h_prev"])

    def loss(p):
        z = p["x"] @ p["weight_ih"].T + p["h_prev"] @ p["weight_hh"].T + p["bias_ih"] + p["bias_hh"]
        return np.sum(dh * np.tanh(z))

    return {k: numerical_gradient(lambda v: loss(given | {k: v}), given[k]) for k in given}
