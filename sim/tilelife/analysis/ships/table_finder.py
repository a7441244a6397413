"""Ships in the soups of a rule table. Tiles have many states, and no count says what they do."""

from binascii import crc32
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from tilelife.analysis.walks import components, first_cycle
from tilelife.board import Board
from tilelife.editing import transformed, translated
from tilelife.engine import reference
from tilelife.engine.automaton import Automaton
from tilelife.errors import LimitError, RuleError
from tilelife.patterns import Pattern
from tilelife.spaces.grounds import space_on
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
PATIENCE = 100
MOST_REMEMBERED = 20_000

Tiles = Mapping[Tile, int]
Listed = tuple[tuple[int, int, int, int], ...]
"""i, j, slot and state, in order, from lattice cell (0, 0)."""


class TableShip(NamedTuple):
    cells: Listed
    period: int
    shift: tuple[int, int]

    @property
    def name(self) -> str:
        return f"p{self.period}-{len(self.cells)}-{crc32(repr(self.cells).encode()):08x}"

    def pattern(self, table: "TableRule") -> Pattern:
        board = Board(table.neighbourhood.tiling, table)
        return Pattern.from_board(board, {(i, j, slot): n for i, j, slot, n in self.cells})


class TableFinder:
    def __init__(self, table: "TableRule", seed: int = 1) -> None:
        plane, neighbours = (
            space_on(tiling(table.neighbourhood.tiling)),
            table.neighbours or "corner",
        )
        if Automaton(plane, table, neighbours, "absolute").is_spontaneous:
            raise RuleError(f"{table} fills the empty plane at once, so no ship can fly in it.")
        self.soups = self.soups_that_grew = 0
        self._table, self._seed = table.bare(), seed
        self._board = Board(table.neighbourhood.tiling, self._table)
        self._plane = self._board.space.need_lattice()
        self._symmetries = list(filter(self._keeps_rule, symmetries(self._plane.tiling)))
        self._tried: dict[Listed, TableShip | None] = {}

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
            cells = self._plane.own(board.cells())
            strayed = {tile for tile in cells if not all(-3 <= n < side + 3 for n in tile[:2])}
            for cluster in self._clusters(cells) if strayed else ():
                if len(cluster) <= LARGEST_CLUSTER and cluster <= strayed:
                    yield self._ship({tile: cells[tile] for tile in cluster})
            if not 0 < len(cells) <= CROWD:
                break
        yield None
        self.soups += 1
        self.soups_that_grew += board.population > CROWD

    def _clusters(self, cells: Tiles) -> list[set[Tile]]:
        return components(cells, lambda tile: [tile, *self._around(tile)])

    def _around(self, tile: Tile) -> list[Tile]:
        return [(tile[0] + di, tile[1] + dj, 0) for di, dj in self._table.offsets]

    def _ship(self, cells: Tiles) -> TableShip | None:
        if len(self._tried) > MOST_REMEMBERED:
            self._tried.clear()
        if (key := _listed(cells)) not in self._tried:
            self._tried[key] = self._flown(cells)
        return self._tried[key]

    def _flown(self, cells: Tiles) -> TableShip | None:
        """Of its phases with fewest tiles, each way round that the rule allows, the first."""
        if not (cycle := first_cycle(islice(self._run(cells), PATIENCE), _listed)):
            return None
        _, phases, again = cycle
        di, dj, _ = (a - b for a, b in zip(min(again), min(phases[0]), strict=True))
        if not (di or dj) or all(len(self._clusters(phase)) > 1 for phase in phases):
            return None
        ships = (
            TableShip(_listed(transformed(phase, it)), len(phases), _turned(it, (di, dj)))
            for it, phase in product(self._symmetries, phases)
        )
        return min(ships, key=lambda ship: (len(ship.cells), ship))

    def _run(self, cells: Tiles) -> Iterator[Tiles]:
        largest = 4 * len(cells) + 40
        while 0 < len(cells) <= largest:
            yield cells
            near = {*cells, *(other for tile in cells for other in self._around(tile))}
            cells = reference.step_states(cells, near, self._around, lambda _: self._table)

    def _keeps_rule(self, symmetry: Isometry) -> bool:
        images = {offset: _turned(symmetry, offset) for offset in self._table.offsets}
        with suppress(LimitError):
            return self._table.is_unchanged_by(images)
        return False


def _turned(symmetry: Isometry, offset: tuple[int, int]) -> tuple[int, int]:
    (a, b), (c, d) = symmetry.matrix
    return a * offset[0] + b * offset[1], c * offset[0] + d * offset[1]


def _listed(cells: Tiles) -> Listed:
    i, j, _ = min(cells)
    return tuple(sorted((*tile, state) for tile, state in translated(cells, (-i, -j)).items()))
