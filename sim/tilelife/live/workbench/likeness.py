"""Selections on endless tilings, which move as far as the tiling's likeness to itself allows."""

import cmath
import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from tilelife.board import Board
from tilelife.drawing.view import bounds_of
from tilelife.errors import TileLifeError
from tilelife.live.workbench.selection import FLIPS, TURNS, Move, Selection
from tilelife.spaces.endless.likeness import SEARCHED, RigidMotion, settled
from tilelife.spaces.patches.geometry import points
from tilelife.spaces.space import Cells, TileName
from tilelife.tilings import Point

if TYPE_CHECKING:
    from tilelife.spaces.endless.hyperbolic import HyperbolicPlane, Likeness

MAX_MOVED = 20_000


@dataclass(frozen=True)
class PlaneSelection(Selection):
    """Every piece of an aperiodic tiling recurs, but the larger it is, the further off."""

    def tiles(self, board: Board) -> list[TileName]:
        plane = board.space.endless_plane
        assert plane
        return self._within(board, plane.tiles_in(bounds_of(self.outline)))

    def moved(self, board: Board, move: Move, cells: Cells) -> tuple[Selection, Cells]:
        plane = board.space.endless_plane
        assert plane
        if move in TURNS:
            wish = RigidMotion(cmath.rect(1, math.tau / plane.turns * (-1 if TURNS[move] else 1)))
        else:
            wish = RigidMotion(-1 if FLIPS[move] else 1, flips=True)
        pivot = complex(*self.pivot)
        how = "turned" if move in TURNS else "reflected"
        return self._settled(board, cells, wish._replace(shift=pivot - wish(pivot)), how)

    def taken_to(
        self, board: Board, cells: Cells, at: Point, tile: TileName | None
    ) -> tuple[Selection, Cells]:
        wish = RigidMotion(shift=complex(*at) - complex(*self.pivot))
        return self._settled(board, cells, wish, "placed")

    def _settled(
        self, board: Board, cells: Cells, wish: RigidMotion, how: str
    ) -> tuple[Selection, Cells]:
        plane = board.space.endless_plane
        assert plane
        _check_size(cells)
        found = settled(plane, plane.space().own(cells), wish) if cells else (wish, [])
        if not found:
            raise TileLifeError(
                f"This pattern cannot be {how} here: nowhere within {SEARCHED} tiles does the "
                "tiling lie in that way. A smaller pattern fits in more places."
            )
        move, tiles = found
        pivot, *outline = points(move(complex(*point)) for point in (self.pivot, *self.outline))
        moved: Cells = dict(zip(tiles, cells.values(), strict=True))
        return replace(self, outline=tuple(outline), pivot=pivot), moved


@dataclass(frozen=True)
class DiscSelection(Selection):
    """No rectangle means anything in the hyperbolic plane, so it lists its tiles.

    Every tile is like every other there, and they turn about the `hub`.
    """

    chosen: frozenset[str] = frozenset()
    hub: str = ""

    @classmethod
    def holding(cls, disc: "HyperbolicPlane", tiles: Collection[TileName]) -> "DiscSelection":
        chosen = frozenset(disc.meant(str(tile)) for tile in tiles)
        return cls((), (0, 0), chosen=chosen, hub=disc.hub(chosen))

    @property
    def weight(self) -> int:
        return super().weight + sum(100 + len(tile) for tile in self.chosen)

    @property
    def listed(self) -> Collection[str]:
        return self.chosen

    def tiles(self, board: Board) -> list[TileName]:
        return [*sorted(self.chosen)]

    def cells(self, board: Board) -> Cells:
        return {tile: state for tile, state in board.cells().items() if tile in self.chosen}

    def moved(self, board: Board, move: Move, cells: Cells) -> tuple[Selection, Cells]:
        if move in TURNS:
            return self._carried(board, cells, (self.hub, -1 if TURNS[move] else 1, 1))
        return self._carried(board, cells, (self.hub, FLIPS[move] * board.tiling.sides[0] // 2, -1))

    def taken_to(
        self, board: Board, cells: Cells, at: Point, tile: TileName | None
    ) -> tuple[Selection, Cells]:
        disc = board.space.endless_disc
        assert disc
        return self._carried(board, cells, disc.slid_to(str(tile or self.hub)))

    def _carried(self, board: Board, cells: Cells, to: "Likeness") -> tuple[Selection, Cells]:
        disc = board.space.endless_disc
        assert disc
        _check_size(self.chosen)
        seen = disc.seen_from(self.chosen, self.hub)
        if len(seen) < len(self.chosen):
            raise TileLifeError("These tiles lie too far apart to be moved as one.")
        images = {tile: disc.carried(name, to)[0] for tile, name in seen.items()}
        moved: Cells = {images[str(tile)]: state for tile, state in cells.items()}
        return replace(self, chosen=frozenset(images.values()), hub=to[0]), moved


def _check_size(tiles: Collection[TileName]) -> None:
    if len(tiles) > MAX_MOVED:
        raise TileLifeError(f"On an endless tiling at most {MAX_MOVED:,} tiles move at once.")
