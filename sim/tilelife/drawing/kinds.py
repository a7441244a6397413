"""A colour for each kind of tile of a periodic tiling."""

from colorsys import hls_to_rgb
from itertools import count

from tilelife.tilings import Tiling

# The polygons that have a colour, in the order in which other kinds of tile borrow them.
_SHAPES = (3, 6, 8, 4, 5, 12)
# Further colours are those of polygons with more sides than any tile has.
_FURTHER = 1000


def kind_colours(tiling: Tiling) -> list[int]:
    """For each slot, the polygon whose colour it takes. A shape's first kind keeps its own."""
    sides = dict(sorted(zip(tiling.orbits, tiling.sides, strict=True)))
    taken = {min(k for k in sides if sides[k] == n): n for n in _SHAPES if n in tiling.sides}
    spare, further = [n for n in _SHAPES if n not in tiling.sides], count(_FURTHER)
    for kind in sides:
        if kind not in taken:
            taken[kind] = spare.pop(0) if spare else next(further)
    return [taken[kind] for kind in tiling.orbits]


def further_colours(tiling: Tiling) -> dict[str, tuple[str, str]]:
    """Those beyond the palette, spread round the hues by the golden angle."""

    def shade(n: int, light: float) -> str:
        parts = hls_to_rgb((0.15 + 0.382 * n) % 1, light + 0.07 * (n % 3), 0.65)
        return "#" + bytes(round(255 * part) for part in parts).hex()

    more = range(len(set(tiling.orbits)) - len(_SHAPES))
    return {f"shape-{_FURTHER + n}": (shade(n, 0.38), shade(n, 0.46)) for n in more}
