"""What a recording needs beyond its changes, to be played on an endless tiling."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, floor

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of, corners_of, middle_of, rect_about
from tilelife.drawing.views.endless_disc import DiscView
from tilelife.drawing.views.endless_plane import PlaneView
from tilelife.drawing.views.frames import CellWindow
from tilelife.spaces.space import Cells
from tilelife.tilings.geometry import Rect

MOST_GROUND = 60_000
"""Tiles in the rectangle that a flat recording can roam."""
MOST_RECORDS = 10_000
"""Live tiles of a hyperbolic one, summed over its generations."""

_NOWHERE: CellWindow = {"i": 0, "j": 0, "width": 0, "height": 0, "shrink": 1}


def scenery(
    board: Board, changes: Sequence[Cells], view: Rect, follows: bool
) -> tuple[int, list[object]]:
    """How many of the moments can be shown, and their visible tiles.

    The plane has just one, with a record for every tile that changes, in the order of their names.
    """
    if board.space.is_curved:
        seen = list(_in_disc(DiscView(board), changes, follows))
        return len(seen), seen
    tiles: Cells = {}
    kept, window, rect = 0, _NOWHERE, view
    # A page asks for a margin, and a camera that follows may lag by half of its view.
    across = 2.5 * max(view[2] - view[0], view[3] - view[1])
    for changed in changes:
        if follows:
            rect = bounds_of([*corners_of(rect), *map(board.tiling.centre, changed)])
        width, height = rect[2] - rect[0] + across, rect[3] - rect[1] + across
        if width * height > MOST_GROUND * board.tiling.tile_size**2:
            break
        x, y, _, _ = rect_about(middle_of(rect), width, height)
        window = {**window, "i": floor(x), "j": floor(y)}
        window["width"], window["height"] = ceil(width), ceil(height)
        kept, tiles = kept + 1, tiles | changed
    plane = PlaneView(board)
    return kept, [{"ground": plane.visible(window, {})[1]["ground"], "live": plane.records(tiles)}]


def _in_disc(disc: DiscView, changes: Iterable[Cells], follows: bool) -> Iterator[object]:
    """Each is seen from an anchor of its own, and its `shift` is from the one before."""
    cells: Cells = {}
    anchor, records = "", 0
    for changed in changes:
        # These tiles' names are text, whose order in a set changes from one process to the next.
        cells = {tile: state for tile, state in sorted((cells | changed).items()) if state}
        if (records := records + len(cells)) > MOST_RECORDS:
            return
        states, visible = disc.visible({**_NOWHERE, "anchor": anchor, "chase": follows}, cells)
        anchor = visible["anchor"]
        yield {**visible, "states": states}
