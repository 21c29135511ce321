"""The cases of `sentiment`. All their texts are made up: the real ones go to students, labels and all."""

from collections import Counter
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from lstmkit.core.key import Bounds, Case
from lstmkit.core.text import Text

from .. import lessons
from ..training.faults import sound_model
from . import faults

Arrays = dict[str, np.ndarray]

# The lowest accuracy that passes; benchmarks/sentiment_thresholds.py measures the margins. The hidden limit
# is the looser one, so that a loop which passes the student's own check does not fail unseen.
PUBLIC_LIMIT, HIDDEN_LIMIT = 0.85, 0.75
TRAINING_TEXTS, TEST_TEXTS = 120, 300
BLOCKS = {"lstm": 4, "gru": 3}

LONG = Text("where a sequence is longer than `max_length`")
NEVER_PREDICTED = Text("where one class is never predicted")
NO_PADDING = Text("where one text fills its row")
WITH_STATE = Text("with a given state")
ALPHABETICAL = Text("with your ids renumbered in the alphabetical order of their tokens")
OVERFLOW = Text("At a very low temperature your exponential overflows. Subtract the largest logit first.")
EVERY_STEP = Text(
    "A language model trains with logits of shape (N, V, T) and labels of shape (N, T). `cross_entropy` takes "
    "those as they are, but your loop does not. This costs no marks."
)


def tokenize(rng: Generator, hidden: bool) -> list[Case]:
    if not hidden:
        texts = ["Good tea, it's GR8!!", " @Ana paid  $3.50\t:)\n", "ice-tea", " "]
        return [Case((text,)) for text in texts]
    words = [*_words(rng, 6), "we'd", "B4", "2027", "'em"]
    pieces = [*words, *map(str.title, words[:3]), *'?!.,;#&/(*"-', "...", *[" "] * 12, "\n"]
    return [Case(("".join(rng.permutation(pieces)),)) for _ in range(3)]


def build_vocabulary(rng: Generator, hidden: bool) -> list[Case]:
    texts = (
        _texts(rng, 7) if hidden else ["good good food", "bad tea , hot tea", "bad day", "food so so so bad"]
    )
    token_lists = [text.split() for text in texts]
    counts = (2, 4, 1) if hidden else (2, 3, 1)
    repeated = sorted(token for token, count in Counter(" ".join(texts).split()).items() if count >= 2)
    return [
        Case((token_lists, 2), faults.IS_VOCABULARY, measure="vocabulary_form"),
        *(Case((token_lists, count), measure="kept_words") for count in counts),
        Case((token_lists, 2), faults.WELL_NUMBERED, measure="numbering", context=repeated),
    ]


def to_ids(rng: Generator, hidden: bool) -> list[Case]:
    words = _words(rng, 9) if hidden else ["tea", "good", ",", "food", "hot", "cold"]
    vocabulary = {word: id for id, word in enumerate(["<pad>", "<unk>", *words[:-2]])}
    tokens = rng.permutation([*words, *words[::3]]).tolist()
    return [
        Case((tokens, vocabulary), faults.UNKNOWN_HANDLED, driver="look_up_unknown"),
        Case((tokens, vocabulary)),
    ]


def pad_batch(rng: Generator, hidden: bool) -> list[Case]:
    steps = int(rng.integers(7, 11)) if hidden else 5
    sequences = [rng.permutation(np.arange(1, 13))[:size].tolist() for size in (3, steps + 2, 1, steps)]
    sequences[0][1] = 1  # an unknown token is a real one
    return [Case((sequences[::2], steps + 1)), Case((sequences, steps), label=LONG)]


def prepare(rng: Generator, hidden: bool) -> list[Case]:
    if hidden:
        texts = [text.capitalize() + "!" for text in _texts(rng, 11)]
        train, test, settings = texts[:7], texts[7:], (3, 6)
    else:
        train = ["Good food!", "Bad tea, bad food, bad day!", "good hot tea"]
        test, settings = ["Cold tea, good day", "Cold food!"], (2, 5)
    other = [test[0], *["zz yy zz aa aa zz aa zz aa"] * 2]
    probe = (train, [test, other], *settings)
    return [
        Case(probe, faults.ONE_VOCABULARY, driver="with_each_test", measure="vocabulary_leaks"),
        Case((train, test, *settings), measure="in_alphabetical_ids", label=ALPHABETICAL),
        Case((train, test, 1, 3), measure="in_alphabetical_ids", label=ALPHABETICAL),
    ]


def macro_f1(rng: Generator, hidden: bool) -> list[Case]:
    def draw(classes: int) -> tuple[np.ndarray, np.ndarray, int]:
        labels = rng.permutation(np.repeat(range(classes), rng.permutation(3 * np.arange(classes) ** 2 + 4)))
        guesses = np.where(rng.random(len(labels)) < 0.5, labels, rng.integers(classes, size=len(labels)))
        guesses[np.unique(labels, return_index=True)[1]] = range(classes)  # each class has a true positive
        return guesses, labels, classes

    guesses, labels, classes = draw(4)
    return [
        Case(draw(5 if hidden else 3)),
        Case(draw(2)),
        Case((np.where(guesses == 1, 0, guesses), labels, classes), label=NEVER_PREDICTED),
        Case((np.where(labels == 2, 3, guesses), labels, classes)),
    ]


def Classifier(rng: Generator, hidden: bool) -> list[Case]:
    size, width, units, classes = sizes = _sizes(rng, hidden)
    batch, cases = _batch(rng, size, hidden), []
    for kind, blocks in BLOCKS.items():
        weights, count = _weights(rng, size, width, units, classes, blocks)
        model, label = (*sizes, kind), Text('with `kind="{kind}"`').fill(kind=kind)
        sound = sound_model(count, lessons.CLASSIFIER, hidden)
        full = batch[0][:, :-1], batch[1]
        cases += [
            Case(("Classifier", model, count, *batch), sound, driver="examine_model", label=label),
            Case((model, weights, *batch), driver="classify_with", label=label),
            Case(
                (model, weights, *batch), **_repadded("repad_classifier", faults.PADDING_IGNORED), label=label
            ),
            Case((model, weights, *full), driver="classify_with", label=NO_PADDING),
        ]
    return cases


def train(rng: Generator, hidden: bool) -> list[Case]:
    size, epochs, batch = (23, 7, 8) if hidden else (20, 8, 12)
    ids, labels = _language(rng, size)
    lengths, seen, new = np.count_nonzero(ids, axis=1), slice(TRAINING_TEXTS), slice(TRAINING_TEXTS, None)
    examples = {"ids": ids[seen], "labels": labels[seen]}
    data = {**examples, "lengths": lengths[seen], "test_ids": ids[new], "test_lengths": lengths[new]}
    scored = Case(
        (data, (size, 24, 32, 3, "lstm"), epochs, batch, int(rng.integers(2**31))),
        faults.good_training(HIDDEN_LIMIT if hidden else PUBLIC_LIMIT, hidden),
        driver="run_training",
        measure="score_training",
        context={**examples, "test_labels": labels[new], "epochs": epochs, "batch": batch},
    )
    advice = Case((ids[:4], lengths[:4]), True, driver="train_every_step", advice=EVERY_STEP)
    return [scored] if hidden else [scored, advice]


def numpy_logits(rng: Generator, hidden: bool) -> list[Case]:
    size, width, units, classes = _sizes(rng, hidden)
    ids, lengths = _batch(rng, size, hidden)
    shapes = {"weight_ih": (4 * units, width), "weight_hh": (4 * units, units)}
    params = _drawn(rng, **shapes, bias_ih=4 * units, bias_hh=4 * units)
    weights = rng.normal(size=(size, width)), params, _drawn(rng, weight=(classes, units), bias=classes)
    return [
        Case((ids, lengths, *weights)),
        Case((ids, lengths, *weights), **_repadded("repad_numpy", faults.PADDING_IGNORED_IN_NUMPY)),
        # In another order, since an answer that gives one result every time counts as a constant.
        Case((ids[::-1, :-1].copy(), lengths[::-1].copy(), *weights), label=NO_PADDING),
    ]


def character_pairs(rng: Generator, hidden: bool) -> list[Case]:
    length, rows = (int(rng.integers(6, 10)), 5) if hidden else (4, 3)
    return [Case((rng.permutation(rows * length + spare), length)) for spare in (3, 1, 0)]


def CharacterModel(rng: Generator, hidden: bool) -> list[Case]:
    size, width, units = sizes = _sizes(rng, hidden)[:3]
    weights, count = _weights(rng, size, width, units, size, BLOCKS["lstm"])
    ids = rng.integers(size, size=(4, 9) if hidden else (3, 6))
    state = tuple(rng.uniform(-1, 1, (2, 1, len(ids), units)))
    sound = sound_model(count, lessons.NEXT_CHARACTER, hidden)
    return [
        Case(("CharacterModel", sizes, count, ids), sound, driver="examine_model"),
        # First, since a model that hands back the state that it was given would otherwise seem to return nothing.
        Case((sizes, weights, ids, state), driver="read_characters", label=WITH_STATE),
        Case((sizes, weights, ids, None), driver="read_characters"),
    ]


def next_probabilities(rng: Generator, hidden: bool) -> list[Case]:
    logits = rng.normal(size=7 if hidden else 4).round(1)
    cold, hot = (0.4, 1.7) if hidden else (0.5, 3.0)
    cases = [Case((logits, cold)), Case((np.roll(logits, 1), hot))]
    return cases if hidden else [*cases, Case((logits + 10, 0.01), advice=OVERFLOW)]


def _words(rng: Generator, count: int) -> list[str]:
    syllables = list(map("".join, product("bdgklmnprst", "aeiou")))
    words: list[str] = rng.choice(list(map("".join, product(syllables, repeat=2))), count, False).tolist()
    return words


def _texts(rng: Generator, count: int) -> list[str]:
    """A few words are common and many are rare, as in a real language."""
    words, shares = _words(rng, 16), 1 / np.arange(2, 18)
    return [" ".join(rng.choice(words, rng.integers(2, 10), p=shares / shares.sum())) for _ in range(count)]


def _sizes(rng: Generator, hidden: bool) -> tuple[int, int, int, int]:
    """V, D, H and K, such that no two layers' parameters have the same size."""
    return (int(rng.choice([13, 17, 19])), 6, 7, 5) if hidden else (11, 4, 5, 2)


def _batch(rng: Generator, size: int, hidden: bool) -> tuple[np.ndarray, np.ndarray]:
    """In no order of length, with an unknown token, and with at least one step of padding in every row."""
    lengths = np.array([5, 8, 1, 3] if hidden else [3, 6, 1])
    ids = rng.integers(2, size, (len(lengths), lengths.max() + 1))
    ids[0, 1] = 1
    return ids * (np.arange(ids.shape[1]) < lengths[:, None]), lengths


def _weights(
    rng: Generator, size: int, width: int, units: int, classes: int, blocks: int
) -> tuple[dict[int, np.ndarray], int]:
    """Keyed by their sizes, and the count of parameters, which has the recurrent bias twice."""
    rows = blocks * units
    counts = (size * width, rows * width, rows * units, rows, classes * units, classes)
    return {count: rng.uniform(-1, 1, count) for count in counts}, sum(counts) + rows


def _drawn(rng: Generator, **shapes: Any) -> Arrays:
    return {name: rng.uniform(-1, 1, shape) for name, shape in shapes.items()}


def _repadded(driver: str, expected: dict[str, Bounds]) -> dict[str, Any]:
    return {"expected": expected, "driver": driver, "measure": "padding_matters"}


def _language(rng: Generator, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Different texts and their labels, with three classes of equal size in both the training and the test part.

    Each class has three words of its own, drawn here. They make up most of a text, and the rest is filler.
    """
    words = rng.permutation(np.arange(2, size))
    cues, fillers = words[:9].reshape(3, 3), words[9:]
    parts = [rng.permutation(count) % 3 for count in (TRAINING_TEXTS, TEST_TEXTS)]
    labels = np.concatenate(parts)
    texts: dict[tuple[int, ...], int] = {}
    while len(texts) < len(labels):
        length, label = rng.integers(3, 7), labels[len(texts)]
        tokens = [*rng.choice(cues[label], length // 2 + 1), *rng.choice(fillers, (length - 1) // 2)]
        texts[(*rng.permutation(tokens), *[0] * (6 - length))] = label
    return np.array(list(texts), np.int64), labels
