"""`lstmkit grade` for a quiz: from a file of answers to an ordinary results folder."""

import json
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from ..core.errors import InputError
from ..core.key import Key, Question
from ..core.text import Text
from ..grading import MarkedClass, Settings, settle_class
from ..grading.folder import check_inputs, recover
from ..grading.settings import read_settings
from ..intake.people import Person
from ..lms.gradebook import Gradebook
from ..records import Results, Student, name_and_id
from ..report import leads_of
from ..sheets import sheet_text
from . import is_quiz_folder
from .kinds import KINDS
from .neighbours import Neighbours
from .record import QUIZ, Quiz, read_quiz
from .roster import names_conflict
from .scripts import Script, is_table, parse_answers, read_scripts
from .source import Source, identity, inputs_digest, write_source
from .verdicts import mark_item, unanswered

ASSIGNMENT = "quiz"  # what every quiz is called in its results

ABSENT = Text("No answers, and so no mark, for: {students}.")
OTHER_NAME = Text(
    "The gradebook's row for this student number has the name {name}. Check that it is the same person."
)


def grade_quiz(
    folder: Path,
    answers: Path,
    out: Path,
    settings: Settings,
    forget: bool = False,
    may_be_empty: bool = False,
) -> Results:
    if answers.is_dir():
        raise InputError(f"{answers} is a folder. Give the answer table, or Moodle's Responses file.")
    if is_quiz_folder(out):
        raise InputError(f"{out} holds a quiz. Give the marks a folder of their own.")
    quiz = read_quiz(folder)
    is_elsewhere = is_quiz_folder(answers.parent) and not answers.parent.samefile(folder)
    if is_elsewhere and read_quiz(answers.parent).seed != quiz.seed:
        raise InputError(
            f"{answers} is in the folder of another quiz, whose numbers are not those of {folder}."
        )
    check_inputs(out, [answers, *(Path(file.path) for file in settings.files)])
    settings = _settings_for(quiz, settings, out, forget)

    text = sheet_text(answers)
    sheet = parse_answers(answers, text, quiz)
    scripts, notices = read_scripts(sheet, quiz)
    if not scripts and not may_be_empty:
        advice = f" To enter the papers, run `lstmkit review {folder}`." if is_table(sheet, quiz) else ""
        raise InputError(f"{answers} holds no answers yet.{advice}")
    neighbours = {kind: Neighbours(kind, quiz) for kind in quiz.points}
    people = tuple(_person(script, settings.books) for script in scripts)
    lang = settings.course.lang
    students = tuple(
        _student(script, person, quiz, neighbours, answers.name, lang)
        for script, person in zip(scripts, people, strict=True)
    )
    questions = tuple(Question(kind, points, KINDS[kind].lesson) for kind, points in quiz.points.items())
    key = Key(ASSIGNMENT, QUIZ, questions, site=settings.course.site)
    notices += [*settings.outdated(), *_absent(quiz, scripts)]
    # Sharing a mistake on different numbers is no sign of copying, so the report compares nobody.
    leads = leads_of((), key, lang, similarity=False)
    marked = MarkedClass(key, students, settings, people, notices=tuple(notices), leads=leads)
    source = Source(folder, answers, identity(quiz), inputs_digest(quiz, text), is_table(sheet, quiz))
    return settle_class(marked, out, lambda new: write_source(source, out, new))


def _settings_for(quiz: Quiz, given: Settings, out: Path, forget: bool) -> Settings:
    settings = given
    if not forget:
        recover(out)
        settings = given.over(read_settings(out))
    settings = replace(settings, lang=settings.lang or quiz.lang, similarity=False)
    if ASSIGNMENT in settings.course.schemes:
        raise InputError(
            f"{settings.course.path}: [quiz] would have no effect. Set its points with `lstmkit quiz --item`."
        )
    return settings


def _student(
    script: Script, person: Person, quiz: Quiz, neighbours: dict[str, Neighbours], file: str, lang: str
) -> Student:
    verdicts = {kind: unanswered(points, lang) for kind, points in quiz.points.items()}
    notes = [*script.notes, *person.notes]
    for kind, answered in script.answers.items():
        marked = mark_item(answered, quiz.points[kind], lang)
        verdicts[kind] = marked.verdict
        notes += filter(None, [neighbours[kind].lead(answered.item, marked.written), *marked.doubts.values()])
    work = {kind: (answered.code, answered.entries) for kind, answered in script.answers.items()}
    return Student(
        script.owner.id,
        script.owner.name,
        f"{file}:{script.line}",
        "needs_review" if notes else "graded",
        score=None,
        notes=tuple(dict.fromkeys(notes)),
        questions=verdicts,
        student_number="" if "@" in script.owner.id else script.owner.id,
        number_in_doubt=person.number_in_doubt,
        numbers=script.owner.numbers,
        digest=sha256(json.dumps(work, sort_keys=True).encode()).hexdigest(),
    )


def _person(script: Script, books: Sequence[Gradebook]) -> Person:
    """With their row in a gradebook: by a number, or else by a name that nobody shares."""
    owner = script.owner
    person = Person(owner.id, owner.name, owner.id)
    numbered = (book.with_number(number) for number in (owner.id, *owner.numbers) for book in books)
    if row := next(filter(None, numbered), None):
        person = replace(person, row=row)
        if names_conflict(row.name, owner.name):
            return person.doubted(OTHER_NAME.fill(name=row.name))
        return person
    named = [row for book in books for row in book.all_named(owner.name)]
    if len(named) == 1 and not any(number.isdecimal() for number in named[0].numbers):
        return replace(person, row=named[0], by_name=True)
    return person


def _absent(quiz: Quiz, scripts: Sequence[Script]) -> list[Text]:
    present = {script.owner.id for script in scripts}
    absent = [name_and_id(owner.name, owner.id) for owner in quiz.owners if owner.id not in present]
    return [ABSENT.fill(students=", ".join(absent))] if absent else []
