"""The reference answers of a staff key, as a program."""

from functools import lru_cache

from .needs import Needs
from .program import Program, program_of
from .statements import Statement


@lru_cache(maxsize=64)
def reference_program(source: str, names: frozenset[str]) -> Program:
    """A reference is never replayed, so its slice also takes whatever may change an object that it uses."""
    whole, wanted = program_of(source), set(names)
    acting = [found for found in whole.statements if found.is_acting and "grader" not in found.uses]
    chosen: set[Statement] = set()
    while changers := set(filter(Needs(whole, wanted).may_be_changed_by, acting)) - chosen:
        chosen |= changers
        wanted.update(*(found.uses for found in changers))
    chosen |= whole.closure({*wanted, "*"})
    return Program(tuple(found for found in whole.statements if found in chosen))
