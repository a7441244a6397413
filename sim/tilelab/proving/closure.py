"""All the situations that can follow from one, and the proof that they lead away."""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilelab.proving.situations import Situation, SituationStepper, TooWideError
from tilelab.proving.tiles import TileGeometry, coefficients

MAX_SITUATIONS = 20_000

# The length of a heading, before it is rounded to whole numbers.
_SCALE = 100
# In degrees from the way that the glider was seen to fly.
_VEERS = (0, 15, -15, 30, -30, 45, -45, 60, -60, 75, -75)
# Leads settle in as many rounds as a glider can spend without gaining ground.
_ROUNDS = 1_000


class Succession(NamedTuple):
    """Two situations, by number, and how far the origin moves from one to the other."""

    before: int
    after: int
    shift: int


class Closure(NamedTuple):
    """It is closed unless it has a `fault`. If that is death, `fatal` is the one that dies."""

    situations: list[Situation]
    links: list[Succession]
    fault: str | None = None
    fatal: int | None = None


class Escape(NamedTuple):
    """On every link, heading · shift + leads[after] - leads[before] is at least 1."""

    heading: list[int]
    leads: list[int]


def close(stepper: SituationStepper, start: Situation, rings: int, spread: float) -> Closure:
    """It stops at the first death, and follows nothing that is wider than `spread`."""
    found, numbers, fault = Closure([start], []), {start: 0}, None
    for number, situation in enumerate(found.situations):
        if len(numbers) > MAX_SITUATIONS:
            return found._replace(fault=f"it has more than {MAX_SITUATIONS:,} situations")
        if stepper.spread(situation) > spread:
            fault = "in some surroundings it spreads out"
            continue
        try:
            moves = stepper.moves(situation, rings)
        except TooWideError:
            return found._replace(fault="its situations are wider than the widest list of balls")
        for after, shift in moves:
            if not after:
                return found._replace(fault="in some surroundings it dies", fatal=number)
            if after not in numbers:
                numbers[after] = len(numbers)
                found.situations.append(after)
            found.links.append(Succession(number, numbers[after], shift))
    return found._replace(fault=fault)


def merged(stepper: SituationStepper, closure: Closure) -> Closure:
    """The same places in fewer situations. The first stays first."""

    def gather(alike: list[Situation]) -> dict[Situation, Situation]:
        if whole := stepper.union(alike):
            return dict.fromkeys(alike, whole)
        counts = Counter(tile for each in alike for tile in each.ground)
        telling = [tile for tile in counts if counts[tile] < len(alike)]
        tile = max(telling, key=lambda tile: (counts[tile], tile))
        having = gather([each for each in alike if tile in each.ground])
        return having | gather([each for each in alike if tile not in each.ground])

    by_live = defaultdict(list)
    for each in closure.situations:
        by_live[each.live].append(each)
    wholes = {part: whole for alike in by_live.values() for part, whole in gather(alike).items()}
    numbers: dict[Situation, int] = {}
    new = [numbers.setdefault(wholes[each], len(numbers)) for each in closure.situations]
    links = dict.fromkeys(Succession(new[a], new[b], shift) for a, b, shift in closure.links)
    return Closure(list(numbers), list(links))


def escape(
    geometry: TileGeometry, links: Sequence[Succession], direction: complex
) -> Escape | None:
    """By Bellman and Ford's method, which settles unless some cycle fails to gain ground."""
    before, after, _ = np.array(links).T
    shifts = np.array([coefficients(link.shift) for link in links])
    for veer in _VEERS:
        way = cmath.rect(_SCALE, cmath.phase(direction) + math.radians(veer))
        heading = (geometry.roots * way.conjugate()).real.round().astype(np.int64)
        owed, leads = 1 - shifts @ heading, np.zeros(max(before.max(), after.max()) + 1, np.int64)
        for _ in range(_ROUNDS):
            least = leads[before] + owed
            if (leads[after] >= least).all():
                return Escape(heading.tolist(), leads.tolist())
            np.maximum.at(leads, after, least)
    return None
