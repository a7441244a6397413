"""The blocks that the engine holds, for a figure to outline."""

from typing import TypedDict

from tilelife.board import Board
from tilelife.drawing.rects import outline_of_cells
from tilelife.live import offered
from tilelife.tilings.geometry import Polygon


class BlockOutline(TypedDict):
    outline: Polygon
    active: bool


@offered
def outlines(board: Board) -> list[BlockOutline]:
    cover = board.space.need_lattice().cover
    return [
        {"outline": outline_of_cells(cover, i, j, width, height), "active": active}
        for i, j, width, height, active in board.blocks()
    ]
