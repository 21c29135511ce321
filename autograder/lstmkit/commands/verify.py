from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .grade import FILE

if TYPE_CHECKING:
    from ..verify.evidence import Verification


@click.command()
@click.argument("assignment", required=False)
@click.option("--course", "course_file", type=FILE, help="The course file, for its seed.")
@click.pass_context
def verify(context: click.Context, assignment: str | None, course_file: Path | None) -> None:
    """Check the grader of ASSIGNMENT, or of all bundled ones, and print the evidence.

    The name `quiz` checks the quiz's items.
    """
    from .. import sandbox
    from ..assignment import LESSON_FILES, bundled_assignments, find_assignment
    from ..course import load_course
    from ..key_cache import load_key
    from ..verify.checks import Verifier

    is_sound, seed = True, load_course(course_file).seed
    # A lecturer's own assignment may be in a folder of that name.
    is_quiz = assignment == "quiz" and not any(Path("quiz", name).exists() for name in LESSON_FILES)
    if not is_quiz:
        # Only the author's own code is run, so it may also run unconfined.
        with sandbox.launcher(confined=sandbox.can_confine()) as launcher:
            for found in map(find_assignment, [assignment] if assignment else bundled_assignments()):
                click.secho(found.name, bold=True)
                is_sound &= _show(Verifier(found, load_key(found, seed), launcher).evidence())
    if is_quiz or not assignment:
        from ..quiz.checks import evidence

        click.secho("quiz", bold=True)
        is_sound &= _show(evidence())
    context.exit(0 if is_sound else 1)


def _show(verifications: Iterable["Verification"]) -> bool:
    """Prints each as it comes, and says whether all are sound."""
    is_sound = True
    for evidence in verifications:
        is_sound &= not evidence.faults
        label = click.style("FAULT", fg="red") if evidence.faults else click.style("ok   ", fg="green")
        click.echo(f"  {label} {evidence.claim}")
        for line in evidence.details + evidence.faults:
            click.echo(f"          {line}".replace("\n", " "))
    return is_sound
