"""A class's automatic marks, before any correction, and how a results folder keeps them."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

from ..core.errors import InputError
from ..core.judging.result import Verdict
from ..core.key import Key, Question
from ..core.key.codec import decode, encode
from ..core.source.identity import Identity
from ..core.text import Text
from ..intake import Person
from ..records import Absentee, Excerpt, SkippedFile, Student
from .folder import MARKED, RESULTS
from .settings import Settings, read_settings


@dataclass(frozen=True)
class MarkedSubmission:
    """All that is kept of a submission. The file itself stays behind, so a class fits in memory."""

    source: str
    digest: str = ""
    identity: Identity = Identity()
    problem: Text | None = None  # why it is unreadable
    notes: tuple[Text, ...] = ()  # each asks for review
    skipped: tuple[SkippedFile, ...] = ()
    questions: dict[str, Verdict] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    plots: tuple[str, ...] = ()
    excerpts: tuple[Excerpt, ...] = ()
    failure: Text | None = None  # of the grader
    statements: tuple[str, ...] = ()  # that the answers need


@dataclass(frozen=True)
class MarkedClass:
    """All that settling needs, besides the TAs' sheets."""

    key: Key
    students: tuple[Student, ...]  # their scores and pages are not read
    settings: Settings = field(default_factory=Settings)
    people: tuple[Person, ...] = ()  # by the students' ids; each leads to a row of a gradebook
    skipped: tuple[SkippedFile, ...] = ()
    notices: tuple[Text, ...] = ()
    leads: dict[str, Any] | None = None  # found when the class is first settled
    conditions: str = ""  # a digest of the key, the engine and the machine that marked it
    reusable: dict[str, MarkedSubmission] = field(default_factory=dict)  # by a digest of the files
    absent: tuple[Absentee, ...] = ()  # found when the class is first settled


Work = TypeVar("Work", Student, MarkedSubmission)


def write_marked(marked: MarkedClass, folder: Path) -> None:
    """The settings have a file of their own, which outlives a change in these records."""
    numbers: dict[object, int] = {}
    bare = replace(marked, key=_outline(marked.key), settings=Settings())
    numbered = _with_answers(bare, lambda value: numbers.setdefault(value, len(numbers)))
    data = encode([list(numbers), [getattr(numbered, name) for name in _STORED]])
    (folder / MARKED).write_bytes(_layout() + zlib.compress(data, 1))


def read_marked(out: Path) -> MarkedClass:
    if not (out / RESULTS).exists():
        raise InputError(f"{out} is not a results folder. Give the --out of `lstmkit grade`.")
    try:
        stored = (out / MARKED).read_bytes()
        if stored.startswith(_layout()):
            data = zlib.decompress(stored.removeprefix(_layout()))
            answers, values = decode(data, _records(), max_json=len(data))
            marked = MarkedClass(**dict(zip(_STORED, values, strict=True)), settings=read_settings(out))
            return _with_answers(marked, answers.__getitem__)
        state = "was written by another version of lstmkit"
    except FileNotFoundError:
        state = f"has no {MARKED}, as when an earlier lstmkit wrote it"
    except (zlib.error, ValueError):
        state = f"has a damaged {MARKED}"
    raise InputError(f"{out} {state}. Grade into it once more, which keeps your marks and comments.")


_STORED = [one.name for one in fields(MarkedClass) if one.name != "settings"]


def _outline(key: Key) -> Key:
    """No case and no reference answer: a results folder is passed around."""
    questions = tuple(
        Question(q.id, q.points, q.lesson, choices=q.choices, is_number=q.is_number, dropped=q.dropped)
        for q in key.questions
    )
    return Key(key.assignment, key.title, questions, key.written, site=key.site, slip_cost=key.slip_cost)


def _with_answers(marked: MarkedClass, change: Callable[[Any], Any]) -> MarkedClass:
    """Much of a class has the same verdicts and code, so the file has each once, and numbers in their place."""

    def changed(work: Work) -> Work:
        return replace(
            work,
            questions={name: change(verdict) for name, verdict in work.questions.items()},
            code={name: change(code) for name, code in work.code.items()},
            written={name: change(answer) for name, answer in work.written.items()},
        )

    reusable = {digest: changed(submission) for digest, submission in marked.reusable.items()}
    return replace(marked, students=tuple(map(changed, marked.students)), reusable=reusable)


@cache
def _records() -> tuple[type, ...]:
    """The only classes that reading builds: those that a `MarkedClass` is made of."""
    found: list[type] = []
    hints: list[Any] = [MarkedClass]
    while hints:
        hint = hints.pop()
        hints += get_args(hint)
        if isinstance(hint, type) and is_dataclass(hint) and hint not in found:
            found.append(hint)
            hints += get_type_hints(hint).values()
    return tuple(found)


def _layout() -> bytes:
    """Fields are stored by position, so a file is read only by the records that wrote it."""
    names = [(record.__name__, [one.name for one in fields(record)]) for record in _records()]
    return b"lstmkit " + sha256(repr(names).encode()).digest()
