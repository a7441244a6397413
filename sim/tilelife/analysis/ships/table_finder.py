"""Ships in the soups of a rule table. Tiles have many states, and no count says what they do."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from random import Random
from typing import TYPE_CHECKING

from tilelife.analysis.cycles import find_cycle
from tilelife.analysis.objects import TableShip, least_image, turned
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.analysis.separation import clusters
from tilelife.errors import LimitError
from tilelife.patterns import Pattern
from tilelife.tilings import Tile, tiling
from tilelife.tilings.symmetry import Isometry, symmetries

if TYPE_CHECKING:
    from tilelife.rules.tables.rule import TableRule

SIDES = (2, 3, 5, 8, 12)
DENSITIES = (0.3, 0.5, 0.7)
LOOKS = (24, 96, 300)  # generations
ROUND = 12
CROWD = 1500  # the population at which a soup is given up
LARGEST_CLUSTER = 60
PATIENCE = 99
MOST_REMEMBERED = 20_000


class TableFinder:
    def __init__(self, table: "TableRule", seed: int = 1) -> None:
        home = tiling(table.neighbourhood.tiling)
        self.sandbox = PlaneSandbox(home, table, table.neighbours or "corner")
        self.sandbox.check()
        self.soups = self.soups_that_grew = 0
        self._table, self._seed, self._board = table, seed, self.sandbox.board()
        self._symmetries = list(filter(self._keeps_rule, symmetries(home)))
        self._ship = lru_cache(MOST_REMEMBERED)(self._flown)

    def steps(self) -> Iterator[TableShip | None]:
        """Each new ship, for ever. Between them comes None, often enough to stop or report."""
        found = set()
        while True:
            for ship in self.ships_of(self.soups):
                yield None if ship in found else ship
                found.add(ship)

    def ships_of(self, number: int) -> Iterator[TableShip | None]:
        """Those that leave one soup, which depends on its number and the seed alone."""
        random, board = Random(f"{self._seed} {number}"), self._board
        side, density = random.choice(SIDES), random.choice(DENSITIES)
        # Most states of a large table do nothing in most company, so soups often leave them out.
        live = range(1, self._table.states)
        states = random.sample(live, min(len(live), random.choice([1, 2, 3, 4, len(live)])))
        tiles = product(range(side), range(side), [0])
        board.clear()
        board.set_cells({it: random.choice(states) for it in tiles if random.random() < density})
        for look in LOOKS:
            while board.generation < look and 0 < board.population <= CROWD:
                board.step(ROUND)
                yield None
            cells = self.sandbox.space.own(board.cells())
            strayed = {tile for tile in cells if not all(-3 <= n < side + 3 for n in tile[:2])}
            for cluster in clusters(self.sandbox, cells) if strayed else ():
                if len(cluster) <= LARGEST_CLUSTER and cluster.keys() <= strayed:
                    yield self._ship(self.sandbox.anchored(cluster))
            if not 0 < len(cells) <= CROWD:
                break
        yield None
        self.soups += 1
        self.soups_that_grew += board.population > CROWD

    def pattern(self, ship: TableShip) -> Pattern:
        return Pattern.from_board(self._board, dict(ship.states.items()))

    def _flown(self, cluster: frozenset[tuple[Tile, int]]) -> TableShip | None:
        cycle = find_cycle(self.sandbox, dict(cluster), PATIENCE)
        if not (cycle and any(cycle.shift)):
            return None
        if all(len(clusters(self.sandbox, phase)) > 1 for phase in cycle.phases):
            return None
        cells, shift = least_image(cycle, self._symmetries)
        return TableShip(tuple((*tile, state) for tile, state in cells), cycle.period, shift)

    def _keeps_rule(self, symmetry: Isometry) -> bool:
        images = {offset: turned(offset, symmetry) for offset in self._table.offsets}
        with suppress(LimitError):
            return self._table.is_unchanged_by(images)
        return False
