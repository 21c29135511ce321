"""Runs a key's own code in the grader: its measures, and the reference answers that they use."""

import warnings
from functools import lru_cache
from typing import Any

from ..execution.failure import Failure
from ..execution.runner import Answers, run_source
from ..key import Case, Key
from ..key.codec import Opaque
from ..source.reference import reference_program
from ..source.statements import Statement
from .compare import UNFINISHED, holds_placeholder

key_code = lru_cache(maxsize=8)(run_source)


def measured(key: Key, case: Case, output: Any) -> Any:
    if not case.measure or isinstance(output, Failure):
        return output
    measure = key_code(key.measures).get(case.measure) or key_code(key.drivers)[case.measure]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return measure(output, case.context, reference_answers(key.reference))
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return UNFINISHED if holds_placeholder(output) else Opaque("unusable")


@lru_cache(maxsize=8)
def reference_answers(source: str) -> Answers:
    """Runs only what each name needs, when it is first asked for, so that few runs import torch."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    done: set[Statement] = set()

    def find(name: str) -> Any:
        if name not in namespace:
            for statement in reference_program(source, frozenset({name})).statements:
                if statement not in done:
                    exec(compile(statement.source, "<reference>", "exec"), namespace)
                    done.add(statement)
        if name not in namespace:
            raise AttributeError(f"the reference answers do not define {name}")
        return namespace[name]

    return Answers(find)
