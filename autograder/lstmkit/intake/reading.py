"""Finds the one file to grade in a submission, and accounts for the others."""

import ast
import re
from dataclasses import dataclass, replace

from ..core.document import EMPTY, PROSE, Document, Unreadable
from ..core.identity import Identity, identity
from ..core.key import Key
from ..core.program import answers
from ..core.text import Text
from ..records import SkippedFile
from .companions import Companions, gather
from .contents import Candidate, Contents, PastLimit
from .files import Entry
from .layouts import Submission
from .names import ARCHIVE, CODE, is_note, is_report, stem

MAX_CANDIDATES = 50
MAX_AUTHORS = 2  # a student may keep a friend's file, but more than this is a class

NO_CODE = Text("holds no notebook or script", "tidak berisi notebook atau skrip")
TOO_MANY_ANSWERS = Text(
    f"holds more than the limit of {MAX_CANDIDATES} files of answers",
    f"melebihi batas {MAX_CANDIDATES} berkas jawaban",
)
A_CLASS = Text(
    "holds the work of several students, so it must be graded by itself",
    "berisi pekerjaan beberapa mahasiswa, sehingga harus dinilai tersendiri",
)


@dataclass(frozen=True)
class Reading:
    source: str
    document: Document | None = None
    problem: Unreadable | None = None  # why there is no document
    digest: str = ""
    identity: Identity = Identity()
    notes: tuple[str, ...] = ()  # each asks for review
    skipped: tuple[SkippedFile, ...] = ()


def read(submission: Submission, key: Key) -> Reading:
    """The file to grade or, if there is none, the reason."""
    contents = Contents(key)
    try:
        contents.add(submission.entries)
        return _choose(submission, contents)
    except PastLimit as limit:
        problem = Unreadable(submission.path, limit.args[0])
        skipped = tuple(entry.skipped("in a submission that was refused") for entry in submission.entries)
        return Reading(submission.path, problem=problem, skipped=skipped[len(skipped) == 1 :])


def _choose(submission: Submission, contents: Contents) -> Reading:
    relevant = [candidate for candidate in contents.candidates if candidate.mentions] or contents.candidates[
        :1
    ]
    if len(relevant) > MAX_CANDIDATES:
        raise PastLimit(TOO_MANY_ANSWERS)
    attempts = sorted(
        (pair for pair in contents.failures if _is_attempt(*pair)), key=lambda pair: not _is_lost(*pair)
    )
    # Parsing is the costly part, and most submissions leave nothing to decide.
    contested = len(relevant) > 1 or bool(attempts)
    answered = {c.file: _answers(c.document, contents.key) if contested else {} for c in relevant}
    ranked = sorted(relevant, key=lambda c: _rank(c, len(answered[c.file])), reverse=True)
    typed = [found for c in ranked if (found := identity(c.document)) != Identity()]
    if not submission.accounts and len({found.numbers for found in typed if found.numbers}) > MAX_AUTHORS:
        raise PastLimit(A_CLASS)
    author = typed[0] if typed else Identity()

    # An untouched skeleton beside a PDF or a broken notebook is not the answer, and must not earn a 0.
    if not ranked or (attempts and not answered[ranked[0].file]):
        problem = _problem(submission, attempts or contents.failures)
        skipped = _others(contents, problem.name, answered)
        return Reading(
            problem.name, None, problem, contents.digests.get(problem.name, ""), author, (), skipped
        )

    best, *rest = ranked
    notes = [f"{problem} Another file was graded." for file, problem in attempts if _is_lost(file, problem)]
    if rivals := [c.file.path for c in rest if answered[c.file] not in ({}, answered[best.file])]:
        notes.append(
            f"Different answers are in {', '.join(rivals)}. Graded {best.file.path}, by the rule: "
            "most questions answered, then a notebook, then the outermost folder, then the later name."
        )
    if not best.mentions:
        notes.append(f"{best.file.path} names none of this assignment's questions. It may be the wrong file.")
    skipped = _others(contents, best.file.path, answered, best.file)
    document = best.document
    if len(best.folder) > 1:
        renamed = submission.lms == "canvas" and best.file in submission.entries
        companions = gather(best.file, best.folder, contents.unzipped, contents.key, renamed)
        document = replace(document, files=tuple(sorted(companions.files.items())))
        skipped = _with_companions(
            skipped, companions, best.file.path, {f.path for f in answered if answered[f]}
        )
    return Reading(best.file.path, document, None, best.digest, author, tuple(notes), skipped)


def _rank(candidate: Candidate, answered: int) -> tuple[int, bool, int, str]:
    file = candidate.file
    return (
        answered,
        any(cell.number for cell in candidate.document.cells),
        -file.path.count("/"),
        stem(file).lower(),
    )


def _answers(document: Document, key: Key) -> dict[str, str]:
    """Each answer, without its comments and layout."""
    return {question: _syntax(code) for question, code in answers(document, key).items()}


def _syntax(code: str) -> str:
    try:
        return ast.dump(ast.parse(code))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return re.sub(r"\s+", " ", code)


def _is_attempt(file: Entry, problem: Unreadable) -> bool:
    return _is_lost(file, problem) or bool(CODE.search(file.name) or is_report(file))


def _is_lost(file: Entry, problem: Unreadable) -> bool:
    """Whether a file that could not be read may hold answers."""
    named = CODE.search(file.name) or ARCHIVE.search(file.name) or not ("." in file.name or is_note(file))
    return bool(named) and problem.cause not in (EMPTY, PROSE) and not is_report(file)


def _problem(submission: Submission, failures: list[tuple[Entry, Unreadable]]) -> Unreadable:
    if failures and (_is_attempt(*failures[0]) or failures[0][0] in submission.entries):
        return failures[0][1]
    return Unreadable(submission.path, NO_CODE)


def _others(
    contents: Contents, source: str, answered: dict[Entry, dict[str, str]], graded: Entry | None = None
) -> tuple[SkippedFile, ...]:
    def reason(file: Entry) -> str:
        if not (graded and answered.get(file)):
            return "answers no question"
        which = "the same" if answered[file] == answered[graded] else "other"
        return f"has {which} answers; {source} was graded"

    return (
        *(c.file.skipped(reason(c.file)) for c in contents.candidates if c.file is not graded),
        *(file.skipped(problem.cause.en) for file, problem in contents.failures if problem.name != source),
        *contents.skipped,
    )


def _with_companions(
    skipped: tuple[SkippedFile, ...], companions: Companions, source: str, answering: set[str]
) -> tuple[SkippedFile, ...]:
    """Says which files the graded one can use. Of a file with answers, it matters more that they differ."""
    provided = dict.fromkeys(companions.provided, f"provided to {source}, whose code can use it")
    reasons = {path: why for path, why in (companions.left_out | provided).items() if path not in answering}
    listed = tuple(SkippedFile(file.path, reasons.pop(file.path, file.reason)) for file in skipped)
    return (*listed, *(SkippedFile(*unlisted) for unlisted in sorted(reasons.items())))
