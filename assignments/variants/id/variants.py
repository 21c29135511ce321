# %% [markdown]
# # Kerabat LSTM
#
# Gagasan LSTM, yaitu memori yang isinya diatur oleh gerbang, memiliki banyak varian.
# **GRU** menjalankan tugas yang sama dengan komponen yang lebih sedikit.
# **ReGU** menambahkan jalan pintas untuk tumpukan yang dalam.
# Model sungguhan pun jarang hanya terdiri atas satu sel dan satu sekuens:
# lapisannya bertumpuk, membaca dari dua arah, dan menerima batch yang diberi padding.
#
# Anda akan menulis semuanya dengan NumPy, lalu mengukur manfaat jalan
# pintas dan gangguan akibat padding. Anda juga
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
# - Jawaban uraian di bagian akhir dibaca oleh pengajar.

# %%
# Persiapan. Folder lstmcheck dari paket tugas harus berada di lokasi yang sama dengan berkas ini.
from lstmcheck.grader import Grader

grader = Grader(globals())

# %%
# TODO: tulis nama dan NIM Anda di antara tanda petik. Untuk kelompok, pisahkan dengan koma.
NAME = ""
STUDENT_ID = ""

# %%
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

# %% [markdown]
# ## Salin jawaban dari tugas `cell`
#
# Ganti setiap kerangka di bawah dengan jawaban Anda dari tugas `cell`, beserta fungsi-fungsi yang
# dipanggilnya. Salinan ini tidak dinilai di sini dan tidak dapat mengurangi nilai: jika ada yang salah,
# pekerjaan Anda dinilai dengan versi yang benar sebagai gantinya. Namun, pemeriksaan dan percobaan di
# notebook ini menjalankan versi Anda, jadi pastikan salinannya benar.

# %%
def sigmoid(z: np.ndarray) -> np.ndarray:
    # TEMPEL: sigmoid Anda. Setiap gerbang memerlukannya.
    return ...

# %%
def lstm_param_count(input_size: int, hidden_size: int) -> int:
    # TEMPEL: hitungan Anda untuk torch.nn.LSTM. Bagian 5 akan memakainya.
    return ...

# %%
def lstm_forward(
    xs: np.ndarray, params: dict, h0: np.ndarray | None = None, c0: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    # TEMPEL: lstm_forward Anda, beserta split_gates, lstm_gates, dan lstm_state. Ini hanya untuk percobaan.
    return ...

# %%
grader.check("sigmoid")
grader.check("lstm_param_count")
grader.check("lstm_forward")

# %% [markdown]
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
    # TODO: hitung sumbangan input dan sumbangan state untuk tiap blok, masing-masing dengan biasnya sendiri.
    x_r, x_z, x_n = ...
    h_r, h_z, h_n = ...
    # TODO: hitung kedua gerbang, kandidat, dan state baru.
    r = ...
    z = ...
    n = ...
    return ...

# %%
grader.check("gru_step")

# %% [markdown]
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
    # TODO: jalankan gru_step Anda sepanjang waktu, lalu kumpulkan semua statenya.
    return ...

# %%
grader.check("gru_forward")

# %% [markdown]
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
    ax.axvspan(2.5, 5.5, color="gray", alpha=0.15, label="pulsa")
    ax.plot(gru_forward(pulse.copy(), params)[0], "o-", label="torch: z mempertahankan")
    ax.plot(gru_forward(pulse, flipped)[0], "s--", label="buku teks: z menulis")
    ax.set(xlabel="t", ylabel="h", title="Bobot yang sama, dua GRU")
    ax.legend()
    plt.show()


if grader.ready("gru_forward"):
    plot_conventions()

# %% [markdown]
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
    # TODO: hitung kedua gerbang, kandidat, dan jalan pintas.
    f = ...
    o = ...
    g = ...
    s = ...
    # TODO: hitung memori baru, lalu output dari memori itu.
    c = ...
    h = ...
    return h, c

# %%
grader.check("regu_step")

# %% [markdown]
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
    # TODO: jalankan regu_step Anda sepanjang waktu, lalu kumpulkan semua outputnya.
    return ...

# %%
grader.check("regu_forward")

# %% [markdown]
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
    # D = H. `shift` ditambahkan pada bias z milik GRU, atau bias o milik ReGU.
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
        # Setiap lapisan mendapat geseran yang sama panjang, agar tidak lenyap karena pembulatan.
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
        xlabel="banyaknya lapisan", ylabel="penguatan", xticks=[1, 5, 10, 15, 20]
    )
    ax.set_title("Gradien yang berhasil menembus tumpukan")
    heading = "Penguatan setelah 20 lapisan"
    ax.legend(title=heading, loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


if grader.ready("gru_forward", "regu_forward"):
    # Tambahkan percobaan Anda sendiri ke daftar ini.
    plot_depth([("ReGU", 4), ("ReGU", 2), ("ReGU", 0), ("GRU", -4), ("GRU", 0)])

# %% [markdown]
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
    # TODO: balik urutan langkah asli setiap sekuens. Anda boleh memakai perulangan per sekuens.
    return ...

# %%
grader.check("reverse_padded")

# %% [markdown]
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
    # TODO: ambil state tiap arah pada posisi tempat arah itu selesai membaca, berbentuk (N, H).
    forward = ...
    reverse = ...
    return np.stack([forward, reverse])

# %%
grader.check("final_states")

# %% [markdown]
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
    # TODO: buat mask, yang bernilai True pada langkah asli dan False pada padding.
    mask = ...
    ys, finals = xs, []
    for forward_lstm, reverse_lstm in layers:
        # TODO: jalankan kedua arah pada output lapisan di bawahnya. Urutan hasilnya harus sesuai urutan sekuens.
        forward = ...
        reverse = ...
        # TODO: susun output lapisan ini, lalu ambil state akhirnya.
        ys = ...
        final = ...
        finals.append(final)
    return ...

# %%
grader.check("bilstm_forward")

# %% [markdown]
# ### Soal 8: `sequence_summary`
#
# Pengklasifikasi memerlukan satu vektor untuk setiap sekuens, yaitu kedua state akhir dari lapisan **teratas** yang
# dijajarkan. Untuk sekuens sepanjang $L$:
#
# $$\text{ringkasan} = \big[\overrightarrow{h}_{L-1},\ \overleftarrow{h}_0\big]$$
#
# **Bentuk.** `h_n` berbentuk (2 × lapisan, N, H), seperti di atas. Kembalikan array (N, 2H), dengan baris `n` yang
# hanya bergantung pada sekuens `n`.

# %%
def sequence_summary(h_n: np.ndarray) -> np.ndarray:
    # TODO: gabungkan state maju dan state mundur dari lapisan teratas untuk setiap sekuens.
    return ...

# %%
grader.check("sequence_summary")

# %% [markdown]
# ### Akibat padding
#
# Sekarang pasang `lstm_forward` Anda sendiri ke dalam tumpukan. Sel berikut
# menambahkan makin banyak padding nol pada satu sekuens sepanjang empat langkah, lalu mengukur pergeseran
# ringkasannya: sekali dengan panjang aslinya, dan sekali seolah-olah semua langkahnya asli. Sel
# terakhir di bagian ini membandingkan tumpukan Anda dengan torch.

# %%
def own_lstm(params: dict) -> Callable:
    # LSTM Anda, yang sudah membawa bobot ini.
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
        "padding dibaca sebagai data": [summary(k, 4 + k) for k in range(13)],
        "dengan panjang asli": [summary(k, 4) for k in range(13)],
    }.items():
        change = 100 * np.linalg.norm(np.array(summaries) - alone, axis=2) / np.linalg.norm(alone, axis=1)
        for ax, half in zip(axes, change.T, strict=True):
            ax.plot(half, "o-", label=label)
            ax.set_xlabel("banyaknya langkah padding")
    axes[0].set(title="Paruh maju", ylabel="perubahan (%)")
    axes[1].set(title="Paruh mundur")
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
            "torch belum terpasang, jadi perbandingan ini dilewati. Nilai Anda tidak terpengaruh."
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
    print("Selisih terbesar terhadap torch:", gaps)


if grader.ready("lstm_forward", "bilstm_forward"):
    compare_with_torch()

# %% [markdown]
# Input nol tidak sama dengan "tanpa input": bias dan bobot rekuren tetap bekerja.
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
    # TODO: susun LSTM yang sama menurut cara penyimpanan torch.
    weight_ih = ...
    weight_hh = ...
    bias_ih, bias_hh = ...
    return {"weight_ih": weight_ih, "weight_hh": weight_hh, "bias_ih": bias_ih, "bias_hh": bias_hh}

# %%
grader.check("lstm_from_keras")

# %% [markdown]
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
    # TODO: susun GRU yang sama menurut cara penyimpanan torch. Urutan blok keempat array harus diubah.
    weight_ih = ...
    weight_hh = ...
    bias_ih = ...
    bias_hh = ...
    return {"weight_ih": weight_ih, "weight_hh": weight_hh, "bias_ih": bias_ih, "bias_hh": bias_hh}

# %%
grader.check("gru_from_keras")

# %% [markdown]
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
    print("Anda: ", np.array(own_hs[0], float).round(4).tolist())

# %% [markdown]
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
    # TODO: isi dengan tiga tuple bilangan bulat.
    batch = ...
    kernel = ...
    output = ...
    return {"input": batch, "kernel": kernel, "output": output}

# %%
grader.check("keras_shapes")

# %% [markdown]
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
    # TODO: hitung seperti torch.nn.GRU.
    return ...

# %%
grader.check("gru_param_count")

# %% [markdown]
# ### Soal 13: `regu_param_count`
#
# Hitung banyaknya elemen semua array pada tabel Soal 3. Blok-blok ReGU tidak seragam, dan ada satu array yang
# tidak selalu ada.

# %%
def regu_param_count(input_size: int, hidden_size: int) -> int:
    # TODO: hitung parameter kedua gerbang, kandidat, dan jalan pintas.
    gates = ...
    candidate = ...
    shortcut = ...
    return gates + candidate + shortcut

# %%
grader.check("regu_param_count")

# %% [markdown]
# ### Soal 14: `bilstm_param_count`
#
# Hitung parameter tumpukan pada Soal 7, seperti
# `torch.nn.LSTM(input_size, hidden_size, num_layers, bidirectional=True)`. `lstm_param_count` Anda menghitung
# satu arah dari satu lapisan. Berapa lebar input setiap lapisan?

# %%
def bilstm_param_count(input_size: int, hidden_size: int, num_layers: int) -> int:
    # TODO: hitung semua lapisan dan semua arah dengan lstm_param_count Anda.
    return ...

# %%
grader.check("bilstm_param_count")

# %% [markdown]
# ### Soal 15: `keras_param_count`
#
# Perkirakan angka yang dicetak `model.summary()` untuk satu lapisan. `kind` bernilai `"LSTM"` atau `"GRU"`,
# sedangkan `input_shape` dan `units` sama seperti pada Soal 11. Arraynya dapat dilihat pada Soal 9 dan 10.
# Hitungan Keras sama dengan hitungan torch hanya untuk salah satu dari kedua jenis itu.

# %%
def keras_param_count(kind: str, input_shape: tuple, units: int) -> int:
    # TODO: hitung seperti Keras dengan pengaturan bawaannya.
    return ...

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
        "Dua arah, satu lapisan": bilstm_param_count(D, H, 1),
        "Dua arah, dua lapisan": bilstm_param_count(D, H, 2),
    }
    _, ax = plt.subplots(figsize=(8, 3.2), layout="constrained")
    ax.bar_label(ax.barh(list(counts), list(counts.values())), padding=3)
    ax.set(title=f"Banyaknya parameter untuk D = {D} dan H = {H}")
    ax.invert_yaxis()
    ax.margins(x=0.1)
    plt.show()


if grader.ready(
    "lstm_param_count", "gru_param_count", "regu_param_count", "bilstm_param_count", "keras_param_count"
):
    plot_counts(16, 16)

# %% [markdown]
# ## Bagian 6. Apa yang telah Anda pelajari?
#
# Jawab setiap soal dengan satu huruf di antara tanda petik: `"a"`, `"b"`, `"c"`, atau `"d"`. Di bagian ini
# pemeriksa hanya memberi tahu apakah soal sudah dijawab. Benar atau salahnya baru ditentukan setelah tugas
# dikumpulkan.
#
# ### Soal 16: kapan gradien mengalir nyaris tanpa berubah dari output ReGU ke inputnya?
#
# - **a.** Saat $f$ mendekati 0, dan lebar input sama dengan lebar state.
# - **b.** Saat $o$ mendekati 1, dan lebar input sama dengan lebar state.
# - **c.** Saat $f$ mendekati 1, dan lebar input sama dengan lebar state.
# - **d.** Saat $o$ mendekati 0, dan lebar input sama dengan lebar state.

# %%
what_opens_the_shortcut = ...

# %%
grader.check("what_opens_the_shortcut")

# %% [markdown]
# ### Soal 17: pada tugas manakah lapisan dua arah sama saja dengan menyontek?
#
# - **a.** Menentukan apakah sebuah ulasan bernada positif, dari ringkasan seluruh katanya.
# - **b.** Memberi label setiap kata dalam kalimat utuh, dari output pada kata tersebut.
# - **c.** Meramalkan suhu udara esok hari, dari ringkasan data tujuh hari terakhir.
# - **d.** Menebak setiap kata berikutnya dalam kalimat, dari output pada kata sebelumnya.

# %%
when_two_directions_cheat = ...

# %%
grader.check("when_two_directions_cheat")

# %% [markdown]
# ## Dengan kata-kata Anda sendiri
#
# Jawab dalam empat sampai enam kalimat, dengan angka dari grafik gradien terhadap kedalaman: kira-kira berapa
# bagian gradien yang diloloskan satu lapisan GRU, dan satu lapisan ReGU? Mengapa bias jauh lebih membantu ReGU
# daripada GRU? Apa yang dikorbankan lapisan ReGU saat jalan pintasnya terbuka lebar?

# %%
# TODO: tulis jawaban Anda di antara tanda petik tiga.
reflection = """

"""

# %% [markdown]
# ## Pengumpulan
#
# **Simpan pekerjaan Anda**, lalu jalankan sel di bawah. Berkas Anda akan dibaca ulang dari awal, sama seperti
# saat penilaian. Dengan begitu Anda tahu jika ada jawaban yang masih bergantung pada sel yang sudah dihapus.
#
# Setelah itu, kumpulkan satu berkas ini saja. Di Colab, unduh lewat *File > Download > Download .ipynb*.

# %%
grader.check_submission()
