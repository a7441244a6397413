"""The one measure of speed, and its words."""

from math import atan2, degrees, gcd, hypot

from tilelife.tilings import Tiling
from tilelife.tilings.geometry import Cell, to_world
from tilelife.tilings.names import SQUARE, usual_id

UNIT = "tile widths a generation"


def speed_of(tiling: Tiling, shift: Cell, period: int) -> float:
    """In tile widths a generation. A width is the side of a square with the mean tile's area."""
    return hypot(*to_world(tiling.basis, *shift)) / tiling.tile_size / period


def heading_of(tiling: Tiling, shift: Cell) -> str:
    """North is up the page."""
    x, y = to_world(tiling.basis, *shift)
    across, along = "east" if x > 0 else "west", "north" if y > 0 else "south"
    angle = round(degrees(atan2(abs(y), abs(x))))
    points = {0: across, 45: f"{along}-{across}", 90: along}
    return points.get(angle, f"{angle}° {along} of {across}")


def rounded(speed: float) -> str:
    return f"{speed:.2g}"


def with_unit(speed: float) -> str:
    return "1 tile width a generation" if rounded(speed) == "1" else f"{rounded(speed)} {UNIT}"


def part_of_c(tiling_id: str, shift: Cell, period: int) -> str | None:
    """On squares, as Life's students write it: c is a tile width a generation along each axis."""
    if usual_id(tiling_id) != SQUARE or not any(shift):
        return None
    short, long = sorted(map(abs, shift))
    if 0 < short < long:
        return f"({long},{short})c/{period}"
    steps, generations = long // gcd(long, period), period // gcd(long, period)
    part = f"{steps if steps > 1 else ''}c{f'/{generations}' if generations > 1 else ''}"
    return f"{part} {'diagonal' if short else 'orthogonal'}"
