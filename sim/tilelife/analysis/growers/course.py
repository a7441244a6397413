"""An empty plane on which parts of a pattern are tried alone."""

from collections.abc import Generator, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeVar

from tilelife.analysis.settling import Rhythm, rhythm_of
from tilelife.analysis.walks import components
from tilelife.board import Board
from tilelife.editing import translated
from tilelife.tilings import Tile
from tilelife.tilings.geometry import Cell

States = Mapping[Tile, int]
Result = TypeVar("Result")
Work = Generator[None, None, Result]
"""A computation that pauses often, so that a page can stay responsive."""

CROWD = 5000  # tiles gained, after which a run is given up
LARGEST_OBJECT = 200
LEAST_PATIENCE = 32
# The widest comes first, since the pieces of one ship may lie well apart.
LINKS = (2, 1, 0)
LONGEST_STRIDE = 64


class Parts(NamedTuple):
    """`busy` is what does not repeat when alone, and `flying` counts the tiles of ships."""

    busy: States
    flying: int


def finished(work: Work[Result]) -> Result:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: Result = done.value
            return result


class Course:
    """It has the tiling and rule of `board`, which must be on the plane, and takes it over."""

    def __init__(self, board: Board) -> None:
        self._board, self._plane = board, board.space.need_lattice()
        self.tiling = self._plane.tiling
        self._within = cache(self._tiles_within)
        self._shifts: dict[tuple[frozenset[tuple[Tile, int]], int], Cell | None] = {}

    def populations(self, cells: States) -> Iterator[int]:
        """From generation 0 on. There is one board, so another run ends this one."""
        self._lay(cells)
        while True:
            yield self._board.population
            self._board.step()

    def after(self, cells: States, generations: int) -> Work[States]:
        self._lay(cells)
        for done in range(0, generations, LONGEST_STRIDE):
            self._board.step(min(LONGEST_STRIDE, generations - done))
            yield
        return self._now()

    def rhythm(self, cells: States, least: int, most: int) -> Work[Rhythm | None]:
        """The first that shows, in a run of between `least` and `most` generations."""
        counts, look = [], least
        for generation, count in enumerate(islice(self.populations(cells), most + 1)):
            counts.append(count)
            if generation in (look, most) or not 0 < count <= len(cells) + CROWD:
                if (rhythm := rhythm_of(counts)) or generation != look:
                    return rhythm
                look += look // 2
            yield
        return None

    def gains(self, cells: States, period: int, gain: int, generations: int) -> Work[bool]:
        """Whether the population rises by `gain` in every `period`, from the very start."""
        counts: list[int] = []
        for count in islice(self.populations(cells), period + generations):
            if not count or (len(counts) >= period and count != counts[-period] + gain):
                return False
            counts.append(count)
            yield
        return True

    def clusters(self, cells: States, link: int) -> list[States]:
        """Groups whose tiles are chained by at most twice `link` steps, or with 0 by touching."""

        def marks(tile: Tile) -> list[Tile]:
            i, j, slot = tile
            near = [(i + di, j + dj, other) for di, dj, other in self._within(slot, link or 1)]
            return near if link else [other for other in near if other in cells]

        groups = sorted(map(sorted, components(cells, marks)))
        return [{tile: cells[tile] for tile in group} for group in groups]

    def parts(self, cells: States, period: int) -> Work[Parts]:
        """Takes away the ships, still lifes and oscillators, which are tried for `period`."""
        busy, flying = dict(cells), 0
        for link in LINKS:
            for cluster in self.clusters(busy, link):
                shift = yield from self._shift_of(cluster, max(period, LEAST_PATIENCE))
                if shift is not None:
                    flying += len(cluster) * any(shift)
                    for tile in cluster:
                        del busy[tile]
        return Parts(busy, flying)

    def _shift_of(self, cluster: States, patience: int) -> Work[Cell | None]:
        """How far it has gone when it first comes back, if it does."""
        if len(cluster) > LARGEST_OBJECT:
            return None
        i, j, _ = min(cluster)
        start = translated(cluster, (-i, -j))
        if (key := (frozenset(start.items()), patience)) not in self._shifts:
            self._shifts[key] = yield from self._return_of(start, patience)
        return self._shifts[key]

    def _return_of(self, start: States, patience: int) -> Work[Cell | None]:
        for count in islice(self.populations(start), 1, patience + 1):
            if not 0 < count <= 4 * len(start) + 40:
                break
            if count == len(start):
                shift = min(now := self._now())[:2]
                if translated(start, shift) == now:
                    return shift
            yield
        return None

    def _tiles_within(self, slot: int, steps: int) -> list[Tile]:
        tiles = {(0, 0, slot)}
        for _ in range(steps):
            near = (other for tile in tiles for other in self._board.neighbours_of(tile))
            tiles = tiles.union(self._plane.own(dict.fromkeys(near, 1)))
        return sorted(tiles)

    def _lay(self, cells: States) -> None:
        self._board.clear()
        self._board.set_cells(cells)

    def _now(self) -> States:
        return self._plane.own(self._board.cells())
