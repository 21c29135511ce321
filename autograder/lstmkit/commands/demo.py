import shlex
from pathlib import Path

import click

from ..core.text import LANGUAGES, Text

BUILDING = Text("Building the cell assignment and a made-up class...")
OPEN_FIRST = Text(
    "Every student here is made up. Open these first:\n  {report}, which is what a TA sees\n  {notebook}, "
    "which is what a student gets"
)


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
    click.echo(BUILDING(lang or "en"))

    from ..demo import prepare_demo
    from ..demo_term import show_term
    from ..grading import grade_class, summary

    job = prepare_demo(out, lang)
    options = ["--out", job.out, "--gradebook", *job.gradebooks, "--course", job.course.path]
    options += ["--lang", lang] if lang else []
    options += [] if job.confined else ["--unconfined"]
    click.echo(f"\n$ {shlex.join(map(str, ['lstmkit', 'grade', 'cell', *job.downloads, *options]))}")
    click.echo(summary(grade_class(job), job.out))
    show_term(job, out / "term")
    report, notebook = job.out / "report.html", out / "release" / "student" / "cell.ipynb"
    click.echo(f"\n{OPEN_FIRST(job.course.lang, report=report, notebook=notebook)}")
