"""Made-up answers with one slip each. tests/suites/test_slips.py holds the mark that each is due."""


# %% regu_forward reshape-for-transpose: the list of steps reshaped
def regu_forward(xs, params, c0=None):
    c, hs = np.zeros((len(xs), len(params["b_g"]))) if c0 is None else c0, []
    for t in range(xs.shape[1]):
        h, c = regu_step(xs[:, t], c, params)
        hs.append(h)
    return np.array(hs).reshape(len(xs), len(hs), -1)


# %% final_states directions-exchanged: the reverse state on top
def final_states(ys, lengths):
    ahead, behind = np.split(ys, 2, axis=2)
    return np.stack([behind[:, 0], ahead[np.arange(len(ys)), lengths - 1]])


# %% bilstm_param_count: one upper layer too many
def bilstm_param_count(input_size, hidden_size, num_layers):
    upper = lstm_param_count(2 * hidden_size, hidden_size)
    return 2 * (lstm_param_count(input_size, hidden_size) + num_layers * upper)


# %% gru_param_count: one matrix outside the bracket
def gru_param_count(input_size, hidden_size):
    return 3 * (hidden_size * input_size + 2 * hidden_size) + hidden_size**2
