"""Which probes a question's arguments allow."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ..core.feedback.terms import MOST_SIZES, sizes_to_try
from ..core.key import Case, Path, Probe
from ..core.text import Text, joined

AND = Text(" and ")
OTHER_SIZES = Text("other sizes")
ROWS_OF = Text("{block}'s rows of `{name}`")


def size_probes(case: Case) -> list[Probe]:
    """For a count: whole numbers go in, and one comes out."""
    is_count = all(type(value) is int for value in (*case.args, case.expected))
    if not (is_count and 0 < len(case.args) <= MOST_SIZES):
        return []
    return [Probe(OTHER_SIZES, (), sizes=sizes) for sizes in sizes_to_try(len(case.args))]


def possible_probes(
    names: Sequence[str], args: Sequence[Any], blocks: Mapping[str, tuple[Text, ...]]
) -> Iterator[Probe]:
    """Each array; then those of a kind together, such as both biases; then each block of rows."""
    inputs: dict[Path, tuple[str, Any]] = {}
    for index, (name, value) in enumerate(zip(names, args, strict=False)):
        entries = value.items() if isinstance(value, dict) else ()
        inputs |= {(index,): (name, value)} | {(index, key): (str(key), item) for key, item in entries}
    arrays = {
        path: (name, value)
        for path, (name, value) in inputs.items()
        if isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.any()
    }
    kinds: dict[str, dict[Path, str]] = {}
    for path, (name, _) in arrays.items():
        yield Probe(Text("`{name}`").fill(name=name), (path,))
        kinds.setdefault(name.partition("_")[0], {})[path] = f"`{name}`"
    for kind in kinds.values():
        if len(kind) > 1:
            yield Probe(joined(kind.values(), AND), tuple(kind))
    for path, (name, array) in arrays.items():
        for n, block in enumerate(blocks.get(name, ())):
            size = len(array) // len(blocks[name])
            label = ROWS_OF.fill(block=block, name=name)
            yield Probe(label, (path,), (n * size, (n + 1) * size))
