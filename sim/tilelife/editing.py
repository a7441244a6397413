"""Selecting tiles, and moving them by the tiling's own symmetries."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from math import atan2, ceil, dist, floor, pi, sin, tau

from tilelife.errors import LimitError, TilingError
from tilelife.spaces.space import Value
from tilelife.tilings import Point, Tile, Tiling
from tilelife.tilings.geometry import Cell, area, minus, moved, to_lattice, to_world
from tilelife.tilings.symmetry import Isometry, symmetries

MAX_SELECTION = 2_000_000

_AROUND = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)]


def tiles_in(tiling: Tiling, polygon: Sequence[Point]) -> list[Tile]:
    """Every tile whose centre is in a convex polygon, given in world coordinates."""
    corners = [to_lattice(tiling.basis, corner) for corner in polygon]
    rows = max(b for _, b in corners) - min(b for _, b in corners)
    if max(abs(area(corners)), rows) * len(tiling.polygons) > MAX_SELECTION:
        raise LimitError(f"The selection has more tiles than the limit of {MAX_SELECTION:,}.")
    tiles = []
    for slot, centre in enumerate(tiling.centres):
        a, b = to_lattice(tiling.basis, centre)
        outline = moved(corners, (-a, -b))
        heights = [height for _, height in outline]
        for j in range(ceil(min(heights)), floor(max(heights)) + 1):
            crossings = [
                ax + (j - ay) * (bx - ax) / (by - ay)
                for (ax, ay), (bx, by) in zip(outline, outline[1:] + outline[:1], strict=True)
                if (ay > j) != (by > j)
            ]
            if crossings:
                tiles += [(i, j, slot) for i in range(ceil(min(crossings)), ceil(max(crossings)))]
    return tiles


def nearest_translation(tiling: Tiling, offset: Point) -> Cell:
    """The lattice vector closest to a movement in the world."""
    a, b = to_lattice(tiling.basis, offset)
    near = [(floor(a) + di, floor(b) + dj) for di in (0, 1) for dj in (0, 1)]
    return min(near, key=lambda cell: dist(to_world(tiling.basis, *cell), offset))


def translated(cells: Mapping[Tile, Value], by: Cell) -> dict[Tile, Value]:
    return {(i + by[0], j + by[1], slot): state for (i, j, slot), state in cells.items()}


def transformed(cells: Mapping[Tile, int], symmetry: Isometry) -> dict[Tile, int]:
    return {symmetry.apply(tile): state for tile, state in cells.items()}


def rotation(tiling: Tiling, about: Point, clockwise: bool = True) -> Isometry:
    """The tiling's smallest turn, about whichever of its centres is nearest to the point.

    It is a true rotation, so repeating it brings every tile back to where it was.
    """
    turns = [s for s in symmetries(tiling) if not s.flips and s.matrix != ((1, 0), (0, 1))]
    if not turns:
        raise TilingError(f"No rotation takes {tiling.name} onto itself.")
    smallest = min(turns, key=lambda turn: _angle(turn) * (-1 if clockwise else 1) % tau)
    return _least_moving(tiling, smallest, about)


def reflection(tiling: Tiling, about: Point, left_right: bool = True) -> Isometry:
    """The mirror that is nearest to upright (or to level), and of those the nearest to the point.

    A tiling without mirrors gives a glide, which moves tiles along when it is done twice.
    """
    flips = [_least_moving(tiling, s, about) for s in symmetries(tiling) if s.flips]
    if not flips:
        raise TilingError(f"{tiling.name} is chiral: no reflection takes it onto itself.")
    # Leaning a little gives the two flips different mirrors when those are all diagonal.
    axis = (pi / 2 if left_right else 0) + 0.01
    return min(flips, key=lambda flip: (_is_glide(flip), abs(sin(_angle(flip) / 2 - axis))))


def landing(tiling: Tiling, like: Isometry, point: Point, goal: Point) -> Isometry:
    """The symmetry that turns or flips as `like` does, and takes a point nearest to a goal."""
    # Nudged, so that of two places equally near, the same one is always taken.
    goal = goal[0] + 0.00137, goal[1] + 0.00051
    options = []
    for symmetry in symmetries(tiling):
        if symmetry.matrix == like.matrix:
            i, j = nearest_translation(tiling, minus(goal, symmetry.apply_point(point)))
            options += [_then_moved(tiling, symmetry, (i + a, j + b)) for a, b in _AROUND]
    return min(options, key=lambda option: dist(goal, option.apply_point(point)))


def turning(tiling: Tiling, steps: int) -> Callable[[Tile], Tile]:
    """So many of the least turn, anticlockwise about the centre nearest to the first tile."""
    turn = rotation(tiling, tiling.centres[0], clockwise=False)
    order = round(tau / abs(_angle(turn)))
    return lambda tile: reduce(lambda image, _: turn.apply(image), range(steps % order), tile)


def mirroring(tiling: Tiling) -> Callable[[Tile], Tile]:
    """Always in the same mirror: the most upright, and of those the nearest to the first tile."""
    mirror = reflection(tiling, tiling.centres[0])
    if _is_glide(mirror):
        raise TilingError(f"{tiling.name} has no mirror, only glides, which also move tiles along.")
    return mirror.apply


def _is_glide(symmetry: Isometry) -> bool:
    return symmetry.flips and symmetry.apply(symmetry.images[0]) != (0, 0, 0)


def _angle(symmetry: Isometry) -> float:
    """Where the x axis ends up: a rotation's angle, or twice that of a flip's axis."""
    x, y = symmetry.axes[0]
    return atan2(y, x)


def _least_moving(tiling: Tiling, symmetry: Isometry, point: Point) -> Isometry:
    """The symmetry, followed by the translation that best brings the point back."""
    # A point is often midway between two centres. Nudged, it picks the same one every time.
    point = point[0] + 0.00137, point[1] + 0.00051
    i, j = nearest_translation(tiling, minus(point, symmetry.apply_point(point)))
    near = [_then_moved(tiling, symmetry, (i + a, j + b)) for a, b in _AROUND]
    return min(near, key=lambda option: (_is_glide(option), dist(point, option.apply_point(point))))


def _then_moved(tiling: Tiling, symmetry: Isometry, by: Cell) -> Isometry:
    return symmetry._replace(
        images=tuple((i + by[0], j + by[1], slot) for i, j, slot in symmetry.images),
        shift=moved([symmetry.shift], to_world(tiling.basis, *by))[0],
    )
