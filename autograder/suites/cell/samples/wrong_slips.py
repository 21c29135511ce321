"""Made-up answers with one slip each. tests/suites/test_slips.py holds the mark that each is due."""


# %% lstm_state forget-flipped: what is forgotten is taken away
def lstm_state(gates, c_prev):
    c = c_prev - gates["f"] * c_prev + gates["i"] * gates["g"]
    return gates["o"] * np.tanh(c), c


# %% lstm_state outputs-swapped: the cell first
def lstm_state(gates, c_prev):
    c = gates["i"] * gates["g"] + c_prev * gates["f"]
    return c, np.tanh(c) * gates["o"]


# %% lstm_param_count: the recurrent matrix counted as H
def lstm_param_count(input_size, hidden_size):
    return 4 * (hidden_size * input_size + hidden_size * 3 + 2 * hidden_size)


# %% marker_effect: the norm over time
def marker_effect(xs, params, step):
    blank = xs.copy()
    blank[:, step] = 0
    return np.linalg.norm(lstm_forward(xs, params)[1] - lstm_forward(blank, params)[1], axis=1)
