"""A pattern that HashLife has carried to a power of two, and how far it has spread by then."""

from math import hypot

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of
from tilelife.errors import LimitError
from tilelife.resolver import Resolver
from tilelife.scene import Fields, Scene
from tilelife.tilings.geometry import Basis, Point, Rect, to_world
from tilesite.computing.context import Context
from tilesite.computing.scenes import read_periodic_scene

# A page's floats still place a tile exactly after this many doublings.
MAX_POWER = 40
USUAL_POWER = 30
MOST_SECONDS = 20
# A coarse picture of the pattern is at most this many samples wide.
_SAMPLES = 64


def read_plane(context: Context) -> tuple[Fields, Basis]:
    _, fields, surface = read_periodic_scene(context)
    if not surface.is_periodic_plane:
        raise context.options.error("surface", "Only a pattern on the plane can leap.")
    return fields, surface.tiling.basis


def tree_of(fields: Fields, resolver: Resolver) -> Board:
    return Scene.from_fields(fields, resolver).board("hashlife")


def leap(board: Board, power: int) -> None:
    """Go on to generation 2**power."""
    if board.generation > 2**power:
        raise LimitError(f"The board starts at generation {board.generation:,}, past 2^{power}.")
    board.step(2**power - board.generation, MOST_SECONDS)
    if board.generation < 2**power:
        raise LimitError(
            f"This pattern had not reached generation 2^{power} after {MOST_SECONDS} seconds. "
            "Choose a lower power, or a more regular pattern."
        )


def spread(board: Board, basis: Basis) -> Rect | None:
    """About the rectangle that holds the pattern. On a slanted lattice its cells' is far wider."""
    if not (cells := board.bounds()):
        return None
    return bounds_of(to_world(basis, *sample) for sample in _samples(board, *cells)[0])


def furthest(board: Board, basis: Basis, heading: Point) -> Point | None:
    """A live place that lies about as far along `heading` as any, found by looking ever closer."""
    if not (cells := board.bounds()):
        return None

    def progress(sample: Point) -> float:
        x, y = to_world(basis, *sample)
        return x * heading[0] + y * heading[1]

    samples, shrink = _samples(board, *cells)
    while shrink > 1:
        i, j = (int(along) - 4 * shrink for along in max(samples, key=progress))
        samples, shrink = _samples(board, i, j, 8 * shrink, 8 * shrink)
    return to_world(basis, *max(samples, key=progress))


def heading_from(board: Board, basis: Basis, home: Point) -> Point:
    """The way to the part of the pattern that has gone furthest."""
    cells = board.bounds()
    places = [to_world(basis, *it) for it in _samples(board, *cells)[0]] if cells else [home]
    return max(((x - home[0], y - home[1]) for x, y in places), key=lambda way: hypot(*way))


def _samples(board: Board, i: int, j: int, width: int, height: int) -> tuple[list[Point], int]:
    """The middle of each square of cells that holds a live tile, and the side of those squares."""
    shrink = 1 << (max(width, height) // _SAMPLES).bit_length()
    left, low = i - i % shrink, j - j % shrink
    columns, rows = -((left - i - width) // shrink), -((low - j - height) // shrink)
    shares = board.density(left, low, columns * shrink, rows * shrink, shrink)
    places = (divmod(place, columns) for place, share in enumerate(shares) if share)
    return [(left + (x + 0.5) * shrink, low + (y + 0.5) * shrink) for y, x in places], shrink
