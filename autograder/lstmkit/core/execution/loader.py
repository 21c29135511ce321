"""Keeps a worker at one moment of a plan, and brings a new one there whenever the last is lost."""

from dataclasses import dataclass

from ..key.codec import encode
from .failure import Failure
from .patience import MOST_LOST_STATEMENTS, statement_seconds
from .plan import Plan, ReplayPlan
from .process import Launcher, OutOfTime, Process, WorkerLost
from .protocol import (
    AT_THE_END,
    PAUSES_FOR_A_QUESTION,
    At,
    Failed,
    Paused,
    Position,
    Resume,
    read_reply,
    step_file,
)

QUICK_SECONDS = 0.25  # for many things in one message; whatever takes longer is done again, step by step
START = (-1, 0)


@dataclass(frozen=True, order=True)
class Moment:
    """A check in the file, or its end."""

    position: Position
    count: int  # of the checks that its statement made before
    question: str


THE_END = Moment((2**31, 0), 0, AT_THE_END)
THE_START = Moment(START, 0, AT_THE_END)


class Loader:
    def __init__(self, plan: Plan, launcher: Launcher, moment: Moment = THE_END) -> None:
        self.plan, self.moment, self._launcher = plan, moment, launcher
        self.is_unusable = False  # no worker survives the plan
        self.defined: list[str] = []
        self._failures: dict[Position, Failure] = {}
        self._step_by_step = isinstance(plan, ReplayPlan)
        self._process: Process | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None

    @property
    def failures(self) -> dict[Position, Failure]:
        return self._failures | self.plan.lost

    def process(self) -> Process:
        """A worker that waits for calls at `moment`."""
        return self._process or self._reach(self.moment)

    def advance(self) -> Moment:
        """Goes on to the next check, or to the end."""
        try:
            self._reach(Moment(self.moment.position, self.moment.count + 1, AT_THE_END))
        except (OutOfTime, WorkerLost):
            self.moment = THE_END
        return self.moment

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def _reach(self, wanted: Moment) -> Process:
        """Runs to the first pause from `wanted` on, leaving out each statement that hangs or ends Python."""
        while not self.is_unusable:
            try:
                process = self._process or self._start()
                while (moment := self._next_pause(process)) < wanted:
                    pass
                self.moment = moment
                return process
            except (OutOfTime, WorkerLost) as error:
                self.close()
                self._blame(error)
        raise WorkerLost

    def _start(self) -> Process:
        self._process = self._launcher.start(self.plan.preload)
        self._position, self._checks = START, 0
        self._pending = encode(self.plan.request(self._step_by_step))
        # A worker that sends more than this is stalling.
        lines = sum(step.source.count("\n") + 2 for step in self.plan.steps)
        self._messages_left = lines + PAUSES_FOR_A_QUESTION * len(self.plan.setting.functions) + 1
        return self._process

    def _next_pause(self, process: Process) -> Moment:
        seconds = statement_seconds(len(self.plan.lost)) if self._step_by_step else QUICK_SECONDS
        process.allow(seconds)
        process.send(self._pending)
        self._pending = encode(Resume())
        while self._messages_left:
            self._messages_left -= 1
            match read_reply(process.receive()):
                case At(step, line) if (step, line) > self._position and step < len(self.plan.steps):
                    self._position, self._checks = (step, line), 0
                    process.allow(seconds)
                case Paused(check, defined, failures):
                    self.defined = [name for name in defined if isinstance(name, str)]
                    self._failures = {
                        (found.step, found.line): found.failure
                        for found in failures
                        if isinstance(found, Failed) and 0 <= found.step < len(self.plan.steps)
                    }
                    self._checks += 1
                    return THE_END if check == AT_THE_END else Moment(self._position, self._checks, check)
                case _:
                    break
        raise WorkerLost

    def _blame(self, error: Exception) -> None:
        step, line = self._position
        if not self._step_by_step:
            self._step_by_step = True
        elif step < 0 or self._position in self.plan.lost or len(self.plan.lost) >= MOST_LOST_STATEMENTS:
            self.is_unusable = True
        else:
            kind = "TimeoutError" if isinstance(error, OutOfTime) else "SystemExit"
            first_line = line or next((found.line for found in self.plan.statements_at(self._position)), 0)
            self.plan.lost[self._position] = Failure(kind, file=step_file(step), line=first_line)
