"""An endless tiling of the flat plane."""

import cmath
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from tilelife.board import Board
from tilelife.drawing.views.endless import EndlessView, endless_geometry, record
from tilelife.drawing.views.frames import BoardFacts, CellWindow, Geometry, VisibleTiles
from tilelife.drawing.views.patch import Shown
from tilelife.spaces.endless.flat import EndlessPlane
from tilelife.spaces.space import Cells
from tilelife.tilings.geometry import Cell, Rect

MAX_PICTURED, MAX_FRAMED = 100_000, 200_000
"""A picture, or a page's window, that spans more tiles shows only the live ones."""


@dataclass(frozen=True)
class _NamesIn:
    rect: Rect

    def __contains__(self, tile: object) -> bool:
        (left, bottom, right, top), (x, y) = self.rect, cast("Cell", tile)
        return left <= x <= right and bottom <= y <= top


class PlaneView(EndlessView):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        assert isinstance(board.tiling, EndlessPlane)
        self._plane: EndlessPlane = board.tiling

    def extent(self) -> Rect | None:
        if self.board.population > 200:
            return self._plane.extent(self._plane.space().own(self.board.cells()))
        return super().extent()

    def shows_dead_tiles(self, rect: Rect) -> bool:
        return (rect[2] - rect[0]) * (rect[3] - rect[1]) <= MAX_PICTURED * self._plane.tile_size**2

    def _shown(self, rect: Rect, anchor: str = "") -> Shown:
        plane, (left, bottom, right, top), margin = self._plane, rect, self._plane.radius
        if self.shows_dead_tiles(rect):
            tiles = plane.tiles_in((left - margin, bottom - margin, right + margin, top + margin))
        else:
            tiles = list(plane.space().own(self.board.cells()))
        return plane.piece(tiles), self._states_of(tiles)

    def geometry(self, facts: BoardFacts, cover: bool) -> Geometry:
        plane = self._plane
        chunks = [
            b"".join(_site_record(*site) for site in plane.layout(supertile, 0).sites)
            for supertile in plane.chunk_sorts
        ]
        return endless_geometry(plane, facts, chunks, [], plane.per_edge)

    def _cells_for(self, window: CellWindow) -> Cells:
        return self.board.field.cells_among(_NamesIn(_rect_of(window, self._plane.per_edge)))

    def visible(self, window: CellWindow, cells: Cells) -> tuple[bytes, VisibleTiles]:
        plane, rect = self._plane, _rect_of(window, 1)
        x0, y0, x1, y1 = _rect_of(window, plane.per_edge)
        own, records = plane.space().own(cells), _records(plane)
        shown = [tile for tile in own if x0 <= tile[0] <= x1 and y0 <= tile[1] <= y1]
        if len(records) > 10_000 + 4 * len(shown):
            records.clear()
        is_near = window["width"] * window["height"] <= MAX_FRAMED * plane.tile_size**2
        return bytes(map(own.__getitem__, shown)), {
            "live": b"".join(map(records.__getitem__, shown)),
            "ground": _ground(plane, rect) if is_near and window["shrink"] == 1 else b"",
        }

    def records(self, cells: Cells) -> bytes:
        """Of all these tiles, in the order of their names."""
        return b"".join(
            map(_records(self._plane).__getitem__, sorted(self._plane.space().own(cells)))
        )


def _rect_of(window: CellWindow, scale: int) -> Rect:
    left, bottom = window["i"] * scale, window["j"] * scale
    return left, bottom, left + window["width"] * scale, bottom + window["height"] * scale


def _site_record(shape: int, turn: float, centre: complex) -> bytes:
    return record(shape, cmath.rect(1, turn), centre)


class _Records(dict[Cell, bytes]):
    def __init__(self, plane: EndlessPlane) -> None:
        self._site = plane.site

    def __missing__(self, tile: Cell) -> bytes:
        made = self[tile] = _site_record(*self._site(tile))
        return made


_records = lru_cache(maxsize=4)(_Records)


@lru_cache(maxsize=8)
def _ground(plane: EndlessPlane, rect: Rect) -> bytes:
    sorts = plane.chunk_sorts
    return b"".join(
        record(sorts.index(each.supertile), each.supertile.spin(each.turn), plane.origin_of(each))
        for each in plane.chunks_in(rect)
    )
