"""The reference answers of a staff key, in this process."""

from functools import lru_cache
from typing import Any

from .document import Cell, Document
from .needs import Needs
from .program import Program, program
from .runner import Answers
from .statements import Statement


@lru_cache(maxsize=64)
def reference_program(source: str, names: frozenset[str]) -> Program:
    """A reference is never replayed, so its slice also takes whatever may change an object that it uses."""
    whole, wanted = program(Document((Cell(0, source),)), {}), set(names)
    acting = [found for found in whole.statements if found.is_acting and "grader" not in found.uses]
    chosen: set[Statement] = set()
    while changers := set(filter(Needs(whole, wanted).may_be_changed_by, acting)) - chosen:
        chosen |= changers
        wanted.update(*(found.uses for found in changers))
    chosen |= whole.closure({*wanted, "*"})
    return Program(tuple(found for found in whole.statements if found in chosen))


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
