"""Which term of a wrong count is off, found by varying its sizes. No coefficient is ever told."""

from collections.abc import Iterator, Sequence
from itertools import compress, product, repeat
from typing import Any

import numpy as np

from ..judging.attempts import CaseResult
from ..judging.compare import numbers
from ..key import Question
from ..text import Text, joined

TOO_LARGE = Text("Trying other sizes shows that you count too many in {terms}.")
TOO_SMALL = Text("Trying other sizes shows that you count too few in {terms}.")
THE_REST = Text("The rest of your count is right.")
GROWS_WITH = Text("the part that grows with {sizes}")
GROWS_WITH_ONE = Text("the part that grows with {sizes} alone")
FIXED = Text("the part that depends on no size")
AND = Text(", and in ")
POWERS = 3  # of each size: 0, 1 and 2
MOST_SIZES = 4
MOST_TERMS = 3
NEGLIGIBLE = 1e-4

Powers = tuple[int, ...]


def sizes_to_try(count: int) -> list[tuple[int, ...]]:
    """A grid that settles every term, and a point off it. No two sizes are equal, which may be a special case."""
    grid = product(*(range(2 + POWERS * n, 2 + POWERS * (n + 1)) for n in range(count)))
    return [*grid, tuple(range(POWERS * count + 3, 0, -POWERS))[:count]]


def sizes_in(value: object) -> dict[str, int]:
    """Each whole number in it, by the subscripts that lead there."""
    if isinstance(value, tuple):
        return {f"[{n}]{at}": size for n, part in enumerate(value) for at, size in sizes_in(part).items()}
    return {"": value} if type(value) is int else {}


def with_sizes(value: Any, sizes: Iterator[int]) -> Any:
    if isinstance(value, tuple):
        return tuple(with_sizes(part, sizes) for part in value)
    return next(sizes) if type(value) is int else value


def setting_of(args: tuple[Any, ...]) -> str:
    """What is left of a count's arguments without their sizes, such as the kind of layer."""
    return repr(with_sizes(args, repeat(0)))


def terms_that_are_off(
    question: Question, result: CaseResult, outputs: Sequence[Any], lang: str
) -> Iterator[str]:
    """`outputs` answer the question's probes. Nothing is said unless the terms explain the wrong case too."""
    counts = [numbers(output) for output in (*outputs, result.output)]
    if any(count is None or count.ndim or not abs(count) < 1e12 for count in counts):
        return
    arguments = [*(probe.sizes for probe in question.probes), result.case.args]
    are_alike = [setting_of(args) == setting_of(result.case.args) for args in arguments]
    sizes = [tuple(sizes_in(args).values()) for args in compress(arguments, are_alike)]
    right_counts = [*(probe.expected for probe in question.probes), result.case.expected]
    expected = np.array(right_counts, float)[are_alike]
    errors = _as_terms(sizes, np.array(counts)[are_alike] - expected)
    if not 0 < len(errors) <= MOST_TERMS:
        return
    named = zip(question.arguments, result.case.args, strict=False)
    names = [name + place for name, argument in named for place in sizes_in(argument)]
    for words, sign in ((TOO_LARGE, 1), (TOO_SMALL, -1)):
        if terms := [_worded(names, powers) for powers, error in errors.items() if sign * error > 0]:
            yield words(lang, terms=joined(terms, AND))
    if _as_terms(sizes, expected).keys() - errors.keys():
        yield THE_REST(lang)


def _as_terms(sizes: Sequence[tuple[int, ...]], values: np.ndarray) -> dict[Powers, float]:
    """The polynomial through the grid's values, or no terms if it misses the values after them."""
    powers = list(product(range(POWERS), repeat=len(sizes[0])))
    if len(sizes) <= len(powers):
        return {}
    table = np.prod(np.array(sizes, float)[:, None] ** np.array(powers), axis=2)
    factors = np.linalg.solve(table[: len(powers)], values[: len(powers)])
    factors[np.abs(factors) < NEGLIGIBLE] = 0
    if not np.allclose(table @ factors, values, atol=0.1, rtol=NEGLIGIBLE):
        return {}
    return {term: factor for term, factor in zip(powers, factors, strict=True) if factor}


def _worded(sizes: Sequence[str], powers: Powers) -> Text:
    names = [f"`{name}`" for name, power in zip(sizes, powers, strict=False) for _ in range(power)]
    if not names:
        return FIXED
    return (GROWS_WITH if len(names) > 1 else GROWS_WITH_ONE).fill(sizes=" × ".join(names))
