# %% [markdown]
# # Propagasi balik sepanjang waktu (BPTT)
#
# Pada tugas `cell`, Anda menyetel sendiri gerbang agar sel mampu mengingat. Pelatihan melakukannya dengan
# mengikuti gradien, dan kali ini gradien itulah yang akan Anda hitung: mula-mula
# untuk RNN biasa, lalu untuk LSTM, sampai hasilnya sama dengan autograd torch.
#
# Setelah itu gradien tersebut akan Anda pakai. Anda akan melihatnya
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
# TEMPEL DI SINI: ganti kelima fungsi ini dengan buatan Anda dari tugas `cell`.
def sigmoid(z: np.ndarray) -> np.ndarray:
    return ...


def split_gates(stacked: np.ndarray) -> dict[str, np.ndarray]:
    return ...


def lstm_gates(x: np.ndarray, h_prev: np.ndarray, params: dict) -> dict[str, np.ndarray]:
    return ...


def lstm_state(gates: dict, c_prev: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return ...


def lstm_forward(
    xs: np.ndarray, params: dict, h0: np.ndarray | None = None, c0: np.ndarray | None = None
) -> tuple:
    return ...

# %%
grader.check("sigmoid")
grader.check("split_gates")
grader.check("lstm_gates")
grader.check("lstm_state")
grader.check("lstm_forward")

# %% [markdown]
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
    # Diambil acak seperti cara torch. RNN memiliki satu blok, LSTM empat.
    rows = blocks * H
    shapes = {"weight_ih": (rows, D), "weight_hh": (rows, H), "bias_ih": (rows,), "bias_hh": (rows,)}
    return {name: rng.uniform(-1, 1, shape) / np.sqrt(H) for name, shape in shapes.items()}

# %% [markdown]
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
    # TODO: rambatkan gradien melewati tanh.
    dz = ...
    # TODO: rambatkan gradien melewati lapisan linear.
    dh_prev = ...
    dx = ...
    dW = ...
    dU = ...
    db = ...
    return {"h_prev": dh_prev, "x": dx, "weight_ih": dW, "weight_hh": dU, "bias_ih": db, "bias_hh": db}

# %%
grader.check("rnn_step_backward")

# %% [markdown]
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
    # TODO: tentukan gradien yang diterima langkah terakhir dari langkah sesudahnya.
    dh_next = ...
    # TODO: tulis perulangan dengan rnn_step_backward Anda, yang mengisi dh_next, dxs, dan totals.
    return {"h0": dh_next, "xs": dxs, **totals}

# %%
grader.check("rnn_backward")

# %% [markdown]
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
    # TODO: hitung seluruh gradien c, lalu bagiannya yang diteruskan ke c_prev.
    delta = ...
    dc_prev = ...
    # TODO: rambatkan gradien melewati setiap perkalian dan aktivasinya.
    dz_i = ...
    dz_f = ...
    dz_g = ...
    dz_o = ...
    # TODO: gabungkan keempat blok, lalu rambatkan gradien melewati lapisan linear.
    dz = ...
    dh_prev = ...
    dx = ...
    dW = ...
    dU = ...
    db = ...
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

# %% [markdown]
# ### Soal 4: `lstm_backward`
#
# Perulangannya sama dengan Soal 2, tetapi kini ada dua gradien yang diteruskan pada setiap langkah. Loss hanya
# membaca $h$, sehingga $c$ tidak menerima gradien langsung dari loss:
#
# $$dh_t = dh_t^{\text{loss}} + dh_t^{\text{next}}, \qquad dc_t = dc_t^{\text{next}}$$
#
# Kembalikan gradien yang sebenarnya, sebesar apa pun nilainya. Pemotongan
# dilakukan nanti, sebagai langkah tersendiri.
#
# **Bentuk.** `dhs` berbentuk (N, T, H), dan `steps` adalah list berisi T dict. Kembalikan gradien `"c0"` dan `"h0"`,
# masing-masing (N, H), `"xs"` (N, T, D), dan keempat isi `params`.

# %%
def lstm_backward(dhs: np.ndarray, steps: list, params: dict) -> dict[str, np.ndarray]:
    N, T, H = dhs.shape
    dxs = np.zeros((N, T, steps[0]["x"].shape[1]))
    totals = {name: np.zeros_like(value) for name, value in params.items()}
    # TODO: tentukan gradien yang diterima langkah terakhir dari langkah sesudahnya.
    dh_next = ...
    dc_next = ...
    # TODO: tulis perulangannya dengan lstm_step_backward Anda.
    return {"c0": dc_next, "h0": dh_next, "xs": dxs, **totals}

# %%
grader.check("lstm_backward")

# %% [markdown]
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
        # TODO: hitung beda pusat untuk elemen x[index].
        gradient[index] = ...
    return gradient

# %%
grader.check("numerical_gradient")

# %% [markdown]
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
        "Beda hingga dibandingkan propagasi balik Anda"
    )
    ax.set(xlabel="eps", ylabel="galat relatif")
    ax.legend()
    plt.show()


if grader.ready("lstm_gates", "lstm_forward", "lstm_backward", "numerical_gradient"):
    plot_gradient_check()

# %% [markdown]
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
    # TODO: susun gradien loss ini terhadap setiap h, berbentuk (N, T, H).
    dhs = ...
    # TODO: hitung gradien input, lalu besarnya pada setiap jarak.
    dxs = ...
    return ...

# %%
grader.check("gradient_by_distance")

# %% [markdown]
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
        ax.set_xlabel("jarak k")
        ax.grid(alpha=0.3)
    left.set(title="RNN", ylabel="besar gradien")
    left.legend(title="skala U: besar pada 100")
    right.set(title="LSTM")
    right.legend(title="bias lupa: besar pada 100")
    plt.show()


if grader.ready("lstm_gates", "lstm_forward", "rnn_backward", "lstm_backward", "gradient_by_distance"):
    plot_distances(*measure_distances(scales=[1, 2, 4, 8], forget_biases=[0, 1, 2, 5]))

# %% [markdown]
# Gradien RNN **menghilang** atau **meledak**, dan rentang bobot di antara keduanya sempit sekali. Sekarang
# bandingkan dengan kurva-kurva LSTM: mula-mula yang tanpa tambahan bias lupa, lalu yang lainnya.
# Angka-angka ini akan Anda perlukan untuk jawaban uraian.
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
    # TODO: hitung norma gabungan semua array, lalu gradien yang telah dipotong.
    norm = ...
    factor = ...
    return ...

# %%
grader.check("clip_gradients")

# %% [markdown]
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
        # Token 0 sampai 3 adalah huruf, dan 4 sampai 7 adalah angka.
        letters = rng.integers(4, size=N)
        tokens = np.column_stack([letters, rng.integers(4, 8, (N, gap))])
        steps = run(np.eye(8)[tokens], params)
        h = steps[-1]["h"].copy()
        odds = np.exp(h @ weights["head"].T)
        accuracy[update] = np.mean(odds.argmax(axis=1) == letters)

        # Propagasi balik, dimulai dari loss cross-entropy.
        dlogits = (odds / odds.sum(axis=1, keepdims=True) - np.eye(4)[letters]) / N
        dhs = np.pad((dlogits @ weights["head"])[:, None], [(0, 0), (gap, 0), (0, 0)])
        grads = {**backward(dhs, steps, params), "head": dlogits.T @ h}
        grads = clip_gradients({name: np.array(grads[name]) for name in weights}, 1.0)
        grads = {name: np.asarray(grads[name]) for name in weights}

        # Adam. Array dalam params ikut berubah, karena sama dengan yang ada dalam weights.
        rate = 0.01 * np.sqrt(1 - 0.999 ** (update + 1)) / (1 - 0.9 ** (update + 1))
        for name in weights:
            means[name] = 0.9 * means[name] + 0.1 * grads[name]
            squares[name] = 0.999 * squares[name] + 0.001 * np.square(grads[name])
            weights[name] -= rate * means[name] / (np.sqrt(squares[name]) + 1e-8)
    return accuracy


def plot_recall(trials: list, seed: int) -> None:
    _, ax = plt.subplots(figsize=(10, 3.8), layout="constrained")
    ax.axhline(25, color="grey", linestyle=":", label="menebak")
    for network, gap, bias in trials:
        percent = 100 * train_recall(network, gap, bias, seed).reshape(-1, 10).mean(axis=1)
        label = f"{network}, jeda {gap}" + (
            f", bias {bias}" if network == "LSTM" else ""
        )
        ax.plot(10 * np.arange(1, len(percent) + 1), percent, label=f"{label}: {percent[-3:].mean():.0f}%")
    ax.set(xlabel="pembaruan bobot", ylabel="benar (%)", ylim=(0, 105))
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


if grader.ready("lstm_gates", "lstm_forward", "rnn_backward", "lstm_backward", "clip_gradients"):
    # Setiap percobaan berisi (jaringan, jeda, bias). Setelah itu, tambahkan ("LSTM", 100, 0) dan coba seed lain.
    plot_recall([("RNN", 5, 0), ("RNN", 100, 0), ("LSTM", 100, 5)], seed=0)

# %% [markdown]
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
why_gradient_survives = ...

# %%
grader.check("why_gradient_survives")

# %% [markdown]
# ### Soal 9: RNN tadi dilatih dengan pemotongan gradien. Mengapa cara itu tidak membantu?
#
# - **a.** Batasnya terlalu rendah: dengan batas lebih tinggi, porsi gradien dari huruf akan membesar.
# - **b.** Semua langkah dikalikan dengan faktor yang sama, sehingga porsi dari huruf tetap sangat kecil.
# - **c.** Pemotongan membelokkan gradien ke arah lain, yaitu arah yang menjauhi huruf tersebut.
# - **d.** Pemotongan menolkan elemen-elemen terkecil, dan porsi dari huruf termasuk di dalamnya.

# %%
why_clipping_fails = ...

# %%
grader.check("why_clipping_fails")

# %% [markdown]
# ## Dengan kata-kata Anda sendiri
#
# Jawab dalam empat sampai enam kalimat, dengan angka dari grafik Anda: berapa faktor pengali gradien per
# langkah, pada RNN dan pada LSTM tanpa tambahan bias lupa? Bagaimana angka itu menjelaskan hasil percobaan
# mengingat huruf? Apa yang terjadi saat LSTM dilatih dengan bias 0, dan apa artinya bagi klaim "LSTM mengatasi
# gradien yang menghilang"?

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
