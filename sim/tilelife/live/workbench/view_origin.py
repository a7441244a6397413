"""Where the page's coordinates start. Far out on the plane, floats cannot tell tiles apart."""

from typing import NamedTuple

from tilelife.board import Board
from tilelife.drawing.views.frames import CellWindow
from tilelife.errors import TileLifeError
from tilelife.spaces.space import TileName

NEAR_ORIGIN = 2**34
"""Within so many cells of the origin, floats are good enough at any zoom."""


class ViewOrigin(NamedTuple):
    """The cell that the page calls (0, 0)."""

    i: int = 0
    j: int = 0

    @classmethod
    def near(cls, board: Board, i: int, j: int) -> "ViewOrigin":
        is_far = board.space.is_periodic_plane and max(abs(i), abs(j)) > NEAR_ORIGIN
        return cls(i, j) if is_far else cls()

    def keeping_up(self, board: Board) -> "ViewOrigin":
        """This one, or if the pattern is far from it, one at the pattern's middle."""
        if not (box := None if board.size else board.bounds()):
            return ViewOrigin()
        i, j = box.i + box.width // 2, box.j + box.height // 2
        # A wide pattern is seen from so far off that the page's floats will do.
        slack = NEAR_ORIGIN * max(1, box.width >> 10, box.height >> 10)
        for known in (ViewOrigin(), self):
            if max(abs(i - known.i), abs(j - known.j)) <= slack:
                return known
        return ViewOrigin(i, j)

    def tile(self, drawn: TileName) -> TileName:
        match drawn:
            case (i, j, slot):
                return i + self.i, j + self.j, slot
        return drawn

    def window(self, asked: CellWindow) -> CellWindow:
        """Exact, and on a multiple of its samples, which moves the picture by under a sample."""
        i, j, shrink = _meant(asked["i"]), _meant(asked["j"]), _meant(asked["shrink"])
        return {
            **asked,
            "i": i + self.i - self.i % shrink,
            "j": j + self.j - self.j % shrink,
            "width": _meant(asked["width"]),
            "height": _meant(asked["height"]),
            "shrink": shrink,
        }

    def need_unmoved(self, what: str) -> None:
        if any(self):
            raise TileLifeError(f"{what} works only within {NEAR_ORIGIN:,} cells of the origin.")


def _meant(number: float) -> int:
    """JSON has only as many of a large number's digits as tell it from the next float."""
    return int(float(number))
