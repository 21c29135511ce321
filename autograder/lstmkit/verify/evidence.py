"""What a check of `lstmkit verify` found."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Verification:
    claim: str
    faults: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
