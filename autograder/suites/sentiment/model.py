"""The exact answers of `sentiment`, written once, with a switch for each known mistake."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import nn

from lstmkit.authoring.exercise import Switched

Arrays = dict[str, np.ndarray]
PADDING_ID, UNKNOWN_ID = 0, 1


class Reader(Switched):
    def tokenize(self, text: str) -> list[str]:
        on = self.on
        text = text if "case-kept" in on else text.lower()
        if "letters-only" in on:
            return re.findall("[a-zA-Z]+", text)
        if "split-at-spaces" in on:
            return text.split(" " if on["split-at-spaces"] == "space" else None)
        letters = "a-zA-Z"
        if "digits-split" not in on:
            letters += "0-9"
        if "apostrophe-split" not in on:
            letters += "'"
        word = f"[{letters}]+"
        if "punctuation-dropped" in on:
            return re.findall(word, text)
        spaces = {"": r"\s", "breaks": " ", "all": ""}[on.get("space-kept", "")]
        mark = f"[^{letters}{spaces}]"
        return re.findall(f"{word}|{mark}+" if "punctuation-joined" in on else f"{word}|{mark}", text)

    def build_vocabulary(self, token_lists: list[list[str]], min_count: int) -> dict[str, int]:
        on = self.on
        lists = token_lists[-1:] if "last-text-only" in on else token_lists
        counts: Counter[str] = Counter()
        for tokens in lists:
            counts.update(set(tokens) if "counted-by-text" in on else tokens)
        least = {"": min_count, "strict": min_count + 1, "ignored": 1}[on.get("min-count", "")]
        kept = sorted(token for token in counts if counts[token] >= least)
        return {token: id for id, token in enumerate(["<pad>", "<unk>", *kept])}

    def to_ids(self, tokens: list[str], vocabulary: dict[str, int]) -> list[int]:
        kept = [token for token in tokens if token in vocabulary or "unknown-dropped" not in self.on]
        unknown = PADDING_ID if "unknown-as-padding" in self.on else UNKNOWN_ID
        return [vocabulary.get(token, unknown) for token in kept]

    def pad_batch(self, sequences: list[list[int]], max_length: int) -> tuple[np.ndarray, np.ndarray]:
        on = self.on
        steps = max_length
        if "padded-to-longest" in on:
            longest = max(map(len, sequences))
            steps = min(longest, max_length) if on["padded-to-longest"] == "cut" else longest
        kept = [sequence[-steps:] if "end-kept" in on else sequence[:steps] for sequence in sequences]
        ids = np.full((len(kept), steps), UNKNOWN_ID if "padded-with-unknown" in on else PADDING_ID)
        for row, sequence in zip(ids, kept, strict=True):
            start = steps - len(sequence) if "padded-in-front" in on else 0
            row[start : start + len(sequence)] = sequence
        counted: Any = {"": kept, "uncut": sequences, "padded": ids}[on.get("wrong-lengths", "")]
        return ids, np.array(list(map(len, counted)))

    def prepare(self, train_texts: list[str], test_texts: list[str], min_count: int, max_length: int) -> Any:
        tokenizers: dict[str, Any] = {"": self.tokenize, "characters": list, "split": str.split}
        cut = tokenizers[self.on.get("not-tokenized", "")]
        data: dict[str, Any] = {"vocabulary": self.build_vocabulary(list(map(cut, train_texts)), min_count)}
        test_texts = train_texts if "training-texts-twice" in self.on else test_texts
        for part, texts in (("train", train_texts), ("test", test_texts)):
            sequences = [self.to_ids(cut(text), data["vocabulary"]) for text in texts]
            data[f"{part}_ids"], data[f"{part}_lengths"] = self.pad_batch(sequences, max_length)
        return data

    def macro_f1(self, predictions: np.ndarray, labels: np.ndarray, n_classes: int) -> float:
        return self._f1(predictions, labels, n_classes) * (100 if "in-percent" in self.on else 1)

    def _f1(self, predictions: np.ndarray, labels: np.ndarray, n_classes: int) -> float:
        on, classes = self.on, np.arange(n_classes)[:, None]
        said, true = predictions == classes, labels == classes
        hits = (said & true).sum(axis=1)
        precision, recall = hits / said.sum(axis=1).clip(1), hits / true.sum(axis=1)
        if "averaged-first" in on:
            precision, recall = precision.mean(keepdims=True), recall.mean(keepdims=True)
        f1 = 2 * precision * recall / (precision + recall)
        if "first-class-skipped" in on:
            counted = n_classes - 1 if on["first-class-skipped"] == "mean" else n_classes
            return float(np.nan_to_num(f1)[1:].sum() / counted)
        if self.affects("empty-class", "skipped"):
            f1 = f1[hits > 0]
        f1 = f1 if self.affects("empty-class", "nan") else np.nan_to_num(f1)
        formulas = {"": f1, "half": f1 / 2, "jaccard": f1 / (2 - f1), "mean": (precision + recall) / 2}
        scores = {**formulas, "precision": precision, "recall": recall}[on.get("not-f1", "")]
        if "counts-pooled" in on:
            return float(hits.sum() / len(labels))
        if "weighted-by-size" in on:
            return float(scores @ true.mean(axis=1))
        match on.get("classes-not-averaged"):
            case "sum":
                return float(scores.sum())
            case "second":
                return float(scores[1])
            case "last":
                return float(scores[-1])
        return float(scores.mean())

    def numpy_logits(
        self, ids: np.ndarray, lengths: np.ndarray, embedding: np.ndarray, params: Arrays, head: Arrays
    ) -> np.ndarray:
        lstm = nn.LSTM(embedding.shape[1], head["weight"].shape[1], batch_first=True, dtype=torch.float64)
        lstm.load_state_dict({f"{name}_l0": torch.tensor(array) for name, array in params.items()})
        summary = self.summary(lstm, torch.tensor(embedding[ids]), torch.tensor(lengths))
        logits = summary @ torch.tensor(head["weight"]).T
        if "no-head-bias" not in self.on:
            logits = logits + torch.tensor(head["bias"])
        return self.activated(logits).detach().numpy()

    def character_pairs(self, ids: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
        on = self.on
        stride = {"": length, "overlap": 1, "gap": length + 1}[on.get("wrong-stride", "")]
        end = len(ids) - length  # of the rows' starts
        if "last-row-dropped" in on:
            end -= 1
        places = np.arange(0, end, stride)[:, None] + np.arange(length)
        inputs = ids[places]
        targets = inputs if "targets-not-shifted" in on else ids[places + 1]
        return inputs, targets[:, -1] if "one-target" in on else targets

    def next_probabilities(self, logits: np.ndarray, temperature: float) -> np.ndarray:
        divisor = {"": temperature, "multiplied": 1 / temperature, "cancelled": 1}
        weights = np.exp(logits / divisor[self.on.get("temperature", "")])
        return weights / weights.sum()

    @property
    def Classifier(self) -> Callable[..., nn.Module]:
        return partial(SwitchedClassifier, self)

    @property
    def CharacterModel(self) -> Callable[..., nn.Module]:
        return partial(SwitchedCharacterModel, self)

    def summary(self, layer: nn.Module, xs: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """What the head reads."""
        on, rows = self.on, torch.arange(len(xs))
        states = layer(xs)[0]
        if "cell-for-hidden" in on:
            states = torch.stack([layer(xs[:, : t + 1])[1][1][0] for t in range(xs.shape[1])], dim=1)
        step = on.get("wrong-step", "")
        if "gru-state-as-pair" in on and isinstance(layer, nn.GRU):
            return states[-1, lengths[-1] - 1]
        if step == "mean":
            return states.mean(dim=1)
        if step == "all":
            return states[:, lengths - 1]
        padded = {"": lengths - 1, "end": -1, "longest": int(lengths.max()) - 1, "late": lengths}
        return states[rows, 0 if step == "first" else padded[on.get("last-step-padding", "")]]

    def activated(self, logits: torch.Tensor) -> torch.Tensor:
        name = self.on.get("not-logits", "")
        if "softmax" in name:
            return getattr(logits, name)(dim=-1)
        return logits.sigmoid() if name else logits


class SwitchedClassifier(nn.Module):
    def __init__(self, reader: Reader, size: int, width: int, units: int, classes: int, kind: str) -> None:
        super().__init__()
        self.reader = reader
        self.embedding = nn.Embedding(size, width)
        self.recurrent = getattr(nn, kind.upper())(width, units, batch_first="batch-as-time" not in reader.on)
        self.head = nn.Linear(units, classes)

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        summary = self.reader.summary(self.recurrent, self.embedding(ids), lengths)
        return self.reader.activated(self.head(summary))


class SwitchedCharacterModel(SwitchedClassifier):
    def __init__(self, reader: Reader, size: int, width: int, units: int) -> None:
        super().__init__(reader, size, width, units, size, "lstm")

    def forward(self, ids: torch.Tensor, state: Any = None) -> Any:
        on = self.reader.on
        hs, new = self.recurrent(self.embedding(ids), None if "initial-state-ignored" in on else state)
        logits = self.reader.activated(self.head(hs[:, -1] if "one-prediction" in on else hs))
        return logits, state if "state-not-carried" in on else new
