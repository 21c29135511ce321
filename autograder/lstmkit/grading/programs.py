"""What a results folder keeps so that an answer can be run again: the students' code, and the public cases."""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ..core.errors import InputError
from ..core.key import Key
from ..core.key.codec import decode, encode
from ..core.key.keyfile import RECORDS
from ..core.source.document import Document
from ..core.source.program import program
from .folder import REMEMBERED

PROGRAMS = f"{REMEMBERED}/programs"
LONGEST = 100_000  # characters, of one student's statements

Statements = tuple[str, ...]


def needed_statements(document: Document, key: Key) -> Statements:
    needed = program(document, key.stubs).needed_by([question.id for question in key.questions])
    sources = tuple(statement.source for statement in needed.statements)
    return sources if sum(map(len, sources)) <= LONGEST else ()


def write_programs(key: Key, programs: Mapping[str, Statements], folder: Path) -> None:
    """`programs` are by the graded file's digest. A results folder is passed around, so no answer goes in."""
    public = key.public()
    questions = tuple(
        replace(
            question,
            cases=tuple(
                replace(case, expected=None, context=None, fingerprints=None) for case in question.cases
            ),
            probes=(),
        )
        for question in public.questions
    )
    (folder / REMEMBERED).mkdir(exist_ok=True)
    data = encode([replace(public, questions=questions), dict(programs)])
    (folder / PROGRAMS).write_bytes(zlib.compress(data, 1))


def read_program(out: Path, digest: str) -> tuple[Key, Statements]:
    try:
        data = zlib.decompress((out / PROGRAMS).read_bytes())
        key, programs = decode(data, RECORDS, max_json=len(data))
    except (FileNotFoundError, zlib.error, ValueError):
        raise InputError(
            f"{out} has no readable copy of the students' code. Grade into it once more, which keeps your "
            "marks and comments."
        ) from None
    return key, programs.get(digest, ())
