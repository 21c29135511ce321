from pathlib import Path

import click

from ..core.text import LANGUAGES
from ..quiz import is_quiz_folder

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("assignment")
@click.argument("submissions", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A new or empty folder, or the one from an earlier run.",
)
@click.option(
    "--gradebook",
    "gradebooks",
    type=FILE,
    multiple=True,
    help="Your Moodle worksheet or Canvas gradebook, to fill in a copy of. Give it once for each section.",
)
@click.option(
    "--column",
    "columns",
    metavar="NAME",
    multiple=True,
    help="The assignment's column in a Canvas gradebook. Repeat it if the sections' titles differ.",
)
@click.option("--course", "course_file", type=FILE, help="The course file.")
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    help="The language of feedback and notes.  [default: the course's, or the lesson's]",
)
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Submissions to mark at once.  [default: one a core]",
)
@click.option("--similarity", is_flag=True, help="Also compare the students' code.")
@click.option("--unconfined", is_flag=True, help="Run the students' code with your own rights, unprotected.")
@click.option(
    "--forget", is_flag=True, help="Use none of the options that DIR remembers, and run all code again."
)
def grade(
    assignment: str,
    submissions: tuple[Path, ...],
    out: Path,
    gradebooks: tuple[Path, ...],
    columns: tuple[str, ...],
    course_file: Path | None,
    lang: str | None,
    jobs: int | None,
    similarity: bool,
    unconfined: bool,
    forget: bool,
) -> None:
    """Grade SUBMISSIONS: one file, a folder, or a zip as the LMS gives it. Give one for each section.

    For a quiz, ASSIGNMENT is its folder, and SUBMISSIONS its answer table or Moodle's Responses file.

    Run it again into the same DIR to regrade. That keeps what you have put in DIR/overrides.csv and
    DIR/written.csv, and lists the marks that changed. DIR remembers --course, --lang, --gradebook, --column
    and --similarity, and only work that has changed is run again.
    """
    if columns and not gradebooks:
        raise click.UsageError("--column needs --gradebook.")

    from ..course import load_course, load_for_grading
    from ..grading import Job, Settings, grade_class, summary

    if is_quiz_folder(Path(assignment)):
        if len(submissions) > 1:
            raise click.UsageError("A quiz takes one file of answers. Mark each into a folder of its own.")

        from ..quiz.marking import grade_quiz

        settings = Settings.given(load_course(course_file, lang), gradebooks, columns)
        click.echo(summary(grade_quiz(Path(assignment), submissions[0], out, settings, forget), out))
        return
    found, course = load_for_grading(assignment, course_file, lang)
    job = Job(found, submissions, out, course, gradebooks, columns, jobs, not unconfined, similarity, forget)
    click.echo(summary(grade_class(job), out))
