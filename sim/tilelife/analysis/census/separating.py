"""Taking settled ash apart into its objects."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tilelife.analysis.cycles import LONGEST_WAIT, Cycle, find_cycle
from tilelife.analysis.objects import ObjectType, object_type
from tilelife.analysis.sandbox import Sandbox
from tilelife.analysis.separation import split
from tilelife.analysis.walks import components
from tilelife.analysis.work import Work
from tilelife.board import Board
from tilelife.spaces.space import Cells, TileName
from tilelife.tilings.geometry import to_world

# Tiles are grouped by where they go in so many generations. The next is tried for what is left.
WINDOWS = (4, 16, 64, LONGEST_WAIT)
LARGEST_OBJECT = 5000
_MOST_TRACED = 2_000_000  # tiles, over all the generations of a window
_MOST_REMEMBERED = 20_000


class Sighting(NamedTuple):
    """An object, and a moving circle outside which it can have no effect."""

    specimen: ObjectType
    centre: complex = 0
    radius: float = 0
    velocity: complex = 0


class Parts(NamedTuple):
    sightings: list[Sighting]
    left_over: Cells


class Separator:
    """It remembers the clusters that it has met, so one serves for many soups."""

    def __init__(self, sandbox: Sandbox[TileName]) -> None:
        self.sandbox = sandbox
        self._objects = lru_cache(_MOST_REMEMBERED)(self._find_objects)
        self._reach = 0.0
        if tiling := sandbox.tiling:
            firsts = [(0, 0, slot) for slot in range(len(tiling.polygons))]
            pairs = ((tile, other) for tile in firsts for other in sandbox.neighbours_of(tile))
            self._reach = max((abs(self._at(a) - self._at(b)) for a, b in pairs), default=0)

    def parts(self, board: Board, longest: int = LONGEST_WAIT) -> Work[Parts]:
        """The board's objects with periods up to `longest`. It is stepped on, to trace them."""
        cells, end = board.cells(), board.generation
        trail, doubtful = set(cells), set(cells)
        sighted: dict[TileName, list[Sighting]] = {}
        around = board.automaton.neighbours_of if board.size else self.sandbox.neighbours_of
        for window in WINDOWS:
            is_dear = window > WINDOWS[0] and window * len(cells) > _MOST_TRACED
            if not doubtful or window > longest or is_dear:
                break
            while board.generation < end + window - 1:
                board.step()
                trail.update(board.cells())
                yield
            for group in components(trail, lambda tile: [tile, *around(tile)]):
                if doubtful.isdisjoint(own := group & cells.keys()):
                    continue
                for tile in own:
                    sighted.pop(tile, None)
                cluster = self._lifted(board, group, cells) if len(own) <= LARGEST_OBJECT else {}
                if found := cluster and self.objects(cluster, window):
                    sighted[min(own)] = found
                    doubtful -= own
                else:
                    doubtful |= own
                yield
        sightings = [each for tile in sorted(sighted) for each in sighted[tile]]
        return Parts(sightings, {tile: cells[tile] for tile in doubtful})

    def objects(self, cluster: Cells, longest: int) -> list[Sighting]:
        """None unless the cluster, just as it is, comes back within `longest` generations."""
        _, (i, j) = self.sandbox.anchored(cluster)
        found = self._objects(frozenset(self.sandbox.moved(cluster, (-i, -j)).items()), longest)
        if not (tiling := self.sandbox.tiling):
            return found
        offset = complex(*to_world(tiling.basis, i, j))
        return [each._replace(centre=each.centre + offset) for each in found]

    def _find_objects(self, cells: frozenset[tuple[TileName, int]], longest: int) -> list[Sighting]:
        cycle = find_cycle(self.sandbox, dict(cells), longest)
        if not cycle or cycle.start:
            return []
        return list(map(self._sighting, split(self.sandbox, cycle)))

    def _sighting(self, cycle: Cycle[TileName]) -> Sighting:
        phases, specimen = cycle.phases, object_type(self.sandbox, cycle)
        if not (tiling := self.sandbox.tiling):
            return Sighting(specimen)
        velocity = complex(*to_world(tiling.basis, *cycle.shift)) / len(phases)
        points = [self._at(tile) - velocity * t for t, phase in enumerate(phases) for tile in phase]
        centre = sum(points) / len(points)
        radius = max(abs(point - centre) for point in points) + self._reach
        return Sighting(specimen, centre, radius, velocity)

    def _at(self, tile: TileName) -> complex:
        return complex(*self.sandbox.space.tiling.centre(tile))

    def _lifted(self, board: Board, group: set[TileName], cells: Cells) -> Cells:
        """A group's live tiles as they lie in the sandbox. None, if it goes right round a seam."""
        if not board.size:
            return {tile: cells[tile] for tile in group if tile in cells}
        queue = [min(group)]
        lifts = {queue[0]: queue[0]}
        for tile in queue:
            for other in self.sandbox.near(self.sandbox.near([tile])):
                if (name := board.space.canonical(other)) not in group:
                    continue
                if name not in lifts:
                    lifts[name] = other
                    queue.append(other)
                elif lifts[name] != other:
                    return {}
        return {tile: cells[name] for name, tile in lifts.items() if name in cells}


def last_meeting(sightings: list[Sighting], within: int) -> Work[int]:
    """In how many generations the last ship will have passed close to something, or 0 if none."""
    latest = 0.0
    for ship in sightings:
        if not ship.velocity:
            continue
        for _, centre, radius, velocity in sightings:
            apart, closing = centre - ship.centre, ship.velocity - velocity
            if abs(closing) > 1e-9 and latest < (time := (apart / closing).real) < within:
                latest = time if abs(apart - closing * time) < radius + ship.radius else latest
        yield
    return ceil(latest)
