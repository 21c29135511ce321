from dataclasses import replace
from pathlib import Path

import click

from ..core.text import LANGUAGES
from .grade import FILE


@click.command()
@click.argument("assignment")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A new or empty folder, or an earlier release.",
)
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    help="The students' language.  [default: the course's, or the lesson's]",
)
@click.option("--course", "course_file", type=FILE, help="The course file.")
def build(assignment: str, out: Path, lang: str | None, course_file: Path | None) -> None:
    """Write the release of ASSIGNMENT.

    DIR/student is all that a student gets. DIR/autograder.zip is for `otter run` and Gradescope, and
    DIR/staff-grading.ipynb grades with it on Colab.
    """
    from .. import release
    from ..assignment import find_assignment
    from ..authoring.lesson import read_lesson
    from ..course import load_course

    found = find_assignment(assignment)
    course = load_course(course_file, lang)
    course = replace(course, lang=course.lang_for(found))
    key, handout = course.key_for(found), release.Handout.of(course, found)
    release.build(found, key, course.lang, out, course.text, handout)
    for warning in read_lesson(found.lesson).warnings([question.id for question in key.marked]):
        click.echo(f"Warning: {warning}", err=True)
    if handout.cut:
        click.echo(f"Left out: {', '.join(handout.cut.summary(course.lang))}")
        click.echo(f"That leaves {key.max_score:g} points. Read the handout once before you release it.")
    click.echo(f"For students: {out / 'student'} ({found.name}.ipynb also works alone, as on Colab)")
    click.echo(f"For staff only: {out / 'autograder.zip'} (it holds the hidden cases and the answers)")
    click.echo(f"To grade without Linux: {out / release.NOTEBOOK}")
