"""A live board, or up to four side by side that run in lockstep."""

from tilesite.computing.boards import BOARD_OPTIONS, side_by_side, stage_board, width_of_each
from tilesite.computing.context import Figure

OPTIONS = BOARD_OPTIONS


def render(figure: Figure) -> dict[str, object]:
    panels = side_by_side(figure.options)
    width = width_of_each(len(panels))
    boards = [stage_board(figure, options, poster_width=width, movable=True) for options in panels]
    peak = max((n / (it.tile_count or 1) for it in boards for n in it.curve), default=0)
    return {"boards": boards, "peak": peak}
