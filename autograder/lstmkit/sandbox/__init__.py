"""Confined workers, forked from a clean, warm parent."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..core.errors import InputError
from ..core.execution.process import Launcher
from ..core.execution.unconfined import PlainLauncher
from .refusal import refusal


@contextmanager
def launcher(confined: bool = True, private: Iterable[Path] = ()) -> Iterator[Launcher]:
    """Workers that cannot read `private`, nor lstmkit's own files. None outlives this process."""
    if not confined:
        yield PlainLauncher()
        return
    if sys.platform != "linux":
        raise refusal("this system is not Linux")
    from .workers import ConfinedLauncher

    with closing(ConfinedLauncher(private)) as confined_launcher:
        yield confined_launcher


def can_confine() -> bool:
    try:
        with launcher() as workers:
            workers.start(frozenset()).close()
    except InputError:
        return False
    return True
