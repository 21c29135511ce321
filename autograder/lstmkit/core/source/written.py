"""A written answer as its student meant it. It is read as text, since it is often not valid Python."""

import ast
import inspect
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from itertools import islice
from typing import Any

from .document import Cell, Document
from .literals import FAILURES, LONGEST, Expression, Unknown, added, as_prose, unescaped
from .statements import statements

MOST_ASSIGNMENTS = 200  # to one variable
MOST_LOOKUPS = 200
MOST_SPELLINGS = 10
MOST_LINES = 500
TRANSLATIONS = {"reflection": "refleksi"}

QUOTES = "\"'“”‘’`"
OPENING = re.compile(rf"\A[\s(]*[rRfF]{{0,2}}([{QUOTES}]+)")
CLOSING = re.compile(rf"([{QUOTES}]{{1,9}})(\.strip\(\))?\)?\Z")
# The lessons' own headings, before and after a written question.
PROMPT = re.compile(r"#+ (In your own words|Dengan kata-kata Anda sendiri)$", re.M)
HAND_IN = re.compile(r"[#\"' ]*# (Hand in|Pengumpulan)$", re.M)
HEADING = re.compile(r"#+ ")
ANSWER_HEADING = re.compile(r"answer|jawab|refle[ck]", re.I)
CELL_BORDER = re.compile(r"# ?(%%|In ?\[)")  # in a notebook that was saved as a script
SURELY_CODE = re.compile(r"(def|class) \w+[(:]|grader\.|if __name__|[%!][a-z]+ |%%\w")
BLOCK_START = re.compile(r"(for|while|if|with|try)\b.*:$|[\w., ]+=.*[(\[{,]$|[\w.]+\(.*[(,]?$")


@dataclass(frozen=True)
class WrittenAnswer:
    text: str = ""
    nearby: bool = False  # found in a text cell or a comment, not in the variable


def written_answer(document: Document, name: str, asked: Collection[str] = ()) -> WrittenAnswer:
    """`asked` names all the written questions, so that one is never taken for a misspelling of another."""
    reader = _Reader(document)
    if text := reader.answer(name):
        return WrittenAnswer(text)
    misspelt = (reader.answer(other, exact=False) for other in _spellings(document, name, asked))
    if text := "\n\n".join(dict.fromkeys(filter(None, misspelt))):
        return WrittenAnswer(text)
    text = _nearby(document, name, asked)
    return WrittenAnswer(text, nearby=bool(text))


class _Reader:
    """Follows the assignments to a variable, and to those that it is made from."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._lookups = 0

    def answer(self, name: str, exact: bool = True) -> str:
        """The last text that is not blank, since the skeleton's empty one may still stand below it."""
        texts = (as_prose(value) for value in self._values(name, None, exact))
        return next((inspect.cleandoc(text).strip() for text in [*texts][::-1] if text.strip()), "")

    def _values(self, name: str, before: tuple[int, int] | None, exact: bool = False) -> Iterator[Any]:
        """Its value after each assignment. With `before`, for a lookup, anything doubtful raises `Unknown`."""
        value: Any = None
        done = (0, 0)
        for cell, found in islice(_assignments(self._document, name), MOST_ASSIGNMENTS):
            place = (cell.number, found.start())
            if before and place >= before:
                return
            if place < done or (before and found["indent"]):
                continue
            lookup = partial(self._lookup, place, {name: value})
            if before:
                new, end = _constant(cell.source, found.end(), lookup)
            else:
                new, end = _meant(cell.source, found.end(), lookup, exact and not found["indent"])
            done = (cell.number, end)
            value = new if found["sign"] == "=" else added(value, new)
            yield value

    def _lookup(self, place: tuple[int, int], known: dict[str, Any], name: str) -> Any:
        if name in known:
            return known[name]
        self._lookups += 1
        if self._lookups > MOST_LOOKUPS or not self._is_plain(name):
            raise Unknown
        values = list(self._values(name, place))
        if not values:
            raise Unknown
        return values[-1]

    def _is_plain(self, name: str) -> bool:
        """Whether nothing but assignments at the top level changes it: no loop, and no function."""
        changed = re.compile(rf"\bglobal .*\b{name}\b|^[ \t]+{name}\.(append|extend)\(", re.M)
        return not any(
            changed.search(found.source)
            or (name in found.binds and not _assignment(name).match(found.source))
            for found in statements(self._document)
            if name in found.source
        )


def _assignment(name: str) -> re.Pattern[str]:
    sign = r"\+?=(?!=)|\.(?:append|extend)(?=\()"
    return re.compile(rf"^(?P<indent>[ \t]*){name} *(?:: *[\w\[\]]+ *)?(?P<sign>{sign})", re.M)


def _assignments(document: Document, name: str) -> Iterator[tuple[Cell, re.Match[str]]]:
    for cell in document.cells:
        if cell.is_code and name in cell.source:
            yield from ((cell, found) for found in _assignment(name).finditer(cell.source))


def _constant(source: str, start: int, lookup: Any) -> tuple[Any, int]:
    try:
        expression = Expression(source, start, lookup)
    except SyntaxError:
        return _as_typed(source, start)
    return expression.value(), expression.end


def _meant(source: str, start: int, lookup: Any, is_answer: bool) -> tuple[Any, int]:
    """The value and where it ends. Unless this surely `is_answer`, what holds no words is other code."""
    try:
        expression = Expression(source, start, lookup)
    except SyntaxError:
        return _as_typed(source, start)
    try:
        value = expression.value()
    except Unknown:
        value = expression.typed if is_answer else None
    if not (is_answer or expression.strings):
        return None, expression.end
    next_line = "".join(source[expression.end :].split("\n", 2)[1:2]).strip()
    if as_prose(value).strip() and next_line and not (next_line.startswith("#") or _is_code(next_line)):
        # The text goes on after its closing quote.
        rest, end = _as_typed(source, source.index("\n", expression.end))
        return f"{as_prose(value)}\n{rest}", end
    return value, expression.end


def _as_typed(source: str, start: int) -> tuple[str, int]:
    """Text that Python cannot read, up to the next code, and where it ends."""
    typed = source[start : start + LONGEST]
    is_quoted = is_open = bool(OPENING.match(typed))
    lines: list[str] = []
    for line in typed.split("\n")[:MOST_LINES]:
        is_border = CELL_BORDER.match(line) or HAND_IN.match(line) or SURELY_CODE.match(line)
        if lines and (is_border or (not is_open and _is_code(line))):
            break
        if line.strip():
            is_open = is_quoted and not CLOSING.search(line.rstrip() if lines else OPENING.sub("", line))
        lines.append(line)
    text = "\n".join(lines)
    return unescaped(_unquoted(text.strip())), start + len(text)


def _unquoted(text: str) -> str:
    """As many quotes go from the end as from the start, so that one of the text's own stays."""
    if not (opening := OPENING.match(text)):
        return text
    words = text[opening.end() :]
    closing = CLOSING.search(words, max(len(words) - 30, 0))
    return words[: closing.start()] + closing[1][: -len(opening[1])] if closing else words


def _is_code(line: str) -> bool:
    line = line.strip()
    if SURELY_CODE.match(line) or BLOCK_START.match(line[:200]) or re.match(r"\w+ *\+?= *\w?[\"']", line):
        return True
    with suppress(*FAILURES), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        parsed = ast.parse(line).body
        return any(not isinstance(node, ast.Expr | ast.AnnAssign) for node in parsed) or line.isidentifier()
    return False


def _spellings(document: Document, name: str, asked: Collection[str]) -> list[str]:
    """The variables that may have been meant for `name`."""
    bound = dict.fromkeys(other for found in statements(document) for other in sorted(found.binds))
    rivals = [other for other in asked if other != name]
    return [
        other
        for other in bound
        if other != name
        and (likeness := _likeness(other, name)) >= 0.8
        and all(likeness > _likeness(other, rival) for rival in rivals)
    ][:MOST_SPELLINGS]


def _likeness(typed: str, name: str) -> float:
    typed, name = typed.casefold()[:80], name.casefold()
    words = {name, TRANSLATIONS.get(name, name)}
    if typed != name and words & set(re.split(r"[_\d]+", typed)):
        return 0.9  # such as my_reflection or reflection2
    return max(SequenceMatcher(None, typed, word).ratio() for word in words) if typed[:1] == name[:1] else 0


def _nearby(document: Document, name: str, asked: Collection[str]) -> str:
    """The words just below the empty variable or, failing that, just below the question."""
    cells = document.cells
    starts = [
        (Cell(cell.number, cell.source[found.start() :]), *cells[cells.index(cell) + 1 :])
        for cell, found in islice(_assignments(document, name), MOST_SPELLINGS)
        if not found["indent"]
    ]
    prompts = [n for n, cell in enumerate(cells) if not cell.is_code and PROMPT.match(cell.source)]
    if len(asked) <= 1:
        starts += [cells[n + 1 :] for n in prompts[-1:]]
    return next(filter(None, (_words(below, name) for below in starts)), "")


def _words(cells: Iterable[Cell], name: str) -> str:
    """Up to the next code or the lesson's next heading. A heading just above "Hand in" is the student's."""
    lines: list[str] = []
    first_heading = None
    for line in islice(_prose_lines(cells, name), MOST_LINES):
        if HAND_IN.match(line):
            first_heading = None
            break
        if first_heading is None and HEADING.match(line) and not ANSWER_HEADING.search(line):
            first_heading = len(lines)
        lines.append(line)
    words = lines[:first_heading]
    return "\n".join(words).strip() if any(line and not HEADING.match(line) for line in words) else ""


def _prose_lines(cells: Iterable[Cell], name: str) -> Iterator[str]:
    variable = re.compile(rf"\A{name} *(: *str *)?= *(\.\.\.|None|\w?[{QUOTES} ]*|\[\]|\(\))")
    for cell in cells:
        for line in cell.source[:LONGEST].split("\n"):
            line = variable.sub("", line.strip()).strip()
            if CELL_BORDER.match(line) or re.match(r"#+ *TODO\b", line):
                continue
            if cell.is_code and line.startswith("#"):
                comment = re.sub(r"^#+ ?", "", line)
                line = variable.sub("", comment).rstrip(QUOTES) if variable.match(comment) else comment
            elif cell.is_code and _is_code(line):
                if name in line:
                    continue  # such as print(reflection)
                return
            yield re.sub(r"^\w?(\"\"\"|''')|(\"\"\"|''')$", "", line).strip()
        yield ""
