"""A made-up assignment and its students, without any grading."""

from dataclasses import replace

from lstmkit.core.judging.result import Verdict
from lstmkit.core.key import Key, Mistake, Question, Written
from lstmkit.core.text import Lesson, Text
from lstmkit.records import Student

LESSON = Lesson("gates", "equations", Text("The gate equations", "Persamaan gerbang"))
KEY = Key(
    "toy",
    Text("A toy", "Mainan"),
    (
        Question("first", 4, LESSON),
        Question("second", 4, LESSON),
        Question("why", 0, LESSON, choices=("a", "b")),
    ),
    (Written("essay", Text("What did you see?", "Apa yang Anda lihat?"), 2),),
    site="https://lessons.example",
)
RIGHT = Verdict("passed", 4, 4, "Right.")


def mistake(id, variant=""):
    title = Text(f"the {id} slip{variant}", f"keliru {id}")
    return Mistake(id, LESSON, title, Text("Look again.", "Lihat lagi."), variant)


def wrong(*mistakes, output_hash="", score=0):
    return Verdict("failed", score, 4, "Something is off.", mistakes, LESSON, output_hash=output_hash)


def student(name, first=RIGHT, second=RIGHT, **changes):
    graded = Student(
        id=name.lower(),
        name=name,
        source=f"{name}/toy.ipynb",
        status="graded",
        score=first.score + second.score,
        questions={"first": first, "second": second},
        digest=name,
        code={"first": f"def first(): return {name!r}"},
        page=f"feedback/{name}.html",
    )
    return replace(graded, **changes)


def unreadable(name, **changes):
    return student(name, **{"status": "unreadable", "score": None, "questions": {}, "code": {}, **changes})


def crowd(size):
    return [student(f"Student{number}") for number in range(size)]
