"""What a slip costs. It is a known mistake, or a small edit, that the hidden cases bear out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..execution.batch import batch_of
from ..feedback.naming import likely_mistakes
from ..feedback.repair import Repair
from ..judging.attempts import Attempt, Examiner, joined_attempts
from ..judging.compare import arrays_in
from ..judging.result import Verdict
from ..key import Mistake
from ..key.codec import encode
from ..text import Text

SLIP_SHARES = {"slip": 1, "form": 0.5}  # of the course's `slip_cost`

ONE_SLIP = Text("A slip costs {percent:g}% of the question's points.")
SLIPS = Text("These {count} slips cost {percent:g}% of the question's points.")
FORM_ONLY = Text(
    "The values are right and only their form is wrong, which costs {percent:g}% of the question's points."
)
SHARE = Text("{right} of its {total} results are right on every case, and earn their share.")
MISSES_THE_POINT = Text("This mistake misses what the question is about, so it gets no part marks.")
CHARGED_BEFORE = Text("The same slip was charged in `{name}`, so it costs nothing here.")


@dataclass
class SlipMarker:
    """Gives the part marks of one file. It runs hidden cases, so it adds only fixed words to a verdict."""

    examiner: Examiner
    lang: str

    def __post_init__(self) -> None:
        self._charged: dict[tuple[str, int], str] = {}  # the question that paid for each line

    def marked(self, verdict: Verdict, public: Attempt, repairs: Sequence[Repair]) -> Verdict:
        """`verdict` has the share of right values so far."""
        if verdict.status not in ("failed", "error") or public.question.is_variable:
            return verdict
        slip_cost = self.examiner.key.slip_cost
        if slip_cost >= 100 or not public.wrong or _is_empty_handed(public):
            return self._by_share(verdict, public)
        if verdict.mistakes:
            costs = self._costs_of_mistakes(verdict.mistakes, public)
        elif repair := next((found for found in repairs if self._passes_hidden(found, public)), None):
            payer = self._charged.setdefault(repair.line, public.question.id)
            if payer != public.question.id:
                why = CHARGED_BEFORE(self.lang, name=payer)
                return replace(verdict, status="passed", score=verdict.max_score, why=why)
            costs = ["form" if _has_right_values(public) else "slip"]
        else:
            costs = []
        percent = slip_cost * sum(SLIP_SHARES.get(cost, 100) for cost in costs)
        score = round(verdict.max_score * (1 - percent / 100), 6)
        if not costs or score <= verdict.score:
            return self._by_share(verdict, public)
        words = FORM_ONLY if set(costs) == {"form"} else ONE_SLIP if len(costs) == 1 else SLIPS
        return replace(verdict, score=score, why=words(self.lang, percent=percent, count=len(costs)))

    def _costs_of_mistakes(self, mistakes: Sequence[Mistake], public: Attempt) -> list[str]:
        """None, unless the hidden cases show the same mistakes: public outputs can be typed in."""
        hidden = self.examiner.run(batch_of(public.question, "hidden"), public.stand_ins)
        if hidden.run.exit_status != "done" or hidden.run.forbidden:
            return []
        if _only_breaks_bounds(public) and not _only_breaks_bounds(hidden):
            return []
        named = {mistake.id for mistake in mistakes}
        explanations = likely_mistakes(joined_attempts(public, hidden))
        borne_out = next((found for found in explanations if named & {mistake.id for mistake in found}), ())
        is_form = len(borne_out) == 1 and borne_out[0].cost == "slip" and _has_right_values(public)
        return ["form"] if is_form else [mistake.cost for mistake in borne_out]

    def _passes_hidden(self, repair: Repair, public: Attempt) -> bool:
        batch = replace(batch_of(public.question, "hidden"), edit=repair.edit)
        return self.examiner.run(batch, public.stand_ins).passed

    def _by_share(self, verdict: Verdict, public: Attempt) -> Verdict:
        total = len(public.question.quantities)
        if verdict.score:
            why = SHARE(self.lang, right=round(total * verdict.score / verdict.max_score), total=total)
        elif any(mistake.cost == "everything" for mistake in verdict.mistakes):
            why = MISSES_THE_POINT(self.lang)
        else:
            why = ""
        return replace(verdict, why=why)


def _only_breaks_bounds(attempt: Attempt) -> bool:
    return all(found.kind == "bounds" for result in attempt.wrong for found in result.differences)


def _is_empty_handed(attempt: Attempt) -> bool:
    """Whether it returns a constant, or only what it was given."""
    results = [result for result in attempt.results if not result.case.measure]
    if not results or attempt.failures:
        return False
    is_echo = all(_encoded_parts(result.output) <= _encoded_parts(result.case.args) for result in results)
    values = _values([result.output for result in results])
    is_same_each_time = len(results) > 1 and len({encode(result.output) for result in results}) == 1
    return is_echo or is_same_each_time or (values.size > 1 and not np.ptp(values))


def _has_right_values(attempt: Attempt) -> bool:
    """Whether every wrong result has the right numbers, in the wrong shape or container."""
    for result in attempt.wrong:
        actual, expected = np.sort(_values(result.output)), np.sort(_values(result.case.expected))
        is_misshapen = result.differences[0].kind in ("shape", "type", "length", "key")
        if not (is_misshapen and actual.size == expected.size > 0):
            return False
        if not (np.abs(actual - expected) <= result.case.tolerance).all():
            return False
    return True


def _encoded_parts(value: Any) -> set[bytes]:
    if isinstance(value, dict | tuple):
        return set().union(*map(_encoded_parts, value.values() if isinstance(value, dict) else value))
    return {encode(value)}


def _values(value: Any) -> np.ndarray:
    return np.concatenate([np.zeros(0), *(array.ravel() for array in arrays_in(value))])
