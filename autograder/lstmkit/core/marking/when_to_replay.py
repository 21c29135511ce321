"""Whether running a file in another way could change its marks."""

from collections.abc import Sequence

from ..execution.worker_session import WorkerSession
from ..judging.attempts import Attempt
from ..judging.best import Attempts
from ..source.document import Document
from ..source.needs import Needs, could_define
from ..source.program import Program
from .findings import Finding


def slice_is_in_doubt(session: WorkerSession, sliced: Attempts, document: Document, whole: Program) -> bool:
    at_stake = {name: attempt for name, attempt in sliced.items() if _is_at_stake(attempt, document, whole)}
    if not at_stake:
        return False
    if session.loader.failures or session.loader.is_unusable:
        return True
    for failure in (failure for attempt in at_stake.values() for failure in attempt.failures):
        if failure.lack or (failure.is_a(NameError) and failure.name not in session.key.stubs):
            return True
    return not Needs(whole, at_stake).are_plain(document, session.key)


def is_chosen_twice(name: str, whole: Program) -> bool:
    mentions = (found for found in whole.statements if name in found.source)
    return len({found.source for found in mentions if "grader" not in found.uses}) > 1


def ran_past_an_error(lost: Sequence[Finding], whole: Program) -> bool:
    """Whether a replay went on after an error, to something that may have spoilt these answers."""
    if not lost or not any(failure.lack for failure in lost[0].session.loader.failures.values()):
        return False
    loader, needs = lost[0].session.loader, Needs(whole, [finding.attempt.question.id for finding in lost])
    after_errors = (
        statement
        for (step, line), failure in loader.failures.items()
        if failure.lack or failure.is_a(NameError)
        for statement in loader.plan.steps[step].statements
        if statement.line > line
    )
    # Defining a name for the only time spoils nothing.
    suspects = (found for found in after_errors if not found.binds or any(map(whole.is_rebound, found.binds)))
    return any(map(needs.may_be_changed_by, suspects))


def _is_at_stake(attempt: Attempt, document: Document, whole: Program) -> bool:
    question = attempt.question
    if question.is_variable and is_chosen_twice(question.id, whole):
        return True  # which of the two counts must not depend on which is right
    return not attempt.passed and could_define(document, whole, question.id)
