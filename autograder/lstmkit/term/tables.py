"""The term as tables, in the course's language. The page and the workbook both show these."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..core.text import Text, joined, printable
from ..term_plan import TermPlan
from .attainment import Outcome, attainment, lasting_mistakes
from .entries import Mark
from .joining import Doubt
from .totals import Standing, rounded

Value = str | float | None

STATES = {
    "missing": Text("missing"),
    "excused": Text("excused"),
    "unmarked": Text("unmarked"),
}
NUMBER, NAME, SECTION = Text("Student number"), Text("Name"), Text("Section")
STUDENTS, EVERYBODY = Text("Students"), Text("Everybody")
NO_SECTION, LETTER = Text("No section"), Text("Letter")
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


def shown(mark: Mark) -> float | str:
    return mark.state if mark.percent is None else rounded(mark.percent)


def grades(term: Term) -> Table:
    lang = term.lang
    states: dict[Value, Value] = {state: words(lang) for state, words in STATES.items()}
    header = [NUMBER(lang), NAME(lang), SECTION(lang)]
    header += [f"{column} ({weight:g}%)" for column, weight in term.plan.weights.items()]
    header += [Text("Total")(lang), LETTER(lang), Text("Notes")(lang)]
    rows: list[list[Value]] = [
        [
            *(row.number, row.name, row.section),
            *(states.get(value, value) for value in map(shown, row.marks.values())),
            *(row.total, row.letter, joined(row.notes, "; ")(lang)),
        ]
        for row in term.rows
    ]
    return Table(Text("Final grades")(lang), header, rows, ABOUT_GRADES(lang))


def letters(term: Term) -> Table:
    lang, names = term.lang, [*term.plan.letters, ""]
    rows: list[list[Value]] = []
    for section, members in _groups(term):
        counts = Counter(term.rows[index].letter for index in members)
        totals = [row.total for index in members if not (row := term.rows[index]).waits]
        final = attainment(totals, term.plan.standard)
        rows.append([section, len(members), final.mean if final else None, *(counts[name] for name in names)])
    header = [SECTION(lang), STUDENTS(lang), Text("Mean")(lang)]
    header += [f"{letter} ≥ {lowest:g}" for letter, lowest in term.plan.letters.items()]
    header += [Text("No letter")(lang)]
    about = Text("Totals that wait for a mark are left out of the mean and the chart.")
    return Table(Text("Distribution")(lang), header, rows, about(lang))


def outcomes(term: Term) -> Table:
    lang, groups = term.lang, _groups(term)
    rows: list[list[Value]] = []
    for outcome in term.outcomes:
        name = joined(filter(None, (outcome.id, outcome.title)), ": ")(lang)
        marks, standard = term.outcome_marks[outcome.id], outcome.standard
        for section, members in groups:
            if found := attainment([marks[index] for index in members], standard):
                met = Text("met") if found.met else Text("not met")
                figures = [found.students, found.mean, standard.threshold, found.share, standard.target]
                rows.append([name, section, *figures, met(lang)])
            else:
                rows.append([name, section, 0, None, standard.threshold, None, standard.target, ""])
    header = [
        *(Text("Learning outcome"), SECTION, STUDENTS, Text("Mean")),
        *(Text("Threshold"), Text("Reach it (%)")),
        *(Text("Target (%)"), Text("Attainment")),
    ]
    title = Text("Learning outcomes")
    return Table(title(lang), [words(lang) for words in header], rows, ABOUT_OUTCOMES(lang))


def outcomes_by_student(term: Term) -> Table:
    lang = term.lang
    rows: list[list[Value]] = [
        [row.number, row.name, row.section, *marks]
        for row, *marks in zip(term.rows, *term.outcome_marks.values(), strict=True)
    ]
    header = [NUMBER(lang), NAME(lang), SECTION(lang), *term.outcome_marks]
    return Table(Text("Outcomes by student")(lang), header, rows)


def evidence(term: Term) -> Table:
    """What an assessor asks next: which questions measure each outcome."""
    lang = term.lang
    rows: list[list[Value]] = [
        [
            outcome.id,
            rounded(sum(outcome.weights.values())),
            ", ".join(".".join(filter(None, part)) for part in outcome.weights),
        ]
        for outcome in term.outcomes
    ]
    header = [
        Text("Learning outcome"),
        Text("Weight (%)"),
        Text("Questions"),
    ]
    return Table(
        Text("What measures each outcome")(lang),
        [words(lang) for words in header],
        rows,
    )


def lasting(term: Term) -> Table:
    rows: list[list[Value]] = [
        [one.mistake, f"{one.earlier} → {one.later}", one.made, one.again]
        for one in lasting_mistakes(term.rows, list(term.plan.weights))
    ]
    header = [
        Text("Misconception"),
        Text("Assignments"),
        Text("Made it"),
        Text("Made it again"),
    ]
    title = Text("Misconceptions that lasted")
    return Table(title(term.lang), [words(term.lang) for words in header], rows, ABOUT_LASTING(term.lang))


def doubts(term: Term) -> Table:
    lang = term.lang
    rows: list[list[Value]] = [
        [printable(doubt.entry.where), doubt.entry.name, doubt.reason(lang)] for doubt in term.doubts
    ]
    header = [Text("Entry")(lang), NAME(lang), Text("Reason")(lang)]
    return Table(Text("Not joined")(lang), header, rows, ABOUT_DOUBTS(lang))


def _groups(term: Term) -> list[tuple[str, Sequence[int]]]:
    """Everybody, and then each section, as positions in the term's rows."""
    sections: dict[str, list[int]] = {}
    for index, row in enumerate(term.rows):
        sections.setdefault(row.section or NO_SECTION(term.lang), []).append(index)
    everybody = (EVERYBODY(term.lang), range(len(term.rows)))
    return [everybody, *sections.items()] if len(sections) > 1 else [everybody]
