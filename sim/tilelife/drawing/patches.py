"""A patch as a picture, drawn as web/patches draws it."""

from collections import defaultdict
from itertools import pairwise
from math import ceil

from tilelife.drawing.palette import tile_colour_name
from tilelife.drawing.rects import bounds_of
from tilelife.drawing.svg import Picture
from tilelife.spaces.patches.geometry import geodesic, points
from tilelife.spaces.patches.kinds import Kind
from tilelife.spaces.patches.model import Patch
from tilelife.tilings import Point

# A patch's tiles all have as many sides, so its shapes borrow the colours of these polygons.
SHAPE_COLOURS = (4, 3, 6)

# In pixels: the smallest dead tile drawn in the disc, and the longest straight piece of an arc.
_SMALLEST = 2
_PIECE = 6


def dead_colours(kind: Kind) -> list[str]:
    """The palette's name for each shape in state 0. Where some rhombs play, only they stand out."""
    return ["dead", "dead", "grid"] if "crossing" in kind.shape_names else ["dead", "line"]


def draw_patch(picture: Picture, patch: Patch, states: bytes, colour: str) -> Picture:
    dead = dead_colours(patch.kind)
    by_colour: dict[str, list[list[Point]]] = defaultdict(list)
    shown: dict[int, list[list[Point]]] = {}
    smallest = _SMALLEST / picture.scale
    for tile in patch.near(picture.rect):
        state, shape = states[tile], patch.shapes[tile]
        left, bottom, right, top = bounds_of(patch.polygon(tile))
        if state or not patch.hyperbolic or max(right - left, top - bottom) >= smallest:
            like = SHAPE_COLOURS[shape] if colour in ("shape", "kind") else None
            name = tile_colour_name(state, like, picture.own)
            sides = shown[tile] = _sides(patch, tile, picture.scale)
            by_colour[name if state else dead[shape]].append([p for s in sides for p in s[1:]])

    picture.background("paper")
    line = 1 if patch.hyperbolic else min(1, patch.radius * picture.scale / 14)
    for name in sorted(by_colour, key=lambda name: (name not in dead, name)):
        picture.polygons(by_colour[name], name, "grid", line=line)
    rim = [shown[tile][side] for tile, side in patch.open_sides() if tile in shown]
    picture.lines(rim, "muted", 1.5)
    if patch.hyperbolic:
        picture.polygons([points(1j ** (step / 90) for step in range(360))], None, "muted")
    return picture


def _sides(patch: Patch, tile: int, scale: float) -> list[list[Point]]:
    corners = patch.corners(tile)
    ends = pairwise([*corners, corners[0]])
    if not patch.hyperbolic:
        return list(map(points, ends))
    return [points(geodesic(a, b, min(24, ceil(abs(b - a) * scale / _PIECE)))) for a, b in ends]
