"""Holds a student's answers inside a worker, and calls them when the grader asks. It judges nothing."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from ..key.codec import decode, encode, plain
from . import surroundings
from .failure import Failure
from .process import MAX_MESSAGE_BYTES
from .protocol import (
    AllDone,
    Ask,
    Call,
    CallAll,
    Failed,
    Paused,
    Reached,
    Reply,
    Search,
    Setting,
    TooLarge,
    read_request,
)
from .runner import Runner, Watched


class Host:
    def __init__(self, receive: Callable[[], bytes], send: Callable[[bytes], None]) -> None:
        self._receive, self._send = receive, send
        self._failures: list[Failed] = []

    def move_in(self, module: ModuleType, setting: Setting, on_check: Callable[[str], None]) -> None:
        """Makes `module` the student's own."""
        seed_everything()
        sys.modules["__main__"] = module
        self.runner = Runner(vars(module), frozenset(setting.functions), setting.drivers)
        self.questions = [*setting.functions, *setting.variables]
        grader = vars(module)["grader"] = surroundings.StandInGrader(self.questions, on_check)
        surroundings.provide_checker(grader)
        surroundings.provide_files(setting.files)

    def tell(self, reply: Reply) -> None:
        message = encode(reply)
        self._send(message if len(message) <= MAX_MESSAGE_BYTES else encode(TooLarge()))

    def note_failure(self, step: int, line: int, error: BaseException) -> Failure:
        failure = self.runner.describe(error)
        self._failures.append(Failed(step, line, failure))
        return failure

    def pause(self, check: str) -> None:
        """Takes calls until the grader says to resume."""
        self.tell(Paused(check, list(filter(self.runner.has, self.questions)), self._failures))
        while isinstance(request := read_request(self._receive()), Call | CallAll | Search):
            seed_everything()
            self.runner.on_reach = lambda helper: self.tell(Reached(helper))  # it may never return
            match request:
                case Call():
                    with self._standing_in(request.stand_ins):
                        self.tell(self.runner.call(request))
                case Search():
                    with self._standing_in(request.call.stand_ins):
                        self.tell(self.runner.search(request))
                case CallAll():
                    self.runner.on_reach = lambda helper: None
                    self.tell(AllDone(list(map(self.runner.call, request.calls))))

    @contextmanager
    def _standing_in(self, helpers: list[str]) -> Iterator[None]:
        runner = self.runner
        # A spare stands in for a helper whose arguments cannot cross the pipe.
        runner.stand_ins = {
            helper: runner.drivers.get("SPARES", {}).get(helper) or partial(self._ask_staff, helper)
            for helper in helpers
        }
        classes = {name: found for name in helpers if isinstance(found := runner.namespace.get(name), type)}
        runner.namespace |= {helper: Watched(runner, helper, found) for helper, found in classes.items()}
        yield
        runner.namespace |= classes
        runner.stand_ins = {}

    def _ask_staff(self, helper: str, /, *args: Any, **kwargs: Any) -> Any:
        self.tell(Ask(helper, plain(args), plain(kwargs)))
        (answer,) = decode(self._receive(), (Failure,))
        if isinstance(answer, Failure):
            raise ValueError(f"{helper} cannot work on the arguments that it is given here")
        torch = sys.modules.get("torch")
        if torch and isinstance(answer, np.ndarray) and any(isinstance(arg, torch.Tensor) for arg in args):
            return torch.from_numpy(answer)
        return answer


def seed_everything() -> None:
    """So that a regrade gives the same marks."""
    random.seed(0)
    np.random.seed(0)
    vars(np.random.bit_generator)["randbits"] = random.getrandbits  # seeds a bare default_rng()
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(0)
