"""The text, the skeleton and the reference answers of a peephole LSTM exercise."""

# %% [markdown] en
# # Gates that see the cell
#
# An LSTM's gates read only $x_t$ and $h_{t-1}$, so when the output gate is shut they cannot tell what
# the cell holds. **Peepholes** give each gate one more weight for each unit, straight from the cell:
#
# $$i = \sigma(z_i + p_i \odot c_{t-1}) \qquad f = \sigma(z_f + p_f \odot c_{t-1})$$
#
# $$c_t = f \odot c_{t-1} + i \odot \tanh z_g$$
#
# $$o = \sigma(z_o + p_o \odot c_t) \qquad h_t = o \odot \tanh c_t$$
#
# `sums` holds the four usual sums $z$ under the keys `i`, `f`, `g` and `o`. They and `c_prev` are (N, H).
# `peep` holds `p_i`, `p_f` and `p_o`, each (H,). Return $(h_t, c_t)$.

# %% [markdown] id
# # Gerbang yang melihat sel
#
# Gerbang LSTM hanya membaca $x_t$ dan $h_{t-1}$, sehingga saat gerbang output tertutup, isi sel tidak
# terlihat olehnya. **Peephole** memberi setiap gerbang satu bobot tambahan per unit, langsung dari sel:
#
# $$i = \sigma(z_i + p_i \odot c_{t-1}) \qquad f = \sigma(z_f + p_f \odot c_{t-1})$$
#
# $$c_t = f \odot c_{t-1} + i \odot \tanh z_g$$
#
# $$o = \sigma(z_o + p_o \odot c_t) \qquad h_t = o \odot \tanh c_t$$
#
# `sums` berisi keempat praaktivasi $z$ dengan kunci `i`, `f`, `g`, dan `o`. Keempatnya dan `c_prev`
# berbentuk (N, H). `peep` berisi `p_i`, `p_f`, dan `p_o`, masing-masing (H,). Kembalikan $(h_t, c_t)$.

# %% setup
from lstmkit.authoring.lesson import grader

# %%
import numpy as np
from scipy.special import expit as sigmoid

NAME = ""
STUDENT_ID = ""


# %%
def peephole_step(sums: dict, c_prev: np.ndarray, peep: dict) -> tuple[np.ndarray, np.ndarray]:
    # en: TODO: the five equations. Mind which c each gate sees.
    # id: TODO: kelima persamaan. Perhatikan c mana yang dilihat tiap gerbang.
    i = sigmoid(sums["i"] + peep["p_i"] * c_prev)  # SOLUTION
    f = sigmoid(sums["f"] + peep["p_f"] * c_prev)  # SOLUTION
    c = f * c_prev + i * np.tanh(sums["g"])  # SOLUTION
    o = sigmoid(sums["o"] + peep["p_o"] * c)  # SOLUTION
    h = o * np.tanh(c)  # SOLUTION
    return h, c


# %%
grader.check("peephole_step")

# %%
grader.check_submission()
