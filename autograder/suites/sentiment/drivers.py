"""Looks for leaks, and runs and scores a student's training. This file goes to students: it holds no answer."""

from copy import deepcopy
from typing import Any

import numpy as np
from lstmkit.suites.training.drivers import (
    answered,
    epochs_done,
    first,
    is_running_mean,
    loop_faults,
    loss_faults,
    model_faults,
    seeded,
    vary_training,
    watch_training,
    with_weights,
)

Arrays = dict[str, np.ndarray]
Weights = dict[int, np.ndarray]
RESERVED = ("<pad>", "<unk>")
WRONG_LOSSES = ("softmax twice", "sigmoid", "no softmax", "ascent")
UNUSABLE = (TypeError, ValueError, LookupError, AttributeError)

# The text. A result of the wrong form shows no fault here: the case that compares values explains it.


def look_up_unknown(answers: Any, tokens: list[str], vocabulary: dict[str, int]) -> dict[str, bool]:
    size, known = len(vocabulary), dict(sorted(vocabulary.items()))
    if not np.array_equal(answered(answers.to_ids(list(known), dict(known))), list(known.values())):
        return {"no id": False, "grows": False}  # more is wrong than the unknown tokens
    try:
        ids = answered(answers.to_ids(tokens, vocabulary))
    except KeyError:
        return {"no id": True, "grows": False}
    has_gap = isinstance(ids, list) and any(id is None or isinstance(id, str) for id in ids)
    return {"no id": has_gap, "grows": len(vocabulary) != size}


def vocabulary_form(vocabulary: Any, context: None, reference: Any) -> dict[str, bool]:
    return {"form": not _is_vocabulary(vocabulary)}


def numbering(vocabulary: Any, kept: list[str], reference: Any) -> dict[str, bool]:
    """The ids are a slip only if the right tokens are `kept`."""
    if not _is_vocabulary(vocabulary) or _words(vocabulary) != kept:
        return {"reserved": False, "gaps": False}
    ids = sorted(vocabulary[word] for word in _words(vocabulary))
    return {
        "reserved": [vocabulary.get(name) for name in RESERVED] != [0, 1] or min(ids, default=2) < 2,
        "gaps": ids != list(range(2, len(ids) + 2)),
    }


def kept_words(vocabulary: Any, context: None, reference: Any) -> Any:
    """They may be numbered in any order."""
    return {"the kept tokens": _words(vocabulary)}


def with_each_test(answers: Any, train: list[str], tests: list[list[str]], *settings: int) -> list[Any]:
    return [answers.prepare(list(train), test, *settings) for test in tests]


def vocabulary_leaks(results: Any, context: None, reference: Any) -> dict[str, bool]:
    """`results` are for two sets of test texts, which begin with the same one."""
    try:
        one, other = results
        return {
            "vocabulary": _words(one["vocabulary"]) != _words(other["vocabulary"]),
            "encoding": not np.array_equal(one["test_ids"][0], other["test_ids"][0]),
        }
    except UNUSABLE:
        return {"vocabulary": False, "encoding": False}


def in_alphabetical_ids(result: Any, context: None, reference: Any) -> Any:
    """The same data, as if the vocabulary had been numbered alphabetically."""
    try:
        words = _words(result["vocabulary"])
        renumbered = {result["vocabulary"][word]: new for new, word in enumerate(words, 2)}
        renumber = np.vectorize(lambda old: renumbered.get(old, old), [float])
        ids = {name: renumber(np.asarray(result[name], float)) for name in ("train_ids", "test_ids")}
        return {**result, **ids, "vocabulary": words}
    except UNUSABLE:
        return result


def _is_vocabulary(found: Any) -> bool:
    return isinstance(found, dict) and all((type(word), type(id)) == (str, int) for word, id in found.items())


def _words(vocabulary: dict[str, int]) -> list[str]:
    return sorted((word for word in vocabulary if word not in RESERVED), key=str)


# The models.


def examine_model(answers: Any, name: str, sizes: tuple[Any, ...], count: int, *inputs: np.ndarray) -> Any:
    with seeded():
        return model_faults(getattr(answers, name)(*sizes), count, *map(_tensor, inputs))


def classify_with(answers: Any, sizes: tuple[Any, ...], weights: Weights, *inputs: np.ndarray) -> Any:
    with seeded():
        return answered(with_weights(answers.Classifier(*sizes), weights)(*map(_tensor, inputs)))


def repad_classifier(answers: Any, sizes: tuple[Any, ...], weights: Weights, ids: Any, lengths: Any) -> Any:
    return _repadded(lambda padded: classify_with(answers, sizes, weights, padded, lengths), ids)


def repad_numpy(answers: Any, ids: np.ndarray, *others: Any) -> Any:
    return _repadded(lambda padded: answers.numpy_logits(padded, *deepcopy(others)), ids)


def _repadded(logits_of: Any, ids: np.ndarray) -> list[Any]:
    return [logits_of(np.pad(ids, [(0, 0), (0, more)])) for more in (0, 3)]


def padding_matters(results: Any, context: None, reference: Any) -> dict[str, bool]:
    try:
        short, long = np.asarray(results, float)
        return {"padding": not np.allclose(short, long, atol=1e-4, equal_nan=True)}
    except UNUSABLE:
        return {"padding": False}


def read_characters(answers: Any, sizes: tuple[int, ...], weights: Weights, ids: Any, state: Any) -> Any:
    given = [tuple(_tensor(part).float() for part in state)] if state else []
    with seeded():
        return answered(with_weights(answers.CharacterModel(*sizes), weights)(_tensor(ids), *given))


# The training.


def run_training(
    answers: Any, data: Arrays, sizes: tuple[Any, ...], epochs: int, batch: int, seed: int
) -> Any:
    examples = [_tensor(data[name]) for name in ("ids", "lengths", "labels")]
    misfits = []

    def check_lengths(model: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        kwargs = dict(sorted(kwargs.items(), key=lambda item: -np.ndim(item[1])))  # the ids first
        if len(inputs := [*args, *kwargs.values()]) > 1:
            misfits.append(not np.array_equal(np.count_nonzero(inputs[0], axis=-1), inputs[1]))
        return args, kwargs

    with seeded(seed):
        model = answers.Classifier(*sizes)
        with model.register_forward_pre_hook(check_lengths, with_kwargs=True):
            log = watch_training(model, lambda: answers.train(model, *examples, epochs, batch))
        logits = first(model(_tensor(data["test_ids"]), _tensor(data["test_lengths"])))

    def train(model: Any, size: int, epochs: int) -> Any:
        return answers.train(model, *(part[:size] for part in examples), epochs, batch)

    return log | vary_training(lambda: answers.Classifier(*sizes), train, batch), any(misfits), logits


def score_training(output: Any, context: dict[str, Any], reference: Any) -> dict[str, Any]:
    log, has_misfits, test_logits = output
    labels = context["labels"]
    rows, losses, pulls, opening, taught = [], [], [], [], set()
    for number, (ids, logits, gradient) in enumerate(log["batches"]):
        batch = _nearest_rows(ids, context["ids"])
        truth = np.eye(logits.shape[1])[labels[batch]]
        rows += list(batch)
        losses.append(-(_log_softmax(logits) * truth).sum(axis=1))
        # Any sound loss raises the true class's logit most, for as long as the model is unsure of it.
        ranks = (gradient < (gradient * truth).sum(axis=1, keepdims=True)).sum(axis=1)
        pulls += list(ranks[(losses[-1] > 0.5) & gradient.any(axis=1)])
        if number <= len(log["batches"]) // 4:  # later, a wrong loss may have no gradient left
            opening.append(_kind_of_loss(gradient, logits, truth))
        taught |= set(labels[batch][gradient.any(axis=1)])
    epochs = epochs_done(log["returned"], np.array(rows), context["epochs"])
    learning = {
        **loop_faults(log, np.array(rows), len(labels), epochs, context["batch"]),
        **{kind: 2 * opening.count(kind) > len(opening) for kind in WRONG_LOSSES},
        "diverged": not np.isfinite(test_logits).all(),
        "lengths": bool(has_misfits),
        "pairs": not pulls or np.count_nonzero(pulls) > 0.1 * len(pulls),
        "class ignored": taught != set(labels[rows]),
        "accuracy": np.mean(np.argmax(test_logits, axis=1) == context["test_labels"]),
    }
    reporting = loss_faults(log["returned"], losses, epochs, _averaging_faults)
    habits = {"stopped": epochs < context["epochs"], "short batch": log["short batch"]}
    return {"learning": learning | habits, "losses": learning | reporting | {"invented": log["invented"]}}


def _nearest_rows(ids: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Which training text each is, even if the loop has trimmed its padding or hidden a token."""
    steps = known.shape[1]
    padded = np.pad(ids, [(0, 0), (0, steps)])[:, None, :steps]
    return (padded == known).sum(axis=2).argmax(axis=1)


def _kind_of_loss(gradient: np.ndarray, logits: np.ndarray, truth: np.ndarray) -> str:
    """The wrong loss, if any, of whose gradient this is a positive multiple."""
    p, squashed = np.exp(_log_softmax(logits)), np.exp(-np.logaddexp(0, -logits))
    outer = np.exp(_log_softmax(p)) - truth
    known = {
        "softmax twice": p * (outer - (outer * p).sum(axis=1, keepdims=True)),
        "sigmoid": (np.exp(_log_softmax(squashed)) - truth) * squashed * (1 - squashed),
        "no softmax": -truth,
        "ascent": truth - p,
    }
    direction = gradient / np.linalg.norm(gradient)
    gaps = {kind: np.linalg.norm(direction - wrong / np.linalg.norm(wrong)) for kind, wrong in known.items()}
    return next((kind for kind, gap in gaps.items() if gap < 1e-4), "")


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


def _averaging_faults(losses: np.ndarray, batches: list[np.ndarray]) -> dict[str, bool]:
    """Wide enough for a weighted or smoothed loss, measured during or after each epoch."""
    by_epoch = np.array_split([batch.mean() for batch in batches], len(losses))
    means, lasts = np.array([(epoch.mean(), epoch[-1]) for epoch in by_epoch]).T
    slope, offset = _exact_line(means, losses) or (1, 0)
    has_fallen = 0 <= losses[-1] < max(losses[0], 0.9 * means[0]) and 0 < losses[0] < 2 * max(means[0], 0.5)
    return {
        "last batch": _exact_line(lasts, losses) is not None,
        "not reset": is_running_mean(losses, means),
        "mean": not (has_fallen and np.ptp(losses) and abs(slope - 1) < 0.15 and abs(offset) < 1e-3),
    }


def _exact_line(xs: np.ndarray, ys: np.ndarray) -> tuple[float, float] | None:
    """The slope and offset, if `ys` is nothing but `xs` rescaled."""
    slope = np.mean((xs - xs.mean()) * ys) / xs.var()
    offsets = ys - slope * xs
    return (slope, offsets.mean()) if np.ptp(offsets) < 1e-4 * np.ptp(ys) else None


def train_every_step(answers: Any, ids: np.ndarray, lengths: np.ndarray) -> bool:
    """Whether the loop also takes logits of (N, V, T) and labels of (N, T), as the character model has."""
    from torch import nn

    class EveryStep(nn.Embedding):
        def forward(self, ids: Any, lengths: Any) -> Any:  # type: ignore[override]
            return super().forward(ids).transpose(1, 2)

    with seeded():
        model = EveryStep(ids.max() + 1, ids.max() + 1)
        examples = _tensor(ids), _tensor(lengths), _tensor(ids)
        log = watch_training(model, lambda: answers.train(model, *examples, 1, len(ids)))
    # The gradient of a softmax adds up to zero along the axis that it took for the classes.
    return all(gradient.sum(dim=1).abs().max() < 1e-4 for *_, gradient in log["batches"])


def _tensor(array: np.ndarray) -> Any:
    import torch

    return torch.tensor(array)


def spare_classifier(size: int, width: int, units: int, classes: int, *_: Any, **__: Any) -> Any:
    """Stands in for a wrong `Classifier`. It has no recurrent layer, and ignores the order of the tokens."""
    from torch import nn

    class Bag(nn.Sequential):
        def forward(self, ids: Any, lengths: Any) -> Any:  # type: ignore[override]
            return super().forward(ids)

    return Bag(
        nn.EmbeddingBag(size, width, mode="mean", padding_idx=0),
        nn.Linear(width, units),
        nn.Tanh(),
        nn.Linear(units, classes),
    )


SPARES = {"Classifier": spare_classifier}
