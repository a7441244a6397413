"""When a run's population falls into a rhythm, though ships may still be leaving."""

from fractions import Fraction
from math import lcm
from typing import NamedTuple

from tilelife.analysis.work import Work

PROOF = 240  # generations, for which a population that has settled must have kept its rhythm
_LONGEST_BEAT = 1500


class Rhythm(NamedTuple):
    """From place `since` on, the population rises every `period` generations by one of `gains`.

    There are several where oscillators that were made in step swell together, and so the gain
    depends on the phase. The source then has one of the `beats`, and what it makes has the other.
    """

    period: int
    gains: tuple[int, ...]
    since: int
    beats: tuple[int, ...]

    @property
    def gain(self) -> int:
        """As counted from `since`."""
        return self.gains[0]

    @property
    def rate(self) -> Fraction:
        """The mean gain in a generation."""
        return Fraction(sum(self.gains), len(self.gains) * self.period)


def rhythm_of(populations: list[int], proof: int = 0, longest: int = 0) -> Rhythm | None:
    """The shortest with one gain all through the last `proof` of them, or their later half.

    Unless the `longest` period is given, it must have come round four times there.
    """
    last = len(populations) - 1
    proof = proof or len(populations) - last // 2
    for period in range(1, 1 + (longest or min(last // 8 - 1, proof // 4))):
        gain = populations[last] - populations[last - period]
        since = last - period
        while since and populations[since - 1 + period] - populations[since - 1] == gain:
            since -= 1
        if since <= len(populations) - proof and gain >= 0:
            return Rhythm(period, (gain,), since, (period,))
    return None


def cross_rhythm(populations: list[int], however_long: bool = False) -> Work[Rhythm | None]:
    """As `rhythm_of`, or else the shortest in which the rise over one beat repeats with another.

    A period too long to have come round at all is slow to find, and is sought only if asked for.
    """
    if plain := rhythm_of(populations):
        return plain
    last = len(populations) - 1

    def rise(place: int, span: int) -> int:
        return populations[place] - populations[place - span]

    for long in range(1, min(last // 8, _LONGEST_BEAT)):
        latest, shorts = rise(last, long), range(1 if however_long else long, long + 1)
        for short in (n for n in shorts if rise(last - n, long) == latest):
            end = last
            while end >= long + short and rise(end, long) == rise(end - short, long):
                end -= 1
            if (since := end + 1 - long - short) <= last // 2:
                period, ahead = lcm(long, short), populations[since:]
                for _ in range(2 * period):
                    ahead.append(ahead[-long] + ahead[-short] - ahead[-long - short])
                gains = tuple(ahead[n + period] - ahead[n] for n in range(period))
                return Rhythm(period, gains, since, (long, short)) if min(gains) >= 0 else None
        yield
    return None


def settling(populations: list[int]) -> int | None:
    """The first place from which they are periodic, or None if that is too near their end."""
    rhythm = rhythm_of(populations, PROOF)
    return rhythm.since if rhythm and not rhythm.gain else None
