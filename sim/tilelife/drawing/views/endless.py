"""What the endless tilings' views share. A page gets few tiles: the live ones that are visible.

A *record* is five 64-bit floats: a number, and two complex ones, a and b. They lay a shape or a
chunk by z → az + b in the plane, and by z → (az + b) / (b̄z + ā) in the hyperbolic disc.
"""

import struct
from abc import abstractmethod
from collections.abc import Callable, Sequence

from tilelife.drawing.patches import SHAPE_COLOURS, dead_colours
from tilelife.drawing.views.frames import BoardFacts, CellWindow, Frame, Geometry, VisibleTiles
from tilelife.drawing.views.patch import DrawnAsPatch
from tilelife.spaces.endless.tiling import Endless
from tilelife.spaces.patches.geometry import points
from tilelife.spaces.space import Cells, T, TileName

_pack = struct.Struct("5d").pack


class EndlessView(DrawnAsPatch):
    @abstractmethod
    def visible(self, window: CellWindow, cells: Cells) -> tuple[bytes, VisibleTiles]:
        """The values in `cells` of the tiles in a window, and those tiles."""

    def frame(self, window: CellWindow | None, cells: Cells | None = None) -> Frame:
        """`cells` may hold the live tiles' ages, to be sent in place of their states."""
        frame = self._frame(window, b"")
        if window:
            cells = self._cells_for(window) if cells is None else cells
            frame["states"], frame["visible"] = self.visible(window, cells)
        return frame

    def _cells_for(self, window: CellWindow) -> Cells:
        return self.board.cells()

    def _states_of(self, tiles: Sequence[TileName]) -> Callable[[], bytes]:
        def states() -> bytes:
            cells = self.board.cells()
            return bytes(cells.get(tile, 0) for tile in tiles)

        return states


def endless_geometry(
    tiling: Endless[T], facts: BoardFacts, chunks: list[bytes], names: list[str], per_edge: int
) -> Geometry:
    return {
        **facts,
        "kind": "endless",
        "curved": tiling.hyperbolic,
        "outlines": list(map(points, tiling.outlines)),
        "deadColours": dead_colours(tiling.kind),
        "shapeColours": SHAPE_COLOURS,
        "chunks": chunks,
        "names": names,
        "perEdge": per_edge,
    }


def record(number: int, a: complex, b: complex) -> bytes:
    return _pack(number, a.real, a.imag, b.real, b.imag)
