"""A boiling part of an endless plane, stepped as a graph that grows by whole chunks.

A chunk lies among its neighbours in only a few ways. Each way is surveyed once, tile by tile, and
then serves every chunk that lies so.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, compress
from typing import NamedTuple

from tilelife.engine.automaton import Automaton
from tilelife.engine.emitter.hosts import Host
from tilelife.engine.graph.kernel import GraphKernel, StepCounts, kernel_for
from tilelife.engine.graph.memory_map import TileGroup
from tilelife.rules.any_rule import Transition
from tilelife.spaces.endless.flat import Bearing, EndlessPlane
from tilelife.spaces.patches.nests import Placed, Supertile
from tilelife.tilings.geometry import Cell


class Corona(NamedTuple):
    """A chunk and those that hold its tiles' neighbours. Their tiles are counted in one row."""

    bearings: list[Bearing]
    """The chunk itself is first."""
    groups: list[TileGroup]
    facing: list[set[int]]
    """For each of the chunks, the first one's tiles that have a neighbour in it."""


class Coronas:
    """Those that an automaton has met."""

    def __init__(self, plane: EndlessPlane, automaton: Automaton) -> None:
        self.plane, self.automaton = plane, automaton
        self._known: dict[Supertile, list[Corona]] = defaultdict(list)

    def about(self, chunk: Placed) -> tuple[Corona, list[Placed]]:
        nearby = self.plane.chunks_near(chunk, self.automaton.rule.reach)
        for corona in self._known[chunk.supertile]:
            if all(map(nearby.__contains__, corona.bearings)):
                return corona, [nearby[bearing] for bearing in corona.bearings]
        return self._surveyed(chunk)

    def _surveyed(self, chunk: Placed) -> tuple[Corona, list[Placed]]:
        plane, automaton = self.plane, self.automaton
        starts, facing = {chunk: 0}, {chunk: set[int]()}
        groups: dict[tuple[Transition, int], TileGroup] = {}
        for number, tile in enumerate(plane.names_in(chunk)):
            around = automaton.neighbours_in(plane.space())(tile)
            kind = automaton.transition_for(tile, len(around)), len(around)
            group = groups.setdefault(kind, TileGroup(*kind, array("i"), array("i")))
            group.tiles.append(number)
            for other, its_number in map(plane.chunk_of, around):
                if other not in starts:
                    starts[other] = sum(each.supertile.count for each in starts)
                    facing[other] = set()
                group.around.append(starts[other] + its_number)
                facing[other].add(number)
        bearings = [plane.bearing(chunk, other) for other in starts]
        corona = Corona(bearings, list(groups.values()), list(facing.values()))
        self._known[chunk.supertile].append(corona)
        return corona, list(starts)


class Crowd:
    """A chunk is *joined* once the kernel steps its tiles. Any other must stay empty."""

    def __init__(self, coronas: Coronas, numbers_of: Callable[[list[Cell]], list[int]]) -> None:
        self._coronas, self._numbers_of = coronas, numbers_of
        self._numbers: dict[Placed, list[int]] = {}
        self._groups: dict[tuple[Transition, int], TileGroup] = {}
        self._joined: set[Placed] = set()
        # The chunks that are joined, with the corona of each, until all of that is joined too.
        self._outer: dict[Placed, tuple[Corona, list[Placed]]] = {}
        self._awaited: set[Placed] = set()
        self._kernel: GraphKernel | None = None
        self._rim = self._difference = b""

    @property
    def is_ready(self) -> bool:
        """Whether it has a kernel, and no live tile has a neighbour outside it."""
        return self._kernel is not None

    def take_in(self, tile: Cell, number: int) -> None:
        """A tile that did not come alive by a step of the kernel."""
        if self._rim[number : number + 1] != b"\0":
            self._awaited.add(self._coronas.plane.chunk_of(tile)[0])
            self._kernel = None

    def grow(self, host: Host, states: bytearray, pause: Callable[[int], None]) -> None:
        """Joins every chunk about a live one. If `pause` raises, it can be called again."""
        self._awaited.update(
            chunk for chunk in self._outer if any(map(states.__getitem__, self._numbers[chunk]))
        )
        for chunk in self._awaited:
            self._join(chunk, pause)
            for other in self._outer[chunk][1] if chunk in self._outer else ():
                self._join(other, pause)
        self._awaited.clear()
        self._mark_rim(len(states))
        rule = self._coronas.automaton.rule
        self._kernel = kernel_for(host, list(self._groups.values()), rule.states, self._rim)

    def run(self, states: bytearray, generations: int, few: int) -> tuple[int, StepCounts]:
        """Stops at the rim, or once `few` tiles change."""
        kernel, done = self._kernel, 0
        assert kernel
        while True:
            done, tally = done + 1, kernel.run(states, 1, 0)[1]
            if done == generations or tally.live_on_rim or tally.changed <= few:
                self._difference = kernel.difference()
                self._kernel = None if tally.live_on_rim else kernel
                return done, tally

    def changed(self) -> Iterable[int]:
        """The tiles that its last generation changed."""
        return compress(range(len(self._difference)), self._difference)

    def _join(self, chunk: Placed, pause: Callable[[int], None]) -> None:
        if chunk in self._joined:
            return
        pause(chunk.supertile.count)
        corona, chunks = self._coronas.about(chunk)
        number_of = list(chain.from_iterable(map(self._numbered, chunks))).__getitem__
        for transition, degree, tiles, around in corona.groups:
            empty = TileGroup(transition, degree, array("i"), array("i"))
            group = self._groups.setdefault((transition, degree), empty)
            group.tiles.fromlist(list(map(number_of, tiles)))
            group.around.fromlist(list(map(number_of, around)))
        self._joined.add(chunk)
        self._outer[chunk] = corona, chunks

    def _numbered(self, chunk: Placed) -> Sequence[int]:
        if chunk not in self._numbers:
            self._numbers[chunk] = self._numbers_of(self._coronas.plane.names_in(chunk))
        return self._numbers[chunk]

    def _mark_rim(self, count: int) -> None:
        """It is 1 for each tile that must not be alive when a generation begins."""
        rim = bytearray(self._rim.ljust(count, b"\1"))
        for chunk, (corona, chunks) in list(self._outer.items()):
            numbers, pairs = self._numbers[chunk], zip(chunks, corona.facing, strict=True)
            exposed = set().union(*(tiles for other, tiles in pairs if other not in self._joined))
            for tile, number in enumerate(numbers):
                rim[number] = tile in exposed
            if not exposed:
                del self._outer[chunk]
        self._rim = bytes(rim)
