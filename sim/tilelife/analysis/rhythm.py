"""When a run's population falls into a rhythm, though ships may still be leaving."""

from typing import NamedTuple

PROOF = 240  # generations, for which a population that has settled must have kept its rhythm


class Rhythm(NamedTuple):
    """From place `since` on, the population rises by `gain` every `period` generations."""

    period: int
    gain: int
    since: int


def rhythm_of(populations: list[int], proof: int | None = None) -> Rhythm | None:
    """The shortest that holds four times over in the last `proof` of them, or their later half."""
    last = len(populations) - 1
    proof = proof or len(populations) - last // 2
    for period in range(1, min(last // 8, proof // 4 + 1)):
        gain = populations[last] - populations[last - period]
        since = last - period
        while since and populations[since - 1 + period] - populations[since - 1] == gain:
            since -= 1
        if since <= len(populations) - proof and gain >= 0:
            return Rhythm(period, gain, since)
    return None


def settling(populations: list[int]) -> int | None:
    """The first place from which they are periodic, or None if that is too near their end."""
    rhythm = rhythm_of(populations, PROOF)
    return rhythm.since if rhythm and not rhythm.gain else None
