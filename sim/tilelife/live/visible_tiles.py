"""What a page is sent to draw an endless tiling by. It gets few tiles: the live ones in view.

A *record* is five 64-bit floats: a number, and two complex ones, a and b. They lay a shape or a
chunk by z → az + b in the plane, and by z → (az + b) / (b̄z + ā) in the hyperbolic disc.
"""

import cmath
import math
import struct
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from tilelife.board import Board
from tilelife.drawing.patches import SHAPE_COLOURS, dead_colours
from tilelife.errors import PatternError
from tilelife.spaces.patches.geometry import points
from tilelife.spaces.space import Cells, TileName
from tilelife.tilings.geometry import Cell, Rect

if TYPE_CHECKING:
    from tilelife.live.screen import BoardFacts, CellWindow, EndlessGeometry, Frame, VisibleTiles
    from tilelife.spaces.endless.flat import EndlessPlane
    from tilelife.spaces.endless.hyperbolic import HyperbolicPlane
    from tilelife.spaces.patches.hyperbolic import Motion

MAX_GROUND = 200_000
"""Tiles in a window whose dead ones are drawn too."""

# The cosh of half the distance within which tiles are chased as one pattern.
_TOGETHER = 12

_pack = struct.Struct("5d").pack


def geometry_of(board: Board, facts: "BoardFacts") -> "EndlessGeometry":
    tiling, plane, disc = board.space.endless, board.space.endless_plane, board.space.endless_disc
    assert tiling
    sight = disc.sight if disc else {}
    chunks = [b"".join(_record(0, *motion) for motion in sight.values())]
    if plane:
        layouts = (plane.layout(supertile, 0).sites for supertile in plane.chunk_sorts)
        chunks = [
            b"".join(_record(shape, cmath.rect(1, turn), centre) for shape, turn, centre in sites)
            for sites in layouts
        ]
    return {
        **facts,
        "kind": "endless",
        "curved": tiling.hyperbolic,
        "outlines": list(map(points, tiling.outlines)),
        "deadColours": dead_colours(tiling.kind),
        "shapeColours": SHAPE_COLOURS,
        "chunks": chunks,
        "names": list(sight),
        "perEdge": plane.per_edge if plane else 0,
    }


def frame_of(board: Board, window: "CellWindow | None", cells: Cells) -> "Frame":
    """`cells` holds the live tiles' states, or their ages."""
    frame: Frame = {
        "generation": board.generation,
        "population": board.population,
        "window": window,
        "states": b"",
        "rim": None,
    }
    if window:
        frame["states"], frame["visible"] = _visible(board, window, cells)
    return frame


def records_of(board: Board, tiles: Iterable[TileName]) -> bytes:
    """For tiles of the flat plane."""
    assert board.space.endless_plane
    return b"".join(map(_records(board.space.endless_plane).__getitem__, cast(list[Cell], tiles)))


def mark(board: Board, frame: "Frame", selected: Collection[str], held: Collection[str]) -> None:
    """Add the tiles that are selected or held, which in the hyperbolic plane have no outline."""
    if (disc := board.space.endless_disc) and (visible := frame.get("visible")):
        visible["selected"] = _laid(disc.motions(selected, visible["anchor"]))
        visible["held"] = _laid(disc.motions(held, visible["anchor"]))


def _visible(board: Board, window: "CellWindow", cells: Cells) -> tuple[bytes, "VisibleTiles"]:
    if disc := board.space.endless_disc:
        return _in_disc(disc, window, disc.space().own(cells))
    plane = board.space.endless_plane
    assert plane
    left, bottom = window["i"], window["j"]
    rect = left, bottom, left + window["width"], bottom + window["height"]
    x0, y0, x1, y1 = (side * plane.per_edge for side in rect)
    own, records = plane.space().own(cells), _records(plane)
    shown = [tile for tile in own if x0 <= tile[0] <= x1 and y0 <= tile[1] <= y1]
    if len(records) > 10_000 + 4 * len(shown):
        records.clear()
    is_near = window["width"] * window["height"] <= MAX_GROUND * plane.tile_size**2
    return bytes(map(own.__getitem__, shown)), {
        "live": records_of(board, shown),
        "ground": _ground(plane, rect) if is_near and window["shrink"] == 1 else b"",
    }


def _in_disc(
    disc: "HyperbolicPlane", window: "CellWindow", cells: Mapping[str, int]
) -> tuple[bytes, "VisibleTiles"]:
    asked = window.get("anchor", "")
    try:
        anchor = disc.meant(asked)
    except PatternError:
        # None was asked for, or a link's was not of this tiling.
        asked, anchor = "", disc.lookout(cells)
    if window.get("chase") and cells:
        anchor = disc.nearest(cells, anchor)
    live = disc.motions(cells, anchor)
    visible: VisibleTiles = {"live": _laid(live), "anchor": anchor}
    if base := asked.partition("/")[0]:
        visible["shift"] = _laid(disc.motions([anchor], base))
    if window.get("chase") and live:
        visible["focus"] = points([_middle(live.values())])[0]
    return bytes(map(cells.__getitem__, live)), visible


def _middle(motions: Collection["Motion"]) -> complex:
    """The centre of mass of those near the anchor, which is one of them."""
    near = [(a, b) for a, b in motions if abs(a) < _TOGETHER]
    klein = sum(2 * a * b for a, b in near) / sum(abs(a) ** 2 + abs(b) ** 2 for a, b in near)
    return klein / (1 + math.sqrt(max(0, 1 - abs(klein) ** 2)))


def _laid(motions: Mapping[str, "Motion"]) -> bytes:
    return b"".join([_record(0, a, b) for a, b in motions.values()])


def _record(number: int, a: complex, b: complex) -> bytes:
    return _pack(number, a.real, a.imag, b.real, b.imag)


class _Records(dict[Cell, bytes]):
    def __init__(self, plane: "EndlessPlane") -> None:
        self._site = plane.site

    def __missing__(self, tile: Cell) -> bytes:
        shape, turn, centre = self._site(tile)
        record = self[tile] = _record(shape, cmath.rect(1, turn), centre)
        return record


_records = lru_cache(maxsize=4)(_Records)


@lru_cache(maxsize=8)
def _ground(plane: "EndlessPlane", rect: Rect) -> bytes:
    sorts = plane.chunk_sorts
    return b"".join(
        _record(sorts.index(each.supertile), each.supertile.spin(each.turn), plane.origin_of(each))
        for each in plane.chunks_in(rect)
    )
