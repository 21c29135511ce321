"""Wording for a fault in the course file."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from ..core.errors import InputError


@contextmanager
def blaming(path: Path | None, table: str = "") -> Iterator[None]:
    """Begins the message of an `InputError` with the file, and with the table if one is given."""
    try:
        yield
    except InputError as error:
        fault = f"{table} {error}" if table else error
        raise InputError(f"{path}: {fault}") from None


def unknown(kind: str, name: str, known: Collection[str]) -> str:
    return f"{name!r} is not a {kind}.{suggestion(name, known)} The {kind}s are {', '.join(known)}."


def suggestion(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name.lower(), known, n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
