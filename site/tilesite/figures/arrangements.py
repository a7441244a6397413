"""A running board beside pictures of its rule's classes, which the reader taps to switch."""

from tilelife.live.arrangements import HalfName, gallery
from tilesite.computing.boards import BOARD_OPTIONS, stage_board
from tilesite.computing.context import Figure

OPTIONS = *BOARD_OPTIONS, "tile", "half", "count"
WIDTH = "wide"


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    staged = stage_board(figure, poster_width=520)
    is_birth = options.choice("half", ("birth", "survival"), "birth") == "birth"
    half: HalfName = "birth" if is_birth else "survival"
    with options.at("rule"):
        tiles = gallery(staged.board)["tiles"]
    ring = tiles[options.integer("tile", 1, low=1, high=len(tiles)) - 1]["ring"]
    count = options.integer("count", low=0, high=len(ring)) if "count" in options else None
    return {"staged": staged, "gallery": gallery(staged.board, ring, half, count)}
