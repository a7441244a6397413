"""Where an object is run alone: the plane under a periodic board, or a patch as it is."""

from collections.abc import Iterable
from functools import cache
from typing import cast

from tilelife.analysis.ships.world import Tiles
from tilelife.board import Board
from tilelife.engine import reference
from tilelife.engine.automaton import Automaton
from tilelife.errors import RuleError, TilingError
from tilelife.patterns import Pattern
from tilelife.rules.any_rule import Transition
from tilelife.spaces.grounds import space_on
from tilelife.spaces.space import Cells, TileName
from tilelife.spaces.surfaces.gluing import surface
from tilelife.tilings import Tile


class Habitat:
    """Any rule on any tiling, stepped by the reference engine."""

    def __init__(self, board: Board) -> None:
        if not board.space.has_shapes:
            raise TilingError("A graph's tiles have no shapes or places, so it has no objects.")
        lattice = board.space.lattice
        self.tiling = lattice.tiling if lattice else None
        """None unless it is periodic."""
        self.space = space_on(self.tiling) if self.tiling else board.space
        self.rule = board.rule.bare()
        self.setting = Pattern.from_board(board, {})
        automaton = Automaton(self.space, self.rule, board.neighbours, board.reading)
        if automaton.is_spontaneous:
            raise RuleError(f"{self.rule} fills empty space at once, so no object stands alone.")
        self._around = cache(automaton.neighbours_of)
        self._law = cache(automaton.transition_of)
        self._offsets = automaton.adjacency(surface(self.tiling)) if self.tiling else ()

    def around(self, tile: TileName) -> list[TileName]:
        if not (self.tiling and isinstance(tile, tuple)):
            return self._around(tile)
        i, j = tile[0], tile[1]
        return [(i + di, j + dj, other) for di, dj, other in self._offsets[tile[-1]]]

    def law(self, tile: TileName) -> Transition:
        return self._law((0, 0, tile[-1]) if self.tiling and isinstance(tile, tuple) else tile)

    def near(self, tiles: Iterable[TileName]) -> set[TileName]:
        """The tiles, and their neighbours."""
        return {other for tile in tiles for other in (tile, *self.around(tile))}

    def step(self, cells: Cells) -> Cells:
        return reference.step_states(cells, self.near(cells), self.around, self.law)


class Folded:
    """A habitat as the ships' code takes one: a set of (i, j, n) for each generation.

    `n` numbers a slot and a state together. With no lattice it numbers a tile and a state, and
    i and j are 0.
    """

    def __init__(self, habitat: Habitat) -> None:
        self._habitat = habitat
        self._meanings: list[tuple[TileName, int]] = []
        self._numbers: dict[TileName, dict[int, int]] = {}

    def fold(self, cells: Cells) -> Tiles:
        return frozenset([self._mark(tile, state) for tile, state in cells.items()])

    def unfold(self, marks: Iterable[Tile]) -> Cells:
        meanings = self._meanings
        if not self._habitat.tiling:
            return dict(meanings[n] for _, _, n in marks)
        return {(i, j, cast(int, meanings[n][0])): meanings[n][1] for i, j, n in marks}

    def step(self, cells: Tiles) -> Tiles:
        return self.fold(self._habitat.step(self.unfold(cells)))

    def neighbours_of(self, tile: Tile) -> list[Tile]:
        """In every state that each has been seen in. So is the tile itself."""
        marks = []
        for other in self._habitat.near(self.unfold([tile])):
            i, j, first = self._mark(other, 1)
            marks += [(i, j, n) for n in self._numbers[self._meanings[first][0]].values()]
        return marks

    def _mark(self, tile: TileName, state: int) -> Tile:
        i, j, place = tile if isinstance(tile, tuple) and len(tile) == 3 else (0, 0, tile)
        numbers = self._numbers.setdefault(place, {})
        if state not in numbers:
            numbers[state] = len(self._meanings)
            self._meanings.append((place, state))
        return i, j, numbers[state]
