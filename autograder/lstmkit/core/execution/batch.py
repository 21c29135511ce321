"""Some cases of one question, and what came of calling an answer on them."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Literal

from ..key import Case, Question
from ..key.codec import decode, encode
from .failure import Failure
from .protocol import NO_EDIT, Call

Part = Literal["public", "advice", "hidden"]
MOST_KEYS = 12


@dataclass(frozen=True, eq=False)
class CaseBatch:
    question: Question
    cases: tuple[Case, ...]
    edit: int = NO_EDIT

    def request(self, stand_ins: Collection[str] = ()) -> Call:
        question = self.question
        call = Call(question.id, self.calls, question.from_scratch, sorted(stand_ins))
        if self.edit == NO_EDIT:
            return call
        first = question.cases[0]
        keys = [key for arg in first.args for key in keys_of(arg)]
        return replace(call, edit=self.edit, keys=keys, rehearsal=CaseBatch(question, (first,)).calls)

    @cached_property
    def calls(self) -> bytes:
        """All that a worker learns of the cases."""
        return encode([(case.driver, case.args) for case in self.cases])

    def outputs(self, reply: bytes) -> list[Any]:
        """One for each case, whatever the reply holds."""
        try:
            outputs = decode(reply, (Failure,))
        except ValueError:
            outputs = None
        is_sound = isinstance(outputs, list) and len(outputs) == len(self.cases)
        return outputs if is_sound else [Failure("RuntimeError")] * len(self.cases)


@dataclass
class Run:
    reply: bytes = b""  # the encoded outputs
    exit_status: Literal["done", "timeout", "lost", "too large"] = "done"
    reached: set[str] = field(default_factory=set)
    stand_ins_used: set[str] = field(default_factory=set)  # the helpers that staff code answered for
    forbidden: str = ""
    seconds: float = 0  # the time that it was allowed


def keys_of(value: object) -> list[str]:
    """Those that an edit may use, if it is a dict."""
    return [key for key in list(value)[:MOST_KEYS] if isinstance(key, str)] if isinstance(value, dict) else []


@lru_cache(maxsize=512)
def batch_of(question: Question, part: Part) -> CaseBatch:
    def part_of(case: Case) -> Part:
        return "advice" if case.advice else "hidden" if case.hidden else "public"

    return CaseBatch(question, tuple(case for case in question.cases if part_of(case) == part))
