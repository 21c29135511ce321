from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..core.errors import InputError
from ..core.text import Text
from ..quiz import is_quiz_folder

if TYPE_CHECKING:
    from ..quiz.grid import Grid

SERVING = Text("The review desk is at this address, which is for you alone. Ctrl-C stops it.")
MARKS_GO = Text("The marks go to {out}.")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="MARKS",
    help="For a quiz's own folder: where its results go.  [default: DIR/marks]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port on 127.0.0.1.  [default: a free one]",
)
def review(folder: Path, out: Path | None, no_browser: bool, port: int) -> None:
    """Settle a graded class, mark its written answers, or enter a quiz's papers, in the browser.

    DIR is the --out of `lstmkit grade`, or of `lstmkit quiz`. A student's code is run only for an oral
    check, and then confined.
    """
    import threading
    import webbrowser

    from ..desk.server import ENTRY, serve

    is_quiz = is_quiz_folder(folder)
    if out and not is_quiz:
        raise click.UsageError("--out is only for the folder of `lstmkit quiz`.")
    marks = out or (folder / "marks" if is_quiz else folder)
    if is_quiz:
        from ..quiz.grid import start_marks

        start_marks(folder, marks)
    grid = _grid(marks)

    def announce(address: str, lang: str) -> None:
        if is_quiz and grid:
            address += ENTRY
        click.echo(f"{SERVING(lang)}\n{address}")
        if is_quiz:
            click.echo(MARKS_GO(lang, out=marks))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(marks, port, announce, grid)


def _grid(marks: Path) -> "Grid | None":
    """None unless these are the marks of a paper quiz whose folder is at hand. The desk works without it."""
    from ..grading.folder import recover
    from ..quiz.source import SOURCE, read_source

    recover(marks)
    if not (marks / SOURCE).exists():
        return None
    try:
        source = read_source(marks)
        if not source.is_table:
            raise InputError(f"{marks} has the marks of Moodle's {source.answers.name}.")

        from ..quiz.grid import Grid  # it brings torch

        return Grid(marks)
    except InputError as error:
        click.echo(f"Papers cannot be entered here. {error}", err=True)
        return None
