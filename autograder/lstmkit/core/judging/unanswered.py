"""Whether an answer that fails was never written."""

from ..execution.failure import Failure
from ..execution.session import Session
from .attempts import Attempt


def is_unanswered(attempt: Attempt, session: Session) -> bool:
    if attempt.credit or not attempt.wrong or attempt.wrong[0].case.hidden:
        return False
    result, name = attempt.wrong[0], attempt.question.id
    if session.is_undone(name):
        return True
    if isinstance(result.output, Failure):
        return result.output.is_unfinished
    return all(difference.kind == "unfinished" for difference in result.differences)


def is_itself_unanswered(attempt: Attempt, session: Session) -> bool:
    """A `...` that reaches the result may also be a helper's. Not so where a driver has found it."""
    found_by_driver = any(not failure.file for failure in attempt.failures)
    return session.is_undone(attempt.question.id) or (found_by_driver and is_unanswered(attempt, session))
