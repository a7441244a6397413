"""Which part of a board a figure shows, and how it is coloured."""

import math

from tilelife.board import Board
from tilelife.drawing.outlook import usual_copies, usual_view
from tilelife.drawing.rects import middle_of, rect_about
from tilelife.drawing.views import view_of
from tilelife.errors import LimitError
from tilelife.tilings.geometry import Rect
from tilesite.reading.options import Options

MAX_TILES_IN_VIEW = 250_000

COLOURS = "state", "shape", "kind"
VIEW_OPTIONS = "aspect", "span", "centre", "colour", "copies"


def read_look(options: Options, board: Board) -> dict[str, str]:
    return {
        "colour": options.choice("colour", COLOURS, "state"),
        "copies": options.choice("copies", ("faint", "solid", "none"), usual_copies(board)),
    }


def read_view(options: Options, board: Board, copies: str = "faint") -> Rect:
    given = options.decimal("aspect", 2, 0.2, 10) if "aspect" in options else None
    view, aspect = usual_view(board, copies, given)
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
