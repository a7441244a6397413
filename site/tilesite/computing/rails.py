"""Rails and sleepers across the tiles of a hyperbolic patch, as SVG paths."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import sqrt

from tilelife.spaces.patches.geometry import carry

UNITS = 4000
"""To the disc's radius, so that whole numbers will do. The y axis points down."""

_PIECES = 9
# As shares of the way from a tile's centre to its side.
_HALF_RAIL, _HALF_SLEEPER, _HALF_SLEEPER_WIDTH, _BEND = 0.06, 0.2, 0.028, 0.3
# Where the disc shrinks things to less than this, rails shrink more slowly than their tiles.
_BOLDER_BELOW = 0.25
_SLEEPERS = (1 / 8, 3 / 8, 5 / 8, 7 / 8)


def rail(centre: complex, ends: Sequence[complex]) -> str:
    """Across the tile at `centre`, between the neighbours at `ends`, or from one to the centre."""
    seen = [carry(end, -centre) for end in ends]
    first, last, *_ = *(z / (1 + sqrt(1 - abs(z) ** 2)) for z in seen), 0j
    # It meets each side squarely, and so runs smoothly into the next tile's.
    a, b, c, d = first, first * _BEND, last * _BEND, last or first * _BEND / 2

    def at(t: float, offset: complex) -> complex:
        """A point of the Bézier curve. The offset's real part is ahead, and its other leftwards."""
        s = 1 - t
        point = s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d
        heading = s * s * (b - a) + 2 * s * t * (c - b) + t * t * (d - c)
        shrunk = 1 - abs(carry(point, centre)) ** 2
        scale = abs(first) * (1 - abs(point) ** 2) * max(1, sqrt(_BOLDER_BELOW / shrunk))
        return carry(point + offset * scale * heading / abs(heading), centre)

    shares = [piece / _PIECES for piece in range(_PIECES + 1)]
    left = [at(share, 1j * _HALF_RAIL) for share in shares]
    right = [at(share, -1j * _HALF_RAIL) for share in reversed(shares)]
    corners = [
        complex(along * _HALF_SLEEPER_WIDTH, across * _HALF_SLEEPER)
        for along, across in ((-1, 1), (1, 1), (1, -1), (-1, -1))
    ]
    sleepers = [[at(share, z) for z in corners] for share in _SLEEPERS]
    return "".join(map(_path, [left + right, *sleepers]))


def _path(polygon: Iterable[complex]) -> str:
    spots = [(round(z.real * UNITS), round(-z.imag * UNITS)) for z in polygon]
    moves = " ".join(f"{x - u} {y - v}" for (u, v), (x, y) in pairwise(spots))
    return f"M{spots[0][0]} {spots[0][1]}l{moves}z".replace(" -", "-")
