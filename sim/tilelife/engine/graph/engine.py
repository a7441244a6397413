"""The graph engine. It looks only around the last changes, until a whole sweep is cheaper."""

import random
import re
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING

from tilelife.engine.automaton import Automaton
from tilelife.engine.emitter.hosts import current_host, may_have_host
from tilelife.engine.emitter.rent import rent_for
from tilelife.engine.graph.count_table import count_table
from tilelife.engine.graph.gather import Gather, can_sweep
from tilelife.engine.interface import Contents, Engine
from tilelife.spaces.graph import Graph, within

if TYPE_CHECKING:
    from tilelife.engine.graph.kernel import GraphKernel

# Looking around one changed tile costs about as much as sweeping this many: in Python, and in
# the kernel.
_TILES_PER_CHANGE = 50
_KERNEL_TILES_PER_CHANGE = 4000
# No kernel is made for fewer tiles, or for so few changes as a glider's.
_FEWEST_KERNEL_TILES = 200
_FEWEST_KERNEL_CHANGES = 32

_IS_LIVE = b"\0" + b"\1" * 255


@dataclass(frozen=True)
class GraphContents:
    states: bytes
    rim_reached: bool = field(compare=False)

    @property
    def weight(self) -> int:
        return 200 + len(self.states)


class GraphEngine(Engine[int]):
    name = "graph"
    _population: int
    _live_on_rim: int
    # The tiles that changed last, or None for too many to be worth listing.
    _changed: set[int] | None

    def __init__(self, graph: Graph, automaton: Automaton) -> None:
        rule, transitions = automaton.rule, automaton.transitions
        self._graph, self._state_count = graph, rule.states
        self._adjacency = automaton.adjacency(graph.space())
        numbers = {kind: number for number, kind in enumerate(transitions)}
        self._kinds = list(map(numbers.__getitem__, automaton.kinds))
        self._transitions = list(transitions.values())
        self._table = table = count_table(self._transitions, self._kinds, rule.states)
        sweeps = table and can_sweep(list(map(len, self._adjacency)))
        self._few_changes = graph.count // _TILES_PER_CHANGE if sweeps else graph.count
        self._may_compile = graph.count >= _FEWEST_KERNEL_TILES and may_have_host()
        self._rent = rent_for((graph.count, *self._transitions))
        self._kernel: GraphKernel | None = None
        self._stirs_when_empty = automaton.is_spontaneous
        # Where missing neighbours count for something, the rim is felt from further off.
        feels_gaps = automaton.reading == "normalized" or not table or 0 in table.counted
        margin = rule.reach * (1 + feels_gaps) - 1
        self._rim = bytearray(graph.count)
        for tile in within(graph.corner, graph.rim, margin):
            self._rim[tile] = 1
        self._rim_mask = int.from_bytes(self._rim)
        self.clear()

    @property
    def population(self) -> int:
        return self._population

    @property
    def rim_reached(self) -> bool:
        return self._was_on_rim or self._live_on_rim > 0

    def clear(self) -> None:
        self._replace(bytes(self._graph.count))

    def cells(self) -> dict[int, int]:
        return {tile: self._states[tile] for tile in _nonzero(self._states)}

    def state(self, tile: int) -> int:
        return self._states[tile]

    def fate(self, tile: int) -> int:
        """The state that the tile will have next."""
        states, table = self._states, self._table
        around = [states[other] for other in self._adjacency[tile]]
        if table:
            return table.fate(table.variants[tile], states[tile], *map(around.count, table.counted))
        return self._transitions[self._kinds[tile]].next_state(states[tile], around)

    def set_cells(self, cells: Mapping[int, int]) -> None:
        self._write(cells)
        if self._changed is not None:
            self._changed.update(cells)

    def fill_soup(
        self, density: float, seed: int, size: tuple[int, int] | None, states: int
    ) -> None:
        """A size covers as many tiles as that many squares would."""
        tiles = range(self._graph.count) if size is None else self._graph.middle(size[0] * size[1])
        draw = random.Random(seed).random
        soup = bytearray(self._graph.count)
        for tile in tiles:
            if (chance := draw()) < density:
                soup[tile] = 1 + int(chance / density * states)
        self._replace(soup)

    def step(self, generations: int) -> int:
        left = generations
        while left:
            self._was_on_rim = self.rim_reached
            if kernel := self._kernel_that_pays():
                left -= self._step_in(kernel, left)
                continue
            left, started = left - 1, perf_counter()
            if self._changed is None and self._few_changes == self._graph.count:
                self._step_around(range(self._graph.count))
            elif self._changed is None or len(self._changed) > self._few_changes:
                self._step_everywhere()
            elif self._changed:
                self._step_around(self._changed)
            else:
                self._changes = 0, 0
                break
            self._rent.seconds += perf_counter() - started
        return generations

    def changes(self) -> tuple[int, int]:
        return self._changes

    def snapshot(self) -> GraphContents:
        return GraphContents(zlib.compress(self._states, 1), self._was_on_rim)

    def restore(self, snapshot: Contents) -> None:
        assert isinstance(snapshot, GraphContents)
        allowed = bytes(range(self._state_count)).ljust(256, b"\0")
        self._replace(zlib.decompress(snapshot.states).translate(allowed))
        self._was_on_rim = snapshot.rim_reached

    def view(self, i: int, j: int, width: int, height: int) -> bytes:
        """A byte for each tile, whatever the window."""
        return bytes(self._states)

    @cached_property
    def _sweep(self) -> Gather:
        assert self._table
        return Gather(self._adjacency, self._table)

    def _kernel_that_pays(self) -> "GraphKernel | None":
        changes = self._graph.count if self._changed is None else len(self._changed)
        is_busy = changes > min(_FEWEST_KERNEL_CHANGES, self._few_changes)
        if self._may_compile and is_busy and self._rent.is_due() and (host := current_host()):
            from tilelife.engine.graph.kernel import kernel_for
            from tilelife.engine.graph.memory_map import grouped

            self._may_compile = False
            groups = grouped(self._adjacency, self._transitions, self._kinds)
            self._kernel = kernel_for(host, groups, self._state_count, bytes(self._rim))
        return self._kernel if changes > self._graph.count // _KERNEL_TILES_PER_CHANGE else None

    def _step_in(self, kernel: "GraphKernel", generations: int) -> int:
        few = self._graph.count // _KERNEL_TILES_PER_CHANGE
        done, tally = kernel.run(self._states, generations, few)
        self._population, self._live_on_rim = tally.population, tally.live_on_rim
        self._was_on_rim |= bool(tally.was_on_rim)
        self._changes = tally.births, tally.deaths
        self._changed = set(_nonzero(kernel.difference())) if tally.changed <= few else None
        return done

    def _step_around(self, changed: Collection[int]) -> None:
        states, fate = self._states, self.fate
        news = {
            tile: state
            for tile in within(self._adjacency, changed, 1)
            if (state := fate(tile)) != states[tile]
        }
        self._changes = self._write(news)
        self._changed = set(news)

    def _step_everywhere(self) -> None:
        before, population = self._states, self._population
        after = self._sweep.following(before)
        live = self._take(after)
        births = (live & ~int.from_bytes(before.translate(_IS_LIVE))).bit_count()
        self._changes = births, population + births - self._population
        self._note_changes((int.from_bytes(before) ^ int.from_bytes(after)).to_bytes(len(after)))

    def _write(self, cells: Mapping[int, int]) -> tuple[int, int]:
        births = deaths = 0
        for tile, state in cells.items():
            if not state and self._states[tile]:
                deaths += 1
                self._live_on_rim -= self._rim[tile]
            elif state and not self._states[tile]:
                births += 1
                self._live_on_rim += self._rim[tile]
            self._states[tile] = state
        self._population += births - deaths
        return births, deaths

    def _replace(self, states: bytes | bytearray) -> None:
        self._take(states)
        self._note_changes(states)
        if self._stirs_when_empty:
            self._changed = None
        self._changes = 0, 0
        self._was_on_rim = False

    def _take(self, states: bytes | bytearray) -> int:
        """Returns the live tiles as a mask, with a byte for each tile."""
        self._states = bytearray(states)
        live = int.from_bytes(states.translate(_IS_LIVE))
        self._population = live.bit_count()
        self._live_on_rim = (live & self._rim_mask).bit_count()
        return live

    def _note_changes(self, difference: bytes | bytearray) -> None:
        are_few = len(difference) - difference.count(0) <= self._few_changes
        self._changed = set(_nonzero(difference)) if are_few else None


def _nonzero(states: bytes | bytearray) -> list[int]:
    return [match.start() for match in re.finditer(b"[^\0]", states)]
