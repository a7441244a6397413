"""A board that shows what a ground looks like."""

from itertools import starmap
from math import hypot

from tilelife.board import Board
from tilelife.drawing.rects import cells_covering, rect_about, tiles_of
from tilelife.spaces.grounds import AnyGround
from tilelife.tilings import Tiling
from tilelife.tilings.geometry import Rect

_TILES_ACROSS = 12


def sample_of(ground: AnyGround) -> tuple[Board, Rect | None]:
    """Its tiles are alive. Of a periodic tiling, the rectangle is enough to see it repeat."""
    board = Board(ground)
    if not isinstance(ground, Tiling):
        board.fill_soup(1, size=None if board.space.is_closed else 2 * _TILES_ACROSS)
        return board, None
    span = max(_TILES_ACROSS * ground.tile_size, 2 * max(starmap(hypot, ground.basis)))
    rect = rect_about((0, 0), span, span * 2 / 3)
    board.set_cells(tiles_of(ground, *cells_covering(ground, rect)))
    return board, rect
