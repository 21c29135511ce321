# %% [markdown]
# # Reading sentiment, and writing sonnets
#
# Is *"not bad at all!"* praise or a complaint? To a computer it is fifteen characters.
# You will build every stage from there to an answer: tokens, a
# vocabulary, padding, an LSTM or a GRU, and a fair score.
#
# Then you will take the trained model apart. Its weights
# will run in your own NumPy forward pass, and a viewer will show its gates word by word.
# At the end, the same parts learn to write.
#
# **How to work**
#
# 1. Run the cells in order, starting with the set-up cell below. You need NumPy, Matplotlib and torch, but
#    no GPU and no download.
# 2. At each `TODO`, replace `...` with your answer. Keep the names of the functions and the order of
#    their arguments. You may add lines and helper functions.
# 3. Run the `grader.check` cell under your answer. If something is wrong, it says what and where.
# 4. Before you hand in, run the last cell.
#
# Your work is marked on other texts and sizes too, so each answer must work from its arguments alone.
# The marking has NumPy, torch, SciPy, pandas, scikit-learn, tqdm and Python's own modules. An answer that
# needs another library may not run there.

# %%
# Set-up. It needs the lstmcheck folder of the release beside this file.
from lstmcheck.grader import Grader

grader = Grader(globals())

# %%
# TODO: your name and student number, between the quotes. In a group, separate them with commas.
NAME = ""
STUDENT_ID = ""

# Or "nusax", for Indonesian texts, which are downloaded.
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

# Models this small train fastest on one thread.
torch.set_num_threads(1)

# %% [markdown]
# ## The data
#
# Choose a data set with `DATASET`, under your name above. Your marks do not depend on it.
#
# | `DATASET` | Texts | Classes | Source |
# |---|---|---|---|
# | `"tweets"` | English, included here | negative, positive | Rated by people for Hutto and Gilbert (2014); MIT licence |
# | `"nusax"` | Indonesian; a 150 KB download | negative, neutral, positive | NusaX-Senti, Winata et al. (2023); CC BY-SA 4.0 |
#
# **Some of the texts are coarse or offensive**, as texts from social media are.

# %%
# The address names one commit, and a checksum proves that a file is the very one that was meant.
NUSAX_COMMIT = "75b0be5d982348332509f296e10d9bf9cb66d60f"
NUSAX_URL = f"https://raw.githubusercontent.com/IndoNLP/nusax/{NUSAX_COMMIT}/datasets/sentiment/indonesian"
NUSAX_SHA256 = {
    "train": "698c4802111085c14fbe35122957e1145338d307bcc295764026a23095a32984",
    "test": "43b612ed6fde972c752ab9fa8b2ce290d9ffa06b176b732fcef2a947cb94a161",
}


def nusax_file(part: str) -> Path:
    path, url = Path(f"nusax-{part}.csv"), f"{NUSAX_URL}/{part}.csv"
    way_out = f'Set DATASET = "tweets", or save {url} as {path.resolve()}'
    try:
        if path.exists():
            content = path.read_bytes()
        else:
            with urlopen(url, timeout=20) as response:
                content = response.read()
    except (OSError, HTTPException) as error:
        problem = "NusaX could not be downloaded. Are you online?"
        raise ConnectionError(f"{problem} ({error})\n{way_out}") from None
    if hashlib.sha256(content).hexdigest() != NUSAX_SHA256[part]:
        problem = "has the wrong checksum, so it is not used."
        raise ValueError(f"{path if path.exists() else url} {problem}\n{way_out}")
    if not path.exists():
        path.write_bytes(content)
    return path


def load_texts(dataset: str, part: str) -> tuple[list[str], list[str]]:
    if dataset not in ("tweets", "nusax"):
        raise ValueError('DATASET must be "tweets" or "nusax".')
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

print("training:", dict(Counter(TRAIN_CLASSES)))
print("test:    ", dict(Counter(TEST_CLASSES)), end="\n\n")
print(*(f"{name:9} {TRAIN_TEXTS[TRAIN_CLASSES.index(name)]}" for name in CLASSES), sep="\n")

# %% [markdown]
# ## Part 1. From text to arrays
#
# | Letter | Counts |
# |---|---|
# | N | the texts |
# | T | the steps of a padded text |
# | L | the real tokens of one text |
# | V | the entries of the vocabulary |
# | D | the numbers in one token's embedding |
# | H | the hidden units |
# | K | the classes |
#
# ### Question 1: `tokenize`
#
# A model reads one **token** at each step. *Good*, *good* and *good!* should all teach it about the same
# word, and yet the *!* says something too. So put the text in lower case, and cut it by three rules:
#
# 1. A run of letters, digits and apostrophes (`'`) is one token.
# 2. White space only separates tokens.
# 3. Every other character is a token by itself.
#
# `"It's GR8, no?!"` becomes `["it's", "gr8", ",", "no", "?", "!"]`. One `re.findall` can do it, and so can a
# loop. The underscore, and letters beyond a to z such as *é*, are not marked: treat them as you like.
#
# **Shapes.** `text` is a string. Return a list of strings.

# %%
def tokenize(text: str) -> list[str]:
    # TODO: the words and the other characters, in lower case and in order.
    return ...

# %%
grader.check("tokenize")

# %% [markdown]
# ### Question 2: `build_vocabulary`
#
# A **vocabulary** gives each token an integer id. Two ids are reserved: 0 for `"<pad>"`, which fills up short
# texts, and 1 for `"<unk>"`, which stands for any **unknown** token.
#
# A word that is seen once teaches the model little. Keep only the tokens that occur **at least `min_count`
# times** in all the texts together. The rare ones become unknown, and so the model gets practice with
# unknown words, which it will surely meet in the test.
#
# Number the kept tokens 2, 3, 4 and so on, without gaps. Any order gets the marks, but choose one that is the
# same in every run, such as the most frequent first: the order of a `set` is not.
#
# **Shapes.** `token_lists` has a list of tokens for each text. Return a dict of V entries, from token to id.

# %%
PAD, UNKNOWN = 0, 1


def build_vocabulary(token_lists: list[list[str]], min_count: int) -> dict[str, int]:
    vocabulary = {"<pad>": PAD, "<unk>": UNKNOWN}
    # TODO: count the tokens. A Counter helps.
    counts = ...
    # TODO: add each token that is frequent enough, with the next free id.
    return vocabulary

# %%
grader.check("build_vocabulary")

# %% [markdown]
# ### Question 3: `to_ids`
#
# Look each token up. One that is not in the vocabulary is still a real step of the sentence, so it gets the
# unknown id. With the vocabulary `{"<pad>": 0, "<unk>": 1, "good": 2, "tea": 3}`, the tokens *good hot tea*
# become 2, 1, 3.
#
# **Shapes.** `tokens` is the list of one text. Return a list with as many ids, and leave `vocabulary` as it is.

# %%
def to_ids(tokens: list[str], vocabulary: dict[str, int]) -> list[int]:
    # TODO: one id for each token.
    return ...

# %%
grader.check("to_ids")

# %% [markdown]
# ### Question 4: `pad_batch`
#
# Texts differ in length, and the rows of an array cannot. Give every row exactly T = `max_length` steps: fill
# a short text with `PAD` **at its end**, and keep the **first** T ids of a long one. Also record each row's
# length L, the number of real ids in it, so that the model will know where to stop.
#
# | Sequence | Row, for T = 4 | L |
# |---|---|---|
# | 2, 1 | 2, 1, 0, 0 | 2 |
# | 5, 3, 2, 2, 4 | 5, 3, 2, 2 | 4 |
#
# **Shapes.** `sequences` is a list of N lists of ids, none of them empty. Return the integer arrays `ids`,
# (N, T), and `lengths`, (N,).

# %%
def pad_batch(sequences: list[list[int]], max_length: int) -> tuple[np.ndarray, np.ndarray]:
    # TODO: a row for each sequence, and the number of real ids in that row.
    ids = ...
    lengths = ...
    return ids, lengths

# %%
grader.check("pad_batch")

# %% [markdown]
# ### Question 5: `prepare`
#
# Join the four. The test stands for texts that nobody has written yet, so **one vocabulary, built from the
# training texts alone**, encodes both parts. If the test helped to build it, its new words would get
# embeddings that are never trained, and the score would no longer show what happens to unknown words.
#
# The check changes the test texts, and sees whether your vocabulary changes. Such a leak gets no part marks.
#
# **Shapes.** `train_texts` and `test_texts` are lists of strings. Return the vocabulary, and what `pad_batch`
# gives for each part, with the texts in their given order.

# %%
def prepare(train_texts: list[str], test_texts: list[str], min_count: int, max_length: int) -> dict:
    # TODO: build the vocabulary. From which texts?
    vocabulary = ...

    # TODO: turn each part into ids, and pad it.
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
    # V, then the ids and lengths of the training texts, then those of `texts`.
    data = prepare(TRAIN_TEXTS, texts, MIN_COUNT, MAX_LENGTH)
    seen, new = ([as_ids(data[f"{part}_{key}"]) for key in ("ids", "lengths")] for part in ("train", "test"))
    return len(data["vocabulary"]), seen, new


def describe_data() -> None:
    size, *parts = encoded(TEST_TEXTS)
    print("V =", size)
    for name, (ids, lengths) in zip(("training", "test"), parts, strict=True):
        unknown, padding = (ids == UNKNOWN).sum() / lengths.sum(), (ids == PAD).float().mean()
        print(
            f"{name:9} {tuple(ids.shape)!s:11}",
            f"{unknown:.0%} of tokens are unknown,",
            f"{padding:.0%} of steps are padding",
        )


if grader.ready("prepare"):
    describe_data()

# %% [markdown]
# ## Part 2. The classifier
#
# ### Question 6: `macro_f1`
#
# Fix the score before you train. When most texts are positive, a model that always says "positive" has a fine
# accuracy and is useless. So score each class by itself. Count the texts rightly given to it (TP), wrongly
# given to it (FP), and wrongly given to another class (FN). **Macro F1** is the plain mean of these scores:
#
# $$F_{1,k} = \frac{2\,\text{TP}_k}{2\,\text{TP}_k + \text{FP}_k + \text{FN}_k} \qquad
# \text{macro } F_1 = \frac{1}{K} \sum_k F_{1,k}$$
#
# $F_1$ is the harmonic mean of precision and recall. A class with no true positive scores 0, even if the
# model never predicts it.
#
# **Shapes.** `predictions` and `labels` are NumPy arrays, each (N,), of classes from 0 to K - 1, where K is
# `n_classes`. Every class occurs in `labels`. Return one number from 0 to 1.

# %%
def macro_f1(predictions: np.ndarray, labels: np.ndarray, n_classes: int) -> float:
    # TODO: the F1 of each class, and then their mean.
    return ...

# %%
grader.check("macro_f1")

# %%
def commonest_class() -> np.ndarray:
    return np.full_like(TEST_LABELS, np.bincount(TRAIN_LABELS).argmax())


if grader.ready("macro_f1"):
    print("Always the commonest class:")
    print("accuracy", f"{np.mean(commonest_class() == TEST_LABELS):.2f}")
    print("macro F1", f"{macro_f1(commonest_class(), TEST_LABELS, len(CLASSES)):.2f}")

# %% [markdown]
# ### Question 7: `Classifier`
#
# An id is a name, not an amount: token 40 is not twice token 20. So each id picks a row of a learned table
# $E$, the **embedding**. A recurrent layer reads those rows, and a linear head turns its state after the last
# **real** token into a score, or **logit**, for each class:
#
# $$x_t = E[\text{id}_t] \qquad s = h_{L-1} W^\top + b$$
#
# Mind the $L - 1$, which differs from text to text. The layer does not know that 0 means padding: it reads
# on, and its state at $T - 1$ has been worn down by every padded step. Index its output with `lengths`, or
# use `pack_padded_sequence`.
#
# Use one `nn.Embedding`, one `nn.LSTM` or `nn.GRU`, as `kind` says (`"lstm"` or `"gru"`), and one
# `nn.Linear`. You may add dropout, but no other layer, and no softmax: the loss will apply it.
#
# | Stage | Shape |
# |---|---|
# | `ids` and `lengths`, integer tensors | (N, T) and (N,) |
# | the embedded tokens | (N, T, D) |
# | h at every step | (N, T, H) |
# | h at each text's own last token | (N, H) |
# | the logits, which `forward` returns | (N, K) |
#
# The check puts its own weights into your layers, whatever you name them, and compares the results.

# %%
class Classifier(nn.Module):
    def __init__(
        self, vocabulary_size: int, embedding_size: int, hidden_size: int, n_classes: int, kind: str
    ) -> None:
        super().__init__()
        # TODO: the three layers.
        self.embedding = ...
        self.recurrent = ...
        self.head = ...

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        # TODO: embed, read, and score the state at each text's last real token.
        return ...

# %%
grader.check("Classifier")

# %% [markdown]
# ### Question 8: `train`
#
# Softmax turns logits into probabilities, and the **cross-entropy** is small when the true class $y$ gets a
# high one:
#
# $$p_k = \frac{e^{s_k}}{\sum_j e^{s_j}} \qquad \text{loss} = -\ln p_y$$
#
# `nn.functional.cross_entropy` does both steps, so give it the raw logits. Make one optimiser, before the
# loops: `torch.optim.Adam` with a learning rate of 0.01 works well. In each epoch, go through the texts
# `batch_size` at a time, the last, short batch included. A fresh random order helps. For each batch: clear the
# old gradients, compute the loss, backpropagate, and update. A text's ids, length and label must stay together.
#
# **Shapes.** `ids`, (N, T), `lengths`, (N,), and `labels`, (N,), are integer tensors. Train `model` itself, not
# a copy. Return a list with each epoch's mean loss, as you measured it.
#
# **Marking.** The check runs your loop for about 100 batches of a made-up language, watches what it does, and
# tests the trained model on new texts. Run all the `epochs`: early stopping costs marks. Any optimiser that
# learns in that time will do, and any order of the texts. You may weight the classes, smooth the labels, or
# hold out up to a quarter of the texts for validation. It has 15 seconds of CPU time, many times what it needs.

# %%
def train(
    model: nn.Module,
    ids: torch.Tensor,
    lengths: torch.Tensor,
    labels: torch.Tensor,
    epochs: int,
    batch_size: int,
) -> list[float]:
    # TODO: the optimiser.
    optimizer = ...
    losses = []
    for _ in range(epochs):
        # TODO: go through the texts in batches, and learn from each.
        mean_loss = ...
        losses.append(mean_loss)
    return losses

# %%
grader.check("train")

# %% [markdown]
# ## Part 3. LSTM against GRU
#
# The GRU has three blocks of weights where the LSTM has four. Does it pay for that? One run cannot tell,
# because the starting weights and the order of the batches are random. So each is trained with five seeds.
# **A difference that is smaller than the spread of the dots is not a finding.** The cell trains ten models.

# %%
PIPELINE = ("prepare", "macro_f1", "Classifier", "train")


def layer_of(model: nn.Module, kind: type[nn.Module]) -> nn.Module:
    return next(layer for layer in model.modules() if isinstance(layer, kind))


def has_the_layers(model: nn.Module) -> bool:
    kinds = (nn.Embedding, (nn.LSTM, nn.GRU), nn.Linear)
    has_all = all(any(isinstance(layer, kind) for layer in model.modules()) for kind in kinds)
    if not has_all:
        print(
            "This experiment needs a model with an nn.Embedding, an nn.LSTM or nn.GRU, and an nn.Linear."
        )
    return has_all


def classifier_has_the_layers() -> bool:
    return has_the_layers(Classifier(9, 2, 2, 2, "lstm")) and has_the_layers(Classifier(9, 2, 2, 2, "gru"))


def trained_classifier(kind: str, seed: int = 0) -> tuple[nn.Module, list[float]]:
    size, (ids, lengths), _ = encoded(TEST_TEXTS)
    torch.manual_seed(seed)
    model = Classifier(size, 32, 32, len(CLASSES), kind)
    # Torch's first embeddings are large and random, and a rare word's would stay so. Start them small.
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
        "      embedding  recurrent  head   macro F1 (lowest - highest)"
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
    left.set(xlabel="epoch", ylabel="training loss", ylim=(0, None))
    left.locator_params(axis="x", integer=True)
    left.legend()
    right.set_xticks([0, 1], ["LSTM", "GRU"])
    right.set(ylabel="macro F1 on the test", xlim=(-0.6, 1.6))
    plt.show()


if grader.ready(*PIPELINE) and classifier_has_the_layers():
    compare_layers()

# %% [markdown]
# The training loss falls almost to zero, and the test is far from perfect: the model has learnt its texts by
# heart. The table shows where it has room for that. Which layer holds most of the parameters?
#
# ## Part 4. The trained model, in NumPy
#
# A trained model is only arrays, and you have already written the code that runs
# them.
#
# ### Bring your own cell
#
# Paste your answers from the `cell` assignment over the stubs below. They carry no marks here, and they cannot
# cost you any: if one is wrong, your work is marked with a correct one in its place. But the checks and
# experiments in this notebook run yours, so get them right.

# %%
# PASTE: these five answers, with any other functions that they call.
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
# ### Question 9: `numpy_logits`
#
# Compute the logits of an LSTM `Classifier` without torch: a look-up, your `lstm_forward`, and one matrix
# product. The equations are those of question 7, and so is the trap: **each text ends at its own $L - 1$**.
#
# | Argument | Shape | Holds |
# |---|---|---|
# | `ids`, `lengths` | (N, T), (N,) | the padded texts, as integer arrays |
# | `embedding` | (V, D) | $E$ |
# | `params` | as in `cell` | the LSTM's weights |
# | `head["weight"]`, `head["bias"]` | (K, H), (K,) | $W$ and $b$ |
#
# Return the logits, (N, K). An answer that lets torch's LSTM do the work gets no marks.

# %%
def numpy_logits(
    ids: np.ndarray, lengths: np.ndarray, embedding: np.ndarray, params: dict, head: dict
) -> np.ndarray:
    # TODO: the hidden state at each text's last real token, (N, H).
    last = ...
    # TODO: the head.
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
        "                       same class as torch   largest difference   macro F1"
    )
    for name, logits in (
        ("torch", from_torch),
        ("your NumPy", ours),
        ("NumPy, read at T - 1", careless),
    ):
        classes = logits.argmax(axis=1)
        same = f"{np.sum(classes == from_torch.argmax(axis=1))} / {len(ids)}"
        score = macro_f1(classes, TEST_LABELS, len(CLASSES))
        print(f"{name:22} {same:>19} {np.abs(logits - from_torch).max():20.1e} {score:10.3f}")


if grader.ready(*PIPELINE, "numpy_logits") and classifier_has_the_layers():
    match_torch()

# %% [markdown]
# What is left between torch and your code is the rounding of float32. The last row reads the same weights
# after the padding. It raises no error, which is why this bug is so common.
#
# ### A look inside
#
# Below, your own LSTM reads a few sentences and twenty test texts. The heat map shows one gate or state for
# every unit and token. Drag over a few words to find the units that are on throughout them, and where else
# those are on. Hover over a prediction to see how much a *small* change in each token would move it. A decisive
# word can show little there, so also change the word itself: add sentences of your own. Does the model
# understand *not*? The same page is saved as `inside-classifier.html`.

# %%
SENTENCES = {
    "tweets": ["The food is good.", "The food is not good.", "I love the phone, but I hate the price."],
    "nusax": ["Makanannya enak.", "Makanannya tidak enak.", "Tempatnya nyaman, tapi pelayanannya buruk."],
}


def look_inside_classifier() -> View:
    model, _ = trained_classifier("lstm")
    texts = [text for text in SENTENCES[DATASET] + TEST_TEXTS[:: len(TEST_TEXTS) // 19] if text.strip()]
    tokens = [tokenize(text)[:MAX_LENGTH] for text in texts]
    inside = view(model, *encoded(texts)[2], tokens=tokens, classes=CLASSES, lang="en")
    inside.save("inside-classifier.html")
    return inside


look_inside_classifier() if grader.ready("tokenize", *PIPELINE) and classifier_has_the_layers() else None

# %% [markdown]
# ## Part 5. The next character
#
# A **language model** predicts what comes next, at every step. Yours will read
# Shakespeare's sonnets (public domain), one character at a time. The vocabulary is now an
# alphabet of V characters, with no padding and no unknown.
#
# ### Question 10: `character_pairs`
#
# Nobody has to label this data: the target is the input, shifted by one. Cut the text into rows of T =
# `length` inputs that **do not overlap**, from its start, and leave out a last row that would be incomplete or
# lack its last target. For *shall i* and T = 3:
#
# | Row | Inputs | Targets |
# |---|---|---|
# | 0 | s, h, a | h, a, l |
# | 1 | l, l, space | l, space, i |
#
# **Shapes.** `ids` is the whole text as an integer array, (n,). Return `inputs` and `targets`, each (N, T).

# %%
def character_pairs(ids: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    # TODO: the rows of inputs, and the character after each input.
    inputs = ...
    targets = ...
    return inputs, targets

# %%
grader.check("character_pairs")

# %% [markdown]
# ### Question 11: `CharacterModel`
#
# The layers are those of your LSTM classifier, with a class for each character. Two things change. The head
# reads **every** hidden state:
#
# $$s_t = h_t W^\top + b$$
#
# And `forward` takes a state and returns the new one, so that writing can go on where it stopped. `nn.LSTM`
# does the same with its pair `(h, c)`, and starts from zeros when it is given `None`.
#
# **Shapes.** `ids` is (N, T). `state` is `None` or `(h, c)`, each (1, N, H). Return the logits, (N, T, V), and
# the state after the last step.

# %%
class CharacterModel(nn.Module):
    def __init__(self, alphabet_size: int, embedding_size: int, hidden_size: int) -> None:
        super().__init__()
        # TODO: the three layers.
        self.embedding = ...
        self.lstm = ...
        self.head = ...

    def forward(self, ids: torch.Tensor, state: tuple | None = None) -> tuple[torch.Tensor, tuple]:
        # TODO: read on from the given state, and score every step.
        return ...

# %%
grader.check("CharacterModel")

# %% [markdown]
# ### Question 12: `next_probabilities`
#
# To write, draw a character from the model's probabilities, and feed it back in. A **temperature** $\tau$ sets
# how bold the draws are. Below 1 the favourite wins more often, and above 1 the outsiders get their chance:
#
# $$p_k = \frac{e^{s_k / \tau}}{\sum_j e^{s_j / \tau}}$$
#
# Subtracting the largest logit from all of them first changes no $p_k$, and keeps the exponential from
# overflowing.
#
# **Shapes.** `logits` is a NumPy array, (V,). Return the probabilities, (V,).

# %%
def next_probabilities(logits: np.ndarray, temperature: float) -> np.ndarray:
    # TODO: the softmax, at this temperature.
    return ...

# %%
grader.check("next_probabilities")

# %% [markdown]
# Your own `train` trains this model too: `cross_entropy` accepts a label for every step, if the classes are on
# axis 1. The last tenth of the sonnets is held out. The baseline ignores the context, and guesses each
# character by how common it is.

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
        advice = "Your `train` does not take a label for every step. See the advice under question 8."
        print(advice, error, sep="\n")
        return None

    logits, _ = model.eval()(inputs[cut:])
    held_out = -logits.log_softmax(dim=2).gather(2, targets[cut:, :, None]).mean().item()
    shares = targets[:cut].flatten().bincount(minlength=len(ALPHABET)) / targets[:cut].numel()
    by_frequency = -shares[targets[cut:]].log().mean().item()
    _, axes = plt.subplots(figsize=(7, 3.2), layout="constrained")
    axes.axhline(by_frequency, color="k", ls="--", label=f"baseline: {by_frequency:.2f}")
    axes.plot(range(1, 13), [float(loss) for loss in losses], ".-", label="training")
    axes.plot(12, held_out, "C1o", label=f"held out: {held_out:.2f}")
    axes.set(xlabel="epoch", ylabel="loss for one character")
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
# It is no Shakespeare, but nobody told it about words, spaces or lines. Below it reads the start of sonnet 18.
# Is there a unit that marks the gaps between words? One whose c drifts along a line, and is reset at its
# end? The same page is saved as `inside-characters.html`.

# %%
def look_inside_poet(poet: nn.Module) -> View:
    text = "\n".join(SONNETS.split("\n\n")[17].split("\n")[:8])
    inside = view(poet, spell(text)[None], tokens=[text], classes=ALPHABET, lang="en")
    inside.save("inside-characters.html")
    return inside


look_inside_poet(POET) if grader.ready(*WRITER) and POET is not None and has_the_layers(POET) else None

# %% [markdown]
# ## In your own words
#
# In five to eight sentences, with numbers from your runs: would you choose the LSTM or the GRU here, given the
# spread between seeds and their parameter counts? What did reading the state after the padding cost, and why?
# Describe one thing that you saw in the viewer, and a test that could prove your reading of it wrong.

# %%
# TODO: write between the triple quotes.
reflection = """

"""

# %% [markdown]
# ## Hand in
#
# **Save your work**, then run the cell below. It reads your file afresh, as the marking will, so it notices
# an answer that only works because of a cell that you have since deleted.
#
# Then hand in this one file. On Colab, get it with *File > Download > Download .ipynb*.

# %%
grader.check_submission()
