"""Carry a drawing from one surface or size to another, keeping as much as fits."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from tilelife.sizes import Size
from tilelife.tilings import Tile

if TYPE_CHECKING:
    from tilelife.spaces.surfaces.gluing import Surface

Cells = dict[Tile, int]

MARGIN = 4
"""Cells left empty where a new seam would bring the far sides of a drawing together."""


def carry(cells: Mapping[Tile, int], old: "Surface", new: "Surface") -> Cells:
    """The drawing on `old`, moved to `new`, a surface of the same tiling.

    A drawing that lies across a seam is first made whole. It stays where it is if that is
    inside the new board, moves to the middle if it fits there, and otherwise keeps its
    fullest part. Nothing is wrapped on top of anything else.
    """
    drawing = {old.canonical(tile): state for tile, state in cells.items()}
    if not drawing or (old.name, old.size, old.seam) == (new.name, new.size, new.seam):
        return drawing
    drawing = _made_whole(drawing, old)
    for axis, length in enumerate(new.size or ()):
        if length is not None and drawing:
            drawing = _fitted(drawing, new, axis, length)
    return {new.canonical(tile): state for tile, state in drawing.items()}


def room_for(drawings: Iterable[Mapping[Tile, int]], old: "Surface", new: "Surface") -> Size:
    """The size of `new`, enlarged where it must be for `carry` to lose nothing of any drawing."""
    assert new.size, "the plane has room for anything"
    width, height = new.size
    margin = 0 if old.size else MARGIN
    for cells in filter(None, drawings):
        columns, rows = zip(*map(new.place, _made_whole(dict(cells), old)), strict=True)
        if (last := max(columns) - math.floor(min(columns))) >= width:
            width = math.floor(last) + 1 + margin
        if height and (last := max(rows) - min(rows)) >= height:
            height = last + 1 + margin
    return width, height


def _made_whole(drawing: Cells, space: "Surface") -> Cells:
    """Cut the surface open through empty tiles, if its seams pass through the drawing."""
    if space.size is None:
        return drawing
    width, height = space.size
    cut = _cut((space.place(tile)[0] for tile in drawing), width)
    drawing = {
        space.next_copy(tile) if space.place(tile)[0] < cut else tile: state
        for tile, state in drawing.items()
    }
    if height is None:
        return drawing
    rows = {tile: space.place(tile)[1] for tile in drawing}
    cut = _cut((row % height for row in rows.values()), height)
    return {
        _moved(tile, space, 1, -height * int((rows[tile] - cut) // height)): state
        for tile, state in drawing.items()
    }


def _cut(places: Iterable[float], period: float) -> float:
    """Where to start reading a circle: at the seam if that is clear, else after its widest gap."""
    taken = sorted(set(places))
    at_seam = taken[0] + period - taken[-1]
    widest, start = max(((b - a, b) for a, b in pairwise(taken)), default=(0, 0))
    # Tiles up to two cells apart can have a neighbour in common.
    return start if at_seam <= 2 < widest else 0


def _fitted(drawing: Cells, space: "Surface", axis: int, length: float) -> Cells:
    places = {tile: space.place(tile)[axis] for tile in drawing}
    start = _fullest_start(Counter(places.values()), length)
    return {
        _moved(tile, space, axis, -start): state
        for tile, state in drawing.items()
        if start <= places[tile] < start + length
    }


def _fullest_start(counts: Mapping[float, int], length: float) -> int:
    """The whole number where a window of this length holds the most tiles."""
    taken = sorted(counts)
    running = [0, *accumulate(counts[place] for place in taken)]

    def held(start: int) -> int:
        return running[bisect_left(taken, start + length)] - running[bisect_left(taken, start)]

    centred = math.floor((taken[0] + taken[-1] + 1 - length) / 2)
    # The first of equally full windows wins: staying put, then the middle.
    return max([0, centred, *map(math.floor, taken)], key=held)


def _moved(tile: Tile, space: "Surface", axis: int, cells: int) -> Tile:
    di, dj = (space.frame.along, space.frame.across)[axis]
    return tile[0] + cells * di, tile[1] + cells * dj, tile[2]
