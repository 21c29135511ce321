"""The `gradients` assignment: its text in both languages, its skeleton and its reference answers."""

# %% [markdown] en
# # Backpropagation through time (BPTT)
#
# In `cell` you found the gates that remember by hand. Training finds them by following the gradient, and this
# time you will compute that gradient yourself<!-- with: lstm_backward -->: first for a plain RNN, then for
# the LSTM, until it agrees with torch's autograd<!-- end -->.
#
# <!-- with: plot_distances plot_recall -->Then you will put it to work. You will watch the gradient fade over
# 100 steps, and train both networks on a task that the LSTM learns and the RNN does not.
#
# **How to work**
#
# 1. Run the cells in order, starting with the set-up cell below. You need NumPy and Matplotlib.
# 2. At each `TODO`, replace `...` with your answer. Keep the names of the functions and the order of
#    their arguments. You may add lines and helper functions.
# 3. Run the `grader.check` cell under your answer. If something is wrong, it says what and where.
# 4. Before you hand in, run the last cell.
#
# Your work is marked on other sizes and values too, so read sizes from the arguments.
#
# **What is marked**
#
# - Write in NumPy. Python's own modules, SciPy and torch's plain arithmetic are allowed too. The marking
#   machine may lack other libraries.
# - A backward pass must use the chain rule, so finite differences earn no marks there. Nor does any answer in
#   which torch does the work, with autograd, a recurrent layer or `clip_grad_norm_`.
# - A single slip costs only a part of a question's points, and a wrong answer is not charged again in the
#   answers that call it.
# - <!-- with: reflection -->The written answer at the end is read by a person.

# %% [markdown] id
# # Propagasi balik sepanjang waktu (BPTT)
#
# Pada tugas `cell`, Anda menyetel sendiri gerbang agar sel mampu mengingat. Pelatihan melakukannya dengan
# mengikuti gradien, dan kali ini gradien itulah yang akan Anda hitung<!-- with: lstm_backward -->: mula-mula
# untuk RNN biasa, lalu untuk LSTM, sampai hasilnya sama dengan autograd torch<!-- end -->.
#
# <!-- with: plot_distances plot_recall -->Setelah itu gradien tersebut akan Anda pakai. Anda akan melihatnya
# memudar sepanjang 100 langkah, lalu melatih kedua jaringan pada persoalan yang berhasil dipelajari LSTM,
# tetapi tidak oleh RNN.
#
# **Cara mengerjakan**
#
# 1. Jalankan sel secara berurutan, mulai dari sel persiapan di bawah. Anda memerlukan NumPy dan Matplotlib.
# 2. Pada setiap `TODO`, ganti `...` dengan jawaban Anda. Jangan mengubah nama fungsi maupun urutan
#    argumennya. Anda boleh menambah baris dan fungsi bantu.
# 3. Jalankan sel `grader.check` di bawah jawaban Anda. Jika ada yang keliru, pemeriksa menunjukkan kesalahan
#    dan letaknya.
# 4. Sebelum mengumpulkan, jalankan sel terakhir.
#
# Saat penilaian, jawaban Anda juga diuji dengan ukuran dan angka lain, jadi ambillah ukuran dari argumen.
#
# **Yang dinilai**
#
# - Tulis jawaban dengan NumPy. Modul bawaan Python, SciPy, dan aritmetika biasa dari torch juga boleh dipakai.
#   Pustaka lain belum tentu tersedia saat penilaian.
# - Propagasi balik harus memakai aturan rantai, jadi beda hingga tidak mendapat nilai di sana. Di semua soal,
#   jawaban juga tidak mendapat nilai jika perhitungannya diserahkan kepada torch, baik lewat autograd,
#   lapisan rekuren, maupun `clip_grad_norm_`.
# - Satu kekeliruan kecil hanya mengurangi sebagian poin soal. Kesalahan pada satu fungsi tidak dihitung lagi
#   pada jawaban lain yang memanggilnya.
# - <!-- with: reflection -->Jawaban uraian di bagian akhir dibaca oleh pengajar.

# %% setup
from lstmkit.authoring.lesson import grader, tr

# %%
# en: TODO: your name and student number, between the quotes. In a group, separate them with commas.
# id: TODO: tulis nama dan NIM Anda di antara tanda petik. Untuk kelompok, pisahkan dengan koma.
NAME = ""
STUDENT_ID = ""

# %%
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

# %% [markdown] en
# ## Before you start: bring your cell
#
# The experiments need a forward pass, and you have written one. Copy `sigmoid`, `split_gates`, `lstm_gates`,
# `lstm_state` and `lstm_forward` from your `cell` notebook into the next cell, with any helpers of your own.
# The cell after it compares them with numbers from torch.
#
# **They are not marked here, and a mistake in them costs nothing.** The grader brings its own forward pass,
# so you can answer every question without them. Only the experiments wait for them.

# %% [markdown] id
# ## Sebelum mulai: salin jawaban dari tugas `cell`
#
# Percobaan-percobaan nanti memerlukan propagasi maju, dan Anda sudah pernah menulisnya. Salin `sigmoid`,
# `split_gates`, `lstm_gates`, `lstm_state`, dan `lstm_forward` dari notebook `cell` ke sel berikut, beserta
# fungsi bantu buatan Anda. Sel sesudahnya mencocokkan hasilnya dengan angka dari torch.
#
# **Fungsi-fungsi itu tidak dinilai di sini, dan kesalahan di dalamnya tidak mengurangi nilai.** Pemeriksa
# memiliki propagasi majunya sendiri, jadi semua soal tetap dapat dijawab. Kelima fungsi itu hanya diperlukan
# untuk percobaan.


# %%
# en: PASTE HERE: replace these five with your own, from `cell`.
# id: TEMPEL DI SINI: ganti kelima fungsi ini dengan buatan Anda dari tugas `cell`.
def sigmoid(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))  # SOLUTION


def split_gates(stacked: np.ndarray) -> dict[str, np.ndarray]:
    return dict(zip("ifgo", np.split(stacked, 4), strict=True))  # SOLUTION


def lstm_gates(x: np.ndarray, h_prev: np.ndarray, params: dict) -> dict[str, np.ndarray]:
    # BEGIN SOLUTION
    sums = x @ params["weight_ih"].T + h_prev @ params["weight_hh"].T + params["bias_ih"] + params["bias_hh"]
    # END SOLUTION
    return {k: np.tanh(z.T) if k == "g" else sigmoid(z.T) for k, z in split_gates(sums.T).items()}  # SOLUTION


def lstm_state(gates: dict, c_prev: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # BEGIN SOLUTION
    c = gates["f"] * c_prev + gates["i"] * gates["g"]
    # END SOLUTION
    return gates["o"] * np.tanh(c), c  # SOLUTION


def lstm_forward(
    xs: np.ndarray, params: dict, h0: np.ndarray | None = None, c0: np.ndarray | None = None
) -> tuple:
    # BEGIN SOLUTION
    zeros = np.zeros((len(xs), params["weight_hh"].shape[1]))
    states = [(zeros if h0 is None else h0, zeros if c0 is None else c0)]
    for x in xs.swapaxes(0, 1):
        states.append(lstm_state(lstm_gates(x, states[-1][0], params), states[-1][1]))
    # END SOLUTION
    return tuple(np.stack(states[1:], axis=2))  # SOLUTION


# %%
grader.check("sigmoid")
grader.check("split_gates")
grader.check("lstm_gates")
grader.check("lstm_state")
grader.check("lstm_forward")

# %% [markdown] en
# A backward pass needs the values that the forward pass computed. The next cell runs a network and saves
# them, in one dict for each step.

# %% [markdown] id
# Propagasi balik memerlukan nilai-nilai yang dihitung saat propagasi maju. Sel berikut menjalankan jaringan dan
# menyimpan nilai-nilai itu, satu dict untuk setiap langkah.


# %%
def rnn_steps(xs: np.ndarray, params: dict) -> list[dict]:
    W, U, b = params["weight_ih"], params["weight_hh"], params["bias_ih"] + params["bias_hh"]
    h, steps = np.zeros((len(xs), len(U))), []
    for x in xs.swapaxes(0, 1):
        h_prev, h = h, np.tanh(x @ W.T + h @ U.T + b)
        steps.append({"x": x.copy(), "h_prev": h_prev.copy(), "h": h})
    return steps


def lstm_steps(xs: np.ndarray, params: dict) -> list[dict]:
    hs, cs = (np.insert(states, 0, 0, axis=1) for states in lstm_forward(xs.copy(), params))
    steps = []
    for t, x in enumerate(xs.swapaxes(0, 1)):
        step = {"x": x, "h_prev": hs[:, t], "c_prev": cs[:, t], "c": cs[:, t + 1], "h": hs[:, t + 1]}
        step.update(lstm_gates(x.copy(), hs[:, t].copy(), params))
        steps.append({name: np.array(value) for name, value in step.items()})
    return steps


def new_params(rng: np.random.Generator, D: int, H: int, blocks: int) -> dict:
    # en: Drawn as torch draws them. An RNN has one block, and an LSTM has four.
    # id: Diambil acak seperti cara torch. RNN memiliki satu blok, LSTM empat.
    rows = blocks * H
    shapes = {"weight_ih": (rows, D), "weight_hh": (rows, H), "bias_ih": (rows,), "bias_hh": (rows,)}
    return {name: rng.uniform(-1, 1, shape) / np.sqrt(H) for name, shape in shapes.items()}


# %% [markdown] en
# ## Part 1. The plain RNN
#
# Write $dv$ for $\partial L / \partial v$, the gradient of the loss $L$ with respect to $v$. It always has the
# shape of $v$. Apart from the linear layer, which Question 1 explains, a backward pass is these four rules:
#
# | Forward | Backward |
# |---|---|
# | $y = a \odot b$ | $da = dy \odot b$ and $db = dy \odot a$ |
# | $y = \sigma(z)$ | $dz = dy \odot y \odot (1 - y)$ |
# | $y = \tanh z$ | $dz = dy \odot (1 - y^2)$ |
# | $v$ is used in several places | $dv$ is the **sum** of what comes back from each |
#
# Both slopes are written with the activation's **output** $y$, which the forward pass has saved.
# As before, there are N samples, T steps, D inputs and H hidden units.
#
# ### Question 1: `rnn_step_backward`
#
# One step of `torch.nn.RNN` is a linear layer and a tanh. $W$ is `weight_ih` and $U$ is `weight_hh`.
#
# $$z = x_t W^\top + h_{t-1} U^\top + b_{ih} + b_{hh}, \qquad h_t = \tanh z$$
#
# You are given $dh_t$. Take it back through the tanh to $dz$, and from there to everything that went into $z$:
#
# $$dx_t = dz \, W, \qquad dW = dz^\top x_t, \qquad db_{ih} = \sum_{n=1}^{N} dz_n$$
#
# The gradients of $h_{t-1}$, $U$ and $b_{hh}$ follow the same pattern.
#
# **Shapes.** `dh` is (N, H). `step` holds `"x"` (N, D), `"h_prev"` (N, H) and `"h"` (N, H). In `params`,
# `"weight_ih"` is (H, D), `"weight_hh"` is (H, H), and `"bias_ih"` and `"bias_hh"` are (H,). Return a dict that
# holds each gradient under the name of its value.

# %% [markdown] id
# ## Bagian 1. RNN biasa
#
# Kita tulis $dv$ untuk $\partial L / \partial v$, yaitu gradien loss $L$ terhadap $v$. Bentuknya selalu sama
# dengan bentuk $v$. Di luar lapisan linear, yang dibahas pada Soal 1, propagasi balik hanya memakai empat
# aturan berikut:
#
# | Propagasi maju | Propagasi balik |
# |---|---|
# | $y = a \odot b$ | $da = dy \odot b$ dan $db = dy \odot a$ |
# | $y = \sigma(z)$ | $dz = dy \odot y \odot (1 - y)$ |
# | $y = \tanh z$ | $dz = dy \odot (1 - y^2)$ |
# | $v$ dipakai di beberapa tempat | $dv$ adalah **jumlah** gradien dari semua tempat itu |
#
# Kedua turunan dinyatakan dengan **output** aktivasinya, $y$, yang sudah disimpan saat propagasi maju.
# Seperti sebelumnya, ada N sampel, T langkah, D input, dan H unit tersembunyi.
#
# ### Soal 1: `rnn_step_backward`
#
# Satu langkah `torch.nn.RNN` terdiri atas lapisan linear dan tanh. $W$ adalah `weight_ih` dan $U$ adalah `weight_hh`.
#
# $$z = x_t W^\top + h_{t-1} U^\top + b_{ih} + b_{hh}, \qquad h_t = \tanh z$$
#
# Diketahui $dh_t$. Rambatkan gradien itu melewati tanh untuk memperoleh $dz$, lalu teruskan ke semua besaran
# penyusun $z$:
#
# $$dx_t = dz \, W, \qquad dW = dz^\top x_t, \qquad db_{ih} = \sum_{n=1}^{N} dz_n$$
#
# Gradien $h_{t-1}$, $U$, dan $b_{hh}$ mengikuti pola yang sama.
#
# **Bentuk.** `dh` berbentuk (N, H). `step` berisi `"x"` (N, D), `"h_prev"` (N, H), dan `"h"` (N, H). Di dalam
# `params`, `"weight_ih"` berbentuk (H, D), `"weight_hh"` (H, H), serta `"bias_ih"` dan `"bias_hh"` (H,).
# Kembalikan dict berisi gradien setiap besaran, dengan nama besaran itu sebagai kuncinya.


# %%
def rnn_step_backward(dh: np.ndarray, step: dict, params: dict) -> dict[str, np.ndarray]:
    # en: TODO: back through the tanh.
    # id: TODO: rambatkan gradien melewati tanh.
    dz = dh * (1 - step["h"] ** 2)  # SOLUTION
    # en: TODO: back through the linear layer.
    # id: TODO: rambatkan gradien melewati lapisan linear.
    dh_prev = dz @ params["weight_hh"]  # SOLUTION
    dx = dz @ params["weight_ih"]  # SOLUTION
    dW = dz.T @ step["x"]  # SOLUTION
    dU = dz.T @ step["h_prev"]  # SOLUTION
    db = dz.sum(axis=0)  # SOLUTION
    return {"h_prev": dh_prev, "x": dx, "weight_ih": dW, "weight_hh": dU, "bias_ih": db, "bias_hh": db}


# %%
grader.check("rnn_step_backward")

# %% [markdown] en
# ### Question 2: `rnn_backward`
#
# Unrolled, an RNN is a deep network with a layer for each step, so the gradient goes from the last step to
# the first. The rule about sums now applies twice. Each $h_t$ was used by the loss and by the next step, and
# the parameters were used by every step:
#
# $$dh_t = dh_t^{\text{loss}} + dh_t^{\text{next}}, \qquad dW = \sum_{t=0}^{T-1} dW_t$$
#
# ```text
#             dhs[:, 0]      dhs[:, 1]      dhs[:, 2]
#                 |              |              |
#                 v              v              v
# dh0 <------- step 0 <------ step 1 <------ step 2 <------ nothing
#                 |              |              |
#                 v              v              v
#             dxs[:, 0]      dxs[:, 1]      dxs[:, 2]
# ```
#
# **Shapes.** `dhs` is (N, T, H), and holds $dh_t^{\text{loss}}$. `steps` is a list of T dicts like `step`. The
# initial state need not be zero. Return the gradients `"h0"` (N, H), `"xs"` (N, T, D), and the four of `params`.

# %% [markdown] id
# ### Soal 2: `rnn_backward`
#
# Jika dibentangkan, RNN adalah jaringan berlapis-lapis, satu lapisan per langkah, sehingga gradien mengalir dari
# langkah terakhir ke langkah pertama. Aturan penjumlahan kini berlaku dua kali. Setiap $h_t$ dipakai oleh loss
# dan oleh langkah berikutnya, sedangkan parameter dipakai oleh semua langkah:
#
# $$dh_t = dh_t^{\text{loss}} + dh_t^{\text{next}}, \qquad dW = \sum_{t=0}^{T-1} dW_t$$
#
# ```text
#             dhs[:, 0]      dhs[:, 1]      dhs[:, 2]
#                 |              |              |
#                 v              v              v
# dh0 <------ langkah 0 <--- langkah 1 <--- langkah 2 <--- tidak ada
#                 |              |              |
#                 v              v              v
#             dxs[:, 0]      dxs[:, 1]      dxs[:, 2]
# ```
#
# **Bentuk.** `dhs` berbentuk (N, T, H) dan berisi $dh_t^{\text{loss}}$. `steps` adalah list berisi T dict seperti
# `step`. State awal belum tentu nol. Kembalikan gradien `"h0"` (N, H), `"xs"` (N, T, D), dan keempat isi `params`.


# %%
def rnn_backward(dhs: np.ndarray, steps: list, params: dict) -> dict[str, np.ndarray]:
    N, T, H = dhs.shape
    dxs = np.zeros((N, T, steps[0]["x"].shape[1]))
    totals = {name: np.zeros_like(value) for name, value in params.items()}
    # en: TODO: what the last step is handed by the steps after it.
    # id: TODO: tentukan gradien yang diterima langkah terakhir dari langkah sesudahnya.
    dh_next = np.zeros((N, H))  # SOLUTION
    # en: TODO: a loop over the steps, with your rnn_step_backward, that fills in dh_next, dxs and totals.
    # id: TODO: tulis perulangan dengan rnn_step_backward Anda, yang mengisi dh_next, dxs, dan totals.
    # BEGIN SOLUTION
    for t in reversed(range(T)):
        grads = rnn_step_backward(dhs[:, t] + dh_next, steps[t], params)
        dh_next = grads["h_prev"]
        dxs[:, t] = grads["x"]
        for name in params:
            totals[name] += grads[name]
    # END SOLUTION
    return {"h0": dh_next, "xs": dxs, **totals}


# %%
grader.check("rnn_backward")

# %% [markdown] en
# ## Part 2. The LSTM
#
# ### Question 3: `lstm_step_backward`
#
# The LSTM has the same linear layer, four blocks wide: $z = [z_i, z_f, z_g, z_o]$, in torch's order. What is
# new lies between $z$ and the states.
#
# $$\begin{aligned}
# i &= \sigma(z_i), \quad f = \sigma(z_f), \quad g = \tanh z_g, \quad o = \sigma(z_o) \\
# c_t &= f \odot c_{t-1} + i \odot g \\
# h_t &= o \odot \tanh c_t
# \end{aligned}$$
#
# Two gradients arrive: $dh_t$, and $dc_t$ from the next step. But $c_t$ was used by $h_t$ as well, so begin by
# collecting its whole gradient, $\delta$:
#
# $$\delta = dc_t + dh_t \odot o \odot (1 - \tanh^2 c_t)$$
#
# The input gate is multiplied by $g$ on its way into $c_t$, and came out of a sigmoid. So
#
# $$dz_i = \delta \odot g \odot i \odot (1 - i)$$
#
# **Derive $dz_f$, $dz_g$, $dz_o$ and $dc_{t-1}$ on paper** in the same way. For each, ask what it was multiplied
# by, and whether the product went into $c_t$ or $h_t$. With the four blocks side by side as $dz$, the rest is
# Question 1.
#
# **Shapes.** `dh` and `dc` are (N, H), and $dz$ is (N, 4H). `params` is as in `cell`, with 4H rows. Return the
# gradients `"c_prev"`, `"h_prev"`, `"x"`, and the four of `params`.
#
# | Key of `step` | Shape | Holds |
# |---|---|---|
# | `"x"` | (N, D) | the input |
# | `"h_prev"`, `"c_prev"` | (N, H) | the state before this step |
# | `"i"`, `"f"`, `"g"`, `"o"` | (N, H) | the gates and the candidate, **after** their activations |
# | `"c"`, `"h"` | (N, H) | the new state; c is from **before** its tanh |

# %% [markdown] id
# ## Bagian 2. LSTM
#
# ### Soal 3: `lstm_step_backward`
#
# LSTM memakai lapisan linear yang sama, tetapi selebar empat blok: $z = [z_i, z_f, z_g, z_o]$, menurut urutan
# torch. Yang baru adalah bagian di antara $z$ dan kedua state.
#
# $$\begin{aligned}
# i &= \sigma(z_i), \quad f = \sigma(z_f), \quad g = \tanh z_g, \quad o = \sigma(z_o) \\
# c_t &= f \odot c_{t-1} + i \odot g \\
# h_t &= o \odot \tanh c_t
# \end{aligned}$$
#
# Ada dua gradien yang masuk: $dh_t$, dan $dc_t$ dari langkah berikutnya. Namun $c_t$ juga dipakai oleh $h_t$, jadi
# mulailah dengan mengumpulkan seluruh gradiennya, yang kita sebut $\delta$:
#
# $$\delta = dc_t + dh_t \odot o \odot (1 - \tanh^2 c_t)$$
#
# Gerbang input dikalikan dengan $g$ sebelum masuk ke $c_t$, dan nilainya berasal dari sigmoid. Maka
#
# $$dz_i = \delta \odot g \odot i \odot (1 - i)$$
#
# **Turunkan $dz_f$, $dz_g$, $dz_o$, dan $dc_{t-1}$ di kertas** dengan cara yang sama. Untuk setiap besaran,
# perhatikan apa pengalinya, dan apakah hasil kalinya masuk ke $c_t$ atau ke $h_t$. Setelah keempat blok disusun
# berdampingan menjadi $dz$, sisanya sama dengan Soal 1.
#
# **Bentuk.** `dh` dan `dc` berbentuk (N, H), sedangkan $dz$ berbentuk (N, 4H). `params` sama seperti pada `cell`,
# dengan 4H baris. Kembalikan gradien `"c_prev"`, `"h_prev"`, `"x"`, dan keempat isi `params`.
#
# | Kunci `step` | Bentuk | Isi |
# |---|---|---|
# | `"x"` | (N, D) | input |
# | `"h_prev"`, `"c_prev"` | (N, H) | state sebelum langkah ini |
# | `"i"`, `"f"`, `"g"`, `"o"` | (N, H) | gerbang dan kandidat, **sesudah** aktivasinya |
# | `"c"`, `"h"` | (N, H) | state baru; c disimpan **sebelum** tanh |


# %%
def lstm_step_backward(dh: np.ndarray, dc: np.ndarray, step: dict, params: dict) -> dict[str, np.ndarray]:
    i, f, g, o = step["i"], step["f"], step["g"], step["o"]
    # en: TODO: the whole gradient of c, and the share of it that goes on to c_prev.
    # id: TODO: hitung seluruh gradien c, lalu bagiannya yang diteruskan ke c_prev.
    delta = dc + dh * o * (1 - np.tanh(step["c"]) ** 2)  # SOLUTION
    dc_prev = delta * f  # SOLUTION
    # en: TODO: back through each product and its activation.
    # id: TODO: rambatkan gradien melewati setiap perkalian dan aktivasinya.
    dz_i = delta * g * i * (1 - i)  # SOLUTION
    dz_f = delta * step["c_prev"] * f * (1 - f)  # SOLUTION
    dz_g = delta * i * (1 - g**2)  # SOLUTION
    dz_o = dh * np.tanh(step["c"]) * o * (1 - o)  # SOLUTION
    # en: TODO: join the four blocks, and go back through the linear layer.
    # id: TODO: gabungkan keempat blok, lalu rambatkan gradien melewati lapisan linear.
    dz = np.hstack([dz_i, dz_f, dz_g, dz_o])  # SOLUTION
    dh_prev = dz @ params["weight_hh"]  # SOLUTION
    dx = dz @ params["weight_ih"]  # SOLUTION
    dW = dz.T @ step["x"]  # SOLUTION
    dU = dz.T @ step["h_prev"]  # SOLUTION
    db = dz.sum(axis=0)  # SOLUTION
    return {
        "c_prev": dc_prev,
        "h_prev": dh_prev,
        "x": dx,
        "weight_ih": dW,
        "weight_hh": dU,
        "bias_ih": db,
        "bias_hh": db,
    }


# %%
grader.check("lstm_step_backward")

# %% [markdown] en
# ### Question 4: `lstm_backward`
#
# The loop is that of Question 2, with two gradients to hand back at each step. The loss reads only $h$, so
# $c$ has no gradient of its own from there:
#
# $$dh_t = dh_t^{\text{loss}} + dh_t^{\text{next}}, \qquad dc_t = dc_t^{\text{next}}$$
#
# Return the true gradient, however large it is. <!-- with: clip_gradients -->Clipping comes later, as a step
# of its own.
#
# **Shapes.** `dhs` is (N, T, H), and `steps` is a list of T dicts. Return the gradients `"c0"` and `"h0"`, each
# (N, H), `"xs"` (N, T, D), and the four of `params`.

# %% [markdown] id
# ### Soal 4: `lstm_backward`
#
# Perulangannya sama dengan Soal 2, tetapi kini ada dua gradien yang diteruskan pada setiap langkah. Loss hanya
# membaca $h$, sehingga $c$ tidak menerima gradien langsung dari loss:
#
# $$dh_t = dh_t^{\text{loss}} + dh_t^{\text{next}}, \qquad dc_t = dc_t^{\text{next}}$$
#
# Kembalikan gradien yang sebenarnya, sebesar apa pun nilainya. <!-- with: clip_gradients -->Pemotongan
# dilakukan nanti, sebagai langkah tersendiri.
#
# **Bentuk.** `dhs` berbentuk (N, T, H), dan `steps` adalah list berisi T dict. Kembalikan gradien `"c0"` dan `"h0"`,
# masing-masing (N, H), `"xs"` (N, T, D), dan keempat isi `params`.


# %%
def lstm_backward(dhs: np.ndarray, steps: list, params: dict) -> dict[str, np.ndarray]:
    N, T, H = dhs.shape
    dxs = np.zeros((N, T, steps[0]["x"].shape[1]))
    totals = {name: np.zeros_like(value) for name, value in params.items()}
    # en: TODO: what the last step is handed by the steps after it.
    # id: TODO: tentukan gradien yang diterima langkah terakhir dari langkah sesudahnya.
    dh_next = np.zeros((N, H))  # SOLUTION
    dc_next = np.zeros((N, H))  # SOLUTION
    # en: TODO: the loop, with your lstm_step_backward.
    # id: TODO: tulis perulangannya dengan lstm_step_backward Anda.
    # BEGIN SOLUTION
    for t in reversed(range(T)):
        grads = lstm_step_backward(dhs[:, t] + dh_next, dc_next, steps[t], params)
        dc_next = grads["c_prev"]
        dh_next = grads["h_prev"]
        dxs[:, t] = grads["x"]
        for name in params:
            totals[name] += grads[name]
    # END SOLUTION
    return {"c0": dc_next, "h0": dh_next, "xs": dxs, **totals}


# %%
grader.check("lstm_backward")

# %% [markdown] en
# ## Part 3. Checking without a grader
#
# ### Question 5: `numerical_gradient`
#
# A network with a wrong gradient often still trains, only badly, so a falling loss proves little. When you
# invent a layer, you test its gradient against the definition. Nudge **one** entry up and down, keep all the
# others where they were, and take the **central difference**:
#
# $$\frac{\partial f}{\partial x_j} \approx \frac{f(x + \varepsilon e_j) - f(x - \varepsilon e_j)}{2 \varepsilon}$$
#
# Here $e_j$ is 1 at entry $j$ and 0 elsewhere. Remember that `y = x` does not copy an array.
#
# **Shapes.** `x` is an array of any shape, and `f` takes an array of that shape and returns one number. Return
# an array like `x`.

# %% [markdown] id
# ## Bagian 3. Memeriksa gradien secara mandiri
#
# ### Soal 5: `numerical_gradient`
#
# Jaringan dengan gradien yang salah sering kali tetap dapat dilatih, walaupun hasilnya buruk, jadi loss yang turun
# belum membuktikan apa-apa. Saat merancang lapisan baru, ujilah gradiennya dengan definisi turunan. Geser **satu**
# elemen ke atas dan ke bawah, biarkan elemen lain tetap, lalu hitung **beda pusat** (*central difference*):
#
# $$\frac{\partial f}{\partial x_j} \approx \frac{f(x + \varepsilon e_j) - f(x - \varepsilon e_j)}{2 \varepsilon}$$
#
# Di sini $e_j$ bernilai 1 pada elemen $j$ dan 0 pada elemen lainnya. Ingat bahwa `y = x` tidak menyalin array.
#
# **Bentuk.** `x` adalah array berbentuk sembarang, dan `f` menerima array berbentuk sama lalu mengembalikan
# satu bilangan. Kembalikan array yang bentuknya sama dengan `x`.


# %%
def numerical_gradient(f: Callable, x: np.ndarray, eps: float = 1e-5) -> np.ndarray:
    gradient = np.zeros(x.shape)
    for index in np.ndindex(x.shape):
        # en: TODO: the central difference for the entry x[index].
        # id: TODO: hitung beda pusat untuk elemen x[index].
        # BEGIN SOLUTION
        nudge = np.zeros(x.shape)
        nudge[index] = eps
        # END SOLUTION
        gradient[index] = (f(x + nudge) - f(x - nudge)) / (2 * eps)  # SOLUTION
    return gradient


# %%
grader.check("numerical_gradient")

# %% [markdown] en
# Now let your two gradients check each other, on a small LSTM whose loss is $\frac{1}{2} \sum h^2$. They were
# found in unrelated ways, so if they agree, both are almost surely right. Which $\varepsilon$ do you expect to
# be best?

# %% [markdown] id
# Sekarang cocokkan kedua gradien Anda pada LSTM kecil dengan loss $\frac{1}{2} \sum h^2$. Keduanya diperoleh
# dengan cara yang sama sekali berbeda, jadi jika hasilnya sama, hampir pasti keduanya benar. Menurut Anda,
# $\varepsilon$ berapa yang paling baik?


# %%
def plot_gradient_check() -> None:
    rng = np.random.default_rng(0)
    xs, params = rng.normal(size=(2, 5, 2)), new_params(rng, D=2, H=3, blocks=4)
    exact = lstm_backward(np.array(lstm_forward(xs.copy(), params)[0]), lstm_steps(xs, params), params)

    def error(name: str, eps: float) -> float:
        def loss(value: np.ndarray) -> float:
            return np.sum(np.square(lstm_forward(xs.copy(), {**params, name: value})[0])) / 2

        estimate = np.asarray(numerical_gradient(loss, params[name].copy(), eps))
        gradient = np.asarray(exact[name])
        return np.abs(estimate - gradient).max() / np.abs(gradient).max()

    sizes = 10.0 ** np.arange(-12, 0)
    _, ax = plt.subplots(figsize=(8, 3.6), layout="constrained")
    for name in params:
        ax.loglog(sizes, [error(name, eps) for eps in sizes], ".-", label=name)
    ax.set_title(
        tr("Finite differences against your backward pass", "Beda hingga dibandingkan propagasi balik Anda")
    )
    ax.set(xlabel="eps", ylabel=tr("relative error", "galat relatif"))
    ax.legend()
    plt.show()


if grader.ready("lstm_gates", "lstm_forward", "lstm_backward", "numerical_gradient"):
    plot_gradient_check()

# %% [markdown] en
# On the right, the two points are too far apart, and the error grows with $\varepsilon^2$. On the left they are
# so close that their difference is mostly rounding. In float64 the valley lies near $10^{-5}$, where the
# gradients agree to about ten digits. A wrong gradient of these parameters would level off well above that. The
# plot says nothing about the gradients of the inputs or of the initial state.
#
# ## Part 4. How far does a gradient travel?
#
# ### Question 6: `gradient_by_distance`
#
# A network can only learn that an early input matters if the gradient gets back to it. To measure that, let the
# loss be the sum of all the entries of the **last** hidden state. Work out which `dhs` that means, run the
# backward pass, and see how much arrives at the input $k$ steps before the end:
#
# $$L = \sum_{n,j} h_{T-1,n,j}, \qquad \text{size}_k = \frac{1}{N} \sum_{n=1}^{N} \lVert dx_{T-1-k,\,n} \rVert$$
#
# The norm is the Euclidean one, over the D inputs of sample $n$.
#
# **Shapes.** `backward` is a function: your `rnn_backward` or your `lstm_backward`. `steps` and `params` belong to
# the same network. Return (T,), with distance 0 first.

# %% [markdown] id
# Di sisi kanan, kedua titik terlalu berjauhan, dan galat membesar sebanding dengan $\varepsilon^2$. Di sisi
# kiri, keduanya begitu dekat sehingga selisihnya didominasi pembulatan. Pada float64, lembahnya berada di
# sekitar $10^{-5}$, dan di sana kedua gradien sama hingga kira-kira sepuluh digit. Jika gradien parameter ini
# salah, kurvanya mendatar jauh di atas lembah itu. Grafik ini tidak menguji gradien input maupun gradien state
# awal.
#
# ## Bagian 4. Seberapa jauh gradien merambat?
#
# ### Soal 6: `gradient_by_distance`
#
# Jaringan hanya dapat belajar bahwa input awal itu penting jika gradien berhasil kembali ke sana. Untuk
# mengukurnya, ambil loss berupa jumlah semua elemen hidden state **terakhir**. Tentukan `dhs` untuk loss itu,
# jalankan propagasi balik, lalu ukur gradien yang sampai pada input $k$ langkah sebelum akhir:
#
# $$L = \sum_{n,j} h_{T-1,n,j}, \qquad \text{besar}_k = \frac{1}{N} \sum_{n=1}^{N} \lVert dx_{T-1-k,\,n} \rVert$$
#
# Yang dipakai adalah norma Euclid, dihitung atas D input pada sampel $n$.
#
# **Bentuk.** `backward` adalah sebuah fungsi: `rnn_backward` atau `lstm_backward` buatan Anda. `steps` dan `params`
# berasal dari jaringan yang sama. Kembalikan array (T,), dimulai dari jarak 0.


# %%
def gradient_by_distance(backward: Callable, steps: list, params: dict) -> np.ndarray:
    N, H = steps[0]["h"].shape
    # en: TODO: the gradient of this loss with respect to every h, of shape (N, T, H).
    # id: TODO: susun gradien loss ini terhadap setiap h, berbentuk (N, T, H).
    dhs = np.zeros((N, len(steps), H))  # SOLUTION
    # BEGIN SOLUTION
    dhs[:, -1] = 1
    # END SOLUTION
    # en: TODO: the gradient of the inputs, and its size at each distance.
    # id: TODO: hitung gradien input, lalu besarnya pada setiap jarak.
    dxs = backward(dhs, steps, params)["xs"]  # SOLUTION
    return np.linalg.norm(dxs, axis=2).mean(axis=0)[::-1]  # SOLUTION


# %%
grader.check("gradient_by_distance")

# %% [markdown] en
# Here are untrained networks on 101 steps of noise. The RNN's recurrent weights are scaled up, and the LSTM's
# forget gate is opened by adding to its bias. The vertical axis is logarithmic, so a straight line means that
# every step multiplies the gradient by the same factor.

# %% [markdown] id
# Berikut adalah jaringan yang belum dilatih, dengan input acak sepanjang 101 langkah. Bobot rekuren RNN diperbesar,
# sedangkan gerbang lupa LSTM dibuka dengan menambah biasnya. Sumbu tegak berskala logaritmik, jadi garis lurus
# berarti setiap langkah mengalikan gradien dengan faktor yang sama.


# %%
def measure_distances(scales: list, forget_biases: list, seed: int = 0) -> tuple[dict, dict]:
    rng = np.random.default_rng(seed)
    xs = rng.normal(size=(16, 101, 4))
    rnn, lstm = new_params(rng, D=4, H=32, blocks=1), new_params(rng, D=4, H=32, blocks=4)
    by_scale, by_bias = {}, {}
    for scale in scales:
        params = {**rnn, "weight_hh": scale * rnn["weight_hh"]}
        by_scale[scale] = gradient_by_distance(rnn_backward, rnn_steps(xs, params), params)
    for bias in forget_biases:
        params = {**lstm, "bias_ih": lstm["bias_ih"] + np.repeat([0, bias, 0, 0], 32)}
        by_bias[bias] = gradient_by_distance(lstm_backward, lstm_steps(xs, params), params)
    return by_scale, by_bias


def plot_distances(by_scale: dict, by_bias: dict) -> None:
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4), sharey=True, layout="constrained")
    for ax, curves in ((left, by_scale), (right, by_bias)):
        for setting, sizes in curves.items():
            ax.semilogy(sizes, label=f"{setting}: {sizes[-1]:.0e}")
        ax.set_xlabel(tr("distance k", "jarak k"))
        ax.grid(alpha=0.3)
    left.set(title="RNN", ylabel=tr("size of the gradient", "besar gradien"))
    left.legend(title=tr("scale of U: size at 100", "skala U: besar pada 100"))
    right.set(title="LSTM")
    right.legend(title=tr("forget bias: size at 100", "bias lupa: besar pada 100"))
    plt.show()


if grader.ready("lstm_gates", "lstm_forward", "rnn_backward", "lstm_backward", "gradient_by_distance"):
    plot_distances(*measure_distances(scales=[1, 2, 4, 8], forget_biases=[0, 1, 2, 5]))

# %% [markdown] en
# The RNN's gradient **vanishes** or **explodes**, and only a narrow range of weights lies between the two.
# Now compare the LSTM's curves with those: first the one with no forget bias, and then the others.
# <!-- with: reflection -->You will need these numbers for the written answer.
#
# ## Part 5. Training with your own gradients
#
# ### Question 7: `clip_gradients`
#
# One exploding gradient can throw the weights far from all that they have learnt. Clipping limits its length
# and keeps its direction. Treat **all the arrays together** as one long vector $v$, with the limit $\tau$:
#
# $$\lVert v \rVert = \sqrt{\textstyle\sum_j v_j^2}, \qquad
# v \leftarrow \begin{cases}
# v \cdot \tau / \lVert v \rVert & \text{if } \lVert v \rVert > \tau \\ v & \text{otherwise}
# \end{cases}$$
#
# **Shapes.** `grads` is a dict of arrays, with any keys and shapes, and `max_norm` is $\tau$. Return a dict with
# the same keys and shapes.

# %% [markdown] id
# Gradien RNN **menghilang** atau **meledak**, dan rentang bobot di antara keduanya sempit sekali. Sekarang
# bandingkan dengan kurva-kurva LSTM: mula-mula yang tanpa tambahan bias lupa, lalu yang lainnya.
# <!-- with: reflection -->Angka-angka ini akan Anda perlukan untuk jawaban uraian.
#
# ## Bagian 5. Melatih dengan gradien buatan sendiri
#
# ### Soal 7: `clip_gradients`
#
# Satu gradien yang meledak dapat menggeser bobot begitu jauh sehingga hasil pelatihan sebelumnya hilang.
# Pemotongan (*clipping*) membatasi panjang gradien tanpa mengubah arahnya. Anggap **semua array sekaligus**
# sebagai satu vektor panjang $v$, dengan batas $\tau$:
#
# $$\lVert v \rVert = \sqrt{\textstyle\sum_j v_j^2}, \qquad
# v \leftarrow \begin{cases}
# v \cdot \tau / \lVert v \rVert & \text{jika } \lVert v \rVert > \tau \\ v & \text{jika tidak}
# \end{cases}$$
#
# **Bentuk.** `grads` adalah dict berisi array, dengan kunci dan bentuk sembarang, sedangkan `max_norm` adalah
# $\tau$. Kembalikan dict dengan kunci dan bentuk yang sama.


# %%
def clip_gradients(grads: dict, max_norm: float) -> dict[str, np.ndarray]:
    # en: TODO: the norm of all the arrays together, and the clipped gradients.
    # id: TODO: hitung norma gabungan semua array, lalu gradien yang telah dipotong.
    norm = np.sqrt(sum(np.sum(grad**2) for grad in grads.values()))  # SOLUTION
    factor = max_norm / norm if norm > max_norm else 1  # SOLUTION
    return {name: factor * grad for name, grad in grads.items()}  # SOLUTION


# %%
grader.check("clip_gradients")

# %% [markdown] en
# ### The recall task
#
# A network is shown one of four letters, then a **gap** of random digits, and must then say which letter it was.
# Guessing gets 25% right.
#
# ```text
# C 1 3 0 0 2 1 3 ... 2 0 1   ->   C
#   |<-------- gap -------->|
# ```
#
# The code below adds a softmax layer on the last hidden state, and updates the weights with Adam. Every gradient
# of the recurrent layer comes from your code. Each batch is new, so there is nothing to learn by heart.
#
# The LSTM starts with 5 added to its forget bias, so that it keeps what it holds, and 5 taken off its input bias, so
# that a hundred digits do not flood the cell. Nothing tells it that letters matter: it has to learn that. The
# three runs together take about 15 seconds.

# %% [markdown] id
# ### Percobaan mengingat huruf
#
# Jaringan diberi satu dari empat huruf, disusul **jeda** berisi angka acak, lalu harus menyebutkan huruf tadi.
# Dengan menebak saja, 25% jawabannya benar.
#
# ```text
# C 1 3 0 0 2 1 3 ... 2 0 1   ->   C
#   |<------- jeda -------->|
# ```
#
# Kode di bawah menambahkan lapisan softmax pada hidden state terakhir, lalu memperbarui bobot dengan Adam. Semua
# gradien lapisan rekuren berasal dari kode Anda. Setiap batch selalu baru, jadi tidak ada yang bisa dihafal.
#
# Pada awalnya bias lupa LSTM ditambah 5 agar isi selnya bertahan, dan bias inputnya dikurangi 5 agar seratus
# angka itu tidak membanjiri sel. Tidak ada yang memberitahunya bahwa huruflah yang penting: hal itu harus
# dipelajarinya sendiri. Ketiga percobaan memerlukan sekitar 15 detik.


# %%
def train_recall(network: str, gap: int, bias: float = 0, seed: int = 0, updates: int = 300) -> np.ndarray:
    rng = np.random.default_rng(seed)
    N, H = 32, 16
    if network == "RNN":
        run, backward, params = rnn_steps, rnn_backward, new_params(rng, D=8, H=H, blocks=1)
    else:
        run, backward, params = lstm_steps, lstm_backward, new_params(rng, D=8, H=H, blocks=4)
        params["bias_ih"] += np.repeat([-bias, bias, 0, 0], H)
    weights = {**params, "head": rng.uniform(-0.25, 0.25, (4, H))}
    means, squares = dict.fromkeys(weights, 0.0), dict.fromkeys(weights, 0.0)
    accuracy = np.zeros(updates)
    for update in range(updates):
        # en: Tokens 0 to 3 are the letters, and 4 to 7 the digits.
        # id: Token 0 sampai 3 adalah huruf, dan 4 sampai 7 adalah angka.
        letters = rng.integers(4, size=N)
        tokens = np.column_stack([letters, rng.integers(4, 8, (N, gap))])
        steps = run(np.eye(8)[tokens], params)
        h = steps[-1]["h"].copy()
        odds = np.exp(h @ weights["head"].T)
        accuracy[update] = np.mean(odds.argmax(axis=1) == letters)

        # en: Backward, from the cross-entropy loss.
        # id: Propagasi balik, dimulai dari loss cross-entropy.
        dlogits = (odds / odds.sum(axis=1, keepdims=True) - np.eye(4)[letters]) / N
        dhs = np.pad((dlogits @ weights["head"])[:, None], [(0, 0), (gap, 0), (0, 0)])
        grads = {**backward(dhs, steps, params), "head": dlogits.T @ h}
        grads = clip_gradients({name: np.array(grads[name]) for name in weights}, 1.0)
        grads = {name: np.asarray(grads[name]) for name in weights}

        # en: Adam. The arrays of params change too, as they are those of weights.
        # id: Adam. Array dalam params ikut berubah, karena sama dengan yang ada dalam weights.
        rate = 0.01 * np.sqrt(1 - 0.999 ** (update + 1)) / (1 - 0.9 ** (update + 1))
        for name in weights:
            means[name] = 0.9 * means[name] + 0.1 * grads[name]
            squares[name] = 0.999 * squares[name] + 0.001 * np.square(grads[name])
            weights[name] -= rate * means[name] / (np.sqrt(squares[name]) + 1e-8)
    return accuracy


def plot_recall(trials: list, seed: int) -> None:
    _, ax = plt.subplots(figsize=(10, 3.8), layout="constrained")
    ax.axhline(25, color="grey", linestyle=":", label=tr("guessing", "menebak"))
    for network, gap, bias in trials:
        percent = 100 * train_recall(network, gap, bias, seed).reshape(-1, 10).mean(axis=1)
        label = tr(f"{network}, gap {gap}", f"{network}, jeda {gap}") + (
            f", bias {bias}" if network == "LSTM" else ""
        )
        ax.plot(10 * np.arange(1, len(percent) + 1), percent, label=f"{label}: {percent[-3:].mean():.0f}%")
    ax.set(xlabel=tr("updates", "pembaruan bobot"), ylabel=tr("right (%)", "benar (%)"), ylim=(0, 105))
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


if grader.ready("lstm_gates", "lstm_forward", "rnn_backward", "lstm_backward", "clip_gradients"):
    # en: Each trial is (network, gap, bias). Afterwards, add ("LSTM", 100, 0), and try another seed.
    # id: Setiap percobaan berisi (jaringan, jeda, bias). Setelah itu, tambahkan ("LSTM", 100, 0) dan coba seed lain.
    plot_recall([("RNN", 5, 0), ("RNN", 100, 0), ("LSTM", 100, 5)], seed=0)

# %% [markdown] en
# The short gap is the control: it shows that your RNN can learn. Over the long gap it has the same code and the
# same task, so the cause lies elsewhere. With some seeds it stumbles on a part of the answer.
#
# ## Part 6. What have you learnt?
#
# Answer each question with one letter between quotes: `"a"`, `"b"`, `"c"` or `"d"`. Here the check only
# says whether you have answered. Whether you are right is decided after you hand in.
#
# ### Question 8: why can a gradient last for 100 steps in an LSTM?
#
# - **a.** The four blocks each send a gradient back, and their sum makes up for what is lost.
# - **b.** The slope of a sigmoid is larger than that of a tanh, so each step loses less of it.
# - **c.** The output gate hides the cell state, so the gradient skips the steps in between.
# - **d.** The path along the cell state only multiplies it by f, which can stay close to 1.

# %% [markdown] id
# Jeda pendek berperan sebagai kontrol: hasilnya menunjukkan bahwa RNN Anda mampu belajar. Pada jeda panjang,
# kode dan persoalannya tetap sama, jadi penyebab kegagalannya ada di tempat lain. Dengan seed tertentu, RNN
# kebetulan menemukan sebagian jawabannya.
#
# ## Bagian 6. Apa yang telah Anda pelajari?
#
# Jawab setiap soal dengan satu huruf di antara tanda petik: `"a"`, `"b"`, `"c"`, atau `"d"`. Di bagian ini
# pemeriksa hanya memberi tahu apakah soal sudah dijawab. Benar atau salahnya baru ditentukan setelah tugas
# dikumpulkan.
#
# ### Soal 8: mengapa gradien pada LSTM dapat bertahan hingga 100 langkah?
#
# - **a.** Keempat blok sama-sama mengirim gradien, dan jumlahnya menutupi bagian yang hilang.
# - **b.** Turunan sigmoid lebih besar daripada turunan tanh, sehingga yang hilang lebih sedikit.
# - **c.** Gerbang output menyembunyikan cell state, sehingga gradien melompati langkah di antaranya.
# - **d.** Jalur sepanjang cell state hanya mengalikannya dengan f, yang dapat tetap mendekati 1.

# %%
why_gradient_survives = "d"  # SOLUTION

# %%
grader.check("why_gradient_survives")

# %% [markdown] en
# ### Question 9: the RNN was trained with clipping. Why did that not rescue it?
#
# <!-- needs: plot_recall -->
# - **a.** The limit was too low: with a higher one, the letter's share of the gradient would grow.
# - **b.** One factor scales every step's share alike, so the letter's stays tiny beside the rest.
# - **c.** Clipping turns the gradient in another direction, which points away from the letter.
# - **d.** Clipping sets the smallest entries to zero, and the letter's share is among those.

# %% [markdown] id
# ### Soal 9: RNN tadi dilatih dengan pemotongan gradien. Mengapa cara itu tidak membantu?
#
# <!-- needs: plot_recall -->
# - **a.** Batasnya terlalu rendah: dengan batas lebih tinggi, porsi gradien dari huruf akan membesar.
# - **b.** Semua langkah dikalikan dengan faktor yang sama, sehingga porsi dari huruf tetap sangat kecil.
# - **c.** Pemotongan membelokkan gradien ke arah lain, yaitu arah yang menjauhi huruf tersebut.
# - **d.** Pemotongan menolkan elemen-elemen terkecil, dan porsi dari huruf termasuk di dalamnya.

# %%
why_clipping_fails = "b"  # SOLUTION

# %%
grader.check("why_clipping_fails")

# %% [markdown] en
# ## In your own words
#
# <!-- needs: plot_distances plot_recall -->
# In four to six sentences, with numbers from your plots: by what factor does one step multiply the gradient, in
# the RNN and in the LSTM with no forget bias? How does that explain the recall experiment? What happened when you
# trained the LSTM with bias 0, and what does that say about the claim that "LSTMs solve the vanishing gradient"?

# %% [markdown] id
# ## Dengan kata-kata Anda sendiri
#
# <!-- needs: plot_distances plot_recall -->
# Jawab dalam empat sampai enam kalimat, dengan angka dari grafik Anda: berapa faktor pengali gradien per
# langkah, pada RNN dan pada LSTM tanpa tambahan bias lupa? Bagaimana angka itu menjelaskan hasil percobaan
# mengingat huruf? Apa yang terjadi saat LSTM dilatih dengan bias 0, dan apa artinya bagi klaim "LSTM mengatasi
# gradien yang menghilang"?

# %%
# en: TODO: write between the triple quotes.
# id: TODO: tulis jawaban Anda di antara tanda petik tiga.
reflection = """

"""

# %% [markdown] en
# ## Hand in
#
# **Save your work**, then run the cell below. It reads your file afresh, as the marking will, so it notices
# an answer that only works because of a cell that you have since deleted.
#
# Then hand in this one file. On Colab, get it with *File > Download > Download .ipynb*.

# %% [markdown] id
# ## Pengumpulan
#
# **Simpan pekerjaan Anda**, lalu jalankan sel di bawah. Berkas Anda akan dibaca ulang dari awal, sama seperti
# saat penilaian. Dengan begitu Anda tahu jika ada jawaban yang masih bergantung pada sel yang sudah dihapus.
#
# Setelah itu, kumpulkan satu berkas ini saja. Di Colab, unduh lewat *File > Download > Download .ipynb*.

# %%
grader.check_submission()
