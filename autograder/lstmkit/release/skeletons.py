"""Rewrites the skeletons committed in assignments/: `python -m lstmkit.release.skeletons [NAME]`."""

from pathlib import Path

import click

from ..assignment import bundled_assignments, find_assignment
from ..authoring.files import write_files
from ..authoring.formats import as_script, notebook_file
from ..authoring.lesson import read_lesson
from ..core.text import LANGUAGES
from .handout import Handout


def committed_files(name: str) -> dict[str, bytes]:
    """What assignments/<name>/ should hold. Without the checker and the points, it changes only with the lesson."""
    lesson = read_lesson(find_assignment(name).lesson)
    files = {}
    for lang in LANGUAGES:
        cells = Handout().cells(lesson, lang)
        files[f"{lang}/{name}.ipynb"] = notebook_file(cells)
        files[f"{lang}/{name}.py"] = as_script(cells).encode()
    return files


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(bundled_assignments()))
def main(names: tuple[str, ...]) -> None:
    """Rewrite the skeletons of these assignments, or of all."""
    folder = Path("assignments")
    if not Path("solutions").is_dir():
        raise click.UsageError("Run this at the top of the repository.")
    for name in names or bundled_assignments():
        write_files(folder / name, committed_files(name))
        click.echo(f"Wrote {folder / name}")


if __name__ == "__main__":
    main()
