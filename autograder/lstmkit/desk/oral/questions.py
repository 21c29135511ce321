"""Chooses the questions. The student's code runs only in the launcher's workers."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import zip_longest
from random import Random
from typing import Any

from ...core.execution.batch import CaseBatch
from ...core.execution.failure import Failure
from ...core.execution.loader import Loader
from ...core.execution.patience import SEARCH_WORK, Patience
from ...core.execution.plan import SlicePlan
from ...core.execution.process import Launcher
from ...core.execution.protocol import Tried
from ...core.execution.worker_session import WorkerSession
from ...core.key import Case, Key, Question
from ...core.source.document import document_of
from ...core.source.program import program
from ...core.text import Text
from .effects import Effect, call_in_words, effect_of
from .rewriting import Rewrite, rewrite_at

COUNT = 3
MOST_TRIPS = 20  # to the worker, in search of edits
MOST_WEIGHED = 60  # edits of one answer

IF = Text("If this `{old}` became `{new}`, {question}")


@dataclass(frozen=True)
class OralQuestion:
    function: str  # the graded one that is called
    case: Case
    call: str
    source: str  # the statement that is edited, which may be a helper
    rewrite: Rewrite
    effect: Effect

    @property
    def words(self) -> Text:
        return IF.fill(old=self.rewrite.old, new=self.rewrite.new, question=self.effect.question)

    @property
    def dullness(self) -> tuple[bool, bool]:
        return not self.effect.is_telling, self.rewrite.is_crude

    @property
    def place(self) -> tuple[str, int]:
        return self.source, self.rewrite.line

    @property
    def shown_lines(self) -> dict[int, str]:
        """By number, without the docstring, which is the handout's."""
        lines = dict(enumerate(self.source.split("\n"), 1))
        definition = ast.parse(self.source).body[0]
        if isinstance(definition, ast.FunctionDef) and ast.get_docstring(definition):
            docstring = definition.body[0]
            hidden = range(max(docstring.lineno, definition.lineno + 1), (docstring.end_lineno or 0) + 1)
            return {n: line for n, line in lines.items() if n not in hidden or n == self.rewrite.line}
        return lines


def oral_questions(key: Key, statements: Sequence[str], seed: str, launcher: Launcher) -> list[OralQuestion]:
    """At most three, each on another line and if possible on another answer. The same seed gives the same ones."""
    key = replace(key, drivers="")  # no case with a driver is used, and drivers may bring torch
    whole = program(document_of(*statements), key.stubs)
    coded = (question for question in key.marked if question.id in key.functions)
    answered = [question for question in coded if _plain_case(question) and whole.binder(question.id)]
    Random(seed).shuffle(answered)
    offers: list[list[OralQuestion]] = []  # for each answer, its best first
    for question in answered:
        loader = Loader(SlicePlan(whole.needed_by([question.id]), key), launcher)
        with closing(WorkerSession(loader, key, Patience(long_waits=0))) as session:
            offer = _Examiner(question, session, statements).questions(Random(f"{seed}/{question.id}"))
        if offer:
            offers.append(offer)
        good_places = {best.place for best, *_ in offers if not any(best.dullness)}
        if len(good_places) == COUNT:
            break
    order = [question.id for question in key.questions]
    return sorted(_chosen(offers), key=lambda one: (order.index(one.function), one.rewrite.line))


def _chosen(offers: list[list[OralQuestion]]) -> list[OralQuestion]:
    """Every answer's best comes before any answer's second best."""
    by_place: dict[tuple[str, int], OralQuestion] = {}
    for same_rank in zip_longest(*offers):
        for one in sorted(filter(None, same_rank), key=lambda one: one.dullness):
            by_place.setdefault(one.place, one)
    return list(by_place.values())[:COUNT]


def _plain_case(question: Question) -> Case | None:
    """A call that can be shown as it is. A driver's result means nothing to a student."""
    if not question.is_quick:
        return None
    plain = (case for case in question.cases if not (case.driver or case.advice or case.hidden))
    return min(plain, key=lambda case: bool(case.measure), default=None)


class _Examiner:
    """Tries edits of one answer, and makes questions of those that change its result."""

    def __init__(self, question: Question, session: WorkerSession, statements: Sequence[str]) -> None:
        case = _plain_case(question)
        assert case
        # A worker tries its edits on a question's first case, so this one must be first.
        self._question, self._case = replace(question, cases=(case,)), case
        self._session, self._statements = session, statements
        self._batch = CaseBatch(self._question, (case,))
        self._handed_out = {line.strip() for line in session.key.stubs.get(question.id, "").split("\n")}

    def questions(self, rng: Random) -> list[OralQuestion]:
        """The best first. A wrong answer serves too, since it is compared with itself."""
        first, again = (self._session.run(self._batch) for _ in range(2))
        (own,) = self._batch.outputs(first.reply)
        if isinstance(own, Failure) or first.reply != again.reply:
            return []
        tries = _mixed(list(self._tries()), rng)[:MOST_WEIGHED]
        posed = [(one, tried) for tried in tries if (one := self._posed(tried, own))]
        found: dict[tuple[str, int], OralQuestion] = {}
        for one, tried in sorted(posed, key=lambda pair: pair[0].dullness):
            if len(found) < COUNT and one.place not in found and self._is_confirmed(tried):
                found[one.place] = one
        return list(found.values())

    def _is_confirmed(self, tried: Tried) -> bool:
        """Alone and freshly seeded, so that no random number or earlier edit made the change."""
        return self._session.run(replace(self._batch, edit=tried.edit)).reply == tried.outputs

    def _tries(self) -> Iterator[Tried]:
        """The first round has the plainest edits."""
        start = 0
        for _ in range(MOST_TRIPS):
            searched = self._session.search(self._batch, (), start, SEARCH_WORK)
            if searched is None:
                return
            yield from (one for one in searched.tried if isinstance(one, Tried) and one.spot.places == 1)
            if searched.ends_a_round or searched.following <= start:
                return
            start = searched.following

    def _posed(self, tried: Tried, own: Any) -> OralQuestion | None:
        effect = effect_of(self._question, self._case, own, *self._batch.outputs(tried.outputs))
        place = self._session.place(tried.spot)
        if not (effect and place):
            return None
        cell = int(place.cell)
        if place.code in self._handed_out or self._is_given(cell):
            return None
        source = self._statements[cell - 1]
        rewrite = rewrite_at(source, place.line, tried.spot)
        if not rewrite:
            return None
        call = call_in_words(self._question, self._case)
        return OralQuestion(self._question.id, self._case, call, source, rewrite, effect)

    def _is_given(self, cell: int) -> bool:
        own = (one for one in self._session.loader.plan.program.statements if one.cell == cell)
        return all(statement.digest in self._session.key.given for statement in own)


def _mixed(tries: list[Tried], rng: Random) -> list[Tried]:
    """Shuffled, with the places taking turns. Otherwise the many edits of a name would crowd out the rest."""
    rng.shuffle(tries)
    turns: dict[object, int] = defaultdict(int)

    def turn(tried: Tried) -> int:
        place = replace(tried.spot, label="")
        turns[place] += 1
        return turns[place]

    return sorted(tries, key=turn)
