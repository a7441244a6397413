"""Two soups that agree within a square of cells, which shrinks as news comes in from outside."""

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of, framed, middle_of, outline_of_cells, tiles_of
from tilelife.drawing.svg import Picture
from tilelife.scene import fields_of
from tilesite.computing.boards import stage_board, width_of_each
from tilesite.computing.context import Figure
from tilesite.computing.scenes import SOUP_OPTIONS, read_periodic_scene

OPTIONS = *SOUP_OPTIONS, "colour", "speed", "side"
# As in web/figures/cone.ts.
TINT = 0.22


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    side, seed = options.integer("side", 16, low=4, high=32), options.integer("seed", 1)
    scene = {"soup": "0.38", "soup-size": f"{3 * side}x{3 * side}"}
    scene |= {name: options[name] for name in SOUP_OPTIONS if name in options}
    (one, _, plane), (other, _, _) = (
        read_periodic_scene(figure, scene | {"seed": str(seed + n)}) for n in (0, 1)
    )
    tiling = plane.tiling
    offsets = tiling.adjacency(one.neighbours, one.rule.reach)
    reach = max(max(abs(di), abs(dj)) for slot in offsets for di, dj, _ in slot)
    if side < 4 * reach:
        raise options.error("side", f"News travels {reach} cells a generation, so make it wider.")
    square = -side // 2, -side // 2, side, side
    shared = list(tiles_of(tiling, *square))
    other.set_cells({tile: one.state(tile) for tile in shared})

    def tint(picture: Picture, _: Board) -> None:
        picture.polygons(map(tiling.polygon, shared), "focus", opacity=TINT)

    view = framed(bounds_of(outline_of_cells(tiling, *square)), 1)
    usual = {"aspect": "1", "speed": "1", "controls": "play step reset"}
    usual |= {"span": f"{1.5 * (view[2] - view[0]):.3f}", "stop": str(side // (4 * reach))}
    usual |= {"centre": "{:.3f}, {:.3f}".format(*middle_of(view))}
    values = usual | dict(options) | {"soup": "", "seed": ""}
    panels = [options.with_values(values | fields_of(board)) for board in (one, other)]
    width = width_of_each(3)
    boards = [stage_board(figure, it, decorate=tint, poster_width=width) for it in panels]
    for staged in boards:
        staged.settings |= {"square": square, "reach": reach}
    return {"boards": boards}
