"""Other scenes for a figure's board, tried by the build so that a link or a knob cannot fail."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import TypedDict

from tilelife.board import Board
from tilelife.errors import TileLifeError
from tilelife.scene import DEFAULT_DENSITY, FIELDS, Fields, Scene
from tilelife.tilings.geometry import Rect
from tilesite.computing.context import Context, Opening
from tilesite.computing.scenes import need_ground, read_scene
from tilesite.computing.views import read_look, read_view
from tilesite.reading.options import Options

PATTERNS = {"pattern", "rle"}
GLUING = {"surface", "size", "seam"}
GROUND = {"tiling", "level", *GLUING}
NO_FIELDS = dict.fromkeys(FIELDS, "")


class Change(TypedDict):
    """The `Change` of web/lesson/changes.ts."""

    fields: Fields
    keep: list[str]
    view: Rect | None


def change_of(
    context: Context, opening: Opening, values: Mapping[str, str]
) -> tuple[Change, Board]:
    """What to send for these options, and the board that they make of the figure as it opens."""
    if values.keys() & (GROUND | PATTERNS):
        return _whole_scene(context, opening, values)
    fields = dict(values) | ({"rle": ""} if "soup" in values else {})
    scene = Scene.from_fields(opening.fields | fields, context.resolver)
    if "seed" in values and scene.soup is None:
        raise TileLifeError("Only a soup has a seed. Add soup=0.38.")
    board = scene.board()
    need_ground(context, board)
    return {"fields": fields, "keep": [], "view": None}, board


def _whole_scene(
    context: Context, opening: Opening, values: Mapping[str, str]
) -> tuple[Change, Board]:
    before = Scene.from_fields(opening.fields, context.resolver).board()
    typed = Options(context.options.place).with_values(_options(opening, before, values))
    inner = context.figure(typed, "", "")
    board, fields = read_scene(inner)
    need_ground(context, board)
    places = ((each.tiling.id, each.surface, each.size) for each in (board, before))
    moves = len(set(places)) > 1
    if moves and not opening.movable:
        raise TileLifeError("This figure is drawn for its own tiling and surface, and keeps them.")
    view = opening.view
    if opening.movable:
        view = read_view(typed, board, read_look(typed, board)["copies"])
    keep = ["soup", "seed"] if "soup" in fields and not values.keys() & {"soup", "seed"} else []
    keep += ["rule"] * ("rule" not in values and str(board.rule) == str(before.rule))
    left, bottom, right, top = (round(side, 4) for side in view)
    return {"fields": NO_FIELDS | fields, "keep": keep, "view": (left, bottom, right, top)}, board


def _options(opening: Opening, before: Board, values: Mapping[str, str]) -> dict[str, str]:
    """The figure's own options, less those that the new ones make meaningless."""
    options, dropped = dict(opening.options), set()
    if values.keys() & PATTERNS:
        dropped |= {*PATTERNS, "soup", "generation", "centre"}
    else:
        # The figure's pattern may have named its rule and its surface.
        options = {name: text for name, text in opening.fields.items() if name != "rle"} | options
    if "soup" in values:
        dropped |= {*PATTERNS, "generation"}
    if values.keys() & GLUING:
        dropped |= {"span", "centre"} | (GLUING if values.get("surface") == "plane" else set())
    if (
        "tiling" in values
        and (ground := before.resolver.ground(values["tiling"])).id != before.tiling.id
    ):
        dropped |= {*PATTERNS, "level", "seam", "centre", "generation"}
        space = Board(ground).space
        repeats, repeated = space.lattice, before.space.lattice
        if not repeats:
            dropped |= GLUING
        if repeated and (patch := space.patch):
            # About as many tiles as were in view, where a patch's usual size would be a haze.
            width, height = opening.view[2] - opening.view[0], opening.view[3] - opening.view[1]
            shown = min(width * height / before.tiling.tile_size**2, patch.count)
            level = bisect_left(patch.kind.counts, shown)
            values = {"level": str(level), **values}
        if not (repeats and repeated) or before.size:
            dropped.add("span")
        else:
            tiles_across = (opening.view[2] - opening.view[0]) / before.tiling.tile_size
            options["span"] = str(tiles_across * ground.tile_size)
        # A pattern belongs to its own tiling.
        if before.population:
            options.setdefault("soup", str(DEFAULT_DENSITY))
    left, bottom, right, top = opening.view
    options["aspect"] = str(min(10, max(0.2, (right - left) / (top - bottom))))
    return {name: text for name, text in options.items() if name not in dropped} | dict(values)
