"""What the explorer's camera should show."""

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of, framed, middle_of, rect_about
from tilelife.drawing.views import view_of
from tilelife.drawing.views.frames import CellWindow
from tilelife.live.workbench.view_origin import ViewOrigin
from tilelife.sizes import CLOSED
from tilelife.tilings.geometry import Rect

FEWEST_ACROSS = 28
"""However small the pattern, the view is this many tiles across."""


def fitting(board: Board, whole: bool, at: ViewOrigin | None = None) -> Rect:
    """A view of the pattern. With `whole`, or with no pattern, it takes in the seams or the rim."""
    if board.space.is_curved:
        return -1.03, -1.03, 1.03, 1.03
    view = view_of(board)
    rect = view.cell_extent(at) if at and any(at) else view.extent()
    if domain := view.domain(rect):
        if whole or not rect or board.surface in CLOSED:
            return _roomy(bounds_of(domain), 0)
    elif not rect and view.bounds:
        return _roomy(view.bounds, 0)
    return _roomy(rect or (0, 0, 0, 0), FEWEST_ACROSS * board.tiling.tile_size)


def whereabouts(board: Board, at: ViewOrigin) -> Rect | None:
    """Where to look for the pattern in each frame. A closed board's may be all over, or split."""
    if not board.population or board.space.is_curved:
        return None
    view = view_of(board)
    if not board.size:
        return view.cell_extent(at) or view.extent()
    rect, domain = view.extent(), view.domain()
    if rect and domain and board.surface in CLOSED:
        room = bounds_of(domain)
        if any(rect[k + 2] - rect[k] > (room[k + 2] - room[k]) / 2 for k in (0, 1)):
            return None
    return rect


def window_on(board: Board, focus: Rect, window: CellWindow) -> CellWindow:
    """The window moved over a pattern that has left its middle, where the camera will jump."""
    i, j = view_of(board).in_cells(middle_of(focus))
    di, dj = i - window["i"] - window["width"] / 2, j - window["j"] - window["height"] / 2
    if board.size or (abs(di) < window["width"] / 4 and abs(dj) < window["height"] / 4):
        return window
    shrink = float(window["shrink"])
    i, j = window["i"] + round(di / shrink) * shrink, window["j"] + round(dj / shrink) * shrink
    return {**window, "i": int(i), "j": int(j)}


def _roomy(rect: Rect, least: float) -> Rect:
    left, bottom, right, top = framed(rect, margin=0.06 * max(rect[2] - rect[0], rect[3] - rect[1]))
    return rect_about(middle_of(rect), max(least, right - left), max(least, top - bottom))
