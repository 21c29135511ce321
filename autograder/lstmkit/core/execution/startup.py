"""What every kind of worker needs before it takes its first message."""

import os
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import IO

# The folder from which `python -m` finds this package, whatever it is called and wherever it was put.
PACKAGE_HOME = Path(__file__).parents[str(__package__).count(".") + 1]

# One thread and a fixed hash seed make marks repeat.
WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:replace",
    "PYTHONSAFEPATH": "",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",
}


def last_line(errors: IO[bytes]) -> str:
    errors.seek(0)
    return errors.read().decode(errors="replace").strip().rpartition("\n")[2]


def import_installed(modules: Iterable[str]) -> None:
    """A module that is missing is reported later, by the student's own import of it."""
    for module in modules:
        with suppress(ImportError):
            import_module(module)


def silence_standard_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    os.close(nowhere)
