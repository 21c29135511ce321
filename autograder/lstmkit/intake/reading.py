"""Finds the one file to grade in a submission, and accounts for the others."""

from dataclasses import dataclass, replace

from ..core.key import Key
from ..core.source.document import EMPTY, PROSE, Document, Unreadable
from ..core.source.identity import Identity, identity
from ..core.text import Text, joined
from ..records import SkippedFile
from . import rivals
from .assignments import UNKNOWN
from .companions import Companions, gather
from .contents import Candidate, Contents, PastLimit
from .files import Entry
from .layouts import Submission
from .names import ARCHIVE, CODE, is_note, is_report
from .rivals import Answered

MAX_CANDIDATES = 50
MAX_AUTHORS = 2  # a student may keep a friend's file, but more than this is a class

NO_CODE = Text("holds no notebook or script")
TOO_MANY_ANSWERS = Text("holds more than the limit of {most} files of answers").fill(most=MAX_CANDIDATES)
THEIRS = Text("is another assignment's work: {theirs}, not {ours}")
NOT_OURS = Text("is another assignment's work: its questions are not those of {ours}")
A_CLASS = Text("holds the work of several students, so it must be graded by itself")
REFUSED = Text("in a submission that was refused")
UNANSWERING = Text("answers no question")
SAME_ANSWERS = Text("has the same answers; {source} was graded")
OTHER_ANSWERS = Text("has other answers; {source} was graded")
PROVIDED = Text("provided to {source}, whose code can use it")
ANOTHER_GRADED = Text("{problem} Another file was graded.")
WRONG_FILE = Text("{source} names none of this assignment's questions. It may be the wrong file.")
BLANK_BESIDE_STRAY = Text("{source} answers nothing, and {problem}")


@dataclass(frozen=True)
class Reading:
    source: str
    document: Document | None = None
    problem: Unreadable | None = None  # why there is no document
    digest: str = ""
    identity: Identity = Identity()
    notes: tuple[Text, ...] = ()  # each asks for review
    skipped: tuple[SkippedFile, ...] = ()
    others: tuple[tuple[str, Document], ...] = ()  # the other files with answers, if there is a doubt


def read(submission: Submission, key: Key) -> Reading:
    """The file to grade or, if there is none, the reason."""
    contents = Contents(key)
    try:
        contents.add(submission.entries)
        return _choose(submission, contents)
    except PastLimit as limit:
        problem = Unreadable(submission.path, limit.args[0])
        skipped = tuple(entry.skipped(REFUSED) for entry in submission.entries)
        return Reading(submission.path, problem=problem, skipped=skipped if len(skipped) > 1 else ())


def explained(problem: Unreadable) -> Text:
    return joined([problem.name, " ", problem.cause, "."], "")


def _choose(submission: Submission, contents: Contents) -> Reading:
    key = contents.key
    ours, strays = rivals.own_and_strays(contents.candidates, key)
    relevant = [candidate for candidate in ours if candidate.mentions]
    if not relevant and not strays:
        relevant = ours[:1]  # graded all the same, with a note
    if len(relevant) > MAX_CANDIDATES:
        raise PastLimit(TOO_MANY_ANSWERS)
    attempts = [problem for file, problem in contents.failures if _is_attempt(file, problem)]
    lost = [problem for file, problem in contents.failures if _is_lost(file, problem)]
    if len(contents.candidates) > 1 or attempts:
        answered = rivals.answers_of(relevant, key)
    else:  # as in most submissions, there is nothing to decide, and parsing is costly
        answered = {candidate.file: {} for candidate in relevant}
    ranked = sorted(relevant, key=lambda candidate: rivals.rank(candidate, answered), reverse=True)
    author = _author(submission, ranked or strays)

    if not ranked:
        causes = lost or [_misplaced(stray, key) for stray in strays] or attempts
        problem = causes[0] if causes else _no_code(submission, contents.failures)
        return _unreadable(problem, author, contents, answered)
    best = ranked[0]
    # An untouched skeleton beside a PDF or a broken notebook is not the answer, and must not earn a 0.
    if attempts and not answered[best.file]:
        return _unreadable((lost or attempts)[0], author, contents, answered)

    source = best.file.path
    notes = [ANOTHER_GRADED.fill(problem=explained(problem)) for problem in lost]
    notes += rivals.doubts(best, [other for other in ours if other is not best], answered, key)
    if not best.mentions:
        notes.append(WRONG_FILE.fill(source=source))
    if strays and not answered[best.file]:
        notes.append(BLANK_BESIDE_STRAY.fill(source=source, problem=explained(_misplaced(strays[0], key))))
    reading = Reading(
        source,
        best.document,
        digest=best.digest,
        identity=author,
        notes=tuple(notes),
        skipped=_skipped(contents, source, answered, graded=best.file),
        others=tuple((other.file.path, other.document) for other in ranked[1:]) if notes else (),
    )
    if len(best.folder) == 1:
        return reading
    renamed = submission.layout.numbers_reuploads and best.file in submission.entries
    companions = gather(best.file, best.folder, contents.unzipped, key, renamed)
    return replace(
        reading,
        document=replace(best.document, files=tuple(sorted(companions.files.items()))),
        skipped=_with_companions(reading.skipped, companions, source, answered),
    )


def _unreadable(problem: Unreadable, author: Identity, contents: Contents, answered: Answered) -> Reading:
    return Reading(
        problem.name,
        problem=problem,
        digest=contents.digests.get(problem.name, ""),
        identity=author,
        skipped=_skipped(contents, problem.name, answered),
    )


def _author(submission: Submission, ranked: list[Candidate]) -> Identity:
    """As typed in the best file that has a name or a number."""
    identities = [identity(candidate.document) for candidate in ranked]
    authors = {typed.numbers for typed in identities if typed.numbers}
    if not submission.accounts and len(authors) > MAX_AUTHORS:
        raise PastLimit(A_CLASS)
    return next((typed for typed in identities if typed != Identity()), Identity())


def _misplaced(stray: Candidate, key: Key) -> Unreadable:
    cause = NOT_OURS if stray.other_assignment == UNKNOWN else THEIRS
    return Unreadable(stray.file.path, cause.fill(ours=key.assignment, theirs=stray.other_assignment))


def _is_attempt(file: Entry, problem: Unreadable) -> bool:
    """Whether a file that could not be read was meant as the work, even if it is empty or a report."""
    return _is_lost(file, problem) or bool(CODE.search(file.name) or is_report(file))


def _is_lost(file: Entry, problem: Unreadable) -> bool:
    """Whether a file that could not be read may hold answers."""
    if problem.cause in (EMPTY, PROSE) or is_report(file):
        return False
    lost_its_extension = "." not in file.name and not is_note(file)
    return bool(CODE.search(file.name) or ARCHIVE.search(file.name) or lost_its_extension)


def _no_code(submission: Submission, failures: list[tuple[Entry, Unreadable]]) -> Unreadable:
    if failures and failures[0][0] in submission.entries:
        return failures[0][1]
    return Unreadable(submission.path, NO_CODE)


def _skipped(
    contents: Contents, source: str, answered: Answered, graded: Entry | None = None
) -> tuple[SkippedFile, ...]:
    """Every file but `source`, with the reason why it was not graded."""

    def reason(candidate: Candidate) -> Text:
        file = candidate.file
        if candidate.other_assignment:
            return _misplaced(candidate, contents.key).cause
        if not (graded and answered.get(file)):
            return UNANSWERING
        return (SAME_ANSWERS if answered[file] == answered[graded] else OTHER_ANSWERS).fill(source=source)

    if graded:  # not by its path, which two members of a zip can share
        others = [candidate for candidate in contents.candidates if candidate.file != graded]
    else:
        others = [candidate for candidate in contents.candidates if candidate.file.path != source]
    return (
        *(candidate.file.skipped(reason(candidate)) for candidate in others),
        *(file.skipped(problem.cause) for file, problem in contents.failures if problem.name != source),
        *contents.skipped,
    )


def _with_companions(
    skipped: tuple[SkippedFile, ...], companions: Companions, source: str, answered: Answered
) -> tuple[SkippedFile, ...]:
    """Says which files the graded one can use. Of a file with answers, it matters more that they differ."""
    answering = {file.path for file, answers in answered.items() if answers}
    provided = dict.fromkeys(companions.provided, PROVIDED.fill(source=source))
    reasons = {path: why for path, why in (companions.left_out | provided).items() if path not in answering}
    listed = [SkippedFile(file.path, reasons.pop(file.path, file.reason)) for file in skipped]
    unlisted = [SkippedFile(path, reasons[path]) for path in sorted(reasons)]
    return (*listed, *unlisted)
