"""Rectangles of the world, and the lattice cells that lie in them."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import ceil, floor

from tilelife.engine.interface import Window
from tilelife.tilings import Point, Tile, Tiling
from tilelife.tilings.geometry import Polygon, Rect, to_lattice, to_world


def bounds_of(points: Iterable[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def union(rects: Iterable[Rect | None]) -> Rect:
    """The least rectangle that holds them all, or the origin if there are none."""
    return bounds_of([p for rect in rects if rect for p in corners_of(rect)] or [(0, 0)])


def corners_of(rect: Rect) -> Polygon:
    left, bottom, right, top = rect
    return (left, bottom), (right, bottom), (right, top), (left, top)


def middle_of(rect: Rect) -> Point:
    return (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2


def rect_about(middle: Point, width: float, height: float) -> Rect:
    x, y = middle
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def framed(rect: Rect, aspect: float | None = None, margin: float = 0) -> Rect:
    """`rect` with a margin, and then widened or heightened to `aspect`, width over height."""
    width, height = rect[2] - rect[0] + 2 * margin, rect[3] - rect[1] + 2 * margin
    if aspect:
        width, height = max(width, height * aspect), max(height, width / aspect)
    return rect_about(middle_of(rect), width, height)


def cells_covering(tiling: Tiling, rect: Rect) -> Window:
    """Every cell with a tile that may show in `rect`."""
    view = bounds_of(to_lattice(tiling.basis, corner) for corner in corners_of(rect))
    cell = bounds_of(to_lattice(tiling.basis, p) for polygon in tiling.polygons for p in polygon)
    i, j = ceil(view[0] - cell[2]), ceil(view[1] - cell[3])
    return Window(i, j, floor(view[2] - cell[0]) + 1 - i, floor(view[3] - cell[1]) + 1 - j)


def tiles_of(tiling: Tiling, i: int, j: int, width: int, height: int) -> Iterator[Tile]:
    """The tiles of a window, in the order of `Board.view`."""
    places = product(range(len(tiling.polygons)), range(j, j + height), range(i, i + width))
    return ((column, row, slot) for slot, row, column in places)


def outline_of_cells(tiling: Tiling, i: int, j: int, width: int, height: int) -> Polygon:
    corners = corners_of((i, j, i + width, j + height))
    return tuple(to_world(tiling.basis, a, b) for a, b in corners)
