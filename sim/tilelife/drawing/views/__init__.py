"""How a board is shown. Each kind of space has a view, and only `view_of` asks which it is."""

from tilelife.board import Board
from tilelife.drawing.views.base import View
from tilelife.drawing.views.lattice import LatticeView
from tilelife.errors import TilingError


def view_of(board: Board) -> View:
    space = board.space
    if space.lattice:
        return LatticeView(board)
    if patch := space.patch:
        from tilelife.drawing.views.patch import PatchView

        return PatchView(board, patch)
    if not space.endless:
        raise TilingError("A graph has no geometry: its nodes have no shapes or places.")
    if space.is_curved:
        from tilelife.drawing.views.endless_disc import DiscView

        return DiscView(board)
    from tilelife.drawing.views.endless_plane import PlaneView

    return PlaneView(board)
