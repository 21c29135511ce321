"""Calls a student's answers, in whichever process holds them, and turns what happens into plain data."""

import inspect
import sys
import traceback
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cached_property, partial
from types import FunctionType, MethodType
from typing import Any

import numpy as np

from ..key.codec import decode, encode, plain
from .editor import Editor
from .failure import Failure
from .protocol import NO_EDIT, Call, Done, Search, Searched, Tried
from .torch_guard import forbidden_tools

MESSAGE_CHARACTERS = 300

# A search's work, in units of about five microseconds.
WORK_OF_A_TRY, WORK_OF_A_TURN, WORK_OF_A_CALL, WORK_IN_A_TRIP = 60, 4, 4, 10_000
TORCH_FACTOR, STAND_IN_FACTOR = 10, 30
TURNS_TO_TRY, TURNS_TO_CONFIRM = 2500, 500_000
LARGEST_TRY = 2**17


class Watched:
    """A graded function as other answers see it, so that the runner learns who calls whom."""

    def __init__(self, runner: "Runner", name: str, function: Callable[..., Any] | None) -> None:
        self._runner, self._name, self.__wrapped__ = runner, name, function

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._runner.dispatch(self._name, self.__wrapped__, args, kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__dict__.get("__wrapped__"), name)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        is_method = instance is not None and isinstance(self.__wrapped__, FunctionType)
        return MethodType(self, instance) if is_method else self


class Answers:
    """What a driver is handed: each of the student's top-level names, as an attribute."""

    def __init__(self, find: Callable[[str], Any]) -> None:
        self._find = find

    def __getattr__(self, name: str) -> Any:
        return self._find(name)


class Runner:
    def __init__(self, namespace: dict[str, Any], functions: Collection[str], drivers: str) -> None:
        self.namespace = namespace
        self.functions = functions
        self._drivers = drivers
        self.on_reach: Callable[[str], None] = lambda name: None
        self.stand_ins: dict[str, Callable[..., Any]] = {}
        self.reached: set[str] = set()
        self._editors: dict[str, Editor] = {}
        self._dispatched = 0

    @cached_property
    def drivers(self) -> dict[str, Any]:
        return run_source(self._drivers)

    def has(self, name: str) -> bool:
        found = self.namespace.get(name)
        return name in self.namespace and not (isinstance(found, Watched) and found.__wrapped__ is None)

    def add_placeholders(self) -> None:
        """So that staff code can stand in for a function that was never written."""
        for name in self.functions:
            self.namespace.setdefault(name, Watched(self, name, None))

    def watch(self) -> dict[str, Any]:
        """Wrap each graded function, under every name that it has. Returns what was replaced."""
        replaced: dict[str, Any] = {}
        for name in self.functions:
            function = self.namespace.get(name)
            if isinstance(function, Watched) and function._name == name:
                continue
            if callable(function) and not isinstance(function, type):
                aliases = [alias for alias, value in self.namespace.items() if value is function]
                names = {name, *(alias for alias in aliases if alias not in self.functions)}
                replaced |= dict.fromkeys(names, function)
                self.namespace |= dict.fromkeys(names, Watched(self, name, function))
        return replaced

    def dispatch(self, name: str, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        self._reach(name)
        self._dispatched += STAND_IN_FACTOR if name in self.stand_ins else 1
        if name in self.stand_ins:
            if kwargs and function is not None:  # the student may have renamed the arguments
                bound = inspect.signature(function).bind(*args, **kwargs)
                bound.apply_defaults()
                args, kwargs = bound.args, bound.kwargs
            return self.stand_ins[name](*args, **kwargs)
        if function is None:
            raise _not_defined(name)
        return function(*args, **kwargs)

    def call(self, call: Call) -> Done:
        """Gives the output or Failure of each case, and any tool of torch's that did the work."""
        self.reached = {call.name}
        torch_was_loaded = "torch" in sys.modules
        guard: Any = forbidden_tools() if call.from_scratch and torch_was_loaded else nullcontext([])
        edited = (
            nullcontext() if call.edit == NO_EDIT else self._editor(call).applied(call.edit, TURNS_TO_CONFIRM)
        )
        with guard as used, _quietly(), edited:
            outputs = self._outputs(call)
        if call.from_scratch and not torch_was_loaded and "torch" in sys.modules:
            return self.call(call)
        return Done(encode(outputs), next(iter(used), ""), " ".join(self.reached))

    def search(self, request: Search) -> Searched:
        """Work is counted and never timed, so that a search repeats."""
        call, tried, work = request.call, [], 0
        editor, number = self._editor(call), call.edit
        is_torch = "torch" in self._drivers and any(driver for driver, _ in decode(call.calls))
        with _quietly():
            while editor.has(number) and work < min(request.work, WORK_IN_A_TRIP):
                self._dispatched = 0
                with editor.applied(number, TURNS_TO_TRY):
                    outputs = self._outputs(call)
                work += WORK_OF_A_TRY * (TORCH_FACTOR if is_torch else 1)
                work += WORK_OF_A_TURN * editor.turns + WORK_OF_A_CALL * self._dispatched
                if not isinstance(outputs[0], Failure) and len(reply := encode(outputs)) < LARGEST_TRY:
                    tried.append(Tried(number, editor.spot(number), reply))
                number += 1
                if number in editor.round_ends:
                    break
        return Searched(tried, number if editor.has(number) else NO_EDIT, number in editor.round_ends, work)

    def _editor(self, call: Call) -> Editor:
        if call.name not in self._editors:
            rehearse = partial(self._outputs, replace(call, calls=call.rehearsal))
            with _quietly():
                self._editors[call.name] = Editor(
                    self.namespace, call.name, self.functions, call.keys, rehearse
                )
        return self._editors[call.name]

    def _outputs(self, call: Call) -> list[Any]:
        cases = decode(call.calls, max_json=len(call.calls))
        return [self._call(call.name, driver, args) for driver, args in cases]

    def describe(self, error: BaseException) -> Failure:
        kind = next(cls for cls in type(error).__mro__ if cls.__module__ == "builtins").__name__
        if isinstance(error, SyntaxError):
            return Failure(kind, str(error.msg), "", str(error.filename), error.lineno or 0)
        own = [
            (frame.f_code.co_filename, line or 0)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals is self.namespace
        ]
        name = error.name if isinstance(error, NameError | ImportError) else ""
        return Failure(kind, str(error)[:MESSAGE_CHARACTERS], name or "", *(own[-1] if own else ("", 0)))

    def _call(self, name: str, driver: str, args: Any) -> Any:
        try:
            if driver:
                return plain(self.drivers[driver](Answers(self._find), *args))
            return plain(self._find(name)(*args) if name in self.functions else self._find(name))
        except (Exception, SystemExit) as error:
            return self.describe(error)

    def _find(self, name: str) -> Any:
        if isinstance(self.namespace.get(name), type) and name in self.functions:
            self._reach(name)  # classes are not wrapped
        if name not in self.namespace:
            raise _not_defined(name)
        return self.namespace[name]

    def _reach(self, name: str) -> None:
        if name not in self.reached:
            self.reached.add(name)
            self.on_reach(name)


@contextmanager
def _quietly() -> Iterator[None]:
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        yield


def run_source(source: str) -> dict[str, Any]:
    """The names that a key's own code defines."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(source, "<key>", "exec"), namespace)
    return namespace


def _not_defined(name: str) -> NameError:
    return NameError(f"name {name!r} is not defined", name=name)
