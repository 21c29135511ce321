"""Reads and compiles a language's gettext catalogue, or the part of it that students get."""

import dataclasses
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile

from ..core.key import Key
from ..core.text import DOMAIN, LOCALE, Text

STUDENTS_CODE = "autograder/lstmkit/core/"


def source_file(lang: str) -> Path:
    return LOCALE / lang / "LC_MESSAGES" / f"{DOMAIN}.po"


def read_catalogue(lang: str) -> Catalog:
    with source_file(lang).open("rb") as file:
        return pofile.read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    data = io.BytesIO()
    mofile.write_mo(data, catalogue)
    return data.getvalue()


def for_students(lang: str, key: Key) -> bytes:
    """Only what the checker and this public key say."""
    catalogue, in_key = read_catalogue(lang), {text.en for text in _texts_in(key)}
    for message in list(catalogue):
        if message.id and message.id not in in_key and not _is_the_checkers(message):
            catalogue.delete(message.id, message.context)
    return compiled(catalogue)


def _is_the_checkers(message: Message) -> bool:
    return any(file.startswith(STUDENTS_CODE) for file, _ in message.locations)


def _texts_in(value: object) -> Iterator[Text]:
    if isinstance(value, Text):
        yield value
    if dataclasses.is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(part)
