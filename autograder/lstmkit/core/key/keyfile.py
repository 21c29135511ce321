"""An answer key as bytes."""

from ..text import Lesson, Text
from . import Bounds, Case, Key, Mistake, Probe, Quantity, Question, RubricItem, Written
from .codec import decode, encode

RECORDS = (Bounds, Case, Key, Lesson, Mistake, Probe, Quantity, Question, RubricItem, Text, Written)


def key_to_bytes(key: Key) -> bytes:
    return encode(key)


def key_from_bytes(data: bytes) -> Key:
    key: Key = decode(data, RECORDS, max_json=len(data))
    return key
