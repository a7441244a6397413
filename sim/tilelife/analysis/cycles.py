"""Running a pattern alone until it repeats exactly, in place or with a shift."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Generic, NamedTuple

from tilelife.analysis.sandbox import Sandbox
from tilelife.analysis.walks import first_cycle
from tilelife.spaces.space import T
from tilelife.tilings.geometry import Cell

LONGEST_WAIT = 512


class Cycle(NamedTuple, Generic[T]):
    """One period, from generation `start`. Then comes the first phase again, moved by `shift`."""

    phases: tuple[Mapping[T, int], ...]
    shift: Cell
    start: int = 0

    @property
    def period(self) -> int:
        return len(self.phases)

    def steps(self, sandbox: Sandbox[T]) -> Iterator[tuple[Mapping[T, int], Mapping[T, int]]]:
        """Each phase, with the one after it."""
        following = (*self.phases[1:], sandbox.moved(self.phases[0], self.shift))
        return zip(self.phases, following, strict=True)


def find_cycle(
    sandbox: Sandbox[T], cells: Mapping[T, int], patience: int = LONGEST_WAIT
) -> Cycle[T] | None:
    """The cycle that `cells` fall into, unless they die, swell or outlast our patience."""
    largest = 4 * len(cells) + 40

    def run(cells: Mapping[T, int]) -> Iterator[Mapping[T, int]]:
        while 0 < len(cells) <= largest:
            yield cells
            cells = sandbox.step(cells)

    return cycle_in(sandbox, islice(run(cells), patience + 1))


def cycle_in(sandbox: Sandbox[T], run: Iterable[Mapping[T, int]]) -> Cycle[T] | None:
    if not (found := first_cycle(run, lambda cells: sandbox.anchored(cells)[0])):
        return None
    start, phases, again = found
    (i, j), (old_i, old_j) = (sandbox.anchored(cells)[1] for cells in (again, phases[0]))
    return Cycle(tuple(phases), (i - old_i, j - old_j), start)
