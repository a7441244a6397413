"""A small search that needs only the standard library, and so can run in a page.

It scatters soups over one plane, lets the fast engine run them all, and tries alone whatever has
strayed from where it started and is still moving.
"""

import random
from collections.abc import Generator, Hashable, Iterator
from itertools import product
from math import dist, pi, sqrt

from tilelife.analysis.found import check_searchable
from tilelife.analysis.objects import Form
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.analysis.separation import clusters, objects_in
from tilelife.analysis.ships.ship import Ship
from tilelife.drawing.rects import cells_covering
from tilelife.editing import translated
from tilelife.tilings import Point, Tile
from tilelife.tilings.geometry import to_lattice

SOUP_SIZES = (2, 4, 8)  # in neighbourhoods
DENSITIES = (0.3, 0.4, 0.5, 0.6)
LARGEST_SIDE = 8  # soups along a batch's side
SPACING = 9  # between soups, in radii of the largest
STRAYED = 1.6  # the same
LOOKS = (24, 60, 180, 540)  # generations
ROUND = 12
CROWD = 3000  # the population at which a batch is given up
LARGEST_CLUSTER = 40
PATIENCE = 100
MOST_REMEMBERED = 20_000


class Finder:
    def __init__(self, sandbox: PlaneSandbox, seed: int = 1) -> None:
        check_searchable(sandbox)
        self.sandbox = sandbox
        self.soups = 0
        self.soups_that_grew = 0
        self._random = random.Random(seed)
        self._board = sandbox.board()
        self._tried: set[Hashable] = set()
        self._found: set[Form] = set()
        self._neighbourhood = max(9, 1 + round(sum(sandbox.degrees) / len(sandbox.degrees)))
        self._radius = sandbox.tiling.tile_size * sqrt(SOUP_SIZES[-1] * self._neighbourhood / pi)
        self._discs: dict[int, list[Tile]] = {}

    def steps(self) -> Iterator[Ship | None]:
        """Each new ship, for ever. Between them comes None, often enough to stop or report."""
        side = 1
        while True:
            grew = yield from self._batch(side)
            self.soups += side * side
            self.soups_that_grew += side * side * grew
            # A crowded batch is wasted, so a rule that grows gets fewer soups at a time.
            side = max(1, side // 2) if grew else min(LARGEST_SIDE, side + 1)

    def _batch(self, side: int) -> Generator[Ship | None, None, bool]:
        board, tiling = self._board, self.sandbox.tiling
        plane = self.sandbox.space
        board.clear()
        centres = {}
        for column in range(side):
            for row in range(side):
                spot = column * SPACING * self._radius, row * SPACING * self._radius
                i, j = map(round, to_lattice(tiling.basis, spot))
                slot = self._random.randrange(len(tiling.polygons))
                board.set_cells(translated(self._soup(slot), (i, j)))
                centres[column, row] = tiling.centre((i, j, slot))
            yield None

        for look in LOOKS:
            while board.generation < look - ROUND and board.population <= CROWD:
                board.step(ROUND)
                yield None
            before = plane.own(board.cells())
            board.step(ROUND)
            live = plane.own(board.cells())
            if live.keys() <= before.keys():
                return False
            strayed = {tile: 1 for tile in live if self._has_strayed(tile, centres)}
            for cluster in clusters(self.sandbox, strayed):
                if len(cluster) <= LARGEST_CLUSTER and not cluster.keys() <= before.keys():
                    yield from self._ships_in(cluster)
                    yield None
            if len(live) > CROWD:
                return True
        return False

    def _has_strayed(self, tile: Tile, centres: dict[tuple[int, int], Point]) -> bool:
        x, y = at = self.sandbox.tiling.centre(tile)
        apart = SPACING * self._radius
        nearest = centres.get((round(x / apart), round(y / apart)))
        return nearest is None or dist(at, nearest) > STRAYED * self._radius

    def _soup(self, slot: int) -> States:
        if slot not in self._discs:
            tiling = self.sandbox.tiling
            x, y = centre = tiling.centres[slot]
            reach = 1.2 * self._radius
            i, j, width, height = cells_covering(
                tiling, (x - reach, y - reach, x + reach, y + reach)
            )
            tiles = product(range(i, i + width), range(j, j + height), range(len(tiling.polygons)))
            self._discs[slot] = sorted(tiles, key=lambda tile: dist(tiling.centre(tile), centre))
        size, density = self._random.choice(SOUP_SIZES), self._random.choice(DENSITIES)
        disc = self._discs[slot][: size * self._neighbourhood]
        return {tile: 1 for tile in disc if self._random.random() < density}

    def _ships_in(self, cluster: States) -> Iterator[Ship]:
        if (key := self.sandbox.anchored(cluster)) in self._tried:
            return
        if len(self._tried) < MOST_REMEMBERED:
            self._tried.add(key)
        for cycle in objects_in(self.sandbox, cluster, PATIENCE):
            if any(cycle.shift) and (ship := Ship.of(self.sandbox, cycle)).form not in self._found:
                self._found.add(ship.form)
                yield ship
