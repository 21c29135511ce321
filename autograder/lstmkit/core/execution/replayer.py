"""The worker's side of a replay."""

from collections import Counter
from functools import partial
from typing import Any

from .host import Host
from .protocol import AT_THE_END, PAUSES_FOR_A_QUESTION, At, Replay, step_file


class Replayer:
    """Runs a file as Restart and Run All would, and lets the grader call its answers at each check."""

    def __init__(self, host: Host, request: Replay) -> None:
        self._host, self._request = host, request
        self._position = (-1, 0)
        self._pauses: Counter[str] = Counter()
        self._is_paused = False
        self._lacks_something = False
        self._last_answers: dict[str, Any] = {}

    def run(self) -> None:
        from .shell import replay_shell

        shell = replay_shell()
        self._host.move_in(shell.user_module, self._request.setting, self._on_check)
        if self._request.is_script:
            shell.user_ns["__file__"] = "submission.py"
        for step, source in enumerate(self._request.steps):
            if self._may_run(step, 0):
                may_run, may_go_on = partial(self._may_run, step), partial(self._may_go_on, step)
                shell.run_step(source, step_file(step), may_run, may_go_on)
        self._pause(AT_THE_END)

    def _may_run(self, step: int, line: int) -> bool:
        runner = self._host.runner
        self._last_answers |= {n: runner.namespace[n] for n in self._host.questions if self._holds_answer(n)}
        if (step, line) in self._request.skipped:
            return False
        if (step, line) > self._position:
            self._position = step, line
            self._host.tell(At(step, line))
        return True

    def _holds_answer(self, name: str) -> bool:
        runner = self._host.runner
        return callable(runner.namespace.get(name)) if name in runner.functions else name in runner.namespace

    def _may_go_on(self, step: int, line: int, error: BaseException) -> bool:
        """On the student's machine, the rest of the cell ran if the error is only this machine's."""
        failure = self._host.note_failure(step, line, error)
        self._lacks_something |= bool(failure.lack)
        is_only_here = bool(failure.lack) or (self._lacks_something and failure.is_a(NameError))
        return not self._request.is_strict and (is_only_here or self._request.is_script)

    def _on_check(self, question: str) -> None:
        if question in self._request.pause_for and not self._is_paused:
            self._pauses[question] += 1
            if self._pauses[question] <= PAUSES_FOR_A_QUESTION:
                self._pause(question)

    def _pause(self, check: str) -> None:
        runner = self._host.runner
        namespace = runner.namespace
        before = {name: namespace[name] for name in self._host.questions if name in namespace}
        # A name may have been deleted, or a function's reused for its result.
        namespace |= {name: last for name, last in self._last_answers.items() if not self._holds_answer(name)}
        runner.add_placeholders()
        aliases = runner.watch()
        self._is_paused = True
        self._host.pause(check)
        self._is_paused = False
        namespace |= aliases
        for name in self._host.questions:
            namespace.pop(name, None)
        namespace |= before
