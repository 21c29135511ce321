# %% [markdown]
# # Membaca sentimen dan menulis soneta
#
# *"Tidak buruk juga!"* itu pujian atau keluhan? Bagi komputer, kalimat itu hanyalah tujuh belas karakter.
# Anda akan membangun setiap tahap yang mengolahnya menjadi jawaban:
# token, kosakata, padding, LSTM atau GRU, dan skor yang adil.
#
# Setelah itu, model yang terlatih akan Anda bongkar.
# Bobotnya dijalankan dengan propagasi maju NumPy buatan Anda, dan gerbang-gerbangnya diamati kata demi
# kata. Terakhir, komponen yang sama Anda latih untuk menulis.
#
# Ingin teks berbahasa Indonesia? Tulis `DATASET = "nusax"` di bawah nama Anda untuk memakai NusaX-Senti
# (Winata dkk., 2023; CC BY-SA 4.0).
#
# **Cara mengerjakan**
#
# 1. Jalankan sel secara berurutan, mulai dari sel persiapan di bawah. Anda memerlukan NumPy, Matplotlib, dan
#    torch. GPU tidak diperlukan, dan tidak ada yang wajib diunduh.
# 2. Pada setiap `TODO`, ganti `...` dengan jawaban Anda. Jangan mengubah nama fungsi maupun urutan
#    argumennya. Anda boleh menambah baris dan fungsi bantu.
# 3. Jalankan sel `grader.check` di bawah jawaban Anda. Jika ada yang keliru, pemeriksa menunjukkan kesalahan
#    dan letaknya.
# 4. Sebelum mengumpulkan, jalankan sel terakhir.
#
# Jawaban Anda juga dinilai dengan teks dan ukuran lain, jadi setiap jawaban hanya boleh bergantung pada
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

# Ganti dengan "nusax" untuk teks berbahasa Indonesia (NusaX-Senti, perlu diunduh).
DATASET = "tweets"

# %%
import csv
import hashlib
import re
from collections import Counter
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import matplotlib.pyplot as plt
import numpy as np
import torch
from torch import nn

from lstmcheck.viewer import View, view

# Model sekecil ini paling cepat dilatih dengan satu thread.
torch.set_num_threads(1)

# %% [markdown]
# ## Data
#
# Pilih dataset lewat `DATASET`, di bawah nama Anda tadi. Pilihan ini tidak memengaruhi nilai Anda.
#
# | `DATASET` | Teks | Kelas | Sumber |
# |---|---|---|---|
# | `"tweets"` | Bahasa Inggris, sudah disertakan | negatif, positif | Dilabeli manusia; Hutto dan Gilbert (2014); MIT |
# | `"nusax"` | Bahasa Indonesia; unduhan 150 KB | negatif, netral, positif | NusaX-Senti, Winata dkk. (2023); CC BY-SA 4.0 |
#
# **Sebagian teksnya kasar atau menyinggung**, sebagaimana lazimnya teks media sosial.

# %%
# Alamat ini menunjuk satu commit, dan checksum memastikan bahwa berkasnya persis yang dimaksud.
NUSAX_COMMIT = "75b0be5d982348332509f296e10d9bf9cb66d60f"
NUSAX_URL = f"https://raw.githubusercontent.com/IndoNLP/nusax/{NUSAX_COMMIT}/datasets/sentiment/indonesian"
NUSAX_SHA256 = {
    "train": "698c4802111085c14fbe35122957e1145338d307bcc295764026a23095a32984",
    "test": "43b612ed6fde972c752ab9fa8b2ce290d9ffa06b176b732fcef2a947cb94a161",
}


def nusax_file(part: str) -> Path:
    path, url = Path(f"nusax-{part}.csv"), f"{NUSAX_URL}/{part}.csv"
    way_out = f'Pakai DATASET = "tweets", atau simpan {url} sebagai {path.resolve()}'
    try:
        if path.exists():
            content = path.read_bytes()
        else:
            with urlopen(url, timeout=20) as response:
                content = response.read()
    except (OSError, HTTPException) as error:
        problem = "NusaX gagal diunduh. Apakah ada internet?"
        raise ConnectionError(f"{problem} ({error})\n{way_out}") from None
    if hashlib.sha256(content).hexdigest() != NUSAX_SHA256[part]:
        problem = "tidak dipakai karena checksum-nya berbeda."
        raise ValueError(f"{path if path.exists() else url} {problem}\n{way_out}")
    if not path.exists():
        path.write_bytes(content)
    return path


def load_texts(dataset: str, part: str) -> tuple[list[str], list[str]]:
    if dataset not in ("tweets", "nusax"):
        raise ValueError('DATASET harus "tweets" atau "nusax".')
    path = nusax_file(part) if dataset == "nusax" else grader.data(f"tweets-{part}.csv")
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], [row["label"] for row in rows]

# %%
TRAIN_TEXTS, TRAIN_CLASSES = load_texts(DATASET, "train")
TEST_TEXTS, TEST_CLASSES = load_texts(DATASET, "test")
CLASSES = sorted(set(TRAIN_CLASSES))
TRAIN_LABELS = np.array([CLASSES.index(name) for name in TRAIN_CLASSES])
TEST_LABELS = np.array([CLASSES.index(name) for name in TEST_CLASSES])

print("latih:", dict(Counter(TRAIN_CLASSES)))
print("uji:  ", dict(Counter(TEST_CLASSES)), end="\n\n")
print(*(f"{name:9} {TRAIN_TEXTS[TRAIN_CLASSES.index(name)]}" for name in CLASSES), sep="\n")

# %% [markdown]
# ## Bagian 1. Dari teks menjadi array
#
# | Huruf | Menyatakan banyaknya |
# |---|---|
# | N | teks |
# | T | langkah dalam teks yang sudah diberi padding |
# | L | token asli dalam satu teks |
# | V | entri kosakata |
# | D | bilangan dalam embedding satu token |
# | H | unit tersembunyi |
# | K | kelas |
#
# ### Soal 1: `tokenize`
#
# Model membaca satu **token** pada setiap langkah. *Enak*, *enak*, dan *enak!* seharusnya dikenali sebagai kata
# yang sama, tetapi tanda *!* juga punya arti. Karena itu, ubah teks menjadi huruf kecil, lalu potong dengan
# tiga aturan:
#
# 1. Rangkaian huruf, angka, dan apostrof (`'`) adalah satu token.
# 2. Spasi, tab, dan baris baru hanya menjadi pemisah.
# 3. Setiap karakter lain menjadi token tersendiri.
#
# `"Jum'at PROMO2, ya?!"` menjadi `["jum'at", "promo2", ",", "ya", "?", "!"]`. Anda boleh memakai satu
# `re.findall`, boleh juga perulangan. Garis bawah dan huruf di luar a sampai z, misalnya *é*, tidak dinilai:
# perlakukan sesuka Anda.
#
# **Bentuk.** `text` adalah string. Kembalikan list berisi string.

# %%
def tokenize(text: str) -> list[str]:
    # TODO: ambil kata dan karakter lainnya secara berurutan, dalam huruf kecil.
    return ...

# %%
grader.check("tokenize")

# %% [markdown]
# ### Soal 2: `build_vocabulary`
#
# **Kosakata** memberi setiap token sebuah id bilangan bulat. Dua id dicadangkan: 0 untuk `"<pad>"`, pengisi
# teks yang pendek, dan 1 untuk `"<unk>"`, pengganti semua token yang **tak dikenal**.
#
# Kata yang hanya muncul sekali tidak memberi banyak informasi kepada model. Simpan hanya token yang muncul
# **sedikitnya `min_count` kali** di seluruh teks. Token yang langka menjadi tak dikenal, sehingga model sempat
# berlatih menghadapi kata tak dikenal, yang pasti ditemuinya saat diuji.
#
# Nomori token yang disimpan dengan 2, 3, 4, dan seterusnya, tanpa ada yang terlewat. Urutan apa pun dinilai
# benar, tetapi pilihlah yang selalu sama setiap kali dijalankan, misalnya dari yang tersering. Urutan isi `set`
# bisa berubah-ubah.
#
# **Bentuk.** `token_lists` berisi satu list token untuk setiap teks. Kembalikan dict berisi V entri, dari token
# ke id.

# %%
PAD, UNKNOWN = 0, 1


def build_vocabulary(token_lists: list[list[str]], min_count: int) -> dict[str, int]:
    vocabulary = {"<pad>": PAD, "<unk>": UNKNOWN}
    # TODO: hitung kemunculan setiap token. Counter dapat membantu.
    counts = ...
    # TODO: tambahkan setiap token yang cukup sering muncul, dengan id berikutnya yang belum terpakai.
    return vocabulary

# %%
grader.check("build_vocabulary")

# %% [markdown]
# ### Soal 3: `to_ids`
#
# Cari id setiap token. Token yang tidak ada di kosakata tetap merupakan langkah asli dalam kalimat, jadi diberi
# id `"<unk>"`. Dengan kosakata `{"<pad>": 0, "<unk>": 1, "teh": 2, "enak": 3}`, token *teh panas enak* menjadi
# 2, 1, 3.
#
# **Bentuk.** `tokens` adalah list token dari satu teks. Kembalikan list id yang sama panjang, tanpa mengubah
# `vocabulary`.

# %%
def to_ids(tokens: list[str], vocabulary: dict[str, int]) -> list[int]:
    # TODO: satu id untuk setiap token.
    return ...

# %%
grader.check("to_ids")

# %% [markdown]
# ### Soal 4: `pad_batch`
#
# Panjang teks berbeda-beda, sedangkan baris array harus sama panjang. Jadikan setiap baris tepat T =
# `max_length` langkah: teks pendek diisi `PAD` **di bagian akhirnya**, dan dari teks panjang diambil T id
# **pertama**. Catat juga panjang L setiap baris, yaitu banyaknya id asli di dalamnya, agar model tahu di mana
# harus berhenti.
#
# | Sekuens | Baris, untuk T = 4 | L |
# |---|---|---|
# | 2, 1 | 2, 1, 0, 0 | 2 |
# | 5, 3, 2, 2, 4 | 5, 3, 2, 2 | 4 |
#
# **Bentuk.** `sequences` adalah list berisi N list id, dan tidak ada yang kosong. Kembalikan array bilangan
# bulat `ids` berbentuk (N, T) dan `lengths` berbentuk (N,).

# %%
def pad_batch(sequences: list[list[int]], max_length: int) -> tuple[np.ndarray, np.ndarray]:
    # TODO: satu baris untuk setiap sekuens, beserta banyaknya id asli di baris itu.
    ids = ...
    lengths = ...
    return ids, lengths

# %%
grader.check("pad_batch")

# %% [markdown]
# ### Soal 5: `prepare`
#
# Gabungkan keempatnya. Data uji mewakili teks yang belum pernah ditulis siapa pun, jadi kedua bagian dikodekan
# dengan **satu kosakata, yang disusun dari teks latih saja**. Jika teks uji ikut menyusunnya, kata-kata baru di
# sana mendapat embedding yang tidak pernah dilatih, dan skornya tidak lagi mencerminkan kemampuan model
# menghadapi kata tak dikenal.
#
# Pemeriksa mengubah teks uji, lalu melihat apakah kosakata Anda ikut berubah. Jawaban dengan kebocoran seperti
# itu tidak mendapat nilai parsial.
#
# **Bentuk.** `train_texts` dan `test_texts` adalah list berisi string. Kembalikan kosakatanya, beserta hasil
# `pad_batch` untuk setiap bagian, dengan urutan teks seperti yang diberikan.

# %%
def prepare(train_texts: list[str], test_texts: list[str], min_count: int, max_length: int) -> dict:
    # TODO: susun kosakatanya. Dari teks yang mana?
    vocabulary = ...

    # TODO: ubah setiap bagian menjadi id, lalu beri padding.
    train_ids, train_lengths = ...
    test_ids, test_lengths = ...
    return {
        "vocabulary": vocabulary,
        "train_ids": train_ids,
        "train_lengths": train_lengths,
        "test_ids": test_ids,
        "test_lengths": test_lengths,
    }

# %%
grader.check("prepare")

# %%
MIN_COUNT, MAX_LENGTH = 2, 40


def as_ids(values: np.ndarray) -> torch.Tensor:
    return torch.as_tensor(np.asarray(values), dtype=torch.long)


def encoded(texts: list[str]) -> tuple[int, list[torch.Tensor], list[torch.Tensor]]:
    # V, lalu ids dan lengths dari teks latih, lalu ids dan lengths dari `texts`.
    data = prepare(TRAIN_TEXTS, texts, MIN_COUNT, MAX_LENGTH)
    seen, new = ([as_ids(data[f"{part}_{key}"]) for key in ("ids", "lengths")] for part in ("train", "test"))
    return len(data["vocabulary"]), seen, new


def describe_data() -> None:
    size, *parts = encoded(TEST_TEXTS)
    print("V =", size)
    for name, (ids, lengths) in zip(("latih", "uji"), parts, strict=True):
        unknown, padding = (ids == UNKNOWN).sum() / lengths.sum(), (ids == PAD).float().mean()
        print(
            f"{name:9} {tuple(ids.shape)!s:11}",
            f"{unknown:.0%} token tak dikenal,",
            f"{padding:.0%} langkah berupa padding",
        )


if grader.ready("prepare"):
    describe_data()

# %% [markdown]
# ## Bagian 2. Pengklasifikasi
#
# ### Soal 6: `macro_f1`
#
# Tetapkan metriknya sebelum melatih. Jika sebagian besar teks positif, model yang selalu menjawab "positif"
# berakurasi tinggi tetapi tidak berguna. Karena itu, skor dihitung per kelas. Hitung teks yang
# tepat dimasukkan ke kelas itu (TP), yang keliru dimasukkan ke sana (FP), dan yang keliru dimasukkan ke kelas
# lain (FN). **F1 makro** adalah rata-rata biasa dari skor semua kelas:
#
# $$F_{1,k} = \frac{2\,\text{TP}_k}{2\,\text{TP}_k + \text{FP}_k + \text{FN}_k} \qquad
# F_1 \text{ makro} = \frac{1}{K} \sum_k F_{1,k}$$
#
# $F_1$ adalah rata-rata harmonik dari presisi dan recall. Kelas tanpa TP berskor 0, termasuk kelas yang tidak
# pernah diprediksi model.
#
# **Bentuk.** `predictions` dan `labels` adalah array NumPy berbentuk (N,), berisi kelas 0 sampai K - 1, dengan
# K = `n_classes`. Semua kelas muncul di `labels`. Kembalikan satu bilangan antara 0 dan 1.

# %%
def macro_f1(predictions: np.ndarray, labels: np.ndarray, n_classes: int) -> float:
    # TODO: hitung F1 setiap kelas, lalu rata-ratakan.
    return ...

# %%
grader.check("macro_f1")

# %%
def commonest_class() -> np.ndarray:
    return np.full_like(TEST_LABELS, np.bincount(TRAIN_LABELS).argmax())


if grader.ready("macro_f1"):
    print("Selalu menjawab kelas terbanyak:")
    print("akurasi ", f"{np.mean(commonest_class() == TEST_LABELS):.2f}")
    print("F1 makro", f"{macro_f1(commonest_class(), TEST_LABELS, len(CLASSES)):.2f}")

# %% [markdown]
# ### Soal 7: `Classifier`
#
# Id adalah nama, bukan besaran: token 40 bukan dua kali token 20. Karena itu setiap id memilih satu baris dari
# tabel $E$ yang ikut dilatih, yang disebut **embedding**. Lapisan rekuren membaca baris-baris itu, lalu head
# linear mengubah state sesudah token **asli** terakhir menjadi skor, atau **logit**, untuk setiap kelas:
#
# $$x_t = E[\text{id}_t] \qquad s = h_{L-1} W^\top + b$$
#
# Perhatikan $L - 1$, yang berbeda untuk setiap teks. Lapisan tidak tahu bahwa 0 berarti padding dan terus saja
# membaca, sehingga state pada $T - 1$ sudah terkikis oleh setiap langkah padding. Pakai `lengths` untuk
# mengambil state yang tepat dari outputnya, atau gunakan `pack_padded_sequence`.
#
# Gunakan satu `nn.Embedding`, satu `nn.LSTM` atau `nn.GRU` sesuai `kind` (`"lstm"` atau `"gru"`), dan satu
# `nn.Linear`. Dropout boleh ditambahkan, tetapi lapisan lain tidak. Jangan pula menambahkan softmax: fungsi
# loss yang akan menerapkannya.
#
# | Tahap | Bentuk |
# |---|---|
# | `ids` dan `lengths`, tensor bilangan bulat | (N, T) dan (N,) |
# | embedding setiap token | (N, T, D) |
# | h pada setiap langkah | (N, T, H) |
# | h pada token terakhir masing-masing teks | (N, H) |
# | logit, yang dikembalikan `forward` | (N, K) |
#
# Pemeriksa memasang bobotnya sendiri pada lapisan-lapisan Anda, apa pun namanya, lalu membandingkan hasilnya.

# %%
class Classifier(nn.Module):
    def __init__(
        self, vocabulary_size: int, embedding_size: int, hidden_size: int, n_classes: int, kind: str
    ) -> None:
        super().__init__()
        # TODO: buat ketiga lapisan.
        self.embedding = ...
        self.recurrent = ...
        self.head = ...

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        # TODO: ambil embedding, jalankan lapisan rekuren, lalu hitung logit pada token asli terakhir setiap teks.
        return ...

# %%
grader.check("Classifier")

# %% [markdown]
# ### Soal 8: `train`
#
# Softmax mengubah logit menjadi peluang, dan **cross-entropy** bernilai kecil jika kelas yang benar, $y$,
# mendapat peluang tinggi:
#
# $$p_k = \frac{e^{s_k}}{\sum_j e^{s_j}} \qquad \text{loss} = -\ln p_y$$
#
# `nn.functional.cross_entropy` mengerjakan kedua langkah itu, jadi berikan logit apa adanya. Buat satu
# optimizer saja, sebelum perulangan: `torch.optim.Adam` dengan laju belajar 0.01 sudah memadai. Pada setiap
# epoch, telusuri teks sebanyak `batch_size` sekali jalan, termasuk batch terakhir yang tidak penuh. Sebaiknya
# urutannya diacak ulang pada setiap epoch. Untuk setiap batch: kosongkan gradien lama, hitung loss, jalankan
# propagasi balik, lalu perbarui parameter. Id, panjang, dan label sebuah teks harus tetap berpasangan.
#
# **Bentuk.** `ids` (N, T), `lengths` (N,), dan `labels` (N,) adalah tensor bilangan bulat. Latih `model` itu
# sendiri, bukan salinannya. Kembalikan list berisi rata-rata loss yang benar-benar terukur pada setiap epoch.
#
# **Penilaian.** Pemeriksa menjalankan perulangan Anda sekitar 100 batch pada bahasa rekaan, mengamati apa yang
# dilakukannya, lalu menguji modelnya pada teks baru. Jalankan semua `epochs`: *early stopping* mengurangi
# nilai. Optimizer dan urutan teks apa pun boleh, asalkan model sempat belajar. Anda boleh memberi bobot pada
# kelas, memakai *label smoothing*, atau menyisihkan paling banyak seperempat teks untuk validasi. Batas
# waktunya 15 detik CPU, jauh melebihi yang dibutuhkan.

# %%
def train(
    model: nn.Module,
    ids: torch.Tensor,
    lengths: torch.Tensor,
    labels: torch.Tensor,
    epochs: int,
    batch_size: int,
) -> list[float]:
    # TODO: buat optimizer-nya.
    optimizer = ...
    losses = []
    for _ in range(epochs):
        # TODO: telusuri teks per batch, dan latih model pada setiap batch.
        mean_loss = ...
        losses.append(mean_loss)
    return losses

# %%
grader.check("train")

# %% [markdown]
# ## Bagian 3. Membandingkan LSTM dan GRU
#
# GRU hanya memiliki tiga blok bobot, sedangkan LSTM empat. Apakah hasilnya jadi lebih buruk? Satu kali
# pelatihan tidak cukup untuk menjawabnya, karena bobot awal dan urutan batch bersifat acak. Maka masing-masing
# dilatih dengan lima seed. **Selisih yang lebih kecil daripada sebaran titiknya belum layak disebut temuan.**
# Sel ini melatih sepuluh model.

# %%
PIPELINE = ("prepare", "macro_f1", "Classifier", "train")


def layer_of(model: nn.Module, kind: type[nn.Module]) -> nn.Module:
    return next(layer for layer in model.modules() if isinstance(layer, kind))


def has_the_layers(model: nn.Module) -> bool:
    kinds = (nn.Embedding, (nn.LSTM, nn.GRU), nn.Linear)
    has_all = all(any(isinstance(layer, kind) for layer in model.modules()) for kind in kinds)
    if not has_all:
        print(
            "Percobaan ini memerlukan model dengan nn.Embedding, nn.LSTM atau nn.GRU, dan nn.Linear."
        )
    return has_all


def classifier_has_the_layers() -> bool:
    return has_the_layers(Classifier(9, 2, 2, 2, "lstm")) and has_the_layers(Classifier(9, 2, 2, 2, "gru"))


def trained_classifier(kind: str, seed: int = 0) -> tuple[nn.Module, list[float]]:
    size, (ids, lengths), _ = encoded(TEST_TEXTS)
    torch.manual_seed(seed)
    model = Classifier(size, 32, 32, len(CLASSES), kind)
    # Embedding awal dari torch besar dan acak, dan untuk kata langka akan tetap begitu. Mulai dari nilai kecil.
    nn.init.normal_(layer_of(model, nn.Embedding).get_parameter("weight"), std=0.1)
    losses = train(model, ids, lengths, as_ids(TRAIN_LABELS), 5 if DATASET == "tweets" else 8, 64)
    return model.eval(), [float(loss) for loss in losses]


def parameter_counts(model: nn.Module, kind: str) -> list[int]:
    layers = (nn.Embedding, getattr(nn, kind.upper()), nn.Linear)
    return [sum(array.numel() for array in layer_of(model, layer).parameters()) for layer in layers]


def compare_layers() -> None:
    _, _, test_inputs = encoded(TEST_TEXTS)
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4), width_ratios=(2, 1), layout="constrained")
    print(
        "      embedding    rekuren  head   F1 makro (terendah - tertinggi)"
    )
    for place, kind in enumerate(("lstm", "gru")):
        found = []
        for seed in range(5):
            model, losses = trained_classifier(kind, seed)
            found.append(macro_f1(model(*test_inputs).argmax(dim=1).numpy(), TEST_LABELS, len(CLASSES)))
            label = None if seed else kind.upper()
            left.plot(range(1, len(losses) + 1), losses, f"C{place}.-", alpha=0.6, label=label)
        right.plot([place] * len(found), found, f"C{place}o", alpha=0.6)
        print(
            "{:5} {:9} {:10} {:5}".format(kind.upper(), *parameter_counts(model, kind)),
            f"  {np.mean(found):.3f}    ({min(found):.3f} - {max(found):.3f})",
        )
    left.set(xlabel="epoch", ylabel="loss pelatihan", ylim=(0, None))
    left.locator_params(axis="x", integer=True)
    left.legend()
    right.set_xticks([0, 1], ["LSTM", "GRU"])
    right.set(ylabel="F1 makro pada data uji", xlim=(-0.6, 1.6))
    plt.show()


if grader.ready(*PIPELINE) and classifier_has_the_layers():
    compare_layers()

# %% [markdown]
# Loss pelatihan turun hampir ke nol, padahal hasil ujinya jauh dari sempurna: model menghafal teks latihnya.
# Tabel di atas menunjukkan di mana hafalan itu tertampung. Lapisan mana yang parameternya paling banyak?
#
# ## Bagian 4. Model terlatih, dalam NumPy
#
# Model yang terlatih hanyalah sekumpulan array, dan kode untuk menjalankannya
# sudah pernah Anda tulis.
#
# ### Salin jawaban dari tugas `cell`
#
# Ganti kerangka di bawah dengan jawaban Anda dari tugas `cell`. Fungsi-fungsi ini tidak dinilai lagi dan tidak
# dapat mengurangi nilai: jika ada yang salah, pekerjaan Anda dinilai dengan versi yang benar sebagai gantinya.
# Namun, pemeriksaan dan percobaan di notebook ini menjalankan versi Anda, jadi pastikan semuanya benar.

# %%
# TEMPEL: kelima jawaban ini, beserta fungsi lain yang dipanggilnya.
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
) -> tuple[np.ndarray, np.ndarray]:
    return ...

# %%
grader.check("sigmoid")
grader.check("split_gates")
grader.check("lstm_gates")
grader.check("lstm_state")
grader.check("lstm_forward")

# %% [markdown]
# ### Soal 9: `numpy_logits`
#
# Hitung logit sebuah `Classifier` LSTM tanpa torch: cukup mengambil baris tabel, menjalankan `lstm_forward`
# Anda, dan satu perkalian matriks. Persamaannya sama dengan soal 7, begitu pula jebakannya: **setiap teks
# berakhir pada $L - 1$ masing-masing**.
#
# | Argumen | Bentuk | Isi |
# |---|---|---|
# | `ids`, `lengths` | (N, T), (N,) | teks dengan padding, berupa array bilangan bulat |
# | `embedding` | (V, D) | $E$ |
# | `params` | seperti di `cell` | bobot LSTM |
# | `head["weight"]`, `head["bias"]` | (K, H), (K,) | $W$ dan $b$ |
#
# Kembalikan logit berbentuk (N, K). Jawaban yang menyerahkan perhitungannya kepada LSTM torch tidak mendapat nilai.

# %%
def numpy_logits(
    ids: np.ndarray, lengths: np.ndarray, embedding: np.ndarray, params: dict, head: dict
) -> np.ndarray:
    # TODO: hidden state pada token asli terakhir setiap teks, (N, H).
    last = ...
    # TODO: terapkan head.
    return ...

# %%
grader.check("numpy_logits")

# %%
def arrays_of(model: nn.Module, kind: type[nn.Module]) -> dict[str, np.ndarray]:
    arrays = layer_of(model, kind).state_dict()
    return {name.removesuffix("_l0"): array.double().numpy() for name, array in arrays.items()}


def match_torch() -> None:
    model, _ = trained_classifier("lstm")
    _, _, (ids, lengths) = encoded(TEST_TEXTS)
    weights = arrays_of(model, nn.Embedding)["weight"], arrays_of(model, nn.LSTM), arrays_of(model, nn.Linear)
    from_torch = model(ids, lengths).detach().numpy()
    ours = np.asarray(numpy_logits(ids.numpy(), lengths.numpy(), *weights))
    careless = np.asarray(numpy_logits(ids.numpy(), np.full(len(ids), MAX_LENGTH), *weights))
    print(
        "                       kelas seperti torch     selisih terbesar   F1 makro"
    )
    for name, logits in (
        ("torch", from_torch),
        ("NumPy Anda", ours),
        ("NumPy, dibaca di T - 1", careless),
    ):
        classes = logits.argmax(axis=1)
        same = f"{np.sum(classes == from_torch.argmax(axis=1))} / {len(ids)}"
        score = macro_f1(classes, TEST_LABELS, len(CLASSES))
        print(f"{name:22} {same:>19} {np.abs(logits - from_torch).max():20.1e} {score:10.3f}")


if grader.ready(*PIPELINE, "numpy_logits") and classifier_has_the_layers():
    match_torch()

# %% [markdown]
# Selisih yang tersisa antara torch dan kode Anda hanyalah akibat pembulatan float32. Baris terakhir memakai
# bobot yang sama, tetapi membaca state sesudah padding. Tidak ada error yang muncul, dan itulah sebabnya
# kesalahan ini sangat sering terjadi.
#
# ### Melihat ke dalam model
#
# Di bawah ini, LSTM Anda membaca beberapa kalimat dan dua puluh teks uji. Peta warnanya menampilkan satu gerbang
# atau state untuk setiap unit dan token. Seret kursor di atas beberapa kata untuk menemukan unit yang aktif
# sepanjang kata-kata itu, dan di mana lagi unit itu aktif. Arahkan kursor ke sebuah prediksi untuk melihat
# seberapa jauh perubahan *kecil* pada setiap token menggesernya. Kata yang menentukan bisa saja tampak lemah di
# sana, jadi cobalah juga mengganti katanya: tambahkan kalimat Anda sendiri. Apakah model memahami *not* atau *tidak*?
# Halaman yang sama disimpan sebagai `inside-classifier.html`.

# %%
SENTENCES = {
    "tweets": ["The food is good.", "The food is not good.", "I love the phone, but I hate the price."],
    "nusax": ["Makanannya enak.", "Makanannya tidak enak.", "Tempatnya nyaman, tapi pelayanannya buruk."],
}


def look_inside_classifier() -> View:
    model, _ = trained_classifier("lstm")
    texts = [text for text in SENTENCES[DATASET] + TEST_TEXTS[:: len(TEST_TEXTS) // 19] if text.strip()]
    tokens = [tokenize(text)[:MAX_LENGTH] for text in texts]
    inside = view(model, *encoded(texts)[2], tokens=tokens, classes=CLASSES, lang="id")
    inside.save("inside-classifier.html")
    return inside


look_inside_classifier() if grader.ready("tokenize", *PIPELINE) and classifier_has_the_layers() else None

# %% [markdown]
# ## Bagian 5. Karakter berikutnya
#
# **Model bahasa** memprediksi apa yang muncul berikutnya, pada setiap langkah. Model
# Anda akan membaca soneta Shakespeare (domain publik), karakter demi karakter. Kosakatanya kini
# berupa alfabet dengan V karakter, tanpa padding dan tanpa token tak dikenal.
#
# ### Soal 10: `character_pairs`
#
# Data ini tidak perlu dilabeli siapa pun: targetnya adalah input yang digeser satu langkah. Potong teks dari
# awal menjadi baris-baris berisi T = `length` input yang **tidak tumpang tindih**. Buang baris terakhir jika
# tidak penuh atau target terakhirnya tidak ada. Untuk *selamat* dan T = 3:
#
# | Baris | Input | Target |
# |---|---|---|
# | 0 | s, e, l | e, l, a |
# | 1 | a, m, a | m, a, t |
#
# **Bentuk.** `ids` adalah seluruh teks sebagai array bilangan bulat berbentuk (n,). Kembalikan `inputs` dan
# `targets`, masing-masing berbentuk (N, T).

# %%
def character_pairs(ids: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    # TODO: baris-baris input, beserta karakter sesudah setiap input.
    inputs = ...
    targets = ...
    return inputs, targets

# %%
grader.check("character_pairs")

# %% [markdown]
# ### Soal 11: `CharacterModel`
#
# Lapisan-lapisannya sama seperti pada pengklasifikasi LSTM Anda, dengan satu kelas untuk setiap karakter. Ada
# dua perbedaan. Pertama, head membaca **semua** hidden state:
#
# $$s_t = h_t W^\top + b$$
#
# Kedua, `forward` menerima state dan mengembalikan state yang baru, agar model dapat melanjutkan tulisannya
# dari posisi terakhir. `nn.LSTM` juga begitu dengan pasangan `(h, c)`, dan mulai dari nol jika diberi `None`.
#
# **Bentuk.** `ids` berbentuk (N, T). `state` adalah `None` atau `(h, c)`, masing-masing (1, N, H). Kembalikan
# logit berbentuk (N, T, V) dan state sesudah langkah terakhir.

# %%
class CharacterModel(nn.Module):
    def __init__(self, alphabet_size: int, embedding_size: int, hidden_size: int) -> None:
        super().__init__()
        # TODO: buat ketiga lapisan.
        self.embedding = ...
        self.lstm = ...
        self.head = ...

    def forward(self, ids: torch.Tensor, state: tuple | None = None) -> tuple[torch.Tensor, tuple]:
        # TODO: lanjutkan membaca dari state yang diberikan, lalu hitung skor pada setiap langkah.
        return ...

# %%
grader.check("CharacterModel")

# %% [markdown]
# ### Soal 12: `next_probabilities`
#
# Untuk menulis, undi satu karakter menurut peluang dari model, lalu masukkan kembali sebagai input.
# **Temperatur** $\tau$ mengatur seberapa acak undiannya. Di bawah 1, karakter berpeluang terbesar makin sering
# terpilih; di atas 1, karakter lain lebih sering mendapat kesempatan:
#
# $$p_k = \frac{e^{s_k / \tau}}{\sum_j e^{s_j / \tau}}$$
#
# Mengurangi semua logit dengan logit terbesar lebih dahulu tidak mengubah $p_k$, dan mencegah overflow pada
# eksponensialnya.
#
# **Bentuk.** `logits` adalah array NumPy berbentuk (V,). Kembalikan peluangnya, berbentuk (V,).

# %%
def next_probabilities(logits: np.ndarray, temperature: float) -> np.ndarray:
    # TODO: hitung softmax pada temperatur ini.
    return ...

# %%
grader.check("next_probabilities")

# %% [markdown]
# Model ini pun dilatih dengan `train` buatan Anda: `cross_entropy` menerima satu label per langkah, asalkan
# kelasnya berada di sumbu 1. Sepersepuluh terakhir dari soneta disisihkan untuk pengujian. Baseline-nya
# mengabaikan konteks, dan menebak karakter hanya menurut seberapa sering kemunculannya.

# %%
SONNETS = grader.data("sonnets.txt").read_text(encoding="utf-8").lower()
ALPHABET = sorted(set(SONNETS))
WRITER = ("train", "character_pairs", "CharacterModel", "next_probabilities")


def spell(text: str) -> torch.Tensor:
    return torch.tensor([ALPHABET.index(character) for character in text])


class EveryStep(nn.Sequential):
    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        return self[0](ids)[0].transpose(1, 2)


def train_poet() -> nn.Module | None:
    inputs, targets = map(as_ids, character_pairs(spell(SONNETS).numpy(), 40))
    cut, lengths = len(inputs) * 9 // 10, torch.full((len(inputs),), 40)
    torch.manual_seed(0)
    model = CharacterModel(len(ALPHABET), 16, 64)
    try:
        losses = train(EveryStep(model), inputs[:cut], lengths[:cut], targets[:cut], 12, 32)
    except (RuntimeError, IndexError, ValueError) as error:
        advice = "`train` Anda belum menerima satu label per langkah. Lihat saran di bawah soal 8."
        print(advice, error, sep="\n")
        return None

    logits, _ = model.eval()(inputs[cut:])
    held_out = -logits.log_softmax(dim=2).gather(2, targets[cut:, :, None]).mean().item()
    shares = targets[:cut].flatten().bincount(minlength=len(ALPHABET)) / targets[:cut].numel()
    by_frequency = -shares[targets[cut:]].log().mean().item()
    _, axes = plt.subplots(figsize=(7, 3.2), layout="constrained")
    axes.axhline(by_frequency, color="k", ls="--", label=f"baseline: {by_frequency:.2f}")
    axes.plot(range(1, 13), [float(loss) for loss in losses], ".-", label="latih")
    axes.plot(12, held_out, "C1o", label=f"uji: {held_out:.2f}")
    axes.set(xlabel="epoch", ylabel="loss per karakter")
    axes.legend(loc="center right")
    plt.show()
    return model


def write(model: nn.Module, start: str, temperature: float, count: int = 170) -> str:
    rng, text, unread, state = np.random.default_rng(1), start, start, None
    with torch.no_grad():
        for _ in range(count):
            logits, state = model(spell(unread)[None], state)
            chances = np.asarray(next_probabilities(logits[0, -1].double().numpy(), temperature), float)
            unread = ALPHABET[rng.choice(len(ALPHABET), p=chances / chances.sum())]
            text += unread
    return text


if grader.ready(*WRITER) and (POET := train_poet()) is not None:
    print(*(f"--- {t} ---\n{write(POET, 'shall i ', t)}" for t in (0.3, 0.7, 1.3)), sep="\n\n")

# %% [markdown]
# Hasilnya memang masih jauh dari Shakespeare, tetapi tidak ada yang mengajarinya tentang kata, spasi, atau
# baris. Di bawah ini model membaca awal soneta ke-18. Adakah unit yang menandai jeda antarkata? Adakah yang
# nilai c-nya bergeser sepanjang baris lalu kembali ke nilai semula di ujung baris? Halaman yang sama disimpan
# sebagai `inside-characters.html`.

# %%
def look_inside_poet(poet: nn.Module) -> View:
    text = "\n".join(SONNETS.split("\n\n")[17].split("\n")[:8])
    inside = view(poet, spell(text)[None], tokens=[text], classes=ALPHABET, lang="id")
    inside.save("inside-characters.html")
    return inside


look_inside_poet(POET) if grader.ready(*WRITER) and POET is not None and has_the_layers(POET) else None

# %% [markdown]
# ## Dengan kata-kata Anda sendiri
#
# Jawab dalam lima sampai delapan kalimat, dengan angka dari percobaan Anda: mana yang Anda pilih di sini, LSTM
# atau GRU, mengingat sebaran antar-seed dan jumlah parameternya? Seberapa jauh skor turun jika state dibaca
# sesudah padding, dan mengapa? Ceritakan satu hal yang Anda lihat di dalam model, beserta percobaan yang dapat
# membuktikan bahwa tafsiran Anda keliru.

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
