"""Plain words for a result that has the wrong form, and for the arguments of its call."""

import reprlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..judging.compare import Difference
from ..key import Case, Question
from ..key.codec import Opaque
from ..text import Text, printable

CALLED_WITH = Text("It was called with {shapes}.")
RESULT = Text("The result")
PART = Text("A part of the result")
ENTRY = Text("An entry of the result")
FORM = {
    "unfinished": Text("{what} is still `...`."),
    "type": Text.in_context("of a type", "{what} is {actual}, but should be {expected}."),
    "unequal": Text("{what} is {actual}, but should be {expected}."),
    "key": Text("The key `{expected}` is missing. Yours are {actual}."),
    "shape": Text("{what} has shape {actual}, but should have shape {expected}."),
}
UNUSABLE = Text("The result does not have the form that the question asks for, so it could not be measured.")
NO_RETURN = Text("Is a `return` missing?")
AXES_ORDER = Text("The sizes are right, but the axes are in another order.")
AXIS_LOST = Text("An axis is missing: look for an index, a sum or a product that removes it.")
AXIS_EXTRA = Text("There is an axis too many: look for a reshape, a stack or a broadcast that adds it.")
AN_ARRAY = Text("an array of shape {shape}")
A_DICT = Text("a dict with the keys {keys}")
A_SEQUENCE = Text("a {type} of {count} values")
A_NUMBER = Text("a number")
AN_OBJECT = Text("an object of type `{type}`")


def explain_form(difference: Difference, is_whole: bool, lang: str) -> Iterator[str]:
    """`is_whole` if it is about all that the answer returned."""
    kind, actual, expected = difference.kind, difference.actual, difference.expected
    is_container = kind != "shape" and isinstance(expected, dict | tuple) and not difference.is_entry
    what = (RESULT if is_whole else PART)(lang) if is_container else subject(difference, lang)
    if kind == "type" and isinstance(actual, Opaque) and actual.type_name == "unusable":
        yield UNUSABLE(lang)
    elif kind == "length" and isinstance(expected, list):
        yield FORM["unequal"](lang, what=what, actual=brief(actual), expected=brief(expected))
    elif kind in ("type", "length", "unfinished"):
        words = FORM["unfinished" if kind == "unfinished" else "type"]
        yield words(lang, what=what, actual=_form(actual, lang), expected=_form(expected, lang))
        if actual is None and is_whole:
            yield NO_RETURN(lang)
    else:
        yield FORM[kind](
            lang, what=what, actual=brief(actual), expected=expected if kind == "key" else brief(expected)
        )
    if kind == "shape" and sorted(actual) == sorted(expected):
        yield AXES_ORDER(lang)
    elif kind == "shape" and len(actual) != len(expected):
        yield (AXIS_LOST if len(actual) < len(expected) else AXIS_EXTRA)(lang)


def subject(difference: Difference, lang: str) -> str:
    if difference.quantity:
        return f"`{difference.quantity.name}`"
    return (ENTRY if difference.is_entry else RESULT)(lang)


def called_with(question: Question, case: Case, lang: str) -> Iterator[str]:
    shapes = []
    for name, value in zip(() if case.driver else question.arguments, case.args, strict=False):
        if isinstance(value, dict):
            shapes += [f"{key} {item.shape}" for key, item in value.items() if isinstance(item, np.ndarray)]
        elif isinstance(value, np.ndarray):
            shapes.append(f"{name} {value.shape}")
        elif isinstance(value, int | float | str):
            shapes.append(f"{name} = {brief(value)}")
    if shapes:
        yield CALLED_WITH(lang, shapes=", ".join(shapes))


def brief(value: Any) -> str:
    shortener = reprlib.Repr()
    shortener.maxlist = shortener.maxdict = 12
    shortener.maxstring = 80
    return printable(shortener.repr(value.tolist() if isinstance(value, np.ndarray) else value))


def _form(value: Any, lang: str) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return AN_ARRAY(lang, shape=value.shape)
    if isinstance(value, dict):
        return A_DICT(lang, keys=brief(list(value)))
    if isinstance(value, list | tuple):
        return A_SEQUENCE(lang, type=type(value).__name__, count=len(value))
    if isinstance(value, Opaque):
        return AN_OBJECT(lang, type=printable(value.type_name, 40))
    return brief(value) if value is None or isinstance(value, str) else A_NUMBER(lang)
