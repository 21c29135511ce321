"""The `variants` assignment: its text in both languages, its skeleton and its reference answers."""

# %% [markdown] en
# # The LSTM's relatives
#
# The LSTM's idea, a memory that is edited through gates, comes in many forms. <!-- with: gru_step -->The
# **GRU** does the job with fewer parts.<!-- end --> <!-- with: regu_step -->The **ReGU** adds a shortcut for
# deep stacks.<!-- end --> <!-- with: bilstm_forward -->A real model seldom runs one cell over one sequence:
# it stacks layers, reads in both directions, and takes padded batches.
#
# <!-- with: plot_depth plot_padding -->You will write each of these in NumPy, and measure what the shortcut
# buys and what padding spoils.<!-- end --> <!-- with: keras_param_count gru_param_count -->You will also move
# weights from Keras to torch, and count parameters as each of them does.
#
# **How to work**
#
# 1. Run the cells in order, starting with the set-up cell below. You need NumPy and Matplotlib.
# 2. At each `TODO`, replace `...` with your answer. Keep the names of the functions and the order of
#    their arguments. You may add lines and helper functions.
# 3. Run the `grader.check` cell under your answer. If something is wrong, it says what and where.
# 4. Before you hand in, run the last cell.
#
# Your work is marked on other sizes and values too, so read sizes from the arguments. As before, there are
# N samples, T steps, D inputs and H hidden units, and the batch comes first.
#
# **What is marked**
#
# - Write in NumPy. Python's own modules, SciPy and torch's plain arithmetic are allowed too. The marking
#   machine may lack other libraries.
# - An answer in which torch's recurrent layers do the work earns no marks.
# - A single slip costs only a part of a question's points, and a wrong answer is not charged again in the
#   answers that call it.
# - <!-- with: reflection -->The written answer at the end is read by a person.

# %% [markdown] id
# # Kerabat LSTM
#
# Gagasan LSTM, yaitu memori yang isinya diatur oleh gerbang, memiliki banyak varian.
# <!-- with: gru_step -->**GRU** menjalankan tugas yang sama dengan komponen yang lebih sedikit.<!-- end -->
# <!-- with: regu_step -->**ReGU** menambahkan jalan pintas untuk tumpukan yang dalam.<!-- end -->
# <!-- with: bilstm_forward -->Model sungguhan pun jarang hanya terdiri atas satu sel dan satu sekuens:
# lapisannya bertumpuk, membaca dari dua arah, dan menerima batch yang diberi padding.
#
# <!-- with: plot_depth plot_padding -->Anda akan menulis semuanya dengan NumPy, lalu mengukur manfaat jalan
# pintas dan gangguan akibat padding.<!-- end --> <!-- with: keras_param_count gru_param_count -->Anda juga
# akan memindahkan bobot dari Keras ke torch, dan menghitung parameter menurut cara keduanya.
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
# Seperti sebelumnya, ada N sampel, T langkah, D input, dan H unit tersembunyi, dengan sumbu batch di depan.
#
# **Yang dinilai**
#
# - Tulis jawaban dengan NumPy. Modul bawaan Python, SciPy, dan aritmetika biasa dari torch juga boleh dipakai.
#   Pustaka lain belum tentu tersedia saat penilaian.
# - Jawaban yang menyerahkan perhitungannya kepada lapisan rekuren torch tidak mendapat nilai.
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
# ## Bring your own cell
#
# Paste your answers from the `cell` assignment over the stubs below, with any functions that they
# call. They carry no marks here, and they cannot cost you any: if one is wrong, your work is marked with a
# correct one in its place. But the checks and experiments in this notebook run yours, so get them right.

# %% [markdown] id
# ## Salin jawaban dari tugas `cell`
#
# Ganti setiap kerangka di bawah dengan jawaban Anda dari tugas `cell`, beserta fungsi-fungsi yang
# dipanggilnya. Salinan ini tidak dinilai di sini dan tidak dapat mengurangi nilai: jika ada yang salah,
# pekerjaan Anda dinilai dengan versi yang benar sebagai gantinya. Namun, pemeriksaan dan percobaan di
# notebook ini menjalankan versi Anda, jadi pastikan salinannya benar.


# %%
def sigmoid(z: np.ndarray) -> np.ndarray:
    # en: PASTE: your sigmoid. The gates need it.
    # id: TEMPEL: sigmoid Anda. Setiap gerbang memerlukannya.
    return 1 / (1 + np.exp(-z))  # SOLUTION


# %%
def lstm_param_count(input_size: int, hidden_size: int) -> int:
    # en: PASTE: your count for torch.nn.LSTM. Part 5 builds on it.
    # id: TEMPEL: hitungan Anda untuk torch.nn.LSTM. Bagian 5 akan memakainya.
    return 4 * hidden_size * (input_size + hidden_size + 2)  # SOLUTION


# %%
def lstm_forward(
    xs: np.ndarray, params: dict, h0: np.ndarray | None = None, c0: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    # en: PASTE: your lstm_forward, with split_gates, lstm_gates and lstm_state. Only experiments need it.
    # id: TEMPEL: lstm_forward Anda, beserta split_gates, lstm_gates, dan lstm_state. Ini hanya untuk percobaan.
    # BEGIN SOLUTION
    zeros = np.zeros((len(xs), params["weight_hh"].shape[1]))
    states = [(zeros if h0 is None else h0, zeros if c0 is None else c0)]
    for from_x in (xs @ params["weight_ih"].T + params["bias_ih"]).swapaxes(0, 1):
        h, c = states[-1]
        i, f, g, o = np.hsplit(from_x + h @ params["weight_hh"].T + params["bias_hh"], 4)
        c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
        states.append((sigmoid(o) * np.tanh(c), c))
    hs, cs = np.stack(states[1:], axis=2)
    # END SOLUTION
    return hs, cs  # SOLUTION


# %%
grader.check("sigmoid")
grader.check("lstm_param_count")
grader.check("lstm_forward")

# %% [markdown] en
# ## Part 1. The GRU
#
# ### Question 1: `gru_step`
#
# The Gated Recurrent Unit (Cho et al., 2014) has **one state** and **two gates**. The update gate $z$ does the
# work of the LSTM's forget and input gates together: whatever it does not keep, it replaces. The reset gate
# $r$ decides how much of the past the candidate $n$ may use. `torch.nn.GRUCell` computes:
#
# $$\begin{aligned}
# r_t &= \sigma(x_t W_r^\top + b_{ir} + h_{t-1} U_r^\top + b_{hr}) \\
# z_t &= \sigma(x_t W_z^\top + b_{iz} + h_{t-1} U_z^\top + b_{hz}) \\
# n_t &= \tanh\big(x_t W_n^\top + b_{in} + r_t \odot (h_{t-1} U_n^\top + b_{hn})\big) \\
# h_t &= (1 - z_t) \odot n_t + z_t \odot h_{t-1}
# \end{aligned}$$
#
# Mind the bracket in the third line: here, unlike in the LSTM, the two biases cannot be added up first.
#
# Your textbook may differ in two ways. It may exchange $z$ and $1 - z$, and it may apply $r$ to $h_{t-1}$
# *before* the product with $U_n$. These are **conventions**, and each trains well. But weights belong to the
# convention that they were trained in, and these weights are torch's.
#
# **Shapes.** `x` is (N, D) and `h_prev` is (N, H). Return `h`, which is (N, H). Each array of `params` has three
# blocks of H rows, **in the order r, z, n**.
#
# | Key of `params` | Shape | Holds |
# |---|---|---|
# | `"weight_ih"` | (3H, D) | $W_r, W_z, W_n$ |
# | `"weight_hh"` | (3H, H) | $U_r, U_z, U_n$ |
# | `"bias_ih"` | (3H,) | $b_{ir}, b_{iz}, b_{in}$ |
# | `"bias_hh"` | (3H,) | $b_{hr}, b_{hz}, b_{hn}$ |

# %% [markdown] id
# ## Bagian 1. GRU
#
# ### Soal 1: `gru_step`
#
# *Gated Recurrent Unit* (Cho dkk., 2014) memiliki **satu state** dan **dua gerbang**. Gerbang update $z$
# merangkap tugas gerbang lupa dan gerbang input pada LSTM: bagian yang tidak dipertahankan langsung diganti.
# Gerbang reset $r$ menentukan seberapa banyak masa lalu yang boleh dipakai kandidat $n$. `torch.nn.GRUCell`
# menghitung:
#
# $$\begin{aligned}
# r_t &= \sigma(x_t W_r^\top + b_{ir} + h_{t-1} U_r^\top + b_{hr}) \\
# z_t &= \sigma(x_t W_z^\top + b_{iz} + h_{t-1} U_z^\top + b_{hz}) \\
# n_t &= \tanh\big(x_t W_n^\top + b_{in} + r_t \odot (h_{t-1} U_n^\top + b_{hn})\big) \\
# h_t &= (1 - z_t) \odot n_t + z_t \odot h_{t-1}
# \end{aligned}$$
#
# Perhatikan tanda kurung pada baris ketiga: berbeda dari LSTM, di sini kedua bias tidak dapat dijumlahkan
# lebih dahulu.
#
# Buku teks Anda mungkin berbeda dalam dua hal: $z$ dan $1 - z$ bertukar tempat, dan $r$ diterapkan pada
# $h_{t-1}$ *sebelum* dikalikan dengan $U_n$. Keduanya hanyalah **konvensi**, dan sama-sama dapat dilatih dengan
# baik. Namun, bobot terikat pada konvensi yang dipakai saat melatihnya, dan bobot di sini berasal dari torch.
#
# **Bentuk.** `x` berbentuk (N, D) dan `h_prev` berbentuk (N, H). Kembalikan `h` yang berbentuk (N, H). Setiap
# array dalam `params` terdiri atas tiga blok berisi H baris, **dengan urutan r, z, n**.
#
# | Kunci `params` | Bentuk | Isi |
# |---|---|---|
# | `"weight_ih"` | (3H, D) | $W_r, W_z, W_n$ |
# | `"weight_hh"` | (3H, H) | $U_r, U_z, U_n$ |
# | `"bias_ih"` | (3H,) | $b_{ir}, b_{iz}, b_{in}$ |
# | `"bias_hh"` | (3H,) | $b_{hr}, b_{hz}, b_{hn}$ |


# %%
def gru_step(x: np.ndarray, h_prev: np.ndarray, params: dict) -> np.ndarray:
    # en: TODO: what the input gives each block, and what the state gives it. Each comes with its own bias.
    # id: TODO: hitung sumbangan input dan sumbangan state untuk tiap blok, masing-masing dengan biasnya sendiri.
    x_r, x_z, x_n = np.split(x @ params["weight_ih"].T + params["bias_ih"], 3, axis=1)  # SOLUTION
    h_r, h_z, h_n = np.split(h_prev @ params["weight_hh"].T + params["bias_hh"], 3, axis=1)  # SOLUTION
    # en: TODO: the two gates, the candidate and the new state.
    # id: TODO: hitung kedua gerbang, kandidat, dan state baru.
    r = sigmoid(x_r + h_r)  # SOLUTION
    z = sigmoid(x_z + h_z)  # SOLUTION
    n = np.tanh(x_n + r * h_n)  # SOLUTION
    return (1 - z) * n + z * h_prev  # SOLUTION


# %%
grader.check("gru_step")

# %% [markdown] en
# ### Question 2: `gru_forward`
#
# `torch.nn.GRU` is that step in a loop, with a single state to carry.
#
# $$h_t = \text{step}(x_t, h_{t-1}), \qquad t = 0, 1, \dots, T - 1$$
#
# **Shapes.** `xs` is (N, T, D). `h0` is the state before the first step: (N, H), or `None` for zeros. Return
# `hs`, which is (N, T, H), with the state after every step.

# %% [markdown] id
# ### Soal 2: `gru_forward`
#
# `torch.nn.GRU` adalah langkah tadi yang diulang-ulang, dengan satu state saja yang diteruskan.
#
# $$h_t = \text{langkah}(x_t, h_{t-1}), \qquad t = 0, 1, \dots, T - 1$$
#
# **Bentuk.** `xs` berbentuk (N, T, D). `h0` adalah state sebelum langkah pertama: (N, H), atau `None` yang berarti
# nol. Kembalikan `hs` berbentuk (N, T, H), berisi state setelah setiap langkah.


# %%
def gru_forward(xs: np.ndarray, params: dict, h0: np.ndarray | None = None) -> np.ndarray:
    # en: TODO: run your gru_step over time, and collect the states.
    # id: TODO: jalankan gru_step Anda sepanjang waktu, lalu kumpulkan semua statenya.
    # BEGIN SOLUTION
    h = np.zeros((len(xs), params["weight_hh"].shape[1])) if h0 is None else h0
    hs = []
    for t in range(xs.shape[1]):
        h = gru_step(xs[:, t], h, params)
        hs.append(h)
    # END SOLUTION
    return np.stack(hs, axis=1)  # SOLUTION


# %%
grader.check("gru_forward")

# %% [markdown] en
# ### Same weights, another convention
#
# Since $\sigma(-a) = 1 - \sigma(a)$, negating the $z$ block of every array exchanges $z$ and $1 - z$. So your own
# code can show what a textbook GRU would make of torch's weights. The GRU below has a large bias on $z$, which
# in torch means "keep". It sees a pulse from t = 3 to t = 5, and zeros otherwise.

# %% [markdown] id
# ### Bobot sama, konvensi berbeda
#
# Karena $\sigma(-a) = 1 - \sigma(a)$, membalik tanda blok $z$ pada setiap array sama dengan menukar $z$ dan $1 - z$.
# Jadi, kode Anda sendiri dapat memperlihatkan hasil GRU versi buku teks jika diberi bobot torch. GRU di bawah
# memiliki bias besar pada $z$, yang di torch berarti "pertahankan". Inputnya berupa pulsa dari t = 3 sampai
# t = 5, dan nol di langkah lainnya.


# %%
def plot_conventions() -> None:
    params = {
        "weight_ih": np.array([[0.5], [-1.0], [2.0]]),
        "weight_hh": np.array([[0.3], [0.2], [0.5]]),
        "bias_ih": np.array([0.0, 2.5, 0.0]),
        "bias_hh": np.zeros(3),
    }
    flipped = {name: (value.T * [1, -1, 1]).T for name, value in params.items()}
    pulse = np.zeros((1, 25, 1))
    pulse[0, 3:6] = 1

    _, ax = plt.subplots(figsize=(8, 3.2), layout="constrained")
    ax.axvspan(2.5, 5.5, color="gray", alpha=0.15, label=tr("the pulse", "pulsa"))
    ax.plot(gru_forward(pulse.copy(), params)[0], "o-", label=tr("torch: z keeps", "torch: z mempertahankan"))
    ax.plot(gru_forward(pulse, flipped)[0], "s--", label=tr("textbook: z writes", "buku teks: z menulis"))
    ax.set(xlabel="t", ylabel="h", title=tr("One set of weights, two GRUs", "Bobot yang sama, dua GRU"))
    ax.legend()
    plt.show()


if grader.ready("gru_forward"):
    plot_conventions()

# %% [markdown] en
# One unit remembers the pulse, and the other forgets it within three steps. Neither raises an error.
#
# ## Part 2. The ReGU
#
# ### Question 3: `regu_step`
#
# Gates give the gradient a short path through *time*. In a stack of layers it must also travel through *depth*,
# past a matrix and a squashing function in every layer. The Residual Gated Unit (Luo, Li, Liu and Zhang, 2019)
# adds a gated **shortcut** $s$ from a layer's input to its output. As its authors implemented it:
#
# $$\begin{aligned}
# f_t &= \sigma(x_t W_f^\top + c_{t-1} U_f^\top + b_f) \\
# o_t &= \sigma(x_t W_o^\top + c_{t-1} U_o^\top + b_o) \\
# g_t &= \tanh(x_t W_g^\top + b_g) \\
# c_t &= (1 - f_t) \odot c_{t-1} + f_t \odot g_t \\
# h_t &= (1 - o_t) \odot c_t + o_t \odot s_t
# \end{aligned}$$
#
# The shortcut is $s_t = x_t$ when D = H. Otherwise $x_t$ has the wrong width, and $s_t = \tanh(x_t W_s^\top)$.
#
# The letters are the LSTM's, but their meanings are not. The gates read $c$, never $h$, and $f = 1$ means
# *overwrite*.
#
# **Shapes.** `x` is (N, D) and `c_prev` is (N, H). Return `(h, c)`, each (N, H). Nothing is stacked in `params`:
#
# | Key of `params` | Shape |
# |---|---|
# | `"W_f"`, `"W_o"`, `"W_g"` | (H, D) |
# | `"U_f"`, `"U_o"` | (H, H) |
# | `"b_f"`, `"b_o"`, `"b_g"` | (H,) |
# | `"W_s"`, which is there only when D and H differ | (H, D) |

# %% [markdown] id
# Unit yang satu mengingat pulsa itu, sedangkan yang lain melupakannya dalam tiga langkah. Keduanya berjalan
# tanpa error.
#
# ## Bagian 2. ReGU
#
# ### Soal 3: `regu_step`
#
# Gerbang memberi gradien jalur yang pendek sepanjang *waktu*. Dalam tumpukan lapisan, gradien juga harus menempuh
# *kedalaman*, melewati satu matriks dan satu fungsi aktivasi di setiap lapisan. *Residual Gated Unit* (Luo, Li, Liu,
# dan Zhang, 2019) menambahkan **jalan pintas** bergerbang, $s$, dari input lapisan ke outputnya. Menurut
# implementasi para penulisnya:
#
# $$\begin{aligned}
# f_t &= \sigma(x_t W_f^\top + c_{t-1} U_f^\top + b_f) \\
# o_t &= \sigma(x_t W_o^\top + c_{t-1} U_o^\top + b_o) \\
# g_t &= \tanh(x_t W_g^\top + b_g) \\
# c_t &= (1 - f_t) \odot c_{t-1} + f_t \odot g_t \\
# h_t &= (1 - o_t) \odot c_t + o_t \odot s_t
# \end{aligned}$$
#
# Jika D = H, jalan pintasnya adalah $s_t = x_t$. Jika tidak, lebar $x_t$ tidak cocok, sehingga dipakai
# $s_t = \tanh(x_t W_s^\top)$.
#
# Lambangnya sama seperti pada LSTM, tetapi maknanya berbeda. Gerbang membaca $c$, bukan $h$, dan $f = 1$
# berarti *timpa*.
#
# **Bentuk.** `x` berbentuk (N, D) dan `c_prev` berbentuk (N, H). Kembalikan `(h, c)`, masing-masing (N, H). Bobot
# dalam `params` tidak ditumpuk:
#
# | Kunci `params` | Bentuk |
# |---|---|
# | `"W_f"`, `"W_o"`, `"W_g"` | (H, D) |
# | `"U_f"`, `"U_o"` | (H, H) |
# | `"b_f"`, `"b_o"`, `"b_g"` | (H,) |
# | `"W_s"`, yang hanya ada jika D dan H berbeda | (H, D) |


# %%
def regu_step(x: np.ndarray, c_prev: np.ndarray, params: dict) -> tuple[np.ndarray, np.ndarray]:
    # en: TODO: the two gates, the candidate and the shortcut.
    # id: TODO: hitung kedua gerbang, kandidat, dan jalan pintas.
    f = sigmoid(x @ params["W_f"].T + c_prev @ params["U_f"].T + params["b_f"])  # SOLUTION
    o = sigmoid(x @ params["W_o"].T + c_prev @ params["U_o"].T + params["b_o"])  # SOLUTION
    g = np.tanh(x @ params["W_g"].T + params["b_g"])  # SOLUTION
    s = x if x.shape == c_prev.shape else np.tanh(x @ params["W_s"].T)  # SOLUTION
    # en: TODO: the new memory, and from it the output.
    # id: TODO: hitung memori baru, lalu output dari memori itu.
    c = (1 - f) * c_prev + f * g  # SOLUTION
    h = (1 - o) * c + o * s  # SOLUTION
    return h, c


# %%
grader.check("regu_step")

# %% [markdown] en
# ### Question 4: `regu_forward`
#
# A step has two results, and they go different ways: one on to the next step, and one up to the next layer.
#
# $$(h_t, c_t) = \text{step}(x_t, c_{t-1}), \qquad t = 0, 1, \dots, T - 1$$
#
# **Shapes.** `xs` is (N, T, D). `c0` is (N, H), or `None` for zeros. Return `hs` alone, which is (N, T, H).

# %% [markdown] id
# ### Soal 4: `regu_forward`
#
# Setiap langkah memberi dua hasil dengan tujuan berbeda: satu diteruskan ke langkah berikutnya, dan satu lagi naik
# ke lapisan di atasnya.
#
# $$(h_t, c_t) = \text{langkah}(x_t, c_{t-1}), \qquad t = 0, 1, \dots, T - 1$$
#
# **Bentuk.** `xs` berbentuk (N, T, D). `c0` berbentuk (N, H), atau `None` yang berarti nol. Kembalikan `hs` saja,
# yang berbentuk (N, T, H).


# %%
def regu_forward(xs: np.ndarray, params: dict, c0: np.ndarray | None = None) -> np.ndarray:
    # en: TODO: run your regu_step over time, and collect the outputs.
    # id: TODO: jalankan regu_step Anda sepanjang waktu, lalu kumpulkan semua outputnya.
    # BEGIN SOLUTION
    c = np.zeros((len(xs), len(params["b_g"]))) if c0 is None else c0
    hs = []
    for t in range(xs.shape[1]):
        h, c = regu_step(xs[:, t], c, params)
        hs.append(h)
    # END SOLUTION
    return np.stack(hs, axis=1)  # SOLUTION


# %%
grader.check("regu_forward")

# %% [markdown] en
# ### The gradient against depth
#
# How much gradient gets through a stack of untrained layers? You need no backward pass to find out. Nudge the
# input by a small step in a random direction, and see how far the output moves. On average, this **gain** is
# also the factor by which a random gradient shrinks on its way down.
#
# The cell below stacks your two layers 20 deep, with D = H = 16 and weights drawn as torch draws them. Each line
# is the median of five seeds, and its band covers all five. Before you run it, guess: what is the gain of a
# ReGU layer whose gate $o$ is about one half?

# %% [markdown] id
# ### Gradien terhadap kedalaman
#
# Berapa banyak gradien yang berhasil menembus tumpukan lapisan yang belum dilatih? Untuk mengetahuinya, Anda
# tidak memerlukan propagasi balik. Geser input sedikit ke arah yang acak, lalu lihat seberapa jauh outputnya
# bergeser. Secara rata-rata, **penguatan** ini sama dengan faktor pengali gradien acak yang merambat dari
# lapisan teratas ke input.
#
# Sel di bawah menumpuk kedua jenis lapisan Anda hingga 20 tingkat, dengan D = H = 16 dan bobot yang diacak seperti
# di torch. Setiap garis adalah median dari lima *seed*, dan pitanya mencakup kelimanya. Sebelum menjalankannya,
# tebaklah: berapa penguatan satu lapisan ReGU yang gerbang $o$-nya sekitar setengah?


# %%
def random_layer(kind: str, rng: np.random.Generator, H: int, shift: float) -> dict:
    # en: D = H. `shift` is added to the bias of the GRU's z, or of the ReGU's o.
    # id: D = H. `shift` ditambahkan pada bias z milik GRU, atau bias o milik ReGU.
    def draw(*shape: int) -> np.ndarray:
        return rng.uniform(-1, 1, shape) / np.sqrt(H)

    if kind == "GRU":
        weights = {"weight_ih": draw(3 * H, H), "weight_hh": draw(3 * H, H)}
        return weights | {"bias_ih": draw(3 * H) + np.repeat([0, shift, 0], H), "bias_hh": draw(3 * H)}
    weights = {name: draw(H, H) for name in ("W_f", "U_f", "W_o", "U_o", "W_g")}
    return weights | {"b_f": draw(H), "b_o": draw(H) + shift, "b_g": draw(H)}


def gain_by_depth(kind: str, stack: list, xs: np.ndarray, nudge: np.ndarray) -> np.ndarray:
    run = gru_forward if kind == "GRU" else regu_forward
    gains = []
    for params in stack:
        # en: Every layer gets a nudge of the same length, or it would soon be lost in rounding.
        # id: Setiap lapisan mendapat geseran yang sama panjang, agar tidak lenyap karena pembulatan.
        nudge = 0.01 * nudge / np.linalg.norm(nudge)
        nudge = (np.asarray(run(xs + nudge, params)) - np.asarray(run(xs - nudge, params))) / 2
        gains.append(np.linalg.norm(nudge) / 0.01)
        xs = np.asarray(run(xs.copy(), params))
    return np.cumprod(gains)


def depth_trial(kind: str, shift: float, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    xs, nudge = rng.normal(size=(2, 4, 10, 16))
    return gain_by_depth(kind, [random_layer(kind, rng, 16, shift) for _ in range(20)], xs, nudge)


def plot_depth(trials: list) -> None:
    _, ax = plt.subplots(figsize=(9, 4), layout="constrained")
    for kind, shift in trials:
        gains = np.array([depth_trial(kind, shift, seed) for seed in range(5)])
        depths, median = range(1, gains.shape[1] + 1), np.median(gains, axis=0)
        label = f"{kind}, bias {'z' if kind == 'GRU' else 'o'} {shift:+g}"
        ax.semilogy(depths, median, "--" if kind == "GRU" else "-", label=f"{label}: {median[-1]:.0e}")
        ax.fill_between(depths, gains.min(axis=0), gains.max(axis=0), alpha=0.2)
    ax.set(
        xlabel=tr("layers", "banyaknya lapisan"), ylabel=tr("gain", "penguatan"), xticks=[1, 5, 10, 15, 20]
    )
    ax.set_title(tr("How much gradient gets through a stack", "Gradien yang berhasil menembus tumpukan"))
    heading = tr("Gain after 20 layers", "Penguatan setelah 20 lapisan")
    ax.legend(title=heading, loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


if grader.ready("gru_forward", "regu_forward"):
    # en: Add your own trials to this list.
    # id: Tambahkan percobaan Anda sendiri ke daftar ini.
    plot_depth([("ReGU", 4), ("ReGU", 2), ("ReGU", 0), ("GRU", -4), ("GRU", 0)])

# %% [markdown] en
# A straight line on this plot is the same gain in every layer. The shortcut is no cure by itself: with $o$ near
# one half, the ReGU's gradient vanishes too, about as fast as that of a GRU with $z$ near 0. Yet a bias changes
# the two very differently. To see why, follow $x_t$ to $h_t$ through each layer's equations. The GRU's gain
# also hangs on the size of the weights: with larger ones it shrinks less, or explodes.
#
# These weights are untrained. The plot shows how easily training can start, and not which model ends up better.
#
# ## Part 3. Two directions, many layers and padding
#
# In "the bank of the river", the word that explains *bank* comes after it. A **bidirectional** layer therefore
# runs a second LSTM from the end to the start. The catch is that the sequences in a batch have different
# lengths. The short ones are filled up to T steps with **padding**, and `lengths[n]` says how many steps of
# sequence `n` are real. One rule governs this part:
#
# > A sequence must give the same result in a padded batch as it does alone.
#
# An LSTM cannot be disturbed by what it has not read yet. So the plan is to keep the padding **last** in both
# directions, and to throw away whatever is computed there.
#
# ### Question 5: `reverse_padded`
#
# Reverse each sequence in time, within its own length.
#
# ```text
# A B C D E        E D C B A        lengths[0] = 5
# F G 0 0 0   ->   G F 0 0 0        lengths[1] = 2
# H I J 0 0        J I H 0 0        lengths[2] = 3
# ```
#
# **Shapes.** `xs` is (N, T, D), and `lengths` is (N,), with integers from 1 to T in any order. A real step may be
# all zeros too. Return a new array, (N, T, D), and leave `xs` as it is. The result's padding may be zeros, or
# stay as it was.

# %% [markdown] id
# Garis lurus pada grafik ini berarti penguatan yang sama di setiap lapisan. Jalan pintas saja belum cukup:
# dengan $o$ sekitar setengah, gradien ReGU juga menghilang, kira-kira secepat GRU yang $z$-nya mendekati 0.
# Namun, pengaruh bias pada keduanya sangat berbeda. Untuk memahami sebabnya, telusuri jalur dari $x_t$ ke $h_t$
# pada persamaan masing-masing. Penguatan GRU juga bergantung pada besar bobot: dengan bobot yang lebih besar,
# gradien menyusut lebih lambat atau malah meledak.
#
# Bobot di sini belum dilatih. Grafik ini menunjukkan mudah tidaknya pelatihan dimulai, bukan model mana yang
# akhirnya lebih baik.
#
# ## Bagian 3. Dua arah, banyak lapisan, dan padding
#
# Dalam "bisa ular itu mematikan", kata yang menjelaskan arti *bisa* baru muncul sesudahnya. Karena itu, lapisan
# **dua arah** menjalankan LSTM kedua dari belakang ke depan. Masalahnya, panjang sekuens dalam satu batch
# berbeda-beda. Sekuens yang pendek digenapi hingga T langkah dengan **padding**, dan `lengths[n]` menyatakan
# banyaknya langkah asli pada sekuens `n`. Ada satu aturan untuk seluruh bagian ini:
#
# > Hasil sebuah sekuens di dalam batch ber-padding harus sama dengan hasilnya saat diproses sendirian.
#
# LSTM tidak terpengaruh oleh langkah yang belum dibacanya. Jadi, usahakan padding selalu dibaca **paling
# akhir** pada kedua arah, lalu buang semua hasil pada posisi padding.
#
# ### Soal 5: `reverse_padded`
#
# Balik urutan waktu setiap sekuens, sebatas panjangnya sendiri.
#
# ```text
# A B C D E        E D C B A        lengths[0] = 5
# F G 0 0 0   ->   G F 0 0 0        lengths[1] = 2
# H I J 0 0        J I H 0 0        lengths[2] = 3
# ```
#
# **Bentuk.** `xs` berbentuk (N, T, D), dan `lengths` berbentuk (N,), berisi bilangan bulat dari 1 sampai T dengan
# urutan sembarang. Langkah asli pun bisa bernilai nol semua. Kembalikan array baru berbentuk (N, T, D), tanpa
# mengubah `xs`. Padding hasilnya boleh dijadikan nol atau dibiarkan seperti semula.


# %%
def reverse_padded(xs: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    # en: TODO: reverse the real steps of each sequence. A loop over the sequences is fine.
    # id: TODO: balik urutan langkah asli setiap sekuens. Anda boleh memakai perulangan per sekuens.
    # BEGIN SOLUTION
    backwards = np.zeros_like(xs)
    for n, length in enumerate(lengths):
        backwards[n, :length] = xs[n, :length][::-1]
    # END SOLUTION
    return backwards  # SOLUTION


# %%
grader.check("reverse_padded")

# %% [markdown] en
# ### Question 6: `final_states`
#
# At each real position, a bidirectional layer puts the states of its two directions side by side, the forward
# one first. Both halves belong to that position. In the padding the output is zero.
#
# $$y_t = \big[\overrightarrow{h}_t,\ \overleftarrow{h}_t\big]$$
#
# ```text
#              F       G       H      pad     pad
# forward      o ----> o ----> *
# reverse      * <---- o <---- o
# ```
#
# Only the two states marked `*` have read the whole sequence. They are its **final states**. Pick them out of the
# layer's output, for every sequence.
#
# **Shapes.** `ys` is (N, T, 2H). Return (2, N, H), with the forward direction first, like torch's `h_n`.

# %% [markdown] id
# ### Soal 6: `final_states`
#
# Pada setiap posisi asli, lapisan dua arah menjajarkan state dari kedua arahnya, dengan arah maju lebih dahulu.
# Kedua paruh itu merujuk ke posisi yang sama. Pada padding, outputnya nol.
#
# $$y_t = \big[\overrightarrow{h}_t,\ \overleftarrow{h}_t\big]$$
#
# ```text
#              F       G       H      pad     pad
# maju         o ----> o ----> *
# mundur       * <---- o <---- o
# ```
#
# Hanya dua state bertanda `*` yang sudah membaca seluruh sekuens. Keduanya disebut **state akhir**. Ambil keduanya
# dari output lapisan, untuk setiap sekuens.
#
# **Bentuk.** `ys` berbentuk (N, T, 2H). Kembalikan array (2, N, H) dengan arah maju lebih dahulu, seperti `h_n` di
# torch.


# %%
def final_states(ys: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    # en: TODO: each direction's state at the position where it finishes, (N, H).
    # id: TODO: ambil state tiap arah pada posisi tempat arah itu selesai membaca, berbentuk (N, H).
    # BEGIN SOLUTION
    H = ys.shape[2] // 2
    # END SOLUTION
    forward = ys[np.arange(len(ys)), lengths - 1, :H]  # SOLUTION
    reverse = ys[:, 0, H:]  # SOLUTION
    return np.stack([forward, reverse])


# %%
grader.check("final_states")

# %% [markdown] en
# ### Question 7: `bilstm_forward`
#
# Now build `torch.nn.LSTM(num_layers=..., bidirectional=True)` as it behaves on packed sequences. In a stack, the
# whole output of one layer is the input of the next:
#
# $$x_t^{(\ell + 1)} = y_t^{(\ell)}$$
#
# You have written the LSTM itself before, so here it is handed to you. `layers` is a list with a pair of
# **functions** for each layer, from the bottom up: `(forward_lstm, reverse_lstm)`. Each is an ordinary LSTM with its
# own weights built in. It takes (N, T, features), starts from zeros, and returns its `hs`, (N, T, H). Both read
# **from left to right**, and know nothing of padding. Making one of them read backwards is your job.
#
# **Shapes.** `xs` is (N, T, D), and its padding may hold anything. Return `(ys, h_n)`:
#
# | Result | Shape | Holds |
# |---|---|---|
# | `ys` | (N, T, 2H) | the top layer's output, with zeros in the padding |
# | `h_n` | (2 × layers, N, H) | the final states: layer 0 forward, layer 0 reverse, layer 1 forward, and so on |

# %% [markdown] id
# ### Soal 7: `bilstm_forward`
#
# Sekarang susunlah `torch.nn.LSTM(num_layers=..., bidirectional=True)` sebagaimana perilakunya pada *packed
# sequence*. Dalam tumpukan, seluruh output satu lapisan menjadi input lapisan berikutnya:
#
# $$x_t^{(\ell + 1)} = y_t^{(\ell)}$$
#
# LSTM-nya sendiri sudah pernah Anda tulis, jadi kali ini sudah disediakan. `layers` adalah list berisi sepasang
# **fungsi** untuk setiap lapisan, dari bawah ke atas: `(forward_lstm, reverse_lstm)`. Masing-masing adalah LSTM biasa
# yang sudah membawa bobotnya sendiri. Fungsi itu menerima (N, T, fitur), mulai dari state nol, dan mengembalikan
# `hs` berbentuk (N, T, H). Keduanya membaca **dari kiri ke kanan** dan tidak mengenal padding. Tugas Andalah
# membuat salah satunya membaca mundur.
#
# **Bentuk.** `xs` berbentuk (N, T, D), dan padding-nya bisa berisi apa saja. Kembalikan `(ys, h_n)`:
#
# | Hasil | Bentuk | Isi |
# |---|---|---|
# | `ys` | (N, T, 2H) | output lapisan teratas, dengan nol pada padding |
# | `h_n` | (2 × lapisan, N, H) | state akhir: lapisan 0 maju, lapisan 0 mundur, lapisan 1 maju, dan seterusnya |


# %%
def bilstm_forward(layers: list, xs: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # en: TODO: the mask, which is true at the real steps and false in the padding.
    # id: TODO: buat mask, yang bernilai True pada langkah asli dan False pada padding.
    mask = np.arange(xs.shape[1]) < lengths[:, None]  # SOLUTION
    ys, finals = xs, []
    for forward_lstm, reverse_lstm in layers:
        # en: TODO: both directions over the output of the layer below, each in the order of the sequence.
        # id: TODO: jalankan kedua arah pada output lapisan di bawahnya. Urutan hasilnya harus sesuai urutan sekuens.
        forward = forward_lstm(ys)  # SOLUTION
        reverse = reverse_padded(reverse_lstm(reverse_padded(ys, lengths)), lengths)  # SOLUTION
        # en: TODO: this layer's output, and its final states.
        # id: TODO: susun output lapisan ini, lalu ambil state akhirnya.
        ys = np.concatenate([forward, reverse], axis=2) * mask[:, :, None]  # SOLUTION
        final = final_states(ys, lengths)  # SOLUTION
        finals.append(final)
    return ys, np.concatenate(finals)  # SOLUTION


# %%
grader.check("bilstm_forward")

# %% [markdown] en
# ### Question 8: `sequence_summary`
#
# <!-- needs: bilstm_forward -->
# A classifier wants one vector for each sequence: the two final states of the **top** layer, side by side. For a
# sequence of length $L$:
#
# $$\text{summary} = \big[\overrightarrow{h}_{L-1},\ \overleftarrow{h}_0\big]$$
#
# **Shapes.** `h_n` is (2 × layers, N, H), as above. Return (N, 2H), in which row `n` depends on sequence `n` alone.

# %% [markdown] id
# ### Soal 8: `sequence_summary`
#
# <!-- needs: bilstm_forward -->
# Pengklasifikasi memerlukan satu vektor untuk setiap sekuens, yaitu kedua state akhir dari lapisan **teratas** yang
# dijajarkan. Untuk sekuens sepanjang $L$:
#
# $$\text{ringkasan} = \big[\overrightarrow{h}_{L-1},\ \overleftarrow{h}_0\big]$$
#
# **Bentuk.** `h_n` berbentuk (2 × lapisan, N, H), seperti di atas. Kembalikan array (N, 2H), dengan baris `n` yang
# hanya bergantung pada sekuens `n`.


# %%
def sequence_summary(h_n: np.ndarray) -> np.ndarray:
    # en: TODO: the top layer's forward and reverse states, joined for each sequence.
    # id: TODO: gabungkan state maju dan state mundur dari lapisan teratas untuk setiap sekuens.
    return np.concatenate([h_n[-2], h_n[-1]], axis=1)  # SOLUTION


# %%
grader.check("sequence_summary")

# %% [markdown] en
# ### What padding does
#
# Now put your own `lstm_forward` into the stack. <!-- with: plot_padding -->The next cell pads one sequence
# of four steps with more and more zeros, and measures how far its summary moves: once with its true length,
# and once as if every step were real.<!-- end --> The last cell of this part compares your stack with
# torch's.

# %% [markdown] id
# ### Akibat padding
#
# Sekarang pasang `lstm_forward` Anda sendiri ke dalam tumpukan. <!-- with: plot_padding -->Sel berikut
# menambahkan makin banyak padding nol pada satu sekuens sepanjang empat langkah, lalu mengukur pergeseran
# ringkasannya: sekali dengan panjang aslinya, dan sekali seolah-olah semua langkahnya asli.<!-- end --> Sel
# terakhir di bagian ini membandingkan tumpukan Anda dengan torch.


# %%
def own_lstm(params: dict) -> Callable:
    # en: Your LSTM, with these weights built in.
    # id: LSTM Anda, yang sudah membawa bobot ini.
    return lambda xs: np.asarray(lstm_forward(np.array(xs), params)[0])


def plot_padding() -> None:
    rng = np.random.default_rng(0)
    shapes = {"weight_ih": (32, 3), "weight_hh": (32, 8), "bias_ih": (32,), "bias_hh": (32,)}
    pair = [own_lstm({name: rng.normal(0, 0.3, shape) for name, shape in shapes.items()}) for _ in range(2)]
    sequence = rng.normal(size=(1, 4, 3))

    def summary(padding: int, length: int) -> np.ndarray:
        padded = np.pad(sequence, [(0, 0), (0, padding), (0, 0)])
        _, h_n = bilstm_forward([pair], padded, np.array([length]))
        return np.asarray(sequence_summary(np.asarray(h_n))).reshape(2, 8)

    alone = summary(0, 4)
    _, axes = plt.subplots(1, 2, figsize=(10, 3.4), sharey=True, layout="constrained")
    for label, summaries in {
        tr("padding read as data", "padding dibaca sebagai data"): [summary(k, 4 + k) for k in range(13)],
        tr("with the true length", "dengan panjang asli"): [summary(k, 4) for k in range(13)],
    }.items():
        change = 100 * np.linalg.norm(np.array(summaries) - alone, axis=2) / np.linalg.norm(alone, axis=1)
        for ax, half in zip(axes, change.T, strict=True):
            ax.plot(half, "o-", label=label)
            ax.set_xlabel(tr("steps of padding", "banyaknya langkah padding"))
    axes[0].set(title=tr("Forward half", "Paruh maju"), ylabel=tr("change (%)", "perubahan (%)"))
    axes[1].set(title=tr("Reverse half", "Paruh mundur"))
    axes[1].legend()
    plt.show()


if grader.ready("lstm_forward", "bilstm_forward", "sequence_summary"):
    plot_padding()


# %%
def compare_with_torch() -> None:
    try:
        import torch
        from torch.nn.utils import rnn
    except ImportError:
        print(
            tr(
                "torch is not installed, so this comparison is skipped. Your marks do not depend on it.",
                "torch belum terpasang, jadi perbandingan ini dilewati. Nilai Anda tidak terpengaruh.",
            )
        )
        return
    torch.manual_seed(0)
    stack = torch.nn.LSTM(3, 4, num_layers=2, bidirectional=True, batch_first=True, dtype=torch.float64)
    batch, sizes = torch.randn(3, 5, 3, dtype=torch.float64), torch.tensor([5, 2, 3])
    with torch.no_grad():
        packed, (torch_h_n, _) = stack(rnn.pack_padded_sequence(batch, sizes, True, enforce_sorted=False))
    torch_ys = rnn.pad_packed_sequence(packed, batch_first=True)[0]

    def direction(suffix: str) -> Callable:
        names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        return own_lstm({name: stack.state_dict()[name + suffix].numpy() for name in names})

    layers = [(direction(f"_l{n}"), direction(f"_l{n}_reverse")) for n in range(2)]
    ys, h_n = map(np.asarray, bilstm_forward(layers, batch.numpy(), sizes.numpy()))
    gaps = f"ys {np.abs(ys - torch_ys.numpy()).max():.1e}, h_n {np.abs(h_n - torch_h_n.numpy()).max():.1e}"
    print(tr("Largest difference from torch:", "Selisih terbesar terhadap torch:"), gaps)


if grader.ready("lstm_forward", "bilstm_forward"):
    compare_with_torch()

# %% [markdown] en
# <!-- with: plot_padding -->A zero input is not "no input": the biases and the recurrent weights go on
# working. The forward direction forgets the sequence while it reads the padding. The reverse one suffers
# less, as it reads the real steps last, but it reaches them with a state that is no longer zero.
#
# ## Part 4. From Keras to torch
#
# ### Question 9: `lstm_from_keras`
#
# A model that was trained in one framework often has to run in another. A Keras LSTM has torch's block order,
# i, f, g, o. But it multiplies without a transpose, so its blocks are **columns**, and it has **one** bias:
#
# $$x_t \cdot \text{kernel} + h_{t-1} \cdot \text{recurrent} + \text{bias}$$
#
# **Shapes.** `weights` is the list that the layer's `get_weights()` returns. Return torch's `params`, with all four
# keys, for the same LSTM. How you share the bias between torch's two is up to you.
#
# | In `weights` | Shape | Key of the result | Shape |
# |---|---|---|---|
# | `kernel` | (D, 4H) | `"weight_ih"` | (4H, D) |
# | `recurrent` | (H, 4H) | `"weight_hh"` | (4H, H) |
# | `bias` | (4H,) | `"bias_ih"`, `"bias_hh"` | (4H,) each |

# %% [markdown] id
# <!-- with: plot_padding -->Input nol tidak sama dengan "tanpa input": bias dan bobot rekuren tetap bekerja.
# Arah maju melupakan sekuensnya selama membaca padding. Arah mundur tidak separah itu karena langkah aslinya
# dibaca terakhir, tetapi saat itu statenya sudah tidak nol lagi.
#
# ## Bagian 4. Dari Keras ke torch
#
# ### Soal 9: `lstm_from_keras`
#
# Model yang dilatih di satu framework sering harus dijalankan di framework lain. LSTM di Keras memakai urutan blok
# yang sama dengan torch, yaitu i, f, g, o. Namun, perkaliannya tanpa transpos sehingga bloknya berupa **kolom**, dan
# biasnya hanya **satu**:
#
# $$x_t \cdot \text{kernel} + h_{t-1} \cdot \text{recurrent} + \text{bias}$$
#
# **Bentuk.** `weights` adalah list hasil `get_weights()` dari lapisan itu. Kembalikan `params` versi torch untuk LSTM
# yang sama, lengkap dengan keempat kuncinya. Anda bebas menentukan pembagian bias itu di antara kedua bias torch.
#
# | Dalam `weights` | Bentuk | Kunci hasil | Bentuk |
# |---|---|---|---|
# | `kernel` | (D, 4H) | `"weight_ih"` | (4H, D) |
# | `recurrent` | (H, 4H) | `"weight_hh"` | (4H, H) |
# | `bias` | (4H,) | `"bias_ih"`, `"bias_hh"` | masing-masing (4H,) |


# %%
def lstm_from_keras(weights: list) -> dict:
    kernel, recurrent, bias = weights
    # en: TODO: the same LSTM, as torch stores it.
    # id: TODO: susun LSTM yang sama menurut cara penyimpanan torch.
    weight_ih = kernel.T  # SOLUTION
    weight_hh = recurrent.T  # SOLUTION
    bias_ih, bias_hh = bias, np.zeros_like(bias)  # SOLUTION
    return {"weight_ih": weight_ih, "weight_hh": weight_hh, "bias_ih": bias_ih, "bias_hh": bias_hh}


# %%
grader.check("lstm_from_keras")

# %% [markdown] en
# ### Question 10: `gru_from_keras`
#
# By default, a Keras GRU computes the equations of Question 1. As in every Keras layer its blocks are
# columns, and it differs from torch in two more ways:
#
# - Its blocks come **in the order z, r, h**, where h is Keras's name for the candidate n.
# - Its bias has **two rows**. The first goes with the input, and the second with the state. Keep them apart.
#
# **Shapes.** `kernel` is (D, 3H), `recurrent` is (H, 3H) and `bias` is (2, 3H). Return the `params` of Question 1.

# %% [markdown] id
# ### Soal 10: `gru_from_keras`
#
# Secara bawaan, GRU di Keras menghitung persamaan pada Soal 1. Seperti lazimnya di Keras, bloknya berupa
# kolom, dan ada dua perbedaan lagi dengan torch:
#
# - Bloknya tersusun **dengan urutan z, r, h**. Di Keras, h adalah nama untuk kandidat n.
# - Biasnya terdiri atas **dua baris**: yang pertama untuk input, dan yang kedua untuk state. Jangan digabung.
#
# **Bentuk.** `kernel` berbentuk (D, 3H), `recurrent` (H, 3H), dan `bias` (2, 3H). Kembalikan `params` seperti pada
# Soal 1.


# %%
def gru_from_keras(weights: list) -> dict:
    kernel, recurrent, bias = weights
    # en: TODO: the same GRU, as torch stores it. All four arrays need the same change of order.
    # id: TODO: susun GRU yang sama menurut cara penyimpanan torch. Urutan blok keempat array harus diubah.
    # BEGIN SOLUTION
    z, r, n = np.split(np.arange(kernel.shape[1]), 3)
    order = np.concatenate([r, z, n])
    # END SOLUTION
    weight_ih = kernel.T[order]  # SOLUTION
    weight_hh = recurrent.T[order]  # SOLUTION
    bias_ih = bias[0, order]  # SOLUTION
    bias_hh = bias[1, order]  # SOLUTION
    return {"weight_ih": weight_ih, "weight_hh": weight_hh, "bias_ih": bias_ih, "bias_hh": bias_hh}


# %%
grader.check("gru_from_keras")

# %% [markdown] en
# Try it out. `keras_hs` is what `keras.layers.GRU(2, return_sequences=True)` gives for these weights and this input.

# %% [markdown] id
# Mari kita coba. `keras_hs` adalah hasil `keras.layers.GRU(2, return_sequences=True)` untuk bobot dan input berikut.

# %%
keras_weights = [
    np.array([[0.8, -0.5, 0.3, 1.1, -0.9, 0.6]]),
    np.array([[0.2, 0.7, -0.6, 0.4, 0.9, -0.3], [-0.8, 0.1, 0.5, -0.2, 0.4, 1.0]]),
    np.array([[0.1, -0.4, 0.6, 0.0, 0.2, -0.1], [-0.3, 0.2, -0.7, 0.5, 0.8, -0.6]]),
]
keras_xs = np.array([[[1.0], [-2.0], [0.5]]])
keras_hs = np.array([[[-0.0902, 0.0005], [0.8288, -0.2852], [0.6246, -0.4416]]])

if grader.ready("gru_forward", "gru_from_keras"):
    print("Keras:", keras_hs[0].tolist())
    converted = gru_from_keras([array.copy() for array in keras_weights])
    own_hs = gru_forward(keras_xs.copy(), {name: np.asarray(value) for name, value in converted.items()})
    print(tr("Yours:", "Anda: "), np.array(own_hs[0], float).round(4).tolist())

# %% [markdown] en
# ### Question 11: `keras_shapes`
#
# Keras describes a model's input by its `input_shape`: the steps and then the features, **without the batch**.
# A week of four weather readings a day is `keras.Input(shape=(7, 4))`, which older code writes as
# `LSTM(32, input_shape=(7, 4))`. The layer returns only its last $h$, unless `return_sequences=True`, which it
# needs if another recurrent layer is stacked on it.
#
# **Shapes.** For `keras.layers.LSTM(units, return_sequences=return_sequences)` and a batch of `batch_size` samples,
# return a dict of three tuples: the shapes of the `"input"` array, of the `"kernel"` and of the `"output"` array.

# %% [markdown] id
# ### Soal 11: `keras_shapes`
#
# Keras menyatakan input model dengan `input_shape`: banyaknya langkah, lalu banyaknya fitur, **tanpa batch**. Data
# cuaca sepekan dengan empat pengukuran per hari ditulis `keras.Input(shape=(7, 4))`, atau pada kode lama
# `LSTM(32, input_shape=(7, 4))`. Lapisan ini hanya mengembalikan $h$ terakhir, kecuali jika `return_sequences=True`,
# yang diperlukan apabila ada lapisan rekuren lain di atasnya.
#
# **Bentuk.** Untuk `keras.layers.LSTM(units, return_sequences=return_sequences)` dan batch berisi `batch_size`
# sampel, kembalikan dict berisi tiga tuple: bentuk array `"input"`, bentuk `"kernel"`, dan bentuk array
# `"output"`.


# %%
def keras_shapes(input_shape: tuple, units: int, batch_size: int, return_sequences: bool) -> dict:
    # en: TODO: three tuples of integers.
    # id: TODO: isi dengan tiga tuple bilangan bulat.
    # BEGIN SOLUTION
    steps, features = input_shape
    # END SOLUTION
    batch = (batch_size, steps, features)  # SOLUTION
    kernel = (features, 4 * units)  # SOLUTION
    output = (batch_size, steps, units) if return_sequences else (batch_size, units)  # SOLUTION
    return {"input": batch, "kernel": kernel, "output": output}


# %%
grader.check("keras_shapes")

# %% [markdown] en
# ## Part 5. What does each one cost?
#
# A parameter count is the quickest test of whether you have understood a layer: add up the sizes of its arrays. Each
# function here returns an integer. D is `input_size` and H is `hidden_size`.
#
# ### Question 12: `gru_param_count`
#
# Count as `torch.nn.GRU` does. Its arrays are in the table of Question 1.

# %% [markdown] id
# ## Bagian 5. Membandingkan jumlah parameter
#
# Menghitung parameter adalah cara tercepat menguji pemahaman Anda tentang sebuah lapisan: jumlahkan banyaknya
# elemen semua arraynya. Setiap fungsi di sini mengembalikan bilangan bulat. D adalah `input_size` dan H adalah
# `hidden_size`.
#
# ### Soal 12: `gru_param_count`
#
# Hitung seperti `torch.nn.GRU`. Semua arraynya tercantum pada tabel Soal 1.


# %%
def gru_param_count(input_size: int, hidden_size: int) -> int:
    # en: TODO: count as torch.nn.GRU does.
    # id: TODO: hitung seperti torch.nn.GRU.
    return 3 * hidden_size * (input_size + hidden_size + 2)  # SOLUTION


# %%
grader.check("gru_param_count")

# %% [markdown] en
# ### Question 13: `regu_param_count`
#
# Count the arrays in the table of Question 3. The ReGU's blocks are not all alike, and one array is not always there.

# %% [markdown] id
# ### Soal 13: `regu_param_count`
#
# Hitung banyaknya elemen semua array pada tabel Soal 3. Blok-blok ReGU tidak seragam, dan ada satu array yang
# tidak selalu ada.


# %%
def regu_param_count(input_size: int, hidden_size: int) -> int:
    # en: TODO: the two gates, the candidate and the shortcut.
    # id: TODO: hitung parameter kedua gerbang, kandidat, dan jalan pintas.
    gates = 2 * hidden_size * (input_size + hidden_size + 1)  # SOLUTION
    candidate = hidden_size * (input_size + 1)  # SOLUTION
    shortcut = 0 if input_size == hidden_size else hidden_size * input_size  # SOLUTION
    return gates + candidate + shortcut


# %%
grader.check("regu_param_count")

# %% [markdown] en
# ### Question 14: `bilstm_param_count`
#
# Count the stack of Question 7, as `torch.nn.LSTM(input_size, hidden_size, num_layers, bidirectional=True)` does. Your
# `lstm_param_count` counts one direction of one layer. How wide is the input of each layer?

# %% [markdown] id
# ### Soal 14: `bilstm_param_count`
#
# Hitung parameter tumpukan pada Soal 7, seperti
# `torch.nn.LSTM(input_size, hidden_size, num_layers, bidirectional=True)`. `lstm_param_count` Anda menghitung
# satu arah dari satu lapisan. Berapa lebar input setiap lapisan?


# %%
def bilstm_param_count(input_size: int, hidden_size: int, num_layers: int) -> int:
    # en: TODO: count every layer and direction, with your lstm_param_count.
    # id: TODO: hitung semua lapisan dan semua arah dengan lstm_param_count Anda.
    # BEGIN SOLUTION
    first = lstm_param_count(input_size, hidden_size)
    later = lstm_param_count(2 * hidden_size, hidden_size)
    # END SOLUTION
    return 2 * (first + (num_layers - 1) * later)  # SOLUTION


# %%
grader.check("bilstm_param_count")

# %% [markdown] en
# ### Question 15: `keras_param_count`
#
# Predict what `model.summary()` prints for one layer. `kind` is `"LSTM"` or `"GRU"`, and `input_shape` and `units` are
# as in Question 11. The arrays are those of Questions 9 and 10. For only one of the two kinds does Keras agree with
# torch.

# %% [markdown] id
# ### Soal 15: `keras_param_count`
#
# Perkirakan angka yang dicetak `model.summary()` untuk satu lapisan. `kind` bernilai `"LSTM"` atau `"GRU"`,
# sedangkan `input_shape` dan `units` sama seperti pada Soal 11. Arraynya dapat dilihat pada Soal 9 dan 10.
# Hitungan Keras sama dengan hitungan torch hanya untuk salah satu dari kedua jenis itu.


# %%
def keras_param_count(kind: str, input_shape: tuple, units: int) -> int:
    # en: TODO: count as Keras does, with its default settings.
    # id: TODO: hitung seperti Keras dengan pengaturan bawaannya.
    # BEGIN SOLUTION
    blocks, biases = (4, 1) if kind == "LSTM" else (3, 2)
    # END SOLUTION
    return blocks * units * (input_shape[1] + units + biases)  # SOLUTION


# %%
grader.check("keras_param_count")


# %%
def plot_counts(D: int, H: int) -> None:
    counts = {
        "ReGU": regu_param_count(D, H),
        "GRU, torch": gru_param_count(D, H),
        "GRU, Keras": keras_param_count("GRU", (10, D), H),
        "LSTM, Keras": keras_param_count("LSTM", (10, D), H),
        "LSTM, torch": lstm_param_count(D, H),
        tr("Two directions, one layer", "Dua arah, satu lapisan"): bilstm_param_count(D, H, 1),
        tr("Two directions, two layers", "Dua arah, dua lapisan"): bilstm_param_count(D, H, 2),
    }
    _, ax = plt.subplots(figsize=(8, 3.2), layout="constrained")
    ax.bar_label(ax.barh(list(counts), list(counts.values())), padding=3)
    ax.set(title=tr(f"Parameters for D = {D} and H = {H}", f"Banyaknya parameter untuk D = {D} dan H = {H}"))
    ax.invert_yaxis()
    ax.margins(x=0.1)
    plt.show()


if grader.ready(
    "lstm_param_count", "gru_param_count", "regu_param_count", "bilstm_param_count", "keras_param_count"
):
    plot_counts(16, 16)

# %% [markdown] en
# ## Part 6. What have you learnt?
#
# Answer each question with one letter between quotes: `"a"`, `"b"`, `"c"` or `"d"`. Here the check only
# says whether you have answered. Whether you are right is decided after you hand in.
#
# ### Question 16: when does a gradient pass almost unchanged from a ReGU's output to its input?
#
# <!-- needs: regu_step -->
# - **a.** When $f$ is near 0, and the input is as wide as the state.
# - **b.** When $o$ is near 1, and the input is as wide as the state.
# - **c.** When $f$ is near 1, and the input is as wide as the state.
# - **d.** When $o$ is near 0, and the input is as wide as the state.

# %% [markdown] id
# ## Bagian 6. Apa yang telah Anda pelajari?
#
# Jawab setiap soal dengan satu huruf di antara tanda petik: `"a"`, `"b"`, `"c"`, atau `"d"`. Di bagian ini
# pemeriksa hanya memberi tahu apakah soal sudah dijawab. Benar atau salahnya baru ditentukan setelah tugas
# dikumpulkan.
#
# ### Soal 16: kapan gradien mengalir nyaris tanpa berubah dari output ReGU ke inputnya?
#
# <!-- needs: regu_step -->
# - **a.** Saat $f$ mendekati 0, dan lebar input sama dengan lebar state.
# - **b.** Saat $o$ mendekati 1, dan lebar input sama dengan lebar state.
# - **c.** Saat $f$ mendekati 1, dan lebar input sama dengan lebar state.
# - **d.** Saat $o$ mendekati 0, dan lebar input sama dengan lebar state.

# %%
what_opens_the_shortcut = "b"  # SOLUTION

# %%
grader.check("what_opens_the_shortcut")

# %% [markdown] en
# ### Question 17: for which task would a bidirectional layer be cheating?
#
# <!-- needs: final_states -->
# - **a.** Deciding whether a whole review is positive, from one summary of its words.
# - **b.** Labelling each word of a finished sentence, from the output at that word.
# - **c.** Predicting tomorrow's temperature, from one summary of the past seven days.
# - **d.** Predicting each next word of a sentence, from the output at the word before.

# %% [markdown] id
# ### Soal 17: pada tugas manakah lapisan dua arah sama saja dengan menyontek?
#
# <!-- needs: final_states -->
# - **a.** Menentukan apakah sebuah ulasan bernada positif, dari ringkasan seluruh katanya.
# - **b.** Memberi label setiap kata dalam kalimat utuh, dari output pada kata tersebut.
# - **c.** Meramalkan suhu udara esok hari, dari ringkasan data tujuh hari terakhir.
# - **d.** Menebak setiap kata berikutnya dalam kalimat, dari output pada kata sebelumnya.

# %%
when_two_directions_cheat = "d"  # SOLUTION

# %%
grader.check("when_two_directions_cheat")

# %% [markdown] en
# ## In your own words
#
# <!-- needs: plot_depth -->
# In four to six sentences, with numbers from your plot of gradient against depth: about what share of the gradient
# does one GRU layer let through, and one ReGU layer? Why does a bias help the ReGU so much more than the GRU? What
# does a ReGU layer give up when its shortcut is wide open?

# %% [markdown] id
# ## Dengan kata-kata Anda sendiri
#
# <!-- needs: plot_depth -->
# Jawab dalam empat sampai enam kalimat, dengan angka dari grafik gradien terhadap kedalaman: kira-kira berapa
# bagian gradien yang diloloskan satu lapisan GRU, dan satu lapisan ReGU? Mengapa bias jauh lebih membantu ReGU
# daripada GRU? Apa yang dikorbankan lapisan ReGU saat jalan pintasnya terbuka lebar?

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
