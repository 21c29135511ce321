"""The checks of `lstmkit verify quiz`. Answers go through the same marking as a student's."""

from collections.abc import Iterator

from ..verify.evidence import Verification
from .following import mark_boxes
from .formula import DECIMALS
from .item import Item, Kind
from .kinds import KINDS

VARIANTS = 1000
SHOWN = 5


def evidence(variants: int = VARIANTS) -> Iterator[Verification]:
    for kind in KINDS.values():
        yield verify_kind(kind, variants)


def verify_kind(kind: Kind, variants: int) -> Verification:
    items = [kind.variant(f"verify/{number}") for number in range(variants)]
    faults = [f"variant {number}: {fault}" for number, item in enumerate(items) for fault in _faults(item)]
    claims = ["the key is torch's" if kind.oracle else "the key earns full marks"]
    if any(not box.is_whole for box in items[0].boxes):
        claims.append(f"rounding errs by at most {max(map(_rounding_error, items)):.4f}")
    if kind.mistakes:
        claims.append(f"known mistakes that lose marks and are named: {len(kind.mistakes)}")
    return Verification(f"{kind.id}, {variants} variants: {'; '.join(claims)}", tuple(faults[:SHOWN]))


def _rounding_error(item: Item) -> float:
    return max(abs(value - item.answers[name]) for name, value in item.worked(by_hand=True).items())


def _faults(item: Item) -> Iterator[str]:
    for name in item.disagreements():
        yield f"{name} is not torch's"
    if item.kind.model:
        plain = item.kind.model(item.given, frozenset())
        if any(abs(plain[name] - answer) > 1e-9 for name, answer in item.answers.items()):
            yield "the model without a mistake does not give the key"
    # Moodle cannot follow through, so rounding must pass without that.
    for mark in mark_boxes(item, item.worked(by_hand=True)):
        if mark.outcome != "right":
            yield f"honest rounding fails in {mark.box.id}"
    if any(mark.earns for mark in mark_boxes(item, dict.fromkeys(item.answers, 0.0))):
        yield "zeros earn marks"
    for mistake in item.kind.mistakes:
        written = {name: round(value, DECIMALS) for name, value in item.with_mistake(mistake).items()}
        marks = mark_boxes(item, written)
        named = {mark.mistake.switch for mark in marks if mark.mistake}
        if named != {mistake.switch}:
            yield f"{mistake.switch} is named as {sorted(named)}"
        if mistake.cost != "everything" and (lost := sum(not mark.earns for mark in marks)) != 1:
            yield f"{mistake.switch} costs {lost} boxes"
