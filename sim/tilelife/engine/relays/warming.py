"""`auto` on the desktop: big integers do the work until WebAssembly is worth its start."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from math import inf
from time import perf_counter

from tilelife.engine.bigint.engine import BigIntEngine
from tilelife.engine.emitter.rent import rent_for
from tilelife.engine.interface import Contents, Engine, Progress
from tilelife.engine.interrupts import is_interrupted
from tilelife.engine.lattice.blocks import BlockContents
from tilelife.engine.lattice.circuit import Circuit, Periods
from tilelife.engine.lattice.layout import Storage
from tilelife.engine.lattice.quadtree import Quadtree
from tilelife.engine.lattice.soup import Glide
from tilelife.engine.limits import MAX_TILES
from tilelife.engine.relays.relay import Relay
from tilelife.engine.wasm.memory_map import MemoryMap
from tilelife.errors import LimitError, TileLifeError
from tilelife.tilings import Tile

MANY_TILES = 2**16
"""So many go to WebAssembly at once, since moving them later would take long."""

_SLICE_SECONDS = 0.01
# A small board takes about as long over this many generations as to go to WebAssembly and back.
_SHORTEST_LOAN = 512

Start = Callable[[], Engine[Tile]]


class Borrowing(BigIntEngine):
    """For a board so small that it steps sooner than wasmtime answers. Only long steps go there."""

    def __init__(
        self, circuit: Circuit, periods: Periods, glide: Glide | None, storage: Storage, fast: Start
    ) -> None:
        super().__init__(circuit, periods, glide, storage)
        self._rent, self._start = rent_for((circuit, periods)), fast

    @cached_property
    def _fast(self) -> Engine[Tile] | None:
        with suppress(TileLifeError):
            return self._start()
        return None

    def step(self, generations: int) -> int:
        if generations < _SHORTEST_LOAN:
            return super().step(generations)
        started, done = perf_counter(), 0
        if self._awake and self._rent.is_due() and self._fast:
            with suppress(LimitError):
                self._fast.restore(self.snapshot())
                # The last generation is taken here, where `changes` will look for it.
                lent = self._fast.step(generations - 1)
                self.restore(self._fast.snapshot())
                done = lent
        done += super().step(generations - done)
        self._rent.seconds += perf_counter() - started
        return done


class Warming(Relay[Engine[Tile]]):
    """Moves for good, once the rent is due or big integers meet one of their limits."""

    def __init__(
        self, circuit: Circuit, periods: Periods, glide: Glide | None, storage: Storage, fast: Start
    ) -> None:
        self._at_work = self._stepped = BigIntEngine(circuit, periods, glide, storage)
        self._home = MemoryMap.of(circuit, periods, storage.block).layout
        self._rent, self._start = rent_for((circuit, periods)), fast
        self._is_warm = self._has_tried = False

    def _outgrow(self) -> bool:
        """Whether the tiles have just moved. They stay if there is no host, or no room."""
        if self._is_warm:
            return False
        self._has_tried = True
        with suppress(TileLifeError):
            fast = self._start()
            fast.restore(self._at_work.snapshot())
            self._at_work, self._is_warm, self.slice_seconds = fast, True, fast.slice_seconds
        return self._is_warm

    def restart_pace(self) -> None:
        self._at_work.restart_pace()

    def step(self, generations: int) -> int:
        if not (self._has_tried and generations):
            return super().step(generations)
        self._stepped = self._at_work
        done = self._at_work.step(generations)
        if done < generations and self._outgrow():
            done += self.step(generations - done)
        return done

    def step_until(self, generations: int, deadline: float) -> Progress:
        left, to_come = generations, 0.0
        while left and (started := perf_counter()) < deadline and not is_interrupted():
            if not self._has_tried and self._rent.is_due(to_come):
                self._outgrow()
            if self._has_tried and deadline == inf:
                left -= self.step(left)
                return Progress(generations - left, is_stuck=left > 0)
            until = deadline if self._has_tried else min(deadline, started + _SLICE_SECONDS)
            done, is_stuck = self._at_work.step_until(left, until)
            self._rent.seconds += (seconds := perf_counter() - started)
            left -= done
            if done:
                self._stepped, to_come = self._at_work, seconds * min(left, 2**99) / done
            if is_stuck and not self._outgrow():
                return Progress(generations - left, is_stuck=True)
        return Progress(generations - left, is_stuck=False)

    def snapshot(self) -> Contents:
        """In the blocks that it will come to use, so that equal tiles give equal snapshots."""
        started, contents = perf_counter(), self._at_work.snapshot()
        if self._is_warm or not isinstance(contents, BlockContents):
            return contents
        blocks = contents.recut(self._home, MAX_TILES)
        self._rent.seconds += perf_counter() - started
        return BlockContents(self._home, tuple((key, bytes(blocks[key])) for key in sorted(blocks)))

    def restore(self, snapshot: Contents) -> None:
        if isinstance(snapshot, Quadtree) or snapshot.weight >= MANY_TILES:
            self._outgrow()
        super().restore(snapshot)

    def fill_soup(
        self, density: float, seed: int, size: tuple[int, int] | None, states: int
    ) -> None:
        if size and size[0] * size[1] * self._home.slots >= MANY_TILES:
            self._outgrow()
        super().fill_soup(density, seed, size, states)

    def set_cells(self, cells: Mapping[Tile, int]) -> None:
        if len(cells) >= MANY_TILES:
            self._outgrow()
        super().set_cells(cells)
