import re
import shlex
from pathlib import Path

import click

from ..core.errors import InputError
from ..core.text import LANGUAGES


@click.command()
@click.argument("name", type=click.Path(path_type=Path))
@click.option(
    "--from", "original", metavar="ASSIGNMENT", help="Copy a bundled assignment, in both languages."
)
@click.option("--lang", type=click.Choice(LANGUAGES), help="The lesson's one language.  [default: en]")
@click.option("--notebook", is_flag=True, help="Write the lesson as a notebook.")
def new(name: Path, original: str | None, lang: str | None, notebook: bool) -> None:
    """Start an assignment of your own, in a new folder NAME."""
    from ..assignment import bundled_assignments, find_assignment
    from ..authoring.copying import copied_files, template_files
    from ..authoring.files import write_files

    if not re.fullmatch(r"[A-Za-z][\w-]*", name.name, re.ASCII):
        raise InputError(
            f"{name.name!r} will name the students' files, so use only letters, digits, - and _."
        )
    if name.name in bundled_assignments():
        raise InputError(f"{name.name!r} is a bundled assignment. Choose another name.")
    if name.exists():
        raise InputError(f"{name} already exists. Choose another name.")
    if original is None:
        files = template_files(lang or "en", notebook)
    elif original not in bundled_assignments():
        raise InputError(f"--from takes one of {', '.join(bundled_assignments())}, not {original!r}.")
    elif lang or notebook:
        raise click.UsageError(
            "A copy is a script in both languages, so --from takes no --lang or --notebook."
        )
    else:
        files = copied_files(find_assignment(original))
    write_files(name, files)
    if original:
        click.echo(
            f"Wrote {name}. Its text is in lesson.py, and its title and points in suite.py. Edit them, then run:"
        )
    else:
        click.echo(f"Wrote {name / next(iter(files))}. Edit it, then run:")
    click.echo(f"  lstmkit verify {shlex.quote(str(name))}")
    click.echo(f"  lstmkit build {shlex.quote(str(name))} --out release")
