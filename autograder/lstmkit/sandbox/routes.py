"""An unprivileged user cannot get to a Python under /root by its path, but can by an open handle."""

import os
import pathlib
import stat
import sys
from pathlib import Path
from typing import Any

HANDLES = "/proc/self/fd"

true_path = os.path.realpath


def anyone_can_reach(folder: Path) -> bool:
    return all(parent.stat().st_mode & stat.S_IXOTH for parent in folder.resolve().parents)


def keep_to_handles() -> None:
    """Many packages find their files by their real path. From now on, that too goes by way of a handle."""
    routes = {true_path(entry): entry for entry in sys.path if entry.startswith(HANDLES)}

    def realpath(path: Any, *, strict: bool = False) -> Any:
        real = true_path(path)
        for folder, route in routes.items():
            if Path(name := os.fsdecode(real)).is_relative_to(folder):
                routed = route + name.removeprefix(folder)
                if strict:
                    Path(routed).stat()
                return os.fsencode(routed) if isinstance(real, bytes) else routed
        return true_path(path, strict=strict) if strict else real

    if routes:
        vars(os.path)["realpath"] = realpath
        if accessor := getattr(pathlib, "_normal_accessor", None):  # Python 3.10 keeps a copy there
            accessor.realpath = realpath
