"""What can be concluded of a start, or of a certificate."""

from enum import StrEnum
from typing import NamedTuple

from tilelife.patterns.pattern import Pattern


class FlightOutcome(StrEnum):
    IMMORTAL = "immortal"
    DIES = "dies"
    REPEATS = "repeats"
    SPLITS = "splits"
    UNPROVED = "unproved"
    REFUSED = "refused"
    """Of a certificate, by the checker."""


class FlightVerdict(NamedTuple):
    outcome: FlightOutcome
    reason: str
    generation: int | None = None
    """Counted from the start: when it is in flight, is dead, first repeats or was last seen."""
    period: int | None = None
    parts: int | None = None
    rings: int | None = None
    situations: int | None = None
    certificate: str | None = None
    counterexample: Pattern | None = None
    """The glider at a place in the endless tiling where it does die."""
