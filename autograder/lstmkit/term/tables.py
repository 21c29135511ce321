"""The term as tables, in the course's language. The page and the workbook both show these."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from ..core.text import Text, joined, printable
from ..course.term_plan import TermPlan
from .attainment import Outcome, attainment, lasting_mistakes
from .joining import Doubt
from .totals import Standing, rounded

Value = str | float | None

STATES = {"missing": Text("missing"), "excused": Text("excused"), "unmarked": Text("unmarked")}
NUMBER, NAME, SECTION = Text("Student number"), Text("Name"), Text("Section")
STUDENTS, EVERYBODY = Text("Students"), Text("Everybody")
NO_SECTION, MEAN, OUTCOME = Text("No section"), Text("Mean"), Text("Learning outcome")
ABOUT_GRADES = Text(
    "Marks are out of 100. Missing work counts as 0, and excused work is left out of the total. A "
    "total that waits for a mark has only the marks so far, and no letter."
)
ABOUT_OUTCOMES = Text(
    "A student's mark for an outcome is the mean of its questions, each weighted as in the total, "
    "before any late penalty. Students who wait for one of those marks are left out."
)
ABOUT_LASTING = Text(
    "Of the students who made a mistake in one assignment, those who made it again in the next one where it appears."
)
ABOUT_DOUBTS = Text(
    "Correct the number in your sheet. For a results folder, give the student number of each id under "
    "[term.numbers] in the course file."
)


@dataclass(frozen=True)
class Term:
    plan: TermPlan
    lang: str
    rows: list[Standing]
    outcomes: list[Outcome]
    outcome_marks: dict[str, list[float | None]]  # by outcome, in the order of `rows`
    doubts: list[Doubt]
    notices: list[Text]


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[Value]]
    about: str = ""


def grade_cells(row: Standing, lang: str, states: Mapping[str, str]) -> list[Value]:
    """A mark without a value shows its state, in other words if `states` has some."""
    marks = [
        states.get(mark.state, mark.state) if mark.percent is None else rounded(mark.percent)
        for mark in row.marks.values()
    ]
    return [row.number, row.name, row.section, *marks, row.total, row.letter, joined(row.notes, "; ")(lang)]


def grades(term: Term) -> Table:
    states = {state: words(term.lang) for state, words in STATES.items()}
    columns = [f"{column} ({weight:g}%)" for column, weight in term.plan.weights.items()]
    header: list[Text | str] = [NUMBER, NAME, SECTION, *columns, Text("Total"), Text("Letter"), Text("Notes")]
    rows = [grade_cells(row, term.lang, states) for row in term.rows]
    return _worded(term.lang, Text("Final grades"), header, rows, ABOUT_GRADES)


def letters(term: Term) -> Table:
    rows: list[list[Value]] = []
    for section, positions in _groups(term):
        members = [term.rows[position] for position in positions]
        totals = [row.total for row in members if row.total is not None and not row.waits]
        mean = rounded(fmean(totals)) if totals else None
        counts = Counter(row.letter for row in members)
        rows.append(
            [section, len(members), mean, *(counts[letter] for letter in term.plan.letters), counts[""]]
        )
    ranges = [f"{letter} ≥ {lowest:g}" for letter, lowest in term.plan.letters.items()]
    header: list[Text | str] = [SECTION, STUDENTS, MEAN, *ranges, Text("No letter")]
    about = Text("Totals that wait for a mark are left out of the mean and the chart.")
    return _worded(term.lang, Text("Distribution"), header, rows, about)


def outcomes(term: Term) -> Table:
    lang, groups = term.lang, _groups(term)
    rows: list[list[Value]] = []
    for outcome in term.outcomes:
        name = joined(filter(None, (outcome.id, outcome.title)), ": ")(lang)
        marks, standard = term.outcome_marks[outcome.id], outcome.standard
        for section, positions in groups:
            if found := attainment([marks[position] for position in positions], standard):
                met = Text("met") if found.met else Text("not met")
                figures = [found.students, found.mean, standard.threshold, found.share, standard.target]
                rows.append([name, section, *figures, met(lang)])
            else:
                rows.append([name, section, 0, None, standard.threshold, None, standard.target, ""])
    header = [OUTCOME, SECTION, STUDENTS, MEAN]
    header += [Text("Threshold"), Text("Reach it (%)"), Text("Target (%)"), Text("Attainment")]
    return _worded(lang, Text("Learning outcomes"), header, rows, ABOUT_OUTCOMES)


def outcomes_by_student(term: Term) -> Table:
    rows: list[list[Value]] = [
        [row.number, row.name, row.section, *marks]
        for row, *marks in zip(term.rows, *term.outcome_marks.values(), strict=True)
    ]
    return _worded(term.lang, Text("Outcomes by student"), [NUMBER, NAME, SECTION, *term.outcome_marks], rows)


def evidence(term: Term) -> Table:
    """What an assessor asks next: which questions measure each outcome."""
    rows: list[list[Value]] = []
    for outcome in term.outcomes:
        parts = [f"{column}.{question}" if question else column for column, question in outcome.weights]
        rows.append([outcome.id, rounded(sum(outcome.weights.values())), ", ".join(parts)])
    header = [OUTCOME, Text("Weight (%)"), Text("Questions")]
    return _worded(term.lang, Text("What measures each outcome"), header, rows)


def lasting(term: Term) -> Table:
    rows: list[list[Value]] = [
        [one.mistake, f"{one.earlier} → {one.later}", one.made, one.again]
        for one in lasting_mistakes(term.rows, list(term.plan.weights))
    ]
    header = [Text("Misconception"), Text("Assignments"), Text("Made it"), Text("Made it again")]
    return _worded(term.lang, Text("Misconceptions that lasted"), header, rows, ABOUT_LASTING)


def doubts(term: Term) -> Table:
    rows: list[list[Value]] = [
        [printable(doubt.entry.where), doubt.entry.name, doubt.reason(term.lang)] for doubt in term.doubts
    ]
    return _worded(term.lang, Text("Not joined"), [Text("Entry"), NAME, Text("Reason")], rows, ABOUT_DOUBTS)


def _worded(
    lang: str, title: Text, header: Sequence[Text | str], rows: list[list[Value]], about: Text | None = None
) -> Table:
    titles = [words(lang) if isinstance(words, Text) else words for words in header]
    return Table(title(lang), titles, rows, about(lang) if about else "")


def _groups(term: Term) -> list[tuple[str, Sequence[int]]]:
    """Everybody, and then each section, as positions in the term's rows."""
    sections: dict[str, list[int]] = {}
    for index, row in enumerate(term.rows):
        sections.setdefault(row.section or NO_SECTION(term.lang), []).append(index)
    everybody = (EVERYBODY(term.lang), range(len(term.rows)))
    return [everybody, *sections.items()] if len(sections) > 1 else [everybody]
