"""The controls under a board that change its scene: `rule`, `density` and `tiling`."""

from tilelife.board import Board
from tilelife.errors import TileLifeError
from tilelife.scene import DEFAULT_DENSITY, Scene
from tilesite.computing.changes import Change, change_of
from tilesite.computing.context import Figure, Opening
from tilesite.computing.scenes import tiling_names
from tilesite.reading.options import Options

KNOBS = ("rule", "density", "tiling")


def read_knobs(figure: Figure, options: Options, board: Board, controls: list[str]) -> object:
    """What templates/knobs.html prints, for the board that the figure staged last."""
    if not set(KNOBS) & set(controls):
        return None
    figure.needs.entries.add("lesson/knobs")
    opening = figure.openings[-1]
    if "tiling" in controls and not opening.movable:
        raise options.error("controls", "This figure is drawn for one tiling. Remove tiling here.")
    soup = Scene.from_fields({"soup": options.get("soup", "")}).soup
    return {
        "id": f"{figure.name}:note:{len(figure.openings)}",
        "rule": opening.fields.get("rule") or str(board.rule),
        "percent": round(100 * (DEFAULT_DENSITY if soup is None else soup)),
        "tilings": _tilings(figure, options, board, opening) if "tiling" in controls else [],
    }


def _tilings(
    figure: Figure, options: Options, board: Board, opening: Opening
) -> list[tuple[str, str, Change]]:
    """Each one's id and name, and what choosing it does."""
    choices = {}
    for name in [*tiling_names(options), board.tiling.id]:
        try:
            with options.at("tilings"):
                change, other = change_of(figure, opening, {"tiling": name})
        except (TileLifeError, ExceptionGroup):
            # The usual list is cut to those that suit the surface and the rule.
            if "tilings" in options or name == board.tiling.id:
                raise
        else:
            choices[other.tiling.id] = other.tiling.id, other.tiling.name, change
    return list(choices.values())
