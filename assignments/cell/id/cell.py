# %% [markdown]
# # Membuat sel LSTM dari nol
#
# RNN biasa menulis ulang seluruh memorinya pada setiap langkah, sehingga input dari dua puluh langkah
# sebelumnya nyaris tak berbekas. LSTM menambahkan memori kedua, yaitu **cell state** $c_t$, beserta tiga
# **gerbang** (*gate*) yang mengaturnya.
#
# Anda akan menulis LSTM dengan NumPy, persamaan demi persamaan, sampai hasilnya
# sama dengan `torch.nn.LSTM` hingga dua belas angka di belakang koma.
# Setelah itu Anda akan mengukur berapa lama sel itu sebenarnya
# mengingat, lalu membuatnya mengingat lebih lama.
#
# **Cara mengerjakan**
#
# 1. Jalankan sel-sel notebook ini secara berurutan, mulai dari sel persiapan di bawah. Anda memerlukan NumPy
#    dan Matplotlib.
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
import matplotlib.pyplot as plt
import numpy as np

# %% [markdown]
# ## Bagian 1. Satu langkah
#
# Satu langkah menerima input $x_t$ dan state sebelumnya $(h_{t-1}, c_{t-1})$, lalu menghasilkan state baru
# $(h_t, c_t)$.
#
# ```text
# c_prev ------( * )-------( + )------------+-------> c
#                |           |              |
#                |         ( * )           tanh
#                |         |   |            |
#                f         i   g     o ---( * )----> h
#                |         |   |     |
# h_prev, x -----+---------+---+-----+
# ```
#
# Di seluruh tugas ini, ukuran dinyatakan dengan empat huruf berikut. Sumbu batch selalu berada di depan.
#
# | Huruf | Menyatakan banyaknya |
# |---|---|
# | N | sampel dalam satu batch |
# | T | langkah waktu |
# | D | input pada satu langkah |
# | H | unit tersembunyi |
#
# ### Soal 1: `sigmoid`
#
# Gerbang bekerja seperti keran: 0 berarti tertutup, 1 berarti terbuka penuh. Fungsi sigmoid mengubah bilangan
# apa pun menjadi besar bukaan keran itu. Karena fungsinya mulus, bukaannya dapat dipelajari dengan *gradient
# descent*.
#
# $$\sigma(z) = \frac{1}{1 + e^{-z}}$$
#
# **Bentuk.** `z` adalah array berbentuk sembarang, dan hasilnya berbentuk sama.

# %%
def sigmoid(z: np.ndarray) -> np.ndarray:
    # TODO: hitung sigmoid untuk setiap elemen z.
    return ...

# %%
grader.check("sigmoid")

# %% [markdown]
# ### Soal 2: `split_gates`
#
# LSTM memiliki empat lapisan kecil: gerbang input $i$, gerbang lupa $f$, kandidat $g$, dan gerbang output $o$.
# Torch menumpuk bobot keempatnya dalam satu matriks, masing-masing H baris, **dengan urutan i, f, g, o**:
#
# $$\text{stacked} = \begin{bmatrix} W_i \\ W_f \\ W_g \\ W_o \end{bmatrix}$$
#
# Catatan kuliah biasanya justru mulai dari gerbang lupa. Karena semua blok berbentuk sama, urutan yang
# tertukar tidak memunculkan error apa pun, tetapi hasilnya salah.
#
# **Bentuk.** `stacked` berupa bobot (4H, D) atau (4H, H), atau bias (4H,). Kembalikan dict dengan kunci
# `"i"`, `"f"`, `"g"`, dan `"o"`, masing-masing berisi H baris yang bersesuaian.

# %%
def split_gates(stacked: np.ndarray) -> dict[str, np.ndarray]:
    # TODO: bagi baris-barisnya menjadi empat blok yang sama besar, lalu beri nama.
    return ...

# %%
grader.check("split_gates")

# %% [markdown]
# ### Soal 3: `lstm_gates`
#
# Keempat lapisan membaca dua hal yang sama: input saat ini dan hidden state dari langkah sebelumnya. Ketiga
# gerbang menyatakan proporsi, sehingga memakai $\sigma$. Kandidat menyatakan isi dan boleh negatif, sehingga
# memakai $\tanh$.
#
# $$\begin{aligned}
# i_t &= \sigma(x_t W_i^\top + h_{t-1} U_i^\top + b_i) \\
# f_t &= \sigma(x_t W_f^\top + h_{t-1} U_f^\top + b_f) \\
# g_t &= \tanh(x_t W_g^\top + h_{t-1} U_g^\top + b_g) \\
# o_t &= \sigma(x_t W_o^\top + h_{t-1} U_o^\top + b_o)
# \end{aligned}$$
#
# **Bentuk.** `x` berbentuk (N, D) dan `h_prev` berbentuk (N, H), satu sampel per baris. Setiap hasil
# berbentuk (N, H). `params` adalah dict dengan nama-nama dari torch. Torch menyimpan **dua** bias, dan $b$
# adalah jumlah keduanya.
#
# | Kunci `params` | Bentuk | Isi |
# |---|---|---|
# | `"weight_ih"` | (4H, D) | keempat $W$ |
# | `"weight_hh"` | (4H, H) | keempat $U$ |
# | `"bias_ih"`, `"bias_hh"` | masing-masing (4H,) | dua bagian dari keempat $b$ |

# %%
def lstm_gates(x: np.ndarray, h_prev: np.ndarray, params: dict) -> dict[str, np.ndarray]:
    # TODO: ambil blok-blok W, U, dan b dengan split_gates buatan Anda.
    W = ...
    U = ...
    b = ...
    # TODO: tulis keempat persamaan gerbang. Di NumPy, @ adalah perkalian matriks dan .T transpos.
    i = ...
    f = ...
    g = ...
    o = ...
    return {"i": i, "f": f, "g": g, "o": o}

# %%
grader.check("lstm_gates")

# %% [markdown]
# ### Soal 4: `lstm_state`
#
# Sekarang gerbang-gerbang itu bekerja. Sel mempertahankan sebagian isi lamanya, menambahkan sebagian
# kandidat, lalu memperlihatkan sebagian hasilnya. Lambang $\odot$ berarti perkalian per elemen.
#
# $$\begin{aligned}
# c_t &= f_t \odot c_{t-1} + i_t \odot g_t \\
# h_t &= o_t \odot \tanh(c_t)
# \end{aligned}$$
#
# Baris pertama adalah inti LSTM. Telusuri garis paling atas pada diagram, lalu perhatikan apa yang dilalui
# dan tidak dilalui $c$ dari satu langkah ke langkah berikutnya.
#
# **Bentuk.** `gates` adalah hasil `lstm_gates`, dan `c_prev` berbentuk (N, H). Kembalikan `(h, c)`,
# masing-masing (N, H).

# %%
def lstm_state(gates: dict, c_prev: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # TODO: hitung cell state baru, lalu hidden state baru dari cell state itu.
    c = ...
    h = ...
    return h, c

# %%
grader.check("lstm_state")

# %% [markdown]
# ## Bagian 2. Satu sekuens penuh
#
# ### Soal 5: `lstm_forward`
#
# Lapisan rekuren adalah satu langkah tadi yang diulang-ulang. Semua langkah memakai bobot yang sama, dan
# satu-satunya bekal dari masa lalu adalah pasangan $(h, c)$ yang diteruskan oleh langkah sebelumnya.
#
# $$(h_t, c_t) = \text{langkah}(x_t, h_{t-1}, c_{t-1}), \qquad t = 0, 1, \dots, T - 1$$
#
# **Bentuk.** `xs` berbentuk (N, T, D). `h0` dan `c0` adalah state sebelum langkah pertama: keduanya
# (N, H), atau keduanya `None` yang berarti nol. Kembalikan `(hs, cs)`, masing-masing (N, T, H), berisi state setelah
# setiap langkah.

# %%
def lstm_forward(
    xs: np.ndarray, params: dict, h0: np.ndarray | None = None, c0: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    N, T, _ = xs.shape
    H = params["weight_hh"].shape[1]
    hs = np.zeros((N, T, H))
    cs = np.zeros((N, T, H))
    # TODO: tentukan state awal. h0 dan c0 dapat bernilai None.
    h = ...
    c = ...
    for t in range(T):
        # TODO: jalankan satu langkah dengan kedua fungsi Anda di atas.
        gates = ...
        h, c = ...
        hs[:, t] = h
        cs[:, t] = c
    return hs, cs

# %%
grader.check("lstm_forward")

# %% [markdown]
# ### Contoh perhitungan
#
# Lapisan berikut sengaja dibuat kecil agar angkanya mudah diikuti: D = 2 dan H = 3, dengan bobot awal (belum
# dilatih) dari `torch.nn.LSTM(2, 3, dtype=torch.float64)` setelah `torch.manual_seed(0)`. Inputnya nol semua,
# kecuali sebuah **penanda** `[1.5, -1.0]` pada t = 1.
#
# Jalankan dua sel berikut. Pada t = 1 seharusnya Anda memperoleh c = (-0.339295, 0.037836, -0.216777).

# %%
example_params = {
    "weight_ih": np.array([
        [0.5427704542528102, 0.23996970930833822],  # i
        [-0.04690053743811316, 0.48583757737745087],
        [0.16745942958373375, 0.336188627848581],
        [-0.3711136225274598, -0.17192610627289664],  # f
        [0.09392440389406984, -0.2445241293597893],
        [-0.05442236557141127, -0.3731997610970006],
        [-0.1671235520669772, 0.14076405628150718],  # g
        [-0.02095966138980555, -0.06835769562526114],
        [-0.10706201599905593, -0.340130214715655],
        [0.19056967039182712, 0.3289440462257218],  # o
        [-0.3344399873444218, 0.20408075807631967],
        [-0.4506389051142596, 0.02742651577938648],
    ]),
    "weight_hh": np.array([
        [-0.3163646191720786, 0.06725331049841003, 0.10106973935632217],  # i
        [0.21009278121071875, 0.2833359847243727, -0.3144761830461358],
        [0.35783276688856547, 0.15079270518499724, -0.3511581218770902],
        [-0.4009972000873443, -0.021354451844553434, 0.4820941864585792],  # f
        [0.0831842921504422, -0.02213627537058277, 0.34185903444257365],
        [-0.15245487614284547, -0.26305959201554874, -0.5295000716218293],
        [0.28716047731579547, -0.18272460218863484, 0.0441384379574026],  # g
        [-0.038837868941433984, 0.41971801193116665, -0.529938986614061],
        [0.5741868325712361, 0.438398339794525, 0.30368297234070013],
        [-0.2818627111474811, -0.35840972001712446, 0.5632221268148819],  # o
        [0.32285643763096517, -0.15948799294210825, 0.0760299401304495],
        [0.27851341304830807, -0.5721969038292913, 0.09653831484891304],
    ]),
    "bias_ih": np.array([
        0.08049795833019549, -0.5215951735391002, -0.38912882800878595,  # i
        0.5758271761406963, 0.11624021111920511, -0.40513855396443804,  # f
        -0.12224016454455083, 0.4196223525552785, -0.44898315417278367,  # g
        0.35740978487931735, 0.3336913594401, 0.34370169007008705,  # o
    ]),
    "bias_hh": np.array([
        -0.10771740698434781, 0.2582154123000573, -0.5637079398214166,  # i
        -0.28106333998650906, -0.35951201810889255, -0.38963701235557036,  # f
        -0.005625257545755204, -0.3991116268411725, -0.3123010727318034,  # g
        -0.10322950847198445, -0.14539736085159144, -0.3661547344215132,  # o
    ]),
}


def marker_sequence(steps: int) -> np.ndarray:
    xs = np.zeros((1, steps, 2))
    xs[0, 1] = [1.5, -1.0]
    return xs

# %%
def print_trace() -> None:
    xs = marker_sequence(5)
    hs, cs = map(np.asarray, lstm_forward(xs, example_params))
    for t in range(5):
        print(f"t={t}   c", *(f"{v:9.6f}" for v in cs[0, t]), "   h", *(f"{v:9.6f}" for v in hs[0, t]))
    print("\nGerbang pada t=1:")
    gates = lstm_gates(xs[:, 1], hs[:, 0], example_params)
    for name in "ifgo":
        print(name, *(f"{v:7.4f}" for v in gates[name][0]))


if grader.ready("lstm_gates", "lstm_forward"):
    print_trace()

# %% [markdown]
# Apakah LSTM Anda sama dengan LSTM yang lazim dipakai? Berikan bobot dan input yang sama kepada torch, lalu
# bandingkan. Pada float64, selisih di bawah 1e-12 hanyalah akibat pembulatan. Di notebook ini, torch hanya
# diperlukan oleh sel berikut.

# %%
def compare_with_torch() -> None:
    try:
        import torch
    except ImportError:
        print(
            "torch belum terpasang, jadi perbandingan ini dilewati. Nilai Anda tidak terpengaruh."
        )
        return
    layer = torch.nn.LSTM(2, 3, batch_first=True, dtype=torch.float64)
    layer.load_state_dict({f"{name}_l0": torch.tensor(value) for name, value in example_params.items()})
    xs = marker_sequence(5)
    with torch.no_grad():
        torch_hs, (_, torch_last_c) = layer(torch.tensor(xs))
    hs, cs = map(np.asarray, lstm_forward(xs, example_params))
    h_gap = np.abs(hs - torch_hs.numpy()).max()
    c_gap = np.abs(cs[:, -1] - torch_last_c[0].numpy()).max()
    print("Selisih terbesar:", f"h {h_gap:.1e}, c {c_gap:.1e}")
    agrees = max(h_gap, c_gap) < 1e-12
    print("Cocok dengan torch.nn.LSTM hingga 1e-12:", agrees)


if grader.ready("lstm_forward"):
    compare_with_torch()

# %% [markdown]
# ## Bagian 3. Parameter sel
#
# ### Soal 6: `concat_form`
#
# Catatan kuliah dan buku teks memberi setiap gerbang satu matriks dan satu bias, serta menggabungkan kedua
# inputnya menjadi satu vektor, **dengan $h_{t-1}$ di depan**:
#
# $$f_t = \sigma(W_f \cdot [h_{t-1}, x_t] + b_f)$$
#
# Selnya sama dengan yang baru saja Anda tulis, tetapi $W_f$ di sini lebih lebar daripada di Soal 3: ada kolom
# untuk $h_{t-1}$ dan ada kolom untuk $x_t$. Tunjukkan bahwa keduanya setara dengan mengonversi `params` dari
# torch. Konversi seperti ini diperlukan setiap kali bobot terlatih dipindahkan antara makalah dan framework.
#
# **Bentuk.** Kembalikan `(W, b)`, dua dict dengan kunci yang sama seperti `gates`. Setiap `W[k]` berbentuk
# (H, H + D), dan setiap `b[k]` berbentuk (H,).

# %%
def concat_form(params: dict) -> tuple[dict, dict]:
    # TODO: susun satu matriks dan satu bias untuk masing-masing i, f, g, dan o.
    W = ...
    b = ...
    return W, b

# %%
grader.check("concat_form")

# %% [markdown]
# ### Soal 7: `rnn_param_count`
#
# Berapa banyak parameter tambahan yang diperlukan gerbang? Mulailah dari lapisan tanpa gerbang. `torch.nn.RNN`
# menghitung
#
# $$h_t = \tanh(x_t W^\top + b_{ih} + h_{t-1} U^\top + b_{hh})$$
#
# **Bentuk.** $W$ berbentuk (H, D), $U$ berbentuk (H, H), dan setiap bias berbentuk (H,). Kembalikan banyaknya
# elemen seluruh array itu, dengan D = `input_size` dan H = `hidden_size`.

# %%
def rnn_param_count(input_size: int, hidden_size: int) -> int:
    # TODO: hitung seperti torch.nn.RNN.
    return ...

# %%
grader.check("rnn_param_count")

# %% [markdown]
# ### Soal 8: `lstm_param_count`
#
# Hitung parameter `torch.nn.LSTM`. Jumlah parameter menentukan kebutuhan memori sebuah model, dan
# memberi gambaran kebutuhan datanya. Pikirkan apakah panjang sekuens ikut berpengaruh.
#
# $$\text{jumlah} = \text{size}(W) + \text{size}(U) + \text{size}(b_{ih}) + \text{size}(b_{hh})$$
#
# **Bentuk.** Keempatnya adalah array dalam `params`; lihat tabel pada Soal 3. Kembalikan sebuah bilangan bulat.

# %%
def lstm_param_count(input_size: int, hidden_size: int) -> int:
    # TODO: hitung seperti torch.nn.LSTM.
    return ...

# %%
grader.check("lstm_param_count")

# %% [markdown]
# ### Soal 9: `textbook_param_count`
#
# Buku teks, juga Keras, memberi angka yang berbeda dari torch untuk lapisan yang sama, karena hanya
# menghitung **satu** bias per blok, seperti pada Soal 6. Biasanya yang
# dihitung pun satu model utuh: LSTM dengan `m` input dan `n` unit, diikuti lapisan *dense* dengan `k` output.
#
# $$y = V h_t + b_y$$
#
# **Bentuk.** Setiap blok LSTM memiliki matriks (n, n + m) dan bias (n,). $V$ berbentuk (k, n) dan $b_y$
# berbentuk (k,). Kembalikan totalnya sebagai bilangan bulat.

# %%
def textbook_param_count(m: int, n: int, k: int) -> int:
    # TODO: hitung LSTM dengan satu bias per blok, ditambah lapisan dense.
    return ...

# %%
grader.check("textbook_param_count")

# %% [markdown]
# Untuk contoh perhitungan tadi, seharusnya Anda memperoleh 84 parameter, berbanding 21 pada RNN. Hitungan
# buku teks lebih kecil, dan keduanya benar: bias kedua torch menambah parameter, tetapi tidak menambah
# kemampuan sel.

# %%
if grader.ready("rnn_param_count", "lstm_param_count", "textbook_param_count"):
    print("torch.nn.RNN(2, 3): ", rnn_param_count(2, 3))
    print("torch.nn.LSTM(2, 3):", lstm_param_count(2, 3))
    print("LSTM / RNN:         ", lstm_param_count(2, 3) / rnn_param_count(2, 3))
    print("Buku teks, k = 0:   ", textbook_param_count(2, 3, 0))

# %% [markdown]
# ## Bagian 4. Apakah sel benar-benar mengingat?
#
# Lihat kembali jejak perhitungan tadi. Saat penanda masuk, unit pertama $c$ melonjak ke -0.34, dan tiga langkah
# kemudian nilainya masih -0.24. Sepintas sel tampak menyimpan penanda itu. Padahal bias tetap menggeser $c$
# walaupun inputnya nol: bisa jadi tanpa penanda pun nilainya akan sampai ke -0.24.
#
# ### Soal 10: `marker_effect`
#
# Untuk memastikannya, kita perlu percobaan kontrol. Jalankan LSTM dua kali dari state nol: sekali pada `xs`,
# dan sekali pada salinan `xs` yang input langkah `step`-nya dijadikan nol. Jarak antara kedua cell state
# menunjukkan seberapa banyak input itu masih tersimpan.
#
# $$\text{efek}_t = \lVert c_t^{\text{dengan}} - c_t^{\text{tanpa}} \rVert
# = \sqrt{\sum_{j=1}^{H} (c_{t,j}^{\text{dengan}} - c_{t,j}^{\text{tanpa}})^2}$$
#
# **Bentuk.** `xs` berbentuk (N, T, D), dan belum tentu nol pada langkah lainnya. `step` adalah bilangan
# bulat. Kembalikan array (N, T).

# %%
def marker_effect(xs: np.ndarray, params: dict, step: int) -> np.ndarray:
    # TODO: buat salinan xs yang bernilai nol pada `step` di semua sampel.
    without = ...
    # TODO: jalankan LSTM pada keduanya, lalu ukur jarak antara kedua cell state.
    return ...

# %%
grader.check("marker_effect")

# %%
def plot_marker(params: dict, steps: int) -> None:
    xs = marker_sequence(steps)
    params = {name: np.array(params[name]) for name in example_params}
    cs = np.asarray(lstm_forward(xs, params)[1])
    cs_without = np.asarray(lstm_forward(np.zeros_like(xs), params)[1])
    effect = np.asarray(marker_effect(xs, params, 1))[0]

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.4), layout="constrained")
    for unit in range(3):
        left.plot(cs[0, :, unit], color=f"C{unit}", label=f"unit {unit}")
        left.plot(cs_without[0, :, unit], "--", color=f"C{unit}")
    left.set_title("Dengan penanda, dan tanpa (putus-putus)")
    left.set(xlabel="t", ylabel="c")
    left.legend()
    right.plot(effect, "k.-")
    right.set_title("Efek penanda pada c")
    right.set(xlabel="t", ylabel="efek", ylim=(0, 1.15 * effect.max()))
    plt.show()
    left_over = [f"t={t}: {effect[t] / effect[1]:.0%}" for t in (2, 4, steps - 1)]
    print("Sisa efek dibandingkan t=1:", ", ".join(left_over))


if grader.ready("lstm_forward", "marker_effect"):
    plot_marker(example_params, 12)

# %% [markdown]
# Kurva kedua percobaan akhirnya berimpit: $c$ ternyata hanya bergerak menuju nilai setimbangnya, dan sepuluh
# langkah kemudian penanda nyaris tak bersisa. Gerbang lupa yang Anda cetak tadi semuanya sekitar 0.5, sehingga
# setiap langkah membuang kira-kira separuh $c$ lama. LSTM memang *mampu* mengingat, tetapi tidak dengan bobot
# awal ini.
#
# ### Soal 11: `hold_marker`
#
# Biasanya pelatihanlah yang menyetel gerbang agar sel mampu mengingat. Kali ini Anda menyetelnya sendiri. Bias
# menggeser gerbangnya apa pun inputnya, sebab $\sigma(-10) \approx 0$, $\sigma(0) = 0.5$, dan
# $\sigma(10) \approx 1$.
#
# Ubah **biasnya saja** pada contoh perhitungan, sehingga sel menyimpan penanda selama 50 langkah. Penanda
# harus berhasil masuk, lalu tidak memudar dan tidak pula membesar:
#
# $$\text{efek}_1 \ge 0.05, \qquad 0.8 \le \frac{\text{efek}_{51}}{\text{efek}_1} \le 1.5$$
#
# Bereksperimenlah dahulu di sel berikut. Setiap percobaan berisi tambahan untuk bias i, f, g, dan o;
# percobaan yang berhasil berakhir di pita hijau. Perhatikan bahwa percobaan terakhir justru melampaui pita.
# Jika $c$ dengan dan tanpa penanda berbeda, $h$ pun berbeda: ke mana selisih itu mengalir pada langkah
# berikutnya?
#
# **Bentuk.** Kembalikan dict dengan kunci dan bentuk yang sama seperti `params`. Ada banyak jawaban yang
# benar.

# %%
def plot_trials(trials: list) -> None:
    _, ax = plt.subplots(figsize=(10, 3.6), layout="constrained")
    ax.axhspan(0.8, 1.5, color="green", alpha=0.12)
    for shift in trials:
        params = {**example_params, "bias_ih": example_params["bias_ih"] + np.repeat(shift, 3)}
        effect = np.asarray(marker_effect(marker_sequence(52), params, 1))[0]
        ax.plot(range(1, 52), effect[1:] / effect[1], label=f"{shift}: {effect[1]:.3f}")
    ax.set(xlabel="t", ylabel="efek / efek pada t=1")
    heading = "[i, f, g, o]: efek pada t=1"
    ax.legend(title=heading, loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


if grader.ready("marker_effect"):
    # Tambahkan percobaan Anda sendiri ke daftar ini.
    plot_trials([[0, 0, 0, 0], [0, 1, 0, 0], [0, 3, 0, 0], [0, 10, 0, 0]])

# %%
def hold_marker(params: dict) -> dict:
    H = params["weight_hh"].shape[1]
    # TODO: isi dengan empat bilangan dari percobaan terbaik Anda, sebagai tambahan untuk bias.
    i, f, g, o = ...
    return {**params, "bias_ih": params["bias_ih"] + np.repeat([i, f, g, o], H)}

# %%
grader.check("hold_marker")

# %%
if grader.ready("lstm_forward", "marker_effect", "hold_marker"):
    plot_marker(hold_marker({name: value.copy() for name, value in example_params.items()}), 52)

# %% [markdown]
# ## Bagian 5. Apa yang telah Anda pelajari?
#
# Jawab setiap soal dengan satu huruf di antara tanda petik: `"a"`, `"b"`, `"c"`, atau `"d"`. Di bagian ini
# pemeriksa hanya memberi tahu apakah soal sudah dijawab. Benar atau salahnya baru ditentukan setelah tugas
# dikumpulkan.
#
# ### Soal 12: mengapa LSTM memiliki cell state di samping hidden state?
#
# - **a.** Untuk menyimpan input terdahulu satu per satu, sehingga dapat dibaca lagi di langkah mana pun.
# - **b.** Untuk menjaga memori di antara -1 dan 1, sehingga nilai dan gradien tidak mungkin meledak.
# - **c.** Untuk meneruskan memori lewat penskalaan dan penjumlahan, sehingga gradien bertahan lama.
# - **d.** Untuk memberi setiap langkah bobot sendiri, sehingga input awal dan akhir diolah berbeda.

# %%
why_cell_state = ...

# %%
grader.check("why_cell_state")

# %% [markdown]
# ### Soal 13: bagaimana gerbang lupa mengontrol informasi?
#
# - **a.** Dikalikan dengan cell state sebelumnya: nilai dekat 1 mempertahankan, dekat 0 menghapus.
# - **b.** Dikalikan dengan cell state sebelumnya: nilai dekat 1 menghapus, dekat 0 mempertahankan.
# - **c.** Dikalikan dengan hidden state sebelumnya: nilai dekat 1 mempertahankan, dekat 0 menghapus.
# - **d.** Dikalikan dengan hidden state sebelumnya: nilai dekat 1 menghapus, dekat 0 mempertahankan.

# %%
forget_gate_role = ...

# %%
grader.check("forget_gate_role")

# %% [markdown]
# ### Soal 14: apa peran gerbang input dalam memperbarui state?
#
# - **a.** Menentukan seberapa banyak input yang diteruskan ke gerbang-gerbang lain.
# - **b.** Menentukan nilai-nilai baru, antara -1 dan 1, yang ditawarkan kepada sel.
# - **c.** Menentukan seberapa banyak cell state lama yang digantikan nilai baru.
# - **d.** Menentukan seberapa banyak kandidat baru yang ditambahkan ke cell state.

# %%
input_gate_role = ...

# %%
grader.check("input_gate_role")

# %% [markdown]
# ### Soal 15: bagaimana gerbang output menghasilkan hidden state?
#
# - **a.** Menskalakan tanh dari cell state lama; bagian yang tidak dilewatkan ikut terhapus dari sel.
# - **b.** Menskalakan tanh dari cell state lama; bagian yang tidak dilewatkan tetap tersimpan di sel.
# - **c.** Menskalakan tanh dari cell state baru; bagian yang tidak dilewatkan ikut terhapus dari sel.
# - **d.** Menskalakan tanh dari cell state baru; bagian yang tidak dilewatkan tetap tersimpan di sel.

# %%
output_gate_role = ...

# %%
grader.check("output_gate_role")

# %% [markdown]
# ### Soal 16: apa perbedaan struktur LSTM dengan RNN biasa?
#
# Satu langkah RNN memiliki satu lapisan dan meneruskan satu state, sedangkan satu langkah LSTM memiliki:
#
# - **a.** empat lapisan yang tersusun secara berantai, dan dua state untuk diteruskan.
# - **b.** empat lapisan yang membaca input yang sama, dan dua state untuk diteruskan.
# - **c.** tiga lapisan yang tersusun secara berantai, dan dua state untuk diteruskan.
# - **d.** tiga lapisan yang membaca input yang sama, dan dua state untuk diteruskan.

# %%
rnn_versus_lstm = ...

# %%
grader.check("rnn_versus_lstm")

# %% [markdown]
# ## Dengan kata-kata Anda sendiri
#
# Jawab dalam empat sampai enam kalimat, dengan angka dari grafik Anda: mengapa jejak lima langkah belum
# membuktikan bahwa sel mengingat penanda? Bias mana yang Anda ubah agar sel mengingat, dan mengapa cara itu
# berhasil? Apa yang dikorbankan sel Anda, yang tidak perlu dikorbankan oleh sel yang terlatih?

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
