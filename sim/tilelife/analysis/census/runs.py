"""A pattern that is being run until it settles: on a board, or as a soup in the kernel."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from tilelife.analysis.rhythm import rhythm_of
from tilelife.analysis.sandbox import Ends, Sandbox
from tilelife.analysis.walks import components
from tilelife.analysis.work import Work
from tilelife.board import Board
from tilelife.engine.soups.kernel import SoupKernel
from tilelife.engine.soups.watching import Halt
from tilelife.spaces.space import Cells, T, TileName

Marks = Mapping[TileName, Ends]
"""The tiles that were alive at any time in a window, with their first and last states."""
Piece = tuple[Hashable, int, int, int]
"""A key that only pieces with equal marks share, the cell that those are counted from, and a
number for the run's own use. The key is None if the piece cannot be taken off its board."""

SHORTEST_WINDOW = 4
_STRIDE = 8  # generations between counts of the population
_PROOFS = (8, 32, 128, 512, 2048)  # strides


class Beat(NamedTuple):
    """From generation `since`, the population has come back every `lag`, or `rises` alike."""

    lag: int
    since: int
    rises: bool = False


class CensusRun(ABC):
    is_crowded = False
    has_close_pieces = True
    """Whether pieces may share a neighbour."""
    pieces: Sequence[Piece] = ()

    @property
    @abstractmethod
    def generation(self) -> int: ...

    @abstractmethod
    def watch(self, deaf_until: int, limit: int, crowd: int) -> Work[Beat | None]:
        """Runs until there is a beat, or to generation `limit`, or past `crowd` live tiles."""

    @abstractmethod
    def trace(self, window: int) -> Work[None]:
        """Runs on for so many generations, and cuts their trail into `pieces` that do not touch."""

    @abstractmethod
    def marks(self, piece: int) -> Marks: ...


class KernelRun(CensusRun):
    """To save a call, the kernel traces the shortest window unasked at its first short beat."""

    def __init__(self, kernel: SoupKernel) -> None:
        self._kernel, self._ahead = kernel, 0

    @property
    def generation(self) -> int:
        return self._kernel.generation - self._ahead

    def watch(self, deaf_until: int, limit: int, crowd: int) -> Work[Beat | None]:
        kernel = self._kernel
        while kernel.generation < limit and not self.is_crowded:
            stop, lag, held = kernel.run(
                deaf_until, limit, crowd, 0 if deaf_until else SHORTEST_WINDOW
            )
            self._ahead = 0 if kernel.pieces is None else SHORTEST_WINDOW
            self.is_crowded = stop == Halt.CROWDED
            if lag and not self.is_crowded:
                return Beat(lag, self.generation - held, stop == Halt.RISES)
            yield
        return None

    def trace(self, window: int) -> Work[None]:
        is_done = self._ahead == window
        self.pieces = (self._kernel.pieces or []) if is_done else self._kernel.trace(window)
        self._ahead = 0
        yield

    def marks(self, piece: int) -> Marks:
        start = self.pieces[piece - 1][3] if piece else None
        return dict(self._kernel.marks(start, self.pieces[piece][3]).items())


class BoardRun(CensusRun):
    """It steps the board. Off the periodic plane, pieces do not even share a neighbour.

    A board under a History rule has `walls`, and only its odd states are alive.
    """

    def __init__(self, board: Board, sandbox: Sandbox[TileName], walls: Cells) -> None:
        self.board, self.walls, self._sandbox = board, walls, sandbox
        self._around = board.automaton.neighbours_of if board.size else sandbox.neighbours_of
        self._marks: list[Marks] = []
        self.home = min(board.cells(), default=0) if board.space.endless else 0
        """On an endless tiling, a tile of the first pattern."""
        self.has_close_pieces = board.space.is_periodic_plane
        self._listen_afresh()

    @property
    def generation(self) -> int:
        return self.board.generation

    @property
    def population(self) -> int:
        return len(self.cells()) if self.walls else self.board.population

    def cells(self) -> Cells:
        cells = self.board.cells()
        return {tile: 1 for tile in cells if cells[tile] & 1} if self.walls else cells

    def leap(self, generations: int, crowd: int) -> Work[None]:
        board, end, stride = self.board, self.generation + generations, _STRIDE
        while board.generation < end and board.population <= crowd:
            board.step(min(stride, end - board.generation), 0.02)
            stride = min(2 * stride, generations)
            yield
        self._listen_afresh()

    def watch(self, deaf_until: int, limit: int, crowd: int) -> Work[Beat | None]:
        if (wait := min(deaf_until, limit) - self.generation) > _STRIDE * _PROOFS[-2]:
            yield from self.leap(wait, crowd)
        populations, due = self._populations, deaf_until
        while self.generation < limit and populations[-1] <= crowd:
            self._step(min(_STRIDE - self._age % _STRIDE, limit - self.generation))
            yield
            if self.generation >= due and self._age % _STRIDE == 0:
                due = self.generation + 2 * _STRIDE + self._age // 16
                if beat := self._beat():
                    return beat
        self.is_crowded = populations[-1] > crowd
        return None

    def trace(self, window: int) -> Work[None]:
        first = last = self.cells()
        trail = set(first)
        for _ in range(window):
            self._step(1)
            trail.update(last := self.cells())
            yield

        def links(tile: TileName) -> list[TileName]:
            near = [tile, *self._around(tile)]
            return [*filter(trail.__contains__, near)] if self.has_close_pieces else near

        pieces: list[Piece] = []
        self.pieces, self._marks = pieces, []
        for group in sorted(components(trail, links), key=min):
            names = self._lifted(group) if self.board.size else {tile: tile for tile in group}
            is_walled = self.walls and not self.walls.keys().isdisjoint(self._sandbox.near(group))
            is_free = names and not is_walled
            names = names or {tile: tile for tile in group}
            marks = {tile: (first.get(name, 0), last.get(name, 0)) for name, tile in names.items()}
            i, j = self._sandbox.place_of(marks)
            self._marks.append(self._sandbox.moved(marks, (-i, -j)))
            pieces.append((frozenset(self._marks[-1].items()) if is_free else None, i, j, 0))
            yield

    def marks(self, piece: int) -> Marks:
        return self._marks[piece]

    @property
    def _age(self) -> int:
        return self.generation - self._first

    def _listen_afresh(self) -> None:
        self._first, self._populations = self.generation, [self.population]

    def _step(self, generations: int) -> None:
        self.board.step(generations)
        if self._age % _STRIDE == 0:
            self._populations.append(self.population)

    def _beat(self) -> Beat | None:
        populations = self._populations
        for proof in _PROOFS:
            if proof < len(populations) and (rhythm := rhythm_of(populations, proof)):
                since = self._first + rhythm.since * _STRIDE
                return Beat(rhythm.period * _STRIDE, since, rhythm.gain > 0)
        # A traveller has no period, so it is enough that the population has stopped rising.
        third = len(populations) // 3
        is_level = third >= _PROOFS[0] and max(populations[-third:]) <= max(
            populations[third:-third]
        )
        if self.board.space.endless and is_level:
            return Beat(1, self.generation - 2 * third * _STRIDE)
        return None

    def _lifted(self, group: set[TileName]) -> dict[TileName, TileName]:
        """Where a group's tiles lie in the plane. None do, if it goes right round a seam."""
        queue = [min(group)]
        lifts = {queue[0]: queue[0]}
        for tile in queue:
            for other in self._sandbox.near(self._sandbox.near([tile])):
                if (name := self.board.space.canonical(other)) not in group:
                    continue
                if name not in lifts:
                    lifts[name] = other
                    queue.append(other)
                elif lifts[name] != other:
                    return {}
        return lifts


def cells_in(marks: Mapping[T, Ends], end: int) -> dict[T, int]:
    """The first generation of a window for 0, and its last for 1."""
    return {tile: states[end] for tile, states in marks.items() if states[end]}
