"""Turns an attempt into a verdict: what was seen, and its likely cause."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from ..execution.batch import batch_of
from ..execution.failure import Failure
from ..execution.session import Session
from ..judging.attempts import Attempt, CaseResult, Examiner
from ..judging.result import Status, Verdict
from ..judging.unanswered import is_itself_unanswered, is_unanswered
from ..text import Text
from . import locate, probes
from .exceptions import explain_failure
from .fingerprint import output_hash
from .forms import called_with, explain_form
from .naming import Explanation, likely_mistakes
from .terms import terms_that_are_off

PASSED = Text("Right.")
FILLED_IN = Text("Filled in. It is marked after you hand in.")
UNANSWERED = Text("Not answered yet.")
CHOOSE = Text("The answer must be one letter in quotes: {choices}.")
WRONG_CHOICE = Text("That is not the right choice.")
ONE_NUMBER = Text("The answer must be one number, without quotes. Write decimals with a point, as in 0.5.")
WRONG_NUMBER = Text("That is not the right number.")
HELPED = Text("Marked with the correct {names} in place of yours, so that one mistake costs only once.")
FORBIDDEN = Text(
    "This question is to be written from scratch, but torch's recurrent layers, autograd or clipping do its work."
)
BAD_EXITS: dict[str, tuple[Status, Text]] = {
    "timeout": (
        "timeout",
        Text("It did not finish within {seconds:g} seconds. Look for a loop whose condition never changes."),
    ),
    "lost": (
        "error",
        Text("Python stopped while it ran: the answer exits, crashes, or takes too much memory."),
    ),
    "too large": (
        "failed",
        Text("The result is far larger than it should be. Check its shape."),
    ),
}
HIDDEN = Text(
    "Right on the public cases, but not on a hidden one, which has other sizes and values. "
    "Look for a size or a number that is fixed in the code, or read from outside the function."
)
THE_CASE = Text("This was seen in the test case {label}.")
CAUSE = Text("Likely cause: {title}. {cause}")
EQUALLY = Text("The same values would come from this: {titles}.")


FIX_FIRST = Text("Fix `{name}` first: this answer uses it, and it does not pass yet.")


def explain(attempt: Attempt, others: dict[str, Attempt], examiner: Examiner, lang: str) -> Verdict:
    """The diagnosis, with advice for a right answer, or the helper to fix first for a wrong one."""
    verdict = diagnose(attempt, examiner, lang)
    if attempt.passed:
        lines = _advice(attempt, examiner, lang)
        return replace(verdict, message="\n".join([verdict.message, *lines])) if lines else verdict
    if is_itself_unanswered(attempt, examiner.session):
        return verdict
    name = attempt.question.id
    for helper, other in others.items():
        is_to_blame = helper in attempt.run.reached - attempt.stand_ins and not other.passed
        can_stand_in = examiner.key.reference and other.question.stand_in
        if is_to_blame and not can_stand_in and helper != name and name not in other.run.reached:
            message = FIX_FIRST(lang, name=helper)
            # A student's key has no staff code, but the marking will have.
            helped_by = (helper,) if other.question.stand_in else ()
            return Verdict("failed", verdict.score, verdict.max_score, message, helped_by=helped_by)
    return verdict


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
        is_marked = any(result.case.expected is not None for result in attempt.results)
        return verdict("passed", [(PASSED if is_marked else FILLED_IN)(lang)])
    if run.forbidden:
        return verdict("failed", [FORBIDDEN(lang)])
    if run.exit_status != "done":
        status, words = BAD_EXITS[run.exit_status]
        return verdict(status, [words(lang, seconds=run.seconds)])
    if is_unanswered(attempt, examiner.session):
        return replace(verdict("missing", []), message=UNANSWERED(lang), helped_by=())
    result = attempt.wrong[0]
    first, case = result.differences[0], result.case
    if question.choices:
        is_letter = first.kind == "unequal"
        choices = ", ".join(f'"{choice}"' for choice in question.choices)
        message = WRONG_CHOICE(lang) if is_letter else CHOOSE(lang, choices=choices)
        return verdict("failed", [message], output_hash=first.actual if is_letter else "no letter")
    if question.is_number:
        is_number = first.kind == "unequal"
        message = (WRONG_NUMBER if is_number else ONE_NUMBER)(lang)
        return verdict("failed", [message], output_hash=f"{first.actual:g}" if is_number else "no number")

    readings = likely_mistakes(attempt) or _named_without_help(attempt, examiner)
    mistakes = readings[0] if readings else ()
    lines = list(_what_was_seen(attempt, examiner.session, lang))
    lines += [
        CAUSE(lang, title=mistake.title(lang), cause=mistake.cause(lang)).rstrip() for mistake in mistakes
    ]
    lines += [EQUALLY(lang, titles="; ".join(m.title(lang) for m in other)) for other in readings[1:2]]
    has_values = first.kind in ("value", "not finite") and not case.hidden
    if has_values and not mistakes:
        with np.errstate(all="ignore"):
            lines += _evidence(attempt, result, examiner, lang)
    raised = isinstance(result.output, Failure)
    quantity = None if raised else first.quantity
    return verdict(
        "error" if raised and not mistakes else "failed",
        lines,
        mistakes=mistakes,
        lesson=mistakes[0].lesson if mistakes else (quantity and quantity.lesson) or question.lesson,
        quantity=quantity and quantity.name,
        step=first.step,
        place=examiner.session.place(result.output) if raised else None,
        has_wrong_values=first.kind == "value",
        trace=locate.trace(first) if has_values else None,
        output_hash="" if case.hidden else output_hash(question, case, result.output),
    )


def _named_without_help(attempt: Attempt, examiner: Examiner) -> list[Explanation]:
    """An answer that is written around a wrong helper may show its own mistakes only with that helper."""
    if not attempt.helped_by or any(result.case.hidden for result in attempt.results):
        return []
    alone, *helpers = (
        examiner.tried.get((batch_of(question, "public"), frozenset()))
        for question in (attempt.question, *(q for q in examiner.key.questions if q.id in attempt.helped_by))
    )
    inherited = {
        mistake.id for helper in helpers if helper for found in likely_mistakes(helper) for mistake in found
    }
    readings = likely_mistakes(alone) if alone and inherited else []
    own = (tuple(mistake for mistake in found if mistake.id not in inherited) for found in readings)
    return [found for found in own if found]


def _advice(attempt: Attempt, examiner: Examiner, lang: str) -> list[str]:
    """What a right answer could do better. It costs nothing."""
    tried = examiner.run(batch_of(attempt.question, "advice"), attempt.stand_ins)
    return list({result.case.advice(lang): None for result in tried.wrong if result.case.advice})


def _what_was_seen(attempt: Attempt, session: Session, lang: str) -> Iterator[str]:
    question, result = attempt.question, attempt.wrong[0]
    first, case = result.differences[0], result.case
    if case.hidden and first.kind != "bounds":
        yield HIDDEN(lang)
    if isinstance(result.output, Failure):
        yield from explain_failure(result.output, session, question, case, lang)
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
            yield from explain_form(first, first.actual is result.output, lang)
        if first.kind in ("shape", "value", "unequal", "length") and not first.index:
            yield from called_with(question, case, lang)
    if case.label:
        yield THE_CASE(lang, label=case.label(lang))


def _evidence(attempt: Attempt, result: CaseResult, examiner: Examiner, lang: str) -> Iterator[str]:
    question = attempt.question
    if factor := list(locate.common_factor(attempt, lang)):
        yield from factor
        return
    yield from (clues := list(locate.patterns(question, result, lang)))
    is_count = any(probe.sizes for probe in question.probes)
    if not (is_count or (question.probes and result.case is question.cases[0])):
        return
    probing = probes.probing(question)
    if reply := examiner.session.run(probing, attempt.stand_ins).reply:
        outputs = probing.outputs(reply)
        if is_count:
            yield from terms_that_are_off(question, result, outputs[1:], lang)
        else:
            yield from probes.dependences(question, result, outputs, bool(clues), lang)
