"""Finds the file that a student will hand in, and checks it as the TA's grader will read it."""

import inspect
import json
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..execution.live import kernel_history
from ..execution.patience import Patience
from ..execution.unconfined import PlainLauncher
from ..judging.result import Marks, Verdict
from ..key import Key
from ..marking.marking import check, mark
from ..source.document import Document, Unreadable, read_document
from ..source.identity import identity
from ..source.program import answers
from ..source.statements import statements
from ..source.written import written_answer
from ..text import Text
from .companions import with_companions

# Where Python, VS Code and Jupyter each leave the path of what is running.
PATH_VARIABLES = ("__vsc_ipynb_file__", "__file__", "__session__")
COLAB_SECONDS = 10

NOT_FOUND = Text(
    'Your file was not found. Save it, then run: grader.check_submission("path/to/{name}.ipynb")'
)
THE_KERNEL = Text("what is running now")
KERNEL_ONLY = Text(
    "Your file cannot be read from here, so only the running kernel was checked. "
    'Choose "Restart and Run All", and save, before you hand in.'
)
GUESSED = Text(
    "It is not known which file is running, so {name} was a guess. To check another, run: "
    'grader.check_submission("path/to/file.ipynb")'
)
COMPANIONS = Text("If your answers need these files, hand them in too: {names}.")
THIS_NOTEBOOK = Text("this notebook")
HEADING = Text("Checked {name}: {passed} of {total} questions pass their check.")
OUT_OF_STEP = Text(
    "The file differs from what is running now, in: {names}. Only the file is marked. "
    'Choose "Restart and Run All", save, and run this cell again.'
)
WRONG = Text("Not right yet: {names}.")
WAITING = Text(
    "These wait for the helper in brackets, and can be checked once it passes: {names}. A helper's mistake costs marks only once."
)
UNANSWERED = Text("Not answered yet: {names}.")
MISPLACED = Text(
    "An answer counts only as code: not in a text cell, commented out or indented. Look at: {names}."
)
NO_NUMBER = Text("Your student number is missing: fill in STUDENT_ID at the top.")
NO_NAME = Text("Your name is missing: fill in NAME at the top.")
READY = Text(
    "Ready to hand in, as {name} ({numbers}). Hidden cases and multiple-choice answers are marked later."
)


@dataclass(frozen=True)
class Review:
    heading: str
    wrong: dict[str, Verdict]
    advice: tuple[str, ...]  # what is still to do, or else that the file is ready


@dataclass(frozen=True)
class Submission:
    name: str
    document: Document
    is_guess: bool = False


def review(namespace: dict[str, Any], key: Key, lang: str, path: str | Path | None = None) -> Review:
    if saved := _submission(namespace, key, lang, path):
        name, document = saved.name, saved.document
        # Searching every wrong answer for its line would be slow, and each one's own check does that.
        marks = mark(document, key, PlainLauncher(), lang, Patience(search_work=0))
    else:
        name, document = THE_KERNEL(lang), kernel_history()
        marks = Marks({q.id: check(namespace, key, q.id, lang) for q in key.questions if not q.dropped})
    passed = sum(verdict.status == "passed" for verdict in marks.questions.values())
    heading = HEADING(lang, name=name, passed=passed, total=len(marks.questions))
    failing = {id: one for id, one in marks.questions.items() if one.status not in ("passed", "missing")}
    wrong = {id: verdict for id, verdict in failing.items() if not verdict.helped_by}

    lists = {
        OUT_OF_STEP: _out_of_step(namespace, document, key),
        WRONG: list(wrong),
        WAITING: [f"{id} ({helper})" for id, verdict in failing.items() for helper in verdict.helped_by],
        UNANSWERED: _unanswered(marks, document, key),
        MISPLACED: list(marks.misplaced),
    }
    to_do = [text(lang, names=", ".join(names)) for text, names in lists.items() if names]
    author = identity(document)
    if not author.numbers:
        to_do.append(NO_NUMBER(lang))
    if not author.name:
        to_do.append(NO_NAME(lang))
    if not saved:
        to_do.append(KERNEL_ONLY(lang))

    advice = [f"- {line}" for line in to_do]
    if not to_do:
        advice.append(READY(lang, name=author.name, numbers=", ".join(author.numbers)))
    if saved and saved.is_guess:
        advice.append(GUESSED(lang, name=name))
    if document.files:
        advice.append(COMPANIONS(lang, names=", ".join(name for name, _ in document.files)))
    return Review(heading, wrong, tuple(advice))


def latest_work(folder: Path, key: Key) -> Path | None:
    """Of the assignment's files in `folder`, renamed or not, the last saved that has answers."""
    return next(iter(_candidates(folder, key, (".ipynb", ".py"))), None)


def _unanswered(marks: Marks, document: Document, key: Key) -> list[str]:
    missing = [id for id, verdict in marks.questions.items() if verdict.status == "missing"]
    written = [asked.id for asked in key.written]
    return missing + [id for id in written if not written_answer(document, id, written).text]


def _candidates(folder: Path, key: Key, suffixes: tuple[str, ...]) -> list[Path]:
    """Those with answers first, and then the last saved."""
    ranks = {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() not in suffixes or path.name.startswith(".") or not path.is_file():
            continue
        data = path.read_bytes()
        if path.stem == key.assignment or b"grader.check_submission(" in data:
            ranks[path] = (_is_changed(path.name, data, key), path.stat().st_mtime_ns)
    return sorted(ranks, key=ranks.__getitem__, reverse=True)


def read_file(path: Path | None, key: Key, lang: str) -> Document:
    if path is None or not path.is_file():
        raise InputError(NOT_FOUND(lang, name=key.assignment))
    try:
        document = read_document(path.name, path.read_bytes())
    except Unreadable as error:
        raise InputError(error.explain(lang)) from None
    return with_companions(document, path, key)


def _is_changed(name: str, data: bytes, key: Key) -> bool:
    try:
        return bool(answers(read_document(name, data), key))
    except Unreadable:
        return True  # the student needs to hear of this, not of another file


def _submission(namespace: dict[str, Any], key: Key, lang: str, path: str | Path | None) -> Submission | None:
    """None in a Colab kernel whose page is not Colab's own, such as VS Code."""
    if path is None and "google.colab" in sys.modules and "__file__" not in namespace:
        # Colab keeps no file beside the kernel, but its page sends the notebook when asked.
        request = import_module("google.colab._message").blocking_request
        reply = request("get_ipynb", request="", timeout_sec=COLAB_SECONDS)
        if not reply:
            return None
        document = read_document("colab.ipynb", json.dumps(reply["ipynb"]).encode())
        return Submission(THIS_NOTEBOOK(lang), with_companions(document, Path("colab.ipynb"), key))
    file, is_guess = (Path(path), False) if path else _running_file(namespace, key)
    return Submission(file.name if file else "", read_file(file, key, lang), is_guess)


def _running_file(namespace: dict[str, Any], key: Key) -> tuple[Path | None, bool]:
    """The file, and whether it is a guess."""
    for variable in PATH_VARIABLES:
        named = Path(str(namespace.get(variable, "")))
        # Jupyter may give the path from its own root, while the kernel runs in the notebook's folder.
        for path in (named, Path(named.name)):
            if path.is_file():
                return path, False
    # A notebook that was renamed while it ran still has its old name there.
    was_renamed = any(namespace.get(variable) for variable in PATH_VARIABLES)
    found = _candidates(Path.cwd(), key, (".ipynb",))
    return next(iter(found), None), was_renamed or len(found) > 1


def _out_of_step(namespace: dict[str, Any], document: Document, key: Key) -> list[str]:
    """The answers and helpers that the running session has in another form than the file."""
    saved = _squeeze("".join(cell.source for cell in document.cells if cell.is_code))
    asked = {"NAME", "STUDENT_ID", *(q.id for q in key.questions), *(w.id for w in key.written)}
    last_run = {name: found.source for found in statements(kernel_history()) for name in found.binds}
    names = []
    for name, value in list(namespace.items()):
        if inspect.isfunction(value) and value.__globals__ is namespace:
            headers = [f"def{name}("]
        elif isinstance(value, type):
            headers = [f"class{name}(", f"class{name}:"]
        elif isinstance(value, str):
            headers = []
        else:
            continue
        if name in asked or any(header in saved for header in headers):
            # `inspect` finds no source for a notebook's classes, so they are compared as they were last run.
            running = _source(value) if inspect.isfunction(value) else last_run.get(name, "")
            if _squeeze(running) not in saved:
                names.append(name)
    return names


def _source(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except OSError:
        return ""  # made by `exec` or under a magic, so there is nothing to compare


def _squeeze(code: str) -> str:
    return "".join(code.split())
