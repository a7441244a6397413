"""Where a piece of a trail is run alone for long: in the soup kernel, or else on a board."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.engine.choice import circuit_for
from tilelife.engine.emitter.hosts import current_host
from tilelife.engine.soups.kernel import SoupKernel, can_run
from tilelife.tilings import Tile

Trail = Mapping[Tile, tuple[int, int]]
"""The tiles that were alive at any time, with their first and last states."""


def kernel_for(sandbox: PlaneSandbox, leaps: bool) -> SoupKernel | None:
    is_walked = any(each.walked for each in sandbox.automaton.transitions.values())
    if is_walked or not (host := current_host()):
        return None
    if not can_run(circuit := circuit_for(sandbox.automaton)):
        return None
    return SoupKernel(host, circuit, links_of(sandbox), leaps)


def links_of(sandbox: PlaneSandbox) -> tuple[frozenset[Tile], ...]:
    """For each slot, the tiles that it reads and those that read it."""
    links = [set(row) for row in sandbox.adjacency]
    for slot, row in enumerate(sandbox.adjacency):
        for i, j, other in row:
            links[other].add((-i, -j, slot))
    return tuple(map(frozenset, links))


class Bench(ABC):
    @staticmethod
    def of(sandbox: PlaneSandbox) -> "Bench":
        kernel = kernel_for(sandbox, leaps=False)
        return _InKernel(kernel) if kernel else _OnBoard(sandbox)

    @abstractmethod
    def lay(self, cells: States) -> None: ...

    @abstractmethod
    def run(self, generations: int) -> list[int]:
        """Gives a measure of the population after each."""

    @abstractmethod
    def trace(self, generations: int) -> Trail: ...

    def after(self, cells: States, generations: int) -> States:
        self.lay(cells)
        self.run(generations)
        return {tile: state for tile, (state, _) in self.trace(0).items()}


class _InKernel(Bench):
    def __init__(self, kernel: SoupKernel) -> None:
        self._kernel = kernel

    def lay(self, cells: States) -> None:
        self._kernel.lay_cells(cells)

    def run(self, generations: int) -> list[int]:
        return self._kernel.populations(generations)

    def trace(self, generations: int) -> Trail:
        return self._kernel.trail(generations)


class _OnBoard(Bench):
    def __init__(self, sandbox: PlaneSandbox) -> None:
        self._board, self._own = sandbox.board(), sandbox.space.own

    def lay(self, cells: States) -> None:
        self._board.clear()
        self._board.set_cells(cells)

    def run(self, generations: int) -> list[int]:
        counts = []
        for _ in range(generations):
            self._board.step()
            counts.append(self._board.population)
        return counts

    def trace(self, generations: int) -> Trail:
        first = last = self._own(self._board.cells())
        trail = set(first)
        for _ in range(generations):
            self._board.step()
            trail.update(last := self._own(self._board.cells()))
        return {tile: (first.get(tile, 0), last.get(tile, 0)) for tile in trail}
