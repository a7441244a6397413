"""Tilings, each under a tracing of itself that a slider turns over and slides along a glide."""

from math import hypot

from tilelife.board import Board
from tilelife.drawing.rects import rect_about
from tilelife.drawing.svg import Picture
from tilelife.drawing.swatch import draw_swatch
from tilelife.drawing.views.lattice import LatticeView
from tilelife.spaces.surfaces import seams
from tilelife.tilings import Tiling
from tilelife.tilings.facts import focus
from tilesite.computing.context import Figure
from tilesite.computing.scenes import read_tilings

OPTIONS = ("tilings",)
WIDTH = "wide"
PIXELS = 150
# A tracing is this many times as wide as its window, so that it still fills it after the slide.
TRACING = 2


def render(figure: Figure) -> dict[str, object]:
    chosen = read_tilings(figure)
    return {"windows": [_window(figure, each) for each in chosen], "tracing": TRACING}


def _window(figure: Figure, ground: Tiling) -> dict[str, object]:
    # A chiral tiling is given its best chance: an axis through its centre of rotation.
    middle, angle, slide = focus(ground), 0.0, hypot(*ground.basis[0])
    for seam in seams(ground)[:1]:
        glide = max(seam.glides, key=lambda glide: glide.slide)
        middle, angle = seam.frame.vector(0, glide.axis), seam.angle
        slide = hypot(*seam.frame.vector(glide.slide or 1, 0))
    span = max(4.5, 2.1 * slide, 2.4 * min(hypot(*vector) for vector in ground.basis))
    tracing = Picture(rect_about(middle, TRACING * span, TRACING * span), TRACING * PIXELS)
    shapes = LatticeView(Board(ground)).shapes(tracing.rect, dead=True)
    tracing.polygons((shape.polygon for shape in shapes), stroke="ink", line=1.1)
    return {
        "tiling": ground,
        "fits": bool(seams(ground)),
        "angle": angle,
        "slide": round(100 * slide / span / TRACING, 3),
        "tiles": figure.asset("tiles.svg", draw_swatch(ground, middle, span, PIXELS).svg()),
        "tracing": figure.asset("tracing.svg", tracing.svg()),
    }
