"""The soups of a census, and the quickest way to run them."""

from contextlib import suppress
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from tilelife.analysis.census.runs import KernelRun
from tilelife.analysis.census.soup_sandbox import kernel_for
from tilelife.analysis.census.symmetric import orbits_in, symmetric_soup
from tilelife.analysis.census.taking import MOST_TILES, Ash, Surveyor
from tilelife.analysis.work import Work
from tilelife.board import Board
from tilelife.engine.lattice.soup import soup
from tilelife.engine.soups.kernel import NoRoomError, SoupKernel
from tilelife.errors import LimitError, PatternError
from tilelife.tilings import Tile

SOUP_DENSITY = 0.5
SOUP_TILES = 256
# A soup is given up when it has so many more live tiles than ten times its first.
SOUP_CROWD = 4000
SOUPS_A_SEED = 10_000_000


class Recipe(NamedTuple):
    density: float
    size: tuple[int, int] | None
    symmetry: str | None = None


class SoupKitchen:
    """Makes soups on boards like one, and takes their census. It steps that board."""

    def __init__(self, like: Board, recipe: Recipe, generations: int | None = None) -> None:
        self.surveyor, self._board, self._recipe = Surveyor(like, generations), like, recipe
        # The board says what is wrong with a recipe.
        self._orbits: list[set[Tile]] = []
        self.fill(0)
        if recipe.symmetry:
            if not (like.space.is_periodic_plane and recipe.size):
                raise PatternError("Symmetric soups need the plane of a periodic tiling.")
            self._orbits = orbits_in(like.space.need_lattice().tiling, recipe.symmetry, recipe.size)

    def ash(self, seed: int) -> Work[Ash]:
        """Nothing is counted in a soup that does not settle."""
        ash = None
        if self._kernel:
            with suppress(NoRoomError):
                ash = yield from self._in_kernel(self._kernel, seed)
        if not ash:
            run = self.surveyor.run_on(self.fill(seed))
            ash = yield from self.surveyor.ash_of(run, _crowd(run.population))
            ash = ash._replace(rim_reached=run.board.rim_reached)
        return ash if ash.settled else ash._replace(objects=[])

    def fill(self, seed: int) -> Board:
        if self._orbits:
            self._board.clear()
            self._board.set_cells(self._symmetric(seed))
        else:
            self._board.fill_soup(self._recipe.density, seed, self._recipe.size)
        if self._board.population > MOST_TILES:
            raise LimitError(f"A census takes soups of up to {MOST_TILES:,} live tiles.")
        return self._board

    def _in_kernel(self, kernel: SoupKernel, seed: int) -> Work[Ash]:
        (density, size, _), board = self._recipe, self._board
        if self._orbits:
            kernel.lay_cells(cells := self._symmetric(seed) or {(0, 0, 0): 0})
            return self.surveyor.ash_of(KernelRun(kernel), _crowd(len(cells)))
        slots = board.space.tiles_per_cell
        laid = soup(density, seed, size, board.rule.soup_states, slots, (None, None), None)
        (i, j, _, _), *_ = parts = sorted(laid)
        kernel.lay(i, j, planes := [part[3] for part in parts])
        population = round(density * slots * planes[0].width * planes[0].height)
        return self.surveyor.ash_of(KernelRun(kernel), _crowd(population))

    def _symmetric(self, seed: int) -> dict[Tile, int]:
        states = self._board.rule.soup_states
        return symmetric_soup(self._orbits, self._recipe.density, seed, states)

    @cached_property
    def _kernel(self) -> SoupKernel | None:
        board, plane = self._board, self.surveyor.plane
        if not (plane and board.space.is_periodic_plane):
            return None
        return kernel_for(plane, True) if board.rule.soup_states == plane.rule.soup_states else None


def _crowd(population: int) -> int:
    return min(MOST_TILES, SOUP_CROWD + 10 * population)


def soup_size_for(board: Board) -> tuple[int, int] | None:
    """16 by 16 on squares, and about as many tiles elsewhere. None is all of a closed board."""
    if board.space.is_closed:
        return None
    side = max(2, round(sqrt(SOUP_TILES / board.space.tiles_per_cell)))
    return side, side


def soup_seed(seed: int, number: int) -> int:
    """No two censuses share a soup."""
    return seed * SOUPS_A_SEED + number
