"""Patterns on endless tilings, as cells of a sheet.

In the plane a tile's name is its place, so the sheet is a picture. The hyperbolic plane fits on no
sheet, so its pattern is one row, and #TILES lines name the tile for each cell.
"""

import textwrap
from collections.abc import Callable

from tilelife.errors import PatternError
from tilelife.patterns.sheet import Sheet
from tilelife.spaces.endless.tiling import Endless
from tilelife.spaces.space import Cells, TileName
from tilelife.tilings.geometry import Cell

_LINE_WIDTH = 100


def laid_out(cells: Cells) -> tuple[list[tuple[int, int, int]], tuple[int, int], list[str]]:
    """The cells as (y, x, state), the body's top left corner, and the lines that name tiles."""
    if paths := sorted(tile for tile in cells if isinstance(tile, str)):
        lines = textwrap.wrap(" ".join(paths), _LINE_WIDTH, break_long_words=False)
        row = [(0, x, cells[tile]) for x, tile in enumerate(paths)]
        return row, (0, 0), [f"#TILES {line}" for line in lines]
    laid = [(-tile[1], tile[0], state) for tile, state in cells.items() if isinstance(tile, tuple)]
    origin = min((x for _, x, _ in laid), default=0), min((y for y, _, _ in laid), default=0)
    return laid, origin, []


def namer(sheet: Sheet, tiling: Endless[Cell] | Endless[str]) -> Callable[[int, int], TileName]:
    """A function that gives the tile for each cell of the sheet."""
    left, top = sheet.origin or (0, 0)
    if len(set(sheet.tiles)) < len(sheet.tiles):
        raise PatternError("The #TILES lines name a tile twice.")

    def listed(x: int, y: int) -> TileName:
        if y or x >= len(sheet.tiles):
            raise PatternError(
                f"A pattern on the endless {tiling.id} is one row, with a cell for each name on "
                f"its #TILES lines. This one has {len(sheet.tiles):,} names, and more cells."
            )
        return tiling.checked(sheet.tiles[x])

    def placed(x: int, y: int) -> TileName:
        try:
            return tiling.checked((x + left, -y - top))
        except PatternError:
            raise PatternError(
                f"Cell ({x + left}, {y + top}) is not the centre of a tile of the endless "
                f"{tiling.id}. Such a pattern needs the #CXRLE line that it was saved with."
            ) from None

    return listed if tiling.hyperbolic else placed
