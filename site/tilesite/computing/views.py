"""Which part of a board a figure shows, and how it is coloured."""

import math

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of, framed, middle_of, rect_about
from tilelife.drawing.views import view_of
from tilelife.errors import LimitError
from tilelife.tilings.geometry import Rect, area
from tilesite.reading.options import Options

MAX_TILES_IN_VIEW = 250_000

COLOURS = "state", "shape", "kind"
VIEW_OPTIONS = "aspect", "span", "centre", "colour", "copies"


def read_look(options: Options, board: Board) -> dict[str, str]:
    usual = "solid" if board.surface == "torus" else "faint"
    return {
        "colour": options.choice("colour", COLOURS, "state"),
        "copies": options.choice("copies", ("faint", "solid", "none"), usual),
    }


def read_view(options: Options, board: Board, copies: str = "faint") -> Rect:
    aspect = options.decimal("aspect", 2, 0.2, 10)
    view = _natural_view(board, copies)
    if board.surface == "torus" and copies == "solid" and "aspect" not in options:
        aspect = min(max((view[2] - view[0]) / (view[3] - view[1]), 0.5), 4)
    view = framed(view, aspect)
    span = options.decimal("span", 0, 0.1, 10_000) if "span" in options else view[2] - view[0]
    middle = middle_of(view)
    if "centre" in options:
        try:
            x, y = (float(word.replace("−", "-")) for word in options.words("centre"))
        except ValueError:
            x = y = math.nan
        if not math.hypot(x, y) < 1e9:
            raise options.error("centre", "centre must be two numbers, as 4, -2.5.")
        middle = x, y
    is_boundless = not view_of(board).bounds
    if is_boundless and span * span / aspect > MAX_TILES_IN_VIEW * board.tiling.tile_size**2:
        raise LimitError(
            f"A figure can show at most {MAX_TILES_IN_VIEW:,} tiles. Give it a smaller span."
        )
    return rect_about(middle, span, span / aspect)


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
