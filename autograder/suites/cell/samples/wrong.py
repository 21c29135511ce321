"""Made-up wrong answers. Each cell goes after the reference answers; its header says what it must be told."""


# %% lstm_forward gate-order: i, f, o, g in the loop
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        z = (
            xs[:, t] @ params["weight_ih"].T
            + h @ params["weight_hh"].T
            + params["bias_ih"]
            + params["bias_hh"]
        )
        i, f, o, g = np.split(z, 4, axis=1)
        c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
        h = sigmoid(o) * np.tanh(c)
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_gates gate-order: i, g, f, o
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
    i, g, f, o = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f), "g": np.tanh(g), "o": sigmoid(o)}


# %% split_gates gate-order: i, g, o, f
def split_gates(stacked):
    return dict(zip("igof", np.split(stacked, 4)))


# %% split_gates gate-order: i, o, f, g
def split_gates(stacked):
    return dict(zip("iofg", np.split(stacked, 4)))


# %% split_gates gate-order: i, o, g, f
def split_gates(stacked):
    return dict(zip("iogf", np.split(stacked, 4)))


# %% lstm_forward gate-order: f, i, g, o in the loop
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        z = (
            xs[:, t] @ params["weight_ih"].T
            + h @ params["weight_hh"].T
            + params["bias_ih"]
            + params["bias_hh"]
        )
        f, i, g, o = np.split(z, 4, axis=1)
        c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
        h = sigmoid(o) * np.tanh(c)
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_gates gate-order: f, i, o, g
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
    f, i, o, g = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f), "g": np.tanh(g), "o": sigmoid(o)}


# %% lstm_gates gate-order: f, g, i, o
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
    f, g, i, o = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f), "g": np.tanh(g), "o": sigmoid(o)}


# %% split_gates gate-order: f, g, o, i
def split_gates(stacked):
    return dict(zip("fgoi", np.split(stacked, 4)))


# %% split_gates gate-order: f, o, i, g
def split_gates(stacked):
    return dict(zip("foig", np.split(stacked, 4)))


# %% split_gates gate-order: f, o, g, i
def split_gates(stacked):
    return dict(zip("fogi", np.split(stacked, 4)))


# %% split_gates gate-order: g, i, f, o
def split_gates(stacked):
    return dict(zip("gifo", np.split(stacked, 4)))


# %% split_gates gate-order: g, i, o, f
def split_gates(stacked):
    return dict(zip("giof", np.split(stacked, 4)))


# %% split_gates gate-order: g, f, i, o
def split_gates(stacked):
    return dict(zip("gfio", np.split(stacked, 4)))


# %% split_gates gate-order: g, f, o, i
def split_gates(stacked):
    return dict(zip("gfoi", np.split(stacked, 4)))


# %% split_gates gate-order: g, o, i, f
def split_gates(stacked):
    return dict(zip("goif", np.split(stacked, 4)))


# %% split_gates gate-order: g, o, f, i
def split_gates(stacked):
    return dict(zip("gofi", np.split(stacked, 4)))


# %% split_gates gate-order: o, i, f, g
def split_gates(stacked):
    return dict(zip("oifg", np.split(stacked, 4)))


# %% split_gates gate-order: o, i, g, f
def split_gates(stacked):
    return dict(zip("oigf", np.split(stacked, 4)))


# %% split_gates gate-order: o, f, i, g
def split_gates(stacked):
    return dict(zip("ofig", np.split(stacked, 4)))


# %% split_gates gate-order: o, f, g, i
def split_gates(stacked):
    return dict(zip("ofgi", np.split(stacked, 4)))


# %% split_gates gate-order: o, g, i, f
def split_gates(stacked):
    return dict(zip("ogif", np.split(stacked, 4)))


# %% split_gates gate-order: o, g, f, i
def split_gates(stacked):
    return dict(zip("ogfi", np.split(stacked, 4)))


# %% split_gates blocks-interleaved: every fourth row
def split_gates(stacked):
    return {name: stacked[k::4] for k, name in enumerate("ifgo")}


# %% sigmoid sigmoid-sign: no minus
def sigmoid(z):
    return 1 / (1 + np.exp(z))


# %% sigmoid sigmoid-brackets: no brackets
def sigmoid(z):
    return 1 / 1 + np.exp(-z)


# %% lstm_gates one-bias: only bias_ih
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"]
    i, f, g, o = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f), "g": np.tanh(g), "o": sigmoid(o)}


# %% lstm_gates no-bias: neither bias
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T
    i, f, g, o = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f), "g": np.tanh(g), "o": sigmoid(o)}


# %% lstm_gates bias-repeated: bias_ih twice
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_ih"]
    i, f, g, o = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f), "g": np.tanh(g), "o": sigmoid(o)}


# %% lstm_gates candidate-sigmoid: a sigmoid on all four
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
    i, f, g, o = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f), "g": sigmoid(g), "o": sigmoid(o)}


# %% lstm_gates candidate-sigmoid: tanh on i and a sigmoid on g
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
    i, f, g, o = np.split(z, 4, axis=1)
    return {"i": np.tanh(i), "f": sigmoid(f), "g": sigmoid(g), "o": sigmoid(o)}


# %% lstm_gates candidate-not-squashed: g as it is
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
    i, f, g, o = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f), "g": g, "o": sigmoid(o)}


# %% lstm_gates gates-not-squashed: no sigmoid
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
    i, f, g, o = np.split(z, 4, axis=1)
    return {"i": i, "f": f, "g": np.tanh(g), "o": o}


# %% lstm_gates forget-bias-added: as at initialisation
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
    i, f, g, o = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f + 1.0), "g": np.tanh(g), "o": sigmoid(o)}


# %% lstm_gates recurrent-not-transposed: h times U
def lstm_gates(x, h_prev, params):
    W, U = split_gates(params["weight_ih"]), split_gates(params["weight_hh"])
    b = split_gates(params["bias_ih"] + params["bias_hh"])
    z = {k: x @ W[k].T + h_prev @ U[k] + b[k] for k in "ifgo"}
    return {k: np.tanh(z[k]) if k == "g" else sigmoid(z[k]) for k in z}


# %% lstm_gates shared-weights: the forget gate's line copied
def lstm_gates(x, h_prev, params):
    W, U = split_gates(params["weight_ih"]), split_gates(params["weight_hh"])
    b = split_gates(params["bias_ih"] + params["bias_hh"])
    z = {k: x @ W["f"].T + h_prev @ U["f"].T + b["f"] for k in "ifgo"}
    return {k: np.tanh(z[k]) if k == "g" else sigmoid(z[k]) for k in z}


# %% lstm_gates reshape-for-transpose: each block
def lstm_gates(x, h_prev, params):
    W, U = split_gates(params["weight_ih"]), split_gates(params["weight_hh"])
    b = split_gates(params["bias_ih"] + params["bias_hh"])
    z = {k: x @ W[k].reshape(x.shape[1], -1) + h_prev @ U[k].T + b[k] for k in "ifgo"}
    return {k: np.tanh(z[k]) if k == "g" else sigmoid(z[k]) for k in z}


# %% lstm_gates concat-order: [x, h] against weights for [h, x]
def lstm_gates(x, h_prev, params):
    W, U = split_gates(params["weight_ih"]), split_gates(params["weight_hh"])
    b = split_gates(params["bias_ih"] + params["bias_hh"])
    z = {k: np.hstack([x, h_prev]) @ np.hstack([U[k], W[k]]).T + b[k] for k in "ifgo"}
    return {k: np.tanh(z[k]) if k == "g" else sigmoid(z[k]) for k in z}


# %% lstm_gates concat-order: [h, x] against weights for [x, h]
def lstm_gates(x, h_prev, params):
    W, U = split_gates(params["weight_ih"]), split_gates(params["weight_hh"])
    b = split_gates(params["bias_ih"] + params["bias_hh"])
    z = {k: np.hstack([h_prev, x]) @ np.hstack([W[k], U[k]]).T + b[k] for k in "ifgo"}
    return {k: np.tanh(z[k]) if k == "g" else sigmoid(z[k]) for k in z}


# %% lstm_gates gate-order one-bias: both at once
def lstm_gates(x, h_prev, params):
    z = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_hh"]
    f, i, g, o = np.split(z, 4, axis=1)
    return {"i": sigmoid(i), "f": sigmoid(f), "g": np.tanh(g), "o": sigmoid(o)}


# %% lstm_state no-output-tanh: h = o c
def lstm_state(gates, c_prev):
    c = gates["f"] * c_prev + gates["i"] * gates["g"]
    h = gates["o"] * c
    return h, c


# %% lstm_state stale-cell: the old c
def lstm_state(gates, c_prev):
    c = gates["f"] * c_prev + gates["i"] * gates["g"]
    h = gates["o"] * np.tanh(c_prev)
    return h, c


# %% lstm_state outputs-swapped: c first
def lstm_state(gates, c_prev):
    c = gates["f"] * c_prev + gates["i"] * gates["g"]
    h = gates["o"] * np.tanh(c)
    return c, h


# %% lstm_state input-added: a plus for a product
def lstm_state(gates, c_prev):
    c = gates["f"] * c_prev + gates["i"] + gates["g"]
    h = gates["o"] * np.tanh(c)
    return h, c


# %% lstm_state tanh-stored: c is squashed
def lstm_state(gates, c_prev):
    c = np.tanh(gates["f"] * c_prev + gates["i"] * gates["g"])
    h = gates["o"] * c
    return h, c


# %% lstm_state output-squashed-twice: a second sigmoid
def lstm_state(gates, c_prev):
    c = gates["f"] * c_prev + gates["i"] * gates["g"]
    h = sigmoid(gates["o"]) * np.tanh(c)
    return h, c


# %% lstm_state no-output-tanh outputs-swapped: both at once
def lstm_state(gates, c_prev):
    c = gates["f"] * c_prev + gates["i"] * gates["g"]
    h = gates["o"] * c
    return c, h


# %% lstm_forward one-bias: in the loop
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        z = xs[:, t] @ params["weight_ih"].T + h @ params["weight_hh"].T + params["bias_hh"]
        i, f, g, o = np.split(z, 4, axis=1)
        c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
        h = sigmoid(o) * np.tanh(c)
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward no-output-tanh candidate-sigmoid: both in the loop
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        z = (
            xs[:, t] @ params["weight_ih"].T
            + h @ params["weight_hh"].T
            + params["bias_ih"]
            + params["bias_hh"]
        )
        i, f, g, o = np.split(z, 4, axis=1)
        c = sigmoid(f) * c + sigmoid(i) * sigmoid(g)
        h = sigmoid(o) * c
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward forget-on-hidden: f times h
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        z = (
            xs[:, t] @ params["weight_ih"].T
            + h @ params["weight_hh"].T
            + params["bias_ih"]
            + params["bias_hh"]
        )
        i, f, g, o = np.split(z, 4, axis=1)
        c = sigmoid(f) * h + sigmoid(i) * np.tanh(g)
        h = sigmoid(o) * np.tanh(c)
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward cell-overwritten: one name for both
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        h, c = lstm_state(lstm_gates(xs[:, t], h, params), c)
        c = h
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward outputs-swapped: unpacked as c, h
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        c, h = lstm_state(lstm_gates(xs[:, t], h, params), c)
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward state-not-carried: never updated
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        h_t, c_t = lstm_state(lstm_gates(xs[:, t], h, params), c)
        hs.append(h_t)
        cs.append(c_t)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward state-not-carried: only h is updated
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        h, c_t = lstm_state(lstm_gates(xs[:, t], h, params), c)
        hs.append(h)
        cs.append(c_t)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward state-not-carried: the new c is thrown away
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        h, _ = lstm_state(lstm_gates(xs[:, t], h, params), c)
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward initial-state-ignored: always zeros
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h, c = np.zeros((N, H)), np.zeros((N, H))
    hs, cs = [], []
    for t in range(T):
        h, c = lstm_state(lstm_gates(xs[:, t], h, params), c)
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward time-major: stacked on the first axis
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        h, c = lstm_state(lstm_gates(xs[:, t], h, params), c)
        hs.append(h)
        cs.append(c)
    return np.array(hs), np.array(cs)


# %% lstm_forward time-major initial-state-ignored: both at once
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = c = np.zeros((N, H))
    hs, cs = [], []
    for t in range(T):
        h, c = lstm_state(lstm_gates(xs[:, t], h, params), c)
        hs.append(h)
        cs.append(c)
    return np.array(hs), np.array(cs)


# %% lstm_forward reshape-for-transpose: the result
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        h, c = lstm_state(lstm_gates(xs[:, t], h, params), c)
        hs.append(h)
        cs.append(c)
    return np.array(hs).reshape(N, T, H), np.array(cs).reshape(N, T, H)


# %% lstm_forward steps-aliased: c changed in place
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        gates = lstm_gates(xs[:, t], h, params)
        c *= gates["f"]
        c += gates["i"] * gates["g"]
        h = gates["o"] * np.tanh(c)
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward stored-too-early: appended first
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        hs.append(h)
        cs.append(c)
        h, c = lstm_state(lstm_gates(xs[:, t], h, params), c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward integer-buffer: np.full with a whole number
def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = np.full((N, T, H), 0), np.full((N, T, H), 0)
    for t in range(T):
        h, c = lstm_state(lstm_gates(xs[:, t], h, params), c)
        hs[:, t], cs[:, t] = h, c
    return hs, cs


# %% lstm_forward batch-recurrence: xs read as time first
def lstm_forward(xs, params, h0=None, c0=None):
    T, N, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h = np.zeros((N, H)) if h0 is None else h0
    c = np.zeros((N, H)) if c0 is None else c0
    hs, cs = [], []
    for t in range(T):
        h, c = lstm_state(lstm_gates(xs[t], h, params), c)
        hs.append(h)
        cs.append(c)
    return np.array(hs), np.array(cs)


# %% lstm_forward state-not-reset: kept between calls
memory = {}


def lstm_forward(xs, params, h0=None, c0=None):
    N, T, H = len(xs), xs.shape[1], params["weight_hh"].shape[1]
    h, c = (h0, c0) if h0 is not None else memory.get((N, H), np.zeros((2, N, H)))
    hs, cs = [], []
    for t in range(T):
        h, c = lstm_state(lstm_gates(xs[:, t], h, params), c)
        memory[N, H] = h, c
        hs.append(h)
        cs.append(c)
    return np.stack(hs, axis=1), np.stack(cs, axis=1)


# %% lstm_forward state-not-reset: kept between samples
def lstm_forward(xs, params, h0=None, c0=None):
    hs, cs = np.zeros((2, *xs.shape[:2], params["weight_hh"].shape[1]))
    h = c = np.zeros((1, hs.shape[2]))
    for n in range(len(xs)):
        if h0 is not None:
            h, c = h0[n : n + 1], c0[n : n + 1]
        for t in range(xs.shape[1]):
            h, c = lstm_state(lstm_gates(xs[n : n + 1, t], h, params), c)
            hs[n, t], cs[n, t] = h[0], c[0]
    return hs, cs


# %% concat_form concat-order: torch's order
def concat_form(params):
    W = split_gates(np.hstack([params["weight_ih"], params["weight_hh"]]))
    return W, split_gates(params["bias_ih"] + params["bias_hh"])


# %% concat_form one-bias: only bias_ih
def concat_form(params):
    W = split_gates(np.hstack([params["weight_hh"], params["weight_ih"]]))
    return W, split_gates(params["bias_ih"])


# %% concat_form concat-transposed: as in Keras
def concat_form(params):
    W = split_gates(np.hstack([params["weight_hh"], params["weight_ih"]]))
    return {k: w.T for k, w in W.items()}, split_gates(params["bias_ih"] + params["bias_hh"])


# %% rnn_param_count one-bias: the textbook's
def rnn_param_count(d, h):
    return h * (d + h + 1)


# %% rnn_param_count recurrent-uncounted: a dense layer
def rnn_param_count(d, h):
    return h * d + 2 * h


# %% rnn_param_count sizes-exchanged: d for h
def rnn_param_count(d, h):
    return d * (d + h + 2)


# %% lstm_param_count three-blocks: three gates
def lstm_param_count(d, h):
    return 3 * h * (d + h + 2)


# %% lstm_param_count one-block: as the RNN
def lstm_param_count(d, h):
    return rnn_param_count(d, h)


# %% lstm_param_count three-blocks one-bias: both at once
def lstm_param_count(d, h):
    return 3 * h * (d + h + 1)


# %% lstm_param_count no-bias: weights only
def lstm_param_count(d, h):
    return 4 * h * (d + h)


# %% textbook_param_count two-biases: as torch counts
def textbook_param_count(m, n, k):
    return lstm_param_count(m, n) + (n + 1) * k


# %% textbook_param_count dense-uncounted: the layer alone
def textbook_param_count(m, n, k):
    return (m + n + 1) * 4 * n


# %% marker_effect no-counterfactual: the size of c
def marker_effect(xs, params, step):
    return np.linalg.norm(lstm_forward(xs, params)[1], axis=2)


# %% marker_effect effect-on-hidden: the first trace
def marker_effect(xs, params, step):
    blank = xs.copy()
    blank[:, step] = 0
    a, b = lstm_forward(xs, params)[0], lstm_forward(blank, params)[0]
    return np.linalg.norm(a - b, axis=2)


# %% marker_effect wrong-blank: the first axis
def marker_effect(xs, params, step):
    blank = xs.copy()
    blank[step] = 0
    a, b = lstm_forward(xs, params)[1], lstm_forward(blank, params)[1]
    return np.linalg.norm(a - b, axis=2)


# %% marker_effect wrong-norm: no root
def marker_effect(xs, params, step):
    blank = xs.copy()
    blank[:, step] = 0
    a, b = lstm_forward(xs, params)[1], lstm_forward(blank, params)[1]
    return ((a - b) ** 2).sum(axis=2)


# %% hold_marker: nothing changed
def hold_marker(params):
    return params


# %% hold_marker: only the forget gate, wide open
def hold_marker(params):
    params["bias_ih"][3:6] += 10
    return params


# %% hold_marker: the weights changed
def hold_marker(params):
    params["bias_ih"][3:6] += 10
    params["weight_hh"] *= 0
    return params


# %% sigmoid: clipped at 5
def sigmoid(z):
    return 1 / (1 + np.exp(-np.clip(z, -5, 5)))


# %% lstm_state: the two gates coupled
def lstm_state(gates, c_prev):
    c = gates["f"] * c_prev + (1 - gates["f"]) * gates["g"]
    h = gates["o"] * np.tanh(c)
    return h, c


# %% lstm_state: c clipped
def lstm_state(gates, c_prev):
    c = np.clip(gates["f"] * c_prev + gates["i"] * gates["g"], -5, 5)
    h = gates["o"] * np.tanh(c)
    return h, c


# %% lstm_forward: only zeros
def lstm_forward(xs, params, h0=None, c0=None):
    zeros = np.zeros((*xs.shape[:2], params["weight_hh"].shape[1]))
    return zeros, zeros


# %% lstm_state gates-exchanged: i on the old state
def lstm_state(gates, c_prev):
    c = gates["i"] * c_prev + gates["f"] * gates["g"]
    return gates["o"] * np.tanh(c), c


# %% lstm_state forget-flipped: f is the share that is forgotten
def lstm_state(gates, c_prev):
    c = (1 - gates["f"]) * c_prev + gates["i"] * gates["g"]
    return gates["o"] * np.tanh(c), c


# %% marker_effect copy-missing: a second name for xs
def marker_effect(xs, params, step):
    without = xs
    without[:, step] = 0
    return np.linalg.norm(lstm_forward(xs, params)[1] - lstm_forward(without, params)[1], axis=2)
