"""What polygons are called."""

from collections.abc import Sequence

from tilelife.messages import Message
from tilelife.tilings.geometry import Point

SHAPES = {3: "triangle", 5: "pentagon", 6: "hexagon", 8: "octagon", 12: "dodecagon"}


def shape_name(polygon: Sequence[Point]) -> str:
    if len(polygon) != 4:
        return SHAPES.get(len(polygon)) or Message("{sides}-gon", len(polygon))
    a, b, c, d = (complex(*corner) for corner in polygon)
    is_square = abs((b - a) * 1j - (c - b)) + abs((b - a) - (c - d)) < 1e-6
    return "square" if is_square else "quadrilateral"
