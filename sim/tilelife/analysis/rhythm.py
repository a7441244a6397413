"""When a run's population falls into a rhythm, though ships may still be leaving."""

from math import lcm
from typing import NamedTuple

from tilelife.analysis.work import Work

PROOF = 240  # generations, for which a population that has settled must have kept its rhythm
_LONGEST_BEAT = 1500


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


class CrossRhythm(NamedTuple):
    """The rise over either of two `beats` repeats with the other.

    A source has one beat, and the things that it makes have another. The `rhythm` of both together
    may be too long to have come round at all. Oscillators that are made in step swell together, so
    its gain is counted from its start, and from other phases lies between the two `gains`.
    """

    rhythm: Rhythm
    beats: tuple[int, ...]
    gains: tuple[int, int]


def cross_rhythm(populations: list[int]) -> Work[CrossRhythm | None]:
    """The shortest that holds all through their later half. A plain rhythm has one beat."""
    if plain := rhythm_of(populations):
        return CrossRhythm(plain, (plain.period,), (plain.gain, plain.gain))
    last = len(populations) - 1

    def rise(place: int, span: int) -> int:
        return populations[place] - populations[place - span]

    for long in range(1, min(last // 8, _LONGEST_BEAT)):
        latest = rise(last, long)
        for short in (n for n in range(1, long + 1) if rise(last - n, long) == latest):
            end = last
            while end >= long + short and rise(end, long) == rise(end - short, long):
                end -= 1
            if (since := end + 1 - long - short) <= last // 2:
                period, ahead = lcm(long, short), populations[since:]
                for _ in range(2 * period):
                    ahead.append(ahead[-long] + ahead[-short] - ahead[-long - short])
                gains = [ahead[n + period] - ahead[n] for n in range(period)]
                rhythm = Rhythm(period, gains[0], since)
                return CrossRhythm(rhythm, (long, short), (min(gains), max(gains)))
        yield
    return None


def settling(populations: list[int]) -> int | None:
    """The first place from which they are periodic, or None if that is too near their end."""
    rhythm = rhythm_of(populations, PROOF)
    return rhythm.since if rhythm and not rhythm.gain else None
