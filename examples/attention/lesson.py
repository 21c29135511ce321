# %% [markdown] en
# # Scaled dot-product attention
#
# An LSTM squeezes the past into one state. Attention looks at every step again, and takes a weighted mean.
# Replace each `...` with your answer, in NumPy, then run the check below it.

# %%
import numpy as np

# %% [markdown] en
# ### Question 1: `attention`
#
# `queries` is (M, D), `keys` is (T, D) and `values` is (T, E). Each query scores every key, and a softmax
# turns its T scores into weights that add up to 1:
#
# $$A = \mathrm{softmax}\left(Q K^\top / \sqrt{D}\right) \qquad Y = A V$$
#
# Return `(output, weights)`: $Y$, of shape (M, E), and $A$, of shape (M, T).


# %%
def attention(queries: np.ndarray, keys: np.ndarray, values: np.ndarray) -> tuple:
    scores = queries @ keys.T / np.sqrt(queries.shape[1])  # SOLUTION
    weights = np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)  # SOLUTION
    output = weights @ values  # SOLUTION
    return output, weights


# %% [markdown] en
# ### Question 2: `first_weight`
#
# A query is (1, 1, 1, 1). The two keys are (1, 1, 1, 1) and (0, 0, 0, 0). What weight does the first key get?
# Work it out by hand, to three significant digits.

# %%
first_weight = np.exp(2) / (np.exp(2) + 1)  # SOLUTION

# %% staff
from lstmkit.authoring.staff import equivalent, mistake, question


@question("attention", points=80, lesson="https://arxiv.org/abs/1706.03762")
def inputs(rng: np.random.Generator, m: int, t: int, d: int, e: int) -> tuple:
    return rng.normal(size=(m, d)), rng.normal(size=(t, d)), rng.normal(size=(t, e))


@mistake("attention", "the scores are not scaled, so the weights are too sharp")
def not_scaled(queries: np.ndarray, keys: np.ndarray, values: np.ndarray) -> tuple:
    return attention(queries * np.sqrt(queries.shape[1]), keys, values)


@mistake("attention", "the softmax runs over the queries, but each query's weights must add up to 1")
def softmax_over_queries(queries: np.ndarray, keys: np.ndarray, values: np.ndarray) -> tuple:
    powers = np.exp(queries @ keys.T / np.sqrt(queries.shape[1]))
    weights = powers / powers.sum(axis=0)
    return weights @ values, weights


question("first_weight", points=20)
equivalent("attention: *np.sqrt(keys.shape[1])", "Queries and keys have the same size D.")
