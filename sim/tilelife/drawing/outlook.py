"""How a page frames a board, unless it is told otherwise."""

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of, framed, middle_of, rect_about
from tilelife.drawing.views import view_of
from tilelife.tilings.geometry import Rect, area


def usual_copies(board: Board) -> str:
    return "solid" if board.surface == "torus" else "faint"


def usual_view(board: Board, copies: str, aspect: float | None = None) -> tuple[Rect, float]:
    """And its aspect, which is exactly the one given, if any is."""
    view = _natural_view(board, copies)
    if not aspect and board.surface == "torus" and copies == "solid":
        aspect = min(max((view[2] - view[0]) / (view[3] - view[1]), 0.5), 4)
    return framed(view, aspect or 2), aspect or 2


def _natural_view(board: Board, copies: str) -> Rect:
    view = view_of(board)
    if view.bounds:
        return framed(view.bounds, margin=0.02 * view.bounds[2])
    tile = board.tiling.tile_size
    if domain := view.domain():
        rect = bounds_of(domain)
        if board.surface == "torus" and copies == "solid":
            # The rectangle with the parallelogram's base and height also shows each tile once.
            height = rect[3] - rect[1]
            return rect_about(middle_of(rect), abs(area(domain)) / height, height)
        return framed(rect, margin=0.08 * (rect[2] - rect[0]))
    return framed(view.extent() or (0, 0, tile, tile), margin=4 * tile)
