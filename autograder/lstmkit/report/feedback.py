"""A student's own page. It leaves out the notes and the reasons for overrides, which are the TA's."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from ..core.feedback.render import as_html
from ..core.judging.result import Verdict
from ..core.key import Key, RubricItem, Written
from ..core.text import Text
from ..core.webpage import webpage
from ..records import Student, scaled

STYLE = Path(__file__).with_name("feedback.css")

FEEDBACK = Text("Feedback")
QUESTION = Text("Question")
MARK = Text("Mark")
FINAL = Text("Final mark")
SCALED = Text("On the gradebook's scale")
PENALTY = Text("Late penalty")
BEFORE_PENALTY = Text("Before the late penalty")
PENALTY_WAITS = Text("This mark is provisional: the work was late, and any penalty is still to be taken off.")
ADJUSTED = Text("The teaching staff set this mark.")
UNMARKED = Text("not marked yet")
NOT_MARKED = Text("not marked")
MEMBERS_DIFFER = Text(
    "Marks that differ between the members are left out of this page. See the gradebook for your own."
)
PROVISIONAL = Text("This mark is provisional: a written answer is still to be marked.")
NO_MARK = Text(
    "Your submission could not be marked automatically. "
    "This is not a zero: please contact the teaching staff."
)
NO_ANSWER = Text("No answer.")
COMMENT = Text("Comment")


def feedback_page(student: Student, key: Key, lang: str) -> str:
    who = (student.name, student.id)  # a typed number may be somebody else's
    return _page(who, [student], key, lang)


def group_page(members: Sequence[Student], key: Key, lang: str) -> str:
    """One page that every member reads, so it says only what holds for them all."""
    return _page((members[0].group, ", ".join(filter(None, (m.name for m in members)))), members, key, lang)


def _page(who: Sequence[str], readers: Sequence[Student], key: Key, lang: str) -> str:
    title = f"{FEEDBACK(lang)}: {key.title(lang)}"
    names = " · ".join(filter(None, who))
    heading = f'<div><h1>{escape(title)}</h1><p class="muted">{escape(names)}</p></div>'
    if all(reader.score is None for reader in readers):
        problem = readers[0].problem
        cause = f'<p class="prose">{escape(problem(lang)) if problem else ""}</p>'
        body = f'<header>{heading}</header><div class="card"><p class="warn">{NO_MARK(lang)}</p>{cause}</div>'
        return webpage(title, lang, f"<main>{body}</main>", STYLE)

    questions = [_question_rows(reader, key, lang) for reader in readers]
    totals = [_total_rows(reader, key, lang) for reader in readers]
    warnings = []
    if _differ(questions) or _differ(totals):
        warnings.append(MEMBERS_DIFFER)
    if any(reader.unmarked for reader in readers):
        warnings.append(PROVISIONAL)
    if all(reader.penalty_waits for reader in readers):
        warnings.append(PENALTY_WAITS)
    mark = _shared([[f'<p class="mark">{_headline(reader, key)}</p>'] for reader in readers])
    body = (
        f'<header class="row spread">{heading}{mark}</header>'
        + "".join(f'<p class="card warn">{warning(lang)}</p>' for warning in warnings)
        + '<div class="card">'
        + f'<table><thead><tr><th>{QUESTION(lang)}</th><th class="number">{MARK(lang)}</th></tr></thead>'
        + f"<tbody>{_shared(questions)}</tbody><tfoot>{_shared(totals)}</tfoot></table></div>"
    )
    return webpage(title, lang, f"<main>{body}</main>", STYLE)


def _differ(parts: Sequence[list[str]]) -> bool:
    return any(others != parts[0] for others in parts[1:])


def _shared(parts: Sequence[list[str]]) -> str:
    """Of each reader's parts, those that all have."""
    return "".join(part for part in parts[0] if all(part in others for others in parts[1:]))


def _headline(student: Student, key: Key) -> str:
    """The mark as the student will see it in the LMS."""
    if student.score is None:
        return ""
    if maximum := student.gradebook_maximum:
        return _out_of(scaled(student.score, key.max_score, maximum), maximum)
    return _out_of(student.score, key.max_score)


def _row(what: str, mark: str, lang: str, adjusted: bool = False) -> str:
    remark = f'<p class="warn">{ADJUSTED(lang)}</p>' if adjusted else ""
    return f'<tr><td>{what}{remark}</td><td class="number">{mark}</td></tr>'


def _question_rows(student: Student, key: Key, lang: str) -> list[str]:
    overridden = {override.question for override in student.overrides}
    rows = [
        _row(
            _feedback(question, verdict, question in overridden, key, lang),
            _out_of(verdict.score, verdict.max_score),
            lang,
            question in overridden,
        )
        for question, verdict in student.questions.items()
    ]
    if student.questions:
        rows += [_row(_written(student, w, lang), _written_mark(student, w, lang), lang) for w in key.written]
    return rows + _penalty_rows(student, key, lang)


def _penalty_rows(student: Student, key: Key, lang: str) -> list[str]:
    working = student.penalty_working
    if student.score is None or not (student.penalty or working):
        return []
    what = PENALTY(lang) + (f'<p class="muted">{escape(working(lang))}</p>' if working else "")
    if not student.penalty:
        return [_row(what, "0", lang)]
    before = _out_of(student.score + student.penalty, key.max_score)
    return [_row(BEFORE_PENALTY(lang), before, lang), _row(what, f"−{round(student.penalty, 2):g}", lang)]


def _feedback(question: str, verdict: Verdict, overridden: bool, key: Key, lang: str) -> str:
    """A diagnosis stays beside a part mark. It would contradict full marks, or any mark for "not answered"."""
    if overridden and (verdict.status in ("passed", "missing") or not verdict.message):
        return f"<p><strong><code>{escape(question)}</code></strong></p>"
    return as_html(question, verdict, key.site, lang)


def _total_rows(student: Student, key: Key, lang: str) -> list[str]:
    if student.score is None:
        return []
    adjusted = any(not override.question for override in student.overrides)
    rows = [_row(FINAL(lang), _out_of(student.score, key.max_score), lang, adjusted)]
    if student.gradebook_maximum not in (None, key.max_score):
        rows.append(_row(SCALED(lang), _headline(student, key), lang))
    return rows


def _written(student: Student, asked: Written, lang: str) -> str:
    answer = student.written.get(asked.id, "").strip() or NO_ANSWER(lang)
    comment = student.written_comments.get(asked.id)
    return (
        f'<p><b>{escape(asked.prompt(lang))}</b></p><blockquote class="prose">{escape(answer)}</blockquote>'
        + _ticked(student, asked, lang)
        + (f'<p class="prose"><b>{COMMENT(lang)}:</b> {escape(comment)}</p>' if comment else "")
    )


def _ticked(student: Student, asked: Written, lang: str) -> str:
    """The rest of the rubric would tell next year's class what to write."""

    def line(item: RubricItem) -> str:
        worth = f" <b>({round(item.share * asked.points, 2):+g})</b>" if asked.points else ""
        return f"<li>{escape(item.words(lang))}{worth}</li>"

    lines = [line(item) for item in asked.rubric if item.id in student.written_items.get(asked.id, ())]
    return f"<ul>{''.join(lines)}</ul>" if lines else ""


def _written_mark(student: Student, asked: Written, lang: str) -> str:
    if not asked.points:
        return "–"
    if asked.id in student.written_scores:
        return _out_of(student.written_scores[asked.id], asked.points)
    return UNMARKED(lang) if asked.id in student.unmarked else NOT_MARKED(lang)


def _out_of(score: float, points: float) -> str:
    return f"{round(score, 2):g} / {round(points, 2):g}"
