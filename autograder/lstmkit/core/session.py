"""A student's answers in a worker, as the grader sees them: nothing that comes back is trusted."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Protocol

from .codec import encode
from .failure import Failure
from .key import Case, Key
from .loader import QUICK_SECONDS, Loader
from .patience import Patience
from .plan import Place
from .process import OutOfTime, Process, WorkerLost
from .protocol import AllDone, Ask, Call, CallAll, Done, Reached, TooLarge, read_reply
from .trial import Run, Trial

MAX_STAND_IN_CALLS = 50_000
OUT_OF_MEMORY = b'"MemoryError"'
KEPT_REPLIES, KEPT_REPLY_BYTES = 2000, 20_000

# A class asks staff code the same few things again and again.
_staff_replies: dict[tuple[str, bytes], tuple[str, bytes]] = {}


class Session(Protocol):
    def run(self, trial: Trial, stand_ins: Collection[str] = ()) -> Run: ...

    def run_together(self, trials: Sequence[Trial]) -> list[Run]: ...

    def place(self, failure: Failure) -> Place | None: ...

    def why_unbound(self, name: str) -> Failure | None:
        """How the statement that should have defined `name` failed, if there is one."""

    def is_undone(self, name: str) -> bool: ...


class WorkerSession:
    def __init__(
        self, loader: Loader, key: Key, patience: Patience, staff: "WorkerSession | None" = None
    ) -> None:
        self.loader, self.key, self.patience, self.staff = loader, key, patience, staff

    def run(self, trial: Trial, stand_ins: Collection[str] = ()) -> Run:
        question, is_fresh = trial.question, not self.loader.is_running
        run = Run(seconds=self.patience.seconds(question, bool(stand_ins)))
        try:
            process = self._request(run.seconds, _call(trial, stand_ins))
            self._listen(process, run, stand_ins)
        except OutOfTime:
            run.fate = "timeout"
            self.patience.ran_out(question)
        except WorkerLost:
            run.fate = "lost"
        if run.fate != "done" or OUT_OF_MEMORY in run.reply:
            self.close()
            if run.fate in ("lost", "done") and not is_fresh:
                return self.run(trial, stand_ins)  # what an earlier answer left behind may be to blame
        return run

    def run_together(self, trials: Sequence[Trial]) -> list[Run]:
        """A short cut, in one message each way. It gives no runs at all if anything goes amiss."""
        if not trials:
            return []
        with suppress(OutOfTime, WorkerLost):
            process = self._request(QUICK_SECONDS, CallAll([_call(trial) for trial in trials]))
            reply = read_reply(process.receive())
            runs = [
                Run(done.outputs, reached=set(done.reached.split()), forbidden=done.forbidden)
                for done in (reply.results if isinstance(reply, AllDone) else ())
                if isinstance(done, Done) and OUT_OF_MEMORY not in done.outputs
            ]
            if len(runs) == len(trials):
                return runs
        self.close()
        return []

    def place(self, failure: Failure) -> Place | None:
        return self.loader.plan.place(failure)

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

    def _request(self, seconds: float, request: Call | CallAll) -> Process:
        process = self.loader.process()
        process.allow(seconds)
        process.send(encode(request))
        return process

    def _listen(self, process: Process, run: Run, stand_ins: Collection[str]) -> None:
        for _ in range(MAX_STAND_IN_CALLS):
            message = process.receive()
            helper, known = (
                _staff_replies.get((self.key.reference, message), ("", b"")) if stand_ins else ("", b"")
            )
            if helper in stand_ins:
                run.borrowed.add(helper)
                process.send(known)
                continue
            match read_reply(message):
                case Reached(name):
                    run.reached.add(name[:100])
                    run.borrowed |= {name} & {*stand_ins}
                case Ask(name) as ask if name in stand_ins and self.staff:
                    run.borrowed.add(name)
                    process.send(self.staff._answer(message, ask))
                case Done(outputs, forbidden):
                    run.reply, run.forbidden = outputs, forbidden
                    return
                case TooLarge():
                    run.fate = "too large"
                    return
                case _:
                    raise WorkerLost
        raise OutOfTime

    def _answer(self, request: bytes, ask: Ask) -> bytes:
        """Staff code has a worker of its own, because a student chooses its arguments."""
        question = next(question for question in self.key.questions if question.id == ask.name)
        named = question.arguments[len(ask.args) :] if ask.kwargs else ()
        reply = self.run(Trial(question, (Case((*ask.args, *map(ask.kwargs.get, named))),))).reply
        if reply and len(request) + len(reply) < KEPT_REPLY_BYTES:
            if len(_staff_replies) >= KEPT_REPLIES:
                _staff_replies.clear()
            _staff_replies[self.key.reference, request] = ask.name, reply
        return reply or encode([Failure("RuntimeError")])


def _call(trial: Trial, stand_ins: Collection[str] = ()) -> Call:
    return Call(trial.question.id, trial.calls, trial.question.from_scratch, sorted(stand_ins))
