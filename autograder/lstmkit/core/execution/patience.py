"""How long one file's code may run."""

from ..key import Question

# So much that neither a slow style nor a slow machine comes near it.
LONG_FACTOR, LEAST_LONG_SECONDS = 10, 10.0
LONG_WAITS = 3
HELPED_FACTOR = 5  # each call of a stand-in is a trip over the pipe

SEARCH_WORK = 120_000  # for the line of a slip, in a check that should take under a second

STATEMENT_SECONDS = 10.0
SLOW_STATEMENTS = 4  # after which each gets a tenth of that
MOST_LOST_STATEMENTS = 16


class Patience:
    """An answer gets far longer than it should need. Only a few for each file may use that up in vain."""

    def __init__(self, long_waits: int = LONG_WAITS, search_work: int = 3 * SEARCH_WORK) -> None:
        self.search_work = search_work  # for each answer; more than in a check, since marks depend on it
        self._long_waits = long_waits
        self._in_vain: set[str] = set()

    def seconds(self, question: Question, is_helped: bool) -> float:
        if question.id not in self._in_vain and len(self._in_vain) < self._long_waits:
            return max(LONG_FACTOR * question.seconds, LEAST_LONG_SECONDS)
        return question.seconds * (HELPED_FACTOR if is_helped and question.from_scratch else 1)

    def ran_out(self, question: Question) -> None:
        self._in_vain.add(question.id)


def statement_seconds(lost_so_far: int) -> float:
    return STATEMENT_SECONDS if lost_so_far < SLOW_STATEMENTS else STATEMENT_SECONDS / 10
