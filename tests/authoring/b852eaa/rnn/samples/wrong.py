"""Made-up wrong answers. A header names the question, then the mistakes that the student must be told."""


# %% rnn_step not-squashed: no tanh
def rnn_step(x, h, p):
    return x @ p["weight_ih"].T + h @ p["weight_hh"].T + p["bias_ih"] + p["bias_hh"]
