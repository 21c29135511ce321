"""Replaces a release, and never anything that a person has added to it or changed."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

from ..authoring.files import write_files
from ..core.errors import InputError
from ..swap import LITTER, WORK, Swap

MANIFEST = ".lstmkit-release.json"
# What trying a release, or looking at it, leaves behind. None of it is anybody's work.
LEFTOVERS = {"__pycache__", ".pytest_cache", ".OTTER_LOG", WORK, *LITTER}


def check_replaceable(out: Path, assignment: str) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise InputError(f"{out} is a file. Give a new or empty folder.")
    earlier, digests = _read_manifest(out)
    if earlier not in ("", assignment):
        raise InputError(f"{out} holds the release of {earlier}. Give {assignment} a folder of its own.")
    for path in out.rglob("*"):
        name = path.relative_to(out)
        if LEFTOVERS.intersection(name.parts) or (earlier and str(name) == MANIFEST):
            continue
        if path.is_dir() and not path.is_symlink() and earlier:
            continue
        if path.is_symlink() or name.as_posix() not in digests:
            raise InputError(
                f"{out} holds {name}, which is no part of a release. Give a new or empty folder."
            )
        if digests[name.as_posix()] != _digest(path.read_bytes()):
            raise InputError(f"{path} has changed since it was built. Move it away, or give another folder.")


def replace_release(out: Path, assignment: str, files: dict[str, bytes]) -> None:
    manifest = {"assignment": assignment, "files": {name: _digest(data) for name, data in files.items()}}
    files = {**files, MANIFEST: json.dumps(manifest, indent=1).encode()}
    swap = Swap(out, {name.split("/")[0] for name in files})
    with swap.staging() as new:
        write_files(new, files)
        swap.commit()
    shutil.rmtree(out / WORK)  # the release is handed out as it is


def _read_manifest(out: Path) -> tuple[str, dict[str, str]]:
    try:
        manifest = json.loads((out / MANIFEST).read_bytes())
        return str(manifest["assignment"]), dict(manifest["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return "", {}


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
