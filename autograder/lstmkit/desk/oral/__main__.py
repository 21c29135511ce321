"""One student's oral check, for the desk's page. The desk runs this apart, and it starts the confined workers."""

from pathlib import Path
from typing import Any

from ... import sandbox
from ...grading.programs import read_program
from ..apart import Answer, answer_with
from .questions import OralQuestion, oral_questions


def oral_check(out: Path, id: str, digest: str, lang: str) -> Answer:
    key, statements = read_program(out, digest)
    with sandbox.launcher(private=[out]) as launcher:
        questions = oral_questions(key, statements, f"{key.assignment}/{id}", launcher)
    return {"questions": [_shown(question, lang) for question in questions]}


def _shown(question: OralQuestion, lang: str) -> dict[str, Any]:
    label = question.case.label
    return {
        "call": question.call,
        "case": label(lang) if label else "",
        "lines": list(question.shown_lines.items()),
        "rewrite": vars(question.rewrite),
        "question": question.words(lang),
        "answer": question.effect.answer(lang),
    }


if __name__ == "__main__":
    answer_with(oral_check)
