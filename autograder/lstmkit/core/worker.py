"""The program of a worker. It is sent code and inputs and returns arrays; it judges nothing."""

import __future__

import random
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from . import surroundings
from .codec import decode, encode, plain
from .failure import Failure
from .process import MAX_MESSAGE_BYTES
from .protocol import (
    AT_THE_END,
    AllDone,
    Ask,
    At,
    Call,
    CallAll,
    Done,
    Failed,
    Load,
    Paused,
    Reached,
    Replay,
    Reply,
    Resume,
    Setting,
    TooLarge,
    read_request,
    step_file,
)
from .runner import Runner, Watched

SHELL = f"{__package__}.shell"
PAUSES_FOR_A_QUESTION = 20
WARM_UP_ROUNDS = 20  # Python specialises code that it has run often


class Worker:
    def __init__(self, receive: Callable[[], bytes], send: Callable[[bytes], None]) -> None:
        self._receive, self._send = receive, send
        self._failures: list[Failed] = []

    def serve(self) -> None:
        """Until it is told to resume."""
        while not isinstance(request := read_request(self._receive()), Resume):
            _seed_everything()
            match request:
                case Load():
                    self._load(request)
                case Replay():
                    Replayer(self, request).run()
                case Call():
                    self.runner.on_reach = lambda helper: self.tell(Reached(helper))  # it may never return
                    self.tell(self._call(request))
                case CallAll():
                    self.runner.on_reach = lambda helper: None
                    self.tell(AllDone([self._call(call) for call in request.calls]))

    def tell(self, reply: Reply) -> None:
        message = encode(reply)
        self._send(message if len(message) <= MAX_MESSAGE_BYTES else encode(TooLarge()))

    def move_in(self, module: ModuleType, setting: Setting, on_check: Callable[[str], None]) -> None:
        sys.modules["__main__"] = module
        self.runner = Runner(vars(module), frozenset(setting.functions), setting.drivers)
        self.questions = [*setting.functions, *setting.choices]
        grader = vars(module)["grader"] = surroundings.StandInGrader(self.questions, on_check)
        surroundings.provide_checker(grader)
        surroundings.write_files(setting.files)

    def note_failure(self, step: int, line: int, error: BaseException) -> Failure:
        self._failures.append(Failed(step, line, self.runner.describe(error)))
        return self._failures[-1].failure

    def announce_pause(self, check: str) -> None:
        self.tell(Paused(check, list(filter(self.runner.has, self.questions)), self._failures))

    def _load(self, request: Load) -> None:
        module = ModuleType("__main__")
        self.move_in(module, request.setting, lambda question: None)
        namespace = vars(module)
        namespace |= {"print": surroundings.print_to_files, "display": surroundings.Unseen}
        self.runner.add_placeholders()
        kept = {*request.setting.functions, *request.kept}
        for index, source in enumerate(request.steps):
            if (index, 0) in request.skipped:
                continue
            if request.announce:
                self.tell(At(index, 0))
            before = {name: namespace[name] for name in kept if callable(namespace.get(name))}
            try:
                # Annotations stay unevaluated, so a missing one cannot cost a mark.
                exec(
                    compile(source, step_file(index), "exec", __future__.annotations.compiler_flag), namespace
                )
            except (Exception, SystemExit) as error:
                self.note_failure(index, 0, error)
            namespace |= {name: value for name, value in before.items() if not callable(namespace.get(name))}
            self.runner.watch()
        self.announce_pause(AT_THE_END)

    def _call(self, call: Call) -> Done:
        runner = self.runner
        # A spare stands in for a helper whose arguments cannot cross the pipe.
        runner.stand_ins = {
            helper: runner.drivers.get("SPARES", {}).get(helper) or partial(self._ask_staff, helper)
            for helper in call.stand_ins
        }
        classes = {h: found for h in call.stand_ins if isinstance(found := runner.namespace.get(h), type)}
        runner.namespace |= {helper: Watched(runner, helper, found) for helper, found in classes.items()}
        outputs, forbidden = runner.call(call.name, call.calls, call.from_scratch)
        runner.namespace |= classes
        return Done(outputs, forbidden, " ".join(runner.reached))

    def _ask_staff(self, helper: str, /, *args: Any, **kwargs: Any) -> Any:
        self.tell(Ask(helper, plain(args), plain(kwargs)))
        (answer,) = decode(self._receive(), (Failure,))
        if isinstance(answer, Failure):
            raise ValueError(f"{helper} cannot work on the arguments that it is given here")
        torch = sys.modules.get("torch")
        if torch and isinstance(answer, np.ndarray) and any(isinstance(arg, torch.Tensor) for arg in args):
            return torch.from_numpy(answer)
        return answer


class Replayer:
    """Runs a file as Restart and Run All would, and lets the grader call its answers at each check."""

    def __init__(self, worker: Worker, request: Replay) -> None:
        self._worker, self._request = worker, request
        self._position = (-1, 0)
        self._pauses: Counter[str] = Counter()
        self._is_paused = False
        self._lacks_something = False
        self._last_answers: dict[str, Any] = {}

    def run(self) -> None:
        from .shell import replay_shell

        shell = replay_shell()
        self._worker.move_in(shell.user_module, self._request.setting, self._on_check)
        if self._request.is_script:
            shell.user_ns["__file__"] = "submission.py"
        for step, source in enumerate(self._request.steps):
            if self._may_run(step, 0):
                may_run, may_go_on = partial(self._may_run, step), partial(self._may_go_on, step)
                shell.run_step(source, step_file(step), may_run, may_go_on)
        self._pause(AT_THE_END)

    def _may_run(self, step: int, line: int) -> bool:
        runner = self._worker.runner
        self._last_answers |= {
            n: runner.namespace[n] for n in self._worker.questions if self._holds_answer(n)
        }
        if (step, line) in self._request.skipped:
            return False
        if (step, line) > self._position:
            self._position = step, line
            self._worker.tell(At(step, line))
        return True

    def _holds_answer(self, name: str) -> bool:
        runner = self._worker.runner
        return callable(runner.namespace.get(name)) if name in runner.functions else name in runner.namespace

    def _may_go_on(self, step: int, line: int, error: BaseException) -> bool:
        """On the student's machine, the rest of the cell ran if the error is only this machine's."""
        failure = self._worker.note_failure(step, line, error)
        self._lacks_something |= bool(failure.lack)
        is_only_here = bool(failure.lack) or (self._lacks_something and failure.is_a(NameError))
        return not self._request.is_strict and (is_only_here or self._request.is_script)

    def _on_check(self, question: str) -> None:
        if question in self._request.pause_for and not self._is_paused:
            self._pauses[question] += 1
            if self._pauses[question] <= PAUSES_FOR_A_QUESTION:
                self._pause(question)

    def _pause(self, check: str) -> None:
        runner = self._worker.runner
        namespace = runner.namespace
        before = {name: namespace[name] for name in self._worker.questions if name in namespace}
        # A name may have been deleted, or a function's reused for its result.
        namespace |= {name: last for name, last in self._last_answers.items() if not self._holds_answer(name)}
        runner.add_placeholders()
        aliases = runner.watch()
        self._is_paused = True
        self._worker.announce_pause(check)
        self._worker.serve()
        self._is_paused = False
        namespace |= aliases
        for name in self._worker.questions:
            namespace.pop(name, None)
        namespace |= before


def serve(receive: Callable[[], bytes], send: Callable[[bytes], None]) -> None:
    sys.path.insert(0, "")
    with suppress(EOFError):
        Worker(receive, send).serve()


def warm_up() -> None:
    """Pay once, before any fork, for what each worker would otherwise do on first use."""
    if SHELL in sys.modules:
        sys.modules[SHELL].replay_shell()
    load = Load(Setting(["f"], [], "", {}), ["def f(z):\n return z['z'] @ z['z']"], [], [], False)
    calls = CallAll([Call("f", encode([("", ({"z": np.eye(4)},)), ("", ())]), True, [])])
    for _ in range(WARM_UP_ROUNDS):
        requests = map(encode, (load, calls, Resume()))
        Worker(requests.__next__, lambda message: None).serve()
        _everyday_numpy(np.eye(4))


def _everyday_numpy(z: np.ndarray) -> None:
    parts = np.split(np.hstack([z.T @ z, np.zeros(z.shape)]), 2)
    mixed = np.stack([np.exp(-parts[0]) * np.tanh(parts[1]), 1 / (1 + parts[0]) - parts[1][0]], axis=1)
    norms = np.linalg.norm(np.where(mixed > 0, np.clip(mixed, 0, 1), mixed**2), axis=2)
    encode(plain((norms, np.repeat([1, 2], 2) + z)))


def _seed_everything() -> None:
    """So that a regrade gives the same marks."""
    random.seed(0)
    np.random.seed(0)
    vars(np.random.bit_generator)["randbits"] = random.getrandbits  # seeds a bare default_rng()
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(0)
