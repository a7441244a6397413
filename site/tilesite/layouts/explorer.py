"""The explorer: one board that fills the window, with everything needed to work on a pattern."""

from tilesite.computing.context import Context
from tilesite.computing.scenes import SCENE_OPTIONS, need_ground, read_scene
from tilesite.computing.ships import serve_ships

OPTIONS = *SCENE_OPTIONS, "colour"


def render(context: Context) -> dict[str, object]:
    """The options describe the board that opens when the address has no fragment."""
    board, fields = read_scene(context)
    need_ground(context, board)
    context.needs_catalogue()
    serve_ships(context)
    colour = context.options.choice("colour", ("state", "age", "shape", "kind"), "state")
    return {"opening": fields | {"colour": colour}}
