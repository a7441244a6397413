"""A patch, and whatever else is drawn as one."""

from abc import abstractmethod
from array import array
from collections.abc import Callable, Sequence
from math import sqrt

from tilelife.board import Board
from tilelife.drawing.patches import SHAPE_COLOURS, dead_colours, draw_patch
from tilelife.drawing.rects import bounds_of
from tilelife.drawing.svg import Picture
from tilelife.drawing.views.base import Excerpt, View
from tilelife.drawing.views.frames import BoardFacts, CellWindow, Frame, Geometry
from tilelife.spaces.patches.geometry import points
from tilelife.spaces.patches.model import Patch
from tilelife.tilings.geometry import Rect

Shown = tuple[Patch, Callable[[], bytes]]
"""Tiles to draw, and what gives their states."""


class DrawnAsPatch(View):
    @abstractmethod
    def _shown(self, rect: Rect, anchor: str = "") -> Shown: ...

    def excerpt(self, rect: Rect, colour: str) -> Excerpt:
        patch, states = self._shown(rect)
        sides = [SHAPE_COLOURS[shape] for shape in patch.shapes]
        return Excerpt(map(patch.polygon, range(patch.count)), sides, states)

    def draw(self, picture: Picture, colour: str = "state", copies: str = "faint") -> Picture:
        return self.export(picture, colour, (), "")

    def export(self, picture: Picture, colour: str, pose: Sequence[float], anchor: str) -> Picture:
        picture.own = self.colours()
        patch, states = self._shown(picture.rect, anchor if pose else "")
        return draw_patch(picture, patch.seen_from(*pose) if pose else patch, states(), colour)


class PatchView(DrawnAsPatch):
    def __init__(self, board: Board, patch: Patch) -> None:
        super().__init__(board)
        self._patch, self.bounds = patch, patch.bounds

    def hull(self) -> Rect:
        return bounds_of(p for tile in range(self._patch.count) for p in self._patch.polygon(tile))

    def tile_pixels(self, scale: float, size: tuple[int, int]) -> float:
        return sqrt(size[0] * size[1] / self._patch.count)

    def _shown(self, rect: Rect, anchor: str = "") -> Shown:
        return self._patch, self.board.view

    def geometry(self, facts: BoardFacts, cover: bool) -> Geometry:
        patch = self._patch
        outlines, shapes, centres, turns = patch.geometry
        return {
            **facts,
            "kind": "hyperbolic" if patch.hyperbolic else "patch",
            "level": patch.level,
            "count": patch.count,
            "bounds": patch.bounds,
            "outlines": list(map(points, outlines)),
            "deadColours": dead_colours(patch.kind),
            "shapeColours": SHAPE_COLOURS,
            "shapes": shapes,
            "xs": bytes(array("d", [centre.real for centre in centres])),
            "ys": bytes(array("d", [centre.imag for centre in centres])),
            "turns": bytes(array("d", turns)),
            "openSides": bytes(array("i", patch.contacts.open_sides)),
        }

    def frame(self, window: CellWindow | None) -> Frame:
        return super().frame(window) if window else self._frame(None, self.board.view())
