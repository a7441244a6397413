"""Running a pattern alone until it repeats exactly, in place or with a shift."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Protocol

from tilelife.analysis.ships.world import Shift, Tiles, at_origin
from tilelife.analysis.walks import first_cycle
from tilelife.tilings import Tile

LONGEST_WAIT = 512


class Stepper(Protocol):
    """As much of a `World` as it takes to run objects and to tell them apart."""

    def step(self, cells: Tiles) -> Tiles: ...
    def neighbours_of(self, tile: Tile) -> list[Tile]: ...


class Cycle(NamedTuple):
    """One period. The generation after the last phase is the first phase, moved by `shift`."""

    phases: tuple[Tiles, ...]
    shift: Shift


def find_cycle(world: Stepper, cells: Tiles, patience: int = LONGEST_WAIT) -> Cycle | None:
    """The cycle that `cells` falls into, unless it dies, swells or outlasts our patience."""
    largest = 4 * len(cells) + 40

    def run(cells: Tiles) -> Iterator[Tiles]:
        while 0 < len(cells) <= largest:
            yield cells
            cells = world.step(cells)

    if not (found := first_cycle(islice(run(cells), patience + 1), at_origin)):
        return None
    _, phases, again = found
    (i, j, _), (old_i, old_j, _) = min(again), min(phases[0])
    return Cycle(tuple(phases), (i - old_i, j - old_j))
