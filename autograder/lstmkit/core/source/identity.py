"""Whose work a file says it is. Read as text, since the cell that says so is often not valid Python."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from .document import Cell, Document


@dataclass(frozen=True)
class Identity:
    name: str = ""  # a group's names are joined with commas
    numbers: tuple[str, ...] = ()


def _assignment(variables: str) -> re.Pattern[str]:
    value = r'""".{0,999}?"""|\[[^\]]{0,999}\]|\([^)]{0,999}\)|\{[^}]{0,999}\}|[^\n]{0,999}'
    return re.compile(rf"^ ?({variables}) *(?::[^=\n]{{1,30}})?=(?!=) *({value})", re.M | re.S)


NAME_VARIABLE = _assignment("NAMES?|NAMA|nama")
NUMBER_VARIABLE = _assignment("STUDENT_IDS?|student_id|NIM|nim")

NAME_LABEL = r"(?:Full [Nn]ame|Names?|NAMES?|(?i:nama(?: lengkap)?))"
NUMBER_LABEL = r"(?i:NIM|NPM|NRP|student[ _](?:id|number)s?|nomor (?:induk )?mahasiswa)"
# Only a label that opens its line counts: the examples in a lesson sit inside sentences.
LABELLED_LINE = re.compile(
    rf"^(?:<\w+>|[-#*>|\"\d. \t]){{0,20}}(?:{NAME_LABEL}|{NUMBER_LABEL})\b.{{0,300}}", re.M
)
LABELLED_NAME = re.compile(rf"{NAME_LABEL}\s*[:|]([^=|]*?)(?:\b{NUMBER_LABEL}\b|\||$)")
LABELLED_NUMBER = re.compile(rf"\b{NUMBER_LABEL}\s*[:|]([^=]*)$")
EXAMPLE = re.compile(r"\b(e\.g|example|such as|contoh|misal|mis\.).*", re.I)
PLACEHOLDER_NAME = re.compile(
    r"\W*(none|todo|x+|(your )?(full )?name|nama( lengkap| anda| kamu)?|)( here)?\W*", re.I
)
PLACEHOLDER_NUMBER = re.compile(r"xxx|\dxx|^0+$", re.I)
COMPUTED = re.compile(
    r"""^(?!(str|int)\(["'\d])[A-Za-z_][\w.]*([(\[]| *[%*+])|^f["'].*\{|^[a-z]+_[a-z_]+ *$|^[\[({].* for \w+ in """
)
# Single letters, identifiers, file names and the course's own words.
NOT_A_PERSON = re.compile(
    r"(^|, )(\w|input|forget|output|cell|train|test)(,|$)|[_/]|\.(py|pt|csv|npy)$|\b(lstm|gru|rnn|gate)\b",
    re.I,
)
NEAR_LINES = 3
MAX_ASSIGNMENTS = 100
MAX_LINES = 20_000
NUMBER_DIGITS = 5  # beside a number this long, a shorter one is a class, a year or a list's numbering


@dataclass(frozen=True)
class _Assigned:
    variable: str
    value: str
    first_line: int
    last_line: int

    def is_beside(self, others: Iterable["_Assigned"]) -> bool:
        gaps = (max(self.first_line - o.last_line, o.first_line - self.last_line) for o in others)
        return any(gap <= NEAR_LINES for gap in gaps)


def identity(document: Document) -> Identity:
    """From the variables `NAME` and `STUDENT_ID`, or else from lines such as "NIM: 13522001".

    A variable further down may be named alike and mean something else, as in `NAMES = ["i", "f"]`.
    So the two that stand together come first, and the skeleton's spelling before another.
    """
    code = _short_lines(cell for cell in document.cells if cell.is_code)
    for_names, for_numbers = _assigned(NAME_VARIABLE, code), _assigned(NUMBER_VARIABLE, code)
    name, numbers = _typed_name(for_names, for_numbers), _typed_numbers(for_numbers, for_names)
    text = "" if name and numbers else _short_lines(document.cells)
    return Identity(
        name or ", ".join(filter(None, map(_name, _labelled(LABELLED_NAME, text)))),
        numbers or full_numbers(", ".join(_labelled(LABELLED_NUMBER, text))),
    )


def _typed_name(names: list[_Assigned], numbers: list[_Assigned]) -> str:
    has_skeletons = any(found.variable == "NAME" for found in names)
    ranked = []
    for found in names:
        name, is_beside = _name(found.value), found.is_beside(numbers)
        if found.variable == "NAME":
            is_person = is_beside or not NOT_A_PERSON.search(name)
        else:
            is_in_place = is_beside or not has_skeletons or (found.variable != "NAMES" and name.istitle())
            is_person = is_in_place and not NOT_A_PERSON.search(name)
        if name and is_person:
            ranked.append((is_beside, found.variable == "NAME", found.first_line, name))
    return max(ranked)[-1] if ranked else ""


def _typed_numbers(numbers: list[_Assigned], names: list[_Assigned]) -> tuple[str, ...]:
    skeletons = [found for found in numbers if found.variable == "STUDENT_ID"]
    ranked = []
    for found in numbers:
        is_full = bool(full_numbers(found.value))
        is_in_place = found.is_beside(skeletons or names)
        if (typed := _numbers(found.value)) and (is_full or is_in_place or not skeletons):
            ranked.append((is_full, is_in_place, found.is_beside(names), found.first_line, typed))
    return max(ranked)[-1] if ranked else ()


def full_numbers(text: str) -> tuple[str, ...]:
    """The student numbers in any text, where only their length tells them from other numbers."""
    return tuple(number for number in _numbers(text) if _digits(number) >= NUMBER_DIGITS)


def _short_lines(cells: Iterable[Cell]) -> str:
    """Embedded data is most of a notebook, and slow to search."""
    lines = (line for cell in cells for line in cell.source.split("\n", MAX_LINES) if len(line) < 1000)
    return "\n".join(islice(lines, MAX_LINES)).replace("\xa0", " ")


def _assigned(assignment: re.Pattern[str], code: str) -> list[_Assigned]:
    """What is computed, such as `int(STUDENT_ID) % 1000`, was not typed."""
    assigned = []
    for found in islice(assignment.finditer(code), MAX_ASSIGNMENTS):
        value = re.sub(r"(#|;\s*\w+\s*=).*", "", found[2])
        if not COMPUTED.search(value):
            line = code.count("\n", 0, found.start())
            assigned.append(_Assigned(found[1], value, line, line + found[0].count("\n")))
    return assigned


def _labelled(label: re.Pattern[str], text: str) -> list[str]:
    lines = LABELLED_LINE.findall(text)
    plain = [EXAMPLE.sub("", re.sub(r"<[^<>]*>|[*`]", " ", line)) for line in lines if "dtype:" not in line]
    return [found[1] for line in plain if (found := label.search(line))]


def _name(value: str) -> str:
    quoted = re.findall(r"\"([^\"]+)\"|'([^']+)'|“([^”]+)”", value)
    parts = ["".join(groups) for groups in quoted] or [value.strip("\"'[](),; \t")]
    names = ["".join(filter(str.isprintable, " ".join(part.split()))) for part in parts]
    return ", ".join(name for name in names if not PLACEHOLDER_NAME.fullmatch(name))[:200]


def _numbers(value: str) -> tuple[str, ...]:
    spaced = re.fullmatch(r"[\"' ]*(\d[\d ]*)[\"' ]*", value)
    if spaced and min(map(len, spaced[1].split())) < NUMBER_DIGITS:
        value = spaced[1].replace(" ", "")
    words = re.findall(r"[A-Za-z0-9]+(?:[./_-][A-Za-z0-9]+)*", re.sub(r"(?i)\bNIM|\\n", " ", value))
    found = [part for word in words for part in _split(word) if len(part) <= 40]
    numbers = [number for number in found if not PLACEHOLDER_NUMBER.search(number)]
    full = [number for number in numbers if _digits(number) >= NUMBER_DIGITS]
    return tuple(dict.fromkeys(full or numbers))


def _split(word: str) -> list[str]:
    """13522001/13522002 is two numbers, 21/473456/TK/52345 is one, and a plain word is none."""
    parts = [part for part in re.split(r"[./_-]", word) if _digits(part)]
    return parts if all(_digits(part) >= 7 for part in parts) else [word]


def _digits(word: str) -> int:
    return sum(map(str.isdigit, word))
