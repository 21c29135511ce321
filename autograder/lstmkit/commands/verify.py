from pathlib import Path

import click

from .grade import FILE


@click.command()
@click.argument("assignment", required=False)
@click.option("--course", "course_file", type=FILE, help="The course file, for its seed.")
@click.pass_context
def verify(context: click.Context, assignment: str | None, course_file: Path | None) -> None:
    """Check the grader of ASSIGNMENT, or of all bundled ones, and print the evidence."""
    from .. import sandbox
    from ..assignment import bundled_assignments, find_assignment
    from ..course import load_course
    from ..key_cache import load_key
    from ..verify.checks import Verifier

    is_sound, seed = True, load_course(course_file).seed
    # Only the author's own code is run, so it may also run unconfined.
    with sandbox.launcher(confined=sandbox.can_confine()) as launcher:
        for found in map(find_assignment, [assignment] if assignment else bundled_assignments()):
            click.secho(found.name, bold=True)
            for evidence in Verifier(found, load_key(found, seed), launcher).evidence():
                is_sound &= not evidence.faults
                label = (
                    click.style("FAULT", fg="red") if evidence.faults else click.style("ok   ", fg="green")
                )
                click.echo(f"  {label} {evidence.claim}")
                for line in evidence.details + evidence.faults:
                    click.echo(f"          {line}".replace("\n", " "))
    context.exit(0 if is_sound else 1)
