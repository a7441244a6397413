"""A pattern's first few generations, as still pictures side by side."""

from collections import Counter

from tilelife.board import Board
from tilelife.drawing.rects import framed, union
from tilelife.drawing.svg import Picture
from tilelife.drawing.views import view_of
from tilelife.spaces.space import Cells
from tilelife.tilings.geometry import Rect
from tilesite.computing.context import Figure
from tilesite.computing.scenes import SCENE_OPTIONS, read_periodic_scene

OPTIONS = *SCENE_OPTIONS, "frames", "counts", "ghost"
PIXELS = 170
# Beyond this many tiles across, a picture this small shows nothing.
MAX_ACROSS = 100


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    board, _, _ = read_periodic_scene(figure)
    count = options.integer("frames", 4, low=1, high=12)
    view = _view_of_run(board, count)
    if view[2] - view[0] > MAX_ACROSS * board.tiling.tile_size:
        raise options.error("pattern", f"A frame can be at most {MAX_ACROSS} tiles across.")
    first = [board.tiling.polygon(tile) for tile in board.cells()]
    stills: list[object] = []
    for _ in range(count):
        picture = view_of(board).draw(Picture(view, PIXELS))
        if stills and options.flag("ghost"):
            picture.polygons(first, None, "neighbour", line=2)
        generation, before = board.generation, board.cells()
        board.step()
        if options.flag("counts"):
            _draw_counts(picture, board, before)
        url = figure.asset("frame.svg", picture.svg())
        stills.append({"generation": generation, "population": len(before), "picture": url})
    return {"stills": stills, "pixels": PIXELS}


def _view_of_run(board: Board, count: int) -> Rect:
    board, extents = board.copy(), []
    for _ in range(count):
        extents.append(view_of(board).extent())
        board.step()
    return framed(union(extents), 1, board.tiling.tile_size)


def _draw_counts(picture: Picture, after: Board, before: Cells) -> None:
    """Number each tile by its live neighbours, fade those about to die, and ring the births."""
    ground, later = after.tiling, after.cells()
    live = [tile for tile, state in before.items() if state == 1]
    counts = Counter(other for tile in live for other in after.neighbours_of(tile))
    dying = [tile for tile in live if later.get(tile) != 1]
    picture.polygons(map(ground.polygon, dying), "dead", opacity=0.62)
    pixels = ground.tile_size * picture.scale
    for tile in sorted({*counts, *live}):
        is_born = tile in later and tile not in before
        if is_born:
            picture.ring(ground.centre(tile), 0.38 * pixels, "live")
        ink = "ink" if is_born or tile in dying else "paper" if tile in live else "muted"
        picture.text(ground.centre(tile), str(counts[tile]), ink, 0.48 * pixels)
