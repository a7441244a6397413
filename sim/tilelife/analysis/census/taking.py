"""Running a board until it has settled, and counting what is there.

The population is read until it repeats or rises steadily. Tiles are then grouped, and if a group
does not come back exactly when the reference engine runs it alone, the board runs on.
"""

from math import sqrt
from typing import NamedTuple

from tilelife.analysis.census.growing import Nursery
from tilelife.analysis.census.separating import WINDOWS, Parts, Separator, last_meeting
from tilelife.analysis.objects import ObjectType
from tilelife.analysis.sandbox import sandbox_for
from tilelife.analysis.work import Work
from tilelife.board import Board
from tilelife.errors import LimitError

GENERATIONS = 30_000
MOST_TILES = 200_000
SOUP_DENSITY = 0.5
SOUP_TILES = 256
# A soup is given up when it has so many more live tiles than ten times its first.
SOUP_CROWD = 4000
SOUPS_A_SEED = 10_000_000

_STRIDE = 24  # generations between counts of the population
_LONGEST_LAG = 256  # strides
_LEAST_PROOF = 4  # strides
_LARGEST_UNSETTLED = 20_000


class Ash(NamedTuple):
    """What there was at `generation`. `left_over` counts the live tiles that are in no object."""

    objects: list[ObjectType]
    generation: int
    settled: bool
    left_over: int = 0
    rim_reached: bool = False


class Surveyor:
    """Takes the census of boards like one. Its generators yield often enough to stop or report."""

    def __init__(self, like: Board, generations: int = GENERATIONS) -> None:
        self.sandbox, self.generations = sandbox_for(like), generations
        self._separator = Separator(self.sandbox)
        self._nursery = Nursery(self._separator)

    def survey(self, board: Board) -> Work[Ash]:
        """It steps the board. If that does not settle, whatever stands clear is still counted."""
        if board.population > MOST_TILES:
            raise LimitError(
                f"A census takes up to {MOST_TILES:,} live tiles, "
                f"and this board has {board.population:,}."
            )
        ash = (yield from self._settled(board, MOST_TILES)) or (yield from self._unsettled(board))
        return ash._replace(rim_reached=board.rim_reached)

    def _unsettled(self, board: Board) -> Work[Ash]:
        generation = board.generation
        if board.population > _LARGEST_UNSETTLED:
            return Ash([], generation, False, board.population)
        parts = yield from self._separator.parts(board, WINDOWS[1])
        return _ash(parts, generation)._replace(settled=False)

    def soup(
        self, board: Board, seed: int, density: float, size: tuple[int, int] | None
    ) -> Work[Ash]:
        """Nothing is counted in a soup that does not settle."""
        board.fill_soup(density, seed, size)
        if board.population > MOST_TILES:
            raise LimitError(f"A census takes soups of up to {MOST_TILES:,} live tiles.")
        crowd = min(MOST_TILES, SOUP_CROWD + 10 * board.population)
        ash = yield from self._settled(board, crowd)
        ash = ash or Ash([], board.generation, False, board.population)
        return ash._replace(rim_reached=board.rim_reached)

    def _settled(self, board: Board, crowd: int) -> Work[Ash | None]:
        first = board.generation
        end = first + self.generations
        populations, due = [board.population], _LEAST_PROOF
        while board.generation < end and populations[-1] <= crowd:
            board.step(_STRIDE)
            populations.append(board.population)
            yield
            if len(populations) <= due:
                continue
            due += 2 + len(populations) // 16
            if not (rhythm := _rhythm(populations)):
                continue
            lag, gain = rhythm
            due += len(populations) // 2
            generation = board.generation
            if gain:
                if objects := (yield from self._nursery.objects(board)):
                    return Ash(objects, generation, True)
                continue
            before = board.snapshot()
            parts = yield from self._separator.parts(board)
            if parts.left_over:
                # The populations go on from where they were.
                board.restore(before)
                board.step(lag * _STRIDE)
                if board.snapshot() == before:
                    return _ash(parts, generation)
                board.restore(before)
                continue
            if not board.size:
                wait = yield from last_meeting(parts.sightings, end - generation)
            else:
                # A ship comes round again, and must be seen to miss everything on the way.
                laps = any(each.velocity for each in parts.sightings)
                wait = (end - generation) // 4 if laps and 2 * generation < first + end else 0
            if not wait:
                return _ash(parts, generation)
            while board.generation < generation + wait:
                board.step(generation + wait - board.generation, 0.02)
                yield
            populations, due = [board.population], _LEAST_PROOF
        return None


def soup_size_for(board: Board) -> tuple[int, int] | None:
    """16 by 16 on squares, and about as many tiles elsewhere. None is all of a closed board."""
    if board.space.is_closed:
        return None
    side = max(2, round(sqrt(SOUP_TILES / board.space.tiles_per_cell)))
    return side, side


def soup_seed(seed: int, number: int) -> int:
    """No two censuses share a soup."""
    return seed * SOUPS_A_SEED + number


def _ash(parts: Parts, generation: int) -> Ash:
    return Ash([each.specimen for each in parts.sightings], generation, True, len(parts.left_over))


def _rhythm(populations: list[int]) -> tuple[int, int] | None:
    """The least lag over which the latest populations have all risen alike, and by how much."""
    last = len(populations) - 1
    for lag in range(1, min(last // 3, _LONGEST_LAG) + 1):
        gain = populations[last] - populations[last - lag]
        proof = range(last, max(last - max(2 * lag, _LEAST_PROOF), lag - 1), -1)
        if gain >= 0 and all(populations[n] - populations[n - lag] == gain for n in proof):
            return lag, gain
    return None
