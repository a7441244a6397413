"""A small torus beside its bit planes, which shift and add to give one slot's next generation."""

from tilelife.live.planes import planes
from tilesite.computing.boards import stage_board
from tilesite.computing.context import Figure
from tilesite.computing.recordings import Study
from tilesite.computing.scenes import SOUP_OPTIONS, read_periodic_scene

OPTIONS = *SOUP_OPTIONS, "pattern", "speed", "size", "slot"
MAX_SIDE = 12
MAX_PLANES = 24


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    scene = {"surface": "torus", "size": options.text("size", "6x6"), "copies": "faint"}
    staging = options.with_values(scene | {"aspect": "1.6", "controls": "play step reset soup tap"})
    board, _, torus = read_periodic_scene(figure, staging)
    slots, (width, height) = len(board.tiling.sides), torus.periods
    slot = options.integer("slot", 0, high=slots - 1)
    if max(width or 0, height or 0) > MAX_SIDE:
        raise options.error("size", f"The planes can be at most {MAX_SIDE} cells a side.")
    if board.rule.states > 2 or board.rule.reach > 1:
        raise options.error("rule", "This figure needs a two-state rule of range 1.")
    shown = planes(board, slot)
    if len(shown["planes"]) > MAX_PLANES:
        message = f"That makes more than {MAX_PLANES} planes. Try a simpler tiling, or edges."
        raise options.error("tiling", message)
    study = Study("planes.planes", planes, {"slot": slot})
    staged = stage_board(figure, staging, poster_width=400, studies=[study])
    return {"staged": staged, "slot": slot, "slots": slots, "width": width, **shown}
