"""report.html. The data is embedded once, and the page's scripts draw what the TA looks at."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any, TypeVar

from ..core.feedback.render import as_html
from ..core.judging.result import Verdict
from ..core.key import Key
from ..core.text import Text
from ..core.webpage import script_tags, webpage
from ..records import Results, Student
from . import statistics
from .leads import leads_data

PAGE = Path(__file__).with_name("page")
SCRIPTS = [
    PAGE / name
    for name in (
        "wording.js",
        "lists.js",
        "student.js",
        "filter.js",
        "figures.js",
        "sections.js",
        "leads.js",
        "layout.js",
    )
]

WORK_FIELDS = ("questions", "code", "written", "excerpts")

TITLE = Text("Class report: {assignment}")
NEEDS_SCRIPTS = Text("This report needs JavaScript. The same marks are in grades.csv.")

Item = TypeVar("Item", bound=Hashable)


class Pool(dict[Item, int]):
    """Numbers each distinct item, so that the page holds it once."""

    def __missing__(self, item: Item) -> int:
        self[item] = len(self)
        return self[item]


def leads_of(students: Sequence[Student], key: Key, lang: str, similarity: bool) -> dict[str, Any]:
    submissions = [students[positions[0]] for positions in statistics.members_by_submission(students)]
    return leads_data(submissions, key, lang, similarity)


def write_report(
    results: Results, folder: Path, similarity: bool = False, leads: dict[str, Any] | None = None
) -> None:
    """Write `folder`/report.html. Unless `leads` are given they are found, with `similarity` also from the code."""
    leads = leads or leads_of(results.students, results.key, results.lang, similarity)
    with (folder / "report.html").open("w", encoding="utf-8") as file:
        file.writelines(report_html(results, leads, {}, ()))


def report_html(
    results: Results, leads: dict[str, Any], more_data: dict[str, Any], more_scripts: Sequence[Path]
) -> Iterator[str]:
    """In pieces. The review desk adds its own data and scripts."""
    lang = results.lang
    title = TITLE(lang, assignment=results.key.title)
    header = f"<header><h1>{escape(title)}</h1><noscript>{escape(NEEDS_SCRIPTS(lang))}</noscript></header>"
    yield webpage(title, lang, header, PAGE / "report.css")
    yield from script_tags(_data(results, leads) | more_data, lang, *SCRIPTS, *more_scripts)


def _data(results: Results, leads: dict[str, Any]) -> dict[str, Any]:
    lang = results.lang
    verdicts: Pool[tuple[str, Verdict]] = Pool()
    texts: Pool[str] = Pool()
    students = [_student(student, verdicts, texts, lang) for student in results.students]
    return overview_data(results) | {
        "maxScore": results.key.max_score,
        "students": students,
        "members": statistics.members_by_submission(results.students),
        "texts": list(texts),
        "verdicts": [verdict_data(question, verdict, results) for question, verdict in verdicts],
        "skipped": [{"path": file.path, "reason": file.reason(lang)} for file in results.skipped],
        "leads": leads,
        "written": written_data(results),
    }


def overview_data(results: Results) -> dict[str, Any]:
    """What any one mark may change about the whole class."""
    members = statistics.members_by_submission(results.students)
    submissions = {number: results.students[positions[0]] for number, positions in enumerate(members)}
    sections: dict[str, dict[int, Student]] = defaultdict(dict)
    for number, positions in enumerate(members):
        for position in positions:
            sections[results.students[position].section].setdefault(number, results.students[position])
    return _figures(submissions, results) | {
        "notices": [notice(results.lang) for notice in results.notices],
        "sections": [
            {"name": name} | _figures(own, results) for name, own in sections.items() if len(sections) > 1
        ],
    }


def _figures(numbered: dict[int, Student], results: Results) -> dict[str, Any]:
    """Of some submissions, which keep the numbers that they have in the whole class."""
    key, lang = results.key, results.lang
    numbers, submissions = list(numbered), list(numbered.values())

    def renumbered(found: dict[str, Any]) -> dict[str, Any]:
        return found | {"submissions": [numbers[index] for index in found["submissions"]]}

    distribution = statistics.distribution(submissions, key.max_score)
    return {
        "distribution": distribution and vars(distribution),
        "questions": [vars(question) for question in statistics.question_figures(submissions, key.marked)],
        "misconceptions": [
            renumbered(_misconception(found, key.site, lang))
            for found in statistics.misconceptions(submissions)
        ],
        "unnamed": [renumbered(vars(group)) for group in statistics.unnamed_groups(submissions)],
    }


def verdict_data(question: str, verdict: Verdict, results: Results) -> dict[str, Any]:
    html = as_html(question, verdict, results.key.site, results.lang)
    return {"status": verdict.status, "score": verdict.score, "points": verdict.max_score, "html": html}


def written_data(results: Results) -> list[dict[str, Any]]:
    lang = results.lang
    return [
        {
            "id": asked.id,
            "prompt": asked.prompt(lang),
            "points": asked.points,
            "rubric": [
                {"id": item.id, "words": item.words(lang), "share": item.share} for item in asked.rubric
            ],
            "model": asked.model_answer and asked.model_answer(lang),
        }
        for asked in results.key.written
    ]


def marks_data(student: Student, lang: str) -> dict[str, Any]:
    """A student, without the work and its verdicts."""
    return {name: value for name, value in vars(student).items() if name not in WORK_FIELDS} | {
        "notes": [note(lang) for note in student.notes],
        "problem": student.problem and student.problem(lang),
        "penalty_working": student.penalty_working and student.penalty_working(lang),
        "overrides": [vars(override) for override in student.overrides],
    }


def _student(
    student: Student, verdicts: Pool[tuple[str, Verdict]], texts: Pool[str], lang: str
) -> dict[str, Any]:
    return marks_data(student, lang) | {
        "questions": {
            question: verdicts[question, verdict] for question, verdict in student.questions.items()
        },
        "code": {question: texts[code] for question, code in student.code.items()},
        "written": {question: texts[answer] for question, answer in student.written.items()},
        "excerpts": [vars(excerpt) for excerpt in student.excerpts],
    }


def _misconception(found: statistics.Misconception, site: str, lang: str) -> dict[str, Any]:
    forms = [
        {
            "title": mistake.title(lang),
            "cause": mistake.cause(lang),
            "lesson": mistake.lesson.title(lang) if mistake.lesson else "",
            "url": mistake.lesson.url(site, lang) if mistake.lesson else "",
            "count": count,
        }
        for mistake, count in found.forms
    ]
    return {**vars(found), "forms": forms}
