"""The reference answers, standing in for wrong helpers. They have a worker of their own, since students choose the arguments."""

from ..key import Case, Key
from ..key.codec import encode
from ..source.reference import reference_program
from .batch import CaseBatch
from .failure import Failure
from .loader import Loader
from .patience import Patience
from .plan import SlicePlan
from .process import Launcher
from .protocol import Ask
from .worker_session import WorkerSession

KEPT_REPLIES, KEPT_REPLY_BYTES = 2000, 20_000

# A class asks the same few things again and again.
_replies: dict[tuple[str, bytes], tuple[str, bytes]] = {}


class StaffHelpers:
    def __init__(self, key: Key, launcher: Launcher) -> None:
        self._key = key
        names = frozenset(question.id for question in key.questions if question.stand_in and key.reference)
        plan = SlicePlan(reference_program(key.reference, names), key)
        self._session = WorkerSession(Loader(plan, launcher), key, Patience())

    def known_reply(self, request: bytes) -> tuple[str, bytes]:
        """The helper's name and its reply, if this very request has been answered before."""
        return _replies.get((self._key.reference, request), ("", b""))

    def reply(self, request: bytes, ask: Ask) -> bytes:
        question = next(question for question in self._key.questions if question.id == ask.name)
        named = question.arguments[len(ask.args) :] if ask.kwargs else ()
        case = Case((*ask.args, *map(ask.kwargs.get, named)))
        reply = self._session.run(CaseBatch(question, (case,))).reply
        if reply and len(request) + len(reply) < KEPT_REPLY_BYTES:
            if len(_replies) >= KEPT_REPLIES:
                _replies.clear()
            _replies[self._key.reference, request] = ask.name, reply
        return reply or encode([Failure("RuntimeError")])

    def close(self) -> None:
        self._session.close()
