"""report.html. The data is embedded once, and the page's scripts draw what the TA looks at."""

from collections.abc import Hashable, Sequence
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
    for name in ("wording.js", "lists.js", "student.js", "figures.js", "sections.js", "leads.js", "layout.js")
]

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
    lang = results.lang
    leads = leads or leads_of(results.students, results.key, lang, similarity)
    title = TITLE(lang, assignment=results.key.title)
    header = f"<header><h1>{escape(title)}</h1><noscript>{escape(NEEDS_SCRIPTS(lang))}</noscript></header>"
    with (folder / "report.html").open("w", encoding="utf-8") as file:
        file.write(webpage(title, lang, header, PAGE / "report.css"))
        file.writelines(script_tags(_data(results, leads), lang, *SCRIPTS))


def _data(results: Results, leads: dict[str, Any]) -> dict[str, Any]:
    key, lang = results.key, results.lang
    members = statistics.members_by_submission(results.students)
    submissions = [results.students[positions[0]] for positions in members]
    distribution = statistics.distribution(submissions, key.max_score)
    figures = statistics.question_figures(submissions, [q for q in key.questions if not q.dropped])
    verdicts: Pool[tuple[str, Verdict]] = Pool()
    texts: Pool[str] = Pool()
    students = [_student(student, verdicts, texts, lang) for student in results.students]
    return {
        "maxScore": key.max_score,
        "students": students,
        "members": members,
        "texts": list(texts),
        "verdicts": [
            {
                "status": verdict.status,
                "score": verdict.score,
                "points": verdict.max_score,
                "html": as_html(question, verdict, key.site, lang),
            }
            for question, verdict in verdicts
        ],
        "skipped": [{"path": file.path, "reason": file.reason(lang)} for file in results.skipped],
        "notices": [notice(lang) for notice in results.notices],
        "distribution": distribution and vars(distribution),
        "questions": [vars(question) for question in figures],
        "misconceptions": [_misconception(m, key.site, lang) for m in statistics.misconceptions(submissions)],
        "unnamed": [vars(group) for group in statistics.unnamed_groups(submissions)],
        "leads": leads,
        "written": [
            {"id": asked.id, "prompt": asked.prompt(lang), "points": asked.points} for asked in key.written
        ],
    }


def _student(
    student: Student, verdicts: Pool[tuple[str, Verdict]], texts: Pool[str], lang: str
) -> dict[str, Any]:
    return {
        **vars(student),
        "notes": [note(lang) for note in student.notes],
        "problem": student.problem and student.problem(lang),
        "overrides": [vars(override) for override in student.overrides],
        "questions": {
            question: verdicts[question, verdict] for question, verdict in student.questions.items()
        },
        "code": {question: texts[code] for question, code in student.code.items()},
        "written": {question: texts[answer] for question, answer in student.written.items()},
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
