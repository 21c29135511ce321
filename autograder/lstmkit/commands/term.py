from pathlib import Path

import click

from ..core.text import LANGUAGES
from .grade import FILE


@click.command()
@click.argument(
    "folders",
    metavar="DIR...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option(
    "--course", "course_file", required=True, type=FILE, help="The course file, with [term.weights]."
)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="A new or empty folder, or the one from an earlier run.",
)
@click.option(
    "--marks",
    "sheets",
    type=FILE,
    multiple=True,
    help="A CSV file of other marks, sections or excuses, by student number. It may be repeated.",
)
@click.option(
    "--lang", type=click.Choice(LANGUAGES), help="The report's language.  [default: the course's, or en]"
)
def term(
    folders: tuple[Path, ...], course_file: Path, out: Path, sheets: tuple[Path, ...], lang: str | None
) -> None:
    """Add up the results folders of a term, into totals, letters and learning outcomes.

    Writes term.csv, term.xlsx and a printable term.html.
    """
    from ..course import load_course
    from ..term import add_up_term, summary

    click.echo(summary(add_up_term(folders, sheets, load_course(course_file, lang), out), out))
