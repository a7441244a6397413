"""Running a pattern alone until it repeats exactly, in place or with a shift."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice, pairwise, takewhile
from typing import Generic, NamedTuple

from tilelife.analysis.sandbox import Sandbox
from tilelife.analysis.walks import first_cycle
from tilelife.analysis.work import Work
from tilelife.spaces.space import T
from tilelife.tilings.geometry import Cell

LONGEST_WAIT = 512
_ALIKE = 6  # generations


class Cycle(NamedTuple, Generic[T]):
    """One period, from generation `start`. Then comes the first phase again, moved by `shift`."""

    phases: tuple[Mapping[T, int], ...]
    shift: Cell
    start: int = 0

    @property
    def period(self) -> int:
        return len(self.phases)

    def at(self, sandbox: Sandbox[T], time: int) -> Mapping[T, int]:
        laps, phase = divmod(time, self.period)
        return sandbox.moved(self.phases[phase], (laps * self.shift[0], laps * self.shift[1]))

    def advanced(self, sandbox: Sandbox[T], time: int) -> "Cycle[T]":
        return Cycle(tuple(self.at(sandbox, time + t) for t in range(self.period)), self.shift)

    def moved(self, sandbox: Sandbox[T], by: Cell) -> "Cycle[T]":
        return Cycle(tuple(sandbox.moved(phase, by) for phase in self.phases), self.shift)

    def steps(self, sandbox: Sandbox[T]) -> Iterator[tuple[Mapping[T, int], Mapping[T, int]]]:
        """Each phase, with the one after it."""
        return pairwise((*self.phases, self.at(sandbox, self.period)))


def find_cycle(
    sandbox: Sandbox[T], cells: Mapping[T, int], patience: int = LONGEST_WAIT
) -> Cycle[T] | None:
    """The cycle that `cells` fall into, unless they die, swell or outlast our patience."""
    run = takewhile(lambda it: 0 < len(it) <= _largest(cells), sandbox.generations(cells))
    return cycle_in(sandbox, islice(run, patience + 1))


def cycle_in(sandbox: Sandbox[T], run: Iterable[Mapping[T, int]]) -> Cycle[T] | None:
    if not (found := first_cycle(run, sandbox.anchored)):
        return None
    start, phases, again = found
    (i, j), (old_i, old_j) = sandbox.place_of(again), sandbox.place_of(phases[0])
    return Cycle(tuple(phases), (i - old_i, j - old_j), start)


def return_of(
    sandbox: Sandbox[T], cells: Mapping[T, int], patience: int
) -> Work[tuple[Cell, Fraction] | None]:
    """The shift and the mean population of cells that come back just as they are.

    Only what the fast engine shows to have its populations back is given to `find_cycle`.
    """
    if (key := (sandbox.anchored(cells), patience)) not in sandbox.returns:
        counts, cycle = [], None
        for count in islice(sandbox.populations(cells), patience + _ALIKE):
            counts.append(count)
            if not 0 < count <= _largest(cells):
                break
            if len(counts) > _ALIKE and counts[-_ALIKE:] == counts[:_ALIKE]:
                cycle = find_cycle(sandbox, cells, patience)
                break
            yield
        sandbox.returns[key] = (
            (cycle.shift, Fraction(sum(map(len, cycle.phases)), cycle.period))
            if cycle and not cycle.start
            else None
        )
    return sandbox.returns[key]


def _largest(cells: Mapping[T, int]) -> int:
    return 4 * len(cells) + 40
