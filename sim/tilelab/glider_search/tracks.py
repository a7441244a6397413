"""Tracks: rows of tiles on an endless tiling, along which a glider might be made to fly."""

import cmath
import math
from collections.abc import Callable, Iterator
from random import Random

from tilelab.proving.atlas import Atlas
from tilelab.proving.closure import close
from tilelab.proving.situations import SituationStepper, ground_about
from tilelife.board import Board
from tilelife.spaces.endless.flat import EndlessPlane
from tilelife.spaces.patches.kinds import kind_of
from tilelife.tilings.geometry import Cell

Track = Iterator[Cell]

# In edges: how far from the origin a track may start.
_FIELD = 10_000
# By this generation a glider has gone as many edges, and left any other that set out with it.
_LAUNCH = 30
# So many generations later it has found its road, which so many rings tell from the others.
_SETTLING, _RINGS = 300, 4
# In tile widths: the radius of a ball that holds those rings, and the steps that come next.
_BALL = 11


def plane_of(tiling: str) -> EndlessPlane:
    return EndlessPlane(kind_of(tiling))


def centre(plane: EndlessPlane, tile: Cell) -> complex:
    return plane.site(tile).centre


def anywhere(plane: EndlessPlane, draw: Random) -> Cell:
    return plane.tile_at((draw.uniform(-_FIELD, _FIELD), draw.uniform(-_FIELD, _FIELD)))


def ribbons(plane: EndlessPlane, draw: Random) -> Iterator[Track]:
    while True:
        yield ribbon(plane, anywhere(plane, draw), draw.randrange(4))


def lines(plane: EndlessPlane, draw: Random) -> Iterator[Track]:
    while True:
        yield _line(plane, draw)


def ribbon(plane: EndlessPlane, tile: Cell, side: int) -> Track:
    """Rhombs, each left by the side opposite to the one by which it was entered."""
    while True:
        yield tile
        tile, side = plane.across(tile, (side + 2) % 4)


def _line(plane: EndlessPlane, draw: Random) -> Track:
    """Tiles that keep close to a straight line, along or across an axis of a Penrose tiling."""
    tile, heading = anywhere(plane, draw), cmath.rect(1, math.tau * draw.randrange(20) / 20)
    origin = centre(plane, tile)

    def seen(tile: Cell) -> complex:
        return (centre(plane, tile) - origin) / heading

    while True:
        yield tile
        ahead = [it for it in plane.contacts(tile) if (seen(it) - seen(tile)).real > 0.1]
        tile = min(ahead, key=lambda it: (round(abs(seen(it).imag), 4), round(seen(it).real, 4)))


def wakes(plane: EndlessPlane, draw: Random) -> Iterator[Track]:
    """All that Edmond's glider, which has more states, can do on the road that it starts on.

    There is a wake from each of its situations, in each legal ball that the situation fits.
    """
    board = _launched(plane, draw)
    board.step(_SETTLING)
    cells = {plane.checked(tile): state for tile, state in board.cells().items()}
    stepper = SituationStepper(board.automaton, Atlas(plane.id, _BALL * plane.tile_size))
    start, _ = stepper.situation_at(cells, ground_about(cells, _RINGS, plane.contacts))
    closure = close(stepper, start, _RINGS, _BALL)
    assert not closure.fault, "Edmond's glider is immortal"
    for situation in closure.situations:
        yield from (_wake(plane, board, it) for it in stepper.places(situation))


def _wake(plane: EndlessPlane, board: Board, cells: dict[Cell, int]) -> Track:
    """The tile at the middle of the glider, as it flies."""
    board.clear()
    board.set_cells({**cells})
    last = None
    while True:
        places = {tile: centre(plane, tile) for tile in map(plane.checked, board.cells())}
        middle = sum(places.values()) / len(places)
        _, tile = min((round(abs(place - middle), 4), tile) for tile, place in places.items())
        if tile != last:
            yield (last := tile)
        board.step()


def _launched(plane: EndlessPlane, draw: Random) -> Board:
    """Sparks of two tiles are tried until one sends a glider out. Only that glider is kept."""
    board = Board(plane, "Edmond-hat")
    while True:
        spark = anywhere(plane, draw)
        board.clear()
        board.set_cells({spark: 1, draw.choice(plane.around(spark, "edge")): 2})
        board.step(_LAUNCH)
        cells = {plane.checked(tile): state for tile, state in board.cells().items()}
        leader = max(cells, key=lambda tile: (math.dist(tile, spark), tile), default=spark)
        if abs(centre(plane, leader) - centre(plane, spark)) > _LAUNCH:
            board.clear()
            near = [leader, *plane.around(leader, reach=5)]
            board.set_cells({tile: cells[tile] for tile in near if tile in cells})
            return board


TRACKS: dict[str, Callable[[EndlessPlane, Random], Iterator[Track]]] = {
    "ribbon": ribbons,
    "line": lines,
    "wake": wakes,
}
