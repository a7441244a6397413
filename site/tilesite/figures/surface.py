"""Flat boards with their seams, lattice cells or symmetries drawn on, side by side or in tabs."""

from markupsafe import Markup

from tilelife.board import Board
from tilelife.drawing.palette import tile_colour_name
from tilelife.drawing.seams import draw_axes, draw_cells, draw_seams, gluing_icon
from tilelife.drawing.svg import Picture
from tilelife.drawing.views.lattice import LatticeView
from tilelife.sizes import TITLES
from tilelife.spaces.surfaces.diagram import Axes, axes
from tilelife.tilings.geometry import Polygon, centroid, contains, moved
from tilesite.computing.boards import BOARD_OPTIONS, StagedBoard, side_by_side, stage_board
from tilesite.computing.context import Figure
from tilesite.computing.scenes import need_lattice
from tilesite.reading.options import Options
from tilesite.toolchain.language import translated

OVERLAYS = ("seams", "cells", "mirrors", "glides", "wake", "shapes")
OPTIONS = *BOARD_OPTIONS, "overlay", "tab"
MAX_TABS = 6
MAX_WAKE = 1000


def render(figure: Figure) -> dict[str, object]:
    tabbed = "tab" in figure.options
    panels = side_by_side(figure.options, MAX_TABS) if tabbed else side_by_side(figure.options)
    column = 720 if figure.options.get("width", "text") == "text" else 1040
    width = column if tabbed else max(340, column / len(panels))
    boards = [_stage(figure, options, width) for options in panels]
    tabs = [
        (it.label or translated(TITLES[it.board.surface]), Markup(gluing_icon(it.board.surface)))
        for it in boards
    ]
    chosen = figure.options.integer("tab", 0, low=1, high=len(boards))
    return {"boards": boards, "tabs": tabs, "chosen": chosen, "name": figure.name}


def _stage(figure: Figure, options: Options, width: float) -> StagedBoard:
    overlays = options.some_of("overlay", OVERLAYS, "seams")

    families: list[Axes] = []

    def decorate(picture: Picture, board: Board) -> None:
        surface = need_lattice(options, board)
        diagram = surface.describe()
        if "shapes" in overlays:
            tiles = _in_domain(picture, board, dead=True)
            for sides in sorted(set(board.tiling.sides)):
                alike, tint = [t for t in tiles if len(t) == sides], tile_colour_name(1, sides)
                picture.polygons(alike, tint, tint, line=0.3, opacity=0.2)
        if "wake" in overlays:
            stop = min(options.integer("stop", 0), board.generation + MAX_WAKE)
            picture.polygons(_track(picture, board.copy(), stop), "live", opacity=0.14)
        if "cells" in overlays:
            draw_cells(picture, diagram)
        families.extend(each for each in axes(surface.tiling) if f"{each['kind']}s" in overlays)
        draw_axes(picture, families)
        if "seams" in overlays:
            draw_seams(picture, diagram)

    faint = options.with_values({"copies": options.get("copies", "faint")})
    movable = not {"mirrors", "glides"} & set(overlays)
    staged = stage_board(figure, faint, decorate=decorate, poster_width=width, movable=movable)
    staged.settings |= {"overlays": overlays, "axes": families}
    return staged


def _track(picture: Picture, board: Board, stop: int) -> list[Polygon]:
    """A poster cannot move, so it shows the wake that the pattern will leave."""
    visited = set()
    while board.generation < stop:
        board.step()
        visited |= set(board.cells())
    board.set_cells(visited)
    return _in_domain(picture, board, dead=False)


def _in_domain(picture: Picture, board: Board, *, dead: bool) -> list[Polygon]:
    """One copy of each tile. Nudged, so that a centre on a seam counts on one side of it only."""
    view = LatticeView(board)
    domain, nudge = view.domain(picture.rect), view.surface.frame.vector(0.001, 0.001)
    polygons = (shape.polygon for shape in view.shapes(picture.rect, dead=dead))
    return [p for p in polygons if not domain or contains(domain, centroid(moved(p, nudge)))]
