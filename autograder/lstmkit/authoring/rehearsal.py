"""Draws the cases of a function that a staff cell asks for, and tries the author's own code on them."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..core.judging.compare import arrays_in, judge
from ..core.key import Case, Quantity, Question
from ..core.key.codec import Opaque, encode, leaves, plain
from .exercise import MARGIN, Exercise
from .source import SourceFile, described
from .staff import Asked, Function, WrongVersion

PUBLIC_CASES, HIDDEN_CASES = 4, 8
DRAWS = 2  # of each kind
PLAIN_DATA = "NumPy arrays, numbers, strings, and lists, tuples or dicts of them"


@dataclass(frozen=True)
class Rehearsal:
    file: SourceFile
    asked: Asked
    inputs: Function
    solved: Function

    def cases(self, rng: np.random.Generator, hidden: bool) -> list[Case]:
        """The key's builder fills in what they expect."""
        return [replace(case, expected=None) for case in self._solved_cases(rng, hidden)]

    def check(self) -> None:
        name, inputs_line = self.asked.name, self.inputs.__code__.co_firstlineno
        if _inputs_of(self._draws) != _inputs_of(self._drawn()):
            raise self.file.fault(inputs_line, "these inputs do not repeat. Take every number from `rng`.")
        if len(set(_inputs_of(self._draws))) == 1:
            what = f"the inputs of {name} are always the same, so no case is hidden. Draw them from `rng`."
            raise self.file.fault(inputs_line, what)
        if any(self._differs(case, self._right(case.args)) for case in self._draws):
            what = f"{name} gives another result each time. Pass it any random numbers as an argument."
            raise self.file.fault(self.file.line_of(name), what)
        if not any(self._differs(self._draws[0], case.expected) for case in self._draws):
            what = f"{name} gives the same result for all these inputs, so a constant would pass."
            raise self.file.fault(inputs_line, what)
        if oracle := self.asked.oracle:
            for case in self._draws:
                if self._differs(case, self._call(oracle, f"the oracle of {name}", case.args)):
                    raise self.file.fault(self.asked.line, f"{name} and its oracle give different results.")

    def check_mistakes(self, versions: Sequence[tuple[WrongVersion, Function]]) -> None:
        """A mistake is known by its results, so they must be its own."""
        name, right = self.asked.name, [case.expected for case in self._draws]
        earlier: dict[str, list[Any]] = {}
        for version, function in versions:
            outputs = [_outcome(function, case.args) for case in self._draws]
            errors = [output for output in outputs if isinstance(output, BaseException)]
            own = function.__name__
            if not self._tells_apart(right, outputs):
                if errors:
                    what = (
                        f"{own} raises {described(errors[0])}\nA mistake is known by the wrong result that it "
                        "returns. A student whose code raises an error is shown that error and its line."
                    )
                    raise self.file.fault(self.file.line_that_raised(errors[0]) or version.line, what)
                what = f"{own} cannot be told from the right {name}. Draw inputs on which they differ."
                raise self.file.fault(version.line, what)
            if _largest(outputs) == 0 and _largest(right) > 0:
                raise self.file.fault(
                    version.line, f"{own} returns zeros, which have too many causes to name."
                )
            for other, theirs in earlier.items():
                if not self._tells_apart(theirs, outputs):
                    what = (
                        f"{own} cannot be told from {other}. Keep one, or draw inputs on which they differ."
                    )
                    raise self.file.fault(version.line, what)
            earlier[own] = outputs

    def model_of(self, function: Function) -> Function:
        """The wrong version, ignored on the inputs where it overflows: a student may make its mistake and not overflow."""

        def where_finite(*args: Any) -> Any:
            result = function(*args)
            if not _is_finite(plain(result)):
                raise ArithmeticError
            return result

        outputs = ((case, _outcome(function, case.args)) for case in self._draws)
        shows_in_numbers = any(
            self._differs(case, output)
            for case, output in outputs
            if not isinstance(output, BaseException) and _is_finite(output)
        )
        return where_finite if shows_in_numbers else function

    @cached_property
    def tolerance(self) -> float:
        """Finer than usual where the results are tiny, or else zeros would pass."""
        if self.asked.tolerance:
            return self.asked.tolerance
        results = [case.expected for case in self._draws]
        parts = [[result[part.path[0]] for result in results] for part in self.quantities] or [results]
        smallest = min(filter(None, map(_largest, parts)), default=1.0)
        return min(Exercise.tolerance, max(smallest / 1000, 1e-12))

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        """The parts of a tuple or dict that always has the same ones, in the order of computation."""
        first, *others = (case.expected for case in self._draws)
        if not isinstance(first, tuple | dict) or not all(_has_same_parts(first, other) for other in others):
            return ()
        variables, assigned = _returned_variables(self.file, self.asked.name)
        if isinstance(first, dict):
            names = {step: str(step) for step in first}
        else:
            names = {step: variables.get(step, f"result[{step}]") for step in range(len(first))}
        order = sorted(names, key=lambda step: assigned.get(variables.get(step, ""), np.inf))
        return tuple(Quantity(names[step], (step,)) for step in order)

    @cached_property
    def _draws(self) -> list[Case]:
        return self._drawn()

    def _drawn(self) -> list[Case]:
        rng = np.random.default_rng(0)
        return [case for hidden in (False, True) * DRAWS for case in self._solved_cases(rng, hidden)]

    def _solved_cases(self, rng: np.random.Generator, hidden: bool) -> Iterator[Case]:
        parameters = list(inspect.signature(self.inputs).parameters.values())[1:]
        count = sum(found.default is found.empty for found in parameters)
        # Each size differs from the others in a case, and from itself in the case before.
        pool = rng.permutation(range(3, count + 6) if hidden else range(2, count + 4)).tolist()
        for start in range(HIDDEN_CASES if hidden else PUBLIC_CASES):
            args = self._arguments(rng, [pool[(start + n) % len(pool)] for n in range(count)])
            result = self._right(args)
            # Rounding errors grow with the result, but whole numbers have none.
            has_fractions = any((part % 1).any() for part in arrays_in(result))
            is_relative = has_fractions and not self.asked.tolerance
            yield Case(args, result, tolerance=1e-6 * _largest(result) if is_relative else 0.0)

    def _arguments(self, rng: np.random.Generator, sizes: list[int]) -> tuple[Any, ...]:
        name, line = self.asked.name, self.inputs.__code__.co_firstlineno
        try:
            drawn = self.inputs(rng, *sizes)
        except (Exception, SystemExit) as error:
            what = f"drawing the inputs of {name} from (rng, sizes...) raises {described(error)}"
            raise self.file.fault(self.file.line_that_raised(error) or line, what) from None
        if drawn is None:
            raise self.file.fault(line, f"this must return the arguments of {name}.")
        args = drawn if isinstance(drawn, tuple) else (drawn,)
        for value in leaves(args):
            if isinstance(plain(value), Opaque) or hasattr(value, "detach"):
                raise self.file.fault(line, f"an input is a {type(value).__name__}. Use {PLAIN_DATA}.")
        try:
            inspect.signature(self.solved).bind(*args)
        except TypeError:
            what = (
                f"this returns {len(args)} inputs, which do not fit {name}{inspect.signature(self.solved)}."
            )
            raise self.file.fault(line, what) from None
        return tuple(plain(args))

    def _right(self, args: tuple[Any, ...]) -> Any:
        result = self._call(self.solved, self.asked.name, args)
        if fault := unfit_to_expect(result):
            raise self.file.fault(self.file.line_of(self.asked.name), f"{self.asked.name} {fault}")
        return result

    def _call(self, function: Function, who: str, args: tuple[Any, ...]) -> Any:
        result = _outcome(function, args)
        if isinstance(result, BaseException):
            line = self.file.line_that_raised(result) or self.asked.line
            raise self.file.fault(line, f"on the drawn inputs, {who} raises {described(result)}")
        return result

    def _differs(self, case: Case, output: Any, times: float = 1) -> bool:
        tolerance = times * max(case.tolerance, self.tolerance)
        return bool(judge(Question(self.asked.name, 0), replace(case, tolerance=tolerance), output))

    def _tells_apart(self, firsts: list[Any], seconds: list[Any]) -> bool:
        return any(
            encode(first) != encode(second) and self._differs(replace(case, expected=first), second, MARGIN)
            for case, first, second in zip(self._draws, firsts, seconds, strict=True)
            if not isinstance(first, BaseException) and not isinstance(second, BaseException)
            if not any(isinstance(leaf, Opaque) for leaf in leaves(first))
        )


def unfit_to_expect(result: Any) -> str:
    """Why no student's result could be compared with this one, if so."""
    if result is None:
        return "returns nothing."
    for leaf in leaves(result):
        if isinstance(leaf, Opaque):
            return f"returns a value of type {leaf.type_name}. Return {PLAIN_DATA}."
    if not _is_finite(result):
        return "returns NaN or infinity on some of its inputs, and nothing can be compared with that."
    return ""


def _is_finite(result: Any) -> bool:
    return all(np.isfinite(array).all() for array in arrays_in(result))


def _outcome(function: Function, args: tuple[Any, ...]) -> Any:
    """The result, or the error."""
    try:
        with np.errstate(all="ignore"):
            return plain(function(*plain(args)))
    except (Exception, SystemExit) as error:
        return error


def _inputs_of(cases: list[Case]) -> list[bytes]:
    return [encode(case.args) for case in cases]


def _has_same_parts(first: tuple[Any, ...] | dict[Any, Any], other: Any) -> bool:
    if isinstance(first, dict):
        return isinstance(other, dict) and other.keys() == first.keys()
    return isinstance(other, tuple) and len(other) == len(first)


def _largest(value: Any) -> float:
    sizes = (np.nan_to_num(np.abs(array), nan=np.inf).max(initial=0) for array in arrays_in(value))
    return float(max(sizes, default=1))


def _returned_variables(file: SourceFile, name: str) -> tuple[dict[Any, str], dict[str, int]]:
    """The variable at each place of the last `return`, and the line on which each is last assigned."""
    definitions = (node for node in ast.parse(file.text).body if getattr(node, "name", "") == name)
    nodes = [node for definition in definitions for node in ast.walk(definition)]
    returns = sorted((node for node in nodes if isinstance(node, ast.Return)), key=lambda node: node.lineno)
    parts: dict[Any, ast.expr] = {}
    match returns[-1].value if returns else None:
        case ast.Tuple(items) if not any(isinstance(item, ast.Starred) for item in items):
            parts = dict(enumerate(items))
        case ast.Dict(keys, values):
            parts = {getattr(key, "value", None): value for key, value in zip(keys, values, strict=True)}
    stores = (node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    assigned = {node.id: node.lineno for node in sorted(stores, key=lambda node: node.lineno)}
    return {step: part.id for step, part in parts.items() if isinstance(part, ast.Name)}, assigned
