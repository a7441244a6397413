"""The test of a find: a long run on the endless tiling.

A `Board` spends its time naming tiles that a glider meets once. Here the run goes in legs, each
over a few dozen chunks whose arrays are just laid end to end. A side is tile × sides + its number.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilelab.glider_findings import FlightJob, FlightResult
from tilelab.glider_search.tracks import centre, plane_of
from tilelab.search.kernels import helper, kernel
from tilelab.search.programs import truth_table
from tilelife.rules import parse_rule
from tilelife.rules.rings import turns
from tilelife.spaces.endless.flat import EndlessPlane
from tilelife.spaces.patches.nests import Supertile

Numbers = NDArray[np.int64]
Places = NDArray[np.complex128]
Leg = tuple[Numbers, Numbers]

# A run is given up once it has more tiles alive than this, or none.
MAX_POPULATION = 60

# In edges, how far ahead a leg reaches; in tile radii, how far to every side.
_AHEAD, _MARGIN = 60, 6
# The exact names of sides are long integers. Their remainders add alike, and fit a word.
_PRIME = 2**61 - 1
_UNKNOWN = -1
# More than any tile has neighbours.
_ROOM = 32


class _ChunkArrays(NamedTuple):
    centres: Places
    beyond: Numbers
    rim: Numbers
    """Rows of a side that meets another chunk, its name, and the name of the side that it meets."""


class _Ground:
    def __init__(self, plane: EndlessPlane) -> None:
        self.plane, self.sides = plane, len(plane.outlines[0])
        self._chunk = cache(self._arrays)

    def _arrays(self, supertile: Supertile, turn: int) -> _ChunkArrays:
        layout, sides = self.plane.layout(supertile, turn), self.sides
        met = [it for each in layout.beyond for it in each]
        beyond = [it[0] * sides + it[1] if isinstance(it, tuple) else _UNKNOWN for it in met]
        names = {tile * sides + side: name for name, tile, side in layout.rim}
        rim = [
            (k, names[k] % _PRIME, it % _PRIME) for k, it in enumerate(met) if isinstance(it, int)
        ]
        return _ChunkArrays(
            np.array([it.centre for it in layout.sites]), np.array(beyond), np.array(rim)
        )

    def about(self, places: Places) -> tuple[Places, Numbers]:
        """The centres of the tiles near these places, and the side beyond each of their sides."""
        x, y, margin = places.real, places.imag, _MARGIN * self.plane.radius
        rect = x.min() - margin, y.min() - margin, x.max() + margin, y.max() + margin
        centres, beyonds, rims, first = [], [], [], 0
        for placed in self.plane.chunks_in(rect):
            chunk, name = self._chunk(placed.supertile, placed.turn), 3 * placed.place % _PRIME
            centres.append(chunk.centres + self.plane.origin_of(placed))
            beyonds.append(chunk.beyond + first)
            rims.append(chunk.rim + np.array([first, name, name]))
            first += len(chunk.beyond)
        beyond = np.concatenate(beyonds)
        side, own, wanted = (np.concatenate(rims) % _PRIME).T
        _, here, there = np.intersect1d(wanted, own, assume_unique=True, return_indices=True)
        beyond[side] = _UNKNOWN
        beyond[side[here]] = side[there]
        return np.concatenate(centres), beyond


@helper
def _walk(beyond: Numbers, sides: int, tile: int, ring: Numbers) -> int:
    """Fills `ring` with twice each neighbour, plus 1 if it shares an edge, anticlockwise.

    Gives their number, or 0 if the walk leaves the leg's ground.
    """
    count = 0
    for own in range(sides):
        side, following = beyond[tile * sides + own], beyond[tile * sides + (own + 1) % sides]
        by_edge = 1
        # One neighbour may lie along several sides, and is taken at the last of them.
        while side >= 0 and following >= 0 and side // sides != following // sides:
            ring[count] = 2 * (side // sides) + by_edge
            count, by_edge = count + 1, 0
            side = beyond[side - side % sides + (side - 1) % sides]
        if side < 0 or following < 0:
            return 0
    return count


@kernel
def _leg(beyond: Numbers, sides: int, living: Numbers, live: Numbers, generations: int) -> Leg:
    """Runs while the ground lasts. Gives the live tiles, and the population after each step."""
    is_alive = np.zeros(len(beyond) // sides, np.int64)
    looked_at = np.zeros_like(is_alive)
    ring, near = np.empty(_ROOM, np.int64), np.empty(_ROOM * MAX_POPULATION, np.int64)
    populations, done = np.empty(generations, np.int64), 0
    while done < generations and 0 < len(live) <= MAX_POPULATION:
        count = born = 0
        for tile in live:
            is_alive[tile], size = 1, _walk(beyond, sides, tile, ring)
            ring[size] = 2 * tile
            for other in ring[: size + 1]:
                if looked_at[other // 2] <= done:
                    looked_at[other // 2], near[count] = done + 1, other // 2
                    count += 1
        for tile in near[:count]:
            case, size = 2 + is_alive[tile], _walk(beyond, sides, tile, ring)
            if not size:
                return live, populations[:done]
            for other in ring[:size]:
                case = 4 * case + 2 * (other % 2) + is_alive[other // 2]
            if living[np.searchsorted(living, case)] == case:
                near[born], born = tile, born + 1
        for tile in live:
            is_alive[tile] = 0
        live, populations[done], done = near[:born].copy(), born, done + 1
    return live, populations[:done]


def _living(plane: EndlessPlane, rule: str) -> Numbers:
    """Each case that gives life, read from every start, as `_leg` spells it. Then an end mark."""
    kinds, cases = plane.space().rings("corner").kinds, {2**62}
    transitions = parse_rule(rule).transitions(kinds, "absolute")
    for kind in kinds:
        for index in np.flatnonzero(truth_table(transitions[kind], kind[1])).tolist():
            live, own = divmod(index, 2)
            digits = [2 * (it == "e") + (live >> k & 1) for k, it in enumerate(kind.ring.word)]
            cases |= {int(f"{2 + own}{it}", 4) for it in turns("".join(map(str, digits)))}
    return np.array(sorted(cases))


def fly(job: FlightJob) -> FlightResult:
    """For a two-state rule by arrangement, with neighbours by corner."""
    plane = plane_of(job["tiling"])
    ground, living = _Ground(plane), _living(plane, job["rule"])
    places = np.array([centre(plane, plane.checked(tile)) for tile in job["cells"]])
    home, heading, populations = places[0], 0j, [len(places)]
    while len(populations) <= job["generations"] and 0 < len(places) <= MAX_POPULATION:
        centres, beyond = ground.about(np.append(places, places[0] + _AHEAD * heading))
        start = np.abs(centres - places[:, None]).argmin(axis=1)
        left = job["generations"] + 1 - len(populations)
        live, counts = _leg(beyond, ground.sides, living, start, left)
        assert len(counts), "the margin has room for a step"
        populations += counts.tolist()
        places = centres[live]
        heading = np.exp(1j * np.angle(places.sum() - len(places) * home))
    away = int(min(np.abs(places - home), default=0))
    return FlightResult(
        flown=len(populations) - 1, fewest=min(populations), most=max(populations), distance=away
    )
