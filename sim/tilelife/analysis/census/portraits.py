"""A small picture of an object, from its name."""

from tilelife.analysis.congruence import outlines
from tilelife.analysis.sandbox import Sandbox
from tilelife.drawing.palette import tile_colour_name
from tilelife.drawing.rects import bounds_of, framed
from tilelife.drawing.svg import Picture
from tilelife.drawing.table_colours import table_colours
from tilelife.patterns import read_pattern
from tilelife.patterns.object_names import full_name
from tilelife.spaces.space import TileName

_MOST_SURROUNDED = 300


def portrait(sandbox: Sandbox[TileName], code: str, pixels: int) -> str:
    """SVG, which follows the reader's colour scheme. The tiles about the object are outlined."""
    cells = read_pattern(full_name(code, sandbox.setting), resolver=sandbox.setting.resolver).cells
    ground = sandbox.near(sandbox.near(cells)) if len(cells) <= _MOST_SURROUNDED else cells
    (tiles,) = outlines(sandbox.space, [dict.fromkeys(ground, 0) | cells])
    shapes = [(tile.state, [(z.real, z.imag) for z in tile.corners]) for tile in tiles]
    rect = bounds_of(corner for state, polygon in shapes if state for corner in polygon)
    margin = 0.1 if sandbox.space.is_curved else 0.8 * sandbox.space.tiling.tile_size
    picture = Picture(framed(rect, 1, margin), pixels)
    picture.own = table_colours(sandbox.rule)
    picture.background("dead")
    line = min(0.8, picture.scale * margin / 8)
    for state in sorted({state for state, _ in shapes}):
        alike = [polygon for its, polygon in shapes if its == state]
        fill = tile_colour_name(state, own=picture.own)
        picture.polygons(alike, fill, "dead" if state else "grid", line=line)
    return picture.svg()
