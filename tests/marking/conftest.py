from dataclasses import replace

import pytest

from lstmkit import sandbox
from lstmkit.assignment import find_assignment
from lstmkit.core.execution import patience
from lstmkit.core.marking.marking import mark
from lstmkit.core.source.document import Cell, Document
from lstmkit.key_cache import load_key


@pytest.fixture(scope="session")
def key():
    return load_key(find_assignment("cell"))


@pytest.fixture(scope="session")
def workers():
    with sandbox.launcher() as launcher:
        yield launcher


class Marked:
    def __init__(self, marks):
        self.questions, self.review = marks.questions, tuple(note("en") for note in marks.review)
        self.lost = {
            name: found.status for name, found in marks.questions.items() if found.status != "passed"
        }
        self.score = sum(found.score for found in marks.questions.values())

    def __getitem__(self, name):
        return self.questions[name]

    def named(self, name):
        return {mistake.id for mistake in self.questions[name].mistakes}


@pytest.fixture(scope="session")
def marked(key, workers):
    """Marks a notebook of `before`, the reference answers but for those `without`, and then `cells`."""

    def run(*cells, before=(), without=(), key=key, lang="en", files=()):
        answers = [
            part
            for part in key.reference.split("\n\n\n")
            if not any(part.startswith((f"def {name}(", f"{name} =")) or part == name for name in without)
        ]
        sources = [*before, "\n\n\n".join(answers), *cells]
        numbered = (
            Cell(n, s.removeprefix("TEXT "), not s.startswith("TEXT ")) for n, s in enumerate(sources, 1)
        )
        return Marked(mark(Document(tuple(numbered), tuple(files)), key, workers, lang))

    return run


@pytest.fixture
def hasty_key(key, monkeypatch):
    """So that tests of endless loops are quick: an answer gets half a second, and a statement one."""
    monkeypatch.setattr(patience, "LEAST_LONG_SECONDS", 0)
    monkeypatch.setattr(patience, "STATEMENT_SECONDS", 1)
    return replace(key, questions=tuple(replace(question, seconds=0.05) for question in key.questions))
