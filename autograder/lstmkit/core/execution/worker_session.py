"""A student's answers in a worker, as the grader sees them: nothing that comes back is trusted."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from ..key import Key
from ..key.codec import encode
from .batch import CaseBatch, Run
from .failure import Failure
from .loader import QUICK_SECONDS, Loader
from .patience import Patience
from .plan import Place
from .process import OutOfTime, Process, WorkerLost
from .protocol import (
    AllDone,
    Ask,
    Call,
    CallAll,
    Done,
    Reached,
    Reply,
    Search,
    Searched,
    Spot,
    TooLarge,
    read_reply,
)

SEARCH_SECONDS = 5  # for a trip, which should take a hundredth of that
MAX_STAND_IN_CALLS = 50_000
OUT_OF_MEMORY = b'"MemoryError"'


class Helpers(Protocol):
    """Answers in place of a student's wrong helper."""

    def known_reply(self, request: bytes) -> tuple[str, bytes]: ...

    def reply(self, request: bytes, ask: Ask) -> bytes: ...


class WorkerSession:
    def __init__(self, loader: Loader, key: Key, patience: Patience, staff: Helpers | None = None) -> None:
        self.loader, self.key, self.patience, self.staff = loader, key, patience, staff
        self.has_searched = False

    def run(self, batch: CaseBatch, stand_ins: Collection[str] = ()) -> Run:
        question, is_fresh = batch.question, not self.loader.is_running
        run = Run(seconds=self.patience.seconds(question, bool(stand_ins)))
        try:
            process = self._request(run.seconds, batch.request(stand_ins))
            match self._listen(process, run, stand_ins):
                case Done(outputs, forbidden):
                    run.reply, run.forbidden = outputs, forbidden
                case TooLarge():
                    run.exit_status = "too large"
                case _:
                    raise WorkerLost
        except OutOfTime:
            run.exit_status = "timeout"
            self.patience.ran_out(question)
        except WorkerLost:
            run.exit_status = "lost"
        if run.exit_status != "done" or OUT_OF_MEMORY in run.reply:
            self.close()
            if run.exit_status in ("lost", "done") and not is_fresh:
                return self.run(batch, stand_ins)  # what an earlier answer left behind may be to blame
        return run

    def run_together(self, batches: Sequence[CaseBatch]) -> list[Run]:
        """A short cut, in one message each way. It gives no runs at all if anything goes amiss."""
        if not batches:
            return []
        with suppress(OutOfTime, WorkerLost):
            process = self._request(QUICK_SECONDS, CallAll([batch.request() for batch in batches]))
            reply = read_reply(process.receive())
            runs = [
                Run(done.outputs, reached=set(done.reached.split()), forbidden=done.forbidden)
                for done in (reply.results if isinstance(reply, AllDone) else ())
                if isinstance(done, Done) and OUT_OF_MEMORY not in done.outputs
            ]
            if len(runs) == len(batches):
                return runs
        self.close()
        return []

    def search(self, batch: CaseBatch, stand_ins: Collection[str], start: int, work: int) -> Searched | None:
        self.has_searched = True
        with suppress(OutOfTime, WorkerLost):
            process = self._request(
                SEARCH_SECONDS, Search(replace(batch, edit=start).request(stand_ins), work)
            )
            if isinstance(reply := self._listen(process, Run(), stand_ins), Searched):
                return reply
        self.close()
        return None

    def place(self, at: Failure | Spot) -> Place | None:
        return self.loader.plan.place(at)

    def why_unbound(self, name: str) -> Failure | None:
        """The first cause, where that statement itself failed for want of a name."""
        cause, failures = None, self.loader.failures
        for position in sorted(failures, reverse=True):
            if any(found.binds & {name, "*"} for found in self.loader.plan.statements_at(position)):
                cause = failures[position]
                name = cause.name if cause.is_a(NameError) else name
        return cause

    def is_undone(self, name: str) -> bool:
        return not (name in self.loader.defined or self.loader.plan.program.binder(name))

    def close(self) -> None:
        self.loader.close()

    def _request(self, seconds: float, request: Call | CallAll | Search) -> Process:
        process = self.loader.process()
        process.allow(seconds)
        process.send(encode(request))
        return process

    def _listen(self, process: Process, run: Run, stand_ins: Collection[str]) -> Reply:
        """Serves the helpers until the reply itself comes."""
        for _ in range(MAX_STAND_IN_CALLS):
            message = process.receive()
            helper, known = self.staff.known_reply(message) if self.staff and stand_ins else ("", b"")
            if helper in stand_ins:
                run.stand_ins_used.add(helper)
                process.send(known)
                continue
            match read_reply(message):
                case Reached(name):
                    run.reached.add(name[:100])
                    run.stand_ins_used |= {name} & {*stand_ins}
                case Ask(name) as ask if name in stand_ins and self.staff:
                    run.stand_ins_used.add(name)
                    process.send(self.staff.reply(message, ask))
                case reply:
                    return reply
        raise OutOfTime
