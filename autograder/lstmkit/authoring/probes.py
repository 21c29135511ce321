"""Which probes a question's arguments allow."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ..core.feedback.terms import MOST_SIZES, setting_of, sizes_in, sizes_to_try, with_sizes
from ..core.key import Case, Path, Probe
from ..core.text import Text, joined

MOST_SETTINGS = 3
AND = Text(" and ")
OTHER_SIZES = Text("other sizes")
ROWS_OF = Text("{block}'s rows of `{name}`")


def size_probes(cases: Sequence[Case]) -> list[Probe]:
    """For a count: whole numbers and names go in, and a whole number comes out."""
    if not _is_count(cases[0]):
        return []
    settings = {setting_of(case.args): case.args for case in cases if _is_count(case)}
    return [
        Probe(OTHER_SIZES, (), sizes=with_sizes(args, iter(sizes)))
        for args in list(settings.values())[:MOST_SETTINGS]
        for sizes in sizes_to_try(len(sizes_in(args)))
    ]


def _is_count(case: Case) -> bool:
    is_plain = all(isinstance(arg, str) or sizes_in(arg) for arg in case.args)
    is_called = not (case.driver or case.measure)
    return (
        is_called and is_plain and type(case.expected) is int and 0 < len(sizes_in(case.args)) <= MOST_SIZES
    )


def possible_probes(
    names: Sequence[str], args: Sequence[Any], blocks: Mapping[str, tuple[Text, ...]]
) -> Iterator[Probe]:
    """Each array; then those of a kind together, such as both biases; then each block of rows."""
    inputs: dict[Path, tuple[str, Any]] = {}
    for index, (name, value) in enumerate(zip(names, args, strict=False)):
        inputs[(index,)] = (name, value)
        if isinstance(value, dict):
            inputs |= {(index, key): (str(key), item) for key, item in value.items()}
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
