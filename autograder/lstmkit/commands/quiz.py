import gc
import shlex
from pathlib import Path

import click

from ..core.text import LANGUAGES, Text
from .grade import FILE

MADE = Text(
    "Sheets for {students} students and {spares} spare ones, out of {points} points.\n"
    "  Print on both sides:  {sheets}\n"
    "  Worked keys:          {key}\n"
    "  To import in Moodle:  {bank}\n"
    "  To fill in:           {answers}\n"
    "Keep this folder private, and keep it: marking needs it."
)
ENTER = Text("To enter the papers in the browser: lstmkit review {out}")


@click.command()
@click.option(
    "--roster",
    required=True,
    type=FILE,
    help="An LMS's worksheet or gradebook, or any CSV file with a student number and a name.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A new or empty folder, or the quiz's own, to add students to it.",
)
@click.option(
    "--item",
    "items",
    metavar="NAME[=POINTS]",
    multiple=True,
    help="Give it once for each item: lstm_steps, rnn_steps, gru_step, backward_step, param_counts, shapes, "
    "windows, macro_f1, wrong_trace, hold_or_forget or concepts.  [default: six items, for 40 minutes]",
)
@click.option(
    "--lang", type=click.Choice(LANGUAGES), help="The sheets' language.  [default: as before, or en]"
)
@click.option(
    "--spares",
    type=click.IntRange(0, 1000),
    default=5,
    metavar="N",
    help="Sheets without a name.  [default: 5]",
)
@click.option(
    "--variants",
    type=click.IntRange(1, 1000),
    default=30,
    metavar="N",
    help="Variants of each item for Moodle.  [default: 30]",
)
def quiz(
    roster: Path, out: Path, items: tuple[str, ...], lang: str | None, spares: int, variants: int
) -> None:
    """Make a quiz with each student's own numbers, for paper or Moodle.

    Making it again in the same DIR changes nobody's numbers. Mark it with `lstmkit grade DIR ANSWERS`.
    """
    gc.disable()  # nearly all that is made stays in use, so collecting would only walk torch again and again
    try:
        from ..quiz.making import ANSWERS, BANK, KEY, SHEETS, make_quiz

        made = make_quiz(roster, out, items, lang, spares, variants)
    finally:
        gc.freeze()
        gc.enable()
    summary = MADE.fill(
        students=len(made.students),
        spares=len(made.spares),
        points=f"{sum(made.points.values()):g}",
        sheets=out / SHEETS,
        key=out / KEY,
        bank=out / BANK,
        answers=out / ANSWERS,
    )
    click.echo(summary(made.lang))
    click.echo(ENTER(made.lang, out=shlex.quote(str(out))))
