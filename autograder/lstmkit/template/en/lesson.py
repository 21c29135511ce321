# %% [markdown] en
# # A dense layer
#
# Replace each `...` with your answer, then run the check below it.

# %%
import numpy as np

# %% [markdown] en
# ### Question 1: `dense`
#
# `x` is (N, D), `weight` is (H, D) and `bias` is (H,). Return $z = x W^\top + b$ and $a = \tanh z$.


# %%
def dense(x: np.ndarray, weight: np.ndarray, bias: np.ndarray) -> tuple:
    z = x @ weight.T + bias  # SOLUTION
    a = np.tanh(z)  # SOLUTION
    return z, a


# %% [markdown] en
# ### Question 2: `parameter_count`
#
# How many parameters has the layer when D = 20 and H = 8?

# %%
parameter_count = 8 * 20 + 8  # SOLUTION

# %% [markdown] en
# ### Question 3: `without_tanh`
#
# Without tanh, two layers in a row are (a) more powerful than one, or (b) no more powerful? Give the letter.

# %%
without_tanh = "b"  # SOLUTION

# %% staff
# Students never see a staff cell, nor what a SOLUTION line computes.
from lstmkit.authoring.staff import mistake, question


@question("dense", points=70)
def inputs(rng: np.random.Generator, n: int, d: int, h: int) -> tuple:  # the kit picks the sizes
    return rng.normal(size=(n, d)), rng.normal(size=(h, d)), rng.normal(size=h)


@mistake("dense", "the bias is added after tanh, but it belongs inside")
def bias_outside(x: np.ndarray, weight: np.ndarray, bias: np.ndarray) -> tuple:
    return x @ weight.T + bias, np.tanh(x @ weight.T) + bias


question("parameter_count", points=20)
question("without_tanh", points=10, choices="ab")
