"""What the staff notebook runs: grades whatever a TA has put in one folder, and zips the results."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from ..assignment import is_autograder, packed_assignment
from ..core.errors import InputError

RESULTS = "results.json"
CORRECTIONS = ("overrides.csv", "written.csv")


@dataclass
class Uploads:
    autograders: list[Path] = field(default_factory=list)
    earlier: list[Path] = field(default_factory=list)
    gradebooks: list[Path] = field(default_factory=list)
    downloads: list[Path] = field(default_factory=list)


def sort_uploads(folder: Path) -> Uploads:
    """By their content, since a browser renames what it downloads twice."""
    found = Uploads()
    for path in sorted(folder.glob("[!.]*")):
        if is_autograder(path):
            found.autograders.append(path)
        elif _results_in(path) is not None:
            found.earlier.append(path)
        elif path.name in CORRECTIONS or (path / RESULTS).exists():
            raise InputError(
                f"{path.name} is from a results folder. Zip that whole folder, and upload the zip."
            )
        elif path.suffix.lower() == ".toml":
            raise InputError(
                f"Leave {path.name} out. Give it to `lstmkit build`, which puts it in autograder.zip."
            )
        elif path.suffix.lower() in (".csv", ".xlsx", ".xls", ".ods"):
            found.gradebooks.append(path)
        else:
            found.downloads.append(path)
    if len(found.autograders) != 1:
        raise InputError(f"Upload one autograder.zip. There are {len(found.autograders)}.")
    if len(found.earlier) > 1:
        raise InputError(f"Upload one earlier result, not {', '.join(path.name for path in found.earlier)}.")
    if not found.downloads:
        raise InputError("Upload the zip of submissions, as your LMS gives it. A regrade needs it too.")
    return found


def grade_uploads(folder: Path, archive: Path, column: str = "") -> int:
    """Gives the exit status of `lstmkit grade`. It works beside `folder`, which is closed to workers."""
    found = sort_uploads(folder)
    name = packed_assignment(found.autograders[0]).name
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        out = Path(scratch, "marks", name)
        for earlier in found.earlier:
            shutil.unpack_archive(earlier, Path(scratch, "earlier"), "zip")
            out.parent.mkdir()
            Path(scratch, "earlier", _results_in(earlier) or "").rename(out)
        options = [f"--gradebook={sheet}" for sheet in found.gradebooks]
        options += [f"--column={column}"] if column else []
        command = ["grade", found.autograders[0], _submissions(found, Path(scratch)), "--out", name, *options]
        out.parent.mkdir(exist_ok=True)
        status = subprocess.call([sys.executable, "-m", "lstmkit", *map(str, command)], cwd=out.parent)
        if not status:
            shutil.make_archive(str(archive.with_suffix("")), "zip", out.parent, name)
    return status


def _submissions(found: Uploads, scratch: Path) -> Path:
    if len(found.downloads) == 1:
        return found.downloads[0]
    (scratch / "class").mkdir()
    for path in found.downloads:
        (shutil.copytree if path.is_dir() else shutil.copy)(path, scratch / "class" / path.name)
    return scratch / "class"


def _results_in(path: Path) -> str | None:
    """Where a zip has a results folder: at its top, or as all that it holds."""
    if not zipfile.is_zipfile(path):
        return None
    with zipfile.ZipFile(path) as archive:
        names = {name for name in archive.namelist() if not name.startswith("__MACOSX")}
    tops = {name.partition("/")[0] for name in names}
    folder = f"{tops.pop()}/" if len(tops) == 1 else ""
    is_results = {folder + RESULTS, f"{folder}grades.csv"} <= names and not folder.startswith(("/", "../"))
    return folder if is_results else None


if __name__ == "__main__":
    try:
        sys.exit(grade_uploads(Path(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:]))
    except (InputError, OSError, zipfile.BadZipFile) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
