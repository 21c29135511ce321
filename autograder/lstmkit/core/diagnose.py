"""Turns an attempt into a verdict: what was seen, and its likely cause."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from . import locate, probes
from .attempts import Attempt, Examiner, Outcome
from .explain import called_with, explain_failure, explain_form
from .failure import Failure
from .fingerprint import behaviour, recognise
from .key import Mistake
from .result import Status, Verdict
from .session import Session
from .text import Text
from .trial import trial

PASSED = Text("Right.", "Benar.")
FILLED_IN = Text(
    "Filled in. It is marked after you hand in.", "Sudah diisi. Jawabannya dinilai setelah tugas dikumpulkan."
)
UNANSWERED = Text("Not answered yet.", "Belum dijawab.")
CHOOSE = Text(
    "The answer must be one letter in quotes: {choices}.",
    "Jawabannya harus satu huruf dalam tanda kutip: {choices}.",
)
WRONG_CHOICE = Text("That is not the right choice.", "Pilihan itu belum tepat.")
HELPED = Text(
    "Marked with the correct {names} in place of yours, so that one mistake costs only once.",
    "Dinilai dengan {names} yang benar sebagai pengganti milik Anda, agar satu kesalahan hanya dihitung sekali.",
)
FORBIDDEN = Text(
    "This question is to be written from scratch, but torch's recurrent layers or autograd do its work.",
    "Soal ini harus dikerjakan dari nol, tetapi pekerjaannya dilakukan oleh layer rekuren atau autograd torch.",
)
FATES: dict[str, tuple[Status, Text]] = {
    "timeout": (
        "timeout",
        Text(
            "It did not finish within {seconds:g} seconds. Look for a loop whose condition never changes.",
            "Tidak selesai dalam {seconds:g} detik. Cari perulangan yang kondisinya tidak pernah berubah.",
        ),
    ),
    "lost": (
        "error",
        Text(
            "Python stopped while it ran: the answer exits, crashes, or takes too much memory.",
            "Python berhenti saat menjalankannya: jawaban ini keluar dari program, crash, atau memakai terlalu banyak memori.",
        ),
    ),
    "too large": (
        "failed",
        Text(
            "The result is far larger than it should be. Check its shape.",
            "Hasilnya jauh lebih besar daripada seharusnya. Periksa ukurannya.",
        ),
    ),
}
HIDDEN = Text(
    "Right on the public cases, but not on a hidden one, which has other sizes and values. "
    "Look for a size or a number that is fixed in the code, or read from outside the function.",
    "Benar pada kasus publik, tetapi salah pada kasus tersembunyi, yang ukuran dan nilainya berbeda. "
    "Cari ukuran atau angka yang ditulis tetap di dalam kode, atau dibaca dari luar fungsi.",
)
THE_CASE = Text("This is the case {label}.", "Ini terjadi pada kasus {label}.")
CAUSE = Text("Likely cause: {title}. {cause}", "Kemungkinan penyebab: {title}. {cause}")
EQUALLY = Text(
    "The same values would come from this: {titles}.", "Nilai yang sama juga muncul jika: {titles}."
)


def diagnose(attempt: Attempt, examiner: Examiner, lang: str) -> Verdict:
    question, run = attempt.question, attempt.run

    def verdict(status: Status, lines: list[str], **details: Any) -> Verdict:
        helped_by = attempt.helped_by
        if helped_by:
            lines = [*lines, HELPED(lang, names=", ".join(f"`{name}`" for name in helped_by))]
        details.setdefault("lesson", None if status in ("passed", "missing") else question.lesson)
        return Verdict(
            status, attempt.score, question.points, "\n".join(lines), helped_by=helped_by, **details
        )

    if attempt.passed:
        is_marked = any(outcome.case.expected is not None for outcome in attempt.outcomes)
        return verdict("passed", [(PASSED if is_marked else FILLED_IN)(lang)])
    if run.forbidden:
        return verdict("failed", [FORBIDDEN(lang)])
    if run.fate != "done":
        status, words = FATES[run.fate]
        return verdict(status, [words(lang, seconds=run.seconds)])
    if is_unanswered(attempt, examiner.session):
        return replace(verdict("missing", []), message=UNANSWERED(lang), helped_by=())
    outcome = attempt.wrong[0]
    first, case = outcome.differences[0], outcome.case
    if question.choices:
        is_letter = first.kind == "unequal"
        choices = ", ".join(f'"{choice}"' for choice in question.choices)
        message = WRONG_CHOICE(lang) if is_letter else CHOOSE(lang, choices=choices)
        return verdict("failed", [message], behaviour=first.actual if is_letter else "no letter")

    readings = _readings(attempt)
    mistakes = readings[0] if readings else ()
    lines = list(_what_was_seen(attempt, examiner.session, lang))
    lines += [CAUSE(lang, title=mistake.title(lang), cause=mistake.cause(lang)) for mistake in mistakes]
    lines += [EQUALLY(lang, titles="; ".join(m.title(lang) for m in other)) for other in readings[1:2]]
    has_values = first.kind in ("value", "not finite") and not case.hidden
    if has_values and not mistakes:
        with np.errstate(all="ignore"):
            lines += _evidence(attempt, outcome, examiner, lang)
    raised = isinstance(outcome.output, Failure)
    quantity = None if raised else first.quantity
    return verdict(
        "error" if raised and not mistakes else "failed",
        lines,
        mistakes=mistakes,
        lesson=mistakes[0].lesson if mistakes else (quantity and quantity.lesson) or question.lesson,
        quantity=quantity and quantity.name,
        step=first.step,
        has_wrong_values=first.kind == "value",
        trace=locate.trace(first) if has_values else None,
        behaviour="" if case.hidden else behaviour(question, case, outcome.output),
    )


def advice(attempt: Attempt, examiner: Examiner, lang: str) -> list[str]:
    """What a right answer could do better. It costs nothing."""
    tried = examiner.run(trial(attempt.question, "advice"), attempt.stand_ins)
    return list({outcome.case.advice(lang): None for outcome in tried.wrong if outcome.case.advice})


def is_unanswered(attempt: Attempt, session: Session) -> bool:
    if attempt.credit or not attempt.wrong or attempt.wrong[0].case.hidden:
        return False
    outcome, name = attempt.wrong[0], attempt.question.id
    if session.is_undone(name):
        return True
    if isinstance(outcome.output, Failure):
        return outcome.output.is_unfinished
    return all(difference.kind == "unfinished" for difference in outcome.differences)


def _readings(attempt: Attempt) -> list[tuple[Mistake, ...]]:
    """The sets of known mistakes that explain the attempt."""
    outcomes = attempt.outcomes
    cases, outputs = [outcome.case for outcome in outcomes], [outcome.output for outcome in outcomes]
    if readings := recognise(attempt.question, cases, outputs, [bool(o.differences) for o in outcomes]):
        return [] if attempt.wrong[0].case.hidden else readings
    broken = [
        found.expected for outcome in attempt.wrong for found in outcome.differences if found.kind == "bounds"
    ]
    named = tuple(dict.fromkeys(bounds.mistake for bounds in broken if bounds.mistake))
    return [named] if named else []


def _what_was_seen(attempt: Attempt, session: Session, lang: str) -> Iterator[str]:
    question, outcome = attempt.question, attempt.wrong[0]
    first, case = outcome.differences[0], outcome.case
    if case.hidden and first.kind != "bounds":
        yield HIDDEN(lang)
    if isinstance(outcome.output, Failure):
        yield from explain_failure(outcome.output, session, question, case, lang)
    elif first.kind == "bounds":
        bounds = first.expected
        value = np.nan if case.hidden or first.actual.ndim else float(first.actual)
        yield bounds.otherwise(lang, value=value, low=bounds.low, high=bounds.high)
    elif not case.hidden:
        if first.kind in ("value", "not finite"):
            yield locate.seen(first, lang)
            yield from islice(locate.blocks(attempt, lang), 1)
            yield from locate.others(attempt, first, lang)
        else:
            yield from explain_form(first, lang)
        if first.kind in ("shape", "value", "unequal", "length") and not first.index:
            yield from called_with(question, case, lang)
    if case.label:
        yield THE_CASE(lang, label=case.label(lang))


def _evidence(attempt: Attempt, outcome: Outcome, examiner: Examiner, lang: str) -> Iterator[str]:
    question = attempt.question
    yield from locate.patterns(question, outcome, lang)
    if question.probes and outcome.case is question.cases[0]:
        probing = probes.probing(question)
        if reply := examiner.session.run(probing, attempt.stand_ins).reply:
            yield from probes.dependences(question, outcome, probing.outputs(reply), lang)
