"""The course file: what a lecturer may change without touching an assignment."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

import tomli

from .assignment import (
    COURSE_FILE,
    KEY_FILE,
    LANGUAGE_FILE,
    Assignment,
    bundled_assignments,
    find_assignment,
    is_autograder,
    packed_assignment,
)
from .core.errors import InputError
from .core.key import Key
from .core.key.keyfile import key_from_bytes
from .core.text import LANGUAGES
from .key_cache import DEFAULT_SEED, load_key
from .late_plan import KEYS as LATE_KEYS
from .late_plan import PERCENTAGE, is_number, is_percentage, parse_late
from .lateness import LateRule
from .term_plan import TermPlan, parse_term

if TYPE_CHECKING:
    from .cutting import Cut

MAX_POINTS = 1000
LANGUAGE_NAMES = {
    **dict.fromkeys(("english", "inggris", "bahasa inggris"), "en"),
    **dict.fromkeys(("indonesian", "indonesia", "bahasa indonesia"), "id"),
}


def _is_address(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", value) is not None


def language_code(name: object) -> str | None:
    """Reads "id" in "ID", "id-ID", "id_ID.UTF-8" and "Bahasa Indonesia" alike."""
    if not isinstance(name, str):
        return None
    words = " ".join(name.casefold().split())
    code = LANGUAGE_NAMES.get(words) or re.split("[-_]", words)[0]
    return code if code in LANGUAGES else None


SETTINGS = {
    "language": (language_code, " or ".join(f'"{lang}"' for lang in LANGUAGES)),
    "seed": (lambda value: type(value) is int and 0 <= value < 2**63, "a whole number, 0 or more"),
    "site": (_is_address, 'an address such as "https://example.edu/lstm"'),
    "late_penalty": (is_percentage, PERCENTAGE),
    "slip_cost": (
        lambda value: is_percentage(value) and value > 0,
        "a percentage from 1 to 100. Write 40 for 40%",
    ),
}
# For the top of every handout. An assignment may also be called "name" or "note".
WORDS = ("name", "note")
SCHEME_KEYS = ("omit", "dropped", "due", "note")


@dataclass(frozen=True)
class Scheme:
    """How one assignment's handout and marks differ from its defaults."""

    points: dict[str, float] = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    late: LateRule | None = None
    omit: tuple[str, ...] = ()  # questions and parts
    due: datetime | None = None
    note: str = ""


@dataclass(frozen=True)
class Course:
    path: Path | None = None
    lang: str = "en"
    seed: int = DEFAULT_SEED
    site: str = ""
    late_penalty: float = 0  # percent of a late student's mark
    late: LateRule | None = None
    slip_cost: float = Key.slip_cost
    schemes: dict[str, Scheme] = field(default_factory=dict)
    term: TermPlan = field(default_factory=TermPlan)
    text: str = field(default="", compare=False)  # of the file
    asked_lang: str | None = None  # in place of the file's
    names_language: bool = field(default=False, compare=False)  # in its file
    name: str = ""
    note: str = ""

    def key_for(self, assignment: Assignment) -> Key:
        """The staff key, with this course's points and site. An omitted question is in it as a dropped one."""
        if assignment.is_packed:
            return key_from_bytes(assignment.packed_file(KEY_FILE) or b"")
        try:
            self._check_tables(assignment)
        except InputError as error:
            raise InputError(f"{self.path}: {error}") from None
        key = replace(load_key(assignment, self.seed), site=self.site, slip_cost=self.slip_cost)
        scheme = self.scheme_for(assignment.name)
        if cut := self.cut_of(assignment):
            key = replace(key, given=cut.given(key.given))
            scheme = replace(scheme, dropped=(*scheme.dropped, *cut.omitted))
        with self._blaming(f"[{assignment.name}]"):
            return _apply(scheme, key)

    def cut_of(self, assignment: Assignment) -> "Cut | None":
        scheme = self.scheme_for(assignment.name)
        if not scheme.omit:
            return None
        from .authoring.lesson import read_lesson
        from .cutting import cut_lesson

        lesson, key = read_lesson(assignment.lesson), load_key(assignment, self.seed)
        unmarked = [
            w.id for w in key.written if w.id in scheme.dropped or not scheme.points.get(w.id, w.points)
        ]
        with self._blaming(f"[{assignment.name}] omit:"):
            return cut_lesson(lesson, key, scheme.omit, unmarked)

    def scheme_for(self, assignment: str) -> Scheme:
        return self.schemes.get(assignment, Scheme())

    def lang_for(self, assignment: Assignment) -> str:
        """Where nobody has named a language, a lecturer's own lesson sets it."""
        is_named = self.asked_lang or self.names_language
        if is_named or assignment.is_packed or assignment.name in bundled_assignments():
            return self.lang
        from .authoring.lesson import read_lesson

        return read_lesson(assignment.lesson).language

    def late_rule(self, assignment: str) -> LateRule:
        scheme = self.scheme_for(assignment)
        rule = scheme.late or self.late or LateRule(self.late_penalty, once=True)
        return replace(rule, due=scheme.due or rule.due)

    @contextmanager
    def _blaming(self, where: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.path}: {where} {error}") from None

    def _check_tables(self, assignment: Assignment) -> None:
        """A misspelt table would leave the default points in force, unseen."""
        for name in sorted(self.schemes.keys() - {assignment.name, *bundled_assignments()}):
            folder = Path(self.path or "").parent / name
            try:
                find_assignment(str(folder))
            except InputError:
                raise InputError(
                    f"[{name}] is neither one of lstmkit's assignments nor the folder of one beside "
                    f"this file.{_suggestion(name, [assignment.name])}"
                ) from None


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
    text, built_in = (assignment.packed_file(file) or b"" for file in (COURSE_FILE, LANGUAGE_FILE))
    inside = assignment.suite / COURSE_FILE if text else None
    return assignment, parse_course(inside, text.decode(), lang or built_in.decode())


def parse_course(path: Path | None, text: str, lang: str | None = None) -> Course:
    try:
        course = Course() if path is None else _parse(Path(path), tomli.loads(text.removeprefix("\ufeff")))
    except tomli.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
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
            raise InputError(_unknown("setting", name, [*SETTINGS, *WORDS]))
    settings["names_language"] = "language" in settings
    lang = language_code(settings.pop("language", None)) or Course.lang
    return Course(path, lang, late=late, schemes=schemes, **settings)


def _parse_scheme(assignment: str, table: dict[str, Any], late: LateRule | None) -> Scheme:
    points = table.get("points", {})
    if not isinstance(points, dict):
        raise InputError(f"points must be a table: [{assignment}.points], then a line for each question.")
    for name in (*table, *points):
        if name in SETTINGS or (name == "name" and name in table):
            raise InputError(f"{name} holds for the whole course. Move it above the first [table].")
    for name in table:
        if name not in ("points", "late", *SCHEME_KEYS):
            raise InputError(
                f"[{assignment}] takes {', '.join(SCHEME_KEYS)}, not {name!r}."
                f"{_suggestion(name, ['points', *SCHEME_KEYS])} "
                f"Points go under [{assignment}.points], and lateness under [{assignment}.late]."
            )
    for name, value in points.items():
        if name in SCHEME_KEYS and not is_number(value, MAX_POINTS):
            raise InputError(f"{name} belongs under [{assignment}], not under [{assignment}.points].")
        if not is_number(value, MAX_POINTS):
            raise InputError(
                f"[{assignment}.points] {name} must be a number from 0 to {MAX_POINTS}, not {value!r}."
            )
    own_late = parse_late(f"{assignment}.late", table["late"], late) if "late" in table else None
    dropped, omit = (_names(f"[{assignment}] {name}", table.get(name, [])) for name in ("dropped", "omit"))
    note = _words(f"[{assignment}] note", table.get("note", ""))
    return Scheme(points, dropped, own_late, omit, _due(assignment, table.get("due"), own_late), note)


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


def _apply(scheme: Scheme, key: Key) -> Key:
    known = [question.id for question in key.questions] + [written.id for written in key.written]
    for name in (*scheme.points, *scheme.dropped):
        if name not in known:
            raise InputError(_unknown("question", name, known))
    for question in key.questions:
        if question.dropped and scheme.points.get(question.id):
            raise InputError(
                f"{question.id} is pasted from an earlier assignment, and cannot earn points here."
            )
    # A dropped question stays in the key, since other answers may still call it as a helper.
    questions = tuple(
        replace(question, points=0, dropped=True)
        if question.id in scheme.dropped
        else replace(question, points=scheme.points.get(question.id, question.points))
        for question in key.questions
    )
    written = tuple(
        replace(question, points=scheme.points.get(question.id, question.points))
        for question in key.written
        if question.id not in scheme.dropped
    )
    key = replace(key, questions=questions, written=written)
    if not key.max_score:
        raise InputError("leaves no points to earn.")
    return key


def _unknown(kind: str, name: str, known: Collection[str]) -> str:
    return f"{name!r} is not a {kind}.{_suggestion(name, known)} The {kind}s are {', '.join(known)}."


def _suggestion(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name.lower(), known, n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
