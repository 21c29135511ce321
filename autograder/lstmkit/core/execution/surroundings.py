"""What a student's file takes for granted, made again in a worker: its files, and a `grader`."""

import builtins
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

DATA_FOLDER = "lstmcheck/data"


class StandInGrader:
    """It judges nothing. `on_check` is told of each question that the file checks."""

    def __init__(self, questions: Sequence[str], on_check: Callable[[str], None]) -> None:
        self._questions, self._on_check = questions, on_check
        self._data = Path(DATA_FOLDER).absolute()

    def check(self, question: str) -> None:
        if question not in self._questions:
            raise ValueError(f"There is no {question!r}.")
        self._on_check(question)

    require = check

    def check_all(self) -> None:
        for question in self._questions:
            self.check(question)

    def ready(self, *questions: str) -> bool:
        return True

    def data(self, name: str) -> Path:
        return self._data / name

    def check_submission(self, path: object = None) -> None:
        pass


class Unseen:
    """Stands in for the viewer, and for whatever it gives."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    save = export_lstmvis = __init__


def provide_files(files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        with suppress(OSError, ValueError):  # the code that needs such a file will say so
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)


def provide_checker(grader: StandInGrader) -> None:
    """Makes the imports of `lstmcheck` that a lesson has work."""
    package = sys.modules.setdefault("lstmcheck", ModuleType("lstmcheck"))
    contents: dict[str, dict[str, Any]] = {
        "grader": {"Grader": lambda namespace: grader},
        "viewer": {"View": Unseen, "view": Unseen},
    }
    for name, members in contents.items():
        module = sys.modules[f"lstmcheck.{name}"] = ModuleType(f"lstmcheck.{name}")
        vars(module).update(members)
        setattr(package, name, module)


def print_to_files(*args: Any, file: Any = None, **kwargs: Any) -> None:
    """Nobody reads the output, and formatting arrays is slow."""
    if file not in (None, sys.stdout, sys.stderr):
        builtins.print(*args, file=file, **kwargs)
