"""An endless hyperbolic tiling, seen from an anchor in the Poincaré disc."""

import cmath
import math
from collections.abc import Collection, Iterable, Mapping

from tilelife.board import Board
from tilelife.drawing.views.endless import EndlessView, endless_geometry, record
from tilelife.drawing.views.frames import BoardFacts, CellWindow, Frame, Geometry, VisibleTiles
from tilelife.drawing.views.patch import Shown
from tilelife.errors import PatternError
from tilelife.spaces.endless.hyperbolic import HyperbolicPlane
from tilelife.spaces.patches import geometry
from tilelife.spaces.patches.hyperbolic import Motion, moved
from tilelife.spaces.patches.model import Patch
from tilelife.spaces.space import Cells
from tilelife.tilings.geometry import Rect

# The cosh of half the distance within which tiles are chased as one pattern.
_TOGETHER = 12


class DiscView(EndlessView):
    bounds = -1, -1, 1, 1

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        assert isinstance(board.tiling, HyperbolicPlane)
        self._disc: HyperbolicPlane = board.tiling

    def extent(self) -> Rect | None:
        # Its pictures are drawn about the pattern, wherever that is.
        return self.bounds if self.board.population else None

    def _shown(self, rect: Rect, anchor: str = "") -> Shown:
        disc, motions = self._disc, self._disc.sight.values()
        anchor = (
            disc.checked(anchor) if anchor else disc.lookout(disc.space().own(self.board.cells()))
        )
        names = [disc.carried(seen, (anchor, 0, 1))[0] for seen in disc.sight]
        centres, turns = [moved(0, m) for m in motions], [2 * cmath.phase(a) for a, _ in motions]
        laid = geometry.Geometry(disc.outlines, bytes(len(names)), centres, turns)
        return Patch.loose(disc.kind, laid), self._states_of(names)

    def geometry(self, facts: BoardFacts, cover: bool) -> Geometry:
        sight = self._disc.sight
        return endless_geometry(self._disc, facts, [_laid(sight)], list(sight), 0)

    def visible(self, window: CellWindow, cells: Cells) -> tuple[bytes, VisibleTiles]:
        disc, asked = self._disc, window.get("anchor", "")
        own = disc.space().own(cells)
        try:
            anchor = disc.meant(asked)
        except PatternError:
            # None was asked for, or a link's was not of this tiling.
            asked, anchor = "", disc.lookout(own)
        if window.get("chase") and own:
            anchor = disc.nearest(own, anchor)
        live = disc.motions(own, anchor)
        visible: VisibleTiles = {"live": _laid(live), "anchor": anchor}
        if base := asked.partition("/")[0]:
            visible["shift"] = _laid(disc.motions([anchor], base))
        if window.get("chase") and live:
            visible["focus"] = geometry.points([_middle(live.values())])[0]
        return bytes(map(own.__getitem__, live)), visible

    def mark(self, frame: Frame, marked: Iterable[Collection[str]]) -> None:
        if visible := frame.get("visible"):
            motions = (self._disc.motions(tiles, visible["anchor"]) for tiles in marked)
            visible["selected"], visible["held"] = map(_laid, motions)


def _middle(motions: Collection[Motion]) -> complex:
    """The centre of mass of those near the anchor, which is one of them."""
    near = [(a, b) for a, b in motions if abs(a) < _TOGETHER]
    klein = sum(2 * a * b for a, b in near) / sum(abs(a) ** 2 + abs(b) ** 2 for a, b in near)
    return klein / (1 + math.sqrt(max(0, 1 - abs(klein) ** 2)))


def _laid(motions: Mapping[str, Motion]) -> bytes:
    return b"".join([record(0, a, b) for a, b in motions.values()])
