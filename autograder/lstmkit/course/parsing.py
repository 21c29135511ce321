"""Reads the course file, and refuses whatever in it cannot be meant."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import tomli

from ..assignment import (
    COURSE_FILE,
    LANGUAGE_FILE,
    Assignment,
    find_assignment,
    is_autograder,
    packed_assignment,
)
from ..core.errors import InputError
from ..core.text import LANGUAGES
from ..lateness import LateRule
from .faults import blaming, suggestion, unknown
from .late_plan import KEYS as LATE_KEYS
from .late_plan import PERCENTAGE, is_number, is_percentage, parse_late
from .model import Course, Scheme
from .term_plan import parse_term

MAX_POINTS = 1000
LANGUAGE_NAMES = {
    **dict.fromkeys(("english", "inggris", "bahasa inggris"), "en"),
    **dict.fromkeys(("indonesian", "indonesia", "bahasa indonesia"), "id"),
}


def _is_address(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", value) is not None


def _language_code(name: object) -> str | None:
    """Reads "id" in "ID", "id-ID", "id_ID.UTF-8" and "Bahasa Indonesia" alike."""
    if not isinstance(name, str):
        return None
    words = " ".join(name.casefold().split())
    code = LANGUAGE_NAMES.get(words) or re.split("[-_]", words)[0]
    return code if code in LANGUAGES else None


SETTINGS = {
    "language": (_language_code, " or ".join(f'"{lang}"' for lang in LANGUAGES)),
    "seed": (lambda value: type(value) is int and 0 <= value < 2**63, "a whole number, 0 or more"),
    "site": (_is_address, 'an address such as "https://example.edu/lstm"'),
    "late_penalty": (is_percentage, PERCENTAGE),
    "slip_cost": (
        lambda value: is_percentage(value) and value > 0,
        "a percentage from 1 to 100. Write 40 for 40%",
    ),
}
# Text for the top of every handout. A table with one of these names is an assignment's.
WORDS = ("name", "note")
SCHEME_KEYS = ("omit", "dropped", "due", "note")


def load_course(path: Path | None, lang: str | None = None) -> Course:
    """The course file at `path`, or the defaults. A `lang` overrides the file's language."""
    try:
        return parse_course(path, "" if path is None else Path(path).read_bytes().decode(), lang)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def load_for_grading(name: str, path: Path | None, lang: str | None) -> tuple[Assignment, Course]:
    """`name` may also be an autograder.zip, which brings the course file and language of its build."""
    if not is_autograder(Path(name)):
        return find_assignment(name), load_course(path, lang)
    if path:
        raise InputError(f"{name} holds its own course file. To change it, build again with --course {path}.")
    assignment = packed_assignment(Path(name))
    text = (assignment.packed_file(COURSE_FILE) or b"").decode()
    built_lang = (assignment.packed_file(LANGUAGE_FILE) or b"").decode()
    inside = assignment.suite / COURSE_FILE if text else None
    return assignment, parse_course(inside, text, lang or built_lang)


def parse_course(path: Path | None, text: str, lang: str | None = None) -> Course:
    course = Course()
    if path is not None:
        try:
            table = tomli.loads(text.removeprefix("\ufeff"))
        except tomli.TOMLDecodeError as error:
            raise InputError(f"{path} is not valid TOML: {error}") from None
        with blaming(path):
            course = _parse(Path(path), table)
    return replace(course, lang=lang or course.lang, text=text, asked_lang=lang)


def _parse(path: Path, table: dict[str, Any]) -> Course:
    settings, schemes = {}, {}
    late = parse_late("late", table.pop("late")) if "late" in table else None
    if late and "late_penalty" in table:
        raise InputError("late_penalty charges once, and [late] by the day. Keep one of them.")
    for name, value in table.items():
        if name in SETTINGS:
            accepts, wanted = SETTINGS[name]
            if not accepts(value):
                raise InputError(f"{name} must be {wanted}, not {value!r}.")
            settings[name] = value
        elif name == "term":
            settings[name] = parse_term(value)
        elif name in WORDS and not isinstance(value, dict):
            settings[name] = _words(name, value)
        elif name == "points":
            raise InputError("points must stand under an assignment: [cell.points].")
        elif name in SCHEME_KEYS and not isinstance(value, dict):
            raise InputError(f"{name} must stand under an assignment, such as [cell].")
        elif isinstance(value, dict):
            schemes[name] = _parse_scheme(name, value, late)
        else:
            raise InputError(unknown("setting", name, [*SETTINGS, *WORDS]))
    named = _language_code(settings.pop("language", None))
    return Course(
        path, named or Course.lang, late=late, schemes=schemes, names_language=bool(named), **settings
    )


def _parse_scheme(assignment: str, table: dict[str, Any], late: LateRule | None) -> Scheme:
    points = table.get("points", {})
    if not isinstance(points, dict):
        raise InputError(f"points must be a table: [{assignment}.points], then a line for each question.")
    _check_keys(assignment, table, points)
    _check_points(assignment, points)
    own_late = parse_late(f"{assignment}.late", table["late"], late) if "late" in table else None
    return Scheme(
        points=points,
        dropped=_names(f"[{assignment}] dropped", table.get("dropped", [])),
        late=own_late,
        omit=_names(f"[{assignment}] omit", table.get("omit", [])),
        note=_words(f"[{assignment}] note", table.get("note", "")),
        due=_due(assignment, table.get("due"), own_late),
    )


def _check_keys(assignment: str, table: dict[str, Any], points: dict[str, Any]) -> None:
    """In TOML, a line that is added at the end of the file falls into the last table."""
    for name in (*table, *points):
        is_course_name = name == "name" and name in table  # among the points, it may be a question
        if name in SETTINGS or is_course_name:
            raise InputError(f"{name} holds for the whole course. Move it above the first [table].")
    for name in table:
        if name not in ("points", "late", *SCHEME_KEYS):
            raise InputError(
                f"[{assignment}] takes {', '.join(SCHEME_KEYS)}, not {name!r}."
                f"{suggestion(name, ['points', *SCHEME_KEYS])} "
                f"Points go under [{assignment}.points], and lateness under [{assignment}.late]."
            )


def _check_points(assignment: str, points: dict[str, Any]) -> None:
    for name, value in points.items():
        if is_number(value, MAX_POINTS):
            continue
        if name in SCHEME_KEYS:
            raise InputError(f"{name} belongs under [{assignment}], not under [{assignment}.points].")
        raise InputError(
            f"[{assignment}.points] {name} must be a number from 0 to {MAX_POINTS}, not {value!r}."
        )


def _names(where: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise InputError(f'{where} must be a list such as ["sigmoid"], not {value!r}.')
    return tuple(value)


def _words(where: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{where} must be text in quotes, not {value!r}.")
    return value


def _due(assignment: str, due: Any, late: LateRule | None) -> datetime | None:
    accepts, wanted = LATE_KEYS["due"]
    if due is not None and not accepts(due):
        raise InputError(f"[{assignment}] due must be {wanted}, not {str(due)!r}.")
    if due and late and late.due:
        raise InputError(f"[{assignment}] and [{assignment}.late] both have a due. Keep the first.")
    return due
