"""What a pool process does with one submission."""

import binascii
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import islice
from pathlib import Path

from .. import intake, sandbox
from ..core.execution.process import Launcher
from ..core.key import Key
from ..core.marking.marking import mark
from ..core.source import program
from ..core.source.document import Document
from ..core.source.written import written_answer
from ..core.text import Text
from ..records import Excerpt
from .folder import PLOTS
from .marked import MarkedSubmission
from .programs import needed_statements

MOST_PLOTS = 20
MOST_EXCERPTS = 60
LONGEST_TEXT = 20_000  # of one answer's code or words, as the report shows it

NEARBY = Text("[Found nearby, in a text cell or a comment: {name} itself is empty.]")
CUT_SHORT = Text("(the rest is in the submitted file)")


@contextmanager
def open_marker(
    key: Key, lang: str, folder: Path, confined: bool, private: tuple[Path, ...]
) -> Iterator[Callable[[intake.Submission], Iterator[MarkedSubmission]]]:
    with sandbox.launcher(confined, private=private) as launcher:
        yield partial(_mark, key, lang, folder, launcher)


def _mark(
    key: Key, lang: str, folder: Path, launcher: Launcher, submission: intake.Submission
) -> Iterator[MarkedSubmission]:
    reading = intake.read(submission, key)
    problem = intake.explained(reading.problem) if reading.problem else None
    read = MarkedSubmission(
        reading.source, reading.digest, reading.identity, problem, reading.notes, reading.skipped
    )
    yield read  # should the rest fail, this still says whose work it was
    if (document := reading.document) is not None:
        marks = mark(document, key, launcher, lang)
        yield replace(
            read,
            notes=(*read.notes, *marks.review),
            questions=marks.questions,
            code={name: _shorten(code, lang) for name, code in program.answers(document, key).items()},
            statements=needed_statements(document, key),
            written=_written(document, key, lang),
            plots=_save_plots(document, folder) if key.written else (),
            excerpts=tuple(islice(_excerpts(reading, document, marks.misplaced, key, lang), MOST_EXCERPTS)),
        )


def _excerpts(
    reading: intake.Reading, document: Document, misplaced: Sequence[str], key: Key, lang: str
) -> Iterator[Excerpt]:
    for name in misplaced:
        for cell in document.cells:
            # In a cell that is run, a definition at the margin is the skeleton's own.
            margin = r"[ \t#]+" if cell.is_code and not cell.source.lstrip().startswith("%%") else ".*"
            if re.search(rf"^{margin}\b(def +{name}\b|{name} *=(?!=))", cell.source, re.M):
                yield Excerpt(name, _shorten(cell.source, lang), reading.source, cell.number)
    graded = program.answers(document, key) | _written(document, key, lang) if reading.others else {}
    for path, other in reading.others:
        theirs = program.answers(other, key) | _written(other, key, lang)
        for name in graded | theirs:
            if theirs.get(name) != graded.get(name):
                yield Excerpt(name, _shorten(theirs.get(name, ""), lang), path)


def _written(document: Document, key: Key, lang: str) -> dict[str, str]:
    asked = [question.id for question in key.written]
    answers = {name: written_answer(document, name, asked) for name in asked}
    return {
        name: _shorten(f"{NEARBY(lang, name=name)}\n{answer.text}" if answer.nearby else answer.text, lang)
        for name, answer in answers.items()
        if answer.text
    }


def _shorten(text: str, lang: str) -> str:
    if len(text) > LONGEST_TEXT:
        text = f"{text[:LONGEST_TEXT]}\n… {CUT_SHORT(lang)}"
    return text.encode(errors="replace").decode()  # a literal can spell half of a surrogate pair


def _save_plots(document: Document, folder: Path) -> tuple[str, ...]:
    """Each plot is named by its content, so the plots that a class shares are stored once."""
    names = []
    for image in list(dict.fromkeys(image for cell in document.cells for image in cell.images))[-MOST_PLOTS:]:
        with suppress(ValueError):  # a damaged plot costs nothing
            data = binascii.a2b_base64(image)
            path = folder / PLOTS / f"{sha256(data).hexdigest()[:32]}.png"
            if not path.exists() or path.stat().st_size != len(data):
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(data)
            names.append(f"{PLOTS}/{path.name}")
    return tuple(names)
