"""Selections on endless tilings, which move as far as the tiling's likeness to itself allows."""

import cmath
import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of
from tilelife.errors import TileLifeError
from tilelife.live.workbench.selection import FLIPS, TURNS, Move, Selection
from tilelife.spaces.endless.flat import EndlessPlane
from tilelife.spaces.endless.hyperbolic import HyperbolicPlane, Likeness
from tilelife.spaces.endless.likeness import SEARCHED, RigidMotion, settled
from tilelife.spaces.patches.geometry import points
from tilelife.spaces.space import Cells, TileName
from tilelife.tilings import Point
from tilelife.tilings.geometry import Rect

MAX_MOVED = 20_000
NEAR_ENOUGH = 3
"""A paste that lands more tiles than this from where it was aimed is explained."""

_TOO_MANY = f"On an endless tiling at most {MAX_MOVED:,} tiles move at once"
_PUT_BACK = f"{_TOO_MANY}, so the pattern has gone back where it came from."


def blank_on(tiling: object) -> Selection:
    if isinstance(tiling, EndlessPlane):
        return PlaneSelection(plane=tiling)
    assert isinstance(tiling, HyperbolicPlane)
    return DiscSelection(disc=tiling)


@dataclass(frozen=True, kw_only=True)
class PlaneSelection(Selection):
    """Every piece of an aperiodic tiling recurs, but the larger it is, the further off."""

    plane: EndlessPlane

    def tiles(self, board: Board) -> list[TileName]:
        return self._within(board, self.plane.tiles_in(bounds_of(self.outline)))

    def moved(self, move: Move, cells: Cells) -> tuple[Selection, Cells]:
        if move in TURNS:
            wish = RigidMotion(
                cmath.rect(1, math.tau / self.plane.turns * (-1 if TURNS[move] else 1))
            )
        else:
            wish = RigidMotion(-1 if FLIPS[move] else 1, flips=True)
        pivot = complex(*self.pivot)
        how = "turned" if move in TURNS else "reflected"
        return self._settled(cells, wish._replace(shift=pivot - wish(pivot)), how)

    def taken_to(self, cells: Cells, at: Point, tile: TileName | None) -> tuple[Selection, Cells]:
        if len(cells) > MAX_MOVED:
            return self, cells
        wish = RigidMotion(shift=complex(*at) - complex(*self.pivot))
        return self._settled(cells, wish, "placed")

    def excuse(self, cells: Cells, at: Point) -> str | None:
        if (away := round(math.dist(at, self.pivot) / self.plane.tile_size)) <= NEAR_ENOUGH:
            return None
        if len(cells) > MAX_MOVED:
            return _PUT_BACK
        return (
            f"This tiling does not repeat, so the pattern lies {away} tiles from where you aimed, "
            "at the nearest place that fits it."
        )

    def _settled(self, cells: Cells, wish: RigidMotion, how: str) -> tuple[Selection, Cells]:
        _check_size(cells)
        found = settled(self.plane, self.plane.space().own(cells), wish) if cells else (wish, [])
        if not found:
            raise TileLifeError(
                f"This pattern cannot be {how} here: nowhere within {SEARCHED} tiles does the "
                "tiling lie in that way. A smaller pattern fits in more places."
            )
        move, tiles = found
        pivot, *outline = points(move(complex(*point)) for point in (self.pivot, *self.outline))
        moved: Cells = dict(zip(tiles, cells.values(), strict=True))
        return replace(self, outline=tuple(outline), pivot=pivot), moved


@dataclass(frozen=True, kw_only=True)
class DiscSelection(Selection):
    """No rectangle means anything in the hyperbolic plane, so it lists its tiles.

    Every tile is like every other there, and they turn about the `hub`.
    """

    disc: HyperbolicPlane
    chosen: frozenset[str] = frozenset()
    hub: str = ""

    def about(self, rect: Rect) -> Selection:
        return Selection().about(rect)

    def holding(self, board: Board, tiles: Collection[TileName]) -> Selection:
        chosen = frozenset(self.disc.meant(str(tile)) for tile in tiles)
        return replace(self, chosen=chosen, hub=self.disc.hub(chosen))

    def of_all(self, board: Board) -> Selection:
        return self.holding(board, board.cells())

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

    def moved(self, move: Move, cells: Cells) -> tuple[Selection, Cells]:
        if move in TURNS:
            return self._carried(cells, (self.hub, -1 if TURNS[move] else 1, 1))
        return self._carried(cells, (self.hub, FLIPS[move] * self.disc.sides[0] // 2, -1))

    def taken_to(self, cells: Cells, at: Point, tile: TileName | None) -> tuple[Selection, Cells]:
        if len(cells) > MAX_MOVED:
            return self, cells
        return self._carried(cells, self.disc.slid_to(str(tile or self.hub)))

    def excuse(self, cells: Cells, at: Point) -> str | None:
        return _PUT_BACK if len(cells) > MAX_MOVED else None

    def taking_in(self, board: Board, cells: Cells) -> tuple[Selection, Cells]:
        return replace(self, chosen=self.chosen.union(map(str, cells))), cells

    def _carried(self, cells: Cells, to: Likeness) -> tuple[Selection, Cells]:
        _check_size(self.chosen)
        seen = self.disc.seen_from(self.chosen, self.hub)
        if len(seen) < len(self.chosen):
            raise TileLifeError("These tiles lie too far apart to be moved as one.")
        images = {tile: self.disc.carried(name, to)[0] for tile, name in seen.items()}
        moved: Cells = {images[str(tile)]: state for tile, state in cells.items()}
        return replace(self, chosen=frozenset(images.values()), hub=to[0]), moved


def _check_size(tiles: Collection[TileName]) -> None:
    if len(tiles) > MAX_MOVED:
        raise TileLifeError(f"{_TOO_MANY}.")
