"""A pattern that a slider carries through the powers of two, while the view draws back."""

from math import dist, hypot
from typing import NamedTuple

from tilelife.board import Board
from tilelife.drawing.rects import framed, middle_of, rect_about, union
from tilelife.drawing.svg import Picture
from tilelife.drawing.views import view_of
from tilelife.tilings.geometry import Basis, Point, Rect
from tilesite.computing import leaps
from tilesite.computing.boards import stage_board
from tilesite.computing.context import Figure
from tilesite.computing.scenes import SCENE_OPTIONS, read_scene
from tilesite.computing.views import read_look

OPTIONS = *SCENE_OPTIONS, "aspect", "span", "centre", "colour", "speed", "power", "close-up"
WIDTH = "wide"
MARGIN = 0.07
CLOSE_UP_PIXELS = 260
# The stream that led at the start is followed, if it ends up with this share of the longest.
LEVEL = 0.9


class Stop(NamedTuple):
    generation: int
    view: Rect
    front: Point


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    fields, basis = leaps.read_plane(figure)
    board = leaps.tree_of(fields, figure.resolver)
    first = max(0, board.generation - 1).bit_length()
    last = options.integer("power", leaps.USUAL_POWER, low=first + 1, high=leaps.MAX_POWER)
    usual = {"aspect": "1.5", "controls": "play step reset count"}
    staged = stage_board(figure, options.with_values(usual | dict(options)), showing="tree")

    seed, _ = read_scene(figure, {k: v for k, v in options.items() if k != "generation"})
    home = middle_of(leaps.spread(seed, basis) or staged.view)
    with options.at("power"):
        stops = _stops(board, basis, range(first, last + 1), staged.view, home)
    span = options.decimal("close-up", 24, 2, 200)
    staged.settings |= {
        "stops": [stop._asdict() | {"view": framed(stop.view, staged.aspect)} for stop in stops],
        "home": home,
        "closeUp": span,
    }

    def close_up(middle: Point) -> str:
        picture = Picture(rect_about(middle, span, span), CLOSE_UP_PIXELS)
        view_of(staged.board).draw(picture, **read_look(options, staged.board))
        return figure.asset(f"{figure.name}-close-up.svg", picture.svg())

    posters = close_up(home), close_up(stops[0].front)
    return {"staged": staged, "first": first, "last": last, "posters": posters}


def _stops(board: Board, basis: Basis, powers: range, opening: Rect, home: Point) -> list[Stop]:
    """The start, and each power of two after it. Of several streams, one is followed throughout."""
    start, early = board.snapshot(), leaps.heading_from(board, basis, home)
    leaps.leap(board, powers[-1])
    heading = leaps.heading_from(board, basis, home)
    if dist(home, leaps.furthest(board, basis, early) or home) > LEVEL * hypot(*heading):
        heading = early
    board.restore(start)
    stops = [Stop(board.generation, opening, leaps.furthest(board, basis, heading) or home)]
    for power in powers:
        if 2**power > board.generation:
            leaps.leap(board, power)
            rect = leaps.spread(board, basis) or opening
            rect = framed(rect, margin=MARGIN * dist(rect[:2], rect[2:]))
            view = union([rect, stops[-1].view])
            front = leaps.furthest(board, basis, heading) or home
            stops.append(Stop(board.generation, view, front))
    return stops
