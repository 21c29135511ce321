"""The output folder. A run's files replace those of the last all together, or not at all."""

import json
import shutil
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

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
REMEMBERED = ".remembered"
SETTINGS = f"{REMEMBERED}/settings.json"
MARKED = f"{REMEMBERED}/marked"
# What a correction changes, and what a run of the grader does.
SETTLED = (RESULTS, GRADES, GRADEBOOK, FEEDBACK_ZIP, GRADEBOOKS, REPORT, FEEDBACK, CHECKSUMS)
REPLACED = (*SETTLED, CHANGES, PLOTS, REMEMBERED)

WRITTEN = "written.csv"
OVERRIDES = "overrides.csv"
RUBRIC = "rubric.csv"
SHEETS = (WRITTEN, OVERRIDES, RUBRIC)
EDITED = "edited"


def check_inputs(out: Path, inputs: Iterable[Path]) -> None:
    for path in inputs:
        if any(path.resolve().is_relative_to(out.resolve() / name) for name in REPLACED):
            raise InputError(f"Grading into {out} would replace {path}. Move it out of that folder.")


def staging(
    out: Path, names: Collection[str] = REPLACED, briefly: bool = False
) -> AbstractContextManager[Path]:
    return Swap(out, names).staging(briefly)


def sheets_lock(out: Path) -> FileLock:
    """Held while lstmkit changes one of the TAs' sheets."""
    return FileLock(out / WORK / "sheets" / "lock")


def recover(out: Path) -> None:
    """Puts back what a killed run had moved aside."""
    if (out / WORK).exists():
        with staging(out):
            pass


def keep_edited(out: Path, names: Collection[str]) -> list[str]:
    """Copies aside whatever a person has changed or added among the files about to be replaced."""
    checksums = _last_checksums(out)
    edited = {name: found for name, found in _checksums(out, names).items() if checksums.get(name) != found}
    for name, checksum in edited.items():
        copy = out / EDITED / Path(name).with_stem(f"{Path(name).stem}-{checksum[:8]}")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(out / name, copy)
    return list(edited)


def publish(out: Path, names: Collection[str] = REPLACED) -> None:
    new = out / WORK / "new"
    staying = {path: found for path, found in _last_checksums(out).items() if path.split("/")[0] not in names}
    (new / CHECKSUMS).write_text(
        json.dumps(staying | _checksums(new, names), sort_keys=True), encoding="utf-8"
    )
    Swap(out, names).commit()


def _last_checksums(out: Path) -> dict[str, str]:
    try:
        return dict(json.loads((out / CHECKSUMS).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _checksums(folder: Path, names: Collection[str]) -> dict[str, str]:
    """A plot's name is its digest already, and plots can come to gigabytes: their size will do."""
    visible = [folder / name for name in names if name != REMEMBERED]
    paths = [path for top in visible for path in (top, *top.rglob("*"))]
    return {
        path.relative_to(folder).as_posix(): str(path.stat().st_size)
        if path.parent == folder / PLOTS
        else sha256(path.read_bytes()).hexdigest()
        for path in paths
        if path.is_file() and path.name not in {CHECKSUMS, *LITTER}
    }
