"""A page's picture of a board, which is sent its geometry again only when that changes."""

from typing import Literal, TypedDict

from tilelife.board import Board
from tilelife.drawing.views import view_of
from tilelife.drawing.views.frames import BoardFacts, Frame, Geometry

Colouring = Literal["state", "shape", "kind", "age", "envelope"]


class Answer(TypedDict):
    """`epoch` counts changes of geometry, so that a window is never read on the wrong one."""

    epoch: int
    frame: Frame
    geometry: Geometry | None


class Screen:
    def __init__(self, board: Board, *, cover: bool = False) -> None:
        self._epoch, self._known, self._cover = 0, (board.space, board.rule), cover

    def news(self, board: Board, epoch: int) -> tuple[int, Geometry | None]:
        """The present epoch, and its geometry for a page that is still at another."""
        if self._known != (board.space, board.rule):
            self._epoch, self._known = self._epoch + 1, (board.space, board.rule)
        return self._epoch, None if epoch == self._epoch else _geometry(board, self._cover)


def _geometry(board: Board, cover: bool) -> Geometry:
    """With `cover`, a flipped board shows as the one of twice the width on which it runs."""
    facts: BoardFacts = {
        "id": board.tiling.id,
        "name": board.tiling.name,
        "rule": str(board.rule),
        "states": board.rule.states,
        "colours": view_of(board).colours(),
        "stateNames": board.rule.state_names,
        "tileSize": board.tiling.tile_size,
        "tileCount": board.space.tile_count,
    }
    return view_of(board).geometry(facts, cover)
