"""A region of the board, and the tiles that move with it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Literal, NamedTuple

from tilelife import editing
from tilelife.board import Board
from tilelife.drawing.rects import (
    bounds_of,
    cells_covering,
    corners_of,
    middle_of,
    tiles_of,
)
from tilelife.drawing.views import view_of
from tilelife.engine.limits import MAX_WINDOW
from tilelife.errors import LimitError, TilingError
from tilelife.patterns.sheet import MAX_CELLS
from tilelife.spaces.space import Cells, TileName
from tilelife.spaces.surfaces.gluing import Surface
from tilelife.tilings import Point, geometry
from tilelife.tilings.geometry import Polygon, Rect, minus, to_world

Move = Literal["clockwise", "anticlockwise", "left-right", "up-down"]

TURNS = {"clockwise": True, "anticlockwise": False}
FLIPS = {"left-right": True, "up-down": False}


BYTES_PER_TILE = 200


class Floating(NamedTuple):
    """Tiles that have been moved and not yet put down. The board shows them, over what it had."""

    cells: Cells
    """As they lie in the plane, so that none is lost where a glued board folds them together."""
    covered: Cells
    """The live tiles of the board that lie under them."""
    hidden: int = 0
    """How many live tiles are out of sight, by being covered or folded together."""

    @classmethod
    def lay(cls, board: Board, cells: Cells) -> "Floating":
        live = _live_near(board, map(board.tiling.centre, cells))
        under = map(board.space.canonical, cells)
        covered = {tile: live[tile] for tile in under if tile in live}
        whole = board.population + len(cells)
        board.set_cells(cells)
        return cls(cells, covered, whole - board.population)

    def lift(self, board: Board) -> None:
        board.set_cells(dict.fromkeys(self.cells, 0))
        board.set_cells(self.covered)


@dataclass(frozen=True)
class Selection:
    """A rectangle that holds tiles by their centres. The pivot stays, so turns come full circle.

    This one is for a patch, where nothing moves. Each other kind of space has a subclass.
    """

    outline: Polygon = ()
    pivot: Point = 0, 0
    floating: Floating | None = None

    def about(self, rect: Rect) -> "Selection":
        return replace(self, outline=corners_of(rect), pivot=middle_of(rect))

    def holding(self, board: Board, tiles: Collection[TileName]) -> "Selection":
        return self.about(bounds_of(corner for tile in tiles for corner in board.polygon(tile)))

    def of_all(self, board: Board) -> "Selection":
        """For a board that is not empty."""
        return self.about(view_of(board).extent() or (0, 0, 0, 0))

    @property
    def weight(self) -> int:
        floating = self.floating
        return BYTES_PER_TILE * (len(floating.cells) + len(floating.covered)) if floating else 0

    @property
    def listed(self) -> Collection[str]:
        """Its tiles, where they are drawn one by one for want of an outline."""
        return ()

    def taken_to(self, cells: Cells, at: Point, tile: TileName | None) -> tuple["Selection", Cells]:
        """This selection and these cells as near as they can go to a point, or a drawn tile."""
        return self, cells

    def excuse(self, cells: Cells, at: Point) -> str | None:
        """Why these cells, once taken to a point, are not there."""
        return "This patch does not repeat, so the pattern has gone back where it came from."

    def taking_in(self, board: Board, cells: Cells) -> tuple["Selection", Cells]:
        """This selection, grown to hold some of the board's tiles, and those as they lie in it."""
        if board.size:
            copies = {board.space.canonical(tile): tile for tile in self.tiles(board)}
            return self, {copies.get(tile, tile): state for tile, state in cells.items()}
        outside = cells.keys() - set(self._within(board, cells))
        corners = [corner for tile in outside for corner in board.polygon(tile)]
        return self.about(bounds_of([*self.outline, *corners])) if corners else self, cells

    def aimed(self, cells: Cells, at: Point, tile: TileName | None) -> "Selection":
        return self.taken_to(cells, at, tile)[0]

    def moved(self, move: Move, cells: Cells) -> tuple["Selection", Cells]:
        """This selection and these cells after one of the TURNS or FLIPS."""
        raise TilingError("This tiling does not repeat, so a pattern on it cannot be moved.")

    def put_down(self) -> "Selection":
        return replace(self, floating=None) if self.floating else self

    def lifted(self, board: Board) -> Floating:
        """Its live tiles, and what would show if they were taken off the board."""
        return self.floating or Floating(self.cells(board), {})

    def tiles(self, board: Board) -> list[TileName]:
        """Its tiles as they lie in the plane. One that shows twice, past a seam, is named once."""
        return self._within(board, board.tiles())

    def cells(self, board: Board) -> Cells:
        live = _live_near(board, self.outline)
        if board.size is None:
            return {tile: live[tile] for tile in self._within(board, live)}
        states = ((tile, live.get(board.space.canonical(tile))) for tile in self.tiles(board))
        return {tile: state for tile, state in states if state}

    def _within(self, board: Board, tiles: Iterable[TileName]) -> list[TileName]:
        a, b, _, d = (complex(*corner) for corner in self.outline)

        def holds(point: complex) -> bool:
            return all(0 <= ((point - a) / side).real < 1 for side in (b - a, d - a))

        return [tile for tile in tiles if holds(complex(*board.tiling.centre(tile)))]


@dataclass(frozen=True, kw_only=True)
class LatticeSelection(Selection):
    surface: Surface = field(compare=False)

    def of_all(self, board: Board) -> Selection:
        if view_of(board).extent() != view_of(board).cell_extent() or not (box := board.bounds()):
            return super().of_all(board)
        # A large pattern is measured by its cells, which their tiles may overhang.
        cover = self.surface.cover
        cells = corners_of((box.i, box.j, box.i + box.width - 1, box.j + box.height - 1))
        tiles = [(int(i), int(j), slot) for i, j in cells for slot in range(len(cover.sides))]
        return self.about(bounds_of(corner for tile in tiles for corner in cover.polygon(tile)))

    def taken_to(self, cells: Cells, at: Point, tile: TileName | None) -> tuple[Selection, Cells]:
        tiling = self.surface.tiling
        shift = editing.nearest_translation(tiling, minus(at, self.pivot))
        pivot, *outline = geometry.moved(
            [self.pivot, *self.outline], to_world(tiling.basis, *shift)
        )
        there = editing.translated(self.surface.own(cells), shift)
        return replace(self, outline=tuple(outline), pivot=pivot), dict(there.items())

    def excuse(self, cells: Cells, at: Point) -> str | None:
        return None

    def aimed(self, cells: Cells, at: Point, tile: TileName | None) -> Selection:
        """The place does not depend on the tiles, so they need not be moved."""
        return super().aimed({}, at, tile)

    def moved(self, move: Move, cells: Cells) -> tuple[Selection, Cells]:
        """Each way of lying has one place, by the pivot, whatever moves have led to it."""
        tiling = self.surface.tiling
        if move in TURNS:
            like = editing.rotation(tiling, self.pivot, TURNS[move])
        else:
            like = editing.reflection(tiling, self.pivot, FLIPS[move])
        symmetry = editing.landing(tiling, like, middle_of(bounds_of(self.outline)), self.pivot)
        outline = tuple(map(symmetry.apply_point, self.outline))
        moved = editing.transformed(self.surface.own(cells), symmetry)
        return replace(self, outline=outline), dict(moved.items())

    def tiles(self, board: Board) -> list[TileName]:
        tiles = editing.tiles_in(self.surface.tiling, self.outline)
        if board.size is None:
            return list(tiles)
        copies: dict[TileName, TileName] = {}
        for tile in tiles:
            name = board.space.canonical(tile)
            if tile == name or name not in copies:
                copies[name] = tile
        return list(copies.values())


def _live_near(board: Board, points: Iterable[Point]) -> Cells:
    """The board's tiles; or if the plane has too many to list, those about some points."""
    if board.size or not (lattice := board.space.lattice) or board.population <= MAX_CELLS // 10:
        return board.cells()
    window = cells_covering(lattice.cover, bounds_of(list(points) or [(0, 0)]))
    if window.width * window.height * len(lattice.cover.polygons) > MAX_WINDOW:
        if board.population <= MAX_CELLS:
            return board.cells()
        raise LimitError("That selection is too large on a board of so many tiles. Select less.")
    states = board.view(*window)
    if len(states) - states.count(0) > MAX_CELLS:
        raise LimitError(f"A selection's limit is {MAX_CELLS:,} live tiles.")
    tiles = compress(tiles_of(lattice.cover, *window), states)
    return dict(zip(tiles, filter(None, states), strict=True))
