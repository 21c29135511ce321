"""What torch gives. It handles padding by packing, where the reference answers index."""

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_sequence

Arrays = dict[str, np.ndarray]


def pad_batch(sequences: list[list[int]], max_length: int) -> tuple[np.ndarray, np.ndarray]:
    # One more row, which is dropped again, brings the batch up to `max_length` steps.
    rows = [torch.tensor(sequence) for sequence in [*sequences, [0] * max_length]]
    ids = pad_sequence(rows, batch_first=True)[:-1, :max_length]
    return ids.numpy(), ids.count_nonzero(dim=1).numpy()


def macro_f1(predictions: np.ndarray, labels: np.ndarray, n_classes: int) -> float:
    confusion = torch.tensor(labels * n_classes + predictions).bincount(minlength=n_classes**2)
    confusion = confusion.view(n_classes, n_classes).double()
    precision, recall = (confusion.diag() / confusion.sum(dim=axis) for axis in (0, 1))
    return (2 / (1 / precision + 1 / recall)).nan_to_num().mean().item()


def numpy_logits(
    ids: np.ndarray, lengths: np.ndarray, embedding: np.ndarray, params: Arrays, head: Arrays
) -> np.ndarray:
    lstm = nn.LSTM(embedding.shape[1], head["weight"].shape[1], dtype=torch.float64)
    lstm.load_state_dict({f"{name}_l0": torch.tensor(array) for name, array in params.items()})
    xs = nn.functional.embedding(torch.tensor(ids), torch.tensor(embedding))
    _, (h, _) = lstm(pack_padded_sequence(xs, torch.tensor(lengths), batch_first=True, enforce_sorted=False))
    logits = nn.functional.linear(h[0], torch.tensor(head["weight"]), torch.tensor(head["bias"]))
    return logits.detach().numpy()


def character_pairs(ids: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    pieces = torch.tensor(ids).unfold(0, length + 1, length).numpy()
    return pieces[:, :-1], pieces[:, 1:]


def next_probabilities(logits: np.ndarray, temperature: float) -> np.ndarray:
    return torch.softmax(torch.tensor(logits) / temperature, dim=0).numpy()
