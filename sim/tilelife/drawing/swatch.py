"""A small sample of a tiling, coloured by shape."""

from tilelife.board import Board
from tilelife.drawing.palette import tile_colour_name
from tilelife.drawing.rects import rect_about
from tilelife.drawing.svg import Picture
from tilelife.drawing.views.lattice import LatticeView
from tilelife.tilings import Point, Tiling


def draw_swatch(tiling: Tiling, middle: Point, span: float, pixels: float = 56) -> Picture:
    picture = Picture(rect_about(middle, span, span), pixels)
    picture.background("paper")
    polygons = [
        shape.polygon for shape in LatticeView(Board(tiling)).shapes(picture.rect, dead=True)
    ]
    for sides in sorted(set(tiling.sides)):
        alike = [polygon for polygon in polygons if len(polygon) == sides]
        picture.polygons(alike, tile_colour_name(1, sides), "paper", line=1.2, opacity=0.8)
    return picture
