"""Made-up right answers. Each cell goes after the reference answers, and must get full marks."""


# %% one product for both terms
def rnn_step(x, h, p):
    weight = np.hstack([p["weight_ih"], p["weight_hh"]])
    return np.tanh(np.hstack([x, h]) @ weight.T + p["bias_ih"] + p["bias_hh"])
