"""What the explorer's picker shows of a tiling that the catalogue does not hold."""

from typing import TypedDict

from tilelife.board import Board
from tilelife.live import offered
from tilelife.spaces.patches.kinds import Kind, kind_of
from tilelife.tilings.json_format import TilingJson

# A thumbnail is cut from a patch of at most this many tiles.
MOST_TILES = 600


class Described(TypedDict):
    """A line about a tiling, and to draw it by, its JSON or else an SVG."""

    summary: str
    picture: TilingJson | str


@offered
def describe(board: Board) -> Described:
    if lattice := board.space.lattice:
        data = lattice.tiling.to_json()
        return {"summary": f"{data['facts']['group']} · not in the catalogue", "picture": data}
    kind = kind_of(board.tiling.id)
    summary = f"{kind.q} tiles at every vertex" if kind.q else "Never repeats"
    return {"summary": summary, "picture": _thumbnail(kind)}


def _thumbnail(kind: Kind) -> str:
    from tilelife.drawing.patches import draw_patch
    from tilelife.drawing.rects import middle_of, rect_about
    from tilelife.drawing.svg import Picture
    from tilelife.spaces.named_patches import patch

    small = patch(kind.id, sum(count <= MOST_TILES for count in kind.counts) - 1)
    side = 2.04 if small.hyperbolic else 6 * small.radius
    picture = Picture(rect_about(middle_of(small.bounds), side, side), width=96)
    return draw_patch(picture, small, bytes([1]) * small.count, "shape").svg()
