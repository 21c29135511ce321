"""The output folder. A run's files replace those of the last all together, or not at all."""

import json
import shutil
from collections.abc import Iterable
from contextlib import AbstractContextManager
from hashlib import sha256
from pathlib import Path

from ..core.errors import InputError
from ..swap import LITTER, WORK, Swap

RESULTS = "results.json"
GRADES = "grades.csv"
CHANGES = "changes.csv"
GRADEBOOK = "gradebook.csv"
FEEDBACK_ZIP = "moodle-feedback.zip"
GRADEBOOKS = "gradebooks"  # with several, in place of those two
REPORT = "report.html"
FEEDBACK = "feedback"
PLOTS = "plots"
CHECKSUMS = ".checksums.json"
REPLACED = (RESULTS, GRADES, CHANGES, GRADEBOOK, FEEDBACK_ZIP, GRADEBOOKS, REPORT, FEEDBACK, PLOTS, CHECKSUMS)

WRITTEN = "written.csv"
OVERRIDES = "overrides.csv"
EDITED = "edited"


def check_inputs(out: Path, inputs: Iterable[Path]) -> None:
    for path in inputs:
        if any(path.resolve().is_relative_to(out.resolve() / name) for name in REPLACED):
            raise InputError(f"Grading into {out} would replace {path}. Move it out of that folder.")


def check_vacant(out: Path) -> None:
    """For a folder that holds no results. One that does may hold the TA's own files too."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give a new or empty folder.")
    if (out / CHECKSUMS).exists() or not out.exists():
        return
    others = sorted({path.name for path in out.iterdir()} - {WRITTEN, OVERRIDES, WORK, *LITTER})
    if others:
        raise InputError(f"{out} holds other files, such as {others[0]}. Give a new or empty folder.")


def staging(out: Path) -> AbstractContextManager[Path]:
    return Swap(out, REPLACED).staging()


def keep_edited(out: Path) -> list[str]:
    """Copies aside whatever a person has changed or added among the files about to be replaced."""
    try:
        checksums = json.loads((out / CHECKSUMS).read_bytes())
    except (FileNotFoundError, ValueError):
        checksums = {}
    edited = {name: found for name, found in _checksums(out).items() if checksums.get(name) != found}
    for name, checksum in edited.items():
        copy = out / EDITED / Path(name).with_stem(f"{Path(name).stem}-{checksum[:8]}")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(out / name, copy)
    return list(edited)


def publish(out: Path) -> None:
    new = out / WORK / "new"
    (new / CHECKSUMS).write_text(json.dumps(_checksums(new)), encoding="utf-8")
    Swap(out, REPLACED).commit()


def _checksums(folder: Path) -> dict[str, str]:
    """A plot's name is its digest already, and plots can come to gigabytes: their size will do."""
    paths = [path for name in REPLACED for path in (folder / name, *(folder / name).rglob("*"))]
    return {
        path.relative_to(folder).as_posix(): str(path.stat().st_size)
        if path.parent == folder / PLOTS
        else sha256(path.read_bytes()).hexdigest()
        for path in paths
        if path.is_file() and path.name not in {CHECKSUMS, *LITTER}
    }
