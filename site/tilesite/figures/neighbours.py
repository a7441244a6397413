"""Point at a tile to see its neighbours, on a choice of tilings, by edge or by corner."""

from dataclasses import dataclass
from math import dist

from tilelife.drawing.rects import rect_about
from tilelife.drawing.swatch import draw_swatch
from tilelife.tilings import Tile, Tiling
from tilelife.tilings.geometry import Rect
from tilelife.tilings.unit_cell import NEIGHBOURHOODS
from tilesite.computing.boards import stage_board
from tilesite.computing.context import Figure
from tilesite.computing.scenes import read_tilings

OPTIONS = "tilings", "tiling", "neighbours"
ASPECT = 1.7


@dataclass
class Choice:
    tiling: Tiling
    swatch: str
    focus: Tile
    view: Rect


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    grounds = read_tilings(figure)
    first = figure.resolver.tiling(options.get("tiling", grounds[0].id))
    if first not in grounds:
        raise options.error("tiling", f"{first.id} is not among this figure's tilings.")
    choices = [_choice(figure, ground) for ground in grounds]
    chosen = choices[grounds.index(first)]
    neighbours = options.choice("neighbours", NEIGHBOURHOODS, "corner")
    scene = {
        "tiling": first.id,
        "point": "neighbours",
        "controls": "none",
        "aspect": str(ASPECT),
        "crop": "1.15",
        "span": str(chosen.view[2] - chosen.view[0]),
        "centre": "{} {}".format(*first.centre(chosen.focus)),
    }
    staged = stage_board(figure, options.with_values(scene))
    return {"staged": staged, "choices": choices, "chosen": chosen, "neighbours": neighbours}


def _choice(figure: Figure, ground: Tiling) -> Choice:
    """The view is about a tile with the most neighbours, and holds them all."""
    figure.needs_tiling(ground)
    focus = 0, 0, max(range(len(ground.polygons)), key=lambda slot: len(ground.corner[slot]))
    middle = ground.centre(focus)
    corners = (p for tile in ground.corner[focus[2]] for p in ground.polygon(tile))
    height = 2.5 * max(dist(middle, corner) for corner in corners)
    swatch = figure.asset("swatch.svg", draw_swatch(ground, middle, height * 0.62).svg())
    return Choice(ground, swatch, focus, rect_about(middle, height * ASPECT, height))
