"""Plain data and arrays as bytes, in a format that cannot run code: JSON, then the arrays' contents."""

import dataclasses
import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

MAX_DEPTH = 24
MAX_JSON_BYTES = 4 * 2**20
SCALARS = frozenset({type(None), bool, int, float, str})


@dataclasses.dataclass(frozen=True)
class Opaque:
    """Takes the place of a value that is not plain data, so that none of its methods is ever asked."""

    type_name: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "type_name", str(self.type_name))  # a worker can send anything


def plain(value: Any, within: tuple[int, ...] = ()) -> Any:
    """A copy of what an answer returned, made of built-in values and numeric arrays."""
    if value is None or type(value) in (bool, float, str):
        return value
    if len(within) > MAX_DEPTH or id(value) in within:  # copying what holds itself would take for ever
        return Opaque(type(value).__name__)
    if type(value) is int:
        return value if value.bit_length() < 64 else math.inf
    within = (*within, id(value))
    if isinstance(value, Mapping):
        return {_plain_key(key): plain(item, within) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        items = [plain(item, within) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if hasattr(type(value), "__array__"):
        array = np.asarray(value.detach().cpu() if hasattr(type(value), "detach") else value)
        if array.dtype.kind in "biuf" and array.itemsize <= 8 and array.ndim:
            return array.copy()
        if array.dtype.kind == "f":
            array = array.astype(float)
        return plain(array.tolist(), within)
    return Opaque(type(value).__name__)


def leaves(value: Any) -> Iterator[Any]:
    """All that is inside some dicts, lists and tuples."""
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def _plain_key(key: Any) -> str | int:
    return int(key) if isinstance(key, int | np.integer) else str(key)


def encode(value: Any) -> bytes:
    buffers: list[bytes] = []

    def tagged(item: Any) -> Any:
        if type(item) in SCALARS:
            return item
        if isinstance(item, np.ndarray):
            buffers.append(item.tobytes())
            return {"array": [item.dtype.str, item.shape]}
        if isinstance(item, bytes):
            buffers.append(item)
            return {"bytes": len(item)}
        if isinstance(item, dict):
            return {"dict": [[key, tagged(entry)] for key, entry in item.items()]}
        if isinstance(item, list | tuple):
            entries = [tagged(entry) for entry in item]
            return entries if isinstance(item, list) else {"tuple": entries}
        if dataclasses.is_dataclass(item):
            return {type(item).__name__: [tagged(entry) for entry in vars(item).values()]}
        return item.item() if isinstance(item, np.generic) else item

    header = json.dumps(tagged(value), separators=(",", ":")).encode()
    return b"".join([len(header).to_bytes(4, "big"), header, *buffers])


def decode(data: bytes, records: tuple[type, ...] = (), max_json: int = MAX_JSON_BYTES) -> Any:
    """The inverse of `encode`, which builds no class but `records`. Anything else is a ValueError."""
    offset = 4 + int.from_bytes(data[:4], "big")
    if offset > max_json:
        raise ValueError("the message is too large")
    classes = {record.__name__: record for record in (Opaque, *records)}

    def untagged(item: dict[str, Any]) -> Any:
        nonlocal offset
        ((tag, content),) = item.items()
        if tag == "dict":
            return dict(content)
        if tag == "tuple":
            return tuple(content)
        if tag == "bytes":
            offset += abs(content)
            return data[offset - abs(content) : offset]
        if tag != "array":
            return classes[tag](*content)
        dtype, shape = np.dtype(str(content[0])), content[1]
        if dtype.kind not in "biuf" or not all(type(size) is int and 0 <= size < 2**24 for size in shape):
            raise ValueError("not an array of numbers")
        array = np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape)
        offset += array.nbytes
        return array.copy()

    try:
        return json.loads(data[4:offset], object_hook=untagged)
    except (TypeError, LookupError, RecursionError, OverflowError, SyntaxError) as error:
        raise ValueError("not a message") from error
