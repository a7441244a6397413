"""A board as an SVG file to keep."""

from collections.abc import Sequence

from tilelife.board import Board
from tilelife.drawing.svg import Picture
from tilelife.drawing.views import view_of
from tilelife.tilings.geometry import Rect


def svg_of(
    board: Board,
    rect: Rect,
    width: float,
    colour: str,
    dark: bool,
    pose: Sequence[float] = (),
    anchor: str = "",
) -> str:
    """Every live tile in `rect` as a polygon. `pose` is that of a dragged hyperbolic board."""
    return view_of(board).export(Picture(rect, width, dark), colour, pose, anchor).svg()
