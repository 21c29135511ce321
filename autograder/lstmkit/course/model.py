"""What a course has chosen, and what that makes of an assignment's key, lesson and language."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from ..assignment import KEY_FILE, Assignment, bundled_assignments, find_assignment
from ..core.errors import InputError
from ..core.key import Key, Question, Written
from ..core.key.keyfile import key_from_bytes
from ..key_cache import DEFAULT_SEED, load_key
from ..lateness import LateRule
from .faults import blaming, suggestion, unknown
from .term_plan import TermPlan

if TYPE_CHECKING:
    from ..cutting import Cut


@dataclass(frozen=True)
class Scheme:
    """How one assignment's handout and marks differ from its defaults."""

    points: dict[str, float] = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    late: LateRule | None = None
    omit: tuple[str, ...] = ()  # questions and parts
    due: datetime | None = None
    note: str = ""

    def points_of(self, question: Question | Written) -> float:
        return 0 if question.id in self.dropped else self.points.get(question.id, question.points)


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
    names_language: bool = field(default=False, compare=False)  # the file sets `language`
    name: str = ""
    note: str = ""

    def key_for(self, assignment: Assignment) -> Key:
        """The staff key, with this course's points and site. An omitted question is in it as a dropped one."""
        if assignment.is_packed:
            return key_from_bytes(assignment.packed_file(KEY_FILE) or b"")
        with blaming(self.path):
            self._check_tables(assignment)
        key = replace(load_key(assignment, self.seed), site=self.site, slip_cost=self.slip_cost)
        scheme = self.scheme_for(assignment.name)
        if cut := self.cut_of(assignment):
            key = replace(key, given=cut.given(key.given))
            scheme = replace(scheme, dropped=(*scheme.dropped, *cut.omitted))
        with blaming(self.path, f"[{assignment.name}]"):
            return _apply(scheme, key)

    def cut_of(self, assignment: Assignment) -> "Cut | None":
        scheme = self.scheme_for(assignment.name)
        if not scheme.omit:
            return None
        from ..authoring.lesson import read_lesson
        from ..cutting import cut_lesson

        lesson, key = read_lesson(assignment.lesson), load_key(assignment, self.seed)
        unmarked = [question.id for question in key.written if not scheme.points_of(question)]
        with blaming(self.path, f"[{assignment.name}] omit:"):
            return cut_lesson(lesson, key, scheme.omit, unmarked)

    def scheme_for(self, assignment: str) -> Scheme:
        return self.schemes.get(assignment, Scheme())

    def lang_for(self, assignment: Assignment) -> str:
        """Where nobody has named a language, a lecturer's own lesson sets it."""
        is_named = self.asked_lang or self.names_language
        if is_named or assignment.is_packed or assignment.name in bundled_assignments():
            return self.lang
        from ..authoring.lesson import read_lesson

        return read_lesson(assignment.lesson).language

    def late_rule(self, assignment: str) -> LateRule:
        scheme = self.scheme_for(assignment)
        rule = scheme.late or self.late or LateRule(self.late_penalty, once=True)
        return replace(rule, due=scheme.due or rule.due)

    def _check_tables(self, assignment: Assignment) -> None:
        """A misspelt table would leave the default points in force, unseen."""
        for name in sorted(self.schemes.keys() - {assignment.name, *bundled_assignments()}):
            folder = Path(self.path or "").parent / name
            try:
                find_assignment(str(folder))
            except InputError:
                raise InputError(
                    f"[{name}] is neither one of lstmkit's assignments nor the folder of one beside "
                    f"this file.{suggestion(name, [assignment.name])}"
                ) from None


def _apply(scheme: Scheme, key: Key) -> Key:
    known = [question.id for question in key.questions] + [written.id for written in key.written]
    for name in (*scheme.points, *scheme.dropped):
        if name not in known:
            raise InputError(unknown("question", name, known))
    for question in key.questions:
        if question.dropped and scheme.points.get(question.id):
            raise InputError(
                f"{question.id} is pasted from an earlier assignment, and cannot earn points here."
            )
    # A dropped question stays in the key, since other answers may still call it as a helper.
    questions = tuple(
        replace(
            question,
            points=scheme.points_of(question),
            dropped=question.dropped or question.id in scheme.dropped,
        )
        for question in key.questions
    )
    written = tuple(
        replace(question, points=scheme.points_of(question))
        for question in key.written
        if question.id not in scheme.dropped
    )
    key = replace(key, questions=questions, written=written)
    if not key.max_score:
        raise InputError("leaves no points to earn.")
    return key
