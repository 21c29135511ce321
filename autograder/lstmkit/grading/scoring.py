"""From automatic marks to final ones: written marks, overrides and the late penalty."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ..core.errors import InputError
from ..core.judging.result import Verdict
from ..core.key import Key
from ..core.text import Text
from ..lateness import EXTENSION, LATE_ROWS, LateRule
from ..records import Override, Student, work_of
from .corrections import REVIEWED, TOTAL, Correction, Corrections, is_marked
from .folder import OVERRIDES, WRITTEN
from .penalty import HOW_LATE, Penalty, late_penalty
from .student_index import StudentIndex

# For each mark that a TA gave, as (student, question, score): the version of the file that it was given to.
MarkVersions = dict[tuple[str, str, float], str]

NO_STUDENT = Text('{where} is not used: no student has the id "{id}".')
ABSENT = Text(
    "{where} is not used: {id} handed in nothing. Give the mark in the LMS, or in a sheet for `lstmkit term`."
)
NO_RULE = Text("{where} has no effect: the course file sets no late penalty.")
NO_QUESTION = Text('{where} is not used: the course has no question "{question}".')
NO_MARKS = Text("{where} is not used: {id} has no marks. Override the total.")
HIDDEN = Text(
    "{where} does not change the score of {id}, which is the total in {total}. Change that total, or delete it."
)
UNDONE = Text("These marks from the last run have no row now, and are undone: {marks}.")
ONE_MEMBER = Text("{where} changes one member of a group, and not {others}.")
STALE = {
    WRITTEN: Text(
        "The submission has changed since the mark for {question} in {where}. It still counts. Change or "
        "delete it, or write {version} in its confirmed column to keep it."
    ),
    OVERRIDES: Text(
        "The submission has changed since the override for {question} in {where}. It still counts. Change "
        "or delete it, or write {version} in its confirmed column to keep it."
    ),
}


@dataclass(frozen=True)
class Scored:
    key: Key  # with the folder's rubrics
    students: tuple[Student, ...]
    given: MarkVersions
    notices: tuple[Text, ...]


def version(digest: str) -> str:
    """Short enough to type. The letter keeps a spreadsheet from taking it for a number."""
    return f"v{digest[:8]}"


def round_score(number: float) -> float:
    """Without the noise of binary fractions, and an int where it is whole."""
    number = round(number, 6)
    return int(number) if number == int(number) else number


def score_class(
    students: Sequence[Student],
    key: Key,
    corrections: Corrections,
    late_rule: LateRule,
    given: MarkVersions,
    digests: Mapping[str, str],
    absent: Collection[str] = (),
) -> Scored:
    """`given` and `digests` are from the last run, which the TA has seen."""
    rows, notices = _assign(corrections.rows, students, key, absent)
    if not late_rule.per_day:
        notices += [NO_RULE.fill(where=row.where) for row in corrections.rows if row.question in LATE_ROWS]
    notices += corrections.notices
    now_given, doubts = _versions(students, key, rows, given, digests)
    notices += _share_within_groups(students, rows)
    notices += _hidden_by_totals(rows)
    notices += _withdrawn(given, rows, now_given)
    final = (_score(s, key, rows[s.id], doubts, late_rule) for s in students)
    return Scored(corrections.key, tuple(final), now_given, tuple(notices))


def _assign(
    corrections: Sequence[Correction], students: Sequence[Student], key: Key, absent: Collection[str]
) -> tuple[dict[str, dict[str, Correction]], list[Text]]:
    """Each student's rows by question, and a notice for each row that has no effect."""
    index = StudentIndex(students)
    rows: dict[str, dict[str, Correction]] = defaultdict(dict)
    notices = []
    for row in corrections:
        student = index.find(row.id, row.name)
        if student is None:
            notices.append((ABSENT if row.id in absent else NO_STUDENT).fill(where=row.where, id=row.id))
        elif other := index.named_instead(student, row.name):
            raise InputError(
                f"{row.where('en')} has the id of {student.name} ({student.id}) and the name of {other.name} "
                f"({other.id}). Correct the one that is wrong."
            )
        elif not is_marked(row.question, key):
            notices.append(NO_QUESTION.fill(where=row.where, question=row.question))
        elif row.question not in (TOTAL, REVIEWED) and not student.questions:
            notices.append(NO_MARKS.fill(where=row.where, id=student.id))
        elif first := rows[student.id].get(row.question):
            rows[student.id][row.question] = _merged(first, row, student)
        else:
            rows[student.id][row.question] = row
    return rows, notices


def _versions(
    students: Sequence[Student],
    key: Key,
    rows: Mapping[str, Mapping[str, Correction]],
    given: MarkVersions,
    digests: Mapping[str, str],
) -> tuple[MarkVersions, dict[Text, Text]]:
    """The version that each mark was given to, and a note for each row whose file has changed since."""
    # What a mark was given to outlives a run in which its student or question is not marked.
    marked = {student.id for student in students if student.questions}
    now_given = {
        (id, question, score): seen
        for (id, question, score), seen in given.items()
        if id not in marked or not is_marked(question, key)
    }
    doubts = {}
    for student in students:
        current = version(student.digest)
        for row in rows[student.id].values():
            if row.decision is not None:
                mark = (student.id, row.question, row.decision)
                # A change in the rubric gives a new score, though nobody has read the answer again.
                ticked_for = row.confirmed if row.is_by_rubric else ""
                seen = given.get(mark) or ticked_for or version(digests.get(student.id, student.digest))
                # An extension is given so that a new file may come.
                now_given[mark] = current if row.confirmed == current or row.question == EXTENSION else seen
                if now_given[mark] != current:
                    doubts[row.where] = STALE[row.file].fill(
                        question=row.question, where=row.where, version=current
                    )
    return now_given, doubts


def _merged(first: Correction, second: Correction, student: Student) -> Correction:
    """Two rows for one mark. The words of both count."""
    if len({first.score, second.score} - {None}) > 1:
        raise InputError(
            f"{first.file}, lines {first.line} and {second.line} give {student.id} different marks for "
            f"{first.question}. Keep one."
        )
    codes = (first.confirmed, second.confirmed)
    return replace(
        second if first.score is None else first,
        words="\n".join(dict.fromkeys(filter(None, (first.words, second.words)))),
        confirmed=max(codes, key=version(student.digest).__eq__),
    )


def _hidden_by_totals(rows: Mapping[str, Mapping[str, Correction]]) -> list[Text]:
    return [
        HIDDEN.fill(where=row.where, id=id, total=own[TOTAL].where)
        for id, own in rows.items()
        if TOTAL in own
        for row in own.values()
        if row.question != TOTAL and row.score is not None
    ]


def _withdrawn(
    given: MarkVersions, rows: Mapping[str, Mapping[str, Correction]], now_given: MarkVersions
) -> list[Text]:
    """Deleting a row undoes it, but so does saving an older copy over the file."""
    standing = {
        (id, name) for id, own in rows.items() for name, row in own.items() if row.decision is not None
    }
    standing |= {(id, question) for id, question, _ in now_given}
    gone = [f"{id} ({question} {score:g})" for id, question, score in given if (id, question) not in standing]
    return [UNDONE.fill(marks=", ".join(gone))] if gone else []


def _share_within_groups(students: Sequence[Student], rows: dict[str, dict[str, Correction]]) -> list[Text]:
    """A written answer is marked once for its group. An override is for the student that it names."""
    groups = defaultdict(list)
    for student in students:
        groups[work_of(student)].append(student.id)
    notices = []
    for members in groups.values():
        own = [row for id in members for row in rows[id].values() if row.score is not None]
        for row in own:
            others = [id for id in members if row.question not in rows[id]]
            if row.file == WRITTEN:
                for id in members:
                    mine = rows[id].get(row.question, row)
                    shared = replace(row, words=mine.words or row.words)
                    rows[id][row.question] = shared if mine.score is None else mine
            elif others:
                notices.append(ONE_MEMBER.fill(where=row.where, others=", ".join(others)))
    return notices


def _score(
    student: Student, key: Key, rows: dict[str, Correction], doubts: dict[Text, Text], late_rule: LateRule
) -> Student:
    scores = {name: row.score for name, row in rows.items() if row.score is not None}
    written = {name: score for name, score in scores.items() if rows[name].file == WRITTEN}
    questions = {
        name: _overridden(verdict, scores[name]) if name in scores else verdict
        for name, verdict in student.questions.items()
    }
    earned = sum(verdict.score for verdict in questions.values()) + sum(written.values())
    penalty = late_penalty(earned, student.late, late_rule, scores) if questions else Penalty()
    total = round_score(max(earned - penalty.points, 0)) if questions else None
    were = {name: verdict.score for name, verdict in student.questions.items()} | {TOTAL: total}
    notes = tuple(doubts[row.where] for row in rows.values() if doubts and row.where in doubts)
    settled = TOTAL in scores
    if settled:
        penalty = Penalty()
    if waits := penalty.waits and REVIEWED not in rows:
        notes += (HOW_LATE,)
    looked_at = any(row.file == OVERRIDES and row.question not in LATE_ROWS for row in rows.values())
    status = student.status
    if notes:
        status = "needs_review"
    elif settled or (questions and looked_at):
        status = "graded"
    unmarked = tuple(asked.id for asked in key.written if asked.points and asked.id not in written)
    return replace(
        student,
        status=status,
        review=rows[REVIEWED].words if REVIEWED in rows else None,
        score=round_score(scores[TOTAL]) if settled else total,
        penalty=round_score(penalty.points),
        days_late=penalty.days,
        penalty_working=penalty.working,
        penalty_waits=waits,
        notes=student.notes + notes,
        questions=questions,
        written_scores=written,
        written_items={name: row.items for name, row in rows.items() if row.items},
        written_comments={name: row.words for name, row in rows.items() if row.file == WRITTEN and row.words},
        unmarked=unmarked if questions and not settled else (),
        overrides=tuple(
            Override("" if name == TOTAL else name, score, row.words, row.where in doubts, were.get(name))
            for name, score in scores.items()
            if (row := rows[name]).file == OVERRIDES
        ),
    )


def _overridden(verdict: Verdict, score: float) -> Verdict:
    """Only `passed` has full marks. The diagnosis stays, since it is still true of the code."""
    verdict = replace(verdict, why="")
    if score >= verdict.max_score:
        return replace(verdict, score=score, status="passed")
    if verdict.status == "passed":
        return replace(verdict, score=score, status="failed", message="")
    return replace(verdict, score=score)
