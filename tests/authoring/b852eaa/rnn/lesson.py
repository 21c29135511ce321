"""The text, the skeleton and the reference answers. Students never see the lines marked as solutions."""

# %% [markdown] en
# # One step of a plain RNN
#
# A plain RNN makes its new state from the input and the state before:
#
# $$h_t = \tanh(W x_t + b_{ih} + U h_{t-1} + b_{hh})$$
#
# `x` is (N, D) and `h_prev` is (N, H). `params` holds `weight_ih` (H, D), `weight_hh` (H, H), and
# `bias_ih` and `bias_hh` (H,). Return $h_t$, of shape (N, H).

# %% [markdown] id
# # Satu langkah RNN biasa
#
# RNN biasa membentuk state baru dari masukan dan state sebelumnya:
#
# $$h_t = \tanh(W x_t + b_{ih} + U h_{t-1} + b_{hh})$$
#
# `x` berbentuk (N, D) dan `h_prev` berbentuk (N, H). `params` berisi `weight_ih` (H, D), `weight_hh` (H, H),
# serta `bias_ih` dan `bias_hh` (H,). Kembalikan $h_t$, yang berbentuk (N, H).

# %% setup
from lstmkit.authoring.lesson import grader

# %%
import numpy as np

NAME = ""
STUDENT_ID = ""


# %%
def rnn_step(x: np.ndarray, h_prev: np.ndarray, params: dict) -> np.ndarray:
    # en: TODO: the two terms, then the new state.
    # id: TODO: kedua suku, lalu state yang baru.
    from_input = x @ params["weight_ih"].T + params["bias_ih"]  # SOLUTION
    from_state = h_prev @ params["weight_hh"].T + params["bias_hh"]  # SOLUTION
    return np.tanh(from_input + from_state)  # SOLUTION


# %%
grader.check("rnn_step")

# %%
grader.check_submission()
