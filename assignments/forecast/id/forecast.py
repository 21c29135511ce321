# %% [markdown]
# # Meramal cuaca dan harga saham
#
# Berapa suhu besok? LSTM yang menjawabnya dapat ditulis dalam sepuluh baris. Yang sulit adalah membuat
# eksperimen yang dapat dipercaya: informasi masa depan mudah sekali bocor ke data latih, dan kita mudah
# terpukau oleh ramalan yang sebenarnya lebih buruk daripada tanpa model.
#
# Anda akan membangun seluruh alurnya, dari data cuaca Seattle selama
# empat tahun sampai model yang terlatih, lalu mengadunya dengan metode yang paling sederhana.
# Setelah itu, kode yang sama Anda coba pada harga saham.
#
# **Cara mengerjakan**
#
# 1. Jalankan sel secara berurutan, mulai dari sel persiapan di bawah. Anda memerlukan NumPy, Matplotlib, dan
#    torch. GPU tidak diperlukan, dan tidak ada yang perlu diunduh.
# 2. Pada setiap `TODO`, ganti `...` dengan jawaban Anda. Jangan mengubah nama fungsi maupun urutan
#    argumennya. Anda boleh menambah baris dan fungsi bantu.
# 3. Jalankan sel `grader.check` di bawah jawaban Anda. Jika ada yang keliru, pemeriksa menunjukkan kesalahan
#    dan letaknya.
# 4. Sebelum mengumpulkan, jalankan sel terakhir.
#
# Jawaban Anda juga dinilai dengan data dan ukuran lain, jadi setiap jawaban hanya boleh bergantung pada
# argumennya. Pustaka yang tersedia saat penilaian adalah NumPy, torch, SciPy, pandas, scikit-learn, tqdm, dan
# modul bawaan Python. Jawaban yang memerlukan pustaka lain mungkin tidak dapat dijalankan.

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
import torch
from torch import nn

from lstmcheck.viewer import View, view

# Model sekecil ini paling cepat dilatih dengan satu thread.
torch.set_num_threads(1)

# %% [markdown]
# ## Bagian 1. Dari deret menjadi contoh latih
#
# Sebuah **deret** adalah array dengan satu baris per hari, mulai dari yang paling awal, dan satu kolom per
# fitur. Deret kita berisi suhu tertinggi, suhu terendah, curah hujan, dan kecepatan angin (diukur oleh NOAA;
# domain publik). **Yang diramal selalu kolom 0**: di sini, suhu tertinggi harian.
#
# Tahun terakhir, 2015, disisihkan untuk pengujian. Apa pun yang dipelajari model tidak boleh bergantung
# padanya.
#
# | Huruf | Menyatakan banyaknya |
# |---|---|
# | n | hari dalam deret |
# | D | fitur pada satu hari |
# | T | hari dalam satu jendela |
# | N | jendela |
# | H | unit tersembunyi |

# %%
def load_series(name: str) -> tuple[np.ndarray, np.ndarray]:
    table = np.loadtxt(grader.data(name), dtype=str, delimiter=",", skiprows=1)
    return table[:, 0].astype("datetime64[D]"), table[:, 1:].astype(float)


def plot_split(dates: np.ndarray, series: np.ndarray, n_test: int, unit: str) -> None:
    _, axes = plt.subplots(figsize=(10, 2.8), layout="constrained")
    axes.plot(dates[:-n_test], series[:-n_test, 0], lw=0.8, label="latih")
    axes.plot(dates[-n_test:], series[-n_test:, 0], lw=0.8, label="uji")
    axes.set(ylabel=unit)
    axes.legend(loc="lower right", ncols=2)
    plt.show()


WEATHER_TEST_DAYS = 365
weather_dates, weather = load_series("seattle-weather.csv")
print("(n, D) =", weather.shape)
plot_split(weather_dates, weather, WEATHER_TEST_DAYS, "°C")

# %% [markdown]
# ### Soal 1: `make_windows`
#
# Dari satu deret panjang kita memperoleh banyak contoh dengan menggeser **jendela** selebar T hari, sehari demi
# sehari. Targetnya adalah kolom 0 pada hari *sesudah* jendela:
#
# $$X_j = (v_j, \dots, v_{j+T-1}) \qquad y_j = v_{j+T,\,0}$$
#
# Dengan T = 3, deret 20, 22, 21, 23, 26 menghasilkan dua contoh: (20, 22, 21) dengan target 23, dan
# (22, 21, 23) dengan target 26. Hari terakhir pada deret menjadi target terakhir.
#
# **Bentuk.** `series` berbentuk (n, D), dan `length` adalah T. Kembalikan `xs` berbentuk (N, T, D) dan `ys`
# berbentuk (N,), urut dari yang paling awal.

# %%
def make_windows(series: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    # TODO: ambil semua jendela yang masih memiliki hari sesudahnya, beserta kolom 0 pada hari itu.
    xs = ...
    ys = ...
    return xs, ys

# %%
grader.check("make_windows")

# %% [markdown]
# ### Soal 2: `split_in_time`
#
# Pengujian harus meniru pemakaian sebenarnya, ketika masa depan belum diketahui. Jendela yang bersebelahan
# hanya berbeda satu hari. Karena itu pembagian acak, yang tepat untuk data foto, di sini justru memasukkan
# kembaran data uji ke data latih. Bagilah **menurut waktu**: `n_test` contoh terakhir menjadi data uji, dan
# semua contoh sebelumnya menjadi data latih.
#
# **Bentuk.** `xs` berbentuk (N, T, D) dan `ys` berbentuk (N,), urut dari yang paling awal. Kembalikan dict
# dengan kunci `"x_train"`, `"y_train"`, `"x_test"`, dan `"y_test"`. Data uji harus tetap urut. Urutan data
# latih bebas, asalkan setiap jendela tetap berpasangan dengan targetnya.

# %%
def split_in_time(xs: np.ndarray, ys: np.ndarray, n_test: int) -> dict[str, np.ndarray]:
    # TODO: contoh-contoh awal untuk melatih, dan n_test contoh terakhir untuk menguji.
    x_train, y_train = ...
    x_test, y_test = ...
    return {"x_train": x_train, "y_train": y_train, "x_test": x_test, "y_test": y_test}

# %%
grader.check("split_in_time")

# %% [markdown]
# ### Soal 3: `fit_scaler`
#
# Input sebesar 30 mendorong sigmoid ke daerah yang nyaris datar. Lagi pula, curah hujan dalam milimeter tidak
# dapat dibandingkan dengan suhu dalam derajat. Karena itu setiap fitur **dibakukan** (distandardisasi) dengan
# rata-rata $\mu$ dan simpangan baku $s$ fitur itu sendiri:
#
# $$\mu = \frac{1}{n} \sum_t v_t \qquad s = \sqrt{\frac{1}{n} \sum_t (v_t - \mu)^2} \qquad
# v' = \frac{v - \mu}{s}$$
#
# Fungsi ini hanya menghitung $\mu$ dan $s$ dari hari-hari yang diberikan kepadanya.
#
# **Bentuk.** `days` berbentuk (n, D). Kembalikan `mean` dan `std`, masing-masing berbentuk (D,).

# %%
def fit_scaler(days: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # TODO: hitung rata-rata dan simpangan baku setiap fitur.
    return ...

# %%
grader.check("fit_scaler")

# %% [markdown]
# ### Soal 4: `prepare`
#
# Sekarang gabungkan ketiganya. Ketiga fungsi itu sendiri sudah benar, tetapi urutan yang keliru menimbulkan
# **kebocoran** (*leakage*): periode uji memengaruhi pelatihan, sehingga skor bisa tampak lebih bagus daripada
# kemampuan model yang sebenarnya. Jawaban yang mengandung kebocoran tidak mendapat nilai parsial.
# Kebocoran dicegah dengan dua aturan berikut.
#
# 1. $\mu$ dan $s$ dihitung dari hari-hari latih saja, yaitu semua hari kecuali `n_test` hari terakhir.
# 2. $\mu$ dan $s$ yang sama dipakai untuk semuanya: data latih dan data uji, jendela dan target.
#
# Seluruh `n_test` hari terakhir menjadi target uji. Akibatnya, jendela-jendela uji yang pertama
# menjangkau hari latih. Itu tidak masalah: saat meramal hari esok, hari kemarin memang sudah diketahui.
#
# Pemeriksa mencari kebocoran dengan cara yang dapat Anda pakai di proyek mana pun: **ubah data masa depan, lalu
# lihat apakah data latih ikut berubah.** Cara ini tidak dapat mendeteksi pengaturan yang Anda pilih berdasarkan
# skor uji; lihat Bagian 4.
#
# **Bentuk.** `series` berbentuk (n, D), dalam satuan aslinya. Kembalikan dict seperti hasil `split_in_time`,
# yang sudah dibakukan, dengan dua kunci tambahan: `"mean"` dan `"std"`, masing-masing berbentuk (D,).

# %%
def prepare(series: np.ndarray, length: int, n_test: int) -> dict[str, np.ndarray]:
    # TODO: hitung mean dan std. Dari hari-hari yang mana?
    mean, std = ...
    # TODO: bakukan, potong menjadi jendela, lalu bagi.
    parts = ...
    return {**parts, "mean": mean, "std": std}

# %%
grader.check("prepare")

# %% [markdown]
# ## Bagian 2. Skor yang harus dikalahkan
#
# ### Soal 5: `same_as_today`
#
# Apakah ramalan yang meleset dua derajat sudah bagus? Sebuah angka belum berarti apa-apa sebelum kita tahu skor
# yang diperoleh tanpa model. Ramalan paling sederhana, yang menjadi *baseline* kita, menyatakan bahwa besok
# akan **sama seperti hari ini**, yaitu hari terakhir di jendela:
#
# $$\hat{y}_j = X_{j,\,T-1,\,0}$$
#
# **Bentuk.** `xs` berbentuk (N, T, D). Kembalikan array (N,).

# %%
def same_as_today(xs: np.ndarray) -> np.ndarray:
    # TODO: satu ramalan untuk setiap jendela.
    return ...

# %%
grader.check("same_as_today")

# %% [markdown]
# ### Soal 6: `mae`
#
# **Rata-rata galat mutlak** (*mean absolute error*) bersatuan sama dengan ramalannya, sehingga mudah dipahami
# siapa saja: "rata-rata ramalan kita meleset dua derajat".
#
# $$\text{MAE} = \frac{1}{N} \sum_j \lvert \hat{y}_j - y_j \rvert$$
#
# **Bentuk.** `predictions` dan `targets` adalah array NumPy, masing-masing berbentuk (N,). Kembalikan satu
# bilangan.

# %%
def mae(predictions: np.ndarray, targets: np.ndarray) -> float:
    # TODO: hitung rata-rata galat mutlaknya.
    return ...

# %%
grader.check("mae")

# %%
def as_array(values: np.ndarray | torch.Tensor | list) -> np.ndarray:
    return np.array(values.tolist() if isinstance(values, torch.Tensor) else values, dtype=float)


def prepared(series: np.ndarray, length: int, n_test: int) -> dict[str, np.ndarray]:
    data = prepare(series.copy(), length, n_test)
    return {name: as_array(data[name]) for name in ("x_train", "y_train", "x_test", "y_test", "mean", "std")}


def baseline_error(series: np.ndarray, n_test: int) -> float:
    windows, targets = map(as_array, make_windows(series[-n_test - 1 :].copy(), 1))
    return float(mae(as_array(same_as_today(windows)), targets))


if grader.ready("make_windows", "same_as_today", "mae"):
    print(
        "Sama seperti hari ini, tahun 2015:",
        f"MAE {baseline_error(weather, WEATHER_TEST_DAYS):.2f} °C",
    )

# %% [markdown]
# ## Bagian 3. Model
#
# ### Soal 7: `Forecaster`
#
# Modelnya bertipe **many-to-one**: LSTM membaca T hari, lalu sebuah lapisan linear, yang disebut **head**,
# mengubah hidden state terakhir menjadi satu bilangan. Hanya state itulah yang sudah membaca seluruh jendela.
#
# $$\hat{y} = h_{T-1} \, w^\top + b$$
#
# Gunakan satu lapisan `nn.LSTM` dan satu `nn.Linear`, tanpa aktivasi sebelum maupun sesudah head: suhu tidak
# terbatas pada rentang sigmoid. Setiap jendela dimulai dari state nol, sesuai bawaan torch.
# Dropout boleh ditambahkan, tetapi lapisan lain tidak.
#
# | Tahap | Bentuk |
# |---|---|
# | jendela, `xs` | (N, T, D) |
# | hasil pertama `nn.LSTM`: h pada setiap langkah | (N, T, H) |
# | h pada langkah terakhir | (N, H) |
# | output head | (N, 1) |
# | yang dikembalikan `forward` | (N,) |
#
# Bacalah dokumentasi `nn.LSTM`: secara bawaan, sumbu batch *tidak* berada di depan. Pemeriksa memasang bobotnya
# sendiri pada lapisan-lapisan Anda, apa pun namanya, lalu membandingkan hasilnya.

# %%
class Forecaster(nn.Module):
    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        # TODO: buat kedua lapisan.
        self.lstm = ...
        self.head = ...

    def forward(self, xs: torch.Tensor) -> torch.Tensor:
        # TODO: baca jendela-jendelanya, lalu hasilkan satu bilangan untuk setiap jendela.
        return ...

# %%
grader.check("Forecaster")

# %% [markdown]
# ### Soal 8: `train`
#
# Pelatihan meminimalkan rata-rata kuadrat galat (*mean squared error*), dengan langkah-langkah kecil melawan
# arah gradiennya:
#
# $$L = \frac{1}{N} \sum_j (\hat{y}_j - y_j)^2$$
#
# Buat satu optimizer saja, sebelum perulangan, dengan laju belajar `lr`; `torch.optim.Adam` sudah memadai.
# Satu **epoch** adalah satu putaran atas data latih, dengan urutan acak yang baru (`torch.randperm`),
# sebanyak `batch_size` contoh sekali jalan. Untuk setiap batch:
#
# 1. **kosongkan** gradien lama, sebab torch menambahkan gradien baru pada yang sudah ada;
# 2. **hitung ramalan**, lalu loss-nya;
# 3. jalankan **propagasi balik**;
# 4. **perbarui** parameter.
#
# **Bentuk.** `xs` (N, T, D) dan `ys` (N,) adalah tensor float32. Latih `model` itu sendiri, bukan salinannya.
# Kembalikan list berisi rata-rata loss yang benar-benar terukur pada setiap epoch.
#
# **Penilaian.** Pemeriksa menjalankan perulangan Anda sekitar 200 batch pada data rekaan, mengamati apa yang
# dilakukannya, lalu menguji modelnya pada jendela baru. Nilai berkurang jika laju belajar atau ukuran batch
# berbeda dari yang diberikan, jika urutannya sama pada setiap epoch, atau jika epoch yang dijalankan kurang
# dari `epochs`. Jadi, jangan memakai *early stopping*. Optimizer apa pun boleh, asalkan model sempat belajar,
# begitu pula loss apa pun yang makin besar jika galatnya makin besar. Anda boleh membuang batch terakhir yang
# tidak penuh, atau menyisihkan paling banyak seperempat data untuk validasi. Soal ini mendapat 15 detik waktu
# CPU, jauh melebihi yang dibutuhkan.

# %%
def train(
    model: nn.Module, xs: torch.Tensor, ys: torch.Tensor, epochs: int, batch_size: int, lr: float = 0.01
) -> list[float]:
    # TODO: buat optimizer-nya.
    optimizer = ...
    losses = []
    for _ in range(epochs):
        # TODO: telusuri data latih per batch, dan jalankan keempat langkah pada setiap batch.
        mean_loss = ...
        losses.append(mean_loss)
    return losses

# %%
grader.check("train")

# %%
def plot_learning() -> None:
    data = prepared(weather, 7, WEATHER_TEST_DAYS)
    examples = [torch.tensor(data[name], dtype=torch.float32) for name in ("x_train", "y_train")]
    _, axes = plt.subplots(figsize=(6, 3.2), layout="constrained")
    for size in (32, 128):
        torch.manual_seed(0)
        losses = train(Forecaster(4, 25), examples[0], examples[1], 10, size)
        axes.plot(
            range(1, len(losses) + 1), [float(loss) for loss in losses], ".-", label=f"batch_size = {size}"
        )
    axes.set(xlabel="epoch", ylabel="loss pelatihan", ylim=(0, None))
    axes.legend()
    plt.show()


if grader.ready("prepare", "Forecaster", "train"):
    plot_learning()

# %% [markdown]
# Batch yang lebih kecil berarti lebih banyak pembaruan dalam satu epoch, sehingga loss lebih cepat turun.
# Setelah itu loss mendatar jauh di atas nol, karena banyak hal tentang cuaca besok memang tidak ada di dalam
# jendela.
#
# ### Soal 9: `forecast`
#
# Rangkai semuanya: buat `Forecaster` baru, latih dengan `train`, lalu ramalkan jendela-jendela uji. Model
# bekerja dengan data yang sudah dibakukan, jadi ubah outputnya, $\hat{y}'$, ke satuan asli dengan $\mu$ dan $s$
# kolom 0:
#
# $$\hat{y} = \mu_0 + s_0 \, \hat{y}'$$
#
# **Bentuk.** `data` adalah dict seperti hasil `prepare`, tetapi pemeriksa tidak menyertakan `"y_test"`: saat
# meramal, jawabannya memang belum diketahui. Kembalikan ramalan, berupa array NumPy dengan satu bilangan per
# jendela uji, beserta model yang sudah dilatih. Jangan menetapkan seed di dalam jawaban, karena setiap
# percobaan memilih seed-nya sendiri. Panggil `model.eval()` sebelum meramal, agar dropout, jika ada, dimatikan.
#
# **Penilaian.** Pada data rekaan, ramalan Anda harus jelas mengungguli "sama seperti hari ini" maupun ramalan
# konstan mana pun. `hidden_size`, `epochs`, dan `batch_size` masing-masing harus berpengaruh. Soal ini juga
# mendapat 15 detik waktu CPU.

# %%
def forecast(data: dict, hidden_size: int, epochs: int, batch_size: int) -> tuple[np.ndarray, nn.Module]:
    x_train = torch.tensor(data["x_train"], dtype=torch.float32)
    y_train = torch.tensor(data["y_train"], dtype=torch.float32)
    x_test = torch.tensor(data["x_test"], dtype=torch.float32)
    # TODO: buat model yang sesuai dengan jendela ini, lalu latih.
    model = ...
    # TODO: ramalkan jendela uji (di dalam torch.no_grad()), lalu kembalikan ke satuan asli.
    predictions = ...
    return predictions, model

# %%
grader.check("forecast")

# %% [markdown]
# ## Bagian 4. Percobaan dengan data cuaca
#
# Semua kode sudah selesai. Mula-mula, amati ramalan satu model untuk tahun 2015, yang tidak ikut dalam pelatihannya.

# %%
PIPELINE = ("make_windows", "prepare", "same_as_today", "mae", "forecast")


def run(
    series: np.ndarray, n_test: int, length: int = 7, units: int = 25, batch: int = 128, seed: int = 0
) -> tuple[np.ndarray, nn.Module]:
    torch.manual_seed(seed)
    predictions, model = forecast(prepared(series, length, n_test), units, 10, batch)
    return as_array(predictions).ravel(), model


def plot_forecast(
    dates: np.ndarray, series: np.ndarray, predictions: np.ndarray, unit: str, last: int
) -> None:
    _, axes = plt.subplots(figsize=(10, 3.2), layout="constrained")
    axes.plot(dates[-last:], series[-last:, 0], "k", lw=1, label="kenyataan")
    axes.plot(dates[-last:], predictions[-last:], "C1", lw=1.3, label="LSTM Anda")
    axes.set(ylabel=unit)
    axes.legend()
    plt.show()


if grader.ready(*PIPELINE):
    plot_forecast(weather_dates, weather, run(weather, WEATHER_TEST_DAYS)[0], "°C", WEATHER_TEST_DAYS)

# %% [markdown]
# ### Apakah jendela yang lebih panjang membantu? Model yang lebih besar? Batch yang lebih kecil?
#
# Satu kali pelatihan tidak cukup untuk menjawabnya, karena bobot awal dan urutan batch bersifat acak. Maka
# setiap pengaturan dijalankan dengan lima seed, dan setiap titik di bawah adalah satu pelatihan. **Selisih
# yang lebih kecil daripada sebaran titiknya belum layak disebut temuan.** Sel ini melatih 50 model, dan
# memerlukan sekitar setengah menit.

# %%
def errors_over_seeds(series: np.ndarray, n_test: int, **setting: int) -> np.ndarray:
    runs = [run(series, n_test, seed=seed, **setting) for seed in range(5)]
    errors = np.array([float(mae(predictions, series[-n_test:, 0].copy())) for predictions, _ in runs])
    label = ", ".join(f"{name} = {value}" for name, value in setting.items())
    print(f"LSTM, {label:28} MAE {errors.mean():.2f}  ({errors.min():.2f} - {errors.max():.2f})")
    return errors


def compare_settings() -> None:
    baseline = baseline_error(weather, WEATHER_TEST_DAYS)
    print("sama seperti hari ini".ljust(34), f"MAE {baseline:.2f}")
    _, (left, right) = plt.subplots(
        1, 2, figsize=(10, 3.8), sharey=True, width_ratios=(1, 2.5), layout="constrained"
    )
    for place, length in enumerate((3, 7)):
        left.plot([place] * 5, errors_over_seeds(weather, WEATHER_TEST_DAYS, length=length), "C1o", alpha=0.6)
    left.set_xticks(range(2), ["3", "7"])
    left.set(xlabel="hari per jendela", ylabel="MAE (°C)", xlim=(-0.6, 1.6))

    sizes = (10, 25, 50, 100)
    for shift, batch in ((-0.1, 32), (0.1, 128)):
        errors = [errors_over_seeds(weather, WEATHER_TEST_DAYS, units=units, batch=batch) for units in sizes]
        places = np.repeat(range(len(sizes)), 5) + shift
        right.plot(places, np.concatenate(errors), "o", alpha=0.6, label=f"batch_size = {batch}")
    right.set_xticks(range(len(sizes)), map(str, sizes))
    right.set(xlabel="unit tersembunyi (7 hari)")
    for axes in (left, right):
        axes.axhline(baseline, color="k", ls="--", label="sama seperti hari ini")
    right.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


if grader.ready(*PIPELINE):
    compare_settings()

# %% [markdown]
# Hasil di atas hanya untuk diamati, bukan untuk memilih model. Jika Anda mengambil titik terbaik lalu
# melaporkan galatnya, tahun 2015 akhirnya ikut memengaruhi model juga. Untuk memilih pengaturan, sisihkan
# bagian akhir hari-hari *latih* sebagai periode validasi, dan pakai data uji sekali saja.
#
# ### Melihat ke dalam model
#
# Di bawah ini, model Anda membaca dua puluh jendela terakhir bulan Juli 2015. Peta warnanya menampilkan satu
# gerbang atau state untuk setiap unit dan hari. Arahkan kursor ke sebuah ramalan untuk melihat seberapa besar
# pengaruh setiap hari terhadapnya. Seberapa jauh model sebenarnya melihat ke belakang?
# Apakah itu sejalan dengan perbandingan jendela 3 hari dan 7 hari
# tadi? Halaman yang sama disimpan sebagai `inside.html`.

# %%
def look_inside() -> View | None:
    _, model = run(weather, WEATHER_TEST_DAYS)
    if not any(isinstance(layer, nn.LSTM) for layer in model.modules()):
        print("Penampil memerlukan model dengan nn.LSTM.")
        return None
    data = prepared(weather, 7, WEATHER_TEST_DAYS)
    july = np.arange(192, 212)
    target_days = weather_dates[-WEATHER_TEST_DAYS:][july]
    inside = view(
        model,
        torch.tensor(data["x_test"][july], dtype=torch.float32),
        tokens=[[str(day - back)[5:] for back in range(7, 0, -1)] for day in target_days],
        unscale=lambda output: output * data["std"][0] + data["mean"][0],
        lang="id",
    )
    inside.save("inside.html")
    return inside


look_inside() if grader.ready(*PIPELINE) else None

# %% [markdown]
# ## Bagian 5. Bisakah kita jadi kaya?
#
# Kini kode yang sama kita terapkan pada harga saham harian Microsoft (dari Quandl WIKI Prices; domain publik). Model
# dilatih pada tahun 2008 sampai 2011, lalu meramal setiap hari bursa tahun 2012. Amati grafik kedua sebelum
# membaca lebih lanjut. Maukah Anda berinvestasi dengan model ini?

# %%
PRICE_TEST_DAYS = 250
price_dates, prices = load_series("msft.csv")
plot_split(price_dates, prices, PRICE_TEST_DAYS, "USD")

if grader.ready(*PIPELINE):
    plot_forecast(price_dates, prices, run(prices, PRICE_TEST_DAYS, batch=32)[0], "USD", PRICE_TEST_DAYS)

# %% [markdown]
# Ramalannya tampak mengikuti setiap naik-turun harga. Sekarang bandingkan dengan baseline, hitung seberapa
# sering model menebak arah pergerakan besok dengan benar, lalu lihat lebih dekat.

# %%
def judge_prices() -> None:
    baseline = baseline_error(prices, PRICE_TEST_DAYS)
    print("sama seperti hari ini".ljust(34), f"MAE {baseline:.2f}")
    errors_over_seeds(prices, PRICE_TEST_DAYS, batch=32)

    predictions, _ = run(prices, PRICE_TEST_DAYS, batch=32)
    today, tomorrow = prices[-PRICE_TEST_DAYS - 1 : -1, 0], prices[-PRICE_TEST_DAYS:, 0]
    calls = {
        "LSTM": predictions > today,
        "selalu naik": True,
        "selalu turun": False,
    }
    print("\nHari yang arah naik-turunnya tertebak:")
    for caller, says_up in calls.items():
        print(f"{caller:34} {np.mean(says_up == (tomorrow > today)):.0%}")
    plot_forecast(price_dates, prices, predictions, "USD", 40)


if grader.ready(*PIPELINE):
    judge_prices()

# %% [markdown]
# Pada grafik yang diperbesar, pilih beberapa titik ketika harga berbalik tajam, lalu catat pada hari apa
# ramalannya berbalik. Sebagai patokan untuk tebakan arah, menebak dengan 250 lemparan koin pun lazimnya benar
# 44% sampai 56%.
#
# ## Dengan kata-kata Anda sendiri
#
# Jawab dalam lima sampai delapan kalimat, dengan angka dari percobaan Anda: seberapa jauh LSTM mengungguli
# "sama seperti hari ini" pada data cuaca? Di antara panjang jendela, jumlah unit, dan ukuran batch, mana yang
# pengaruhnya melebihi sebaran antar-seed? Mengapa ramalan harga saham tampak begitu bagus tetapi tetap kalah,
# dan apa yang akan Anda tanyakan kepada orang yang menunjukkan grafik seperti itu?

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
