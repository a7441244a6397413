"""Seams, lattice cells and axes on a flat picture, as web/surfaces/overlays.ts draws them live."""

from collections.abc import Iterable
from math import ceil, floor, hypot

from tilelife.drawing.rects import bounds_of, corners_of, middle_of
from tilelife.drawing.svg import Picture
from tilelife.sizes import CLOSED, FLIPPED
from tilelife.spaces.surfaces.diagram import Axes, Diagram, Side
from tilelife.spaces.surfaces.display import SEAM_COLOURS
from tilelife.tilings import Point
from tilelife.tilings.geometry import Rect, minus, moved, to_lattice, to_world

AXIS_COLOURS = {"mirror": "shape-5", "glide": "birth"}
# In pixels.
ARROW = 13
ARROW_SPACING = 300
CLOSEST_LINES = 9


def draw_seams(picture: Picture, surface: Diagram) -> None:
    """The seams with their arrows, and the line about which a flipped seam turns the board."""
    domain = surface["domain"]
    if surface["sheets"] == 2:
        start = _along(domain["origin"], domain["across"], 0 if domain["open"][1] else 0.5)
        line = start, _along(start, domain["along"], 1)
        picture.lines([line], AXIS_COLOURS["glide"], 1.25, dashed=True)
    for side in reversed(surface["seams"]):
        _draw_side(picture, side)


def draw_cells(picture: Picture, surface: Diagram) -> None:
    """The rows and columns of lattice cells, with the one in the middle picked out."""
    (u, v), origin = surface["cell"], surface["domain"]["origin"]
    picture.lines(_family(picture, origin, u, v) + _family(picture, origin, v, u), "accent", 0.7)
    i, j = (floor(n + 0.01) for n in to_lattice((u, v), minus(middle_of(picture.rect), origin)))
    cell = moved([to_world((u, v), *corner) for corner in corners_of((i, j, i + 1, j + 1))], origin)
    picture.polygons([cell], "accent", "accent", line=2, opacity=0.16)


def draw_axes(picture: Picture, families: Iterable[Axes]) -> None:
    for family in families:
        lines = _family(picture, family["point"], family["along"], family["spacing"])
        width = min(1.75, hypot(*family["spacing"]) * picture.scale / 24)
        picture.lines(lines, AXIS_COLOURS[family["kind"]], width, dashed=family["kind"] == "glide")


def gluing_icon(name: str) -> str:
    """A square with a surface's arrows, as SVG for a page that has the palette's variables."""
    paths = ['<path d="M6 6h32v24H6z" fill="var(--grid)" fill-opacity=".45"/>']

    def seam(path: str, colour: str) -> None:
        paint = f'fill="var(--{colour})" stroke="var(--{colour})"'
        paths.append(f'<path d="{path}" {paint} stroke-width="1.5" stroke-linejoin="round"/>')

    if name in CLOSED:
        heads = "".join(f"M{x} {y - 2.5}v5l4.5-2.5z" for x in (17, 23) for y in (6, 30))
        seam(f"M6 6h32M6 30h32{heads}", SEAM_COLOURS[1])
    if name != "plane":
        right = "M35 15h6l-3 6z" if name in FLIPPED else "M35 21h6l-3-6z"
        seam(f"M6 6v24M38 6v24M3 21h6l-3-6z{right}", SEAM_COLOURS[0])
    return f'<svg class="gluing" viewBox="0 0 44 36" aria-hidden="true">{"".join(paths)}</svg>'


def _draw_side(picture: Picture, side: Side) -> None:
    start, way = side["from"], minus(side["to"], side["from"])
    colour, pixels = SEAM_COLOURS[side["arrows"] - 1], hypot(*way) * picture.scale
    first, _, last, _ = _view_in(picture, start, way, (-way[1], way[0]))
    if side["endless"]:
        count, size = pixels / ARROW_SPACING, float(ARROW)
        phase = count / 2
    else:
        first, last = max(first, 0), min(last, 1)
        count, size, phase = max(1, round(pixels / ARROW_SPACING)), min(ARROW, pixels / 5), 0.5
    if first >= last:
        return
    picture.lines([(_along(start, way, first), _along(start, way, last))], colour, 2.25)
    x, y = _along((0, 0), way, size / pixels)
    backs = [head - side["arrows"] / 2 for head in range(side["arrows"])]
    heads = [
        moved(
            [to_world(((x, y), (-y, x)), back + a, b) for a, b in ((0, -0.55), (1, 0), (0, 0.55))],
            _along(start, way, (n + phase) / count),
        )
        for n in range(ceil(first * count - phase), floor(last * count - phase) + 1)
        for back in backs
    ]
    picture.polygons(heads, colour)


def _family(picture: Picture, start: Point, way: Point, spacing: Point) -> list[list[Point]]:
    if hypot(*spacing) * picture.scale < CLOSEST_LINES:
        return []
    first, low, last, high = _view_in(picture, start, way, spacing)
    return [
        [_along(_along(start, spacing, n), way, t) for t in (first, last)]
        for n in range(ceil(low), floor(high) + 1)
    ]


def _view_in(picture: Picture, origin: Point, u: Point, v: Point) -> Rect:
    """The bounds of the picture, in coordinates along `u` and `v` from `origin`."""
    return bounds_of(to_lattice((u, v), minus(p, origin)) for p in corners_of(picture.rect))


def _along(start: Point, way: Point, times: float) -> Point:
    return start[0] + way[0] * times, start[1] + way[1] * times
