# %% [markdown] id
# # Lapisan dense
#
# Ganti setiap `...` dengan jawaban Anda, lalu jalankan sel pemeriksaan di bawahnya.

# %%
import numpy as np

# %% [markdown] id
# ### Soal 1: `dense`
#
# `x` berbentuk (N, D), `weight` (H, D), dan `bias` (H,). Kembalikan $z = x W^\top + b$ dan $a = \tanh z$.


# %%
def dense(x: np.ndarray, weight: np.ndarray, bias: np.ndarray) -> tuple:
    z = x @ weight.T + bias  # SOLUTION
    a = np.tanh(z)  # SOLUTION
    return z, a


# %% [markdown] id
# ### Soal 2: `parameter_count`
#
# Berapa banyak parameter lapisan ini jika D = 20 dan H = 8?

# %%
parameter_count = 8 * 20 + 8  # SOLUTION

# %% [markdown] id
# ### Soal 3: `without_tanh`
#
# Tanpa tanh, apakah dua lapisan berurutan (a) lebih kuat daripada satu, atau (b) sama saja? Tulis hurufnya.

# %%
without_tanh = "b"  # SOLUTION

# %% staff
# Mahasiswa tidak pernah melihat sel staff maupun isi baris bertanda SOLUTION.
from lstmkit.authoring.staff import mistake, question


@question("dense", points=70)
def inputs(rng: np.random.Generator, n: int, d: int, h: int) -> tuple:  # ukuran dipilih oleh kit
    return rng.normal(size=(n, d)), rng.normal(size=(h, d)), rng.normal(size=h)


@mistake("dense", "bias ditambahkan setelah tanh, padahal seharusnya sebelumnya")
def bias_outside(x: np.ndarray, weight: np.ndarray, bias: np.ndarray) -> tuple:
    return x @ weight.T + bias, np.tanh(x @ weight.T) + bias


question("parameter_count", points=20)
question("without_tanh", points=10, choices="ab")
