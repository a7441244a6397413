"""A live board rolled up into its surface, in three dimensions."""

from tilelife.live.surfaces import mesh, sheet_of, solid_of
from tilelife.spaces.surfaces.piece import SHAPES
from tilelife.tilings.geometry import cross
from tilesite.computing.boards import PLAYING_OPTIONS, stage_board
from tilesite.computing.context import Figure
from tilesite.computing.scenes import read_periodic_scene
from tilesite.computing.solid_posters import solid_poster

OPTIONS = *PLAYING_OPTIONS, "shape", "roll", "see-through", "aspect"
MAX_TILES = 50_000


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    aspect = options.decimal("aspect", 1.5, 0.5, 4)
    roll, glass = options.decimal("roll", 1, 0, 1), options.flag("see-through")
    board, _, _ = read_periodic_scene(figure)
    shapes = SHAPES.get(board.surface)
    sheet = sheet_of(board, options.choice("shape", shapes, shapes[0]) if shapes else None)
    if abs(cross(sheet.along, sheet.across)) > MAX_TILES * board.tiling.tile_size**2:
        raise options.error("size", f"A figure in 3D can hold at most {MAX_TILES:,} tiles.")
    staged = stage_board(figure, options.with_values({"aspect": str(aspect), "copies": "faint"}))
    colour = str(staged.settings["colour"])
    poster = solid_poster(board, sheet, roll=roll, aspect=aspect, colouring=colour, glass=glass)
    staged.settings["solid"] = solid = solid_of(sheet)
    opening = mesh(solid["sheet"], roll)
    points = figure.asset(f"{figure.name}-mesh.bin", opening["points"])
    staged.settings["opening"] = {**opening, "roll": roll, "points": points}
    return {
        "staged": staged,
        "poster": figure.asset(f"{figure.name}-solid.svg", poster),
        "roll": roll,
        "glass": glass,
    }
