"""Run `pytest` in this folder. It checks the notebook or the script, whichever you answered in last."""

from pathlib import Path

import pytest
from lstmcheck.errors import InputError
from lstmcheck.execution.unconfined import PlainLauncher
from lstmcheck.feedback import render
from lstmcheck.judging.result import Marks
from lstmcheck.marking import marking
from lstmcheck.student import handin
from lstmcheck.student.bundle import language, public_key

KEY, LANG = public_key(), language()
WORK = handin.latest_work(Path(__file__).parent, KEY)


@pytest.fixture(scope="module", params=[WORK], ids=[WORK.name if WORK else KEY.assignment])
def marks(request: pytest.FixtureRequest) -> Marks:
    try:
        return marking.mark(handin.read_file(request.param, KEY, LANG), KEY, PlainLauncher(), LANG)
    except InputError as error:
        pytest.exit(str(error), returncode=1)


@pytest.mark.parametrize("question", [question.id for question in KEY.questions if not question.dropped])
def test_answer(marks: Marks, question: str) -> None:
    verdict = marks.questions[question]
    if verdict.status != "passed":
        pytest.fail(render.as_text(question, verdict, KEY.site, LANG), pytrace=False)
