import shlex
from pathlib import Path

import click

from ..core.text import LANGUAGES


@click.command()
@click.option(
    "--out",
    default="demo",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="A new or empty folder, or an earlier demo.",
)
@click.option("--lang", type=click.Choice(LANGUAGES), help="The students' language.  [default: en]")
def demo(out: Path, lang: str | None) -> None:
    """Build `cell`, grade a made-up class, and say which files to open."""
    click.echo("Building the cell assignment and a made-up class...")

    from ..demo import prepare_demo
    from ..grading import grade_class, summary

    job = prepare_demo(out, lang)
    options = ["--out", job.out, "--gradebook", *job.gradebooks, "--course", job.course.path]
    options += ["--lang", lang] * bool(lang) + ["--unconfined"] * (not job.confined)
    click.echo(f"\n$ {shlex.join(map(str, ['lstmkit', 'grade', 'cell', job.submissions, *options]))}")
    click.echo(summary(grade_class(job), job.out))
    click.echo("\nEvery student here is made up. Open these first:")
    click.echo(f"  {job.out / 'report.html'}, which is what a TA sees")
    click.echo(f"  {out / 'release' / 'student' / 'cell.ipynb'}, which is what a student gets")
