"""One run of `lstmkit quiz`. The folder's files are replaced all together, or not at all."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..core.errors import InputError
from ..course import MAX_POINTS
from ..desk.draft import Draft
from ..grading.folder import recover
from ..intake.roster import number_key
from ..sheets import BOM, sheet_text
from ..swap import Swap, check_vacant
from . import RECORD, is_quiz_folder
from .kinds import DEFAULT, KINDS
from .moodle import moodle_xml
from .printing import key_data, sheets_data, typeset
from .record import SHEET_COLUMN, Quiz, read_quiz, write_quiz
from .roster import listed, read_roster

SHEETS, KEY, BANK, ANSWERS = "sheets.pdf", "key.pdf", "moodle.xml", "answers.csv"
FILES = (SHEETS, KEY, BANK, ANSWERS, RECORD)


def make_quiz(
    roster: Path, out: Path, items: Sequence[str], lang: str | None, spares: int, variants: int
) -> Quiz:
    students, points = read_roster(roster), parse_items(items)
    recover(out)
    if not is_quiz_folder(out):
        # The roster may lie in the folder, unless one of the quiz's files would replace it.
        rosters = {path.name for path in out.glob("*") if path.samefile(roster)}
        check_vacant(out, allowed=rosters.difference(FILES))
    swap = Swap(out, FILES)
    with swap.staging() as new:
        default = {kind.id: kind.points for kind in DEFAULT}
        quiz = read_quiz(out) if is_quiz_folder(out) else Quiz(points or default, "en")
        if points and list(points) != list(quiz.points):
            raise InputError(
                f"{out} holds a quiz of {', '.join(quiz.points)}, whose sheets may be printed already. "
                "Give other items a folder of their own."
            )
        quiz.points, quiz.lang = points or quiz.points, lang or quiz.lang
        quiz.extend(students, spares, variants)
        (new / ANSWERS).write_bytes(_answer_table(quiz, out / ANSWERS))
        with ThreadPoolExecutor() as pool:  # Typst lets go of Python's lock
            jobs = [
                pool.submit(typeset, "sheets.typ", sheets_data(quiz), new / SHEETS),
                pool.submit(typeset, "key.typ", key_data(quiz), new / KEY),
            ]
            (new / BANK).write_bytes(moodle_xml(quiz))
            write_quiz(quiz, new)
            for job in jobs:
                job.result()
        swap.commit()
    return quiz


def parse_items(options: Sequence[str]) -> dict[str, float]:
    points: dict[str, float] = {}
    for option in options:
        name, has_points, worth = (part.strip() for part in option.partition("="))
        if name not in KINDS:
            raise InputError(f"{name!r} is not an item. The items are {', '.join(KINDS)}.")
        if name in points:
            raise InputError(f"--item {name} is given twice.")
        try:
            points[name] = float(worth.replace(",", ".")) if has_points else KINDS[name].points
        except ValueError:
            points[name] = -1
        if not 0 <= points[name] <= MAX_POINTS:
            raise InputError(f"--item {option}: the points must be a number from 0 to {MAX_POINTS}.")
    if points and not any(points.values()):
        raise InputError("These items leave no points to earn.")
    return points


def _answer_table(quiz: Quiz, earlier: Path) -> bytes:
    """Whatever was typed into an earlier table stays, and new students go below it."""
    text = sheet_text(earlier) if earlier.exists() else None
    table = Draft(earlier, text, required=("id", "name"), columns=("id", "name", SHEET_COLUMN, *quiz.columns))
    present = {number_key(listed(table.sheet, row, ("id",)).id) for row in table.sheet.rows}
    for owner in quiz.owners:
        if number_key(owner.id) not in present:
            table.add(id=owner.id, name=owner.name)
    return (BOM + table.text().removeprefix(BOM)).encode()  # without the mark, Excel garbles the new names
