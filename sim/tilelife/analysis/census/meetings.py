"""Whether things on the plane can ever meet: not if a line parts them, and they never close on it.

Places are whole numbers of cells, however far out they are. Only sizes and speeds are floats.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, product
from math import gcd, inf, lcm

from tilelife.analysis.cycles import Cycle
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.editing import translated
from tilelife.tilings import Tile
from tilelife.tilings.geometry import Cell, cross

Velocity = tuple[int, int, int]
"""Cells across, cells up and generations, in their lowest terms."""
_ROUNDING = 1e-6
_FEW_PAIRS = 12


def velocity_of(shift: Cell, period: int) -> Velocity:
    common = gcd(*shift, period)
    return shift[0] // common, shift[1] // common, period // common


class Body(dict[Cell, float]):
    """For each direction, how far the tiles and their neighbours reach, less their drift.

    A body with two velocities is the stream of all that a source will yet make: each copy goes
    with the source until it is made, and then goes its own way.
    """

    def __init__(
        self, lookout: "Lookout", tiles: Iterable[tuple[Tile, int]], shift: Cell, period: int
    ) -> None:
        """Each tile is given with a generation of the first period in which it may be alive."""
        (di, dj), self.period, self._reach = shift, period, lookout.reach
        self.velocities: tuple[Velocity, ...] = (velocity_of(shift, period),)
        self._points = {(i - di * t / period, j - dj * t / period, n) for (i, j, n), t in tiles}

    def __missing__(self, way: Cell) -> float:
        (a, b), reach = way, self._reach(way)
        self[way] = max([a * x + b * y + reach[slot] for x, y, slot in self._points]) + _ROUNDING
        return self[way]


Placed = tuple[Body, int, int, int]
"""A body, its place, and its owner. Those with one owner are known not to meet."""


class Lookout:
    def __init__(self, sandbox: PlaneSandbox) -> None:
        self.sandbox = sandbox
        self._ways, self.reach = cache(_ways_between), cache(self._reach)

    def body(self, cycle: Cycle[Tile], shift: Cell = (0, 0), period: int = 0) -> Body:
        """Given a source's shift and period, the stream of all its copies from this one on."""
        phases = (translated(phase, (-shift[0], -shift[1])) for phase in cycle.phases)
        tiles = ((tile, time) for time, phase in enumerate(phases) for tile in phase)
        body = Body(self, tiles, cycle.shift, cycle.period)
        body.velocities += (velocity_of(shift, period),) if period else ()
        return body

    def _reach(self, way: Cell) -> list[float]:
        """For each slot, how far along a direction the furthest tile lies that it can affect."""
        tiling = self.sandbox.tiling
        across, up = tiling.basis

        def along(tile: Tile) -> float:
            at = tiling.centre(tile)
            return (way[0] * cross(at, up) + way[1] * cross(across, at)) / cross(across, up)

        links = enumerate(self.sandbox.links)
        return [max(map(along, [(0, 0, slot), *row])) for slot, row in links]

    def clear_for(self, bodies: Iterable[Placed], seen_for: int) -> float:
        """For how many generations none can meet, which may be 0 or infinite.

        Those that keep pace have been seen to leave one another alone for `seen_for` generations.
        """
        fleets: dict[tuple[tuple[Velocity, ...], int], list[Placed]] = {}
        for placed in bodies:
            body = placed[0]
            if len(body.velocities) > 1:
                sort = -1 - placed[3]
            else:
                sort = 0 if seen_for and seen_for % body.period == 0 else body.period
            fleets.setdefault((body.velocities, sort), []).append(placed)
        soonest = inf
        for ((velocities, _), ours), ((others, _), theirs) in combinations(fleets.items(), 2):
            if velocities == others and len(others) == 1:
                periods = {it[0].period for it in (*ours, *theirs)}
                if all(lcm(a, b) <= seen_for for a, b in combinations(periods, 2)):
                    continue
            soonest = min(soonest, self.between(ours, theirs))
        return soonest

    def between(self, ours: Sequence[Placed], theirs: Sequence[Placed]) -> float:
        """The same for two fleets, each of one velocity."""
        ways = self._ways(ours[0][0].velocities, theirs[0][0].velocities)
        for way, back, closing in ways:
            if closing > 0 or len(ours) * len(theirs) <= _FEW_PAIRS:
                break
            a, b = way
            # Reckoned from one of them, so that floats do not round the places off.
            _, x, y, _ = ours[0]
            fronts = [a * (i - x) + b * (j - y) + body[way] for body, i, j, _ in ours]
            rears = [a * (i - x) + b * (j - y) - body[back] for body, i, j, _ in theirs]
            front, rear = max(fronts), min(rears)
            slack = (abs(front) + abs(rear)) * 2**-48
            if front + slack < rear:
                return inf
            ours = [it for it, its in zip(ours, fronts, strict=True) if its + slack >= rear]
            theirs = [it for it, its in zip(theirs, rears, strict=True) if front + slack >= its]
        soonest = inf
        for (one, x, y, owner), (other, i, j, others_owner) in product(ours, theirs):
            if owner == others_owner:
                continue
            latest = 0.0
            for way, back, closing in ways:
                gap = way[0] * (i - x) + way[1] * (j - y) - (one[way] + other[back])
                if (
                    gap > 0
                    and (latest := max(latest, gap / closing if closing > 0 else inf)) == inf
                ):
                    break
            if not (soonest := min(soonest, latest)):
                break
        return soonest


def _ways_between(
    ours: tuple[Velocity, ...], theirs: tuple[Velocity, ...]
) -> list[tuple[Cell, Cell, float]]:
    """Directions to try, each with its opposite, and how fast the two fleets close along it."""
    ways = {(1, 0), (0, 1), (1, 1), (1, -1)}
    for (a, b, p), (c, d, q) in combinations({*ours, *theirs}, 2):
        i, j, _ = velocity_of((a * q - c * p, b * q - d * p), 0)
        ways |= {(i, j), (j, -i)}
    found = []
    for a, b in sorted(ways | {(-a, -b) for a, b in ways}):
        paces = [[(a * i + b * j) / p for i, j, p in fleet] for fleet in (ours, theirs)]
        found.append(((a, b), (-a, -b), max(paces[0]) - min(paces[1])))
    return sorted(found, key=lambda it: it[2] / abs(complex(*it[0])))
