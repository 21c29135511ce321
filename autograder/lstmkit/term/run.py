"""One run of `lstmkit term`. Nothing is written until everything has been read."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from ..core.errors import InputError
from ..core.text import Text, joined, printable
from ..course import Course, blaming
from ..course.term_plan import TermPlan
from ..intake.files import distinct_paths
from ..swap import Swap, check_vacant
from .attainment import outcomes_of
from .entries import Entry, Source
from .joining import join
from .marks_sheet import read_marks
from .page import counts, term_page
from .results_file import read_results
from .spreadsheets import term_csv, workbook
from .tables import ABOUT_DOUBTS, Term
from .totals import standings

PAGE, CSV, WORKBOOK = FILES = ("term.html", "term.csv", "term.xlsx")
CHECKSUMS = ".lstmkit-term.json"
MOST_LINES = 10

UNUSED = Text("These columns of {file} have no weight, and are not used: {columns}.")
NO_LETTERS = Text("The course file has no [term.letters], so nobody has a letter.")


def add_up_term(folders: Sequence[Path], sheets: Sequence[Path], course: Course, out: Path) -> Term:
    _check_replaceable(out)
    term = read_term(folders, sheets, course)
    files = {PAGE: term_page(term).encode(), CSV: term_csv(term), WORKBOOK: workbook(term)}
    files[CHECKSUMS] = json.dumps({name: sha256(data).hexdigest() for name, data in files.items()}).encode()
    swap = Swap(out, files)
    with swap.staging() as new:
        for name, data in files.items():
            (new / name).write_bytes(data)
        swap.commit()
    return term


def read_term(folders: Sequence[Path], sheets: Sequence[Path], course: Course) -> Term:
    plan = course.term
    if not plan.weights:
        raise InputError(f"{course.path} needs [term.weights], with a line such as cell = 25 for each mark.")
    sources = [read_results(folder, plan.weights) for folder in distinct_paths(folders)]
    graded = {column for source in sources for column in source.columns}
    notices = [] if plan.letters else [NO_LETTERS]
    for sheet in distinct_paths(sheets):
        source, unused = read_marks(sheet, plan)
        sources.append(source)
        if unused:
            notices.append(UNUSED.fill(file=printable(sheet.name), columns=printable(", ".join(unused))))
    with blaming(course.path):
        _check_columns(plan, sources)
        by_hand = _numbered_by_hand(plan, sources)
        outcomes = outcomes_of(plan, sources)
    found = join([entry for source in sources for entry in source.entries], by_hand)
    rows = standings(found, plan, graded)
    marks = {outcome.id: [outcome.mark(row) for row in rows] for outcome in outcomes}
    return Term(plan, course.lang, rows, outcomes, marks, [*found.strays, *found.splits], notices)


def summary(term: Term, out: Path) -> str:
    lines = [counts(term), *term.notices]
    for doubt in term.doubts[:MOST_LINES]:
        lines.append(joined(["", doubt.entry.where, doubt.entry.name, doubt.reason], "  "))
    if term.doubts:
        lines.append(ABOUT_DOUBTS)
    said = [printable(line(term.lang), limit=500) for line in lines]
    files = [f"  {out / name}" for name in FILES]
    return "\n".join([*said, "", Text("Files")(term.lang), *files])


def _check_columns(plan: TermPlan, sources: Sequence[Source]) -> None:
    for column, weight in plan.weights.items():
        if weight and not any(column in source.columns for source in sources):
            raise InputError(
                f"[term.weights] has {column}, but no results folder or --marks file does. Add its folder, "
                "or a column of that name, which may stay empty until it is marked."
            )
    for column in plan.out_of:
        if not any(column in source.columns for source in sources if not source.assignment):
            raise InputError(
                f"[term.out_of] is for --marks files. A results folder, as of {column}, has its own maximum."
            )


def _numbered_by_hand(plan: TermPlan, sources: Sequence[Source]) -> dict[Entry, str]:
    graded = [entry for source in sources for entry in source.entries if not entry.is_from_sheet]
    numbered = {}
    for column, numbers in plan.numbers.items():
        entries = [entry for entry in graded if column in entry.marks]
        for id, number in numbers.items():
            named = [entry for entry in entries if id in (entry.id, entry.where)]
            if not named:
                raise InputError(f"[term.numbers.{column}] has {id!r}, and nobody in {column} has that id.")
            if len(named) > 1:
                raise InputError(
                    f"[term.numbers.{column}] {id!r} is in several folders. Write {named[0].where!r} "
                    f"or {named[1].where!r}."
                )
            numbered[named[0]] = number
    return numbered


def _check_replaceable(out: Path) -> None:
    try:
        checksums = dict(json.loads((out / CHECKSUMS).read_bytes()))
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        check_vacant(out)
        return
    for path in (out / name for name in FILES):
        if path.exists() and sha256(path.read_bytes()).hexdigest() != checksums.get(path.name):
            raise InputError(f"{path} has changed since it was written. Rename it, or give another folder.")
